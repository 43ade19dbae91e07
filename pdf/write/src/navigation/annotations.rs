//! The sources' links and comments, tied into the structure; and links for the document's own references.

use std::collections::HashMap;

use kurbo::Rect;
use lopdf::{Object, ObjectId, dictionary};

use super::destinations::{Destinations, Lead, to_element};
use crate::book::Book;
use crate::objects::{View, rect_array, text};
use crate::settings::Profile;
use crate::structure::{ElementId, ExistingLink, Tree};

// Annotation flags.
const HIDDEN: i64 = 2;
const PRINT: i64 = 4;

fn on_page(book: &Book, page: usize) -> Vec<ObjectId> {
    let listed = View::at(&book.pdf, book.sheets[page].id).map(|page| page.list("Annots")).unwrap_or_default();
    listed.iter().filter_map(|annotation| annotation.as_reference().ok()).collect()
}

fn list_on_page(book: &mut Book, page: usize, annotations: Vec<ObjectId>) {
    let id = book.sheets[page].id;
    book.set(id, "Annots", annotations.into_iter().map(Object::from).collect::<Vec<_>>());
    // The tab key follows the structure.
    book.set(id, "Tabs", "S");
}

fn is_lost_link(book: &Book, destinations: &Destinations, page: usize, annotation: View) -> bool {
    let is_lost = |origin| matches!(destinations.lead(origin, annotation), Lead::Lost);
    annotation.name("Subtype") == b"Link" && book.sheets[page].origin.is_some_and(is_lost)
}

/// For each page.
pub fn existing_links(book: &Book) -> Vec<Vec<ExistingLink>> {
    let destinations = Destinations::of(book);
    let link = |page: usize, id: ObjectId| {
        let view = View::at(&book.pdf, id)?;
        let rect = book.sheets[page].to_view.transform_rect_bbox(view.rect("Rect")?);
        let is_kept = view.name("Subtype") == b"Link" && !is_lost_link(book, &destinations, page, view);
        is_kept.then_some(ExistingLink { id, rect, element: None })
    };
    (0..book.sheets.len())
        .map(|page| on_page(book, page).into_iter().filter_map(|id| link(page, id)).collect())
        .collect()
}

pub fn tag_existing(book: &mut Book, tree: &mut Tree, destinations: &Destinations) {
    let adopted: HashMap<ObjectId, ElementId> = tree.adopted.iter().copied().collect();
    for page in 0..book.sheets.len() {
        let mut annotations = on_page(book, page);
        if annotations.is_empty() {
            continue;
        }
        annotations
            .retain(|&id| View::at(&book.pdf, id).is_some_and(|view| !is_lost_link(book, destinations, page, view)));
        for &id in &annotations {
            tag(book, tree, page, id, adopted.get(&id).copied());
        }
        list_on_page(book, page, annotations);
    }
}

fn tag(book: &mut Book, tree: &mut Tree, page: usize, id: ObjectId, element: Option<ElementId>) {
    let Some(view) = View::at(&book.pdf, id) else { return };
    let (kind, flags) = (view.name("Subtype"), view.number("F").unwrap_or(0.0) as i64);
    let role = match kind {
        b"PrinterMark" => None,
        b"Popup" if book.profile == Profile::Ua2 => None,
        b"Widget"
            if book.profile == Profile::Ua2 && view.rect("Rect").is_none_or(|rect| rect.size().max_side() == 0.0) =>
        {
            None
        }
        b"Link" => Some("Link"),
        b"Widget" => Some("Form"),
        _ => Some("Annot"),
    };
    let words = description(view, book, tree, page);
    // A comment's plain text has to agree with its rich text, so none is made up beside that.
    let needs_words = view.text("Contents").is_none() && !view.has("RC");
    let needs_tip = kind == b"Widget" && view.lineage().all(|field| field.text("TU").is_none());
    if flags & HIDDEN == 0 {
        // PDF/A wants the print to show what the screen shows.
        book.set(id, "F", flags | PRINT);
    }
    let Some(role) = role else { return };
    for (key, _) in [("Contents", needs_words), ("TU", needs_tip)].into_iter().filter(|(_, is_needed)| *is_needed) {
        book.set(id, key, text(&words));
    }
    let element = element.unwrap_or_else(|| tree.add_stray(role, page));
    book.set(id, "StructParent", tree.add_annotation(element, page, id));
}

/// For an annotation that does not describe itself.
fn description(annotation: View, book: &Book, tree: &Tree, page: usize) -> String {
    let kind = String::from_utf8_lossy(annotation.name("Subtype"));
    let area = book.sheets[page].to_view.transform_rect_bbox(annotation.rect("Rect").unwrap_or_default());
    let is_under = |rect: Rect| rect.intersect(area).area() > 0.4 * rect.area().min(area.area());
    let under = tree.pieces[page].iter().filter(|piece| piece.rect.is_some_and(is_under));
    let under = under.map(|piece| &*piece.text).collect::<Vec<_>>().join(" ");
    match &*kind {
        "Widget" => {
            annotation.lineage().find_map(|field| field.text("TU").or(field.text("T"))).unwrap_or("Form field".into())
        }
        "Link" if under.is_empty() => {
            annotation.child("A").and_then(|action| action.text("URI")).unwrap_or("Link".into())
        }
        "Link" => under,
        "Highlight" | "Underline" | "Squiggly" | "StrikeOut" => format!("{kind}: {under}"),
        _ => format!("{kind} annotation"),
    }
}

pub fn redirect_existing(book: &mut Book, tree: &Tree, destinations: &Destinations) {
    for page in 0..book.sheets.len() {
        let Some(origin) = book.sheets[page].origin else { continue };
        for id in on_page(book, page) {
            if let Some(entries) = View::at(&book.pdf, id).map(|view| destinations.redirected(origin, view, book, tree))
            {
                book.pdf.set_object(id, entries);
            }
        }
    }
}

pub fn add_links(book: &mut Book, tree: &mut Tree) {
    for link in std::mem::take(&mut tree.links) {
        let Some(&target) = tree.targets.get(&link.target) else { continue };
        let same_line =
            |a: &(usize, Rect), b: &(usize, Rect)| a.0 == b.0 && a.1.inflate(a.1.height(), 0.0).overlaps(b.1);
        for line in link.places.chunk_by(same_line) {
            let page = line[0].0;
            let Some(sheet) = book.sheets.get(page).copied() else { continue };
            let rect = line.iter().fold(line[0].1, |all, (_, rect)| all.union(*rect));
            let id = book.pdf.new_object_id();
            let annotation = dictionary! {
                "Type" => "Annot",
                "Subtype" => "Link",
                "Rect" => rect_array(sheet.own_rect(rect)),
                "Border" => vec![Object::Integer(0); 3],
                "F" => PRINT,
                "Contents" => text(&link.text),
                "A" => to_element(book, tree, target),
                "StructParent" => tree.add_annotation(link.element, page, id),
            };
            book.pdf.set_object(id, annotation);
            list_on_page(book, page, [on_page(book, page), vec![id]].concat());
        }
    }
}
