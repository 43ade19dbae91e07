//! Joins words that were broken at the end of a line, and keeps the hyphens that belong to them.

use std::collections::HashMap;

use mathlift_document::{Inline, Word};

/// Stands for a hyphen at the end of a line until the whole document has been seen.
pub const SOFT_HYPHEN: char = '\u{ad}';

/// How often the document uses each word, in lower case. The start of a compound counts too, with its hyphen.
#[derive(Default)]
pub struct Vocabulary(HashMap<String, u32>);

fn bare(text: &str) -> String {
    text.trim_matches(|character: char| !character.is_alphabetic()).to_lowercase()
}

impl Vocabulary {
    pub fn learn(&mut self, content: &[Inline]) {
        let mut is_second_half = false;
        for inline in content {
            let Inline::Word(Word { text, .. }) = inline else { continue };
            let is_first_half = text.ends_with(SOFT_HYPHEN);
            if !std::mem::replace(&mut is_second_half, is_first_half) && !is_first_half {
                let word = bare(text);
                if let Some((start, _)) = word.split_once('-') {
                    *self.0.entry(format!("{start}-")).or_default() += 1;
                }
                *self.0.entry(word).or_default() += 1;
            }
        }
    }

    fn count(&self, word: &str) -> u32 {
        self.0.get(word).copied().unwrap_or(0)
    }

    fn keeps_hyphen(&self, start: &str, end: &str) -> bool {
        let is_name = !end.starts_with(char::is_lowercase) && start.ends_with(char::is_lowercase);
        let (start, end) = (bare(start), bare(end));
        let (apart, joined) = (self.count(&format!("{start}-{end}")), self.count(&format!("{start}{end}")));
        let starts_compounds = self.count(&format!("{start}-")) > 0 || (start.len() > 3 && self.count(&start) > 0);
        let looks_compound =
            start.contains('-') || start.len() == 1 || (starts_compounds && end.len() > 3 && self.count(&end) > 0);
        is_name || apart > joined || (joined == 0 && looks_compound)
    }

    pub fn mend(&self, content: &mut Vec<Inline>) {
        let mut done: Vec<Inline> = Vec::with_capacity(content.len());
        for inline in content.drain(..) {
            // A word that straddles two pages goes whole on the first.
            let last = done.iter_mut().rev().find(|inline| !matches!(inline, Inline::PageBreak(_)));
            let start = match last {
                Some(Inline::Word(start))
                    if start.text.ends_with(SOFT_HYPHEN) && !matches!(inline, Inline::PageBreak(_)) =>
                {
                    start
                }
                _ => {
                    done.push(inline);
                    continue;
                }
            };
            start.text.pop();
            match inline {
                Inline::Word(end) => {
                    start.text.extend(self.keeps_hyphen(&start.text, &end.text).then_some('-'));
                    start.text += &end.text;
                    start.reading.places.extend(end.reading.places);
                    start.reading.doubt = start.reading.doubt.take().or(end.reading.doubt);
                }
                other => {
                    start.text.push('-');
                    done.push(other);
                }
            }
        }
        if let Some(Inline::Word(last)) = done.last_mut() {
            last.text = last.text.replace(SOFT_HYPHEN, "-");
        }
        *content = done;
    }
}
