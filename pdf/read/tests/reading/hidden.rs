//! What the eye cannot see, and what was added afterwards.

use insta::assert_snapshot;
use mathlift_symbols::SetAsideReason;

use crate::support::{TestPage, characters, font, is_set_aside, sheet, stream, text};

#[test]
fn hidden_text_is_set_aside_with_its_place() {
    let key = text('R', 100.0, 80.0, "Key");
    let ways = [
        format!("1 g {key}"),
        format!("0.2 0.4 0.8 rg 90 70 50 25 re f {key}"),
        format!("1 g {key} 0.3 w 90 79 m 140 79 l S"),
        format!("/Clear gs {key}"),
        format!("3 Tr {key}"),
        format!("{key} 1 g 90 70 50 25 re f"),
        format!("{key} 0.5 g 90 70 18 25 re f 108 70 30 25 re f"),
        format!("{key} q 50 0 0 25 90 70 cm /Grey Do Q"),
        format!("q 50 0 0 25 90 70 cm /White Do Q 1 g {key}"),
        format!("0 90 300 200 re W n {key}"),
        format!("/OC /Answers BDC {key} EMC"),
    ];
    let image = |pixel: &str| {
        let entries =
            "/Subtype /Image /Width 3 /Height 3 /ColorSpace /DeviceGray /BitsPerComponent 8 /Filter /ASCIIHexDecode";
        stream(entries, &(pixel.repeat(9) + ">"))
    };
    for way in ways {
        let page = TestPage {
            content: &(text('R', 100.0, 100.0, "Question") + &way),
            resources: "/ExtGState <</Clear <</ca 0>>>> /Properties <</Answers 5 0 R>> /XObject <</Grey 6 0 R /White 7 0 R>>",
            catalogue: "/OCProperties <</OCGs [5 0 R] /D <</OFF [5 0 R]>>>>",
            objects: &["<</Type /OCG /Name (Answers)>>".to_string(), image("80"), image("ff")],
            ..TestPage::default()
        };
        let sheet = page.read().sheet;
        assert_eq!(characters(&sheet).trim_start_matches(['─', ' ']), "Question", "{way}");
        assert!(is_set_aside(&sheet, SetAsideReason::HiddenText, 108.0, 82.0), "{way}");
    }
}

#[test]
fn text_that_shows_is_kept() {
    let words = text('R', 100.0, 80.0, "Seen");
    let ways = [
        format!("90 70 50 25 re f 1 g {words}"),
        format!("25 w 90 82 m 140 82 l S 1 g {words}"),
        format!("0.85 g {words}"),
        format!("{words} /Marker gs 1 1 0 rg 90 70 50 25 re f"),
        format!("{words} /Half gs 1 g 90 70 50 25 re f"),
        format!("{words} 90 70 50 25 re 92 72 46 21 re f*"),
    ];
    for way in ways {
        let resources = "/ExtGState <</Marker <</BM /Multiply>> /Half <</ca 0.5>>>>";
        assert_eq!(
            characters(&TestPage { content: &way, resources, ..TestPage::default() }.read().sheet),
            "Seen",
            "{way}"
        );
    }
}

#[test]
fn a_line_that_runs_off_the_paper_is_doubted() {
    assert_snapshot!(characters(&sheet(&text('R', 280.0, 100.0, "12345678"))), @"1234?");
}

fn annotated(annotation: &str) -> mathlift_symbols::Sheet {
    let resources = format!("/Subtype /Form /BBox [0 0 40 14] /Resources <</Font <</R {}>>>>", font("Times-Roman", ""));
    let objects = [stream(&resources, &text('R', 2.0, 4.0, "48")), stream(&resources, "1 g 0 0 40 14 re f")];
    let (content, page) = (text('R', 100.0, 100.0, "six eights"), format!("/Annots [<<{annotation}>>]"));
    TestPage { content: &content, page: &page, objects: &objects, ..TestPage::default() }.read().sheet
}

#[test]
fn a_comment_stays_out_of_the_text_but_may_cover_it() {
    let commented = annotated("/Subtype /FreeText /Rect [142 96 182 110] /AP <</N 5 0 R>>");
    assert_eq!(characters(&commented), "six eights");
    assert!(is_set_aside(&commented, SetAsideReason::Comment, 150.0, 102.0));
    assert_snapshot!(characters(&annotated("/Subtype /Square /Rect [113 96 153 110] /AP <</N 6 0 R>>")), @"six");
    assert_snapshot!(characters(&annotated("/Subtype /StrikeOut /Rect [99 96 112 110]")), @"s~i~x~ eights");
}

#[test]
fn a_filled_field_is_read_once_unless_it_is_a_password() {
    let field = "/Subtype /Widget /FT /Tx /V (48) /Rect [142 96 182 110]";
    assert_eq!(characters(&annotated(field)), "six eights 48");
    assert_eq!(characters(&annotated(&format!("{field} /AP <</N 5 0 R>>"))), "six eights 48");
    assert_eq!(characters(&annotated(&format!("{field} /Ff 8192"))), "six eights");
}
