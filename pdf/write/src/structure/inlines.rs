use kurbo::Rect;
use mathlift_document::{Document, Gap, Inline, Place, Word};

use super::builder::Builder;
use super::linear;
use super::tree::{ElementId, Kid, Link, PieceKind, ROOT, RunId, TaggedPiece, located};
use crate::objects::{legible, quarter_turns, text};

pub const DOUBT_MARK: &str = "[?]";

impl Builder<'_> {
    pub fn inlines(&mut self, content: &[Inline]) {
        for inline in content {
            match inline {
                Inline::Word(word) => self.linked(&word.reading.places, |builder| builder.word(word)),
                Inline::Space => self.space(),
                Inline::Formula(formula) => {
                    self.linked(&formula.reading.places, |builder| builder.formula(formula, false));
                    self.doubt_mark(formula);
                }
                Inline::Link { target, content } => self.link(target, content),
                Inline::NoteMark { target: Some(target), mark } if self.parent.is_some() => {
                    let content = [Inline::Word(mark.clone())];
                    let reference = self.element("Reference", |builder, _| builder.link(target, &content));
                    self.note_marks.push((reference, target.clone()));
                }
                Inline::NoteMark { mark, .. } => self.word(mark),
                Inline::PageBreak(page) => self.turn_to(*page),
                Inline::Gap(gap) => self.gap(gap),
                Inline::Blank(blank) => self.generated(blank.shape.print(), blank.place.as_ref().map(located)),
                Inline::Remark(words) => self.generated(&format!("[{words}]"), None),
                // Only a margin has one still, and the page shows it.
                Inline::Picture(_) => {}
            }
        }
    }

    /// Running heads come before their page's text, and feet after it.
    pub fn margins(&mut self, document: &Document) {
        self.parent = None;
        for (number, page) in document.pages.iter().enumerate() {
            let body = std::mem::take(&mut self.tree.pieces[number]);
            (self.page, self.starts_block) = (number, true);
            self.inlines(&page.margins);
            self.space();
            let upright = quarter_turns(-f64::from(page.skew));
            let middle = (upright * kurbo::Point::new(page.width.into(), page.height.into())).y / 2.0;
            let is_head = |piece: &TaggedPiece| piece.rect.is_none_or(|rect| (upright * rect.center()).y < middle);
            let (heads, feet): (Vec<_>, _) = self.tree.pieces[number].drain(..).partition(is_head);
            self.tree.pieces[number] = [heads, body, feet].concat();
        }
    }

    pub fn turn_to(&mut self, page: usize) {
        if page != self.page && page < self.tree.pieces.len() {
            self.space();
            self.page = page;
        }
    }

    pub fn space(&mut self) {
        if let Some(last) = self.tree.pieces[self.page].last_mut() {
            last.space_after = true;
        }
    }

    /// A word that is broken over lines stays whole, so that it can be found. Its doubt is
    /// marked in the tags alone, for the same reason.
    pub fn word(&mut self, word: &Word) {
        if word.text.is_empty() {
            return;
        }
        let places = || word.reading.places.iter().map(located);
        let largest = places().max_by(|a, b| a.1.area().total_cmp(&b.1.area()));
        let add = |builder: &mut Self| {
            builder.piece(PieceKind::Word, &word.text, largest);
            let others = places().filter(|&place| place.0 == builder.page && Some(place) != largest);
            let other_rects = others.map(|(_, rect)| rect).collect();
            if let Some(piece) = builder.tree.pieces[builder.page].last_mut() {
                piece.other_rects = other_rects;
            }
        };
        if self.parent.is_none() || (word.reading.doubt.is_none() && word.reading.speech().is_none()) {
            return add(self);
        }
        let span = self.element("Span", |builder, _| add(builder));
        match word.reading.speech() {
            Some(speech) if word.reading.doubt.is_none() => self.set(span, "Alt", text(speech)),
            _ => self.set(span, "ActualText", text(&format!("{} {DOUBT_MARK} ", word.text))),
        }
    }

    pub fn gap(&mut self, gap: &Gap) {
        self.generated(&format!("[Missing: {}]", gap.reason), gap.place.as_ref().map(located));
    }

    /// The words are in the tag as well, because a born-digital page gets no hidden text.
    pub fn generated(&mut self, words: &str, place: Option<(usize, Rect)>) {
        if self.parent.is_none() {
            return self.piece(PieceKind::Generated, words, place);
        }
        let span = self.element("Span", |builder, _| builder.piece(PieceKind::Generated, words, place));
        self.set(span, "ActualText", text(words));
    }

    pub fn piece(&mut self, kind: PieceKind, words: &str, place: Option<(usize, Rect)>) {
        let rect = self.reach(place);
        let run = self.run();
        self.push(kind, words, rect, run..run + 1);
    }

    /// Goes to the page of a place, and notes the start of each element that has none yet.
    pub fn reach(&mut self, place: Option<(usize, Rect)>) -> Option<Rect> {
        let place = place.filter(|(page, rect)| *page < self.tree.pieces.len() && rect.is_finite());
        self.turn_to(place.map_or(self.page, |(page, _)| page));
        let mut element = self.parent.unwrap_or(ROOT);
        while self.tree.elements[element].start.is_none() {
            self.tree.elements[element].start = Some(place.unwrap_or((self.page, Rect::ZERO)));
            element = self.tree.elements[element].parent;
        }
        place.map(|(_, rect)| rect)
    }

    /// The run that text now belongs to.
    pub fn run(&mut self) -> RunId {
        let last = match self.parent.map(|parent| self.tree.elements[parent].kids.last()) {
            Some(Some(&Kid::Run(run))) => Some(run),
            Some(_) => None,
            None => self.tree.runs.len().checked_sub(1).filter(|&run| self.tree.runs[run].element.is_none()),
        };
        last.filter(|&run| self.tree.runs[run].page == self.page)
            .unwrap_or_else(|| self.tree.add_run(self.parent, self.page))
    }

    pub fn push(&mut self, kind: PieceKind, words: &str, rect: Option<Rect>, runs: std::ops::Range<RunId>) {
        let starts_block = std::mem::take(&mut self.starts_block);
        self.tree.pieces[self.page].push(TaggedPiece {
            kind,
            text: legible(words),
            rect,
            other_rects: Vec::new(),
            runs,
            space_after: false,
            starts_block,
        });
    }

    fn link(&mut self, target: &str, content: &[Inline]) {
        if !self.may_link() {
            return self.inlines(content);
        }
        let readings = content.iter().filter_map(|inline| match inline {
            Inline::Word(word) => Some(&word.reading),
            Inline::Formula(formula) => Some(&formula.reading),
            _ => None,
        });
        let places: Vec<Place> = readings.flat_map(|reading| &reading.places).copied().collect();
        let element = self.element("Link", |builder, _| builder.inlines(content));
        if !self.adopt(&places, element) {
            let places = places.iter().map(located).collect();
            self.tree.links.push(Link {
                element,
                target: target.to_string(),
                text: linear::of_inlines(content),
                places,
            });
        }
    }

    /// Puts a word or formula into the element of a link that the source already has over it, if there is one.
    fn linked(&mut self, places: &[Place], fill: impl FnOnce(&mut Self)) {
        let Some((page, at)) = self.link_over(places).filter(|_| self.may_link()) else { return fill(self) };
        let last = self.parent.and_then(|parent| self.tree.elements[parent].kids.last());
        match (self.existing_links[page][at].element, last) {
            (None, _) => {
                let element = self.element("Link", |builder, _| fill(builder));
                self.adopt(places, element);
            }
            (Some(element), Some(&Kid::Element(last))) if element == last => {
                let outer = self.parent.replace(element);
                fill(self);
                self.parent = outer;
            }
            _ => fill(self),
        }
    }

    fn may_link(&self) -> bool {
        self.parent.is_some_and(|parent| self.tree.elements[parent].role != "Link")
    }

    /// A page, and a position among its links.
    fn link_over(&self, places: &[Place]) -> Option<(usize, usize)> {
        places.iter().map(located).find_map(|(page, rect)| {
            let covers = |link: Rect| link.intersect(rect).area() > 0.4 * link.area().min(rect.area());
            Some((page, self.existing_links.get(page)?.iter().position(|link| covers(link.rect))?))
        })
    }

    /// Says whether the source has a link there, which then serves.
    fn adopt(&mut self, places: &[Place], element: ElementId) -> bool {
        let Some((page, at)) = self.link_over(places) else { return false };
        let link = &mut self.existing_links[page][at];
        if link.element.is_none() {
            link.element = Some(element);
            self.tree.adopted.push((link.id, element));
        }
        true
    }
}
