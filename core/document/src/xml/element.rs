//! Reading elements strictly: a slip made in editing is reported, never passed over.

use std::str::FromStr;

use roxmltree::Node;

use super::names::Named;
use super::{DEEPEST, VERSION};
use crate::Rect;

#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    #[error("it is not well-formed XML: {0}")]
    Malformed(#[from] roxmltree::Error),
    #[error("it is XML, but not a document saved by mathlift")]
    Foreign,
    #[error("it was saved in version {0} of the format, and this mathlift reads up to {VERSION}; update mathlift")]
    Newer(u32),
    #[error("its elements nest more than {DEEPEST} deep")]
    TooDeep,
    #[error("line {line}: {problem}")]
    Invalid { line: u32, problem: String },
}

pub type Loaded<T> = Result<T, LoadError>;

#[derive(Clone, Copy)]
pub struct Element<'a>(pub Node<'a, 'a>);

impl<'a> Element<'a> {
    pub fn name(self) -> &'a str {
        self.0.tag_name().name()
    }

    pub fn fault(self, problem: impl Into<String>) -> LoadError {
        LoadError::Invalid { line: self.0.document().text_pos_at(self.0.range().start).row, problem: problem.into() }
    }

    pub fn out_of_place(self) -> LoadError {
        self.fault(format!("<{}> does not belong here", self.name()))
    }

    pub fn elements(self) -> impl Iterator<Item = Element<'a>> {
        self.0.children().filter(Node::is_element).map(Element)
    }

    pub fn named(self, name: &str) -> impl Iterator<Item = Element<'a>> {
        self.elements().filter(move |child| child.name() == name)
    }

    /// The elements inside one that may hold no text.
    pub fn children(self) -> Loaded<Vec<Element<'a>>> {
        match self.mixed_text().trim() {
            "" => Ok(self.elements().collect()),
            text => Err(self.fault(format!("the text \"{text}\" cannot stand directly in <{}>", self.name()))),
        }
    }

    /// The children with these names, which may each occur once, and then all the others.
    pub fn parts<const N: usize>(self, names: [&str; N]) -> Loaded<([Option<Element<'a>>; N], Vec<Element<'a>>)> {
        let (mut named, mut others) = ([None; N], Vec::new());
        for child in self.children()? {
            match names.iter().position(|&name| name == child.name()) {
                Some(at) if named[at].is_none() => named[at] = Some(child),
                Some(_) => return Err(child.fault(format!("<{}> is given twice", child.name()))),
                None => others.push(child),
            }
        }
        Ok((named, others))
    }

    /// The named children of an element that may have no others.
    pub fn only<const N: usize>(self, names: [&str; N]) -> Loaded<[Option<Element<'a>>; N]> {
        let (named, others) = self.parts(names)?;
        others.first().map_or(Ok(named), |other| Err(other.out_of_place()))
    }

    /// Each child, all of which must have this name.
    pub fn each<T>(self, name: &str, load: impl Fn(Element<'a>) -> Loaded<T>) -> Loaded<Vec<T>> {
        self.children()?.into_iter().map(|child| load(child.expect(name)?)).collect()
    }

    pub fn expect(self, name: &str) -> Loaded<Element<'a>> {
        if self.name() == name { Ok(self) } else { Err(self.out_of_place()) }
    }

    /// The text between the children.
    pub fn mixed_text(self) -> String {
        self.0.children().filter(Node::is_text).filter_map(|node| node.text()).collect()
    }

    /// The text of an element that may hold nothing else.
    pub fn text(self) -> Loaded<String> {
        self.elements().next().map_or_else(|| Ok(self.mixed_text()), |child| Err(child.out_of_place()))
    }

    pub fn optional_with<T>(self, key: &str, parse: impl Fn(&str) -> Option<T>) -> Loaded<Option<T>> {
        let parsed = |value| parse(value).ok_or_else(|| self.fault(format!("{key}=\"{value}\" is not valid")));
        self.0.attribute(key).map(parsed).transpose()
    }

    pub fn required_with<T>(self, key: &str, parse: impl Fn(&str) -> Option<T>) -> Loaded<T> {
        self.optional_with(key, parse)?.ok_or_else(|| self.fault(format!("<{}> needs \"{key}\"", self.name())))
    }

    pub fn optional<T: FromStr>(self, key: &str) -> Loaded<Option<T>> {
        self.optional_with(key, |value| value.parse().ok())
    }

    pub fn required<T: FromStr>(self, key: &str) -> Loaded<T> {
        self.required_with(key, |value| value.parse().ok())
    }

    pub fn flag(self, key: &str) -> Loaded<bool> {
        Ok(self.optional(key)?.unwrap_or(false))
    }

    pub fn choice<T: Named>(self, key: &str) -> Loaded<T> {
        self.required_with(key, T::named)
    }
}

/// The saved form counts from 1, and the tree from 0.
pub fn position(text: &str, count: usize) -> Option<usize> {
    text.parse::<usize>().ok()?.checked_sub(1).filter(|&position| position < count)
}

pub fn length(text: &str) -> Option<f32> {
    text.parse().ok().filter(|value: &f32| value.is_finite())
}

pub fn per_cent(text: &str) -> Option<u8> {
    text.parse().ok().filter(|&value| value <= 100)
}

/// From its left, top, right and bottom.
pub fn rect(text: &str) -> Option<Rect> {
    let [left, top, right, bottom] =
        text.split_whitespace().map(length).collect::<Option<Vec<_>>>()?.try_into().ok()?;
    Some(Rect::new(left, top, right, bottom))
}
