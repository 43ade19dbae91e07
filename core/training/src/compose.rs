//! Fills a small page with lines of prose and formulas.

use fastrand::Rng;
use mathlift_symbols::{Face, Part};

use crate::chance::Chance;
use crate::corpus::Corpus;
use crate::house_style::{HouseStyle, Method};
use crate::notation::{Math, Stretch};
use crate::scripts::Script;
use crate::set_math::{MathSetter, Setting};
use crate::set_prose::{set_foreign_word, set_word};
use crate::sort::{Block, Sort};
use crate::{algebra, exam, invent, ruled};

/// The sorts of a page `width` by `height` ems. Some run over its edges.
pub fn compose(width: f32, height: f32, corpus: &Corpus, style: &HouseStyle, rng: &mut Rng) -> Vec<Sort> {
    let (page, line) = (Block { depth: rng.between(0.0, 0.3), ..Block::default() }, Block::default());
    let mut compositor = Compositor { width, style, rng, page, line, baseline: 0.0, word_space: 0.33, gap: 0.0 };
    while compositor.page.depth < height - 0.6 {
        compositor.passage(corpus);
    }
    compositor.page.sorts
}

struct Compositor<'a> {
    width: f32,
    style: &'a HouseStyle<'a>,
    rng: &'a mut Rng,
    page: Block,
    line: Block,
    baseline: f32,
    word_space: f32,
    /// The blank that is due before the next thing on the line.
    gap: f32,
}

