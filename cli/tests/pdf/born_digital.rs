//! Pages that have visible text of their own.

use std::path::{Path, PathBuf};

use crate::fixture::Scan;
use crate::inspect::{load, mathml_of_formulas};
use crate::specimen::SPECIMEN;
use crate::tools::{assert_same_look, bytes, convert, extracted, folder, text};

pub fn copy_into(folder: &Path) -> PathBuf {
    std::fs::copy(&SPECIMEN.pdf, folder.join("digital.pdf")).unwrap();
    folder.join("digital.pdf")
}

/// The roles and texts of the tags, on one line.
fn tagged(pdf: &Path) -> String {
    text("pdfinfo -struct-text", &[pdf]).split_whitespace().collect::<Vec<_>>().join(" ")
}

/// OCRmyPDF 1337 reports existing text turned into other characters.
#[test]
fn the_look_and_the_text_stay_and_the_glyphs_are_tagged() {
    let source = copy_into(&folder("digital"));
    let converted = convert("digital", &SPECIMEN.document, &[&source], "");
    assert_same_look(&source, &converted.pdf);
    assert_eq!(extracted(&source), extracted(&converted.pdf));
    assert_eq!(mathml_of_formulas(&load(&converted.pdf)).len(), SPECIMEN.document.all_formulas().len());
    let tagged = tagged(&converted.pdf);
    for expected in
        ["H1 (block) \"SumsofSquares\"", "\"Let\" Formula \"n\" \"beanaturalnumber,\"", "TH", "Formula \"x2\""]
    {
        assert!(tagged.contains(expected), "{expected} in {tagged}");
    }
    assert!(!tagged.contains("SQUARES"));
}

/// As `pdfpages` and the programs that stamp or impose pages make it.
pub fn inside_forms(folder: &Path) -> PathBuf {
    let (mut scan, wrapped) = (Scan::plain(), folder.join("wrapped.pdf"));
    (0..scan.pages.len()).for_each(|page| drop(scan.page(page).remove(b"Contents")));
    bytes("qpdf {} --overlay {} -- {}", &[&scan.save(folder.join("blank.pdf")), &SPECIMEN.pdf, &wrapped]);
    wrapped
}

#[test]
fn text_inside_a_form_is_tagged_there() {
    let source = inside_forms(&folder("forms"));
    let converted = convert("wrapped", &SPECIMEN.document, &[&source], "");
    assert_same_look(&source, &converted.pdf);
    assert_eq!(extracted(&source), extracted(&converted.pdf));
    let pdf = load(&converted.pdf);
    assert!(crate::inspect::elements(&pdf, "H1")[0].at("K/0/Stm").text().contains("/H1<</MCID 0>>BDC"));
}

#[test]
fn a_mixed_file_is_treated_page_by_page() {
    let folder = folder("mixed");
    let (scanned, mixed) = (Scan::plain().save(folder.join("scan.pdf")), folder.join("mixed.pdf"));
    bytes("qpdf --empty --pages {} 1 {} 2-4 -- {}", &[&SPECIMEN.pdf, &scanned, &mixed]);
    let converted = convert("mixed", &SPECIMEN.document, &[&mixed], "").pdf;
    assert_same_look(&mixed, &converted);
    assert_eq!(text("pdftotext -l 1 {} -", &[&converted]), text("pdftotext -l 1 {} -", &[&mixed]));
    assert_eq!(text("pdftotext -f 2 {} -", &[&converted]).matches("\\lim_{n\\to\\infty}").count(), 1);
}
