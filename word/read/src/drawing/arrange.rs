//! Tells drawings from text boxes and ornaments, and puts them all in order.

use mathlift_document::{
    Aspect, Blank, BlankShape, Block, BlockKind, Container, ContainerKind, Inline, LayoutDoubt, Rect, plain_text,
};

use super::figure;
use super::order::in_reading_order;
use super::shape::{Content, Form, Member, Shape};
use crate::pieces::short_text;

/// In characters.
const LONGEST_LABEL: usize = 24;
/// In points. Shapes that stand so near are of one drawing.
const REACH: f32 = 12.0;
/// So many shapes are all one drawing, and are not compared with each other.
const MOST_TO_GROUP: usize = 2000;
/// In per cent, for a picture that has lost the marks drawn on it.
const MARKED_PICTURE_CERTAINTY: u8 = 50;

#[derive(Clone, Copy, PartialEq)]
pub enum Surface {
    /// Here a frame sets text apart, and an empty one is for an answer.
    Page,
    /// Here frames are only design.
    Slide,
}

pub fn arrange(shapes: Vec<Shape>, surface: Surface) -> Vec<Block> {
    let (mut placed, mut members): (Vec<(Rect, Vec<Block>)>, Vec<Member>) = (Vec::new(), Vec::new());
    let mut pictures: Vec<(Rect, Block)> = Vec::new();
    for shape in shapes {
        match shape.content {
            Content::Picture(picture) => pictures.push((shape.frame, picture.block())),
            Content::Text(ref blocks) if let Some(label) = short_text(blocks, LONGEST_LABEL) => {
                members.extend((shape.outline.is_some() || !label.is_empty()).then_some((shape, label)))
            }
            _ => placed.push(alone(shape, surface)),
        }
    }
    members.retain(|member| !put_on_picture(member, &mut pictures));
    placed.extend(pictures.into_iter().map(|(frame, block)| (frame, vec![block])));
    for (frame, group) in groups(members) {
        if is_drawing(&group, surface) {
            placed.push((frame, figure::of(group, frame)));
        } else {
            placed.extend(group.into_iter().map(|(shape, _)| alone(shape, surface)));
        }
    }
    placed.retain(|(_, blocks)| !blocks.is_empty());
    if placed.len() <= MOST_TO_GROUP {
        join_answers(&mut placed);
    }
    in_reading_order(placed).concat()
}

/// A line that ends with an equals sign goes on in the box beside it, unless that holds a question of its own.
fn join_answers(placed: &mut Vec<(Rect, Vec<Block>)>) {
    let line = |blocks: &[Block]| match blocks {
        [Block { kind: BlockKind::Paragraph { content, .. }, .. }] => Some(content.clone()),
        _ => None,
    };
    for at in 0..placed.len() {
        let Some(question) = line(&placed[at].1).filter(|own| plain_text(own).ends_with('=')) else { continue };
        let frame = placed[at].0;
        let is_beside = |&other: &usize| {
            let other = placed[other].0;
            other.left > frame.centre_x() && other.overlap_y(frame) > 0.5 * other.height().max(frame.height())
        };
        let next = (0..placed.len()).filter(is_beside).min_by(|&a, &b| placed[a].0.left.total_cmp(&placed[b].0.left));
        let Some((next, answer)) = next.and_then(|next| Some((next, line(&placed[next].1)?))) else { continue };
        if !plain_text(&answer).contains('=') {
            let content = [question, vec![Inline::Space], answer].concat();
            placed[at] = (frame.union(placed[next].0), vec![BlockKind::Paragraph { continues: false, content }.into()]);
            placed[next].1.clear();
        }
    }
    placed.retain(|(_, blocks)| !blocks.is_empty());
}

fn alone(Shape { frame, outline, content, .. }: Shape, surface: Surface) -> (Rect, Vec<Block>) {
    let contained = |kind, blocks| vec![BlockKind::Container(Container { kind, blocks }).into()];
    let blocks = match (content, outline.map(|outline| (outline.form, outline.is_filled))) {
        (Content::Text(blocks), Some((Form::Box, false))) if blocks.is_empty() && surface == Surface::Page => {
            let content = vec![Inline::Blank(Blank { shape: BlankShape::Box, place: None })];
            vec![BlockKind::Paragraph { continues: false, content }.into()]
        }
        (Content::Text(blocks), _) if blocks.is_empty() => blocks,
        (Content::Text(blocks), Some((Form::Bubble, _))) => contained(ContainerKind::SpeechBubble, blocks),
        (Content::Text(blocks), Some(_)) if surface == Surface::Page => contained(ContainerKind::Box, blocks),
        (Content::Text(blocks) | Content::Matter(blocks), _) => blocks,
        (Content::Picture(picture), _) => vec![picture.block()],
    };
    (frame, blocks)
}

/// A label on a picture is its lettering. Lines that are drawn on it are lost, which is a doubt.
fn put_on_picture((shape, label): &Member, pictures: &mut [(Rect, Block)]) -> bool {
    let holds = |frame: Rect| frame.holds_centre_of(shape.frame) && frame.area() > shape.frame.area();
    let Some((_, Block { kind: BlockKind::Figure(figure), doubt, .. })) =
        pictures.iter_mut().rev().take(MOST_TO_GROUP).find(|(frame, _)| holds(*frame))
    else {
        return false;
    };
    if label.is_empty() {
        *doubt = Some(LayoutDoubt { about: Aspect::Content, certainty: MARKED_PICTURE_CERTAINTY });
    } else {
        figure
            .lettering
            .extend((!figure.lettering.is_empty()).then_some(Inline::Space).into_iter().chain(label.clone()));
    }
    true
}

fn groups(members: Vec<Member>) -> Vec<(Rect, Vec<Member>)> {
    let is_one = members.len() > MOST_TO_GROUP;
    let mut groups: Vec<(Rect, Vec<Member>)> = Vec::new();
    for member in members {
        let (mut frame, mut own) = (member.0.frame, vec![member]);
        while let Some(at) =
            groups.iter().position(|(other, _)| is_one || other.overlap_x(frame).min(other.overlap_y(frame)) > -REACH)
        {
            let (other, mut earlier) = groups.remove(at);
            earlier.append(&mut own);
            (frame, own) = (frame.union(other), earlier);
        }
        groups.push((frame, own));
    }
    groups
}

/// A lone line, arrow, brace or ring only points at text, and a frame only holds it.
fn is_drawing(group: &[Member], surface: Surface) -> bool {
    let count = |form: Form, is_labelled: bool| {
        let is_such = |(shape, label): &&Member| {
            shape.outline.as_ref().is_some_and(|own| own.form == form) && label.is_empty() != is_labelled
        };
        group.iter().filter(is_such).count()
    };
    let (lines, boxes, rings) = (count(Form::Line, false), count(Form::Box, false), count(Form::Ellipse, false));
    let nodes = count(Form::Box, true) + count(Form::Ellipse, true) + count(Form::Figure, true);
    let labels = group.iter().filter(|(shape, _)| shape.outline.is_none()).count();
    let is_described =
        group.iter().any(|(shape, label)| shape.alternative.is_some() && shape.outline.is_some() && label.is_empty());
    is_described
        || count(Form::Figure, false) > 0
        || (rings > 0 && (surface == Surface::Page || group.len() > 1))
        || (lines > 0 && lines + nodes + boxes + labels > 2)
        || (boxes > 0 && boxes + labels > 1)
        || (lines > 1 && surface == Surface::Page)
}
