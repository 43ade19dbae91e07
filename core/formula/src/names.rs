//! The names of functions.

use mathlift_symbols::{FUNCTIONS_WITH_LIMITS, LATEX_FUNCTIONS};

/// Names in common use that LaTeX has no command for, and that are no words of prose.
const OTHERS: &[&str] = &[
    "mod", "tr", "Tr", "Re", "Im", "sgn", "lcm", "rank", "diag", "Hom", "Ext", "Tor", "Aut", "End", "Gal", "Spec",
    "Var", "Cov", "erf", "sech", "csch", "arccot", "arsinh", "arcosh", "artanh", "grad", "div", "curl", "supp",
    "coker", "ord", "Res", "id",
];

pub fn is_function_name(name: &str) -> bool {
    LATEX_FUNCTIONS.contains(&name) || FUNCTIONS_WITH_LIMITS.contains(&name) || OTHERS.contains(&name)
}
