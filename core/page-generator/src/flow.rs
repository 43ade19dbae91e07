//! Fills columns with blocks, and sets columns, boxes and insets beside one another.

use mathlift_regions::Kind;
use mathlift_symbols::{Face, Rect};

use crate::design::{Design, Genre};
use crate::dice::{chance, count, pick, weighted, within};
use crate::patch::{Ink, Patch};
use crate::prose::{Alignment, Setting};
use crate::{exercises, figures, tables, text_blocks};

#[derive(Clone, Copy, PartialEq)]
enum Block {
    Paragraph,
    Heading,
    List,
    References,
    Pairs,
    Listing,
    Display,
    Steps,
    Question,
    Drill,
    Cells,
    Table,
    Figure,
    Wrapped,
    Boxed,
    Bubble,
    Beside,
    Columns,
}

fn block_for(genre: Genre) -> Block {
    use Block::*;
    let usual: &[(f32, Block)] = match genre {
        Genre::Paper => &[
            (10.0, Paragraph),
            (2.0, Heading),
            (0.6, List),
            (2.2, Table),
            (1.0, Figure),
            (0.5, Display),
            (0.3, References),
        ],
        Genre::Mathematics => {
            &[(10.0, Paragraph), (0.8, Heading), (0.8, List), (7.0, Display), (2.0, Steps), (0.4, Figure), (0.2, Table)]
        }
        Genre::References => &[(10.0, References), (1.0, Heading), (1.0, Paragraph), (2.0, Pairs), (2.0, List)],
        Genre::Magazine => {
            &[(10.0, Paragraph), (1.5, Heading), (1.0, List), (1.2, Figure), (0.7, Wrapped), (0.4, Boxed)]
        }
        Genre::Textbook => &[
            (8.0, Paragraph),
            (1.2, Heading),
            (1.0, List),
            (3.0, Display),
            (2.5, Steps),
            (1.0, Figure),
            (1.0, Table),
            (1.2, Wrapped),
            (1.2, Boxed),
            (0.5, Bubble),
            (0.7, Beside),
            (1.0, Question),
            (0.4, Drill),
            (0.3, Columns),
        ],
        Genre::Exercises => &[
            (12.0, Question),
            (1.5, Paragraph),
            (0.6, Heading),
            (1.5, Drill),
            (0.7, Cells),
            (0.3, Boxed),
            (0.6, Columns),
        ],
        Genre::Exam => &[(12.0, Question), (0.8, Paragraph), (0.4, Heading), (0.3, Drill), (0.3, Beside)],
        Genre::Slide => &[
            (4.0, List),
            (3.0, Paragraph),
            (2.5, Display),
            (1.2, Steps),
            (1.5, Figure),
            (0.8, Table),
            (2.5, Beside),
            (0.8, Boxed),
            (0.7, Bubble),
            (0.4, Listing),
            (0.4, Question),
        ],
    };
    if chance(0.04) {
        pick(&[Pairs, Listing, Table, Figure, Boxed, Beside, Wrapped, List, Heading])
    } else {
        weighted(usual)
    }
}

/// Writes the blocks of a page in reading order, so that its questions count upward.
pub struct Writer {
    pub design: Design,
    question: usize,
    /// How many boxes and columns the next block is in.
    depth: usize,
}

/// A frame or a tint round a block.
pub fn framed(inside: Patch, width: f32, padding: f32) -> Patch {
    let (rect, mut frame) = (Rect::new(0.0, 0.0, width, inside.height() + 2.0 * padding), Patch::default());
    match count(0, 5) {
        0 | 1 => frame.grid(rect, 1, 1),
        2 => frame.draw(Ink::Curve, rect),
        3 => frame.upright(Ink::Rule, 0.0, 0.0, rect.bottom),
        _ => frame.draw(Ink::Tint, rect),
    }
    for _ in 0..pick(&[0, 0, 0, 0, 3]) {
        // A frame may come in pieces, with a shadow.
        frame.draw(
            Ink::Tint,
            pick(&[rect, Rect { top: rect.bottom - padding, ..rect }, Rect { left: width - padding, ..rect }])
                .moved(2.0, 2.0),
        );
    }
    if chance(0.15) {
        frame.draw(Ink::Tint, Rect { bottom: rect.bottom.min(3.0 * padding), ..rect });
    }
    let (mut block, top) = (frame.being(Kind::Ornament), padding - inside.top);
    block.put(inside, padding, top);
    block
}

