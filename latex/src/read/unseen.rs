//! What is typed so that it does not show in print: white on white, and the parts of slides that no step shows.

use super::reader::Reader;
use super::tokens::{Kind, Token, typed};

/// Follows what has a colour behind it.
const SHADE_END: &str = "shade@end";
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
            "pagecolor" => self.shades += 1,
            "cellcolor" | "rowcolor" | "rowcolors" | "columncolor" => {
                self.flags.insert(SHADES_CELLS.into(), true);
            }
            "colorbox" | "fcolorbox" if !self.input.peek().is_some_and(|next| next.is('[')) => {
                let count = if name == "colorbox" { 2 } else { 3 };
                let arguments: Vec<Vec<Token>> = (0..count).map(|_| self.input.argument()).collect();
                self.input.put_back_typed(&format!("\\{SHADE_END}"));
                arguments.into_iter().rev().for_each(|argument| self.input.put_back_group(argument));
                self.shades += 1;
            }
            "textcolor" | "color"
                if self.is_on_paper() && self.input.peek().is_some_and(|next| next.kind == Kind::Open) =>
            {
                let colour = self.input.argument();
                let hidden = match name {
                    _ if !typed(&colour).trim().eq_ignore_ascii_case("white") => None,
                    "color" => self.input.rest_of_group(),
                    _ => Some(self.input.argument()),
                };
                let is_hidden = hidden.is_some();
                self.input.put_back_group(hidden.unwrap_or(colour));
                self.input.put_back_typed(if is_hidden { "\\phantom" } else { "" });
                return is_hidden;
            }
            _ => {}
        }
        false
    }

    fn is_on_paper(&self) -> bool {
        self.shades == 0 && !self.is_slides && !(self.flow.is_cell && self.flags.contains_key(SHADES_CELLS))
    }
}
