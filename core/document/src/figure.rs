//! A figure, and the scene that says what it shows.

use crate::{Image, Inline, Place, bare_text};

#[derive(Clone, Debug, PartialEq)]
pub struct Figure {
    pub image: Image,
    pub place: Option<Place>,
    pub caption: Vec<Inline>,
    /// The words and formulas inside the picture, but for those that the scene holds.
    pub lettering: Vec<Inline>,
    pub description: Option<Description>,
    pub scene: Option<Box<Scene>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Description {
    pub content: Vec<Inline>,
    /// Made by rule from the scene, and not by the author or another person.
    pub is_generated: bool,
}

/// Positions are in the points of the figure's page.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scene {
    pub shapes: Vec<Shape>,
    pub labels: Vec<SceneLabel>,
    pub axes: Vec<Axis>,
    pub series: Vec<Series>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    pub kind: ShapeKind,
    /// Each as x and y.
    pub points: Vec<[f32; 2]>,
    pub is_filled: bool,
    pub is_dashed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShapeKind {
    /// A dot, or a ring where it is not filled.
    Point,
    /// Straight from each point to the next.
    Line,
    /// A line with a head at its last point.
    Arrow,
    /// Smooth through its points.
    Curve,
    /// A closed line: also a bar, or a shaded region.
    Polygon,
    /// Given by two opposite corners of its box.
    Ellipse,
    GridLine,
}

/// Its words have their own places.
#[derive(Clone, Debug, PartialEq)]
pub struct SceneLabel {
    pub content: Vec<Inline>,
    /// What it names, counted from 0 in [`Scene::shapes`].
    pub shape: Option<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Axis {
    pub direction: Direction,
    pub title: Vec<Inline>,
    pub is_logarithmic: bool,
    /// They give the scale. An axis without numbers has none.
    pub ticks: Vec<Tick>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Horizontal,
    Vertical,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tick {
    /// The x of a horizontal axis's tick, or the y of a vertical one's.
    pub position: f32,
    pub value: f64,
}

/// The values read off one curve, or one set of points or bars.
#[derive(Clone, Debug, PartialEq)]
pub struct Series {
    /// As printed; it may be empty.
    pub name: Vec<Inline>,
    /// Each as x or a category, and y. They are text, so as to be no more exact than the print allows.
    pub values: Vec<[String; 2]>,
}

impl Figure {
    /// A picture with no words.
    pub fn new(image: Image, place: Option<Place>) -> Figure {
        Figure { image, place, caption: Vec::new(), lettering: Vec::new(), description: None, scene: None }
    }

    /// The description, if it is a person's and can stand where only text can.
    pub fn alternative_text(&self) -> Option<String> {
        self.description.as_ref().filter(|words| !words.is_generated).and_then(|words| bare_text(&words.content))
    }

    /// The lettering and the words of the scene, in runs that are not empty.
    pub fn all_lettering(&self) -> Vec<&[Inline]> {
        let of_scene = self.scene.iter().flat_map(|scene| scene.texts());
        [&self.lettering[..]].into_iter().chain(of_scene).filter(|run| !run.is_empty()).collect()
    }
}

impl Description {
    /// A person's, in plain words.
    pub fn of(text: &str) -> Description {
        let words: Vec<&str> = text.split_whitespace().collect();
        Description { content: Inline::words(&words.join(" ")), is_generated: false }
    }
}

impl Scene {
    /// The labels, the axes' titles and the series' names.
    pub fn texts(&self) -> impl Iterator<Item = &[Inline]> {
        let labels = self.labels.iter().map(|label| &label.content[..]);
        labels.chain(self.axes.iter().map(|axis| &axis.title[..])).chain(self.series.iter().map(|one| &one.name[..]))
    }

    /// As [`Scene::texts`].
    pub fn texts_mut(&mut self) -> impl Iterator<Item = &mut Vec<Inline>> {
        let labels = self.labels.iter_mut().map(|label| &mut label.content);
        let titles = self.axes.iter_mut().map(|axis| &mut axis.title);
        labels.chain(titles).chain(self.series.iter_mut().map(|one| &mut one.name))
    }

    /// The printed heading of each column of a table of values, and the letter to use where that is empty.
    pub fn column_headings(&self) -> [(&[Inline], &'static str); 2] {
        [(Direction::Horizontal, "x"), (Direction::Vertical, "y")].map(|(direction, letter)| {
            (self.axes.iter().find(|axis| axis.direction == direction).map_or(&[][..], |axis| &axis.title), letter)
        })
    }
}
