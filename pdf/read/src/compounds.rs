//! Puts together the symbols that are drawn in several pieces.

use std::rc::Rc;

use kurbo::{Affine, BezPath, Point, Shape};
use mathlift_scan::ModelError;
use mathlift_symbols::{Face, MACRON, Rect, Role};
use unicode_normalization::char::compose;

use crate::characters;
use crate::drawing::{DrawnGlyph, DrawnPath};
use crate::identity::Identities;
use crate::type_piece::TypePiece;

/// In each triple, the first two overlap from left to right and make the third.
const JOINED: &str = "−→⟶ ←−⟵ ←→⟷ =⇒⟹ ⇐=⟸ ⇐⇒⟺ −−− ⟵−⟵ ⟵→⟷ === ⟸=⟸ ⟸⇒⟺ ↦→↦ ↦−⟼ ⟼→⟼ ⟼−⟼ |=⊨ ▷◁⋈ →→↠ ⟶→↠ ˉˉˉ ˉ⃗⃗ ←ˉ← ←⃗↔";
/// The same, for one piece over another.
const STACKED: &str = "∼=≅ .=≐ ˙=≐ ⋅=≐ ⇀↽⇌ hℏℏ ℏhℏ";
/// The named pieces of tall brackets. In each triple, the first two are the ends of the third.
const BRACKET_PIECES: &str = "⎛⎜⎝⎞⎟⎠⎡⎢⎣⎤⎥⎦⎧⎨⎩⎪⎫⎬⎭⌠⎮⌡⏐";
const BRACKETS: &str = "⎛⎝( ⎞⎠) ⎡⎣[ ⎤⎦] ⎡⎢⌈ ⎤⎥⌉ ⎢⎣⌊ ⎥⎦⌋ ⎧⎩{ ⎫⎭} ⌠⌡∫";
/// An upright stroke pushed into one of these capitals makes it double-struck.
const STRUCK_CAPITALS: &str = "BDEFHKLMNPR";
const TEXT_ACCENTS: &str = "`\u{300} ´\u{301} ˆ\u{302} ^\u{302} ˜\u{303} ~\u{303} ˉ\u{304} ˘\u{306} ˙\u{307} ¨\u{308} ˚\u{30a} ˝\u{30b} ˇ\u{30c} ¸\u{327} ˛\u{328}";

fn look_up(table: &str, key: &[char]) -> Option<char> {
    table.split(' ').find(|entry| entry.chars().zip(key).all(|(a, b)| a == *b))?.chars().nth(key.len())
}

/// In ems, with y downward.
fn outline(drawn: &[DrawnGlyph], pieces: &[&TypePiece]) -> BezPath {
    let origin = drawn[pieces[0].parts[0]].transform.translation();
    let to_ems = Affine::scale(1.0 / f64::from(pieces[0].glyph.size)) * Affine::translate(-origin);
    let parts = pieces.iter().flat_map(|piece| &piece.parts).map(|&part| &drawn[part]);
    parts.flat_map(|part| to_ems * part.transform * &part.design.outline).collect()
}

/// The reader sees a tall fence much reduced, but its exact outline shows whether the stem runs straight to both ends.
fn possible_fences(outline: &BezPath) -> &'static str {
    let ink = outline.bounding_box();
    let is_inked = |x: f64, y: f64| outline.contains(Point::new(x, y));
    let across = (0..100).map(|step| ink.x0 + ink.width() * (f64::from(step) + 0.5) / 100.0);
    let stem: Vec<f64> = across.filter(|&x| is_inked(x, ink.y0 + 0.4 * ink.height())).collect();
    let middle = stem.get(stem.len() / 2).copied().unwrap_or(ink.x0);
    let is_in_centre = (middle - ink.center().x).abs() < 0.1 * ink.width();
    match [ink.y0 + 0.1, ink.y1 - 0.1].map(|y| is_inked(middle, y)) {
        [true, true] if is_in_centre && stem.len() < 30 => "↑↓↕",
        [true, true] => "[]⌊⌋⌈⌉|‖⇑⇓√",
        [false, false] => "(){}∫⇑⇓",
        _ => "()[]{}⌊⌋⌈⌉|‖√∫↑↓↕⇑⇓",
    }
}

