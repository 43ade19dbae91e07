//! Faults that listeners have met in other tools.

use crate::speak::heard;
use crate::support::{Desk, EDITIONS, ESPEAK, assert_holds, loudness, succeed};

const QUADRATIC: &str = "<display><row><formula><i>x</i><o>=</o><fraction>\
    <group><o>−</o><i>b</i><o>±</o>\
    <radical><scripts><i>b</i><above><n>2</n></above></scripts><o>−</o><n>4</n><i>a</i><i>c</i></radical></group>\
    <group><n>2</n><i>a</i></group></fraction></formula></row></display>";

fn in_epub(desk: &Desk, file: &str) -> String {
    String::from_utf8(succeed(desk.command("unzip").args(["-p", "book.epub", file])).stdout).unwrap()
}

/// <https://github.com/daisy/pipeline/issues/860>
#[test]
fn no_formula_is_silent_in_an_epub() {
    let desk = Desk::sample();
    desk.convert(EDITIONS, &ESPEAK);
    let formulas: Vec<_> = desk.clips().into_iter().filter(|clip| clip.element == "math").collect();
    assert_eq!(formulas.len(), mathlift_document::sample::document().all_formulas().len());
    assert_eq!(in_epub(&desk, "*.xhtml").matches("<math ").count(), formulas.len());
    // The checker finds a clip for each of them.
    desk.assert_clean(&["book.epub"]);
    succeed(desk.command("unzip").args(["-q", "book.epub", "*.mp3"]));
    for clip in formulas {
        assert!(
            loudness(&clip.samples(&desk.decode(&clip.file.replace("book.daisy3", "EPUB")))) > -30.0,
            "{}",
            clip.words
        );
    }
}

/// <https://github.com/daisy/pipeline/issues/780>
#[test]
fn mathematics_works_in_every_kind_of_book() {
    for options in [&ESPEAK[..], &["--no-audio"]] {
        let desk = Desk::with(QUADRATIC);
        desk.convert(EDITIONS, options);
        desk.assert_clean(&["book.daisy3", "book.daisy202", "book.epub"]);
        for text in [desk.read("book.daisy3/book.xml"), desk.read("book.daisy202/book.html"), in_epub(&desk, "*.xhtml")]
        {
            assert_holds(&text, &["square root of b squared"]);
        }
    }
}

/// <https://github.com/edrlab/thorium-reader/issues/1660>
#[test]
fn the_variable_a_is_never_the_article() {
    let sound = |word: &str| {
        let desk = Desk::with(&format!("<p>{word}</p>"));
        desk.write("words.txt", "letter = /ˈeɪ/\narticle = /ɐ/");
        heard(&desk, &["book.xml", "--pronunciations", "words.txt"])
    };
    let variable = sound("<formula><i>a</i></formula>");
    assert!(variable == sound("letter") && variable != sound("article"));

    let desk = Desk::with(QUADRATIC);
    desk.convert("epub", &["--no-audio"]);
    assert_holds(&in_epub(&desk, "*.xhtml"), &["4 A c", "denominator 2 A"]);
}

/// <https://github.com/edrlab/thorium-reader/issues/1593>
#[test]
fn alternative_text_is_words_that_any_synthesiser_can_say() {
    let desk = Desk::sample();
    desk.convert("epub", &["--no-audio"]);
    let text = in_epub(&desk, "*.xhtml");
    let alternatives: Vec<&str> = text.split(" alttext=\"").skip(1).filter_map(|rest| rest.split('"').next()).collect();
    assert_eq!(alternatives.len(), text.matches("<math ").count());
    for words in alternatives {
        let is_plain = words.chars().all(|sign| sign.is_ascii_alphanumeric() || " ,;.-[]".contains(sign));
        assert!(is_plain && !words.is_empty() && !words.contains("eigh "), "{words}");
    }
}

/// <https://github.com/edrlab/thorium-reader/issues/3414>
#[test]
fn a_fraction_is_recorded_and_there_is_no_latex_to_be_read_out() {
    let desk = Desk::with(QUADRATIC);
    desk.convert(EDITIONS, &ESPEAK);
    let clip = desk.clips().pop().unwrap();
    assert_holds(&clip.words, &["the fraction with numerator"]);
    assert!(clip.seconds.end - clip.seconds.start > 6.0);
    for text in [desk.read("book.daisy3/book.xml"), in_epub(&desk, "*.xhtml")] {
        assert!(!text.contains("annotation") && !text.contains('\\'));
    }
}
