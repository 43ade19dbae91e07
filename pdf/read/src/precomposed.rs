//! Characters that are a little formula by themselves, such as "²", "₅", "½" and "″", are taken apart into the glyphs
//! that a typesetter would have used.

use mathlift_symbols::{RULE, Rect};
use unicode_normalization::UnicodeNormalization;

use crate::type_piece::TypePiece;

const RAISED: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ⁿⁱᵃᵇᶜᵈᵉᶠᵍʰʲᵏˡᵐᵒᵖʳˢᵗᵘᵛʷˣʸᶻᵀ";
const LOWERED: &str = "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ";
const FRACTIONS: &str = "¼½¾⅐⅑⅓⅔⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞";
/// In ems: the size of a script, how far it is raised or lowered, and the height of a fraction's bar.
const SCRIPT_SIZE: f32 = 0.66;
const RISE: f32 = 0.36;
const DROP: f32 = 0.16;
const AXIS: f32 = 0.25;

pub fn taken_apart(pieces: Vec<TypePiece>) -> Vec<TypePiece> {
    let mut done = Vec::with_capacity(pieces.len());
    for piece in pieces {
        if piece.glyph.character.is_ascii() {
            done.push(piece);
            continue;
        }
        let (parts, rect) = (piece.glyph.character.nfkd().collect::<Vec<char>>(), piece.glyph.rect);
        let (baseline, size) = (piece.glyph.baseline, piece.glyph.size);
        let part = |character: char, rect: Rect, rise: f32, scale: f32| {
            let mut part = piece.clone();
            (part.glyph.character, part.glyph.rect) = (character, rect);
            (part.glyph.baseline, part.glyph.size) = (baseline - rise * size, scale * size);
            part
        };
        match parts[..] {
            [plain] if piece.is_one_of(RAISED) => done.push(part(plain, rect, RISE, SCRIPT_SIZE)),
            [plain] if piece.is_one_of(LOWERED) => done.push(part(plain, rect, -DROP, SCRIPT_SIZE)),
            [above, _, below] if piece.is_one_of(FRACTIONS) => {
                let band = |top: f32, bottom: f32, inset: f32| Rect {
                    top: baseline - top * size,
                    bottom: baseline - bottom * size,
                    ..rect.grown(-inset * rect.width(), 0.0)
                };
                let stack = [
                    part(above, band(0.78, 0.36, 0.25), 0.36, SCRIPT_SIZE),
                    part(RULE, band(AXIS + 0.02, AXIS - 0.02, 0.1), 0.0, 1.0),
                    part(below, band(0.1, -0.32, 0.25), -0.32, SCRIPT_SIZE),
                ];
                done.extend(stack.map(|part| TypePiece { is_math_font: true, ..part }));
            }
            _ if piece.is_one_of("″‴") => {
                let width = rect.width() / parts.len() as f32;
                let own = |at: usize| Rect { right: rect.left + width, ..rect }.moved(at as f32 * width, 0.0);
                done.extend((0..parts.len()).map(|at| part('′', own(at), 0.0, 1.0)));
            }
            _ => done.push(piece),
        }
    }
    done
}