pub struct Assembler<'a, 'r> {
    pub drawn: &'a [DrawnGlyph],
    pub identities: &'a mut Identities<'r>,
    /// Those that turn out to be parts of braces are taken away.
    pub paths: &'a mut Vec<DrawnPath>,
}

impl Assembler<'_, '_> {
    pub fn assemble(&mut self, pieces: Vec<TypePiece>) -> Result<Vec<TypePiece>, ModelError> {
        let pieces = self.with_stacks_together(without_overprints(pieces));
        let (mut done, mut rest): (Vec<TypePiece>, &[TypePiece]) = (Vec::with_capacity(pieces.len()), &pieces);
        while let Some(first) = rest.first() {
            let (mut piece, mut used) = (first.clone(), 1);
            if !first.glyph.character.is_ascii_alphanumeric() || first.is_math_font || first.is_by_shape {
                let whole = match self.tall_fence(rest)? {
                    Some(fence) => Some(fence),
                    None if first.glyph.character.is_ascii_alphanumeric() && !first.is_math_font => None,
                    None => self.brace(rest).or_else(|| dots(rest)),
                };
                if let Some((count, character, certainty)) = whole {
                    rest[1..count].iter().for_each(|part| piece.absorb(part.clone(), character));
                    (used, piece.glyph.certainty, piece.is_math_font, piece.is_by_shape) =
                        (count, certainty, true, false);
                    if Role::of(character) == Role::Brace {
                        let whole = piece.glyph.rect;
                        let is_part = |path: &mut DrawnPath| {
                            whole.holds_centre_of(path.mark.rect) && path.mark.rect.width() <= whole.width()
                        };
                        piece.marks.extend(self.paths.extract_if(.., is_part).map(|path| path.mark.number));
                    }
                }
            }
            rest = &rest[used..];
            if piece.is_one_of("⎜⎟⎢⎥⎪⏐") {
                piece.glyph.character = '|';
            }
            if let Some(first) = done.pop_if(|last| is_double_struck(last, &piece)) {
                piece.absorb(first, piece.glyph.character);
                (piece.glyph.face, piece.is_math_font) = (Face::Blackboard, true);
            }
            match done.last().map(|last| self.joined(last, &piece)).transpose()?.flatten() {
                Some((character, certainty)) => join(&mut done, piece, character, certainty),
                None => done.push(piece),
            }
        }
        Ok(done)
    }

    fn same_font(&self, a: &TypePiece, b: &TypePiece) -> bool {
        Rc::ptr_eq(&self.drawn[a.parts[0]].design.font, &self.drawn[b.parts[0]].design.font)
    }

    fn by_shape(
        &mut self,
        pieces: &[&TypePiece],
        allowed: impl Fn(char) -> bool,
    ) -> Result<Option<(char, f32)>, ModelError> {
        let keys = pieces.iter().flat_map(|piece| &piece.parts).map(|&part| self.drawn[part].design.key).collect();
        let drawn = self.drawn;
        self.identities.of_compound(keys, || outline(drawn, pieces), allowed)
    }

