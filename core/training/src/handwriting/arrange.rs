//! Measures structure alone: the reader is given each file's true symbols.

use std::path::Path;

use anyhow::Result;
use mathlift_ink::Reader;
use mathlift_notation::mathml;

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
        let doubt = if reading.doubt().is_some() { " data-doubt" } else { "" };
        let page = format!("<p{doubt}>{}</p>", mathml(&reading.candidates[0].0, true));
        std::fs::write(out.join(file.file_name().unwrap_or_default()).with_extension("html"), page)?;
    }
    Ok(())
}
