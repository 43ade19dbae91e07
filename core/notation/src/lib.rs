//! A formula as MathML and as LaTeX.

mod alphabets;
mod latex;
mod latex_text;
mod mathml;

pub use alphabets::styled;
pub use latex::latex;
pub use latex_text::latex_text;
pub use mathml::{Dialect, MATHML_NAMESPACE, mathml, mathml_content};
