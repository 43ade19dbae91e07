//! Work in columns, cancellation, systems and number lines. Names begin with sections of the Nemeth Code.

use mathlift_braille::{Settings, edition, formula_cells};
use mathlift_document::{
    Axis, BlockKind, Document, Figure, Inline, Scene, SceneKind, Shape, ShapeKind, ShapeRole, Tick, sample,
};
use mathlift_notation::read_latex;

use crate::{display, document, explanations, lines, lines_of, main_pages, narrow, typed, ueb};

fn drawn(latex: &str, settings: &Settings) -> String {
    formula_cells(&read_latex(latex).unwrap().math, settings).unwrap().replace('\n', "|")
}

fn column(rows: &str) -> String {
    format!("\\begin{{array}}{{r}}{rows}\\end{{array}}")
}

fn nemeth(rows: &str) -> String {
    drawn(&column(rows), &Settings::default())
}

const DIVISION: &str = r"47\\4\overline{)189}\\\underline{16\phantom{0}}\\29\\\underline{28}\\1";

#[test]
fn s25_3_the_sign_is_left_of_the_widest_number_and_the_rule_sticks_out() {
    assert_eq!(nemeth(r"972\\+58\\\hline 1030"), "  972| + 58|333333| 1030");
    assert_eq!(nemeth(r"6.05\\-0.70\\\hline"), "  6.05| -0.70|3333333");
}

#[test]
fn s25_3_3_a_money_sign_has_a_column_too() {
    assert_eq!(nemeth(r"\$3.15\\+96.90\\\hline \$100.05"), "  @S 3.15|   +96.90|3333333333| @S100.05");
}

#[test]
fn s25_3_5_carried_digits_have_a_row_and_an_indicator() {
    assert_eq!(nemeth(r"\overset{1}{5}7\\+26\\\hline 83"), "   1|<77777|   57|  +26| 33333|   83");
}

#[test]
fn s25_3_6_borrowing_widens_the_columns_and_needs_no_indicator() {
    let borrowed = nemeth(r"\overset{6}{\cancel{7}}\overset{13}{\cancel{3}}\\-45\\\hline 28");
    assert_eq!(borrowed, "   6  13|  [7][ 3]| - 4   5|3333333333|   2   8");
}

#[test]
fn s25_3_7_fractions_and_mixed_numbers_line_up_part_by_part() {
    assert_eq!(nemeth(r"3\frac{1}{12}\\+14\frac{5}{9}\\\hline"), "   3_?1/12_#| +14_?5/9 _#|3333333333333");
}

#[test]
fn s25_3_10_like_terms_go_under_one_another() {
    assert_eq!(nemeth(r"7x^2+13x-4\\2x^2-9\\\hline"), " 7X^2\"+13X-4| 2X^2\"    -9|3333333333333");
}

#[test]
fn s25_4_the_cross_touches_the_multiplier_and_partial_products_leave_room_for_the_point() {
    let product = nemeth(r"4.3\\\times 21\\\hline 43\\860\\\hline 90.3");
    assert_eq!(product, "  4.3| @*21|333333|  4 3| 86 0|333333| 90.3");
}

#[test]
fn s25_5_division_is_spatial_only_with_a_quotient_or_working() {
    assert_eq!(drawn(r"4\overline{)189}", &Settings::default()), "#4O189");
    assert_eq!(nemeth(DIVISION), "   47| 33333|4O189|  16| 33333|   29|   28| 33333|    1");
}

#[test]
fn s25_7_synthetic_division_has_an_upright_line_and_signed_columns() {
    let work = r"\begin{array}{r|rrr}3&1&-7&12\\&&3&-12\\\hline&1&-4&0\end{array}";
    assert_eq!(drawn(work, &Settings::default()), "3_1 -7  12| _   3 -12| 3333333333|  1 -4   0");
}

#[test]
fn s11_1_5_a_missing_digit_is_the_omission_symbol() {
    assert_eq!(nemeth(r"5\square\\+17\\\hline ?1"), "  5=| +17|33333|  =1");
}

