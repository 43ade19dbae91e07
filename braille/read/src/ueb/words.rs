//! Letters with their capitals and accents, and contractions (RUEB 4, 8, 10). What a cell means depends on where in
//! the word it stands.

use std::sync::LazyLock;

use foldhash::HashMap;
use mathlift_braille_tables::contractions::{GROUPS, Kind, LOWER_WORDSIGNS, SHORTFORMS, WORDSIGNS, may_shorten, pairs};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::lexer::Lexer;
use super::modes::Extent;
use super::symbol::Symbol;
use crate::signs::{Code, Signs, greek};

/// What may stand between a word and a blank without ending its standing alone (RUEB 2.6.3, 2.6.4).
const CLOSERS: &str =
    "'LL 'RE 'VE 'D 'S 'T ',S \"> .> _> @.> ,0 ,7 ^0 _0 ,' ;' .' ^' _' @' @#' ^#' _#' \"#' .#' ' 1 2 3 4 6 8 0";
/// No word has more punctuation after it than this, nor a shortform more cells.
const MOST_CLOSERS: usize = 8;
const LONGEST_SHORTFORM: usize = 5;
const LONGEST_WORD: usize = 40;

/// The cells, letters and kind of a contraction that may be part of a word.
type Groupsign = (&'static str, &'static str, Kind);

/// By their first cell.
static GROUPSIGNS: LazyLock<Vec<Vec<Groupsign>>> = LazyLock::new(|| {
    let mut index = vec![Vec::new(); 128];
    for (kind, group) in GROUPS {
        pairs(group).for_each(|(letters, cells)| index[usize::from(cells.as_bytes()[0])].push((cells, letters, kind)));
    }
    index
});

static WORDS: LazyLock<[HashMap<&str, &str>; 3]> = LazyLock::new(|| {
    [WORDSIGNS, LOWER_WORDSIGNS, SHORTFORMS].map(|list| pairs(list).map(|(word, cells)| (cells, word)).collect())
});

/// A letter, or a contraction for several.
struct Unit<'a> {
    cells: &'a str,
    print: String,
    capitals: Extent,
}

/// Reads a run of letters, if one starts here.
pub fn letters(lexer: &mut Lexer) -> bool {
    let (modes, start) = (*lexer.modes, lexer.rest);
    if lexer.context.legend.starting(Code::Ueb, start).is_some() {
        return false;
    }
    let mut units: Vec<Unit> = Vec::new();
    while let Some(unit) = next_unit(lexer, units.is_empty()) {
        units.push(unit);
        lexer.modes.end_symbol();
        if modes.typeforms.contains(&Extent::Symbol) {
            break;
        }
    }
    if units.is_empty() {
        return false;
    }
    if modes.is_grade_2() && lexer.starts_word && units.len() < LONGEST_WORD && ends_word(lexer.rest) {
        expand(&mut units);
    }
    let is_contracted = units.iter().any(|unit| unit.print.len() > 1 && unit.print.is_ascii());
    let contracted = is_contracted.then(|| start[..start.len() - lexer.rest.len()].to_string());
    lexer.add(Symbol::Letters { print: units.iter().map(cased).collect(), contracted }, modes);
    true
}

fn cased(unit: &Unit) -> String {
    let mut letters = unit.print.chars();
    match unit.capitals {
        Extent::Off => unit.print.clone(),
        Extent::Symbol => letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect(),
        _ => unit.print.to_uppercase(),
    }
}

fn next_unit<'a>(lexer: &mut Lexer<'a>, is_first: bool) -> Option<Unit<'a>> {
    let indicators = [(",'", Extent::Off), (",,", Extent::Word), (",", Extent::Symbol), ("", lexer.modes.capitals)];
    let (indicator, capitals) = indicators.into_iter().find(|(cells, _)| lexer.rest.starts_with(cells))?;
    let cells = &lexer.rest[indicator.len()..];
    let starts_word = is_first && lexer.starts_word;
    let (length, print) = match lexer.modes.is_grade_2() {
        true => lower_wordsign(cells, lexer, starts_word)
            .or_else(|| groupsign(cells, starts_word, !is_first && indicator.is_empty())),
        false => None,
    }
    .map(|(length, letters)| (length, letters.to_string()))
    .or_else(|| letter(cells))?;
    if lexer.modes.capitals != Extent::Passage || capitals == Extent::Off {
        lexer.modes.capitals = capitals;
    }
    lexer.skip(indicator.len());
    Some(Unit { cells: lexer.skip(length), print, capitals: lexer.modes.capitals })
}

/// These words may touch no punctuation that has only lower dots (RUEB 10.5.1).
fn lower_wordsign(cells: &str, lexer: &Lexer, starts_word: bool) -> Option<(usize, &'static str)> {
    let (cell, after) = cells.split_at_checked(1).filter(|_| starts_word)?;
    let is_clear =
        lexer.symbols.last().is_none_or(|last| last.is_sign("([{") || matches!(last.symbol, Symbol::Note(_)));
    let is_ended = after.is_empty()
        || (after.len() > 1
            && !after.starts_with(|cell: char| cell.is_ascii_digit() || "-'".contains(cell))
            && !after.starts_with(",-")
            && ends_word(after));
    WORDS[1].get(cell).filter(|_| is_clear && is_ended).map(|word| (1, *word))
}

