//! The parts of a DOCX file around its text.

use std::fs::File;
use std::io::Write;
use std::path::Path;

use mathlift_document::WriteError;
use quick_xml::escape::escape;
use zip::write::SimpleFileOptions;

use crate::Word;

const OPEN_XML: &str = "http://schemas.openxmlformats.org";
const DECLARATION: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n";

/// Each paragraph style's id, its name, and its properties for the paragraph and for the type.
const STYLES: [(&str, &str, &str, &str); 11] = [
    ("Title", "Title", "<w:jc w:val=\"center\"/>", "<w:b/><w:sz w:val=\"40\"/>"),
    ("Author", "Author", "<w:jc w:val=\"center\"/>", ""),
    ("Statement", "Statement", "<w:spacing w:before=\"200\"/>", ""),
    ("ListParagraph", "List Paragraph", "", ""),
    ("EquationNumber", "Equation Number", "<w:keepNext/><w:spacing w:after=\"0\"/>", ""),
    ("Figure", "Figure", "<w:keepNext/><w:jc w:val=\"center\"/>", ""),
    ("Caption", "caption", "<w:jc w:val=\"center\"/>", ""),
    ("Compact", "Compact", "<w:spacing w:before=\"30\" w:after=\"30\"/>", ""),
    (
        "SourceCode",
        "Source Code",
        "<w:spacing w:after=\"0\"/>",
        "<w:rFonts w:ascii=\"Consolas\" w:hAnsi=\"Consolas\"/><w:sz w:val=\"20\"/>",
    ),
    ("FootnoteText", "footnote text", "", "<w:sz w:val=\"20\"/>"),
    ("PageNumber", "Print Page", "<w:jc w:val=\"right\"/>", ""),
];
const CHARACTER_STYLES: [(&str, &str, &str); 3] = [
    ("Added", "Added", "<w:color w:val=\"595959\"/><w:sz w:val=\"20\"/>"),
    ("VerbatimChar", "Verbatim Char", "<w:rFonts w:ascii=\"Consolas\" w:hAnsi=\"Consolas\"/>"),
    ("FootnoteReference", "footnote reference", "<w:vertAlign w:val=\"superscript\"/>"),
];

pub fn write(word: &Word, path: &Path, name: &str) -> Result<(), WriteError> {
    let image_name = |at: usize| format!("media/{}.{}", at + 1, word.images[at].format.extension());
    let images: String =
        (0..word.images.len()).map(|at| relation(&format!("image{}", at + 1), "image", &image_name(at))).collect();
    let own = ["styles", "footnotes"].map(|part| relation(part, part, &format!("{part}.xml"))).concat();
    let facts = format!(
        "<Relationship Id=\"facts\" Type=\"{OPEN_XML}/package/2006/relationships/metadata/core-properties\" Target=\"docProps/core.xml\"/>"
    );
    let notes: String = (1..)
        .zip(&word.written_notes)
        .map(|(number, text)| format!("<w:footnote w:id=\"{number}\">{text}</w:footnote>"))
        .collect();
    let parts = [
        ("[Content_Types].xml", content_types()),
        ("_rels/.rels", relations(&(relation("document", "officeDocument", "word/document.xml") + &facts))),
        ("docProps/core.xml", properties(word, name)),
        ("word/document.xml", root("document", &format!("<w:body>{}<w:sectPr/></w:body>", word.out))),
        ("word/_rels/document.xml.rels", relations(&(own + &images))),
        ("word/styles.xml", root("styles", &styles(word.document.language()))),
        ("word/footnotes.xml", root("footnotes", &notes)),
        ("word/_rels/footnotes.xml.rels", relations(&images)),
    ];
    let (mut archive, options) = (zip::ZipWriter::new(File::create(path)?), SimpleFileOptions::DEFAULT);
    for (name, text) in parts {
        archive.start_file(name, options)?;
        archive.write_all([DECLARATION, &text].concat().as_bytes())?;
    }
    for (at, image) in word.images.iter().enumerate() {
        archive.start_file(format!("word/{}", image_name(at)), options)?;
        archive.write_all(&image.bytes)?;
    }
    Ok(archive.finish().map(drop)?)
}

fn root(name: &str, content: &str) -> String {
    let prefixes = [
        ("w", "wordprocessingml/2006/main"),
        ("m", "officeDocument/2006/math"),
        ("r", "officeDocument/2006/relationships"),
        ("wp", "drawingml/2006/wordprocessingDrawing"),
        ("a", "drawingml/2006/main"),
        ("pic", "drawingml/2006/picture"),
    ];
    format!(
        "<w:{name}{}>{content}</w:{name}>",
        prefixes.map(|(prefix, path)| format!(" xmlns:{prefix}=\"{OPEN_XML}/{path}\"")).concat()
    )
}

