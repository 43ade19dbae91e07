use insta::assert_snapshot;

use crate::typewriter;

fn read(line: &str) -> String {
    typewriter::read(&typewriter::sheet(line)).0
}

#[test]
fn a_formula_is_not_cut_at_a_dash() {
    assert_snapshot!(read("Expand (3x - 4)(x – 2) and then solve x^2 - x - 6 = 0."), @"Expand $(3x - 4)(x - 2)$ and then solve $x^2 - x - 6 = 0$.");
    assert_snapshot!(read("Sketch y = f(–x) when b = – 4 and n-1 is odd"), @"Sketch $y = f(-x)$ when $b = -4$ and $n - 1$ is odd");
}

#[test]
fn upright_letters_are_variables_where_they_are_worked_on() {
    assert_snapshot!(read("Its factors are ax + bx, and ax - bx."), @r"Its factors are $ax + bx$, and $ax - bx$.");
    assert_snapshot!(read("Write it as ax + by + c = 0 by hand"), @"Write it as $ax + by + c = 0$ by hand");
    assert_snapshot!(read("Hence AP – BP = 7 metres, and a(b + c) grows."), @r"Hence $\mathrm{A}\mathrm{P} - \mathrm{B}\mathrm{P} = 7$ metres, and $a(b + c)$ grows.");
}

#[test]
fn negative_numbers_keep_their_sign() {
    assert_snapshot!(read("The point (–3, 10) is –2 or – 5 units away"), @"The point $(-3, 10)$ is $-2$ or $-5$ units away");
}

#[test]
fn a_bullet_is_times_and_a_quotation_mark_a_prime() {
    assert_snapshot!(read("Show that f\"(x) = 2 • 3 and g’(x) = 1"), @r"Show that $f''(x) = 2 \cdot 3$ and $g'(x) = 1$");
}

#[test]
fn a_typed_space_does_not_cut_a_product_or_a_pair() {
    assert_snapshot!(read("So the area is (x – 5) (40 – x) = 124 at (2, 5) as in [1, 4]"), @"So the area is $(x - 5)(40 - x) = 124$ at $(2, 5)$ as in [1, 4]");
    assert_snapshot!(read("We know that 1 ton = 2000 pounds"), @"We know that 1 ton $= 2000$ pounds");
}

#[test]
fn the_dashes_of_prose_stay_prose() {
    for line in [
        "See pages 3-5 and Exercises 34 – 39 of Section B – 20 marks",
        "The x-axis of a 3-D chart – like the F-16 – is well-known",
        "In 1999-2001 the rate (see above) was 3/4, as part 2(a) says",
    ] {
        assert_eq!(read(line), line);
    }
}

#[test]
fn a_bullet_never_joins_a_formula() {
    assert_snapshot!(read("o\tx + 2 = 0"), @"◦ $x + 2 = 0$");
    assert_snapshot!(read("-\tx + 2 = 0"), @"- $x + 2 = 0$");
}

#[test]
fn another_script_is_a_gap_that_keeps_its_formulas() {
    assert_snapshot!(read("Решите уравнение x + 2 = 5 для всех чисел"), @"[gap] $x + 2 = 5$ [gap]");
    assert_snapshot!(read("Να λύσετε την εξίσωση x + 2 = 5"), @"[gap] $x + 2 = 5$");
    assert_snapshot!(read("This inequality is named after Чебышёв, who proved it first"), @"This inequality is named after Чебышёв, who proved it first");
}

#[test]
fn unsure_letters_that_spell_nothing_are_a_gap_but_worn_words_stay() {
    let unsure = |line: &str| {
        let mut sheet = typewriter::sheet(line);
        sheet.glyphs.iter_mut().filter(|glyph| "hm".contains(glyph.character)).for_each(|glyph| glyph.certainty = 0.4);
        typewriter::read(&sheet).0
    };
    assert_eq!(unsure("Teopema bepha gih bcex henpepbibhbix otobpakehmm tak kak"), "[gap]");
    assert_snapshot!(unsure("The theorem holds for each smooth map"), @"The[?] theorem[?] holds[?] for each[?] smooth[?] map[?]");
    assert!(!unsure("Każda funkcja ciągła przyjmuje swoje kresy zawsze").contains("gap"));
}

#[test]
fn a_word_that_stands_off_a_bracket_is_no_function() {
    let mut sheet = typewriter::sheet("Simplify (3+4)2");
    for glyph in &mut sheet.glyphs[8..] {
        (glyph.word_start, glyph.certainty, glyph.math) = (0.0, 0.99, 0.9);
    }
    assert!(typewriter::read(&sheet).0.starts_with("Simplify"));
}

#[test]
fn a_coefficient_s_m_is_a_variable() {
    assert!(read("Factorise 12m^2 + 3m now").contains("$12m^2 + 3m$"));
}
