//! Commutative diagrams, which the model takes for formulas.

use crate::kind::Kind;
use crate::node::Form;
use crate::survey::Survey;

/// In ems: the shortest arrow from one row to the next, and how near its ends and its label are.
const SHORTEST_ARROW: f32 = 1.1;
const NEAR: f32 = 1.0;
/// An object or a label has no more letters of prose.
const MOST_LETTERS: usize = 3;
/// No diagram is gathered from more nodes, which bounds the search.
const MOST_NODES: usize = 200;

/// The nodes of each drawn arrow that leads from a formula down or up to another, with all that is chained to it.
pub fn find(survey: &Survey, free: &[usize]) -> Vec<Vec<usize>> {
    let (rect, near) = (|node: usize| survey.nodes[node].rect, NEAR * survey.em);
    let is_notation = |&node: &usize| {
        let letters =
            survey.nodes[node].glyphs.iter().filter(|glyph| glyph.character.is_alphabetic() && glyph.math < 0.5);
        survey.nodes[node].form != Form::Backdrop
            && letters.count() <= MOST_LETTERS
            && survey.chance(node, &[Kind::Table]) < 0.5
    };
    let mut rest: Vec<usize> = free.iter().copied().filter(is_notation).collect();
    let is_arrow = |&node: &usize| {
        let own = rect(node);
        let has_object = |y: f32| {
            let is_there = |&other: &usize| {
                let is_object =
                    survey.nodes[other].glyphs.iter().any(|glyph| glyph.character.is_alphabetic() && glyph.math > 0.5);
                is_object
                    && own.overlap_x(rect(other)) > -0.3 * near
                    && (rect(other).top..rect(other).bottom).contains(&y)
            };
            rest.iter().any(is_there)
        };
        let is_stroke = !survey.is_type(node) && own.height() > SHORTEST_ARROW * survey.em && !survey.is_frame(node);
        is_stroke && has_object(own.top - 0.7 * near) && has_object(own.bottom + 0.7 * near)
    };
    let arrows: Vec<usize> = rest.iter().copied().filter(is_arrow).collect();
    let mut diagrams = Vec::new();
    for arrow in arrows {
        let (mut diagram, mut next): (Vec<usize>, usize) = (rest.extract_if(.., |node| *node == arrow).collect(), 0);
        while let Some(reach) =
            diagram.get(next).filter(|_| next < MOST_NODES).map(|&node| rect(node).grown(near, 0.7 * near))
        {
            diagram.extend(rest.extract_if(.., |node| reach.shared_area(rect(*node)) > 0.0));
            next += 1;
        }
        diagrams.extend((!diagram.is_empty()).then_some(diagram));
    }
    diagrams
}
