//! What a font says of a glyph, against what the glyph looks like.

use insta::assert_snapshot;
use mathlift_symbols::{Face, Sheet};

use crate::support::{TestPage, characters, font, formulas, outlined, sheet, stream, text};

/// `map` has pairs of a code and the UTF-16 that the font /M claims for it.
fn mapped(name: &str, map: &[(char, &str)], content: &str) -> Sheet {
    let entries: String = map.iter().map(|(code, claim)| format!("<{:02x}> <{claim}>\n", *code as u8)).collect();
    let program = format!(
        "/CIDInit /ProcSet findresource begin 12 dict begin begincmap /CMapName /M def /CMapType 2 def\n\
         1 begincodespacerange <00> <ff> endcodespacerange\n{} beginbfchar\n{entries}endbfchar endcmap end end",
        map.len()
    );
    let fonts = format!("/M {}", font(name, "/ToUnicode 5 0 R"));
    TestPage { content, fonts: &fonts, objects: &[stream("", &program)], ..TestPage::default() }.read().sheet
}

#[test]
fn doubled_and_false_mathematical_letters_are_read_as_drawn() {
    let map = [('P', "d835dc43d835dc43"), ('e', "d835dc61d835dc61"), ('s', "d835dc46d835dc46")];
    assert_snapshot!(characters(&mapped("Times-Italic", &map, &text('M', 100.0, 100.0, "Pes"))), @"Pes");
}

#[test]
fn a_sign_that_claims_to_be_a_digit_is_a_sign() {
    let read = mapped("Times-Roman", &[('+', "0031"), ('=', "0035")], &text('M', 100.0, 100.0, "Then 7+3=10"));
    assert_snapshot!(characters(&read), @"Then 7+3=10");
}

#[test]
fn a_letter_that_claims_to_be_another_is_doubted() {
    assert_snapshot!(characters(&mapped("Times-Roman", &[('k', "0067")], &text('M', 100.0, 100.0, "The mark"))), @"The marg?");
}

#[test]
fn private_codes_are_those_of_the_font_by_custom() {
    let map = [('a', "f061"), ('p', "0070"), ('r', "f001")];
    assert_snapshot!(characters(&mapped("Symbol", &map, &text('M', 100.0, 100.0, "apr"))), @"απρ");
    let map = [('l', "f06c"), ('1', "f031"), ('O', "f04f")];
    assert_snapshot!(characters(&mapped("Times-Roman", &map, &text('M', 100.0, 100.0, "l1O"))), @"l1O");
}

#[test]
fn actual_text_counts_only_where_the_shape_allows() {
    let spanned = |actual: &str| format!("/Span <</ActualText ({actual})>> BDC {} EMC", text('M', 100.0, 100.0, "I"));
    assert_snapshot!(characters(&mapped("Helvetica", &[('I', "e000")], &spanned("l"))), @"l");
    assert_snapshot!(characters(&mapped("Helvetica", &[('I', "0049")], &spanned("W"))), @"I");
}

#[test]
fn another_script_keeps_its_characters() {
    assert_snapshot!(characters(&mapped("Times-Roman", &[('c', "0441"), ('o', "043e")], &text('M', 100.0, 100.0, "co"))), @"со");
}

#[test]
fn overprinting_makes_bold_and_double_struck_letters() {
    let faces =
        |content: String| sheet(&content).glyphs.iter().map(|glyph| (glyph.character, glyph.face)).collect::<Vec<_>>();
    assert_eq!(faces(text('R', 100.0, 100.0, "v") + &text('R', 100.3, 100.0, "v")), [('v', Face::Bold)]);
    assert_eq!(faces("2 Tr ".to_string() + &text('R', 100.0, 100.0, "v")), [('v', Face::Bold)]);
    assert_eq!(faces(text('R', 100.0, 100.0, "v").repeat(2)), [('v', Face::Roman)]);
    assert_eq!(faces(text('R', 100.0, 100.0, "I") + &text('R', 101.6, 100.0, "R")), [('R', Face::Blackboard)]);
}

