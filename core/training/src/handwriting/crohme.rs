//! The CROHME files: strokes, grouped into labelled symbols, with MathML that names those symbols.

use std::collections::HashMap;
use std::path::Path;

use anyhow::Result;
use mathlift_ink::Class;
use mathlift_ink::stroke::{Stroke, evened, usual_size};
use mathlift_ink::tree::{Relation, Tree};
use mathlift_symbols::Symbol;
use roxmltree::Node;

use super::written::{Span, Written};
use crate::corpus::files_under;

/// A file's formula, and who wrote it. Files whose labels do not fit together are left out.
pub fn read(folder: &Path) -> Result<Vec<(Written, String)>> {
    let mut found = Vec::new();
    for file in files_under(folder)?.iter().filter(|file| file.extension().is_some_and(|ending| ending == "inkml")) {
        let text = String::from_utf8_lossy(&std::fs::read(file)?).into_owned();
        let Ok(document) = roxmltree::Document::parse(&text) else { continue };
        let ink = document.root_element();
        // Some sources name the writer only at the start of the file's name.
        let name = file.to_string_lossy();
        let writer = annotation(ink, "writer").or(name.rsplit_once('-').map(|(start, _)| start)).unwrap_or(&name);
        let writer = format!("{}/{writer}", file.parent().unwrap_or(folder).display());
        found.extend(formula(ink).map(|formula| (formula, writer)));
    }
    Ok(found)
}

fn named<'a, 'input>(parent: Node<'a, 'input>, name: &'static str) -> impl Iterator<Item = Node<'a, 'input>> {
    parent.children().filter(move |child| child.tag_name().name() == name)
}

fn annotation<'a>(parent: Node<'a, '_>, kind: &str) -> Option<&'a str> {
    named(parent, "annotation").find(|note| note.attribute("type") == Some(kind))?.text().map(str::trim)
}

fn id<'a>(element: Node<'a, '_>) -> Option<&'a str> {
    element.attributes().find(|attribute| attribute.name() == "id").map(|attribute| attribute.value())
}

fn class(label: &str, latex: &str) -> Option<Class> {
    let name = match label {
        "-" => "−",
        // The labels do not tell a product's dot from a point, but the LaTeX does.
        "." if latex.replace("\\cdots", "").contains("\\cdot") && !latex.contains('.') => "⋅",
        "\\lt" => "<",
        "\\gt" => ">",
        "\\sqrt" => "√",
        "\\ldots" => "…",
        "\\prime" => "′",
        _ => label.trim_start_matches('\\'),
    };
    Class::named(name).or_else(|| Class::named(&Symbol::named(label)?.character.to_string()))
}

fn formula(ink: Node) -> Option<Written> {
    let point = |text: &str| {
        let mut values = text.split_whitespace().map(str::parse);
        Some([values.next()?.ok()?, values.next()?.ok()?])
    };
    let stroke = |trace: Node| Some(Stroke(trace.text()?.split(',').map(point).collect::<Option<_>>()?));
    let traces: HashMap<&str, Stroke> = named(ink, "trace").filter_map(|trace| id(trace).zip(stroke(trace))).collect();
    let unit = usual_size(traces.values().map(Stroke::rect));

    let (mut written, mut symbols) = (Written::default(), HashMap::new());
    for group in named(ink, "traceGroup").flat_map(|all| named(all, "traceGroup")) {
        let strokes = named(group, "traceView").map(|view| traces.get(view.attribute("traceDataRef")?));
        let strokes: Vec<&Stroke> = strokes.collect::<Option<Vec<_>>>().filter(|strokes| !strokes.is_empty())?;
        symbols.insert(named(group, "annotationXML").next()?.attribute("href")?, written.symbols.len());
        written
            .symbols
            .push(strokes.iter().map(|stroke| stroke.mapped(|point| point.map(|value| value / unit))).collect());
        written.tree.classes.push(class(annotation(group, "truth")?, annotation(ink, "truth").unwrap_or_default())?);
        written.tree.links.push(None);
    }
    let mut even = evened(&written.symbols.concat()).into_iter();
    written.symbols.iter_mut().flatten().zip(&mut even).for_each(|(stroke, even)| *stroke = even);

    let math = ink.descendants().find(|node| node.tag_name().name() == "math")?;
    Linker { symbols, tree: &mut written.tree }.element(math)?;
    let is_whole = written.tree.roots().count() == 1
        && written.tree.children().iter().flatten().flatten().count() + 1 == written.symbols.len();
    is_whole.then_some(written)
}

struct Linker<'a> {
    symbols: HashMap<&'a str, usize>,
    tree: &'a mut Tree,
}

impl Linker<'_> {
    fn element(&mut self, element: Node) -> Option<Span> {
        use Relation::*;
        let children: Vec<Node> = element.children().filter(Node::is_element).collect();
        let own = id(element).and_then(|id| self.symbols.get(id)).map(|&symbol| Span::of(symbol));
        let (base, relations, parts): (Span, &[Relation], &[Node]) = match element.tag_name().name() {
            "mi" | "mn" | "mo" | "mtext" => return own,
            "mfrac" => (own?, &[Numerator, Denominator], &children),
            "mroot" => (own?, &[Radicand, Index], &children),
            "msqrt" => {
                let inside = self.row(&children)?;
                return Some(own?.with(Radicand, inside, self.tree));
            }
            "msub" | "munder" => (self.element(*children.first()?)?, &[Below], &children[1..]),
            "msup" | "mover" => (self.element(*children.first()?)?, &[Above], &children[1..]),
            "msubsup" | "munderover" => (self.element(*children.first()?)?, &[Below, Above], &children[1..]),
            _ => return self.row(&children),
        };
        for (&relation, &part) in relations.iter().zip(parts) {
            let part = self.element(part)?;
            base.with(relation, part, self.tree);
        }
        Some(base)
    }

    fn row(&mut self, elements: &[Node]) -> Option<Span> {
        let spans: Vec<Span> = elements.iter().map(|&element| self.element(element)).collect::<Option<_>>()?;
        Span::row(spans, self.tree)
    }
}
