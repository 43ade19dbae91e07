//! Running heads and feet, page and line numbers, and notices in the margin.

use mathlift_labels::Keyword;
use mathlift_symbols::{Glyph, Rect, median};

use crate::kind::Kind;
use crate::survey::Survey;
use crate::wording;

const ANY: [Kind; 3] = [Kind::Furniture, Kind::PageNumber, Kind::LineNumber];
/// Type with a smaller chance of being furniture is text, whatever other pages show.
const POSSIBLE: f32 = 0.25;
const LIKELY: f32 = 0.5;
const SURE: f32 = 0.9;
/// In ems. Type so near on one line is of one phrase.
const PHRASE_GAP: f32 = 1.2;
/// In ems. Phrases so near on one line are of one running head.
const HEAD_GAP: f32 = 2.5;
/// In ems. Lines so near are of one notice.
const LINE_GAP: f32 = 0.6;
/// In ems. A line so far over or under the text is no part of its first or last block.
const FAR: f32 = 6.0;
/// So many numbers down a margin count its lines.
const FEWEST_LINE_NUMBERS: usize = 3;

pub struct Furniture<'a> {
    pub glyphs: Vec<&'a Glyph>,
    pub rect: Rect,
    /// [`Kind::Furniture`], [`Kind::PageNumber`] or [`Kind::LineNumber`].
    pub kind: Kind,
    /// That it is furniture of any kind.
    pub chance: f32,
}

impl Furniture<'_> {
    pub fn is_likely(&self) -> bool {
        self.chance > LIKELY
    }

    pub fn is_sure(&self) -> bool {
        self.chance > SURE
    }
}

/// Takes the furniture's nodes out of `free`. Also gives the boxes of lines that may be furniture, but stay in the text.
pub fn take<'a>(survey: &Survey<'a>, free: &mut Vec<usize>) -> (Vec<Furniture<'a>>, Vec<Rect>) {
    let of_type = || free.iter().copied().filter(|&node| survey.is_type(node));
    let text: Vec<Rect> = of_type()
        .filter(|&node| survey.chance(node, &[Kind::Body, Kind::Table, Kind::Aside]) > 1.0 - POSSIBLE)
        .filter(|&node| survey.nodes[node].glyphs.iter().any(|glyph| glyph.character.is_alphanumeric()))
        .map(|node| survey.nodes[node].rect)
        .collect();
    let mut line_numbers: Vec<usize> = of_type().filter(|&node| is_line_number(survey, node)).collect();
    if line_numbers.len() < FEWEST_LINE_NUMBERS {
        line_numbers.clear();
    }
    let is_at_edge = |&node: &usize| {
        let (rect, glyphs) = (survey.nodes[node].rect, &survey.nodes[node].glyphs);
        let has_text = |is_above: bool| {
            text.iter().any(|other| {
                other.overlap_x(rect) > 0.0 && other.overlap_y(rect) < 0.0 && (other.top < rect.top) == is_above
            })
        };
        let is_in_phrase =
            text.iter().any(|other| other.overlap_y(rect) > 0.0 && other.overlap_x(rect) > -PHRASE_GAP * survey.em);
        let is_statement = glyphs.iter().any(|glyph| "=<>≤≥+×÷".contains(glyph.character) && glyph.certainty > 0.9);
        !(has_text(true) && has_text(false)
            || is_in_phrase
            || is_mid_sentence(survey, node)
            || is_statement
            || speaks_to_reader(glyphs)
            || is_title(survey, node))
    };
    let is_candidate =
        |&node: &usize| survey.chance(node, &ANY) > POSSIBLE && survey.chance(node, &[Kind::LineNumber]) < 0.5;
    let mut edges: Vec<usize> = of_type().filter(is_candidate).filter(is_at_edge).collect();
    edges.sort_by(|&a, &b| survey.nodes[a].rect.left.total_cmp(&survey.nodes[b].rect.left));
    let phrases = phrases(survey, edges);
    let mut pieces: Vec<Furniture> = phrases.iter().map(|phrase| piece(survey, phrase, text.is_empty())).collect();
    doubt_high_feet(&mut pieces, survey);
    confirm_by_neighbours(&mut pieces, survey.em);

    let is_in_margin = |piece: &Furniture| {
        !text.is_empty()
            && text.iter().all(|line| line.overlap_x(piece.rect) < 0.0 || line.overlap_y(piece.rect) < -FAR * survey.em)
    };
    let (mut furniture, mut possible) = (Vec::new(), Vec::new());
    for (piece, phrase) in pieces.into_iter().zip(phrases) {
        if piece.is_sure() || (piece.is_likely() && (piece.kind == Kind::PageNumber || is_in_margin(&piece))) {
            free.retain(|node| !phrase.contains(node));
            furniture.push(piece);
        } else {
            possible.push(piece.rect);
        }
    }
    free.retain(|node| !line_numbers.contains(node));
    furniture
        .extend(line_numbers.iter().map(|&node| Furniture { kind: Kind::LineNumber, ..piece(survey, &[node], false) }));
    (furniture, possible)
}