#[test]
fn the_pieces_of_two_brackets_may_come_by_turns() {
    let row = |y: f32, left: &str, right: &str| text('S', 100.0, y, left) + &text('S', 116.0, y, right);
    let content = row(108.0, r"\351", r"\371") + &row(92.0, r"\353", r"\373") + &row(100.0, r"\352", r"\372");
    let entries = text('R', 107.0, 107.0, "3") + &text('R', 107.0, 94.0, "4");
    assert_snapshot!(formulas(&sheet(&(content + &entries))).concat(), @r"\begin{bmatrix} 3 \\ 4 \end{bmatrix}");
}

#[test]
fn a_raised_digit_or_a_fraction_in_one_character_is_taken_apart() {
    let fonts = format!("/W {}", font("Times-Roman", "/Encoding /WinAnsiEncoding"));
    let content = text('W', 100.0, 100.0, r"5\262 + \275");
    let read = TestPage { content: &content, fonts: &fonts, ..TestPage::default() }.read().sheet;
    assert_snapshot!(formulas(&read).concat(), @r"5^2 + \frac{1}{2}");
}

#[test]
fn a_nameless_ligature_is_cut_into_its_letters() {
    let shapes = outlined(&(text('H', 0.0, 0.0, "t") + &text('H', 3.1, 0.0, "i")));
    let ligature = "/L <</Type /Font /Subtype /Type3 /FontMatrix [0.1 0 0 0.1 0 0] /FontBBox [0 0 5 8] /FirstChar 1 \
                    /LastChar 1 /Widths [5.3] /Encoding <</Differences [1 /g1]>> /CharProcs <</g1 5 0 R>>>>";
    let content = "BT 100 100 Td /R 10 Tf (ra) Tj /L 10 Tf <01> Tj /R 10 Tf (o) Tj ET";
    let objects = [stream("", &format!("5.3 0 0 0 5 8 d1 {shapes}"))];
    let read = TestPage { content, fonts: ligature, objects: &objects, ..TestPage::default() }.read().sheet;
    assert_snapshot!(characters(&read), @"ratio");
}

#[test]
fn a_formula_drawn_font_by_font_is_put_in_order() {
    let content = [('R', 118.0, "2"), ('R', 100.0, "3"), ('I', 105.0, "x"), ('S', 111.0, "+")];
    let read = sheet(&content.map(|(font, x, glyph)| text(font, x, 100.0, glyph)).concat());
    assert_snapshot!(characters(&read).replace(' ', ""), @"3x+2");
}

#[test]
fn underscores_between_two_terms_are_a_fraction_bar() {
    let content = text('R', 102.5, 106.0, "7") + &text('R', 100.0, 104.5, "__") + &text('R', 100.0, 94.0, "12");
    assert_snapshot!(formulas(&sheet(&content)).concat(), @r"\frac{7}{12}");
}

#[test]
fn a_line_that_is_drawn_again_later_is_read_once() {
    let (line, other) = (text('R', 100.0, 100.0, "Turn over"), text('R', 20.0, 200.0, &"m".repeat(30)));
    let content = line.clone() + &other + &other.replace("200", "180") + &line;
    assert_eq!(characters(&sheet(&content)).matches("Turn over").count(), 1);
}

#[test]
fn an_accent_drawn_before_its_letter_leaves_the_word_space_as_it_is() {
    let content = "BT 100 100 Td /R 10 Tf [(the) -250 (vector) -400 (\\303) 483] TJ /I 10 Tf (v) Tj \
                   /R 10 Tf [-250 (is) -250 (long)] TJ ET";
    let read = sheet(content);
    let starts: String =
        read.glyphs.iter().filter(|glyph| glyph.word_start > 0.9).map(|glyph| glyph.character).collect();
    assert_eq!(starts.chars().count(), 5, "{starts}");
    assert!(starts.ends_with("il"), "{starts}");
}
