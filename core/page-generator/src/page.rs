//! Whole pages.

use mathlift_regions::Kind;
use mathlift_symbols::{Face, Rect};

use crate::design::{Design, Genre};
use crate::dice::{chance, count, pick, weighted, within};
use crate::flow::{self, Writer};
use crate::patch::{Ink, Mark, Patch};
use crate::prose::{Alignment, Setting, phrase};
use crate::{exercises, figures, furniture, tables, text_blocks};

pub struct Page {
    pub marks: Vec<Mark>,
    pub paper: Rect,
}

impl Page {
    pub fn random() -> Page {
        let design = Design::random();
        let (width, height) = match design.genre {
            Genre::Slide => pick(&[(720.0, 540.0), (960.0, 540.0)]),
            _ => weighted(&[
                (8.0, (595.0, 842.0)),
                (8.0, (612.0, 792.0)),
                (4.0, (within(400.0, 520.0), within(620.0, 740.0))),
                (1.3, (842.0, 595.0)),
                (0.3, (1190.0, 842.0)),
            ]),
        };
        let sheet =
            if design.genre == Genre::Slide { slide(design, width, height) } else { leaf(design, width, height) };
        let (mut marks, mut paper) = (sheet.region().marks, Rect::new(0.0, 0.0, width, height));
        if chance(0.06) {
            // A cutting has neither margins nor furniture.
            let bottom = within(0.2, 1.0) * height;
            marks.retain(|mark| {
                matches!(mark.truth.kind, Kind::Body | Kind::Table | Kind::Figure | Kind::Aside)
                    && (mark.rect.top < bottom || mark.truth.kind == Kind::Figure)
            });
            paper = Rect::around(marks.iter().map(|mark| mark.rect))
                .map_or(paper, |ink| ink.grown(design.ems(0.3, 3.0), design.ems(0.3, 3.0)));
        } else if chance(0.08) {
            paper = paper.grown(within(0.0, 0.25) * width, within(0.0, 0.25) * height);
        }
        marks.iter_mut().for_each(|mark| mark.rect = mark.rect.moved(-paper.left, -paper.top));
        Page { marks, paper: paper.moved(-paper.left, -paper.top) }
    }
}

fn slide(design: Design, width: f32, height: f32) -> Patch {
    let (mut page, margin) = (Patch::default(), within(0.04, 0.1) * width);
    let (inner, mut top) = (width - 2.0 * margin, within(0.02, 0.08) * height);
    if chance(0.4) {
        page.put(Patch::of(Ink::Tint, width, height).being(Kind::Ornament), 0.0, 0.0);
    }
    if chance(0.12) {
        page.put(furniture::edge(&design, inner, false, false), margin, 2.0);
        top += 1.5 * design.em;
    }
    let mut text = Patch::default();
    if chance(0.9) {
        text = text_blocks::heading(&design, 0.9 * inner, within(1.0, 1.9));
        if chance(0.4) {
            page.put(Patch::of(Ink::Tint, width, text.bottom + 2.0 * top).being(Kind::Ornament), 0.0, 0.0);
        }
    }
    let mut writer = Writer::new(design);
    let (blank, room) = (design.ems(0.8, 2.5), 0.88 * height - top - text.bottom - 2.0 * design.em);
    let body = if chance(0.15) { writer.columns(2, inner, room) } else { writer.column(inner, room) };
    text.add(blank, 0.0, body);
    if chance(0.12) {
        text.add(design.em, 0.0, design.scaled(0.6).body.text(within(0.4, 1.8), inner));
    }
    page.put(text, margin, top);
    if chance(0.75) {
        let foot = furniture::edge(&design, 0.94 * width, true, chance(0.9));
        let y = height - foot.bottom - design.ems(0.2, 0.8);
        page.put(foot, 0.03 * width, y);
    }
    if chance(0.3) {
        let logo = furniture::logo(&design.scaled(0.7));
        let (x, y) = (width - logo.width - 8.0, pick(&[8.0, 8.0, height - logo.bottom - 8.0]));
        page.put(logo, x, y);
    }
    if chance(0.15) {
        for at in 0..count(4, 14) {
            page.put(
                Patch::of(Ink::Curve, 6.0, 5.0).being(Kind::Ornament),
                width - 15.0 - 13.0 * at as f32,
                0.93 * height,
            );
        }
    }
    page
}

