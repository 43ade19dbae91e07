//! Lenient reading of PDF objects: whatever is missing or of the wrong kind is absent.

use std::collections::{BTreeSet, HashSet};

use kurbo::{Affine, Rect};
use lopdf::{Dictionary, Document, Object, ObjectId, Stream, dictionary};

/// A dictionary, with the file in which its references are looked up.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub pdf: &'a Document,
    pub entries: &'a Dictionary,
}

impl<'a> View<'a> {
    /// A dictionary, or that of a stream.
    pub fn of(pdf: &'a Document, object: &'a Object) -> Option<View<'a>> {
        match resolved(pdf, object)? {
            Object::Dictionary(entries) | Object::Stream(Stream { dict: entries, .. }) => Some(View { pdf, entries }),
            _ => None,
        }
    }

    pub fn at(pdf: &'a Document, id: ObjectId) -> Option<View<'a>> {
        View::of(pdf, pdf.objects.get(&id)?)
    }

    /// The entry as it is written, which may be a reference.
    pub fn raw(self, key: impl AsRef<[u8]>) -> Option<&'a Object> {
        self.entries.as_hashmap().get(key.as_ref())
    }

    pub fn get(self, key: impl AsRef<[u8]>) -> Option<&'a Object> {
        resolved(self.pdf, self.raw(key)?)
    }

    pub fn has(self, key: &str) -> bool {
        self.get(key).is_some()
    }

    pub fn id(self, key: impl AsRef<[u8]>) -> Option<ObjectId> {
        self.raw(key)?.as_reference().ok()
    }

    pub fn child(self, key: impl AsRef<[u8]>) -> Option<View<'a>> {
        View::of(self.pdf, self.raw(key)?)
    }

    /// Empty when there is none.
    pub fn name(self, key: &str) -> &'a [u8] {
        self.get(key).and_then(|name| name.as_name().ok()).unwrap_or_default()
    }

    pub fn number(self, key: &str) -> Option<f64> {
        self.get(key)?.as_float_f64().ok()
    }

    pub fn is_true(self, key: &str) -> bool {
        self.get(key) == Some(&Object::Boolean(true))
    }

    /// The decoded bytes of a stream.
    pub fn data(self, key: &str) -> Option<Vec<u8>> {
        self.get(key)?.as_stream().ok()?.get_plain_content_with_limit(lopdf::DEFAULT_MAX_DECOMPRESSED_SIZE).ok()
    }

    /// A text string that is not blank.
    pub fn text(self, key: impl AsRef<[u8]>) -> Option<String> {
        let text = lopdf::decode_text_string(self.get(key)?).ok()?.replace(char::is_control, " ");
        Some(text.trim().to_string()).filter(|text| !text.is_empty())
    }

    /// The items of an array. Any other object is a list of one.
    pub fn list(self, key: &str) -> &'a [Object] {
        match self.get(key) {
            Some(Object::Array(items)) => items,
            Some(_) => self.raw(key).map(std::slice::from_ref).unwrap_or_default(),
            None => &[],
        }
    }

    pub fn children(self, key: &str) -> impl Iterator<Item = View<'a>> + use<'a> {
        self.list(key).iter().filter_map(move |item| View::of(self.pdf, item))
    }

    pub fn numbers<const N: usize>(self, key: &str) -> Option<[f64; N]> {
        numbers(self.list(key).iter().filter_map(|item| resolved(self.pdf, item)))
    }

    pub fn rect(self, key: &str) -> Option<Rect> {
        self.numbers(key).map(|[x0, y0, x1, y1]| Rect::new(x0, y0, x1, y1).abs())
    }

    pub fn matrix(self, key: &str) -> Affine {
        self.numbers(key).map_or(Affine::IDENTITY, Affine::new)
    }

    /// This dictionary, then each `Parent` above it.
    pub fn lineage(self) -> impl Iterator<Item = View<'a>> {
        const DEEPEST: usize = 256;
        std::iter::successors(Some(self), |node| node.child("Parent")).take(DEEPEST)
    }

    /// The keys and values of a name tree or number tree, whose leaves are called `Names` or `Nums`.
    pub fn tree_entries(self, leaves: &str) -> Vec<(&'a Object, &'a Object)> {
        let (mut found, mut waiting, mut seen) = (Vec::new(), vec![self], HashSet::new());
        while let Some(node) = waiting.pop() {
            if seen.insert(std::ptr::from_ref(node.entries)) {
                let pairs = node.list(leaves).chunks_exact(2);
                found.extend(pairs.filter_map(|pair| Some((resolved(self.pdf, &pair[0])?, &pair[1]))));
                waiting.extend(node.children("Kids").collect::<Vec<_>>().into_iter().rev());
            }
        }
        found
    }
}

