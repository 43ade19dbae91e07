//! What each glyph of a font really is: what the font claims, checked once against the glyph's shape.

use std::collections::HashMap;
use std::rc::Rc;

use kurbo::{Affine, BezPath, Shape};
use mathlift_scan::ModelError;
use mathlift_scan::reader::{CLASSES, Likeness, Reader};
use mathlift_symbols::Face;
use unicode_normalization::UnicodeNormalization;

use crate::characters::{is_meaningless, plain};
use crate::drawing::{Design, UNITS_PER_EM, rect};
use crate::raster::{FILLED, look_at};

/// A claim is believed unless its shape gives it less chance than this.
const LEAST_SUPPORT: f32 = 0.003;
/// Characters that only their size or place tells apart. A shape cannot speak against a claim within its group.
const ALIKE: &[&str] = &[
    ".⋅˙∙",
    ",’‘′´`",
    "-−–—─¯",
    "lI1|ı",
    "oO0∘˚",
    "×xX",
    "∑Σ",
    "∏Π⊓",
    "∧Λˆ⋀",
    "∨⋁vˇ",
    "∪⋃U",
    "∩⋂",
    "∼˜",
    "→⟶⃗",
    "←⟵",
    "⇒⟹",
    "⇔⟺",
    "Δ△",
    "⊕⨁",
    "⊗⨂",
    "⊙⨀",
    "⊔⨆",
    "⊤T⊺",
    "∈ϵ",
    "vυν",
    "\"”“¨",
    "∐⨿",
    "ϵε",
    "ϕφ",
    "∅ø",
    "≤⩽",
    "≥⩾",
    "⋄◊♢",
    "⋆★∗",
    "⊎⨄",
    "aα",
    "/′↗",
    "\\↘↖",
    "≪⋘",
    "<⟨",
    ">⟩",
];

#[derive(Clone, Debug)]
pub struct Identity {
    /// More than one character for a ligature.
    pub characters: Vec<char>,
    pub face: Face,
    /// It is used in formulas only.
    pub is_math: bool,
    pub certainty: f32,
    pub candidates: Vec<(Option<char>, f32)>,
    /// The font did not say what it is, or said what its shape denies.
    pub is_by_shape: bool,
}

/// A design's identity if its font is believed, and what its shape says where that differs.
pub struct Opinions {
    pub claimed: Option<Identity>,
    pub seen: Identity,
    pub is_denied: bool,
}

pub struct Identities<'r> {
    reader: &'r Reader,
    opinions: HashMap<u128, Rc<Opinions>>,
    compounds: HashMap<Vec<u128>, Rc<Likeness>>,
}

