//! Bookmarks: those of the sources, and the document's headings where they do not already serve.

use std::collections::HashSet;

use lopdf::{Dictionary, ObjectId, dictionary};

use super::destinations::{Destinations, Lead, to_element};
use crate::book::Book;
use crate::objects::{View, text};
use crate::structure::{Heading, Tree};

const DEEPEST: usize = 64;

struct Bookmark {
    entries: Dictionary,
    is_open: bool,
    children: Vec<Bookmark>,
}

struct Reader<'a> {
    book: &'a Book,
    tree: &'a Tree,
    destinations: &'a Destinations,
    seen: HashSet<ObjectId>,
    /// The bare letters of each title that was kept.
    titles: Vec<String>,
}

pub fn add(book: &mut Book, tree: &Tree, destinations: &Destinations) {
    let mut reader = Reader { book, tree, destinations, seen: HashSet::new(), titles: Vec::new() };
    let roots = book.catalogs().enumerate().filter_map(|(origin, catalog)| Some((origin, catalog.child("Outlines")?)));
    let mut bookmarks: Vec<Bookmark> = roots.flat_map(|(origin, root)| reader.children(origin, root, 0)).collect();

    let is_listed = |heading: &&Heading| reader.titles.contains(&letters(&heading.text));
    if 2 * tree.headings.iter().filter(is_listed).count() < tree.headings.len() {
        let children = of_headings(&tree.headings, book, tree);
        if bookmarks.is_empty() {
            bookmarks = children;
        } else {
            bookmarks.push(Bookmark { entries: dictionary! { "Title" => text("Headings") }, is_open: true, children });
        }
    }
    if !bookmarks.is_empty() {
        let root = Bookmark { entries: dictionary! { "Type" => "Outlines" }, is_open: true, children: bookmarks };
        let id = book.pdf.new_object_id();
        save(root, id, book);
        book.catalog.set("Outlines", id);
    }
}

/// Bookmarks often leave out a heading's number.
fn letters(title: &str) -> String {
    title.to_lowercase().replace(|character: char| !character.is_alphabetic(), "")
}

impl Reader<'_> {
    fn children(&mut self, origin: usize, parent: View, depth: usize) -> Vec<Bookmark> {
        let (mut found, mut next) = (Vec::new(), parent.id("First"));
        while let Some(item) =
            next.filter(|&id| depth < DEEPEST && self.seen.insert(id)).and_then(|id| View::at(parent.pdf, id))
        {
            next = item.id("Next");
            let children = self.children(origin, item, depth + 1);
            if children.is_empty() && matches!(self.destinations.lead(origin, item), Lead::Lost) {
                continue;
            }
            self.titles.extend(item.text("Title").as_deref().map(letters));
            let entries = self.destinations.redirected(origin, item, self.book, self.tree).into_iter();
            let entries = entries.filter(|(key, _)| matches!(&key[..], b"Title" | b"A" | b"C" | b"F")).collect();
            found.push(Bookmark { entries, is_open: item.number("Count").is_some_and(|count| count > 0.0), children });
        }
        found
    }
}

fn of_headings(headings: &[Heading], book: &Book, tree: &Tree) -> Vec<Bookmark> {
    let top = headings.first().map_or(0, |first| first.depth);
    let bookmark = |section: &[Heading]| Bookmark {
        entries: dictionary! { "Title" => text(&section[0].text), "A" => to_element(book, tree, section[0].element) },
        is_open: top == 1,
        children: of_headings(&section[1..], book, tree),
    };
    headings.chunk_by(|_, next| next.depth > top).map(bookmark).collect()
}

/// Returns how many bookmarks can be seen under this one.
fn save(Bookmark { mut entries, is_open, children }: Bookmark, id: ObjectId, book: &mut Book) -> i64 {
    let ids: Vec<ObjectId> = children.iter().map(|_| book.pdf.new_object_id()).collect();
    let mut count = 0;
    for (at, mut child) in children.into_iter().enumerate() {
        child.entries.set("Parent", id);
        for (key, neighbour) in [("Prev", ids[..at].last()), ("Next", ids.get(at + 1))] {
            neighbour.into_iter().for_each(|&neighbour| child.entries.set(key, neighbour));
        }
        count += 1 + save(child, ids[at], book);
    }
    if let (Some(&first), Some(&last)) = (ids.first(), ids.last()) {
        entries.set("First", first);
        entries.set("Last", last);
        entries.set("Count", if is_open { count } else { -count });
    }
    book.pdf.set_object(id, entries);
    if is_open { count } else { 0 }
}
