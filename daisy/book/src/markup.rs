//! Writes the book's text in any of the three vocabularies.

use quick_xml::escape::escape;

use crate::book::{Book, Content, Group, Kind, Node, Run};

pub const DECLARATION: &str = "<?xml version=\"1.0\" encoding=\"utf-8\"?>\n";
pub const STYLE_SHEET: (&str, &str) = ("book.css", include_str!("book.css"));
pub const GENERATOR: &str = concat!("mathlift ", env!("CARGO_PKG_VERSION"));

/// The id of a phrase's element in the text.
pub fn text_id(phrase: usize) -> String {
    format!("t_{phrase}")
}

/// The id of the `par` that plays a phrase.
pub fn par_id(phrase: usize) -> String {
    format!("p_{phrase}")
}

/// A line for each pair of name and content.
pub fn metas<'a>(pairs: impl IntoIterator<Item = (&'a str, &'a str)>) -> String {
    pairs
        .into_iter()
        .map(|(name, content)| format!("<meta name=\"{name}\" content=\"{}\"/>\n", escape(content)))
        .collect()
}

/// A cell's element name and attributes, which all three share.
pub fn cell(is_header: bool, columns: u16, rows: u16) -> (&'static str, String) {
    let span = |name: &str, count: u16| if count > 1 { format!(" {name}=\"{count}\"") } else { String::new() };
    (if is_header { "th" } else { "td" }, span("colspan", columns) + &span("rowspan", rows))
}

pub trait Markup {
    fn book(&self) -> &Book<'_>;

    /// The whole element for a group, around what it holds.
    fn element(&self, group: &Group, inside: &str) -> String;

    /// The whole element for a phrase.
    fn phrase(&self, at: usize) -> String;

    /// Where a link goes, given the section of its target.
    fn href(&self, id: &str, section: usize) -> String;

    fn nodes(&self, nodes: &[Node]) -> String {
        let node = |node: &Node| match node {
            Node::Group(group) => self.group(group),
            Node::Phrase(at) => match &self.book().phrases[*at].content {
                Content::Formula { link, .. } => self.linked(link.as_deref(), self.phrase(*at)),
                _ => self.phrase(*at),
            },
            Node::Silent(runs) => self.runs(runs),
        };
        nodes.iter().map(node).collect()
    }

    fn group(&self, group: &Group) -> String {
        self.element(group, &self.nodes(&group.nodes)) + if group.kind == Kind::Sentence { "" } else { "\n" }
    }

    fn runs(&self, runs: &[Run]) -> String {
        let styled = |run: &Run| {
            let tags = [
                (run.style.code, "code", ""),
                (run.style.italic, "em", ""),
                (run.style.bold, "strong", ""),
                (run.style.small_caps, "span", " class=\"small-caps\""),
                (run.style.underlined, "span", " class=\"underlined\""),
                (run.is_generated, "span", " class=\"generated\""),
            ];
            let tags = tags.iter().filter(|(is_set, ..)| *is_set);
            tags.fold(escape(&run.text).into_owned(), |inside, (_, name, class)| {
                format!("<{name}{class}>{inside}</{name}>")
            })
        };
        let link = |runs: &[Run]| self.linked(runs[0].link.as_deref(), runs.iter().map(styled).collect());
        runs.chunk_by(|one, next| one.link == next.link).map(link).collect()
    }

    /// A link to something that the book does not show is left as text.
    fn linked(&self, target: Option<&str>, inside: String) -> String {
        match target.and_then(|id| self.book().targets.get_key_value(id)) {
            Some((id, (section, _))) => format!("<a href=\"{}\">{inside}</a>", self.href(id, *section)),
            None => inside,
        }
    }

    /// Where a footnote's mark points, if that is a footnote.
    fn note_href(&self, target: Option<&str>) -> Option<String> {
        let (id, (section, kind)) = self.book().targets.get_key_value(target?)?;
        (*kind == Kind::Note).then(|| self.href(id, *section))
    }
}
