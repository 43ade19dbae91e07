//! Faults that users have met in other recognisers.

use crate::support::{Desk, formulas, outline};

const PROSE: &str = "The next line is the one that matters, and these words only stand around it.";

fn scanned(desk: &Desk, body: &str) -> mathlift_document::Document {
    desk.typeset("set", r"\usepackage{amssymb}", body);
    desk.tool("pdftoppm -r 300 -gray -png set.pdf leaf");
    desk.tool("convert leaf-*.png -compress LZW pages.tif");
    desk.read("pages.tif")
}

#[test]
fn wide_blanks_give_no_more_than_the_ink() {
    let document = scanned(&Desk::new(), &format!(r"{PROSE} \[a = b \qquad\qquad\qquad\qquad c = d\] {PROSE}"));
    assert_eq!(document.all_formulas().iter().map(|formula| formula.math.symbols()).collect::<String>(), "a=b c=d");
}

#[test]
fn pages_that_repeat_are_all_kept() {
    let document =
        scanned(&Desk::new(), &[&format!(r"{PROSE} {PROSE} \[x^2 + y^2 = 1\] {PROSE}")[..]; 3].join(r"\newpage "));
    assert_eq!(formulas(&document), ["x^2 + y^2 = 1"; 3]);
    assert_eq!(outline(&document).concat().matches("matters").count(), 9);
}

#[test]
fn a_leader_before_an_equation_number_is_layout() {
    let line = r"\par\medskip\noindent\hspace{8em}$y = 2x + 1$ \dotfill\ (7)\par\medskip";
    let lines = outline(&scanned(&Desk::new(), &format!("{PROSE} {PROSE}{line} {PROSE}")));
    assert_eq!(lines[1..], ["$$y = 2x + 1$$(7)", PROSE]);
}

#[test]
fn an_unfamiliar_formula_and_all_its_rows_are_kept() {
    let rows = r"\begin{gather*} x \in R^D \\ E = mc^3 \\ a^2 + b^2 = c^5 \\ e^{i\pi} + 7 = 0 \end{gather*}";
    let document = scanned(&Desk::new(), &format!("{PROSE} {rows} {PROSE}"));
    assert_eq!(formulas(&document), [r"x \in R^D", "E = mc^3", "a^2 + b^2 = c^5", r"e^{i\pi} + 7 = 0"]);
}
