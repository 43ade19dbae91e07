//! Graphs, diagrams and pictures, with their labels.

use mathlift_symbols::{Face, Rect};

use crate::design::{Design, Genre};
use crate::dice::{chance, count, pick, weighted, within};
use crate::formula;
use crate::patch::{Ink, Patch};
use crate::prose::{Alignment, phrase};
use crate::typeface::{Family, Type};

/// Draws a figure in a box, with labels in some type.
pub type Draw = fn(Type, Rect) -> Patch;

pub fn sort(design: &Design) -> Draw {
    let photographs = if design.genre == Genre::Magazine { 30.0 } else { 2.0 };
    let sorts: [(f32, Draw); 8] = [
        (3.0, graph),
        (2.5, chart),
        (2.5, geometry),
        (1.2, number_line),
        (0.7, strips),
        (1.5, flow_chart),
        (0.5, scattered),
        (photographs, photograph),
    ];
    weighted(&sorts)
}

/// One figure, as a block of about this size.
pub fn drawn(design: &Design, draw: Draw, width: f32, height: f32) -> Patch {
    let family = if chance(0.5) { Family::Sans } else { design.font().family };
    let font = Type { family, ..design.font().scaled(if chance(0.4) { 1.0 } else { within(0.5, 1.0) }) };
    let area = Rect::new(
        0.0,
        0.0,
        (width - 3.0 * font.size).max(2.0 * font.size),
        (height - 2.0 * font.size).max(2.0 * font.size),
    );
    let mut drawn = draw(font, area);
    for is_title in [true, false].into_iter().filter(|_| design.genre == Genre::Exam && chance(0.2)) {
        let y = if is_title { drawn.top - font.size } else { drawn.bottom + font.size };
        drawn.centre(font.in_face(Face::Bold).set(&phrase(1, 3)), area.centre_x(), y);
    }
    let ink = Rect::around(drawn.marks.iter().map(|mark| mark.rect)).unwrap_or_default();
    let mut block = Patch::default();
    block.put(Patch { width: ink.right, top: ink.top, bottom: ink.bottom, ..drawn }, -ink.left, -ink.top);
    block.figure()
}

fn point_in(area: Rect) -> (f32, f32) {
    (within(area.left, area.right), within(area.top, area.bottom))
}

fn box_in(area: Rect) -> Rect {
    let inset = |length: f32| within(0.0, 0.4) * length;
    Rect::new(
        area.left + inset(area.width()),
        area.top + inset(area.height()),
        area.right - inset(area.width()),
        area.bottom - inset(area.height()),
    )
}

fn label(font: Type) -> Patch {
    match weighted(&[(5.0, 0), (2.0, 1), (1.0, 2), (1.5, 3), (0.7, 4)]) {
        0 => formula::variable(font),
        1 => font.set(&format!("{}{}", count(1, 120), pick(&["", " cm", " m", ".5"]))),
        2 => formula::equation(font, count(1, 2), 1),
        3 => font.set(&phrase(1, 3)),
        _ => formula::sign(font, &format!("({}, {})", count(0, 9), count(0, 20))),
    }
}

/// Numbers under a level axis and left of an upright one.
fn scales(patch: &mut Patch, font: Type, area: Rect, (x, y): (f32, f32)) {
    let (step, form) = (pick(&[1, 1, 2, 5, 10, 100]), pick(&["", "", "0."]));
    let across = count(2, (area.width() / font.size / 2.2) as usize).min(12);
    for at in 0..=across {
        patch.centre(
            font.set(&format!("{form}{}", at * step)),
            area.left + area.width() * at as f32 / across as f32,
            y + 0.9 * font.size,
        );
    }
    let down = count(2, (area.height() / font.size / 1.4) as usize).min(10);
    for at in (0..=down).filter(|_| area.height() > 0.0) {
        let number = font.set(&format!("{form}{}", at * step));
        let middle = x - number.width / 2.0 - 0.4 * font.size;
        patch.centre(number, middle, area.bottom - area.height() * at as f32 / down as f32);
    }
}

