//! What must hold of a saved document as a whole, so that no writer need check it.

use std::collections::HashSet;

use quick_xml::events::Event;

use super::DEEPEST;
use super::element::{Element, Loaded};

/// To be asked before a tree is built, because building it recurses.
pub fn is_too_deep(xml: &str) -> bool {
    let (mut reader, mut depth) = (quick_xml::Reader::from_str(xml), 0);
    loop {
        match reader.read_event() {
            Ok(Event::Start(_)) if depth == DEEPEST => return true,
            Ok(Event::Start(_)) => depth += 1,
            Ok(Event::End(_)) => depth = depth.saturating_sub(1),
            Ok(Event::Eof) | Err(_) => return false,
            Ok(_) => {}
        }
    }
}

/// Attributes are known, ids are unique, and in a whole document links lead somewhere.
pub fn attributes(root: Element, is_whole: bool) -> Loaded<()> {
    let elements = || root.0.descendants().filter(|node| node.is_element()).map(Element);
    let mut ids = HashSet::new();
    for element in elements() {
        if let Some(unknown) = element.0.attributes().find(|attribute| !takes(element, attribute.name())) {
            return Err(element.fault(format!("<{}> has no attribute \"{}\"", element.name(), unknown.name())));
        }
        let Some(id) = element.0.attribute("id") else { continue };
        let is_plain = id.chars().all(|character| character.is_ascii_alphanumeric() || ".-".contains(character));
        if !is_plain || !id.starts_with(|first: char| first.is_ascii_alphabetic()) {
            return Err(element.fault(format!("the id \"{id}\" must be a letter, then letters, digits, . or -")));
        }
        if !ids.insert(id) {
            return Err(element.fault(format!("the id \"{id}\" is used twice")));
        }
    }
    for element in elements() {
        if let Some(target) = element.0.attribute("to").filter(|target| is_whole && !ids.contains(target)) {
            return Err(element.fault(format!("nothing has the id \"{target}\"")));
        }
    }
    Ok(())
}

fn takes(element: Element, attribute: &str) -> bool {
    let parent = element.0.parent_element().map_or("", |parent| parent.tag_name().name());
    let holds_blocks = ["body", "item", "statement", "question", "part", "choice", "container", "blocks"];
    let is_block = holds_blocks.contains(&parent) && element.name() != "label";
    let known: &[&str] = match element.name() {
        _ if is_block && ["id", "doubt", "certainty"].contains(&attribute) => return true,
        "w" => &["at", "style", "language", "certainty", "checked", "braille", "speech", "meaning", "weakest"],
        "formula" => &["at", "certainty", "checked", "braille", "speech", "meaning", "weakest"],
        "document" => &["version", "corrected"],
        "source" => &["path", "sha256"],
        "page" => &["source", "index", "width", "height", "skew", "number", "doubt", "certainty"],
        "set-aside" => &["reason", "box"],
        "title" | "item" => &["id"],
        "heading" => &["level"],
        "p" => &["continues"],
        "row" if parent == "spatial" => &["carries", "ruled"],
        "fraction" => &["slanted"],
        "row" => &["id", "punctuation"],
        "statement" | "braille-break" | "container" => &["kind"],
        "gap" => &["id", "at"],
        "figure" | "code" | "working-space" => &["at"],
        "page-break" => &["id", "page"],
        "cell" => &["header", "columns", "rows"],
        "image" => &["format"],
        "description" => &["generated"],
        "scene" => &["kind", "keeps-scale", "x", "y"],
        "shape" => &["kind", "points", "filled", "dashed", "role", "start-arrow", "end-arrow", "colour", "series"],
        "label" if parent == "scene" => &["shape", "box", "title"],
        "axis" => &["direction", "logarithmic", "broken", "numbering"],
        "series" => &["summarised"],
        "tick" => &["position", "value"],
        "value" => &["x", "y"],
        "link" | "note-mark" => &["to"],
        "blank" => &["shape", "at"],
        "picture" => &["name", "at"],
        "or" => &["read", "instead", "at"],
        "i" => &["face"],
        "accent" => &["mark"],
        "fenced" => &["open", "close"],
        "array" => &["align"],
        "enclosed" => &["by"],
        "spatial" => &["kind", "bars"],
        _ => &[],
    };
    known.contains(&attribute)
}
