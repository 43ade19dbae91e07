//! The blocks of running text: paragraphs, headings, lists and displays.

use mathlift_regions::Kind;
use mathlift_symbols::{Face, Rect};

use crate::design::{Design, Genre};
use crate::dice::{chance, count, pick, weighted, within};
use crate::formula::{self, equation, expression, fitting, right_side};
use crate::patch::{Ink, Patch};
use crate::prose::{Alignment, Setting, labelled, phrase, word};
use crate::typeface::{Family, Type};

pub fn paragraph(design: &Design, width: f32, height: f32) -> Patch {
    let (body, font) = (design.body, design.font());
    let most = if matches!(design.genre, Genre::Paper | Genre::Magazine) {
        pick(&[18.0, 18.0, 3.0])
    } else {
        pick(&[0.6, 1.5, 3.0, 7.0])
    };
    let mut words = body.filling(within(0.1, 1.0) * most, width);
    if chance(0.15) {
        let opening = format!("{} {}.", pick(&["Theorem", "Example", "Solution", "Proof", "Definition"]), count(1, 20));
        words.splice(..0, body.with(font.in_face(Face::Bold)).words_of(&opening));
    } else if chance(0.25) {
        words[0] = font.set(&word());
    }
    if chance(if design.genre == Genre::Magazine { 0.12 } else { 0.01 }) && words.len() > 30 {
        let lines = count(2, 5);
        let initial = font.scaled(lines as f32 * body.leading * 1.1).set("T");
        let hang = initial.width + 0.2 * design.em;
        let mut block = body.lines(words, height, |line, _| (if line < lines { hang } else { 0.0 }, width));
        let top = initial.top;
        block.put(initial, 0.0, -top);
        return block;
    }
    let mut block = body.lines(words, height, |line, _| (if line == 0 { design.indent } else { 0.0 }, width));
    if design.genre == Genre::Mathematics && chance(0.08) {
        block.put(font.set("□"), width - 0.5 * design.em, block.bottom + pick(&[-0.2, 1.0]) * design.em);
    }
    block
}

pub fn heading(design: &Design, width: f32, scale: f32) -> Patch {
    let setting = design.body.with(design.font().scaled(scale).in_face(pick(&[
        Face::Bold,
        Face::Bold,
        Face::Roman,
        Face::Italic,
    ])));
    let setting = Setting {
        hyphenates: false,
        leading: within(1.05, 1.3),
        ..setting.aligned(pick(&[Alignment::Ragged, Alignment::Ragged, Alignment::Centred]))
    };
    let text = match count(0, 9) {
        0 => format!("{} {}", pick(&["Chapter", "Part", "Exercise", "Section", "EXERCISES"]), count(1, 14)),
        _ => phrase(1, if scale > 1.5 { 12 } else { 6 }),
    };
    if setting.alignment == Alignment::Ragged && chance(0.35) {
        let number = setting.font.set(&format!("{}{}", count(1, 12), pick(&["", ".", ".1", ".3.2"])));
        let hang = number.width + within(0.4, 1.5) * setting.font.size;
        return labelled(number, hang, setting.block(setting.words_of(&text), width - hang), setting.font.size);
    }
    let mut block = setting.block(setting.words_of(&text), width);
    let ink = Rect::around(block.marks.iter().map(|mark| mark.rect)).unwrap_or_default();
    let mut trim = Patch::default();
    match count(0, 19) {
        0 | 1 => trim.level(Ink::Rule, 0.0, width, block.bottom + 0.3 * design.em),
        2 => trim.draw(pick(&[Ink::Tint, Ink::Curve]), ink.grown(design.ems(0.2, 1.0), design.ems(0.2, 0.5))),
        3 => trim.draw(Ink::Tint, Rect { left: 0.0, right: width, ..ink }.grown(0.0, design.ems(0.2, 0.5))),
        4 => trim.draw(
            pick(&[Ink::Photograph, Ink::Solid]),
            Rect::centred(ink.left - 1.3 * design.em, ink.centre_y(), design.ems(1.0, 2.2), design.ems(1.0, 2.2)),
        ),
        _ => {}
    }
    block.put(trim.being(Kind::Ornament), 0.0, 0.0);
    block
}

