use crate::support::{Desk, SAMPLE_FORMULAS, formulas, outline};

#[test]
fn each_bad_file_gets_one_line_and_the_rest_are_converted() {
    let desk = Desk::new();
    desk.sample_image();
    desk.tool("convert page.png page.jpg");
    desk.tool("convert page.png page.tif");
    desk.tool("convert -size 8x8 xc:white drawing.psd");
    desk.tool("qpdf --encrypt secret secret 256 -- scan.pdf locked.pdf");
    for (whole, cut) in
        [("scan.pdf", "cut1.pdf"), ("page.png", "cut2.png"), ("page.jpg", "cut3.jpg"), ("page.tif", "cut4.tif")]
    {
        let bytes = desk.bytes(whole);
        desk.write(cut, &bytes[..bytes.len() / 2]);
    }
    desk.write("empty.pdf", "");
    desk.write("phone.heic", b"\0\0\0\x18ftypheic\0\0\0\0mif1heic");
    desk.write("letter.pdf", "Dear reader,");
    desk.write("other.xml", "<?xml version=\"1.0\"?><html/>");
    desk.write("bare/notes.txt", "no pages");
    let causes = [
        ("empty.pdf", "the file is empty"),
        ("cut1.pdf", "cut short"),
        ("cut2.png", "cut short"),
        ("cut3.jpg", "cut short"),
        ("cut4.tif", "cut short"),
        ("locked.pdf", "protected by a password"),
        ("letter.pdf", "of no kind that mathlift reads"),
        ("drawing.psd", "of the kind PSD"),
        ("phone.heic", "export it as JPEG"),
        ("other.xml", "not a document saved by mathlift"),
        ("missing.pdf", "no such file"),
        ("bare", "holds no image"),
    ];
    let run = desk.mathlift(&format!("convert {} scan.pdf --out out", causes.map(|(name, _)| name).join(" ")));
    assert_eq!((run.status, run.warned.lines().count()), (1, causes.len()), "{}", run.warned);
    for (line, (name, cause)) in run.warned.lines().zip(causes) {
        assert!(line.starts_with(&format!("Cannot convert {name}: ")) && line.contains(cause), "{line}");
    }
    let written = std::fs::read_dir(desk.path("out")).unwrap().map(|entry| entry.unwrap().file_name());
    assert_eq!(written.filter(|name| name != ".mathlift").collect::<Vec<_>>(), ["scan.html"]);
}

#[test]
fn a_page_that_cannot_be_read_leaves_a_marked_gap() {
    let desk = Desk::new();
    desk.sample_image();
    desk.write("book/1.png", &desk.bytes("page.png")[..2000]);
    desk.write("book/2.png", desk.bytes("page.png"));
    let run = desk.mathlift("convert book --to xml,html,tex --no-doubt-marks");
    assert_eq!(run.status, 1);
    assert!(
        run.warned.starts_with("Cannot read page 1 of book/1.png")
            && run.said.contains("2 pages, 10 formulas")
            && run.said.contains("1 gap")
    );
    assert_eq!(outline(&desk.load("book.xml"))[0], "gap: this page could not be read");
    assert_eq!(formulas(&desk.load("book.xml")), SAMPLE_FORMULAS);
    assert!(
        ["book.html", "book.tex"].iter().all(|name| desk.text(name).contains("Missing: this page could not be read"))
    );
}

#[test]
fn an_image_past_the_limit_is_refused_before_it_is_decoded() {
    let desk = Desk::new();
    let mut header = Vec::new();
    let mut encoder = png::Encoder::new(&mut header, 100_000, 100_000);
    encoder.set_color(png::ColorType::Grayscale);
    encoder.write_header().unwrap().write_chunk(png::chunk::IDAT, &[0; 16]).unwrap();
    desk.write("vast.png", header);
    assert!(desk.mathlift("convert vast.png").warned.contains("the limit is 150 million"));
}

#[test]
fn a_wrong_call_has_status_2() {
    let desk = Desk::new();
    for call in [
        "convert",
        "convert scan.pdf --to wav",
        "convert scan.pdf --pages 9-3",
        "convert scan.pdf --join ../up",
        "unknown",
    ] {
        assert_eq!(desk.mathlift(call).status, 2, "{call}");
    }
    assert!(desk.mathlift("convert scan.pdf --pages 7").warned.contains("it has 1 page, and --pages chooses none"));
}
