//! Tables, with rules or without.

use mathlift_regions::Kind;
use mathlift_symbols::{Face, Rect};

use crate::design::Design;
use crate::dice::{chance, count, pick, within};
use crate::formula;
use crate::patch::{Ink, Patch};
use crate::prose::{Alignment, phrase};

#[derive(Clone, Copy, PartialEq)]
enum Content {
    Numbers,
    Words,
    Sentences,
    Formulas,
    Nothing,
}

#[derive(Clone, Copy, PartialEq)]
enum Ruling {
    Grid,
    HeadAndFoot,
    Rows,
    Tints,
    None,
}

pub fn table(design: &Design, most_width: f32, most_height: f32) -> Patch {
    use Content::*;
    let design = &design.scaled(pick(&[1.0, 1.0, 0.9, 0.8, 0.65]));
    let (font, em) = (design.font(), design.em);
    let width = if chance(0.4) || most_width < 12.0 * em {
        most_width.min(pick(&[100.0, 100.0, 100.0, 8.0]) * em)
    } else {
        within(0.3, 1.0) * most_width
    };
    let columns = count(2, (width / em / 3.2) as usize).min(pick(&[3, 5, 7, 12, 12]));
    let is_of_values = chance(0.3);
    let usual = if is_of_values { Numbers } else { pick(&[Numbers, Numbers, Numbers, Words, Formulas, Sentences]) };
    let contents: Vec<Content> = (0..columns)
        .map(|at| {
            if is_of_values {
                usual
            } else if at == 0 && chance(0.6) {
                Words
            } else if chance(0.8) {
                usual
            } else {
                pick(&[Numbers, Words, Nothing])
            }
        })
        .collect();
    let shares: Vec<f32> = contents
        .iter()
        .map(|content| if matches!(content, Words | Sentences) { within(1.3, 3.0) } else { 1.0 })
        .collect();
    let edges: Vec<f32> =
        (0..=columns).map(|at| width * shares[..at].iter().sum::<f32>() / shares.iter().sum::<f32>()).collect();
    let ruling = if is_of_values {
        Ruling::Grid
    } else {
        pick(&[
            Ruling::Grid,
            Ruling::Grid,
            Ruling::Grid,
            Ruling::HeadAndFoot,
            Ruling::HeadAndFoot,
            Ruling::Rows,
            Ruling::Tints,
            Ruling::None,
        ])
    };
    let ruling = if ruling == Ruling::None && usual == Sentences { Ruling::HeadAndFoot } else { ruling };
    let (padding, lean, digits, gaps) = (
        pick(&[design.ems(0.1, 0.3), design.ems(0.2, 0.7)]),
        pick(&[0.0, 0.5, 0.5, 1.0]),
        pick(&[0, 0, 1, 2, 3]),
        pick(&[0.0, 0.0, 0.0, 0.1, 0.3, if ruling == Ruling::Grid { 1.0 } else { 0.0 }]),
    );
    let (rules_all_rows, heads_empty_columns) = (chance(0.75), chance(0.7));
    let stroke = if ruling == Ruling::Grid { Ink::Joined } else { Ink::Rule };
    let (mut block, rows, head) =
        (Patch::blank(width, 0.0), pick(&[2, 2, 3, 4, 5, 6, 8, 12, 30]), pick(&[Face::Roman, Face::Bold]));
    let (mut lines, has_tints, tinted_rows, tints_each_cell) =
        (Patch::default(), chance(0.35), pick(&[1, 1, 2, 100]), chance(0.6));
    // Upright rules may part only some columns, and stop short of the level ones.
    let (share, clear) = (pick(&[0.0, 0.0, 0.0, 0.3, 0.5, 1.0]), pick(&[0.0, 0.25 * em]));
    let uprights: Vec<usize> = (1..columns).filter(|_| chance(share)).collect();
    if columns > 2 && chance(0.25) {
        lines.level(stroke, 0.0, width, 0.0);
        for span in edges[1..].windows(3).step_by(2) {
            block.centre(font.in_face(head).set(&phrase(1, 1)), span[1], 0.7 * em);
            lines.level(Ink::Rule, span[0] + 0.3 * em, span[2] - 0.3 * em, 1.4 * em);
        }
        block.bottom = 1.5 * em;
    }
    for row in 0..rows {
        let top = block.bottom;
        if row > 1 && top > most_height {
            break;
        }
        if (matches!(ruling, Ruling::Grid | Ruling::Rows) && (row < 2 || rules_all_rows))
            || (ruling == Ruling::HeadAndFoot && ((row < 2 && (row > 0 || top == 0.0)) || chance(0.1)))
        {
            lines.level(stroke, 0.0, width, top);
        }
        for (at, &content) in
            contents.iter().enumerate().filter(|(at, _)| *at == 0 || (row == 0 && heads_empty_columns) || !chance(gaps))
        {
            let room = edges[at + 1] - edges[at] - em;
            let words = |face, most| {
                design
                    .body
                    .with(font.in_face(face))
                    .aligned(Alignment::Ragged)
                    .block(design.body.with(font.in_face(face)).words_of(&phrase(1, most)), room)
            };
            let cell = match content {
                _ if row == 0 && is_of_values => {
                    if chance(0.5) {
                        formula::expression(font, 1, 0)
                    } else {
                        formula::number(font)
                    }
                }
                _ if is_of_values => formula::number(font),
                _ if row == 0 && room > 3.0 * em => words(head, 2),
                _ if row == 0 => formula::variable(font),
                Words if room > 3.0 * em => words(Face::Roman, 3),
                Sentences if room > 5.0 * em => design.body.aligned(Alignment::Ragged).text(within(0.5, 3.0), room),
                Formulas => formula::fitting(room, 3, |terms| formula::expression(font, terms, 1)),
                Nothing => Patch::default(),
                _ => font.set(&format!("{:.digits$}", within(0.0, if room > 3.0 * em { 120.0 } else { 9.0 }))),
            };
            block.put(
                cell.within(room, if matches!(content, Words | Sentences) { 0.0 } else { lean }),
                edges[at] + 0.5 * em,
                top + padding,
            );
        }
        block.bottom = block.bottom.max(top + em) + padding;
        if ruling != Ruling::Grid {
            uprights.iter().for_each(|&at| {
                lines.upright(
                    Ink::Rule,
                    edges[at],
                    top + clear * f32::from(row < 2),
                    block.bottom - clear * f32::from(row < 1),
                )
            });
        }
        if row % tinted_rows == 0 && (ruling == Ruling::Tints || has_tints) {
            let cells = if tints_each_cell { &edges[..] } else { &[0.0, width] };
            cells.windows(2).for_each(|cell| lines.draw(Ink::Tint, Rect::new(cell[0], top, cell[1], block.bottom)));
        }
    }
    if !matches!(ruling, Ruling::None | Ruling::Tints) {
        lines.level(stroke, 0.0, width, block.bottom);
    }
    if ruling == Ruling::Grid {
        edges.iter().for_each(|&x| lines.upright(Ink::Joined, x, 0.0, block.bottom));
        lines.draw(Ink::Ruling, Rect::new(0.0, 0.0, width, block.bottom));
    }
    lines.put(block, 0.0, 0.0);
    lines.being(Kind::Table)
}
