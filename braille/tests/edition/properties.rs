//! What must hold of any document at any width.

use std::ops::RangeInclusive;

use fastrand::Rng;
use mathlift_braille::{MathCode, Settings, edition, formula_cells};
use mathlift_document::{
    Alignment, BlankShape, Block, BlockKind, Cell, Container, ContainerKind, DisplayRow, Document, Enclosure, Exercise,
    ExerciseKind, Face, Formula, Inline, Item, Math, Page, Spatial, SpatialKind, SpatialRow, Table, sample,
};

use crate::{lines_of, main_pages};

const WIDTHS: RangeInclusive<usize> = 20..=42;

/// Makes documents in which no number comes twice, so that each can be looked for.
struct Author {
    chance: Rng,
    numbers: usize,
    has_arrays: bool,
}

impl Author {
    fn new(seed: u64, has_arrays: bool) -> Author {
        Author { chance: Rng::with_seed(seed), numbers: 1000, has_arrays }
    }

    fn pick(&mut self, signs: &str) -> char {
        self.chance.choice(signs.chars().collect::<Vec<_>>()).unwrap()
    }

    fn row(&mut self, depth: usize) -> Math {
        let mut items = vec![self.term(depth)];
        for _ in 0..self.chance.usize(..2 + 2 * depth) {
            items.push(Math::Operator(self.pick("++−−×±=≤→,∈")));
            items.push(self.term(depth));
        }
        Math::row(items)
    }

    fn term(&mut self, depth: usize) -> Math {
        match self.chance.usize(..if depth == 0 { 4 } else { 14 }) {
            0 | 1 => {
                self.numbers += 1;
                Math::Number(self.numbers.to_string())
            }
            2 => Math::variable(self.pick("axAαΣ")),
            3 => Math::Identifier("R".to_string(), Face::Blackboard),
            4 => Math::fraction(self.row(depth - 1), self.row(depth - 1)),
            5 => Math::scripts(Math::variable('y'), self.chance.bool().then(|| self.row(0)), Some(self.row(depth - 1))),
            6 => Math::Radical { radicand: self.row(depth - 1).into(), index: None },
            7 => Math::Row(vec![Math::fenced('(', self.row(depth - 1), ')'), Math::fenced('[', self.row(0), ']')]),
            8 => Math::Row(vec![Math::Function("sin".to_string()), self.term(depth - 1)]),
            9 => Math::limits(Math::Operator('∑'), Some(self.row(0)), Some(self.row(0))),
            10 => Math::Accent { base: self.row(depth - 1).into(), mark: self.pick("¯ˆ→") },
            11 if self.has_arrays => {
                let (rows, columns) = (self.chance.usize(1..4), self.chance.usize(1..5));
                let rows = (0..rows).map(|_| (0..columns).map(|_| self.row(depth - 1)).collect()).collect();
                Math::fenced('[', Math::Table { rows, alignment: Alignment::Centre }, ']')
            }
            12 if self.has_arrays && self.chance.bool() => self.work(),
            _ => self.term(0),
        }
    }

    /// Spatial work of any shape, most of it unsound. Its numerals may be cut, so none of them is looked for.
    fn work(&mut self) -> Math {
        let cell = |this: &mut Author| {
            let digits = Math::Number(this.chance.usize(..700).to_string());
            let struck = Math::Enclosed { body: digits.clone().into(), by: Enclosure::Strike };
            match this.chance.usize(..12) {
                0 | 1 => Math::Row(Vec::new()),
                2 => Math::Row(vec![Math::Operator(this.pick("+−×$=.")), digits]),
                3 => Math::Operator(this.pick("+−×$=.?")),
                4 => Math::limits(struck, this.chance.bool().then(|| digits.clone()), Some(digits)),
                5 => Math::limits(digits.clone(), None, Some(digits)),
                6 => Math::fraction(Math::limits(struck, None, Some(digits.clone())), digits),
                7 => Math::scripts(Math::variable('r'), None, Some(digits)),
                8 => Math::Blank(BlankShape::Box),
                _ => digits,
            }
        };
        let row = |this: &mut Author| SpatialRow {
            cells: (0..this.chance.usize(..5)).map(|_| cell(this)).collect(),
            is_carries: this.chance.usize(..5) == 0,
            has_rule_below: this.chance.usize(..3) == 0,
        };
        let kinds = [SpatialKind::Arithmetic, SpatialKind::LongDivision, SpatialKind::System, SpatialKind::Matrix];
        let rows = (0..self.chance.usize(..5)).map(|_| row(self)).collect();
        match self.chance.choice(kinds).filter(|_| self.chance.usize(..5) > 0) {
            Some(kind) => Math::Spatial(Spatial { kind, rows, bars: vec![self.chance.usize(..3)] }),
            None => cell(self),
        }
    }

