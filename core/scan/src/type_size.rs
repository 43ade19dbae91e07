//! How large the type is, judged from the ink alone. A file's stated resolution is too often wrong.

use mathlift_symbols::{Rect, median};

use crate::blobs::Blob;

/// The middle height of the letters on a page, in ems.
const LETTER_HEIGHT: f32 = 0.54;

/// The boxes of the blobs that may be letters, and a first guess at their em.
pub fn letters(blobs: &[Blob], page: Rect) -> Option<(Vec<Rect>, f32)> {
    let longest = page.width().max(page.height());
    let could_be_letter = |rect: &Rect| {
        (4.0..longest / 8.0).contains(&rect.height()) && (0.2..4.0).contains(&(rect.width() / rect.height()))
    };
    let mut rects: Vec<Rect> = blobs.iter().map(|blob| blob.rect).filter(could_be_letter).collect();
    rects.sort_by(|a, b| a.height().total_cmp(&b.height()));
    // Each counts by its height, so that a crowd of specks does not outvote the text.
    let (half, mut seen) = (rects.iter().map(|rect| rect.height()).sum::<f32>() / 2.0, 0.0);
    let passes_half = |rect: &&Rect| {
        seen += rect.height();
        seen >= half
    };
    let typical = rects.iter().find(passes_half)?.height();
    rects.retain(|rect| (0.55..1.8).contains(&(rect.height() / typical)));
    let em = median(rects.iter().map(|rect| rect.height()))? / LETTER_HEIGHT;
    Some((rects, em))
}

/// A window of a few lines where the letters are thickest.
pub fn busiest_window(letters: &[Rect], em: f32) -> Rect {
    let window = |letter: &Rect| Rect::centred(letter.centre_x(), letter.centre_y(), 16.0 * em, 7.0 * em);
    let count = |window: &Rect| letters.iter().filter(|letter| window.holds_centre_of(**letter)).count();
    letters.iter().step_by(letters.len() / 60 + 1).map(window).max_by_key(count).unwrap_or_default()
}

/// Lines in type too large to be read with the body, each with a guess at its own em.
pub fn large_lines(blobs: &[Blob], em: f32) -> Vec<(Rect, f32)> {
    let is_large = |rect: &Rect| {
        (0.85 * em..5.0 * em).contains(&rect.height()) && (0.4..3.0).contains(&(rect.width() / rect.height()))
    };
    let mut large: Vec<Rect> = blobs.iter().map(|blob| blob.rect).filter(is_large).collect();
    large.sort_by(|a, b| a.left.total_cmp(&b.left));
    let mut lines: Vec<Vec<Rect>> = Vec::new();
    for rect in large {
        let follows =
            |last: &Rect| last.overlap_y(rect) > 0.5 * rect.height() && rect.left - last.right < 3.0 * rect.height();
        match lines.iter_mut().find(|line| line.last().is_some_and(follows)) {
            Some(line) => line.push(rect),
            None => lines.push(vec![rect]),
        }
    }
    let as_line = |line: Vec<Rect>| {
        let (height, area) = (median(line.iter().map(|rect| rect.height()))?, Rect::around(line.iter().copied())?);
        let is_lesser =
            |blob: &&Blob| (0.3 * em..0.75 * em).contains(&blob.rect.height()) && area.holds_centre_of(blob.rect);
        let is_line = line.len() >= 4 && blobs.iter().filter(is_lesser).count() * 4 <= line.len();
        is_line.then_some((area.grown(height, 0.3 * height), height / 0.6))
    };
    lines.into_iter().filter_map(as_line).collect()
}
