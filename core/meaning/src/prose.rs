//! Mathematics that was printed as ordinary text.

use mathlift_document::{Formula, Inline, Level, Math, Meant, Reading, Word};

use crate::items::{CURRENCIES, is_numeric, letter};
use crate::settle::{substances, symbols, text};
use crate::{Context, Sense, Term, cues};

const OPENING: &str = "([“‘\"«";
const CLOSING: &str = ".,;:?!)]”’\"»";
/// In bytes. No amount is longer.
const LONGEST: usize = 64;

impl Context {
    /// The same content, with each amount or substance that is `wanted` as a formula.
    ///
    /// They are such as $6, 5%, 12.5, −3, 3:4, 40 km/h and H₂O. A formula also takes in a unit that follows it.
    pub fn lifted(&self, content: &[Inline], wanted: &impl Fn(&Term) -> bool) -> Vec<Inline> {
        let (mut done, mut at) = (Vec::with_capacity(content.len()), 0);
        while let Some(inline) = content.get(at) {
            match (inline, self.amount_at(content, at, wanted)) {
                (_, Some((length, pieces))) => {
                    done.extend(pieces);
                    at += length - 1;
                }
                (Inline::Link { target, content }, _) => {
                    done.push(Inline::Link { target: target.clone(), content: self.lifted(content, wanted) })
                }
                _ => done.push(inline.clone()),
            }
            at += 1;
        }
        done
    }

    /// How many inlines from `at` on are an amount or substance that is `wanted`, and what [`Context::lifted`] makes of them.
    pub fn amount_at(
        &self,
        content: &[Inline],
        at: usize,
        wanted: &impl Fn(&Term) -> bool,
    ) -> Option<(usize, Vec<Inline>)> {
        let (mut lead, mut trail) = (None, None);
        let (mut row, mut reading) = match &content[at] {
            Inline::Formula(Formula { math, reading })
                if is_open(reading) && math.items().last().is_some_and(is_numeric) =>
            {
                (math.items().to_vec(), reading.clone())
            }
            Inline::Word(word) if word.text.contains(char::is_numeric) || !word.text.is_ascii() => {
                if !is_plain(word) || is_name(content, at) {
                    return None;
                }
                let core;
                (lead, core, trail) = stripped(word, false);
                // [1,4] is a pair, and in English so is 1,4.
                let numeral = self.numeral(core.trim_matches(|sign: char| !sign.is_ascii_digit()));
                let is_foreign = numeral.decimal == Some(',') && self.decimal_sign() != ',';
                let is_bracketed =
                    lead.is_some() && core.contains(',') && !core.contains(|sign| CURRENCIES.contains(sign));
                (of_word(core).filter(|_| !is_foreign && !is_bracketed)?, word.reading.clone())
            }
            _ => return None,
        };
        let is_formula = matches!(content[at], Inline::Formula(_));
        let mut length = 1;
        if let (None, [Inline::Space, Inline::Word(next), after @ ..]) = (&trail, &content[at + 1..])
            && let Some((units, stop)) = units(next, after).filter(|_| row.last().is_some_and(is_numeric))
        {
            row.push(units);
            reading.places.extend(&next.reading.places);
            reading.doubt = reading.doubt.or(next.reading.doubt.clone());
            (length, trail) = (3, stop);
        } else if is_formula {
            return None;
        }
        let math = Math::row(row);
        if reading.meanings().is_empty() && math.items().contains(&Math::Operator(':')) {
            cues::cue(content, at)
                .into_iter()
                .for_each(|meant| reading.overrides.get_or_insert_default().meanings.push(meant));
        }
        let formula = Formula { math, reading };
        let meaning = self.meaning(&formula);
        let term = meaning.term();
        ((is_formula || is_one_thing(&term)) && wanted(&term)).then(|| {
            let pieces = lead.into_iter().chain([Inline::Formula(formula)]).chain(trail);
            (length, pieces.collect())
        })
    }
}

/// Whether a person has left its reading to the program.
fn is_open(reading: &Reading) -> bool {
    reading.braille().or(reading.speech()).is_none() && !reading.meanings().contains(&Meant::Print)
}

fn is_plain(word: &Word) -> bool {
    let style = word.style;
    word.text.len() <= LONGEST
        && !style.code
        && !style.struck
        && style.level == Level::Baseline
        && is_open(&word.reading)
}

