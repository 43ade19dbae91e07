//! Reads an SVG drawing, or a chart that is given as numbers, into a figure with its picture and its scene.
//!
//! Nothing outside the drawing is ever fetched, and no script in it is run.

mod chart;
mod drawing;
mod font;
mod picture;
mod style;
mod text;
mod values;

use mathlift_document::{Aspect, Block, BlockKind, Figure, Inline, LayoutDoubt};
use mathlift_scene::Sketch;

pub use chart::{Chart, ChartSeries, Plot, chart};
use drawing::Drawing;

/// Whether a file starts as SVG does.
pub fn is_svg(bytes: &[u8]) -> bool {
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(2000)]);
    start.trim_start_matches(['\u{feff}', ' ', '\n', '\r', '\t']).starts_with('<') && start.contains("<svg")
}

/// The error completes the sentence "the picture NAME …".
pub fn figure(svg: &str) -> Result<Block, String> {
    let drawing = Drawing::of(svg)?;
    let mut figure = Figure::new(picture::png(&drawing).ok_or("cannot be drawn")?, None);
    figure.alternative.clone_from(&drawing.title);
    let mut doubt = drawing.is_incomplete.then_some(LayoutDoubt { about: Aspect::Content, certainty: 50 });
    let labels: Vec<_> = drawing.texts.iter().map(text::Text::label).collect();
    // Where letters are only outlines, or several graphs stand together, the picture is traced instead.
    if !drawing.has_outlined_text || !labels.is_empty() {
        let paths = drawing.shapes.iter().flat_map(drawing::Shape::paths).collect();
        let mut found = mathlift_scene::read(Sketch { paths, labels: labels.clone(), ..Sketch::default() });
        match found.pop().filter(|_| found.is_empty()) {
            Some(found) => (doubt, figure.scene) = (doubt.or(found.doubt()), Some(found.scene.into())),
            None => {
                figure.lettering =
                    labels.into_iter().map(|label| label.content).collect::<Vec<_>>().join(&Inline::Space)
            }
        }
    }
    Ok(Block { id: None, kind: BlockKind::Figure(figure), doubt })
}

/// As [`mathlift_document::import::figure`], for SVG too.
pub fn linked_figure(name: &str, bytes: Result<Vec<u8>, &str>, words: &str) -> Block {
    let Some(svg) = bytes.as_ref().ok().filter(|bytes| is_svg(bytes)) else {
        return mathlift_document::import::figure(name, bytes, words).into();
    };
    match figure(&String::from_utf8_lossy(svg)) {
        Ok(mut block) => {
            if let (BlockKind::Figure(figure), false) = (&mut block.kind, words.trim().is_empty()) {
                figure.alternative = Some(text::one_line(words));
            }
            block
        }
        Err(fault) => mathlift_document::import::figure(name, Err(&fault), words).into(),
    }
}
