//! What is written on the page's pad.

use anyhow::Result;
use mathlift_braille::Settings;
use mathlift_document::Math;
use mathlift_ink::{InkError, Origin, Sheet};
use mathlift_notation::latex;
use serde_json::{Value, json};

use super::preview;
use crate::input::handwriting;

/// The likeliest first. There are none while the pad holds nothing to read.
pub fn candidates(strokes: &[Vec<[f64; 2]>], language: &str, braille: &Settings) -> Result<Vec<Value>> {
    let reader = handwriting::reader()?;
    let sheet = match Sheet::of(strokes) {
        Err(InkError::Empty | InkError::OnlyDots) => return Ok(Vec::new()),
        sheet => sheet?,
    };
    let described = |(math, chance): &(Math, f32)| {
        let mut forms = preview::formula(math, language, braille)?;
        (forms["text"], forms["certainty"]) = (json!(latex(math)), json!((chance * 100.0) as u8));
        Ok(forms)
    };
    let reading = reader.read_formula(&sheet.strokes, Origin::Pen)?;
    reading.candidates.iter().filter(|(math, _)| !math.any(&|part| *part == Math::Gap)).map(described).collect()
}
