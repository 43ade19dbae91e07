use mathlift_document::{BlockKind, Inline};

use crate::support::{Desk, SAMPLE_FORMULAS, formulas, outline, pdf_of, stream};

/// The sample scan's size in pixels.
const SIZE: (u32, u32) = (1749, 2481);

#[test]
fn the_sample_scan_is_read_rightly() {
    let document = Desk::new().read("scan.pdf");
    let lines = outline(&document);
    assert_eq!(formulas(&document), SAMPLE_FORMULAS);
    assert_eq!(lines[..2], ["title: Sums of Squares", "heading: 1 A closed form"]);
    assert_eq!(
        lines[2],
        "Let $n$ be a natural number, and write $S_n$ for the sum of the first $n$ squares. \
         The first few values are easily found by hand, and they suggest that"
    );
    assert!(lines[3].ends_with("$$.(1)"), "{}", lines[3]);
    assert_eq!(document.pages[0].number.as_deref(), Some("1"));
    assert!((document.pages[0].skew - 0.6).abs() < 0.1);
}

#[test]
fn every_kind_of_image_file_gives_the_same_formulas() {
    let desk = Desk::new();
    desk.sample_image();
    desk.tool("convert page.png +level 20%,85% -fill #c8b070 -tint 60 -quality 80 tinted.jpg");
    desk.tool("convert page.png -negate -background black -alpha shape PNG32:clear.png");
    desk.tool("convert page.png -depth 16 -compress LZW deep.tif");
    desk.write("MISNAMED.PDF", desk.bytes("page.png"));
    for name in ["tinted.jpg", "clear.png", "deep.tif", "MISNAMED.PDF"] {
        assert_eq!(formulas(&desk.read(name)), SAMPLE_FORMULAS, "{name}");
    }
}

/// One image over a whole A5 page, under a hidden text layer that is wrong.
fn scan_pdf(entries: &str, data: &[u8]) -> Vec<u8> {
    let font = "/Font <</F <</Type /Font /Subtype /Type1 /BaseFont /Helvetica>>>>";
    let content = format!("q 420 0 0 595 0 0 cm /I Do Q BT 3 Tr /F 4 Tf 20 300 Td ({}) Tj ET", "stale ".repeat(40));
    pdf_of(&[
        b"<</Type /Catalog /Pages 2 0 R>>".to_vec(),
        b"<</Type /Pages /Kids [3 0 R] /Count 1>>".to_vec(),
        format!("<</Type /Page /Parent 2 0 R /MediaBox [0 0 420 595] /Contents 4 0 R /Resources <</XObject <</I 5 0 R>> {font}>>>>").into(),
        stream("", content.as_bytes()),
        stream(&format!("/Subtype /Image /Width {} /Height {} /ColorSpace /DeviceGray {entries}", SIZE.0, SIZE.1), data),
    ])
}

/// JBIG2 may hold Group 4 data as it is: a page segment, then one generic region.
fn jbig2(group4: &[u8]) -> Vec<u8> {
    let size = [SIZE.0.to_be_bytes(), SIZE.1.to_be_bytes(), [0; 4], [0; 4]].concat();
    let segment = |number: u8, kind: u8, data: &[u8]| {
        [&[0, 0, 0, number, kind, 0, 1], &(data.len() as u32).to_be_bytes()[..], data].concat()
    };
    [segment(0, 48, &[&size[..], &[0, 0, 0]].concat()), segment(1, 38, &[&size[..], &[0, 1], group4].concat())].concat()
}

#[test]
fn every_pdf_compression_is_read_and_an_old_text_layer_is_not() {
    let desk = Desk::new();
    desk.tool("pdfimages -png -ccitt scan.pdf raw");
    desk.tool("pdfimages -png scan.pdf plain");
    desk.tool("convert plain-000.png -depth 8 -colorspace Gray page.pgm");
    desk.tool("convert page.pgm page.jpg");
    desk.tool("opj_compress -r 20 -i page.pgm -o page.jp2");
    desk.write("jpeg.pdf", scan_pdf("/BitsPerComponent 8 /Filter /DCTDecode", &desk.bytes("page.jpg")));
    desk.write("jpx.pdf", scan_pdf("/BitsPerComponent 8 /Filter /JPXDecode", &desk.bytes("page.jp2")));
    desk.write("jbig2.pdf", scan_pdf("/BitsPerComponent 1 /Filter /JBIG2Decode", &jbig2(&desk.bytes("raw-000.ccitt"))));
    for name in ["jpeg.pdf", "jpx.pdf", "jbig2.pdf"] {
        let document = desk.read(name);
        assert_eq!(formulas(&document), SAMPLE_FORMULAS, "{name}");
        assert!(!outline(&document).concat().contains("stale"));
    }
}

