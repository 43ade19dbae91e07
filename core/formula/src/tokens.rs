//! Makes a row of items into a tree: numbers and names whole, words as text.

use mathlift_document::{Enclosure, FractionLine, Math};
use mathlift_symbols::{Face, RULE, Role};
use unicode_normalization::UnicodeNormalization;

use crate::item::{Body, Item};
use crate::token::Token;
use crate::{Confidence, diacritics, fences, is_function_name, vectors};

/// A blank of this many ems parts one expression from the next.
const QUAD: f32 = 0.75;
/// A blank of this many ems parts words.
const WORD_SPACE: f32 = 0.2;
const BAR_SPACE: f32 = 0.33;
/// The share of formulas with an unpaired fence that are rightly read.
const UNPAIRED: f32 = 0.6;
/// Enough to put a scanned formula such as "x2" in doubt.
const NUMBER_AFTER_LETTER: f32 = 0.7;

/// The tree for a stretch of a line that [`crate::lines`] made.
pub fn formula(row: &[Item]) -> (Math, Confidence) {
    let (mut tokens, mut confidence, mut at) = (Vec::new(), Confidence::SURE, 0);
    while at < row.len() {
        let follows_operand = at > 0
            && !matches!(row[at - 1].role(), Some(Role::Open | Role::Relation | Role::Binary | Role::Punctuation));
        let (length, mut math) = match &row[at..] {
            rest @ [first, ..] if first.is_struck => struck(rest, &mut confidence),
            [point, digit, ..]
                if !follows_operand && is_leading_point(point, digit) && (at == 0 || !row[at - 1].is_one_of(".")) =>
            {
                number(&row[at..])
            }
            rest if at > 0
                && row[at - 1].is_digit()
                && let Some(part) = fraction_of_mixed(&row[at - 1], rest) =>
            {
                part
            }
            rest => token(rest),
        };
        let items = &row[at..at + length];
        let gap_before = at.checked_sub(1).map_or(0.0, |last| row[last].gap_to(&row[at]));
        if gap_before > QUAD && !is_spaced(&row[at - 1]) && !is_spaced(&row[at]) {
            tokens.push(Token::plain(Math::Space));
        }
        let gap_after = row.get(at + length).map_or(0.0, |next| items[length - 1].gap_to(next));
        let is_operand = |item: &Item| !is_spaced(item) && item.role() != Some(Role::Punctuation);
        // A bar with room on both sides is "such that" or "divides".
        if math == Math::Operator('|')
            && gap_before.min(gap_after) > BAR_SPACE
            && is_operand(&row[at - 1])
            && is_operand(&row[at + 1])
            && !row[at].has_scripts()
            && row[at].rect.height() < 1.15 * row[at].size
        {
            math = Math::Operator('∣');
        }
        if let Math::Text(text) = &mut math {
            // The ink of an f reaches over most of the blank after it.
            let blank = |gap: f32, after: Option<&Item>| {
                let starts_word = after.is_some_and(|after| after.word_start > 0.9) && gap > 0.0;
                if gap < QUAD && (gap > WORD_SPACE || starts_word) { " " } else { "" }
            };
            *text = [blank(gap_before, row.get(at)), text, blank(gap_after, row.get(at + length))].concat();
        }
        for item in items {
            confidence.include(&item.confidence);
            let is_stray = matches!(item.role(), Some(Role::Accent | Role::Brace));
            confidence.depend_on(if is_stray { 0.2 } else { 1.0 });
            confidence.depend_on_glyph(
                if matches!(math, Math::Identifier(..)) { item.face_certainty } else { 1.0 },
                item.mark,
            );
        }
        // A number seldom follows a letter. In a scan it is more often a script that was missed, or the letter is a blot.
        if matches!(
            (tokens.last(), &math),
            (Some(Token { math: Math::Identifier(..), scripts: [None, None], .. }), Math::Number(_))
        ) && row[at - 1].is_letter()
            && !row[at].is_small()
            && row[at].small > 0.0
            && gap_before < WORD_SPACE
        {
            confidence.depend_on(NUMBER_AFTER_LETTER);
        }
        let mut script = |items: &Vec<Item>| {
            let (math, own) = (!items.is_empty()).then(|| formula(items))?;
            confidence.include(&own);
            Some(math)
        };
        let (scripts, prescripts) =
            (items[length - 1].scripts.each_ref().map(&mut script), items[0].prescripts.each_ref().map(&mut script));
        let token = Token { math, scripts, prescripts };
        if !tokens.last_mut().is_some_and(|last| last.take_primes(&token)) {
            tokens.push(token);
        }
        at += length;
    }
    // With a number before them and nothing after, these are units of time.
    if let [.., Token { math: Math::Number(_), .. }, Token { math, scripts: [None, None], .. }] = &mut tokens[..]
        && let Math::Function(name) = math
        && ["min", "sec"].contains(&name.as_str())
    {
        *math = Math::Text(format!(" {name}"));
    }
    let (mut items, is_balanced) = fences::pair(tokens);
    vectors::settle(&mut items);
    confidence.depend_on(if is_balanced { 1.0 } else { UNPAIRED });
    (Math::row(items), confidence)
}