pub fn list(design: &Design, width: f32, height: f32) -> Patch {
    let (mut block, numbering, is_bulleted) = (Patch::default(), pick(&[design.parts, design.questions]), chance(0.6));
    let (inset, most, blank) = (
        pick(&[0.0, 0.0, 1.5, 3.0]) * design.em,
        pick(&[0.5, 1.0, 3.0]),
        pick(&[design.parting, design.ems(0.2, 0.9)]),
    );
    for at in 1..=count(2, 7) {
        let inset = inset + if is_bulleted && at > 1 && chance(0.2) { design.hang } else { 0.0 };
        let label = design.font().set(&if is_bulleted { "•".to_string() } else { numbering.label(at) });
        let item = labelled(
            label,
            design.hang,
            design.body.text(within(0.2, 1.0) * most, width - inset - design.hang),
            design.em,
        );
        if block.bottom + item.height() < height {
            block.add(if at > 1 { blank } else { 0.0 }, inset, item);
        }
    }
    block
}

pub fn references(design: &Design, width: f32, height: f32) -> Patch {
    let setting = Setting { names: 0.4, math: 0.0, ..design.body };
    let (mut block, first, form) =
        (Patch::default(), count(1, 90), pick(&[None, Some(["[", "]"]), Some(["", "."]), Some(["", ""])]));
    for at in first..first + pick(&[5, 40]) {
        let words = setting.filling(within(1.0, 4.0), width);
        let room = height - block.bottom;
        let entry = match form {
            Some([open, close]) => {
                let text = setting.lines(words, room, |_, _| (0.0, width - design.hang));
                labelled(design.font().set(&format!("{open}{at}{close}")), design.hang, text, design.em)
            }
            None => setting.lines(words, room, |line, _| (if line > 0 { design.hang } else { 0.0 }, width)),
        };
        if room > 2.0 * design.em {
            block.add(if at > first { design.parting } else { 0.0 }, 0.0, entry);
        }
    }
    block
}

/// Rows that are read across a wide blank: terms and their meanings, or titles and their pages.
pub fn pairs(design: &Design, width: f32, height: f32) -> Patch {
    let (mut block, font, is_contents) = (Patch::default(), design.font(), chance(0.4));
    let (hang, face, has_leader, is_notation) =
        (design.ems(4.0, 10.0).min(0.4 * width), pick(&[Face::Roman, Face::Bold]), chance(0.4), chance(0.4));
    for at in 1..=pick(&[3, 5, 8, 30]) {
        let row = if is_contents {
            let mut row = labelled(
                font.set(&format!("2.{at}")),
                design.hang,
                fitting(0.7 * width, 6, |most| font.set(&phrase(1, most))),
                design.em,
            );
            let number = font.set(&(7 * at).to_string());
            let dots = ((width - row.width - 2.5 * design.em) / font.advance('.') / 2.0) as usize;
            row = row.then(0.4 * design.em, font.set(&". ".repeat(dots * usize::from(has_leader))));
            let x = width - number.width;
            row.put(number, x, 0.0);
            row
        } else {
            let term = fitting(hang - design.em, 2, |most| {
                if is_notation { expression(font, most, 0) } else { font.in_face(face).set(&phrase(1, most)) }
            });
            labelled(term, hang, design.body.text(within(0.2, 1.6), width - hang), design.em)
        };
        if block.bottom + row.height() < height {
            block.add(design.parting.max(0.3 * design.em), 0.0, row);
        }
    }
    block
}

