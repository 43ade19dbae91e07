//! Handwriting, in the build that reads it.

use fastrand::Rng;
use mathlift_document::Document;
use mathlift_ink::inkml;
use mathlift_ink::stroke::{Stroke, extent};

use crate::support::{Desk, formulas, in_repository};

const LINES: [&str; 2] = [r"x^2 + \frac{1}{3} = \sqrt{y}", "7a - 4 < 5"];

fn sample() -> Vec<u8> {
    std::fs::read(in_repository("samples/handwriting.inkml")).unwrap()
}

fn strokes() -> Vec<Stroke> {
    inkml::read(&sample()).unwrap().strokes
}

fn file_of(strokes: &[Stroke]) -> String {
    let points = |stroke: &Stroke| stroke.0.iter().map(|[x, y]| format!("{x} {y}")).collect::<Vec<_>>().join(",");
    format!(
        "<ink>{}</ink>",
        strokes.iter().map(|stroke| format!("<trace>{}</trace>", points(stroke))).collect::<String>()
    )
}

/// With the sample as `pen.inkml`.
fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("pen.inkml", sample());
    desk
}

/// The sample, on paper whose lines are so dark.
fn draw_paper(desk: &Desk, name: &str, ruling: u8) {
    let (picture, _) = inkml::read(&sample()).unwrap().picture();
    let paper = |at: usize| if at / picture.width % 47 < 2 { ruling } else { 0 };
    let light: Vec<u8> = picture.pixels.iter().enumerate().map(|(at, ink)| 255 - paper(at).max(*ink)).collect();
    image::save_buffer(desk.path(name), &light, picture.width as u32, picture.height as u32, image::ColorType::L8)
        .unwrap();
}

fn doubts(document: &Document) -> Vec<bool> {
    document.all_formulas().iter().map(|formula| formula.reading.doubt.is_some()).collect()
}

#[test]
fn pen_strokes_reach_every_format() {
    let desk = desk();
    desk.convert("pen.inkml --to all --no-audio");
    assert_eq!(formulas(&desk.load("pen.xml")), LINES);
    assert!(desk.text("pen.brf").contains("X^2\"+?1/3# .K >Y]"), "{}", desk.text("pen.brf"));
    assert!(desk.tool("grep -rh --include=*.xml . pen.daisy3").contains("x squared plus"));
    assert!(desk.tool("pdftotext pen.searchable.pdf -").contains(r"\frac{1}{3}"));
    assert!(desk.tool("pdfimages -list pen.searchable.pdf").contains("gray"));
    desk.tool(&format!("xmllint --noout --relaxng {} pen.xml", in_repository("core/document/document.rng").display()));
}

#[test]
fn order_direction_size_and_place_of_strokes_change_nothing() {
    let (desk, mut random) = (desk(), Rng::with_seed(1));
    for _ in 0..6 {
        let (scale, mut strokes) = (10_f32.powi(random.i32(-4..6)), strokes());
        random.shuffle(&mut strokes);
        for stroke in &mut strokes {
            *stroke = stroke.mapped(|point| point.map(|value| (value - 300.0) * scale));
            if random.bool() {
                stroke.0.reverse();
            }
        }
        desk.write("other.inkml", file_of(&strokes));
        assert_eq!(formulas(&desk.read("other.inkml")), LINES, "at {scale}");
    }
}

#[test]
fn a_label_in_the_file_is_not_believed() {
    let desk = desk();
    desk.write(
        "labelled.xml",
        file_of(&strokes()[13..]).replace("<ink>", "<ink><annotation type='truth'>$z$</annotation>"),
    );
    assert_eq!(formulas(&desk.read("labelled.xml --formula")), LINES[1..]);
}

#[test]
fn a_photograph_of_ruled_paper_gives_each_line() {
    let desk = desk();
    draw_paper(&desk, "plain.png", 0);
    assert_eq!(formulas(&desk.read("plain.png --handwritten")), LINES);
    desk.tool("convert plain.png -rotate 90 sideways.png");
    assert_eq!(formulas(&desk.read("sideways.png --handwritten")), LINES);
    draw_paper(&desk, "ruled.png", 130);
    desk.tool("convert ruled.png -virtual-pixel mirror -distort SRT 2 +level 15%,80% -blur 0x0.7 photo.jpg");
    assert_eq!(formulas(&desk.read("photo.jpg --handwritten")), LINES);
    desk.convert("photo.jpg --handwritten --to pdf");
    desk.write("sheet.pdf", desk.bytes("photo.searchable.pdf"));
    assert_eq!(formulas(&desk.read("sheet.pdf --handwritten")), LINES);
}

