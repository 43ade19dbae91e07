use mathlift_document::{Face, Math, sample};
use mathlift_markup::Xml;
use mathlift_notation::{Dialect, latex, latex_text, styled, write_mathml};

fn written(math: &Math, dialect: Dialect) -> String {
    let mut out = Xml::default();
    write_mathml(&mut out, "math".into(), math, dialect);
    out.finish()
}

#[test]
fn latex_reads_as_an_author_would_type_it() {
    let written: Vec<String> = sample::document().all_formulas().iter().map(|formula| latex(&formula.math)).collect();
    for wanted in [
        r"S_n \in \mathbb{N}",
        r"\sqrt{a^2 + 0.25} \leq \sqrt[3]{\alpha}",
        r"\bar{x} = \log y'",
        r"\sum_{k=1}^n k^2 = \frac{n(n + 1)(2n + 1)}{6}",
        r"|x| = \begin{cases} x & \text{if }x \geq 0 \\ -x & \text{otherwise} \end{cases}",
        r"\binom{n}{2} + \text{[unread]}",
    ] {
        assert!(written.iter().any(|found| found == wanted), "{wanted} is not among {written:#?}");
    }
}

#[test]
fn text_stays_text() {
    assert_eq!(
        latex_text(r"\input{x} 5% $a_b^c ~#&"),
        r"\textbackslash{}input\{x\} 5\% \$a\_b\textasciicircum{}c \textasciitilde{}\#\&"
    );
    assert_eq!(latex_text("a--b é α 中"), r"a-{}-b é \ensuremath{\alpha} [U+4E2D]");
    assert_eq!(latex(&Math::Function("a}\\b".into())), r"\operatorname{a\}\backslash b}");
    assert_eq!(written(&Math::Text("<b>&".into()), Dialect::Core), "<math><mtext>&lt;b&gt;&amp;</mtext></math>");
}

#[test]
fn faces_are_characters_on_the_web_and_attributes_in_daisy() {
    let reals = Math::Identifier("R".into(), Face::Blackboard);
    assert_eq!(written(&reals, Dialect::Core), "<math><mi>ℝ</mi></math>");
    assert_eq!(written(&reals, Dialect::Daisy), "<math><m:mi mathvariant=\"double-struck\">R</m:mi></math>");
    let letters = [
        ('g', Face::Fraktur),
        ('A', Face::Script),
        ('π', Face::Bold),
        ('ϕ', Face::BoldItalic),
        ('1', Face::Blackboard),
    ];
    assert_eq!(String::from_iter(letters.map(|(letter, face)| styled(letter, face))), "𝔤𝒜𝛑𝝓𝟙");
}

#[test]
fn every_symbol_with_a_command_reads_back_as_itself() {
    let sources = mathlift_symbols::Symbol::all().iter().map(|symbol| latex(&Math::Operator(symbol.character)));
    for source in sources.filter(|source| source.starts_with('\\') && !source.starts_with(r"\text{")) {
        assert_eq!(latex(&mathlift_notation::read_latex(&source).unwrap().math), source);
    }
}

#[test]
fn an_edit_leaves_the_rest_of_a_formula_as_it_was() {
    let row = |last| {
        let bound = Math::scripts(Math::Function("sup".into()), Some(Math::variable('i')), None);
        Math::Row(vec![bound, Math::Gap, Math::Operator('+'), Math::Operator('ˉ'), Math::variable(last)])
    };
    let edited = latex(&row('q')).replace('q', "y");
    assert_eq!(mathlift_notation::read_latex_over(&edited, &row('q')).unwrap().math, row('y'));
}