fn graph(font: Type, area: Rect) -> Patch {
    let (mut patch, size) = (Patch::default(), font.size);
    let (x, y) = if chance(0.4) { (area.left, area.bottom) } else { point_in(box_in(area)) };
    let has_grid = chance(0.5);
    if has_grid {
        patch.grid(area, count(6, 22), count(6, 22));
    }
    let reach = area.grown(within(0.0, size), within(0.0, size));
    patch.level(Ink::Joined, reach.left, reach.right, y);
    patch.upright(Ink::Joined, x, reach.top, reach.bottom);
    patch.draw(Ink::Ruling, reach);
    patch.centre(formula::variable(font), reach.right + within(-0.3, 0.8) * size, y + within(0.0, 0.9) * size);
    patch.centre(formula::variable(font), x - within(0.0, 0.9) * size, reach.top - within(-0.3, 0.9) * size);
    if chance(0.5) {
        scales(&mut patch, font, area, (x, y));
    }
    for _ in 0..count(usize::from(!has_grid), 2) {
        patch.draw(Ink::Curve, box_in(area));
    }
    for _ in 0..count(0, if has_grid { 1 } else { 4 }) {
        let (x, y) = point_in(reach);
        patch.centre(label(font), x, y);
    }
    patch
}

fn chart(font: Type, area: Rect) -> Patch {
    let (mut patch, size, lines) = (Patch::default(), font.size, pick(&[1, 1, 5]));
    patch.grid(area, pick(&[1, lines]), lines);
    scales(&mut patch, font, area, (area.left, area.bottom));
    let (bars, has_bars) = (count(3, 12), chance(0.4));
    for at in (0..bars).filter(|at| has_bars || *at < 3) {
        let left = area.left + area.width() * at as f32 / bars as f32;
        let bar = Rect::new(left + 2.0, point_in(area).1, left + area.width() / bars as f32 * 0.8, area.bottom);
        if has_bars { patch.draw(Ink::Solid, bar) } else { patch.draw(Ink::Curve, box_in(area)) }
    }
    if chance(0.6) {
        patch.centre(font.set(&phrase(1, 4)), area.centre_x(), area.bottom + within(2.0, 2.8) * size);
        let left = area.left - within(3.0, 4.0) * size;
        patch.draw(Ink::Turned, Rect::centred(left, area.centre_y(), 0.9 * size, area.height() * within(0.2, 0.8)));
    }
    if chance(0.25) {
        patch.centre(font.set(&phrase(1, 4)), area.centre_x(), area.top - size);
    }
    let (x, y) = if chance(0.8) {
        point_in(Rect { right: area.centre_x(), bottom: area.centre_y(), ..area })
    } else {
        (area.right + size, area.top)
    };
    for row in 0..pick(&[0, 0, 2, 3, 4]) {
        let y = y + 1.3 * size * (row + 1) as f32;
        patch.level(Ink::Rule, x, x + 1.5 * size, y - 0.3 * size);
        patch.put(font.set(&phrase(1, 2)), x + 2.0 * size, y);
    }
    patch
}

fn geometry(font: Type, area: Rect) -> Patch {
    let mut patch = Patch::default();
    patch.draw(Ink::Curve, area);
    for _ in 0..count(0, 4) {
        patch.draw(Ink::Curve, box_in(area));
    }
    let rim = area.grown(within(0.5, 1.1) * font.size, within(0.6, 1.1) * font.size);
    for _ in 0..count(0, 8) {
        let (x, y) = point_in(area);
        let (x, y) = pick(&[
            (x, y),
            (rim.left, y),
            (rim.right, y),
            (x, rim.top),
            (x, rim.bottom),
            (rim.left, rim.bottom),
            (rim.right, rim.bottom),
        ]);
        patch.centre(if chance(0.6) { formula::variable(font) } else { label(font) }, x, y);
    }
    if chance(0.15) {
        patch.put(font.set("Not drawn to scale"), area.right - within(0.0, 3.0) * font.size, area.top + font.size);
    }
    patch
}

