//! Opens a PDF, or says why not.

use hayro::hayro_syntax::{DecryptionError, LoadPdfError, Pdf};

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error("the PDF is protected by a password")]
    Password,
    #[error("the password does not open the PDF")]
    WrongPassword,
    #[error("the PDF is encrypted in a way that cannot be opened")]
    Encryption,
    #[error("the PDF is cut short")]
    Truncated,
    #[error("the PDF is damaged")]
    Damaged,
    #[error("the PDF has no pages")]
    Empty,
}

pub fn open(bytes: Vec<u8>, password: Option<&str>) -> Result<Pdf, OpenError> {
    // The parser would make do with what is there, and the lost pages would go unnoticed.
    if is_truncated(&bytes) {
        return Err(OpenError::Truncated);
    }
    // One password may be given for many files, some of which need none.
    let bytes = std::sync::Arc::new(bytes);
    match Pdf::new(bytes.clone())
        .or_else(|error| password.map_or(Err(error), |password| Pdf::new_with_password(bytes, password)))
    {
        Ok(pdf) if pdf.pages().is_empty() => Err(OpenError::Empty),
        Ok(pdf) => Ok(pdf),
        Err(LoadPdfError::Decryption(DecryptionError::PasswordProtected)) => {
            Err(if password.is_some() { OpenError::WrongPassword } else { OpenError::Password })
        }
        Err(LoadPdfError::Decryption(_)) => Err(OpenError::Encryption),
        Err(_) => Err(OpenError::Damaged),
    }
}

/// Padding may follow the last end marker, but objects may not.
fn is_truncated(bytes: &[u8]) -> bool {
    let last = |marker: &[u8]| bytes.windows(marker.len()).rposition(|window| window == marker);
    last(b"%%EOF").or_else(|| last(b"startxref")).is_none_or(|end| last(b" obj").is_some_and(|object| object > end))
}
