//! How sure a reading is.

use mathlift_document::{Alternative, Doubt, Place};
use mathlift_symbols::{Glyph, Rect};

use crate::doubt_model::{self, Evidence, Subject};

/// No network is surer than this of anything, whatever it says.
const LEAST_DOUBT: f32 = 1e-4;
/// The most alternatives that a doubt lists.
const MOST_ALTERNATIVES: usize = 5;
const FAINTEST_ALTERNATIVE: f32 = 0.02;
/// In pixels to the em. In coarser type, primes, dots and bars can be lost without any glyph being in doubt.
const FINE_TYPE: f32 = 24.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Confidence {
    /// The chance that all of it is right.
    pub certainty: f32,
    alternatives: Vec<Rival>,
    /// The factors of the certainty that come from where its glyphs stand, and from how odd it is.
    placement: f32,
    likelihood: f32,
    glyphs: u32,
    /// By what share of [`FINE_TYPE`] its glyphs fall short of it, added up.
    coarseness: f32,
    /// Its least certain glyph, with that glyph's chance.
    weakest: Option<(f32, Rect)>,
}

/// What a glyph may be instead of what was read. `None` stands for a speck.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Rival {
    read: char,
    instead: Option<char>,
    chance: f32,
    rect: Rect,
}

impl Confidence {
    pub const SURE: Confidence = Confidence {
        certainty: 1.0,
        alternatives: Vec::new(),
        placement: 1.0,
        likelihood: 1.0,
        glyphs: 0,
        coarseness: 0.0,
        weakest: None,
    };

    pub fn of(glyph: &Glyph) -> Confidence {
        let alternatives = glyph
            .candidates
            .iter()
            .map(|&(instead, chance)| Rival { read: glyph.character, instead, chance, rect: glyph.rect })
            .collect();
        let weakest = Some((glyph.certainty, glyph.rect));
        let coarseness = (1.0 - glyph.size / FINE_TYPE).max(0.0);
        let mut confidence =
            Confidence { certainty: glyph.certainty, alternatives, glyphs: 1, coarseness, weakest, ..Confidence::SURE };
        confidence.depend_on_place(glyph.standing.map_or(1.0, |standing| standing.certainty), glyph.rect);
        confidence
    }

    /// What else the glyphs may be, with the chance of each.
    pub fn candidates(&self) -> impl Iterator<Item = (Option<char>, f32)> {
        self.alternatives.iter().map(|rival| (rival.instead, rival.chance))
    }

    /// Allows for something that is seldom printed, or seldom rightly read.
    pub fn depend_on(&mut self, chance: f32) {
        self.certainty *= chance;
        self.likelihood *= chance;
    }

    /// Allows for the chance that the glyph in `rect` stands where it has been put.
    pub fn depend_on_place(&mut self, chance: f32, rect: Rect) {
        self.placement *= chance;
        self.depend_on_glyph(chance, rect);
    }

    /// Allows for something else about the glyph in `rect`, such as its face.
    pub fn depend_on_glyph(&mut self, chance: f32, rect: Rect) {
        self.certainty *= chance;
        self.weakest = self.weakest.filter(|(least, _)| *least <= chance).or(Some((chance, rect)));
    }

    pub(crate) fn placement(&self) -> f32 {
        self.placement
    }

    pub fn include(&mut self, other: &Confidence) {
        self.certainty *= other.certainty;
        self.placement *= other.placement;
        self.likelihood *= other.likelihood;
        self.glyphs += other.glyphs;
        self.coarseness += other.coarseness;
        self.weakest = self.weakest.into_iter().chain(other.weakest).min_by(|a, b| a.0.total_cmp(&b.0));
        self.alternatives.extend(&other.alternatives);
    }

    /// What the model of doubt is told: the odds of it all, the shares of placement and of oddity in that, its length,
    /// and how coarse its type is.
    pub fn evidence(&self) -> Evidence {
        let log = |chance: f32| (chance + LEAST_DOUBT).ln();
        let odds = log(self.certainty) - log(1.0 - self.certainty.min(1.0));
        [1.0, odds, log(self.placement), log(self.likelihood), (self.glyphs as f32).ln_1p(), self.coarseness.ln_1p()]
    }

    /// For what a scan's readers have read, whose own chances are too bold.
    pub fn calibrated(self, subject: Subject) -> Confidence {
        Confidence { certainty: doubt_model::chance(subject, self.evidence()), ..self }
    }

    /// A doubt, unless the reading is at least as certain as `enough`.
    pub fn doubt(mut self, enough: f32, place: impl Fn(Rect) -> Place) -> Option<Box<Doubt>> {
        if self.certainty >= enough {
            return None;
        }
        self.alternatives.retain(|rival| rival.chance >= FAINTEST_ALTERNATIVE);
        self.alternatives.sort_by(|a, b| b.chance.total_cmp(&a.chance));
        let alternative = |&Rival { read, instead, rect, .. }: &Rival| Alternative {
            read: read.to_string(),
            instead: instead.map(String::from).unwrap_or_default(),
            place: Some(place(rect)),
        };
        let alternatives = self.alternatives.iter().take(MOST_ALTERNATIVES).map(alternative).collect();
        // Where no glyph is much in doubt, it is the whole that is odd.
        let weakest =
            self.weakest.filter(|(chance, _)| *chance < 1.0 - FAINTEST_ALTERNATIVE).map(|(_, rect)| place(rect));
        Some(Doubt { certainty: (self.certainty * 100.0) as u8, alternatives, weakest }.into())
    }
}
