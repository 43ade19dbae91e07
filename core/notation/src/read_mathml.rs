//! Reading presentation MathML.

mod row;
mod stack;
#[cfg(test)]
mod tests;
mod token;

use std::collections::BTreeSet;

use mathlift_document::xml::{DEEPEST, Named};
use mathlift_document::{Alignment, Enclosure, FractionLine, Math, Spatial, SpatialKind, SpatialRow};
use mathlift_symbols::Role;
use quick_xml::events::Event;
pub use row::assemble;
use roxmltree::Node;
pub(crate) use token::UNREAD;
pub use token::{ems, symbols_of};

use crate::depth::{DEEPEST_FORMULA, depth};
use crate::{blanks, enclosures, spatial};

#[derive(Debug, thiserror::Error)]
pub enum MathmlError {
    #[error("the MathML is not well-formed: {0}")]
    IllFormed(#[from] roxmltree::Error),
    #[error("the MathML starts with <{0}>, not <math>")]
    NotMath(String),
    #[error("the MathML is nested too deeply")]
    TooDeep,
}

/// Reads one `math` element, with any namespace prefix or none. Named entities other than XML's own must have been
/// resolved. Whatever the tree cannot hold, such as content markup, becomes [`Math::Gap`].
pub fn read_mathml(markup: &str) -> Result<Math, MathmlError> {
    check_nesting(markup)?;
    let document = roxmltree::Document::parse(markup)?;
    let root = document.root_element();
    let mut math = match root.tag_name().name() {
        "math" => content(root),
        other => return Err(MathmlError::NotMath(other.to_string())),
    };
    if depth(&math) > DEEPEST_FORMULA {
        return Err(MathmlError::TooDeep);
    }
    blanks::find_blanks(&mut math);
    Ok(math)
}

/// Runs before the tree is built, because building it recurses.
fn check_nesting(markup: &str) -> Result<(), MathmlError> {
    let (mut reader, mut depth) = (quick_xml::Reader::from_str(markup), 0);
    loop {
        match reader.read_event() {
            Ok(Event::Start(_)) if depth == DEEPEST => return Err(MathmlError::TooDeep),
            Ok(Event::Start(_)) => depth += 1,
            Ok(Event::End(_)) => depth = depth.saturating_sub(1),
            Ok(Event::Eof) | Err(_) => return Ok(()),
            Ok(_) => {}
        }
    }
}

fn children<'a>(node: Node<'a, 'a>) -> Vec<Node<'a, 'a>> {
    node.children().filter(Node::is_element).collect()
}

/// An element's children, as one row.
fn content(node: Node) -> Math {
    row::assemble(inside(node))
}

/// Some converters give each digit a token of its own. With nothing between them, they print as one number.
fn inside(node: Node) -> Vec<Math> {
    let (mut row, mut follows_item) = (Vec::new(), false);
    for child in node.children() {
        let mut own = match child.text().filter(|_| child.is_text()).map(str::trim) {
            Some("") => continue,
            Some(stray) => vec![Math::Text(stray.replace(char::is_whitespace, " "))],
            None if child.is_element() => items(child),
            None => continue,
        };
        let first =
            own.first_mut().map(|first| if let Math::Scripts { base, .. } = first { &mut **base } else { first });
        if let (Some(Math::Number(digits)), Some(Math::Number(start)), true) = (first, row.last(), follows_item)
            && digits.len() == 1
            && start.bytes().all(|digit| digit.is_ascii_digit())
        {
            digits.insert_str(0, start);
            row.pop();
        }
        follows_item = !own.is_empty();
        row.append(&mut own);
    }
    row
}

fn one(node: Node) -> Math {
    row::assemble(items(node))
}

/// A script, unless it is empty.
fn script(node: Node) -> Option<Math> {
    Some(one(node)).filter(|script| !script.items().is_empty())
}

