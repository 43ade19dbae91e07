//! Single formulas, read by the rules.

use mathlift_braille_read::{Code, Edition, Legend};
use mathlift_notation::{latex, read_latex};

fn edition(code: Code, legend: &Legend) -> Edition<'_> {
    Edition { code, is_contracted: true, legend }
}

/// Each line has cells, two blanks or more, and LaTeX.
fn assert_reads(code: Code, table: &str) {
    let legend = Legend::default();
    let wrong = |line: &str| {
        let (cells, print) = line.trim().split_once("  ").unwrap();
        let read = latex(&edition(code, &legend).read(&[cells.to_string()]));
        (read != latex(&read_latex(print.trim()).unwrap().math)).then(|| format!("{cells} gave {read}"))
    };
    assert_eq!(table.trim().lines().filter_map(wrong).collect::<Vec<_>>(), Vec::<String>::new());
}

#[test]
fn nemeth_numerals_letters_and_signs() {
    assert_reads(
        Code::Nemeth,
        r#"
        #7X-41 .K -#8                 7x-41=-8
        #0.25+.5                      0.25+.5
        ,P+.A*.,D                     P+\alpha\cdot\Delta
        _;V+_M                        \mathbf{v}+\mathfrak{m}
        Q /.K #9@*4./2                q\neq 9\times 4\div 2
        U .1: W+-3                    u\geq w\pm 3
        ,S.+,T _"K ,W                 S\cup T\subset W
        COS .?+LN Y                   \cos\theta+\ln y
        M(.K #4)                      m(=4)
        #8&                           8!
        (7, -9)                       (7,-9)
        "#,
    );
}

#[test]
fn a_nemeth_formula_may_stand_in_single_quotes() {
    let read = edition(Code::Nemeth, &Legend::default()).read(&[",8W+7_,0".to_string()]);
    assert_eq!(read.symbols(), "‘w+7’");
}

#[test]
fn nemeth_levels_last_until_an_indicator_or_a_blank() {
    assert_reads(
        Code::Nemeth,
        r#"
        W^7"+1                        w^7+1
        W^7+1                         w^{7+1}
        W7+W;K"                       w_7+w_k
        W^K^^5^+1 .K #0               w^{k^5+1}=0
        Q;J;^3                        q_{j^3}
        W;K^5                         w_k^5
        W'^5                          w'^5
        LOG7 Z                        \log_7 z
        "#,
    );
}

#[test]
fn nemeth_fractions_roots_and_modifiers_nest() {
    assert_reads(
        Code::Nemeth,
        r#"
        ?P+7/Q#                       \frac{p+7}{q}
        ,??5/P#,/9,#                  \frac{\frac{5}{p}}{9}
        #6_?5/7_#                     6\frac{5}{7}
        <5>P+.>Q.]]                   \sqrt[5]{p+\sqrt{q}}
        ".,S%J .K #4<M]J              \sum_{j=4}^{m} j
        "LIM%T $O #7] T               \lim_{t\to 7} t
        !;4^9"TDT                     \int_4^9 t dt
        \P-7\                         |p-7|
        "#,
    );
}

#[test]
fn ueb_modes_decide_what_a_cell_is() {
    assert_reads(
        Code::Ueb,
        r#"
        #GX"-#DA "7 "-#H              7x-41=-8
        #G;A"6#GA                     7a+71
        #J4BE"8#C/G                   0.25\times\frac{3}{7}
        W;9#G"6#A                     w^7+1
        ;;W9<#G"6#A>                  w^{7+1}
        ;;W5K9#E                      w_k^5
        ;;(P"6#G./Q)                  \frac{p+7}{q}
        ;;%9#EP"6%Q++                 \sqrt[5]{p+\sqrt{q}}
        ;;;U _@> W_6#C;'              u\geq w\pm 3
        .A"6,.D                       \alpha+\Delta
        "#,
    );
}

#[test]
fn the_check_passes_over_only_what_braille_does_not_show() {
    let legend = Legend::default();
    let is_same = |one: &str, other: &str| {
        let [one, other] = [one, other].map(|print| read_latex(print).unwrap().math);
        edition(Code::Nemeth, &legend).is_same(&one, &other)
    };
    for (one, other) in [(r"\left(a\right)\,b", "(a)b"), (r"\mathrm{d}x", "dx"), (r"a\cdots b", r"a\ldots b")] {
        assert!(is_same(one, other), "{one}");
    }
    let different = [
        ("x^2+1", "x^{2+1}"),
        ("x_2", "x2"),
        ("ab", "aB"),
        ("v", r"\mathbf{v}"),
        ("a<b", r"a\le b"),
        (r"\frac{a}{b}c", r"\frac{a}{bc}"),
        (r"\sqrt{a}b", r"\sqrt{ab}"),
        (r"\begin{pmatrix}a&b\\c&d\end{pmatrix}", r"\begin{pmatrix}a\\b&c&d\end{pmatrix}"),
    ];
    for (one, other) in different {
        assert!(!is_same(one, other), "{one}");
    }
}
