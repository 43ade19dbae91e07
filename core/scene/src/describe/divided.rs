//! Things that are divided into equal parts: blank grids, fraction strips and circles.

use mathlift_document::{Inline, Rect, Scene, Shape, ShapeKind};

use crate::palette::PAPER;
use crate::phrases::{Phrases, Sentences, count};
use crate::plane::*;

/// In points: how far apart two edges may lie that are one.
const SLACK: f32 = 2.0;
/// Parts are equal if none is larger than the smallest by more than this share.
const EQUAL: f32 = 0.12;
/// The parts' edges must be at least this share of the figure's lines.
const EXPLAINED: f32 = 0.5;
const MOST_TOLD: usize = 12;

/// The straight sides of all shapes.
fn sides(scene: &Scene) -> Vec<[Point; 2]> {
    let of_shape = |shape: &Shape| course(shape).windows(2).map(|pair| [pair[0], pair[1]]).collect::<Vec<_>>();
    scene.shapes.iter().flat_map(of_shape).filter(|[a, b]| distance(*a, *b) > 2.0 * SLACK).collect()
}

/// The level (0) or upright (1) edges, each made whole, as its other coordinate and its span.
fn edges(sides: &[[Point; 2]], along: usize) -> Vec<(f32, [f32; 2])> {
    let ruled = sides.iter().filter(|[a, b]| (a[1 - along] - b[1 - along]).abs() < SLACK / 2.0);
    let mut all: Vec<(f32, [f32; 2])> = ruled.map(|side| (side[0][1 - along], span(bounds(side), along))).collect();
    all.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut whole: Vec<(f32, [f32; 2])> = Vec::new();
    for row in all.chunk_by_mut(|a, b| b.0 - a.0 < SLACK / 2.0) {
        row.sort_by(|a, b| a.1[0].total_cmp(&b.1[0]));
        for (number, &(at, own)) in row.iter().enumerate() {
            match whole.last_mut().filter(|last| number > 0 && own[0] - last.1[1] < SLACK) {
                Some(last) => last.1[1] = last.1[1].max(own[1]),
                None => whole.push((at, own)),
            }
        }
    }
    whole
}

fn are_even(cuts: &[f32]) -> bool {
    let parts = || cuts.windows(2).map(|pair| pair[1] - pair[0]);
    parts().fold(0.0, f32::max) < (1.0 + EQUAL) * parts().fold(f32::MAX, f32::min) + 0.5
}

pub fn grid(scene: &Scene, phrases: Phrases) -> Sentences {
    /// Fewer squares each way are the parts of a fraction.
    const FEWEST: usize = 5;
    let (sides, whole) =
        (sides(scene), Rect::around(scene.shapes.iter().map(|shape| bounds(&shape.points))).unwrap_or_default());
    let [rows, columns] = [0, 1].map(|along| {
        let [low, high] = span(whole, along);
        distinct(
            edges(&sides, along).into_iter().filter(|(_, own)| own[1] - own[0] > 0.9 * (high - low)).map(|(at, _)| at),
            SLACK,
        )
    });
    let is_ruled = |side: &[Point; 2]| (0..2).any(|axis| (side[0][axis] - side[1][axis]).abs() < SLACK / 2.0);
    let is_plain = scene.shapes.iter().all(|shape| !shape.is_filled)
        && sides.iter().all(is_ruled)
        && scene.labels.iter().all(|label| label.rect.is_none_or(|rect| !whole.holds_centre_of(rect)));
    if rows.len().min(columns.len()) <= FEWEST || !are_even(&rows) || !are_even(&columns) || !is_plain {
        return Vec::new();
    }
    vec![
        phrases
            .say("A blank grid, {} squares across and {} down.", &[&count(columns.len() - 1), &count(rows.len() - 1)]),
    ]
}

/// One strip or circle.
struct Whole {
    rect: Rect,
    is_round: bool,
    /// A point in each part.
    parts: Vec<Point>,
    /// More than one where like strips lie one on another.
    rows: usize,
    are_equal: bool,
}

