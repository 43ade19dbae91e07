//! The language of a document's prose.

use mathlift_document::{Document, Inline};
use whatlang::Lang;

/// With fewer words a guess is too often wrong, and more add nothing.
const FEWEST_WORDS: usize = 25;
const MOST_WORDS: usize = 5000;

const TAGS: [(Lang, &str); 9] = [
    (Lang::Eng, "en"),
    (Lang::Fra, "fr"),
    (Lang::Deu, "de"),
    (Lang::Spa, "es"),
    (Lang::Ita, "it"),
    (Lang::Por, "pt"),
    (Lang::Nld, "nl"),
    (Lang::Swe, "sv"),
    (Lang::Pol, "pl"),
];

/// A BCP 47 tag, if the prose leaves little doubt.
pub fn language(document: &Document) -> Option<String> {
    let words: Vec<&str> = document
        .all_inlines()
        .into_iter()
        .filter_map(|inline| match inline {
            Inline::Word(word) if !word.style.code && word.text.contains(char::is_lowercase) => Some(&*word.text),
            _ => None,
        })
        .collect();
    // From the middle, since front and back matter are often in another language.
    let sample = &words[words.len().saturating_sub(MOST_WORDS) / 2..][..words.len().min(MOST_WORDS)];
    let detector = whatlang::Detector::with_allowlist(TAGS.map(|(language, _)| language).into());
    let found =
        detector.detect(&sample.join(" ")).filter(|found| found.is_reliable() && words.len() >= FEWEST_WORDS)?;
    TAGS.iter().find(|(language, _)| *language == found.lang()).map(|(_, tag)| tag.to_string())
}