/// As in ".05".
fn is_leading_point(point: &Item, digit: &Item) -> bool {
    point.is_one_of(".") && digit.is_digit() && point.gap_to(digit) < WORD_SPACE
}

/// The "1/2" of "2 1/2", typed after its whole number and a space.
fn fraction_of_mixed(whole: &Item, row: &[Item]) -> Option<(usize, Math)> {
    let term = |row: &[Item]| {
        let (length, _) = row.first()?.is_digit().then(|| number(row))?;
        let value = spelling(&row[..length]).parse::<u8>().ok().filter(|_| !row[length - 1].has_scripts())?;
        Some((length, value))
    };
    let (upper, above) = term(row).filter(|_| !whole.has_scripts() && whole.gap_to(&row[0]) < QUAD)?;
    let (lower, below) = term(row.get(upper + 1..).filter(|_| row[upper].is_one_of("/"))?)?;
    let [top, bottom] = [above, below].map(|term| Math::Number(term.to_string()).into());
    let line = Some(FractionLine::Slanted);
    (above < below).then_some((upper + 1 + lower, Math::Fraction { above: top, below: bottom, line }))
}

/// The cancelled items at the start of `row`. The scripts at their two ends are left to the caller.
fn struck(row: &[Item], confidence: &mut Confidence) -> (usize, Math) {
    let mut items: Vec<Item> =
        row.iter().take_while(|item| item.is_struck).map(|item| Item { is_struck: false, ..item.clone() }).collect();
    let length = items.len();
    (items[0].prescripts, items[length - 1].scripts) = Default::default();
    let (body, own) = formula(&items);
    confidence.depend_on(own.certainty);
    // Nobody cancels a bare sign, so that is more likely a blot.
    confidence.depend_on(if matches!(body, Math::Operator(_)) { 0.5 } else { 1.0 });
    (length, Math::Enclosed { body: body.into(), by: Enclosure::Strike })
}

fn is_spaced(item: &Item) -> bool {
    matches!(item.role(), Some(Role::Relation | Role::Binary))
}

/// How many items from the start of `row` each pass `joins` with the one before, none of them parted by a script.
fn run(row: &[Item], joins: impl Fn(usize) -> bool) -> usize {
    1 + (1..row.len())
        .take_while(|&at| !row[at - 1].has_scripts() && !row[at].has_prescripts() && !row[at].is_struck && joins(at))
        .count()
}

fn spelling(items: &[Item]) -> String {
    items.iter().filter_map(Item::character).flat_map(|letter| letter.to_string().nfkc().collect::<Vec<_>>()).collect()
}

/// The node at the start of `row`, and how many items it takes.
fn token(row: &[Item]) -> (usize, Math) {
    let (character, face) = match &row[0].body {
        _ if let Some(shape) = row[0].blank_shape() => return (1, Math::Blank(shape)),
        Body::Built(math) => return (1, math.clone()),
        Body::Glyph(character, face) => (*character, *face),
    };
    let gap = |at: usize| row[at - 1].gap_to(&row[at]);
    let repeats =
        |characters: &str, widest: f32| run(row, |at| row[at].is_one_of(characters) && gap(at).abs() < widest);
    match character {
        '0'..='9' if face != Face::Blackboard => number(row),
        '.' | '⋅' if repeats(".⋅", 0.75) >= 3 => (3, Math::Operator(if row[1].is_one_of(".") { '…' } else { '⋯' })),
        '∫' if repeats("∫", 9.0) >= 2 && gap(1) < 0.1 => {
            if repeats("∫", 9.0) > 2 && gap(2) < 0.1 {
                (3, Math::Operator('∭'))
            } else {
                (2, Math::Operator('∬'))
            }
        }
        '|' if repeats("|", 0.2) >= 2 && row[0].rect.height() > 1.3 * row[0].size => (2, Math::Operator('‖')),
        _ if row[0].is_letter() && !face.is_mathematical() => letters(row, character, face),
        _ => (1, symbol(character, face)),
    }
}

