use insta::assert_snapshot;
use mathlift_document::{Document, Job, Writer, sample};
use mathlift_html::HtmlWriter;
use scraper::{Html, Selector};

pub fn page(document: &Document) -> String {
    let folder = tempfile::tempdir().unwrap();
    let job = Job { folder: folder.path(), stem: "case", sources: &[], progress: &() };
    HtmlWriter.write(document, &job).unwrap();
    std::fs::read_to_string(job.file("html")).unwrap()
}

/// What is in `body`, but for the heading that names the file.
fn written(blocks: &str) -> String {
    let page = page(&sample::with_body(blocks)).replace(r#"<h1 class="name" data-generated>case</h1>"#, "");
    page.split_once("<body>").unwrap().1.split_once("</body>").unwrap().0.trim().to_string()
}

fn texts(page: &Html, selector: &str) -> Vec<String> {
    page.select(&Selector::parse(selector).unwrap()).map(|found| found.text().collect()).collect()
}

#[test]
fn text_stays_text() {
    assert_snapshot!(written(r#"<p>&lt;script&gt; &amp; <w style="bold italic">"quoted"</w></p><code>a &lt; b</code>"#), @"
    <main>
    <p>&lt;script&gt; &amp; <b><i>&quot;quoted&quot;</i></b></p>
    <pre>
    a &lt; b</pre>
    </main>
    ");
}

#[test]
fn a_doubt_is_marked_and_explained() {
    assert_snapshot!(written(r#"<p><w certainty="55">knew<or read="n" instead="u"/></w> <formula><unread/></formula> <gap>a blot</gap></p>"#), @r#"
    <main>
    <p class="note" data-generated>Read by machine. [?] follows a word or formula that may be wrong.</p>
    <p><span data-doubt>knew</span><span class="doubt" title="Unsure; n may be u" data-generated>[?]</span> <math data-doubt="" alttext="[unread]"><mtext data-generated="">[unread]</mtext></math> <span class="gap" data-generated>[Missing: a blot]</span></p>
    </main>
    "#);
}

#[test]
fn a_display_keeps_its_number_as_text() {
    assert_snapshot!(written(r#"<display><row id="eq" punctuation=","><formula><fraction><i>a</i><n>2</n></fraction></formula><label>(1)</label></row></display>"#), @r#"
    <main>
    <div><div id="eq" class="equation"><div class="formula"><math display="block" alttext="a over 2"><mfrac><mi>a</mi><mn>2</mn></mfrac></math>,</div><div>(1)</div></div></div>
    </main>
    "#);
}

#[test]
fn headings_and_pages_can_be_gone_to() {
    assert_snapshot!(written(r#"<page-break page="1"/><heading level="1">One</heading><page-break page="2"/><heading level="6">Deep</heading>"#), @r##"
    <nav role="doc-toc" aria-label="Contents" lang="en" data-generated><details><summary>Contents</summary><ul lang="en"><li><a href="#heading_1">One</a><ul lang="en"><li><a href="#heading_2">Deep</a></li></ul></li></ul></details></nav>
    <main>
    <div id="page_1" role="doc-pagebreak" aria-label="1" data-generated>[page 1] </div>
    <h2 id="heading_1">One</h2>
    <div id="page_2" role="doc-pagebreak" aria-label="2" data-generated>[page 2] </div>
    <h6 id="heading_2" aria-level="7">Deep</h6>
    </main>
    <nav role="doc-pagelist" aria-label="Print pages" lang="en" data-generated><details><summary>Print pages</summary><ul><li><a href="#page_1">1</a></li><li><a href="#page_2">2</a></li></ul></details></nav>
    "##);
}

#[test]
fn a_note_and_its_mark_lead_to_each_other() {
    assert_snapshot!(written(r#"<p>So<note-mark to="n"><w>1</w></note-mark></p><footnote id="n"><item><label>1</label><p>Why.</p></item></footnote>"#), @r##"
    <main>
    <p>So<sup><a href="#n" id="mark_n" role="doc-noteref">1</a></sup></p>
    <div id="n" role="doc-footnote"><div><p>1 Why.</p></div><a href="#mark_n" role="doc-backlink" class="note" data-generated>Back to the text</a></div>
    </main>
    "##);
}

#[test]
fn header_cells_have_a_scope() {
    assert_snapshot!(written(r#"<table><row><cell header="true" columns="2">Top</cell></row><row><cell header="true">Side</cell><cell>1</cell></row></table>"#), @r#"
    <main>
    <div class="table" tabindex="0"><table><tr><th colspan="2" scope="col">Top</th></tr><tr><th scope="row">Side</th><td>1</td></tr></table></div>
    </main>
    "#);
}

#[test]
fn a_question_holds_its_parts_blanks_and_marks() {
    assert_snapshot!(written(r#"<question><label>1.</label><p>Add.</p><part doubt="order" certainty="50"><label>(a)</label><p>2 and 2 is <blank shape="box"/></p></part><working-space/><marks>(2)</marks></question>"#), @r#"
    <main>
    <div class="question" role="group" aria-label="1."><p>1. Add.</p><div data-doubt="order"><p class="doubt" data-generated>[Order unsure] </p><div class="part" role="group" aria-label="(a)"><p>(a) 2 and 2 is <span role="img" aria-label="empty box" data-blank data-generated>□</span></p></div></div>
    <p class="note" data-generated>[Room for working]</p>
    <p class="marks">(2)</p>
    </div>
    </main>
    "#);
}

#[test]
fn the_paper_has_every_formula_and_marks_those_in_doubt() {
    let page = Html::parse_document(&page(&sample::document()));
    assert_eq!((texts(&page, "main math").len(), texts(&page, "math[data-doubt]").len()), (16, 2));
    assert_eq!(texts(&page, "span[data-doubt]"), ["knew"]);
    assert!(texts(&page, "script").is_empty());
}

#[test]
fn the_worksheet_marks_blanks_series_and_slide_titles() {
    let page = Html::parse_document(&page(&sample::school()));
    assert_eq!(texts(&page, "[data-blank]"), ["____", "□", "____", "□", "____"]);
    let values = texts(&page, "figure table[data-series][data-generated] tr > *");
    assert_eq!(values, ["hours", "y", "0", "0", "1.5", "4.5", "2", "6"]);
    assert_eq!(texts(&page, ".slide h2"), ["Warming up"]);
    // The second page is in doubt, and so is all that is on it.
    assert_eq!(texts(&page, "[data-doubt] h2"), ["Setting out"]);
}
