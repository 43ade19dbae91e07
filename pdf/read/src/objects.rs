//! Small helps for reading a PDF's objects.

use hayro::hayro_syntax::object::{Dict, Object, String as PdfString};
use hayro::hayro_syntax::xref::XRef;

pub fn catalogue(xref: &XRef) -> Dict<'_> {
    xref.get(xref.root_id()).unwrap_or_default()
}

/// The entry's value, or each value of its array.
pub fn each<'a>(dictionary: &Dict<'a>, key: &[u8]) -> Vec<Object<'a>> {
    match dictionary.get::<Object>(key) {
        Some(Object::Array(array)) => array.iter().collect(),
        other => other.into_iter().collect(),
    }
}

pub fn dictionaries<'a>(dictionary: &Dict<'a>, key: &[u8]) -> impl Iterator<Item = Dict<'a>> + use<'a> {
    each(dictionary, key).into_iter().filter_map(Object::into_dict)
}

pub fn text(string: &PdfString) -> String {
    let decoded = lopdf::decode_text_string(&lopdf::Object::string_literal(string.as_bytes()));
    decoded.unwrap_or_default().trim_start_matches('\u{feff}').to_string()
}
