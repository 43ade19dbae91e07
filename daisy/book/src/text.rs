//! Writes the book's text in any of the three vocabularies.

use mathlift_markup::{Markup, Tag, Xml};
use mathlift_xhtml::{Flavour, SCHOOL_MATH_STYLE};

use crate::book::{Book, Content, Group, Kind, Node, Origin, Run};

/// The style sheet.
pub fn styles(book: &Book) -> String {
    let school = if book.has_school_nodes { [include_str!("school.css"), SCHOOL_MATH_STYLE] } else { [""; 2] };
    include_str!("book.css").to_string() + &school.concat()
}

pub trait Vocabulary {
    fn book(&self) -> &Book<'_>;

    /// Whose inline elements it has.
    fn flavour(&self) -> Flavour;

    /// The elements round a group's content, outermost first.
    fn tags(&self, group: &Group) -> Vec<Tag>;

    /// Writes the whole element for a phrase.
    fn phrase(&self, out: &mut Xml, at: usize);

    /// Where a link goes, given the section of its target.
    fn href(&self, id: &str, section: usize) -> String;

    fn nodes(&self, out: &mut Xml, nodes: &[Node]) {
        for node in nodes {
            match node {
                Node::Group(group) => {
                    out.nested(self.tags(group), |out| self.nodes(out, &group.nodes));
                    if group.kind != Kind::Sentence {
                        out.end_line();
                    }
                }
                Node::Phrase(at) => match &self.book().phrases[*at].content {
                    Content::Formula { link, .. } => {
                        out.nested(self.link(link.as_deref()), |out| self.phrase(out, *at))
                    }
                    _ => self.phrase(out, *at),
                },
                Node::Silent(runs) => self.runs(out, runs),
            }
        }
    }

    fn runs(&self, out: &mut Xml, runs: &[Run]) {
        for linked in runs.chunk_by(|one, next| one.link == next.link) {
            out.nested(self.link(linked[0].link.as_deref()), |out| {
                for run in linked {
                    let origin = match run.origin {
                        Origin::Author => None,
                        Origin::Product => Some(Tag::new("span").with("class", "generated")),
                        Origin::Blank(name) => Some(self.flavour().blank(name)),
                    };
                    out.nested(origin.into_iter().chain(self.flavour().style(run.style)), |out| out.text(&run.text));
                }
            });
        }
    }

    /// A link to something that the book does not show is left as text.
    fn link(&self, target: Option<&str>) -> Option<Tag> {
        let (id, (section, _)) = self.book().targets.get_key_value(target?)?;
        Some(Tag::new("a").with("href", self.href(id, *section)))
    }

    /// Where a footnote's mark points, if that is a footnote.
    fn note_href(&self, target: Option<&str>) -> Option<String> {
        let (id, (section, kind)) = self.book().targets.get_key_value(target?)?;
        (*kind == Kind::Note).then(|| self.href(id, *section))
    }
}
