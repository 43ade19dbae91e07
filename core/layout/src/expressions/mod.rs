//! Finds mathematics by its grammar, where its type does not show it: algebra typed in a word processor, a dash for a
//! minus, a bullet for a times sign, a quotation mark for a prime.

mod atoms;

use mathlift_document::Math;
use mathlift_formula::{Body, Item, is_short_word};
use mathlift_symbols::{Face, median};

use atoms::{Atom, Kind};

/// The widest blank beside a sign or after a comma within one expression, in ems.
const SIGN_GAP: f32 = 0.75;
/// A sign that is nearer than this to what follows, in ems, has no typed space after it.
const TIGHT: f32 = 0.2;
/// One typed space is narrower than this, in ems.
const TYPED_SPACE: f32 = 0.45;
/// A blank under this share of the line's word space parts two factors, not two words.
const FACTOR_GAP: f32 = 0.8;

/// Brings the whole of each expression on a line to the side of mathematics.
pub fn claim(items: &mut [Item]) {
    let may_have_some = |item: &Item| item.math > 0.5 || item.is_one_of("-–+([xyz");
    if !items.iter().any(may_have_some) {
        return;
    }
    let mut atoms = atoms::atoms(items);
    take_words_as_terms(&mut atoms, items);
    stop_at_prose_brackets(&mut atoms);
    settle_lookalikes(&mut atoms);
    doubt_after_dashes(&atoms, items);
    let word_space = word_space(&atoms);
    let (mut start, mut depth) = (0, 0_usize);
    for end in 1..=atoms.len() {
        depth = match atoms[end - 1].kind {
            Kind::Open => depth + 1,
            Kind::Close => depth.saturating_sub(1),
            _ => depth,
        };
        if end == atoms.len() || !are_joined(&atoms, end, depth > 0, word_space) {
            claim_expression(trimmed(&atoms[start..end]), items);
            start = end;
        }
    }
}

/// The usual blank between the ink of two words on this line, in ems.
fn word_space(atoms: &[Atom]) -> Option<f32> {
    let between_words = atoms.windows(2).filter(|pair| pair.iter().all(|atom| atom.kind == Kind::Word));
    median(between_words.map(|pair| pair[1].gap))
}

/// In "ax + by" a product happens to spell a word. It follows a sign, and is italic or has another sign after it.
fn take_words_as_terms(atoms: &mut [Atom], items: &[Item]) {
    let is_italic = |atom: &Atom| items[atom.range.start].face().is_some_and(Face::is_italic);
    for at in 2..atoms.len() {
        let (own, next) = (&atoms[at], atoms.get(at + 1));
        let is_term = atoms[at - 2].ends_operand() && matches!(atoms[at - 1].text.as_str(), "+" | "−" | "=");
        let is_in_italic_prose = next.is_some_and(|next| next.kind == Kind::Word && is_italic(next));
        let is_product = (is_italic(own) && !is_in_italic_prose) || next.is_some_and(|next| next.kind == Kind::Sign);
        if own.kind == Kind::Word && own.range.len() == 2 && own.gap < SIGN_GAP && is_term && is_product {
            atoms[at].kind = Kind::Operand;
        }
    }
}

/// Brackets round words belong to the sentence.
fn stop_at_prose_brackets(atoms: &mut [Atom]) {
    let (mut open, mut last_prose): (Vec<usize>, Option<usize>) = (Vec::new(), None);
    let stop = |atom: &mut Atom| atom.kind = if atom.is_math { atom.kind } else { Kind::Stop };
    for at in 0..atoms.len() {
        match atoms[at].kind {
            Kind::Open => open.push(at),
            Kind::Close => match open.pop() {
                Some(start) if last_prose.is_none_or(|prose| prose < start) => {}
                start => start.into_iter().chain([at]).for_each(|bracket| stop(&mut atoms[bracket])),
            },
            Kind::Word | Kind::Stop if !atoms[at].is_math => last_prose = Some(at),
            _ => {}
        }
    }
    open.into_iter().filter(|&start| last_prose > Some(start)).for_each(|start| stop(&mut atoms[start]));
}

/// Leaves as signs only the dashes, dots and quotation marks that stand where such a sign could.
fn settle_lookalikes(atoms: &mut [Atom]) {
    for at in 0..atoms.len() {
        let (before, own, after) = (at.checked_sub(1).map(|last| &atoms[last]), &atoms[at], atoms.get(at + 1));
        let before = before.filter(|_| own.gap < SIGN_GAP);
        let is_sign = match own.kind {
            Kind::Dash => could_be_minus(before, own, after),
            Kind::Dot => before.is_some_and(Atom::ends_operand) && after.is_some_and(Atom::starts_operand),
            Kind::Quote => {
                let is_on_letter = before.is_some_and(|last| last.is_one_letter() || last.kind == Kind::Quote);
                let is_in_formula = |next: &Atom| matches!(next.kind, Kind::Open | Kind::Sign | Kind::Quote);
                is_on_letter && own.gap < 2.0 * TIGHT && after.is_some_and(is_in_formula)
            }
            // A capital after a capitalised word names it, as in "Section B".
            Kind::Operand if own.is_one_letter() && !own.is_math && own.text.starts_with(char::is_uppercase) => {
                !(before.is_some_and(is_title) && after.is_none_or(|next| next.kind != Kind::Sign))
            }
            _ => true,
        };
        if !is_sign {
            atoms[at].kind = Kind::Stop;
        }
    }
}

