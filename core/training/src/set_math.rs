//! Sets a formula much as TeX would, with a house style's own measures.

use std::rc::Rc;

use fastrand::Rng;
use mathlift_scan::finder::MarkKind;
use mathlift_scan::reader::UNKNOWN_SIGN;
use mathlift_symbols::{Face, Part, Role};

use crate::chance::Chance;
use crate::font_files::DINGBATS;
use crate::house_style::{HouseStyle, Method};
use crate::notation::Math;
use crate::set_prose::set_word;
use crate::sort::{Block, NO_BASE, Sort};
use crate::specimen::printed_as;
use crate::typeface::Shape;
use crate::{drawn_signs, invent, metal_signs};

/// The height of fraction bars above the baseline.
const AXIS: f32 = 0.25;
/// Fences taller than this many ems are found by their ink, not by their centre.
const TALL: f32 = 1.5;
/// The share of symbols that a blot or an unknown sign takes the place of.
const UNKNOWN_SIGNS: f32 = 0.002;

#[derive(Clone, Copy)]
pub struct Setting {
    pub level: u8,
    pub is_display: bool,
}

impl Setting {
    fn script(self) -> Setting {
        Setting { level: (self.level + 1).min(2), is_display: false }
    }
}

pub struct MathSetter<'a> {
    pub style: &'a HouseStyle<'a>,
    pub rng: &'a mut Rng,
    /// The share of letters that are swapped for others.
    pub mutation: f32,
}

