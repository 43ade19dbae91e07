//! The SMIL files, which pair each phrase with its clip.

use std::ops::Range;

use mathlift_notation::MATHML_NAMESPACE;

use super::{Daisy3, SKIPPABLE, TEXT, escapable, prologue};
use crate::audio::clock;
use crate::book::{Content, Node, Section};
use crate::markup::{GENERATOR, metas, par_id, text_id};

/// The id of the `text` element that shows a phrase.
pub fn smil_text_id(phrase: usize) -> String {
    format!("x_{phrase}")
}

/// A `par` or a `seq`.
struct Container {
    id: String,
    markup: String,
}

impl Daisy3<'_> {
    /// `time` is the section's place in the book, in milliseconds.
    pub fn smil(&self, section: &Section, time: Range<u64>) -> String {
        let containers = self.containers(&section.heading.nodes).into_iter().chain(self.containers(&section.nodes));
        let test =
            |(id, _): &(&str, &str)| format!("<customTest id=\"{id}\" defaultState=\"true\" override=\"visible\"/>\n");
        format!(
            "{}<smil xmlns=\"http://www.w3.org/2001/SMIL20/\">\n\
             <head>\n{}<customAttributes>\n{}</customAttributes>\n</head>\n\
             <body>\n<seq id=\"section\" dur=\"{}\" fill=\"remove\">\n{}</seq>\n</body>\n</smil>\n",
            prologue("smil", "dtbsmil", "2005-2"),
            metas([
                ("dtb:uid", &self.book.catalogue.identifier[..]),
                ("dtb:generator", GENERATOR),
                ("dtb:totalElapsedTime", &clock(time.start)),
            ]),
            SKIPPABLE.iter().map(test).collect::<String>(),
            clock(time.end - time.start),
            containers.map(|container| container.markup).collect::<String>(),
        )
    }

    fn containers(&self, nodes: &[Node]) -> Vec<Container> {
        let containers = |node: &Node| match node {
            Node::Silent(_) => Vec::new(),
            Node::Phrase(at) => vec![self.phrase_container(*at)],
            Node::Group(group) => match escapable(group) {
                Some((class, id)) => vec![escapable_seq(id, class, self.containers(&group.nodes))],
                None => self.containers(&group.nodes),
            },
        };
        nodes.iter().flat_map(containers).collect()
    }

    fn phrase_container(&self, at: usize) -> Container {
        let content = &self.book.phrases[at].content;
        let (attributes, text_type) = match content {
            Content::Page { .. } => (" class=\"pagenum\" customTest=\"pagenum\"", String::new()),
            Content::NoteMark { .. } => (" class=\"noteref\" customTest=\"noteref\"", String::new()),
            Content::Formula { .. } => ("", format!(" type=\"{MATHML_NAMESPACE}\"")),
            Content::Text(_) | Content::Figure { .. } => ("", String::new()),
        };
        let markup = format!(
            "<par id=\"{}\"{attributes}><text id=\"{}\" src=\"{TEXT}#{}\"{text_type}/>{}</par>\n",
            par_id(at),
            smil_text_id(at),
            text_id(at),
            self.audio.map(|audio| audio.clip(at..at + 1).element()).unwrap_or_default(),
        );
        let par = Container { id: par_id(at), markup };
        if matches!(content, Content::Formula { .. }) {
            escapable_seq(format!("m_{at}"), "math", vec![par])
        } else {
            par
        }
    }
}

fn escapable_seq(id: String, class: &str, children: Vec<Container>) -> Container {
    let last = children.last().map_or("", |child| &child.id);
    let test = if class == "note" { " customTest=\"note\"" } else { "" };
    let inside: String = children.iter().map(|child| &child.markup[..]).collect();
    Container {
        markup: format!("<seq id=\"{id}\" class=\"{class}\"{test} end=\"DTBuserEscape;{last}.end\">\n{inside}</seq>\n"),
        id,
    }
}
