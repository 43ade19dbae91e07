//! Prose in a script other than Latin, which braille and speech could only garble.

use mathlift_document::{BlockKind, Gap, Inline, Place};
use mathlift_formula::Item;
use mathlift_symbols::Symbol;

/// The reason of a gap for such text.
pub const UNREADABLE: &str = "text in another script, or too worn to read";

/// With more Latin letters than this to each other one, a paragraph only quotes a word or a name.
const QUOTING: usize = 4;

/// From Greek on, but for the blocks of Latin letters and of letter-like symbols.
fn is_of_other_script(letter: char) -> bool {
    letter.is_alphabetic()
        && matches!(letter, '\u{370}'..='\u{1cff}' | '\u{1f00}'..='\u{1fff}' | '\u{2d00}'..='\u{faff}' | '\u{fb1d}'..='\u{feff}' | '\u{20000}'..)
}

/// Mathematics uses Greek letters too, but not those with an accent, which nearly every Greek word has.
pub fn release_greek_words(items: &mut [Item]) {
    let is_greek = |item: &Item| item.character().is_some_and(|letter| matches!(letter, 'Ά'..='ώ' | 'ἀ'..='ῼ'));
    let is_accented = |item: &Item| is_greek(item) && item.is_one_of("άέήίόύώΆΈΉΊΌΎΏϊϋΐΰ");
    let Some(face) = items.iter().find(|item| is_accented(item)).map(Item::face) else { return };
    items.iter_mut().filter(|item| is_greek(item) && item.face() == face).for_each(Item::take_as_text);
}

/// Makes one gap of each run of such words. The formulas among them stay.
pub fn leave_gaps(kind: &mut BlockKind) {
    for content in kind.own_content_mut().into_iter().filter(|content| is_in_other_script(content)) {
        *content = with_gaps(std::mem::take(content));
    }
    kind.children_mut().into_iter().flatten().for_each(|block| leave_gaps(&mut block.kind));
}

fn is_in_other_script(content: &[Inline]) -> bool {
    let letters = content
        .iter()
        .filter_map(|inline| if let Inline::Word(word) = inline { Some(word.text.chars()) } else { None });
    let (mut latin, mut other, mut is_only_symbols) = (0, 0, true);
    for letter in letters.flatten().filter(|letter| letter.is_alphabetic()) {
        *if is_of_other_script(letter) { &mut other } else { &mut latin } += 1;
        is_only_symbols &= !is_of_other_script(letter) || Symbol::of(letter).is_some();
    }
    !is_only_symbols && latin <= QUOTING * other
}

fn with_gaps(content: Vec<Inline>) -> Vec<Inline> {
    let mut done: Vec<Inline> = Vec::new();
    for inline in content {
        let places = match inline {
            Inline::Word(word) if word.text.contains(is_of_other_script) => word.reading.places,
            other => {
                done.push(other);
                continue;
            }
        };
        let earlier = match &done[..] {
            [.., Inline::Gap(gap), Inline::Space] => gap.place,
            _ => None,
        };
        done.truncate(done.len() - 2 * usize::from(earlier.is_some()));
        let place = earlier.into_iter().chain(places).reduce(|a, b| Place { rect: a.rect.union(b.rect), ..a });
        done.push(Inline::Gap(Gap { reason: UNREADABLE.to_string(), place }));
    }
    done
}
