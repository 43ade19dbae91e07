//! Reads the strokes of an InkML file (W3C, 2011). Annotations, such as a label, are never looked at.

use std::collections::{HashMap, HashSet};

use roxmltree::{Document, Node};

use crate::reader::MOST_STROKES;
use crate::trace_data::{Axis, points};
use crate::{InkError, Sheet};

pub const NAMESPACE: &str = "http://www.w3.org/2003/InkML";
/// In bytes.
pub const LARGEST_FILE: u64 = 16 << 20;
/// A context may lean on another, so many times over.
const LONGEST_CHAIN: usize = 8;

pub fn read(bytes: &[u8]) -> Result<Sheet, InkError> {
    if bytes.len() as u64 > LARGEST_FILE {
        return Err(InkError::TooLarge);
    }
    // Only numbers are read, so a name in another encoding does no harm.
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    if mathlift_document::xml::is_too_deep(&text) {
        return Err(InkError::Malformed("its elements nest too deep".into()));
    }
    let document = Document::parse(text.trim_start()).map_err(|error| InkError::Malformed(error.to_string()))?;
    let ink = document.descendants().find(|node| is(*node, "ink"));
    let ink = ink.ok_or_else(|| InkError::Malformed("it has no ink element".into()))?;
    let count = ink.descendants().filter(|node| is(*node, "trace") && !is_hovering(*node)).count();
    if count > MOST_STROKES {
        return Err(InkError::TooMany { count, limit: MOST_STROKES });
    }

    let file = File { by_id: ink.descendants().filter_map(|node| Some((id(node)?, node))).collect() };
    let views = ink.descendants().filter(|node| is(*node, "traceView"));
    let shown: HashSet<&str> = views.filter_map(|view| reference(view, "traceDataRef")).collect();
    // Programs that declare one format do not all refer to it.
    let mut current = ink.descendants().find(|node| is(*node, "traceFormat"));
    let (mut traces, mut known_axes) = (Vec::new(), HashMap::new());
    for node in ink.descendants() {
        if node.parent() == Some(ink) {
            current = file.format_of(node).or(current);
        }
        let is_only_defined = || {
            node.ancestors().any(|outer| is(outer, "definitions"))
                && !node.ancestors().filter_map(id).any(|id| shown.contains(id))
        };
        if is(node, "trace") && !is_hovering(node) && !is_only_defined() {
            let context = node.ancestors().find_map(|outer| file.referred(outer, "contextRef"));
            let format = context.and_then(|context| file.format_of(context)).or(current);
            let axes = known_axes.entry(format.map(|format| format.id())).or_insert_with(|| axes(format));
            let data: String = node.children().filter(Node::is_text).filter_map(|text| text.text()).collect();
            let fault = |fault: String| InkError::Malformed(format!("in stroke {}, {fault}", traces.len() + 1));
            traces.push(axes.clone().and_then(|axes| points(&data, axes)).map_err(fault)?);
        }
    }
    Sheet::of(&traces)
}

/// Files often have the wrong namespace, or none.
fn is(node: Node, name: &str) -> bool {
    node.tag_name().name() == name
}

fn is_hovering(trace: Node) -> bool {
    trace.attribute("type") == Some("penUp")
}

fn id<'a>(node: Node<'a, '_>) -> Option<&'a str> {
    node.attributes().find(|attribute| attribute.name() == "id").map(|attribute| attribute.value())
}

fn reference<'a>(node: Node<'a, '_>, attribute: &str) -> Option<&'a str> {
    node.attribute(attribute).map(|target| target.trim_start_matches('#'))
}

struct File<'a> {
    by_id: HashMap<&'a str, Node<'a, 'a>>,
}

impl<'a> File<'a> {
    fn referred(&self, node: Node<'a, 'a>, attribute: &str) -> Option<Node<'a, 'a>> {
        self.by_id.get(reference(node, attribute)?).copied()
    }

    /// The format that a format, a context or a source stands for.
    fn format_of(&self, node: Node<'a, 'a>) -> Option<Node<'a, 'a>> {
        let leaned_on = |&node: &Node<'a, 'a>| {
            (is(node, "context") || is(node, "inkSource")).then_some(())?;
            let part = |name: &str| {
                node.children().find(|child| is(*child, name)).or(self.referred(node, &format!("{name}Ref")))
            };
            part("traceFormat").or(part("inkSource")).or(self.referred(node, "contextRef"))
        };
        std::iter::successors(Some(node), leaned_on).take(LONGEST_CHAIN).find(|node| is(*node, "traceFormat"))
    }
}

/// Where X and Y are among a point's values, and what each is to be multiplied by.
fn axes(format: Option<Node>) -> Result<[Axis; 2], String> {
    let channels: Vec<Node> = format.iter().flat_map(Node::children).filter(|node| is(*node, "channel")).collect();
    let axis = |name: &str, usual: usize| {
        let is_named =
            |node: &Node, attribute: &str| node.attribute(attribute).is_some_and(|own| own.eq_ignore_ascii_case(name));
        let Some(at) = channels.iter().position(|channel| is_named(channel, "name")) else {
            return if channels.is_empty() {
                Ok(Axis { at: usual, factor: 1.0 })
            } else {
                Err(format!("there is no {name} channel"))
            };
        };
        // A tablet may count more finely one way than the other.
        let source = format.and_then(|format| format.parent()).filter(|parent| is(*parent, "inkSource"));
        let mut properties = source.iter().flat_map(Node::descendants).filter(|node| is_named(node, "channel"));
        let resolution = properties.find(|property| property.attribute("name") == Some("resolution"));
        let resolution = resolution.and_then(|property| property.attribute("value")?.parse::<f64>().ok());
        let sign = if channels[at].attribute("orientation") == Some("-ve") { -1.0 } else { 1.0 };
        Ok(Axis { at, factor: sign / resolution.filter(|resolution| *resolution > 0.0).unwrap_or(1.0) })
    };
    Ok([axis("X", 0)?, axis("Y", 1)?])
}
