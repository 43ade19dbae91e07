use std::fs;

use insta::assert_snapshot;
use mathlift_document::import::Folder;
use mathlift_document::sample;
use mathlift_latex::read_latex;

const BOOKS: &str = r#"@string{ams = "Bull. AMS"}
    @book{knuth, author = {Knuth, Donald E.}, title = {The {\TeX}book}, publisher = "Addison" # "-Wesley", year = 1984}
    @article{erdos, author = {Paul Erd{\H o}s and Mark Kac}, title = {On $\pi$}, journal = ams, year = {1946}, pages = {1--9}}
    @misc{unused, title = {Never cited}}"#;

/// The source's folder holds `part.tex` and `books.bib`, and beside that folder is `secret.tex`.
fn latex(source: &str) -> String {
    let outer = tempfile::tempdir().unwrap();
    fs::create_dir(outer.path().join("in")).unwrap();
    for (name, text) in
        [("in/case", source), ("in/part.tex", "Included."), ("in/books.bib", BOOKS), ("secret.tex", "classified")]
    {
        fs::write(outer.path().join(name), text).unwrap();
    }
    match read_latex(source, "case", &Folder::of(&outer.path().join("in/case")).unwrap()) {
        Ok(document) => sample::body(&document),
        Err(cause) => format!("Refused: {cause}"),
    }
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
}

#[test]
fn endless_input_is_refused() {
    assert_snapshot!(latex(r"\def\a{\a\a}\a"), @"Refused: a macro on line 1 expands without end");
}

const EXAM: &str = r"\begin{document}Score: \numpoints. \begin{questions}
    \question[2] Add: $1 + \fillin[2] = 3$, so \fillin[three]. \begin{solution}[3cm]By counting.\end{solution}
    \uplevel{Now choose.}
    \question Which?\begin{parts}\part[1] Even: \begin{oneparchoices}\choice 1 \CorrectChoice 2\end{oneparchoices}\end{parts}
    \end{questions}\end{document}";

#[test]
fn an_exam_hides_its_answers() {
    assert_snapshot!(latex(&format!(r"\documentclass{{exam}}{EXAM}")));
}

#[test]
fn an_exam_shows_its_answers_when_asked() {
    for preamble in [r"\documentclass[answers]{exam}", r"\documentclass{exam}\printanswers"] {
        let read = latex(&format!("{preamble}{EXAM}"));
        assert!(["By counting.", ">three<", "Correct choice"].iter().all(|answer| read.contains(answer)), "{read}");
        assert!(!read.contains("<blank") && !read.contains("3cm"), "{read}");
    }
}

#[test]
fn blanks_have_many_spellings() {
    let lines =
        [r"\rule{2cm}{0.4pt}", r"\underline{\hspace{2cm}}", r"\underline{\phantom{42}}", r"\makebox[1in]{\hrulefill}"];
    lines
        .iter()
        .for_each(|line| assert_eq!(latex(&format!("A {line} B")), r#"<p>A <blank shape="line"/> B</p>"#, "{line}"));
    for square in [r"\fbox{\phantom{00}}", r"\framebox[1cm]{}", r"\framebox(20,20){}"] {
        assert_eq!(latex(&format!("A {square} B")), r#"<p>A <blank shape="box"/> B</p>"#, "{square}");
    }
    assert_eq!(latex(r"A\rule{0pt}{1cm} \fbox{B}\par\rule{\textwidth}{1pt}\vspace{5cm}"), "<p>A B</p>");
}

#[test]
fn quantities_are_formulas_in_text_too() {
    assert_eq!(latex(r"\DeclareSIUnit\mile{mi}\qty{3}{\mile} of \ce{O2}"), latex(r"$3\mathrm{mi}$ of $\mathrm{O}_2$"));
}

#[test]
fn bibtex_is_run() {
    let cited = |style: &str| {
        latex(&format!(r"\citet{{knuth}}, \citep[p.~2]{{erdos}}\bibliographystyle{{{style}}}\bibliography{{books}}"))
    };
    assert_snapshot!(cited("plain"));
    assert!(cited("unsrt").starts_with(r#"<p>[<link to="item-1">1</link>]"#));
    assert!(cited("alpha").contains(">Knu84</link>"));
    assert!(cited("plainnat").contains(">Knuth (1984)</link>, (<link to=\"item-1\">Erdős and Kac, 1946</link>, p. 2)"));
    assert!(latex(r"\bibliography{../secret}").contains("<gap>"));
}

#[test]
fn a_false_condition_hides_its_answers() {
    let setting = r"\newcommand{\key}{0}\newcounter{copy}\NewEnviron{sol}{}\excludeversion{teacher}
        \NewDocumentCommand{\hint}{o m}{\IfValueT{#1}{#2}}";
    for hidden in [
        r"\ifnum\key=1 no\fi",
        r"\ifnum\value{copy}<1\relax\else no\fi",
        r"\ifdefined\answers no\ifx\a\b\else no\fi\fi",
        r"\ifx\key\undefined no\fi",
        r"\if0 no\fi",
        r"\ifx\alpha\beta no\fi",
        r"\expandafter\ifx\csname answers\endcsname\relax\else no\fi",
        r"\iffalse\let\ifx\relax no\fi",
        r"\if\relax\detokenize{}\relax\else no\fi",
        r"\newcount\level \level=1 \ifnum\level=2 no\fi",
        r"\ifthenelse{\equal{\key}{1} \OR \NOT \key=0}{no}{}",
        r"\begin{sol}no \begin{center}no\end{center}\end{sol}",
        r"\begin{teacher}no\end{teacher}",
        r"\hint{no}",
    ] {
        assert_eq!(latex(&format!("{setting}Solve. {hidden}")), "<p>Solve.</p>", "{hidden}");
    }
    let shown = r"\NewEnviron{tip}{\emph{\BODY}}\ifnum\key=0 a\else no\fi{} \hint[x]{b} \begin{tip}c\end{tip}";
    assert_eq!(latex(&format!("{setting}{shown}")), latex(r"a b \emph{c}"));
    let undecided = latex(r"\ifnum\year>2000 yes\else nay\fi");
    let in_preamble =
        r"\documentclass{article}\ifodd\value{page}\newcommand{\key}{no}\fi\begin{document}a\end{document}";
    assert!(latex(in_preamble).contains("cannot be decided"));
    assert_eq!(latex(&in_preamble.replace(r"\newcommand{\key}{no}", r"\usepackage{url}")), "<p>a</p>");
    assert!(undecided.contains("cannot be decided") && !undecided.contains("yes") && !undecided.contains("nay"));
}

#[test]
fn a_condition_without_an_end_costs_no_text() {
    let read = latex(r"\ifnum1=2 Solve.");
    assert!(read.contains("Solve.") && read.contains("the end of the condition"), "{read}");
    assert!(latex(r"\newcount\n \n=1 \advance\n by 1 \ifnum\n=2 a\fi").contains("cannot be decided"));
}

#[test]
fn white_on_white_is_left_out_but_not_on_a_colour() {
    assert_eq!(latex(r"Say \textcolor{white}{no}{\color[gray]{1} no\color{black}so}"), "<p>Say so</p>");
    assert_eq!(latex(r"$x=\underline{\textcolor{white}{7}}$"), latex(r"$x=\underline{\qquad}$"));
    assert_eq!(latex(r"\colorbox[rgb]{0,0,1}{\textcolor{white}{Title}} \textcolor{white}{no}"), "<p>Title</p>");
}

#[test]
fn what_no_step_of_a_slide_shows_is_left_out() {
    let slides = |body: &str| latex(&format!(r"\documentclass{{beamer}}\begin{{document}}{body}\end{{document}}"));
    let with_hidden =
        r"\begin{frame}<0>{No}no\end{frame}\begin{frame}\only<0>{no}\invisible{no}\invisible<1>{yes}\end{frame}";
    assert_eq!(slides(with_hidden), slides(r"\begin{frame}yes\end{frame}"));
}

#[test]
fn a_gap_names_no_folder_of_the_author() {
    let read = latex(r"\includegraphics{/home/kim/a.png}\input{C:/Users/kim/b}");
    assert!(read.contains("a.png") && !read.contains("kim"), "{read}");
}

#[test]
fn text_between_columns_joins_their_cells() {
    let read = latex(r"\begin{tabular}{l@{}r@{.}l}a & 3 & 14\end{tabular}");
    assert!(read.contains(r#"<cell>a</cell><cell columns="2">3.14</cell>"#), "{read}");
}
