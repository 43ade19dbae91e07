//! What is found in typed text. `^{…}` stands for raised words, `_{…}` for lowered ones, and `«…»` for our remarks.

use insta::assert_snapshot;
use mathlift_document::import::{Text, room};
use mathlift_document::{BlockKind, Document, Inline, Level, Style, plain_text, sample};
use mathlift_notation::latex;
use mathlift_typed::{Algebra, interpret, read_plain_text};

fn inlines(line: &str) -> Vec<Inline> {
    let (mut text, mut rest) = (Text::default(), line.trim());
    while let Some(at) = ["^{", "_{", "«"].iter().filter_map(|opening| rest.find(opening)).min() {
        text.add(&rest[..at], Style::default());
        let (opening, (inside, after)) = (&rest[at..at + 2], rest[at + 2..].split_once(['}', '»']).unwrap());
        match opening {
            "«" => text.push(Inline::Remark(inside.into())),
            _ => text.add(
                inside,
                Style { level: if opening == "^{" { Level::Raised } else { Level::Lowered }, ..Style::default() },
            ),
        }
        rest = after;
    }
    text.add_spaced(rest, Style::default(), room);
    text.take()
}

/// Each line is a paragraph.
fn interpreted(lines: &str, algebra: Algebra) -> Document {
    let paragraph = |line| BlockKind::Paragraph { continues: false, content: inlines(line) }.into();
    let mut document = Document { blocks: lines.lines().map(paragraph).collect(), ..Document::default() };
    interpret(&mut document, algebra);
    document
}

fn shown(lines: &str, algebra: Algebra) -> String {
    let inline = |inline: &Inline| match inline {
        Inline::Formula(formula) => format!("⟦{}⟧", latex(&formula.math)),
        Inline::Blank(blank) => format!("[{:?}]", blank.shape),
        Inline::NoteMark { mark, .. } => format!("[note {}]", mark.text),
        Inline::Word(word) if word.style.level != Level::Baseline => format!("[{:?} {}]", word.style.level, word.text),
        other => plain_text(std::slice::from_ref(other)),
    };
    let line = |kind: &BlockKind| match kind {
        BlockKind::Paragraph { content, .. } => content.iter().map(inline).collect(),
        other => other.name().to_string(),
    };
    interpreted(lines, algebra).blocks.iter().map(|block| line(&block.kind)).collect::<Vec<_>>().join("\n")
}

#[test]
fn a_script_takes_its_whole_base_and_expression() {
    let lines = "Work out 25^{2} by hand, then 1.5^{-3} and (2x + 1)^{n + 1}.
        It holds 6 × 10^{23} particles, or a x^{2} - 3x = 0 if x = 5.
        (a) (x - 1)^{2}, 12 cm^{2}, 9.8 m/s^{2} and 90^{o}
        Ca(OH)_{2} + H_{2}SO_{4}, ^{14}C, SO_{4}^{2-} and v_{max}
        Add 3^{1}/_{2} to sin^{2} x and log_{2} 8.
        On the 1^{st} day Euler^{3} found the n^{th} radius^{2}, twice.^{4}
        ^{7} This is a note.";
    assert_snapshot!(shown(lines, Algebra::WithScripts));
}

#[test]
fn a_word_processor_has_algebra_with_nothing_raised() {
    let lines = "Consider 8x - 3 = 9. So x = 12/8, or x = -2 & y = √5.
        4x + 10 → 2(x + 5) is (4)(6), and ax - bx is f(x), x^2 or y².
        1. 3 + ____ = 7
        a) -3x + 1 > 0
        = 2a + b
        Linear(degree=1): see pages 3-4, A-Z, the x-axis, C++ and/or 12/8/2020 - it is 2nd (a) or (b).
        Question 2a, part 1 - a test, costs $5, 10:30 am, Area = 12, part (a)(i)";
    assert_snapshot!(shown(lines, Algebra::Any));
}

#[test]
fn blanks_are_told_from_leaders_and_the_end_of_a_proof() {
    let lines = "Name:______ is _ _ _ _ or ........, and 3 + □ = 5 or ……… cm in my_file.
        Fractions ........ 12
        x + y = 5 ........ (1)
        So on... 0.333…… in □ABCD. □
        ____________________________________________________________";
    assert_snapshot!(shown(lines, Algebra::WithScripts));
}

#[test]
fn our_own_words_are_what_they_stand_for() {
    let lines = "He knew«?» «Missing: a blot» «struck out» not so «end», «Key names vary»
        «Order unsure»
        «Kasten»
        «Room for working»
        «Ende des Kastens»
        «Missing: a page»
        «Transcriber’s note: Torn.»";
    assert_snapshot!(sample::body(&interpreted(lines, Algebra::WithScripts)));
}

#[test]
fn no_character_of_plain_text_is_markup() {
    let source = "Compute 2*3*4 and $5 or $x$.\n\n1. First\n7. Seventh\n\n  47\n+ 28\n----\n\n\
        This line is so long that the margin must have ended it here\nand not its writer.";
    assert_snapshot!(sample::body(&read_plain_text(source)));
}

