//! Groups of glyphs that stand side by side, as the finders of tables and of noise take them.

pub use mathlift_regions::Run;
use mathlift_symbols::Glyph;

/// Glyphs further apart than this many ems are in different runs.
const WIDEST_BLANK: f32 = 0.9;

pub fn runs<'a>(glyphs: impl IntoIterator<Item = &'a Glyph>, em: f32) -> Vec<Run<'a>> {
    mathlift_regions::runs(glyphs, em, |_, size| WIDEST_BLANK * em.max(size))
}