/// A note for a margin, or to stand in the text.
pub fn note(design: &Design, width: f32) -> Patch {
    let design = design.scaled(within(0.7, 1.0));
    let (padding, mut text) = (if chance(0.5) { design.ems(0.3, 0.9) } else { 0.0 }, Patch::default());
    let font = design.font().in_face(pick(&[Face::Roman, Face::Roman, Face::Italic]));
    let setting = Setting {
        leading: within(1.1, 1.35),
        ..design.body.with(font).aligned(pick(&[
            Alignment::Ragged,
            Alignment::Ragged,
            Alignment::Centred,
            Alignment::Right,
            Alignment::Justified,
        ]))
    };
    if chance(0.4) {
        text.add(0.0, 0.0, font.in_face(Face::Bold).set(pick(&["Note", "Hint", "Study Tip", "Remember", "Key point"])));
    }
    text.add(0.3 * design.em, 0.0, setting.text(within(1.0, 7.0), width - 2.0 * padding));
    if padding > 0.0 { framed(text, width, padding) } else { text }.being(Kind::Aside).region()
}

/// A word or two on an icon, such as "Try this".
pub fn badge(design: &Design) -> Patch {
    let (side, font) = (design.ems(2.5, 4.5), design.font().scaled(0.75));
    let mut badge =
        Patch::of(pick(&[Ink::Curve, Ink::Photograph]), side, side * pick(&[0.8, 1.0, 3.0])).being(Kind::Ornament);
    for line in 1..=count(1, 2) {
        badge.centre(
            font.set(pick(&["Try", "This", "Think", "Talk", "Do it"])),
            side / 2.0,
            line as f32 * font.size * 1.1,
        );
    }
    badge.being(Kind::Aside).region()
}

impl Writer {
    pub fn new(design: Design) -> Writer {
        Writer { design, question: design.first_question(), depth: 0 }
    }

    /// Its marks are left without a region, unless blocks side by side part it into several.
    pub fn column(&mut self, width: f32, height: f32) -> Patch {
        /// After so many blocks that did not fit, it is full.
        const TRIES: usize = 5;
        let (mut column, mut misfits, mut was_text) = (Patch::blank(width, 0.0), 0, true);
        self.depth += 1;
        while misfits < TRIES && height - column.bottom > self.design.em {
            let sort = block_for(self.design.genre);
            let is_text = sort == Block::Paragraph;
            let blank = match sort {
                _ if column.marks.is_empty() => 0.0,
                _ if is_text && was_text => self.design.parting,
                Block::Question if self.design.genre == Genre::Exam => self.design.ems(1.0, 5.0),
                _ => self.design.parting + self.design.ems(0.2, 1.2),
            };
            let (room, question) = (height - column.bottom - blank, self.question);
            let block = self.block(sort, width, room);
            if block.marks.is_empty()
                || block.height() > room + 0.3 * self.design.em
                || block.width > width + 0.6 * self.design.em
            {
                (misfits, self.question) = (misfits + 1, question);
                continue;
            }
            if sort != Block::Bubble && block.marks.iter().all(|mark| mark.truth.region != 0) {
                column = column.region();
            }
            column.add(blank, 0.0, block);
            was_text = is_text;
        }
        self.depth -= 1;
        column
    }

    fn block(&mut self, sort: Block, width: f32, height: f32) -> Patch {
        let (design, em) = (&self.design.clone(), self.design.em);
        let can_divide = width > 24.0 * em && self.depth < 3;
        match sort {
            Block::Heading => text_blocks::heading(design, width, pick(&[1.0, 1.0, 1.1, 1.2, 1.45])),
            Block::List => text_blocks::list(design, width, height),
            Block::References => text_blocks::references(design, width, height),
            Block::Pairs => text_blocks::pairs(design, width, height),
            Block::Listing => text_blocks::listing(design, width),
            Block::Display => text_blocks::display(design, width),
            Block::Steps => text_blocks::steps(design, width),
            Block::Question => {
                self.question += 1;
                exercises::question(design, width, height, self.question)
            }
            Block::Drill => {
                let items = count(4, 14);
                self.question += items;
                exercises::grid(design, width, design.questions, self.question + 1 - items, items, false)
            }
            Block::Cells if can_divide => exercises::cells(design, width, design.questions, self.question + 1),
            Block::Table => {
                let (mut block, table) = (
                    Patch::default(),
                    tables::table(design, width, 0.7 * height).within(width, pick(&[0.5, 0.5, 0.0])),
                );
                let mut parts =
                    [table, if chance(0.6) { figures::caption(design, "Table", width) } else { Patch::default() }];
                parts.rotate_left(usize::from(chance(0.7)));
                parts.into_iter().for_each(|part| block.add(design.ems(0.3, 1.0), 0.0, part));
                block
            }
            Block::Figure if can_divide && chance(0.3) => self.exhibits(width, height),
            Block::Figure => figures::captioned(design, width, 0.8 * height),
            Block::Wrapped if width > 17.0 * em => self.wrapped(width),
            Block::Boxed if self.depth < 3 => {
                let padding = design.ems(0.4, 1.2);
                framed(
                    self.column(width - 2.0 * padding, design.ems(2.0, 22.0).min(height - 2.0 * padding)),
                    width,
                    padding,
                )
            }
            Block::Bubble if can_divide => self.bubble(width),
            Block::Beside if can_divide => self.beside(width, height.min(design.ems(7.0, 18.0))),
            Block::Columns if can_divide => self.columns(2, width, height.min(design.ems(6.0, 25.0))),
            _ => text_blocks::paragraph(design, width, height),
        }
    }

