//! A formula as it will look, sound and feel.

use anyhow::Result;
use mathlift_braille::{Settings, formula_cells, to_unicode};
use mathlift_document::{Formula, Math};
use mathlift_meaning::Context;
use mathlift_notation::mathml;
use mathlift_speech::{Phrasing, spoken_as, written};
use serde_json::{Value, json};

/// The document's habits and the chosen braille.
#[derive(Clone, Copy)]
pub struct Manner<'a> {
    pub context: &'a Context,
    pub braille: &'a Settings,
}

pub fn dots(cells: &str) -> String {
    cells.lines().map(to_unicode).collect::<Vec<_>>().join("\n")
}

pub fn formula(formula: &Formula, manner: Manner) -> Result<Value> {
    let meaning = manner.context.meaning(formula);
    let speech = written(&spoken_as(formula, &meaning, Phrasing::default()));
    let braille = dots(&formula_cells(&meaning.math, manner.braille)?);
    Ok(json!({ "mathml": mathml(&formula.math, true), "speech": speech, "braille": braille }))
}

/// The parts of a node, each with what it is to the node.
fn parts(math: &Math) -> Vec<(String, &Math)> {
    let names: &[&str] = match math {
        Math::Scripts { below: None, .. } => &["base", "superscript"],
        Math::Scripts { .. } => &["base", "subscript", "superscript"],
        Math::Limits { below: None, .. } => &["base", "above"],
        Math::Limits { .. } => &["base", "below", "above"],
        Math::Prescripts { below: None, .. } => &["left superscript", "base"],
        Math::Prescripts { above: None, .. } => &["left subscript", "base"],
        Math::Prescripts { .. } => &["left subscript", "left superscript", "base"],
        Math::Fraction { line: Some(_), .. } => &["numerator", "denominator"],
        Math::Fraction { .. } => &["above", "below"],
        Math::Radical { index: None, .. } => &["under the root"],
        Math::Radical { .. } => &["index", "under the root"],
        Math::Accent { .. } => &["under the accent"],
        Math::Fenced { .. } => &["inside the brackets"],
        Math::Table { rows, .. } => {
            let cells = (1..).zip(rows).flat_map(|(row, cells)| {
                (1..).zip(cells).map(move |(column, cell)| (format!("row {row}, column {column}"), cell))
            });
            return cells.collect();
        }
        _ => &[],
    };
    let children = math.children();
    let name =
        |at: usize| names.get(at).map_or(format!("part {} of {}", at + 1, children.len()), |name| name.to_string());
    children.iter().enumerate().map(|(at, child)| (name(at), *child)).collect()
}

/// The part that `path` leads to, or `None` if there is none.
pub fn part(math: &Math, path: &[usize], manner: Manner) -> Result<Option<Value>> {
    let found =
        path.iter().try_fold(("the whole formula".to_string(), math), |(_, math), &at| parts(math).into_iter().nth(at));
    let described = |(name, part): (String, &Math)| {
        let mut value = formula(&part.clone().into(), manner)?;
        value["name"] = name.into();
        Ok(value)
    };
    found.map(described).transpose()
}
