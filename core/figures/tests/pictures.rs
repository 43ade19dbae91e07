//! Figures that are only pictures.

use std::io::Cursor;

use mathlift_document::{Block, BlockKind, Document, Figure, Image, ImageFormat, Inline};
use mathlift_figures::{Print, PrintPage, read_scenes};
use mathlift_svg::{Chart, ChartSeries, Plot};

struct Typed;

impl Print for Typed {
    fn page(&self, _: usize) -> Option<PrintPage<'_>> {
        None
    }
}

fn read(blocks: Vec<Block>) -> Figure {
    let mut document = Document { blocks, ..Document::default() };
    read_scenes(&mut document, &Typed, &mathlift_scan::Recogniser::new().unwrap());
    let BlockKind::Figure(figure) = document.blocks.remove(0).kind else { panic!("it is no figure") };
    figure
}

#[test]
fn a_picture_of_a_chart_gives_its_values() {
    let (xs, ys) = ([0.0, 2.0, 4.0, 6.0], [10.0, 40.0, 20.0, 55.0]);
    let series =
        vec![ChartSeries { kind: Plot::Line, xs: xs.to_vec(), ys: ys.map(Some).to_vec(), ..ChartSeries::default() }];
    let BlockKind::Figure(drawn) = mathlift_svg::chart(&Chart { series, ..Chart::default() }).kind else {
        panic!("it is no figure")
    };
    let scene = read(vec![BlockKind::Figure(Figure::new(drawn.image, None)).into()]).scene.unwrap();
    let rows: Vec<[f64; 2]> =
        scene.series[0].values.iter().map(|row| row.each_ref().map(|value| value.parse().unwrap())).collect();
    for (x, y) in xs.into_iter().zip(ys) {
        assert!(rows.iter().any(|row| (row[0] - x).abs() < 0.12 && (row[1] - y).abs() < 1.0), "{rows:?}");
    }
}

#[test]
fn a_photograph_gets_no_scene() {
    let shade =
        |x: u32, y: u32| image::Luma([(120.0 + 60.0 * (x as f32 / 17.0).sin() + 55.0 * (y as f32 / 11.0).cos()) as u8]);
    let mut bytes = Vec::new();
    image::GrayImage::from_fn(200, 150, shade).write_to(&mut Cursor::new(&mut bytes), image::ImageFormat::Png).unwrap();
    let figure = read(vec![BlockKind::Figure(Figure::new(Image { format: ImageFormat::Png, bytes }, None)).into()]);
    assert_eq!((figure.scene, figure.description), (None, None));
}

#[test]
fn the_words_beside_a_figure_say_whether_it_is_to_be_measured() {
    let keeps_scale = |words: &str| {
        let figure =
            mathlift_svg::figure("<svg><path d='M10 90H200L10 10Z' fill='none' stroke='black'/></svg>").unwrap();
        read(vec![figure, BlockKind::Paragraph { continues: false, content: Inline::words(words) }.into()])
            .scene
            .unwrap()
            .keeps_scale
    };
    assert_eq!(["Measure the longest side.", "What is the measure of angle A?"].map(keeps_scale), [true, false]);
}

#[test]
fn two_ends_in_one_quadrant_of_a_sketch_are_told_apart() {
    let sketch = "<svg><g fill='none' stroke='black'><path d='M10 100H240M40 180V10'/><path d='M70 170Q130 -90 200 170'/></g>\
                  <path d='M248 100l-8 -3v6zM40 2l-3 8h6z'/><text x='240' y='115'>x</text><text x='25' y='12'>y</text></svg>";
    let said =
        mathlift_document::plain_text(&read(vec![mathlift_svg::figure(sketch).unwrap()]).description.unwrap().content);
    assert!(said.contains("from the lower right to the lower right, further to the right."), "{said}");
}

#[test]
fn rows_of_one_grid_are_one_whole() {
    let grid = "<svg><path d='M10 10H130V50H10Z' fill='grey'/><path d='M10 10H170M10 50H170M10 90H170\
                M10 10V90M50 10V90M90 10V90M130 10V90M170 10V90' fill='none' stroke='black'/></svg>";
    let said =
        mathlift_document::plain_text(&read(vec![mathlift_svg::figure(grid).unwrap()]).description.unwrap().content);
    assert_eq!(said, "A rectangle of 2 rows is divided into 8 equal parts. Shaded parts: 3.");
}