    /// Text that runs round a figure or a note.
    fn wrapped(&self, width: f32) -> Patch {
        let (design, own) = (&self.design, within(0.25, 0.5) * width);
        let inset = match count(0, 8) {
            0..=5 => figures::captioned(design, own, 14.0 * design.em).region(),
            6 => tables::table(design, own, 10.0 * design.em).region(),
            _ => note(design, own),
        };
        let (top, clear, is_right) =
            (pick(&[0.0, 0.0, 1.0, 3.0]) * design.body.leading * design.em, design.ems(0.5, 2.0), chance(0.7));
        let (beside, taken) = (top..top + inset.height() + 1.3 * design.em, inset.width + clear);
        let words = design.body.filling(beside.end / design.em / design.body.leading * within(0.3, 1.2), width);
        let mut block = design.body.lines(words, f32::MAX, |_, y| match (beside.contains(&y), is_right) {
            (false, _) => (0.0, width),
            (true, true) => (0.0, width - taken),
            (true, false) => (taken, width),
        });
        block.put(inset, if is_right { width + clear - taken } else { 0.0 }, top);
        block
    }

    /// A callout beside a formula, or a speech bubble with its speaker.
    fn bubble(&self, width: f32) -> Patch {
        let (design, own) = (&self.design, within(0.22, 0.42) * width);
        let small = design.scaled(within(0.6, 1.0));
        let text = small
            .body
            .aligned(pick(&[Alignment::Centred, Alignment::Ragged]))
            .text(within(1.5, 4.5), own - 2.0 * small.em);
        let mut bubble =
            Patch::of(pick(&[Ink::Curve, Ink::Tint]), own, text.height() + design.ems(1.0, 3.0)).being(Kind::Ornament);
        bubble.put(text, small.em, 0.7 * small.em);
        let mut block = match chance(0.6) {
            true => text_blocks::display(design, width - own - 2.0 * design.em),
            false => {
                let speaker = Patch::of(Ink::Photograph, design.ems(4.0, 11.0), bubble.height() * within(0.7, 1.2));
                let mut pair = [speaker.being(Kind::Ornament), bubble.being(Kind::Aside).region()];
                pair.rotate_left(count(0, 1));
                let [left, right] = pair;
                return left.then(design.ems(-0.5, 0.8), right).within(width, 0.5);
            }
        };
        block.put(bubble.being(Kind::Aside).region(), (block.width + design.em).max(pick(&[0.0, width - own])), 0.0);
        block
    }

    /// Text, figures or tables side by side.
    fn beside(&mut self, width: f32, height: f32) -> Patch {
        let (design, mut row) = (self.design, Patch::default());
        let (gutter, share) = (design.ems(1.2, 4.0), pick(&[0.5, 0.5, 0.38, 0.62]));
        for (x, own) in
            [(0.0, share * (width - gutter)), (share * (width - gutter) + gutter, (1.0 - share) * (width - gutter))]
        {
            let part = match count(0, 5) {
                0..=2 => figures::captioned(&design, own, height),
                3 => tables::table(&design, own, height),
                _ => self.column(own, height),
            };
            row.put(part.region(), x, pick(&[0.0, 0.0, 1.5]) * design.em);
        }
        row
    }

