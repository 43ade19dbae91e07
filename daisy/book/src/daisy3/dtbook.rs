//! The text, as DTBook.

use mathlift_notation::{Dialect, MATHML_NAMESPACE, mathml_content};
use quick_xml::escape::escape;

use super::smil::smil_text_id;
use super::{Daisy3, escapable, prologue};
use crate::book::{Book, Content, Group, Kind, Node};
use crate::markup::{GENERATOR, Markup, STYLE_SHEET, cell, metas, par_id, text_id};
use crate::picture::{figure_name, formula_name};

const NAMESPACE: &str = "http://www.daisy.org/z3986/2005/dtbook/";

/// Joins MathML 2 to DTBook, as the extension lays down.
const MATHML_SUBSET: &str = r#" [
<!ENTITY % MATHML.prefixed "INCLUDE">
<!ENTITY % MATHML.prefix "m">
<!ENTITY % MATHML.Common.attrib "xlink:href CDATA #IMPLIED xlink:type CDATA #IMPLIED class CDATA #IMPLIED
  style CDATA #IMPLIED id ID #IMPLIED xref IDREF #IMPLIED other CDATA #IMPLIED
  xmlns:dtbook CDATA #FIXED 'http://www.daisy.org/z3986/2005/dtbook/' dtbook:smilref CDATA #IMPLIED">
<!ENTITY % mathML2 PUBLIC "-//W3C//DTD MathML 2.0//EN" "http://www.w3.org/Math/DTD/mathml2/mathml2.dtd">
%mathML2;
<!ENTITY % externalFlow "| m:math">
<!ENTITY % externalNamespaces "xmlns:m CDATA #FIXED 'http://www.w3.org/1998/Math/MathML'">
]>
"#;

impl Daisy3<'_> {
    pub fn dtbook(&self) -> String {
        let catalogue = &self.book.catalogue;
        let (mut start, mut prefix) = (prologue("dtbook", "dtbook", "2005-3"), String::new());
        if !self.book.formulas.is_empty() {
            start = format!("{}{MATHML_SUBSET}", start.trim_end_matches(['>', '\n']));
            prefix = format!(" xmlns:m=\"{MATHML_NAMESPACE}\"");
        }
        let facts =
            [("dtb:uid", &catalogue.identifier[..]), ("dc:Title", &catalogue.title), ("dtb:generator", GENERATOR)];
        format!(
            "{start}<dtbook xmlns=\"{NAMESPACE}\"{prefix} version=\"2005-3\" xml:lang=\"{}\">\n\
             <head>\n{}<link rel=\"stylesheet\" type=\"text/css\" href=\"{}\"/>\n</head>\n<book>\n{}</book>\n\
             </dtbook>\n",
            catalogue.language,
            metas(facts.into_iter().chain(catalogue.authors.iter().map(|author| ("dc:Creator", &author[..])))),
            STYLE_SHEET.0,
            self.matter(),
        )
    }

    fn matter(&self) -> String {
        let Some((opening, sections)) = self.book.sections.split_first() else { return String::new() };
        let has_authors = matches!(opening.nodes.first(), Some(Node::Group(Group { kind: Kind::Authors, .. })));
        let (authors, rest) = opening.nodes.split_at(usize::from(has_authors));
        let mut body =
            if rest.is_empty() { String::new() } else { format!("<level1>\n{}</level1>\n", self.nodes(rest)) };
        for (index, section) in sections.iter().enumerate() {
            let (level, heading) = (section.level, &section.heading);
            let next_level = sections.get(index + 1).map_or(1, |next| next.level);
            body +=
                &format!("<level{level}>\n<h{level} id=\"{}\">{}</h{level}>\n", heading.id, self.nodes(&heading.nodes));
            // A level must hold more than its heading.
            body += &if section.nodes.is_empty() && next_level <= level {
                "<p/>\n".into()
            } else {
                self.nodes(&section.nodes)
            };
            body.extend((next_level..=level).rev().map(|closed| format!("</level{closed}>\n")));
        }
        format!(
            "<frontmatter>\n<doctitle id=\"{}\">{}</doctitle>\n{}</frontmatter>\n{}",
            opening.heading.id,
            self.nodes(&opening.heading.nodes),
            self.nodes(authors),
            if body.is_empty() { body } else { format!("<bodymatter>\n{body}</bodymatter>\n") },
        )
    }
}

