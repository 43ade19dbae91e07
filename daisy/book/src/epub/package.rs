//! The package document: the book's facts, what it offers a disabled reader, and the list of its files.

use quick_xml::escape::escape;

use super::NAVIGATION;
use crate::audio::{Audio, clock, section_starts};
use crate::book::{Book, Content};
use crate::files::{manifest_id, media_type, part};
use crate::markup::DECLARATION;

/// `names` are all the other files.
pub fn package(book: &Book, audio: Option<&Audio>, names: &[String]) -> String {
    let item = |name: &str, media_type: &str, more: &str| {
        format!("<item id=\"{}\" href=\"{name}\" media-type=\"{media_type}\"{more}/>\n", manifest_id(name))
    };
    let (mut manifest, mut spine) = (item(NAVIGATION, "application/xhtml+xml", " properties=\"nav\""), String::new());
    for (index, section) in book.sections.iter().enumerate() {
        let (name, mut more) = (part(index, "xhtml"), String::new());
        if book.phrases[section.phrases.clone()].iter().any(|phrase| matches!(phrase.content, Content::Formula { .. }))
        {
            more += " properties=\"mathml\"";
        }
        more.extend(audio.map(|_| format!(" media-overlay=\"{}\"", manifest_id(&part(index, "smil")))));
        manifest += &item(&name, "application/xhtml+xml", &more);
        spine += &format!("<itemref idref=\"{}\"/>\n", manifest_id(&name));
    }
    for name in names.iter().filter(|name| !name.ends_with(".xhtml")) {
        manifest += &item(name, if name.ends_with(".smil") { "application/smil+xml" } else { media_type(name) }, "");
    }
    format!(
        "{DECLARATION}<package xmlns=\"http://www.idpf.org/2007/opf\" version=\"3.0\" \
         unique-identifier=\"uid\" xml:lang=\"{}\">\n\
         <metadata xmlns:dc=\"http://purl.org/dc/elements/1.1/\">\n{}{}{}</metadata>\n\
         <manifest>\n{manifest}</manifest>\n<spine>\n{spine}</spine>\n</package>\n",
        book.catalogue.language,
        facts(book),
        accessibility(book, audio.is_some()),
        audio.map(|audio| narration(book, audio)).unwrap_or_default(),
    )
}

fn property(name: &str, value: &str) -> String {
    format!("<meta property=\"{name}\">{}</meta>\n", escape(value))
}

fn facts(book: &Book) -> String {
    let catalogue = &book.catalogue;
    let facts = [("title", &catalogue.title), ("language", &catalogue.language), ("publisher", &catalogue.publisher)];
    let authors = catalogue.authors.iter().map(|author| ("creator", author));
    let rights = catalogue.rights.iter().map(|rights| ("rights", rights));
    let mut lines = format!("<dc:identifier id=\"uid\">{}</dc:identifier>\n", catalogue.identifier);
    lines.extend(
        facts
            .into_iter()
            .chain(authors)
            .chain(rights)
            .map(|(name, text)| format!("<dc:{name}>{}</dc:{name}>\n", escape(text))),
    );
    lines += &format!("<dc:source id=\"print\">{}</dc:source>\n", escape(&catalogue.source));
    if book.pages().next().is_some() {
        lines += "<meta refines=\"#print\" property=\"source-of\">pagination</meta>\n";
        lines += &property("pageBreakSource", &catalogue.source);
    }
    lines + &property("dcterms:modified", &catalogue.made)
}

/// Only what is true of this book. No conformance is claimed, because nobody has certified it.
fn accessibility(book: &Book, has_audio: bool) -> String {
    let (has_math, has_figures, has_pages) =
        (!book.formulas.is_empty(), !book.figures.is_empty(), book.pages().next().is_some());
    let is_all_in_words = !book.has_undescribed_figure;
    let claims = [
        ("accessMode", "textual", true),
        ("accessMode", "visual", has_figures),
        ("accessMode", "auditory", has_audio),
        ("accessModeSufficient", "textual", is_all_in_words),
        ("accessModeSufficient", "auditory", is_all_in_words && has_audio),
        ("accessModeSufficient", "textual,visual", has_figures),
        ("accessibilityFeature", "structuralNavigation", true),
        ("accessibilityFeature", "tableOfContents", true),
        ("accessibilityFeature", "readingOrder", true),
        ("accessibilityFeature", "displayTransformability", true),
        ("accessibilityFeature", "MathML", has_math),
        ("accessibilityFeature", "describedMath", has_math),
        ("accessibilityFeature", "alternativeText", has_figures && is_all_in_words),
        ("accessibilityFeature", "pageBreakMarkers", has_pages),
        ("accessibilityFeature", "pageNavigation", has_pages),
        ("accessibilityFeature", "synchronizedAudioText", has_audio),
        ("accessibilityHazard", "none", true),
    ];
    let summary = [
        (
            "Made by machine, and not certified. Unless a person has compared it with the print, it may hold \
             misreadings.",
            true,
        ),
        ("Words and formulas that are in doubt are marked in the text.", book.has_doubts),
        ("Formulas are MathML, with spoken wording as their alternative text.", has_math),
        ("The narration is synthetic speech.", has_audio),
        ("Some figures have no description.", !is_all_in_words),
    ];
    let summary: Vec<&str> = summary.iter().filter(|(_, is_true)| *is_true).map(|(sentence, _)| *sentence).collect();
    let claims = claims
        .iter()
        .filter(|(.., is_true)| *is_true)
        .map(|(name, value, _)| property(&format!("schema:{name}"), value));
    claims.collect::<String>()
        + &format!("<meta property=\"schema:accessibilitySummary\" xml:lang=\"en\">{}</meta>\n", summary.join(" "))
}

fn narration(book: &Book, audio: &Audio) -> String {
    let starts = section_starts(book, Some(audio));
    let duration = |(index, span): (usize, &[u64])| {
        let overlay = manifest_id(&part(index, "smil"));
        format!("<meta property=\"media:duration\" refines=\"#{overlay}\">{}</meta>\n", clock(span[1] - span[0]))
    };
    starts.windows(2).enumerate().map(duration).collect::<String>()
        + &property("media:duration", &clock(starts[book.sections.len()]))
        + &property("media:narrator", "Synthetic speech")
        + &property("media:active-class", "now-playing")
}
