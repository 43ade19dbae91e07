//! Prints pages as a PDF, in the standard fonts.

use std::fmt::Write;

use mathlift_symbols::{Face, Rect};

use crate::page::Page;
use crate::patch::{Ink, Letter, Mark};
use crate::typeface::{Family, SIDE_BEARING, Type};

const FONTS: [&str; 10] = [
    "Times-Roman",
    "Times-Italic",
    "Times-Bold",
    "Helvetica",
    "Helvetica-Oblique",
    "Helvetica-Bold",
    "Courier",
    "Courier-Oblique",
    "Courier-Bold",
    "Symbol",
];
/// Helvetica is so much wider than Times.
const SANS_STRETCH: f32 = 1.1;

fn letter(letter: Letter, rect: Rect) -> String {
    let (family, stretch) = match letter.font.family {
        Family::Serif => (0, letter.font.stretch),
        Family::Sans => (3, letter.font.stretch / SANS_STRETCH),
        Family::Typewriter => (6, 1.0),
    };
    let text_font =
        family + [Face::Italic, Face::Bold].iter().position(|face| *face == letter.font.face).map_or(0, |at| at + 1);
    let (font, code) = match letter.character {
        '−' => (9, 0x2d),
        '≤' => (9, 0xa3),
        '∑' => (9, 0xe5),
        '∫' => (9, 0xf2),
        '√' => (9, 0xd6),
        '□' => (9, 0xe0),
        '•' => (text_font, 0x95),
        other => (text_font, other as u32),
    };
    let ((top, bottom), size) = (Type::reach(letter.character), letter.font.size);
    let height = rect.height() / (bottom - top);
    let (x, y) = (rect.left - SIDE_BEARING * size, rect.bottom - bottom * height);
    format!("BT /F{font} 1 Tf {:.2} 0 0 {:.2} {x:.2} {y:.2} Tm <{code:02x}> Tj ET", size * stretch, -height)
}

fn content(page: &Page) -> Result<String, std::fmt::Error> {
    let mut out = format!("1 0 0 -1 0 {} cm 0.7 w\n", page.paper.height());
    let (tints, rest): (Vec<&Mark>, Vec<&Mark>) = page.marks.iter().partition(|mark| matches!(mark.ink, Ink::Tint));
    for mark in tints.into_iter().chain(rest) {
        let (Rect { left, top, right, bottom }, width, height) = (mark.rect, mark.rect.width(), mark.rect.height());
        let area = format!("{left:.2} {top:.2} {width:.2} {height:.2} re");
        match mark.ink {
            Ink::Letter(own) => writeln!(out, "{}", letter(own, mark.rect))?,
            Ink::Rule | Ink::Joined | Ink::Solid => writeln!(out, "{area} f")?,
            Ink::Ruling => {}
            Ink::Tint => writeln!(out, "0.9 g {area} f 0 g")?,
            Ink::Curve => {
                let (x, y) = (mark.rect.centre_x(), mark.rect.centre_y());
                let corners =
                    [(left, top, x, top), (right, top, right, y), (right, bottom, x, bottom), (left, bottom, left, y)];
                let sides = corners
                    .map(|(corner_x, corner_y, x, y)| format!("{corner_x} {corner_y} {corner_x} {corner_y} {x} {y} c"));
                writeln!(out, "{left} {y} m {} S", sides.join(" "))?
            }
            Ink::Photograph => {
                let pixels: String = (0..64).map(|_| format!("{:02x}", fastrand::u8(..200))).collect();
                writeln!(
                    out,
                    "q {width} 0 0 {height} {left} {top} cm BI /W 8 /H 8 /BPC 8 /CS /G /F /AHx ID {pixels}> EI Q"
                )?
            }
            Ink::Turned => {
                let text = "turned".repeat((height / width / 2.6) as usize + 1);
                writeln!(out, "BT /F0 1 Tf 0 {} {} 0 {right} {bottom} Tm ({text}) Tj ET", -width, -width)?
            }
        }
    }
    Ok(out)
}

pub fn pdf(pages: &[Page]) -> Result<Vec<u8>, std::fmt::Error> {
    let first_page = 3 + FONTS.len();
    let kids: String = (0..pages.len()).map(|at| format!("{} 0 R ", first_page + 2 * at)).collect();
    let fonts: String = (0..FONTS.len()).map(|at| format!("/F{at} {} 0 R", 3 + at)).collect();
    let mut objects = vec![
        "<</Type/Catalog/Pages 2 0 R>>".to_string(),
        format!("<</Type/Pages/Kids[{kids}]/Count {}/Resources<</Font<<{fonts}>>>>>>", pages.len()),
    ];
    let encoding = |name: &str| if name == "Symbol" { "" } else { "/Encoding/WinAnsiEncoding" };
    objects.extend(FONTS.map(|name| format!("<</Type/Font/Subtype/Type1/BaseFont/{name}{}>>", encoding(name))));
    for page in pages {
        let (stream, Rect { right, bottom, .. }) = (content(page)?, page.paper);
        objects.push(format!(
            "<</Type/Page/Parent 2 0 R/MediaBox[0 0 {right} {bottom}]/Contents {} 0 R>>",
            objects.len() + 2
        ));
        objects.push(format!("<</Length {}>>\nstream\n{stream}\nendstream", stream.len()));
    }
    let (mut file, mut table) = ("%PDF-1.4\n".to_string(), String::new());
    for (number, object) in (1..).zip(&objects) {
        writeln!(table, "{:010} 00000 n ", file.len())?;
        writeln!(file, "{number} 0 obj\n{object}\nendobj")?;
    }
    let (size, start) = (objects.len() + 1, file.len());
    write!(
        file,
        "xref\n0 {size}\n0000000000 65535 f \n{table}trailer\n<</Size {size}/Root 1 0 R>>\nstartxref\n{start}\n%%EOF\n"
    )?;
    Ok(file.into_bytes())
}