fn number(row: &[Item]) -> (usize, Math) {
    let is_close = |at: usize| {
        row[at - 1].gap_to(&row[at]) < if row[at - 1].is_one_of("1.") || row[at].is_one_of("1.") { 0.35 } else { 0.24 }
    };
    let unbroken = run(row, |at| (row[at].is_digit() || row[at].is_one_of(".,")) && is_close(at));
    let digits_end = |start: usize| start + row[start..unbroken].iter().take_while(|item| item.is_digit()).count();
    let mut length = digits_end(1);
    while let Some(separator) = row[..unbroken].get(length).and_then(Item::character) {
        let end = digits_end(length + 1);
        if !mathlift_numerals::continues(None, &spelling(&row[..length]), separator, &spelling(&row[length + 1..end])) {
            break;
        }
        length = end;
    }
    let digits = spelling(&row[..length]);
    let is_bold = row[..length].iter().all(|item| !item.is_digit() || item.face() == Some(Face::Bold));
    (length, if is_bold && length == 1 { Math::Identifier(digits, Face::Bold) } else { Math::Number(digits) })
}

fn letters(row: &[Item], first: char, face: Face) -> (usize, Math) {
    let gap = |at: usize| row[at - 1].gap_to(&row[at]);
    let is_prose = |item: &Item| item.math < 0.5 && (item.is_letter() || item.is_one_of("-’"));
    let words = if is_prose(&row[0]) { run(row, |at| is_prose(&row[at]) && gap(at).abs() < QUAD) } else { 0 };
    let is_lone_word = words == 1 && row[0].math < 0.1 && row.get(1).is_some_and(|next| row[0].gap_to(next) > 0.3);
    if (words > 1 || is_lone_word) && !is_function_name(&spelling(&row[..words])) {
        let blank = |at: usize| if at > 0 && row[at].word_start > 0.5 { " " } else { "" };
        return (words, Math::Text((0..words).map(|at| blank(at).to_string() + &spelling(&row[at..=at])).collect()));
    }

    let is_upright = |item: &Item| {
        item.is_letter() && matches!(item.face(), Some(Face::Roman | Face::Sans | Face::Typewriter | Face::SmallCaps))
    };
    let length = match is_upright(&row[0]) {
        true => run(row, |at| is_upright(&row[at]) && gap(at).abs() < 0.17),
        false => run(row, |at| row[at].is_letter() && at < 8 && gap(at).abs() < 0.17),
    };
    let known = (2..=length).rev().find(|&length| is_function_name(&spelling(&row[..length])));
    match known {
        // In italic, only a name that could hardly be a product is taken as one.
        Some(known) if !is_upright(&row[0]) => match spelling(&row[..known]).as_str() {
            name @ ("sin" | "cos" | "tan" | "log" | "exp" | "lim" | "max" | "min") => {
                (known, Math::Function(name.to_string()))
            }
            _ => (1, symbol(first, face)),
        },
        Some(known)
            if length == known
                || row[known].word_start > 0.5
                || (length == known + 1 && row[known].is_one_of("d"))
                || is_function_name(&spelling(&row[known..length])) =>
        {
            (known, Math::Function(spelling(&row[..known])))
        }
        _ if face == Face::Roman
            && (length > 2 || (length == 2 && row[1].character().is_some_and(char::is_lowercase))) =>
        {
            (length, Math::Function(spelling(&row[..length])))
        }
        _ => (1, symbol(first, face)),
    }
}

fn symbol(character: char, face: Face) -> Math {
    let is_greek = ('Α'..='ϵ').contains(&character);
    match character {
        '-' | '–' | '—' | '¯' | RULE => Math::Operator('−'),
        '’' | '´' | '\'' => Math::Operator('′'),
        'ﬀ'..='ﬄ' => Math::Row(character.to_string().nfkc().map(|letter| symbol(letter, face)).collect()),
        '¼'..='¾' | '⅐'..='⅞'
            if let Some((above, below)) = character.to_string().nfkc().collect::<String>().split_once('⁄') =>
        {
            Math::fraction(Math::Number(above.to_string()), Math::Number(below.to_string()))
        }
        '∞' | '∅' | '∂' | '∇' => Math::Identifier(character.to_string(), Face::Roman),
        _ if is_greek && character.is_lowercase() => {
            Math::Identifier(character.to_string(), if face.is_bold() { Face::BoldItalic } else { Face::Italic })
        }
        _ if let Some((letter, mark)) = diacritics::taken_apart(character) => {
            Math::Accent { base: symbol(letter, face).into(), mark }
        }
        _ if matches!(Role::of(character), Role::Letter | Role::Digit) => {
            let face = if matches!(face, Face::SmallCaps) { Face::Roman } else { face };
            Math::Identifier(character.to_string(), face)
        }
        _ => Math::Operator(character),
    }
}
