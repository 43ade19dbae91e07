//! Small drawings of each kind, from SVG to tables and descriptions.

use mathlift_document::{Block, BlockKind, Figure, plain_text};
use mathlift_svg::{Chart, ChartSeries, Plot};

fn figure_of(block: Block, language: &str) -> Figure {
    let BlockKind::Figure(mut figure) = block.kind else { panic!("it is no figure") };
    assert_eq!(block.doubt, None);
    mathlift_scene::describe(&mut figure, language);
    figure
}

fn read(body: &str) -> Figure {
    let svg = format!(
        "<svg viewBox='0 0 400 400' font-size='13' text-anchor='middle' fill='none' stroke='black'>{body}</svg>"
    );
    figure_of(mathlift_svg::figure(&svg).unwrap(), "en")
}

/// The description, and a line for each table.
fn told(figure: &Figure) -> String {
    let table = |series: &mathlift_document::Series| {
        let rows: Vec<String> = series.values.iter().map(|pair| pair.join(",")).collect();
        format!("\n{}: {}", plain_text(&series.name), rows.join(" "))
    };
    let words = figure.description.as_ref().map(|own| plain_text(&own.content)).unwrap_or_default();
    words.replace(". ", ".\n") + &figure.scene.iter().flat_map(|scene| &scene.series).map(table).collect::<String>()
}

fn text(x: i32, y: i32, words: impl std::fmt::Display) -> String {
    format!("<text x='{x}' y='{y}' fill='black' stroke='none'>{words}</text>")
}

const HEAD: &str = "<marker id='head'/>";

/// From −4 to 4 each way, with squares of 40 and no numbers.
fn grid() -> String {
    let lines =
        (1..10).map(|at| format!("<path d='M{0} 40V360M40 {0}H360' stroke='#bbb' stroke-width='.6'/>", at * 40));
    let axes = "<g marker-end='url(#head)'><path d='M25 200H375'/><path d='M200 375V25'/></g>";
    [HEAD, &lines.collect::<String>(), axes, &text(386, 204, "x"), &text(200, 18, "y")].concat()
}

/// At y = 300, with a number every 40 from x = 60.
fn scale(numbers: impl IntoIterator<Item = impl std::fmt::Display>) -> String {
    let tick = |(x, number): (i32, _)| format!("<path d='M{x} 295v10'/>{}", text(x, 322, number));
    "<path d='M40 300H360'/>".to_string() + &(60..).step_by(40).zip(numbers).map(tick).collect::<String>()
}

#[test]
fn squares_are_counted_and_the_curve_is_not_named() {
    let curve =
        "<path d='M120 120Q200 440 280 120' stroke-width='2' marker-start='url(#head)' marker-end='url(#head)'/>";
    insta::assert_snapshot!(told(&read(&(grid() + curve))));
}

#[test]
fn pieces_ends_dashed_lines_and_shading_are_told() {
    let drawn = "<path d='M240 240H320V320Z' fill='#9cf' stroke='none'/><path d='M80 280L200 160M200 80H320' stroke-width='2'/>\
                 <circle cx='200' cy='160' r='4' fill='white'/><circle cx='200' cy='80' r='4' fill='black'/>\
                 <path d='M60 40V360' stroke-dasharray='5'/>";
    insta::assert_snapshot!(told(&read(&(grid() + drawn))));
}

/// With a vertical axis from 0 to 3, in steps of 60.
fn framed(drawn: &str) -> Figure {
    let tick = |at: i32| format!("<path d='M55 {}h10'/>", 300 - 60 * at) + &text(38, 304 - 60 * at, at);
    read(&[&scale(0..8), "<path d='M60 300V100'/>", &(0..4).map(tick).collect::<String>(), drawn].concat())
}

#[test]
fn an_offset_at_the_end_of_an_axis_is_added_to_its_numbers() {
    let told = told(&framed(&format!("<path d='M60 300L140 180' stroke='red'/>{}", text(345, 338, "+2e3"))));
    assert!(told.ends_with(": 2000,0 2001,1 2002,2"), "{told}");
}

#[test]
fn the_side_of_a_bar_that_runs_on_into_a_tick_is_no_curve() {
    let bars = "<path d='M100 300V240H140V300ZM140 300V180H180V300Z' fill='#99f'/><path d='M180 180V312'/>";
    assert_eq!(framed(bars).scene.unwrap().series.len(), 1);
}

