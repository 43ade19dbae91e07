//! Asks the parser, which is dear, about what the quick reader has left in question.

use mathlift_symbols::{BoxIndex, Part, RULE, Rect, Role, Standing, box_index};

use crate::opinion::MarkReading;
use crate::parser::Parser;
use crate::standing::Verdict;
use crate::surroundings::Inking;
use crate::{ModelError, Plane, vote};

/// In ems, across and down: how much the parser is shown round what it is asked about.
const MARGIN: (f32, f32) = (0.9, 0.3);
/// In ems, across and down: the marks of one formula are no further apart.
const FORMULA_GAP: (f32, f32) = (0.8, 0.45);
/// The parser takes about so many marks at a time, and never more than the second figure.
const RUN: usize = 256;
const LONGEST_RUN: usize = 1500;
/// No more marks of one page are read closely. Past that it is noise, or a picture.
const MOST_MARKS: usize = 6000;

/// The parser's share of the say on what a mark is.
const SHARE: f32 = 0.7;
/// In pixels to the em. In coarser type the rules place glyphs better than the parser does.
const COARSEST_PLACED: f32 = 20.0;

/// In order, the boxes of `index` that lie within a margin, in ems across and down, of any of `places`.
pub fn around(index: &BoxIndex, places: impl Iterator<Item = Rect>, margin: (f32, f32), em: f32) -> Vec<usize> {
    let mut near: Vec<usize> =
        places.flat_map(|place| index.meeting(place.grown(margin.0 * em, margin.1 * em))).collect();
    near.sort_unstable();
    near.dedup();
    near
}

fn could_be_math(reading: &MarkReading) -> bool {
    reading.glyph.math > 0.2 && reading.nothing < 0.999
}

/// Sense repairs a slip in prose, so less is asked of it.
fn is_unsure(MarkReading { glyph, nothing, unknown, .. }: &MarkReading) -> bool {
    let is_exacting = glyph.math > 0.2 || glyph.character.is_ascii_digit();
    let (chance, enough) =
        if is_exacting { (glyph.certainty * glyph.face_certainty, 0.99) } else { (glyph.certainty, 0.9) };
    chance.max(*nothing).max(*unknown) < enough
}

/// Whether other glyphs may stand over or under it, or it may or may not be a script: that is where rules go wrong.
fn is_hard_to_place(MarkReading { glyph, .. }: &MarkReading) -> bool {
    glyph.character == RULE
        || matches!(Role::of(glyph.character), Role::Radical | Role::Large | Role::Accent | Role::Brace)
        || (0.1..0.9).contains(&glyph.small)
}

pub fn read(
    parser: &Parser,
    page: &Plane,
    em: f32,
    readings: &mut Vec<MarkReading>,
    is_clean: bool,
) -> Result<(), ModelError> {
    let verdicts = parse(parser, page, em, readings, is_clean)?;
    if em >= COARSEST_PLACED {
        place(readings, &verdicts);
    }
    Ok(())
}

/// Parses what is unsure, and the whole of each formula that is unsure, hard to place, or in worn type.
fn parse(
    parser: &Parser,
    page: &Plane,
    em: f32,
    readings: &mut [MarkReading],
    is_clean: bool,
) -> Result<Vec<Option<Verdict>>, ModelError> {
    let boxes: Vec<Rect> = readings.iter().map(|reading| reading.glyph.rect).collect();
    let is_of_formula = |a: usize, b: usize| {
        could_be_math(&readings[a])
            && could_be_math(&readings[b])
            && boxes[a].overlap_x(boxes[b]) > -FORMULA_GAP.0 * em
            && boxes[a].overlap_y(boxes[b]) > -FORMULA_GAP.1 * em
    };
    let is_in_question = |&at: &usize| {
        is_unsure(&readings[at]) || (could_be_math(&readings[at]) && (!is_clean || is_hard_to_place(&readings[at])))
    };
    let mut groups = box_index::groups(&boxes, FORMULA_GAP.0 * em, is_of_formula);
    groups.retain(|group| group.iter().any(is_in_question));
    groups.sort_by_key(|group| (!could_be_math(&readings[group[0]]), (boxes[group[0]].top / em) as i32));

    let (index, inking) = (BoxIndex::of(boxes.iter().copied()), Inking::of(page, em, &boxes));
    let (mut groups, mut count) = (groups.iter().flat_map(|group| group.chunks(LONGEST_RUN)).peekable(), 0);
    let mut verdicts = vec![None; readings.len()];
    while groups.peek().is_some() && count < MOST_MARKS {
        let mut asked: Vec<usize> = Vec::new();
        while let Some(group) = groups.next_if(|_| asked.len() < RUN) {
            asked.extend(group);
        }
        let shown = around(&index, asked.iter().map(|&at| boxes[at]), MARGIN, em);
        count += shown.len();
        asked.sort_unstable();
        let heard = parser.read(page, em, inking, &Vec::from_iter(shown.iter().map(|&at| &readings[at])))?;
        for (&at, (opinion, verdict)) in shown.iter().zip(heard).filter(|(at, _)| asked.binary_search(at).is_ok()) {
            let again = opinion.reading(&readings[at].mark(), em);
            vote::average(&mut readings[at], &again, SHARE);
            verdicts[at] = Some(Verdict { holder: verdict.holder.map(|(by, part)| (shown[by], part)), ..verdict });
        }
    }
    Ok(verdicts)
}

/// Gives each glyph its standing. A glyph takes in the marks that are pieces of it.
fn place(readings: &mut Vec<MarkReading>, verdicts: &[Option<Verdict>]) {
    let mut is_taken = vec![false; readings.len()];
    let mut chances = vec![1.0; readings.len()];
    for (at, verdict) in verdicts.iter().enumerate() {
        if let Some(Verdict { holder: Some((whole, Part::Piece)), chance }) = *verdict
            && readings[whole].is_glyph()
            && !readings[at].is_glyph()
        {
            readings[whole].glyph.rect = readings[whole].glyph.rect.union(readings[at].glyph.rect);
            (is_taken[at], chances[whole]) = (true, chances[whole] * chance);
        }
    }
    for (at, verdict) in verdicts.iter().enumerate() {
        let verdict = verdict.filter(|verdict| !matches!(verdict.holder, Some((_, Part::Piece))));
        readings[at].glyph.standing = verdict.map(|Verdict { holder, chance }| Standing {
            holder: holder.map(|(by, part)| (readings[by].glyph.rect, part)),
            certainty: (chance * chances[at]).min(1.0),
        });
    }
    let mut is_taken = is_taken.into_iter();
    readings.retain(|_| !is_taken.next().unwrap_or(false));
}