/// A dash between a word and a formula stays as it is printed, but the formula may have lost its sign to it.
fn doubt_after_dashes(atoms: &[Atom], items: &mut [Item]) {
    for [word, dash, next] in atoms.array_windows() {
        let is_dash = dash.kind == Kind::Stop && dash.text == "–" && !dash.touches;
        let first = &mut items[next.range.start];
        if word.kind == Kind::Word && is_dash && next.is_math && next.starts_operand() && next.gap < SIGN_GAP {
            first.confidence.depend_on(0.7);
        }
    }
}

fn is_title(atom: &Atom) -> bool {
    atom.kind == Kind::Word && atom.text.starts_with(char::is_uppercase) && !is_short_word(&atom.text.to_lowercase())
}

fn could_be_minus(before: Option<&Atom>, dash: &Atom, after: Option<&Atom>) -> bool {
    let follows_operand = before.is_some_and(Atom::ends_operand);
    // A formula may be broken after its sign.
    let Some(after) = after else {
        return follows_operand && dash.gap > TIGHT && before.is_some_and(|last| last.is_math);
    };
    if after.gap > SIGN_GAP || !(after.starts_operand() || (after.kind == Kind::Dash && !after.touches)) {
        return false;
    }
    let is_plain = after.kind == Kind::Number || after.is_math || after.is_one_letter();
    match before {
        // A hyphen ties a formula to a word, as in "x-ray".
        _ if follows_operand => is_plain || after.kind != Kind::Operand || dash.gap > TIGHT,
        Some(last) if matches!(last.kind, Kind::Sign | Kind::Open | Kind::Comma | Kind::Dash | Kind::Slash) => true,
        Some(_) if dash.touches => false,
        // A sentence does not break off after "is" or "and".
        Some(last) if is_short_word(&last.text) => is_plain,
        None if dash.gap < f32::MAX => after.is_math || (is_plain && after.gap < TIGHT),
        _ => is_plain && after.gap < TIGHT,
    }
}

/// Whether the atom at `at` is in one expression with that before it.
fn are_joined(atoms: &[Atom], at: usize, is_bracketed: bool, word_space: Option<f32>) -> bool {
    let (left, right) = (&atoms[at - 1], &atoms[at]);
    let is_near = right.gap < SIGN_GAP;
    let is_operator = |atom: &Atom| matches!(atom.kind, Kind::Sign | Kind::Dash | Kind::Dot);
    let is_signed = right.starts_operand() || is_operator(right);
    match (left.kind, right.kind) {
        (Kind::Word | Kind::Stop, _) | (_, Kind::Word | Kind::Stop) => false,
        (Kind::Comma, _) | (_, Kind::Comma) => is_bracketed && is_near,
        (Kind::Open, _) | (_, Kind::Close | Kind::Quote) | (Kind::Quote, _) => is_near,
        (Kind::Slash, _) | (_, Kind::Slash | Kind::Postfix) => right.touches,
        _ if is_operator(left) => is_near && is_signed,
        // In "a −2 slope" the sign starts a number of its own.
        (_, Kind::Dash) if !left.is_math && !right.touches => {
            is_near && atoms.get(at + 1).is_none_or(|next| next.gap > 0.5 * right.gap || is_bracketed)
        }
        _ if is_operator(right) => is_near && left.kind != Kind::Function,
        (Kind::Function, _) => right.touches || (is_near && (right.is_one_letter() || right.is_math) && left.is_math),
        // The groups of a numeral. A line's first number may be a label.
        (Kind::Number, Kind::Number) => {
            let is_group = |atom: &Atom| mathlift_numerals::is_group(&atom.text) && atom.gap < TYPED_SPACE;
            let is_sure = at > 1 || right.text.starts_with('0') || atoms.get(at + 1).is_some_and(is_group);
            left.text.len() <= 3 && is_group(right) && is_sure
        }
        (Kind::Close | Kind::Operand, Kind::Open)
            if right.gap < TYPED_SPACE && (left.is_math || left.kind == Kind::Close) && is_factor(&atoms[at + 1..]) =>
        {
            true
        }
        (Kind::Number, Kind::Operand) if right.gap < TYPED_SPACE && is_coefficient(atoms, at - 1) => true,
        (Kind::Number, _) if right.is_unit() => {
            right.touches || (is_near && atoms.get(at + 1).is_some_and(|next| next.kind == Kind::Sign))
        }
        _ if !left.is_math && is_short_word(&left.text.to_lowercase()) => right.touches,
        _ => right.touches || (right.is_math && word_space.is_some_and(|space| right.gap < FACTOR_GAP * space)),
    }
}

