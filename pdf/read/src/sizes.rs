//! The measures that a PDF implies but does not state: which glyphs are scripts, and where words start.

use mathlift_symbols::{Glyph, Role, median};

use crate::drawing::DrawnGlyph;
use crate::type_piece::TypePiece;

/// In ems: the narrowest blank between words, and a thin space.
const WORD_SPACE: f32 = 0.185;
const THIN_SPACE: f32 = 0.1;
/// Kerning may leave no more than this of a space that was typed.
const TYPED_SPACE: f32 = 0.06;
/// The narrowest that a crowded line makes its word spaces.
const TIGHT_SPACE: f32 = 0.14;
/// In ems: the height of a capital, of a capital in a script, and the size of a script.
const CAPITAL_HEIGHT: f32 = 0.72;
const SCRIPT_CAPITAL_HEIGHTS: std::ops::Range<f32> = 0.45..0.56;
const SCRIPT_SIZE: f32 = 0.7;
/// In ems above the baseline: the middle of fences and large signs, and of a column of dots.
const AXIS: f32 = 0.25;
const DOTS_AXIS: f32 = 0.4;
/// Shares of a line's size: type at least so large is not small, and so large may be made-up small capitals.
const FULL_SIZED: f32 = 0.86;
const SMALL_CAPITALS: f32 = 0.62;
/// A line whose largest type is under this share of the body's may be all scripts.
const ALL_SCRIPTS: f32 = 0.78;
/// The value of `word_start` after a thin space, which parts the words of a formula but not of prose.
pub const AFTER_THIN_SPACE: f32 = 0.6;

/// The size of the body type, in points.
pub fn body_size(glyphs: &[DrawnGlyph]) -> f32 {
    const USUAL: f32 = 10.0;
    median(glyphs.iter().filter(|glyph| !glyph.design.is_bitmap).map(|glyph| glyph.size() as f32)).unwrap_or(USUAL)
}

/// Each glyph's type size in points.
pub fn type_sizes(glyphs: &[DrawnGlyph], em: f32) -> Vec<f32> {
    let mut last = em;
    // A bitmap is as large as the type before it, unless its ink says that it is a script.
    let size = |glyph: &DrawnGlyph| {
        // Equation editors make a fence or a radical sign tall by stretching it.
        if glyph.is_stretched()
            && !glyph.design.text.as_ref().is_some_and(|text| text.chars().all(char::is_alphanumeric))
        {
            return last.max(em).min(glyph.size() as f32);
        }
        if !glyph.design.is_bitmap {
            last = glyph.size() as f32;
            return last;
        }
        let height = glyph.mark.rect.height();
        if SCRIPT_CAPITAL_HEIGHTS.contains(&(height / em)) && last > 0.9 * em {
            SCRIPT_SIZE * em
        } else {
            last.max(height / CAPITAL_HEIGHT).min(last.max(em))
        }
    };
    glyphs.iter().map(size).collect()
}

/// Whether the pen went on to another line between two pieces.
pub fn is_new_line(previous: &TypePiece, piece: &TypePiece) -> bool {
    /// In ems: how far back and down a new line is; and how far down alone, after text or within a formula.
    const RETURN: (f32, f32) = (3.0, 0.85);
    const DROP_AFTER_TEXT: f32 = 0.7;
    const DROP_IN_FORMULA: f32 = 3.5;
    /// No script is so many times smaller than its base, as a heading may be than a chapter's number.
    const UNRELATED_SIZE: f32 = 2.5;
    /// Nor does a limit start with a capital of the text's font, as the line under a title does.
    const OVER_SUBTITLE: f32 = 1.2;
    let size = previous.glyph.size.max(piece.glyph.size);
    let (back, down) = (previous.end - piece.start, (piece.glyph.baseline - previous.glyph.baseline).abs());
    let ends_text = !previous.is_math_font
        && (previous.glyph.character.is_lowercase() || previous.is_one_of(".:,"))
        && previous.glyph.size == size
        && (!previous.glyph.face.is_italic() || back.abs() > 1.5 * size);
    let may_be_subtitle = !previous.is_math_font
        && !piece.is_math_font
        && piece.glyph.character.is_uppercase()
        && down > RETURN.1 * piece.glyph.size;
    let follows_display_type = previous.glyph.character.is_ascii_alphanumeric()
        && previous.glyph.size > if may_be_subtitle { OVER_SUBTITLE } else { UNRELATED_SIZE } * piece.glyph.size
        && back > RETURN.0 * piece.glyph.size;
    follows_display_type
        || (back > RETURN.0 * size && down > RETURN.1 * size)
        || down > if ends_text { DROP_AFTER_TEXT } else { DROP_IN_FORMULA } * size
}

