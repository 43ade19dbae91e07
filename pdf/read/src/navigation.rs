//! A PDF's outline and its links to its own pages.

use std::collections::HashMap;

use hayro::hayro_interpret::TransformExt;
use hayro::hayro_syntax::Pdf;
use hayro::hayro_syntax::object::{Array, Dict, Name, Object, ObjectIdentifier, String as PdfString};
use mathlift_document::Place;
use mathlift_symbols::Rect;

use crate::drawing::rect;
use crate::objects::text;

/// A file may have loops.
const DEEPEST: usize = 32;
const MOST_NODES: usize = 200_000;

/// Pages are counted from 0 in the file.
#[derive(Default)]
pub struct Navigation {
    /// Each entry's title, level and page.
    pub outline: Vec<(String, u8, usize)>,
    /// Where each link is, and where it leads: a point, or a level line across the page.
    pub links: Vec<(Place, Place)>,
}

struct Reader<'a> {
    pdf: &'a Pdf,
    pages: HashMap<ObjectIdentifier, usize>,
    named: HashMap<Vec<u8>, Object<'a>>,
    nodes: usize,
}

pub fn navigation(pdf: &Pdf) -> Navigation {
    let mut found = Navigation::default();
    let Some(catalogue) = pdf.xref().get::<Dict>(pdf.xref().root_id()) else { return found };
    let pages =
        pdf.pages().iter().enumerate().filter_map(|(index, page)| Some((page.raw().obj_id()?, index))).collect();
    let mut reader = Reader { pdf, pages, named: HashMap::new(), nodes: 0 };
    if let Some(old) = catalogue.get::<Dict>(b"Dests") {
        reader.named.extend(old.keys().filter_map(|name| Some((name.to_vec(), old.get::<Object>(&*name)?))));
    }
    if let Some(tree) = catalogue.get::<Dict>(b"Names").and_then(|names| names.get::<Dict>(b"Dests")) {
        reader.learn_names(&tree, 0);
    }
    if let Some(root) = catalogue.get::<Dict>(b"Outlines") {
        reader.outline(&root, 1, &mut found.outline);
    }
    for (index, page) in pdf.pages().iter().enumerate() {
        let annotations = page
            .raw()
            .get::<Array>(b"Annots")
            .into_iter()
            .flat_map(|all| all.filter_iter::<Dict>().collect::<Vec<_>>());
        let link = |annotation: Dict| {
            let [left, bottom, right, top] = annotation.get::<[f64; 4]>(b"Rect")?;
            let area =
                page.initial_transform(true).to_kurbo().transform_rect_bbox(kurbo::Rect::new(left, bottom, right, top));
            Some((Place { page: index, rect: rect(area) }, reader.destination(&annotation)?))
        };
        found.links.extend(annotations.filter_map(link));
    }
    found
}

impl<'a> Reader<'a> {
    fn may_visit(&mut self, depth: usize) -> bool {
        self.nodes += 1;
        depth < DEEPEST && self.nodes < MOST_NODES
    }

    fn learn_names(&mut self, node: &Dict<'a>, depth: usize) {
        if !self.may_visit(depth) {
            return;
        }
        if let Some(pairs) = node.get::<Array>(b"Names") {
            let mut pairs = pairs.flex_iter();
            while let Some((name, value)) = pairs.next::<PdfString>().zip(pairs.next::<Object>()) {
                self.named.insert(name.to_vec(), value);
            }
        }
        for kid in
            node.get::<Array>(b"Kids").into_iter().flat_map(|kids| kids.filter_iter::<Dict>().collect::<Vec<_>>())
        {
            self.learn_names(&kid, depth + 1);
        }
    }

    fn outline(&mut self, parent: &Dict<'a>, level: u8, found: &mut Vec<(String, u8, usize)>) {
        let mut next = parent.get::<Dict>(b"First");
        while let Some(entry) = next.filter(|_| self.may_visit(level.into())) {
            let title = entry.get::<PdfString>(b"Title").map(|title| text(&title));
            found.extend(title.zip(self.destination(&entry)).map(|(title, to)| (title, level, to.page)));
            self.outline(&entry, level + 1, found);
            next = entry.get::<Dict>(b"Next");
        }
    }

    fn destination(&self, holder: &Dict<'a>) -> Option<Place> {
        let action = holder
            .get::<Dict>(b"A")
            .filter(|action| action.get::<Name>(b"S").is_some_and(|kind| kind.as_str() == "GoTo"));
        let resolved = match holder.get::<Object>(b"Dest").or_else(|| action?.get::<Object>(b"D"))? {
            Object::String(name) => self.named.get(&name.to_vec())?.clone(),
            Object::Name(name) => self.named.get(&name.to_vec())?.clone(),
            other => other,
        };
        let parts = match resolved {
            Object::Dict(wrapper) => wrapper.get::<Array>(b"D")?,
            other => other.into_array()?,
        };
        let index = *self.pages.get(&parts.raw_iter().next()?.as_obj_ref()?.into())?;
        let rest: Vec<Object> = parts.iter::<Object>().skip(1).collect();
        let number = |at: usize| if let Object::Number(number) = rest.get(at)? { Some(number.as_f64()) } else { None };
        let (x, y) = match rest.first() {
            Some(Object::Name(kind)) if kind.as_str() == "XYZ" => (number(1), number(2)),
            Some(Object::Name(kind)) if kind.as_str().ends_with('H') => (None, number(1)),
            _ => (None, None),
        };
        let page = &self.pdf.pages()[index];
        let point = page.initial_transform(true).to_kurbo() * kurbo::Point::new(x.unwrap_or(0.0), y.unwrap_or(0.0));
        let top = y.map_or(0.0, |_| point.y as f32);
        let (left, right) = x.map_or((0.0, page.render_dimensions().0), |_| (point.x as f32, point.x as f32));
        Some(Place { page: index, rect: Rect::new(left, top, right, top) })
    }
}
