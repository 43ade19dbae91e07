//! The layout of one page.

use mathlift_document::{Block, BlockKind, Figure, Gap, Image, Inline, Item, Math, Place};
use mathlift_symbols::{Glyph, Rect, Sheet};

use crate::columns::{Piece, columns};
use crate::figures::Region;
use crate::inlines::inlines;
use crate::line::{Line, Measure};
use crate::paragraphs::{self, Group};
use crate::{display, figures, headings, margins, runs};

/// The page that a sheet was read from.
pub trait Original {
    /// Where a box of the sheet is on the page.
    fn place(&self, rect: Rect) -> Place;
    /// A picture of a box of the sheet.
    fn picture(&self, rect: Rect) -> Option<Image>;
    /// Whether its glyphs were given rather than recognised.
    fn is_exact(&self) -> bool;
    /// The formula that the page itself says is in this box, give or take `slack` on each side.
    fn given_formula(&self, _rect: Rect, _slack: f32) -> Option<Math> {
        None
    }
}

/// A page's content in reading order, waiting to be joined with the other pages.
#[derive(Default)]
pub struct LaidOut {
    pub(crate) parts: Vec<Part>,
    pub(crate) number: Option<String>,
    pub(crate) margins: Vec<Inline>,
    /// A first line that is a running head if other pages have it too, and otherwise text.
    pub(crate) possible_head: Option<Part>,
}

pub(crate) struct Part {
    pub kind: BlockKind,
    /// The size of its type, against the body's.
    pub size: f32,
    pub starts_column: bool,
    /// Its first line is not indented, nor that of a list item.
    pub starts_flush: bool,
    /// Its last line is full.
    pub ends_full: bool,
    pub ends_sentence: bool,
}

impl From<BlockKind> for Part {
    fn from(kind: BlockKind) -> Part {
        Part { kind, size: 1.0, starts_column: false, starts_flush: false, ends_full: false, ends_sentence: true }
    }
}

impl LaidOut {
    pub fn has_text(&self) -> bool {
        self.parts.iter().any(|part| !matches!(part.kind, BlockKind::Gap(_)))
    }

    /// A page that could not be read, or that lacks something.
    pub fn add_gap(&mut self, gap: Gap) {
        self.parts.push(BlockKind::Gap(gap).into());
    }
}

pub fn lay_out(sheet: &Sheet, original: &dyn Original) -> LaidOut {
    let mut runs = runs::runs(&sheet.glyphs, sheet.em);
    let regions = figures::gather(&sheet.drawings, &mut runs, sheet.em);
    if !original.is_exact() {
        runs::drop_noise(&mut runs, sheet.em);
    }
    let mut glyphs: Vec<&Glyph> = runs.into_iter().flat_map(|run| run.glyphs).collect();

    let mut page = LaidOut::default();
    let figure_rects: Vec<Rect> = regions.iter().map(|region| region.rect).collect();
    for edge in margins::take_edges(&mut glyphs, &figure_rects, sheet) {
        if edge.number.is_none() {
            let text = Rect::around(glyphs.iter().map(|glyph| glyph.rect)).unwrap_or(edge.line.rect);
            let measure = Measure { left: text.left, right: text.right, leading: 1.2, em: sheet.em };
            page.possible_head = Some(part(Group { lines: vec![edge.line], is_display: false }, &measure, original));
            continue;
        }
        let content = inlines(&edge.line.items, original);
        page.margins.extend((!page.margins.is_empty()).then_some(Inline::Space));
        page.margins.extend(content);
        page.number = page.number.or(edge.number);
    }

    let type_pieces = glyphs.iter().map(|glyph| (glyph.rect, glyph.math < 0.5 && glyph.character.is_alphabetic()));
    let pieces = type_pieces.chain(figure_rects.iter().map(|&rect| (rect, false))).enumerate();
    for column in columns(pieces.map(|(number, (rect, is_prose))| Piece { number, rect, is_prose }).collect(), sheet.em)
    {
        let own_glyphs = column.iter().filter_map(|piece| glyphs.get(piece.number).copied());
        let own_regions = column.iter().filter_map(|piece| regions.get(piece.number.checked_sub(glyphs.len())?));
        page.parts.extend(lay_out_column(own_glyphs.collect(), own_regions.collect(), sheet.em, original));
    }
    page
}

