//! The text as XHTML: version 1.0 with pictures of formulas for DAISY 2.02, and version 5 with MathML for EPUB.

use mathlift_notation::{Dialect, MATHML_NAMESPACE, mathml_content};
use quick_xml::escape::escape;

use crate::book::{Book, Content, Group, Kind, Section};
use crate::files::part;
use crate::markup::{Markup, cell, text_id};
use crate::picture::{figure_name, formula_name};

pub const NAMESPACE: &str = "http://www.w3.org/1999/xhtml";

pub struct Xhtml<'a> {
    pub book: &'a Book<'a>,
    pub is_epub: bool,
}

impl Xhtml<'_> {
    pub fn section(&self, section: &Section) -> String {
        let (level, heading) = (section.level, &section.heading);
        format!(
            "<h{level} id=\"{}\">{}</h{level}>\n<div>\n{}</div>\n",
            heading.id,
            self.nodes(&heading.nodes),
            self.nodes(&section.nodes)
        )
    }
}

impl Markup for Xhtml<'_> {
    fn book(&self) -> &Book<'_> {
        self.book
    }

    fn element(&self, group: &Group, inside: &str) -> String {
        let class = |name: &str| format!(" class=\"{name}\"");
        let (name, attributes) = match group.kind {
            Kind::Sentence | Kind::Heading => return inside.to_string(),
            Kind::Authors => ("p", class("authors")),
            Kind::Paragraph => ("p", String::new()),
            Kind::Equation => ("p", class("equation")),
            Kind::Division(name) => ("div", class(name)),
            Kind::List => ("ul", String::new()),
            Kind::Item => ("li", String::new()),
            Kind::Table => ("table", String::new()),
            Kind::TableCaption => ("caption", String::new()),
            Kind::Row => ("tr", String::new()),
            Kind::Cell { is_header, columns, rows } => cell(is_header, columns, rows),
            Kind::Figure if self.is_epub => ("figure", String::new()),
            Kind::Figure => ("div", class("figure")),
            Kind::FigureCaption if self.is_epub => ("figcaption", String::new()),
            Kind::FigureCaption => ("p", class("caption")),
            Kind::Note if self.is_epub => ("aside", " epub:type=\"footnote\" role=\"doc-footnote\"".into()),
            Kind::Note => ("div", class("notebody")),
            Kind::ProducerNote => ("p", class("prodnote")),
            Kind::Code => ("pre", String::new()),
        };
        format!("<{name} id=\"{}\"{attributes}>{inside}</{name}>", group.id)
    }

    fn phrase(&self, at: usize) -> String {
        let id = text_id(at);
        match &self.book.phrases[at].content {
            Content::Text(runs) => format!("<span id=\"{id}\">{}</span>", self.runs(runs)),
            Content::Formula { index, .. } => {
                let expression = &self.book.formulas[*index];
                let words = escape(&expression.alternative);
                if !self.is_epub {
                    return format!(
                        "<img id=\"{id}\" class=\"math\" src=\"{}\" alt=\"{words}\"/>",
                        formula_name(*index)
                    );
                }
                let display = if expression.is_display { " display=\"block\"" } else { "" };
                let content = mathml_content(&expression.formula.math, Dialect::Core);
                format!("<math xmlns=\"{MATHML_NAMESPACE}\" id=\"{id}\" alttext=\"{words}\"{display}>{content}</math>")
            }
            Content::Page { label, kind } => {
                let label = escape(label);
                let attributes = match self.is_epub {
                    true => format!(
                        "class=\"page-number\" epub:type=\"pagebreak\" role=\"doc-pagebreak\" aria-label=\"{label}\""
                    ),
                    false => format!("class=\"page-{}\"", kind.name()),
                };
                format!("<span id=\"{id}\" {attributes}>{label}</span>")
            }
            Content::NoteMark { mark, target } => {
                let role =
                    if self.is_epub { "epub:type=\"noteref\" role=\"doc-noteref\"" } else { "class=\"noteref\"" };
                match self.note_href(*target) {
                    Some(href) => format!("<sup><a id=\"{id}\" {role} href=\"{href}\">{}</a></sup>", escape(*mark)),
                    None => format!("<sup id=\"{id}\">{}</sup>", escape(*mark)),
                }
            }
            Content::Figure { index, description } => {
                format!("<img id=\"{id}\" src=\"{}\" alt=\"{}\"/>", figure_name(self.book, *index), escape(description))
            }
        }
    }

    fn href(&self, id: &str, section: usize) -> String {
        format!("{}#{id}", if self.is_epub { part(section, "xhtml") } else { String::new() })
    }
}
