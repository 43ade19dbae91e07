//! Small pages through the real model.

use mathlift_regions::{Kind, Plan, Region, plan};
use mathlift_symbols::{Glyph, RULE, Rect, Sheet};

const EM: f32 = 10.0;
const PROSE: &str = "the sum of the angles of any triangle is the same, and so we may find the third from the other two when both are known ";

struct Page(Sheet);

impl Page {
    fn new() -> Page {
        Page(Sheet { em: EM, extent: Rect::new(0.0, 0.0, 595.0, 842.0), ..Sheet::default() })
    }

    fn line(&mut self, text: &str, mut x: f32, baseline: f32, size: f32) {
        for character in text.chars() {
            if character != ' ' {
                let rect = Rect::new(x, baseline - 0.7 * size, x + 0.45 * size, baseline + 0.1 * size);
                self.0.glyphs.push(Glyph {
                    math: 0.05,
                    word_start: 0.0,
                    ..Glyph::sure(character, rect, baseline, size)
                });
            }
            x += if character == ' ' { 0.3 } else { 0.5 } * size;
        }
    }

    /// Fills a box with lines, of which the first starts with `name`.
    fn text(&mut self, name: &str, [left, top, right, bottom]: [f32; 4], size: f32) {
        let mut words = [name].into_iter().chain(PROSE.split_whitespace().cycle()).peekable();
        for row in 1..=((bottom - top) / (1.2 * size)) as usize {
            let mut line = String::new();
            while let Some(word) = words.next_if(|word| (line.len() + word.len()) as f32 * 0.46 * size < right - left) {
                line += &format!("{word} ");
            }
            self.line(&line, left, top + 1.2 * size * row as f32, size);
        }
    }
}

fn spelled(glyphs: &[&Glyph]) -> String {
    glyphs.iter().map(|glyph| glyph.character).collect()
}

/// The capitals of each region, which name the texts in it.
fn names(regions: &[Region]) -> Vec<String> {
    regions.iter().map(|region| spelled(&region.glyphs).replace(|letter: char| !letter.is_uppercase(), "")).collect()
}

fn furniture(plan: &Plan, kind: Kind) -> Vec<String> {
    plan.furniture
        .iter()
        .filter(|piece| piece.kind == kind && piece.is_likely())
        .map(|piece| spelled(&piece.glyphs))
        .collect()
}

#[test]
fn the_number_of_columns_changes_down_the_page() {
    let mut page = Page::new();
    page.text("A", [60.0, 70.0, 535.0, 170.0], EM);
    page.text("B", [60.0, 195.0, 288.0, 400.0], EM);
    page.text("C", [307.0, 195.0, 535.0, 400.0], EM);
    page.text("D", [60.0, 425.0, 535.0, 480.0], EM);
    for (name, left) in [("E", 60.0), ("F", 224.0), ("G", 388.0)] {
        page.text(name, [left, 505.0, left + 147.0, 770.0], EM);
    }
    assert_eq!(names(&plan(&page.0, &[]).regions), ["A", "B", "C", "D", "E", "F", "G"]);
}

#[test]
fn a_head_and_a_page_number_are_furniture_on_a_single_page() {
    let mut page = Page::new();
    page.line("Chapter 4 Triangles", 60.0, 50.0, 8.5);
    page.line("73", 526.0, 50.0, 8.5);
    page.text("A", [60.0, 75.0, 535.0, 770.0], EM);
    let plan = plan(&page.0, &[]);
    assert_eq!(furniture(&plan, Kind::Furniture), ["Chapter4Triangles"]);
    assert_eq!(furniture(&plan, Kind::PageNumber), ["73"]);
    assert_eq!(names(&plan.regions), ["A"]);
}

#[test]
fn a_note_in_the_margin_is_an_aside_of_the_text() {
    let mut page = Page::new();
    page.text("A", [60.0, 70.0, 410.0, 770.0], EM);
    page.text("N", [435.0, 300.0, 545.0, 360.0], 8.0);
    let regions = plan(&page.0, &[]).regions;
    assert_eq!(names(&regions), ["A"]);
    assert_eq!(names(&regions[0].insets), ["N"]);
    assert!(regions[0].insets[0].is_aside);
}

