//! Questions with their parts, choices, marks and room for answers.

use mathlift_symbols::{Face, Rect};

use crate::design::{Design, Genre, Numbering};
use crate::dice::{chance, count, pick, weighted, within};
use crate::formula::{self, equation, expression, fitting};
use crate::patch::{Ink, Patch};
use crate::prose::{labelled, phrase};
use crate::{figures, tables, text_blocks};

fn label(design: &Design, numbering: Numbering, value: usize) -> Patch {
    design.font().in_face(numbering.face).set(&numbering.label(value))
}

/// Makes answers or drill of one sort, each on one line.
fn short_items(design: &Design, width: f32) -> impl Fn() -> Patch {
    let (font, sort, depth) = (design.font(), count(0, 5), pick(&[0, 1, 2]));
    move || {
        fitting(width, count(1, 4), |terms| match sort {
            0 => formula::number(font),
            1 => font.set(&phrase(1, terms)),
            2 | 3 => equation(font, terms, depth),
            _ => expression(font, terms, depth),
        })
    }
}

/// Short labelled items in rows and columns. It is one region, whichever way the labels count.
pub fn grid(design: &Design, width: f32, numbering: Numbering, first: usize, items: usize, counts_down: bool) -> Patch {
    let columns = pick(&[1, 2, 2, 2, 3, 4]).min((width / design.em / 7.0) as usize).max(1);
    let (rows, pitch, blank) =
        (items.div_ceil(columns), width / columns as f32 * pick(&[1.0, 1.0, 0.8]), design.ems(0.4, 1.4));
    let (mut block, item) = (Patch::default(), short_items(design, pitch - design.hang - design.em));
    for row in 0..rows {
        let mut line = Patch::default();
        for column in 0..columns {
            let at = if counts_down { column * rows + row } else { row * columns + column };
            if at < items {
                line.put(
                    labelled(label(design, numbering, first + at), design.hang, item(), design.em),
                    column as f32 * pitch,
                    0.0,
                );
            }
        }
        block.add(if row > 0 { blank } else { 0.0 }, 0.0, line);
    }
    block
}

/// Rows of cells that each have several lines, a figure or a table. Each is a region, and they are read across.
pub fn cells(design: &Design, width: f32, numbering: Numbering, first: usize) -> Patch {
    let columns = pick(&[2, 2, 2, 3, 4]).min((width / design.em / 9.0) as usize).max(2);
    let (mut block, pitch, sort, is_label_under) = (Patch::default(), width / columns as f32, count(0, 3), chance(0.5));
    let room = (pitch - design.hang - design.ems(1.0, 2.5)).max(4.0 * design.em);
    for row in 0..count(1, 2) {
        let mut line = Patch::default();
        for column in 0..columns {
            let number = label(design, numbering, first + row * columns + column);
            let mut cell = match sort {
                0 | 1 => figures::drawn(design, figures::sort(design), room, room.min(11.0 * design.em) * 0.8),
                2 => tables::table(design, room, 7.0 * design.em),
                _ => design.body.text(within(1.5, 4.0), room),
            };
            if sort < 3 && is_label_under {
                cell.add(design.ems(0.5, 1.5), cell.width / 2.0 - design.em, number);
            } else {
                cell = labelled(number, design.hang, cell, design.em);
            }
            line.put(cell.region(), column as f32 * pitch, 0.0);
        }
        block.add(design.ems(0.8, 2.5), 0.0, line);
    }
    block
}

pub fn answer_room(design: &Design, width: f32, height: f32) -> Patch {
    let (mut block, font, pitch) = (Patch::blank(width, height), design.font(), design.ems(1.5, 2.4));
    let filled = |sign: char, width: f32| font.set(&sign.to_string().repeat((width / font.advance(sign)) as usize));
    match count(0, 6) {
        sort @ 0..=2 => {
            for y in (1..=(height / pitch) as usize).map(|line| line as f32 * pitch) {
                if sort == 0 {
                    block.level(Ink::Rule, 0.0, width, y)
                } else {
                    block.put(filled(['_', '.'][sort - 1], width), 0.0, y)
                }
            }
        }
        3 => {
            let left = pick(&[0.0, 0.5]) * width;
            let top = if left > 0.0 { (height - 3.5 * design.em).max(0.0) } else { 0.0 };
            block.grid(Rect::new(left, top, width, height), 1, 1);
            if chance(0.5) {
                block.put(
                    expression(font, 1, 1).then(0.3 * design.em, formula::sign(font, "=")),
                    left + 0.5 * design.em,
                    top + 1.6 * design.em,
                );
            }
        }
        4 => {
            let answer = font
                .set(pick(&["Answer ", "x = ", ""]))
                .then(0.0, filled(pick(&['.', '_']), 0.3 * width))
                .then(0.3 * design.em, font.set(pick(&["", "cm", "[2]"])));
            let x = width - answer.width;
            block.put(answer, x, height);
        }
        _ => {}
    }
    block
}