impl MathSetter<'_> {
    pub fn set(&mut self, math: &Math, at: Setting) -> Block {
        let size = self.size(at);
        match math {
            Math::Symbol(..) if self.rng.chance(UNKNOWN_SIGNS) => self.unknown_sign(at),
            Math::Symbol('°', _) => self.degree(at),
            Math::Symbol('□', _) if self.rng.chance(0.6) => {
                let shape = drawn_signs::answer_box(self.rng);
                self.drawn(shape, '□', at)
            }
            Math::Symbol('∫', _) if self.style.has_old_signs => self.old_integral(at),
            Math::Symbol('−', _) => self.symbol(self.style.minus, None, at),
            Math::Fraction { above, below, ruled: true }
                if self.style.method == Method::Typed && self.rng.chance(0.7) =>
            {
                self.row(&[(**above).clone(), Math::symbol('/'), (**below).clone()], at)
            }
            Math::Symbol(character, _) if character.is_alphabetic() && self.rng.chance(self.mutation) => {
                match invent::letter(self.rng) {
                    Math::Symbol(character, face) => self.symbol(character, face, at),
                    other => self.set(&other, at),
                }
            }
            Math::Symbol(character, face) => self.symbol(*character, *face, at),
            Math::Function(name) => self.words(name, at, true),
            Math::Text(text) => self.words(text, at, false),
            Math::Space(width) => Block { width: width * size, ..Block::default() },
            Math::Row(items) => self.row(items, at),
            Math::Scripts { base, below, above, stacked } => {
                let is_old_integral =
                    matches!(**base, Math::Symbol('∫', _)) && self.style.is_metal() && self.style.dice('∫').bool();
                let is_stacked = *stacked || (at.is_display && (base.takes_limits() || is_old_integral));
                let is_letter = matches!(**base, Math::Symbol(..) | Math::Accented(..)) && self.rng.chance(0.9);
                let is_name = matches!(**base, Math::Function(_));
                let mut base = self.set(base, at);
                if !is_stacked && !base.sorts.is_empty() {
                    base.width +=
                        self.style.script_spacing * size * if is_name { self.rng.between(0.0, 2.5) } else { 1.0 };
                }
                let [below, above] = [below, above].map(|part| part.as_ref().map(|part| self.set(part, at.script())));
                if is_stacked {
                    stack(base, below, above, self.rng.between(0.05, 0.22) * size)
                } else {
                    self.scripts(base, below, above, is_letter, at)
                }
            }
            Math::Fraction { above, below, ruled } => self.fraction(above, below, *ruled, at),
            Math::Root(inside, index) => self.root(inside, index.as_deref(), at),
            Math::Accented(accent, inside) => self.accented(*accent, inside, at),
            Math::Fenced(open, inside, close) => {
                let inside = self.set(inside, at);
                let height = 1.8 * (inside.height - AXIS * size).max(inside.depth + AXIS * size);
                let height = if height < 1.35 * size && self.rng.chance(0.8) { 0.0 } else { height };
                let mut block = open.map(|fence| self.fence(fence, height, at)).unwrap_or_default();
                block.append(inside);
                block.append(close.map(|fence| self.fence(fence, height, at)).unwrap_or_default());
                block
            }
            Math::Big(fence, height) => self.fence(*fence, height * size, at),
            Math::Table(rows) => self.table(rows, at),
        }
    }

    fn size(&self, at: Setting) -> f32 {
        self.style.sizes[usize::from(at.level)]
    }

    fn labelled(mut sort: Sort, at: Setting) -> Block {
        sort.label.is_math = true;
        sort.label.level = at.level;
        Block::of(sort)
    }

    fn rule(&mut self, width: f32, at: Setting) -> Block {
        let mut sort = Sort::rule(width, self.style.rule_thickness, self.size(at));
        if self.style.is_metal()
            && width > 1.0
            && self.rng.chance(0.7 * self.style.looseness)
            && let Some(shape) = metal_signs::worn_rule(width, self.rng)
        {
            sort.shape = shape.into();
        }
        sort.stretch.1 *= self.rng.around_zero(0.05 + 0.2 * self.style.looseness).exp();
        Self::labelled(sort, at)
    }

    fn drawn(&self, shape: Option<impl Into<Rc<Shape>>>, character: char, at: Setting) -> Block {
        let sort = shape.map(|shape| Sort::new(shape.into(), character, Face::Roman, self.size(at)));
        sort.map(|sort| Self::labelled(sort, at)).unwrap_or_default()
    }

    fn unknown_sign(&mut self, at: Setting) -> Block {
        let shape = match self.rng.chance(0.3) {
            true => self.style.any_shape(self.rng.pick_character(DINGBATS)),
            false => drawn_signs::blot(self.rng).map(Rc::new),
        };
        self.drawn(shape, UNKNOWN_SIGN, at)
    }

    /// Whatever it is made of, it is read as a raised ring.
    fn degree(&mut self, at: Setting) -> Block {
        if self.style.method == Method::Tex {
            let ring = self.symbol('∘', None, at.script());
            return self.scripts(Block::default(), None, Some(ring), true, at);
        }
        let mut block = self.drawn(self.style.prose_shape('°', Face::Roman).map(|(shape, _)| shape), '°', at);
        for Sort { label, .. } in &mut block.sorts {
            (label.level, label.baseline) = (at.script().level, -self.style.superscript_rise * label.size);
            label.size = self.size(at.script());
        }
        block.held_by(NO_BASE, Part::Superscript)
    }

    fn old_integral(&mut self, at: Setting) -> Block {
        let (mut dice, size) = (self.style.dice('∫').fork(), self.size(at));
        let is_large = at.is_display && self.rng.chance(0.85);
        let height = if is_large { dice.between(1.7, 2.7) } else { dice.between(0.95, 1.35) };
        let Some(shape) = metal_signs::integral(height, &mut dice) else { return Block::default() };
        let overhang = shape.italic_correction * size;
        let mut sort = Sort::new(shape.into(), '∫', Face::Roman, size);
        sort.y = self.slip(0.1);
        sort.label.kind = if is_large { MarkKind::Tall } else { MarkKind::Compact };
        let mut block = Self::labelled(sort, at);
        block.width += overhang;
        block.overhang = self.rng.between(0.2, 0.55) * block.width;
        block
    }

    /// How far a careless compositor sets something off its place, if the worst are off by about `most` ems.
    fn slip(&mut self, most: f32) -> f32 {
        self.rng.around_zero(most * self.style.looseness)
    }

    fn symbol(&mut self, character: char, face: Option<Face>, at: Setting) -> Block {
        let size = self.size(at);
        if let Some(parts) = printed_as(character) {
            let gap = if Role::of(character) == Role::Dots { self.rng.between(0.0, 0.2) * size } else { 0.0 };
            let mut block = Block::default();
            for part in parts.chars() {
                block.append(self.symbol(part, None, at));
                block.width += gap;
            }
            return block;
        }
        if self.style.is_metal()
            && self.rng.chance(0.4)
            && let Some(block) = self.letter_as_operator(character, at)
        {
            return block;
        }
        let is_enlarged = Role::of(character) == Role::Large && at.is_display && self.rng.chance(0.85);
        let enlarged = is_enlarged.then(|| self.style.enlarged(character).pop()).flatten();
        let Some((shape, face)) =
            enlarged.map(|shape| (shape, Face::Roman)).or_else(|| self.style.math_shape(character, face, at.level))
        else {
            return Block::default();
        };
        let overhang = self.style.italic_correction * size * self.overhang(&shape);
        let mut sort = Sort::new(shape, character, face, size);
        if "∫∮".contains(character) && sort.ink().height() > TALL {
            sort.label.kind = MarkKind::Tall;
        }
        // The tail of a text italic f or j would run into what stands before it.
        sort.x = (-sort.ink().left).max(0.0) * self.style.italic_correction;
        let start = sort.x;
        let mut block = Self::labelled(sort, at);
        block.width += start + overhang + self.style.letter_spacing * size;
        block.overhang = overhang;
        block
    }

    /// Metal type made a sum or a product of a large Greek capital.
    fn letter_as_operator(&mut self, operator: char, at: Setting) -> Option<Block> {
        let letter = [('∑', 'Σ'), ('∏', 'Π')].into_iter().find(|(known, _)| *known == operator)?.1;
        let (size, shape) = (self.size(at), self.style.math_shape(letter, None, 0)?.0);
        let mut sort = Sort::new(shape, operator, Face::Roman, size);
        let scale = size * self.rng.between(1.15, if at.is_display { 2.0 } else { 1.45 });
        sort.slant = *self.rng.pick(&[0.0, 0.0, 0.2]);
        sort.stretch = (scale * self.rng.between(0.75, 1.0), scale);
        sort.y = -AXIS * size - sort.ink().centre_y();
        Some(Self::labelled(sort, at))
    }

    fn overhang(&self, shape: &Shape) -> f32 {
        shape.italic_correction.max(if self.style.math_uses_prose_letters {
            shape.ink.right - shape.advance
        } else {
            0.0
        })
    }

    fn words(&mut self, text: &str, at: Setting, is_math: bool) -> Block {
        let mut block = Block::default();
        for (index, word) in text.split(' ').enumerate() {
            block.width += if index > 0 { 0.33 * self.size(at) } else { 0.0 };
            block.append(set_word(word, Face::Roman, self.size(at), self.style, self.rng));
        }
        for Sort { label, .. } in &mut block.sorts {
            label.level = at.level;
            label.is_math = is_math || at.level > 0;
            label.starts_word = label.starts_word.filter(|_| !label.is_math);
        }
        block
    }

    fn row(&mut self, items: &[Math], at: Setting) -> Block {
        let mut block = Block::default();
        let mut previous = None;
        for item in items {
            let role = match (role_of(item), previous) {
                (Role::Binary, None | Some(Role::Open | Role::Relation | Role::Punctuation)) => Role::Ordinary,
                (role, _) => role,
            };
            let gap = match (previous, role) {
                (None, _) | (Some(Role::Relation), Role::Relation) => 0.0,
                (Some(Role::Relation), _) | (_, Role::Relation) => 0.28,
                (Some(Role::Binary), _) | (_, Role::Binary) => 0.22,
                (Some(Role::Open), _) | (Some(Role::Large), Role::Open) => 0.0,
                (Some(Role::Punctuation | Role::Large), _) | (_, Role::Large) => 0.17,
                _ => 0.0,
            };
            if at.level == 0 {
                block.width +=
                    gap * self.style.operator_spacing * self.rng.between(0.85, 1.2) + self.slip(0.15 * gap).abs();
                let is_factor = gap == 0.0 && previous.is_some() && role != Role::Digit && previous != Some(Role::Open);
                block.width += if is_factor { self.style.factor_spacing * self.rng.between(0.3, 1.3) } else { 0.0 };
            }
            let mut next = self.set(item, at);
            if !matches!(previous, None | Some(Role::Open | Role::Relation | Role::Binary | Role::Punctuation)) {
                next.give_base(block.last_id(), false);
            }
            block.give_base(next.on_line().next().map_or(NO_BASE, |label| label.id), true);
            block.append(next);
            previous = Some(role);
        }
        block
    }

    fn scripts(
        &mut self,
        mut base: Block,
        below: Option<Block>,
        above: Option<Block>,
        is_letter: bool,
        at: Setting,
    ) -> Block {
        let size = self.size(at);
        let (mut rise, mut drop) = (self.style.superscript_rise * size, self.style.subscript_drop * size);
        if !is_letter || base.height + base.depth > 1.05 * size {
            rise = rise.max(base.height - 0.27 * size);
            drop = drop.max(base.depth + 0.035 * size);
        }
        rise = rise.max(above.as_ref().map_or(0.0, |above| above.depth + 0.1 * size));
        drop = drop.max(below.as_ref().map_or(0.0, |below| below.height - 0.36 * size));
        if let (Some(below), Some(above)) = (&below, &above) {
            drop = drop.max(0.25 * size);
            let lack = (0.16 * size - (rise - above.depth) - (drop - below.height)).max(0.0);
            rise += lack * 0.5;
            drop += lack * 0.5;
        }
        // A printer set a fraction as an exponent anywhere from the line to well over it.
        if self.style.is_metal() && below.is_none() && above.as_ref().is_some_and(|above| above.depth > 0.15 * size) {
            rise += self.rng.between(-0.14, 0.2) * size;
        }
        let (right, tucked, holder) = (base.width, base.width - base.overhang, base.last_id());
        base.put(above.unwrap_or_default().held_by(holder, Part::Superscript), right, self.slip(0.03) - rise);
        base.put(below.unwrap_or_default().held_by(holder, Part::Subscript), tucked, self.slip(0.02) + drop);
        base.width += 0.05 * size;
        base.overhang = 0.0;
        base
    }

    fn fraction(&mut self, above: &Math, below: &Math, ruled: bool, at: Setting) -> Block {
        let size = self.size(at);
        // An editor sets a fraction at full size, wherever it stands.
        let at = Setting {
            is_display: at.is_display || (self.style.is_office() && at.level == 0 && self.rng.chance(0.7)),
            ..at
        };
        let inner = if at.is_display { Setting { is_display: false, ..at } } else { at.script() };
        // A fraction of a few figures was one small piece of type.
        let is_piece = self.style.is_metal()
            && [above, below].into_iter().all(is_short)
            && self.rng.chance(if at.is_display { 0.45 } else { 0.85 });
        let inner = if is_piece { at.script().script() } else { inner };
        let [mut above, mut below] = [above, below].map(|part| self.set(part, inner));
        // Such pieces, and the fractions of exponents, were taken from whatever size there was.
        if self.style.is_metal() && (is_piece || at.level > 0) {
            let wanted = self.style.dice('½').between(0.42, if is_piece { 0.66 } else { 0.85 });
            [above, below] = [above, below].map(|part| part.scaled(wanted / self.size(inner)));
        }
        let (rise, drop, gap) = match (is_piece, at.is_display) {
            (true, _) => (0.0, 0.0, self.rng.between(0.025, 0.09)),
            (_, true) => (0.68, 0.69, 0.14),
            _ => (0.39, 0.34, 0.07),
        };
        let mut looseness = || match self.style.is_metal() {
            true => self.rng.between(0.65, 1.05 + 0.25 * self.style.looseness) * size,
            false => self.rng.between(0.95, 1.05) * size,
        };
        let rise = (rise * looseness()).max(above.depth + (AXIS + gap) * size);
        let drop = (drop * looseness()).max(below.height - (AXIS - gap) * size);
        let spare = if is_piece { 0.0 } else { self.slip(0.3).max(-0.05) };
        let width = (above.width.max(below.width) + spare).max(0.3 * size);
        let (margin, mut block) = (if is_piece { 0.04 } else { (0.12 + self.slip(0.06)) * size }, Block::default());
        let (shift, bar) = (self.slip(if is_piece { 0.04 } else { 0.06 }), self.rule(width, at));
        let holder = bar.last_id();
        block.put(if ruled { bar } else { Block::default() }, margin, shift - AXIS * size);
        for (row, y, part) in [(above, -rise, Part::Numerator), (below, drop, Part::Denominator)] {
            let x = margin + (width - row.width) / 2.0 * (1.0 + self.slip(0.25));
            block.put(if ruled { row.held_by(holder, part) } else { row }, x, shift + y);
        }
        block.width += margin;
        block
    }

    /// An enlarged form, stretched so that its ink runs from `top` to `bottom`.
    fn stretched(&self, character: char, top: f32, bottom: f32, at: Setting) -> Option<Sort> {
        let (size, forms) = (self.size(at), self.style.enlarged(character));
        let shape = forms.iter().find(|shape| shape.ink.height() * size >= 0.85 * (bottom - top)).or(forms.last())?;
        let mut sort = Sort::new(shape.clone(), character, Face::Roman, size);
        sort.stretch.1 = (bottom - top) / shape.ink.height();
        sort.y = top - sort.ink().top;
        if character == '√' || bottom - top > TALL * size {
            sort.label.kind = MarkKind::Tall;
        }
        Some(sort)
    }

    fn fence(&mut self, character: char, height: f32, at: Setting) -> Block {
        let size = self.size(at);
        // No fence is set near the boundary between the two ways of finding it.
        let height = if height < 1.3 * size { height.min(1.2 * size) } else { height.max(1.75 * size) };
        let (top, bottom) = (-AXIS * size - height / 2.0, -AXIS * size + height / 2.0);
        if character == '‖' && height > TALL * size {
            let mut block = self.fence('|', height, at);
            block.width = 0.22 * size;
            block.append(self.fence('|', height, at));
            return block;
        }
        match (height > 1.05 * size).then(|| self.stretched(character, top, bottom, at)).flatten() {
            Some(sort) => Self::labelled(sort, at),
            None => self.symbol(character, None, at),
        }
    }

    fn root(&mut self, inside: &Math, index: Option<&Math>, at: Setting) -> Block {
        // Without a bar, the sign works on the one thing that follows.
        let is_barless = self.style.is_metal() && self.rng.chance(0.2);
        let bracketed = Math::Fenced(Some('('), inside.clone().into(), Some(')'));
        let (size, inside) =
            (self.size(at), self.set(if is_barless && !is_short(inside) { &bracketed } else { inside }, at));
        let top = -(inside.height + self.rng.between(0.1, 0.22) * size + self.slip(0.05).abs()).max(0.72 * size);
        let bottom = (inside.depth + 0.05).max(0.18 * size);
        // The sign was of whatever size came to hand, and the bar a separate rule.
        let is_loose = self.rng.chance(0.7 * self.style.looseness);
        let [short_of_bar, lift] = [(); 2].map(|()| if is_loose { self.rng.between(-0.08, 0.22) * size } else { 0.0 });
        let (tip, foot) = (top + short_of_bar, bottom - 0.8 * lift);
        let Some(mut sign) = self.stretched('√', tip, foot, at) else { return inside };
        let drawn = match self.style.method {
            Method::Metal if self.rng.chance(0.85) => metal_signs::radical(foot - tip, self.rng),
            Method::Editor | Method::Typed if self.rng.chance(0.7) => drawn_signs::editor_radical(foot - tip, self.rng),
            _ => None,
        };
        if let Some(shape) = drawn {
            (sign.shape, sign.stretch, sign.y) = (shape.into(), (1.0, 1.0), foot);
        }
        let (mut block, holder) = (Block::default(), sign.label.id);
        if let Some(index) = index {
            let index = self.set(index, at.script().script()).held_by(holder, Part::Index);
            block.put(index, 0.0, tip + 0.35 * (foot - tip) + self.rng.around_zero(0.04));
        }
        let start = (block.width - self.rng.between(0.35, 0.55) * size).max(0.0);
        let corner = start + sign.ink().right - 0.02;
        block.put(Self::labelled(sign, at), start, 0.0);
        let apart = if is_loose { self.rng.between(-0.05, 0.25) } else { 0.0 };
        if is_barless {
            block.put(inside, corner + apart, 0.0);
            return block;
        }
        let length = (inside.width + self.slip(0.1)).max(0.3);
        let mut bar = self.rule(length, at).held_by(holder, Part::Vinculum);
        bar.sorts[0].stretch.1 *= if !self.style.is_metal() { 1.0 } else { self.rng.between(0.5, 1.0) };
        block.put(bar, corner + apart * self.rng.between(0.0, 1.3), top + self.style.rule_thickness / 2.0);
        block.put(inside.held_by(holder, Part::Radicand), corner + apart.max(0.0), 0.0);
        block
    }

    fn accented(&mut self, accent: char, inside: &Math, at: Setting) -> Block {
        let (size, block) = (self.size(at), self.set(inside, at));
        let (width, is_single) = (block.width, block.sorts.len() == 1);
        if block.sorts.is_empty() {
            return block;
        }
        let is_short = is_single && accent != '_' && self.rng.chance(0.65);
        let short_bar = self.rng.between(0.28, 0.45) * size;
        let mark = match accent {
            '¯' | '_' => self.rule(if is_short { short_bar } else { width }, at),
            '→' | '↔' | '⌢' => {
                let shape = drawn_signs::over_letters(accent, width.min(2.2), self.rng);
                self.drawn(shape, accent, at)
            }
            _ => self
                .wide_accent(accent, width, at)
                .filter(|_| !is_short)
                .unwrap_or_else(|| self.symbol(accent, None, at)),
        };
        let Some(ink) = mark.sorts.first().map(Sort::ink) else { return block };
        let gap = self.rng.between(if !self.style.is_metal() { 0.02 } else { -0.02 }, 0.15) * size;
        // A printer set the accent of a tall letter beside its ascender.
        let is_sunk = is_short && self.style.is_metal() && block.height > 0.6 * size && self.rng.chance(0.2);
        let gap = if is_sunk && accent != '¯' { self.rng.between(-0.08, 0.02) * size } else { gap };
        let y = if "_⏟".contains(accent) { block.depth + gap - ink.top } else { -block.height - gap - ink.bottom };
        let is_slanted = !block.sorts[0].label.character.is_ascii_digit();
        let lean = if is_short && is_slanted { self.rng.between(0.0, 0.17) * size } else { 0.0 };
        let mut mark = Block { width: 0.0, height: -ink.top, depth: ink.bottom, ..mark };
        if accent == '¯' {
            mark.sorts[0].label.character = accent;
        }
        // An accent has no baseline that could be seen; its lower edge stands in.
        mark.sorts
            .iter_mut()
            .filter(|sort| sort.label.character == accent)
            .for_each(|sort| sort.label.baseline = ink.bottom);
        let mut block = block.held_by(mark.last_id(), Part::Accented);
        block.put(mark, width / 2.0 + lean - ink.centre_x(), y);
        block.width = width;
        block
    }

    fn wide_accent(&self, accent: char, width: f32, at: Setting) -> Option<Block> {
        let (size, forms) = (self.size(at), self.style.enlarged(accent));
        let shape = forms.iter().find(|shape| shape.ink.width() * size >= 0.8 * width).or(forms.last())?;
        let mut sort = Sort::new(shape.clone(), accent, Face::Roman, size);
        let is_brace = Role::of(accent) == Role::Brace;
        sort.stretch.0 = if is_brace { width.max(1.5) } else { (0.9 * width).min(1.8) } / shape.ink.width();
        if is_brace {
            sort.label.kind = MarkKind::Wide;
        }
        Some(Self::labelled(sort, at))
    }

    fn table(&mut self, rows: &[Vec<Math>], at: Setting) -> Block {
        let inner = Setting { is_display: false, ..at };
        let cells: Vec<Vec<Block>> =
            rows.iter().take(4).map(|row| row.iter().map(|cell| self.set(cell, inner)).collect()).collect();
        let column_width =
            |column: usize| cells.iter().filter_map(|row| row.get(column)).map(|cell| cell.width).fold(0.0, f32::max);
        let widths: Vec<f32> = (0..cells.iter().map(Vec::len).max().unwrap_or(0)).map(column_width).collect();
        let (gap, centring) = (self.rng.between(0.5, 1.1), *self.rng.pick(&[0.0, 0.5]));
        let mut body = Block::default();
        for row in cells {
            let (mut line, mut x) = (Block { height: 0.75, depth: 0.25, ..Block::default() }, 0.1);
            for (cell, width) in row.into_iter().zip(&widths) {
                let left = x + (width - cell.width) * centring;
                line.put(cell, left, 0.0);
                x += width + gap;
            }
            let y = body.depth + line.height + 0.2;
            body.put(line, 0.0, y);
        }
        body.height = -0.2;
        let mut block = Block::default();
        let y = -AXIS - (body.depth + 0.2) / 2.0;
        block.put(body, 0.0, y);
        block.width += 0.1;
        block
    }
}