    /// MathType draws the pieces of two brackets by turns, and in no order. Each bracket's are brought together, from
    /// the top down.
    fn with_stacks_together(&self, mut pieces: Vec<TypePiece>) -> Vec<TypePiece> {
        const FARTHEST_AHEAD: usize = 60;
        let may_be_part = |piece: &TypePiece| {
            piece.is_math_font
                && (piece.is_one_of(BRACKET_PIECES)
                    || (piece.is_by_shape && piece.glyph.rect.height() > 0.9 * piece.glyph.size))
        };
        let mut start = 0;
        while start < pieces.len() {
            let (mut end, mut whole) = (start + 1, pieces[start].glyph.rect);
            let joins = |first: &TypePiece, piece: &TypePiece, whole: Rect| {
                may_be_part(piece)
                    && (piece.start - first.start).abs() < 0.03 * first.glyph.size
                    && piece.glyph.rect.overlap_y(whole) > -0.02 * first.glyph.size
                    && self.same_font(first, piece)
            };
            while may_be_part(&pieces[start])
                && let Some(ahead) =
                    pieces[end..].iter().take(FARTHEST_AHEAD).position(|piece| joins(&pieces[start], piece, whole))
            {
                pieces[end..=end + ahead].rotate_right(1);
                (whole, end) = (whole.union(pieces[end].glyph.rect), end + 1);
            }
            pieces[start..end].sort_by(|a, b| a.glyph.rect.top.total_cmp(&b.glyph.rect.top));
            start = end;
        }
        pieces
    }

    /// Pieces that stand one on another.
    fn tall_fence(&mut self, pieces: &[TypePiece]) -> Result<Option<(usize, char, f32)>, ModelError> {
        let stands_on = |pair: &&[TypePiece]| {
            let (a, b, size) = (&pair[0], &pair[1], pair[0].glyph.size);
            (a.start - b.start).abs() < 0.03 * size
                && (a.is_math_font || (a.is_by_shape && b.is_by_shape) || a.is_one_of(BRACKET_PIECES))
                && self.same_font(a, b)
                && a.glyph.rect.overlap_y(b.glyph.rect) > -0.05 * size
                && ((a.glyph.baseline - b.glyph.baseline).abs() > 0.04 * size || b.is_one_of(BRACKET_PIECES))
                && a.glyph.rect.height().min(b.glyph.rect.height()) > 0.25 * size
        };
        let stack: Vec<&TypePiece> = pieces[..1 + pieces.windows(2).take_while(stands_on).count()].iter().collect();
        if stack.len() < 2 {
            return Ok(None);
        }
        let (width, size) = (stack[0].glyph.rect.width(), stack[0].glyph.size);
        if stack.iter().all(|piece| self.drawn[piece.parts[0]].design.key == self.drawn[stack[0].parts[0]].design.key) {
            return Ok(Some((stack.len(), if width < 0.16 * size { '|' } else { '‖' }, 1.0)));
        }
        if let Some(named) = look_up(BRACKETS, &[stack[0].glyph.character, stack[stack.len() - 1].glyph.character]) {
            return Ok(Some((stack.len(), named, 1.0)));
        }
        let possible = possible_fences(&outline(self.drawn, &stack));
        let found = self.by_shape(&stack, |character| possible.contains(character))?;
        Ok(Some(found.map_or((stack.len(), '|', 0.0), |(character, certainty)| (stack.len(), character, certainty))))
    }

    /// The tips of a horizontal brace, with rules or straight pieces between them.
    fn brace(&self, pieces: &[TypePiece]) -> Option<(usize, char, f32)> {
        let size = pieces[0].glyph.size;
        let is_tip = |piece: &TypePiece| {
            let is_named = !piece.is_by_shape
                && !piece.is_one_of("⏞⏟")
                && mathlift_symbols::Symbol::of(piece.glyph.character).is_some();
            piece.is_math_font
                && !is_named
                && piece.glyph.rect.height() < 0.5 * size
                && !piece.glyph.character.is_alphanumeric()
                || piece.is_by_shape
        };
        let is_linked = |pair: &&[TypePiece]| {
            let (a, b) = (pair[0].glyph.rect, pair[1].glyph.rect);
            let bridges = |path: &DrawnPath| {
                let rule = path.mark.rect;
                (rule.left - a.right).abs() < 0.1 * size
                    && (rule.right - b.left).abs() < 0.1 * size
                    && rule.overlap_y(a) > 0.0
            };
            is_tip(&pair[0])
                && is_tip(&pair[1])
                && a.height().max(b.height()) < 0.5 * size
                && (pair[0].glyph.baseline - pair[1].glyph.baseline).abs() < 0.01 * size
                && self.same_font(&pair[0], &pair[1])
                && (a.overlap_x(b) > -0.01 * size || self.paths.iter().any(bridges))
        };
        let count = 1 + pieces.windows(2).take_while(is_linked).count();
        let whole = Rect::around(pieces[..count].iter().map(|piece| piece.glyph.rect)).filter(|_| count >= 3)?;
        let end = pieces[0].glyph.rect;
        if whole.height() < 1.15 * end.height() {
            return None;
        }
        Some((count, if end.centre_y() > whole.centre_y() { '⏞' } else { '⏟' }, 1.0))
    }

