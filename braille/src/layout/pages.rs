//! Fills pages, with their numbers and running head (N8, F5, F7, F8, F10, F11).

use super::edition::{Line, Page};
use super::lines;
use super::strips::{CENTRED_MARGIN, Flow, Keep, PrintPage, Strip, TableBreak};
use crate::piece::{BraillePiece, Joint, Kind, Print};
use crate::{Settings, cells};

/// The fewest blank cells before a page number.
pub const NUMBER_GAP: usize = 3;

#[derive(Clone, Copy, Default)]
struct Cursor {
    strip: usize,
    piece: usize,
}

/// A line that is on trial: it may yet have to go to the next page.
struct Row<'a> {
    line: Line,
    start: Cursor,
    keep: Keep,
    turns_to: Option<&'a PrintPage>,
}

/// A print page, and how many braille pages it has been on.
pub type Turn = (PrintPage, usize);

pub struct Pager<'a> {
    settings: &'a Settings,
    strips: Vec<&'a Strip>,
    cursor: Cursor,
    /// Goes before the braille page number.
    prefix: &'static str,
    pub running_head: Option<&'a [BraillePiece]>,
    /// A strip that stays with the next, whatever it says itself.
    pub tied: Option<usize>,
    pub turn: Option<Turn>,
    /// Whether the lines of flowing text are given their print, which costs more than their cells.
    pub keeps_print: bool,
    /// The strip at the top of each page so far.
    pub tops: Vec<usize>,
    /// The print page numbers shown so far.
    pub print_numbers: Vec<String>,
}

