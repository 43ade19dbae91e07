//! Blanks, enclosures and spatial work, in both notations and both ways.

use mathlift_document::{BlankShape, Enclosure, Math, SpatialKind, sample};
use mathlift_notation::{latex, mathml, read_latex, read_mathml};

fn typed(source: &str) -> Math {
    let typed = read_latex(source).unwrap();
    assert!(typed.unknown.is_empty(), "{:?} in {source}", typed.unknown);
    typed.math
}

fn kind(math: Math) -> Option<(SpatialKind, Vec<usize>)> {
    if let Math::Spatial(work) = math { Some((work.kind, work.bars)) } else { None }
}

#[test]
fn the_sample_in_latex() {
    let written: Vec<String> = sample::school().all_formulas().iter().map(|formula| latex(&formula.math)).collect();
    insta::assert_snapshot!(written.join("\n"));
}

#[test]
fn what_we_write_is_read_back_as_the_same_tree() {
    for formula in sample::school().all_formulas() {
        assert_eq!(typed(&latex(&formula.math)), formula.math);
        assert_eq!(read_mathml(&mathml(&formula.math, false)).unwrap(), formula.math);
    }
}

#[test]
fn a_line_or_box_round_nothing_is_a_blank() {
    for source in [r"\underline{\hspace{2cm}}", r"\underline{\phantom{xx}}", r"\underline{\quad}"] {
        assert_eq!(typed(source), Math::Blank(BlankShape::Line));
    }
    assert_eq!(typed(r"\boxed{}"), Math::Blank(BlankShape::Box));
}

#[test]
fn strokes_in_any_direction_cancel_once() {
    let cancelled = Math::Enclosed { body: Math::variable('x').into(), by: Enclosure::Strike };
    assert_eq!([typed(r"\bcancel{x}"), typed(r"\xcancel{x}")], [cancelled.clone(), cancelled.clone()]);
    let crossed = "<math><menclose notation='updiagonalstrike downdiagonalstrike'><mi>x</mi></menclose></math>";
    assert_eq!(read_mathml(crossed).unwrap(), cancelled);
}

#[test]
fn only_rules_that_say_something_make_spatial_work() {
    let array = |columns: &str| kind(typed(&format!(r"\begin{{array}}{{{columns}}} 1&2&3 \\ 4&5&6 \end{{array}}")));
    assert_eq!(array("rr|r"), Some((SpatialKind::Matrix, vec![2])));
    assert_eq!([array("ccc"), array("rrr"), array("c|c|c"), array("|cc|c|")], [None, None, None, None]);
    let cells = "<mtr><mtd><mn>1</mn></mtd><mtd><mn>2</mn></mtd><mtd><mn>3</mn></mtd></mtr>";
    let ruled = read_mathml(&format!("<math><mtable columnlines='none solid'>{cells}</mtable></math>")).unwrap();
    assert_eq!(kind(ruled), Some((SpatialKind::Matrix, vec![2])));
}
