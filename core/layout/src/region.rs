//! Lays out a part of a page as what a person says it is.

use mathlift_document::{Block, BlockKind, Page};
use mathlift_symbols::{Rect, Sheet};

use crate::line::Line;
use crate::original::Original;
use crate::page::{LaidOut, lay_out_column, lay_out_formula};
use crate::part::Part;
use crate::{assemble, figures, tables};

#[derive(Clone, Copy)]
pub enum RegionKind {
    Text,
    Formula,
    Table,
    Figure,
}

/// `region` is in the page's points.
pub fn lay_out_region(whole: &Sheet, original: &dyn Original, region: Rect, kind: RegionKind) -> Vec<Block> {
    let is_inside = |rect: &Rect| region.holds_centre_of(original.place(*rect).rect);
    let sheet = &Sheet {
        glyphs: whole.glyphs.iter().filter(|glyph| is_inside(&glyph.rect)).cloned().collect(),
        drawings: whole.drawings.iter().copied().filter(is_inside).collect(),
        lines: whole.lines.iter().copied().filter(is_inside).collect(),
        em: whole.em,
        extent: whole.extent,
        ..Sheet::default()
    };
    let ink = sheet.glyphs.iter().map(|glyph| glyph.rect).chain(sheet.drawings.iter().chain(&sheet.lines).copied());
    let Some(ink) = Rect::around(ink) else { return Vec::new() };
    let (lines, _) = Line::all_of(&sheet.glyphs, sheet.em);
    let alone = |kind: BlockKind| LaidOut { parts: vec![Part::from(kind)], ..LaidOut::default() };
    let laid_out = match kind {
        RegionKind::Figure => alone(figures::figure(ink, &lines, sheet.em, original)),
        _ if lines.is_empty() => return Vec::new(),
        RegionKind::Text => lay_out_column(sheet, original),
        RegionKind::Formula => lay_out_formula(sheet, original),
        RegionKind::Table => alone(BlockKind::Table(tables::whole(sheet, original))),
    };
    let passages = assemble(vec![laid_out], &mut [Page::default()]).into_iter();
    passages.filter(|passage| !matches!(passage.kind, BlockKind::PageBreak(_))).map(Block::from).collect()
}
