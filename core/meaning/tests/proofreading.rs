//! The arithmetic check.

use mathlift_document::{Alternative, BlockKind, DisplayRow, Doubt, Formula, Place, Rect, sample};
use mathlift_meaning::proofread;
use mathlift_notation::read_latex;

/// The first alternative of each row afterwards. `rivals` are such as "83" for an 8 that may be a 3.
fn offered(rows: &[&str], rivals: &[&str]) -> Vec<String> {
    let row = |source: &&str| {
        let mut formula = Formula::from(read_latex(source).unwrap().math);
        formula.reading.places.push(Place { page: 0, rect: Rect::new(0.0, 0.0, 9.0, 9.0) });
        DisplayRow { id: None, formula, punctuation: String::new(), label: Vec::new() }
    };
    let mut document = sample::with_body("");
    document.blocks.push(BlockKind::Display(rows.iter().map(row).collect()).into());
    let before = document.clone();
    let rival = |pair: &&str| Alternative {
        read: pair.chars().take(1).collect(),
        instead: pair.chars().skip(1).collect(),
        place: None,
    };
    proofread(&mut document, &|_| rivals.iter().map(rival).collect());
    let first = |doubt: &Doubt| [&doubt.alternatives[0].read[..], &doubt.alternatives[0].instead].concat();
    let offered = document
        .all_formulas()
        .iter()
        .map(|formula| formula.reading.doubt.as_deref().map(first).unwrap_or_default())
        .collect();
    document.clear_doubts();
    assert_eq!(document, before);
    offered
}

#[test]
fn the_reading_that_makes_it_hold_is_offered_first() {
    assert_eq!(offered(&[r"x = 12 \times 8 = 36"], &["17", "86", "83"]), ["83"]);
    assert_eq!(offered(&[r"\frac{2}{3} = 0.61"], &["17"]), ["17"]);
    assert_eq!(offered(&[r"1O + 5 = 15"], &["O0"]), ["O0"]);
    assert_eq!(offered(&[r"8 + 2 = 4"], &["+÷"]), ["+÷"]);
    assert_eq!(offered(&["(x+1)^2 = x^2+2x+7"], &["71"]), ["71"]);
    assert_eq!(offered(&["y = 3^2 + 4^2", "= 9 + 16", "= 26"], &["65"]), ["", "", "65"]);
}

#[test]
fn a_false_or_open_equation_is_not_doubted_for_that() {
    for source in ["2 + 2 = 5", "2x + 3 = 8", "u = v", "2u = 2v", r"3 + 5 = 8", "8 = 4 + 4 = 9"] {
        assert_eq!(offered(&[source], &["83", "56", "uv", "=<"]), [""], "{source}");
    }
}
