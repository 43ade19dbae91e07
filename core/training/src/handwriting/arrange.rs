//! Measures structure alone: the reader is given each file's true symbols.

use std::path::Path;

use anyhow::Result;
use mathlift_ink::Reader;
use mathlift_markup::{Markup, Tag, Xml};
use mathlift_notation::{Dialect, write_mathml};

use super::crohme;
use crate::corpus::files_under;

/// Writes a page for each file, such as the scorer takes. A file whose labels cannot be read gets none.
pub fn arrange(crohme: &Path, out: &Path) -> Result<()> {
    let reader = Reader::load(mathlift_ink_weights::READER, mathlift_ink_weights::PRIOR)?;
    std::fs::create_dir_all(out)?;
    for file in files_under(crohme)? {
        let Some((written, _)) = crohme::read(&file)?.pop() else { continue };
        let symbols: Vec<_> = written.tree.classes.into_iter().zip(written.symbols).collect();
        let reading = reader.arrange(&symbols)?;
        let mut page = Xml::html();
        page.element(Tag::new("p").flag_if(reading.doubt().is_some(), "data-doubt"), |page| {
            write_mathml(page, Tag::new("math").with("display", "block"), &reading.candidates[0].0, Dialect::Core)
        });
        std::fs::write(out.join(file.file_name().unwrap_or_default()).with_extension("html"), page.finish())?;
    }
    Ok(())
}