pub fn fractions(scene: &Scene, phrases: Phrases) -> Sentences {
    let sides = sides(scene);
    let mut wholes = circles(scene, &sides);
    if wholes.is_empty() {
        wholes = strips(&sides);
    }
    // The blank between two strips is none.
    let has_label = |rect: Rect| scene.labels.iter().flat_map(|label| label.rect).any(|own| rect.holds_centre_of(own));
    wholes.retain(|whole| whole.parts.len() > 1 || whole.is_round || has_label(whole.rect));
    let is_explained = |shape: &&Shape| {
        wholes.iter().any(|whole| whole.rect.grown(SLACK, SLACK).holds_centre_of(bounds(&shape.points)))
    };
    let ink = |shapes: &mut dyn Iterator<Item = &Shape>| shapes.map(|shape| length(&course(shape))).sum::<f32>();
    let parts: usize = wholes.iter().map(|whole| whole.parts.len()).sum();
    let is_shaded = scene.shapes.iter().any(|shape| shape.is_filled && shape.kind != ShapeKind::Point);
    let is_in_words = |label: &mathlift_document::SceneLabel| {
        label.rect.is_some_and(|rect| wholes.iter().any(|whole| whole.rect.holds_centre_of(rect)))
            && !is_shaded
            && !crate::labels::text(&label.content).contains('/')
    };
    if !wholes.iter().any(|whole| whole.parts.len() > 1 && (whole.are_equal || is_shaded))
        || wholes.iter().any(|whole| !whole.are_equal && !whole.is_round)
        || ink(&mut scene.shapes.iter().filter(is_explained)) < EXPLAINED * ink(&mut scene.shapes.iter())
        || scene.shapes.iter().filter(is_explained).count() > 6 * parts + 4
        || scene.labels.iter().any(is_in_words)
        || wholes.len() > MOST_TOLD
    {
        return Vec::new();
    }
    wholes.dedup_by(|next, last| {
        let (upper, lower) = (last.rect, next.rect);
        let misses = [
            upper.left - lower.left,
            upper.right - lower.right,
            upper.bottom - lower.top,
            upper.height() / last.rows as f32 - lower.height(),
        ];
        let is_row = !last.is_round
            && last.parts.len() == last.rows * next.parts.len()
            && misses.iter().all(|miss| miss.abs() < SLACK);
        if is_row {
            (last.rect, last.rows) = (upper.union(lower), last.rows + 1);
            last.parts.append(&mut next.parts);
        }
        is_row
    });
    wholes.iter().flat_map(|whole| told(whole, scene, phrases)).collect()
}

fn told(whole: &Whole, scene: &Scene, phrases: Phrases) -> Sentences {
    let thing = match whole.rows {
        1 => phrases.say(if whole.is_round { "A circle" } else { "A strip" }, &[]),
        rows => phrases.say("A rectangle of {} rows", &[&count(rows)]),
    };
    let sentence = match (whole.parts.len(), whole.are_equal) {
        (1, _) => "{} is not divided.",
        (_, true) => "{} is divided into {} equal parts.",
        (_, false) => "{} is divided into {} parts that are not all equal.",
    };
    let mut said = vec![phrases.say(sentence, &[&thing, &count(whole.parts.len())])];
    let is_area = |shape: &&Shape| matches!(shape.kind, ShapeKind::Polygon | ShapeKind::Ellipse);
    let colour = |&at: &Point| {
        let covering: Vec<&Shape> =
            scene.shapes.iter().filter(is_area).filter(|shape| encloses(&course(shape), at)).collect();
        covering
            .iter()
            .rev()
            .find(|shape| shape.is_filled || shape.colour == PAPER)
            .filter(|shape| shape.is_filled)
            .map(|shape| shape.colour)
    };
    let mut colours: Vec<u8> = whole.parts.iter().filter_map(colour).collect();
    colours.sort_unstable();
    let counts: Vec<Vec<Inline>> = colours.chunk_by(|a, b| a == b).map(|same| count(same.len())).collect();
    match counts.len() {
        0 => {}
        1 => said.push(phrases.say("Shaded parts: {}.", &[&counts[0]])),
        _ => said.push(phrases.say("Parts in each of its colours: {}.", &[&phrases.list(counts)])),
    }
    said
}

