//! Literary UEB, with liblouis as a second opinion. Numbers are sections of *The Rules of Unified English Braille*.

use std::io::Write;
use std::process::{Command, Stdio};

use mathlift_braille::{Settings, prose_cells};

use crate::{document, lines_of, narrow};

fn ours(print: &str) -> String {
    prose_cells(print, &Settings::default()).unwrap()
}

fn liblouis(table: &str, print: &str) -> Vec<String> {
    let mut program = Command::new("lou_translate");
    let program = program.arg(format!("en-us-brf.dis,{table}")).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut program = program.spawn().expect("lou_translate is installed");
    program.stdin.take().unwrap().write_all(print.as_bytes()).unwrap();
    String::from_utf8(program.wait_with_output().unwrap().stdout).unwrap().lines().map(String::from).collect()
}

const SENTENCES: &str = "\
The child shall have knowledge of this, which is still more than enough.
Be it as it was: his results were in, and nothing in them was wrong.
X and Y are sets; a, i and o need no indicator, but b does (as does CD).
The dimension of an extension, the version, and the intention of every question.
Because letters are received together, friends perceive themselves differently.
A reaction is a preamble to reading; a hothouse and an anthill are compounds.
Cones converge, dishes disappear, and better beings begin between the benefits.
McDonald's PhD was on ABs and on NON-LINEAR maps, as THE BIG BOOK says.
In 1976, pages 12-15 cost $3.50, or 7% of 1,000; see 2a and the 5th.
“Is it so?” she asked—and Gödel’s café was naïve.
It's what you'll find: and/or, e.g. x-axis, [in] it, ch, st and en.
Someone somewhere sometimes had money; severe fever never adheres.
";

#[test]
fn contracted_prose_agrees_with_liblouis() {
    assert_eq!(SENTENCES.lines().map(ours).collect::<Vec<_>>(), liblouis("en-ueb-g2.ctb", SENTENCES));
}

#[test]
fn uncontracted_prose_agrees_with_liblouis() {
    let settings = Settings { is_contracted: false, ..Settings::default() };
    let cells: Vec<String> = SENTENCES.lines().map(|line| prose_cells(line, &settings).unwrap()).collect();
    assert_eq!(cells, liblouis("en-ueb-g1.ctb", SENTENCES));
}

/// Each of these is wrong in liblouis 3.24.
#[test]
fn the_rules_win_where_liblouis_departs_from_them() {
    let cases = [
        ("1 2", "#A #B", "6.6: the numeric space is for one number, not for two side by side"),
        ("bethink", "2?9K", "10.6.1: be is contracted as a first syllable"),
        ("hypothese", "HYPO!SE", "10.7.2: these is contracted only where it keeps its meaning"),
        ("yrs", ";YRS", "5.7.2: letters that would be read as a shortform, here yours, take an indicator"),
        ("enough).", "5\">4", "10.5.2: enough may touch punctuation if the sequence has an upper dot"),
        ("Erdős", ",ERD#?OS", "3.26: a sign with no symbol is defined by the transcriber"),
    ];
    for (print, cells, rule) in cases {
        assert_eq!(ours(print), cells, "{rule}");
    }
}

#[test]
fn emphasis_is_by_symbol_word_or_passage() {
    let cells = |body: &str| {
        lines_of(&document(&format!("<p>{}</p>", body.replace("<i>", "<w style='italic'>"))), &narrow(80)).concat()
    };
    assert_eq!(cells("<i>a</w> cat"), "  .2A CAT");
    assert_eq!(cells("<i>red</w> <i>cat</w>"), "  .1R$ .1CAT");
    assert_eq!(cells("<i>a</w> <i>red</w> <i>cat.</w>"), "  .7A R$ CAT4.'");
    assert_eq!(cells("<w style='bold'>sub</w>set"), "  ^1SUB^'SET");
}

#[test]
fn another_language_is_not_given_english_contractions() {
    let mut german = document("<p>and</p>");
    german.facts.language = Some("de".to_string());
    assert_eq!(lines_of(&german, &Settings::default()), ["  AND"]);
}
