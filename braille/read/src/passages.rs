//! Which lines belong together. Braille is filled like print, so a line that had room for what follows it was ended
//! on purpose. Margins tell the rest.

use std::ops::Range;

use crate::labels::label;
use crate::line::{Line, Role};
use crate::nemeth;
use crate::pages::MARGIN;
use crate::tokens::{Gap, Part, Token, is_guide_dots};
use crate::ueb::{self, Kind};

/// No margin of text lies further in than this, in cells.
const DEEPEST_MARGIN: usize = 10;
/// Where a paragraph starts, and a display in it.
const PARAGRAPH_MARGIN: usize = 2;

/// What a transcriber keeps clear at the right of text whose lines are numbered, in cells.
const MARGIN_OF_NUMBERS: usize = 6;

/// A paragraph, an item, a heading, a display or an entry of a table.
pub struct Passage {
    pub tokens: Range<usize>,
    /// The indentation of its first line, and of its second.
    pub first: usize,
    pub runover: Option<usize>,
    pub follows_blank: bool,
    pub is_centred: bool,
    pub label: Option<String>,
}

pub fn passages(tokens: &[Token], lines: &[Line]) -> Vec<Passage> {
    let mut passages: Vec<Passage> = Vec::new();
    let mut start = 0usize;
    for next in tokens.chunk_by(|_, token| token.gap != Gap::LineEnd) {
        let line = &lines[next[0].line];
        let between = &lines[start.checked_sub(1).map_or(0, |last| tokens[last].last_line + 1)..next[0].line];
        let is_parted = between.iter().any(|line| !matches!(line.role, Role::PrintPage(_)));
        let end = start + next.len();
        let is_listed = matches!(&passages[..], [.., before, last] if !last.follows_blank && before.first == last.first && before.runover > Some(before.first));
        let is_next_item = is_listed && passages.last().is_some_and(|last| last.first == line.indent());
        match passages
            .last_mut()
            .filter(|last| !is_parted && !is_next_item && last.goes_on(&tokens[last.tokens.clone()], next, lines))
        {
            Some(last) => {
                last.tokens.end = end;
                last.runover.get_or_insert(line.indent());
                last.is_centred &= is_centred(line);
            }
            None => passages.push(Passage {
                tokens: start..end,
                first: line.indent(),
                runover: None,
                follows_blank: is_parted || line.starts_page,
                is_centred: is_centred(line),
                label: opening_label(next).filter(|_| line.role == Role::Text),
            }),
        }
        start = end;
    }
    passages
}

/// A page number may have taken some of the room on its right.
fn is_centred(line: &Line) -> bool {
    const LONGEST_NUMBER: usize = 8;
    let (left, right) = (line.indent(), line.spare + if line.starts_page { LONGEST_NUMBER } else { 0 });
    left >= MARGIN && line.spare <= left + 2 && left <= right + 2
}

fn opening_label(line: &[Token]) -> Option<String> {
    let [first, rest @ ..] = line else { return None };
    let is_operand = rest.first().is_some_and(|next| {
        next.gap == Gap::Nothing
            || (is_comparison(next) && !first.cells.ends_with('4'))
            || next.part == Part::Closer && first.cells.starts_with('(')
    });
    let is_bracketed_answer = rest.is_empty() && first.cells.ends_with(')');
    label(&first.cells).filter(|_| !is_operand && !is_bracketed_answer)
}

pub fn is_comparison(token: &Token) -> bool {
    match token.part {
        Part::Nemeth => nemeth::starts_with_comparison(token.cells.trim_start_matches(['^', ';'])),
        _ => token.kind == Kind::Sign && ueb::is_comparison(&token.cells),
    }
}

/// Whether a formula cannot start with this token. One may start with a minus.
pub fn leans_back(token: &Token) -> bool {
    let is_operation = match token.part {
        Part::Nemeth => {
            ["+", "*", "@*", "./", "/", ",/", ",,/", "_/", ".+", ".%", ")", "]", "^"]
                .iter()
                .any(|sign| token.cells.trim_start_matches('"').starts_with(sign))
                || token.cells.starts_with("\"-")
        }
        _ => token.is_ueb() && ueb::starts_with_operation(&token.cells) && !token.cells.starts_with("\"-"),
    };
    is_operation || is_comparison(token)
}

/// Whether a formula cannot end with this token.
pub fn leans_on(token: &Token) -> bool {
    match token.part {
        Part::Nemeth => {
            is_comparison(token)
                || (token.cells.ends_with(['+', '-', ',', '(']) && !token.cells.ends_with("----"))
                || token.cells.ends_with("@*")
        }
        _ => token.kind == Kind::Sign || token.symbols.last().is_some_and(|last| last.is_sign("+−×÷,(")),
    }
}

