//! Rules of the Nemeth Code of 2022 on numerals, units, signs and switching. Names begin with its sections.

use mathlift_braille::{Settings, formula_cells, label_cells};
use mathlift_document::{Inline, Math};
use mathlift_notation::{read_latex, read_mathml};

use crate::{document, explanations, lines, lines_of, narrow, typed, ueb};

#[track_caller]
fn check(settings: &Settings, cases: &[(&str, &str)]) {
    let written =
        cases.iter().map(|(latex, _)| (*latex, formula_cells(&read_latex(latex).unwrap().math, settings).unwrap()));
    let wrong: Vec<_> =
        written.zip(cases).filter(|((_, cells), (_, right))| cells != right).map(|(wrong, _)| wrong).collect();
    assert!(wrong.is_empty(), "{wrong:?}");
}

#[track_caller]
fn formulas(cases: &[(&str, &str)]) {
    check(&Settings::default(), cases)
}

fn sentence(print: &str) -> String {
    lines_of(&document(&format!("<p>{print}</p>")), &narrow(100)).concat().trim().to_string()
}

#[test]
fn s3_numerals_keep_their_separators_and_take_their_indicator_after_a_mark() {
    formulas(&[
        ("k=4,070,900", "K .K #4,070,900"),
        (r"5\,381\,006", "#5 381 006"),
        ("9{:}40-0{:}55", "#9_3#40-0_3#55"),
        ("(-6,8)", "(-6, 8)"),
    ]);
}

#[test]
fn s3_3_9_a_long_numeral_is_cut_after_a_comma() {
    let written = lines_of(&typed("<p>$x$</p>", &["k=1,000,222,333,444,555,666"]), &narrow(20));
    assert_eq!(written, ["  _% K", ".K #1,000,222,333,-", "#444,555,666 _:"]);
}

#[test]
fn s4_4_mathematics_in_prose_switches() {
    assert_eq!(sentence("Cut 8.25 off"), ",CUT _% #8.25 _: (F");
    assert_eq!(sentence("at −7° or 35%"), "AT _% -#7^.* ,'OR #35@0 _:");
    assert_eq!(sentence("pay £6 at 90 km/h"), "PAY _% @L6 ,'AT #90 KM_/;H _:");
    assert_eq!(sentence("call it λ, or H₂O"), "CALL X _% .L, ,'OR ,H2,O _:");
    assert_eq!(sentence("6′2″ or 12 050 000."), "_% #6'2'' ,'OR #12 050 000 _:4");
    assert_eq!(sentence("add 4 1/3 or 200 300"), "ADD _% #4 #1_/3 _: OR #BJJ #CJJ");
    assert_eq!(sentence("so 6 × 8 = 48, or $k=$ 9"), "S _% #6@*8 .K #48, ,'OR K .K #9 _:");
    assert_eq!(sentence("an $ab$-ply bag"), "AN _% AB-PLY _: BAG");
}

#[test]
fn s4_5_names_dates_and_times_stay_in_ueb() {
    assert_eq!(sentence("Figure 7.1 at 8:45 on 3/4/2021, 16 cm"), ",FIGURE #G4A AT #H3#DE ON #C_/#D_/#BJBA1 #AF CM");
    assert_eq!(lines("<heading level='1'>7.1 Sum</heading>")[0].trim(), "#G4A ,SUM");
}

#[test]
fn s4_5_3_a_note_switches_inside_its_indicators() {
    assert_eq!(lines("<transcriber-note>See $k^2$</transcriber-note>"), ["      @.<,SEE _% K^2 _:@.>"]);
}

