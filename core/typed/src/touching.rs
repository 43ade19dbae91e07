//! Formulas that are typed round only part of a term: 24 cm$^3$, 30$^\circ$, 2$\frac12$ and $-$5.

use mathlift_document::{Document, Face, Inline, Level, Math, Reading};

use crate::algebra::is_unit;

pub fn join(document: &mut Document) {
    document.change_blocks(&mut |block| block.own_content_mut().into_iter().for_each(join_in));
}

fn join_in(content: &mut Vec<Inline>) {
    let touches =
        |pair: &[Inline]| matches!(pair, [Inline::Word(_), Inline::Formula(_)] | [Inline::Formula(_), Inline::Word(_)]);
    if !content.windows(2).any(touches) {
        return;
    }
    for mut inline in std::mem::take(content) {
        match (&mut inline, content.last_mut()) {
            (Inline::Formula(formula), _) if formula.reading.overrides.is_none() => {
                take_start(&mut formula.math, content)
            }
            (Inline::Word(word), Some(Inline::Formula(sign))) if sign.math == Math::Operator('−') => {
                let length = word.text.find(|sign| !is_of_numeral(sign)).unwrap_or(word.text.len());
                let digits = word.text[..length].trim_end_matches(['.', ',']).to_string();
                if !digits.is_empty() && word.reading == Reading::default() {
                    word.text.drain(..digits.len());
                    sign.math = Math::Row(vec![Math::Operator('−'), Math::Number(digits)]);
                }
            }
            _ => {}
        }
        content.extend(Some(inline).filter(|inline| !matches!(inline, Inline::Word(word) if word.text.is_empty())));
    }
}

fn is_of_numeral(sign: char) -> bool {
    sign.is_ascii_digit() || ".,".contains(sign)
}

/// The last of `content`, if it is a plain word that passes the test.
fn pop_word(content: &mut Vec<Inline>, test: impl Fn(&str) -> bool) -> Option<String> {
    let is_wanted = |last: &mut Inline| matches!(last, Inline::Word(word) if word.reading == Reading::default() && word.style.level == Level::Baseline && !word.style.code && test(&word.text));
    if let Inline::Word(word) = content.pop_if(is_wanted)? { Some(word.text) } else { None }
}

fn pop_numeral(content: &mut Vec<Inline>) -> Option<Math> {
    // "000" is the end of a numeral in groups.
    pop_word(content, |text| text.chars().all(is_of_numeral) && !text.ends_with(['.', ',']) && !text.starts_with("00"))
        .map(Math::Number)
}

/// Takes from the text `before` a formula the base of its first script, or the whole part of its first fraction.
fn take_start(math: &mut Math, before: &mut Vec<Inline>) {
    let is_bare = match math.items().first() {
        // "1$^{st}$" is a word.
        Some(Math::Scripts { base, above, .. }) if base.items().is_empty() => {
            above.as_ref().is_none_or(|above| !["st", "nd", "rd", "th"].contains(&above.symbols().as_str()))
        }
        Some(Math::Fraction { above, below, line: Some(_) }) => {
            let is_common = [above, below].iter().all(|term| matches!(***term, Math::Number(_)));
            if let Some(whole) = is_common.then(|| pop_numeral(before)).flatten() {
                *math = Math::Row([&[whole], math.items()].concat());
            }
            return;
        }
        _ => false,
    };
    if !is_bare {
        return;
    }
    let mut items = math.items().to_vec();
    let own = if let Some(numeral) = pop_numeral(before) {
        numeral
    } else if let Some(name) =
        pop_word(before, |text| is_unit(text) || (text.len() == 1 && text.starts_with(char::is_alphabetic)))
    {
        let space = before.pop_if(|last| *last == Inline::Space);
        let is_measure = is_unit(&name) || ["m", "s"].contains(&name.as_str());
        let amount = is_measure.then(|| pop_numeral(before)).flatten();
        before.extend(space.filter(|_| amount.is_none()));
        let is_divisor = is_measure && math.items()[0].symbols().starts_with('−');
        let face = if amount.is_some() || is_divisor || is_unit(&name) { Face::Roman } else { Face::Italic };
        items.splice(..0, amount);
        Math::Identifier(name, face)
    } else {
        return;
    };
    if let Some(Math::Scripts { base, .. }) = items.iter_mut().find(|item| matches!(item, Math::Scripts { .. })) {
        **base = own;
    }
    *math = Math::row(items);
}