/// What an element adds to the row round it. Grouping that print does not show is dropped.
fn items(node: Node) -> Vec<Math> {
    let parts = children(node);
    let math = match (node.tag_name().name(), &parts[..]) {
        ("mi" | "mn" | "mo" | "mtext" | "ms" | "mspace", _) => return token::read(node),
        ("mrow", [open, table, close])
            if node.attribute("intent").is_some_and(|intent| intent.starts_with("binom")) =>
        {
            return [items(*open), vec![binomial(one(*table))], items(*close)].concat();
        }
        ("mrow", [first, .., last]) if is_side(*first, "prefix") || is_side(*last, "postfix") => content(node),
        ("mrow" | "mstyle" | "mpadded" | "math", _) => return inside(node),
        ("merror", _) => return [inside(node), vec![Math::Gap]].concat(),
        ("semantics", [shown, others @ ..]) => return annotated(*shown, others),
        ("maction", [shown, ..]) => return items(*shown),
        ("mstack" | "mlongdiv", _) => stack::read(node, &one),
        ("mphantom" | "none" | "maligngroup" | "malignmark", _) => return Vec::new(),
        ("mfrac", &[above, below]) => {
            let line = match (node.attribute("linethickness").and_then(token::ems), node.attribute("bevelled")) {
                (Some(0.0), _) => None,
                (_, Some("true")) => Some(FractionLine::Slanted),
                _ => Some(FractionLine::Level),
            };
            Math::Fraction { above: one(above).into(), below: one(below).into(), line }
        }
        ("msqrt", _) => Math::Radical { radicand: content(node).into(), index: None },
        ("mroot", &[radicand, index]) => {
            Math::Radical { radicand: one(radicand).into(), index: script(index).map(Box::new) }
        }
        ("msub", &[base, below]) => scripted(one(base), script(below), None),
        ("msup", &[base, above]) => scripted(one(base), None, script(above)),
        ("msubsup", &[base, below, above]) => scripted(one(base), script(below), script(above)),
        ("munder", &[base, below]) => stacked(one(base), script(below), None),
        ("mover", &[base, above]) => stacked(one(base), None, script(above)),
        ("munderover", &[base, below, above]) => stacked(one(base), script(below), script(above)),
        ("mmultiscripts", [base, scripts @ ..]) if scripts.len() < DEEPEST => multiscripts(one(*base), scripts),
        ("mfenced", _) => return fenced(node),
        ("menclose", _) => enclosed(node),
        ("mtable", _) => table(node),
        _ => Math::Gap,
    };
    vec![math]
}

/// What is shown, or else an annotation in a notation that can be read.
fn annotated(shown: Node, others: &[Node]) -> Vec<Math> {
    let own = items(shown);
    let instead = |note: &Node| match note.attribute("encoding")?.to_lowercase() {
        kind if kind.contains("presentation") => Some(inside(*note)),
        kind if kind.ends_with("tex") => Some(crate::read_latex(note.text()?).ok()?.math.items().to_vec()),
        _ => None,
    };
    if own == [Math::Gap] || own.is_empty() {
        [shown].iter().chain(others).find_map(instead).unwrap_or(own)
    } else {
        own
    }
}

/// Whether this is a fence that says which side it is on, so that its row is one group.
fn is_side(node: Node, form: &str) -> bool {
    node.attribute("fence") == Some("true") && node.attribute("form") == Some(form)
}

fn scripted(base: Math, below: Option<Math>, above: Option<Math>) -> Math {
    let is_prime = |item: &Math| matches!(item, Math::Operator('′' | '″' | '‴'));
    match (below, above) {
        (None, None) => base,
        // TeX's `x^{'}` raises a prime on nothing, though a prime is high already.
        (None, Some(primes)) if base.items().is_empty() && primes.items().iter().all(is_prime) => primes,
        (below, above) => Math::scripts(base, below, above),
    }
}

fn stacked(mut base: Math, mut below: Option<Math>, mut above: Option<Math>) -> Math {
    if let Some(mark) = below.as_ref().and_then(token::mark_below) {
        (base, below) = (enclosures::accent(base, mark), None);
    }
    if let Some(mark) = above.as_ref().and_then(token::mark_above) {
        (base, above) = (enclosures::accent(base, mark), None);
    }
    if below.is_none() && above.is_none() { base } else { Math::limits(base, below, above) }
}

