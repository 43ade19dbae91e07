//! The layout of one page.

use mathlift_document::{BlockKind, Inline};
use mathlift_symbols::{Glyph, Rect, SetAside, Sheet};

use crate::column::Setting;
use crate::columns::{Piece, columns};
use crate::figures::figure;
use crate::inlines::inlines;
use crate::line::{Line, Measure};
use crate::original::Original;
use crate::paragraphs::{Group, Kind};
use crate::part::Part;
use crate::tables::{self, Found};
use crate::{blanks, display, figures, listing, margins, noise, runs, slides};

/// A page's content in reading order, waiting to be joined with the other pages.
#[derive(Default)]
pub struct LaidOut {
    pub(crate) parts: Vec<Part>,
    pub(crate) number: Option<String>,
    pub(crate) margins: Vec<Inline>,
    /// A first line that is a running head if other pages have it too, and otherwise text.
    pub(crate) possible_head: Option<Part>,
    /// The size of its commonest type in points, and how many glyphs it has.
    pub(crate) em: f32,
    pub(crate) glyphs: usize,
    pub(crate) is_exact: bool,
    /// Its columns and their blocks, in reading order and in the sheet's lengths, each with a word for what it is.
    pub areas: Vec<(&'static str, Rect)>,
    /// The ink that is no part of the book, in the sheet's lengths.
    pub set_aside: Vec<SetAside>,
    /// The same in the page's points.
    pub(crate) set_aside_on_page: Vec<SetAside>,
}

impl LaidOut {
    pub fn has_text(&self) -> bool {
        self.parts.iter().any(|part| !matches!(part.kind, BlockKind::Gap(_)))
    }

    /// Adds what needs no layout, such as a gap.
    pub fn add(&mut self, kind: BlockKind) {
        self.parts.push(kind.into());
    }

    /// Puts the author's own words before the lettering of each figure, if there are as many of one as of the other.
    pub fn describe_figures(&mut self, descriptions: &[String]) {
        let figures = self
            .parts
            .iter_mut()
            .filter_map(|part| if let BlockKind::Figure(figure) = &mut part.kind { Some(figure) } else { None });
        let figures: Vec<_> = figures.collect();
        if figures.len() == descriptions.len() {
            for (figure, description) in figures.into_iter().zip(descriptions) {
                let blank = (!figure.lettering.is_empty()).then_some(Inline::Space);
                figure.lettering.splice(..0, Inline::words(description.trim()).into_iter().chain(blank));
            }
        }
    }