pub fn measure(pieces: &mut [TypePiece], em: f32) {
    pieces.iter_mut().for_each(stand_on_axis);
    level_bullets(pieces);
    for line in pieces.chunk_by_mut(|a, b| !is_new_line(a, b)) {
        mark_small(line, em);
        mark_words(line);
    }
}

/// A bullet may be of any size, which says nothing of the words after it.
fn level_bullets(pieces: &mut [TypePiece]) {
    for at in 1..pieces.len() {
        let [.., TypePiece { glyph: bullet, .. }, next] = &mut pieces[..=at] else { continue };
        let is_beside = next.glyph.rect.overlap_y(bullet.rect) > 0.0 && next.glyph.rect.left > bullet.rect.left;
        if "•∙■▪".contains(bullet.character)
            && next.glyph.size < FULL_SIZED * bullet.size
            && is_beside
            && !next.is_math_font
        {
            (bullet.size, bullet.baseline) = (next.glyph.size, next.glyph.baseline);
        }
    }
}

/// Large signs hang from their origin, and are centred on the axis of their line.
fn stand_on_axis(piece: &mut TypePiece) {
    let glyph = &mut piece.glyph;
    let is_off_axis = (glyph.baseline - AXIS * glyph.size - glyph.rect.centre_y()).abs() > 0.12 * glyph.size;
    let is_fence =
        matches!(Role::of(glyph.character), Role::Open | Role::Close | Role::Bar) || "/\\".contains(glyph.character);
    let is_centred = Role::of(glyph.character) == Role::Large
        || "⋮⋱⋰".contains(glyph.character)
        || (is_fence && glyph.rect.height() > 0.85 * glyph.size);
    if is_centred && is_off_axis {
        glyph.baseline =
            glyph.rect.centre_y() + if "⋮⋱⋰".contains(glyph.character) { DOTS_AXIS } else { AXIS } * glyph.size;
    }
}

/// The size of a line's words, where an initial, an emblem or a chapter's number towers over them.
fn size_of_dwarfed_words(line: &[TypePiece], largest: f32, em: f32) -> Option<f32> {
    /// No base is so many times larger than its script.
    const TOWERING: f32 = 1.75;
    const FEWEST_LETTERS: usize = 6;
    const MOST_TOWERING: usize = 3;
    let is_dwarfed = |piece: &&TypePiece| (ALL_SCRIPTS * em..largest / TOWERING).contains(&piece.glyph.size);
    let letters = || {
        let prose = line.iter().filter(is_dwarfed).filter(|piece| !piece.is_math_font);
        prose.map(|piece| &piece.glyph).filter(|glyph| glyph.character.is_alphabetic())
    };
    letters().nth(FEWEST_LETTERS - 1)?;
    let towering = line.iter().filter(|piece| piece.glyph.size >= largest / TOWERING).count();
    let size = letters().map(|glyph| glyph.size).fold(0.0, f32::max);
    (towering <= MOST_TOWERING).then_some(size)
}