fn multiscripts(mut base: Math, scripts: &[Node]) -> Math {
    let mut sides = scripts.split(|script| script.tag_name().name() == "mprescripts");
    let (right, left) = (sides.next().unwrap_or_default(), sides.next().unwrap_or_default());
    let pair = |pair: &[Node]| (script(pair[0]), pair.get(1).and_then(|above| script(*above)));
    for (below, above) in right.chunks(2).map(pair) {
        base = scripted(base, below, above);
    }
    for (below, above) in left.chunks(2).rev().map(pair).filter(|pair| *pair != (None, None)) {
        base = Math::Prescripts { base: base.into(), below: below.map(Box::new), above: above.map(Box::new) };
    }
    base
}

fn binomial(math: Math) -> Math {
    match &math {
        Math::Table { rows, .. } if rows.len() == 2 && rows.iter().all(|row| row.len() == 1) => {
            Math::Fraction { above: rows[0][0].clone().into(), below: rows[1][0].clone().into(), line: None }
        }
        _ => math,
    }
}

fn fenced(node: Node) -> Vec<Math> {
    let signs = |name, usual| node.attribute(name).unwrap_or(usual).chars().filter(|sign| !sign.is_whitespace());
    let separators: Vec<char> = signs("separators", ",").collect();
    let mut body = Vec::new();
    for (at, part) in children(node).into_iter().enumerate() {
        let separator = at.checked_sub(1).and_then(|gap| separators.get(gap).or(separators.last()));
        body.extend(separator.map(|&sign| Math::Operator(sign)));
        body.extend(items(part));
    }
    let fence = |name, usual| {
        signs(name, usual).next().map(|sign| if let Math::Operator(own) = token::sign(sign) { own } else { sign })
    };
    match (fence("open", "("), fence("close", ")")) {
        (None, None) => body,
        // So a bracket is made larger, and its partner is further on.
        (Some(sign), None) | (None, Some(sign)) if body.is_empty() => vec![Math::Operator(sign)],
        (open, close) => vec![Math::Fenced { open, body: row::assemble(body).into(), close }],
    }
}

fn enclosed(node: Node) -> Math {
    let mut notations: Vec<&str> = node.attribute("notation").unwrap_or("longdiv").split_whitespace().take(6).collect();
    let sides = ["left", "right", "top", "bottom"];
    if sides.iter().all(|side| notations.contains(side)) {
        notations.retain(|notation| !sides.contains(notation));
        notations.push("box");
    }
    notations.into_iter().fold(content(node), |base, notation| match notation {
        "left" => row::assemble([&[Math::Operator('|')], base.items()].concat()),
        "right" => row::assemble([base.items(), &[Math::Operator('|')]].concat()),
        "phasorangle" => Math::Row([&[Math::Operator('∠')], base.items()].concat()),
        "top" => Math::Accent { base: base.into(), mark: '¯' },
        "bottom" => enclosures::accent(base, '_'),
        "radical" => Math::Radical { radicand: base.into(), index: None },
        "box" | "roundedbox" => enclosures::enclosed(base, Enclosure::Box),
        "circle" => enclosures::enclosed(base, Enclosure::Circle),
        "longdiv" => enclosures::enclosed(base, Enclosure::LongDivision),
        // Two strokes that cross cancel once.
        "updiagonalstrike" | "downdiagonalstrike" | "horizontalstrike" | "verticalstrike" | "updiagonalarrow"
        | "northeastarrow" => match base {
            Math::Enclosed { by: Enclosure::Strike, .. } => base,
            _ => enclosures::enclosed(base, Enclosure::Strike),
        },
        // It may change the meaning, so the reader must know that something is missing.
        _ => Math::Row([base.items(), &[Math::Gap]].concat()),
    })
}

