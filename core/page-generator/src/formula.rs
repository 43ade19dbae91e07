//! Formulas that mean nothing, but have the shapes of real ones.

use mathlift_symbols::Face;

use crate::dice::{chance, count, one_of, pick, weighted, within};
use crate::patch::{Ink, Letter, Patch};
use crate::typeface::Type;

/// In ems above the baseline: the height of a fraction's bar.
const AXIS: f32 = 0.25;

fn changed(mut patch: Patch, change: impl Fn(&mut Letter)) -> Patch {
    for mark in &mut patch.marks {
        if let Ink::Letter(letter) = &mut mark.ink {
            change(letter);
        }
    }
    patch
}

pub fn sign(font: Type, text: &str) -> Patch {
    changed(font.in_face(Face::Roman).set(text), |letter| letter.is_math = true)
}

pub fn variable(font: Type) -> Patch {
    changed(font.in_face(Face::Italic).set(&one_of("xxxyyabcnktfABCPQ").to_string()), |letter| letter.is_math = true)
}

pub fn number(font: Type) -> Patch {
    let most = pick(&[9, 9, 9, 30, 99, 999]);
    sign(font, &count(0, most).to_string())
}

fn small(font: Type, terms: usize) -> Patch {
    changed(expression(font.scaled(0.7), terms, 0), |letter| letter.is_small = true)
}

/// A sign stretched to the height of `body`.
fn tall(font: Type, character: &str, body: &Patch) -> Patch {
    let mut patch = sign(font, character);
    (patch.top, patch.bottom) =
        (patch.top.min(body.top - 0.1 * font.size), patch.bottom.max(body.bottom + 0.1 * font.size));
    for mark in &mut patch.marks {
        (mark.rect.top, mark.rect.bottom) = (patch.top, patch.bottom);
        if let Ink::Letter(letter) = &mut mark.ink {
            letter.rise = -patch.bottom;
        }
    }
    patch
}

fn fenced(font: Type, [open, close]: [&str; 2], body: Patch) -> Patch {
    let (open, close) = (tall(font, open, &body), tall(font, close, &body));
    open.then(0.05 * font.size, body).then(0.05 * font.size, close)
}

fn fraction(font: Type, depth: usize) -> Patch {
    let part =
        || if depth > 1 { expression(font, pick(&[1, 1, 1, 2, 3]), depth - 1) } else { small(font, pick(&[1, 1, 2])) };
    let (over, under, mut whole) = (part(), part(), Patch::default());
    let (width, bar, clear) =
        (over.width.max(under.width) + 0.15 * font.size, -AXIS * font.size, within(0.12, 0.35) * font.size);
    whole.level(Ink::Rule, 0.0, width, bar);
    for (y, part) in [(bar - clear - over.bottom, over), (bar + clear - under.top, under)] {
        let x = (width - part.width) / 2.0;
        whole.put(part, x, y);
    }
    whole
}

/// Cells in rows, centred on the axis.
fn array(font: Type, rows: usize, columns: usize, blank: f32, cell: impl Fn(usize) -> Patch) -> Patch {
    let cells: Vec<Vec<Patch>> = (0..rows).map(|_| (0..columns).map(&cell).collect()).collect();
    let widths: Vec<f32> = (0..columns).map(|at| cells.iter().map(|row| row[at].width).fold(0.0, f32::max)).collect();
    let (mut block, lean, leading) = (Patch::default(), pick(&[0.0, 0.5, 0.5, 1.0]), within(0.4, 0.8) * font.size);
    for row in cells {
        let (mut line, mut x) = (Patch::default(), 0.0);
        for (cell, width) in row.into_iter().zip(&widths) {
            let left = x + lean * (width - cell.width);
            line.put(cell, left, 0.0);
            x += width + blank;
        }
        block.add(if block.marks.is_empty() { 0.0 } else { leading }, 0.0, line);
    }
    let (mut whole, middle) = (Patch::default(), block.width / 2.0);
    whole.centre(block, middle, -AXIS * font.size);
    whole
}

pub fn matrix(font: Type) -> Patch {
    let terms = pick(&[0, 0, 0, 1, 1, 2]);
    let cell = |_| if terms == 0 { number(font) } else { expression(font, count(1, terms), 0) };
    let body = array(font, count(2, 4), count(1, 4), within(0.7, 1.5) * font.size, cell);
    fenced(font, pick(&[["(", ")"], ["[", "]"], ["[", "]"], ["|", "|"]]), body)
}

