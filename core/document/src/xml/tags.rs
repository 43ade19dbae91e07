//! Writing elements.

use mathlift_markup::{Tag, Xml};

/// An attribute with no value is left out.
pub type Attribute = (&'static str, Option<String>);

pub struct Tags(Xml);

impl Tags {
    pub fn document(root: impl FnOnce(&mut Tags)) -> String {
        let mut out = Tags(Xml::declared("UTF-8"));
        root(&mut out);
        out.0.finish()
    }

    pub fn element(&mut self, name: &'static str, attributes: &[Attribute], content: impl FnOnce(&mut Tags)) {
        let tag = Tag::new(name).collapsing();
        self.0.open(attributes.iter().fold(tag, |tag, (key, value)| tag.with_some(key, value.as_ref())));
        content(self);
        self.0.close();
    }

    /// An element with a line end after it.
    pub fn line(&mut self, name: &'static str, attributes: &[Attribute], content: impl FnOnce(&mut Tags)) {
        self.element(name, attributes, content);
        self.0.end_line();
    }

    /// Quotation marks stay as they are, for whoever edits the file.
    pub fn text(&mut self, text: &str) {
        self.0.literal_text(text);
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