impl Markup for Daisy3<'_> {
    fn book(&self) -> &Book<'_> {
        self.book
    }

    fn element(&self, group: &Group, inside: &str) -> String {
        let id = &group.id;
        let (name, mut attributes) = match group.kind {
            Kind::Heading => return inside.to_string(),
            Kind::Sentence => return format!("<sent>{inside}</sent>"),
            // An item may hold a `div` but not an `imggroup`.
            Kind::Figure => return format!("<div class=\"figure\"><imggroup id=\"{id}\">{inside}</imggroup></div>"),
            Kind::Code => {
                return format!("<p id=\"{id}\" class=\"code\"><code xml:space=\"preserve\">{inside}</code></p>");
            }
            Kind::Authors => ("docauthor", String::new()),
            Kind::Paragraph => ("p", String::new()),
            Kind::Equation => ("p", " class=\"equation\"".into()),
            Kind::Division(class) => ("div", format!(" class=\"{class}\"")),
            Kind::List => ("list", " type=\"pl\"".into()),
            Kind::Item => ("li", String::new()),
            Kind::Table => ("table", String::new()),
            Kind::TableCaption | Kind::FigureCaption => ("caption", String::new()),
            Kind::Row => ("tr", String::new()),
            Kind::Cell { is_header, columns, rows } => cell(is_header, columns, rows),
            Kind::Note => ("note", " class=\"footnote\"".into()),
            Kind::ProducerNote => ("prodnote", " render=\"required\"".into()),
        };
        if let Some((_, seq)) = escapable(group) {
            attributes += &format!(" smilref=\"{}\"", self.smil_link(group.phrases.start, &seq));
        }
        format!("<{name} id=\"{id}\"{attributes}>{inside}</{name}>")
    }

    fn phrase(&self, at: usize) -> String {
        let smilref = self.smil_link(at, &if self.audio.is_some() { par_id(at) } else { smil_text_id(at) });
        let both = format!("id=\"{}\" smilref=\"{smilref}\"", text_id(at));
        match &self.book.phrases[at].content {
            Content::Text(runs) => format!("<span {both}>{}</span>", self.runs(runs)),
            Content::Formula { index, .. } => {
                let expression = &self.book.formulas[*index];
                format!(
                    "<m:math xmlns:dtbook=\"{NAMESPACE}\" id=\"{}\" dtbook:smilref=\"{smilref}\" \
                     alttext=\"{}\" altimg=\"{}\"{}>{}</m:math>",
                    text_id(at),
                    escape(&expression.alternative),
                    formula_name(*index),
                    if expression.is_display { " display=\"block\"" } else { "" },
                    mathml_content(&expression.formula.math, Dialect::Daisy),
                )
            }
            Content::Page { label, kind } => {
                format!("<pagenum {both} page=\"{}\">{}</pagenum>", kind.name(), escape(label))
            }
            Content::NoteMark { mark, target } => match self.note_href(*target) {
                Some(href) => format!("<noteref {both} idref=\"{href}\">{}</noteref>", escape(*mark)),
                None => format!("<sup {both}>{}</sup>", escape(*mark)),
            },
            Content::Figure { index, description } => {
                format!("<img {both} src=\"{}\" alt=\"{}\"/>", figure_name(self.book, *index), escape(description))
            }
        }
    }

    fn href(&self, id: &str, _: usize) -> String {
        format!("#{id}")
    }
}