impl Compositor<'_> {
    fn passage(&mut self, corpus: &Corpus) {
        if self.rng.chance(0.022) {
            let set = if self.rng.chance(0.75) { ruled::table } else { ruled::column_sum };
            let block = set(self.style, self.rng);
            self.gap = 1.0;
            self.add(block);
            self.gap = 1.0;
            return;
        }
        let is_school = self.rng.chance(match self.style.method {
            Method::Tex => 0.14,
            Method::Metal => 0.05,
            Method::Editor | Method::Typed => 0.75,
        });
        let stretches = match self.rng.u8(..100) {
            0..30 if is_school => corpus.school_paragraph(self.rng),
            30..40 if is_school => vec![Stretch::Display(exam::formula(self.rng))],
            _ if is_school => exam::question(corpus.school_paragraph(self.rng), self.rng),
            _ if self.rng.chance(if self.style.is_metal() { 0.42 } else { 0.08 }) => {
                let working = algebra::working(self.rng);
                vec![if self.rng.chance(0.8) { Stretch::Display(working) } else { Stretch::Inline(working) }]
            }
            0..28 => corpus.paragraph(self.rng),
            28..68 => vec![Stretch::Display(corpus.formula(self.rng))],
            68..94 => vec![Stretch::Display(invent::formula(self.rng.u8(1..3), self.rng))],
            _ => vec![Stretch::Prose((0..self.rng.u8(1..9)).map(|_| invent::word(self.rng) + " ").collect())],
        };
        let face = match self.rng.u8(..100) {
            _ if self.style.is_typewriter => Face::Roman,
            0..58 => Face::Roman,
            58..76 if is_school => Face::Roman,
            76..82 if is_school => Face::Bold,
            58..85 => Face::Italic,
            85..90 => Face::Bold,
            90..95 => Face::SmallCaps,
            _ => *self.rng.pick(&[Face::BoldItalic, Face::Sans, Face::Sans, Face::Typewriter]),
        };
        let voice = Voice {
            face,
            is_slanted: face == Face::Italic && self.rng.chance(0.25),
            is_in_capitals: self.rng.chance(0.04),
            is_accented: self.rng.chance(0.08),
            is_foreign: self.rng.chance(0.75),
        };
        let (first, budget) =
            (if is_school { 0 } else { self.rng.usize(..stretches.len().div_ceil(2)) * 2 }, self.page.sorts.len() + 70);
        let invention = if is_school { 0.05 } else { *self.rng.pick(&[0.0, 0.2, 0.6]) };
        for stretch in stretches.into_iter().skip(first) {
            match stretch {
                _ if self.page.sorts.len() > budget => break,
                Stretch::Tab => self.gap = self.rng.between(0.6, 2.5),
                Stretch::Prose(text) => self.prose(&text, &voice, budget),
                Stretch::Inline(_) if self.rng.chance(invention) => {
                    let depth = u8::from(self.rng.bool());
                    let formula =
                        if self.rng.chance(0.3) { invent::letter(self.rng) } else { invent::formula(depth, self.rng) };
                    self.formula(&formula, false);
                }
                Stretch::Inline(formula) => self.formula(&formula, false),
                Stretch::Display(formula) => {
                    self.gap = self.rng.between(0.6, 3.0);
                    self.formula(&formula, true);
                    self.gap = self.rng.between(1.0, 3.5);
                }
            }
        }
        self.gap = self.gap.max(self.rng.between(0.3, 1.2));
    }

    fn prose(&mut self, text: &str, voice: &Voice, budget: usize) {
        for (index, word) in text.split(' ').enumerate() {
            if index > 0 {
                self.gap = self.gap.max(self.word_space);
            }
            if word.is_empty() || self.page.sorts.len() > budget {
                continue;
            }
            if let Some((script, typeface)) = self.style.foreign.filter(|_| voice.is_foreign)
                && word.starts_with(char::is_alphabetic)
            {
                if matches!(script, Script::Ideographs(..)) {
                    self.gap = self.gap.min(0.01);
                }
                let mut block = set_foreign_word(&script.word(self.rng), voice.face, typeface);
                let stop = word.trim_start_matches(char::is_alphabetic);
                block.append(set_word(stop, Face::Roman, 1.0, self.style, self.rng));
                self.add(block);
                continue;
            }
            let mut word = if self.rng.chance(0.02) { invent::word(self.rng) } else { word.to_string() };
            if voice.is_accented {
                word = invent::accented(&word, self.rng);
            }
            if voice.is_in_capitals {
                word = word.to_uppercase();
            }
            if self.line.width > self.width - 6.0 && word.len() > 5 && word.is_ascii() && self.rng.chance(0.25) {
                word = format!("{}-", &word[..self.rng.usize(2..word.len() - 2)]);
                self.word(&word, voice);
                self.end_line();
            } else {
                self.word(&word, voice);
            }
        }
    }

    fn word(&mut self, word: &str, voice: &Voice) {
        let stressed = self.rng.chance(0.025).then(|| *self.rng.pick(&[Face::Italic, Face::Bold, Face::Roman]));
        let face = stressed.unwrap_or(if voice.is_slanted { Face::Roman } else { voice.face });
        let mut block = set_word(word, face, 1.0, self.style, self.rng);
        if voice.is_slanted && stressed.is_none() {
            for sort in &mut block.sorts {
                (sort.slant, sort.label.face) = (0.17, Face::Italic);
            }
        }
        if self.rng.chance(if self.style.is_typewriter { 0.06 } else { 0.003 }) && block.width > 0.5 {
            block.put(
                Block::of(Sort::rule(block.width, self.style.rule_thickness, 1.0)),
                0.0,
                self.rng.between(0.12, 0.28),
            );
        }
        if self.rng.chance(0.004) {
            let mut note =
                set_word(&self.rng.u8(1..20).to_string(), Face::Roman, self.style.sizes[1], self.style, self.rng);
            note.sorts.iter_mut().for_each(|sort| (sort.label.level, sort.label.starts_word) = (1, Some(false)));
            let note = note.held_by(block.last_id(), Part::Superscript);
            block.put(note, block.width, -self.style.superscript_rise);
        }
        self.add(block);
    }

    fn formula(&mut self, formula: &Math, is_display: bool) {
        let mutation = *self.rng.pick(if self.style.is_office() { &[0.0, 0.0, 0.1] } else { &[0.0, 0.0, 0.1, 0.3] });
        let mut setter = MathSetter { style: self.style, rng: self.rng, mutation };
        let mut block = setter.set(formula, Setting { level: 0, is_display });
        // A bare number prints the same in both, and counts as prose.
        if block.sorts.iter().all(|sort| "0123456789.,$%".contains(sort.label.character) && sort.label.level == 0) {
            block.sorts.iter_mut().for_each(|sort| sort.label.is_math = false);
        }
        // An editor's formula is a picture, which seldom sits quite on the line.
        if self.style.method == Method::Editor && self.rng.chance(0.3) {
            let formula = std::mem::take(&mut block);
            block.put(formula, self.rng.between(0.0, 0.15), self.rng.around_zero(0.05));
        }
        self.add(block);
    }

    fn add(&mut self, mut block: Block) {
        if block.sorts.is_empty() || block.height + block.depth > 5.5 {
            return;
        }
        if self.gap > 0.0 && self.line.width + self.gap + (0.7 * block.width).min(8.0) > self.width {
            self.end_line();
        }
        if let Some(first) = block.sorts.iter_mut().min_by(|a, b| a.ink().left.total_cmp(&b.ink().left)) {
            first.label.starts_word = Some(self.gap > 0.0 || self.line.sorts.is_empty());
        }
        self.line.width += if self.line.sorts.is_empty() { self.rng.between(0.2, 0.7) } else { self.gap };
        self.line.append(block);
        self.gap = 0.0;
    }

    fn end_line(&mut self) {
        let line = std::mem::take(&mut self.line);
        let closest = self.page.depth + line.height + self.rng.between(0.03, 0.15);
        self.baseline =
            if self.page.sorts.is_empty() { closest } else { closest.max(self.baseline + self.style.leading) };
        self.page.put(line, 0.0, self.baseline);
        // The rule under a running head, or over footnotes.
        if self.rng.chance(0.012) {
            let rule = Sort::rule(self.width * self.rng.between(0.2, 0.95), self.style.rule_thickness, 1.0);
            self.page.put(Block::of(rule), 0.3, self.page.depth + self.rng.between(0.1, 0.6));
            self.page.depth += self.rng.between(0.0, 0.4);
        }
        let widest = if self.rng.chance(0.15) { 0.8 } else { 0.42 };
        self.word_space = if self.style.is_typewriter { 0.57 } else { self.rng.between(0.21, widest) };
        self.word_space += 2.0 * self.style.letter_spacing.max(0.0);
    }
}

/// How the prose of one passage is set.
struct Voice {
    face: Face,
    is_slanted: bool,
    is_in_capitals: bool,
    is_accented: bool,
    /// It is in the page's other script, if there is one.
    is_foreign: bool,
}
