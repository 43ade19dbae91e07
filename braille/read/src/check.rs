//! Reads the braille of one formula back, to see that it says what the print does.

use mathlift_document::{Enclosure, Face, Math, SpatialKind};
use unicode_normalization::UnicodeNormalization;

use crate::formula::Context;
use crate::legend::Legend;
use crate::line::Line;
use crate::row::{Side, accent, has_comparison};
use crate::signs::{Code, Signs};
use crate::tokens::{CLOSER, OPENER};
use crate::ueb::Modes;
use crate::{nemeth, spatial, ueb};

/// How a book's formulas are written.
pub struct Edition<'a> {
    pub code: Code,
    pub is_contracted: bool,
    pub legend: &'a Legend,
}

impl Edition<'_> {
    /// The formula that these lines of ASCII braille hold. They are read by the rules, with no allowance for slips.
    pub fn read(&self, lines: &[String]) -> Math {
        let mut context = Context { legend: self.legend, is_contracted: self.is_contracted, arrangements: Vec::new() };
        let mut lines: Vec<Line> =
            lines.iter().map(|cells| Line { cells: cells.trim_end().to_string(), ..Line::default() }).collect();
        if lines.len() > 1 {
            spatial::arrangements(&mut lines, &mut context);
        }
        let sequences = lines.iter().flat_map(|line| line.cells.split_whitespace());
        let cells = sequences
            .filter(|cells| self.code == Code::Ueb || ![OPENER, CLOSER].contains(cells))
            .collect::<Vec<_>>()
            .join(" ");
        match self.code {
            Code::Nemeth => nemeth::read(&cells, false, &context).math,
            Code::Ueb => ueb::read(&cells, Modes::new(self.is_contracted), &context).math,
        }
    }

    /// Whether two formulas are the same but for what braille does not show: spacing, grouping, italics, and the choice
    /// between signs that share their cells.
    pub fn is_same(&self, one: &Math, other: &Math) -> bool {
        let [one, other] = [one, other].map(|math| {
            let mut spelling =
                Spelling { signs: Signs::of(self.code), legend: self.legend, text: String::new(), greek: Vec::new() };
            spelling.math(math);
            let text = spelling.text.replace("...", "…").replace("⋅⋅⋅", "…").replace("−−−−", "?");
            let mut marks: Vec<char> = text.trim_end_matches(['?', '.', ',']).chars().collect();
            marks.dedup_by(|next, last| next == last && "?…".contains(*last));
            (marks, spelling.greek.len())
        });
        one == other
    }
}

/// A formula as one run of characters, with control characters for its structure.
struct Spelling<'a> {
    signs: &'static Signs,
    legend: &'a Legend,
    text: String,
    /// Its different small Greek letters. Two forms of one letter may be written alike, unless it has both.
    greek: Vec<char>,
}

const START: char = '\u{2}';
const END: char = '\u{3}';
const NEXT_ENTRY: char = '\t';
const NEXT_ROW: char = '\n';

