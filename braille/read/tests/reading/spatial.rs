//! Work that takes several lines.

use insta::assert_snapshot;

use crate::print;

#[test]
fn sums_side_by_side_keep_their_carries_and_their_mistakes() {
    let braille = "_%

    1
<777777
   529      700
  + 34     - 68
 333333   333333
   563      642

_:
";
    assert_snapshot!(print(braille), @r"$$Arithmetic ^..1. .529 +.34= .563, Arithmetic .700 -.68= .642$$");
}

#[test]
fn a_sum_in_ueb() {
    assert_snapshot!(print("#F4\n  #CDG\n\"6# HE\n  \"3333\n  #DCB\n"), @r"6. $$Arithmetic .347 +.85= .432$$");
}

#[test]
fn long_division() {
    assert_snapshot!(print("#11_4\n   12\n  3333\n 7o84\n   7\n  3333\n   14\n   14\n  3333\n    0\n"), @r"11. $$LongDivision .12= 784 .7.= .14 .14= ..0$$");
}

#[test]
fn a_matrix_takes_its_place_in_the_formula() {
    assert_snapshot!(print("_%\n\n  ,A .K @,(#1   #9@,)_4\n        @,(#20  -#6@,)\n\n_:\n"), @r"$$A = \begin{bmatrix} 1 & 9 \\ 20 & -6 \end{bmatrix}$$.");
}

#[test]
fn a_fraction_with_cancellation() {
    assert_snapshot!(print("_%\n\n   #1\n  [3]\n ?3333# .K ?1/4#\n  [12]\n   #4\n\n_:\n"), @r"$$\frac{\overset{1}{\cancel{3}}}{\underset{4}{\cancel{12}}} = \frac{1}{4}$$");
}

#[test]
fn a_decimal_point_in_columns_is_read() {
    assert_eq!(print("_%\n\n  3.5\n +1.2\n333333\n  4.7\n\n_:\n"), "$$Arithmetic .3.5 +1.2= .4.7$$");
}

#[test]
fn numbered_sums_side_by_side_are_two_exercises() {
    let both = "_%\n\n#1_4   47    #2_4   82\n      +15          -13\n     33333        33333\n\n_:\n";
    assert_eq!(
        print(both),
        print("_%\n\n#1_4   47\n      +15\n     33333\n\n#2_4   82\n      -13\n     33333\n\n_:\n")
    );
}

#[test]
fn the_last_line_of_a_page_is_no_row_of_a_sum_on_the_next() {
    let pages = "_%\n#9-4 .K #5\n\x0c   47\n  +15\n 33333\n   62\n\n_:\n";
    assert_eq!(print(pages), print(&pages.replace('\x0c', "\n")));
}
