//! The empty elements with which WordprocessingML describes a paragraph, a run or a table.

use mathlift_markup::{Markup, Tag, Xml};

/// An element's name and attributes.
pub type Property<'a> = (&'static str, &'a [(&'static str, &'a str)]);

/// Writes the element `name` round these properties.
pub fn set(out: &mut Xml, name: &'static str, properties: &[Property]) {
    out.element(name, |out| {
        properties.iter().for_each(|(name, attributes)| out.empty(Tag::new(*name).with_all(attributes)))
    });
}

/// A property with one value.
pub fn value(name: &'static str, value: impl ToString) -> Tag {
    Tag::new(name).with("w:val", value)
}
