//! Word documents as word processors save them.

use insta::assert_snapshot;
use mathlift_document::{Block, BlockKind, ShapeKind, plain_text};
use mathlift_office::{Program, Read, Settings};

use crate::support::{self, png, relations, root, shown};

const STYLES: &str = r#"
    <style type="paragraph" styleId="berschrift1"><name val="heading 1"/><pPr><numPr><numId val="4"/></numPr></pPr><rPr><b/></rPr></style>
    <style type="paragraph" styleId="Mine"><name val="Mine"/><basedOn val="berschrift1"/></style>
    <style type="paragraph" styleId="Caption"><name val="caption"/></style>
    <style type="character" styleId="Answer"><name val="Answer"/><rPr><vanish/></rPr></style>"#;
const NUMBERING: &str = r#"
    <abstractNum abstractNumId="0">
      <lvl ilvl="0"><start val="1"/><numFmt val="decimal"/><lvlText val="%1."/></lvl>
      <lvl ilvl="1"><start val="1"/><numFmt val="lowerLetter"/><lvlText val="%1(%2)"/></lvl></abstractNum>
    <abstractNum abstractNumId="1"><lvl ilvl="0"><numFmt val="bullet"/><lvlText val="&#xF0B7;"/><rPr><rFonts ascii="Symbol"/></rPr></lvl></abstractNum>
    <abstractNum abstractNumId="2"><lvl ilvl="0"><start val="4"/><numFmt val="upperRoman"/><lvlText val="Unit %1"/></lvl></abstractNum>
    <num numId="1"><abstractNumId val="0"/></num>
    <num numId="2"><abstractNumId val="0"/><lvlOverride ilvl="0"><startOverride val="7"/></lvlOverride></num>
    <num numId="3"><abstractNumId val="1"/></num><num numId="4"><abstractNumId val="2"/></num>"#;
const CHART: &str = r#"<chart><plotArea><barChart><barDir val="col"/><ser>
    <cat><strCache><pt idx="0"><v>red</v></pt><pt idx="1"><v>blue</v></pt></strCache></cat>
    <val><numCache><pt idx="0"><v>3</v></pt><pt idx="1"><v>4.5</v></pt></numCache></val></ser></barChart></plotArea></chart>"#;