pub fn listing(design: &Design, width: f32) -> Patch {
    let (mut block, font) =
        (Patch::default(), Type { family: Family::Typewriter, ..design.font().scaled(within(0.75, 1.0)) });
    for _ in 0..count(2, 10) {
        let line = |words| (0..words).map(|_| word() + pick(&[" ", " = ", "(", "); ", "   "])).collect::<String>();
        block.add(
            0.35 * font.size,
            count(0, 2) as f32 * 1.2 * font.size,
            fitting(width - 3.0 * font.size, count(1, 7), |words| font.set(&line(words))),
        );
    }
    block
}

fn display_row(design: &Design, width: f32) -> Patch {
    let (font, wide) = (design.font(), || design.ems(0.9, 4.0));
    let row = |terms: usize| match weighted(&[
        (8.0, 0),
        (2.0, 1),
        (1.5, 2),
        (1.5, 3),
        (1.0, 4),
        (1.0, 5),
        (0.6, 6),
        (0.5, 7),
    ]) {
        1 => equation(font, terms, 2).then(
            wide(),
            font.set(pick(&["for all ", "if ", "where ", "", "as ", "for every odd ", "("]))
                .then(0.0, equation(font, 1, 0)),
        ),
        2 => (1..count(2, 3)).fold(equation(font, terms.min(2), 2), |row, _| {
            row.then(wide(), font.set(pick(&["", "", "and", "or"]))).then(wide(), equation(font, terms.min(2), 2))
        }),
        3 => (0..terms / 2).fold(formula::matrix(font), |row, _| {
            let blank = design.ems(0.3, 2.5);
            row.then(blank, formula::sign(font, pick(&["=", "+", "", "−"]))).then(blank, formula::matrix(font))
        }),
        4 => formula::variable(font)
            .then(0.3 * font.size, formula::sign(font, "="))
            .then(0.3 * font.size, formula::matrix(font)),
        5 => expression(font, 1, 0)
            .then(0.3 * font.size, formula::sign(font, "="))
            .then(0.3 * font.size, formula::cases(font)),
        6 => formula::system(font),
        7 => equation(font, terms, 1).then(wide(), font.set(&phrase(2, 5).to_lowercase())),
        _ => equation(font, terms, 2),
    };
    let row = fitting(width, count(1, 7), row);
    if chance(0.08) { annotated(design, row) } else { row }
}

/// A formula in a box or on a tint, after an arrow, or with braces and words under it. It is still no figure.
fn annotated(design: &Design, mut row: Patch) -> Patch {
    let (em, whole) = (design.em, Rect::new(0.0, row.top, row.width, row.bottom));
    match count(0, 4) {
        0 => row.grid(whole.grown(design.ems(0.2, 0.8), design.ems(0.2, 0.6)), 1, 1),
        1 => row.draw(
            pick(&[Ink::Tint, Ink::Curve]),
            Rect { left: pick(&[0.0, 0.6]) * row.width, ..whole }.grown(0.2 * em, 0.2 * em),
        ),
        2 => {
            let mut arrow = Patch::default();
            arrow.draw(Ink::Solid, Rect::centred(em, -0.25 * em, 2.0 * em, design.ems(0.3, 2.0)));
            row = design.font().set(&phrase(1, 1)).then(em, arrow).then(em, row);
        }
        _ => {
            let parts = count(1, 3);
            for at in 0..parts {
                let (x, own) = ((at as f32 + 0.5) * whole.width() / parts as f32, 0.8 * whole.width() / parts as f32);
                row.draw(Ink::Curve, Rect::centred(x, whole.bottom + 0.5 * em, own, design.ems(0.3, 0.7)));
                row.centre(design.font().scaled(within(0.7, 1.0)).set(&word()), x, whole.bottom + 1.6 * em);
            }
        }
    }
    row
}

