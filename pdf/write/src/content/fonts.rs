//! The fonts of the sources' own text, as hayro reads them.

use std::collections::{BTreeMap, HashMap};

use hayro::hayro_interpret::InterpreterSettings;
use hayro::hayro_syntax::Pdf;
use hayro::hayro_syntax::object::Dict;

use hayro_font::{CharCode, Font, FontCache, FontGlyph, GlyphId};
use kurbo::{Affine, Rect, Shape};
use lopdf::{Document, Object, ObjectId, dictionary};
use typed_arena::Arena;

use crate::book::Book;
use crate::conformance::{GlyphUse, as_text, audit_font};
use crate::objects::reachable;

/// Counted in the order in which the fonts were met.
pub type FontId = usize;

pub struct Fonts<'f> {
    /// hayro's fonts borrow the files that they are read from.
    store: &'f Arena<Pdf>,
    ids: HashMap<ObjectId, FontId>,
    faces: Vec<Face<'f>>,
}

pub struct Face<'f> {
    object: Object,
    /// Loaded when it is first needed, if it can be.
    font: Option<Option<Font<'f>>>,
    metrics: HashMap<Vec<u8>, Metrics>,
    /// The codes that stay on the pages, each with whether a tag always says what it means.
    used: BTreeMap<Vec<u8>, bool>,
}

/// In ems.
#[derive(Clone, Copy)]
pub struct Metrics {
    pub advance: f64,
    pub ink: Rect,
    pub is_blank: bool,
}

impl<'f> Fonts<'f> {
    pub fn new(store: &'f Arena<Pdf>) -> Fonts<'f> {
        Fonts { store, ids: HashMap::new(), faces: Vec::new() }
    }

    /// `object` is an entry of a page's resources.
    pub fn find(&mut self, object: Option<&Object>) -> FontId {
        let (object, next) = (object.unwrap_or(&Object::Null), self.faces.len());
        let id = match object {
            Object::Reference(id) => *self.ids.entry(*id).or_insert(next),
            _ => self.faces.iter().rposition(|face| face.object == *object).unwrap_or(next),
        };
        if id == next {
            self.faces.push(Face {
                object: object.clone(),
                font: None,
                metrics: HashMap::new(),
                used: BTreeMap::new(),
            });
        }
        id
    }

    pub fn face(&mut self, id: FontId, pdf: &Document) -> &mut Face<'f> {
        let face = &mut self.faces[id];
        face.font.get_or_insert_with(|| load(&face.object, pdf, self.store));
        face
    }

    pub fn note_use(&mut self, id: FontId, code: &[u8], is_described: bool) {
        match self.faces[id].used.get_mut(code) {
            Some(always) => *always &= is_described,
            None => drop(self.faces[id].used.insert(code.to_vec(), is_described)),
        }
    }

    pub fn any_used(&self) -> bool {
        self.faces.iter().any(|face| !face.used.is_empty())
    }

    pub fn audit(self, book: &mut Book) {
        for face in self.faces.iter().filter(|face| !face.used.is_empty()) {
            let uses: Vec<GlyphUse> =
                face.used.iter().map(|(code, &is_described)| face.usage(code, is_described)).collect();
            audit_font(book, &face.object, &uses);
        }
    }
}

/// hayro is given a file of the one font, so that the source need not be in memory.
fn load<'f>(object: &Object, pdf: &Document, store: &'f Arena<Pdf>) -> Option<Font<'f>> {
    let mut alone = Document::with_version("1.7");
    alone.objects = reachable(pdf, object).into_iter().map(|id| (id, pdf.objects[&id].clone())).collect();
    alone.max_id = alone.objects.keys().next_back().map_or(0, |id| id.0);
    let pages = alone.add_object(dictionary! { "Type" => "Pages", "Kids" => Vec::<Object>::new(), "Count" => 0 });
    let root = alone.add_object(dictionary! { "Type" => "Catalog", "Pages" => pages, "Font" => object.clone() });
    alone.trailer.set("Root", root);
    let mut bytes = Vec::new();
    alone.save_to(&mut bytes).ok()?;

    let table = store.alloc(Pdf::new(bytes).ok()?).xref();
    let entries: Dict = table.get::<Dict>(table.root_id())?.get(&b"Font"[..])?;
    let settings = InterpreterSettings::default();
    FontCache::new().font(&entries, &settings.font_resolver, &settings.cmap_resolver)
}

fn char_code(code: &[u8]) -> CharCode {
    CharCode { value: code.iter().fold(0, |value, &byte| value << 8 | u32::from(byte)), len: code.len() as u8 }
}

impl<'f> Face<'f> {
    fn font(&self) -> Option<&Font<'f>> {
        self.font.as_ref()?.as_ref()
    }

    pub fn is_vertical(&self) -> bool {
        self.font().is_some_and(|font| !font.is_horizontal())
    }

    /// How many of the bytes make the next glyph. A font that cannot be read has its strings kept whole.
    pub fn code_length(&self, bytes: &[u8]) -> usize {
        self.font().map_or(bytes.len(), |font| usize::from(font.read_code(bytes, 0).len).clamp(1, bytes.len()))
    }

    pub fn metrics(&mut self, code: &[u8]) -> Metrics {
        if !self.metrics.contains_key(code) {
            self.metrics.insert(code.to_vec(), self.measure(code));
        }
        self.metrics[code]
    }

    fn measure(&self, code: &[u8]) -> Metrics {
        let guessed =
            |advance: f64, is_blank| Metrics { advance, ink: Rect::new(0.0, 0.0, advance, advance.abs()), is_blank };
        let Some(font) = self.font() else { return guessed(0.5, false) };
        let code = char_code(code);
        let advance = font.code_advance(code) / 1000.0;
        match font.glyph(font.map_code(code), code) {
            FontGlyph::Type3(glyph) => guessed(f64::from(glyph.advance_width()) / 1000.0, false),
            FontGlyph::Outline(glyph) => {
                let (outline, advance) = (glyph.outline(), if font.is_horizontal() { advance.x } else { advance.y });
                let to_ems = Affine::scale(0.001) * Affine::translate(font.origin_displacement(code));
                match outline.is_empty() {
                    true => guessed(advance, true),
                    false => {
                        Metrics { advance, ink: to_ems.transform_rect_bbox(outline.bounding_box()), is_blank: false }
                    }
                }
            }
        }
    }

    fn usage(&self, bytes: &[u8], is_described: bool) -> GlyphUse {
        let code = char_code(bytes);
        let (meaning, outline, is_missing) = match self.font().map(|font| font.glyph(font.map_code(code), code)) {
            Some(FontGlyph::Outline(glyph)) => {
                let outline = (glyph.glyph_id().to_u32(), glyph.advance_width().unwrap_or_default());
                (glyph.as_unicode(), Some(outline), glyph.glyph_id() == GlyphId::NOTDEF)
            }
            Some(FontGlyph::Type3(glyph)) => (glyph.as_unicode(), None, glyph.program().is_none()),
            None => (None, None, true),
        };
        GlyphUse {
            code: code.value,
            code_bytes: bytes.len(),
            outline,
            meaning: meaning.map(as_text),
            is_missing,
            is_described,
        }
    }
}
