use insta::assert_snapshot;
use mathlift_symbols::{Rect, SetAside, SetAsideReason, Sheet};

use crate::typewriter::{EM, read, sheet};

const LINE: &str = "Show that the sum\tx + 2 = 5\tholds for some number";

/// Of the size of a letter, just before the first such character.
fn mark_before(sheet: &Sheet, character: char) -> Rect {
    sheet.glyphs.iter().find(|glyph| glyph.character == character).unwrap().rect.moved(-0.55 * EM, 0.0)
}

#[test]
fn ink_that_nothing_explains_is_a_doubt_on_what_it_touches() {
    let clean = sheet(LINE);
    assert_snapshot!(read(&clean).0, @"Show that the sum $x + 2 = 5$ holds for some number");
    let marks = vec![mark_before(&clean, 'x')];
    for page in [Sheet { unexplained: marks.clone(), ..clean.clone() }, Sheet { drawings: marks, ..clean.clone() }] {
        assert!(read(&page).0.contains("$x + 2 = 5$[?]"), "{}", read(&page).0);
    }
    let beside_word = Sheet { unexplained: vec![mark_before(&clean, 'S')], ..clean };
    assert_snapshot!(read(&beside_word).0, @"Show[?] that the sum $x + 2 = 5$ holds for some number");
}

#[test]
fn ink_that_touches_nothing_is_a_gap_in_its_place() {
    let clean = sheet(LINE);
    let mark = mark_before(&clean, 'x');
    let page =
        Sheet { unexplained: vec![mark.moved(0.0, 4.0 * EM)], unreadable: vec![mark.moved(0.0, -4.0 * EM)], ..clean };
    assert_snapshot!(read(&page).0, @"[gap] Show that the sum $x + 2 = 5$ holds for some number [gap]");
}

#[test]
fn what_is_set_aside_is_kept_with_its_place_and_reason() {
    let key = SetAside { rect: Rect::new(100.0, 420.0, 160.0, 430.0), reason: SetAsideReason::HiddenText };
    let (text, page) = read(&Sheet { set_aside: vec![key], ..sheet(LINE) });
    assert!(!text.contains('['));
    assert_eq!(page.set_aside, [key]);
}