fn groupsigns(cells: &str) -> impl Iterator<Item = &'static Groupsign> {
    let known = cells.bytes().next().and_then(|first| GROUPSIGNS.get(usize::from(first)));
    known.into_iter().flatten().filter(move |(known, ..)| cells.starts_with(known))
}

fn groupsign(cells: &str, starts_word: bool, follows_letter: bool) -> Option<(usize, &'static str)> {
    let fits = |kind: Kind| match kind {
        Kind::FirstSyllable => starts_word && starts_with_letter(&cells[1..]),
        Kind::Middle => follows_letter && starts_with_letter(&cells[1..]),
        Kind::Final => follows_letter,
        _ => true,
    };
    groupsigns(cells).find(|(_, _, kind)| fits(*kind)).map(|(cells, letters, _)| (cells.len(), *letters))
}

/// A second lower groupsign may come first, as in "disease".
fn starts_with_letter(cells: &str) -> bool {
    let is_letter = |cells: &str| {
        letter(cells).is_some()
            || groupsigns(cells).any(|(_, _, kind)| !matches!(kind, Kind::FirstSyllable | Kind::Middle))
    };
    is_letter(cells) || cells.strip_prefix(['1', '2', '3', '6', '7']).is_some_and(is_letter)
}

/// One small letter of any alphabet, with its accents.
fn letter(cells: &str) -> Option<(usize, String)> {
    const MOST_ACCENTS: usize = 3;
    let (mut rest, mut accents) = (cells, String::new());
    for _ in 0..MOST_ACCENTS {
        let signs = || Signs::of(Code::Ueb).starting(rest);
        let (length, letter) = match rest.as_bytes() {
            [b'A'..=b'Z', b'^', ..] | [b'#' | b'@' | b'^' | b'_', ..]
                if let Some((symbol, letter)) = signs().find(|(_, sign)| sign.is_lowercase() && *sign < '\u{2000}') =>
            {
                (symbol.len(), letter)
            }
            [cell @ b'A'..=b'Z', ..] => (1, char::from(cell.to_ascii_lowercase())),
            [b'.', cell, ..] => (2, greek(*cell)?),
            _ => {
                let (symbol, accent) = signs().find(|(_, sign)| is_combining_mark(*sign))?;
                accents.push(accent);
                rest = &rest[symbol.len()..];
                continue;
            }
        };
        let print = if accents.is_empty() { letter.to_string() } else { format!("{letter}{accents}").nfc().collect() };
        return Some((cells.len() - rest.len() + length, print));
    }
    None
}

/// Whether only closing punctuation lies between here and a blank or dash.
fn ends_word(mut rest: &str) -> bool {
    static CLOSER_LIST: LazyLock<Vec<&str>> = LazyLock::new(|| CLOSERS.split(' ').collect());
    for _ in 0..MOST_CLOSERS {
        if rest.is_empty() || ["-", ",-", "\",-"].iter().any(|dash| rest.starts_with(dash)) || rest.starts_with("@.<") {
            return true;
        }
        let mut possible = CLOSER_LIST.iter().filter(|closer| closer.as_bytes()[0] == rest.as_bytes()[0]);
        let Some(after) = possible.find_map(|closer| rest.strip_prefix(closer)) else { return false };
        rest = after;
    }
    false
}

/// Reads the wordsign or shortform in a word that stands alone.
fn expand(units: &mut Vec<Unit>) {
    let [wordsigns, _, shortforms] = &*WORDS;
    if let [unit] = &mut units[..]
        && let Some(word) = wordsigns.get(unit.cells).copied().or((unit.cells == "5").then_some("enough"))
    {
        return unit.print = word.to_string();
    }
    let cells: String = units.iter().map(|unit| unit.cells).collect();
    let spelling = |units: &[Unit]| units.iter().map(|unit| unit.print.as_str()).collect::<String>();
    let (mut start, mut offset) = (0, 0);
    while start < units.len() {
        let shortform = |end: usize| {
            let length: usize = units[start..end].iter().map(|unit| unit.cells.len()).sum();
            let word = shortforms.get(&cells[offset..offset + length])?;
            // A capital inside it makes it letters again.
            let is_unbroken = units[start + 1..end].iter().all(|unit| unit.capitals != Extent::Symbol);
            let before = spelling(&units[..start]);
            let whole = format!("{before}{word}{}", spelling(&units[end..]));
            (is_unbroken && may_shorten(&whole, before.len(), word)).then_some((end, *word, length))
        };
        match (start + 2..=units.len().min(start + LONGEST_SHORTFORM)).rev().find_map(shortform) {
            Some((end, word, length)) => {
                units.drain(start + 1..end);
                units[start].print = word.to_string();
                offset += length;
            }
            None => offset += units[start].cells.len(),
        }
        start += 1;
    }
}
