//! What goes inside the switches with a formula: mathematics that print sets as words, blanks, brackets, and the
//! rest of a hyphenated term (§4.4, §4.6, §11.1).

use mathlift_document::{Face, Formula, Inline, Math, Reading, Word};
use mathlift_meaning::{Context, Sense, Term};

use super::either::{PUNCTUATION, is_whole_number};
use crate::math::ItemRole;

const PAIRS: [(char, char); 5] = [('(', ')'), ('[', ']'), ('“', '”'), ('"', '"'), ('‘', '’')];

/// Whether anything here could be mathematics.
pub fn may_hold_math(content: &[Inline]) -> bool {
    content.iter().any(|inline| match inline {
        Inline::Word(word) => !word.text.bytes().all(|byte| byte.is_ascii_alphabetic() || b",.;:()'-".contains(&byte)),
        Inline::Formula(_) => true,
        _ => false,
    })
}

/// The same print, with all that must be in Nemeth as formulas.
pub fn gathered(content: &[Inline], context: &Context) -> Vec<Inline> {
    let mut done: Vec<Inline> = Vec::new();
    let mut rest = context.lifted(content, &needs_nemeth);
    // The number in a link is that of a section or an equation.
    let is_link = |inline: &Inline| matches!(inline, Inline::Link { .. });
    let links = rest.iter_mut().filter(|inline| is_link(inline)).zip(content.iter().filter(|inline| is_link(inline)));
    links.for_each(|(lifted, printed)| lifted.clone_from(printed));
    rest.reverse();
    while let Some(inline) = rest.pop() {
        match inline {
            Inline::Word(mut word) if is_plain(&word) => {
                take_groups(&mut word, &mut rest);
                split_off_math(word, &mut done, &mut rest)
            }
            Inline::Formula(mut formula) if is_open(&formula) => {
                take_whole_part(&mut formula, &mut done);
                take_operands(&mut formula, &mut done, &mut rest);
                take_omissions(&mut formula, &mut done, &mut rest);
                take_hyphenated(&mut formula, &mut done, &mut rest);
                while take_pair(&mut formula, &mut done, &mut rest) {}
                done.push(Inline::Formula(formula));
            }
            other => done.push(other),
        }
    }
    done
}

/// For UEB, which has other cells for a hyphen that is a minus, an º that is a degree sign, and a blank within a numeral.
/// `None` if there is none of those.
pub fn with_signs(content: &[Inline], context: &Context) -> Option<Vec<Inline>> {
    let is_mistyped = |inline: &Inline| matches!(inline, Inline::Word(word) if word.text.trim_start_matches('(').starts_with(['-', '–']) || word.text.contains('º'));
    let is_signed = |found: &Term| {
        found.sense == Sense::Degrees || found.print.iter().flat_map(Math::items).next() == Some(&Math::Operator('−'))
    };
    let signed = content.iter().any(is_mistyped).then(|| context.lifted(content, &is_signed));
    with_groups(signed.as_deref().unwrap_or(content)).or(signed)
}

fn with_groups(content: &[Inline]) -> Option<Vec<Inline>> {
    let is_number = |inline: &Inline| matches!(inline, Inline::Word(word) if word.text.starts_with(char::is_numeric));
    content.array_windows().find(|[one, _, next]| is_number(one) && is_number(next))?;
    let (mut done, mut rest): (Vec<Inline>, Vec<Inline>) = (Vec::new(), content.iter().rev().cloned().collect());
    while let Some(mut inline) = rest.pop() {
        if let Inline::Word(word) = &mut inline
            && is_plain(word)
        {
            take_groups(word, &mut rest);
        }
        match inline {
            Inline::Word(word) if word.text.contains(" 0") || word.text.matches(' ').count() > 1 => {
                split_off_math(word, &mut done, &mut rest)
            }
            // "Year 7 120 pupils" has two numbers, and UEB can leave that as open as print does.
            Inline::Word(ref word) if let Some((first, second)) = word.text.split_once(' ') => {
                let [first, second] =
                    [first, second].map(|text| Inline::Word(Word { text: text.into(), ..word.clone() }));
                done.extend([first, Inline::Space, second]);
            }
            other => done.push(other),
        }
    }
    Some(done)
}

/// A whole number or a letter may stay in UEB with a unit of plain letters, and so may a time of day.
fn needs_nemeth(found: &Term) -> bool {
    let is_plain = |item: &Math| match item {
        Math::Number(digits) => is_whole_number(digits),
        Math::Identifier(name, Face::Roman | Face::Italic) => name.is_ascii(),
        Math::Space | Math::Operator('.') => true,
        _ => false,
    };
    match found.sense {
        Sense::Time => false,
        Sense::Substance | Sense::Element => true,
        _ => !found.print.iter().flat_map(Math::items).all(is_plain),
    }
}

