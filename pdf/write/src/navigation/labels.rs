//! Page labels: the source's where it has its own, or else the printed numbers.

use lopdf::{Object, dictionary};
use mathlift_document::Document;

use crate::book::Book;
use crate::objects::{View, text};

#[derive(Clone, PartialEq)]
struct Label {
    prefix: Option<String>,
    /// Empty for a label that is all prefix.
    style: Vec<u8>,
    number: i64,
}

impl Label {
    fn decimal(number: i64) -> Label {
        Label { prefix: None, style: b"D".to_vec(), number }
    }
}

pub fn add(book: &mut Book, document: &Document) {
    let ranges: Vec<_> = book.catalogs().map(ranges).collect();
    let (mut numbers, mut expected) = (Vec::new(), None);
    for (page, sheet) in book.sheets.iter().enumerate() {
        let index = document.pages[page].index as i64;
        let own = sheet.origin.and_then(|origin| ranges[origin].iter().rfind(|(first, _)| *first <= index));
        let own =
            own.map(|(first, label)| Label { number: label.number.saturating_add(index - first), ..label.clone() });
        let label = own.unwrap_or_else(|| printed(document, page));
        if expected.as_ref() != Some(&label) {
            let mut entries = dictionary! { "St" => label.number };
            label.prefix.iter().for_each(|prefix| entries.set("P", text(prefix)));
            if !label.style.is_empty() {
                entries.set("S", Object::Name(label.style.clone()));
            }
            numbers.extend([Object::Integer(page as i64), entries.into()]);
        }
        expected = Some(Label { number: label.number.saturating_add(1), ..label });
    }
    book.catalog.set("PageLabels", dictionary! { "Nums" => numbers });
}

/// Each with its first page. Labels that only count the pages say nothing, and are passed over.
fn ranges(catalog: View) -> Vec<(i64, Label)> {
    let range = |(first, entries): (&Object, &Object)| {
        let entries = View::of(catalog.pdf, entries)?;
        let number = entries.number("St").unwrap_or(1.0).max(1.0) as i64;
        Some((
            first.as_i64().ok()?.max(0),
            Label { prefix: entries.text("P"), style: entries.name("S").to_vec(), number },
        ))
    };
    let tree = catalog.child("PageLabels").map(|tree| tree.tree_entries("Nums")).unwrap_or_default();
    let ranges: Vec<_> = tree.into_iter().filter_map(range).collect();
    let only_counts = ranges.iter().all(|(first, label)| *label == Label::decimal(first.saturating_add(1)));
    if only_counts { Vec::new() } else { ranges }
}

fn printed(document: &Document, page: usize) -> Label {
    let counted = |text: &str| text.parse::<i32>().ok().filter(|number| *number > 0 && number.to_string() == text);
    // A chapter's first page often has no number, but the next page tells it.
    let here = &document.pages[page];
    let next = document.pages.get(page + 1).filter(|next| next.source != here.source || next.index == here.index + 1);
    let implied =
        next.and_then(|next| counted(next.number.as_deref()?)).filter(|&next| next > 1 && here.number.is_none());
    let name = document.page_label(page);
    match implied.map(|next| next - 1).or(counted(&name)) {
        Some(number) => Label::decimal(number.into()),
        None => Label { prefix: Some(name), style: Vec::new(), number: 1 },
    }
}
