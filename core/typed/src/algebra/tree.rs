//! The formula that a stretch of atoms spells.

use mathlift_document::{Face, FractionLine, Inline, Level, Math};
use mathlift_notation::{assemble, symbols_of};

use super::atoms::{Atom, Class, are_elements, has_marked_digit, is_among, is_unit, may_be_unit};

pub fn formula(atoms: &[Atom]) -> Math {
    let (is_chemical, marks_digits) = (is_chemical(atoms), has_marked_digit(atoms));
    // Bold means something only where the rest is not.
    let has_light = atoms.iter().any(|atom| !atom.style.bold && !matches!(atom.class, Class::Space | Class::Blank));
    let has_sign = atoms.iter().any(|atom| matches!(atom.class, Class::Sign(_)));
    let (mut items, mut rest) = (Vec::new(), atoms);
    while let [atom, later @ ..] = rest {
        let before = atoms[..atoms.len() - rest.len()]
            .iter()
            .rev()
            .map(|atom| (atom.class, &*atom.text))
            .take(2)
            .collect::<Vec<_>>();
        let has_base = !matches!(before[..], [] | [(Class::Space | Class::Open | Class::Sign(_), _), ..]);
        rest = later;
        match (atom.class, later) {
            (Class::Script(Level::Raised), [slash, below, after @ ..])
                if ["/", "⁄"].contains(&slash.text.as_str()) && below.class == Class::Script(Level::Lowered) =>
            {
                items.push(Math::fraction(script(&atom.text), script(&below.text)));
                rest = after;
            }
            (Class::Script(Level::Raised), _) if atom.text == "o" && matches!(before[..], [(Class::Number, _), ..]) => {
                items.push(Math::Operator('°'))
            }
            (Class::Script(Level::Raised), [root, after @ ..]) if root.text == "√" && !has_base => {
                items.push(empty_root(script(&atom.text)));
                rest = after;
            }
            (Class::Ordinary, _) if let Some(at) = ["∛", "∜"].iter().position(|root| *root == atom.text) => {
                items.push(empty_root(Math::Number((at + 3).to_string())))
            }
            (Class::Ordinary, _) if ["'", "’"].contains(&atom.text.as_str()) => {
                attach(&mut items, Math::Operator('′'), Level::Raised, has_base)
            }
            (Class::Script(level), _) => attach(&mut items, script(&atom.text), level, has_base),
            (Class::Number, _) if atom.style.underlined && marks_digits => {
                items.push(Math::Accent { base: Math::Number(atom.text.clone()).into(), mark: '_' })
            }
            (Class::Number, _) if atom.style.bold && marks_digits && has_light => {
                items.push(Math::Identifier(atom.text.clone(), Face::Bold))
            }
            (Class::Letters, _) if atom.style.bold && has_light => {
                items.extend(atom.text.chars().map(|letter| Math::Identifier(letter.into(), Face::Bold)))
            }
            (Class::Number, _) => items.push(Math::Number(atom.text.clone())),
            (Class::Function, _) => items.push(Math::Function(atom.text.clone())),
            (Class::Letters, _) if is_chemical => items.extend(elements(&atom.text)),
            (Class::Letters, _) => {
                let follows_amount =
                    matches!(before[..], [(Class::Space, _), (Class::Number, _)]) && names_unit(atom, later);
                let is_divisor = matches!(before[..], [(_, "/"), (Class::Letters, _)])
                    && matches!(items[..], [.., Math::Identifier(_, Face::Roman), _]);
                let is_measure =
                    is_unit(&atom.text) && (matches!(before[..], [] | [(Class::Number, _), ..]) && atoms.len() <= 3);
                match !atom.style.italic && (follows_amount || is_divisor || is_measure) {
                    true => items.push(Math::Identifier(atom.text.clone(), Face::Roman)),
                    false => items.extend(symbols_of(&atom.text)),
                }
            }
            (Class::Blank, _) => items.extend(atom.inlines.iter().filter_map(|inline| {
                if let Inline::Blank(blank) = inline { Some(Math::Blank(blank.shape)) } else { None }
            })),
            (Class::Space, [above, slash, below, after @ ..])
                if slash.text == "/"
                    && matches!(before[..], [(Class::Number, _), ..])
                    && let (Ok(top), Ok(bottom)) = (above.text.parse::<u16>(), below.text.parse::<u16>())
                    && top < bottom =>
            {
                let [above, below] = [above, below].map(|term| Math::Number(term.text.clone()).into());
                items.push(Math::Fraction { above, below, line: Some(FractionLine::Slanted) });
                rest = after;
            }
            (Class::Space, [next, after @ ..])
                if next.class == Class::Number
                    && let Some(Math::Number(groups)) = items.last_mut()
                    && (next.text.starts_with('0') || has_sign)
                    && next.text.split('.').next().map(str::len) == Some(3) =>
            {
                *groups += &format!(" {}", next.text);
                rest = after;
            }
            (Class::Space, [next, ..])
                if next.class == Class::Number && matches!(before[..], [(Class::Number, _), ..]) =>
            {
                items.push(Math::Space)
            }
            (Class::Space, _) => {}
            _ => items.extend(symbols_of(&atom.text.replace('–', "−").replace('⁄', "/").replace('’', "'"))),
        }
    }
    let mut math = assemble(items);
    math.change(&mut |part| {
        if let Math::Row(items) = part {
            *part = Math::row(with_typed_signs(std::mem::take(items)));
        }
    });
    math
}