#[test]
fn a_corrected_scale_changes_the_table_but_not_a_persons_description() {
    let upright: String = (0..4)
        .map(|at| format!("<path d='M55 {}h10'/>", 300 - 60 * at) + &text(38, 304 - 60 * at, 10_i32.pow(at as u32)))
        .collect();
    let mut figure =
        read(&[&scale(0..8), "<path d='M60 300V100'/><path d='M60 300L180 120' stroke='red'/>", &upright].concat());
    assert!(
        told(&figure).contains("logarithmic") && told(&figure).ends_with(": 0,1 1,10 2,100 3,1000"),
        "{}",
        told(&figure)
    );
    let axis = &mut figure.scene.as_mut().unwrap().axes[0];
    (0..8).for_each(|at| mathlift_scene::set_tick(axis, at, 5.0 * at as f64));
    figure.description = Some(mathlift_document::Description::of("Mine."));
    mathlift_scene::remake(&mut figure, "en");
    assert_eq!(told(&figure), "Mine.\n: 0,1 5,10 10,100 15,1000");
}

#[test]
fn figures_on_one_scale() {
    let ray = "<path d='M140 300H370' stroke-width='4' marker-end='url(#head)'/><circle cx='140' cy='300' r='5' fill='white'/>";
    let boxed = "<path d='M140 230H260V270H140ZM180 230V270M140 250H100M260 250H340'/>";
    let dots = [(100, 280), (100, 265), (180, 280)]
        .map(|(x, y)| format!("<circle cx='{x}' cy='{y}' r='4' fill='black'/>"))
        .concat();
    insta::assert_snapshot!(
        [ray, boxed, &dots].map(|drawn| told(&read(&[HEAD, &scale(-3..5), drawn].concat()))).join("\n\n")
    );
}

#[test]
fn figures_without_axes() {
    let names =
        [text(50, 315, "A"), text(312, 315, "B"), text(312, 95, "C"), text(180, 320, "8 cm"), text(112, 293, "40°")]
            .concat();
    let triangle =
        "<path d='M60 300H300V100ZM288 300V288H300M294 200h12M90 300A30 30 0 0 0 83 281'/>".to_string() + &names;
    let strip: String = (0..5)
        .map(|at| {
            format!(
                "<rect x='{}' y='50' width='60' height='40' fill='{}'/>",
                50 + 60 * at,
                if at < 2 { "red" } else { "none" }
            )
        })
        .collect();
    let boxes = "<rect x='40' y='50' width='90' height='40'/><rect x='220' y='50' width='90' height='40'/><path d='M130 70H220' marker-end='url(#head)'/>";
    let flow = [HEAD, boxes, &text(85, 75, "Input"), &text(265, 75, "Output"), &text(175, 62, "add 3")].concat();
    insta::assert_snapshot!([triangle, strip, flow].map(|drawn| told(&read(&drawn))).join("\n\n"));
}

#[test]
fn a_chart_keeps_its_exact_values_and_is_described_in_the_documents_language() {
    let series = |name: &str, ys: [f64; 2]| ChartSeries {
        name: name.into(),
        kind: Plot::Columns,
        xs: Vec::new(),
        ys: ys.map(Some).to_vec(),
    };
    let series = vec![series("Anna", [3.271, 5.0]), series("Bernd", [2.0, -1.0])];
    let chart =
        Chart { title: "Punkte <b>".into(), categories: vec!["Mai".into(), "Juni".into()], series, ..Chart::default() };
    insta::assert_snapshot!(told(&figure_of(mathlift_svg::chart(&chart), "de-AT")));
}

#[test]
fn a_great_many_points_are_summed_up() {
    let dots: String = (0..3000)
        .map(|at| {
            format!(
                "<circle cx='{}' cy='{}' r='1' fill='blue' stroke='none'/>",
                50.0 + f64::from(at) * 0.1,
                60 + at * 37 % 100
            )
        })
        .collect();
    let figure = read(&(grid() + &dots));
    let series = &figure.scene.as_ref().unwrap().series[0];
    assert_eq!((series.summarised, series.values.len()), (Some(3000), 20));
}

#[test]
fn the_authors_words_are_kept_and_bad_drawings_are_refused() {
    let figure = read("<title>A  tent</title><path d='M0 90L50 0L99 90'/>");
    assert_eq!(figure.alternative.as_deref(), Some("A tent"));
    let endless = "<svg><g id='a'><use href='#a'/><use href='#a'/></g></svg>";
    let deep = format!("<svg>{}</svg>", "<g>".repeat(9999));
    let faults = ["<svg>", "<svg/>", endless, &deep].map(|svg| mathlift_svg::figure(svg).unwrap_err());
    assert_eq!(
        faults,
        ["is not well-formed SVG", "has nothing that can be drawn", "has too many parts", "nests too deeply"]
    );
}
