//! A sign with a line under it, as people type ≤, ≥ and ± on a plain keyboard.

use mathlift_document::{Document, Inline};

const SIGNS: [(&str, &str); 3] = [("<", "≤"), (">", "≥"), ("+", "±")];

pub fn respell(document: &mut Document) {
    document.change_blocks(&mut |block| block.own_content_mut().into_iter().for_each(|content| respell_in(content)));
}

fn respell_in(content: &mut [Inline]) {
    for at in 0..content.len() {
        let Inline::Word(word) = &content[at] else { continue };
        let Some((_, meant)) = SIGNS.into_iter().find(|(typed, _)| word.style.underlined && word.text == *typed) else {
            continue;
        };
        let is_printed = |inline: &&Inline| **inline != Inline::Space;
        let neighbours = [content[..at].iter().rfind(is_printed), content[at + 1..].iter().find(is_printed)];
        let is_stressed =
            neighbours.iter().any(|other| matches!(other, Some(Inline::Word(other)) if other.style.underlined));
        if let (Inline::Word(word), false) = (&mut content[at], is_stressed) {
            (word.text, word.style.underlined) = (meant.to_string(), false);
        }
    }
}
