//! Reads the strokes of an InkML file (W3C, 2011). Annotations, such as a label, are never looked at.

use std::collections::{HashMap, HashSet};

use quick_xml::events::Event;
use roxmltree::{Document, Node};

use crate::reader::MOST_STROKES;
use crate::trace_data::{Axis, points};
use crate::{InkError, InkSheet};

/// In bytes.
pub const LARGEST_FILE: u64 = 16 << 20;
/// A context may lean on another, so many times over.
const LONGEST_CHAIN: usize = 8;

/// Whether the first bytes of a file are those of InkML. A typed document may quote some, so only the root counts.
pub fn starts(bytes: &[u8]) -> bool {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    let mut reader = quick_xml::Reader::from_str(&text);
    let root = std::iter::from_fn(|| reader.read_event().ok()).find(|event| match event {
        Event::Text(text) => !text.trim_ascii().is_empty(),
        other => matches!(other, Event::Start(_) | Event::Empty(_) | Event::Eof),
    });
    matches!(root, Some(Event::Start(tag) | Event::Empty(tag)) if tag.local_name().as_ref() == "ink")
}

pub fn read(bytes: &[u8]) -> Result<InkSheet, InkError> {
    if bytes.len() as u64 > LARGEST_FILE {
        return Err(InkError::TooLarge);
    }
    // Only numbers are read, so a name in another encoding does no harm.
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    if mathlift_document::xml::is_too_deep(&text) {
        return Err(InkError::Malformed("its elements nest too deep".into()));
    }
    let document = Document::parse(text.trim_start()).map_err(|error| InkError::Malformed(error.to_string()))?;
    let [ink] = document.descendants().filter(|node| is(*node, "ink")).collect::<Vec<_>>()[..] else {
        return Err(InkError::Malformed("it must have just one ink element".into()));
    };
    let count = ink.descendants().filter(|node| is(*node, "trace") && !is_hovering(*node)).count();
    if count > MOST_STROKES {
        return Err(InkError::TooMany { count, limit: MOST_STROKES });
    }

    let file = File { by_id: ink.descendants().filter_map(|node| Some((id(node)?, node))).collect() };
    let views = ink.descendants().filter(|node| is(*node, "traceView"));
    let shown: HashSet<&str> = views.filter_map(|view| reference(view, "traceDataRef")).collect();
    // Programs that declare one format do not all refer to it.
    let mut current = ink.descendants().find(|node| is(*node, "traceFormat"));
    let (mut traces, mut strokes_by_id, mut known_axes) = (Vec::new(), HashMap::new(), HashMap::new());
    for node in ink.descendants() {
        if node.parent() == Some(ink) {
            current = file.format_of(node).or(current);
        }
        let is_only_defined = || {
            node.ancestors().any(|outer| is(outer, "definitions"))
                && !node.ancestors().filter_map(id).any(|id| shown.contains(id))
        };
        if is(node, "trace") && !is_hovering(node) && !is_only_defined() && !file.is_highlight(node) {
            let context = node.ancestors().find_map(|outer| file.referred(outer, "contextRef"));
            let format = context.and_then(|context| file.format_of(context)).or(current);
            let axes = known_axes.entry(format.map(|format| format.id())).or_insert_with(|| axes(format));
            let data: String = node.children().filter(Node::is_text).filter_map(|text| text.text()).collect();
            let fault = |fault: String| InkError::Malformed(format!("in stroke {}, {fault}", traces.len() + 1));
            let points = axes.clone().and_then(|axes| points(&data, axes)).map_err(fault)?;
            let continued = reference(node, "priorRef").and_then(|prior| strokes_by_id.get(prior)).copied();
            let at = continued.unwrap_or(traces.len());
            traces.resize(traces.len().max(at + 1), Vec::new());
            traces[at].extend(points);
            strokes_by_id.extend(id(node).zip(Some(at)));
        }
    }
    InkSheet::of(&traces)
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

    /// Whether a trace is drawn with a highlighter, as Microsoft Office tells it.
    fn is_highlight(&self, trace: Node<'a, 'a>) -> bool {
        let brush = trace.ancestors().find_map(|outer| self.referred(outer, "brushRef"));
        brush.iter().flat_map(Node::children).any(|property| property.attribute("value") == Some("maskPen"))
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
    let says = |node: &Node, attribute: &str, value: &str| {
        node.attribute(attribute).is_some_and(|own| own.eq_ignore_ascii_case(value))
    };
    // A tablet may count more finely one way than the other.
    let source = format.and_then(|format| format.parent()).filter(|parent| is(*parent, "inkSource"));
    let resolution = |name: &str| {
        let mut properties = source.iter().flat_map(Node::descendants);
        let property = properties.find(|node| says(node, "channel", name) && says(node, "name", "resolution"))?;
        property.attribute("value")?.parse::<f64>().ok().filter(|resolution| *resolution > 0.0)
    };
    let axis = |name: &str, usual: usize, factor: f64| match channels
        .iter()
        .position(|channel| says(channel, "name", name))
    {
        Some(at) => Ok(Axis { at, factor: if says(&channels[at], "orientation", "-ve") { -factor } else { factor } }),
        None if channels.is_empty() => Ok(Axis { at: usual, factor }),
        None => Err(format!("there is no {name} channel")),
    };
    let aspect = resolution("X").zip(resolution("Y")).map_or(1.0, |(across, down)| across / down);
    Ok([axis("X", 0, 1.0)?, axis("Y", 1, aspect)?])
}
