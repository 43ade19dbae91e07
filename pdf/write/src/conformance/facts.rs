//! The file's metadata: what a person has said of the book, over what the source says of itself.

use lopdf::{Dictionary, Object};
use mathlift_document::Document;
use mathlift_document::import::has_path;

use super::xmp::{self, Properties};
use crate::book::Book;
use crate::objects::{resolved, text};

/// The keys of the information dictionary, and the properties that mean the same.
const INFO_KEYS: [(&str, &str); 8] = [
    ("Title", "dc:title"),
    ("Author", "dc:creator"),
    ("Subject", "dc:description"),
    ("Keywords", "pdf:Keywords"),
    ("Creator", "xmp:CreatorTool"),
    ("Producer", "pdf:Producer"),
    ("CreationDate", "xmp:CreateDate"),
    ("ModDate", "xmp:ModifyDate"),
];

pub struct Facts {
    pub properties: Properties,
    pub info: Dictionary,
    pub language: String,
}

impl Facts {
    pub fn gather(book: &Book, document: &Document, name: &str) -> Facts {
        let (mut properties, mut info) = of_source(book);
        let facts = &document.facts;
        let title = facts.title.clone().or(properties.first("dc:title")).or(document.title());
        let given = [
            ("dc:title", Some(title.filter(|title| !title.trim().is_empty()).unwrap_or(name.to_string()))),
            ("dc:publisher", facts.publisher.clone()),
            ("dc:date", facts.date.clone()),
            ("dc:rights", facts.copyright.clone()),
            ("dc:identifier", facts.identifier.clone()),
            ("dc:contributor", facts.producer.clone()),
            ("pdf:Producer", properties.first("pdf:Producer").or(Some("mathlift".to_string()))),
        ];
        given.into_iter().for_each(|(property, value)| properties.set(property, value.into_iter().collect()));
        properties.set("dc:creator", facts.authors.clone());
        for (key, property) in INFO_KEYS.iter().filter(|(key, _)| !key.ends_with("Date")) {
            if let Some(values) = properties.get(property) {
                info.set(*key, text(&values.join(", ")));
            }
        }

        let own = book.catalogs().next().and_then(|catalog| catalog.text("Lang"));
        let language = [facts.language.clone(), own]
            .into_iter()
            .flatten()
            .map(|tag| tag.replace('_', "-"))
            .find(|tag| is_language_tag(tag));
        Facts { properties, info, language: language.unwrap_or("en".to_string()) }
    }
}

/// Of the first source PDF.
fn of_source(book: &Book) -> (Properties, Dictionary) {
    let Some(origin) = book.origins.first() else { return Default::default() };
    let packet = book.view(&origin.catalog).data("Metadata");
    let mut properties = xmp::read(&String::from_utf8_lossy(&packet.unwrap_or_default()));
    let mut info = Dictionary::new();
    for (key, value) in &origin.info {
        if book.view(&origin.info).text(key).is_some_and(|value| has_path(&value)) {
            continue;
        }
        if let Some(value @ (Object::String(..) | Object::Name(_))) = resolved(&book.pdf, value) {
            info.set(key.clone(), value.clone());
        }
        let (Some(value), key) = (book.view(&origin.info).text(key), String::from_utf8_lossy(key)) else { continue };
        match INFO_KEYS.iter().find(|(known, _)| *known == key) {
            Some((_, property)) if properties.get(property).is_some() => {}
            Some((_, property)) if key.ends_with("Date") => {
                properties.set(property, iso_date(&value).into_iter().collect())
            }
            Some((_, property)) => properties.set(property, vec![value]),
            None => properties.set_custom(&key, value),
        }
    }
    (properties, info)
}

fn is_language_tag(tag: &str) -> bool {
    let is_part =
        |part: &str| (1..=8).contains(&part.len()) && part.chars().all(|character| character.is_ascii_alphanumeric());
    tag.split('-').all(is_part) && !tag.split('-').next().unwrap_or_default().contains(char::is_numeric)
}

/// From PDF's `D:YYYYMMDDHHmmSS+HH'mm'`, in which all after the year may be missing.
fn iso_date(date: &str) -> Option<String> {
    let date = date.trim_start_matches("D:");
    let (digits, zone) = date.split_at(date.find(|character: char| !character.is_ascii_digit()).unwrap_or(date.len()));
    let mut iso = digits.get(..4)?.to_string();
    for (part, separator) in ["-", "-", "T", ":", ":"].into_iter().enumerate() {
        iso.extend(digits.get(4 + 2 * part..6 + 2 * part).into_iter().flat_map(|pair| [separator, pair]));
    }
    match zone.trim_end_matches('\'').replace('\'', ":") {
        _ if digits.len() < 12 => iso.truncate(10),
        zone if zone.starts_with('Z') => iso.push('Z'),
        zone if zone.len() == 3 => iso += &(zone + ":00"),
        zone => iso += &zone,
    }
    Some(iso)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dates_keep_their_precision_and_zone() {
        let cases = [
            ("D:1976", "1976"),
            ("D:1976100114", "1976-10-01"),
            ("D:19761001143005-05'00'", "1976-10-01T14:30:05-05:00"),
            ("19761001143005Z00'00'", "1976-10-01T14:30:05Z"),
        ];
        for (date, iso) in cases {
            assert_eq!(iso_date(date).as_deref(), Some(iso));
        }
        assert_eq!(iso_date("last Tuesday"), None);
    }
}
