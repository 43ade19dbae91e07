//! The navigation document: headings, pages, theorems and equations.

use quick_xml::escape::escape;

use crate::book::{Book, Landmark};
use crate::files::part;
use crate::markup::text_id;

pub fn lists(book: &Book) -> String {
    let terms = book.terms;
    let entry = |at: usize, text: &str| {
        format!(
            "<li><a href=\"{}#{}\">{}</a></li>\n",
            part(book.section_of(at), "xhtml"),
            text_id(at),
            escape(text.trim())
        )
    };
    let landmarks = |prefix: &str, landmarks: &[Landmark]| -> String {
        landmarks
            .iter()
            .map(|each| entry(each.target, &format!("{prefix} {}", book.text(each.label.clone()))))
            .collect()
    };
    let lists = [
        ("toc", " epub:type=\"toc\" role=\"doc-toc\"", terms.contents, headings(book)),
        (
            "pages",
            " epub:type=\"page-list\" role=\"doc-pagelist\"",
            terms.page,
            book.pages().map(|(at, label, _)| entry(at, label)).collect(),
        ),
        ("theorems", "", terms.theorems, landmarks("", &book.theorems)),
        ("equations", "", terms.equations, landmarks(terms.equation, &book.equations)),
    ];
    let nav = |(id, kind, name, entries): &(&str, &str, &str, String)| {
        format!("<nav{kind} aria-labelledby=\"{id}\">\n<h1 id=\"{id}\">{name}</h1>\n<ol>\n{entries}</ol>\n</nav>\n")
    };
    lists.iter().filter(|(.., entries)| !entries.is_empty()).map(nav).collect()
}

fn headings(book: &Book) -> String {
    let mut entries = String::new();
    for (index, section) in book.sections.iter().enumerate() {
        let text = book.text(section.heading.phrases.clone());
        entries += &format!("<li><a href=\"{}#{}\">{}</a>", part(index, "xhtml"), section.heading.id, escape(&text));
        entries += &match section.level.checked_sub(book.sections.get(index + 1).map_or(1, |next| next.level)) {
            None => "\n<ol>\n".to_string(),
            Some(closed) => "</li>\n".to_string() + &"</ol></li>\n".repeat(closed),
        };
    }
    entries
}
