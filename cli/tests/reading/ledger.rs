//! A mark that nothing can read is painted beside or into formulas. The output must show it each time.

use mathlift_document::{BlockKind, Document, Inline};

use crate::support::Desk;

const FORMULAS: [&[&str]; 6] = [
    &["x", "+", "2", "=", "5"],
    &["3", "y^2", "-", "7", "y"],
    &[r"\frac{a}{b}", "<", "10"],
    &["f", "(t)", "=", r"\sqrt{t}"],
    &["2", r"\pi", "r", "h"],
    &["u_n", r"\ge", "4", "n"],
];
const LINES: usize = 18;

/// A scribble or a blot in a square of 8 points, as PDF operators.
fn mark(random: &mut fastrand::Rng) -> String {
    let is_blot = random.bool();
    let mut point = || format!("{:.1} {:.1}", 8.0 * random.f32(), 8.0 * random.f32());
    let corners = ["8 7", "7.5 0", "0.5 8", "0 0"];
    let curves: String = corners.iter().map(|corner| format!("{} {} {corner} c ", point(), point())).collect();
    format!(r"\pdfliteral{{q 0.7 w 0 0 m {curves}{} Q}}", if is_blot { "B" } else { "S" })
}

/// Every third line is left clean.
fn page(seed: u64) -> String {
    let mut random = fastrand::Rng::with_seed(seed);
    let line = |number: usize| {
        let mut parts: Vec<String> =
            FORMULAS[random.usize(..FORMULAS.len())].iter().map(|part| part.to_string()).collect();
        if !number.is_multiple_of(3) {
            let at = random.usize(..=parts.len());
            // It has room of its own, or lies over the next symbol.
            let width = if at < parts.len() && random.bool() { 0 } else { 9 };
            parts.insert(at, format!(r"\hbox to {width}pt{{{}\hss}}", mark(&mut random)));
        }
        format!(
            "\\noindent The pupil copies the formula ${}$ from the board into a book.\\bigskip\n\n",
            parts.join(" ")
        )
    };
    (0..LINES).map(line).collect()
}

/// For each line, whether it has a doubt or a gap.
fn marked_lines(document: &Document) -> Vec<bool> {
    let mut lines: Vec<bool> = Vec::new();
    for block in document.all_blocks() {
        lines.last_mut().into_iter().for_each(|last| *last |= matches!(block.kind, BlockKind::Gap(_)));
        for inline in block.own_content().into_iter().flatten() {
            lines.extend(matches!(inline, Inline::Word(word) if word.text == "The").then_some(false));
            let is_doubted = inline.reading().is_some_and(|reading| reading.doubt.is_some());
            lines.last_mut().into_iter().for_each(|last| *last |= is_doubted);
        }
    }
    lines
}

#[test]
fn a_mark_that_cannot_be_read_always_shows() {
    for seed in 0..3 {
        let desk = Desk::new();
        desk.typeset("page", "", &page(seed));
        desk.tool("pdftoppm -r 300 -gray -png -singlefile page.pdf pixels");
        let wanted: Vec<bool> = (0..LINES).map(|number| !number.is_multiple_of(3)).collect();
        assert_eq!(marked_lines(&desk.read("page.pdf")), wanted, "as paths, seed {seed}");
        let found = marked_lines(&desk.read("pixels.png"));
        assert_eq!(found.len(), LINES, "as pixels, seed {seed}");
        assert!(found.iter().zip(&wanted).all(|(found, wanted)| found >= wanted), "as pixels, seed {seed}: {found:?}");
    }
}