/// Whether the word at `at` numbers a section or the like, or is only part of what is printed there.
fn is_name(content: &[Inline], at: usize) -> bool {
    let is_word = |inline: Option<&Inline>| matches!(inline, Some(Inline::Word(word)) if word.text.contains(char::is_alphanumeric));
    let is_named = match (&content[..at], &content[at..]) {
        ([.., Inline::Word(before), Inline::Space], _) => {
            cues::is_reference(&before.text) && !before.text.ends_with([',', ':'])
        }
        ([], [Inline::Word(word), Inline::Space, Inline::Word(next), ..]) => {
            word.text.chars().all(|sign| sign.is_ascii_digit() || sign == '.')
                && next.text.len() > 3
                && next.text.starts_with(char::is_uppercase)
        }
        _ => false,
    };
    is_named || is_word(content[..at].last()) || is_word(content.get(at + 1))
}

/// The punctuation before a word, the word itself, and the punctuation after it.
fn stripped(word: &Word, keeps_point: bool) -> (Option<Inline>, &str, Option<Inline>) {
    let rest = word.text.trim_start_matches(|sign| OPENING.contains(sign));
    let mut core = rest.trim_end_matches(|sign| CLOSING.contains(sign));
    if (keeps_point && rest[core.len()..].starts_with('.'))
        || (core.contains('(') && rest[core.len()..].starts_with(')'))
    {
        core = &rest[..=core.len()];
    }
    let piece = |text: &str| (!text.is_empty()).then(|| Inline::Word(Word { style: word.style, ..Word::new(text) }));
    (piece(&word.text[..word.text.len() - rest.len()]), core, piece(&rest[core.len()..]))
}

fn of_word(word: &str) -> Option<Vec<Math>> {
    if word.starts_with(char::is_uppercase) {
        return (!word.is_ascii()).then(|| substances::of_word(word))?;
    }
    if word.starts_with(char::is_alphabetic) || !word.contains(char::is_numeric) {
        return None;
    }
    let row = text::tokens(word);
    // "5m" may be algebra, and "1990s" is years.
    let has_lone_letter = matches!(&row[..], [.., Math::Number(_), Math::Text(rest)] if rest.chars().count() == 1);
    (!has_lone_letter).then_some(row)
}

/// The word as what follows an amount, and the punctuation after it.
fn units(word: &Word, after: &[Inline]) -> Option<(Math, Option<Inline>)> {
    // The point of "in." is its own only where the sentence goes on.
    let goes_on = matches!(after, [Inline::Space, Inline::Word(next), ..] if next.text.starts_with(char::is_lowercase));
    let (lead, core, trail) = stripped(word, goes_on || word.text.contains(".,"));
    if lead.is_some() || !is_plain(word) {
        return None;
    }
    if let Ok(sign) = core.parse::<char>()
        && (sign == '%' || CURRENCIES.contains(sign))
    {
        return Some((Math::Operator(sign), trail));
    }
    let print = Math::Text(format!(" {core}"));
    let is_clear = match &symbols::spelt(std::slice::from_ref(&print))?[..] {
        [only] if let Some(letter) = letter(only) => {
            !word.style.italic && ("mgshLlNJWVKΩ".contains(letter) || (letter == 'A' && trail.is_some()))
        }
        [Math::Identifier(symbol, _)] => {
            !["in", "ha", "mi"].contains(&symbol.as_str()) || (symbol == "mi" && trail.is_some())
        }
        _ => true,
    };
    is_clear.then_some((print, trail))
}

/// A range or a date has a sign in it too, but is no calculation.
fn is_one_thing(term: &Term) -> bool {
    match (term.sense, &term.parts[..]) {
        (Sense::Signed, [_, amount]) => is_one_thing(amount),
        (Sense::Product, [above, stroke, below]) => {
            stroke.sign() == Some('/')
                && is_one_thing(above)
                && matches!(below.sense, Sense::Numeral | Sense::Units | Sense::Quantity)
        }
        (sense, _) => {
            use Sense::*;
            matches!(
                sense,
                Numeral | Mixed | Fraction | Power | Percent | Degrees | Money | Time | Quantity | Ratio | Substance
            )
        }
    }
}
