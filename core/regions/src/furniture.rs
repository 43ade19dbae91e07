//! Running heads and feet, page and line numbers, and notices in the margin.

use mathlift_symbols::{Glyph, Rect, median};

use crate::kind::Kind;
use crate::survey::Survey;

const ANY: [Kind; 3] = [Kind::Furniture, Kind::PageNumber, Kind::LineNumber];
/// Type with a smaller chance of being furniture is text, whatever other pages show.
const POSSIBLE: f32 = 0.25;
const LIKELY: f32 = 0.5;
const SURE: f32 = 0.9;
/// In ems. Type so near on one line is of one phrase.
const PHRASE_GAP: f32 = 1.2;
/// In ems. Lines so near are of one notice.
const LINE_GAP: f32 = 0.6;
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

/// Takes the furniture's nodes out of `free`.
pub fn take<'a>(survey: &Survey<'a>, free: &mut Vec<usize>) -> Vec<Furniture<'a>> {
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
        let is_statement =
            glyphs.iter().any(|glyph| "=<>≤≥".contains(glyph.character) && glyph.math > 0.5 && glyph.certainty > 0.9);
        !(has_text(true) && has_text(false) || is_in_phrase || is_statement || is_title(survey, node))
    };
    let is_candidate =
        |&node: &usize| survey.chance(node, &ANY) > POSSIBLE && survey.chance(node, &[Kind::LineNumber]) < 0.5;
    let mut edges: Vec<usize> = of_type().filter(is_candidate).filter(is_at_edge).collect();
    free.retain(|node| !edges.contains(node) && !line_numbers.contains(node));

    let piece = |nodes: &[usize], kind| Furniture {
        glyphs: survey.glyphs(nodes),
        rect: survey.around(nodes),
        kind,
        chance: match kind == Kind::Furniture && (text.is_empty() || is_sentence(&survey.glyphs(nodes))) {
            // With no text on the page, this may be all that it has to say.
            true => mean_chance(survey, nodes).min(LIKELY),
            false => mean_chance(survey, nodes),
        },
    };
    let mut furniture: Vec<Furniture> = line_numbers.iter().map(|&node| piece(&[node], Kind::LineNumber)).collect();
    let is_number = |node: usize| survey.chance(node, &[Kind::PageNumber]) > survey.chance(node, &[Kind::Furniture]);
    edges.sort_by(|&a, &b| survey.nodes[a].rect.left.total_cmp(&survey.nodes[b].rect.left));
    let mut phrases: Vec<Vec<usize>> = Vec::new();
    for node in edges {
        let rect = survey.nodes[node].rect;
        let carries_on = |phrase: &&mut Vec<usize>| {
            let start = survey.around(phrase);
            is_number(phrase[0]) == is_number(node)
                && start.overlap_y(rect) > 0.0
                && start.overlap_x(rect) > -PHRASE_GAP * survey.em
        };
        match phrases.iter_mut().find(carries_on) {
            Some(phrase) => phrase.push(node),
            None => phrases.push(vec![node]),
        }
    }
    furniture.extend(
        phrases
            .iter()
            .map(|phrase| piece(phrase, if is_number(phrase[0]) { Kind::PageNumber } else { Kind::Furniture })),
    );
    // The lines of a notice stand or fall together.
    let sure: Vec<Rect> = furniture
        .iter()
        .filter(|piece| piece.kind == Kind::Furniture && piece.is_sure())
        .map(|piece| piece.rect)
        .collect();
    for piece in furniture.iter_mut().filter(|piece| piece.is_likely()) {
        let is_next_line =
            |line: &Rect| line.overlap_x(piece.rect) > 0.0 && line.overlap_y(piece.rect) > -LINE_GAP * survey.em;
        if sure.iter().any(is_next_line) {
            piece.chance = 1.0;
        }
    }
    furniture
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
