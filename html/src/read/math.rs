//! The formulas of a page.

use mathlift_document::Math;
use mathlift_markup::{Markup, Tag, Xml};
use scraper::{ElementRef, Node};

const TEX_FENCES: [(&str, &str, bool); 3] = [("\\(", "\\)", false), ("\\[", "\\]", true), ("$$", "$$", true)];

pub fn of(element: ElementRef) -> Math {
    let mut markup = Xml::default();
    write(element, &mut markup);
    mathlift_notation::read_mathml(&markup.finish()).unwrap_or(Math::Gap)
}

/// As well-formed XML, which HTML need not be.
fn write(element: ElementRef, out: &mut Xml) {
    let is_plain = |name: &str| {
        name.starts_with(char::is_alphabetic)
            && name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '-')
    };
    let name = Some(local_name(element)).filter(|name| is_plain(name)).unwrap_or("unknown");
    let attributes = element.value().attrs().filter(|(key, _)| is_plain(key) && !key.starts_with("xml"));
    let tag = attributes.fold(Tag::new(name.to_string()), |tag, (key, value)| tag.with(key.to_string(), value));
    out.element(tag, |out| {
        for child in element.children() {
            match (child.value(), ElementRef::wrap(child)) {
                (Node::Text(text), _) => out.text(&mathlift_document::import::printable(text)),
                (_, Some(child)) => write(child, out),
                _ => {}
            }
        }
    });
}

/// Without a prefix such as `m:`.
pub fn local_name<'a>(element: ElementRef<'a>) -> &'a str {
    element.value().name().rsplit(':').next().unwrap_or_default()
}

/// The text before the first formula in TeX, the formula, whether it is displayed, and the text after it.
pub fn split_tex(text: &str) -> Option<(&str, &str, bool, &str)> {
    let found = TEX_FENCES.iter().filter_map(|&(open, close, is_display)| {
        let (before, rest) = text.split_once(open)?;
        let (source, after) = rest.split_once(close)?;
        Some((before, source, is_display, after))
    });
    found.min_by_key(|(before, ..)| before.len())
}
