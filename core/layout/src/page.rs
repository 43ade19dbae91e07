//! The layout of one page.

use mathlift_document::{BlockKind, Inline};
use mathlift_symbols::{Glyph, Rect, Sheet};

use crate::columns::{Piece, columns};
use crate::figures::{Region, figure};
use crate::inlines::inlines;
use crate::line::{Line, Measure, items_of};
use crate::original::Original;
use crate::paragraphs::{self, Group, Kind};
use crate::passage::BlockStyle;
use crate::tables::{self, Found};
use crate::{display, figures, listing, margins, noise, notes, runs};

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
}

pub(crate) struct Part {
    pub kind: BlockKind,
    /// Its size is against this page's commonest type.
    pub look: BlockStyle,
    pub starts_column: bool,
    /// Its first line is not indented, nor that of a list item or a theorem.
    pub starts_flush: bool,
    /// Its last line is full, and is not its only one unless it breaks a word.
    pub runs_over: bool,
    pub ends_sentence: bool,
}

impl From<BlockKind> for Part {
    fn from(kind: BlockKind) -> Part {
        Part {
            kind,
            look: BlockStyle::default(),
            starts_column: false,
            starts_flush: false,
            runs_over: false,
            ends_sentence: true,
        }
    }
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
        self.parts.extend(right.possible_head.into_iter().chain(right.parts));
        if right.glyphs > self.glyphs {
            (self.em, self.glyphs) = (right.em, right.glyphs);
        }
    }
}

/// What the columns of a page share.
struct Setting<'a> {
    sheet: &'a Sheet,
    original: &'a dyn Original,
    /// Whether lines in a typewriter's face are program text.
    has_listings: bool,
}

pub fn lay_out(sheet: &Sheet, original: &dyn Original) -> LaidOut {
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
    if !original.is_exact() {
        noise::drop_noise(&mut runs, sheet.em);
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
        for (rect, part) in setting.column(own_glyphs.collect(), own_regions.collect(), own_tables.collect()) {
            page.areas.push((part.kind.name(), rect));
            page.parts.push(part);
        }
    }
    page
}

/// Takes the whole sheet as one column of text, with no running heads.
pub(crate) fn lay_out_column(sheet: &Sheet, original: &dyn Original) -> LaidOut {
    let parts =
        Setting { sheet, original, has_listings: false }.column(sheet.glyphs.iter().collect(), Vec::new(), Vec::new());
    LaidOut { parts: parts.into_iter().map(|(_, part)| part).collect(), ..LaidOut::default() }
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

    fn column(&self, glyphs: Vec<&Glyph>, regions: Vec<&Region>, mut tables: Vec<Found>) -> Vec<(Rect, Part)> {
        let (em, original) = (self.sheet.em, self.original);
        let (mut lines, rules) = Line::all_of(glyphs, em);
        lines.retain(|line| original.is_exact() || !noise::is_scratch(line));
        let measure = Measure::of(&lines, em);
        let notes = lines.split_off(notes::start(&lines, &rules, &measure));
        tables.extend(tables::take_unruled(&mut lines, em, original));

        let mut placed: Vec<(Rect, Part)> = Vec::new();
        let mut above: Option<(f32, f32)> = None;
        for group in paragraphs::groups(lines, &measure, self.has_listings) {
            let (rect, first, last) = (group.rect(), group.lines[0].baseline, group.last().baseline);
            let size = group.lines[0].size;
            let mut part = Part { starts_column: placed.is_empty(), ..self.part(group, &measure) };
            // Tall formulas push baselines apart, so the blank between the ink has a say.
            part.look.space_above = above.map(|(baseline, bottom)| {
                ((first - baseline - measure.leading * size).min(rect.top - bottom - (measure.leading - 1.0) * size)
                    / em)
                    .max(0.0)
            });
            above = Some((last, rect.bottom));
            placed.push((rect, part));
        }
        let figures = regions.iter().map(|region| {
            (region.rect, figure(region.rect, &Line::all_of(region.lettering.iter().copied(), em).0, em, original))
        });
        for (rect, kind) in figures.chain(tables.into_iter().map(|found| (found.rect, BlockKind::Table(found.table)))) {
            let at = placed.iter().position(|(other, _)| other.top > rect.centre_y()).unwrap_or(placed.len());
            let look = BlockStyle { frame: self.frame_around(rect), ..BlockStyle::default() };
            placed.insert(at, (rect, Part { look, ..kind.into() }));
        }
        let area = Rect::around(notes.iter().map(|line| line.rect)).unwrap_or_default();
        placed.extend(notes::footnotes(notes, original).into_iter().map(|note| (area, note.into())));
        placed
    }

    fn frame_around(&self, rect: Rect) -> Option<usize> {
        self.sheet.frames.iter().position(|frame| {
            frame.shared_area(rect) > 0.8 * rect.area() && frame.area() < 0.8 * self.sheet.extent.area()
        })
    }

    fn part(&self, group: Group, measure: &Measure) -> Part {
        let (first, last) = (&group.lines[0], group.last());
        let look = BlockStyle {
            size: first.size / measure.em,
            lines: group.lines.len(),
            indent: measure.margins(first.rect).0,
            runover: group.lines.get(1).map(|second| measure.margins(second.rect).0),
            is_centred: measure.centres(last.rect)
                && group.lines.iter().all(|line| measure.is_about_centred(line.rect)),
            ends_full: measure.margins(last.rect).1 < 1.5,
            frame: self.frame_around(group.rect()),
            points_to_page: last.points_to_page(),
            ..BlockStyle::default()
        };
        let kind = match group.kind {
            Kind::Display if display::is_diagram(&group.lines) => {
                figure(group.rect(), &group.lines, measure.em, self.original)
            }
            Kind::Display => BlockKind::Display(display::rows(&group.lines, self.original)),
            Kind::Listing => listing::listing(&group.lines, self.original),
            Kind::Text => {
                let starts_low = first.first().character().is_some_and(char::is_lowercase);
                let starts_flush = (look.indent < 0.7 || starts_low)
                    && !paragraphs::starts_item(first)
                    && !paragraphs::starts_statement(first)
                    && !first.is_bold();
                let runs_over = (look.ends_full && look.lines > 1) || last.last().is_one_of("-");
                let ends_sentence =
                    paragraphs::ends_sentence(last) || look.points_to_page || (look.lines == 1 && !look.ends_full);
                let kind =
                    BlockKind::Paragraph { continues: false, content: inlines(&items_of(group.lines), self.original) };
                return Part { kind, look, starts_column: false, starts_flush, runs_over, ends_sentence };
            }
        };
        Part { look, ..kind.into() }
    }
}
