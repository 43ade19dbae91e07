//! eBraille 1.0, rule by rule, and as the EPUB that it is built on.

use std::collections::BTreeMap;
use std::fs::File;
use std::process::Command;

use mathlift_document::sample;
use roxmltree::{Document, Node, ParsingOptions};
use zip::{CompressionMethod, ZipArchive};

use crate::Run;

/// The text of each file in the sample's container.
fn files() -> BTreeMap<String, String> {
    let run = Run::of(sample::XML, "--to ebrl");
    let mut archive = ZipArchive::new(File::open(run.folder.path().join("book.ebrl")).unwrap()).unwrap();
    let file = |at| {
        let file = archive.by_index(at).unwrap();
        let name = file.name().unwrap().to_string();
        assert_eq!(at == 0, name == "mimetype" && file.compression() == CompressionMethod::Stored);
        (name, std::io::read_to_string(file).unwrap())
    };
    (0..7).map(file).collect()
}

fn parse(text: &str) -> Document<'_> {
    Document::parse_with_options(text, ParsingOptions { allow_dtd: true, ..ParsingOptions::default() }).unwrap()
}

fn with<'a>(document: &'a Document, attribute: &str, value: &str) -> Vec<Node<'a, 'a>> {
    document.descendants().filter(|node| node.attribute(attribute) == Some(value)).collect()
}

#[test]
fn e1_e2_e4_e5_the_container_and_its_metadata() {
    let files = files();
    assert_eq!(files["mimetype"], "application/epub+zip");
    assert_eq!(with(&parse(&files["META-INF/container.xml"]), "full-path", "package.opf").len(), 1);
    let package = parse(&files["package.opf"]);
    assert!(package.descendants().filter_map(|node| node.attribute("href")).all(|file| files.contains_key(file)));
    let values = |name: &str| -> Vec<&str> {
        let is_named = |node: &Node| node.attribute("property").unwrap_or(node.tag_name().name()) == name;
        package.descendants().filter(is_named).filter_map(|node| node.text()).collect()
    };
    let expected: [(&str, &[&str]); 11] = [
        ("title", &["Sums of Squares"]),
        ("creator", &["The mathlift project"]),
        ("identifier", &["urn:mathlift:sample"]),
        ("format", &["eBraille 1.0"]),
        ("language", &["en-Brai"]),
        ("dcterms:dateCopyrighted", &["2026"]),
        ("a11y:brailleCellType", &["6"]),
        ("a11y:brailleSystem", &["ueb grade2", "Nemeth no-grade math"]),
        ("a11y:completeTranscription", &["false"]),
        ("a11y:producer", &["The mathlift project"]),
        ("a11y:tactileGraphics", &["none"]),
    ];
    expected.into_iter().for_each(|(name, expected)| assert_eq!(values(name), expected));
    assert!(values("dcterms:modified")[0].starts_with(&format!("{}T", values("date")[0])));
}

#[test]
fn e3_e8_the_navigation_reaches_every_heading_and_print_page() {
    let files = files();
    let (index, package) = (parse(&files["index.html"]), parse(&files["package.opf"]));
    assert_eq!(with(&index, "rel", "publication")[0].attribute("href"), Some("package.opf"));
    assert_eq!(with(&package, "properties", "nav")[0].attribute("href"), Some("index.html"));
    assert!(with(&package, "idref", "index").is_empty());
    let links =
        |role| Vec::from_iter(with(&index, "role", role)[0].descendants().filter(|node| node.has_attribute("href")));
    let (headings, pages) = (links("doc-toc"), links("doc-pagelist"));
    assert_eq!(headings.len(), 6);
    assert_eq!(pages.iter().map(|page| page.attribute("title").unwrap()).collect::<Vec<_>>(), ["11", "12", "13"]);
    for link in headings.iter().chain(&pages) {
        let (file, id) = link.attribute("href").unwrap().split_once('#').unwrap();
        let file = parse(&files[file]);
        assert_eq!(with(&file, "id", id)[0].attribute("role") == Some("doc-pagebreak"), pages.contains(link));
    }
}

#[test]
fn e6_to_e9_the_content_is_braille_that_reflows() {
    let files = files();
    for name in ["index.html", "notes.html", "text.html"] {
        for node in parse(&files[name]).descendants() {
            let text = node.text().filter(|_| node.is_text()).or(node.attribute("aria-label")).unwrap_or_default();
            assert!(text.chars().all(|cell| matches!(cell, '\u{2800}'..='\u{283f}' | ' ' | '\n')), "{text}");
            assert!(!["script", "form", "img"].contains(&node.tag_name().name()));
            assert!(node.attribute("href").is_none_or(|address| !address.contains(':')));
        }
    }
    let (text, style) = (&files["text.html"], &files["braille.css"]);
    assert!(text.contains("<span class=\"math\">") && text.contains("<wbr/>") && text.contains("<pre class=\"math"));
    assert!(text.contains("<li><p class=\"cells-1-5 before\">⠐⠣⠁⠐⠜ "));
    assert!(
        style.contains(".cells-3-1 { margin-left: 0ch; text-indent: 2ch; }") && style.contains("list-style-type: none")
    );
    assert!(!style.contains("-epub-") && !style.contains("@media") && !files["package.opf"].contains("rendition:"));
}

#[test]
fn epubcheck_objects_only_to_what_ebraille_adds_to_epub() {
    let run = Run::of(sample::XML, "--to ebrl");
    let epub = run.folder.path().join("book.epub");
    std::fs::rename(run.folder.path().join("book.ebrl"), &epub).unwrap();
    // Debian's command is a bare jar, which only some kernels can start.
    let mut check = Command::new("java");
    let check = check.args(["-jar", "/usr/share/java/epubcheck.jar"]).arg(epub).output().expect("Java is installed");
    let report = String::from_utf8_lossy(&[check.stdout, check.stderr].concat()).into_owned();
    assert!(report.contains("EPUBCheck completed"), "{report}");
    for fault in report.lines().filter(|line| ["FATAL", "ERROR", "WARNING"].iter().any(|kind| line.starts_with(kind))) {
        assert!(fault.contains("Undefined property: \"a11y:") || fault.contains("HTM-014a"), "{fault}");
    }
}
