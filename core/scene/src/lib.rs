//! From a figure's paths and labels to its scene, and from a scene to tables of values and a description.
//!
//! A [`Sketch`] comes from a PDF, from SVG or from a traced picture. `marks` sorts its paths into lines, areas and dots.
//! `chart` looks among them for axes, scales and series; what has none is a `drawing`. `tables` and `describe` read only
//! the finished scene, so they serve again after a person has corrected it.

mod chart;
mod describe;
mod drawing;
mod join;
pub mod labels;
mod landmarks;
mod line;
mod marks;
mod palette;
mod panels;
mod phrases;
pub mod plane;
mod reader;
mod rules;
mod scale;
mod sketch;
mod tables;

use mathlift_document::{Aspect, Description, Figure, LayoutDoubt, Rect, Scene, SceneKind, ShapeKind, ShapeRole};

pub use labels::Label;
use marks::Marks;
pub use palette::PAPER;
pub use phrases::Phrases;
use plane::{bounds, centre, course, distance_to_box, least, nearest_on};
pub use scale::{Scale, set_tick, written};
pub use sketch::{Paint, Path, Picture, Sketch};

/// In per cent. Every doubt about a scene has this certainty, since none has been calibrated.
const UNSURE: u8 = 60;
/// More lines than this are a picture, and are not searched for a chart.
const MOST_LINES: usize = 6000;

/// A scene, with its tables filled in English.
pub struct Found {
    pub scene: Scene,
    /// Round its paths and labels.
    pub rect: Rect,
    /// Why it may be wrong.
    pub weakness: Option<&'static str>,
}

impl Found {
    pub fn doubt(&self) -> Option<LayoutDoubt> {
        self.weakness.map(|_| LayoutDoubt { about: Aspect::Content, certainty: UNSURE })
    }
}

/// One scene, or one for each of several graphs that stand side by side. None if nothing is drawn.
pub fn read(sketch: Sketch) -> Vec<Found> {
    let panels: Vec<Option<Found>> = panels::panels(&sketch).into_iter().map(read_whole).collect();
    if !panels.is_empty() && panels.iter().all(|panel| panel.as_ref().is_some_and(|found| found.scene.axes.len() == 2))
    {
        return panels.into_iter().flatten().collect();
    }
    read_whole(sketch).into_iter().collect()
}

fn read_whole(sketch: Sketch) -> Option<Found> {
    let rect = Rect::around(
        sketch.paths.iter().map(|path| bounds(&path.points)).chain(sketch.labels.iter().map(|label| label.rect)),
    )?;
    let marks = Marks::of(sketch);
    let (em, is_traced) = (marks.measure.em, marks.measure.is_traced());
    let charted = if marks.lines.len() > MOST_LINES { Err(marks) } else { chart::read(marks) };
    let (mut scene, weakness) = charted.unwrap_or_else(|marks| {
        let mut scene = drawing::scene(marks);
        scene.kind = describe::kind(&scene);
        if scene.kind == SceneKind::Grid {
            scene
                .shapes
                .iter_mut()
                .filter(|shape| shape.points.len() == 2)
                .for_each(|shape| shape.kind = ShapeKind::GridLine);
        }
        let is_told = !matches!(scene.kind, SceneKind::Drawing | SceneKind::Grid);
        let weakness = describe::is_partial(&scene).then_some("more is drawn than can be told");
        (scene, weakness.or((is_traced && is_told).then_some("it is described from a picture")))
    });
    // A hundredth of a point keeps the saved document short.
    let round = |length: &mut f32| *length = (*length * 100.0).round() / 100.0;
    scene.shapes.iter_mut().flat_map(|shape| &mut shape.points).flatten().for_each(round);
    scene.axes.iter_mut().flat_map(|axis| &mut axis.ticks).for_each(|tick| round(&mut tick.position));
    for rect in scene.labels.iter_mut().flat_map(|label| &mut label.rect) {
        [&mut rect.left, &mut rect.top, &mut rect.right, &mut rect.bottom].into_iter().for_each(round);
    }
    tie_labels(&mut scene, em);
    tables::fill(&mut scene, Phrases::of("en"));
    (!scene.shapes.is_empty()).then_some(Found { scene, rect, weakness })
}

/// Each label names the nearest shape, and a point sooner than a line through it.
fn tie_labels(scene: &mut Scene, em: f32) {
    let is_nameable =
        |shape: &&mathlift_document::Shape| shape.kind != ShapeKind::GridLine && shape.role != ShapeRole::Tick;
    let courses: Vec<_> = scene.shapes.iter().map(|shape| Some(shape).filter(is_nameable).map(course)).collect();
    for label in scene.labels.iter_mut().filter(|label| !label.is_title) {
        let Some(rect) = label.rect else { continue };
        let away = |at: &usize| match courses[*at].as_deref() {
            Some([point]) => distance_to_box(*point, rect) - 0.5 * em,
            Some(points @ [_, ..]) => distance_to_box(nearest_on(points, centre(rect)), rect),
            _ => f32::MAX,
        };
        label.shape = least(0..courses.len(), 1.5 * em, away);
    }
}

/// Reads the tables off the scene's shapes and axes again, and then does as [`describe`].
pub fn remake(figure: &mut Figure, language: &str) {
    if let Some(scene) = &mut figure.scene {
        tables::fill(scene, Phrases::of(language));
    }
    describe(figure, language);
}

/// Writes the description that the scene gives, in a language named by its BCP 47 tag. A person's description is kept.
pub fn describe(figure: &mut Figure, language: &str) {
    if let Some(scene) =
        figure.scene.as_ref().filter(|_| figure.description.as_ref().is_none_or(|own| own.is_generated))
    {
        let content = describe::description(scene, Phrases::of(language));
        if !content.is_empty() {
            figure.description = Some(Description { content, is_generated: true });
        }
    }
}
