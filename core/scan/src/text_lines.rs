//! Chains of letters: a rough view of the lines of a page, before anything is read.

use mathlift_symbols::{Rect, median};

use crate::blobs::Blob;
use crate::type_size;

const FEWEST_LETTERS: usize = 5;

/// Each from left to right.
pub fn chains(blobs: &[Blob], em: f32) -> Vec<Vec<Rect>> {
    let is_letter =
        |rect: &Rect| (0.35 * em..1.1 * em).contains(&rect.height()) && (0.12 * em..3.0 * em).contains(&rect.width());
    let misfit = |chain: &[Rect], letter: Rect| {
        let last = chain[chain.len() - 1];
        let is_level = last.overlap_y(letter) > 0.6 * letter.height().min(last.height());
        is_level.then(|| (last.centre_y() - letter.centre_y()).abs())
    };
    let letters = blobs.iter().map(|blob| blob.rect).filter(is_letter).collect();
    let mut chains = rows(letters, |letter| letter, 1.3 * em, misfit);
    chains.retain(|chain| chain.len() >= FEWEST_LETTERS);
    chains
}

/// Goes from left to right, and adds each mark to the row within `reach` that it fits best, or starts one with it.
pub fn rows<T: Copy>(
    mut marks: Vec<T>,
    rect: impl Fn(T) -> Rect,
    reach: f32,
    misfit: impl Fn(&[T], T) -> Option<f32>,
) -> Vec<Vec<T>> {
    marks.sort_by(|&a, &b| rect(a).left.total_cmp(&rect(b).left));
    let (mut open, mut done): (Vec<Vec<T>>, Vec<Vec<T>>) = Default::default();
    for mark in marks {
        done.extend(open.extract_if(.., |row| rect(mark).left - rect(row[row.len() - 1]).right > reach));
        let fitting = open.iter_mut().filter_map(|row| Some((misfit(row, mark)?, row)));
        match fitting.min_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((_, row)) => row.push(mark),
            None => open.push(vec![mark]),
        }
    }
    done.append(&mut open);
    done
}

/// Whether most of what could be letters stands in lines, as it does not in a picture.
pub fn is_text(blobs: &[Blob], page: Rect) -> bool {
    type_size::letters(blobs, page)
        .is_some_and(|(letters, em)| 2 * chains(blobs, em).iter().map(Vec::len).sum::<usize>() > letters.len())
}

/// Where the fold is, if the lines are those of two facing pages.
pub fn fold(chains: &[Vec<Rect>], paper: Rect, em: f32) -> Option<f32> {
    let lines: Vec<Rect> = chains
        .iter()
        .filter(|chain| chain.len() >= 10)
        .filter_map(|chain| Rect::around(chain.iter().copied()))
        .collect();
    let text = Rect::around(lines.iter().copied())
        .filter(|text| paper.width() > 1.1 * paper.height() && text.width() > 0.9 * text.height())?;
    let gap_at = |line: &Rect| {
        let (left, right): (Vec<Rect>, Vec<Rect>) = lines.iter().partition(|other| other.left < line.right);
        let fewest = left.len().min(right.len());
        let (left, right) = (Rect::around(left)?, Rect::around(right)?);
        let is_even = (0.7..1.43).contains(&(left.width() / right.width())) && left.width() > 15.0 * em;
        (fewest >= 5 && is_even && right.left - left.right > 1.3 * em).then_some((left.right + right.left) / 2.0)
    };
    lines
        .iter()
        .filter(|line| (line.right - text.centre_x()).abs() < 0.25 * text.width())
        .find_map(gap_at)
        .or_else(|| narrow_fold(chains, text, em))
}

/// Where the pages were copied so close together that their lines seem to run on.
fn narrow_fold(chains: &[Vec<Rect>], text: Rect, em: f32) -> Option<f32> {
    const FEWEST_LINES: f32 = 15.0;
    let letters = || chains.iter().filter(|chain| chain.len() >= 10).flatten();
    let crossing =
        |x: f32| letters().filter(|letter| letter.left < x + 0.15 * em && letter.right > x - 0.15 * em).count();
    let steps = (text.width() / em) as i32;
    let counts: Vec<(usize, f32)> =
        (-steps..steps).map(|step| text.centre_x() + 0.1 * em * step as f32).map(|x| (crossing(x), x)).collect();
    let usual = median(counts.iter().map(|(count, _)| *count as f32)).filter(|usual| *usual >= FEWEST_LINES)?;
    let fewest = counts.iter().map(|(count, _)| *count).min().filter(|fewest| *fewest as f32 <= 0.06 * usual)?;
    let clear: Vec<f32> = counts.iter().filter(|(count, _)| *count == fewest).map(|(_, x)| *x).collect();
    Some(clear[clear.len() / 2]).filter(|_| text.width() > 40.0 * em)
}
