//! Whatever goes wrong ends the writing, and is shown as it is.

pub type Result<T> = std::result::Result<T, mathlift_document::WriteError>;
