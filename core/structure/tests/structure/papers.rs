use insta::assert_snapshot;

use crate::notation::outline;

#[test]
fn headings_take_their_levels_from_their_numbers_and_type() {
    let source = "
^^ On Sums of Squares
> Ada Byron and Carl Gauss

^ *1 Introduction*
Squares have long been added.

*1.1 Notation*
We write $n for a number.

^ *2 Results*
There are few.";
    assert_snapshot!(outline(source), @r"
    title: On Sums of Squares
    authors: Ada Byron and Carl Gauss
    heading 1: 1 Introduction
    paragraph: Squares have long been added.
    heading 2: 1.1 Notation
    paragraph: We write n for a number.
    heading 1: 2 Results
    paragraph: There are few.
    ");
}

#[test]
fn notes_without_styles_have_headings_that_only_space_sets_off() {
    let source = "
Terms of any kind can be multiplied by one another.

Expanding brackets:

Each term outside a bracket multiplies every term that is inside it.

For example:

Two brackets of two terms each give four products in all.";
    assert_snapshot!(outline(source), @r"
    paragraph: Terms of any kind can be multiplied by one another.
    heading 1: Expanding brackets:
    paragraph: Each term outside a bracket multiplies every term that is inside it.
    paragraph: For example:
    paragraph: Two brackets of two terms each give four products in all.
    ");
}

#[test]
fn a_theorem_ends_with_its_italics_and_a_proof_with_its_mark() {
    let source = "
We start with a bound.

*Theorem 1.* /Every sum of squares is positive./
This is well known.

/Proof./ Each square is positive.
So is their sum. □
We go on.";
    assert_snapshot!(outline(source), @r"
    paragraph: We start with a bound.
    theorem: Theorem 1.
      paragraph: Every sum of squares is positive.
    paragraph: This is well known.
    proof: Proof.
      paragraph: Each square is positive.
      paragraph: So is their sum. □
    paragraph: We go on.
    ");
}

#[test]
fn lists_nest_by_label_and_indent() {
    let source = "
There are two cases.
(a) The even case, where
  • two divides it
  • so does four
(b) The odd case.
That is all.";
    assert_snapshot!(outline(source), @r"
    paragraph: There are two cases.
    list: (a) | (b)
      paragraph: The even case, where
      list: • | •
        paragraph: two divides it
        paragraph: so does four
      paragraph: The odd case.
    paragraph: That is all.
    ");
}

#[test]
fn references_become_links() {
    let source = "
= x (1)
Table 1: Values.
[table]
By (1) and Table 1, the claim of [2] holds.

*References*
[1] Euler, Letters.
[2] Gauss, Notes.";
    assert_snapshot!(outline(source), @r"
    display: (1)
    table: Table 1: Values. | x | 1 | 2 | y | 5
    paragraph: By [(1)](#eq-1) and [Table 1](#table-1), the claim of [[2](#ref-2)] holds.
    heading 1: References
    bibliography: [1] | [2]
      paragraph: Euler, Letters.
      paragraph: Gauss, Notes.
    ");
}

#[test]
fn the_lines_of_a_table_of_contents_are_no_headings() {
    let source = "
*1 Sums* -> 3
*2 Products* -> 9
*3 Powers* -> 14";
    assert_snapshot!(outline(source), @r"
    list: 1 | 2 | 3
      paragraph: Sums 3
      paragraph: Products 9
      paragraph: Powers 14
    ");
}
