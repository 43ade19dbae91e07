use std::fs;

use insta::assert_snapshot;
use mathlift_document::import::Folder;
use mathlift_document::{Document, sample};
use mathlift_latex::{read_latex, read_markdown};

type Reader = fn(&str, &Folder) -> Result<Document, String>;

/// The source's folder holds `part.tex`, and beside that folder are `secret.tex` and `secret.png`.
fn read(reader: Reader, source: &str) -> String {
    let outer = tempfile::tempdir().unwrap();
    fs::create_dir(outer.path().join("in")).unwrap();
    for (name, text) in
        [("in/case", source), ("in/part.tex", "Included."), ("secret.tex", "classified"), ("secret.png", "")]
    {
        fs::write(outer.path().join(name), text).unwrap();
    }
    match reader(source, &Folder::of(&outer.path().join("in/case")).unwrap()) {
        Ok(document) => sample::body(&document),
        Err(cause) => format!("Refused: {cause}"),
    }
}

fn latex(source: &str) -> String {
    read(read_latex, source)
}

fn markdown(source: &str) -> String {
    read(read_markdown, source)
}

#[test]
fn macros_are_expanded_and_files_included() {
    assert_snapshot!(latex(r"\newcommand{\sq}[1]{#1^2}\input{part} Let $\sq{x}$ cost \$5 in a caf\'e."), @"<p>Included. Let <formula><scripts><i>x</i><above><n>2</n></above></scripts></formula> cost $5 in a café.</p>");
}

#[test]
fn references_get_their_numbers_even_from_ahead() {
    assert_snapshot!(latex(r"\section{Sums}See \eqref{e}. \begin{equation}a=b,\label{e}\end{equation}"), @r#"
    <heading id="section-1" level="1">1 Sums</heading>
    <p>See <link to="equation-2">(1)</link>.</p>
    <display><row id="equation-2" punctuation=","><formula><group><i>a</i><o>=</o><i>b</i></group></formula><label>(1)</label></row></display>
    "#);
}

#[test]
fn theorems_share_a_counter() {
    let source = r"\newtheorem{thm}{Theorem}\newtheorem{lem}[thm]{Lemma}\begin{thm}A.\end{thm}\begin{lem}B.\end{lem}";
    assert_snapshot!(latex(source), @r#"
    <statement id="theorem-1" kind="theorem"><label><w style="bold">Theorem</w> <w style="bold">1.</w></label>
    <p>A.</p>
    </statement>
    <statement id="lemma-2" kind="theorem"><label><w style="bold">Lemma</w> <w style="bold">2.</w></label>
    <p>B.</p>
    </statement>
    "#);
}

#[test]
fn lists_are_counted_by_their_depth() {
    assert_snapshot!(latex(r"\begin{enumerate}\item One\begin{enumerate}\item Inner\end{enumerate}\item Two\end{enumerate}"), @r#"
    <list><item id="item-1"><label>1.</label>
    <p>One</p>
    <list><item id="item-2"><label>(a)</label>
    <p>Inner</p>
    </item></list>
    </item><item id="item-3"><label>2.</label>
    <p>Two</p>
    </item></list>
    "#);
}

#[test]
fn cells_span() {
    assert_snapshot!(latex(r"\begin{tabular}{cc}\multicolumn{2}{c}{Top}\\\hline 1 & 2\end{tabular}"), @r#"
    <table><row><cell header="true" columns="2">Top</cell></row>
    <row><cell>1</cell><cell>2</cell></row>
    </table>
    "#);
}

#[test]
fn numbers_are_whole() {
    assert_snapshot!(latex(r"$2.5^2$ $10,000$ $(50,100)$ $1{,}5$ $x=.5$"), @r#"<p><formula><scripts><n>2.5</n><above><n>2</n></above></scripts></formula> <formula><n>10,000</n></formula> <formula><fenced open="(" close=")"><group><n>50</n><o>,</o><n>100</n></group></fenced></formula> <formula><n>1,5</n></formula> <formula><group><i>x</i><o>=</o><n>.5</n></group></formula></p>"#);
}

#[test]
fn an_unknown_command_is_a_gap_with_its_line() {
    assert_snapshot!(latex("One.\n\nTwo \\mystery{three}.\n\nFour $x+\\enigma$."), @r"
    <p>One.</p>
    <p>Two <gap>the command \mystery on line 3 is not known</gap>three.</p>
    <p>Four <formula><group><i>x</i><o>+</o><unread/></group></formula><gap>the command \enigma on line 5 is not known</gap>.</p>
    ");
}

#[test]
fn a_character_that_xml_cannot_hold_is_left_out_of_a_formula() {
    assert_snapshot!(latex("Let $x\u{ffff}$ and $\\frac{\u{ffff}$ be."), @r"<p>Let <formula><i>x</i></formula> and <formula><unread/></formula><gap>the formula \frac {$ be. on line 1 cannot be read, as it is not valid LaTeX: Unexpected end of input in a macro argument</gap><gap>the formula that starts on line 1 is not closed</gap></p>");
}

#[test]
fn nothing_outside_the_folder_is_included() {
    assert_snapshot!(latex(r"Start \input{../secret}"), @"<p>Start <gap>the file ../secret, included on line 1, is outside the document’s folder</gap></p>");
    assert_snapshot!(markdown("![](../secret.png)"), @"<gap>the picture ../secret.png is outside the document’s folder</gap>");
}

#[test]
fn endless_input_is_refused() {
    assert_snapshot!(latex(r"\def\a{\a\a}\a"), @"Refused: a macro on line 1 expands without end");
    assert_snapshot!(markdown(&(">".repeat(5000) + " x")), @"Refused: it is nested more than 100 deep");
}

#[test]
fn markdown_has_formulas_in_either_kind_of_fence() {
    assert_snapshot!(markdown("Let $x^2$ and \\(y\\) cost \\$5.\n\n$$\\frac{a}{b}$$"), @"
    <p>Let <formula><scripts><i>x</i><above><n>2</n></above></scripts></formula> and <formula><i>y</i></formula> cost $5.</p>
    <display><row><formula><fraction><i>a</i><i>b</i></fraction></formula></row></display>
    ");
}

#[test]
fn markdown_has_tables_and_footnotes() {
    assert_snapshot!(markdown("So[^n]\n\n| a | b |\n|---|---|\n| 1 | 2 |\n\n[^n]: Why."), @r#"
    <p>So<note-mark to="fn-n">1</note-mark></p>
    <table><row><cell header="true">a</cell><cell header="true">b</cell></row>
    <row><cell>1</cell><cell>2</cell></row>
    </table>
    <footnote id="fn-n"><item><label>1</label>
    <p>Why.</p>
    </item></footnote>
    "#);
}