/// Takes the whole sheet as one display. Whatever is not type is kept as a figure after it.
pub fn lay_out_formula(sheet: &Sheet, original: &dyn Original) -> LaidOut {
    let glyphs: Vec<Glyph> =
        sheet.glyphs.iter().map(|glyph| Glyph { math: glyph.math.max(0.6), ..glyph.clone() }).collect();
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

fn lay_out_column(glyphs: Vec<&Glyph>, regions: Vec<&Region>, em: f32, original: &dyn Original) -> Vec<Part> {
    let (mut lines, rules) = Line::all_of(glyphs, em);
    let measure = Measure::of(&lines, em);
    let notes = lines.split_off(notes_start(&lines, &rules, &measure));

    let mut placed: Vec<(f32, Part)> = Vec::new();
    for group in paragraphs::groups(lines, &measure) {
        let starts_column = placed.is_empty();
        placed.push((group.rect().top, Part { starts_column, ..part(group, &measure, original) }));
    }
    for region in regions {
        let at = placed.iter().position(|(top, _)| *top > region.rect.centre_y()).unwrap_or(placed.len());
        placed.insert(
            at,
            (
                region.rect.top,
                figure(region.rect, &Line::all_of(region.lettering.iter().copied(), em).0, em, original).into(),
            ),
        );
    }
    placed.into_iter().map(|(_, part)| part).chain(footnotes(notes, original).into_iter().map(Part::from)).collect()
}

fn items_of(lines: Vec<Line>) -> Vec<mathlift_formula::Item> {
    lines.into_iter().flat_map(|line| line.items).collect()
}

fn part(group: Group, measure: &Measure, original: &dyn Original) -> Part {
    if group.is_display && display::is_diagram(&group.lines) {
        return figure(group.rect(), &group.lines, measure.em, original).into();
    }
    if group.is_display {
        return BlockKind::Display(display::rows(&group.lines, original)).into();
    }
    let (first, last) = (&group.lines[0], group.last());
    let (size, level) = (first.size / measure.em, headings::level(&group, measure));
    let starts_flush = measure.margins(first.rect).0 < 0.7 && !paragraphs::starts_item(first);
    let starts_flush =
        starts_flush || first.first().character().is_some_and(char::is_lowercase) && !paragraphs::starts_item(first);
    let (ends_full, ends_sentence) = (
        (measure.margins(last.rect).1 < 1.5 && group.lines.len() > 1) || last.last().is_one_of("-"),
        paragraphs::ends_sentence(last),
    );
    let mut content = inlines(&items_of(group.lines), original);
    // That a heading is bold is said by its being a heading.
    for inline in content.iter_mut().filter(|_| level.is_some()) {
        if let Inline::Word(word) = inline {
            word.style.bold = false;
        }
    }
    let kind = match level {
        Some(level) => BlockKind::Heading { level, content },
        None => BlockKind::Paragraph { continues: false, content },
    };
    Part { kind, size, starts_column: false, starts_flush, ends_full, ends_sentence }
}

fn figure(rect: Rect, lines: &[Line], em: f32, original: &dyn Original) -> BlockKind {
    let place = Some(original.place(rect));
    let Some(image) = original.picture(rect.grown(0.3 * em, 0.3 * em)) else {
        return BlockKind::Gap(Gap { reason: "a figure could not be copied".to_string(), place });
    };
    // Only labels are kept, and each by itself; the rest is the drawing's own dots and strokes.
    let mut lettering = Vec::new();
    for line in lines {
        for label in line.items.chunk_by(|a, b| a.gap_to(b) < 0.8) {
            let is_telling = |item: &mathlift_formula::Item| {
                item.character().is_none_or(char::is_alphanumeric) && item.confidence.certainty > 0.8
            };
            if original.is_exact() || label.iter().any(is_telling) {
                lettering.extend((!lettering.is_empty()).then_some(Inline::Space));
                lettering.extend(inlines(label, original));
            }
        }
    }
    BlockKind::Figure(Figure { image, place, caption: Vec::new(), lettering, description: None })
}

/// Footnotes are the small lines at the end of a column, under a rule or starting with a raised mark.
fn notes_start(lines: &[Line], rules: &[Rect], measure: &Measure) -> usize {
    let small = lines.iter().rev().take_while(|line| line.size < 0.95 * measure.em).count();
    let starts_notes = |&at: &usize| {
        let is_between = |rule: &Rect| {
            (lines[at - 1].baseline..lines[at].baseline).contains(&rule.top) && measure.margins(*rule).0 < 1.0
        };
        lines[at].first().has_prescripts() && lines[at].math_share() < 0.5 || at > 0 && rules.iter().any(is_between)
    };
    (lines.len() - small..lines.len()).find(starts_notes).unwrap_or(lines.len())
}

fn footnotes(lines: Vec<Line>, original: &dyn Original) -> Vec<BlockKind> {
    let mut notes: Vec<Vec<Line>> = Vec::new();
    for line in lines {
        match notes.last_mut() {
            Some(note) if !line.first().has_prescripts() => note.push(line),
            _ => notes.push(vec![line]),
        }
    }
    let footnote = |lines: Vec<Line>| {
        let mut items = items_of(lines);
        let mut mark = std::mem::take(&mut items[0].prescripts[1]);
        mark.iter_mut().for_each(|item| item.math = 0.0);
        let text = BlockKind::Paragraph { continues: false, content: inlines(&items, original) };
        BlockKind::Footnote(Item { id: None, label: inlines(&mark, original), blocks: vec![Block::from(text)] })
    };
    notes.into_iter().map(footnote).collect()
}