#[test]
fn s12_1_new_values_make_cancellation_spatial() {
    let fraction = r"\frac{\overset{2}{\cancel{14}}}{\underset{3}{\cancel{21}}}=\frac{2}{3}";
    assert_eq!(drawn(fraction, &Settings::default()), "  #2| [14]|?3333# .K ?2/3#| [21]|  #3");
    assert_eq!(drawn(r"\frac{\cancel{k}m}{\cancel{k}}", &Settings::default()), "?[K]M/[K]#");
}

#[test]
fn s25_8_dots_keep_their_direction_and_an_empty_entry_is_a_dash() {
    let matrix = r"\begin{pmatrix}7&\cdots&\\\vdots&\ddots&x^2\end{pmatrix}";
    assert_eq!(drawn(matrix, &Settings::default()), ",(#7  ''' --  ,)|,(%'' ;'' X^2\",)");
    assert_eq!(
        drawn(r"\left[\begin{array}{c|c}5&-8\\10&1\end{array}\right]", &Settings::default()),
        "@,(#5  \\ -#8@,)|@,(#10 \\ #1 @,)"
    );
    assert_eq!(drawn(r"\begin{bmatrix}6&-2\end{bmatrix}", &Settings::default()), "@(#6 -#2@)");
}

#[test]
fn s25_9_a_system_is_set_off_but_steps_are_not() {
    let rows = |first, second| {
        format!("<p>Solve</p><display><row>${first}$</row><row punctuation='.'>${second}$</row></display>")
    };
    assert_eq!(lines(&rows("p+q=7", "5p-q=11")), ["  ,SOLVE _%", "", "  P+Q .K #7_4", "  #5P-Q .K #11", "", "_:"]);
    assert_eq!(lines(&rows("5p=10", "p=2")), ["  ,SOLVE _%", "  #5P .K #10", "  P .K #2 _:4"]);
}

#[test]
fn s25_10_terms_that_print_lines_up_stay_so() {
    let system = r"\left\{\begin{array}{rrrrr}12p&+&q&=&7\\p&-&4q&=&-30\end{array}\right.";
    assert_eq!(drawn(system, &Settings::default()), ".,(12P+ Q .K   #7|.,(  P-4Q .K -#30");
}

#[test]
fn s26_6_2_a_label_is_level_with_the_first_number() {
    let item = "<list><item><label>9.</label><display><row>$x$</row></display></item></list>";
    let written = lines_of(&typed(item, &[&column(r"\overset{1}{5}7\\+26\\\hline")]), &Settings::default());
    assert_eq!(written, ["_%", "", "        1", "     <77777", "#9_4    57", "       +26", "      33333", "", "_:"]);
}

#[test]
fn work_that_is_too_wide_is_cut_and_loses_nothing() {
    let wide = typed(&display("x"), &[&column(r"123456789012345678901234\\+1\\\hline")]);
    let written = lines_of(&wide, &narrow(20));
    let digits: String = written.concat().chars().filter(|cell| "012456789".contains(*cell)).collect();
    assert_eq!(digits, "1245678901245678901241".to_string());
    assert!(written.iter().all(|line| line.len() <= 20) && explanations(&wide, &narrow(20)).contains("CUT /RAI<T"));
}

#[test]
fn u9_ueb_has_its_numeric_indicators_in_a_column_or_else_a_passage() {
    assert_eq!(drawn(&column(r"972\\+58\\\hline 1030"), &ueb()), "  # IGB|\"6#  EH|  \"3333|  #AJCJ");
    assert_eq!(
        drawn(&column(DIVISION), &ueb()),
        "     # DG|   \"33333|#D _ #AHI|     #AF|     \"333|     # BI|     # BH|     \"333|     #  A"
    );
    let borrowed = drawn(&column(r"\overset{6}{\cancel{7}}3\\-45\\\hline"), &ueb());
    assert_eq!(borrowed, "##|  F|  G@:C|\"-D  E|  \"333|#'");
}

