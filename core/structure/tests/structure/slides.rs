use insta::assert_snapshot;

use crate::notation::outline_of_slides;

#[test]
fn the_steps_of_an_overlay_are_one_slide() {
    let source = "
[page]
^ The product rule
• Take two functions.
[page]
^ The product rule
• Take two functions.
• Differentiate each.
[page]
^ The product rule
• Here is another use.";
    assert_snapshot!(outline_of_slides(source), @r"
    page break
    page break
    slide
      heading 1: The product rule
      list: • | •
        paragraph: Take two functions.
        paragraph: Differentiate each.
    page break
    slide
      heading 1: The product rule
      list: •
        paragraph: Here is another use.
    ");
}

#[test]
fn what_only_an_early_step_shows_is_kept() {
    let source = "
[page 4]
^ A puzzle
• Two dice are thrown.
Guess first!
[page 4]
^ A puzzle
• Two dice are thrown.
The chance is one in six.";
    assert_snapshot!(outline_of_slides(source), @r"
    page break
    page break
    slide
      heading 1: A puzzle
      list: •
        paragraph: Two dice are thrown.
      paragraph: Guess first!
      paragraph: The chance is one in six.
    ");
}

#[test]
fn a_deck_has_a_title_and_sections() {
    let source = "
[page]
^^ Chance
A first course
[page]
^ Dice
[page]
^ One die
Equal chances
Each face is as likely as any other.
[page]
This slide has no title, and none is made up for it.";
    assert_snapshot!(outline_of_slides(source), @r"
    page break
    slide
      title: Chance
      paragraph: A first course
    page break
    slide
      heading 1: Dice
    page break
    slide
      heading 2: One die
      heading 3: Equal chances
      paragraph: Each face is as likely as any other.
    page break
    slide
      paragraph: This slide has no title, and none is made up for it.
    ");
}
