//! The package file: the book's facts and the list of its files.

use mathlift_markup::{Markup, Tag, Xml};
use mathlift_notation::MATHML_NAMESPACE;
use mathlift_package::epub::{DUBLIN_CORE, dublin_core, manifest_id, manifest_item, media_type, spine};
use mathlift_xhtml::metas;

use super::edition::{Daisy3, FALLBACK, NCX, PACKAGE, RESOURCES, TEXT};
use crate::audio::clock;
use crate::files::part;
use crate::names::NARRATOR;

const NAMESPACE: &str = "http://openebook.org/namespaces/oeb-package/1.0/";
const DOCTYPE: &str = r#"package PUBLIC "+//ISBN 0-9673008-1-9//DTD OEB 1.2 Package//EN" "http://openebook.org/dtds/oeb-1.2/oebpkg12.dtd""#;

impl Daisy3<'_> {
    /// `names` are all the other files, and `length` is in milliseconds.
    pub fn package(&self, names: &[String], length: u64) -> String {
        let mut out = Xml::declared("utf-8");
        out.doctype(DOCTYPE);
        out.element(Tag::block("package").with("xmlns", NAMESPACE).with("unique-identifier", "uid"), |out| {
            out.element(Tag::block("metadata"), |out| {
                let core = Tag::block("dc-metadata").with("xmlns:dc", DUBLIN_CORE).with("xmlns:oebpackage", NAMESPACE);
                out.element(core, |out| self.core_facts(out));
                out.element(Tag::block("x-metadata"), |out| self.other_facts(out, length));
            });
            out.element(Tag::block("manifest"), |out| {
                [PACKAGE].into_iter().chain(names.iter().map(String::as_str)).for_each(|name| out.empty(item(name)))
            });
            spine(out, (0..self.book.sections.len()).map(|section| part(section, "smil")));
        });
        out.finish()
    }

    fn core_facts(&self, out: &mut Xml) {
        let catalogue = &self.book.catalogue;
        out.leaf(Tag::line("dc:Identifier").with("id", "uid"), &catalogue.identifier);
        dublin_core(out, "Title", [&catalogue.title]);
        dublin_core(out, "Publisher", [&catalogue.publisher]);
        dublin_core(out, "Date", [catalogue.date()]);
        dublin_core(out, "Language", [&catalogue.language]);
        dublin_core(out, "Format", ["ANSI/NISO Z39.86-2005"]);
        dublin_core(out, "Source", [&catalogue.source]);
        dublin_core(out, "Creator", &catalogue.authors);
        dublin_core(out, "Rights", &catalogue.rights);
    }

    fn other_facts(&self, out: &mut Xml, length: u64) {
        let (book, has_audio) = (self.book, self.audio.is_some());
        let has_images = !book.formulas.is_empty() || !book.figures.is_empty();
        let content = [has_audio.then_some("audio"), Some("text"), has_images.then_some("image")];
        let facts = [
            ("dtb:multimediaType", Some(if has_audio { "audioFullText" } else { "textNCX" })),
            ("dtb:multimediaContent", Some(&content.into_iter().flatten().collect::<Vec<_>>().join(","))),
            ("dtb:totalTime", Some(&clock(length))),
            ("dtb:audioFormat", has_audio.then_some("MP3")),
            ("dtb:narrator", has_audio.then_some(NARRATOR)),
            ("dtb:sourcePublisher", book.catalogue.source_publisher.as_deref()),
            ("dtb:sourceDate", book.catalogue.source_date.as_deref()),
        ];
        metas(out, facts.into_iter().filter_map(|(name, content)| Some((name, content?))));
        if !book.formulas.is_empty() {
            for (name, content) in [("z39-86-extension-version", "1.0"), ("DTBook-XSLTFallback", FALLBACK)] {
                out.empty(
                    Tag::line("meta").with("name", name).with("scheme", MATHML_NAMESPACE).with("content", content),
                );
            }
        }
    }
}

fn item(name: &str) -> Tag {
    let (id, media_type) = match name {
        NCX => ("ncx".into(), "application/x-dtbncx+xml"),
        RESOURCES => ("resource".into(), "application/x-dtbresource+xml"),
        TEXT => (manifest_id(name), "application/x-dtbook+xml"),
        FALLBACK => (manifest_id(name), "application/xslt+xml"),
        _ if name.ends_with(".smil") => (manifest_id(name), "application/smil"),
        _ => (manifest_id(name), media_type(name)),
    };
    manifest_item(&id, name, media_type)
}
