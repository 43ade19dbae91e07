//! The package document (E4, E5).

use jiff::Timestamp;
use mathlift_document::{BlockKind, Diagnostic, plain_text};
use quick_xml::escape::escape;

use crate::MathCode;
use crate::formats::{dublin_core, identifier};
use crate::transcribe::Transcriber;

pub const CONTAINER: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<container version="1.0" xmlns="urn:oasis:names:tc:opendocument:xmlns:container">
<rootfiles><rootfile full-path="package.opf" media-type="application/oebps-package+xml"/></rootfiles>
</container>
"#;

const MANIFEST: &str = r#"<manifest>
<item id="index" href="index.html" media-type="application/xhtml+xml" properties="nav"/>
<item id="notes" href="notes.html" media-type="application/xhtml+xml"/>
<item id="text" href="text.html" media-type="application/xhtml+xml"/>
<item id="style" href="braille.css" media-type="text/css"/>
</manifest>
<spine><itemref idref="notes"/><itemref idref="text"/></spine>
"#;

/// A language tag with braille as its script.
pub fn braille_language(tag: &str) -> String {
    let mut parts = tag.split('-');
    let language = parts.next().unwrap_or_default();
    let region = parts.find(|part| part.len() == 2).map(|region| format!("-{region}")).unwrap_or_default();
    escape(format!("{language}-Brai{region}")).into_owned()
}

pub fn package(transcriber: &mut Transcriber, name: &str) -> String {
    let (document, settings) = (transcriber.document, transcriber.settings);
    let facts = &document.facts;
    let now = Timestamp::now().strftime("%Y-%m-%dT%H:%M:%SZ").to_string();
    let copyrighted = facts.copyright.iter().chain(&facts.date).find_map(|text| year(text)).unwrap_or_else(|| {
        transcriber.messages.push(Diagnostic::hinted(
            "eBraille needs a year of copyright, so this year is given",
            "set it with --date",
        ));
        &now[..4]
    });
    let printed = document
        .blocks
        .iter()
        .find_map(|block| if let BlockKind::Authors(names) = &block.kind { Some(plain_text(names)) } else { None });
    let authors =
        if facts.authors.is_empty() { vec![printed.unwrap_or("Unknown".to_string())] } else { facts.authors.clone() };
    let text_code = match &settings.text_table {
        Some(table) => table,
        None if transcriber.is_contracted() => "ueb grade2",
        None => "ueb grade1",
    };
    let math_code =
        (settings.math_code != MathCode::Ueb).then(|| format!("{} no-grade math", settings.math_code.name()));
    let has_gap = document.all_blocks().iter().any(|block| matches!(block.kind, BlockKind::Gap(_)))
        || document.all_inlines().iter().any(|inline| matches!(inline, mathlift_document::Inline::Gap(_)));
    let property = |name: &str, value: &str| format!("<meta property=\"{name}\">{}</meta>\n", escape(value));
    let metadata = [
        format!("<dc:identifier id=\"identifier\">{}</dc:identifier>\n", escape(identifier(document))),
        dublin_core("title", [document.title().filter(|title| !title.trim().is_empty()).as_deref().unwrap_or(name)]),
        dublin_core("creator", authors),
        dublin_core("publisher", &facts.publisher),
        dublin_core("rights", &facts.copyright),
        dublin_core("date", [&now[..10]]),
        dublin_core("format", ["eBraille 1.0"]),
        dublin_core("language", [braille_language(document.language())]),
        property("dcterms:modified", &now),
        property("dcterms:dateCopyrighted", copyrighted),
        property("a11y:brailleCellType", "6"),
        property("a11y:brailleSystem", text_code),
        math_code.map(|code| property("a11y:brailleSystem", &code)).unwrap_or_default(),
        property("a11y:completeTranscription", if has_gap { "false" } else { "true" }),
        property("a11y:producer", facts.producer.as_deref().unwrap_or("mathlift")),
        property("a11y:tactileGraphics", "none"),
    ];
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n\
         <package xmlns=\"http://www.idpf.org/2007/opf\" version=\"3.0\" unique-identifier=\"identifier\">\n\
         <metadata xmlns:dc=\"http://purl.org/dc/elements/1.1/\">\n{}</metadata>\n{MANIFEST}</package>\n",
        metadata.concat()
    )
}

fn year(text: &str) -> Option<&str> {
    text.split(|print: char| !print.is_ascii_digit()).find(|digits| digits.len() == 4)
}
