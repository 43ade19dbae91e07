//! Presentations.

use insta::assert_snapshot;
use mathlift_office::{Program, Settings};

use crate::support::{read, relations, root, shown};

/// `place` is its left and top in points, or its placeholder.
fn shape(place: &str, paragraphs: &str) -> String {
    let (placeholder, frame) = match place.split_once(',') {
        Some((x, y)) => {
            (String::new(), format!(r#"<xfrm><off x="{x}0000" y="{y}0000"/><ext cx="2000000" cy="500000"/></xfrm>"#))
        }
        None => (format!("<ph {place}/>"), String::new()),
    };
    format!("<sp><nvSpPr><nvPr>{placeholder}</nvPr></nvSpPr><spPr>{frame}</spPr><txBody>{paragraphs}</txBody></sp>")
}

fn tree(name: &str, shapes: &str) -> Vec<u8> {
    root(name, &format!("<cSld><spTree>{shapes}</spTree></cSld>"))
}

/// The slide comes after a hidden one in the deck, though its part comes first.
fn deck(shapes: &str, settings: Settings) -> String {
    let master = r#"<txStyles><bodyStyle><lvl1pPr><buChar char="•"/></lvl1pPr></bodyStyle></txStyles>"#;
    let parts = [
        (
            "ppt/presentation.xml",
            root(
                "presentation",
                r#"<sldIdLst><sldId id="1" r:id="second"/><sldId id="2" r:id="first"/></sldIdLst><sldSz cx="9000000" cy="7000000"/>"#,
            ),
        ),
        ("ppt/_rels/presentation.xml.rels", relations(&[("first", "1.xml"), ("second", "2.xml")])),
        ("ppt/1.xml", tree("sld", shapes)),
        (
            "ppt/_rels/1.xml.rels",
            relations(&[("slideLayout", "layout.xml"), ("notesSlide", "notes.xml"), ("data", "data.xml")]),
        ),
        ("ppt/2.xml", tree(r#"sld show="0""#, &shape("0,0", "<p>«Hidden»</p>"))),
        ("ppt/layout.xml", tree("sldLayout", "")),
        ("ppt/_rels/layout.xml.rels", relations(&[("slideMaster", "master.xml")])),
        ("ppt/master.xml", root("sldMaster", master)),
        ("ppt/notes.xml", tree("notes", &shape(r#"type="body""#, "<p>«Say it slowly.»</p>"))),
        ("ppt/data.xml", root("dataModel", DIAGRAM)),
    ];
    shown(&read(Program::PowerPoint, &parts, settings).document)
}

const DIAGRAM: &str = r#"<ptLst><pt modelId="0" type="doc"/><pt modelId="1"><t><p>«then»</p></t></pt><pt modelId="2"><t><p>«first»</p></t></pt></ptLst>
    <cxnLst><cxn srcId="0" destId="1" srcOrd="1"/><cxn srcId="0" destId="2" srcOrd="0"/><cxn srcId="1" destId="0"/></cxnLst>"#;

#[test]
fn a_slide_is_read_from_its_title_down_and_column_by_column() {
    let boxes = [
        ("400,100", "right"),
        ("0,160", "lower left"),
        ("0,100", "left"),
        ("2000,0", "beside the slide"),
        (r#"type="sldNum""#, "2"),
        (r#"type="title""#, "Sums"),
    ];
    assert_snapshot!(deck(&boxes.map(|(place, words)| shape(place, &format!("<p>«{words}»</p>"))).concat(), Settings::default()), @r#"
    <page-break page="1"/>
    <container kind="slide"><heading level="1">Sums</heading><p>left</p><p>lower left</p><p>right</p></container>
    "#);
}

#[test]
fn bullets_are_inherited_and_numbers_counted() {
    let counted =
        |words| format!(r#"<p><pPr lvl="1"><buAutoNum type="alphaLcParenR" startAt="3"/></pPr>«{words}»</p>"#);
    let math = "<p><m><m:oMathPara><m:oMath><m:r><m:t>𝑥</m:t></m:r></m:oMath></m:oMathPara></m></p>";
    assert_snapshot!(deck(&shape(r#"idx="1""#, &format!("<p>«Add»</p>{}{}{math}", counted("one"), counted("two"))), Settings::default()), @r#"
    <page-break page="1"/>
    <container kind="slide"><list><item><label>•</label><p>Add</p><list><item><label>c)</label><p>one</p></item><item><label>d)</label><p>two</p><display><row><formula><i>x</i></formula></row></display></item></list></item></list></container>
    "#);
}

#[test]
fn hidden_slides_and_notes_come_only_when_asked_for() {
    assert_snapshot!(deck("", Settings { has_hidden_slides: true, has_speaker_notes: true }), @r#"
    <page-break page="1"/>
    <container kind="slide"><p>Hidden</p></container>
    <page-break page="2"/>
    <container kind="slide"><container kind="side-comment"><p>Say it slowly.</p></container></container>
    "#);
}

#[test]
fn tables_and_diagrams_keep_their_structure() {
    let frame =
        |content: &str| format!("<graphicFrame><graphic><graphicData>{content}</graphicData></graphic></graphicFrame>");
    let cell = |words| format!("<tc><txBody><p>«{words}»</p></txBody></tc>");
    let table = format!(
        r#"<tbl><tblPr firstRow="1"/><tr><tc gridSpan="2"><txBody><p>«x»</p></txBody></tc><tc hMerge="1"/></tr><tr>{}{}</tr></tbl>"#,
        cell("1"),
        cell("2")
    );
    assert_snapshot!(deck(&frame(&table), Settings::default()), @r#"
    <page-break page="1"/>
    <container kind="slide"><table><row><cell header="true" columns="2">x</cell></row><row><cell>1</cell><cell>2</cell></row></table></container>
    "#);
    assert_snapshot!(deck(&frame(r#"<relIds r:dm="data"/>"#), Settings::default()), @r#"
    <page-break page="1"/>
    <container kind="slide"><list><item><label>•</label><p>first</p></item><item><label>•</label><p>then</p></item></list></container>
    "#);
}

#[test]
fn a_sum_goes_on_in_the_box_beside_it() {
    let boxes = [("0,100", "2+3 ="), ("300,100", "5"), ("0,200", "4+4 ="), ("300,200", "6+1 =")];
    let read =
        deck(&boxes.map(|(place, words)| shape(place, &format!("<p>«{words}»</p>"))).concat(), Settings::default());
    assert!(read.contains("<p>2+3 = 5</p><p>4+4 =</p><p>6+1 =</p>"), "{read}");
}

#[test]
fn white_text_is_left_out_unless_something_is_painted() {
    let words =
        shape("0,0", r#"<p>«It is»<r><rPr><solidFill><srgbClr val="FFFFFF"/></solidFill></rPr><t> seven</t></r></p>"#);
    assert!(deck(&words, Settings::default()).contains("<p>It is</p>"));
    let on_blue = words.replace("</spPr>", r#"<solidFill><srgbClr val="0000FF"/></solidFill></spPr>"#);
    assert!(deck(&on_blue, Settings::default()).contains("seven"));
}
