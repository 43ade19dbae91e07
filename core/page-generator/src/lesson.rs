//! A page's features and truth, in the form that `train_regions.py` reads.

use std::io::{self, Write};

use mathlift_regions::{Features, Form, Kind, Node, nodes};
use mathlift_symbols::{Rect, Sheet};

use crate::page::Page;
use crate::patch::{Ink, Mark, Truth};

const DIRT: Truth = Truth { kind: Kind::Ornament, region: 0, figure: 0 };

/// `letters` are sorted from the top. `on_page` says where a box of the sheet is on the page.
fn truth_of(node: &Node, letters: &[&Mark], others: &[&Mark], on_page: &dyn Fn(Rect) -> Rect, em: f32) -> Truth {
    let rect = on_page(node.rect);
    let likest = |rect: Rect| {
        let likeness = |mark: &&&Mark| mark.rect.grown(0.3 * em, 0.3 * em).likeness(rect.grown(0.3 * em, 0.3 * em));
        others.iter().filter(|mark| likeness(mark) > 0.3).max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
    };
    let letter = || {
        let glyph = on_page(
            node.glyphs
                .get(node.glyphs.len() / 2)
                .map_or(node.strokes.first().copied().unwrap_or_default(), |glyph| glyph.rect),
        );
        let first = letters.partition_point(|mark| mark.rect.centre_y() < glyph.top - 0.3 * em);
        let near = letters[first..].iter().take_while(|mark| mark.rect.centre_y() < glyph.bottom + 0.3 * em);
        near.into_iter().find(|mark| mark.rect.grown(0.4 * em, 0.3 * em).holds_centre_of(glyph))
    };
    let largest_stroke =
        || node.strokes.iter().max_by(|a, b| a.area().total_cmp(&b.area())).and_then(|stroke| likest(on_page(*stroke)));
    let holder = || {
        others.iter().find(|mark| {
            (mark.truth.kind == Kind::Figure || matches!(mark.ink, Ink::Turned))
                && mark.rect.grown(0.3 * em, 0.3 * em).holds_centre_of(rect)
        })
    };
    let own = if node.form == Form::Type { letter() } else { largest_stroke().or_else(letter) };
    own.or_else(|| likest(rect)).or_else(holder).map_or(DIRT, |mark| mark.truth)
}

/// The number of nodes, then their measures, offsets, links and truths, all as 32-bit numbers.
pub fn write(out: &mut impl Write, page: &Page, sheet: &Sheet, on_page: &dyn Fn(Rect) -> Rect) -> io::Result<()> {
    let nodes = nodes(sheet);
    if nodes.is_empty() {
        return Ok(());
    }
    let features = Features::of(&nodes, sheet);
    let (mut letters, others): (Vec<&Mark>, Vec<&Mark>) =
        page.marks.iter().partition(|mark| matches!(mark.ink, Ink::Letter(_)));
    letters.sort_unstable_by(|a, b| a.rect.centre_y().total_cmp(&b.rect.centre_y()));
    let em = on_page(Rect::new(0.0, 0.0, sheet.em, 0.0)).width();
    let truths = nodes.iter().map(|node| truth_of(node, &letters, &others, on_page, em));
    let whole_numbers = features
        .link_ends()
        .into_iter()
        .chain(truths.flat_map(|truth| [truth.kind as i32, truth.region as i32, truth.figure as i32]));
    let mut bytes = (nodes.len() as i32).to_le_bytes().to_vec();
    bytes.extend(features.measures.iter().chain(&features.offsets).flat_map(|value| value.to_le_bytes()));
    bytes.extend(whole_numbers.flat_map(i32::to_le_bytes));
    out.write_all(&bytes)
}