/// A row in its place, perhaps with a number at the margin or a word before it.
fn placed_row(design: &Design, row: Patch, x: f32, width: f32, side: f32) -> Patch {
    let (mut line, right) = (Patch::default(), x + row.width);
    line.put(row, x, 0.0);
    let number = design.font().set(&format!("{}{})", pick(&["(", "(", "(2.", "(10."]), count(1, 40)));
    let left = side * (width - number.width);
    if chance(design.numbered) && (left > right || left + number.width < x) {
        line.put(number, left, 0.0);
    }
    if side > 0.5 && x > 6.0 * design.em && chance(if design.genre == Genre::Textbook { 0.25 } else { 0.03 }) {
        line.put(design.font().set(pick(&["Therefore,", "or", "i.e.,", "So,", "and", "Hence", "Then"])), 0.0, 0.0);
    }
    line
}

pub fn display(design: &Design, width: f32) -> Patch {
    let (mut block, side, lean) = (Patch::default(), pick(&[1.0, 1.0, 1.0, 0.0]), pick(&[0.5, 0.5, 0.5, 0.15]));
    for at in 0..pick(&[1, 1, 1, 1, 2, 3]) {
        let row = display_row(design, 0.9 * width);
        let x = lean * (width - row.width).max(0.0);
        block.add(if at > 0 { design.ems(0.4, 1.2) } else { 0.0 }, 0.0, placed_row(design, row, x, width, side));
    }
    block
}

/// Rows aligned at their relations. A school book may comment on each, and a paper may set two such side by side.
pub fn steps(design: &Design, width: f32) -> Patch {
    let (font, mut block, blank) = (design.font(), Patch::default(), design.ems(0.4, 1.3));
    let is_school = !matches!(design.genre, Genre::Mathematics | Genre::Paper);
    let has_comments = width > 24.0 * design.em && is_school && chance(0.5);
    let is_double = !has_comments && width > 28.0 * design.em && chance(0.2);
    let own = if has_comments || is_double { within(0.42, 0.55) * width } else { 0.9 * width };
    let (axis, repeats_left, depth, padding) =
        (within(0.25, 0.45) * own, chance(0.5), pick(&[0, 1, 2]), pick(&[0.28, 0.28, 1.0]) * design.em);
    let comment = design
        .body
        .with(font.scaled(pick(&[1.0, 0.9, 0.8])).in_face(pick(&[Face::Roman, Face::Italic])))
        .aligned(Alignment::Ragged);
    for at in 0..count(2, 6) {
        let mut row = Patch::default();
        for x in [axis, axis + own].into_iter().take(1 + usize::from(is_double)) {
            if at == 0 || repeats_left {
                let left = fitting(axis - padding, count(1, 4), |terms| expression(font, terms, depth));
                let start = x - left.width - padding;
                row.put(left, start, 0.0);
            }
            row.put(fitting(own - axis, count(1, 6), |terms| right_side(font, terms, depth)), x, 0.0);
        }
        if has_comments && chance(0.8) {
            let text =
                Setting { math: 0.1, ..comment }.block(comment.sentences(count(2, 9)), width - own - 2.0 * design.em);
            row.put(text.being(Kind::Aside).region(), own + 2.0 * design.em, -0.75 * comment.font.size);
        }
        block.add(
            if at > 0 { blank } else { 0.0 },
            0.0,
            if has_comments { row } else { placed_row(design, row, 0.0, width, 1.0) },
        );
    }
    block
}

pub fn footnotes(design: &Design, width: f32) -> Patch {
    let (mut block, small) = (Patch::default(), design.scaled(within(0.72, 0.9)));
    if chance(0.7) {
        block.level(Ink::Rule, 0.0, pick(&[0.15, 0.4, 1.0]) * width, 0.0);
    }
    for at in 1..=count(1, 3) {
        let mut words = small.body.filling(within(0.3, 2.5), width);
        let mut mark = Patch::default();
        mark.put(small.font().scaled(0.7).set(&at.to_string()), 0.0, -0.35 * small.em);
        words.insert(0, mark);
        block.add(0.35 * small.em, 0.0, small.body.block(words, width));
    }
    block
}