impl Spelling<'_> {
    fn group(&mut self, name: char, items: &[Math]) {
        let start = self.text.len();
        self.text.extend([START, name]);
        items.iter().for_each(|item| self.math(item));
        if self.text.len() == start + 1 + name.len_utf8() { self.text.truncate(start) } else { self.text.push(END) }
    }

    fn character(&mut self, character: char) {
        let character = if character.is_ascii() { character } else { self.legend.namesake(character) };
        if matches!(character, 'α'..='ϵ' | 'µ') && !self.greek.contains(&character) {
            self.greek.push(character);
        }
        let alike = match character {
            '∑' => "Σ",
            '∏' => "Π",
            '∣' => "|",
            '‖' | '∥' => "||",
            '∶' => ":",
            '∷' => "::",
            '≔' => ":=",
            '″' => "′′",
            '‴' => "′′′",
            '\'' | '’' | '‘' => "′",
            '“' | '”' => "\"",
            '∬' => "∫∫",
            '∭' => "∫∫∫",
            '-' | '–' | '‐' | '—' => "−",
            '⋯' => "…",
            '_' | '―' | '␣' => "?",
            '⟶' => "→",
            '⟵' => "←",
            '⟷' => "↔",
            '⟹' => "⇒",
            '⟸' => "⇐",
            '⟺' => "⇔",
            '⟼' => "↦",
            '°' => return self.group('^', &[Math::Operator('∘')]),
            'ℓ' => return self.letters("l", Face::Script),
            '\u{2061}'..='\u{2064}' | '\u{200b}' | '\u{fe00}'..='\u{fe0f}' => "",
            _ if character.is_whitespace() => "",
            _ if character.is_ascii_alphanumeric() => return self.text.push(character),
            '𝐀'..='𝐳' | '𝟎'..='𝟗' => {
                return self.letters(&character.nfkd().collect::<String>(), Face::Bold);
            }
            _ if character.is_alphanumeric() => {
                return self.text.extend(character.nfkd().map(|part| if part == 'ς' { 'σ' } else { part }));
            }
            _ => {
                let small = "⋃⋂⋀⋁⨁⨂⨀⨆⨄".chars().zip("∪∩∧∨⊕⊗⊙⊔⊎".chars()).find(|(large, _)| *large == character);
                let sign = small.map_or(character, |(_, small)| small);
                return sign.nfd().for_each(|part| self.text.push(self.signs.namesake(part)));
            }
        };
        alike.chars().for_each(|part| self.text.push(if part == '?' { part } else { self.signs.namesake(part) }));
    }

    fn letters(&mut self, letters: &str, face: Face) {
        let mark = match face {
            Face::Bold | Face::BoldItalic => Some('\u{11}'),
            Face::Script => Some('\u{12}'),
            Face::Fraktur => Some('\u{13}'),
            Face::Blackboard => Some('\u{14}'),
            _ => None,
        };
        for letter in letters.chars() {
            self.text.extend(mark.filter(|_| letter.is_alphanumeric()));
            self.character(letter);
        }
    }

    fn scripts(&mut self, below: Option<&Math>, above: Option<&Math>) {
        let above = above.map_or(&[][..], Math::items);
        let is_prime = |item: &&Math| matches!(item, Math::Operator('′' | '″' | '‴' | '\'' | '°'));
        let (primes, above) = above.split_at(above.iter().take_while(is_prime).count());
        primes.iter().for_each(|prime| self.math(prime));
        self.group('_', below.map_or(&[][..], Math::items));
        self.group('^', above);
    }

    /// One mark over several digits is the same as a mark over each.
    fn accent(&mut self, base: &Math, mark: char) {
        match base.items() {
            [Math::Number(digits)] if "˙¯".contains(mark) => {
                digits.chars().for_each(|digit| self.group(mark, &[Math::Number(digit.to_string())]))
            }
            items => self.group(mark, items),
        }
    }

    /// Columns count in a matrix, and rows inside any bracket. The rest only lines things up.
    fn rows<'a>(&mut self, rows: impl Iterator<Item = &'a [Math]> + Clone, fences: [Option<char>; 2]) {
        let is_system = rows.clone().flatten().any(has_comparison) || fences.contains(&None) || fences[0] == Some('{');
        let is_tall = rows.clone().nth(1).is_some() && fences != [None, None];
        for row in rows {
            let length = row.iter().rposition(|entry| !entry.items().is_empty()).map_or(0, |last| last + 1);
            for entry in &row[..length] {
                self.math(entry);
                self.text.extend((is_tall && !is_system).then_some(NEXT_ENTRY));
            }
            if is_system && is_tall {
                self.text.truncate(self.text.trim_end_matches(['.', ',', ';']).len());
            }
            self.text.extend((is_tall && length > 0).then_some(NEXT_ROW));
        }
    }

    fn array(&mut self, math: &Math, fences: [Option<char>; 2]) {
        match math {
            Math::Table { rows, .. } => self.rows(rows.iter().map(Vec::as_slice), fences),
            Math::Spatial(work) if matches!(work.kind, SpatialKind::System | SpatialKind::Matrix) => {
                self.rows(work.rows.iter().map(|row| row.cells.as_slice()), fences);
            }
            // Carried digits have rows of their own in braille, wherever print has them, and UEB does not mark those.
            Math::Spatial(work) => {
                let mut symbols: Vec<char> = math.symbols().chars().filter(|symbol| symbol.is_alphanumeric()).collect();
                symbols.sort_unstable();
                self.text.extend(symbols);
                self.text.extend(math.any(&|part| *part == Math::Gap).then_some(char::REPLACEMENT_CHARACTER));
                self.text.extend(work.bracket().map(|_| '⟌'));
            }
            other => self.math(other),
        }
    }

    fn math(&mut self, math: &Math) {
        match math {
            Math::Identifier(letters, face) => self.letters(letters, *face),
            Math::Number(text) | Math::Function(text) | Math::Text(text) => self.letters(text, Face::Roman),
            Math::Operator(sign) => self.character(*sign),
            Math::Space => {}
            Math::Gap => self.text.push(char::REPLACEMENT_CHARACTER),
            Math::Blank(shape) => self.letters(shape.print(), Face::Roman),
            Math::Row(items) => items.iter().for_each(|item| self.math(item)),
            Math::Limits { base, below: None, above: Some(mark) } if let Some(mark) = accent(mark, Side::Above) => {
                self.accent(base, mark)
            }
            Math::Limits { base, below: Some(mark), above: None } if let Some(mark) = accent(mark, Side::Below) => {
                self.accent(base, mark)
            }
            Math::Scripts { base, below, above } | Math::Limits { base, below, above } => {
                self.math(base);
                self.scripts(below.as_deref(), above.as_deref());
            }
            Math::Prescripts { base, below, above } => {
                self.scripts(below.as_deref(), above.as_deref());
                self.math(base);
            }
            Math::Accent { base, mark } => self.accent(base, *mark),
            Math::Fraction { above, below, line } => {
                self.group(if line.is_some() { '/' } else { '%' }, above.items());
                self.group('\\', below.items());
            }
            Math::Radical { radicand, index } => {
                self.group('<', index.as_deref().map_or(&[][..], Math::items));
                self.group('√', radicand.items());
            }
            Math::Fenced { open, body, close } => {
                open.iter().for_each(|fence| self.character(*fence));
                match body.items() {
                    [array] => self.array(array, [*open, *close]),
                    _ => self.math(body),
                }
                close.iter().for_each(|fence| self.character(*fence));
            }
            Math::Table { .. } | Math::Spatial(_) => self.array(math, [None, None]),
            Math::Enclosed { body, by: Enclosure::LongDivision } => {
                self.text.push('⟌');
                self.math(body);
            }
            Math::Enclosed { body, by } => self.group(char::from(b'0' + *by as u8), body.items()),
        }
    }
}