/// The print of a number or letter that is only mentioned (N4).
pub fn mention(formula: &Formula) -> Option<&str> {
    let is_letter = |name: &str| name.len() == 1 && name.starts_with(|letter: char| letter.is_ascii_alphabetic());
    let is_numeral =
        |name: &str| ["IVXLC", "ivxl"].iter().any(|numerals| name.chars().all(|letter| numerals.contains(letter)));
    match formula.math.items() {
        _ if formula.reading.braille().is_some() => None,
        [Math::Number(digits)] if is_whole_number(digits) => Some(digits),
        [Math::Identifier(name, Face::Italic | Face::Roman)] if is_letter(name) => Some(name),
        [Math::Identifier(name, Face::Roman)] if is_numeral(name) => Some(name),
        _ => None,
    }
}

fn is_plain(word: &Word) -> bool {
    word.reading.overrides.is_none() && !word.style.code
}

/// Whether it is in Nemeth, and its cells are ours to make.
fn is_open(formula: &Formula) -> bool {
    formula.reading.braille().is_none() && mention(formula).is_none()
}

/// Joins the groups of a numeral that print parts with blanks (§4.4.8). Numbers of three digits each may be a list.
fn take_groups(word: &mut Word, rest: &mut Vec<Inline>) {
    let is_digits = |text: &str| (1..=3).contains(&text.len()) && text.bytes().all(|digit| digit.is_ascii_digit());
    let is_short = word.text.len() < 3;
    let mut is_open = is_digits(&word.text);
    while is_open && let [.., Inline::Word(next), Inline::Space] = &rest[..] {
        let group = next.text.trim_end_matches(PUNCTUATION);
        if !(is_plain(next)
            && mathlift_numerals::is_group(group)
            && (is_short || word.text.contains(' ') || group.starts_with('0')))
        {
            return;
        }
        is_open = group == next.text;
        word.text.extend([" ", &next.text]);
        word.reading.doubt = word.reading.doubt.take().or_else(|| next.reading.doubt.clone());
        rest.truncate(rest.len() - 2);
    }
}

/// A Greek letter or a sign that stands by itself among words is a formula, as is a numeral with primes or with blanks
/// in it (§4.4.6, §4.4.8).
fn split_off_math(word: Word, done: &mut Vec<Inline>, rest: &mut Vec<Inline>) {
    let inner = word.text.trim_start_matches(['(', '“']);
    let sign = inner.trim_end_matches(|mark| PUNCTUATION.contains(&mark) || ")”".contains(mark));
    let is_numeral = |others: &str| {
        sign.starts_with(|first: char| first.is_ascii_digit())
            && sign.contains(|print| others.contains(print))
            && sign.chars().all(|print| print.is_ascii_digit() || others.contains(print))
    };
    let math = match sign.parse() {
        Ok(letter @ ('α'..='ω' | 'Α'..='Ω')) => Math::variable(letter),
        Ok(sign @ ('%' | '°' | '+' | '=' | '<' | '>' | '×' | '÷' | '±' | '∀'..='∍' | '∏'..='⋿')) => {
            Math::Operator(sign)
        }
        _ if is_numeral(" ") => Math::Number(sign.to_string()),
        _ if is_numeral("°′″") => {
            let part = |part: &str| {
                let (digits, mark) = part.split_at(part.find(['°', '′', '″']).unwrap_or(part.len()));
                (!digits.is_empty())
                    .then(|| Math::Number(digits.to_string()))
                    .into_iter()
                    .chain(mark.chars().map(Math::Operator))
                    .collect::<Vec<_>>()
            };
            Math::Row(sign.split_inclusive(['°', '′', '″']).flat_map(part).collect())
        }
        _ => return done.push(Inline::Word(word)),
    };
    let part = |text: &str| (!text.is_empty()).then(|| Inline::Word(Word { style: word.style, ..Word::new(text) }));
    done.extend(part(&word.text[..word.text.len() - inner.len()]));
    rest.extend(part(&inner[sign.len()..]));
    rest.push(Inline::Formula(Formula { math, reading: word.reading.clone() }));
}

/// Numbers in brackets, such as an interval or a point, that print sets as one word.
pub fn enclosed_list(print: &str) -> Option<Math> {
    let mut inner = print.chars();
    let open = inner.next().filter(|open| "([{".contains(*open))?;
    let close = inner.next_back().filter(|close| ")]}".contains(*close))?;
    let mut row = Vec::new();
    for entry in inner.as_str().split(',') {
        let unsigned = entry.strip_prefix(['-', '−']);
        let digits = Some(unsigned.unwrap_or(entry)).filter(|digits| digits.split('.').all(is_whole_number))?;
        row.extend((!row.is_empty()).then_some(Math::Operator(',')));
        row.extend(unsigned.map(|_| Math::Operator('−')));
        row.push(Math::Number(digits.to_string()));
    }
    Some(Math::fenced(open, Math::row(row), close))
}