fn is_number(survey: &Survey, node: usize) -> bool {
    survey.chance(node, &[Kind::PageNumber]) > survey.chance(node, &[Kind::Furniture])
}

/// `nodes` are sorted from the left.
fn phrases(survey: &Survey, nodes: Vec<usize>) -> Vec<Vec<usize>> {
    let mut phrases: Vec<Vec<usize>> = Vec::new();
    for node in nodes {
        let rect = survey.nodes[node].rect;
        let carries_on = |phrase: &&mut Vec<usize>| {
            let start = survey.around(phrase);
            is_number(survey, phrase[0]) == is_number(survey, node)
                && start.overlap_y(rect) > 0.0
                && start.overlap_x(rect) > -PHRASE_GAP * survey.em
        };
        match phrases.iter_mut().find(carries_on) {
            Some(phrase) => phrase.push(node),
            None => phrases.push(vec![node]),
        }
    }
    phrases
}

/// On a page with no other text, it may be all that the page has to say.
fn piece<'a>(survey: &Survey<'a>, nodes: &[usize], is_alone: bool) -> Furniture<'a> {
    let kind = if is_number(survey, nodes[0]) { Kind::PageNumber } else { Kind::Furniture };
    let glyphs = survey.glyphs(nodes);
    let is_numeral = kind == Kind::PageNumber
        && glyphs.iter().all(|glyph| glyph.character.is_ascii_digit() || "ivx".contains(glyph.character));
    let may_be_text = !is_numeral && (is_alone || is_sentence(&glyphs) || names_division(&glyphs));
    let chance = mean_chance(survey, nodes).min(if may_be_text { LIKELY } else { 1.0 });
    Furniture { glyphs, rect: survey.around(nodes), kind, chance }
}

/// Words that stand well above the page number are not in the foot. They may be the answers to choose from.
fn doubt_high_feet(pieces: &mut [Furniture], survey: &Survey) {
    /// In ems.
    const TALLEST_FOOT: f32 = 2.0;
    let numbers = pieces.iter().filter(|piece| piece.kind == Kind::PageNumber && piece.is_sure());
    let Some(foot) = numbers.map(|number| number.rect.top - TALLEST_FOOT * survey.em).reduce(f32::max) else { return };
    let is_high = |piece: &&mut Furniture| {
        (survey.paper.centre_y()..foot).contains(&piece.rect.bottom)
            && piece.kind == Kind::Furniture
            && piece.glyphs.iter().all(|glyph| glyph.character.is_alphabetic())
            && piece.glyphs.len() > 1
            && !wording::is_formulaic(&piece.glyphs)
    };
    pieces.iter_mut().filter(is_high).for_each(|piece| piece.chance = piece.chance.min(LIKELY));
}

/// What shares its line with the page number is furniture, and the lines of a notice stand or fall together.
fn confirm_by_neighbours(pieces: &mut [Furniture], em: f32) {
    let sure: Vec<(Kind, Rect)> =
        pieces.iter().filter(|piece| piece.is_sure()).map(|piece| (piece.kind, piece.rect)).collect();
    for piece in pieces.iter_mut().filter(|piece| piece.chance >= LIKELY) {
        let confirms = |&(kind, rect): &(Kind, Rect)| match kind {
            Kind::PageNumber => rect.overlap_y(piece.rect) > 0.0,
            // "Chapter 4" may stand a little apart from the chapter's title.
            _ if rect.overlap_y(piece.rect) > 0.0 => rect.overlap_x(piece.rect) > -HEAD_GAP * em,
            _ => piece.is_likely() && rect.overlap_x(piece.rect) > 0.0 && rect.overlap_y(piece.rect) > -LINE_GAP * em,
        };
        if sure.iter().any(confirms) {
            piece.chance = 1.0;
        }
    }
}

