//! For debugging: what was found on a page, drawn over it.

use std::fmt::Write;

use base64::prelude::*;
use mathlift_document::{Image, Rect};
use mathlift_ink::stroke::{Stroke, extent, usual_size};
use mathlift_symbols::Sheet;
use quick_xml::escape::escape;

/// A glyph that is less certain is drawn in red.
const UNSURE: f32 = 0.8;

/// An SVG with a layer each for the cleaned page, its drawings and rules, its columns and blocks, and its glyphs.
/// Pointing at a glyph shows its reading.
pub fn picture(sheet: &Sheet, page: Option<Image>, areas: &[(&str, Rect)]) -> Result<String, std::fmt::Error> {
    let place = |rect: Rect| {
        format!(
            "x=\"{:.1}\" y=\"{:.1}\" width=\"{:.1}\" height=\"{:.1}\"",
            rect.left,
            rect.top,
            rect.width(),
            rect.height()
        )
    };
    let (width, height, em) = (sheet.extent.width(), sheet.extent.height(), sheet.em);
    let mut svg = format!("<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {width} {height}\">\n");
    if let Some(page) = page {
        let (kind, data) = (page.format.media_type(), BASE64_STANDARD.encode(&page.bytes));
        writeln!(svg, "<image {} href=\"data:{kind};base64,{data}\"/>", place(sheet.extent))?;
    }
    writeln!(svg, "<g id=\"drawings\" fill=\"none\" stroke=\"purple\" stroke-width=\"{}\">", em / 10.0)?;
    for &drawing in sheet.drawings.iter().chain(&sheet.lines) {
        writeln!(svg, "<rect {}/>", place(drawing))?;
    }
    writeln!(svg, "</g>\n<g id=\"layout\" font-size=\"{}\" fill=\"chocolate\">", 0.6 * em)?;
    for (number, (name, rect)) in (1..).zip(areas) {
        let rect = if *name == "column" { rect.grown(0.7 * em, 0.7 * em) } else { *rect };
        writeln!(svg, "<rect {} fill=\"none\" stroke=\"chocolate\" stroke-width=\"{}\"/>", place(rect), em / 20.0)?;
        writeln!(svg, "<text x=\"{:.1}\" y=\"{:.1}\">{number} {name}</text>", rect.left, rect.top)?;
    }
    writeln!(svg, "</g>\n<g id=\"glyphs\" fill-opacity=\"0.25\">")?;
    for glyph in &sheet.glyphs {
        let colour = match glyph {
            _ if glyph.certainty < UNSURE => "red",
            _ if glyph.math > 0.5 => "blue",
            _ => "green",
        };
        let mut about = format!(
            "{} {:?} certainty {:.2} baseline {:.1} size {:.2} small {:.2} math {:.2} word start {:.2}",
            glyph.character,
            glyph.face,
            glyph.certainty,
            glyph.baseline,
            glyph.size / em,
            glyph.small,
            glyph.math,
            glyph.word_start
        );
        for (candidate, chance) in &glyph.candidates {
            write!(about, ", or {} {chance:.2}", candidate.map_or("a speck".to_string(), String::from))?;
        }
        writeln!(svg, "<rect {} fill=\"{colour}\"><title>{}</title></rect>", place(glyph.rect), escape(&about))?;
    }
    Ok(svg + "</g>\n</svg>\n")
}

/// An SVG of the strokes that were found in handwriting, in changing colours.
pub fn strokes(strokes: &[Stroke]) -> String {
    const COLOURS: [&str; 5] = ["black", "red", "blue", "green", "darkorange"];
    let pen = usual_size(strokes.iter().map(Stroke::rect)) / 16.0;
    let path = |(stroke, colour): (&Stroke, &&str)| {
        let points: Vec<String> = stroke.0.iter().map(|[x, y]| format!("{x:.1},{y:.1}")).collect();
        format!("<path d=\"M{} L{}\" stroke=\"{colour}\"/>\n", points[0], points.join(" "))
    };
    let (area, paths) = (extent(strokes).grown(pen, pen), strokes.iter().zip(COLOURS.iter().cycle()).map(path));
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {} {}\" fill=\"none\" stroke-linecap=\"round\" stroke-width=\"{pen}\">\n{}</svg>\n",
        area.right,
        area.bottom,
        String::from_iter(paths)
    )
}
