//! Where links and bookmarks lead. The sources' names are looked up, as they may clash when files are
//! joined, and PDF/UA-2 wants each destination to name an element as well as a page.

use std::collections::{BTreeMap, HashMap};

use kurbo::Point;
use lopdf::{Dictionary, Object, ObjectId, dictionary};

use crate::book::Book;
use crate::objects::{View, name_tree, resolved, rounded};
use crate::settings::Profile;
use crate::structure::{ElementId, Tree};

pub struct Destinations {
    /// For each source PDF.
    names: Vec<BTreeMap<Vec<u8>, Object>>,
    pages: HashMap<ObjectId, usize>,
}

pub enum Lead {
    /// To another file or the web, or nowhere at all.
    Outside,
    /// To a page that is not in the new file.
    Lost,
    /// To a page, with how to show it.
    Page(usize, Vec<Object>),
}

impl Destinations {
    pub fn of(book: &Book) -> Destinations {
        let names = |catalog: View| {
            let older = catalog.child("Dests").into_iter().flat_map(|names| names.entries.iter());
            let tree = catalog.child("Names").and_then(|names| names.child("Dests"));
            let newer = tree.into_iter().flat_map(|tree| tree.tree_entries("Names"));
            let newer = newer.filter_map(|(name, value)| Some((name.as_str().ok()?.to_vec(), value.clone())));
            older.map(|(name, value)| (name.clone(), value.clone())).chain(newer).collect()
        };
        let pages = book.sheets.iter().enumerate().map(|(page, sheet)| (sheet.id, page)).collect();
        Destinations { names: book.catalogs().map(names).collect(), pages }
    }

    /// `holder` is a link or a bookmark.
    pub fn lead(&self, origin: usize, holder: View) -> Lead {
        let action = holder.child("A").filter(|action| action.name("S") == b"GoTo");
        match action.and_then(|action| action.get("D")).or(holder.get("Dest")) {
            Some(destination) => self.follow(origin, holder.pdf, destination).unwrap_or(Lead::Lost),
            None => Lead::Outside,
        }
    }

    fn follow(&self, origin: usize, pdf: &lopdf::Document, destination: &Object) -> Option<Lead> {
        let destination = match resolved(pdf, destination)? {
            Object::Name(name) | Object::String(name, _) => resolved(pdf, self.names[origin].get(name)?)?,
            explicit => explicit,
        };
        let explicit = View::of(pdf, destination).map_or(Some(destination), |entries| entries.get("D"))?;
        let (page, showing) = explicit.as_array().ok()?.split_first()?;
        let showing = showing.iter().map(|item| resolved(pdf, item).cloned().unwrap_or(Object::Null)).collect();
        Some(Lead::Page(*self.pages.get(&page.as_reference().ok()?)?, showing))
    }

    /// The link or bookmark, leading where it did.
    pub fn redirected(&self, origin: usize, holder: View, book: &Book, tree: &Tree) -> Dictionary {
        let mut entries = holder.entries.clone();
        let lead = self.lead(origin, holder);
        if !matches!(lead, Lead::Outside) {
            entries.remove(b"Dest");
            entries.remove(b"A");
        }
        if let Lead::Page(page, showing) = lead {
            let mut action = go_to(spot(book, tree, page, None, showing));
            if let Some(next) = holder.child("A").and_then(|old| old.raw("Next")) {
                action.set("Next", next.clone());
            }
            entries.set("A", action);
        }
        entries
    }

    /// Other files may link to the names, and the first source may ask to be opened at some place.
    pub fn keep_names(&self, book: &mut Book, tree: &Tree) {
        let followed = |origin: usize, destination: &Object| match self.follow(origin, &book.pdf, destination)? {
            Lead::Page(page, showing) => Some(spot(book, tree, page, None, showing)),
            _ => None,
        };
        let of_origin =
            self.names.iter().enumerate().flat_map(|(origin, names)| names.iter().map(move |name| (origin, name)));
        let kept: Vec<_> = of_origin
            .filter_map(|(origin, (name, value))| Some((name.clone(), followed(origin, value)?.into())))
            .collect();
        let catalog = book.view(&book.catalog);
        let is_internal = catalog.child("OpenAction").is_none_or(|action| action.name("S") == b"GoTo");
        let opening = catalog.child("OpenAction").and_then(|action| action.raw("D")).or(catalog.raw("OpenAction"));
        match opening.filter(|_| is_internal).map(|opening| followed(0, opening)) {
            Some(Some(spot)) => book.catalog.set("OpenAction", go_to(spot)),
            Some(None) => drop(book.catalog.remove(b"OpenAction")),
            None => {}
        }
        if let Ok(names) = book.catalog.get_mut(b"Names").and_then(Object::as_dict_mut) {
            names.remove(b"Dests");
            if !kept.is_empty() {
                names.set("Dests", book.pdf.add_object(name_tree(kept)));
            }
        }
    }
}

/// The action that goes to the start of an element.
pub fn to_element(book: &Book, tree: &Tree, element: ElementId) -> Dictionary {
    let (page, rect) = tree.elements[element].start.unwrap_or_default();
    let corner = book.sheets[page].to_view.inverse() * rect.origin();
    go_to(spot(book, tree, page, Some(element), vec!["XYZ".into(), rounded(corner.x), rounded(corner.y), Object::Null]))
}

fn go_to(mut spot: Dictionary) -> Dictionary {
    spot.set("S", "GoTo");
    spot
}

fn spot(book: &Book, tree: &Tree, page: usize, element: Option<ElementId>, showing: Vec<Object>) -> Dictionary {
    let sheet = book.sheets[page];
    let to = |target: Object| [vec![target], showing.clone()].concat();
    let mut spot = dictionary! { "D" => to(sheet.id.into()) };
    if book.profile == Profile::Ua2 {
        let corner = sheet.to_view.inverse() * Point::ZERO;
        let number = |at: usize, or: f64| showing.get(at).and_then(|number| number.as_float_f64().ok()).unwrap_or(or);
        let point = match showing.first().and_then(|kind| kind.as_name().ok()) {
            Some(b"XYZ") => Point::new(number(1, corner.x), number(2, corner.y)),
            Some(b"FitH" | b"FitBH") => Point::new(corner.x, number(1, corner.y)),
            Some(b"FitR") => Point::new(number(1, corner.x), number(4, corner.y)),
            _ => corner,
        };
        spot.set("SD", to(tree.reference(element.unwrap_or_else(|| tree.element_at(page, sheet.to_view * point)))));
    }
    spot
}
