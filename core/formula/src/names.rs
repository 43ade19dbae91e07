//! The names of functions.

use mathlift_symbols::{FUNCTIONS_WITH_LIMITS, LATEX_FUNCTIONS};

/// Names in common use that LaTeX has no command for, and that are no words of prose.
const OTHERS: &[&str] = &[
    "mod", "tr", "Tr", "Re", "Im", "sgn", "lcm", "rank", "diag", "Hom", "Ext", "Tor", "Aut", "End", "Gal", "Spec",
    "Var", "Cov", "erf", "sech", "csch", "arccot", "arsinh", "arcosh", "artanh", "grad", "div", "curl", "supp",
    "coker", "ord", "Res", "id", "cosec",
];

pub fn is_function_name(name: &str) -> bool {
    LATEX_FUNCTIONS.contains(&name) || FUNCTIONS_WITH_LIMITS.contains(&name) || OTHERS.contains(&name)
}

/// Names with limits under them that LaTeX has no command for. Some are two words, with a thin space between.
const OTHERS_WITH_LIMITS: &[&str] = &["argmax", "argmin", "esssup", "essinf", "colim", "plim", "Res"];

pub fn names_with_limits() -> impl Iterator<Item = &'static str> {
    FUNCTIONS_WITH_LIMITS.iter().chain(OTHERS_WITH_LIMITS).copied()
}

pub fn takes_limits(name: &str) -> bool {
    names_with_limits().any(|known| known == name)
}