    fn formula(&mut self, depth: usize) -> Formula {
        let mut formula = Formula::from(Math::Row(vec![self.row(depth), Math::Operator('+'), Math::variable('z')]));
        formula.reading.doubt = (self.chance.usize(..8) == 0).then(Box::default);
        formula
    }

    fn inlines(&mut self, most: usize) -> Vec<Inline> {
        let mut inlines = Vec::new();
        for _ in 0..self.chance.usize(1..=most) {
            match self.chance.usize(..12) {
                0..3 => {
                    let depth = self.chance.usize(..3);
                    inlines.push(Inline::Formula(self.formula(depth)));
                    inlines.extend(Inline::words(self.chance.choice(["", ",", "."]).unwrap()));
                }
                3 => inlines.push(Inline::PageBreak(self.chance.usize(..200))),
                4 => inlines.extend(Inline::words(&"xylyl".repeat(self.chance.usize(1..10)))),
                _ => inlines
                    .extend(Inline::words(self.chance.choice(["and", "Theorem", "is", "holds,", "8", "2.5"]).unwrap())),
            }
            inlines.push(Inline::Space);
        }
        inlines
    }

    fn blocks(&mut self, count: usize, depth: usize) -> Vec<Block> {
        (0..count).map(|_| self.block(depth).into()).collect()
    }

    fn block(&mut self, depth: usize) -> BlockKind {
        match self.chance.usize(..14) {
            6 if depth < 4 => {
                let (kind, label) = (ExerciseKind::Question, Inline::words("7."));
                BlockKind::Exercise(Exercise { kind, label, blocks: self.blocks(2, depth + 1) })
            }
            7 if depth < 3 => {
                let kinds = [ContainerKind::Box, ContainerKind::SideComment, ContainerKind::SpeechBubble];
                let kind = self.chance.choice(kinds).unwrap();
                BlockKind::Container(Container { kind, blocks: self.blocks(2, depth + 1) })
            }
            0 if depth == 0 => BlockKind::Heading { level: self.chance.u8(1..4), content: self.inlines(3) },
            1..4 => {
                let rows = (0..self.chance.usize(1..3)).map(|at| DisplayRow {
                    id: None,
                    formula: self.formula(2),
                    punctuation: ".".repeat(at),
                    label: Inline::words(if self.chance.bool() { "(3)" } else { "" }),
                });
                BlockKind::Display(rows.collect())
            }
            4 if depth < 4 => {
                BlockKind::List(vec![Item { id: None, label: Inline::words("(a)"), blocks: self.blocks(2, depth + 1) }])
            }
            5 => {
                let columns = self.chance.usize(1..4);
                let mut cell = |row| Cell { is_header: row == 0, ..Cell::new(self.inlines(1)) };
                let rows = (0..3).map(|row| (0..columns).map(|_| cell(row)).collect()).collect();
                BlockKind::Table(Table { caption: Vec::new(), rows })
            }
            _ => BlockKind::Paragraph { continues: self.chance.bool(), content: self.inlines(20) },
        }
    }

    fn document(&mut self) -> Document {
        Document { pages: vec![Page::default(); 200], blocks: self.blocks(30, 0), ..Document::default() }
    }
}

fn settings(cells: usize, seed: usize) -> Settings {
    Settings {
        cells,
        lines: 10 + (cells + 7 * seed) % 20,
        math_code: if seed % 3 == 2 { MathCode::Ueb } else { MathCode::Nemeth },
        has_running_head: cells.is_multiple_of(2),
        is_interpoint: cells.is_multiple_of(3),
        volume_pages: 60,
        ..Settings::default()
    }
}

