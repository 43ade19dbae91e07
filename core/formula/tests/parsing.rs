//! Glyphs are placed by hand, in ems, with the main baseline at 0 and y downward.

use insta::assert_snapshot;
use mathlift_formula::{Confidence, Item, compose, formula, lines};
use mathlift_notation::latex;
use mathlift_symbols::{Face, Glyph, Part, RULE, Rect, Standing};

const SCRIPT: f32 = 0.7;

fn sign(character: char, rect: Rect, baseline: f32) -> Glyph {
    let face = if character.is_alphabetic() { Face::Italic } else { Face::Roman };
    Glyph { face, math: 0.99, word_start: 0.0, ..Glyph::sure(character, rect, baseline, 1.0) }
}

/// Each character takes half its size.
fn sized(text: &str, left: f32, baseline: f32, size: f32) -> Vec<Glyph> {
    let glyph = |(at, character): (usize, char)| {
        let x = left + 0.5 * size * at as f32;
        let (top, bottom) = match character {
            '(' | ')' | '|' => (-0.75, 0.25),
            '.' | ',' => (-0.1, 0.0),
            '−' => (-0.27, -0.23),
            _ => (-0.65, 0.0),
        };
        let rect = Rect::new(x + 0.03 * size, baseline + top * size, x + 0.47 * size, baseline + bottom * size);
        Glyph { size, small: f32::from(size < 1.0), ..sign(character, rect, baseline) }
    };
    text.chars().enumerate().filter(|(_, character)| *character != ' ').map(glyph).collect()
}

fn text(text: &str, left: f32, baseline: f32) -> Vec<Glyph> {
    sized(text, left, baseline, 1.0)
}

fn upright(name: &str, left: f32) -> Vec<Glyph> {
    text(name, left, 0.0).into_iter().map(|glyph| Glyph { face: Face::Roman, ..glyph }).collect()
}

/// Centred on the axis of the line, unless it is flat.
fn drawn(character: char, [left, top, right, bottom]: [f32; 4]) -> Vec<Glyph> {
    vec![sign(character, Rect::new(left, top, right, bottom), (top + bottom) / 2.0 + 0.25)]
}

fn rule(left: f32, right: f32, y: f32) -> Vec<Glyph> {
    drawn(RULE, [left, y - 0.02, right, y + 0.02])
}

fn row(parts: &[Vec<Glyph>]) -> Vec<Item> {
    let [row] = lines(compose(&parts.concat(), 1.0)).try_into().expect("one line");
    // Nothing is lost on the way.
    let mut marks = Vec::new();
    row.iter().for_each(|item| item.add_marks_to(&mut marks));
    assert!(parts.concat().iter().all(|glyph| marks.contains(&glyph.rect)));
    row
}

fn read(parts: &[Vec<Glyph>]) -> String {
    latex(&formula(&row(parts)).0)
}

fn confidence(parts: &[Vec<Glyph>]) -> Confidence {
    formula(&row(parts)).1
}

/// As a scan's parser would leave them.
fn held(glyphs: Vec<Glyph>, holder: Option<(&[Glyph], Part)>, certainty: f32) -> Vec<Glyph> {
    let standing = Some(Standing { holder: holder.map(|(by, part)| (by[0].rect, part)), certainty });
    glyphs.into_iter().map(|glyph| Glyph { standing, ..glyph }).collect()
}

#[test]
fn a_sure_parser_settles_what_the_rules_would_not_and_an_unsure_one_leaves_a_doubt() {
    // Hand composition may set an exponent at full size, and hardly raised.
    let power = |certainty: f32| {
        let base = held(text("x", 0.0, 0.0), None, 1.0);
        let exponent = held(text("n", 0.5, -0.1), Some((&base, Part::Superscript)), certainty);
        [base, exponent]
    };
    assert_eq!([read(&power(0.99)), read(&power(0.4))], ["x^n", "xn"]);
    assert!(confidence(&power(0.4)).certainty < 0.5);
}

#[test]
fn what_a_parser_gives_to_a_glyph_that_cannot_hold_it_is_kept_and_doubted() {
    let letter = held(text("a", 0.0, 0.0), None, 1.0);
    let parts = [letter.clone(), held(text("b", 0.5, 0.0), Some((&letter, Part::Radicand)), 1.0)];
    assert_eq!(read(&parts), "ab");
    assert!(confidence(&parts).certainty <= 0.5);
}

#[test]
fn a_small_sign_far_from_all_else_is_no_script() {
    let with_sign_at = |left: f32| {
        let glyphs = [text("4", 0.0, 0.0), sized("n", left, -0.3, SCRIPT)].concat();
        lines(compose(&glyphs, 1.0)).iter().map(|line| latex(&formula(line).0)).collect::<String>()
    };
    assert_eq!(with_sign_at(0.5), "4^n");
    assert!(!with_sign_at(9.0).contains('^'));
}

