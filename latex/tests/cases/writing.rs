use insta::assert_snapshot;
use mathlift_document::{Job, Writer, sample};
use mathlift_latex::{LatexWriter, MarkdownWriter};

fn written(writer: impl Writer, extension: &str, blocks: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let job = Job { folder: folder.path(), stem: "case", sources: &[], progress: &() };
    writer.write(&sample::with_body(blocks), &job).unwrap();
    std::fs::read_to_string(job.file(extension)).unwrap()
}

/// Without the preamble.
fn latex(blocks: &str) -> String {
    let source = written(LatexWriter, "tex", blocks);
    source.split_once(r"\begin{document}").unwrap().1.split_once(r"\end{document}").unwrap().0.trim().to_string()
}

fn markdown(blocks: &str) -> String {
    written(MarkdownWriter, "md", blocks)
}

const SIGNS: &str = r"<p>\input{x}, 50% &amp; $5 #1_a^b~ *c* &lt;script&gt;</p>";
const DOUBTS: &str =
    r#"<p>He <w certainty="55">knew</w> <formula certainty="40"><i>x</i></formula> <gap>a blot</gap></p>"#;
const EQUATION: &str = r#"<display><row id="eq" punctuation="."><formula><i>a</i><o>=</o><n>1</n></formula><label>(7)</label></row></display>
    <p>By <link to="eq">(7)</link>, we are done.</p>"#;
const NOTE: &str = r#"<p>So<note-mark to="n"><w>1</w></note-mark></p><footnote id="n"><item><label>1</label><p>Why.</p></item></footnote>"#;
const TABLE: &str =
    r#"<table><row><cell header="true" columns="2">Top</cell></row><row><cell>1</cell><cell>2</cell></row></table>"#;

#[test]
fn text_stays_text() {
    assert_snapshot!(latex(SIGNS), @r"
    \textbackslash{}input\{x\}, 50\% \& \$5 \#1\_a\textasciicircum{}b\textasciitilde{}
    *c* <script>
    ");
    assert_snapshot!(markdown(SIGNS), @r"\\input\{x}, 50% \& \$5 \#1\_a\^b\~ \*c\* \<script\>");
}

#[test]
fn doubts_and_gaps_are_marked() {
    assert_snapshot!(latex(DOUBTS), @r"He knew\doubt{} $x$\doubt{} \added{Missing: a blot}");
    assert_snapshot!(markdown(DOUBTS), @r"He knew\[?\] $x$\[?\] *\[Missing: a blot\]*");
}

#[test]
fn an_equation_keeps_its_printed_number() {
    assert_snapshot!(latex(EQUATION), @r"
    \setcounter{equation}{6}
    \begin{equation}
    a = 1. \label{eq}
    \end{equation}

    By \eqref{eq}, we are done.
    ");
    assert_snapshot!(markdown(EQUATION), @r#"
    <a id="eq"></a>$$a = 1. \tag{7}$$

    By [(7)](#eq), we are done.
    "#);
}

#[test]
fn a_footnote_goes_with_its_mark() {
    assert_snapshot!(latex(NOTE), @r"So\footnote[1]{Why.}");
    assert_snapshot!(markdown(NOTE), @"
    So[^n]

    [^n]: Why.
    ");
}

#[test]
fn cells_keep_their_columns() {
    assert_snapshot!(latex(TABLE), @r"
    \begin{center}
    \begin{tabular}{ll}
    \multicolumn{2}{c}{Top} \\ \hline
    1 & 2 \\
    \end{tabular}
    \end{center}
    ");
    assert_snapshot!(markdown(TABLE), @"
    | Top |  |
    |---|---|
    | 1 | 2 |
    ");
}

#[test]
fn the_preamble_has_only_what_the_text_needs() {
    let blocks = r#"<heading level="1">1. Sums</heading><statement kind="theorem"><label>Lemma 1.</label><p>It holds.</p></statement>"#;
    assert_snapshot!(written(LatexWriter, "tex", blocks), @r"
    \documentclass{article}
    \usepackage[T1]{fontenc}
    \usepackage{lmodern}
    \usepackage{amsthm}
    \newtheorem{lemma}{Lemma}

    \begin{document}

    \section{Sums}

    \begin{lemma}
    It holds.
    \end{lemma}

    \end{document}
    ");
}
