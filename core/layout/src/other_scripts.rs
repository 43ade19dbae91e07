//! Prose in a script other than Latin, which braille and speech could only garble.

use mathlift_document::{BlockKind, Gap, Inline, Place};
use mathlift_formula::{Item, is_short_word};
use mathlift_symbols::Symbol;

use crate::lexicon;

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
    for content in kind.own_content_mut() {
        if is_in_other_script(content) {
            *content = with_gaps(
                std::mem::take(content),
                |inline| matches!(inline, Inline::Word(word) if word.text.contains(is_of_other_script)),
            );
        } else if is_gibberish(content) {
            *content =
                with_gaps(std::mem::take(content), |inline| matches!(inline, Inline::Word(_)) || is_doubted(inline));
        }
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

/// A scan's reader takes another alphabet for Latin letters, with many doubts, and they spell no word that it knows.
/// Worn Latin type has the doubts too, and other Latin languages lack the words, but neither has both.
fn is_gibberish(content: &[Inline]) -> bool {
    const FEWEST_WORDS: usize = 6;
    const DOUBTED_SHARE: f32 = 0.3;
    const KNOWN_SHARE: f32 = 0.1;
    let doubted = content.iter().filter(|inline| matches!(inline, Inline::Word(_)) && is_doubted(inline)).count();
    let words = || {
        let texts =
            content.iter().filter_map(|inline| if let Inline::Word(word) = inline { Some(&word.text) } else { None });
        texts.map(|text| text.trim_matches(|mark: char| !mark.is_alphabetic())).filter(|text| text.chars().count() > 1)
    };
    let is_known = |word: &&str| is_short_word(&word.to_lowercase()) || (word.len() > 3 && lexicon::is_known(word));
    let count = if doubted > 0 { words().count() } else { 0 };
    count >= FEWEST_WORDS
        && doubted as f32 > DOUBTED_SHARE * count as f32
        && (words().filter(is_known).count() as f32) < KNOWN_SHARE * count as f32
}

fn is_doubted(inline: &Inline) -> bool {
    inline.reading().is_some_and(|reading| reading.doubt.is_some())
}

fn with_gaps(content: Vec<Inline>, is_unread: impl Fn(&Inline) -> bool) -> Vec<Inline> {
    let mut done: Vec<Inline> = Vec::new();
    for (at, inline) in content.iter().enumerate() {
        // A formula that touches an unread word is one of its letters.
        let mut neighbours = [at.wrapping_sub(1), at + 1].into_iter().filter_map(|other| content.get(other));
        let is_letter =
            matches!(inline, Inline::Formula(formula) if formula.math.items().len() == 1) && neighbours.any(&is_unread);
        let Some(reading) = inline.reading().filter(|_| is_unread(inline) || is_letter) else {
            done.push(inline.clone());
            continue;
        };
        let (earlier, length) = match &done[..] {
            [.., Inline::Gap(gap), Inline::Space] => (gap.place, 2),
            [.., Inline::Gap(gap)] => (gap.place, 1),
            _ => (None, 0),
        };
        done.truncate(done.len() - length);
        let places = earlier.into_iter().chain(reading.places.iter().copied());
        let place = places.reduce(|a, b| Place { rect: a.rect.union(b.rect), ..a });
        done.push(Inline::Gap(Gap { reason: UNREADABLE.to_string(), place }));
    }
    done
}
