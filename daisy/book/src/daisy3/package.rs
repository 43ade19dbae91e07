//! The package file: the book's facts and the list of its files.

use mathlift_notation::MATHML_NAMESPACE;
use quick_xml::escape::escape;

use super::{Daisy3, FALLBACK, NCX, PACKAGE, RESOURCES, TEXT};
use crate::audio::clock;
use crate::files::{manifest_id, media_type, part};
use crate::markup::{DECLARATION, metas};

const NAMESPACE: &str = "http://openebook.org/namespaces/oeb-package/1.0/";

impl Daisy3<'_> {
    /// `names` are all the other files, and `length` is in milliseconds.
    pub fn package(&self, names: &[String], length: u64) -> String {
        let item = |name: &str| {
            let (id, media_type) = match name {
                NCX => ("ncx".into(), "application/x-dtbncx+xml"),
                RESOURCES => ("resource".into(), "application/x-dtbresource+xml"),
                TEXT => (manifest_id(name), "application/x-dtbook+xml"),
                FALLBACK => (manifest_id(name), "application/xslt+xml"),
                _ if name.ends_with(".smil") => (manifest_id(name), "application/smil"),
                _ => (manifest_id(name), media_type(name)),
            };
            format!("<item id=\"{id}\" href=\"{name}\" media-type=\"{media_type}\"/>\n")
        };
        let reference = |section| format!("<itemref idref=\"{}\"/>\n", manifest_id(&part(section, "smil")));
        format!(
            "{DECLARATION}<!DOCTYPE package PUBLIC \"+//ISBN 0-9673008-1-9//DTD OEB 1.2 Package//EN\" \
             \"http://openebook.org/dtds/oeb-1.2/oebpkg12.dtd\">\n\
             <package xmlns=\"{NAMESPACE}\" unique-identifier=\"uid\">\n<metadata>\n\
             <dc-metadata xmlns:dc=\"http://purl.org/dc/elements/1.1/\" \
             xmlns:oebpackage=\"{NAMESPACE}\">\n{}</dc-metadata>\n\
             <x-metadata>\n{}</x-metadata>\n</metadata>\n<manifest>\n{}</manifest>\n<spine>\n{}</spine>\n</package>\n",
            self.dublin_core(),
            self.other_facts(length),
            [PACKAGE].into_iter().chain(names.iter().map(String::as_str)).map(item).collect::<String>(),
            (0..self.book.sections.len()).map(reference).collect::<String>(),
        )
    }

    fn dublin_core(&self) -> String {
        let catalogue = &self.book.catalogue;
        let facts = [
            ("Title", &catalogue.title[..]),
            ("Publisher", &catalogue.publisher),
            ("Date", catalogue.date()),
            ("Language", &catalogue.language),
            ("Format", "ANSI/NISO Z39.86-2005"),
            ("Source", &catalogue.source),
        ];
        let authors = catalogue.authors.iter().map(|author| ("Creator", &author[..]));
        let rights = catalogue.rights.as_deref().map(|rights| ("Rights", rights));
        let element = |(name, text): (&str, &str)| format!("<dc:{name}>{}</dc:{name}>\n", escape(text));
        let elements: String = facts.into_iter().chain(authors).chain(rights).map(element).collect();
        format!("<dc:Identifier id=\"uid\">{}</dc:Identifier>\n{elements}", catalogue.identifier)
    }

    fn other_facts(&self, length: u64) -> String {
        let (book, has_audio) = (self.book, self.audio.is_some());
        let has_images = !book.formulas.is_empty() || !book.figures.is_empty();
        let content = [has_audio.then_some("audio"), Some("text"), has_images.then_some("image")];
        let facts = [
            ("dtb:multimediaType", Some(if has_audio { "audioFullText" } else { "textNCX" })),
            ("dtb:multimediaContent", Some(&content.into_iter().flatten().collect::<Vec<_>>().join(","))),
            ("dtb:totalTime", Some(&clock(length))),
            ("dtb:audioFormat", has_audio.then_some("MP3")),
            ("dtb:narrator", has_audio.then_some("Synthetic speech")),
            ("dtb:sourcePublisher", book.catalogue.source_publisher.as_deref()),
            ("dtb:sourceDate", book.catalogue.source_date.as_deref()),
        ];
        let mut lines = metas(facts.into_iter().filter_map(|(name, content)| Some((name, content?))));
        if !book.formulas.is_empty() {
            for (name, content) in [("z39-86-extension-version", "1.0"), ("DTBook-XSLTFallback", FALLBACK)] {
                lines += &format!("<meta name=\"{name}\" scheme=\"{MATHML_NAMESPACE}\" content=\"{content}\"/>\n");
            }
        }
        lines
    }
}