/// Whether a paragraph is no sentence but an equation with a few words for its terms (§4.6.8).
pub fn is_word_equation(content: &[Inline]) -> bool {
    const MOST_WORDS: usize = 3;
    let starts_with_equals = |inline: &Inline| match inline {
        Inline::Word(word) => word.text == "=",
        Inline::Formula(formula) => formula.math.items().first() == Some(&Math::Operator('=')),
        _ => false,
    };
    let is_term = |side: &[Inline]| {
        let is_part = |inline: &Inline| match inline {
            Inline::Word(word) => is_plain(word) && !word.text.ends_with(PUNCTUATION),
            other => matches!(other, Inline::Formula(_) | Inline::Blank(_) | Inline::Space),
        };
        side.iter().all(is_part) && side.iter().filter(|inline| matches!(inline, Inline::Word(_))).count() <= MOST_WORDS
    };
    let Some(at) = content.iter().position(starts_with_equals) else { return false };
    matches!(content[..at], [.., Inline::Word(_), Inline::Space])
        && is_term(&content[..at])
        && is_term(&content[at + 1..])
}

fn is_sign(item: Option<&Math>) -> bool {
    item.is_some_and(|item| matches!(ItemRole::of(item), ItemRole::Comparison | ItemRole::Operation))
}

/// The inline that comes off `stack` next, past any one space, and how many inlines that is.
fn past_space(stack: &[Inline]) -> Option<(&Inline, usize)> {
    match stack {
        [.., inline, Inline::Space] => Some((inline, 2)),
        [.., inline] => Some((inline, 1)),
        [] => None,
    }
}

fn join(formula: &mut Formula, before: &[Math], after: &[Math]) {
    formula.math = Math::Row([before, formula.math.items(), after].concat());
}

fn take_doubt(formula: &mut Formula, reading: &Reading) {
    formula.reading.doubt = formula.reading.doubt.take().or_else(|| reading.doubt.clone());
}

/// The whole number before a fraction may make a mixed number with it, and so is in the same code.
fn take_whole_part(formula: &mut Formula, done: &mut Vec<Inline>) {
    let is_fraction = match formula.math.items() {
        [Math::Number(_), Math::Operator('/'), Math::Number(_), ..] => true,
        [Math::Fraction { above, below, .. }, ..] => {
            [above, below].iter().all(|term| matches!(term.items(), [Math::Number(_)]))
        }
        _ => false,
    };
    if let [.., Inline::Word(whole), Inline::Space] = &done[..]
        && is_fraction
        && is_plain(whole)
        && is_whole_number(&whole.text)
    {
        take_doubt(formula, &whole.reading);
        join(formula, &[Math::Number(whole.text.clone()), Math::Space], &[]);
        done.truncate(done.len() - 2);
    }
}

/// What a sign can act on, and how many bytes of a word that is.
fn operand(inline: &Inline) -> Option<(Formula, usize)> {
    match inline {
        Inline::Word(word) if is_plain(word) => {
            let digits = word.text.trim_end_matches(PUNCTUATION);
            let formula = Formula { math: Math::Number(digits.to_string()), reading: word.reading.clone() };
            is_whole_number(digits).then_some((formula, digits.len()))
        }
        Inline::Formula(formula) if formula.reading.overrides.is_none() => Some((formula.clone(), 0)),
        Inline::Blank(blank) => Some((Math::Blank(blank.shape).into(), 0)),
        _ => None,
    }
}

/// A sign between two numbers, or a comparison beside one, makes one formula with them.
fn take_operands(formula: &mut Formula, done: &mut Vec<Inline>, rest: &mut Vec<Inline>) {
    let items = formula.math.items();
    if !is_sign(items.first()) && !is_sign(items.last()) {
        return;
    }
    let has_mark = |inline: &Inline| matches!(inline, Inline::Word(word) if word.text.ends_with(PUNCTUATION));
    let before = past_space(done).filter(|(inline, _)| !has_mark(inline));
    let [before, after] =
        [before, past_space(rest)].map(|side| side.and_then(|(inline, count)| Some((operand(inline)?, count))));
    // After an equals sign, "7." with more to come may number the next question.
    let is_label =
        matches!(&rest[..], [.., _, Inline::Space, Inline::Word(word), Inline::Space] if word.text.ends_with('.'));
    let after = after.filter(|_| !is_label);
    let is_between = items.len() == 1 && before.is_some() && after.is_some();
    let [takes_before, takes_after] =
        [items.first(), items.last()].map(|end| is_between || end.map(ItemRole::of) == Some(ItemRole::Comparison));
    if let Some(((operand, _), count)) = before.filter(|_| takes_before) {
        take_doubt(formula, &operand.reading);
        join(formula, operand.math.items(), &[]);
        done.truncate(done.len() - count);
    }
    // A formula that ends as this one does is the next question, and no answer.
    if let Some(((operand, length), count)) =
        after.filter(|((next, _), _)| takes_after && !is_sign(next.math.items().last()))
    {
        take_doubt(formula, &operand.reading);
        join(formula, &[], operand.math.items());
        rest.truncate(rest.len() - count + usize::from(length > 0));
        if length > 0 {
            shorten(rest, formula, length, true);
        }
    }
}

