//! Reading a finished PDF's objects.

use std::path::Path;

use lopdf::{Dictionary, Document, Object};

#[derive(Clone, Copy)]
pub struct Node<'a>(pub &'a Document, pub &'a Object);

pub fn load(path: &Path) -> Document {
    Document::load(path).unwrap()
}

impl<'a> Node<'a> {
    pub fn catalog(pdf: &'a Document) -> Node<'a> {
        Node(pdf, pdf.trailer.get_deref(b"Root", pdf).unwrap())
    }

    pub fn page(pdf: &'a Document, number: usize) -> Node<'a> {
        Node(pdf, pdf.get_object(pdf.page_iter().nth(number).unwrap()).unwrap())
    }

    fn entries(self) -> Option<&'a Dictionary> {
        self.1.as_dict().ok().or(self.1.as_stream().ok().map(|stream| &stream.dict))
    }

    /// Follows keys and positions, with `/` between them.
    pub fn find(self, path: &str) -> Option<Node<'a>> {
        path.split('/').try_fold(self, |node, step| match step.parse::<usize>() {
            Ok(position) => node.items().get(position).copied(),
            Err(_) => Some(Node(self.0, node.entries()?.get_deref(step.as_bytes(), self.0).ok()?)),
        })
    }

    pub fn at(self, path: &str) -> Node<'a> {
        self.find(path).unwrap_or_else(|| panic!("no {path} in {:?}", self.1))
    }

    pub fn items(self) -> Vec<Node<'a>> {
        let items = self.1.as_array().map_or(std::slice::from_ref(self.1), Vec::as_slice);
        items.iter().map(|item| Node(self.0, self.0.dereference(item).unwrap().1)).collect()
    }

    /// Of a name, string, number or stream.
    pub fn text(self) -> String {
        match self.1 {
            Object::Name(name) => String::from_utf8_lossy(name).into_owned(),
            Object::Stream(stream) => String::from_utf8(stream.get_plain_content().unwrap()).unwrap(),
            Object::Integer(number) => number.to_string(),
            other => lopdf::decode_text_string(other).unwrap(),
        }
    }

    pub fn is(self, other: Node) -> bool {
        std::ptr::eq(self.1, other.1)
    }

    /// The structure elements directly under this one.
    pub fn kids(self) -> Vec<Node<'a>> {
        self.find("K").into_iter().flat_map(Node::items).filter(|kid| kid.find("S").is_some()).collect()
    }

    pub fn descendants(self) -> Vec<Node<'a>> {
        self.kids().into_iter().flat_map(|kid| [vec![kid], kid.descendants()].concat()).collect()
    }

    /// The roles of an element and of those under it, as in `L(LI(Lbl LBody))`.
    pub fn shape(self) -> String {
        let kids: Vec<String> = self.kids().into_iter().map(Node::shape).collect();
        self.at("S").text() + &if kids.is_empty() { String::new() } else { format!("({})", kids.join(" ")) }
    }

    /// Titles, as in `Book(One, Two)`.
    pub fn bookmarks(self) -> String {
        let title = |item: Node| match item.bookmarks() {
            inner if inner.is_empty() => item.at("Title").text(),
            inner => format!("{}({inner})", item.at("Title").text()),
        };
        std::iter::successors(self.find("First"), |item| item.find("Next")).map(title).collect::<Vec<_>>().join(", ")
    }
}

pub fn elements<'a>(pdf: &'a Document, role: &str) -> Vec<Node<'a>> {
    Node::catalog(pdf)
        .at("StructTreeRoot")
        .descendants()
        .into_iter()
        .filter(|element| element.at("S").text() == role)
        .collect()
}

/// The MathML of each formula, from its file or from its tags.
pub fn mathml_of_formulas(pdf: &Document) -> Vec<String> {
    fn markup(element: Node) -> String {
        let (name, symbol) = (element.at("S").text(), element.find("ActualText").map(Node::text).unwrap_or_default());
        assert_eq!(element.at("NS/NS").text(), mathlift_notation::MATHML_NAMESPACE);
        let symbol = symbol.replace('&', "&amp;").replace('<', "&lt;");
        format!("<{name}>{symbol}{}</{name}>", element.kids().into_iter().map(markup).collect::<String>())
    }
    let of_formula = |formula: Node| match formula.find("AF/0") {
        Some(file) => {
            assert_eq!(file.at("AFRelationship").text(), "Supplement");
            assert_eq!(file.at("EF/F/Subtype").text(), "application/mathml+xml");
            file.at("EF/F").text()
        }
        None => markup(formula.at("K/0")),
    };
    let all: Vec<String> = elements(pdf, "Formula").into_iter().map(of_formula).collect();
    all.iter()
        .for_each(|markup| assert!(roxmltree::Document::parse(markup).unwrap().root_element().has_tag_name("math")));
    all
}

/// The coded data of every image.
pub fn images(pdf: &Document) -> Vec<&Vec<u8>> {
    let streams = pdf.objects.values().filter_map(|object| object.as_stream().ok());
    streams.filter(|stream| stream.dict.has(b"Width")).map(|stream| &stream.content).collect()
}
