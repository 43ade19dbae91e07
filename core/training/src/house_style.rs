//! The fonts and habits of one imagined printer.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use fastrand::Rng;
use mathlift_symbols::Face;

use crate::chance::Chance;
use crate::specimen::{Key, Usage};
use crate::typeface::{Shape, Typeface};
use crate::{foundry, old_signs};

/// Lengths are in ems of the size in use.
pub struct HouseStyle<'a> {
    prose: &'a Typeface,
    math: &'a Typeface,
    /// Supplies the symbols that `math` lacks.
    spare: &'a Typeface,
    /// A printer's signs came from several foundries; some come from this one.
    borrowed: &'a Typeface,
    /// How far the designs stray from their fonts, from 0 to 1.
    recutting: f32,
    cut: RefCell<HashMap<Key, Option<Rc<Shape>>>>,
    pub is_tex: bool,
    /// Decides among the shapes of synonyms, once for the whole page.
    variant: usize,
    /// Metal type had no italic of its own for mathematics, and a typewriter had none at all.
    pub math_uses_prose_letters: bool,
    has_script_designs: bool,
    pub is_typewriter: bool,
    /// Of full size, scripts, and scripts of scripts.
    pub sizes: [f32; 3],
    pub subscript_drop: f32,
    pub superscript_rise: f32,
    pub operator_spacing: f32,
    pub italic_correction: f32,
    pub letter_spacing: f32,
    pub rule_thickness: f32,
    pub leading: f32,
    pub has_ligatures: bool,
    /// Of each glyph from its right place.
    pub scatter: f32,
}

impl<'a> HouseStyle<'a> {
    pub fn random(typefaces: &'a [Typeface], rng: &mut Rng) -> HouseStyle<'a> {
        let prose = by_share(typefaces, rng, |_| true);
        let has_math = |typeface: &Typeface| typeface.setup.has_math();
        let math = if has_math(prose) && rng.chance(0.85) { prose } else { by_share(typefaces, rng, has_math) };
        let is_typewriter = prose.setup.is_typewriter();
        let is_tex = has_math(prose) && rng.chance(0.55);
        let mut vary = |tex: f32, low: f32, high: f32| {
            if is_tex { tex + rng.around_zero((high - low) / 20.0) } else { rng.between(low, high) }
        };
        let script = vary(0.715, 0.54, 0.8);
        let mut style = HouseStyle {
            prose,
            math,
            spare: &typefaces[0],
            sizes: [1.0, script, script * vary(0.74, 0.7, 0.9)],
            subscript_drop: vary(0.15, 0.11, 0.28),
            superscript_rise: vary(0.385, 0.3, 0.48),
            operator_spacing: vary(1.0, -0.1, 1.5).max(0.1),
            italic_correction: vary(1.0, 0.2, 1.0),
            letter_spacing: vary(0.0, -0.025, 0.04),
            rule_thickness: vary(0.045, 0.03, 0.07),
            leading: vary(1.2, 1.05, 1.55),
            scatter: vary(0.0, -0.006, 0.014).max(0.0),
            variant: rng.usize(..),
            borrowed: if is_tex { math } else { by_share(typefaces, rng, has_math) },
            recutting: if is_tex { *rng.pick(&[0.0, 0.0, 0.4]) } else { rng.between(0.3, 1.0) },
            cut: RefCell::default(),
            is_tex,
            math_uses_prose_letters: !is_tex && (is_typewriter || rng.chance(0.7)),
            has_script_designs: is_tex || rng.bool(),
            is_typewriter,
            has_ligatures: !is_typewriter && rng.chance(0.8),
        };
        if is_typewriter {
            style.sizes = [1.0, 0.95, 0.9];
            style.subscript_drop = rng.between(0.28, 0.45);
            style.superscript_rise = rng.between(0.38, 0.5);
            style.leading = rng.between(1.3, 2.0);
        }
        style
    }

    /// The shape of a prose character, and the face that it really has.
    pub fn prose_shape(&self, character: char, face: Face) -> Option<(Rc<Shape>, Face)> {
        let find = |face: Face| Some((self.shape_in(self.prose, character, face, Usage::Prose)?, face));
        let (shape, face) = find(face).or_else(|| find(Face::Roman))?;
        Some((shape, if self.is_typewriter && face == Face::Roman { Face::Typewriter } else { face }))
    }

    /// The shape of a math character, and the face that it really has.
    pub fn math_shape(&self, character: char, face: Option<Face>, level: u8) -> Option<(Rc<Shape>, Face)> {
        let is_italic = character.is_ascii_alphabetic() && !self.is_typewriter;
        let usual = if is_italic { Face::Italic } else { Face::Roman };
        let face = face.unwrap_or(usual);
        let is_in_prose_font = character.is_ascii_alphanumeric() || "()[],;.:".contains(character);
        if self.math_uses_prose_letters && is_in_prose_font && !face.is_mathematical() {
            return self.prose_shape(character, if character.is_ascii_alphanumeric() { face } else { usual });
        }
        if !self.is_tex
            && self.dice(character).u8(..3) > 0
            && let Some(shape) = old_signs::sign(character, &mut self.dice(character).fork())
        {
            return Some((Rc::new(shape), Face::Roman));
        }
        let usage = Usage::Math(if self.has_script_designs { level } else { 0 });
        let find = |face: Face| {
            let is_borrowed =
                (face.is_mathematical() || !character.is_ascii_alphanumeric()) && self.dice(character).bool();
            let fonts = [if is_borrowed { self.borrowed } else { self.math }, self.spare];
            let shape = fonts.iter().find_map(|font| self.shape_in(font, character, face, usage));
            Some((shape?, face))
        };
        find(face).or_else(|| find(usual))
    }

    /// The enlarged forms of a symbol, from small to large.
    pub fn enlarged(&self, character: char) -> Vec<Rc<Shape>> {
        (0..6).filter_map(|size| self.shape_in(self.math, character, Face::Roman, Usage::Enlarged(size))).collect()
    }

    /// The same for one character all over the page.
    fn dice(&self, character: char) -> Rng {
        Rng::with_seed(self.variant as u64 ^ u64::from(character).wrapping_mul(0x9e37_79b9_7f4a_7c15))
    }

    fn shape_in(&self, typeface: &Typeface, character: char, face: Face, usage: Usage) -> Option<Rc<Shape>> {
        let shapes = typeface.shapes.get(&(character, face, usage))?;
        let shape = &shapes[self.variant % shapes.len()];
        if self.recutting == 0.0 {
            return Some(shape.clone());
        }
        let recut = || foundry::recut(shape, character, self.recutting, &mut self.dice(character)).map(Rc::new);
        self.cut.borrow_mut().entry((character, face, usage)).or_insert_with(recut).clone()
    }
}

fn by_share<'a>(typefaces: &'a [Typeface], rng: &mut Rng, fits: impl Fn(&Typeface) -> bool) -> &'a Typeface {
    let most = typefaces.iter().map(|typeface| typeface.setup.share).max().unwrap_or(1);
    loop {
        let typeface = rng.pick(typefaces);
        if fits(typeface) && rng.u32(..most) < typeface.setup.share {
            return typeface;
        }
    }
}
