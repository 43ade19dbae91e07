//! The files that an edition is written to.

mod brf;
mod ebraille;
mod pef;
mod proof;

use mathlift_document::{Document, xml};
use sha2::{Digest, Sha256};

pub use brf::BrfWriter;
pub use ebraille::EbrailleWriter;
pub use pef::PefWriter;
pub use proof::ProofWriter;

/// The book's own identifier, or one made from its content.
fn identifier(document: &Document) -> String {
    document.facts.identifier.clone().unwrap_or_else(|| {
        // Where the source lies is no part of the book, and nor is the version of the saved form.
        let content = Document { blocks: document.blocks.clone(), ..Document::default() };
        let hash: String =
            Sha256::digest(xml::save_version_1(&content)).iter().take(16).map(|byte| format!("{byte:02x}")).collect();
        format!("urn:mathlift:{hash}")
    })
}

/// One element of Dublin Core for each value.
fn dublin_core(name: &str, values: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    values
        .into_iter()
        .map(|value| format!("<dc:{name}>{}</dc:{name}>\n", quick_xml::escape::escape(value.as_ref())))
        .collect()
}