/// One letter, or a number of one or two figures.
fn is_short(math: &Math) -> bool {
    match math {
        Math::Row(items) if items.len() == 1 => is_short(&items[0]),
        Math::Row(items) => matches!(items[..], [Math::Symbol('0'..='9', _), Math::Symbol('0'..='9', _)]),
        other => matches!(other, Math::Symbol(..)),
    }
}

fn role_of(math: &Math) -> Role {
    match math {
        Math::Symbol('.', _) => Role::Ordinary,
        Math::Symbol(character, _) => Role::of(*character),
        Math::Scripts { base, .. } => role_of(base),
        Math::Row(items) if matches!(items[..], [Math::Symbol('0'..='9', _), ..]) => Role::Digit,
        Math::Function(_) => Role::Large,
        Math::Fenced(Some('('), ..) => Role::Close,
        _ => Role::Ordinary,
    }
}

fn stack(base: Block, below: Option<Block>, above: Option<Block>, gap: f32) -> Block {
    let below = below.unwrap_or_default().held_by(base.last_id(), Part::LowerLimit);
    let above = above.unwrap_or_default().held_by(base.last_id(), Part::UpperLimit);
    let width = base.width.max(below.width).max(above.width);
    let (rise, drop) = (base.height + gap + above.depth, base.depth + gap + below.height);
    let mut block = Block::default();
    for (part, y) in [(base, 0.0), (above, -rise), (below, drop)] {
        if !part.sorts.is_empty() {
            let x = (width - part.width) / 2.0;
            block.put(part, x, y);
        }
    }
    block
}
