//! Type that is not set in a font, and images.

use insta::assert_snapshot;
use mathlift_symbols::{Rect, SetAsideReason, Sheet};

use crate::support::{TestPage, characters, formulas, is_set_aside, outlined, sheet, stream, text};

fn formula() -> String {
    text('R', 130.0, 100.0, "3") + &text('I', 135.5, 100.0, "y") + &text('R', 143.0, 100.0, "+ 7 = 25")
}

fn with_image(width: usize, pixels: impl Iterator<Item = u8>, content: &str) -> Sheet {
    let data: String = pixels.map(|pixel| format!("{pixel:02x}")).collect();
    let size = format!("/Width {width} /Height {}", data.len() / 2 / width);
    let entries = format!("/Subtype /Image {size} /ColorSpace /DeviceGray /BitsPerComponent 8 /Filter /ASCIIHexDecode");
    let objects = [stream(&entries, &(data + ">"))];
    TestPage { content, resources: "/XObject <</Image 5 0 R>>", objects: &objects, ..TestPage::default() }.read().sheet
}

#[test]
fn outlined_text_in_a_line_is_read() {
    let read = sheet(&(text('R', 100.0, 100.0, "Solve") + &outlined(&formula())));
    assert_snapshot!(characters(&read), @"Solve 3y + 7 = 25");
    assert!(read.drawings.is_empty() && read.unexplained.is_empty());
}

#[test]
fn a_pasted_formula_is_read_in_dark_or_light() {
    let pdf = TestPage { content: &formula(), ..TestPage::default() }.pdf();
    let plane = mathlift_pdf_read::picture_of(&pdf.pages()[0], Rect::new(128.0, 190.0, 182.0, 204.0), 4.0).into_plane();
    let content = text('I', 100.0, 130.0, "x") + "54 0 0 14 128 96 cm /Image Do";
    for paper in [0, 255] {
        let read = with_image(plane.width, plane.pixels.iter().map(|ink| ink.abs_diff(paper)), &content);
        assert_eq!(formulas(&read), ["x", "3y + 7 = 25"]);
    }
}

#[test]
fn a_slide_on_a_backdrop_is_no_scan() {
    let content = "q 300 0 0 300 0 0 cm /Image Do Q ".to_string() + &text('R', 100.0, 100.0, "Summary");
    let read = with_image(16, (0..=255).map(|step| 200 + step / 16), &content);
    assert_eq!((characters(&read).as_str(), read.drawings.len()), ("Summary", 0));
    assert!(is_set_aside(&read, SetAsideReason::Background, 10.0, 10.0));
}
