//! Running text, as a reader of typed documents puts it together.

use mathlift_numerals::is_group;

use crate::import::printable;
use crate::{Inline, Style, Word};

/// In spaces. So much room amid mathematics means something, and is given as two spaces.
pub const WIDE: usize = 3;

/// In spaces, of a blank character.
pub fn room(blank: char) -> usize {
    if matches!(blank, '\t' | '\u{2001}' | '\u{2003}') { WIDE } else { 1 }
}

#[derive(Default)]
pub struct Text {
    content: Vec<Inline>,
    /// In spaces, after the last word.
    room: usize,
}

fn may_be_mathematics(inline: &Inline) -> bool {
    match inline {
        Inline::Word(Word { text, .. }) => {
            !text.ends_with(['.', ':', '?']) && (text.len() == 1 || !text.chars().all(char::is_alphabetic))
        }
        other => matches!(other, Inline::Formula(_)),
    }
}

/// Room after a text's first word only sets off a label, unless the two could pass for one numeral.
fn is_label(first: &Inline, next: &Inline) -> bool {
    match (first, next) {
        (Inline::Word(first), Inline::Word(next)) => !(first.text.ends_with(char::is_numeric) && is_group(&next.text)),
        _ => matches!(first, Inline::Word(_)),
    }
}

impl Text {
    pub fn add(&mut self, text: &str, style: Style) {
        self.add_spaced(text, style, |_| 0);
    }

    /// `room` says how many spaces a blank character is worth. `mathlift-typed` has to settle the wide ones.
    pub fn add_spaced(&mut self, text: &str, style: Style, room: impl Fn(char) -> usize) {
        for piece in text.split_inclusive(char::is_whitespace) {
            let word = piece.trim_end();
            match (self.content.last_mut(), printable(word)) {
                (_, word) if word.is_empty() => {}
                (Some(Inline::Word(last)), word) if last.style == style && last.reading.doubt.is_none() => {
                    last.text += &word
                }
                (_, text) => self.push(Inline::Word(Word { text, style, ..Word::default() })),
            }
            piece[word.len()..].chars().for_each(|blank| self.leave_room(room(blank)));
        }
    }

    pub fn leave_room(&mut self, spaces: usize) {
        self.push(Inline::Space);
        self.room += spaces;
    }

    pub fn push(&mut self, inline: Inline) {
        if inline == Inline::Space {
            return self.content.extend(self.content.last().is_some_and(|last| *last != inline).then_some(inline));
        }
        if std::mem::take(&mut self.room) >= WIDE
            && let [earlier @ .., last, Inline::Space] = &self.content[..]
            && !(earlier.is_empty() && is_label(last, &inline))
            && may_be_mathematics(last)
            && may_be_mathematics(&inline)
        {
            self.content.push(Inline::Space);
        }
        self.content.push(inline);
    }

    pub fn extend(&mut self, content: Vec<Inline>) {
        content.into_iter().for_each(|inline| self.push(inline));
    }

    pub fn pop(&mut self) -> Option<Inline> {
        self.content.pop()
    }

    pub fn is_empty(&self) -> bool {
        self.content.is_empty()
    }

    pub fn last_mut(&mut self) -> Option<&mut Inline> {
        self.content.last_mut()
    }

    pub fn take(&mut self) -> Vec<Inline> {
        self.content.pop_if(|last| *last == Inline::Space);
        std::mem::take(&mut self.content)
    }
}
