//! What was added to a page afterwards: form fields, which are read, and comments, which are set aside.

use hayro::hayro_interpret::TransformExt;
use hayro::hayro_syntax::object::{Dict, Name, String as PdfString};
use hayro::hayro_syntax::page::Page;
use mathlift_symbols::{Rect, SetAsideReason};

use crate::drawing::{Drawing, Layer, rect};
use crate::ledger::{Entry, Ledger};
use crate::objects::{dictionaries, text};
use crate::type_piece::TypePiece;

/// The bits of an annotation's flags that keep it off the screen, and that of a field that hides what is typed.
const NOT_SHOWN: u32 = 1 << 1 | 1 << 5;
const PASSWORD: u32 = 1 << 13;
/// A field inherits from no more ancestors than this; a file may have loops.
const DEEPEST_FIELD: usize = 20;
/// In ems: the room that a character of a field's value is given.
const ADVANCE: f32 = 0.5;

#[derive(Default)]
pub struct Annotations {
    /// The fields that have a value but no stored appearance.
    undrawn_fields: Vec<(Rect, String)>,
    /// The stretches of text that are marked as struck out.
    struck: Vec<Rect>,
}

fn value(widget: &Dict) -> Option<String> {
    let fields =
        || std::iter::successors(Some(widget.clone()), |field| field.get::<Dict>(b"Parent")).take(DEEPEST_FIELD);
    let is_secret = fields().find_map(|field| field.get::<u32>(b"Ff")).is_some_and(|flags| flags & PASSWORD != 0);
    fields().find_map(|field| field.get::<PdfString>(b"V")).filter(|_| !is_secret).map(|value| text(&value))
}

impl Annotations {
    /// Takes the marks of comments out of `drawing`.
    pub fn take(page: &Page, drawing: &mut Drawing, ledger: &mut Ledger) -> Annotations {
        let on_page = |area: kurbo::Rect| rect(page.initial_transform(true).to_kurbo().transform_rect_bbox(area));
        let (mut found, mut fields) = (Annotations::default(), Vec::new());
        for annotation in dictionaries(page.raw(), b"Annots") {
            let Some(kind) =
                annotation.get::<Name>(b"Subtype").filter(|kind| !["Link", "Popup"].contains(&kind.as_str()))
            else {
                continue;
            };
            let is_shown = annotation.get::<u32>(b"F").unwrap_or(0) & NOT_SHOWN == 0;
            let Some([x0, y0, x1, y1]) = annotation.get::<[f64; 4]>(b"Rect").filter(|_| is_shown) else { continue };
            let area = on_page(kurbo::Rect::new(x0, y0, x1, y1));
            match kind.as_str() {
                "Widget" => {
                    fields.push(area);
                    let is_drawn = || {
                        let mut marks = drawing.glyphs.iter().map(|glyph| glyph.mark);
                        marks.any(|mark| mark.layer == Layer::Annotation && area.holds_centre_of(mark.rect))
                    };
                    found.undrawn_fields.extend(value(&annotation).filter(|_| !is_drawn()).map(|value| (area, value)));
                }
                "StrikeOut" => {
                    let corners = annotation.get::<Vec<f64>>(b"QuadPoints").unwrap_or_default();
                    let around = |quad: &[f64]| {
                        let diagonal = kurbo::Rect::from_points((quad[0], quad[1]), (quad[6], quad[7]));
                        on_page(diagonal.union_pt((quad[2], quad[3])).union_pt((quad[4], quad[5])))
                    };
                    found.struck.extend(corners.chunks_exact(8).map(around).chain(corners.is_empty().then_some(area)));
                }
                _ => ledger.enter(Entry::SetAside(area, SetAsideReason::Comment), []),
            }
        }
        let comments = drawing.take(|mark| {
            mark.layer == Layer::Annotation && !fields.iter().any(|field| field.holds_centre_of(mark.rect))
        });
        ledger.set_aside(comments, SetAsideReason::Comment);
        found
    }

    pub fn strike(&self, pieces: &mut [TypePiece]) {
        for glyph in pieces.iter_mut().map(|piece| &mut piece.glyph) {
            glyph.is_struck |= self.struck.iter().any(|area| area.holds_centre_of(glyph.rect));
        }
    }

    /// The values that a viewer would draw, each in one line that fits its field.
    pub fn field_values(&self, em: f32) -> Vec<TypePiece> {
        let mut pieces = Vec::new();
        for (area, value) in &self.undrawn_fields {
            let size = em.min(area.width() / (ADVANCE * (value.chars().count() + 1) as f32));
            let baseline = (area.centre_y() + 0.3 * size).min(area.top + 1.2 * size);
            for (at, character) in value.chars().enumerate().filter(|(_, character)| !character.is_whitespace()) {
                let start = area.left + (at as f32 + 0.5) * ADVANCE * size;
                let room = Rect::new(start, baseline - 0.7 * size, start + ADVANCE * size, baseline);
                let mut piece = TypePiece::drawn(character, room, baseline, size, Vec::new());
                piece.is_math_font = false;
                pieces.push(piece);
            }
        }
        pieces
    }
}