#[test]
fn a_graph_has_its_labels_and_a_frame_round_text_is_no_figure() {
    let mut page = Page::new();
    page.text("A", [60.0, 70.0, 535.0, 200.0], EM);
    let grid = Rect::new(200.0, 240.0, 400.0, 440.0);
    page.0.drawings.extend([grid, Rect::new(230.0, 260.0, 370.0, 420.0), Rect::new(55.0, 490.0, 540.0, 600.0)]);
    for step in (0..=10).map(|step| 20.0 * step as f32) {
        page.0.lines.push(Rect { top: 240.0 + step, bottom: 240.5 + step, ..grid });
        page.0.lines.push(Rect { left: 200.0 + step, right: 200.5 + step, ..grid });
    }
    page.line("y", 298.0, 235.0, EM);
    page.line("x", 405.0, 343.0, EM);
    page.text("B", [62.0, 495.0, 533.0, 595.0], EM);
    let plan = plan(&page.0, &[]);
    let figures: Vec<String> =
        plan.regions.iter().flat_map(|region| &region.figures).map(|figure| spelled(&figure.lettering)).collect();
    assert!(figures == ["yx"] || figures == ["xy"], "{figures:?}");
    assert_eq!(names(&plan.regions), ["AB"]);
    assert_eq!(plan.frames, [Rect::new(55.0, 490.0, 540.0, 600.0)]);
}

#[test]
fn no_glyph_is_lost_among_more_marks_than_the_model_takes() {
    fn count(region: &Region) -> usize {
        let lettering: usize = region.figures.iter().map(|figure| figure.lettering.len()).sum();
        region.glyphs.len() + lettering + region.insets.iter().map(count).sum::<usize>()
    }
    let mut page = Page::new();
    for at in 0..2400 {
        page.line("o", 20.0 + 14.0 * (at % 40) as f32, 20.0 + 13.0 * (at / 40) as f32, EM);
    }
    let plan = plan(&page.0, &[]);
    let round_it: usize = plan.furniture.iter().map(|piece| piece.glyphs.len()).sum();
    assert_eq!(plan.regions.iter().map(count).sum::<usize>() + round_it, 2400);
}

#[test]
fn a_footnote_across_two_columns_follows_both() {
    let mut page = Page::new();
    page.text("A", [60.0, 70.0, 292.0, 740.0], EM);
    page.text("B", [303.0, 70.0, 535.0, 740.0], EM);
    page.text("C", [60.0, 736.0, 535.0, 770.0], 9.0);
    assert_eq!(names(&plan(&page.0, &[]).regions), ["A", "B", "C"]);
}

#[test]
fn a_part_or_a_lone_line_at_the_top_stays_in_the_text() {
    let mut page = Page::new();
    page.line("Part II", 283.0, 50.0, EM);
    assert_eq!(names(&plan(&page.0, &[]).regions), ["PII"]);
    page.text("A", [60.0, 75.0, 535.0, 400.0], EM);
    let plan = plan(&page.0, &[]);
    assert_eq!((plan.regions.len(), plan.furniture.len()), (1, 0));
}

#[test]
fn numbers_that_count_down_two_columns_part_them() {
    let mut page = Page::new();
    for at in 0..16 {
        let (left, baseline) = (if at < 8 { 60.0 } else { 310.0 }, 100.0 + 40.0 * (at % 8) as f32);
        page.line(&format!("{}.", at + 1), left, baseline, EM);
        for (column, cell) in [if at < 8 { "2L" } else { "2R" }, "+", "4y", "=", "12"].into_iter().enumerate() {
            page.line(cell, left + 40.0 * (column + 1) as f32, baseline, EM);
        }
    }
    assert_eq!(names(&plan(&page.0, &[]).regions), ["L".repeat(8), "R".repeat(8)]);
}

#[test]
fn crop_marks_are_no_dashes_even_when_they_are_near_each_other() {
    let mut page = Page::new();
    page.text("A", [90.0, 120.0, 505.0, 720.0], EM);
    for (x, y) in [(15.0, 30.0), (15.0, 36.0), (565.0, 30.0), (15.0, 815.0), (565.0, 815.0)] {
        page.0.glyphs.push(Glyph::sure(RULE, Rect::new(x, y, x + 14.0, y + 0.5), y, EM));
    }
    let plan = plan(&page.0, &[]);
    assert!(plan.regions.iter().all(|region| !spelled(&region.glyphs).contains(RULE)));
}