fn leaf(design: Design, width: f32, height: f32) -> Patch {
    let (em, mut page) = (design.em, Patch::default());
    let side = pick(&[within(0.05, 0.13), within(0.05, 0.13), within(0.1, 0.22)]) * width;
    let shift = pick(&[0.0, within(-0.4, 0.4)]) * side;
    let mut area =
        Rect::new(side + shift, within(0.03, 0.11) * height, width - side + shift, within(0.86, 0.97) * height);
    if chance(0.05) {
        page.put(Patch::of(Ink::Tint, width, height).being(Kind::Ornament), 0.0, 0.0);
    }
    let numbered_edge = pick(&[Some(true), Some(true), Some(true), Some(false), Some(false), None]);
    for is_foot in [false, true] {
        let has_number = numbered_edge == Some(is_foot);
        if !has_number && !chance(if is_foot { 0.22 } else { 0.33 }) {
            continue;
        }
        let edge = furniture::edge(&design, area.width(), is_foot, has_number);
        let (y, taken) =
            (if is_foot { area.bottom - edge.bottom } else { area.top }, edge.bottom + design.ems(0.8, 3.5));
        if chance(0.12) {
            let (top, bottom) = if is_foot { (y - 0.5 * em, height) } else { (0.0, y + edge.bottom + 0.5 * em) };
            page.put(
                Patch::of(pick(&[Ink::Tint, Ink::Photograph]), width * pick(&[1.0, 1.0, 0.3]), bottom - top)
                    .being(Kind::Ornament),
                0.0,
                top,
            );
        }
        page.put(edge, area.left, y);
        if is_foot { area.bottom -= taken } else { area.top += taken }
    }
    let mut trim = Patch::default();
    if chance(if design.genre == Genre::Exam { 0.35 } else { 0.03 }) {
        if chance(0.6) {
            trim.grid(area, 1, 1)
        } else {
            trim.draw(Ink::Curve, area)
        }
        area = area.grown(-design.ems(0.4, 1.5), -design.ems(0.4, 1.5));
    }
    for _ in 0..pick(&[0, 0, 0, 0, 0, 0, 0, 1, 2, 4]) {
        // Crop marks and thumb tabs.
        let (x, y) = (
            pick(&[within(0.0, 0.5) * area.left, width - within(0.2, 0.5) * (width - area.right)]),
            pick(&[0.04, 0.95, within(0.1, 0.9)]) * height,
        );
        trim.draw(
            pick(&[Ink::Solid, Ink::Curve]),
            Rect::centred(x, y, design.ems(0.5, 3.0), pick(&[0.3, 1.5, 3.0, 12.0]) * em),
        );
    }
    if chance(0.05) {
        let x = pick(&[0.4 * area.left, (area.right + width) / 2.0]);
        page.put(
            Patch::of(Ink::Turned, design.ems(0.6, 1.6), within(0.2, 0.5) * height).being(Kind::Furniture),
            x,
            0.3 * height,
        );
    }
    if design.genre == Genre::Exam && chance(0.55) {
        let own = pick(&[within(1.2, 2.0), within(2.5, 5.0), within(7.5, 13.0), within(7.5, 10.0)]) * em;
        if own > 7.0 * em && chance(0.35) {
            let mut instructions = text_blocks::heading(&design, area.width(), 1.0);
            instructions.add(em, 0.0, design.body.text(within(2.0, 6.0), area.width()));
            area.top += instructions.height() + design.ems(0.5, 2.0);
            let y = area.top - instructions.height() - em;
            page.put(instructions, area.left, y);
        }
        page.put(furniture::notice(&design, own, area.height()), area.right - own, area.top);
        area.right -= own + design.ems(0.5, if own > 7.0 * em { 4.0 } else { 2.0 });
        if own < 7.0 * em && chance(0.7) {
            trim.upright(Ink::Rule, area.right + 0.4 * em, area.top, area.bottom);
        }
    } else if area.width() > 36.0 * em && chance(if design.genre == Genre::Textbook { 0.4 } else { 0.06 }) {
        let (own, gutter, is_right) = (within(0.16, 0.3) * area.width(), design.ems(1.0, 2.5), chance(0.55));
        page.put(
            margin_notes(&design, own, area.height()),
            if is_right { area.right - own } else { area.left },
            area.top,
        );
        if is_right { area.right -= own + gutter } else { area.left += own + gutter }
    }
    let text = text_area(
        design,
        area.width(),
        area.height() * if chance(0.2) { pick(&[within(0.1, 1.0), within(0.0, 0.15)]) } else { 1.0 },
    );
    if matches!(design.genre, Genre::Paper | Genre::Mathematics) && chance(0.14) {
        let across = text.marks.iter().filter(|mark| (mark.rect.centre_x() - area.width() / 2.0).abs() < 0.65 * em);
        let in_gutter = across.count() < 5;
        let x = if in_gutter { area.width() / 2.0 + 0.4 * em } else { -design.ems(0.8, 2.5) };
        page.put(furniture::line_numbers(&design, &text, x), area.left, area.top);
    }
    page.put(trim.being(Kind::Ornament), 0.0, 0.0);
    page.put(text, area.left, area.top);
    if design.genre == Genre::Textbook && width - area.right > 4.0 * em && chance(0.15) {
        page.put(flow::badge(&design), area.right + design.ems(-0.5, 1.0), within(area.top, area.bottom));
    }
    page
}

