//! What a paragraph is made of, and the blocks that it becomes.

use std::mem::take;

use mathlift_document::import::{self, Text};
use mathlift_document::{Blank, BlankShape, Block, BlockKind, DisplayRow, Inline, Math, Style, plain_text};
use mathlift_encodings::Encoding;
use mathlift_equations::{Equation, Line};
use mathlift_labels::Marker;

use crate::pictures::Picture;

/// In characters, with its brackets.
const LONGEST_EQUATION_NUMBER: usize = 12;
/// So many underlined spaces are a blank.
const SHORTEST_BLANK: usize = 3;

pub enum Piece {
    Text(String, Style),
    /// Our own words, in their square brackets.
    Added(String),
    Inline(Inline),
    Link(String, Vec<Piece>),
    Equation {
        equation: Equation,
        is_display: bool,
    },
    /// One no taller than a few lines.
    SmallPicture(Picture),
    /// They break into the paragraph.
    Blocks(Vec<Block>),
    Tab,
    LineBreak,
    /// It prints nothing, and keeps the texts on its two sides apart.
    Edge,
}

impl Piece {
    pub fn blank(shape: BlankShape) -> Piece {
        Piece::Inline(Inline::Blank(Blank { shape, place: None }))
    }

    pub fn is_space(&self) -> bool {
        match self {
            Piece::Text(text, style) => text.trim().is_empty() && !is_ruled(text, *style),
            other => matches!(other, Piece::Tab | Piece::LineBreak | Piece::Edge),
        }
    }

    fn text(&self) -> Option<&str> {
        match self {
            Piece::Text(text, _) => Some(text),
            Piece::Tab => Some(" "),
            Piece::Edge => Some(""),
            _ => None,
        }
    }
}

fn is_ruled(text: &str, style: Style) -> bool {
    style.underlined && text.chars().count() >= SHORTEST_BLANK
}

/// Adds characters as their font shows them. Programs divide text into runs at random, so like ones are joined.
pub fn push_text(pieces: &mut Vec<Piece>, typed: &str, font: Option<Encoding>, style: Style) {
    for character in typed.chars().map(|typed| Encoding::shown(font, typed)) {
        match (character, pieces.last_mut()) {
            ('\u{e000}'..='\u{f8ff}' | char::REPLACEMENT_CHARACTER, _) => {
                pieces.push(Piece::Inline(Inline::Gap(import::gap("a sign of a symbol font is not known"))))
            }
            (_, Some(Piece::Text(text, own))) if *own == style => text.push(character),
            _ => pieces.push(Piece::Text(character.into(), style)),
        }
    }
}

/// All of it as running text.
pub fn inlines(pieces: Vec<Piece>) -> Vec<Inline> {
    let mut text = Text::default();
    pieces.into_iter().for_each(|piece| add(piece, &mut text));
    text.take()
}

fn add(piece: Piece, text: &mut Text) {
    match piece {
        Piece::Text(words, style) if style.underlined => add_underlined(&words, style, text),
        Piece::Text(words, style) => text.add_spaced(&words, style, import::room),
        Piece::Added(words) => {
            for (at, remark) in words.trim().split("] [").flat_map(|part| part.split("][")).enumerate() {
                let remark = remark.strip_prefix('[').filter(|_| at == 0).unwrap_or(remark);
                text.extend(
                    import::line(remark.strip_suffix(']').unwrap_or(remark)).map(Inline::Remark).into_iter().collect(),
                );
            }
            text.add(&words[words.trim_end().len()..], Style::default());
        }
        Piece::Inline(Inline::Blank(blank))
            if blank.shape == BlankShape::Line && text.last_mut().is_some_and(|last| *last == Inline::Blank(blank)) => {
        }
        Piece::Inline(inline) => text.push(inline),
        Piece::Link(target, pieces) => {
            let space = |piece: Option<&Piece>, is_at: fn(&str) -> bool| {
                if piece.and_then(Piece::text).is_some_and(is_at) { " " } else { "" }
            };
            let (before, after) =
                (space(pieces.first(), |text| text.starts_with(' ')), space(pieces.last(), |text| text.ends_with(' ')));
            text.add(before, Style::default());
            text.push(Inline::Link { target, content: inlines(pieces) });
            text.add(after, Style::default());
        }
        Piece::Equation { equation, .. } => add_equation(equation, text),
        Piece::SmallPicture(picture) => text.push(picture.inline()),
        Piece::Blocks(blocks) => {
            text.extend([vec![Inline::Space], import::flattened(blocks), vec![Inline::Space]].concat())
        }
        Piece::Tab => text.leave_room(import::WIDE),
        Piece::LineBreak => text.push(Inline::Space),
        Piece::Edge => {}
    }
}

/// People type the sentence's spaces and stops before they leave the equation.
fn add_equation(equation: Equation, text: &mut Text) {
    let [before, after] = equation.spaces.map(|is_there| if is_there { " " } else { "" });
    let Some(mut formula) = equation.into_formula() else { return text.add(before, Style::default()) };
    if let [Math::Operator(','), rest @ ..] = formula.math.items()
        && !rest.is_empty()
    {
        formula.math = Math::row(rest.to_vec());
        text.add(", ", Style::default());
    }
    let stop = take_stop(&mut formula.math);
    text.add(before, Style::default());
    text.push(Inline::Formula(formula));
    text.add(&(stop + after), Style::default());
}

