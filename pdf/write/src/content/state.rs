//! As much of the graphics state as tells where text is, and whether it can be seen.

use kurbo::{Affine, Rect};
use lopdf::content::Operation;

use super::fonts::FontId;
use crate::objects::{View, numbers};

const INVISIBLE: f64 = 3.0;

#[derive(Clone, Copy)]
pub struct State {
    /// To the document's points.
    pub transform: Affine,
    pub clip: Rect,
    /// Whether an image drawn now might leave something under it in sight.
    pub may_show_through: bool,
    pub font: Option<FontId>,
    pub size: f64,
    pub character_spacing: f64,
    pub word_spacing: f64,
    pub stretch: f64,
    pub rise: f64,
    leading: f64,
    mode: f64,
    fill_opacity: f64,
}

/// Where the next glyph goes, and where its line began.
#[derive(Clone, Copy, Default)]
pub struct Pen {
    pub glyph: Affine,
    line: Affine,
}

impl State {
    pub fn new(transform: Affine, paper: Rect) -> State {
        State {
            transform,
            clip: paper,
            may_show_through: false,
            font: None,
            size: 0.0,
            character_spacing: 0.0,
            word_spacing: 0.0,
            stretch: 1.0,
            rise: 0.0,
            leading: 0.0,
            mode: 0.0,
            fill_opacity: 1.0,
        }
    }

    pub fn hides_text(&self) -> bool {
        self.mode == INVISIBLE || (self.mode == 0.0 && self.fill_opacity == 0.0)
    }

    /// Follows an operator whose operands are all numbers.
    pub fn follow(&mut self, operation: &Operation, pen: &mut Pen) {
        let operands = &operation.operands;
        let first = operands.first().and_then(|first| first.as_float_f64().ok()).unwrap_or_default();
        let matrix = || numbers(operands).map_or(Affine::IDENTITY, Affine::new);
        let line = pen.line;
        let mut start_line = |line: Affine| *pen = Pen { glyph: line, line };
        match &*operation.operator {
            "cm" => self.transform *= matrix(),
            "Tc" => self.character_spacing = first,
            "Tw" => self.word_spacing = first,
            "Tz" => self.stretch = first / 100.0,
            "Ts" => self.rise = first,
            "TL" => self.leading = first,
            "Tr" => self.mode = first,
            "BT" => start_line(Affine::IDENTITY),
            "Tm" => start_line(matrix()),
            "T*" => start_line(line * Affine::translate((0.0, -self.leading))),
            operator @ ("Td" | "TD") => {
                let [x, y] = numbers(operands).unwrap_or_default();
                if operator == "TD" {
                    self.leading = -y;
                }
                start_line(line * Affine::translate((x, y)));
            }
            _ => {}
        }
    }

    /// Follows `gs`.
    pub fn adopt(&mut self, parameters: View) {
        self.fill_opacity = parameters.number("ca").unwrap_or(self.fill_opacity);
        let blends = parameters.has("BM") && !matches!(parameters.name("BM"), b"Normal" | b"Compatible");
        self.may_show_through |= self.fill_opacity < 1.0 || blends || parameters.child("SMask").is_some();
    }
}
