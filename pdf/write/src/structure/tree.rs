//! The elements of the structure tree, and the marked content that they own.

use std::collections::HashMap;
use std::ops::Range;

use kurbo::Rect;
use lopdf::{Dictionary, Object, ObjectId};
use mathlift_document::Place;

/// Counted in [`Tree::elements`].
pub type ElementId = usize;
/// Counted in [`Tree::runs`].
pub type RunId = usize;

pub(super) const ROOT: ElementId = 0;

pub struct Tree {
    pub elements: Vec<Element>,
    pub runs: Vec<Run>,
    /// For each page, in reading order.
    pub pieces: Vec<Vec<TaggedPiece>>,
    /// The parent tree. A key is a position here.
    pub(super) parents: Vec<Parent>,
    /// The elements that have an id in the document.
    pub targets: HashMap<String, ElementId>,
    pub links: Vec<Link>,
    pub headings: Vec<Heading>,
    /// The sources' own link annotations that have found their words.
    pub adopted: Vec<(ObjectId, ElementId)>,
    /// The object number of the first element. It is known once no more can be added.
    pub(super) first_number: u32,
}

pub struct Element {
    pub(super) role: String,
    pub(super) parent: ElementId,
    pub(super) kids: Vec<Kid>,
    pub(super) entries: Dictionary,
    pub(super) is_mathml: bool,
    /// To be attached as a file.
    pub(super) mathml: Option<String>,
    /// Where its content starts, or where a figure is.
    pub start: Option<(usize, Rect)>,
    /// Footnotes and their marks name each other.
    pub(super) references: Vec<ElementId>,
}

pub(super) enum Kid {
    Element(ElementId),
    Run(RunId),
    Annotation { page: usize, id: ObjectId },
}

/// Content on one page that is directly in one element, with no other kid between.
pub struct Run {
    /// None for a running head or foot, which is an artifact.
    pub(super) element: Option<ElementId>,
    pub(super) page: usize,
    /// Each marked-content id, with the form that it is in unless it is in the page's own stream.
    pub(super) marks: Vec<(Option<ObjectId>, usize)>,
}

/// A word, formula or figure, or as much of one as is on one line.
#[derive(Clone)]
pub struct TaggedPiece {
    pub kind: PieceKind,
    pub text: String,
    pub rect: Option<Rect>,
    /// The rest of a hyphenated word, where that is on the same page.
    pub other_rects: Vec<Rect>,
    /// More than one for a formula whose symbols are elements.
    pub runs: Range<RunId>,
    pub space_after: bool,
    pub starts_block: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PieceKind {
    Word,
    Formula,
    Figure,
    /// Words that are not the author's.
    Generated,
}

pub(super) enum Parent {
    /// By marked-content id.
    Stream(Vec<ElementId>),
    Annotation(ElementId),
}

pub struct Link {
    pub element: ElementId,
    pub target: String,
    pub text: String,
    pub places: Vec<(usize, Rect)>,
}

/// A link annotation that a source came with.
pub struct ExistingLink {
    pub id: ObjectId,
    /// In the document's points.
    pub rect: Rect,
    pub element: Option<ElementId>,
}

pub struct Heading {
    pub element: ElementId,
    /// From 1, with no level skipped.
    pub depth: usize,
    pub text: String,
}

pub fn located(place: &Place) -> (usize, Rect) {
    let rect = place.rect;
    (place.page, Rect::new(rect.left.into(), rect.top.into(), rect.right.into(), rect.bottom.into()).abs())
}

impl Tree {
    pub(super) fn new(pages: usize) -> Tree {
        Tree {
            elements: vec![Element::new("Document", ROOT)],
            runs: Vec::new(),
            pieces: vec![Vec::new(); pages],
            parents: Vec::new(),
            targets: HashMap::new(),
            links: Vec::new(),
            headings: Vec::new(),
            adopted: Vec::new(),
            first_number: 0,
        }
    }

    pub(super) fn add_element(&mut self, role: &str, parent: ElementId) -> ElementId {
        let id = self.elements.len();
        self.elements.push(Element::new(role, parent));
        self.elements[parent].kids.push(Kid::Element(id));
        id
    }

