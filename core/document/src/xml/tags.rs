//! Writing elements.

use quick_xml::Writer;
use quick_xml::escape::partial_escape;
use quick_xml::events::{BytesDecl, BytesEnd, BytesStart, BytesText, Event};

/// An attribute with no value is left out.
pub type Attribute = (&'static str, Option<String>);

pub struct Tags {
    writer: Writer<Vec<u8>>,
    /// Held back until it is known whether the element is empty.
    start: Option<BytesStart<'static>>,
}

impl Tags {
    pub fn document(root: impl FnOnce(&mut Tags)) -> String {
        let mut out = Tags { writer: Writer::new(Vec::new()), start: None };
        out.write(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)));
        out.text("\n");
        root(&mut out);
        String::from_utf8(out.writer.into_inner()).expect("only text was written")
    }

    pub fn element(&mut self, name: &'static str, attributes: &[Attribute], content: impl FnOnce(&mut Tags)) {
        self.begin_content();
        let given = attributes.iter().filter_map(|(key, value)| Some((*key, value.as_deref()?)));
        self.start = Some(BytesStart::new(name).with_attributes(given));
        content(self);
        let last = self.start.take().map_or(Event::End(BytesEnd::new(name)), Event::Empty);
        self.write(last);
    }

    /// An element with a line end after it.
    pub fn line(&mut self, name: &'static str, attributes: &[Attribute], content: impl FnOnce(&mut Tags)) {
        self.element(name, attributes, content);
        self.text("\n");
    }

    pub fn text(&mut self, text: &str) {
        if !text.is_empty() {
            self.begin_content();
            // Quotation marks stay as they are, for whoever edits the file.
            self.write(Event::Text(BytesText::from_escaped(partial_escape(text))));
        }
    }

    fn begin_content(&mut self) {
        if let Some(start) = self.start.take() {
            self.write(Event::Start(start));
        }
    }

    fn write(&mut self, event: Event) {
        self.writer.write_event(event).expect("writing to memory cannot fail");
    }
}

pub fn given(key: &'static str, value: impl ToString) -> Attribute {
    (key, Some(value.to_string()))
}

pub fn flag(key: &'static str, is_set: bool) -> Attribute {
    (key, is_set.then(|| "true".to_string()))
}

/// Left out where there is nothing to list.
pub fn list(key: &'static str, values: impl IntoIterator<Item = impl ToString>, separator: &str) -> Attribute {
    let values: Vec<String> = values.into_iter().map(|value| value.to_string()).collect();
    (key, (!values.is_empty()).then(|| values.join(separator)))
}
