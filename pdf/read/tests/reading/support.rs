use std::sync::LazyLock;

use kurbo::PathEl;
use mathlift_pdf_read::{DigitalPage, GlyphReader, PageReader, Pdf};
use mathlift_scan::Recogniser;
use mathlift_symbols::{SetAsideReason, Sheet};

pub static RECOGNISER: LazyLock<Recogniser> = LazyLock::new(|| Recogniser::new().unwrap());

/// One page, 300 points square, with the fonts /R (Times), /I (Times italic) and /S (Symbol).
#[derive(Default)]
pub struct TestPage<'a> {
    pub content: &'a str,
    /// Further entries of these dictionaries.
    pub fonts: &'a str,
    pub resources: &'a str,
    pub page: &'a str,
    pub catalogue: &'a str,
    /// Numbered from 5.
    pub objects: &'a [String],
}

pub fn stream(entries: &str, data: &str) -> String {
    format!("<<{entries} /Length {}>>\nstream\n{data}\nendstream", data.len())
}

pub fn font(name: &str, entries: &str) -> String {
    format!("<</Type /Font /Subtype /Type1 /BaseFont /{name} {entries}>>")
}

/// Type of 10 points, with its baseline starting at (x, y) from the bottom left corner.
pub fn text(font: char, x: f32, y: f32, text: &str) -> String {
    format!("BT /{font} 10 Tf {x} {y} Td ({text}) Tj ET\n")
}

impl TestPage<'_> {
    pub fn pdf(&self) -> Pdf {
        let TestPage { content, fonts, resources, page, catalogue, objects } = self;
        let [roman, italic, symbol] = ["Times-Roman", "Times-Italic", "Symbol"].map(|name| font(name, ""));
        let resources = format!("/Font <</R {roman} /I {italic} /S {symbol} {fonts}>> {resources}");
        let first = [
            format!("<</Type /Catalog /Pages 2 0 R {catalogue}>>"),
            "<</Type /Pages /Kids [3 0 R] /Count 1>>".to_string(),
            format!(
                "<</Type /Page /Parent 2 0 R /MediaBox [0 0 300 300] /Contents 4 0 R /Resources <<{resources}>> {page}>>"
            ),
            stream("", content),
        ];
        let (mut file, mut table, count) = ("%PDF-1.7\n".to_string(), String::new(), objects.len() + 5);
        for (number, object) in (1..).zip(first.iter().chain(*objects)) {
            table += &format!("{:010} 00000 n \n", file.len());
            file += &format!("{number} 0 obj\n{object}\nendobj\n");
        }
        let trailer = format!("trailer <</Root 1 0 R /Size {count}>>\nstartxref\n{}\n%%EOF\n", file.len());
        file += &format!("xref\n0 {count}\n0000000000 65535 f \n{table}{trailer}");
        mathlift_pdf_read::open(file.into_bytes(), None).unwrap()
    }

    pub fn read(&self) -> DigitalPage {
        let pdf = self.pdf();
        PageReader::new(&pdf, &RECOGNISER).read(&pdf.pages()[0]).unwrap().expect("a born-digital page")
    }
}

pub fn sheet(content: &str) -> Sheet {
    TestPage { content, ..TestPage::default() }.read().sheet
}

/// Paths that look like the glyphs of `content`.
pub fn outlined(content: &str) -> String {
    let fonts = format!("/H {}", font("Helvetica", ""));
    let pdf = TestPage { content, fonts: &fonts, ..TestPage::default() }.pdf();
    let mut paths = String::new();
    for glyph in GlyphReader::default().read(&pdf.pages()[0]).glyphs {
        kurbo::flatten(glyph.to_path().outline, 0.01, |element| match element {
            PathEl::MoveTo(to) => paths += &format!("{} {} m ", to.x, 300.0 - to.y),
            PathEl::LineTo(to) => paths += &format!("{} {} l ", to.x, 300.0 - to.y),
            _ => paths += "h ",
        });
        paths += "f\n";
    }
    paths
}

/// Each line as a formula, in LaTeX.
pub fn formulas(sheet: &Sheet) -> Vec<String> {
    let lines = mathlift_formula::lines(mathlift_formula::compose(&sheet.glyphs, sheet.em));
    lines.iter().map(|line| mathlift_notation::latex(&mathlift_formula::formula(line).0)).collect()
}

/// The characters in the order that they are handed on, with `~` after a struck one and `?` after a doubtful one.
pub fn characters(sheet: &Sheet) -> String {
    let mut written = String::new();
    for glyph in &sheet.glyphs {
        written.extend((glyph.word_start > 0.9 && !written.is_empty()).then_some(' '));
        written.push(glyph.character);
        written.extend(glyph.is_struck.then_some('~').into_iter().chain((glyph.certainty < 0.85).then_some('?')));
    }
    written
}

pub fn is_set_aside(sheet: &Sheet, reason: SetAsideReason, x: f32, y: f32) -> bool {
    sheet.set_aside.iter().any(|entry| entry.reason == reason && entry.rect.contains(x, 300.0 - y))
}