fn mark_small(line: &mut [TypePiece], em: f32) {
    // Large signs often come in one size, whatever the text's.
    let is_large = |glyph: &Glyph| Role::of(glyph.character) == Role::Large || glyph.rect.height() > 1.1 * glyph.size;
    let sizes = || line.iter().filter(|piece| !is_large(&piece.glyph)).map(|piece| piece.glyph.size);
    let largest = sizes().fold(0.0, f32::max);
    let largest = size_of_dwarfed_words(line, largest, em).unwrap_or(largest);
    // A line of nothing but scripts is a limit, or part of a fraction.
    let is_all_script = largest < ALL_SCRIPTS * em
        && (line.len() < 6 || line.iter().any(|piece| piece.is_math_font))
        && line.len() < 40;
    let full = if is_all_script || (largest > em && largest < 1.3 * em) { em } else { largest };
    let mut baseline = line
        .iter()
        .map(|piece| &piece.glyph)
        .find(|glyph| glyph.size >= FULL_SIZED * full && !is_large(glyph))
        .map(|glyph| glyph.baseline);
    for glyph in line.iter_mut().map(|piece| &mut piece.glyph) {
        if is_large(glyph) && glyph.size >= 0.8 * full {
            if Role::of(glyph.character) == Role::Large && glyph.size > 1.2 * full {
                glyph.baseline = glyph.rect.centre_y() + AXIS * full;
            }
            glyph.size = full;
        } else if glyph.size >= FULL_SIZED * full {
            baseline = Some(glyph.baseline);
        } else if glyph.size > SMALL_CAPITALS * full
            && baseline.is_some_and(|baseline| (baseline - glyph.baseline).abs() < 0.008 * full)
        {
            // Smaller type on the same baseline, such as made-up small capitals.
            glyph.size = full;
        } else {
            glyph.small = 1.0;
        }
    }
}

/// The blank between words, in points. All those of a justified line are equal.
fn word_space(line: &[TypePiece]) -> Option<f32> {
    let is_prose = |piece: &TypePiece| {
        piece.glyph.character.is_ascii_lowercase() && !piece.is_math_font && !piece.glyph.face.is_italic()
    };
    let pairs = line.windows(2).filter(|pair| pair.iter().all(|piece| is_prose(piece) && piece.glyph.small == 0.0));
    let gaps: Vec<f32> = pairs
        .map(|pair| (pair[1].start - pair[0].end, pair[0].glyph.size))
        .filter(|(gap, size)| gap / size >= TIGHT_SPACE)
        .map(|(gap, _)| gap)
        .collect();
    gaps.iter().copied().reduce(f32::min).filter(|_| gaps.len() >= 2)
}

/// Where the base of a first piece that is an accent starts. TeX draws the accent first and shifts it, and it takes no room.
fn start_of_base(pieces: &[TypePiece]) -> Option<f32> {
    match pieces {
        [accent, base, ..]
            if Role::of(accent.glyph.character) == Role::Accent
                && (base.start..base.end.max(base.glyph.rect.right)).contains(&accent.glyph.rect.centre_x()) =>
        {
            Some(base.start)
        }
        _ => None,
    }
}

fn mark_words(line: &mut [TypePiece]) {
    let word_space = word_space(line);
    let (mut pen, mut edge, mut ink, mut size) = (f32::MIN, f32::MIN, f32::MIN, 0.0_f32);
    for at in 0..line.len() {
        let base = start_of_base(&line[at..]);
        let piece = &mut line[at];
        let start = base.unwrap_or(piece.start);
        // The room left after a slanted letter is not a blank.
        let from = if piece.is_one_of(".,;:)]!?-’") { edge.max(ink) } else { edge };
        let (blank, em) = (start - pen, size.max(piece.glyph.size));
        let is_text_letter =
            piece.glyph.character.is_alphabetic() && !piece.is_math_font && !piece.glyph.face.is_italic();
        piece.glyph.word_start = match (start - from) / em {
            TYPED_SPACE.. if piece.follows_space && is_text_letter => 1.0,
            WORD_SPACE.. if word_space.is_none() => 1.0,
            THIN_SPACE.. if word_space.is_some_and(|space| blank > 0.85 * space) => 1.0,
            THIN_SPACE.. => AFTER_THIN_SPACE,
            _ => 0.0,
        };
        piece.follows_word_space = pen == f32::MIN || word_space.is_none_or(|space| (blank - space).abs() < 0.015 * em);
        let end = if piece.is_math_font { piece.end.max(piece.glyph.rect.right) } else { piece.end };
        if piece.start < edge - 3.0 * piece.glyph.size && piece.glyph.small == 0.0 {
            (pen, edge) = (f32::MIN, f32::MIN);
        }
        (pen, edge) = (pen.max(base.unwrap_or(piece.end)), edge.max(base.unwrap_or(end)));
        (ink, size) = (piece.glyph.rect.right, piece.glyph.size);
    }
}