/// How many cells of a line had to stay together: a word, or a formula with its indicators.
fn first_unit(line: &[Token]) -> usize {
    let is_tied = |token: &Token| !token.is_ueb() || token.kind != Kind::Word || token.gap == Gap::Nothing;
    let has_math = line.iter().take_while(|token| is_tied(token)).any(Token::is_mathematical);
    let count = 1 + line[1..]
        .iter()
        .take_while(|token| {
            token.gap == Gap::Nothing || (has_math && is_tied(token)) || token.cells.starts_with("@.<;8")
        })
        .count();
    line[..count].iter().map(|token| token.cells.len() + usize::from(token.gap != Gap::Nothing)).sum::<usize>()
        + if line[0].part == Part::SingleWord { 2 } else { 0 }
}

/// A line of a list of contents, or of a table.
fn has_columns(line: &Line) -> bool {
    let is_leader = |cells: &str| is_guide_dots(cells) || (cells.len() > 4 && cells.bytes().all(|cell| cell == b'-'));
    line.sequences().any(|(_, cells)| is_leader(cells)) || (line.spare <= 1 && line.cells.trim_start().contains("  #"))
}

impl Passage {
    /// Whether the line whose tokens are `next` belongs to this passage, whose tokens are `own`.
    fn goes_on(&self, own: &[Token], next: &[Token], lines: &[Line]) -> bool {
        let (Some(last), Some(first)) = (own.last(), next.first()) else { return false };
        let (above, line) = (&lines[last.last_line], &lines[first.line]);
        if above.role != Role::Text || line.role != Role::Text {
            return above.role == line.role;
        }
        let indent = line.indent();
        let is_runover = self.runover.map_or(indent != self.first, |runover| indent == runover);
        let is_blocked = self.runover.is_none() && indent == self.first;
        let is_wrapped = first_unit(next) > above.spare;
        let ends_sentence = last.symbols.last().is_some_and(|last| last.is_sign(".?!:"))
            || ["_4", "_8", "_3"].iter().any(|mark| last.cells.ends_with(mark));
        let is_operand = |token: &Token| !token.is_switch() && (token.is_mathematical() || token.kind != Kind::Word);
        let has_sign = [last, first].iter().any(|token| token.kind == Kind::Sign);
        let in_formula = !ends_sentence
            && (has_sign
                || (is_operand(last) && is_operand(first) && (last.is_mathematical() || first.is_mathematical())));
        let is_item = opening_label(next).is_some()
            && (!is_wrapped
                || ends_sentence
                || !is_runover
                || indent == self.first && (self.label.is_some() || last.is_mathematical())
                || last.part == Part::Opener);
        // After an equals sign, a number and a stop that do not count on from the label are the answer.
        let count = |label: Option<&str>| label?.strip_suffix('.')?.parse::<usize>().ok();
        let is_answer = is_comparison(last)
            && next.len() == 1
            && count(self.label.as_deref())
                .zip(count(opening_label(next).as_deref()))
                .is_some_and(|(own, next)| next != own + 1);
        // Margins are even, and a runover is no more than two levels out.
        let is_past_margins = self.first % 2 == 1 || indent + 4 < self.first;
        match () {
            () if first.part == Part::Closer || is_answer => true,
            () if is_item || has_columns(above) || first.cells.starts_with(".=") => false,
            () if self.is_centred && is_centred(line) => {
                first_unit(next) + 2 * MARGIN > above.spare + above.indent() || last.cells.ends_with('1')
            }
            () if self.is_centred && (self.first > DEEPEST_MARGIN || (is_past_margins && !in_formula)) => false,
            // A step that starts with its comparison sign is a line of its own, unless it is indented as a runover.
            () if in_formula && leans_back(first) => {
                let is_step = is_comparison(first) && indent <= self.first && !is_wrapped && self.runover.is_none();
                !(is_step && own.iter().skip(1).all(|token| token.is_mathematical() || token.kind != Kind::Word))
            }
            () if in_formula && leans_on(last) && indent > self.first => true,
            () if in_formula => is_wrapped && (is_runover || is_blocked || indent > self.first),
            // A display is followed by the rest of its paragraph.
            () if indent < self.first
                && self.runover.is_none()
                && own
                    .iter()
                    .all(|token| token.is_mathematical() || token.kind != Kind::Word || token.gap == Gap::Nothing)
                && own.len() > 1
                && !first.is_mathematical()
                && last.part != Part::Opener =>
            {
                false
            }
            () if is_blocked => {
                let is_display = indent == PARAGRAPH_MARGIN && next.iter().all(Token::is_mathematical);
                is_wrapped
                    && !is_display
                    && (indent == 0 || !ends_sentence)
                    && !(first.is_mathematical() && (last.is_switch() || ends_sentence))
            }
            // Line numbers and page turns take room that cannot be seen here.
            () if is_runover && !ends_sentence && !first.is_mathematical() && !last.is_mathematical() => {
                first_unit(next) + MARGIN_OF_NUMBERS > above.spare || first.line > last.last_line + 1
            }
            () => is_runover && is_wrapped,
        }
    }
}