fn table(node: Node) -> Math {
    let cells = |row: Node| {
        let mut cells: Vec<Math> = children(row).into_iter().map(content).collect();
        match row.tag_name().name() {
            "mlabeledtr" if !cells.is_empty() => cells.rotate_left(1),
            "mtr" | "mlabeledtr" => {}
            _ => return vec![one(row)],
        }
        cells
    };
    let rows: Vec<Vec<Math>> = children(node).into_iter().map(cells).collect();
    let is_left = has_word(node, "columnalign", "left") || has_word(node, "class", "left");
    match spatial_work(node, &rows) {
        Some(work) => Math::Spatial(work),
        None if is_alignment(node, &rows) => lines(rows),
        None => Math::Table { rows, alignment: if is_left { Alignment::Left } else { Alignment::Centre } },
    }
}

/// Whether its columns only line up the relations of equations, as those of LaTeX's `align` do.
fn is_alignment(table: Node, rows: &[Vec<Math>]) -> bool {
    let first = table.first_element_child().and_then(|row| row.first_element_child());
    let starts_right = first.and_then(|cell| cell.attribute("columnalign")) == Some("right")
        || table.attribute("columnalign").is_some_and(|columns| columns.starts_with("right left"));
    let has_relation = |row: &Vec<Math>| matches!(row.get(1).map(Math::items), Some([Math::Operator(sign), _, ..]) if Role::of(*sign) == Role::Relation);
    table.attribute("class").is_some_and(|class| class.contains("align"))
        || (starts_right && rows.iter().any(has_relation))
}

/// Each pair of columns is one equation, and what only takes room is left out.
fn lines(rows: Vec<Vec<Math>>) -> Math {
    let line = |cells: Vec<Math>| {
        let pairs = cells.chunks(2).flat_map(|pair| pair.iter().flat_map(Math::items).chain([&Math::Space]));
        let mut items: Vec<Math> = pairs.skip_while(|item| **item == Math::Space).cloned().collect();
        items.dedup_by(|one, next| *one == Math::Space && *next == Math::Space);
        items.pop();
        (!items.is_empty()).then(|| vec![row::assemble(items)])
    };
    let mut rows: Vec<Vec<Math>> = rows.into_iter().filter_map(line).collect();
    if rows.len() == 1 { rows.remove(0).remove(0) } else { Math::Table { rows, alignment: Alignment::Left } }
}

fn has_word(node: Node, attribute: &str, word: &str) -> bool {
    node.attribute(attribute).is_some_and(|value| value.split(' ').any(|own| own == word))
}

/// From the classes that we write, or else from MathML's own rules.
fn spatial_work(table: Node, cells: &[Vec<Math>]) -> Option<Spatial> {
    // The last value stands for all the gaps that remain.
    let is_ruled = |attribute, gap: usize| {
        let styles = table.attribute(attribute).unwrap_or_default().split_whitespace();
        styles.take(gap + 1).last().is_some_and(|style| style != "none")
    };
    let nodes = children(table);
    let row = |(at, (node, cells)): (usize, (&Node, &Vec<Math>))| SpatialRow {
        cells: cells.clone(),
        is_carries: has_word(*node, "class", "carries"),
        has_rule_below: has_word(*node, "class", "ruled") || (at + 1 < nodes.len() && is_ruled("rowlines", at)),
    };
    let rows: Vec<SpatialRow> = nodes.iter().zip(cells).enumerate().map(row).collect();
    let marked = nodes.iter().flat_map(|row| children(*row).into_iter().enumerate());
    let marked = marked.filter(|(_, cell)| has_word(*cell, "class", "bar")).map(|(column, _)| column);
    let width = cells.iter().map(Vec::len).max().unwrap_or(0);
    let bars: BTreeSet<usize> = (1..width).filter(|column| is_ruled("columnlines", column - 1)).chain(marked).collect();
    let bars = bars.into_iter().filter(|&column| column < width).collect();
    match table.attribute("class").and_then(SpatialKind::named) {
        Some(kind) => Some(Spatial { kind, rows, bars }),
        None => spatial::recognised(rows, bars, table.attribute("columnalign") == Some("right")),
    }
}