    /// Adds the right-hand page of a spread.
    pub fn append(&mut self, mut right: LaidOut) {
        self.number = match (self.number.take(), right.number) {
            (Some(left), Some(right)) => Some(format!("{left}-{right}")),
            (left, right) => left.or(right),
        };
        self.margins.extend((!self.margins.is_empty() && !right.margins.is_empty()).then_some(Inline::Space));
        self.margins.append(&mut right.margins);
        self.set_aside_on_page.append(&mut right.set_aside_on_page);
        self.parts.extend(right.possible_head.into_iter().chain(right.parts));
        if right.glyphs > self.glyphs {
            (self.em, self.glyphs) = (right.em, right.glyphs);
        }
    }
}

pub fn lay_out(sheet: &Sheet, original: &dyn Original) -> LaidOut {
    let (sheet, rooms) = &blanks::separate(sheet);
    let mut glyphs: Vec<&Glyph> = sheet.glyphs.iter().collect();
    let mut tables: Vec<Option<Found>> =
        tables::take_ruled(&mut glyphs, sheet, original).into_iter().map(Some).collect();
    let mut solids: Vec<Rect> = tables.iter().flatten().map(|table| table.rect).collect();
    let is_in_table = |drawing: &Rect| {
        solids.iter().any(|table| table.grown(sheet.em, sheet.em).shared_area(*drawing) >= 0.8 * drawing.area())
    };
    let drawings: Vec<Rect> = sheet.drawings.iter().copied().filter(|drawing| !is_in_table(drawing)).collect();
    let mut runs = runs::runs(glyphs, sheet.em);
    let regions = figures::gather(&drawings, &mut runs, sheet.em);
    let mut set_aside = Vec::new();
    if !original.is_exact() {
        set_aside = noise::take_noise(&mut runs, sheet.em);
    }
    let mut glyphs: Vec<&Glyph> = runs.into_iter().flat_map(|run| run.glyphs).collect();
    solids.splice(..0, regions.iter().map(|region| region.rect));

    let has_listings = !listing::is_typescript(glyphs.iter().map(|glyph| (glyph.character, glyph.face)));
    let setting = Setting { sheet, original, has_listings };
    let em = original.place(Rect::new(0.0, 0.0, sheet.em, 0.0)).rect;
    let mut page = LaidOut {
        em: em.width().hypot(em.height()),
        glyphs: glyphs.len(),
        is_exact: original.is_exact(),
        set_aside,
        ..LaidOut::default()
    };
    setting.take_margins(&mut glyphs, &solids, &mut page);

    let type_pieces = glyphs.iter().map(|glyph| (glyph.rect, glyph.math < 0.5 && glyph.character.is_alphabetic()));
    let pieces = type_pieces.chain(solids.iter().map(|&rect| (rect, false))).enumerate();
    for column in columns(pieces.map(|(number, (rect, is_prose))| Piece { number, rect, is_prose }).collect(), sheet.em)
    {
        let own_glyphs = column.iter().filter_map(|piece| glyphs.get(piece.number).copied());
        let own_regions = column.iter().filter_map(|piece| regions.get(piece.number.checked_sub(glyphs.len())?));
        let own_tables =
            column.iter().filter_map(|piece| tables[piece.number.checked_sub(glyphs.len() + regions.len())?].take());
        page.areas.extend(Rect::around(column.iter().map(|piece| piece.rect)).map(|rect| ("column", rect)));
        let figures = own_regions.map(|region| {
            let lettering = Line::all_of(region.lettering.iter().copied(), sheet.em).0;
            (region.rect, figure(region.rect, &lettering, sheet.em, original))
        });
        let solids = figures.chain(own_tables.map(|found| (found.rect, BlockKind::Table(found.table))));
        for part in setting.column(own_glyphs.collect(), solids.collect()) {
            page.areas.push((part.kind.name(), part.rect));
            page.parts.push(part);
        }
    }
    rooms.place(&mut page.parts, sheet, original);
    slides::mark(&mut page.parts, sheet, original);
    page
}

/// Takes the whole sheet as one column of text, with no running heads.
pub(crate) fn lay_out_column(sheet: &Sheet, original: &dyn Original) -> LaidOut {
    let (sheet, rooms) = &blanks::separate(sheet);
    let mut parts = Setting { sheet, original, has_listings: false }.column(sheet.glyphs.iter().collect(), Vec::new());
    rooms.place(&mut parts, sheet, original);
    LaidOut { parts, ..LaidOut::default() }
}

/// Takes the whole sheet as one display. Whatever is not type is kept as a figure after it.
pub fn lay_out_formula(sheet: &Sheet, original: &dyn Original) -> LaidOut {
    let glyphs: Vec<Glyph> = sheet
        .glyphs
        .iter()
        .map(|glyph| Glyph { math: glyph.math.max(0.6), is_program_text: false, ..glyph.clone() })
        .collect();
    let (lines, rules) = Line::all_of(&glyphs, sheet.em);
    let mut rows = display::rows(&lines, original);
    let left_over = Rect::around(sheet.drawings.iter().copied().chain(rules));
    for row in rows.iter_mut().filter(|_| left_over.is_some()) {
        row.formula.reading.doubt.get_or_insert_default();
    }
    let display = (!rows.is_empty()).then_some(BlockKind::Display(rows));
    let picture = left_over.map(|rect| figure(rect, &[], sheet.em, original));
    LaidOut { parts: display.into_iter().chain(picture).map(Part::from).collect(), ..LaidOut::default() }
}

impl Setting<'_> {
    fn take_margins(&self, glyphs: &mut Vec<&Glyph>, solids: &[Rect], page: &mut LaidOut) {
        for edge in margins::take_edges(glyphs, solids, self.sheet) {
            if edge.number.is_none() {
                let text = Rect::around(glyphs.iter().map(|glyph| glyph.rect)).unwrap_or(edge.line.rect);
                let measure = Measure { left: text.left, right: text.right, leading: 1.2, em: self.sheet.em };
                page.possible_head = Some(self.part(Group { lines: vec![edge.line], kind: Kind::Text }, &measure));
                continue;
            }
            page.margins.extend((!page.margins.is_empty()).then_some(Inline::Space));
            page.margins.extend(inlines(&edge.line.items, self.original));
            page.number = page.number.take().or(edge.number);
        }
    }
}