#[test]
fn a_turned_page_is_read_and_its_words_keep_their_places() {
    let desk = Desk::new();
    desk.sample_image();
    for (angle, title_is_right_of_centre) in [(4, false), (90, true), (180, true)] {
        desk.tool(&format!("convert page.png -background white -rotate {angle} +repage turned{angle}.png"));
        let document = desk.read(&format!("turned{angle}.png"));
        assert_eq!(formulas(&document), SAMPLE_FORMULAS, "{angle}");
        assert!((document.pages[0].skew - 0.6 - angle as f32).abs() < 0.15);
        let Inline::Word(first) = document.all_inlines()[0] else { panic!("the title has no word") };
        assert_eq!(first.reading.places[0].rect.centre_x() > document.pages[0].width / 2.0, title_is_right_of_centre);
    }
}

#[test]
fn a_tiff_and_a_folder_are_books_in_page_order() {
    let desk = Desk::new();
    let words = ["first", "second", "tenth"];
    desk.typeset(
        "three",
        "",
        &words.map(|word| format!("This is the {word} page of a very short book about numbers.")).join("\\newpage "),
    );
    desk.tool("pdftoppm -r 300 -mono three.pdf leaf");
    desk.tool("convert leaf-1.pbm leaf-2.pbm leaf-3.pbm -compress Group4 bound.tif");
    desk.write("loose/Thumbs.db", "not a page");
    for (leaf, name) in [(1, "p1.png"), (2, "p2.PNG"), (3, "p10.png")] {
        desk.tool(&format!("convert leaf-{leaf}.pbm PNG:loose/{name}"));
    }
    let second_words = |input: &str| {
        outline(&desk.read(input)).iter().map(|line| line.split(' ').nth(3).unwrap().to_string()).collect::<Vec<_>>()
    };
    assert_eq!(second_words("bound.tif --jobs 1"), words);
    assert_eq!(second_words("loose --jobs 3"), words);
    assert_eq!(second_words("bound.tif --pages 2-"), words[1..]);
    desk.convert("loose/p10.png loose/p1.png --join both --to xml");
    assert_eq!(desk.load("both.xml").sources.len(), 2);
}

#[test]
fn columns_are_read_in_order_and_a_figure_stays_a_picture() {
    let desk = Desk::new();
    let filler = |word: &str| {
        format!("{word} paragraph has enough words in it to fill several lines of a narrow column. ").repeat(4)
    };
    let figure = r"\begin{center}\begin{tikzpicture}\draw (0,0) -- (4,0) -- (1,2) -- cycle; \draw (1.3,0.8) circle (0.6);
        \node[below] at (2,0) {$c_1$};\end{tikzpicture}\end{center}";
    let body = format!(
        "\\twocolumn\\sloppy {}\n\n{figure}\n\n{}\\newpage {}",
        filler("Left"),
        filler("Lower"),
        filler("Right")
    );
    desk.typeset("columns", r"\usepackage{tikz}", &body);
    desk.tool("pdftoppm -r 300 -gray -png -singlefile columns.pdf picture");
    for input in ["picture.png", "columns.pdf"] {
        let starts: Vec<String> = outline(&desk.read(input))
            .iter()
            .map(|line| line.split(" paragraph").next().unwrap().to_string())
            .collect();
        assert_eq!(starts, ["Left", "figure: $c_1$", "Lower", "Right"], "{input}");
    }
}

#[test]
fn paper_without_print_gives_no_text() {
    let desk = Desk::new();
    desk.tool("convert -size 1200x1600 xc:white blank.png");
    desk.tool("convert -size 600x800 -seed 1 plasma:fractal -colorspace Gray clouds.png");
    assert_eq!(outline(&desk.read("blank.png")), [""; 0]);
    assert_eq!(outline(&desk.read("clouds.png")), ["figure: "]);
}

