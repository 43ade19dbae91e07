//! Small equations in each of the three notations, as LaTeX.

use mathlift_document::{Level, Math};
use mathlift_equations::{Equation, field, mathtype, native};

/// A doubt is shown as a question mark in brackets.
fn shown(equation: Equation) -> String {
    let formula = equation.into_formula().unwrap();
    mathlift_notation::latex(&formula.math) + if formula.reading.doubt.is_some() { " [?]" } else { "" }
}

/// Fails unless the equation has the tree of this LaTeX.
#[track_caller]
fn assert_reads(equation: Equation, latex: &str) {
    let wanted = mathlift_notation::read_latex(latex).unwrap().math;
    assert_eq!(shown(equation), mathlift_notation::latex(&wanted));
}

/// Each «text» stands for a run.
fn omml(content: &str) -> Equation {
    let content = content.replace('«', "<r><t>").replace('»', "</t></r>");
    let text =
        format!(r#"<oMath xmlns="http://schemas.openxmlformats.org/officeDocument/2006/math">{content}</oMath>"#);
    native::read(roxmltree::Document::parse(&text).unwrap().root_element(), &|_| false)
}

#[test]
fn native_runs_are_divided_as_print_divides_them() {
    assert_reads(omml("«1»«2.5𝑥-sinx»"), r"12.5x-\sin x");
    assert_reads(omml("«2»<sSup><e>«5»</e><sup>«2»</sup></sSup>«+f'(x)+y²»"), "25^2+f'(x)+y^2");
    assert_reads(omml("«P(on time)=abcd»"), r"P(\text{on time})=abcd");
    assert_reads(omml("«x=1 or x=2 3»"), r"x=1\text{ or }x=2\quad 3");
    assert_eq!(omml("«12 000 000»").into_formula().unwrap().math, Math::Number("12 000 000".into()));
}

#[test]
fn native_structures_have_their_defaults() {
    assert_reads(omml("<nary><sub>«0»</sub><sup>«1»</sup><e><d><e>«x»</e></d></e></nary>"), r"\int_0^1(x)");
    assert_reads(omml(r#"<f><fPr><type val="lin"/></fPr><num>«1»</num><den>«n»</den></f>«J»"#), r"\frac1n J");
    assert_reads(
        omml("<acc><e>«x»</e></acc><bar><e>«y»</e></bar><sPre><sub/><sup>«14»</sup><e>«C»</e></sPre>"),
        r"\hat x\underline y{}^{14}C",
    );
    assert_reads(
        omml(r#"«a»<phant><phantPr><show val="0"/></phantPr><e>«b»</e></phant><del>«c»</del><ins>«d»</ins>"#),
        "ad",
    );
}

#[test]
fn two_matrices_with_a_bar_between_are_one() {
    let (left, right) = (
        "<m><mr><e>«1»</e><e>«2»</e></mr><mr><e>«3»</e><e>«4»</e></mr></m>",
        "<m><mr><e>«5»</e></mr><mr><e>«6»</e></mr></m>",
    );
    assert_reads(
        omml(&format!("<d><e>{left}</e><e>{right}</e></d>")),
        r"\left(\begin{array}{cc|c}1&2&5\\3&4&6\end{array}\right)",
    );
}

#[test]
fn an_array_gives_its_lines_and_their_numbers() {
    let lines = omml(
        r#"<eqArr><eqArrPr><maxDist val="1"/></eqArrPr><e>«x&amp;=1#»<d><e>«2.1»</e></d></e><e>«&amp;=y»</e></eqArr>"#,
    )
    .lines;
    let lines: Vec<_> = lines.iter().map(|line| (line.formula.math.symbols(), &line.label[..])).collect();
    assert_eq!(lines, [("x=1".into(), "(2.1)"), ("=y".into(), "")]);
}

fn eq(code: &str) -> Equation {
    field::read(&code.chars().map(|character| (character, Level::Baseline)).collect::<Vec<_>>())
}

#[test]
fn fields_are_read_with_either_separator() {
    assert_reads(eq(r" \f(1,\r(3,x+(1))) + x\s\up6(2) - a\s\do4(n)"), r"\frac1{\sqrt[3]{x+(1)}}+x^2-a_n");
    assert_eq!(eq(r"\F(1,5;2)").into_formula().unwrap().math.children()[0].symbols(), "1,5");
    assert_reads(eq(r"\i\su(k=1,n,k)\x\to(AB)\o(=,/)\x(7)"), r"\sum\limits_{k=1}^n k\overline{AB}\ne\boxed7");
    assert_reads(eq(r"\b\bc\[(\a\co2\hs3(1,2,3,4))"), r"\begin{bmatrix}1&2\\3&4\end{bmatrix}");
}

#[test]
fn a_field_that_is_not_understood_is_in_doubt() {
    for code in [r"\f(1,2", r"\q(1)", r"\o(a,b)", &r"\r(".repeat(5000)] {
        assert!(shown(eq(code)).ends_with("[?]"), "{code}");
    }
}

/// Builds MTEF of version 3 or 5.
struct Mtef(u8);

impl Mtef {
    fn tag(&self, kind: u8, options: u8) -> Vec<u8> {
        if self.0 == 5 { vec![kind, options] } else { vec![kind | options << 4] }
    }

    fn text(&self, text: &str) -> Vec<u8> {
        let variable = 128 + 3;
        text.encode_utf16()
            .flat_map(|code| [self.tag(2, 0), vec![variable], code.to_le_bytes().to_vec()].concat())
            .collect()
    }

    fn line(&self, content: &[u8]) -> Vec<u8> {
        if content.is_empty() { self.tag(1, 1) } else { [&self.tag(1, 0), content, &[0]].concat() }
    }

    fn template(&self, selector: u8, variation: u8, slots: &[&str]) -> Vec<u8> {
        let slots = slots.iter().flat_map(|slot| self.line(&self.text(slot))).collect();
        [self.tag(3, 0), vec![selector, variation, 0], slots, vec![0]].concat()
    }

    fn embellished(&self, letter: u8, kind: u8) -> Vec<u8> {
        let (flag, ending): (u8, &[u8]) = if self.0 == 5 { (1, &[0]) } else { (2, &[0, 0]) };
        [&self.tag(2, flag)[..], &[131, letter, 0], &self.tag(6, 0), &[kind], ending].concat()
    }

    fn whole(&self, parts: &[Vec<u8>]) -> Vec<u8> {
        let header: &[u8] = if self.0 == 5 { b"\x05\x01\x00\x06\x09DSMT6\0\0" } else { &[3, 1, 1, 3, 10] };
        [header, &[10], &self.line(&parts.concat()), &[0]].concat()
    }
}

/// Each with its LaTeX.
fn mathtype_samples() -> Vec<(Vec<u8>, &'static str)> {
    let (old, new) = (Mtef(3), Mtef(5));
    let cells: Vec<u8> = ["1", "2", "3", "4", "5", "6"].iter().flat_map(|cell| new.line(&new.text(cell))).collect();
    let ruled_matrix = [&new.tag(5, 0)[..], &[0, 2, 0, 2, 3, 0, 0x10], &cells, &[0]].concat();
    vec![
        (
            old.whole(&[old.template(14, 0, &["1", "2"]), old.text("+25"), old.template(15, 0, &["", "n"])]),
            r"\frac12+25^n",
        ),
        (
            old.whole(&[old.template(29, 1, &["k", "k=1", "n"]), old.template(11, 0, &["0,1"])]),
            r"\sum\limits_{k=1}^n k[0,1)",
        ),
        (
            old.whole(&[old.embellished(b'x', 17), old.embellished(b'f', 5), old.template(47, 1, &["AB"])]),
            r"\bar x f'\overrightarrow{AB}",
        ),
        (
            new.whole(&[new.template(10, 1, &["27", "3"]), new.template(15, 0x35, &["x", "C", ""])]),
            r"\sqrt[3]{27}\oint_C x",
        ),
        (
            new.whole(&[new.template(28, 1, &["", "14"]), new.text("C\u{f091}"), new.embellished(b'=', 10)]),
            r"{}^{14}C\mathbb R\ne",
        ),
        (
            new.whole(&[new.template(36, 2, &["3"]), new.template(37, 0x1e, &["x"]), new.template(30, 3, &["a", "b"])]),
            r"\cancel3\boxed x\langle a|b\rangle",
        ),
        (
            new.whole(&[new.template(24, 0, &["a+b", "n"]), new.template(14, 0x24, &["f", ""])]),
            r"\underbrace{a+b}_n\overset{f}{\to}",
        ),
        (new.whole(&[ruled_matrix]), r"\begin{array}{cc|c}1&2&3\\4&5&6\end{array}"),
    ]
}

#[test]
fn both_versions_of_mathtype_are_read() {
    for (data, latex) in mathtype_samples() {
        assert_reads(mathtype::read(&data).unwrap(), latex);
    }
}

#[test]
fn what_mathtype_alone_knows_is_in_doubt() {
    let new = Mtef(5);
    let trailing = [new.whole(&[new.text("x")]), new.text("y")].concat();
    for data in [new.whole(&[new.text("x\u{e123}")]), new.whole(&[new.template(99, 0, &["x"])]), trailing] {
        assert!(shown(mathtype::read(&data).unwrap()).ends_with("[?]"));
    }
    assert!(mathtype::read(&new.whole(&[new.template(11, 0, &["1", "2"])])[..24]).is_none());
}

#[test]
fn a_picture_gives_the_equation_in_its_comment() {
    let data = Mtef(5).whole(&[Mtef(5).text("x+1")]);
    let length = (data.len() as u32).to_le_bytes();
    let picture = [&b"..AppsMFCC\x01\0"[..], &length, &length, b"Design Science, Inc.\0", &data, b".."].concat();
    assert_reads(mathtype::read_picture(&picture).unwrap(), "x+1");
}

#[test]
fn damaged_mathtype_gives_a_formula_or_nothing() {
    let (mut random, samples) = (fastrand::Rng::with_seed(1), mathtype_samples());
    let mut read = 0;
    for _ in 0..5000 {
        let mut data = samples[random.usize(..samples.len())].0.clone();
        for _ in 0..random.usize(1..4) {
            let (at, byte) = (random.usize(..data.len()), if random.bool() { random.u8(..40) } else { random.u8(..) });
            if random.bool() { data[at] = byte } else { data.insert(at, byte) }
        }
        read += mathtype::read(&data).and_then(Equation::into_formula).into_iter().count();
    }
    assert!((100..5000).contains(&read), "{read}");
    let new = Mtef(5);
    assert!(mathtype::read(&new.whole(&[[1, 0].repeat(100_000)])).is_none());
    assert!(
        shown(mathtype::read(&new.whole(&[new.template(28, 0, &["", "2"]).repeat(5000)])).unwrap()).ends_with("[?]")
    );
}

#[test]
fn the_formatting_of_a_run_and_a_line_break_keep_numbers_apart() {
    let run = |format: &str, text: &str| format!("<r><rPr>{format}</rPr><t>{text}</t></r>");
    assert_reads(omml(&(run("<strike/>", "3") + "«1»")), r"\cancel{3}1");
    assert_reads(omml(&format!("«x»{}«+1»", run(r#"<vertAlign val="superscript"/>"#, "2"))), "x^2+1");
    assert_reads(omml(&format!("«4»{}«6»", run(r#"<u val="single"/>"#, "5"))), r"4\underline{5}6");
    assert_reads(omml("<sSup><e>«2»</e><sup/></sSup>«=8»"), r"2^{\underline{\qquad}}=8");
    assert_eq!(omml("«x=2»<r><br/></r>«3y=6»").lines.len(), 2);
}
