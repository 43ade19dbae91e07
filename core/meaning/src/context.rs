//! A document's language and habits.

use std::collections::HashMap;

use mathlift_document::{Block, BlockKind, Document, Face, Inline, Math, Meant};

use crate::cues;
use crate::items::{in_parentheses, is_one_of, letter, nucleus};
use crate::numeral::{Numeral, decimal_sign};

/// Fewer letters than this show no habit of face.
const FEWEST_LETTERS: u32 = 12;
/// A numeral such as 1,250 has one vote, for the language's own sign, so that a misprint does not outvote a book.
const SURE_VOTE: i64 = 3;
/// Languages whose schools write a colon for division.
const DIVIDING_BY_COLON: [&str; 11] = ["de", "fi", "hu", "id", "it", "nb", "nl", "no", "pl", "ru", "vi"];

/// What a whole document tells of each formula in it.
#[derive(Clone, Debug, Default)]
pub struct Context {
    language: String,
    /// The votes of the numerals for a decimal comma, less those for a decimal point.
    lead_of_commas: i64,
    letters: HashMap<char, Uses>,
    faces: [u32; Face::ALL.len()],
    signs: HashMap<char, u32>,
    /// What the prose calls a formula, by its symbols. `None` if it is called two things.
    cues: HashMap<String, Option<Meant>>,
    /// How many more times the prose speaks of rays than of vectors.
    lead_of_rays: i64,
    speaks_of_figures: bool,
    speaks_of_ratios: bool,
    speaks_of_time: bool,
    has_ln: bool,
    /// Whether e is the base of natural logarithms, and i the imaginary unit.
    has_euler: bool,
    has_imaginary: bool,
}

/// How often a letter is used in each way.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Uses {
    /// As the f of f(x).
    pub applied: u32,
    /// With no bracket after it.
    pub bare: u32,
    italic: u32,
    upright: u32,
}

impl Context {
    /// For formulas that stand in no document. `language` is a BCP 47 tag.
    pub fn new(language: &str) -> Context {
        Context { language: language.to_string(), ..Context::default() }
    }

    pub fn of(document: &Document) -> Context {
        let mut context = Context::new(document.language());
        for block in document.all_blocks() {
            if let BlockKind::Display(rows) = &block.kind {
                rows.iter().for_each(|row| context.study(&row.formula.math));
            }
            Block::own_content(block).into_iter().for_each(|content| context.study_prose(content));
        }
        context
    }

    pub fn language(&self) -> &str {
        if self.language.is_empty() { "en" } else { &self.language }
    }

    pub fn numeral(&self, text: &str) -> Numeral {
        Numeral::of(text, self.decimal_sign())
    }

    /// Whether this face sets the letter apart from the same letter elsewhere in the document.
    pub fn is_telling(&self, letter: char, face: Face) -> bool {
        let uses = self.uses(letter);
        match face {
            Face::Italic => false,
            _ if face == self.usual_face() => false,
            Face::Roman | Face::SmallCaps => letter.is_ascii() && uses.italic >= uses.upright.max(1),
            _ => true,
        }
    }

    /// How often the formulas have this sign or letter.
    pub fn count(&self, symbol: char) -> u32 {
        let uses = self.uses(symbol);
        self.signs.get(&symbol).copied().unwrap_or(uses.bare + uses.applied)
    }

    /// Whether the document shows that this letter, e or i, is the constant.
    pub fn is_constant(&self, letter: char) -> bool {
        (letter == 'e' && (self.has_euler || self.has_ln)) || (letter == 'i' && self.has_imaginary)
    }

    pub fn has_ln(&self) -> bool {
        self.has_ln
    }

    /// Whether two capitals side by side may be a length.
    pub fn speaks_of_figures(&self) -> bool {
        self.speaks_of_figures || self.count('∠') + self.count('△') > 0
    }

    pub(crate) fn decimal_sign(&self) -> char {
        match self.lead_of_commas {
            0 => decimal_sign(self.language()),
            1.. => ',',
            _ => '.',
        }
    }

    /// That of variables. Many worksheets have no italic.
    pub(crate) fn usual_face(&self) -> Face {
        let all: u32 = self.faces.iter().sum();
        let is_usual = |face: &Face| all >= FEWEST_LETTERS && 2 * self.faces[*face as usize] > all;
        [Face::Roman, Face::Sans].into_iter().find(is_usual).unwrap_or(Face::Italic)
    }

    pub(crate) fn uses(&self, letter: char) -> Uses {
        self.letters.get(&letter).copied().unwrap_or_default()
    }

    pub(crate) fn cue(&self, math: &Math) -> Option<Meant> {
        takes_cue(math).then(|| *self.cues.get(&math.symbols())?)?
    }