impl<'r> Identities<'r> {
    pub fn new(reader: &'r Reader) -> Identities<'r> {
        Identities { reader, opinions: HashMap::new(), compounds: HashMap::new() }
    }

    /// `em` is the size of the type in the design's own units.
    pub fn of(&mut self, design: &Design, em: f64) -> Result<Rc<Opinions>, ModelError> {
        let key = design.key ^ (u128::from(em.to_bits()) << 64);
        if let Some(known) = self.opinions.get(&key) {
            return Ok(known.clone());
        }
        let likeness = self.look_at(&(Affine::scale_non_uniform(1.0 / em, -1.0 / em) * &design.outline))?;
        Ok(self.opinions.entry(key).or_insert(Rc::new(opinions(design, &likeness, em))).clone())
    }

    /// The likeliest of `allowed` for several designs put together. `outline` is in ems, with y downward.
    pub fn of_compound(
        &mut self,
        keys: Vec<u128>,
        outline: impl FnOnce() -> BezPath,
        allowed: impl Fn(char) -> bool,
    ) -> Result<Option<(char, f32)>, ModelError> {
        if !self.compounds.contains_key(&keys) {
            self.compounds.insert(keys.clone(), Rc::new(self.look_at(&outline())?));
        }
        let characters = self.compounds[&keys].characters.iter().filter(|(character, _)| allowed(*character));
        Ok(characters.copied().max_by(|a, b| a.1.total_cmp(&b.1)))
    }

    /// `outline` is in ems, with y downward.
    fn look_at(&self, outline: &BezPath) -> Result<Likeness, ModelError> {
        look_at(self.reader, [(outline, FILLED)], rect(outline.bounding_box()), 1.0)
    }
}

fn is_alike(a: char, b: char) -> bool {
    let base = |letter: char| letter.nfd().next().unwrap_or(letter).to_lowercase().next();
    base(a) == base(b) || ALIKE.iter().any(|group| group.contains(a) && group.contains(b))
}

fn opinions(design: &Design, likeness: &Likeness, em: f64) -> Opinions {
    let font = &design.font;
    let mut ranked = likeness.characters.clone();
    ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
    let support =
        |claim: char| ranked.iter().filter(|(seen, _)| is_alike(claim, *seen)).map(|(_, chance)| chance).sum::<f32>();
    let shape = by_place(ranked.first().map_or('?', |(character, _)| *character), design, em);
    // A math font may hold any alphabet under any name.
    let face = match font.face {
        Some(named) if named.is_mathematical() || !font.is_math => named,
        Some(_) if likeness.face.is_mathematical() && likeness.face_certainty > 0.5 => likeness.face,
        Some(named)
            if likeness.face_certainty < 0.9
                || matches!(likeness.face, Face::Roman | Face::Italic | Face::SmallCaps) =>
        {
            named
        }
        Some(named) if named != Face::Roman => named,
        _ => likeness.face,
    };
    let others = ranked.iter().filter(|(other, chance)| *chance > 0.02 && !is_alike(shape, *other)).take(3);
    let seen = Identity {
        characters: vec![shape],
        face,
        is_math: font.is_math || face.is_mathematical(),
        certainty: support(shape).min(1.0),
        candidates: others.map(|&(other, chance)| (Some(other), chance)).collect(),
        is_by_shape: true,
    };

    let text = design
        .text
        .as_deref()
        .unwrap_or_default()
        .nfc()
        .filter(|character| !('\u{fe00}'..='\u{fe0f}').contains(character));
    let claims: Vec<(char, Option<Face>)> = text.map(|character| plain(character, font.is_math)).collect();
    let is_junk = |character: char| {
        is_meaningless(character)
            || (font.is_math && ('\u{a1}'..'\u{100}').contains(&character) && !CLASSES.contains(&character))
    };
    if claims.len() != 1 || support(claims[0].0) < 0.05 { eprintln!("OP {} code={:x} text={:?} cls={} sup={:.3} seen={} {:.2} w={:.2} h={:.2}", font.name, design.code, design.text, claims.first().is_some_and(|c| CLASSES.contains(&c.0)), claims.first().map_or(0.0, |c| support(c.0)), shape, seen.certainty, design.ink.width()/em, design.ink.height()/em); }
    if claims.is_empty() || claims.iter().any(|(character, _)| is_junk(*character)) {
        return Opinions { claimed: None, seen, is_denied: true };
    }
    let (first, carried) = claims[0];
    let is_denied = claims.len() == 1
        && carried.is_none()
        && CLASSES.contains(&first)
        && support(first) < LEAST_SUPPORT
        && seen.certainty > 0.6;
    let claimed = Identity {
        characters: claims.iter().map(|(character, _)| enlarged(*character, design, em)).collect(),
        face: carried.unwrap_or(face),
        is_math: font.is_math || carried.is_some(),
        certainty: 1.0,
        candidates: Vec::new(),
        is_by_shape: false,
    };
    Opinions { claimed: Some(claimed), seen, is_denied }
}

/// Settles, by height above the baseline, what a shape alone cannot.
fn by_place(shape: char, design: &Design, em: f64) -> char {
    let (bottom, top) = (design.ink.y0 / em, design.ink.y1 / em);

    match shape {
        '.' | '⋅' | '˙' if bottom < 0.1 => '.',
        '.' | '⋅' | '˙' => {
            if bottom < 0.4 {
                '⋅'
            } else {
                '˙'
            }
        }
        ',' | '’' => {
            if bottom < 0.1 {
                ','
            } else {
                '’'
            }
        }
        '∼' | '˜' => {
            if bottom < 0.42 && !(design.font.is_math && top > 0.55) {
                '∼'
            } else {
                '˜'
            }
        }
        '─' | '¯' | '−' | '–' if bottom > 0.42 => '¯',
        '─' | '¯' => '−',
        _ => enlarged(shape, design, em),
    }
}

/// In TeX's fonts, a large operator hangs below its origin.
fn enlarged(character: char, design: &Design, em: f64) -> char {
    let hangs = em == UNITS_PER_EM && design.ink.y1 / em < 0.15 && design.ink.y0 / em < -0.7;
    let large =
        "Σ∑ Π∏ ∪⋃ ∩⋂ ∨⋁ ∧⋀ ⊕⨁ ⊗⨂ ⊙⨀ ⊔⨆ ⊎⨄".split(' ').find_map(|pair| pair.strip_prefix(character)?.chars().next());
    large.filter(|_| hangs).unwrap_or(character)
}
