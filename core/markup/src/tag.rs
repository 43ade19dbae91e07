use std::borrow::Cow;

/// An element's name and attributes, and where lines end around it.
#[derive(Clone, Debug)]
#[must_use]
pub struct Tag {
    pub(crate) name: Cow<'static, str>,
    /// A flag has no value.
    pub(crate) attributes: Vec<(Cow<'static, str>, Option<String>)>,
    pub(crate) spacing: Spacing,
    pub(crate) collapses: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spacing {
    Inline,
    Line,
    Block,
}

impl Tag {
    /// With no line end. Names are not escaped, so they must be the program's own.
    pub fn new(name: impl Into<Cow<'static, str>>) -> Tag {
        Tag { name: name.into(), attributes: Vec::new(), spacing: Spacing::Inline, collapses: false }
    }

    /// With a line end after the element.
    pub fn line(name: impl Into<Cow<'static, str>>) -> Tag {
        Tag::new(name).ending_line()
    }

    /// With a line end after each of its two tags.
    pub fn block(name: impl Into<Cow<'static, str>>) -> Tag {
        Tag { spacing: Spacing::Block, ..Tag::new(name) }
    }

    pub fn ending_line(self) -> Tag {
        Tag { spacing: Spacing::Line, ..self }
    }

    /// The element is a single tag if nothing is written in it.
    pub fn collapsing(self) -> Tag {
        Tag { collapses: true, ..self }
    }

    pub fn with(mut self, key: impl Into<Cow<'static, str>>, value: impl ToString) -> Tag {
        self.attributes.push((key.into(), Some(value.to_string())));
        self
    }

    pub fn with_some(self, key: &'static str, value: Option<impl ToString>) -> Tag {
        value.into_iter().fold(self, |tag, value| tag.with(key, value))
    }

    pub fn with_if(self, is_wanted: bool, key: &'static str, value: impl ToString) -> Tag {
        self.with_some(key, is_wanted.then_some(value))
    }

    pub fn with_all(self, attributes: &[(&'static str, &str)]) -> Tag {
        attributes.iter().fold(self, |tag, (key, value)| tag.with(*key, value))
    }

    /// An attribute that is only there or not: bare in HTML, and empty in XML.
    pub fn flag(self, key: &'static str) -> Tag {
        self.flag_if(true, key)
    }

    pub fn flag_if(mut self, is_set: bool, key: &'static str) -> Tag {
        self.attributes.extend(is_set.then_some((key.into(), None)));
        self
    }
}

impl From<&'static str> for Tag {
    fn from(name: &'static str) -> Tag {
        Tag::new(name)
    }
}