    pub(super) fn add_run(&mut self, element: Option<ElementId>, page: usize) -> RunId {
        let id = self.runs.len();
        self.runs.push(Run { element, page, marks: Vec::new() });
        if let Some(element) = element {
            self.elements[element].kids.push(Kid::Run(id));
        }
        id
    }

    /// An element for something on a page that the document does not know, after the blocks that start by then.
    pub fn add_stray(&mut self, role: &str, page: usize) -> ElementId {
        let id = self.add_element(role, ROOT);
        self.elements[id].start = Some((page, Rect::ZERO));
        let is_later = |kid: &Kid| matches!(kid, Kid::Element(block) if self.elements[*block].start.is_some_and(|(start, _)| start > page));
        if let Some(at) = self.elements[ROOT].kids.iter().position(is_later) {
            self.elements[ROOT].kids[at..].rotate_right(1);
        }
        id
    }

    /// For visible text that recognition did not report.
    pub fn add_stray_run(&mut self, page: usize) -> RunId {
        let paragraph = self.add_stray("P", page);
        self.add_run(Some(paragraph), page)
    }

    /// Returns the annotation's `StructParent`.
    pub fn add_annotation(&mut self, element: ElementId, page: usize, id: ObjectId) -> i64 {
        self.elements[element].kids.push(Kid::Annotation { page, id });
        self.parents.push(Parent::Annotation(element));
        self.parents.len() as i64 - 1
    }

    /// A page's content, or a form, that is going to be marked.
    pub fn add_stream(&mut self, form: Option<ObjectId>) -> MarkedStream {
        self.parents.push(Parent::Stream(Vec::new()));
        MarkedStream { key: self.parents.len() - 1, form }
    }

    /// The operator that opens marked content for `run`.
    pub fn open_mark(&mut self, stream: MarkedStream, run: RunId) -> String {
        let (Some(element), Parent::Stream(owners)) = (self.runs[run].element, &mut self.parents[stream.key]) else {
            return "/Artifact<</Type/Pagination>>BDC\n".to_string();
        };
        self.runs[run].marks.push((stream.form, owners.len()));
        owners.push(element);
        format!("/{}<</MCID {}>>BDC\n", self.elements[element].role, owners.len() - 1)
    }

    /// Whether a tag gives words that stand in for the run's own glyphs.
    pub fn is_described(&self, run: RunId) -> bool {
        let outward = |&element: &ElementId| (element != ROOT).then(|| self.elements[element].parent);
        let mut holders = std::iter::successors(self.runs[run].element, outward).map(|element| &self.elements[element]);
        self.runs[run].element.is_none()
            || holders.any(|holder| holder.entries.has(b"Alt") || holder.entries.has(b"ActualText"))
    }

    /// Gives the elements their object numbers. None may be added after this.
    pub fn number(&mut self, pdf: &mut lopdf::Document) {
        self.first_number = pdf.max_id + 1;
        pdf.max_id += self.elements.len() as u32;
    }

    pub fn reference(&self, element: ElementId) -> Object {
        (self.first_number + element as u32, 0).into()
    }

    /// The element whose content is nearest to a point of a page, or else the last that comes before the page.
    pub fn element_at(&self, page: usize, point: kurbo::Point) -> ElementId {
        let placed = |page: usize| {
            let owned = |piece: &TaggedPiece| Some((piece.rect?, self.runs[piece.runs.start].element?));
            self.pieces[page].iter().filter_map(owned)
        };
        let nearest = placed(page).min_by(|a, b| a.0.origin().distance(point).total_cmp(&b.0.origin().distance(point)));
        let mut found =
            nearest.or_else(|| (0..page).rev().find_map(|page| placed(page).next_back())).map_or(ROOT, |found| found.1);
        while self.elements[found].is_mathml || matches!(&*self.elements[found].role, "Span" | "Formula" | "Link") {
            found = self.elements[found].parent;
        }
        found
    }
}

#[derive(Clone, Copy)]
pub struct MarkedStream {
    /// Its `StructParents`.
    pub key: usize,
    pub(super) form: Option<ObjectId>,
}

impl Element {
    pub(super) fn new(role: &str, parent: ElementId) -> Element {
        Element {
            role: role.to_string(),
            parent,
            kids: Vec::new(),
            entries: Dictionary::new(),
            is_mathml: false,
            mathml: None,
            start: None,
            references: Vec::new(),
        }
    }
}