#[test]
fn numbers_and_names_are_whole() {
    assert_snapshot!(read(&[text("12.5+", 0.0, 0.0), upright("log", 2.5), text("x", 4.2, 0.0)]), @r"12.5 + \log x");
    let (math, _) = formula(&row(&[text("(.083)", 0.0, 0.0)]));
    assert!(math.any(&|part| *part == mathlift_document::Math::Number(".083".into())));
}

#[test]
fn scripts_are_told_by_baseline_and_size() {
    let parts =
        [text("x", 0.0, 0.0), sized("i", 0.5, 0.2, SCRIPT), sized("2n", 0.5, -0.4, SCRIPT), text("+1", 1.3, 0.0)];
    assert_snapshot!(read(&parts), @"x_i^{2n} + 1");
}

#[test]
fn a_script_may_be_as_large_as_its_base_but_a_numerator_is_none() {
    assert_snapshot!(read(&[text("x", 0.0, 0.0), text("10", 0.5, -0.45), text("+y", 1.6, 0.0), text("i", 2.6, 0.35)]), @"x^{10} + y_i");
    let half = [text("1", 0.6, -0.68), rule(0.6, 1.1, -0.25), text("2", 0.6, 0.68)].concat();
    assert_snapshot!(read(&[text("3", 0.0, 0.0), half]), @r"3\frac{1}{2}");
}

#[test]
fn a_fraction_may_slant_or_stand_under_a_root() {
    let slash = drawn('/', [0.65, -0.75, 1.05, 0.25]);
    assert_snapshot!(read(&[sized("4x", 0.0, -0.35, SCRIPT), slash, sized("5", 1.0, 0.2, SCRIPT)]), @r"\frac{4x}{5}");
    let root = [vec![sign('√', Rect::new(0.0, -1.6, 0.5, 0.85), -0.6)], rule(0.5, 1.4, -1.6)].concat();
    assert_snapshot!(read(&[root, text("2", 0.7, -0.6), rule(0.65, 1.25, -0.25), text("3", 0.7, 0.8)]), @r"\sqrt{\frac{2}{3}}");
}

#[test]
fn a_stacked_fraction_may_be_an_exponent() {
    let quarter = [sized("1", 1.05, -1.2, 0.6), rule(1.03, 1.37, -1.0), sized("4", 1.05, -0.45, 0.6)].concat();
    assert_snapshot!(read(&[text("16", 0.0, 0.0), quarter]), @r"16^{\frac{1}{4}}");
}

#[test]
fn a_root_may_be_a_denominator() {
    let root = [drawn('√', [0.0, -0.1, 0.7, 0.9]), rule(0.7, 1.3, -0.1), text("2", 0.75, 0.7)].concat();
    assert_snapshot!(read(&[text("10", 0.15, -0.6), rule(-0.05, 1.35, -0.25), root]), @r"\frac{10}{\sqrt{2}}");
}

#[test]
fn a_sum_takes_its_limits() {
    let limits = [sized("k=1", 0.1, 1.2, SCRIPT), sized("n", 0.45, -1.15, SCRIPT)].concat();
    assert_snapshot!(read(&[drawn('∑', [0.0, -0.95, 1.3, 0.45]), limits, text("k", 1.5, 0.0)]), @r"\sum_{k=1}^n k");
}

#[test]
fn a_name_of_two_words_takes_its_limit() {
    assert_snapshot!(read(&[upright("arg", 0.0), upright("max", 1.65), sized("x∈X", 1.05, 0.7, SCRIPT), text("f", 3.4, 0.0)]), @r"\operatorname*{argmax}_{x\in X}f");
}

#[test]
fn a_limit_with_an_arrow_under_it_still_takes_its_index() {
    let arrow = drawn('⟶', [0.0, 0.05, 1.5, 0.4]);
    assert_snapshot!(read(&[upright("lim", 0.0), arrow, sized("n", 0.57, 1.0, SCRIPT), text("A", 1.8, 0.0)]), @r"\underset{n}{\lim_{\to}}A");
}

#[test]
fn arrows_and_arcs_stand_over_their_points() {
    let over = |mark| read(&[upright("AB", 0.0), drawn(mark, [0.0, -1.1, 1.0, -0.8])]);
    assert_snapshot!(['→', '⟷', '⌢'].map(over).join("  "), @r"\overrightarrow{\mathrm{A}\mathrm{B}}  \overleftrightarrow{\mathrm{A}\mathrm{B}}  \overset{\frown}{\mathrm{A}\mathrm{B}}");
}

#[test]
fn an_equilibrium_sign_is_put_together_and_keeps_its_label() {
    let upper = [drawn('−', [1.0, -0.37, 1.8, -0.33]), drawn('⇀', [1.7, -0.5, 2.6, -0.2])].concat();
    let lower = [drawn('↽', [1.0, -0.3, 1.9, 0.0]), drawn('−', [1.8, -0.17, 2.6, -0.13])].concat();
    let parts = [text("A", 0.2, 0.0), upper, lower, sized("k", 1.62, -0.65, SCRIPT), text("B", 2.9, 0.0)];
    assert_snapshot!(read(&parts), @r"A\overset{k}{\rightleftharpoons}B");
}

