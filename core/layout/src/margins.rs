//! Running heads, running feet and page numbers.

use std::sync::LazyLock;

use mathlift_symbols::{Glyph, RULE, Rect, Sheet};
use regex::Regex;

use crate::line::{self, Line};

/// Heads and feet stand this many ems clear of the text.
const CLEARANCE: f32 = 0.65;

static NUMBER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^[-–—−]?(\d{1,4}|[ivxl]{1,6})[-–—−]?$").expect("the pattern is valid"));

/// The line at the top or the bottom of a page, standing apart from the rest.
pub struct Edge {
    pub line: Line,
    /// The page number that it holds.
    pub number: Option<String>,
}

/// Takes the lines that may be a running head and a running foot out of `glyphs`.
pub fn take_edges(glyphs: &mut Vec<&Glyph>, figures: &[Rect], sheet: &Sheet) -> Vec<Edge> {
    let mut edges = Vec::new();
    for is_top in [true, false] {
        let depth = |rect: Rect| if is_top { (rect.top, rect.bottom) } else { (-rect.bottom, -rect.top) };
        let letters = || glyphs.iter().filter(|glyph| glyph.character != RULE).map(|glyph| depth(glyph.rect));
        let Some(start) = letters().map(|(near, _)| near).min_by(f32::total_cmp) else { break };
        let is_in_band = |rect: Rect| depth(rect).0 < start + 0.9 * sheet.em;
        let end =
            letters().filter(|(near, _)| *near < start + 0.9 * sheet.em).map(|(_, far)| far).fold(start, f32::max);
        let next = letters().map(|(near, _)| near).filter(|near| *near >= start + 0.9 * sheet.em);
        let next = next.chain(figures.iter().map(|&figure| depth(figure).0)).min_by(f32::total_cmp);
        let is_outer = start - depth(sheet.extent).0 < 0.22 * sheet.extent.height();
        if !is_outer || next.is_none_or(|next| next - end < CLEARANCE * sheet.em) {
            continue;
        }
        // Widely spaced lines all stand apart.
        let pitch = |after: f32| {
            letters()
                .map(|(near, _)| near)
                .filter(|near| *near > after + 1.1 * sheet.em)
                .min_by(f32::total_cmp)
                .map(|near| near - after)
        };
        let is_evenly_spaced =
            next.is_some_and(|next| pitch(next).is_some_and(|pitch| (pitch - (next - start)).abs() < 0.3 * sheet.em));
        let band = glyphs.iter().copied().filter(|glyph| is_in_band(glyph.rect));
        let Ok([line]) = <[Line; 1]>::try_from(Line::all_of(band, sheet.em).0) else { continue };
        let number = page_number(&line);
        let text = Rect::around(glyphs.iter().map(|glyph| glyph.rect)).unwrap_or_default();
        // If it proves to be text after all, it must be what is read first.
        let comes_first = line.rect.left < text.centre_x() - 2.0 * sheet.em
            && line.items.windows(2).all(|pair| pair[0].gap_to(&pair[1]) < 1.2);
        // Without a number, only small prose can be a running head; whether it is one shows on other pages.
        if number.is_some()
            || (line.size < 1.12 * sheet.em
                && line.math_share() < 0.3
                && !line.last().is_one_of(".,:;")
                && is_top
                && comes_first
                && !is_evenly_spaced
                && line.first().character().is_some_and(|first| !first.is_lowercase()))
        {
            glyphs.retain(|glyph| !is_in_band(glyph.rect));
            edges.push(Edge { line, number });
        }
    }
    edges
}

/// A number that stands alone, or far apart at one end.
fn page_number(line: &Line) -> Option<String> {
    let parts: Vec<_> = line.items.chunk_by(|a, b| a.gap_to(b) < 1.6).collect();
    let is_notation = parts.len() > 1 && line.math_share() > 0.5;
    let number = |part: &&[mathlift_formula::Item]| {
        let text = line::text(part).replace(' ', "");
        NUMBER.captures(&text).filter(|_| !part.iter().any(|item| item.has_scripts())).map(|found| found[1].to_string())
    };
    let is_letter = |found: &String| {
        found.len() == 1 && line.first().math > 0.5 && !found.starts_with(|first: char| first.is_ascii_digit())
    };
    // A numbered heading also starts with a number and a wide blank.
    let is_heading = parts.len() == 2 && line.is_bold() && parts[0][parts[0].len() - 1].gap_to(&parts[1][0]) < 3.0;
    [parts.last(), parts.first()]
        .into_iter()
        .flatten()
        .find_map(number)
        .filter(|found| !is_notation && !is_heading && !is_letter(found))
}