#[test]
fn scribble_is_marked_as_doubtful() {
    let (desk, mut random) = (desk(), Rng::with_seed(2));
    for _ in 0..8 {
        let mut scribble = |at: usize| {
            Stroke((0..14).map(|_| [25.0 * at as f32 + 30.0 * random.f32(), 30.0 * random.f32()]).collect())
        };
        desk.write("scribble.inkml", file_of(&(0..4).map(&mut scribble).collect::<Vec<_>>()));
        assert_eq!(doubts(&desk.read("scribble.inkml --formula")), [true]);
    }
}

#[test]
fn bad_ink_gets_an_error_and_the_rest_is_written() {
    let desk = desk();
    let long: Vec<Stroke> = (0..1001).map(|at| Stroke(vec![[at as f32 * 0.5, 0.0], [at as f32 * 0.5, 1.0]])).collect();
    let cases = [
        ("empty", String::new(), "the file is empty"),
        ("blank", "<ink/>".into(), "no handwriting"),
        ("dot", "<ink><trace>3 4</trace></ink>".into(), "only single points"),
        ("cut", file_of(&strokes())[..200].into(), "not valid InkML"),
        ("long", file_of(&long), "1001 strokes, and the limit is 1000"),
    ];
    for (name, content, cause) in cases {
        desk.write(&format!("{name}.inkml"), content);
        let run = desk.mathlift(&format!("convert {name}.inkml pen.inkml --formula"));
        assert!(
            run.status == 1 && run.warned.contains(&format!("{name}.inkml")) && run.warned.contains(cause),
            "{}",
            run.warned
        );
        assert!(!desk.path(&format!("{name}.html")).exists() && run.said.contains("pen.html"));
    }
}

#[test]
fn a_bad_page_of_ink_leaves_a_gap_in_the_book() {
    let desk = desk();
    desk.write("blank.inkml", "<ink/>");
    let run = desk.mathlift("convert blank.inkml pen.inkml --join book --to xml,pdf");
    assert!(run.status == 1 && run.warned.contains("blank.inkml, so a gap is marked"), "{}", run.warned);
    assert_eq!(formulas(&desk.load("book.xml")), LINES);
    assert!(desk.tool("pdftotext -f 2 book.searchable.pdf -").contains(LINES[1]));
}

#[test]
fn a_symbol_that_is_crossed_out_is_marked() {
    let (desk, line) = (desk(), &strokes()[13..]);
    for struck in [&line[..1], &line[1..2], &line[3..5], &line[6..]] {
        let rect = extent(struck).grown(2.0, 2.0);
        let slash = Stroke(vec![[rect.left, rect.bottom], [rect.right, rect.top]]);
        desk.write("struck.inkml", file_of(&[line, &[slash]].concat()));
        assert_eq!(doubts(&desk.read("struck.inkml --formula")), [true], "{rect:?}");
    }
}

#[test]
fn a_batch_takes_each_file_of_ink_as_a_document() {
    let desk = desk();
    desk.write("class/a.inkml", sample());
    desk.write("class/b.inkml", file_of(&strokes()[13..]));
    assert_eq!(desk.mathlift("batch class done").status, 0);
    assert_eq!([formulas(&desk.load("done/a.xml")), formulas(&desk.load("done/b.xml"))], [&LINES[..], &LINES[1..]]);
}

#[test]
fn a_formula_written_on_the_pad_replaces_the_chosen_one() {
    let desk = desk();
    desk.write("notes.md", "First $p$, then $q$, then $r$.");
    desk.write(
        "strokes.json",
        serde_json::json!(strokes().into_iter().map(|stroke| stroke.0).collect::<Vec<_>>()).to_string(),
    );
    let (script, pictures) =
        (in_repository("cli/tests/browser/pad.mjs"), std::env::var("SCREENSHOTS").unwrap_or_default());
    let picked = desk.tool(&format!("node {} {} {pictures}", script.display(), env!("CARGO_BIN_EXE_mathlift")));
    assert_eq!(formulas(&desk.load("notes.xml")), [LINES[0], LINES[1], picked.trim()]);
    assert_eq!(doubts(&desk.load("notes.xml")), [false; 3]);
}
