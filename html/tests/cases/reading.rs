use insta::assert_snapshot;
use mathlift_document::import::Folder;
use mathlift_document::{Document, sample};

use crate::writing::page;

/// The page is in a folder of its own, beside which is `secret.png`.
fn document(source: &str) -> Result<Document, String> {
    let outer = tempfile::tempdir().unwrap();
    let path = outer.path().join("in/case.html");
    std::fs::create_dir(path.with_file_name("")).unwrap();
    std::fs::write(&path, source).unwrap();
    std::fs::write(outer.path().join("secret.png"), "").unwrap();
    mathlift_html::read(source, &Folder::of(&path).unwrap())
}

fn read(source: &str) -> String {
    sample::body(&document(source).unwrap())
}

#[test]
fn formulas_are_mathml_or_tex_and_scripts_are_not_text() {
    assert_snapshot!(read(r"<p>Let <math><msup><mi>x</mi><mn>2</mn></msup></math> cost $5.<script>alert(1)</script><p>\[\frac{a}{b}\]"), @"
    <p>Let <formula><scripts><i>x</i><above><n>2</n></above></scripts></formula> cost $5.</p>
    <display><row><formula><fraction><i>a</i><i>b</i></fraction></formula></row></display>
    ");
}

#[test]
fn a_number_that_was_split_is_whole_again() {
    assert_snapshot!(read("<math><mn>10</mn><mo>,</mo><mn>000</mn><mo>+</mo><mn>2</mn><mo>.</mo><msup><mn>5</mn><mn>2</mn></msup></math>"), @"<p><formula><group><n>10,000</n><o>+</o><scripts><n>2.5</n><above><n>2</n></above></scripts></group></formula></p>");
}

#[test]
fn a_raised_digit_is_an_exponent_or_a_note() {
    assert_snapshot!(read("<p>Take x<sup>2</sup>, as Euler<sup>3</sup> did."), @"<p>Take <formula><scripts><i>x</i><above><n>2</n></above></scripts></formula>, as Euler<note-mark>3</note-mark> did.</p>");
}

#[test]
fn lists_are_counted_and_cells_span() {
    assert_snapshot!(read("<ol start=3><li>One<li>Two</ol><table><tr><th colspan=2>Top<tr><td>1<td>2</table>"), @r#"
    <list><item><label>3.</label>
    <p>One</p>
    </item><item><label>4.</label>
    <p>Two</p>
    </item></list>
    <table><row><cell header="true" columns="2">Top</cell></row>
    <row><cell>1</cell><cell>2</cell></row>
    </table>
    "#);
}

#[test]
fn what_cannot_be_read_leaves_a_gap() {
    assert_snapshot!(read("<p>Start<p><img src='..%2Fsecret.png'><video></video>"), @"
    <p>Start</p>
    <gap>the picture ..%2Fsecret.png is outside the document’s folder</gap>
    <gap>an embedded video element </gap>
    ");
}

#[test]
fn the_head_gives_the_facts() {
    let facts = document("<html lang=de><title>Summen</title><meta name=author content=Emmy><p>Text").unwrap().facts;
    assert_eq!(
        (facts.title.unwrap(), facts.authors, facts.language.unwrap()),
        ("Summen".into(), vec!["Emmy".into()], "de".into())
    );
}

#[test]
fn endless_nesting_is_refused() {
    assert_snapshot!(document(&"<div>".repeat(5000)).unwrap_err(), @"its elements are nested more than 200 deep");
}

#[test]
fn our_own_page_keeps_its_doubts_and_gaps() {
    let blocks = r#"<p>He <w certainty="55">knew</w> <formula certainty="40"><i>x</i></formula> <gap>a blot</gap></p>"#;
    assert_snapshot!(read(&page(&sample::with_body(blocks))), @r#"
    <p>He <w certainty="0">knew</w> <formula certainty="0"><i>x</i></formula> <gap>a blot</gap></p>
    "#);
}