/// A small word with type on both sides of it, as in a line that is stretched to fill its column.
fn is_mid_sentence(survey: &Survey, node: usize) -> bool {
    /// In ems.
    const WIDEST_BLANK: f32 = 8.0;
    let own = &survey.nodes[node];
    let has_neighbour = |is_before: bool| {
        survey.nodes.iter().filter(|other| other.rect != own.rect && !other.glyphs.is_empty()).any(|other| {
            other.rect.overlap_y(own.rect) > 0.0
                && other.rect.overlap_x(own.rect) > -WIDEST_BLANK * survey.em
                && (other.rect.left < own.rect.left) == is_before
        })
    };
    own.glyphs.iter().all(|glyph| glyph.character.is_lowercase()) && has_neighbour(true) && has_neighbour(false)
}

/// A question, a warning, an answer's line, or what a question is worth, which recurs at the foot of page after page.
fn speaks_to_reader(glyphs: &[&Glyph]) -> bool {
    let text: String = glyphs.iter().map(|glyph| glyph.character.to_ascii_lowercase()).collect();
    let is_worth = ["marks", "mark)", "mark]", "points", "pts"].iter().any(|word| text.contains(word));
    let asks_for_answer = text.starts_with("answer") && text.contains(':');
    is_worth || asks_for_answer || (text.starts_with(char::is_alphabetic) && text.ends_with(['!', '?']))
}

/// "Part II" or "Section B", and no more.
fn names_division(glyphs: &[&Glyph]) -> bool {
    const LONGEST_NUMBER: usize = 4;
    let word = |length: usize| glyphs[..length].iter().map(|glyph| glyph.character).collect::<String>();
    (glyphs.len().saturating_sub(LONGEST_NUMBER)..glyphs.len())
        .any(|length| Keyword::of(&word(length)).is_some_and(|keyword| keyword.topic.is_division()))
}

/// A running head is no larger than the text, and on a slide it is smaller.
fn is_title(survey: &Survey, node: usize) -> bool {
    let (paper, node) = (survey.paper, &survey.nodes[node]);
    let largest = if paper.width() > paper.height() { 0.95 } else { 1.25 } * survey.em;
    let letters = node.glyphs.iter().filter(|glyph| glyph.character.is_alphabetic());
    node.rect.bottom < paper.centre_y() && median(letters.map(|glyph| glyph.size)).is_some_and(|size| size > largest)
}

/// A line of running text is never removed for its place alone.
fn is_sentence(glyphs: &[&Glyph]) -> bool {
    const FEWEST_LETTERS: usize = 35;
    let lower_case = glyphs.iter().filter(|glyph| glyph.character.is_lowercase()).count();
    let has_digits = glyphs.iter().any(|glyph| glyph.character.is_ascii_digit());
    lower_case >= FEWEST_LETTERS && 10 * lower_case > 9 * glyphs.len() && !has_digits
}

fn is_line_number(survey: &Survey, node: usize) -> bool {
    let glyphs = &survey.nodes[node].glyphs;
    survey.chance(node, &[Kind::LineNumber]) > SURE
        && glyphs.len() <= 4
        && glyphs.iter().all(|glyph| glyph.character.is_ascii_digit() || glyph.certainty < SURE)
}

fn mean_chance(survey: &Survey, nodes: &[usize]) -> f32 {
    // Dirt is no content either.
    let chance = |node: usize| survey.chance(node, &ANY) + survey.chance(node, &[Kind::Ornament]);
    let glyphs = |node: usize| survey.nodes[node].glyphs.len() as f32;
    nodes.iter().map(|&node| chance(node) * glyphs(node)).sum::<f32>()
        / nodes.iter().map(|&node| glyphs(node)).sum::<f32>()
}
