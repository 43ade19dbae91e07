//! No mark is lost in silence.

use crate::support::{characters, sheet, text};

#[test]
fn a_scrawl_in_a_formula_is_unexplained_or_doubted() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..60 {
        let mut point = || format!("{} {}", 107.0 + 7.0 * random.f32(), 99.0 + 9.0 * random.f32());
        let curves: String = (0..4).map(|_| format!("{} {} {} c ", point(), point(), point())).collect();
        let scrawl = format!("0.5 w {} m {curves}{}", point(), if random.bool() { "S" } else { "f" });
        let read = sheet(&(text('I', 100.0, 100.0, "x") + &text('R', 116.0, 100.0, "+ 1") + &scrawl));
        let is_doubted = read.glyphs.iter().any(|glyph| glyph.certainty < 0.85);
        assert!(is_doubted || !read.unexplained.is_empty(), "{}: {scrawl}", characters(&read));
    }
}
