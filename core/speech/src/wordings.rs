//! The wording of all a document's formulas at once.

use std::collections::HashMap;

use mathlift_document::{Document, Formula, Progress};
use mathlift_notation::latex;
use rayon::prelude::*;

use crate::{Phrasing, spoken, written};

/// Each distinct formula is put into words once, and several at a time, since a book has many thousands.
pub struct Wordings(HashMap<String, String>);

impl Wordings {
    /// In the document's language.
    pub fn of(document: &Document, progress: &dyn Progress) -> Wordings {
        let distinct: HashMap<String, &Formula> =
            document.all_formulas().into_iter().map(|formula| (latex(&formula.math), formula)).collect();
        progress.start("Wording formulas", distinct.len() as u64);
        let word = |(source, formula): (String, &Formula)| {
            progress.advance(1);
            (source, written(&spoken(&formula.math.clone().into(), document.language(), Phrasing::default())))
        };
        Wordings(distinct.into_par_iter().map(word).collect())
    }

    /// A person's own wording comes first.
    pub fn get<'a>(&'a self, formula: &'a Formula) -> &'a str {
        formula.reading.speech().or(self.0.get(&latex(&formula.math)).map(String::as_str)).unwrap_or_default()
    }
}
