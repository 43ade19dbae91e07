//! Exercises, blanks, enclosures and spatial work.

use mathlift_braille::Settings;
use mathlift_document::sample;

use crate::{lines, lines_of, ueb};

#[test]
fn the_worksheet_in_nemeth() {
    insta::assert_snapshot!(lines_of(&sample::school(), &Settings::default()).join("\n"));
}

#[test]
fn the_worksheet_in_ueb() {
    insta::assert_snapshot!(lines_of(&sample::school(), &ueb()).join("\n"));
}

#[test]
fn parts_and_choices_are_nested_and_room_for_working_is_one_note() {
    let choice = "<choice><label>1.</label><p>six</p></choice>";
    let part = format!("<part><label>2.</label><p>add</p>{choice}<working-space/></part>");
    let written = lines(&format!("<question><label>3.</label><p>sum</p>{part}</question>"));
    let written: Vec<&String> = written.iter().filter(|line| !line.is_empty()).collect();
    assert_eq!(written, ["#C4 SUM", "  #B4 ADD", "    #A4 SIX", "      @.<,ROOM = \"W+@.>"]);
}