fn read(body: &str) -> Read {
    let kinds = [
        ("styles", "styles.xml"),
        ("numbering", "numbering.xml"),
        ("footnotes", "notes.xml"),
        ("image", "a.png"),
        ("chart", "chart.xml"),
        ("out", "../../a.png"),
    ];
    let parts = [
        ("word/document.xml", root("document", &format!("<body>{body}</body>"))),
        ("word/_rels/document.xml.rels", relations(&kinds)),
        ("word/styles.xml", root("styles", STYLES)),
        ("word/numbering.xml", root("numbering", NUMBERING)),
        ("word/notes.xml", root("footnotes", r#"<footnote id="5"><p><r><footnoteRef/></r>« Why.»</p></footnote>"#)),
        ("word/chart.xml", root("chartSpace", CHART)),
        ("word/a.png", png()),
    ];
    support::read(Program::Word, &parts, Settings::default())
}

fn text(body: &str) -> String {
    shown(&read(body).document)
}

fn item(list: u32, level: u8, words: &str) -> String {
    format!(r#"<p><pPr><numPr><ilvl val="{level}"/><numId val="{list}"/></numPr></pPr>«{words}»</p>"#)
}

fn field(code: &str, result: &str) -> String {
    let mark = |kind| format!(r#"<r><fldChar fldCharType="{kind}"/></r>"#);
    format!("{}{code}{}{result}{}", mark("begin"), mark("separate"), mark("end"))
        .replace('‹', "<r><instrText>")
        .replace('›', "</instrText></r>")
}

fn drawing(place: &str, identity: &str, content: &str) -> String {
    let (holder, position) = match place.split_once(',') {
        Some((x, y)) => (
            "anchor",
            format!(
                "<positionH><posOffset>{x}0000</posOffset></positionH><positionV><posOffset>{y}0000</posOffset></positionV>"
            ),
        ),
        None => ("inline", String::new()),
    };
    let frame = format!(r#"{position}<extent cx="1000000" cy="1000000"/><docPr {identity}/>"#);
    format!(
        "<r><drawing><{holder}>{frame}<graphic><graphicData>{content}</graphicData></graphic></{holder}></drawing></r>"
    )
}

#[test]
fn numbers_count_as_word_prints_them() {
    let items = [
        item(1, 0, "a"),
        item(1, 1, "b"),
        item(1, 1, "c"),
        "<p>«d»</p>".into(),
        item(1, 0, "e"),
        item(1, 1, "f"),
        item(2, 0, "g"),
        item(3, 0, "h"),
    ];
    let labels: Vec<String> =
        text(&items.concat()).split("<label>").skip(1).map(|rest| rest.split('<').next().unwrap().into()).collect();
    assert_eq!(labels, ["1.", "1(a)", "1(b)", "2.", "2(a)", "7.", "•"]);
    assert_snapshot!(text(&items[..3].concat()), @"<list><item><label>1.</label><p>a</p><list><item><label>1(a)</label><p>b</p></item><item><label>1(b)</label><p>c</p></item></list></item></list>");
}

#[test]
fn a_heading_is_known_by_its_styles_name_or_else_by_its_look() {
    assert_snapshot!(text(r#"<p><pPr><pStyle val="Mine"/></pPr>«Sums»</p>"#), @r#"<heading level="1">Unit IV Sums</heading>"#);
    let bold = |size, words| format!(r#"<p><r><rPr><b/><sz val="{size}"/></rPr><t>{words}</t></r></p>"#);
    let plain = r#"<p><r><rPr><sz val="22"/></rPr><t>Most of the text is set so, in lines that are longer than the others.</t></r></p>"#;
    assert_snapshot!(text(&[&bold(36, "Fractions"), plain, &bold(22, "Adding"), &bold(22, "Show your work."), plain].concat()), @r#"
    <title>Fractions</title>
    <p>Most of the text is set so, in lines that are longer than the others.</p>
    <heading level="1">Adding</heading>
    <p><w style="bold">Show</w> <w style="bold">your</w> <w style="bold">work.</w></p>
    <p>Most of the text is set so, in lines that are longer than the others.</p>
    "#);
}

#[test]
fn changes_are_accepted_and_hidden_things_stay_out() {
    let read = read(concat!(
        r#"<p><pPr><rPr><del/></rPr></pPr>«It »<del><r><delText>was</delText></r></del><ins>«is»</ins></p>"#,
        r#"<p>« 4»<r><rPr><rStyle val="Answer"/></rPr><t>KEY</t></r><r><rPr><color val="FFFFFF"/></rPr><t>KEY</t></r><r><commentReference/></r></p>"#,
        r#"<p><m:oMath><m:f><m:num><m:r><rPr><vanish/></rPr><m:t>1</m:t></m:r></m:num><m:den/></m:f></m:oMath></p>"#,
        r#"<p><pPr><numPr><numId val="1"/></numPr><rPr><vanish/></rPr></pPr><r><rPr><vanish/></rPr><t>KEY</t></r></p>"#,
    ));
    assert_eq!((&shown(&read.document)[..], &read.omissions[..]), ("<p>It is 4</p>", &["comments", "hidden text"][..]));
}

#[test]
fn symbol_fonts_give_the_signs_that_they_show() {
    let symbols = r#"<r><rPr><rFonts ascii="Symbol"/></rPr><t>p &#xA3;</t></r><r><sym font="Wingdings" char="F0E0"/><sym font="Webdings" char="F041"/></r>"#;
    assert_snapshot!(text(&format!("<p>{symbols}{}</p>", field(r#"‹SYMBOL 179 \f "Symbol"›"#, ""))), @"<p>π ≤→<gap>a sign of a symbol font is not known</gap>≥</p>");
}

#[test]
fn fields_give_their_equations_blanks_and_results() {
    let squared = r#"‹ EQ \f(x›<r><rPr><vertAlign val="superscript"/></rPr><instrText>2</instrText></r>‹,3)›"#;
    assert_snapshot!(text(&format!("<p>«So »{}« is »{}« on »{}</p>", field(squared, ""), field("‹FORMTEXT›", "«   »"), field("‹DATE›", "«Monday»"))), @r#"<p>So <formula><fraction><scripts><i>x</i><above><n>2</n></above></scripts><n>3</n></fraction></formula> is <blank shape="line"/> on Monday</p>"#);
}

#[test]
fn an_equation_alone_is_a_display_with_its_number() {
    let number = field(&format!(r"‹ MACROBUTTON MTPlaceRef \* MERGEFORMAT (›{}‹)›", field("‹SEQ MTEqn›", "‹3›")), "");
    let math = "<m:oMath><m:r><m:t>x=1. </m:t></m:r></m:oMath>";
    assert_snapshot!(text(&format!("<p><r><tab/></r>{math}<r><tab/></r>{number}</p><p>«So »{math}«Next»</p>")), @r#"
    <display><row punctuation="."><formula><group><i>x</i><o>=</o><n>1</n></group></formula><label>(3)</label></row></display>
    <p>So <formula><group><i>x</i><o>=</o><n>1</n></group></formula>. Next</p>
    "#);
}

#[test]
fn an_equation_object_without_data_is_marked() {
    assert_snapshot!(text(r#"<p>«So »<r><object><OLEObject ProgID="Equation.3" r:id="image"/></object></r></p>"#), @r#"<p>So <formula certainty="50"><unread/></formula></p>"#);
}

#[test]
fn tabs_part_choices_and_draw_blanks() {
    let ruled = r#"<p>«Name»<r><rPr><u val="single"/></rPr><tab/><tab/></r>« and »<r><rPr><u val="single"/></rPr><t>a      </t></r></p>"#;
    assert_snapshot!(text(&format!("<p>«A. 5»<r><tab/></r>«B. 6»</p>{ruled}")), @r#"
    <p>A. 5</p>
    <p>B. 6</p>
    <p>Name<blank shape="line"/> and <w style="underlined">a</w><blank shape="line"/></p>
    "#);
}

#[test]
fn merged_cells_span_and_a_table_without_rules_may_only_place_text() {
    let rules = r#"<tblPr><tblBorders><top val="single"/></tblBorders></tblPr>"#;
    let rows = r#"<tr><trPr><tblHeader/></trPr><tc><tcPr><gridSpan val="2"/></tcPr><p>«a»</p></tc></tr>
        <tr><tc><tcPr><vMerge val="restart"/></tcPr><p>«b»</p></tc><tc><p>«c»</p></tc></tr>
        <tr><tc><tcPr><vMerge/></tcPr><p/></tc><tc><p>«d»</p></tc></tr><tr><trPr><del/></trPr><tc><p>«gone»</p></tc></tr>"#;
    let layout =
        "<tbl><tr><tc><p>«(a)»</p></tc><tc><p>«one»</p></tc><tc><p>«(b)»</p></tc><tc><p>«two»</p></tc></tr></tbl>";
    assert_snapshot!(text(&format!(r#"<p><pPr><pStyle val="Caption"/></pPr>«Table 1»</p><tbl>{rules}{rows}</tbl>{layout}"#)), @r#"
    <table><caption>Table 1</caption><row><cell header="true" columns="2">a</cell></row><row><cell rows="2">b</cell><cell>c</cell></row><row><cell>d</cell></row></table>
    <p>(a) one</p>
    <p>(b) two</p>
    "#);
}

#[test]
fn a_page_break_counts_once_and_follows_its_footnotes() {
    let body = r#"<p>«a»<r><footnoteReference id="5"/></r></p><p><r><br type="page"/></r></p>
        <p><r><lastRenderedPageBreak/><t>b </t><lastRenderedPageBreak/><t>c</t></r></p><sectPr><pgNumType start="9"/></sectPr>"#;
    let document = read(body).document;
    assert_eq!((0..3).map(|page| document.page_label(page)).collect::<Vec<_>>(), ["9", "10", "11"]);
    assert_snapshot!(shown(&document), @r#"
    <page-break page="1"/>
    <p>a<note-mark to="footnote-5">1</note-mark></p>
    <footnote id="footnote-5"><item><label>1</label><p>Why.</p></item></footnote>
    <page-break page="2"/>
    <p>b <page-break page="3"/>c</p>
    "#);
}

#[test]
fn a_picture_is_cropped_and_keeps_only_its_authors_words() {
    let picture = |identity, id| {
        format!(
            "<p>{}</p>",
            drawing("", identity, &format!(r#"<pic><blip r:embed="{id}"/><srcRect r="50000"/></pic>"#))
        )
    };
    let body = [
        picture(r#"descr="A bar""#, "image"),
        picture(r#"descr="A cat. Description automatically generated""#, "image"),
        picture("", "out"),
    ];
    let document = read(&body.concat()).document;
    assert_snapshot!(shown(&document), @r#"
    <figure><alternative>A bar</alternative></figure>
    <figure></figure>
    <gap>a picture is only linked, and is not in the file</gap>
    "#);
    let BlockKind::Figure(figure) = &document.blocks[0].kind else { panic!() };
    assert_eq!(image::load_from_memory(&figure.image.bytes).unwrap().into_luma8().into_raw(), [0; 16]);
}

#[test]
fn a_text_box_is_read_once_after_its_paragraph() {
    let content = "<txbxContent><p>«Remember to check every answer twice.»</p></txbxContent>";
    let shape =
        format!(r#"<wsp><spPr><prstGeom prst="rect"/><ln><solidFill/></ln></spPr><txbx>{content}</txbx></wsp>"#);
    let (new, old) = (
        drawing("0,0", "", &shape),
        format!(r#"<r><pict><rect style="position:absolute"><textbox>{content}</textbox></rect></pict></r>"#),
    );
    let both = text(&format!(
        r#"<p>«One »<AlternateContent><Choice Requires="wps">{new}</Choice><Fallback>{old}</Fallback></AlternateContent>«two.»</p>"#
    ));
    assert_snapshot!(both, @r#"
    <p>One two.</p>
    <container kind="box"><p>Remember to check every answer twice.</p></container>
    "#);
    assert_eq!(text(&format!("<p>«One »{old}«two.»</p>")), both);
}

#[test]
fn shapes_that_touch_are_one_figure_with_their_labels() {
    let triangle = drawing(
        "0,0",
        r#"descr="A ramp""#,
        r#"<wsp><spPr><prstGeom prst="rtTriangle"/><ln><solidFill/></ln></spPr></wsp>"#,
    );
    let label = drawing("0,60", "", "<wsp><txbx><txbxContent><p>«4 cm»</p></txbxContent></txbx></wsp>");
    let document = read(&format!("<p>«Find the area.»{triangle}{label}</p>")).document;
    let [_, Block { kind: BlockKind::Figure(figure), .. }] = &document.blocks[..] else {
        panic!("{}", shown(&document))
    };
    let words: Vec<String> = figure.all_lettering().into_iter().map(plain_text).collect();
    assert_eq!((figure.alternative.as_deref(), &words[..]), (Some("A ramp"), &["4 cm".to_string()][..]));
    assert!(
        figure
            .scene
            .as_ref()
            .unwrap()
            .shapes
            .iter()
            .any(|shape| shape.kind == ShapeKind::Polygon && shape.points.len() == 3)
    );
}

#[test]
fn a_chart_keeps_its_exact_values() {
    let document = read(&format!("<p>{}</p>", drawing("", "", r#"<chart r:id="chart"/>"#))).document;
    let BlockKind::Figure(figure) = &document.blocks[0].kind else { panic!("{}", shown(&document)) };
    assert_eq!(figure.scene.as_ref().unwrap().series[0].values, [["red", "3"], ["blue", "4.5"]]);
}

#[test]
fn a_raised_digit_of_full_size_is_an_exponent_and_a_white_answer_leaves_its_line() {
    let run = |format: &str, text: &str| format!("<r><rPr>{format}</rPr><t>{text}</t></r>");
    let line = |runs: String| shown(&read(&format!("<p>«Find 5»{runs}</p>")).document);
    assert_eq!(line(run(r#"<position val="6"/>"#, "2")), line(run(r#"<vertAlign val="superscript"/>"#, "2")));
    let answered = line(run(r#"<color val="FFFFFF"/><u val="single"/>"#, "7"));
    assert!(answered.contains("<blank") && !answered.contains('7'), "{answered}");
}

#[test]
fn a_white_answer_in_a_cell_shows_only_on_shading() {
    let white = r#"<p><r><rPr><color val="FFFFFF"/></rPr><t>seven</t></r></p>"#;
    let row =
        |shading: &str| format!("<tbl><tr><tc><p>«3 and 4»</p></tc><tc><tcPr>{shading}</tcPr>{white}</tc></tr></tbl>");
    assert!(!shown(&read(&row("")).document).contains("seven"));
    assert!(shown(&read(&row(r#"<shd val="clear" fill="000080"/>"#)).document).contains("seven"));
}
