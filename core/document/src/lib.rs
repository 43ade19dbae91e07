//! The document tree that every reader makes and every writer takes, and its saved form.

mod block;
mod diagnostic;
mod document;
mod encoding;
mod figure;
mod image;
pub mod import;
mod inline;
mod language;
mod math;
pub mod plain;
mod running_text;
pub mod sample;
mod walk;
mod writer;
pub mod xml;

pub use block::{
    Aspect, Block, BlockKind, BrailleBreak, Cell, Container, ContainerKind, DisplayRow, Exercise, ExerciseKind, Item,
    LayoutDoubt, Statement, StatementKind, Table,
};
pub use diagnostic::{Diagnostic, Location};
pub use document::{Document, Facts, Page, Source};
pub use figure::{
    Axis, Description, Direction, Figure, Numbering, Scene, SceneKind, SceneLabel, Series, Shape, ShapeKind, ShapeRole,
    Tick,
};
pub use image::{Image, ImageFormat};
pub use inline::{
    Alternative, Blank, Doubt, Formula, Gap, Inline, Level, Meant, Overrides, Picture, Place, Reading, Style, Word,
    bare_text, plain_text,
};
pub use language::Language;
pub use math::{Alignment, BlankShape, Enclosure, FractionLine, Math, Spatial, SpatialKind, SpatialRow};
pub use mathlift_symbols::{Face, Rect, SetAside, SetAsideReason};
pub use writer::{Job, NotingWriter, Progress, WriteError, Writer};