pub fn cases(font: Type) -> Patch {
    let condition = pick(&["if ", "for ", "", "when "]);
    let cell = |column| match column {
        0 => expression(font, count(1, 3), 1),
        _ if chance(0.2) => font.set(pick(&["otherwise", "if it is even", "in all other cases"])),
        _ => font.set(condition).then(0.0, equation(font, 1, 0)),
    };
    let body = array(font, count(2, 4), 2, within(1.0, 2.5) * font.size, cell);
    tall(font, "{", &body).then(0.2 * font.size, body)
}

/// Equations whose terms stand in columns.
pub fn system(font: Type) -> Patch {
    let columns = 2 * count(2, 4) + 1;
    let cell = |column: usize| match column % 2 {
        0 => number(font).then(0.0, variable(font)),
        _ => sign(font, if column + 2 == columns { "=" } else { pick(&["+", "−"]) }),
    };
    array(font, count(2, 4), columns, within(0.3, 1.2) * font.size, cell)
}

fn operator(font: Type, depth: usize) -> Patch {
    let room =
        Patch { top: -0.55 * font.size * depth as f32, bottom: 0.25 * font.size * depth as f32, ..Patch::default() };
    let mut whole = tall(font, pick(&["∑", "∫"]), &room);
    let (x, top, bottom) = (whole.width * if depth > 1 && chance(0.6) { 0.5 } else { 1.6 }, whole.top, whole.bottom);
    let clear = if x < whole.width { 0.45 * font.size } else { 0.0 };
    whole.centre(small(font, 1), x, top - clear);
    whole.centre(small(font, count(1, 2)), x, bottom + clear);
    whole.then(0.3 * font.size, term(font, depth - 1))
}

/// `depth` is 0 for nothing stacked, 1 for what fits in a line of prose, and 2 for a display.
fn term(font: Type, depth: usize) -> Patch {
    let stacked = depth as f32;
    match weighted(&[
        (3.0, 0),
        (3.0, 1),
        (2.0, 2),
        (2.5, 3),
        (1.0, 4),
        (0.9 * stacked, 5),
        (0.2 * stacked, 6),
        (0.25 * stacked, 7),
        (0.4 * stacked, 8),
    ]) {
        0 => number(font),
        1 => variable(font),
        2 => number(font).then(0.0, variable(font)),
        3 if font.size > 3.0 => {
            let mut base = variable(font);
            base.put(small(font, 1), base.width, pick(&[-0.4, 0.2]) * font.size);
            base
        }
        3 | 4 => variable(font).then(0.0, fenced(font, ["(", ")"], variable(font))),
        5 => fraction(font, depth),
        6 => {
            let mut body = expression(font, count(1, 3), depth - 1);
            body.level(Ink::Rule, 0.0, body.width, body.top - 0.15 * font.size);
            tall(font, "√", &body).then(0.0, body)
        }
        7 => operator(font, depth),
        _ => fenced(font, ["(", ")"], expression(font, count(2, 3), depth - 1)),
    }
}

pub fn expression(font: Type, terms: usize, depth: usize) -> Patch {
    let blank = 0.22 * font.size;
    (1..terms).fold(term(font, depth), |sum, _| {
        sum.then(blank, sign(font, pick(&["+", "−", "+", "×"]))).then(blank, term(font, depth))
    })
}

/// A relation and what follows it.
pub fn right_side(font: Type, terms: usize, depth: usize) -> Patch {
    sign(font, pick(&["=", "=", "=", "=", "<", "≤"])).then(0.28 * font.size, expression(font, terms, depth))
}

pub fn equation(font: Type, terms: usize, depth: usize) -> Patch {
    expression(font, count(1, terms.min(3)), depth).then(0.28 * font.size, right_side(font, terms, depth))
}

/// The first that is no wider than `width`, of ever fewer terms.
pub fn fitting(width: f32, most_terms: usize, make: impl Fn(usize) -> Patch) -> Patch {
    (1..=most_terms).rev().map(&make).find(|made| made.width <= width).unwrap_or_else(|| make(1))
}