    /// Figures or tables in a row, close together, or a picture with its caption beside it.
    fn exhibits(&self, width: f32, height: f32) -> Patch {
        let (design, mut row, are_tables) =
            (&self.design, Patch::default(), self.design.genre != Genre::Magazine && chance(0.3));
        let (columns, blank) = (count(2, (width / design.em / 9.0) as usize).min(4), design.ems(0.1, 2.5));
        let own = (width + blank) / columns as f32 - blank;
        let height = (own * within(0.6, 1.1)).min(0.8 * height);
        let draw = figures::sort(design);
        for at in 0..columns {
            let exhibit = match () {
                _ if are_tables => tables::table(design, own - design.em, height),
                _ if design.genre == Genre::Magazine && at + 1 == columns && chance(0.5) => {
                    figures::caption(design, "Photo", own)
                }
                _ => figures::drawn(design, draw, own, height),
            };
            row.put(
                exhibit.region(),
                row.width + if at > 0 { blank + f32::from(are_tables) * design.em } else { 0.0 },
                0.0,
            );
        }
        row.within(width, 0.5)
    }

    /// Two columns of text that make way for a picture on their gutter.
    pub fn straddled(&self, width: f32, height: f32) -> Patch {
        let (design, gutter, mut row) = (&self.design, self.gutter(), Patch::default());
        let (own, picture) =
            ((width - gutter) / 2.0, figures::captioned(design, within(0.25, 0.4) * width, 0.4 * height));
        let (top, taken) = (pick(&[0.0, 0.3]) * height, (picture.width - gutter) / 2.0 + design.em);
        for (x, narrow) in [(0.0, (0.0, own - taken)), (own + gutter, (taken, own))] {
            let span = |_, y: f32| {
                if (top - 0.5 * design.em..top + picture.height() + 1.5 * design.em).contains(&y) {
                    narrow
                } else {
                    (0.0, own)
                }
            };
            row.put(design.body.lines(design.body.filling(height / design.em, own), height, span).region(), x, 0.0);
        }
        let x = (width - picture.width) / 2.0;
        row.put(picture.region(), x, top);
        row
    }

    fn gutter(&self) -> f32 {
        self.design.em * if chance(0.75) { within(0.85, 2.2) } else { within(2.0, 5.0) }
    }

    /// Columns of one height, but for the last.
    pub fn columns(&mut self, columns: usize, width: f32, height: f32) -> Patch {
        let (design, gutter, mut row) = (self.design, self.gutter(), Patch::default());
        let (own, is_ruled) = ((width + gutter) / columns as f32 - gutter, chance(0.12));
        // A picture or a table may take the head or the foot of some of the columns.
        let (spanned, first) = (count(1, columns), count(0, columns - 1));
        let spanned = first..(first + spanned).min(columns);
        let float =
            (spanned.len() < columns && spanned.len() > 1 && height > 25.0 * design.em && chance(0.7)).then(|| {
                figures::captioned(&design, spanned.len() as f32 * (own + gutter) - gutter, 0.5 * height).region()
            });
        let (taken, is_at_head) = (float.as_ref().map_or(0.0, |float| float.height() + 1.5 * design.em), chance(0.5));
        for at in 0..columns {
            let (x, taken) = (at as f32 * (own + gutter), if spanned.contains(&at) { taken } else { 0.0 });
            let share = if at + 1 == columns && chance(0.2) { within(0.05, 1.0) } else { 1.0 };
            let notes = if chance(0.08) && height > 25.0 * design.em {
                text_blocks::footnotes(&design, own)
            } else {
                Patch::default()
            };
            let mut column = self.column(own, share * (height - taken) - notes.height());
            column.add(design.em, 0.0, notes);
            row.put(
                column.region(),
                x,
                if is_at_head { taken } else { 0.0 } + pick(&[0.0, 0.0, within(0.0, design.em)]),
            );
            if is_ruled && at > 0 && taken == 0.0 {
                row.put(Patch::of(Ink::Rule, 0.5, height).being(Kind::Ornament), x - gutter / 2.0, 0.0);
            }
        }
        if chance(0.05) {
            // A note at the foot may stick out of its column.
            let note = design.scaled(0.8).body.text(within(0.6, 2.0), within(1.05, 1.7) * own);
            row.add(design.ems(0.5, 1.5), 0.0, note.region());
        }
        if let Some(float) = float {
            let y = if is_at_head { 0.0 } else { height - float.height() };
            row.put(float, spanned.start as f32 * (own + gutter), y);
        }
        row
    }
}
