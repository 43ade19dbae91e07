//! Published examples, through MathML, the tree and the cells of a display.

use mathlift_braille::{Settings, formula_cells, to_unicode};
use mathlift_notation::read_mathml;
use serde_json::Value;

/// How many of the pairs that were typed from a code book come out right, and how many there are.
fn score(file: &str, settings: &Settings) -> (usize, usize) {
    let path = format!("{}/../../shared/data/braille/{file}", env!("CARGO_MANIFEST_DIR"));
    let pairs = std::fs::read_to_string(path).unwrap();
    let pairs = pairs.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let is_right = |pair: Value| {
        let cells = formula_cells(&read_mathml(pair["mathml"].as_str().unwrap()).unwrap(), settings).unwrap();
        let cells: Vec<String> = cells.lines().map(to_unicode).collect();
        let expected = pair["braille"].as_str().unwrap().trim_matches('⠀');
        if cells.join("\n") != expected {
            println!("{}: {} is not {expected}", pair["id"], cells.join("\n"));
        }
        cells.join("\n") == expected
    };
    let results: Vec<bool> = pairs.filter(|pair| pair["kind"] == "book").map(is_right).collect();
    (results.iter().filter(|is_right| **is_right).count(), results.len())
}

#[test]
#[ignore = "needs ../shared"]
fn nemeth_book_examples() {
    let (right, all) = score("nemeth-pairs/nemeth.jsonl", &Settings::default());
    println!("{right} of {all} are right");
    assert!(all == 591 && right >= 510);
}

#[test]
#[ignore = "needs ../shared"]
fn ueb_book_examples() {
    let (right, all) = score("ueb-pairs/ueb.jsonl", &crate::ueb());
    println!("{right} of {all} are right");
    assert!(all == 133 && right >= 126);
}