    /// Whether an arrow over two points makes a ray, or else a vector. `None` if the prose does not tell.
    pub(crate) fn has_rays(&self) -> Option<bool> {
        (self.lead_of_rays != 0).then_some(self.lead_of_rays > 0)
    }

    /// Whether a colon that could be a clock's is not.
    pub(crate) fn has_only_ratios(&self) -> bool {
        self.speaks_of_ratios && !self.speaks_of_time
    }

    pub(crate) fn divides_by_colon(&self) -> bool {
        DIVIDING_BY_COLON.contains(&self.language().split('-').next().unwrap_or_default())
    }

    fn study_prose(&mut self, content: &[Inline]) {
        for (at, inline) in content.iter().enumerate() {
            match inline {
                Inline::Link { content, .. } => self.study_prose(content),
                Inline::Word(word) => match word.text.trim_end_matches(['.', ',', 's']) {
                    "ray" | "Ray" => self.lead_of_rays += 1,
                    "vector" | "Vector" | "Vektor" | "Vektoren" | "vecteur" => self.lead_of_rays -= 1,
                    "imaginary" | "Imaginary" | "imaginäre" | "imaginaire" | "imaginario" => self.has_imaginary = true,
                    "complex" if matches!(content.get(at + 2), Some(Inline::Word(next)) if next.text.starts_with("number")) => {
                        self.has_imaginary = true
                    }
                    "ratio" | "Ratio" => self.speaks_of_ratios = true,
                    "time" | "Time" | "clock" | "o’clock" | "hour" | "minute" | "pm" | "p.m" | "a.m" => {
                        self.speaks_of_time = true
                    }
                    "triangle" | "segment" | "chord" | "Dreieck" | "triángulo" => self.speaks_of_figures = true,
                    _ => {}
                },
                Inline::Formula(formula) => {
                    self.study(&formula.math);
                    if let Some(meant) = takes_cue(&formula.math).then(|| cues::cue(content, at)).flatten() {
                        let known = self.cues.entry(formula.math.symbols()).or_insert(Some(meant));
                        known.take_if(|earlier| *earlier != meant);
                    }
                }
                _ => {}
            }
        }
    }

    fn study(&mut self, math: &Math) {
        let row = math.items();
        for (at, item) in row.iter().enumerate() {
            if let Some(letter) = letter(nucleus(item)) {
                let uses = self.letters.entry(letter).or_default();
                match row.get(at + 1).and_then(|next| in_parentheses(nucleus(next))) {
                    Some([Math::Identifier(..)]) => uses.applied += 1,
                    Some(_) => {}
                    None => uses.bare += 1,
                }
            }
            self.study_item(item);
        }
    }

    fn study_item(&mut self, item: &Math) {
        match item {
            Math::Identifier(_, face) if let Some(letter) = letter(item).filter(char::is_ascii) => {
                let uses = self.letters.entry(letter).or_default();
                uses.italic += u32::from(*face == Face::Italic);
                uses.upright += u32::from(*face == Face::Roman);
                // Capitals are upright in any book of chemistry, and in many of geometry.
                self.faces[*face as usize] += u32::from(letter.is_lowercase());
            }
            Math::Operator(sign) => *self.signs.entry(*sign).or_default() += 1,
            Math::Number(text) if text.contains(['.', ',']) => {
                match ['.', ','].map(|usual| Numeral::of(text, usual).decimal) {
                    [Some(','), Some(',')] => self.lead_of_commas += SURE_VOTE,
                    [Some('.'), Some('.')] => self.lead_of_commas -= SURE_VOTE,
                    [None, None] => {}
                    _ => self.lead_of_commas += if decimal_sign(self.language()) == ',' { 1 } else { -1 },
                }
            }
            Math::Function(name) | Math::Text(name) => self.has_ln |= name.trim() == "ln",
            Math::Scripts { base, below, above } => {
                if let (Some('e'), Some(exponent)) = (letter(base), above) {
                    self.has_euler |= exponent.any(&|part| letter(part).is_some());
                    self.has_imaginary |= exponent.items().iter().any(|item| letter(item) == Some('i'));
                }
                base.items().iter().for_each(|item| self.study_item(item));
                [below, above].into_iter().flatten().for_each(|script| self.study(script));
            }
            other => other.children().into_iter().for_each(|child| self.study(child)),
        }
    }
}

/// Whether it is all one bracket, or has a colon.
fn takes_cue(math: &Math) -> bool {
    let mut items = math.items().iter().filter(|item| !is_one_of(item, ".,;?"));
    items.clone().any(|item| is_one_of(item, ":"))
        || matches!((items.next(), items.next()), (Some(Math::Fenced { .. }), None))
}