fn margin_notes(design: &Design, width: f32, height: f32) -> Patch {
    let mut margin = Patch::default();
    for _ in 0..count(1, 5) {
        let note = match count(0, 7) {
            0 | 1 => figures::captioned(&design.scaled(0.85), width, width).region(),
            2 => furniture::logo(design),
            _ => flow::note(design, width),
        };
        let blank = design.em + within(0.0, 0.3) * height;
        if margin.bottom + blank + note.height() < height {
            margin.add(blank, 0.0, note);
        }
    }
    margin
}

/// The head of an article.
fn front_matter(design: &Design, width: f32) -> Patch {
    let mut block =
        text_blocks::heading(design, width, within(1.3, if design.genre == Genre::Magazine { 4.5 } else { 2.2 }));
    if chance(0.25) {
        // Bands and emblems round the title.
        let (mut trim, y) = (Patch::default(), pick(&[-design.ems(1.0, 2.5), block.bottom + design.em]));
        trim.draw(pick(&[Ink::Photograph, Ink::Solid]), Rect::centred(width / 2.0, y, width, design.ems(0.5, 1.8)));
        block.put(trim.being(Kind::Ornament), 0.0, 0.0);
    }
    let centred = Setting {
        names: 0.8,
        math: 0.0,
        hyphenates: false,
        ..design.body.aligned(pick(&[Alignment::Centred, Alignment::Centred, Alignment::Ragged]))
    };
    if matches!(design.genre, Genre::Exam | Genre::Exercises) {
        block.add(design.ems(0.8, 2.0), 0.0, exercises::name_line(design, width));
        return block;
    }
    let (authors, mut row) = (pick(&[0, 1, 1, 1, 2, 3]), Patch::default());
    for at in 0..authors {
        let (own, mut author) = (width / authors as f32, Patch::default());
        for line in 0..count(1, 4) {
            let setting = centred.with(design.font().in_face(if line == 0 {
                pick(&[Face::Bold, Face::Roman])
            } else {
                Face::Roman
            }));
            author.add(
                0.3 * design.em,
                0.0,
                setting.block(setting.words_of(&phrase(2, 9 / authors)), own - 2.0 * design.em),
            );
        }
        row.put(if authors > 1 { author.region() } else { author }, at as f32 * own, 0.0);
    }
    block = if authors > 1 { block.region() } else { block };
    block.add(design.ems(0.6, 2.0), 0.0, row);
    if chance(0.5) {
        let (summary, mut row) = (design.scaled(pick(&[1.0, 0.9])), Patch::default());
        let (left, right) = pick(&[(0.0, 1.0), (0.08, 0.92), (0.32, 1.0)]);
        row.put(summary.body.text(within(4.0, 14.0), (right - left) * width), left * width, 0.0);
        if left > 0.3 {
            (block, row) = (block.region(), row.region());
            row.put(
                centred
                    .with(design.font().scaled(0.8))
                    .aligned(Alignment::Ragged)
                    .text(within(3.0, 10.0), 0.26 * width)
                    .region(),
                0.0,
                0.0,
            );
        }
        block.add(design.ems(1.0, 2.5), 0.0, row);
    }
    block
}

