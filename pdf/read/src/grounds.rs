//! Tells an image that is only the ground of some type, such as a slide's backdrop, from one that shows something.

use hayro::hayro_syntax::page::Page;
use mathlift_symbols::Rect;

use crate::picture::picture_of;

const PIXELS_PER_POINT: f32 = 1.0;
/// Two pixels side by side whose darkness differs by this much are an edge, such as print and drawings have.
const EDGE: u8 = 48;

/// Whether `area` has fewer edges of its own than the glyphs on it have.
pub fn is_plain_ground<'a>(page: &'a Page<'a>, area: Rect, glyphs: &[Rect]) -> bool {
    let picture = picture_of(page, area, PIXELS_PER_POINT);
    let (scale, plane) = (picture.pixels_per_point, picture.into_plane());
    let mut is_type = vec![false; plane.pixels.len()];
    for glyph in glyphs {
        let (columns, rows) = plane.spans(glyph.moved(-area.left, -area.top).scaled(scale).grown(1.5, 1.5));
        rows.for_each(|y| is_type[y * plane.width..][columns.clone()].fill(true));
    }
    let mut edges = [0_usize; 2];
    for (row, is_type) in plane.pixels.chunks_exact(plane.width).zip(is_type.chunks_exact(plane.width)) {
        for (pair, &is_type) in row.windows(2).zip(is_type) {
            edges[usize::from(is_type)] += usize::from(pair[0].abs_diff(pair[1]) > EDGE);
        }
    }
    edges[0] < edges[1]
}
