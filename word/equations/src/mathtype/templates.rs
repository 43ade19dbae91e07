//! What MathType's templates, piles and matrices print.

use super::characters;
use super::objects::*;
use crate::element::Element;
use crate::item::{Grid, GridRow, Item, Scripts};
use crate::row::{fenced, fraction, framed, radical, row, script, slashed, with_limits};

/// In the order of their selectors.
const FENCES: [[char; 2]; 9] =
    [['⟨', '⟩'], ['(', ')'], ['{', '}'], ['[', ']'], ['|', '|'], ['‖', '‖'], ['⌊', '⌋'], ['⌈', '⌉'], ['⟦', '⟧']];

pub fn items(objects: Vec<Object>) -> Vec<Item> {
    let mut items = Vec::new();
    objects.into_iter().for_each(|object| add(object, &mut items));
    items
}

fn slot(object: Object) -> Vec<Item> {
    items(vec![object])
}

fn add(object: Object, all: &mut Vec<Item>) {
    match object {
        Object::Line(objects) => all.extend(items(objects)),
        Object::Character(character) => characters::add(&character, all),
        Object::Template(template) => all.extend(filled(template)),
        Object::Pile(lines) => {
            let mut lines: Vec<Vec<Item>> = lines.into_iter().map(slot).collect();
            lines.retain(|line| !line.iter().all(Item::is_blank));
            if lines.len() > 1 { all.push(Item::Lines(lines)) } else { all.extend(lines.into_iter().flatten()) }
        }
        Object::Matrix(matrix) => all.push(grid(matrix)),
        Object::Embellishment(_) => all.push(Item::gap()),
    }
}

fn grid(Matrix { columns, justification, row_rules, column_rules, cells }: Matrix) -> Item {
    let mut cells: Vec<Vec<Item>> = cells.into_iter().map(slot).collect();
    let line = |(at, cells): (usize, &mut [Vec<Item>])| GridRow {
        has_rule_below: row_rules.get(at + 1) == Some(&true),
        ..GridRow::of(cells.iter_mut().map(std::mem::take).collect())
    };
    Item::Grid(Grid {
        rows: cells.chunks_mut(columns).enumerate().map(line).collect(),
        alignment: [None, Some("left"), None, Some("right")].get(usize::from(justification)).copied().flatten(),
        bars: (1..columns).filter(|column| column_rules.get(*column) == Some(&true)).collect(),
        kind: None,
    })
}

fn filled(Template { selector, variation, parts }: Template) -> Vec<Item> {
    let (mut slots, mut signs) = (Vec::new(), Vec::new());
    for part in parts {
        match part {
            Object::Character(character) => signs.push(characters::printed(&character).0),
            other => slots.push(slot(other)),
        }
    }
    let mut slots = slots.into_iter();
    let mut next = || slots.next().unwrap_or_default();
    let has = |bit: u16| variation & bit != 0;
    let one = |element: Element| vec![Item::Element(element)];
    let first = next();
    let mut items = match selector {
        ..INTERVAL => {
            let [open, close] = FENCES[usize::from(selector)];
            fenced(has(1).then_some(open), first, has(2).then_some(close))
        }
        INTERVAL => {
            let [open, close] = [variation, variation >> 4].map(|side| ['(', ')', '[', ']'][usize::from(side & 3)]);
            fenced(Some(open), first, Some(close))
        }
        ROOT => vec![radical(first, next())],
        FRACTION if has(2) && has(4) => slashed(first, next()),
        FRACTION => vec![fraction(first, next(), has(2))],
        UNDERBAR | OVERBAR => {
            let barred = |base: Element, _| match selector {
                UNDERBAR => base.under(Element::sign('_')),
                _ => base.over(Element::sign('¯')),
            };
            let base = if first.iter().all(Item::is_blank) { Element::space() } else { row(first) };
            one((0..=variation & 1).fold(base, barred))
        }
        ARROW => {
            let sign = if has(1) {
                '⇄'
            } else if has(2) {
                '⇌'
            } else {
                ['→', '←', '→', '↔'][usize::from(variation >> 4 & 3)]
            };
            let limits = match (first, next()) {
                // Early versions have one slot, whichever side it is on.
                (below, other) if has(8) && !has(4) && other.is_empty() => Scripts { below, above: other },
                (above, below) => Scripts { below, above },
            };
            vec![with_limits(Element::sign(sign), limits, true)]
        }
        INTEGRAL..=SUM_LIKE => {
            let limits = Scripts { below: next(), above: next() };
            let own = signs.last().copied().filter(|sign| *sign != char::REPLACEMENT_CHARACTER);
            let operator = match selector {
                INTEGRAL => Element::sign(integral(variation)),
                SUM..INTEGRAL_LIKE => {
                    Element::sign(own.unwrap_or(['∑', '∏', '∐', '⋃', '⋂'][usize::from(selector - SUM)]))
                }
                _ => own.map_or_else(|| row(next()), Element::sign),
            };
            [with_limits(operator, limits, has(STACKED) || selector == SUM_LIKE)].into_iter().chain(first).collect()
        }
        LIMIT => vec![with_limits(row(first), Scripts { below: next(), above: next() }, true)],
        BRACE | BRACKET => {
            let [under, over] = if selector == BRACE { ['⏟', '⏞'] } else { ['⎵', '⎴'] }.map(Element::sign);
            one(if has(1) {
                row(first).over(over).over(script(next()))
            } else {
                row(first).under(under).under(script(next()))
            })
        }
        LONG_DIVISION => one(row(first).enclosed("longdiv").over(script(next()))),
        SUBSCRIPT..=BOTH_SCRIPTS => {
            let scripts = Scripts { below: first, above: next() };
            vec![if has(1) { Item::Prescripts(scripts) } else { Item::Scripts(scripts) }]
        }
        DIRAC => match (has(1), has(2), next()) {
            (true, false, _) => fenced(Some('⟨'), first, Some('|')),
            (false, true, right) => fenced(Some('|'), [first, right].concat(), Some('⟩')),
            (.., right) => fenced(Some('⟨'), [first, vec![Item::sign('|')], right].concat(), Some('⟩')),
        },
        VECTOR => {
            let arrows = if has(8) { ['⇀', '↼', '⇀', '⥎'] } else { ['→', '←', '→', '↔'] };
            let arrow = Element::sign(arrows[usize::from(variation & 3)]);
            one(if has(4) { row(first).under(arrow) } else { row(first).over(arrow) })
        }
        TILDE => one(row(first).over(Element::sign('˜'))),
        HAT => one(row(first).over(Element::sign('ˆ'))),
        ARC => one(row(first).over(Element::sign('⌢'))),
        JOINT_STATUS => one(row(first).over(Element::sign('⎴'))),
        STRIKE => one(row(first).enclosed("updiagonalstrike")),
        BOX => vec![framed(first, [8, 16, 2, 4].map(has))],
        _ => first.into_iter().chain([Item::gap()]).collect(),
    };
    // No slot is passed over in silence.
    for unused in slots.filter(|slot| !slot.is_empty()) {
        items.extend(unused.into_iter().chain([Item::gap()]));
    }
    items
}

fn integral(variation: u16) -> char {
    let count = usize::from(variation & 3).max(1) - 1;
    match variation & 0x0c {
        0 => ['∫', '∬', '∭'][count],
        0x08 => '∲',
        0x0c => '∳',
        _ => ['∮', '∯', '∰'][count],
    }
}
