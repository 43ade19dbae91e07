//! Makes each unit's symbol one upright identifier.

use mathlift_document::{Face, Math, Meant};

use super::text::add_script;
use crate::chemistry::{is_reaction, substance};
use crate::clues::{Clues, Within};
use crate::items::{in_parentheses, is_one_of, is_operand, nucleus, upright};
use crate::units::{self, unit_name};

/// In items. No unit is longer.
const LONGEST: usize = 12;
/// These are words or functions too.
const WORDS: [&str; 4] = ["in", "min", "sec", "rad"];
/// What comes first in a product of units that has lost its thin blank, such as "Nm".
const FIRST_FACTORS: [&str; 12] = ["kg", "kN", "kJ", "km", "cm", "mol", "rad", "N", "J", "W", "m", "g"];
const LATER_FACTORS: [&str; 11] = ["m", "s", "h", "kg", "g", "mol", "K", "cm", "dm", "L", "C"];

pub fn units(items: Vec<Math>, within: Within, clues: &mut Clues) -> Vec<Math> {
    let takes_italic = clues.means(Meant::Units);
    if !items.iter().any(|item| could_be_unit(item, takes_italic) && !matches!(item, Math::Operator(_)))
        || is_reaction(&items)
    {
        return items;
    }
    let mut row: Vec<Math> = Vec::with_capacity(items.len());
    let mut rest = items.into_iter();
    while let Some(first) = rest.as_slice().first() {
        let ahead = rest.as_slice();
        let is_after_amount = row.last().is_some_and(|last| {
            is_one_of(last, "°")
                || (is_operand(last)
                    && !matches!(nucleus(last), Math::Function(_))
                    && !could_be_unit(last, takes_italic))
        });
        let is_in_place = is_after_amount || row.last().map_or(within == Within::Line, |last| is_one_of(last, "/"));
        let reach = ahead.iter().take(LONGEST).take_while(|item| could_be_unit(item, takes_italic)).count();
        let reach = if is_in_place && !substance(&ahead[..reach]).is_enough() { reach } else { 0 };
        let found = (1..=reach).rev().find_map(|length| {
            let spelt = spelt(&ahead[..length])?;
            let is_alone = row.is_empty() && ahead[length..].iter().all(|item| is_one_of(item, ".,"));
            let is_clear = is_after_amount || ((is_alone || !row.is_empty()) && !is_word_or_letter(&spelt));
            (is_clear && ends_unit(&ahead[length - 1], ahead.get(length))).then_some((length, spelt))
        });
        match found {
            Some((length, spelt)) => {
                clues.upright_stands_out |=
                    matches!(nucleus(first), Math::Text(_) | Math::Function(_)) || spelt.len() > 2;
                row.extend(spelt);
                rest.nth(length - 1);
            }
            None => row.extend(rest.next()),
        }
    }
    row
}

fn could_be_unit(item: &Math, takes_italic: bool) -> bool {
    let are_all = |row: &[Math]| row.len() <= LONGEST && row.iter().all(|item| could_be_unit(item, takes_italic));
    match item {
        Math::Identifier(text, face) => *face == Face::Roman || text == "μ" || (takes_italic && text != "π"),
        Math::Function(_) | Math::Text(_) => true,
        Math::Operator(sign) => "/⋅°".contains(*sign),
        Math::Scripts { base, below: None, .. } => could_be_unit(base, takes_italic),
        Math::Fraction { above, below, .. } => are_all(above.items()) && are_all(below.items()),
        other => in_parentheses(other).is_some_and(are_all),
    }
}

fn is_word_or_letter(spelt: &[Math]) -> bool {
    matches!(spelt, [only] if matches!(nucleus(only), Math::Identifier(symbol, _)
        if symbol.chars().count() == 1 || WORDS.contains(&symbol.as_str())))
}

/// Whether `last` can be a unit with `next` after it, as the "sec" of "2 sec x" cannot.
fn ends_unit(last: &Math, next: Option<&Math>) -> bool {
    let Some(next) = next.filter(|next| is_operand(next)) else { return true };
    match (nucleus(last), nucleus(next)) {
        (Math::Text(word), next) => {
            !WORDS.contains(&word.trim()) || (word.trim() == "min" && matches!(next, Math::Number(_)))
        }
        (Math::Function(name), next) => {
            !WORDS.contains(&name.as_str())
                && matches!(next, Math::Number(_) | Math::Function(_) | Math::Identifier(_, Face::Roman))
        }
        (_, next) => matches!(next, Math::Number(_)),
    }
}

/// The same items as units, if that is all they are.
pub fn spelt(items: &[Math]) -> Option<Vec<Math>> {
    let mut speller = Speller::default();
    items.iter().try_for_each(|item| speller.item(item))?;
    speller.end_symbol(false)?;
    let stop = speller.row.last().is_some_and(|last| is_one_of(last, ".,;"));
    units::are_all(&speller.row[..speller.row.len() - usize::from(stop)]).then_some(speller.row)
}

#[derive(Default)]
struct Speller {
    row: Vec<Math>,
    /// Those of a symbol that has not ended.
    letters: String,
}

impl Speller {
    fn item(&mut self, item: &Math) -> Option<()> {
        let all = |row: &[Math]| spelt(row).map(Math::row);
        let next = match item {
            Math::Identifier(text, _) | Math::Function(text) | Math::Text(text) => return self.text(text),
            Math::Scripts { base, above: Some(above), .. } => {
                self.item(base)?;
                self.end_symbol(above.symbols().starts_with(['−', '-']))?;
                Math::scripts(self.row.pop()?, None, Some((**above).clone()))
            }
            Math::Fraction { above, below, line: line @ Some(_) } => {
                Math::Fraction { above: all(above.items())?.into(), below: all(below.items())?.into(), line: *line }
            }
            Math::Operator(_) => item.clone(),
            other => Math::fenced('(', all(in_parentheses(other)?)?, ')'),
        };
        self.end_symbol(false)?;
        self.row.push(next);
        Some(())
    }

    fn text(&mut self, mut text: &str) -> Option<()> {
        while let Some(first) = text.chars().next() {
            let mut rest = &text[first.len_utf8()..];
            match first {
                'µ' => self.letters.push('μ'),
                '\u{2126}' => self.letters.push('Ω'),
                '.' if unit_name(&format!("{}.", self.letters)).is_some() => {
                    self.letters.push(first);
                    self.end_symbol(false)?;
                }
                _ if first.is_alphabetic() => self.letters.push(first),
                _ => {
                    self.end_symbol(first == '⁻')?;
                    match add_script(text, &mut self.row) {
                        Some(after) => rest = after,
                        None if first.is_whitespace() => {}
                        None => self.row.push(Math::Operator(if first == '·' { '⋅' } else { first })),
                    }
                }
            }
            text = rest;
        }
        Some(())
    }

    /// With a negative power, "ms" is metres per second.
    fn end_symbol(&mut self, has_negative_power: bool) -> Option<()> {
        let letters = std::mem::take(&mut self.letters);
        if letters.is_empty() {
            return Some(());
        }
        if unit_name(&letters).is_some() && !(has_negative_power && letters == "ms") {
            self.row.push(upright(letters));
        } else {
            let split = |first| {
                letters.strip_prefix(first).filter(|later| LATER_FACTORS.contains(later)).map(|later| [first, later])
            };
            self.row.extend(FIRST_FACTORS.into_iter().find_map(split)?.map(upright));
        }
        Some(())
    }
}
