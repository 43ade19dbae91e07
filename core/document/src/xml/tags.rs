//! Writing elements.

use quick_xml::escape::{escape, partial_escape};

/// An attribute with no value is left out.
pub type Attribute = (&'static str, Option<String>);

#[derive(Default)]
pub struct Tags(pub String);

impl Tags {
    pub fn element(&mut self, name: &str, attributes: &[Attribute], content: impl FnOnce(&mut Tags)) {
        self.0.extend(["<", name]);
        for (key, value) in attributes {
            if let Some(value) = value {
                // A parser turns these into blanks unless they are written as references.
                let value = escape(value).replace('\n', "&#10;").replace('\t', "&#9;").replace('\r', "&#13;");
                self.0.extend([" ", key, "=\"", &value, "\""]);
            }
        }
        self.0.push('>');
        let start = self.0.len();
        content(self);
        if self.0.len() == start {
            self.0.insert(start - 1, '/');
        } else {
            self.0.extend(["</", name, ">"]);
        }
    }

    /// An element with a line end after it.
    pub fn line(&mut self, name: &str, attributes: &[Attribute], content: impl FnOnce(&mut Tags)) {
        self.element(name, attributes, content);
        self.0.push('\n');
    }

    pub fn text(&mut self, text: &str) {
        self.0 += &partial_escape(text).replace('\r', "&#13;");
    }
}

pub fn given(key: &'static str, value: impl ToString) -> Attribute {
    (key, Some(value.to_string()))
}

pub fn flag(key: &'static str, is_set: bool) -> Attribute {
    (key, is_set.then(|| "true".to_string()))
}