#[test]
fn pages_keep_their_size_switches_alternate_and_no_number_is_lost() {
    for (cells, seed) in WIDTHS.flat_map(|cells| (0..6).map(move |seed| (cells, seed))) {
        let mut author = Author::new((100 * cells + seed) as u64, true);
        let document = if seed == 0 { sample::document() } else { author.document() };
        let settings = settings(cells, seed);
        let book = edition(&document, "A Title of Some Length", &settings).unwrap();
        let mut text = String::new();
        for (at, volume) in book.volumes.iter().enumerate() {
            assert!(volume.length(&settings) <= 60 || !book.messages.is_empty(), "{cells} {seed}");
            for page in volume.sections.iter().flatten() {
                assert_eq!(page.lines.len(), settings.lines);
                for line in page.lines.iter().map(|line| &line.cells) {
                    assert!(line.len() <= cells && !line.ends_with(' '), "{cells} {seed}: {line}");
                    assert!(line.bytes().all(|cell| matches!(cell, 0x20..=0x5f)), "{cells} {seed}: {line}");
                }
            }
            let main = main_pages(&book, at).concat().join(" ");
            let switches: String = main.split(' ').filter_map(switch).collect();
            assert_eq!(switches, "%:".repeat(switches.len() / 2), "{cells} {seed}");
            text += &main;
        }
        for number in (1001..=author.numbers).map(|number| number.to_string()) {
            let upper: String =
                number.bytes().map(|digit| char::from(b"JABCDEFGHI"[usize::from(digit - b'0')])).collect();
            let cells_of_number = if settings.math_code == MathCode::Ueb { upper } else { number };
            assert!(text.contains(&cells_of_number), "{cells} {seed}: {cells_of_number}");
        }
    }
}

fn switch(word: &str) -> Option<char> {
    if word == "_%" { Some('%') } else { word.starts_with("_:").then_some(':') }
}

#[test]
fn a_divided_formula_is_the_whole_one_with_only_runover_indicators_added() {
    for (seed, math_code) in (0..40).zip([MathCode::Nemeth, MathCode::Ueb].into_iter().cycle()) {
        let formula = Formula::from(Author::new(seed, false).formula(3).math);
        let whole = formula_cells(&formula.math, &Settings { math_code, ..Settings::default() }).unwrap();
        let row = DisplayRow { id: None, formula, punctuation: String::new(), label: Vec::new() };
        let document = Document { blocks: vec![BlockKind::Display(vec![row]).into()], ..Document::default() };
        for cells in WIDTHS {
            let mut rest = whole.as_str();
            for line in lines_of(&document, &Settings { math_code, cells, ..Settings::default() }) {
                let line = line.trim().trim_start_matches("_%").trim_end_matches("_:").trim();
                let unmarked = match math_code {
                    MathCode::Nemeth if line.starts_with("-#") => line.replacen('#', "", 1),
                    MathCode::Nemeth => line.strip_prefix('#').unwrap_or(line).to_string(),
                    _ => line.strip_suffix('"').unwrap_or(line).to_string(),
                };
                let shown = [&unmarked, line].into_iter().find(|shown| rest.starts_with(shown));
                let shown = shown.unwrap_or_else(|| panic!("{seed} {cells}: {line} is not the start of {rest}"));
                // No symbol ends in one of these, so a line that did would have cut one.
                let is_comma = shown.ends_with(',') && rest[shown.len()..].starts_with(' ');
                assert!(is_comma || !shown.ends_with(['@', '^', '_', '.', ';', ',', '"']), "{seed} {cells}: {line}");
                let needs_indicator = line.trim_start_matches('-').starts_with(|cell: char| cell.is_ascii_digit());
                assert!(math_code != MathCode::Nemeth || !needs_indicator, "{seed} {cells}: {line}");
                rest = rest[shown.len()..].trim_start();
            }
            assert_eq!(rest, "", "{seed} {cells}");
        }
    }
}

#[test]
fn any_spatial_work_fits_its_page() {
    for (seed, cells) in (0..600).zip(WIDTHS.cycle()) {
        let row = DisplayRow {
            id: None,
            formula: Author::new(seed, true).work().into(),
            punctuation: ".".into(),
            label: Vec::new(),
        };
        let document = Document { blocks: vec![BlockKind::Display(vec![row]).into()], ..Document::default() };
        let math_code = if seed % 3 == 2 { MathCode::Ueb } else { MathCode::Nemeth };
        let book = edition(&document, "a", &Settings { cells, math_code, is_paginated: false, ..Settings::default() })
            .unwrap();
        assert!(main_pages(&book, 0).concat().iter().all(|line| line.len() <= cells), "{seed}");
    }
}