fn relation(id: &str, kind: &str, target: &str) -> String {
    format!(
        "<Relationship Id=\"{id}\" Type=\"{OPEN_XML}/officeDocument/2006/relationships/{kind}\" Target=\"{target}\"/>"
    )
}

fn relations(all: &str) -> String {
    format!("<Relationships xmlns=\"{OPEN_XML}/package/2006/relationships\">{all}</Relationships>")
}

fn content_types() -> String {
    let defaults = [
        ("rels", "application/vnd.openxmlformats-package.relationships+xml"),
        ("xml", "application/xml"),
        ("png", "image/png"),
        ("jpg", "image/jpeg"),
    ];
    let parts = [
        ("word/document", "officedocument.wordprocessingml.document.main"),
        ("word/styles", "officedocument.wordprocessingml.styles"),
        ("word/footnotes", "officedocument.wordprocessingml.footnotes"),
        ("docProps/core", "package.core-properties"),
    ];
    format!(
        "<Types xmlns=\"{OPEN_XML}/package/2006/content-types\">{}{}</Types>",
        defaults.map(|(ending, kind)| format!("<Default Extension=\"{ending}\" ContentType=\"{kind}\"/>")).concat(),
        parts
            .map(|(name, kind)| format!(
                "<Override PartName=\"/{name}.xml\" ContentType=\"application/vnd.openxmlformats-{kind}+xml\"/>"
            ))
            .concat(),
    )
}

fn properties(word: &Word, name: &str) -> String {
    format!(
        "<cp:coreProperties xmlns:cp=\"{OPEN_XML}/package/2006/metadata/core-properties\" xmlns:dc=\"http://purl.org/dc/elements/1.1/\">\
         <dc:title>{}</dc:title><dc:creator>{}</dc:creator><dc:language>{}</dc:language></cp:coreProperties>",
        escape(word.document.title().as_deref().unwrap_or(name)),
        escape(word.document.facts.authors.join("; ")),
        escape(word.document.language()),
    )
}

fn styles(language: &str) -> String {
    let of_paragraph = |id: &str, name: &str, paragraph: &str, type_: &str| {
        format!(
            "<w:style w:type=\"paragraph\" w:styleId=\"{id}\"><w:name w:val=\"{name}\"/><w:basedOn w:val=\"Normal\"/><w:qFormat/><w:pPr>{paragraph}</w:pPr><w:rPr>{type_}</w:rPr></w:style>"
        )
    };
    let heading = |level: u8| {
        let paragraph = format!("<w:keepNext/><w:spacing w:before=\"280\"/><w:outlineLvl w:val=\"{}\"/>", level - 1);
        of_paragraph(
            &format!("Heading{level}"),
            &format!("heading {level}"),
            &paragraph,
            &format!("<w:b/><w:sz w:val=\"{}\"/>", (38 - 4 * level).max(24)),
        )
    };
    let of_characters = |(id, name, type_)| {
        format!(
            "<w:style w:type=\"character\" w:styleId=\"{id}\"><w:name w:val=\"{name}\"/><w:rPr>{type_}</w:rPr></w:style>"
        )
    };
    let borders = ["top", "left", "bottom", "right", "insideH", "insideV"]
        .map(|side| format!("<w:{side} w:val=\"single\" w:sz=\"4\"/>"))
        .concat();
    format!(
        "<w:docDefaults><w:rPrDefault><w:rPr><w:rFonts w:ascii=\"Cambria\" w:hAnsi=\"Cambria\"/><w:sz w:val=\"24\"/><w:lang w:val=\"{}\"/></w:rPr></w:rPrDefault>\
         <w:pPrDefault><w:pPr><w:spacing w:after=\"120\"/></w:pPr></w:pPrDefault></w:docDefaults>\
         <w:style w:type=\"paragraph\" w:default=\"1\" w:styleId=\"Normal\"><w:name w:val=\"Normal\"/><w:qFormat/></w:style>{}{}{}\
         <w:style w:type=\"table\" w:styleId=\"TableGrid\"><w:name w:val=\"Table Grid\"/><w:tblPr><w:tblBorders>{borders}</w:tblBorders></w:tblPr></w:style>",
        escape(language),
        (1..=6).map(heading).collect::<String>(),
        STYLES.map(|(id, name, paragraph, type_)| of_paragraph(id, name, paragraph, type_)).concat(),
        CHARACTER_STYLES.map(of_characters).concat(),
    )
}