/// Whether a bracket, after its opening, holds a sum or a negative number, and not a label or a condition.
fn is_factor(rest: &[Atom]) -> bool {
    let inside = || rest.iter().take_while(|atom| atom.kind != Kind::Close);
    let is_adding = |atom: &Atom| atom.kind == Kind::Dash || atom.text == "+" || atom.text == "−";
    inside().any(is_adding) && inside().all(|atom| is_adding(atom) || matches!(atom.kind, Kind::Number | Kind::Operand))
}

/// As in "of mass 4 M", but not "Lemma 4 M is" or "all 4 k-sets".
fn is_coefficient(atoms: &[Atom], at: usize) -> bool {
    let follows_word = at > 0 && atoms[at - 1].kind == Kind::Word && !is_title(&atoms[at - 1]);
    let is_alone = atoms.get(at + 2).is_none_or(|next| !next.touches || matches!(next.text.as_str(), "," | "."));
    follows_word && atoms[at + 1].is_math && atoms[at + 1].is_one_letter() && is_alone
}

/// Without the signs at its ends that have nothing to work on.
fn trimmed(mut atoms: &[Atom]) -> &[Atom] {
    let is_idle = |atom: &Atom| !atom.is_math && matches!(atom.kind, Kind::Slash | Kind::Comma | Kind::Dot);
    while let [first, rest @ ..] = atoms
        && is_idle(first)
    {
        atoms = rest;
    }
    while let [rest @ .., last] = atoms
        && is_idle(last)
    {
        atoms = rest;
    }
    atoms
}

fn claim_expression(atoms: &[Atom], items: &mut [Item]) {
    // Brackets round the whole of it are the sentence's, unless they hold a list.
    if let [first, inner @ .., last] = atoms
        && first.text == "("
        && last.text == ")"
        && !items[last.range.start].has_scripts()
        && !inner.iter().any(|atom| atom.kind == Kind::Comma)
        && is_balanced(inner)
    {
        return claim_expression(inner, items);
    }
    if is_pair(atoms, items.len()) || (0..atoms.len()).any(|at| shows_mathematics(atoms, at)) {
        slant_variables(atoms, items);
        shrink_times_dots(atoms, items);
        // Type that has a minus sign does not use a hyphen for one.
        let has_minus = atoms.iter().any(|atom| atom.text == "−");
        let is_hyphen = |atom: &&Atom| has_minus && atom.text == "-" && atom.touches && !atom.is_math;
        return atoms.iter().filter(|atom| !is_hyphen(atom)).for_each(|atom| take(atom, items));
    }
    // Otherwise a coefficient or a bracket only goes with the mathematics that it touches.
    for term in atoms.split(|atom| matches!(atom.kind, Kind::Dash | Kind::Dot | Kind::Slash | Kind::Sign)) {
        if is_balanced(term) && term.iter().any(|atom| atom.is_math && atom.kind == Kind::Operand) {
            slant_variables(term, items);
            term.iter().for_each(|atom| take(atom, items));
        }
    }
}

/// A point or an interval. In a sentence, square brackets round numbers are a citation, and long numbers are years.
fn is_pair(atoms: &[Atom], line_length: usize) -> bool {
    let [open, first, comma, second, close] = atoms else { return false };
    let is_entry = |atom: &Atom| atom.kind == Kind::Number && (atom.text.len() < 4 || atom.text.contains('.'));
    let is_alone = open.range.start == 0 && close.range.end == line_length;
    (open.kind, comma.kind, close.kind) == (Kind::Open, Kind::Comma, Kind::Close)
        && is_entry(first)
        && is_entry(second)
        && (is_alone || open.text == "(" || close.text == ")")
}

/// Between letters a heavy dot may be an operation of its own. Between numbers or fractions it is times.
fn shrink_times_dots(atoms: &[Atom], items: &mut [Item]) {
    let is_quantity = |atom: &Atom, items: &[Item]| {
        atom.kind == Kind::Number || matches!(items[atom.range.start].body, Body::Built(Math::Fraction { .. }))
    };
    for [left, dot, right] in atoms.array_windows() {
        if dot.text == "∙" && is_quantity(left, items) && is_quantity(right, items) {
            items[dot.range.start].body = Body::Glyph('⋅', Face::Roman);
        }
    }
}