fn in_brackets(rows: [&str; 2], left: f32, brackets: [char; 2]) -> Vec<Glyph> {
    let right = left + 0.5 + 0.5 * rows[0].chars().count() as f32;
    let fences =
        [drawn(brackets[0], [left, -1.45, left + 0.3, 0.95]), drawn(brackets[1], [right, -1.45, right + 0.3, 0.95])];
    [fences.concat(), text(rows[0], left + 0.4, -0.6), text(rows[1], left + 0.4, 0.6)].concat()
}

#[test]
fn a_matrix_keeps_its_cells_and_its_bar() {
    let matrix = in_brackets(["1  2  3", "4  5  6"], 0.0, ['[', ']']);
    assert_snapshot!(read(std::slice::from_ref(&matrix)), @r"\begin{bmatrix} 1 & 2 & 3 \\ 4 & 5 & 6 \end{bmatrix}");
    assert_snapshot!(read(&[matrix, drawn('|', [2.88, -1.45, 2.92, 0.95])]), @r"\left[\begin{array}{cc|c} 1 & 2 & 3 \\ 4 & 5 & 6 \end{array}\right]");
}

#[test]
fn a_small_matrix_in_plain_brackets_keeps_its_columns() {
    let rows = [sized("a b", 0.6, -0.35, SCRIPT), sized("c d", 0.6, 0.25, SCRIPT)].concat();
    assert_snapshot!(read(&[text("(", 0.0, 0.0), rows, text(")", 1.75, 0.0)]), @r"\begin{pmatrix} a & b \\ c & d \end{pmatrix}");
}

#[test]
fn a_column_vector_is_no_binomial_coefficient() {
    let column = in_brackets(["5", "2"], 1.5, ['(', ')']);
    assert_snapshot!(read(&[text("c=", 0.0, 0.0), column.clone()]), @r"c = \binom{5}{2}");
    let name = vec![Glyph { face: Face::Bold, ..text("a", 0.0, 0.0).remove(0) }];
    assert_snapshot!(read(&[name, text("=", 0.6, 0.0), column]), @r"\mathbf{a} = \begin{pmatrix} 5 \\ 2 \end{pmatrix}");
}

#[test]
fn doubled_bars_are_a_norm_but_nested_ones_are_not() {
    assert_snapshot!(read(&[text("||y||", 0.0, 0.0)]), @r"\|y\|");
    assert_snapshot!(read(&[text("||a|+|b||", 0.0, 0.0)]), @"||a| + |b||");
}

#[test]
fn what_is_struck_is_cancelled() {
    let mut glyphs = text("12x", 0.0, 0.0);
    glyphs[..2].iter_mut().for_each(|glyph| glyph.is_struck = true);
    assert_snapshot!(read(&[glyphs]), @r"\cancel{12}x");
}

#[test]
fn an_unpaired_bracket_or_an_unsure_glyph_lowers_the_certainty() {
    assert_eq!(confidence(&[text("(a+b)", 0.0, 0.0)]).certainty.round(), 1.0);
    assert!(confidence(&[text("(a+b", 0.0, 0.0)]).certainty < 0.7);

    let scanned = |glyph: Glyph| Glyph { small: 0.01, ..glyph };
    assert!(confidence(&[text("4x2", 0.0, 0.0).into_iter().map(scanned).collect()]).certainty < 0.8);

    let mut glyphs = text("v+v", 0.0, 0.0);
    (glyphs[2].certainty, glyphs[2].candidates) = (0.6, vec![(Some('ν'), 0.4)]);
    let unsure = glyphs[2].rect;
    let doubt = confidence(&[glyphs]).doubt(0.85, |rect| mathlift_document::Place { page: 0, rect }).unwrap();
    assert_eq!(doubt.to_string(), "Unsure; v may be ν");
    assert_eq!(doubt.alternatives[0].place.unwrap().rect, unsure);
}

#[test]
fn the_same_reading_is_less_sure_in_coarse_type() {
    let chance = |size: f32| {
        let glyph = Glyph { certainty: 0.99, ..sized("x", 0.0, 0.0, size)[0].clone() };
        let mut confidence = Confidence::SURE;
        (0..8).for_each(|_| confidence.include(&Confidence::of(&glyph)));
        confidence.calibrated(mathlift_formula::Subject::Formula).certainty
    };
    assert!(chance(12.0) < chance(40.0));
    assert_eq!(chance(40.0), chance(80.0));
}

#[test]
fn a_line_under_some_digits_of_a_numeral_is_kept() {
    let mut glyphs = sized("472", 0.0, 0.0, 1.0);
    glyphs.push(sign(RULE, Rect::new(0.5, 0.12, 1.0, 0.16), 0.0));
    glyphs.iter_mut().for_each(|glyph| glyph.math = 0.3);
    assert_eq!(latex(&formula(&lines(compose(&glyphs, 1.0))[0]).0), r"4\underline{7}2");
}
