//! The facts that every edition must state, whether or not the document gives them.

use jiff::Timestamp;
use jiff::civil::Date;
use mathlift_document::{BlockKind, Document, plain_text};
use sha2::{Digest, Sha256};

pub struct Catalogue {
    pub identifier: String,
    pub title: String,
    pub authors: Vec<String>,
    pub language: String,
    /// Of this edition.
    pub publisher: String,
    /// Of this edition, to the second, in UTC.
    pub made: String,
    pub rights: Option<String>,
    /// The print's identifier, or else its title.
    pub source: String,
    pub source_publisher: Option<String>,
    pub source_date: Option<String>,
}

impl Catalogue {
    pub fn new(document: &Document, name: &str) -> Catalogue {
        let facts = &document.facts;
        let given = |text: Option<String>| {
            text.map(|text| text.trim().replace(char::is_control, " ")).filter(|text| !text.is_empty())
        };
        let title = given(document.title()).or_else(|| given(Some(name.into()))).unwrap_or_else(|| "Untitled".into());
        let mut authors: Vec<String> = facts.authors.iter().filter_map(|author| given(Some(author.clone()))).collect();
        if authors.is_empty() {
            authors.extend(document.blocks.iter().find_map(|block| match &block.kind {
                BlockKind::Authors(content) => given(Some(plain_text(content))),
                _ => None,
            }));
        }
        let language = document.language().replace('_', "-");
        let is_tag = language
            .split('-')
            .all(|part| (1..=8).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_alphanumeric()));
        Catalogue {
            identifier: identifier(document),
            source: given(facts.identifier.clone()).unwrap_or_else(|| title.clone()),
            title,
            authors,
            language: if is_tag { language } else { "und".into() },
            publisher: given(facts.producer.clone())
                .or_else(|| given(facts.publisher.clone()))
                .unwrap_or_else(|| "Unknown".into()),
            made: format!("{:.0}", Timestamp::now()),
            rights: given(facts.copyright.clone()),
            source_publisher: given(facts.publisher.clone()),
            source_date: facts.date.clone().filter(|date| is_date(date)),
        }
    }

    pub fn date(&self) -> &str {
        self.made.split('T').next().unwrap_or_default()
    }

    /// Without region or script.
    pub fn bare_language(&self) -> String {
        self.language.split('-').next().unwrap_or_default().to_lowercase()
    }
}

fn is_date(text: &str) -> bool {
    ["", "-01", "-01-01"]
        .iter()
        .any(|rest| text.len() + rest.len() == 10 && format!("{text}{rest}").parse::<Date>().is_ok())
}

/// Players keep bookmarks by this, and bookmarks are places in the text. So it is a version 8 UUID of the text.
fn identifier(document: &Document) -> String {
    let mut hash = Sha256::new_with_prefix(document.title().unwrap_or_default());
    for block in document.all_blocks() {
        // A note or a description that is added later leaves it the same book.
        let printed = match &block.kind {
            BlockKind::TranscriberNote(_) => Vec::new(),
            BlockKind::Figure(figure) => vec![&figure.lettering[..], &figure.caption],
            _ => block.own_content(),
        };
        printed.into_iter().for_each(|content| hash.update(plain_text(content)));
    }
    document.all_formulas().iter().for_each(|formula| hash.update(formula.math.symbols()));
    let hex: String = hash.finalize().iter().map(|byte| format!("{byte:02x}")).collect();
    format!("urn:uuid:{}-{}-8{}-8{}-{}", &hex[..8], &hex[8..12], &hex[12..15], &hex[15..18], &hex[18..30])
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_book_that_is_made_again_keeps_its_bookmarks() {
        assert_eq!(
            super::identifier(&mathlift_document::sample::document()),
            "urn:uuid:018e174d-311d-844b-8e8f-e2253d93030c"
        );
    }
}