/// Bands one under another, each of one column or several.
fn text_area(design: Design, width: f32, height: f32) -> Patch {
    let (mut writer, mut text, em) = (Writer::new(design), Patch::default(), design.em);
    let wanted = match design.genre {
        Genre::Paper | Genre::References => pick(&[1, 2, 2, 2, 2, 3]),
        Genre::Magazine => pick(&[1, 2, 2, 3, 3, 4, 5]),
        Genre::Exercises => pick(&[1, 2, 2, 2, 3]),
        Genre::Mathematics | Genre::Textbook => pick(&[1, 1, 2]),
        _ => pick(&[1, 1, 1, 1, 1, 2]),
    };
    let columns = wanted.min((width / em / if design.genre == Genre::Magazine { 10.0 } else { 14.0 }) as usize).max(1);
    if chance(if design.genre == Genre::Magazine { 0.5 } else { 0.18 }) {
        text = front_matter(&design, width).within(width, 0.0);
    }
    if height < 6.0 * em {
        return design.body.text(within(0.3, 2.5), width).within(width, 0.0);
    }
    while height - text.bottom > 4.0 * em {
        let blank = if text.marks.is_empty() { 0.0 } else { design.ems(0.8, 2.8) };
        let room = height - text.bottom - blank;
        if columns == 1 {
            let notes = if chance(0.1) { text_blocks::footnotes(&design, width) } else { Patch::default() };
            text.add(blank, 0.0, writer.column(width, room - notes.height() - em));
            text.add(em, 0.0, notes);
            break;
        }
        let share = if room < 15.0 * em || chance(0.65) { 1.0 } else { within(0.2, 0.7) };
        let band = match weighted(&[(8.0, 0), (1.0, 1), (0.8, 2), (0.8, 3), (0.5, 4)]) {
            1 => figures::captioned(&design, width, 0.5 * room),
            2 => tables::table(&design, width, 0.6 * room).within(width, 0.5),
            3 => writer.column(width, within(0.1, 0.4) * room),
            4 => text_blocks::heading(&design, width, within(1.0, 2.5)),
            _ => {
                let is_straddled = columns == 2 && design.genre == Genre::Magazine && chance(0.15);
                let band = if is_straddled {
                    writer.straddled(width, share * room)
                } else {
                    writer.columns(columns, width, share * room)
                };
                text = text.region();
                text.add(blank, 0.0, Patch { bottom: band.bottom.max(share * room), ..band });
                if share < 1.0 {
                    let wide = if chance(0.5) {
                        text_blocks::heading(&design, width, within(1.2, 2.5))
                    } else {
                        writer.column(width, design.ems(2.0, 10.0))
                    };
                    text.add(design.ems(1.2, 3.0), 0.0, wide);
                }
                continue;
            }
        };
        if band.height() < room { text.add(blank, 0.0, band) } else { break }
    }
    text
}
