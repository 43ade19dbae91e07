//! Hidden text over a scan.

use std::fs;

use kurbo::Affine;
use mathlift_document::{BlockKind, Inline, Place, Reading, Rect, Word};

use crate::fixture::{Lie, Scan, blank_document, move_places};
use crate::inspect::{images, load};
use crate::specimen::{HEIGHT, SPECIMEN, WIDTH, for_each_reading};
use crate::tools::{assert_faithful, assert_same_look, bytes, convert, extracted, folder, text};

const SENTENCE: &str = "We add up squares, and say where the sum is used.";

/// Also the faults reported as OCRmyPDF 947 (the text lost to PDF/A), 813 (columns run together) and 77 (words glued).
#[test]
fn words_lie_over_their_ink_in_reading_order_however_the_page_lies() {
    let folder = folder("lies");
    let lies = [
        (0.0, 0, false),
        (0.0, 90, true),
        (90.0, 270, false),
        (180.0, 0, true),
        (-90.0, 0, false),
        (1.0, 0, true),
        (-1.0, 180, false),
    ];
    for (number, (turn, rotate, is_cropped)) in lies.into_iter().enumerate() {
        let mut scan = Scan::new(Lie { turn, rotate, is_cropped }, "", "");
        let source = scan.save(folder.join(format!("scan-{number}.pdf")));
        let converted = convert(&format!("scan-{number}"), &scan.document, &[&source], "");
        assert_eq!(converted.notes, "");
        assert_faithful(&converted.saved, (turn as i32 + rotate).abs() % 180 == 90);
        assert_same_look(&source, &converted.pdf);
        assert!(images(&load(&source)) == images(&load(&converted.pdf)), "the images have changed");
    }
}

#[test]
fn a_spread_is_read_one_page_after_the_other() {
    let image = folder("spread").join("spread.png");
    bytes("convert {} {} +append {}", &[&SPECIMEN.scans[0], &SPECIMEN.scans[3], &image]);
    let mut document = blank_document([(0, 0, 2.0 * WIDTH, HEIGHT)]);
    let is_on = |block: &&mathlift_document::Block, page| {
        let words = block.own_content().concat();
        matches!(&block.kind, BlockKind::Paragraph { .. })
            && matches!(&words[0], Inline::Word(word) if word.reading.places[0].page == page)
    };
    document.blocks = SPECIMEN.document.blocks.iter().filter(|block| is_on(block, 3)).cloned().collect();
    document.blocks.splice(0..0, SPECIMEN.document.blocks[1..4].iter().cloned());
    move_places(&mut document, |page| Affine::translate((if page == 3 { WIDTH.into() } else { 0.0 }, 0.0)));
    for_each_reading(&mut document, &mut |reading| reading.places.iter_mut().for_each(|place| place.page = 0));
    assert_faithful(&convert("spread", &document, &[&image], "").saved, false);
}

/// OCRmyPDF 495 asks for this.
#[test]
fn formulas_are_found_as_latex_or_as_unicode() {
    let mut scan = Scan::plain();
    let source = scan.save(folder("formulas").join("scan.pdf"));
    let written: Vec<String> = scan
        .document
        .all_formulas()
        .iter()
        .map(|formula| mathlift_notation::latex(&formula.math).replace("  ", " "))
        .collect();
    for options in ["", "--pdf-mathml tags"] {
        for found in extracted(&convert("latex", &scan.document, &[&source], options).pdf) {
            for formula in &written {
                assert!(
                    found.matches(formula).count() >= written.iter().filter(|other| *other == formula).count(),
                    "{formula} in {found}"
                );
            }
            assert!(found.contains("Let n be a natural number,1 and let S_n \\in \\mathbb{N} be"), "{found}");
            assert!(found.contains("\\sqrt[3]{\\alpha} [?] for small a; see [1]."), "{found}");
        }
    }
    for found in extracted(&convert("unicode", &scan.document, &[&source], "--pdf-formula-text unicode").pdf) {
        assert!(found.contains("S_n∈ℕ be") && found.contains("x²") && !found.contains("\\alpha"), "{found}");
    }
}

#[test]
fn margins_gaps_and_words_with_no_place_are_found_too() {
    let mut scan = Scan::plain();
    let source = scan.save(folder("placeless").join("scan.pdf"));
    let typed = "A person typed this whole sentence in, and gave it no place.";
    scan.document.blocks.insert(5, BlockKind::Paragraph { continues: false, content: Inline::words(typed) }.into());
    for found in extracted(&convert("scan", &scan.document, &[&source], "").pdf) {
        let expected = [
            "12 SQUARES",
            "[Missing: the top of the page could not be read]",
            "total += k * k",
            "note: The next print page is torn.",
        ];
        for words in expected.into_iter().chain([typed, "Gödel’s “café”"]) {
            assert!(found.contains(words), "{words} in {found}");
        }
    }
}

