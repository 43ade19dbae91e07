use crate::support::{Desk, SAMPLE_FORMULAS, formulas, outline};

#[test]
fn djvu_webp_bmp_and_group_3_are_read() {
    let desk = Desk::new();
    desk.sample_image();
    desk.tool("convert page.png -threshold 50% page.pbm");
    desk.tool("cjb2 -dpi 300 page.pbm a.djvu");
    desk.tool("cwebp -quiet -lossless -z 0 page.png -o b.webp");
    desk.tool("convert page.png c.bmp");
    desk.tool("convert page.pbm -compress Fax d.tif");
    desk.tool("tiffcp -c g3:2d d.tif e.tif");
    for name in ["a.djvu", "b.webp", "c.bmp", "d.tif", "e.tif"] {
        assert_eq!(formulas(&desk.read(name)), SAMPLE_FORMULAS, "{name}");
    }
}

#[test]
fn a_spread_is_read_left_page_first() {
    let desk = Desk::new();
    let page = |letter: char| {
        format!("This page speaks at some length of the number ${letter}^2$ and of nothing else at all. ").repeat(12)
    };
    desk.typeset(
        "two",
        r"\usepackage[a5paper,margin=15mm]{geometry}",
        &format!("{}\\newpage {}", page('x'), page('y')),
    );
    desk.tool("pdftoppm -r 250 -gray -png two.pdf leaf");
    desk.tool("convert leaf-1.png leaf-2.png +append spread.png");
    assert_eq!(formulas(&desk.read("spread.png")), [["x^2"; 12], ["y^2"; 12]].concat());
}

#[test]
fn curl_shadow_and_black_borders_change_nothing() {
    let desk = Desk::new();
    desk.sample_image();
    desk.tool("convert page.png -background white -wave 40x3600 curled.png");
    desk.tool("convert page.png ( +clone -sparse-color Barycentric 0,0,gray35,1700,0,white ) -compose multiply -composite shaded.png");
    desk.tool("convert page.png -bordercolor black -border 90x60 framed.png");
    for name in ["curled.png", "shaded.png", "framed.png"] {
        assert_eq!(formulas(&desk.read(name)), SAMPLE_FORMULAS, "{name}");
    }
}

#[test]
fn the_number_of_jobs_changes_nothing() {
    let desk = Desk::new();
    desk.sample_image();
    for (page, percent) in [(1, 45), (2, 47), (3, 50)] {
        desk.tool(&format!("convert page.png -resize {percent}% -threshold 60% {page}.png"));
    }
    for jobs in [1, 3] {
        desk.convert(&format!("1.png 2.png 3.png --join book --to xml --jobs {jobs} --out by{jobs}"));
    }
    assert_eq!(desk.text("by1/book.xml"), desk.text("by3/book.xml"));
}

#[test]
fn dithered_shadows_and_scratches_give_no_text() {
    let desk = Desk::new();
    desk.sample_image();
    desk.tool("convert -size 2481x150 gradient:black-white -rotate -90 -dither FloydSteinberg -remap pattern:gray50 shadow.png");
    desk.write("scratch.mvg", "stroke black stroke-width 3 line 700,1900 740,1902 line 1000,2050 1003,2110");
    desk.tool("convert -size 1749x2481 -background none mvg:scratch.mvg page.png +swap -composite shadow.png -composite dirty.png");
    let [clean, dirty] = ["page.png", "dirty.png"].map(|name| outline(&desk.read(name)));
    assert_eq!(dirty, clean);
}