/// From the top down.
fn strips(sides: &[[Point; 2]]) -> Vec<Whole> {
    let (level, upright) = (edges(sides, 0), edges(sides, 1));
    let strip = |(number, &(top, own)): (usize, &(f32, [f32; 2]))| {
        let &(bottom, under) = level[number + 1..]
            .iter()
            .find(|(at, other)| *at > top + 2.0 * SLACK && span_gap(own, *other) < -2.0 * SLACK)?;
        let shared = [own[0].max(under[0]) - SLACK, own[1].min(under[1]) + SLACK];
        let divides = |(at, own): &&(f32, [f32; 2])| {
            (shared[0]..=shared[1]).contains(at) && own[0] < top + SLACK && own[1] > bottom - SLACK
        };
        let cuts = distinct(upright.iter().filter(divides).map(|(at, _)| *at), SLACK);
        let parts: Vec<Point> = cuts.windows(2).map(|pair| [(pair[0] + pair[1]) / 2.0, (top + bottom) / 2.0]).collect();
        (!parts.is_empty()).then(|| Whole {
            rect: Rect::new(cuts[0], top, cuts[parts.len()], bottom),
            is_round: false,
            rows: 1,
            parts,
            are_equal: are_even(&cuts),
        })
    };
    level.iter().enumerate().filter_map(strip).collect()
}

/// Drawn as a rim with radii, or as sectors.
fn circles(scene: &Scene, sides: &[[Point; 2]]) -> Vec<Whole> {
    /// So many places round a rim must have ink.
    const SAMPLES: usize = 16;
    let rims = scene.shapes.iter().filter(|shape| shape.kind == ShapeKind::Ellipse).map(|shape| bounds(&shape.points));
    let sectors = scene
        .shapes
        .iter()
        .filter(|shape| shape.kind == ShapeKind::Polygon && shape.points.len() > 6)
        .filter_map(|shape| {
            let points = &shape.points;
            let radii =
                |at: usize| [1, points.len() - 1].map(|step| distance(points[at], points[(at + step) % points.len()]));
            let hub = least(0..points.len(), -5.0 * SLACK, |at| -radii(*at)[0].min(radii(*at)[1]))?;
            Some(Rect::centred(points[hub][0], points[hub][1], 2.0 * radii(hub)[0], 2.0 * radii(hub)[0]))
        });
    let courses: Vec<Vec<Point>> = scene.shapes.iter().map(course).filter(|points| !points.is_empty()).collect();
    let mut found: Vec<Whole> = Vec::new();
    for rect in rims
        .chain(sectors)
        .filter(|rect| (rect.width() - rect.height()).abs() < 0.06 * rect.width())
        .take(5 * MOST_TOLD)
    {
        let (hub, radius) = (centre(rect), rect.width() / 2.0);
        let on_circle = |degrees: f32, share: f32| {
            moved(hub, [degrees.to_radians().cos(), degrees.to_radians().sin()], share * radius)
        };
        let is_inked = |sample: usize| {
            courses.iter().any(|points| {
                distance_to_line(points, on_circle(sample as f32 * 360.0 / SAMPLES as f32, 1.0)) < 0.08 * radius
            })
        };
        if found.iter().any(|done| done.rect.likeness(rect) > 0.5) || !(0..SAMPLES).all(is_inked) {
            continue;
        }
        let spokes = sides.iter().filter(|[a, b]| distance_to_segment(*a, *b, hub) < 0.08 * radius).flatten();
        let tips = spokes.filter(|tip| (distance(**tip, hub) - radius).abs() < 0.1 * radius);
        let mut cuts = distinct(
            tips.map(|tip| ((tip[1] - hub[1]).atan2(tip[0] - hub[0]).to_degrees() + 363.0) % 360.0 - 3.0),
            3.0,
        );
        let are_equal = cuts.len() < 2 || are_even(&[&cuts[..], &[cuts[0] + 360.0]].concat());
        cuts.extend(cuts.first().map(|first| first + 360.0));
        let parts: Vec<Point> = cuts.windows(2).map(|pair| on_circle((pair[0] + pair[1]) / 2.0, 0.7)).collect();
        found.push(Whole {
            rect,
            is_round: true,
            rows: 1,
            parts: if parts.is_empty() { vec![hub] } else { parts },
            are_equal,
        });
    }
    found
}