fn number_line(font: Type, area: Rect) -> Patch {
    let (mut patch, size, ticks) = (Patch::default(), font.size, count(3, 16));
    patch.level(Ink::Joined, -size, area.right + size, 0.0);
    (0..=ticks)
        .for_each(|at| patch.upright(Ink::Joined, area.right * at as f32 / ticks as f32, -0.3 * size, 0.3 * size));
    patch.draw(Ink::Ruling, Rect::new(-size, -0.3 * size, area.right + size, 0.3 * size));
    scales(&mut patch, font, Rect { bottom: 0.0, ..area }, (0.0, within(0.1, 0.6) * size));
    for _ in 0..pick(&[0, 0, 0, 1, 4]) {
        patch.grid(Rect::centred(point_in(area).0, 2.0 * size, 1.5 * size, 1.7 * size), 1, 1);
    }
    if chance(0.3) {
        // A box plot.
        let (whiskers, y) = (box_in(area), -within(1.5, 3.0) * size);
        patch.level(Ink::Joined, whiskers.left, whiskers.right, y);
        patch.grid(Rect { top: y - 0.7 * size, bottom: y + 0.7 * size, ..box_in(whiskers) }, 2, 1);
        patch.draw(Ink::Ruling, Rect { top: y - 0.7 * size, bottom: y + 0.7 * size, ..whiskers });
        return patch;
    }
    for row in 0..pick(&[0, 0, 1, 1, 3]) {
        let y = -(1.0 + 0.9 * row as f32) * size;
        patch.draw(Ink::Solid, Rect::new(0.0, y, point_in(area).0, y + 0.4 * size));
    }
    patch
}

/// Strips that are divided into parts, some of them shaded.
fn strips(font: Type, area: Rect) -> Patch {
    let (mut patch, height) = (Patch::default(), within(1.2, 2.5) * font.size);
    for _ in 0..pick(&[1, 1, 2, 4]) {
        let (top, parts) = (patch.bottom + within(0.0, 1.0) * font.size, count(1, 9));
        patch.grid(Rect::new(0.0, top, area.right, top + height), parts, 1);
        for part in (0..count(0, parts)).map(|part| part as f32) {
            patch.draw(
                Ink::Solid,
                Rect::new(
                    part * area.right / parts as f32,
                    top,
                    (part + 1.0) * area.right / parts as f32,
                    top + height,
                ),
            );
        }
        if chance(0.4) {
            patch.centre(label(font), point_in(area).0, top + height + font.size);
        }
    }
    patch
}

