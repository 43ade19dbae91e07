use insta::assert_snapshot;

use crate::reading::read_with;

fn markdown(source: &str) -> String {
    read_with(mathlift_html::read_markdown, source)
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

#[test]
fn every_way_to_type_a_formula_gives_the_same() {
    for source in ["```math\nx<y\n```", r"\begin{align*}x&<y\end{align*}", "\\[\nx<y\n\\]", "> $$\n> x<y\n> $$"] {
        assert_eq!(markdown(source), markdown("$$x<y$$"), "{source}");
    }
    assert_eq!(markdown("$`x_1`$ *and* $ x_2 $"), markdown(r"\(x_1\) <i>and</i> <span class='math'>x_2</span>"));
    assert_eq!(markdown(r"$\newcommand{\half}{\frac12}$ $\half$"), markdown(r"$\frac12$"));
}

#[test]
fn signs_of_arithmetic_are_no_markup() {
    assert_snapshot!(markdown("2*3*4 is $10-$25 if a<b and c>d, x=___ or `$y$`"), @r#"<p>2*3*4 is $10-$25 if a&lt;b and c&gt;d, <formula><group><i>x</i><o>=</o><blank shape="line"/></group></formula> or <w style="code">$y$</w></p>"#);
}

#[test]
fn html_is_read_and_a_bar_does_not_cut_a_formula() {
    assert_eq!(
        markdown("| a | b |\n|-|-|\n| $|x|$ | 2 |"),
        markdown("<table><tr><th>a<th>b<tr><td>$|x|$<td>2</table>")
    );
}

#[test]
fn a_gap_names_its_line() {
    assert!(markdown("$$\na\n$$\n\n$\\foo$").contains("on line 5"));
    assert_snapshot!(markdown("![](../secret.png)"), @"<gap>the picture ../secret.png is outside the document’s folder</gap>");
    assert_snapshot!(markdown(&(">".repeat(5000) + " x")), @"Refused: it is nested more than 100 deep");
}

#[test]
fn latex_inside_markdown_starts_no_page() {
    let own = r"\begin{tabular}t\DeclareRobustCommand{printpage}[]\ignorespaces\printpage\end{tabular}";
    assert!(!markdown(own).contains("<page"));
}

#[test]
fn arithmetic_that_looks_like_emphasis_or_a_link_keeps_its_signs() {
    for line in ["2**3 + 4**2", "2*(x+1)*3 and -2*-3", "[x+1](x-2)"] {
        assert_eq!(markdown(line), format!("<p>{line}</p>"));
    }
    assert_eq!(markdown("**Q1**(a) go"), markdown("<b>Q1</b>(a) go"));
}

#[test]
fn lines_over_and_under_typed_signs_keep_their_meaning() {
    let over = |inside: &str| format!("<span style='text-decoration: overline'>{inside}</span>");
    assert_eq!(markdown(&format!("So 0.1{}", over("6"))), markdown(r"So $0.1\overline{6}$"));
    assert_eq!(markdown(&format!("√{}", over("x<sup>2</sup>+1"))), markdown(r"$\sqrt{x^2+1}$"));
    assert_eq!(markdown("x <u>&lt;</u> 3 <u>+</u> 2"), "<p>x ≤ 3 ± 2</p>");
    assert!(markdown("<u>x &lt; 3</u>").contains("&lt;"));
    assert_eq!(markdown("In 4<u>7</u>2"), markdown(r"In $4\underline{7}2$"));
}

#[test]
fn white_on_white_is_left_out_but_not_on_a_colour() {
    assert_eq!(markdown("It is <span style='color: #FFF'>7</span><span style='opacity:0'>8</span>"), "<p>It is</p>");
    assert_eq!(markdown("<div style='background: navy'><font color=white>Title</font></div>"), "<p>Title</p>");
    assert_eq!(markdown("A <font color=white><font color=red>sum</font></font>"), "<p>A sum</p>");
    assert_eq!(markdown("A <span style='opacity:0; animation: fade 1s forwards'>sum</span>"), "<p>A sum</p>");
}

#[test]
fn a_short_link_stays_one_and_bold_in_mathematics_is_kept() {
    assert_eq!(markdown("[chapter 2](ch2)"), "<p>chapter 2</p>");
    assert_eq!(markdown("[Ex 1](ex-1)"), "<p>Ex 1</p>");
    assert_eq!(markdown("In 3**4**5"), markdown(r"In $3\mathbf{4}5$"));
    assert_eq!(markdown("So **p** = 2**i** + 3**j**"), markdown(r"So $\mathbf{p}=2\mathbf{i}+3\mathbf{j}$"));
}

#[test]
fn a_formula_takes_the_part_of_its_term_that_is_typed_outside_it() {
    assert_eq!(markdown("Use 24 cm$^3$"), markdown("Use 24 cm<sup>3</sup>"));
    assert_eq!(markdown(r"30$^\circ$, x$^2$, 2$\frac12$, \(-\)5."), markdown(r"$30^\circ$, $x^2$, $2\frac12$, $-5$."));
    assert!(markdown("Smith$^1$ came 1$^{st}$").starts_with("<p>Smith<formula>"));
}

#[test]
fn a_sign_before_a_number_is_no_bullet_and_no_cell_is_lost_unsaid() {
    assert_eq!(markdown("45\n+ 32\n----"), "<p>45 + 32</p>");
    assert!(markdown("2024\n- 5 pupils").contains("<item>"));
    assert!(!markdown("| | a |\n|-|-|\n| x | 1 |").contains("gap"));
    assert!(markdown("1. > 5").contains("&gt; 5"));
    assert!(markdown("| a | b |\n|-|-|\n| P(A|B) | 0.3 |").contains("head: | P(A|B) | 0.3 |</gap>"));
}

#[test]
fn what_html_sets_apart_or_stacks_stays_so() {
    assert_eq!(markdown("<input type=radio>1<input type=radio>2"), "<p>1 2</p>");
    assert_eq!(markdown("<div style='display:flex'><span>4</span><span>9</span></div>"), "<p>4 9</p>");
    assert_eq!(markdown("<span style='margin-right:2em'>4</span>9"), "<p>4 9</p>");
    assert_eq!(markdown("4<span style='padding:0.3em'>7</span>2"), "<p>472</p>");
    let stacked = "<span><span style='display:block;border-bottom:1px solid'>1</span><span>8</span></span>";
    assert_eq!(markdown(&format!("Add 2{stacked}")), markdown(r"Add $2\frac18$"));
    assert_eq!(
        markdown("So <font face=Symbol>p</font> is <span style='font-family:Symbol'>£</span>"),
        "<p>So π is ≤</p>"
    );
}

#[test]
fn an_underlined_term_over_another_is_a_fraction_in_doubt() {
    let read = markdown("<u>3</u> + <u>x + 1</u> =<br>4 8");
    assert!(read.contains("<fraction><n>3</n><n>4</n>") && read.matches("certainty").count() == 2, "{read}");
    for other in ["45<br>+ <u>32</u><br>77", "345<br><u>123</u><br>468", "<u>Q1</u><br>3 + 4", "x = <u>5</u><br>b)"] {
        assert!(!markdown(other).contains("fraction"), "{other}");
    }
}

#[test]
fn a_folded_answer_stays_out_and_a_folded_hint_is_read() {
    assert_eq!(markdown("Solve.\n\n<details><summary>Show answer</summary>Four</details>"), "<p>Solve.</p>");
    assert!(markdown("<details><summary>How to answer</summary>Halve it</details>").contains("Halve it"));
}