/// Where no letter is italic, upright ones are ordinary variables: "ax" is a product, and not a function's name.
fn slant_variables(atoms: &[Atom], items: &mut [Item]) {
    let is_italic = |item: &Item| item.face().is_none_or(Face::is_italic);
    if atoms.iter().any(|atom| items[atom.range.clone()].iter().any(is_italic)) {
        return;
    }
    // Several letters that are mathematics by their own type are a name, unless a coefficient goes before them.
    let is_name =
        |at: usize| atoms[at].is_math && !atoms[at].is_one_letter() && (at == 0 || atoms[at - 1].kind != Kind::Number);
    for (_, atom) in atoms.iter().enumerate().filter(|&(at, atom)| atom.could_be_product() && !is_name(at)) {
        if is_metres_or_seconds(atom, &items[..atom.range.start]) {
            continue;
        }
        for item in &mut items[atom.range.clone()] {
            if let Body::Glyph(_, face @ (Face::Roman | Face::Sans)) = &mut item.body {
                *face = Face::Italic;
            }
        }
    }
}

/// A blank parts the unit of "12 m²" or "3 m/s" from its number, and no coefficient from its variable.
fn is_metres_or_seconds(atom: &Atom, before: &[Item]) -> bool {
    let is_metres = |item: &Item| item.is_one_of("m") && item.face().is_some_and(|face| !face.is_italic());
    match (atom.text.as_str(), before) {
        ("m", [.., last]) => last.is_digit() && atom.gap > TIGHT,
        ("s", [.., unit, last]) => is_metres(last) || (is_metres(unit) && last.is_one_of("/")),
        _ => false,
    }
}

fn is_balanced(atoms: &[Atom]) -> bool {
    let step = |depth: usize, atom: &Atom| match atom.kind {
        Kind::Open => Some(depth + 1),
        Kind::Close => depth.checked_sub(1),
        _ => Some(depth),
    };
    atoms.iter().try_fold(0, step) == Some(0)
}

/// Whether the atom at `at` could hardly stand so in prose, in a range such as "3–5" or in a name such as "F-16".
fn shows_mathematics(atoms: &[Atom], at: usize) -> bool {
    let (before, own, after) = (at.checked_sub(1).map(|last| &atoms[last]), &atoms[at], atoms.get(at + 1));
    let is_symbolic = |atom: &Atom| atom.kind != Kind::Number;
    let is_variable = |atom: &Atom| atom.is_one_letter() && atom.text.starts_with(char::is_lowercase);
    match (before.filter(|last| last.ends_operand()), own.kind, after) {
        (left, Kind::Sign, right) => own.is_math || (left.is_some() && right.is_some()),
        (None, Kind::Dash, right) => right.is_some(),
        (Some(left), Kind::Dash, Some(right)) if own.gap > TIGHT => {
            (is_symbolic(left) && is_symbolic(right))
                || [left, right]
                    .iter()
                    .any(|side| is_symbolic(side) && (side.is_math || side.text.starts_with(char::is_lowercase)))
        }
        (Some(left), Kind::Dash, Some(right)) => {
            let has_coefficient = at > 1 && atoms[at - 2].kind == Kind::Number;
            // A dash that joins two formulas, as in "A–B", has no blank on either side.
            let is_lopsided = own.text == "–" && left.is_math && right.is_math && right.gap > TIGHT;
            is_lopsided || (is_variable(left) && (right.kind == Kind::Number || has_coefficient))
        }
        // Other letters after a number may be units, or parts of a label.
        (Some(left), Kind::Operand, _) => {
            left.kind == Kind::Number && own.touches && matches!(own.text.as_str(), "x" | "y" | "z") && after.is_none()
        }
        (Some(left), Kind::Dot, Some(right)) => left.is_math && right.is_math,
        // A function and its argument, or a product of brackets; but not "part 2(a)" or "(a)(i)".
        (Some(left), Kind::Open, Some(inner)) if own.touches && own.text == "(" => {
            is_variable(left) || (left.kind == Kind::Close && inner.kind == Kind::Number)
        }
        (_, Kind::Quote, Some(next)) => next.kind == Kind::Open,
        _ => false,
    }
}

/// Also gives a lookalike the character that it stands for.
fn take(atom: &Atom, items: &mut [Item]) {
    let first = &mut items[atom.range.start];
    let sign = |sign: char| Body::Glyph(sign, Face::Roman);
    match atom.text.as_str() {
        _ if atom.kind == Kind::Dash => first.body = sign('−'),
        "•" => first.body = sign('⋅'),
        "'" | "’" => first.body = sign('′'),
        "\"" | "”" => first.body = sign('″'),
        _ => {}
    }
    items[atom.range.clone()].iter_mut().filter(|item| item.math <= 0.5).for_each(Item::take_as_math);
}
