//! What pupils write on a notetaker: short lines, no headers, and slips.

use insta::assert_snapshot;

use crate::{notes, print};

#[test]
fn wrong_working_is_shown_as_written_and_each_step_keeps_its_line() {
    assert_snapshot!(print("#A4 _% #3X+5 .K #20\n#3X .K #25\nX .K #8 _:\n#B4 _% #7@*8 .K #54 _:\n"), @r"
    1. $3x + 5 = 20$
      $3x = 25$
      $x = 8$
    2. $7 \times 8 = 54$
    ");
}

#[test]
fn nemeth_needs_no_switch_indicators() {
    let homework = "#1_4 ?x/2#-7 .k #1\ns x .k #16\n#2_4 ,! >ea is .pr^2 2c ;r is #e4\n";
    assert_snapshot!(print(homework), @r"
    1. $\frac{x}{2} - 7 = 1$
      so $x = 16$
    2. The area is $\pi r^2$ because $r$ is 5.
    ");
    assert!(notes(homework)[0].contains("no switch indicators"));
}

#[test]
fn a_missing_switch_costs_only_its_own_formula() {
    assert_snapshot!(print("  ,! F/ IS _% Y .K ?1/3# & ! SECOND\nIS _% Y .K #5 _:4\n  ,N[ GET X .K #2 _: AS ! ANSW]4\n"), @r"
    The first is $y = \frac{1}{3}$[?] [The Nemeth terminator is missing, so it is not sure where this formula ends. Line 1 of the braille has ⠽⠀⠨⠅⠀⠹⠂⠌⠒⠼, typed as Y .K ?1/3#] and the second is $y = 5$.
    Now get $x = 2$[?] [The opening Nemeth indicator is missing, so it is not sure where this formula starts. Line 3 of the braille has ⠭⠀⠨⠅⠀⠼⠆, typed as X .K #2] as the answer.
    ");
}

#[test]
fn a_slip_in_nemeth_is_a_doubt_with_its_cells() {
    assert_snapshot!(print("#A4 _% >X+1 .K #3 _:\n#B4 _% (X+1 .K #3 _:\n#C4 _% ?1/2#, ?3/4, #5 _:\n#D4 _% X .K #2 _:\n"), @r"
    1. $\surd x + 1 = 3$[?] [The end of a root is not marked. Line 1 of the braille has ⠜⠭⠬⠂⠀⠨⠅⠀⠼⠒, typed as >X+1 .K #3]
    2. $(x + 1 = 3$[?] [A bracket has no partner. Line 2 of the braille has ⠷⠭⠬⠂⠀⠨⠅⠀⠼⠒, typed as (X+1 .K #3]
    3. $\frac{1}{2}$, $\frac{3}{4,}$[?] [A fraction is not closed. Line 3 of the braille has ⠹⠒⠌⠲⠠, typed as ?3/4,] $5$
    4. $x = 2$
    ");
}

#[test]
fn a_slip_in_ueb_is_a_doubt_with_its_cells() {
    let homework = "#A4 ,! ANSW] IS ;X \"7 #E4\n#B4 X9#B \"7 #I\n#C4 ;;(X\"6#A./#B \"7 #D\n#D4 #CX\"6#E \"7 #BJ\n";
    assert_snapshot!(print(homework), @r#"
    1. The answer is $x = 5$.
    2. $x^2 = 9$[?] [A grade 1 indicator is missing, so by the rules some of this would be words. Line 2 of the braille has ⠭⠔⠼⠃⠀⠐⠶⠀⠼⠊, typed as X9#B "7 #I]
    3. $\frac{x + 1}{2} = 4$[?] [A fraction is not closed. Line 3 of the braille has ⠰⠰⠷⠭⠐⠖⠼⠁⠨⠌⠼⠃⠀⠐⠶⠀⠼⠙, typed as ;;(X"6#A./#B "7 #D]
    4. $3x + 5 = 20$
    "#);
}

#[test]
fn a_step_may_start_with_its_equals_sign() {
    assert_snapshot!(print("#4_4 (x+2)(x-3)\n.k x^2\"-3x+2x-6\n.k x^2\"-x-6\n"), @r"
    4. $(x + 2)(x - 3)$
      $= x^2 - 3x + 2x - 6$
      $= x^2 - x - 6$
    ");
}

#[test]
fn every_way_to_save_the_file_gives_the_same_print() {
    let plain = "  ,! ANSW] IS _% X^2 .K #4 _:4\n  ,DONE4\n";
    let dots: Vec<String> = plain.lines().map(mathlift_braille_tables::cells::to_unicode).collect();
    let dots = dots.join("\n");
    let lower: String = plain
        .chars()
        .map(|cell| if ('@'..='^').contains(&cell) { char::from(cell as u8 + 32) } else { cell })
        .collect();
    let ways = [
        lower,
        plain.replace('\n', "\r\n") + "\x0c\x1a",
        plain.replace('\n', "\r"),
        format!("\u{feff}{dots}"),
        dots.replace('⠀', " "),
    ];
    assert_eq!(print(plain), "The answer is $x^2 = 4$.\nDone.");
    ways.iter().for_each(|way| assert_eq!(print(way), print(plain), "{way:?}"));
    let utf16: Vec<u8> = format!("\u{feff}{dots}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert!(mathlift_braille_read::is_unicode_braille(&utf16));
    assert_eq!(mathlift_braille_read::read(&utf16, &crate::is_word).unwrap().0, crate::document(plain));
}

#[test]
fn an_answer_on_the_next_line_is_no_exercise() {
    assert_eq!(print("#A4 #C\"6#D \"7\n#G4\n#B4 #E\n"), print("#A4 #C\"6#D \"7 #G4\n#B4 #E\n"));
    assert!(print("#A4 #C\"6#D \"7\n#B4\n#C4 #E\n").contains("2."));
}

#[test]
fn an_x_between_numbers_is_not_the_word_it() {
    let read = print("#A4 ,! TOTAL IS #F X #G \"7 #DB\n");
    assert!(read.contains("$x") && !read.contains(" it "), "{read}");
}

#[test]
fn a_script_after_a_function_or_a_unit_is_no_contraction() {
    for (cells, meant) in [("COS9#BX \"7 #A", r"\cos^2"), ("LOG5#B#H \"7 #C", r"\log_2"), ("#BD CM9#B", "^2")] {
        let read = print(&format!("#A4 ,! ANSW] IS {cells}\n"));
        assert!(read.contains(meant), "{read}");
    }
}

#[test]
fn unswitched_nemeth_that_spells_words_is_still_mathematics() {
    for (cells, read) in [
        ("#2_4 X .1: #3", r"x \geq 3"),
        ("#2_4 -X", "$-x$"),
        ("#2_4 (0, 1)", "$(0, 1)$"),
        ("#17./5 .K #3 R2", r"= 3\quad r_2"),
    ] {
        assert!(print(cells).contains(read), "{}", print(cells));
    }
}
