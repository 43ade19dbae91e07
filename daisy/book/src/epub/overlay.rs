//! A section's media overlay, which pairs each phrase with its clip.

use super::NAMESPACE;
use crate::audio::Audio;
use crate::book::{Book, Content, Kind, Node};
use crate::files::part;
use crate::markup::{DECLARATION, par_id, text_id};

struct Overlay<'a> {
    book: &'a Book<'a>,
    audio: &'a Audio,
    text: String,
}

pub fn overlay(book: &Book, index: usize, audio: &Audio) -> String {
    let (section, overlay) = (&book.sections[index], Overlay { book, audio, text: part(index, "xhtml") });
    format!(
        "{DECLARATION}<smil xmlns=\"http://www.w3.org/ns/SMIL\" xmlns:epub=\"{NAMESPACE}\" version=\"3.0\">\n\
         <body epub:textref=\"{}\">\n{}{}</body>\n</smil>\n",
        overlay.text,
        overlay.nodes(&section.heading.nodes),
        overlay.nodes(&section.nodes),
    )
}

impl Overlay<'_> {
    fn nodes(&self, nodes: &[Node]) -> String {
        nodes.iter().map(|node| self.node(node)).collect()
    }

    fn node(&self, node: &Node) -> String {
        let text = &self.text;
        match node {
            Node::Silent(_) => String::new(),
            Node::Phrase(at) => {
                let kind = match self.book.phrases[*at].content {
                    Content::Page { .. } => " epub:type=\"pagebreak\"",
                    Content::NoteMark { .. } => " epub:type=\"noteref\"",
                    _ => "",
                };
                let audio = self.audio.clip(*at..at + 1).element();
                format!("<par id=\"{}\"{kind}><text src=\"{text}#{}\"/>{audio}</par>\n", par_id(*at), text_id(*at))
            }
            Node::Group(group) => match structure(group.kind).filter(|_| !group.phrases.is_empty()) {
                Some(kind) => format!(
                    "<seq epub:type=\"{kind}\" epub:textref=\"{text}#{}\">\n{}</seq>\n",
                    group.id,
                    self.nodes(&group.nodes)
                ),
                None => self.nodes(&group.nodes),
            },
        }
    }
}

/// The name by which a reading system knows what may be skipped or escaped from.
fn structure(kind: Kind) -> Option<&'static str> {
    Some(match kind {
        Kind::Table => "table",
        Kind::Row => "table-row",
        Kind::Cell { .. } => "table-cell",
        Kind::List => "list",
        Kind::Item => "list-item",
        Kind::Figure => "figure",
        Kind::Note => "footnote",
        _ => return None,
    })
}