#[test]
fn a_blotted_formula_is_doubted() {
    let desk = Desk::new();
    let clean = desk.read("scan.pdf");
    let rows = clean
        .blocks
        .iter()
        .find_map(|block| if let BlockKind::Display(rows) = &block.kind { Some(rows) } else { None });
    let formula = &rows.unwrap()[0].formula;
    assert_eq!(formula.reading.doubt, None);

    let rect = formula.reading.places[0].rect.scaled(300.0 / 72.0);
    let (x, y) = (rect.right - 100.0, rect.top + 30.0);
    desk.sample_image();
    desk.write(
        "blot.mvg",
        format!("translate {x},{y} path 'M -22,-5 L 0,-20 L 9,-4 L 28,-14 L 18,18 L -3,8 L -15,20 Z'"),
    );
    desk.tool("convert -size 1749x2481 -background none mvg:blot.mvg page.png +swap -composite blotted.png");
    let blotted = desk.read("blotted.png");
    let displays = blotted
        .all_formulas()
        .into_iter()
        .filter(|found| found.reading.places[0].rect.likeness(formula.reading.places[0].rect) > 0.5);
    assert_eq!(displays.map(|found| found.reading.doubt.is_some()).collect::<Vec<_>>(), [true]);
}

#[test]
fn an_image_of_one_formula_is_read_as_one() {
    let desk = Desk::new();
    desk.typeset("one", "", r"\[ \frac{a_1 + b^2}{\sqrt{c}} \leq \alpha \]");
    desk.tool("pdftoppm -r 200 -gray -png -singlefile one.pdf whole");
    desk.tool("convert whole.png -trim +repage cutting.png");
    assert_eq!(outline(&desk.read("cutting.png --formula")), [r"$$\frac{a_1 + b^2}{\sqrt{c}} \leq \alpha$$"]);
}

#[test]
fn a_word_with_a_subscript_is_a_formula() {
    let desk = Desk::new();
    let body = r"The words around it are plain, but the bound $\text{tol}_n$ is not, and it must be kept whole.";
    desk.typeset("named", "", &[body; 3].join(" "));
    desk.tool("pdftoppm -r 300 -gray -png -singlefile named.pdf picture");
    for input in ["named.pdf", "picture.png"] {
        assert_eq!(formulas(&desk.read(input)), [r"\operatorname{tol}_n"; 3], "{input}");
    }
}

#[test]
fn every_file_of_a_folder_is_read_or_named() {
    let desk = Desk::new();
    desk.write("book/notes.txt", "Not a page.");
    desk.tool("pdftoppm -r 200 -gray -x 100 -y 100 -W 900 -H 200 -singlefile scan.pdf book/1");
    desk.tool("opj_compress -i book/1.pgm -o book/2.jp2");
    desk.tool("convert book/1.pgm JPEG:book/3.jfif");
    desk.tool("convert book/1.pgm GIF:book/4");
    let run = desk.convert("book --to xml,pdf");
    assert_eq!(run.warned, "Left out of book, as they are not its scans: notes.txt\n");
    let document = desk.load("book.xml");
    let is_worded = |page: usize| {
        document.all_inlines().into_iter().chain(&document.pages[page].margins).any(|inline| {
            matches!(inline, Inline::Word(word) if word.text == "Squares" && word.reading.places[0].page == page)
        })
    };
    assert!(document.pages.len() == 4 && (0..4).all(is_worded));
}

#[test]
fn no_output_says_who_took_a_photograph() {
    let desk = Desk::new();
    desk.tool("pdftoppm -r 100 -gray -jpeg -singlefile scan.pdf bare");
    let bare = desk.bytes("bare.jpg");
    let photo = [&bare[..2], b"\xff\xe1\0\x14Exif\0\0Ann at 51 N.", &bare[2..]].concat();
    desk.write("photo.jpg", &photo);
    desk.write("wrapped.pdf", scan_pdf("/BitsPerComponent 8 /Filter /DCTDecode", &photo));
    desk.write("notes.md", "![A page](photo.jpg)");
    desk.mathlift("convert photo.jpg wrapped.pdf notes.md --to tex,pdf --out out");
    let holders: Vec<Vec<u8>> =
        desk.tree("out").into_values().filter(|bytes| bytes.windows(4).any(|part| part == b"JFIF")).collect();
    assert_eq!(holders.len(), 3);
    assert!(!holders.concat().windows(6).any(|part| part == b"Ann at"));
}
