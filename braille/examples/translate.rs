//! Translates each line of standard input into ASCII braille: `translate prose`, or for MathML `translate nemeth` or
//! `translate ueb`. The rows of a matrix are parted by tabs.

use mathlift_braille::{MathCode, Settings, formula_cells, prose_cells};
use mathlift_notation::read_mathml;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mode = std::env::args().nth(1).unwrap_or_default();
    let code = MathCode::ALL.into_iter().find(|code| code.name().eq_ignore_ascii_case(&mode));
    for line in std::io::stdin().lines() {
        let cells = match code {
            Some(math_code) => formula_cells(&read_mathml(&line?)?, &Settings { math_code, ..Settings::default() })?,
            None => prose_cells(&line?, &Settings::default())?,
        };
        println!("{}", cells.replace('\n', "\t"));
    }
    Ok(())
}
