//! Paragraphs of school books in CNXML, whose formulas are MathML.

use anyhow::Result;
use mathlift_symbols::Face;
use roxmltree::{Document, Node};

use crate::notation::{Math, Stretch};

pub fn paragraphs(cnxml: &str) -> Result<Vec<Vec<Stretch>>> {
    let document = Document::parse(cnxml)?;
    let is_paragraph = |node: &Node| matches!(node.tag_name().name(), "para" | "item" | "equation" | "title");
    let paragraph = |node: Node| {
        let mut stretches = Vec::new();
        gather(node, node.tag_name().name() == "equation", &mut stretches);
        let is_blank = |stretch: &Stretch| matches!(stretch, Stretch::Prose(text) if text.trim().is_empty());
        (!stretches.iter().all(is_blank)).then_some(stretches)
    };
    Ok(document.descendants().filter(is_paragraph).filter_map(paragraph).collect())
}

fn gather(parent: Node, is_display: bool, stretches: &mut Vec<Stretch>) {
    for node in parent.children() {
        match node.tag_name().name() {
            "" => stretches.extend(node.text().map(|text| Stretch::Prose(text.replace('\n', " ")))),
            "newline" => stretches.push(Stretch::Tab),
            "emphasis" if node.text().is_some_and(|text| text.len() == 1) => {
                stretches.push(Stretch::Inline(characters(node, None)));
            }
            "emphasis" | "term" | "span" => gather(node, is_display, stretches),
            "math" => {
                let mut items = row(node);
                // These books put the sentence's punctuation inside the formula.
                let stop = items.pop_if(|last| matches!(last, Math::Symbol('.' | ',' | '?' | ';', _)));
                stretches.push(if is_display { Stretch::Display } else { Stretch::Inline }(Math::Row(items)));
                if let Some(Math::Symbol(stop, _)) = stop {
                    stretches.push(Stretch::Prose(stop.to_string()));
                }
            }
            _ => {}
        }
    }
}

fn characters(node: Node, face: Option<Face>) -> Math {
    let symbol = |character: char| match character {
        '·' => Math::symbol('⋅'),
        '–' | '-' => Math::symbol('−'),
        other => Math::Symbol(other, face),
    };
    let mut items: Vec<Math> = node.text().unwrap_or_default().trim().chars().map(symbol).collect();
    if items.len() == 1 { items.remove(0) } else { Math::Row(items) }
}

fn row(parent: Node) -> Vec<Math> {
    let unwrapped = |node: Node| if node.tag_name().name() == "mrow" { row(node) } else { vec![math(node)] };
    parent.children().filter(Node::is_element).flat_map(unwrapped).collect()
}

fn math(node: Node) -> Math {
    let part = |at: usize| node.children().filter(Node::is_element).nth(at).map_or(Math::Row(Vec::new()), math);
    let text = node.text().unwrap_or_default();
    let is_words = text.chars().filter(char::is_ascii_alphabetic).count() > 1;
    match node.tag_name().name() {
        "mi" if is_words => Math::Function(text.to_string()),
        "mtext" if is_words => Math::Text(text.to_string()),
        "mi" | "mn" | "mo" | "mtext" => characters(node, None),
        "mspace" => Math::Space(0.25),
        "msup" => Math::scripts(part(0), None, Some(part(1)), false),
        "msub" => Math::scripts(part(0), Some(part(1)), None, false),
        "mfrac" => Math::Fraction { above: part(0).into(), below: part(1).into(), ruled: true },
        "msqrt" => Math::Root(Math::Row(row(node)).into(), None),
        "mroot" => Math::Root(part(0).into(), Some(part(1).into())),
        "mover" => Math::Accented('¯', part(0).into()),
        "mtable" => Math::Table(node.children().filter(Node::is_element).map(row).collect()),
        _ => match row(node).as_slice() {
            [Math::Symbol(open @ ('(' | '[' | '|'), _), inside @ .., Math::Symbol(close @ (')' | ']' | '|'), _)] => {
                Math::Fenced(Some(*open), Math::Row(inside.to_vec()).into(), Some(*close))
            }
            items => Math::Row(items.to_vec()),
        },
    }
}
