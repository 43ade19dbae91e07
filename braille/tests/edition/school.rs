//! Exercises and boxes. Names begin with sections of the Nemeth Code, or with the marks of other rules.

use mathlift_braille::Settings;
use mathlift_document::sample;

use crate::{document, explanations, lines, lines_of, ueb};

#[test]
fn the_worksheet_in_nemeth() {
    insta::assert_snapshot!(lines_of(&sample::school(), &Settings::default()).join("\n"));
}

#[test]
fn the_worksheet_in_ueb() {
    insta::assert_snapshot!(lines_of(&sample::school(), &ueb()).join("\n"));
}

fn labelled(element: &str, label: &str, blocks: &str) -> String {
    format!("<{element}><label>{label}</label>{blocks}</{element}>")
}

const LONG: &str = "<p>xxxxxxxxxxxxxxxxxxxxxxxxxxxxxx yyyyyyyy</p>";

#[test]
fn s26_1_2_each_exercise_has_its_own_margins_and_all_parts_have_one() {
    let part = labelled("part", "2.", &format!("<p>add</p>{}", labelled("choice", "1.", "<p>six</p>")));
    let body = labelled("question", "3.", LONG) + &labelled("question", "4.", &format!("{LONG}{part}<p>sum</p>"));
    let written = lines(&body).join("|").replace(&"X".repeat(30), "X");
    assert_eq!(written, "#C4 X|  YYYYYYYY|#D4 X|    YYYYYYYY|  #B4 ADD|  #A4 SIX|      SUM");
    assert_eq!(lines_of(&document(&body), &ueb())[5], "    #A4 SIX");
}

#[test]
fn s26_1_4_s4_8_4_instructions_end_with_the_opening_indicator_and_labels_are_nemeth() {
    let items = labelled("question", "8.", "<p>$k+1$</p>") + &labelled("question", "9.", "<p>$7k$</p>");
    let written = lines(&format!("<p>Go.</p><instructions>Add.</instructions>{items}"));
    assert_eq!(written, ["  ,G4", "", "    ,ADD4 _%", "#8_4 K+1", "#9_4 #7K _:"]);
    assert_eq!(lines("<instructions>Add.</instructions><p>Go.</p>"), ["  ,ADD4", "  ,G4"]);
}

#[test]
fn s4_6_3_choices_are_all_in_one_code() {
    let choices = [("A", "4"), ("B", "−4"), ("C", "$k$")]
        .map(|(label, print)| labelled("choice", label, &format!("<p>{print}</p>")));
    let written = lines(&labelled("question", "5", &format!("<p>Pick.</p>{}", choices.concat())));
    assert_eq!(written, ["#E ,PICK4 _%", "  ;,A #4", "  ;,B -#4", "  ;,C ;K _:"]);
}

#[test]
fn s26_5_4_stacked_signs_may_start_on_the_line_of_a_label() {
    let steps = "<display><row>$2(k+1)=2k+2$</row><row>$=8$</row></display>";
    assert_eq!(lines(&labelled("question", "6.", steps)), ["_%", "#6_4 #2(K+1)", "  .K #2K+2", "  .K #8 _:"]);
}

#[test]
fn s26_4_5_a_remark_beside_a_step_is_blocked_under_it() {
    let body = "<display><row>$k=8$</row></display><container kind='side-comment'><p>Add one.</p></container>";
    assert_eq!(lines(body), ["  _% K .K #8 _:", "        ,ADD \"O4"]);
}

#[test]
fn x7_marks_have_a_line_and_room_for_working_has_one_note_in_all() {
    let body = labelled("question", "1.", "<p>Add.</p><working-space/><marks>(2)</marks><working-space/>");
    assert_eq!(lines(&body), ["#A4 ,ADD4", "  \"<#B\">"]);
    assert_eq!(explanations(&document(&body), &Settings::default()).matches("RUL$ L9ES").count(), 1);
}

#[test]
fn f18_a_box_has_lines_and_one_round_another_has_full_ones() {
    let boxed = |blocks: &str| format!("<container kind='box'>{blocks}</container>");
    let written = lines(&boxed(&format!("<p>Go</p>{}", boxed("<p>So</p>"))));
    assert_eq!(
        written,
        ["=".repeat(40), "  ,G".into(), String::new(), "7".repeat(40), "  ,S".into(), "G".repeat(40), "=".repeat(40)]
    );
}

#[test]
fn s4_6_8_an_equation_in_words_is_all_nemeth() {
    assert_eq!(lines("<p>1 yard = 36 inches</p>"), ["  _% #1 YARD .K #36 INCHES _:"]);
    assert_eq!(lines("<p>Net pay $=w-t$</p>"), ["  _% ,NET PAY .K W-T _:"]);
    assert_eq!(lines("<p>Go on if pay $=w$</p>"), ["  ,G ON IF PAY _% .K W _:"]);
}

#[test]
fn s3_5_an_interval_that_print_sets_as_a_word_is_an_enclosed_list() {
    let choices = labelled("choice", "1.", "<p>[2,7]</p>") + &labelled("choice", "2.", "<p>(−2.5,0]</p>");
    let written = lines(&labelled("question", "3.", &format!("<p>Go.</p>{choices}")));
    assert_eq!(written[1..], ["  #1_4 @(2, 7@)", "  #2_4 (-2.5, 0@) _:"]);
}

#[test]
fn s11_1_a_blank_between_formulas_stays_in_nemeth() {
    assert_eq!(
        lines("<p>$-8$, <blank shape=\"line\"/>, <blank shape=\"line\"/>, $-2$</p>"),
        ["  _% -#8, ----, ----, -#2 _:"]
    );
}

#[test]
fn ueb_parts_units_and_knows_a_typed_minus() {
    let cells = |latex: &str| {
        mathlift_braille::formula_cells(&mathlift_notation::read_latex(latex).unwrap().math, &crate::ueb()).unwrap()
    };
    assert_eq!(cells(r"2\text{ kg } 300\text{ g}"), "#B KG #CJJ ;G");
    assert!(cells(r"5\,\mathrm{m\,s^{-1}}").starts_with("#E ;M "));
    let line = crate::lines_of(&crate::document("<p>At -4 or 30º</p>"), &crate::ueb()).concat();
    assert!(line.contains("\"-#D OR #CJ^J"), "{line}");
}

#[test]
fn g1_all_the_ratios_of_a_list_are_ratios() {
    assert_eq!(crate::lines("<p>Simplify $4:10$, $6:15$ and $12:30$.</p>").concat().matches("\"1").count(), 3);
}