/// Boxes with words in them and arrows between, or a tree of bare labels.
fn flow_chart(font: Type, area: Rect) -> Patch {
    let (mut patch, size) = (Patch::default(), font.size);
    let (columns, rows) =
        (count(1, (area.width() / size / 6.0) as usize).min(4), count(2, (area.height() / size / 3.5) as usize).min(6));
    let (width, height) = (area.width() / columns as f32, (area.height() / rows as f32).max(3.0 * size));
    let (outline, has_words, share) =
        (pick(&[Some(Ink::Curve), Some(Ink::Tint), Some(Ink::Ruling), None]), chance(0.6), within(0.5, 0.8));
    for (column, row) in (0..columns).flat_map(|column| (0..rows).map(move |row| (column, row))) {
        let cell = Rect::centred(
            (column as f32 + 0.5) * width,
            (row as f32 + 0.5) * height,
            share * width,
            (0.55 * height).min(4.0 * size),
        );
        let setting = crate::prose::Setting {
            font,
            leading: 1.15,
            alignment: Alignment::Centred,
            hyphenates: false,
            math: 0.0,
            names: 0.1,
        };
        let words =
            setting.lines(setting.words_of(&phrase(1, 6)), cell.height(), |_, _| (0.0, cell.width() - 0.5 * size));
        let text = if has_words { Patch { width: cell.width() - 0.5 * size, ..words } } else { label(font) };
        let cell = if outline.is_some() {
            cell
        } else {
            Rect::centred(cell.centre_x(), cell.centre_y(), text.width + size, text.height() + size)
        };
        match outline {
            Some(Ink::Ruling) => patch.grid(cell, 1, 1),
            Some(ink) => patch.draw(ink, cell),
            None => {}
        }
        patch.centre(text, cell.centre_x(), cell.centre_y());
        if row + 1 < rows {
            patch.draw(
                Ink::Curve,
                Rect::centred(
                    cell.centre_x(),
                    (row + 1) as f32 * height,
                    pick(&[0.4 * size, 0.4 * size, 0.5 * width]),
                    height - cell.height(),
                ),
            );
        }
        if column + 1 < columns && (row == 0 || chance(0.5)) {
            patch.draw(
                Ink::Curve,
                Rect::centred((column + 1) as f32 * width, cell.centre_y(), width - cell.width(), 0.4 * size),
            );
        }
    }
    patch
}

/// Counters, or the small shapes of a pattern.
fn scattered(font: Type, area: Rect) -> Patch {
    let (mut patch, side, ink) = (Patch::default(), within(0.5, 2.5) * font.size, pick(&[Ink::Curve, Ink::Solid]));
    let pitch = side + within(0.3, 1.5) * font.size;
    for row in 0..count(1, (area.height() / pitch) as usize).min(6) {
        for column in 0..((area.width() / pitch) as usize).clamp(3, 12) {
            patch.draw(ink, Rect::centred(column as f32 * pitch, row as f32 * pitch, side, side));
        }
    }
    patch
}

fn photograph(font: Type, area: Rect) -> Patch {
    let mut patch = Patch::of(Ink::Photograph, area.width() + 3.0 * font.size, area.height() + 2.0 * font.size);
    if chance(0.1) {
        patch.put(font.in_face(Face::Bold).set(pick(&["A", "B", "(a)"])), 0.5 * font.size, 1.2 * font.size);
    }
    patch
}

pub fn caption(design: &Design, word: &str, width: f32) -> Patch {
    let font =
        design.font().scaled(within(0.75, 1.0)).in_face(pick(&[Face::Roman, Face::Roman, Face::Italic, Face::Bold]));
    let (setting, lines) = (design.body.with(font), pick(&[0.0, 0.0, 0.4, 0.7, 2.0, 4.0]));
    let mut words = Vec::new();
    if design.genre != Genre::Magazine || lines == 0.0 {
        words = setting.with(font.in_face(pick(&[font.face, Face::Bold]))).words_of(&format!(
            "{word} {}{}",
            count(1, 12),
            pick(&["", ".", ":", ".2"])
        ));
    }
    words.extend(if lines > 0.0 { setting.filling(lines, width) } else { Vec::new() });
    setting.aligned(if lines < 1.0 && chance(0.7) { Alignment::Centred } else { setting.alignment }).block(words, width)
}

/// A figure in a block of this width, often with a caption.
pub fn captioned(design: &Design, width: f32, most_height: f32) -> Patch {
    let own =
        if design.genre == Genre::Magazine || width < 14.0 * design.em { width } else { within(0.35, 1.0) * width };
    let height = (own * within(0.4, 1.0)).min(most_height).min(28.0 * design.em);
    let mut block = drawn(design, sort(design), own, height).within(width, pick(&[0.5, 0.5, 0.5, 0.15]));
    if chance(if matches!(design.genre, Genre::Exam | Genre::Slide | Genre::Exercises) { 0.25 } else { 0.8 }) {
        block.add(design.ems(0.4, 1.6), 0.0, caption(design, pick(&["Figure", "Fig.", "FIG."]), width));
    }
    block
}
