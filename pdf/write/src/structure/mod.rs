//! The structure tree, and the pieces of text on each page that its leaves stand for.

mod blocks;
mod formula;
mod inlines;
mod linear;
mod save;
mod table;

use std::collections::HashMap;
use std::ops::Range;

use kurbo::Rect;
use lopdf::{Dictionary, Object, ObjectId};
use mathlift_document::{Document, Place, Progress};

use crate::PdfWriter;
use crate::navigation::ExistingLink;

/// Counted in [`Tree::elements`].
pub type ElementId = usize;
/// Counted in [`Tree::runs`].
pub type RunId = usize;

const ROOT: ElementId = 0;

pub struct Tree {
    pub elements: Vec<Element>,
    pub runs: Vec<Run>,
    /// For each page, in reading order.
    pub pieces: Vec<Vec<TaggedPiece>>,
    /// The parent tree. A key is a position here.
    parents: Vec<Parent>,
    /// The elements that have an id in the document.
    pub targets: HashMap<String, ElementId>,
    pub links: Vec<Link>,
    pub headings: Vec<Heading>,
    /// The sources' own link annotations that have found their words.
    pub adopted: Vec<(ObjectId, ElementId)>,
    /// The object number of the first element. It is known once no more can be added.
    first_number: u32,
}

pub struct Element {
    role: String,
    parent: ElementId,
    kids: Vec<Kid>,
    entries: Dictionary,
    is_mathml: bool,
    /// To be attached as a file.
    mathml: Option<String>,
    /// Where its content starts, or where a figure is.
    pub start: Option<(usize, Rect)>,
    /// Footnotes and their marks name each other.
    references: Vec<ElementId>,
}

enum Kid {
    Element(ElementId),
    Run(RunId),
    Annotation { page: usize, id: ObjectId },
}

/// Content on one page that is directly in one element, with no other kid between.
pub struct Run {
    /// None for a running head or foot, which is an artifact.
    element: Option<ElementId>,
    page: usize,
    /// Each marked-content id, with the form that it is in unless it is in the page's own stream.
    marks: Vec<(Option<ObjectId>, usize)>,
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

enum Parent {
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

pub struct Heading {
    pub element: ElementId,
    /// From 1, with no level skipped.
    pub depth: usize,
    pub text: String,
}

/// What is known only while the document is being walked.
struct Builder<'a> {
    tree: Tree,
    settings: &'a PdfWriter,
    progress: &'a dyn Progress,
    /// For each page. Each is taken by the first word under it.
    existing_links: Vec<Vec<ExistingLink>>,
    /// The element being filled, if any, and the page that it has reached.
    parent: Option<ElementId>,
    page: usize,
    starts_block: bool,
    /// The document's levels of the headings that are open.
    levels: Vec<u8>,
    wordings: HashMap<String, String>,
    note_marks: Vec<(ElementId, String)>,
}

pub fn located(place: &Place) -> (usize, Rect) {
    let rect = place.rect;
    (place.page, Rect::new(rect.left.into(), rect.top.into(), rect.right.into(), rect.bottom.into()).abs())
}

impl Tree {
    /// The document has at least one page.
    pub fn of(
        document: &Document,
        settings: &PdfWriter,
        links: Vec<Vec<ExistingLink>>,
        progress: &dyn Progress,
    ) -> Tree {
        let tree = Tree {
            elements: vec![Element::new("Document", ROOT)],
            runs: Vec::new(),
            pieces: vec![Vec::new(); document.pages.len()],
            parents: Vec::new(),
            targets: HashMap::new(),
            links: Vec::new(),
            headings: Vec::new(),
            adopted: Vec::new(),
            first_number: 0,
        };
        let mut builder = Builder {
            tree,
            settings,
            progress,
            existing_links: links,
            parent: Some(ROOT),
            page: 0,
            starts_block: true,
            levels: Vec::new(),
            wordings: HashMap::new(),
            note_marks: Vec::new(),
        };
        progress.start("Wording formulas", document.all_formulas().len() as u64);
        builder.blocks(&document.blocks);
        builder.margins(document);
        let Builder { mut tree, note_marks, .. } = builder;
        for (mark, target) in note_marks {
            if let Some(&note) = tree.targets.get(&target) {
                tree.elements[mark].references.push(note);
                tree.elements[note].references.push(mark);
            }
        }
        tree
    }

    fn add_element(&mut self, role: &str, parent: ElementId) -> ElementId {
        let id = self.elements.len();
        self.elements.push(Element::new(role, parent));
        self.elements[parent].kids.push(Kid::Element(id));
        id
    }

    fn add_run(&mut self, element: Option<ElementId>, page: usize) -> RunId {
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
    form: Option<ObjectId>,
}

impl Element {
    fn new(role: &str, parent: ElementId) -> Element {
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

impl Builder<'_> {
    /// An element under the present one, which `fill` fills.
    fn element(&mut self, role: &str, fill: impl FnOnce(&mut Self, ElementId)) -> ElementId {
        let id = self.tree.add_element(role, self.parent.unwrap_or(ROOT));
        let outer = self.parent.replace(id);
        fill(self, id);
        self.parent = outer;
        id
    }

    fn set(&mut self, element: ElementId, key: &str, value: impl Into<Object>) {
        self.tree.elements[element].entries.set(key, value);
    }
}