/// `marks` is the form in which they are printed, at the right margin.
pub fn question(design: &Design, width: f32, height: f32, number: usize) -> Patch {
    let (inner, em) = (width - design.hang, design.em);
    let is_exam = design.genre == Genre::Exam;
    let marks =
        pick(&[None, None, Some(["(", ")"]), Some(["[", "]"]), Some(["[", " marks]"]), Some(["(Total ", " marks)"])])
            .filter(|_| is_exam);
    let add_marks = |block: &mut Patch| {
        if let Some([open, close]) = marks {
            let text = design.font().in_face(design.questions.face).set(&format!("{open}{}{close}", count(1, 9)));
            block.add(design.ems(0.2, 1.0), 0.0, text.within(inner, 1.0));
        }
    };
    let stem = |width: f32| match weighted(&[
        (5.0, 0),
        (if is_exam { 0.3 } else { 3.0 }, 1),
        (if is_exam { 0.1 } else { 1.0 }, 2),
    ]) {
        0 if chance(0.04) => tables::table(design, width, 2.0 * em),
        0 => design.body.text(pick(&[0.15, 0.5, 0.8, 1.5, 3.0]), width),
        1 => short_items(design, width)().within(width, 0.0),
        _ => fitting(width, 3, |terms| {
            (1..terms).fold(formula::matrix(design.font()), |row, _| {
                row.then(design.ems(0.3, 2.0), formula::matrix(design.font()))
            })
        })
        .within(width, 0.0),
    };
    let mut block = if chance(0.93) { stem(inner) } else { Patch::blank(inner, em) };
    if chance(if is_exam { 0.45 } else { 0.25 }) {
        let exhibit = match count(0, 4) {
            0 | 1 => figures::captioned(design, inner, 0.6 * height),
            2 => tables::table(design, inner, 10.0 * em).within(inner, 0.5),
            _ => text_blocks::display(design, inner),
        };
        block.add(design.ems(0.4, 2.0), 0.0, exhibit);
        if chance(0.7) {
            block.add(design.ems(0.6, 2.0), 0.0, design.body.text(within(0.3, 1.8), inner));
        }
    }
    let blank = design.ems(0.5, 1.4);
    match weighted(&[(if is_exam { 4.0 } else { 1.5 }, 0), (3.0, 1), (0.5, 2), (if is_exam { 2.0 } else { 6.0 }, 3)]) {
        0 => block.add(
            blank,
            0.0,
            grid(
                design,
                inner,
                pick(&[design.choices, design.choices, design.parts]),
                1,
                pick(&[4, 4, 4, 5, 6]),
                chance(0.5),
            ),
        ),
        1 => {
            for part in 1..=count(2, 5) {
                block.add(
                    blank,
                    0.0,
                    labelled(label(design, design.parts, part), design.hang, stem(inner - design.hang), em),
                );
                if is_exam && chance(0.4) {
                    block.add(0.5 * em, 0.0, answer_room(design, inner, design.ems(2.0, 12.0)));
                }
                add_marks(&mut block);
            }
        }
        2 if inner > 20.0 * em => block.add(0.0, 0.0, cells(design, inner, design.choices, 1)),
        _ if is_exam => {
            add_marks(&mut block);
            let left = (height - block.bottom - em).max(2.0 * em);
            block.add(
                0.5 * em,
                0.0,
                answer_room(design, inner, if chance(0.5) { left } else { within(0.1, 0.5) * left }),
            );
        }
        _ => {}
    }
    labelled(label(design, design.questions, number), design.hang, block, em)
}

/// The line for the pupil's name.
pub fn name_line(design: &Design, width: f32) -> Patch {
    let (mut line, font) = (Patch::default(), design.font().in_face(pick(&[Face::Roman, Face::Bold])));
    for (word, from, to) in [("Name:", 0.0, within(0.35, 0.55)), (pick(&["Date:", "Class"]), within(0.6, 0.7), 1.0)] {
        line.put(font.set(word), from * width, 0.0);
        line.level(Ink::Rule, from * width + 3.2 * design.em, to * width, 0.0);
    }
    line
}