/// The "m" of "5 m + 3 m" does, but not that of "5 m + 3".
fn names_unit(letters: &Atom, later: &[Atom]) -> bool {
    let mut marks = later.iter().filter(|atom| !matches!(atom.class, Class::Space | Class::Script(_)));
    let is_added_to = marks.next().is_some_and(|next| is_among(&next.text, "+ - − –"));
    is_unit(&letters.text)
        || (may_be_unit(&letters.text)
            && (!is_added_to || marks.next_back().is_some_and(|last| may_be_unit(&last.text))))
}

/// It takes its radicand as "√" does.
fn empty_root(index: Math) -> Math {
    Math::Radical { radicand: Math::Row(Vec::new()).into(), index: Some(index.into()) }
}

/// Upright capitals with a count under them or a charge over them.
fn is_chemical(atoms: &[Atom]) -> bool {
    let is_count = |atom: &Atom| match atom.class {
        Class::Script(Level::Lowered) => atom.text.bytes().all(|digit| digit.is_ascii_digit()),
        Class::Script(_) => atom.text.ends_with(['+', '-', '−']),
        _ => false,
    };
    let mut letters = atoms.iter().filter(|atom| atom.class == Class::Letters);
    let is_element =
        |atom: &Atom| !atom.style.italic && (are_elements(&atom.text) || ["s", "l", "g", "aq"].contains(&&*atom.text));
    atoms.iter().any(is_count) && letters.clone().any(|atom| are_elements(&atom.text)) && letters.all(is_element)
}

fn elements(letters: &str) -> Vec<Math> {
    let letters: Vec<char> = letters.chars().collect();
    letters
        .chunk_by(|_, next| next.is_lowercase())
        .map(|symbol| Math::Identifier(symbol.iter().collect(), Face::Roman))
        .collect()
}

fn script(text: &str) -> Math {
    if text.chars().count() > 2 && text.chars().all(char::is_alphabetic) {
        return Math::Identifier(text.into(), Face::Roman);
    }
    let characters: Vec<char> = text.replace('–', "−").chars().collect();
    let item = |run: &[char]| match run.iter().collect::<String>() {
        digits if run[0].is_ascii_digit() => vec![Math::Number(digits)],
        sign => symbols_of(&sign),
    };
    assemble(characters.chunk_by(|one, next| one.is_ascii_digit() && next.is_ascii_digit()).flat_map(item).collect())
}

/// A script without a base is left for [`assemble`] to put before the next symbol.
fn attach(items: &mut Vec<Math>, script: Math, level: Level, has_base: bool) {
    if let Some(Math::Scripts { below, above, .. }) = items.last_mut().filter(|_| has_base)
        && let free @ None = if level == Level::Raised { above } else { below }
    {
        return *free = Some(script.into());
    }
    // Scripts go no deeper, however many follow one another.
    let base = items.pop_if(|last| has_base && !matches!(last, Math::Scripts { .. })).unwrap_or(Math::Row(Vec::new()));
    items.push(if level == Level::Raised {
        Math::scripts(base, None, Some(script))
    } else {
        Math::scripts(base, Some(script), None)
    });
}

/// "√", "^" and "_" take the one number, letter or bracket after them.
fn with_typed_signs(items: Vec<Math>) -> Vec<Math> {
    let is_operand = |item: &Math| matches!(item, Math::Number(_) | Math::Identifier(..) | Math::Fenced { .. });
    let is_base = |item: &Math| is_operand(item) || matches!(item, Math::Function(_));
    let bare = |item: Math| match item {
        Math::Fenced { open: Some('(' | '{'), body, .. } => *body,
        other => other,
    };
    let mut done: Vec<Math> = Vec::with_capacity(items.len());
    for item in items {
        let (length, made) = match &done[..] {
            _ if !is_operand(&item) => (0, item),
            [.., Math::Operator('√')] => (1, Math::Radical { radicand: bare(item).into(), index: None }),
            [.., Math::Radical { radicand, index }] if radicand.items().is_empty() => {
                (1, Math::Radical { radicand: bare(item).into(), index: index.clone() })
            }
            [.., base, Math::Operator('^')] if is_base(base) => {
                (2, Math::scripts(base.clone(), None, Some(bare(item))))
            }
            [.., base, Math::Operator('_')] if is_operand(base) => {
                (2, Math::scripts(base.clone(), Some(bare(item)), None))
            }
            [.., base, Math::Operator('^'), minus @ Math::Operator('−')] if is_base(base) => {
                (3, Math::scripts(base.clone(), None, Some(Math::Row(vec![minus.clone(), item]))))
            }
            _ => (0, item),
        };
        done.truncate(done.len() - length);
        done.push(made);
    }
    done
}
