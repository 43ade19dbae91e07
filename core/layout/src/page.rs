//! The layout of one page.

use std::borrow::Cow;

use mathlift_document::{BlockKind, Inline};
use mathlift_regions::Plan;
use mathlift_symbols::{Glyph, Rect, SetAside, SetAsideReason, Sheet};

use crate::column::Setting;
use crate::columns::{self, Columns};
use crate::figures::figure;
use crate::line::Line;
use crate::original::Original;
use crate::part::Part;
use crate::{
    blanks, boxed, comments, display, initials, listing, lone_labels, margins, noise, runs, scales, slides, tables,
};

/// A page's content in reading order, waiting to be joined with the other pages.
#[derive(Default)]
pub struct LaidOut {
    pub(crate) parts: Vec<Part>,
    pub(crate) number: Option<String>,
    pub(crate) margins: Vec<Inline>,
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

    /// Gives each figure the author's own words for it, if there are as many of one as of the other.
    pub fn describe_figures(&mut self, descriptions: &[String]) {
        let figures = self
            .parts
            .iter_mut()
            .filter_map(|part| if let BlockKind::Figure(figure) = &mut part.kind { Some(figure) } else { None });
        let figures: Vec<_> = figures.collect();
        if figures.len() == descriptions.len() {
            for (figure, description) in figures.into_iter().zip(descriptions) {
                figure.alternative = Some(description.trim().to_string()).filter(|text| !text.is_empty());
            }
        }
    }

    /// Adds the right-hand page of a spread.
    pub fn append(&mut self, mut right: LaidOut) {
        self.number = match (self.number.take(), right.number) {
            (Some(left), Some(right)) => Some(format!("{left}-{right}")),
            (left, right) => left.or(right),
        };
        margins::append(&mut self.margins, right.margins);
        self.set_aside_on_page.append(&mut right.set_aside_on_page);
        self.parts.append(&mut right.parts);
        if right.glyphs > self.glyphs {
            (self.em, self.glyphs) = (right.em, right.glyphs);
        }
    }
}

pub fn lay_out(sheet: &Sheet, original: &dyn Original) -> LaidOut {
    let (mut sheet, rooms) = blanks::separate(&with_charts(sheet));
    let mut set_aside = initials::reduce(&mut sheet);
    if !original.is_exact() {
        set_aside.extend(boxed::lift_frames(&mut sheet));
    }
    let sheet = &sheet;
    let mut plan = mathlift_regions::plan(sheet, &original.tags());
    lone_labels::rejoin(&mut plan.regions, sheet.em);
    plan.regions.iter_mut().for_each(|region| lone_labels::part_figures(region, sheet));
    for region in &mut plan.regions {
        comments::divide(region, &sheet.frames, sheet.em);
        tables::release_from_figures(region, sheet, original);
    }
    let bounds: Vec<Rect> = plan.regions.iter().map(|region| region.rect).collect();
    let mut glyphs: Vec<&Glyph> = plan.regions.iter().flat_map(columns::glyphs_of).collect();
    let tables = tables::take_ruled(&mut glyphs, &without_figures(sheet, &plan), &bounds, original);
    set_aside.extend(trimmings(&plan).iter().chain(&rooms.set_aside));
    if !original.is_exact() {
        let mut runs = runs::runs(glyphs, sheet.em);
        set_aside.extend(noise::take_noise(&mut runs, sheet.em));
        glyphs = runs.into_iter().flat_map(|run| run.glyphs).collect();
    }

    let has_listings = !listing::is_typescript(glyphs.iter().map(|glyph| (glyph.character, glyph.face)));
    let setting = &Setting { sheet, original, has_listings };
    let mut columns =
        Columns { setting, text: glyphs.iter().map(|&glyph| std::ptr::from_ref(glyph)).collect(), tables };
    let (mut parts, mut areas) = (Vec::new(), Vec::new());
    for region in &plan.regions {
        let own = columns.parts(region);
        areas.push(("column", region.rect));
        areas.extend(own.iter().map(|part| (part.kind.name(), part.rect)));
        parts.extend(own);
    }
    rooms.place(&mut parts, sheet, original);
    margins::mark_possible(&mut parts, &plan.possible_furniture, sheet.em);
    let margins = margins::read(&plan.furniture, setting);
    let mut parts: Vec<Part> = margins.heads.into_iter().chain(parts).chain(margins.feet).collect();
    slides::mark(&mut parts, sheet, original);
    set_aside.extend(margins.set_aside);
    areas.extend(plan.furniture.iter().map(|piece| ("furniture", piece.rect)));

    let em = original.place(Rect::new(0.0, 0.0, sheet.em, 0.0)).rect;
    LaidOut {
        parts,
        number: margins.number,
        margins: margins.content,
        em: em.width().hypot(em.height()),
        glyphs: glyphs.len(),
        is_exact: original.is_exact(),
        areas,
        set_aside,
        ..LaidOut::default()
    }
}

/// A chart that no drawing covers is given one.
fn with_charts(sheet: &Sheet) -> Cow<'_, Sheet> {
    let is_frame = |drawing: Rect| sheet.frames.iter().any(|frame| frame.likeness(drawing) > 0.9);
    let is_drawn = |chart: &Rect| {
        sheet.drawings.iter().any(|&drawing| drawing.shared_area(*chart) > 0.7 * chart.area() && !is_frame(drawing))
    };
    let mut sheet = Cow::Borrowed(sheet);
    for chart in scales::charts(&sheet).into_iter().filter(|chart| !is_drawn(chart)).collect::<Vec<_>>() {
        sheet.to_mut().drawings.push(chart);
    }
    sheet
}

/// The sheet's strokes, but for those of figures: a graph's grid is no table.
fn without_figures(sheet: &Sheet, plan: &Plan) -> Sheet {
    let figures: Vec<Rect> = plan.regions.iter().flat_map(columns::figures_of).collect();
    let is_free = |line: &Rect| !figures.iter().any(|figure| figure.shared_area(*line) > 0.5 * line.area());
    Sheet { lines: sheet.lines.iter().copied().filter(is_free).collect(), ..sheet.clone() }
}

fn trimmings(plan: &Plan) -> Vec<SetAside> {
    let ornaments = plan.ornaments.iter().map(|&rect| SetAside { rect, reason: SetAsideReason::Ornament });
    ornaments.chain(plan.frames.iter().map(|&rect| SetAside { rect, reason: SetAsideReason::Rule })).collect()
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