impl<'a> Pager<'a> {
    pub fn new(settings: &'a Settings, strips: impl IntoIterator<Item = &'a Strip>, prefix: &'static str) -> Pager<'a> {
        let (strips, cursor) = (strips.into_iter().collect(), Cursor::default());
        Pager {
            settings,
            strips,
            cursor,
            prefix,
            running_head: None,
            tied: None,
            turn: None,
            keeps_print: true,
            tops: Vec::new(),
            print_numbers: Vec::new(),
        }
    }

    /// The number of the page on which a strip starts, counted from 1.
    pub fn page_of(&self, strip: usize) -> usize {
        self.tops.partition_point(|&top| top <= strip).max(1)
    }

    pub fn pages(&mut self) -> Vec<Page> {
        std::iter::from_fn(|| self.page()).collect()
    }

    fn advance(&mut self) {
        self.cursor = Cursor { strip: self.cursor.strip + 1, piece: 0 };
    }

    fn page(&mut self) -> Option<Page> {
        let top = self.cursor.strip + usize::from(self.cursor.piece > 0);
        let had_blank = self.skip_to_text()?;
        self.tops.push(top);
        let is_paginated = self.settings.is_paginated;
        let print_number =
            self.turn.as_ref().filter(|_| is_paginated).map(|turn| print_number(turn, self.settings.cells));
        let braille_number = format!("{}{}", self.prefix, cells::number(self.tops.len()));
        let reserved = |number: &str| number.len() + NUMBER_GAP;
        let length = if is_paginated { self.settings.lines } else { usize::MAX };

        let mut rows: Vec<Row> = Vec::with_capacity(self.settings.lines);
        if let Some(title) = self.running_head.filter(|_| self.tops.len() > 1) {
            let room = self.settings.cells.saturating_sub(2 * print_number.as_deref().map_or(CENTRED_MARGIN, reserved));
            let head =
                [running_head(title, room, self.settings.cells)].into_iter().chain(had_blank.then(Line::default));
            rows.extend(head.map(|line| Row { line, start: self.cursor, keep: Keep::Firmly, turns_to: None }));
        }
        let reserved_at = |line: usize| match line {
            _ if line + 1 == length => reserved(&braille_number),
            0 => print_number.as_deref().map_or(0, reserved),
            _ => 0,
        };
        if let Some(TableBreak { head, .. }) = self.table_break(self.cursor) {
            let is_in_the_way = head[0].cells.len() + reserved_at(rows.len()) > self.settings.cells;
            let head = is_in_the_way.then(Line::default).into_iter().chain(head.iter().cloned());
            rows.extend(head.map(|line| Row { line, start: self.cursor, keep: Keep::Firmly, turns_to: None }));
        }
        while rows.len() < length && !self.is_at_break() {
            let row = self.row(rows.last(), reserved_at(rows.len()));
            rows.extend(row);
        }
        if !self.is_at_break() {
            self.end_page(&mut rows, length);
        }
        let mut print_page = self.turn.as_ref().map(|(page, _)| page.index);
        for row in &mut rows {
            print_page = row.turns_to.map(|page| page.index).or(print_page);
            row.line.print_page = print_page;
        }

        let top_label = self.turn.as_ref().map(|(page, _)| page.label.clone());
        self.print_numbers.extend(
            print_number.iter().cloned().chain(rows.iter().filter_map(|row| row.turns_to.map(PrintPage::cells))),
        );
        self.turn = rows.iter().rev().find_map(|row| row.turns_to).map(|page| (page.clone(), 0)).or(self.turn.take());
        self.turn.iter_mut().for_each(|(_, count)| *count += 1);
        let mut lines: Vec<Line> = rows.into_iter().map(|row| row.line).collect();
        if is_paginated {
            lines.resize(length, Line::default());
            if let (Some(number), Some(label)) = (print_number, top_label) {
                number_line(&mut lines[0], &number, format!("(print page {label})"), self.settings.cells);
            }
            let label = format!("(braille page {}{})", self.prefix.to_lowercase(), self.tops.len());
            number_line(&mut lines[length - 1], &braille_number, label, self.settings.cells);
        }
        Some(Page { lines })
    }

    /// Gives back the rows that must stay with the next page's.
    fn end_page(&mut self, rows: &mut Vec<Row<'a>>, length: usize) {
        let foot = |end: usize| self.table_break(rows.get(end).map_or(self.cursor, |row| row.start))?.foot.clone();
        let may_end = |end: usize, keep: Keep| rows[end - 1].keep <= keep && (end < length || foot(end).is_none());
        let end =
            [Keep::No, Keep::IfPossible].into_iter().find_map(|keep| (1..=rows.len()).rfind(|&end| may_end(end, keep)));
        let foot = end.and_then(foot);
        let moved = rows.split_off(end.unwrap_or(rows.len()));
        self.cursor = moved.first().map_or(self.cursor, |row| row.start);
        rows.extend(foot.map(|line| Row { line, start: self.cursor, keep: Keep::No, turns_to: None }));
    }

    /// If this place lies between two rows of a table.
    fn table_break(&self, cursor: Cursor) -> Option<&'a TableBreak> {
        [cursor.strip.checked_sub(1), Some(cursor.strip)].into_iter().find_map(|at| match self.strips.get(at?)? {
            Strip::TableBreak(between) => Some(between),
            _ => None,
        })
    }

    /// Returns whether a blank line was passed over, or nothing if there is no more text.
    fn skip_to_text(&mut self) -> Option<bool> {
        let mut had_blank = false;
        loop {
            match self.strips.get(self.cursor.strip)? {
                Strip::PrintPage(page) if self.settings.is_paginated => self.turn = Some((page.clone(), 0)),
                Strip::Blank => had_blank = true,
                Strip::NewPage | Strip::TableBreak(_) => {}
                _ => return Some(had_blank),
            }
            self.advance();
        }
    }

    fn is_at_break(&self) -> bool {
        self.strips
            .get(self.cursor.strip)
            .is_none_or(|strip| matches!(strip, Strip::NewPage) && self.settings.is_paginated)
    }