#[test]
fn a_line_may_be_an_equation_in_words() {
    assert_eq!(shown("Area = 2 ×side length", Algebra::Any).trim(), r"⟦\text{Area} = 2 \times \text{side length}⟧");
    assert_eq!(shown("Total = all the marks", Algebra::Any).trim(), "Total = all the marks");
}

#[test]
fn no_formula_ends_inside_a_number_or_an_equation() {
    let lines = "1 1/2 + 2 = 3 1/2\n12 000 + 5 = 12 005\n3 x 4 = 12\nFind ^{3}√27\nPlot (3, -2) now";
    let expected = [
        r"⟦1\frac{1}{2} + 2 = 3\frac{1}{2}⟧",
        r"⟦12\,000 + 5 = 12\,005⟧",
        r"⟦3 \times 4 = 12⟧",
        r"Find ⟦\sqrt[3]{27}⟧",
        r"Plot ⟦(3, -2)⟧ now",
    ];
    assert_eq!(shown(lines, Algebra::Any), expected.join("\n"));
    for words in ["See http://a.org/?x=1&y=2", "sqrt(16) = 4", "a_1 = 3", "2 pi r = C", "A = 90-100", "3 = a lot"] {
        assert_eq!(shown(words, Algebra::Any), words);
    }
    let whole = [
        r"⟦12 : 3 = 4⟧",
        r"⟦x \leq 4⟧",
        r"⟦1\,\mathrm{m} = 100\,\mathrm{cm}⟧",
        "Question 2 ⟦3/4 + 1/4 = 1⟧",
        "2 ⟦1/2 + 1/4⟧",
    ];
    let lines = "12 : 3 = 4\nx <= 4\n1 m = 100 cm\nQuestion 2 3/4 + 1/4 = 1\n2 1/2 + 1/4";
    assert_eq!(shown(lines, Algebra::Any), whole.join("\n"));
    for words in ["1/2 of 10 = 5", "10:5 = 2", "7 mod 5 = 2"] {
        assert_eq!(shown(words, Algebra::WithScripts), words);
    }
    for (line, read) in [
        ("3 X 4 = 12", r"⟦3 \times 4 = 12⟧"),
        ("x = 5! + 1", "⟦x = 5! + 1⟧"),
        ("x = 3-7", "⟦x = 3 - 7⟧"),
        ("P = 2 l + 2 w", "⟦P = 2l + 2w⟧"),
        ("y = 5 m + 3", "⟦y = 5m + 3⟧"),
        ("And log x = f'(x)", r"And ⟦\log x = f'(x)⟧"),
    ] {
        assert_eq!(shown(line, Algebra::WithScripts), read);
    }
    assert_eq!(shown("So 9 - 2 = 7 and 2x", Algebra::WithScripts), "So ⟦9 - 2 = 7⟧ and 2x");
}

#[test]
fn wide_room_parts_exercises_or_is_a_blank() {
    for (line, read) in [
        ("5 + 3 =\t6 + 2 =", "⟦5 + 3 =⟧\n⟦6 + 2 =⟧"),
        ("2x + 1 = 5     -3x = 9", "⟦2x + 1 = 5⟧\n⟦-3x = 9⟧"),
        ("5 +        = 12", r"⟦5 + \underline{\qquad} = 12⟧"),
        ("x = 2;\ty = 3", "⟦x = 2⟧; ⟦y = 3⟧"),
        ("1\t345 + 1 200 = 1 545", r"1 ⟦345 + 1\,200 = 1\,545⟧"),
        ("Order 45\t120\t306", "Order 45 ⟦120⟧ ⟦306⟧"),
        ("3x + 2y    -z = 5", "⟦3x + 2y - z = 5⟧"),
        ("Use +\t×\t÷ once", "Use + × ÷ once"),
        ("So 2, 4,     , 8", "So 2, 4, [Line], 8"),
        ("y =\t3 × 4\t= 12", r"⟦y = 3 \times 4 = 12⟧"),
    ] {
        assert_eq!(shown(line, Algebra::WithScripts), read);
    }
}

#[test]
fn arithmetic_is_read_as_a_pupil_sees_it() {
    for (line, read) in [
        ("6 x -2 = -12", r"⟦6 \times -2 = -12⟧"),
        ("1 x -3 = 7", "1 ⟦x - 3 = 7⟧"),
        ("12 = 2² x 3", r"⟦12 = 2^2 \times 3⟧"),
        ("3 x ____ = 12", r"⟦3 \times \underline{\qquad} = 12⟧"),
        ("4 500 - 1 200 = 3 300", r"⟦4\,500 - 1\,200 = 3\,300⟧"),
        ("h = 6.63e-34", "h = 6.63e-34"),
        ("sin^-1(0.5) = 30", r"⟦\sin^{-1}(0.5) = 30⟧"),
        ("log2(8) = 3", r"⟦\log_2(8) = 3⟧"),
        ("17 ÷ 5 = 3 r 2", r"⟦17 \div 5 = 3⟧ r 2"),
    ] {
        assert_eq!(shown(line, Algebra::WithScripts), read);
    }
    let is_doubted = |line| sample::body(&interpreted(line, Algebra::WithScripts)).contains("certainty");
    assert!(is_doubted("y = e^2x") && !is_doubted("z = x^2y"));
}