/// From −2 to 2, shaded from an open circle at −1 on to the right.
fn number_line() -> Document {
    let tick = |value: i8| Tick {
        position: f32::from(value),
        value: value.into(),
        label: Inline::words(&value.to_string().replace('-', "−")),
    };
    let shape = |kind, role, ends: &[f32], arrowheads| Shape {
        kind,
        role,
        arrowheads,
        points: ends.iter().map(|&x| [x, 0.0]).collect(),
        ..Shape::default()
    };
    let scene = Scene {
        kind: SceneKind::NumberLine,
        axes: vec![Axis { ticks: (-2..=2).map(tick).collect(), ..Axis::default() }],
        shapes: vec![
            shape(ShapeKind::Line, ShapeRole::Axis, &[-3.0, 3.0], [true; 2]),
            shape(ShapeKind::Line, ShapeRole::Subject, &[-1.0, 3.0], [false, true]),
            shape(ShapeKind::Point, ShapeRole::Subject, &[-1.0], [false; 2]),
        ],
        ..Scene::default()
    };
    let image = sample::document().all_blocks().into_iter().find_map(|block| match &block.kind {
        BlockKind::Figure(figure) => Some(figure.image.clone()),
        _ => None,
    });
    let figure = Figure { scene: Some(scene.into()), ..Figure::new(image.unwrap(), None) };
    Document { blocks: vec![BlockKind::Figure(figure).into()], ..document("") }
}

#[test]
fn s4_4_7_a_number_line_is_in_cells_and_its_symbols_are_listed() {
    let written = lines_of(&number_line(), &Settings::default());
    assert_eq!(written[1..], ["_%", "", "      X", "[33R33R77R77R77R77OO", "  -2 -1  0  1  2", "", "_:"]);
    assert!(explanations(&number_line(), &Settings::default()).contains(",HORIZONTAL ,NUMB] ,L9E ,SYMBOLS .=O "));
    let written = lines_of(&number_line(), &ueb());
    assert_eq!(
        written[2..],
        ["            $=", "  \\[\"333W3333W7777W7777W7777W77^\\O", "     \"-#B \"-#A   #J   #A   #B"]
            .map(|line| &line[2..])
    );
}

#[test]
fn a_figure_points_to_its_tactile_sheet() {
    let book = edition(&number_line(), "a", &Settings { has_tactile_sheets: true, ..Settings::default() }).unwrap();
    assert!(main_pages(&book, 0)[0][2].contains("SEE ,GRAPHIC #A"));
}

#[test]
fn s25_5_a_divisor_is_one_numeral_and_a_remainder_stands_clear() {
    assert_eq!(nemeth(r"21\\12\overline{)252}"), "    21|  33333|12O252");
    assert_eq!(nemeth(r"14\text{ R }2\\6\overline{)86}"), "  14 ,R\"2| 333333333|6O86");
    assert_eq!(nemeth(r"9\,R3\\4\overline{)39}"), "   9 ,R\"3| 333333333|4O39");
}

#[test]
fn s25_5_a_typed_division_of_polynomials_is_spatial() {
    let expected =
        ["          X+2", "   33333333333", "X+1OX^2\"+3X+2", "    X^2\"+ X", "   33333333333", "         2X+2"];
    assert_eq!(nemeth(r"x+2\\x+1\overline{)x^2+3x+2}\\\underline{x^2+x}\phantom{+2}\\2x+2"), expected.join("|"));
}

#[test]
fn a_minus_under_a_comparison_and_a_number_after_a_unit_keep_their_meaning() {
    assert!(nemeth(r"3x+5=20\\-5\quad -5\\\hline 3x=15").contains("-5    -5"));
    let lengths = r"\begin{array}{rr}3\text{ m}&80\text{ cm}\\+2\text{ m}&70\text{ cm}\\\hline\end{array}";
    assert!(drawn(lengths, &Settings::default()).contains("M 80"));
    assert!(drawn(&column(r"\$4.50\\+\$1.75\\\hline\$6.25"), &ueb()).contains("|  \"333333|"));
}
