use mathlift_document::{Document, xml};
use sha2::{Digest, Sha256};

/// The book's own identifier, or one made from its content.
pub fn identifier(document: &Document) -> String {
    document.facts.identifier.clone().unwrap_or_else(|| {
        // Where the source lies is no part of the book, and nor is the version of the saved form.
        let content = Document { blocks: document.blocks.clone(), ..Document::default() };
        let hash: String =
            Sha256::digest(xml::save_version_1(&content)).iter().take(16).map(|byte| format!("{byte:02x}")).collect();
        format!("urn:mathlift:{hash}")
    })
}