/// A blank or a question mark beside a sign stands for a term, and the formula may go on after it.
fn take_omissions(formula: &mut Formula, done: &mut Vec<Inline>, rest: &mut Vec<Inline>) {
    if let Some((Inline::Blank(blank), count)) = past_space(done).filter(|_| is_sign(formula.math.items().first())) {
        join(formula, &[Math::Blank(blank.shape)], &[]);
        done.truncate(done.len() - count);
    }
    while let Some((next, count)) = past_space(rest) {
        let last = formula.math.items().last();
        let follows_omission = matches!(last, Some(Math::Blank(_) | Math::Operator('?')));
        let is_unfinished = is_sign(last) && formula.math.items().len() > 1;
        match next {
            Inline::Blank(blank) if is_unfinished => join(formula, &[], &[Math::Blank(blank.shape)]),
            Inline::Word(word) if is_unfinished && word.text == "?" && is_plain(word) => {
                take_doubt(formula, &word.reading);
                join(formula, &[], &[Math::Operator('?')]);
            }
            Inline::Word(word) if follows_omission && word.text == "%" && is_plain(word) => {
                take_doubt(formula, &word.reading);
                join(formula, &[], &[Math::Operator('%')]);
            }
            Inline::Formula(more) if follows_omission && is_open(more) && is_sign(more.math.items().first()) => {
                take_doubt(formula, &more.reading);
                join(formula, &[], more.math.items());
            }
            _ => return,
        }
        rest.truncate(rest.len() - count);
    }
}

/// Takes `length` bytes off one end of the word on top of `stack`, and the word itself if that is all of it.
fn shorten(stack: &mut Vec<Inline>, formula: &mut Formula, length: usize, is_start: bool) {
    let Some(Inline::Word(word)) = stack.last_mut() else { return };
    let taken = if is_start { 0..length } else { word.text.len() - length..word.text.len() };
    word.text.replace_range(taken, "");
    take_doubt(formula, &word.reading);
    if word.text.is_empty() {
        stack.pop();
    }
}

fn touching(stack: &[Inline]) -> &str {
    match stack.last() {
        Some(Inline::Word(word)) if is_plain(word) => &word.text,
        _ => "",
    }
}

/// Letters that touch a formula, with or without a hyphen, make one term with it (§4.4.4.a, §8.4).
fn take_hyphenated(formula: &mut Formula, done: &mut Vec<Inline>, rest: &mut Vec<Inline>) {
    let is_other = |print: char| !print.is_ascii_alphabetic() && !"-’'".contains(print);
    let is_term = |part: &&str| part.contains(char::is_alphabetic);
    let ending =
        touching(rest).split(is_other).next().map(|ending| ending.trim_end_matches(['’', '\''])).filter(is_term);
    if let Some(ending) = ending.map(str::to_string) {
        shorten(rest, formula, ending.len(), true);
        join(formula, &[], &[Math::Text(ending)]);
    }
    let start = touching(done).rsplit(is_other).next().filter(|start| is_term(start) && start.ends_with('-'));
    if let Some(start) = start.map(str::to_string) {
        shorten(done, formula, start.len(), false);
        join(formula, &[Math::Text(start)], &[]);
    }
}

/// Brackets or quotation marks that hold nothing but the formula (§4.6.5.a).
fn take_pair(formula: &mut Formula, done: &mut Vec<Inline>, rest: &mut Vec<Inline>) -> bool {
    let is_round = |(open, close): &(char, char)| touching(done).ends_with(*open) && touching(rest).starts_with(*close);
    let Some((open, close)) = PAIRS.into_iter().find(is_round) else { return false };
    shorten(done, formula, open.len_utf8(), false);
    shorten(rest, formula, close.len_utf8(), true);
    match open {
        '(' | '[' => formula.math = Math::fenced(open, std::mem::replace(&mut formula.math, Math::Space), close),
        '‘' => join(formula, &[Math::Operator(open)], &[Math::Operator(close)]),
        _ => join(formula, &[Math::Operator('“')], &[Math::Operator('”')]),
    }
    true
}