#[test]
fn s4_6_units_brackets_numbers_and_marks_go_inside_with_a_formula() {
    assert_eq!(sentence("a $\\frac{5}{8}$ in. bolt"), "A _% ?5/8# IN4 _: BOLT");
    assert_eq!(sentence("so ($k^2$) or “$±$”."), "S _% (K^2\") ,'OR 8+-_0 _:4");
    assert_eq!(sentence("‘$±$’"), "_% ,8+-_,0 _:");
    assert_eq!(sentence("1.5 kg, 12, 2.5 kg"), "_% #1.5 KG1 #12, #2.5 KG _:");
    assert_eq!(sentence("$k=1$. Add: $k+2$"), "_% K .K #1_4 ,',ADD3 K+2 _:");
    formulas(&[(r"40\%\text{ of }k=8", "#40@0 OF K .K #8")]);
}

#[test]
fn s1_4_3_s4_1_the_front_pages_name_the_code_and_have_no_nemeth_in_the_title() {
    let front = explanations(&document("<title>On $k^2$</title><p>$k+1$</p>"), &Settings::default());
    let places = [".=@.<", ".=_%", ".=_:", ".=,'"].map(|symbol| front.find(symbol).unwrap());
    assert!(places.is_sorted() && front.starts_with(",ON K;9#B ") && front.contains("#BJBB"), "{front}");
    assert_eq!(front.matches("\"<,NEME? ,CODE SYMBOL\">").count(), 2);
}

#[test]
fn s6_a_letter_by_itself_takes_its_indicator() {
    formulas(&[(r"\{k:k>9\}", ".(;K_3 K .1 #9.)"), ("(p,q=1)", "(;P, Q .K #1)"), ("(p,q)", "(P, Q)")]);
    let labels = [Math::variable('k'), Math::variable('K')].map(|letter| [Inline::Formula(letter.into())]);
    let labels = [&labels[0][..], &labels[1], &Inline::words("−4"), &Inline::words("the sum")];
    assert_eq!(label_cells(&document(""), &labels, &Settings::default()).unwrap(), [";K", ",K", "-#4", "! SUM"]);
}

#[test]
fn s7_2_2_a_bold_numeral_has_its_indicators_once() {
    formulas(&[(r"\mathbf{81.5}+\mathbf{k}", "_#81.5+_;K"), (r"\mathbf{8}15", "_#8#15")]);
}

#[test]
fn s10_an_abbreviation_is_spaced_and_one_letter_takes_its_indicator() {
    formulas(&[
        (r"7\,\mathrm{g}-2\,\mathrm{g}", "#7 ;G -#2 ;G"),
        (r"4\,\mathrm{m}^2+1\,\mathrm{m}^2", "#4 ;M^2 +1 ;M^2"),
        (r"6\,\mathrm{N}\cdot\mathrm{m}/\mathrm{s}", "#6 ;,N*;M_/;S"),
        (r"-3^\circ\mathrm{F}", "-#3^.*\",F"),
        ("7g", "#7G"),
    ]);
}

#[test]
fn s11_omissions() {
    assert_eq!(sentence("$8×9=$"), "_% #8@*9 .K = _:");
    assert_eq!(sentence("$8+$ <blank shape='line'/> $=17$ or $4+1=$ ?"), "_% #8+ ---- .K #17 ,'OR #4+1 .K = _:");
    assert_eq!(lines("<p>$k=$</p><display><row>$7+1$</row></display>"), ["  _% K .K", "  #7+1 _:"]);
}

#[test]
fn s13_a_slash_makes_a_fraction_complex_and_an_omission_leaves_a_number_mixed() {
    formulas(&[(r"\frac{1/7}{k}", ",?1_/7,/K,#"), (r"5\frac{\square}{7}", "#5_?$4/7_#")]);
}

#[test]
fn s13_2_a_slanted_line_is_kept() {
    let cells = |markup: &str| {
        formula_cells(&read_mathml(&format!("<math>{markup}</math>")).unwrap(), &Settings::default()).unwrap()
    };
    let slanted = |above: &str, below: &str| format!("<mfrac bevelled='true'>{above}{below}</mfrac>");
    assert_eq!(cells(&slanted("<mi>k</mi>", "<mn>7</mn>")), "?K_/7#");
    assert_eq!(cells(&format!("<mn>5</mn>{}", slanted("<mn>2</mn>", "<mn>7</mn>"))), "#5_?2_/7_#");
    assert_eq!(cells(&slanted("<mfrac><mi>k</mi><mn>7</mn></mfrac>", "<mn>9</mn>")), ",??K/7#,_/9,#");
}

