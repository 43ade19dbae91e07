//! Errors and notes as data: what happened, where, and what to try.

use std::error::Error;
use std::fmt::{self, Display};
use std::path::Path;

use serde::{Deserialize, Serialize};

/// An error or a note. It displays as one plain line: the message, then the hint.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
pub struct Diagnostic {
    /// What happened, from the attempt inward to its cause. It can be read without the location.
    pub message: String,
    #[serde(flatten)]
    pub location: Location,
    /// What to try.
    pub hint: Option<String>,
}

/// As much as is known of where it happened.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
pub struct Location {
    pub file: Option<String>,
    /// Counted from 1 in the file, or in the document if no file is given.
    pub page: Option<usize>,
    /// Counted from 1.
    pub line: Option<u32>,
}

impl Diagnostic {
    pub fn new(message: impl Into<String>) -> Diagnostic {
        Diagnostic { message: message.into(), ..Diagnostic::default() }
    }

    pub fn hinted(message: impl Into<String>, hint: impl Into<String>) -> Diagnostic {
        Diagnostic { hint: Some(hint.into()), ..Diagnostic::new(message) }
    }

    /// Says what was being attempted.
    pub fn within(self, attempt: impl Display) -> Diagnostic {
        Diagnostic { message: format!("{attempt}: {}", self.message), ..self }
    }

    /// A place that is known already is the more exact, and stays.
    pub fn in_file(mut self, file: &Path) -> Diagnostic {
        if self.location.file.is_none() && self.location.page.is_none() {
            self.location.file = Some(file.display().to_string());
        }
        self
    }

    /// `index` is counted from 0.
    pub fn on_page(mut self, index: usize) -> Diagnostic {
        self.location.page = Some(index + 1);
        self
    }

    pub fn on_line(mut self, line: u32) -> Diagnostic {
        self.location.line = Some(line);
        self
    }
}

impl Display for Diagnostic {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.message)?;
        self.hint.iter().try_for_each(|hint| write!(out, "; {hint}"))
    }
}

impl Error for Diagnostic {}

/// The contexts become the start of the message. A diagnostic at the root keeps its location and hint.
impl From<anyhow::Error> for Diagnostic {
    fn from(error: anyhow::Error) -> Diagnostic {
        let root = error.root_cause();
        let cause = root.downcast_ref().cloned().unwrap_or_else(|| Diagnostic::new(root.to_string()));
        error.chain().rev().skip(1).fold(cause, Diagnostic::within)
    }
}

impl From<Box<dyn Error + Send + Sync>> for Diagnostic {
    fn from(error: Box<dyn Error + Send + Sync>) -> Diagnostic {
        error.downcast().map_or_else(|other| Diagnostic::new(other.to_string()), |own| *own)
    }
}

impl From<std::io::Error> for Diagnostic {
    fn from(error: std::io::Error) -> Diagnostic {
        Diagnostic::new(error.to_string())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_hint_and_the_location_survive_context_and_boxing() {
        let cause = Diagnostic::hinted("it is torn", "scan it again").in_file("a.tif".as_ref()).on_page(2);
        let wrapped = Diagnostic::from(anyhow::Error::new(cause.clone()).context("inner").context("outer"));
        assert_eq!(wrapped.to_string(), "outer: inner: it is torn; scan it again");
        assert_eq!((&wrapped.location, &wrapped.hint), (&cause.location, &cause.hint));
        assert_eq!(Diagnostic::from(Box::<dyn Error + Send + Sync>::from(cause.clone())), cause);
        assert_eq!(cause.clone().in_file("folder".as_ref()), cause);
    }
}