#[test]
fn a_hyphenated_word_is_found_whole() {
    let source = Scan::plain().save(folder("hyphenated").join("scan.pdf"));
    let word = |text: &str, rects: &[[f32; 2]]| {
        let place = |&[left, top]: &[f32; 2]| Place { page: 0, rect: Rect::new(left, top, left + 30.0, top + 7.0) };
        Inline::Word(Word {
            reading: Reading { places: rects.iter().map(place).collect(), ..Reading::default() },
            ..Word::new(text)
        })
    };
    let words = [
        word("before", &[[50.0, 100.0]]),
        word("continuous", &[[83.0, 100.0], [50.0, 112.0]]),
        word("behind", &[[83.0, 112.0]]),
    ];
    let mut document = blank_document([(0, 0, WIDTH, HEIGHT)]);
    document.blocks.push(
        BlockKind::Paragraph { continues: false, content: words.map(|word| vec![word]).join(&Inline::Space) }.into(),
    );
    assert_eq!(extracted(&convert("scan", &document, &[&source], "").pdf), ["before continuous behind"; 3]);
}

#[test]
fn an_old_layer_is_replaced_however_it_was_hidden() {
    let folder = folder("old-layers");
    let old = "BT /Old 9 Tf 60 400 Td (stale reading) Tj ET";
    let layers = [
        (String::new(), format!("/P <</MCID 0>> BDC 3 Tr {old} EMC")),
        (old.to_string(), String::new()),
        (String::new(), "/Layer Do".into()),
    ];
    for (number, (before, after)) in layers.iter().enumerate() {
        let mut scan = Scan::new(Lie::default(), before, after);
        let entries =
            lopdf::dictionary! { "Subtype" => "Form", "BBox" => vec![0.into(), 0.into(), 420.into(), 595.into()] };
        let form = scan.pdf.add_object(lopdf::Stream::new(entries, format!("3 Tr {old}").into()));
        for page in 0..scan.pages.len() {
            let resources = scan.page(page).get_mut(b"Resources").unwrap().as_dict_mut().unwrap();
            resources.get_mut(b"XObject").unwrap().as_dict_mut().unwrap().set("Layer", form);
        }
        let source = scan.save(folder.join(format!("scan-{number}.pdf")));
        assert!(text("pdftotext {} -", &[&source]).contains("stale reading"));

        let converted = convert(&format!("scan-{number}"), &scan.document, &[&source], "");
        let found = text("pdftotext {} -", &[&converted.pdf]);
        assert_eq!((found.matches(SENTENCE).count(), found.contains("stale"), &*converted.notes), (1, false, ""));
        assert!(!text("pdffonts", &[&converted.pdf]).contains("Helvetica"));
        assert_same_look(&source, &converted.pdf);
    }
}

#[test]
fn a_visible_stamp_on_a_scan_stays_and_keeps_its_place_beside_hidden_text() {
    let stamp = "BT /Old 9 Tf 20 10 Td 3 Tr (stale reading) Tj 0 Tr (Library copy) Tj ET";
    let mut scan = Scan::new(Lie::default(), "", stamp);
    let source = scan.save(folder("stamp").join("scan.pdf"));
    let converted = convert("scan", &scan.document, &[&source], "");
    let found = text("pdftotext {} -", &[&converted.pdf]);
    assert_eq!([SENTENCE, "Library copy", "stale"].map(|words| found.matches(words).count()), [1, 4, 0]);
    assert_same_look(&source, &converted.pdf);
}

#[test]
fn converting_again_gives_the_same_bytes_and_our_own_output_gives_the_same_text() {
    let mut scan = Scan::plain();
    let source = scan.save(folder("again").join("scan.pdf"));
    let first = convert("first", &scan.document, &[&source], "").pdf;
    assert!(fs::read(&first).unwrap() == fs::read(convert("twin", &scan.document, &[&source], "").pdf).unwrap());

    let second = convert("second", &scan.document, &[&first], "");
    assert_eq!((extracted(&second.pdf), &*second.notes), (extracted(&first), ""));
    assert_same_look(&source, &second.pdf);
    let size = |path| fs::metadata(path).unwrap().len();
    assert!(size(&first) < size(&source) + 4 * 25_000);
    assert!(size(&second.pdf) < size(&first) + 500);
}