    /// What two pieces make, if they overlap as the parts of one symbol do.
    fn joined(&mut self, first: &TypePiece, second: &TypePiece) -> Result<Option<(char, f32)>, ModelError> {
        let (a, b, size) = (&first.glyph, &second.glyph, first.glyph.size);
        let (shared, pair) = (a.rect.overlap_x(b.rect), [a.character, b.character]);
        if shared < -0.02 * size
            || (a.character.is_ascii_alphanumeric() && b.character.is_ascii_alphanumeric() && !first.is_by_shape)
        {
            return Ok(None);
        }
        let is_over = shared > 0.55 * a.rect.width().min(b.rect.width());
        let is_touching = a.rect.overlap_y(b.rect) > 0.0;
        let either_way =
            |make: &dyn Fn(&TypePiece, &TypePiece) -> Option<char>| make(first, second).or_else(|| make(second, first));
        let accented = |accent: &TypePiece, letter: &TypePiece| {
            let mark = look_up(TEXT_ACCENTS, &[accent.glyph.character])
                .filter(|_| !letter.is_math_font && !accent.is_math_font)?;
            compose(if letter.is_one_of("ı") { 'i' } else { letter.glyph.character }, mark)
        };
        let negated = |slash: &TypePiece, relation: &TypePiece| {
            let character = relation.glyph.character;
            let is_crossed =
                slash.is_one_of("/") && is_touching && relation.glyph.rect.holds_centre_of(slash.glyph.rect);
            characters::negated(character).filter(|_| is_crossed)
        };
        let is_level = (a.baseline - b.baseline).abs() < 0.03 * size && (a.size - b.size).abs() < 0.1 * size;
        let is_close = a.rect.overlap_y(b.rect) > -0.25 * size;
        let known = match is_over && is_close {
            true => either_way(&accented)
                .or_else(|| either_way(&negated))
                .or_else(|| (is_touching && matches!(pair, ['h', MACRON] | [MACRON, 'h'])).then_some('ℏ'))
                .or_else(|| look_up(STACKED, &pair).filter(|_| a.size == b.size)),
            false => None,
        };
        let is_formula = first.is_math_font || second.is_math_font || pair == ['=', '='];
        if let Some(character) = known.or_else(|| {
            look_up(JOINED, &pair).filter(|_| {
                is_level
                    && is_touching
                    && is_formula
                    && first.end - second.start > -0.001 * size
                    && (first.end - second.start > 0.02 * size || first.end == first.start || shared > 0.0)
            })
        }) {
            return Ok(Some((character, 1.0)));
        }
        // A hook or a bar with no name, on the end of an arrow.
        let is_fragment = |piece: &TypePiece| {
            piece.is_math_font && piece.glyph.rect.width() < 0.3 * size && (piece.is_by_shape || piece.is_one_of("↩↪↦"))
        };
        let is_shaft = |piece: &TypePiece| piece.is_one_of("→←−⟶⟵");
        if is_level
            && is_touching
            && ((is_fragment(first) && is_shaft(second)) || (is_shaft(first) && is_fragment(second)))
        {
            let found = self.by_shape(&[first, second], |character| Role::of(character) == Role::Relation)?;
            return Ok(if second.is_one_of("−") { Some(('⟼', 1.0)) } else { found });
        }
        Ok(None)
    }
}

