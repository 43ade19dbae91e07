//! Formulas as people and other programs write them.

use insta::assert_snapshot;
use mathlift_notation::{latex, read_latex, read_mathml};

/// Each line of `sources`, read and written again.
fn typed(sources: &str) -> String {
    let again = |source: &str| match read_latex(source) {
        Ok(typed) => latex(&typed.math) + &typed.unknown.concat(),
        Err(error) => error.to_string(),
    };
    sources.trim().lines().map(again).collect::<Vec<_>>().join("\n")
}

fn marked_up(content: &str) -> String {
    latex(&read_mathml(&format!("<math>{content}</math>")).unwrap())
}

#[test]
fn siunitx() {
    assert_snapshot!(typed(
        r"\SI{3}{\metre\per\second}
        \qty[mode=text]{9.81}{m/s^2}
        \num{4.2e6} + \num{-.5} + \num{e-3} + \num{1,5}
        \qty{1.5 +- 0.2 e3}{\kilo\gram\per\cubic\metre}
        \si{\micro\farad} + \unit{\kohm} + \si{kg.m^{-1}}
        \SIrange{10}{20}{\celsius}
        \ang{12;30;} + \qty{5}{\percent}
        \text{at \qty{2}{\cm}}
        \qty{2}{\furlong}
        \pu{75.3 J // mol K}"
    ));
}

#[test]
fn mhchem() {
    assert_snapshot!(typed(
        r"\ce{H2SO4}
        \ce{2H2 + O2 -> 2H2O}
        \ce{CO3^2- + Na+(aq) + Cl-}
        \ce{^{227}_{90}Th + ^14C + ^0_-1e}
        \ce{Ca(OH)2 <=>[\Delta][H2O] [AgCl2]- v}
        \ce{CuSO4*5H2O + 1/2 O2 ^}
        \ce{CH3-CH=CH2 + Fe^{III} + C_nH_{2n+2}}"
    ));
}

#[test]
fn blanks_of_every_spelling() {
    assert_snapshot!(typed(
        r"\square + 3 = \Box
        \frac{\square}{4} = 3 \square 5
        x = \rule{2cm}{0.4pt} + \_\_\_ + ____ + \text{\_\_\_} + \framebox[1cm]{}
        x = \ldots\ldots
        1 + \ldots\ldots + n
        \square ABCD = \Box\phi
        \square"
    ));
}

#[test]
fn augmented_matrices() {
    let expected = typed(r"\left[\begin{array}{cc|c} 1&2&3 \\ 4&5&6 \end{array}\right]");
    for source in [
        r"\left[\begin{array}{@{}*{2}{r}|r@{}} 1&2&3 \\ 4&5&6 \end{array}\right]",
        r"\begin{bmatrix}[cc|c] 1&2&3 \\ 4&5&6 \end{bmatrix}",
        r"\begin{bNiceArray}{cc|c} 1&2&3 \\ 4&5&6 \end{bNiceArray}",
        r"\begin{bmatrix} 1&2&\vline&3 \\ 4&5&\bigm|&6 \end{bmatrix}",
    ] {
        assert_eq!(typed(source), expected, "{source}");
    }
}

#[test]
fn other_commands() {
    assert_snapshot!(typed(
        r"\cancelto{0}{x} + \abs{y} + \dv[2]{f}{x}
        1,\hdots,{\ensuremath{r}\xspace} + \textcircled{1}
        \varlimsup_k a + \boldsymbol{6.5}
        \text{[unread]} + \text{a \ensuremath{\alpha} [U+2726]} + ⅘
        \begin{array}{r} 904 \\ \underline{-371} \\ 533 \end{array}
        \begin{array}{r} 27 \\ 3\overline{)81} \\ \underline{6\phantom{0}} \\ 21 \end{array}"
    ));
}

#[test]
fn elementary_mathml() {
    let sum = "<mstack><mscarries><mn>1</mn><none/></mscarries><mn>47.5</mn><msrow><mo>+</mo><mn>28</mn></msrow><msline/>\
        <mn>75.5</mn></mstack>";
    let borrowed = "<mstack><mscarries><mscarry crossout='updiagonalstrike'><mn>2</mn></mscarry><none/></mscarries>\
        <mn>31</mn></mstack>";
    let division = "<mlongdiv><mn>3</mn><mn>27</mn><mn>81</mn><msgroup position='1' shift='-1'><msgroup><mn>6</mn>\
        <msline/></msgroup><mn>21</mn></msgroup></mlongdiv>";
    assert_snapshot!([sum, borrowed, division].map(marked_up).join("\n"));
}

#[test]
fn what_converters_write() {
    assert_eq!(marked_up("<mn>1</mn><msup><mrow><mn>0</mn></mrow><mn>2</mn></msup>"), "10^2");
    let aligned =
        "<mtable><mtr><mtd columnalign='right'><mi>a</mi></mtd><mtd><mo>=</mo><mn>1</mn></mtd><mtd/></mtr></mtable>";
    assert_eq!(marked_up(aligned), "a = 1");
    let recurring = "<mstack stackalign='right'><msline length='2'/><mn>0.312</mn></mstack>";
    assert_eq!(marked_up(recurring), r"0.3\overline{12}");
    let dotted = "<mstack stackalign='right'><msrow><mo>.</mo><none/><mo>.</mo></msrow><mn>0.4312</mn></mstack>";
    assert_eq!(marked_up(dotted), r"0.4\dot{3}1\dot{2}");
    let content = "<semantics><apply/><annotation encoding='application/x-tex'>x^2</annotation></semantics>";
    assert_eq!(marked_up(content), "x^2");
}

#[test]
fn siunitx_rounds_and_multiplies() {
    let sources = r"\num[round-mode=places, round-precision=2]{-3.14559}
        \num[round-mode=figures,round-precision=2]{1250}
        \num[round-mode=figures]{0.01249}
        \num[round-mode=places]{7}
        \num[round-mode=figures]{9.96}
        \num[round-mode=none]{1.234}
        \num[round-mode=places]{1.234e3}
        \num{2x3}";
    assert_eq!(typed(sources), "-3.15\n1300\n0.012\n7.00\n10\n1.234\n1.23 \\times 10^3\n2 \\times 3");
}

#[test]
fn a_last_row_with_an_empty_last_cell_is_kept() {
    for name in ["pmatrix", "cases", "aligned"] {
        assert!(typed(&format!(r"\begin{{{name}}} 1 & 2 \\ 345 & \end{{{name}}}")).contains("345"), "{name}");
    }
}

#[test]
fn room_for_an_operand_is_a_blank() {
    assert_eq!(typed(r"3+\hspace{1cm}=7"), typed(r"3+\underline{\qquad}=7"));
    assert_eq!(typed(r"2^{\phantom{3}}=8"), typed(r"2^\square=8"));
    assert_eq!(typed(r"\frac{\phantom{3}}{4}"), typed(r"\frac{\square}{4}"));
    assert_eq!(typed(r"\frac{}{A \vdash A}"), r"\frac{}{A \vdash A}");
}