    /// The next line, of which a page number takes `reserved` cells. It is empty if what comes next needs them.
    fn row(&mut self, last: Option<&Row>, reserved: usize) -> Option<Row<'a>> {
        let (start, room) = (self.cursor, self.settings.cells - reserved);
        let mut row =
            Row { line: Line::default(), start, keep: last.map_or(Keep::Firmly, |last| last.keep), turns_to: None };
        match self.strips[start.strip] {
            Strip::Blank | Strip::NewPage => {
                self.advance();
                return last.is_some_and(|last| !last.line.cells.is_empty()).then_some(row);
            }
            Strip::PrintPage(page) if reserved == 0 => {
                row.line.cells = format!("{:->room$}", page.cells());
                row.line.print.push((Print::Added(format!("(print page {})", page.label)), true));
                (row.keep, row.turns_to) = (Keep::Firmly, Some(page));
                self.advance();
            }
            Strip::Line(line, keep) if line.cells.len() <= room || reserved == 0 => {
                (row.line, row.keep) = (line.clone(), *keep);
                self.advance();
            }
            Strip::BoxLine(cell, keep) => {
                (row.line.cells, row.keep) = (cell.to_string().repeat(room), *keep);
                self.advance();
            }
            Strip::TableBreak(_) => {
                self.advance();
                return None;
            }
            Strip::Flow(flow) => self.flow_row(flow, reserved, &mut row),
            _ => {}
        }
        if self.tied == Some(start.strip) && self.cursor.strip > start.strip {
            row.keep = Keep::Firmly;
        }
        Some(row)
    }

    fn flow_row(&mut self, flow: &Flow, reserved: usize, row: &mut Row) {
        let (cells, pieces, start) = (self.settings.cells, &flow.pieces, self.cursor.piece);
        let margin = match &pieces[start..] {
            _ if start == 0 => flow.margins.first,
            [opener] if flow.precedes_spatial && opener.kind == Kind::Opener => 0,
            _ => flow.margins.runover,
        };
        let room = |margin: usize, reserved: usize| match flow.is_centred {
            true => cells.saturating_sub(2 * reserved.max(CENTRED_MARGIN)),
            false => cells.saturating_sub(margin + reserved),
        };
        let end_with = |reserved| lines::end(pieces, start, room(margin, reserved), room(flow.margins.runover, 0));
        let joint =
            |end: usize| pieces.get(end).filter(|next| !next.starts_line).map_or(Joint::Word, |next| next.joint);
        let end = if reserved == 0 { end_with(0).max(start + 1) } else { end_with(reserved) };
        // A page number must not be the cause of a division (D4).
        if reserved > 0 && (end == start || joint(end) > joint(end_with(0))) {
            return;
        }
        let line = if self.keeps_print { lines::line } else { lines::bare_line };
        row.line = line(pieces, start, end, if flow.is_centred { 0 } else { margin });
        if flow.is_centred {
            row.line.centre(cells);
        }
        row.keep = match pieces.get(end) {
            _ if matches!(pieces[end - 1].kind, Kind::Opener | Kind::Label) => Keep::Firmly,
            Some(next) if next.kind == Kind::Closer => Keep::Firmly,
            Some(next) if next.joint != Joint::Word => flow.inside.max(Keep::IfPossible),
            Some(_) => flow.inside,
            None => flow.after,
        };
        if end == pieces.len() { self.advance() } else { self.cursor.piece = end }
    }
}

/// Later braille pages of a print page are lettered A to Z, then AA, BB and so on.
fn print_number((page, count): &Turn, cells: usize) -> String {
    let Some(count) = count.checked_sub(1) else { return page.cells() };
    let letters = char::from(b'A' + (count % 26) as u8).to_string().repeat((count / 26 + 1).min(cells / 4));
    format!("{letters}{}{}", if page.last.starts_with(['#', ';']) { "" } else { ";" }, page.last)
}

fn number_line(line: &mut Line, number: &str, label: String, cells: usize) {
    line.cells = format!("{:width$}{number}", line.cells, width = cells - number.len());
    line.print.push((Print::Added(label), true));
}

/// As many whole words of the title as fit. It ends before any formula, so that it needs no switch indicators.
fn running_head(title: &[BraillePiece], room: usize, cells: usize) -> Line {
    let words = title.iter().take_while(|piece| matches!(piece.kind, Kind::Text | Kind::Word | Kind::Either)).count();
    let is_whole = |end: &usize| title.get(*end).is_none_or(|next| next.joint == Joint::Word);
    let with_terminator = |end| {
        let mut line = lines::line(title, 0, end, 0);
        line.cells += if line.cells.contains(",,,") && !line.cells.ends_with(",'") { ",'" } else { "" };
        line
    };
    let mut line = (1..=words)
        .rev()
        .filter(is_whole)
        .map(with_terminator)
        .find(|line| line.cells.len() <= room)
        .unwrap_or_default();
    line.centre(cells);
    line
}
