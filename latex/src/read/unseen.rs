//! What is typed so that it does not show in print: white on white, and the parts of slides that no step shows.

use super::reader::Reader;
use super::tokens::{Token, typed};

/// Follows what has a colour behind it.
const SHADE_END: &str = "shade@end";
/// Each with its model of colour before it.
const WHITES: [&str; 7] = ["white", "White", "rgb1,1,1", "RGB255,255,255", "HTMLFFFFFF", "HTMLffffff", "gray1"];
const SHADES_CELLS: &str = "shades:cells";

pub fn is_never_shown(overlay: &str) -> bool {
    overlay.split('|').any(|own| ["0", "beamer:0", "presentation:0", "all:0"].contains(&own.trim()))
}

impl Reader<'_> {
    /// Makes a phantom of white text, as answers are hidden. Wherever something may lie behind it, it counts as seen.
    /// Says whether the command is done with.
    pub(super) fn hide_white(&mut self, name: &str) -> bool {
        match name {
            SHADE_END => {
                self.shades = self.shades.saturating_sub(1);
                return true;
            }
            // From here on there are coloured boxes whose ends we do not know.
            "pagecolor" | "newtcolorbox" | "newtcbox" | "tcbox" | "newtcbtheorem" | "newmdenv" | "tikz" => {
                self.shades += 1
            }
            "cellcolor" | "rowcolor" | "rowcolors" | "columncolor" => {
                self.flags.insert(SHADES_CELLS.into(), true);
            }
            "colorbox" | "fcolorbox" => {
                let model = self.input.option();
                let count = if name == "colorbox" { 2 } else { 3 };
                let arguments: Vec<Vec<Token>> = (0..count).map(|_| self.input.argument()).collect();
                self.input.put_back_typed(&format!("\\{SHADE_END}"));
                arguments.into_iter().rev().for_each(|argument| self.input.put_back_group(argument));
                self.put_back_model(model);
                self.shades += 1;
            }
            "textcolor" | "color" if self.is_on_paper() => {
                let (model, colour) = (self.input.option(), self.input.argument());
                let named = typed(&[model.clone().unwrap_or_default(), colour.clone()].concat()).replace(' ', "");
                let hidden = match name {
                    _ if !WHITES.contains(&named.as_str()) => None,
                    "color" => self.input.rest_of_group(),
                    _ => Some(self.input.argument()),
                };
                let Some(hidden) = hidden else {
                    self.input.put_back_group(colour);
                    self.put_back_model(model);
                    return false;
                };
                self.input.put_back_group(hidden);
                self.input.put_back_typed("\\phantom");
                return true;
            }
            _ => {}
        }
        false
    }

    fn put_back_model(&mut self, model: Option<Vec<Token>>) {
        self.input.put_back_typed(&model.map(|model| format!("[{}]", typed(&model))).unwrap_or_default());
    }

    fn is_on_paper(&self) -> bool {
        self.shades == 0 && !self.is_slides && !(self.flow.is_cell && self.flags.contains_key(SHADES_CELLS))
    }
}