fn take_stop(math: &mut Math) -> String {
    match math.items() {
        [rest @ .., Math::Operator(stop @ ('.' | ',' | ';'))]
            if rest.last().is_some_and(|last| *last != Math::Operator('.')) =>
        {
            let stop = stop.to_string();
            *math = Math::row(rest.to_vec());
            stop
        }
        _ => String::new(),
    }
}

fn add_underlined(words: &str, style: Style, text: &mut Text) {
    let characters: Vec<char> = words.chars().collect();
    for run in characters.chunk_by(|left, right| left.is_whitespace() == right.is_whitespace()) {
        if run[0].is_whitespace() && run.len() >= SHORTEST_BLANK {
            add(Piece::blank(BlankShape::Line), text);
        } else {
            text.add(&String::from_iter(run), style);
        }
    }
}

/// A paragraph for each line that the author broke, and displays and figures where they stand alone.
/// `is_labelled` tells that a label of a list stands before it.
pub fn blocks(pieces: Vec<Piece>, is_labelled: bool) -> Vec<Block> {
    let (mut blocks, mut line) = (Vec::new(), Vec::new());
    let mut is_in_items = is_labelled || starts_item(&pieces);
    let mut pieces = pieces.into_iter();
    while let Some(piece) = pieces.next() {
        match piece {
            Piece::LineBreak => {
                end_line(take(&mut line), is_labelled, &mut blocks);
                is_in_items |= starts_item(pieces.as_slice());
            }
            // Choices and parts are set side by side with tabs.
            Piece::Tab if is_in_items && starts_item(pieces.as_slice()) => {
                end_line(take(&mut line), is_labelled, &mut blocks)
            }
            Piece::Blocks(own) => {
                end_line(take(&mut line), is_labelled, &mut blocks);
                blocks.extend(own);
            }
            Piece::Equation { is_display: true, .. } => {
                end_line(take(&mut line), is_labelled, &mut blocks);
                line.push(piece);
                if ending(pieces.as_slice()).is_none() {
                    end_line(take(&mut line), false, &mut blocks);
                }
            }
            other => line.push(other),
        }
    }
    end_line(line, is_labelled, &mut blocks);
    blocks
}

/// Whether a label such as "(b)" comes first, with more after it.
fn starts_item(pieces: &[Piece]) -> bool {
    let Some(Piece::Text(..)) = pieces.first() else { return false };
    let start: String = pieces.iter().take(4).map_while(Piece::text).flat_map(str::chars).take(16).collect();
    let is_followed =
        start.split_whitespace().nth(1).is_some() || pieces.iter().skip(1).take(4).any(|piece| piece.text().is_none());
    is_followed && start.split_whitespace().next().and_then(Marker::counted).is_some_and(|marker| !marker.is_bare())
}

/// The punctuation and the number that are all of `pieces`, as they may follow a displayed equation.
fn ending(pieces: &[Piece]) -> Option<(String, String)> {
    let text: String = pieces.iter().map(Piece::text).collect::<Option<_>>()?;
    let number = text.trim().trim_start_matches(['.', ',', ';']);
    let is_number =
        number.len() <= LONGEST_EQUATION_NUMBER && number.trim_start().starts_with('(') && number.ends_with(')');
    (number.is_empty() || is_number)
        .then(|| (text.trim()[..text.trim().len() - number.len()].to_string(), number.trim().to_string()))
}

fn end_line(mut line: Vec<Piece>, is_labelled: bool, blocks: &mut Vec<Block>) {
    line.drain(..line.iter().take_while(|piece| piece.is_space()).count());
    // An equation straight after a label stays in its line, as a choice does.
    let is_run_in = is_labelled && blocks.is_empty();
    let after = line.get(1..).and_then(ending);
    let mut rest = line.into_iter();
    match (rest.next(), after) {
        (Some(Piece::Equation { equation, is_display }), Some((punctuation, number))) if is_display || !is_run_in => {
            let mut rows: Vec<DisplayRow> = equation.lines.into_iter().map(display_row).collect();
            if let Some(last) = rows.last_mut() {
                last.punctuation += &punctuation;
                last.label.extend(Inline::words(&number));
                blocks.push(BlockKind::Display(rows).into());
            }
        }
        (Some(Piece::SmallPicture(picture)), Some((punctuation, number)))
            if punctuation.is_empty() && number.is_empty() && !is_run_in =>
        {
            blocks.push(picture.block())
        }
        (first, _) => {
            let content = inlines(first.into_iter().chain(rest).collect());
            let continues = blocks.last().is_some_and(|last| matches!(last.kind, BlockKind::Display(_)));
            blocks.extend((!content.is_empty()).then(|| BlockKind::Paragraph { continues, content }.into()));
        }
    }
}

fn display_row(Line { mut formula, label }: Line) -> DisplayRow {
    let punctuation = take_stop(&mut formula.math);
    DisplayRow { id: None, formula, punctuation, label: Inline::words(&label) }
}

/// The words of blocks that are one short paragraph or formula, as the label of a drawing is.
pub fn short_text(blocks: &[Block], longest: usize) -> Option<Vec<Inline>> {
    let is_line = |block: &Block| matches!(block.kind, BlockKind::Paragraph { .. } | BlockKind::Display(_));
    let content = (blocks.len() <= 2 && blocks.iter().all(is_line)).then(|| import::flattened(blocks.to_vec()))?;
    (plain_text(&content).chars().count() <= longest).then_some(content)
}