#[test]
fn s15_marks_over_digits_and_signs() {
    formulas(&[
        (r"4.\overline{18}", "#4.\"18<:]"),
        (r"0.1\overline{6}", "#0.16:"),
        (r".\overline{4}", "#.4:"),
        (r"0.\dot{3}\dot{6}", "#0.\"36<*]"),
        (r"0.\dot{1}4\dot{8}", "#0.\"1<*]4\"8<*]"),
        (r"\overline{\overline{k}}", "\"K<::]"),
        (r"k\overset{?}{=}7", "K \".K<_8] #7"),
    ]);
}

#[test]
fn s15_2_1_a_modified_expression_is_not_divided() {
    let written =
        lines_of(&typed("<display><row>$x$</row></display>", &[r"\lim_{k\to 10}\frac{k+1}{k+2}"]), &narrow(20));
    assert_eq!(written[1..], ["  \"LIM%K $O #10]", "    ?K+1/K+2# _:"]);
}

#[test]
fn s18_s21_s23_signs_that_are_easily_got_wrong() {
    formulas(&[
        (r"\varliminf b_j", "%LIM B;J"),
        ("p:q=6:11", "P \"1 Q .K #6 \"1 #11"),
        ("2:5::4:10", "#2 \"1 #5 ;2 #4 \"1 #10"),
        (r"\exists!k", "@=\\K"),
        (r"\therefore k=1", ",* K .K #1"),
        (r"\{\}", ".( .)"),
    ]);
}

#[test]
fn s23_8_any_shape_that_ends_a_proof_is_one_icon() {
    let proof = "<statement kind='proof'><label>Proof.</label><p>So $k=1$. □</p></statement>";
    assert_eq!(lines(proof), ["  ,PRO(4 ,S _% K .K #1 _:4 @$QED"]);
    assert!(explanations(&document(proof), &Settings::default()).contains(".=@$QED "));
}

#[test]
fn u3_indicators_are_chosen_for_each_sequence_and_three_make_a_passage() {
    check(
        &ueb(),
        &[
            ("k=t^5", ";K \"7 T;9#E"),
            (r"\sqrt{k}=8", ";;%K+ \"7 #H"),
            ("k=t=w^5", ";;;K \"7 T \"7 W9#E;'"),
            (r"\frac{\text{distance}}{\text{time}}", ";(DI/.E./\"T;)"),
        ],
    );
    assert_eq!(lines_of(&document("<p>So $k=t=w$.</p>"), &ueb()), ["  ,S ;;;K \"7 T \"7 W4;'"]);
}

#[test]
fn u11_two_forms_of_a_greek_letter_are_told_apart() {
    let written = |formulas: &[&str]| lines_of(&typed("<p>$x$ $x$</p>", formulas), &ueb()).concat().trim().to_string();
    assert_eq!(written(&[r"\phi", r"\theta"]), ".F .?");
    assert_eq!(written(&[r"\phi", r"\varphi"]), "#? .F");
    assert_eq!(written(&[r"\varpi", r"\theta"]), "#? .?");
    assert!(explanations(&typed("<p>$x$</p>", &[r"\varpi"]), &ueb()).contains("SYMBOL"));
}

#[test]
fn u7_u8_degrees_and_units() {
    check(
        &ueb(),
        &[
            (r"65^\circ", "#FE^J"),
            (r"9^\circ\mathrm{C}", "#I^J,C"),
            (r"4\,\mathrm{s}", "#D ;S"),
            (r"4\,\mathrm{cm}^2", "#D CM;9#B"),
        ],
    );
}
