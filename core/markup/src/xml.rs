use std::ops::Range;

use quick_xml::Writer;
use quick_xml::escape::partial_escape;
use quick_xml::events::{BytesDecl, BytesEnd, BytesPI, BytesStart, BytesText, Event};

use crate::tag::{Spacing, Tag};

/// A document or a fragment, as it is written.
pub struct Xml {
    writer: Writer<Vec<u8>>,
    /// Each with the bytes of its start tag.
    open: Vec<(Tag, Range<usize>)>,
    is_html: bool,
}

/// A fragment of XML.
impl Default for Xml {
    fn default() -> Xml {
        Xml { writer: Writer::new(Vec::new()), open: Vec::new(), is_html: false }
    }
}

impl Xml {
    /// A fragment in HTML's syntax, where flags are bare and empty elements have no slash.
    pub fn html() -> Xml {
        Xml { is_html: true, ..Xml::default() }
    }

    /// A document that starts with its declaration. `encoding` is UTF-8, as the format's standard spells it.
    pub fn declared(encoding: &str) -> Xml {
        Xml::starting(BytesDecl::new("1.0", Some(encoding), None))
    }

    /// A document that declares that it needs no DTD.
    pub fn standalone() -> Xml {
        Xml::starting(BytesDecl::new("1.0", Some("UTF-8"), Some("yes")))
    }

    fn starting(declaration: BytesDecl) -> Xml {
        let mut out = Xml::default();
        out.write(Event::Decl(declaration));
        out.end_line();
        out
    }

    /// `declaration` is all that follows the keyword, and is not escaped.
    pub fn doctype(&mut self, declaration: &str) {
        self.write(Event::DocType(BytesText::from_escaped(declaration)));
        self.end_line();
    }

    pub fn instruction(&mut self, content: &'static str) {
        self.write(Event::PI(BytesPI::new(content)));
    }

    /// Markup that is part of the program, such as a style sheet, as it is.
    pub fn verbatim(&mut self, markup: &'static str) {
        self.write(Event::Text(BytesText::from_escaped(markup)));
    }

    /// Text in which quotation marks stay as they are, as MathML and the saved document have it.
    pub fn literal_text(&mut self, text: &str) {
        self.write(Event::Text(BytesText::from_escaped(partial_escape(text))));
    }

    pub fn end_line(&mut self) {
        self.verbatim("\n");
    }

    /// For nesting that follows a count of levels, and not the nesting of calls.
    pub fn open(&mut self, tag: impl Into<Tag>) {
        let (tag, start) = (tag.into(), self.length());
        self.write(Event::Start(self.start(&tag)));
        if tag.spacing == Spacing::Block {
            self.end_line();
        }
        self.open.push((tag, start..self.length()));
    }

    /// Ends the innermost open element.
    pub fn close(&mut self) {
        let (tag, start) = self.open.pop().expect("an element is open");
        if tag.collapses && start.end == self.length() {
            self.writer.get_mut().truncate(start.start);
            return self.write_empty(tag);
        }
        self.write(Event::End(BytesEnd::new(&*tag.name)));
        self.end(&tag);
    }

    /// Adds what was written apart.
    pub fn append(&mut self, fragment: Xml) {
        self.write(Event::Text(BytesText::from_escaped(fragment.finish())));
    }

    pub fn is_empty(&self) -> bool {
        self.length() == 0
    }

    /// Closes whatever is still open.
    pub fn finish(mut self) -> String {
        while !self.open.is_empty() {
            self.close();
        }
        String::from_utf8(self.writer.into_inner()).expect("only strings were written")
    }

    pub(crate) fn write_text(&mut self, text: &str) {
        self.write(Event::Text(BytesText::new(text)));
    }

    pub(crate) fn write_empty(&mut self, tag: Tag) {
        let start = self.start(&tag);
        self.write(if self.is_html { Event::Start(start) } else { Event::Empty(start) });
        self.end(&tag);
    }

    fn length(&self) -> usize {
        self.writer.get_ref().len()
    }

    fn start<'a>(&self, tag: &'a Tag) -> BytesStart<'a> {
        let mut start = BytesStart::new(&*tag.name);
        for (key, value) in &tag.attributes {
            match value {
                // quick-xml gives every attribute that it adds a value.
                None if self.is_html => start = BytesStart::from_content(format!("{} {key}", &*start), tag.name.len()),
                _ => start.push_attribute((&**key, value.as_deref().unwrap_or_default())),
            }
        }
        start
    }

    fn end(&mut self, tag: &Tag) {
        if tag.spacing != Spacing::Inline {
            self.end_line();
        }
    }

    fn write(&mut self, event: Event) {
        self.writer.write_event(event).expect("writing to memory does not fail");
    }
}
