//! A figure's picture, and its lettering.

use mathlift_document::{BlockKind, Figure, Gap, Inline};
use mathlift_symbols::{Rect, Role};

use crate::inlines::inlines;
use crate::line::Line;
use crate::original::Original;

pub fn figure(rect: Rect, lines: &[Line], em: f32, original: &dyn Original) -> BlockKind {
    let place = Some(original.place(rect));
    let Some(image) = original.picture(rect.grown(0.3 * em, 0.3 * em)) else {
        return BlockKind::Gap(Gap { reason: "a figure could not be copied".to_string(), place });
    };
    // Only labels are kept, and each by itself; the rest is the drawing's own dots and strokes.
    let mut lettering = Vec::new();
    for line in lines {
        for label in line.items.chunk_by(|a, b| a.gap_to(b) < 0.8) {
            let is_telling = |item: &mathlift_formula::Item| {
                item.character().is_none_or(char::is_alphanumeric)
                    && item.role() != Some(Role::Accent)
                    && item.confidence.certainty > 0.8
            };
            if original.is_exact() || label.iter().any(is_telling) {
                lettering.extend((!lettering.is_empty()).then_some(Inline::Space));
                lettering.extend(inlines(label, original));
            }
        }
    }
    BlockKind::Figure(Figure { lettering, ..Figure::new(image, place) })
}