fn is_double_struck(first: &TypePiece, second: &TypePiece) -> bool {
    /// In ems. Kerning never takes back so much of a stroke's room, nor of a whole letter's.
    const LEAST_BACKSPACE: [f32; 2] = [0.12, 0.3];
    let backspace = (first.end - second.start) / first.glyph.size;
    let is_pair = (first.is_one_of("Il") && second.is_one_of(STRUCK_CAPITALS) && backspace > LEAST_BACKSPACE[0])
        || (first.is_one_of("Z") && second.is_one_of("Z") && backspace > LEAST_BACKSPACE[1]);
    is_pair
        && second.start >= first.start
        && (first.glyph.baseline - second.glyph.baseline).abs() < 0.01 * first.glyph.size
}

fn join(done: &mut [TypePiece], piece: TypePiece, character: char, certainty: f32) {
    let Some(last) = done.last_mut() else { return };
    // Of an accent and its letter, or of two stacked signs, the lower stands on the line.
    if piece.glyph.rect.bottom > last.glyph.rect.bottom && !piece.is_one_of("¸˛/") || last.is_one_of("¸˛/") {
        (last.glyph.face, last.glyph.baseline, last.glyph.size) =
            (piece.glyph.face, piece.glyph.baseline, piece.glyph.size);
    }
    last.absorb(piece, character);
    (last.glyph.certainty, last.is_by_shape) = (certainty, false);
    if "≅≐⇌".contains(character) {
        last.glyph.baseline = last.glyph.rect.centre_y() + 0.27 * last.glyph.size;
    }
}

/// Three dots in a column or on a slant.
fn dots(pieces: &[TypePiece]) -> Option<(usize, char, f32)> {
    let [a, b, c] = pieces.first_chunk::<3>().filter(|three| three.iter().all(|piece| piece.is_one_of(".")))?;
    let step = |from: &TypePiece, to: &TypePiece| {
        ((to.start - from.start) / from.glyph.size, (to.glyph.baseline - from.glyph.baseline) / from.glyph.size)
    };
    let ((across, down), next) = (step(a, b), step(b, c));
    let is_even = (across - next.0).abs() < 0.05 && (down - next.1).abs() < 0.05 && (0.15..0.55).contains(&down.abs());
    is_even.then_some((
        3,
        if across.abs() < 0.05 {
            '⋮'
        } else if down > 0.0 {
            '⋱'
        } else {
            '⋰'
        },
        1.0,
    ))
}

/// Printing a glyph again a hair to one side makes it bold, and is not a second glyph.
fn without_overprints(pieces: Vec<TypePiece>) -> Vec<TypePiece> {
    const FARTHEST_BACK: usize = 40;
    let mut done: Vec<TypePiece> = Vec::with_capacity(pieces.len());
    let mut furthest = f32::MIN;
    for piece in pieces {
        let slack = 0.06 * piece.glyph.size;
        let is_twin = |earlier: &&mut TypePiece| {
            earlier.glyph.character == piece.glyph.character
                && (earlier.glyph.rect.left - piece.glyph.rect.left).abs() < slack
                && (earlier.glyph.baseline - piece.glyph.baseline).abs()
                    < if piece.glyph.character.is_alphanumeric() { slack } else { 0.6 * slack }
                && !earlier.is_by_shape
        };
        let goes_back = piece.start < furthest + slack;
        furthest = if goes_back { furthest } else { piece.start };
        match done.iter_mut().rev().take(if goes_back { FARTHEST_BACK } else { 0 }).find(is_twin) {
            Some(twin) => {
                // A glyph that is drawn again in its very place looks no bolder.
                if twin.glyph.rect != piece.glyph.rect {
                    twin.glyph.face = if twin.glyph.face.is_italic() { Face::BoldItalic } else { Face::Bold };
                }
                twin.marks.extend(piece.marks);
            }
            None => {
                furthest = if piece.start < furthest - 10.0 * piece.glyph.size { piece.start } else { furthest };
                done.push(piece);
            }
        }
    }
    done
}
