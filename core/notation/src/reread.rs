//! Reads LaTeX that was written from a formula and then edited.

use mathlift_document::Math;

use crate::{LatexError, TypedFormula, latex, read_latex};

/// Each is parsed by itself.
const MOST_PARTS: usize = 400;

/// LaTeX cannot say all that the tree can, so the parts that still read as they did in `old` are taken from there.
pub fn read_latex_over(source: &str, old: &Math) -> Result<TypedFormula, LatexError> {
    let mut typed = read_latex(source)?;
    let mut parts = vec![old];
    for at in 0..MOST_PARTS {
        let Some(part) = parts.get(at) else { break };
        parts.extend(part.children());
    }
    let as_read = |part| Some((read_latex(&latex(part)).ok()?.math, part));
    restore(&mut typed.math, &parts.into_iter().take(MOST_PARTS).filter_map(as_read).collect::<Vec<_>>());
    Ok(typed)
}

fn restore(math: &mut Math, known: &[(Math, &Math)]) {
    match known.iter().find(|(read, _)| read == math) {
        Some((_, original)) => *math = (*original).clone(),
        None => math.children_mut().into_iter().for_each(|child| restore(child, known)),
    }
}