pub fn resolved<'a>(pdf: &'a Document, object: &'a Object) -> Option<&'a Object> {
    pdf.dereference(object).ok().map(|(_, object)| object).filter(|object| !object.is_null())
}

pub fn numbers<'a, const N: usize>(objects: impl IntoIterator<Item = &'a Object>) -> Option<[f64; N]> {
    objects.into_iter().filter_map(|object| object.as_float_f64().ok()).collect::<Vec<_>>().try_into().ok()
}

/// Calls `visit` for the object and for each one written inside it.
pub fn walk(object: &Object, visit: &mut impl FnMut(&Object)) {
    visit(object);
    match object {
        Object::Array(items) => items.iter().for_each(|item| walk(item, visit)),
        Object::Dictionary(entries) | Object::Stream(Stream { dict: entries, .. }) => {
            entries.iter().for_each(|(_, value)| walk(value, visit));
        }
        _ => {}
    }
}

pub fn walk_mut(object: &mut Object, visit: &mut impl FnMut(&mut Object)) {
    visit(object);
    match object {
        Object::Array(items) => items.iter_mut().for_each(|item| walk_mut(item, visit)),
        Object::Dictionary(entries) | Object::Stream(Stream { dict: entries, .. }) => {
            entries.iter_mut().for_each(|(_, value)| walk_mut(value, visit));
        }
        _ => {}
    }
}

/// The objects of `pdf` that references lead to from `root`.
pub fn reachable(pdf: &Document, root: &Object) -> BTreeSet<ObjectId> {
    let (mut found, mut waiting) = (BTreeSet::new(), vec![root]);
    while let Some(object) = waiting.pop() {
        walk(object, &mut |inner| {
            if let Object::Reference(id) = inner
                && let Some(target) = pdf.objects.get(id)
                && found.insert(*id)
            {
                waiting.push(target);
            }
        });
    }
    found
}

/// The standards forbid these characters in text, as no reader can say what they are.
pub fn is_meaningless(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{e000}'..='\u{f8ff}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}' | '\u{f0000}'..)
}

/// One line, of characters that any part of the file may hold.
pub fn legible(text: &str) -> String {
    let replaced = |character: char| match character {
        _ if character.is_control() && character.is_whitespace() => ' ',
        _ if is_meaningless(character) => char::REPLACEMENT_CHARACTER,
        _ => character,
    };
    text.chars().map(replaced).collect()
}

/// A text string, within PDF/A's limit of 32,767 bytes.
pub fn text(text: &str) -> Object {
    const MOST_CHARACTERS: usize = 8000;
    let mut text = legible(text);
    if let Some((end, _)) = text.char_indices().nth(MOST_CHARACTERS) {
        text.replace_range(end.., "… (cut short)");
    }
    match lopdf::text_string(&text) {
        Object::String(bytes, _) => Object::string_literal(bytes),
        other => other,
    }
}

pub fn rect_array(rect: Rect) -> Object {
    Object::Array([rect.x0, rect.y0, rect.x1, rect.y1].map(rounded).to_vec())
}

/// To a hundredth of a point.
pub fn rounded(length: f64) -> Object {
    Object::Real((length * 100.0).round() / 100.0)
}

pub fn deflated(entries: Dictionary, content: impl Into<Vec<u8>>) -> Stream {
    let mut stream = Stream::new(entries, content.into());
    // Compressing in memory does not fail, and the stream is sound either way.
    let _ = stream.compress();
    stream
}

/// A name tree of one node. Of two equal keys the first is kept.
pub fn name_tree(mut entries: Vec<(Vec<u8>, Object)>) -> Dictionary {
    entries.sort_by(|a, b| a.0.cmp(&b.0));
    entries.dedup_by(|a, b| a.0 == b.0);
    let names: Vec<Object> =
        entries.into_iter().flat_map(|(key, value)| [Object::string_literal(key), value]).collect();
    dictionary! { "Names" => names }
}

/// The nearest whole number of right angles, clockwise where y runs downward.
pub fn quarter_turns(degrees: f64) -> Affine {
    let (sin, cos) = ((degrees / 90.0).round() * std::f64::consts::FRAC_PI_2).sin_cos();
    Affine::new([cos, sin, -sin, cos, 0.0, 0.0].map(f64::round))
}
