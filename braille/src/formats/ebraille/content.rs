//! The content and navigation documents, and their style (E3, E6, E8, E9).

use std::collections::BTreeSet;

use mathlift_document::BrailleBreak;
use quick_xml::escape::escape;

use super::package::braille_language;
use crate::piece::{Joint, Kind, Piece};
use crate::transcribe::{Body, Margins, Passage, Role, Table, Transcriber};
use crate::{layout, to_unicode};

const STYLE: &str = "\
h1, h2, h3, h4, h5, h6, p, pre, ul, ol, li, table { margin: 0; padding: 0; font: inherit; }
ul, ol { list-style-type: none; }
nav ol ol { margin-left: 2ch; }
th, td { padding: 0 2ch 0 0; font: inherit; text-align: left; vertical-align: top; }
.centred { text-align: center; }
.before { margin-top: 1em; }
.after { margin-bottom: 1em; }
.page { text-align: right; }
.new-page { break-before: page; }
";

/// A link of the navigation document.
pub struct Link {
    rank: usize,
    target: String,
    cells: String,
}

pub struct Content {
    language: String,
    title: String,
    pub headings: Vec<Link>,
    /// Each with its number in print.
    pages: Vec<(Link, String)>,
    margins: BTreeSet<Margins>,
}

impl Content {
    pub fn new(language: &str, title: &[Piece]) -> Content {
        let (language, title) = (braille_language(language), to_unicode(&layout::one_line(title)));
        Content { language, title, headings: Vec::new(), pages: Vec::new(), margins: BTreeSet::new() }
    }

    fn page(&self, head: &str, body: &str) -> String {
        let Content { language, title, .. } = self;
        format!(
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<!DOCTYPE html>\n\
             <html xmlns=\"http://www.w3.org/1999/xhtml\" xmlns:epub=\"http://www.idpf.org/2007/ops\" \
             xml:lang=\"{language}\" lang=\"{language}\">\n<head>\n<title>{title}</title>\n{head}\
             <link rel=\"stylesheet\" type=\"text/css\" href=\"braille.css\"/>\n</head>\n<body>\n{body}</body>\n</html>\n"
        )
    }

    pub fn document(&mut self, file: &str, passages: &[Passage], transcriber: &mut Transcriber) -> String {
        let (mut body, mut depth) = (String::new(), 0);
        for (at, passage) in passages.iter().enumerate() {
            // A page change or a footnote in the middle of a list does not end it.
            let is_aside = matches!(passage.body, Body::PrintPage { .. });
            nest(
                &mut body,
                &mut depth,
                if is_aside { None } else { Some(passage.depth) },
                passage.role == Role::Item,
                "ul",
            );
            body += &self.passage(passage, file, &format!("p{at}"), transcriber);
        }
        nest(&mut body, &mut depth, Some(0), false, "ul");
        self.page("", &body)
    }

    fn passage(&mut self, passage: &Passage, file: &str, id: &str, transcriber: &mut Transcriber) -> String {
        self.margins.insert(passage.margins);
        let marks = [
            (passage.is_centred(), " centred"),
            (passage.has_blank_before, " before"),
            (passage.has_blank_after, " after"),
        ];
        let marks: String = marks.iter().filter(|(is_set, _)| *is_set).map(|(_, mark)| *mark).collect();
        let class = format!("{}{marks}", class(passage.margins));
        let link = |rank, cells: &str| Link { rank, target: format!("{file}#{id}"), cells: to_unicode(cells) };
        match (&passage.body, passage.role) {
            (Body::Flow(pieces), _) if pieces.is_empty() => String::new(),
            (Body::Flow(pieces), Role::Title | Role::Heading { .. }) => {
                let rank = if let Role::Heading { rank, .. } = passage.role { rank } else { 1 };
                self.headings.push(link(rank, &layout::one_line(pieces)));
                format!("<h{0} id=\"{id}\" class=\"{class}\">{1}</h{0}>\n", rank.min(6), flow(pieces))
            }
            // A matrix cannot reflow, so it is set for the width of the page.
            (Body::Flow(pieces), Role::Spatial) => {
                let bands =
                    layout::bands(pieces, Margins::default(), transcriber.settings.cells, &mut transcriber.glossary);
                let band = |band: &Vec<layout::Line>| {
                    band.iter().map(|line| to_unicode(&line.cells)).collect::<Vec<_>>().join("\n")
                };
                format!(
                    "<pre class=\"math{marks}\">{}</pre>\n",
                    bands.iter().map(band).collect::<Vec<_>>().join("\n\n")
                )
            }
            (Body::Flow(pieces), _) => format!("<p class=\"{class}\">{}</p>\n", flow(pieces)),
            (Body::Table(entries), _) => table(entries),
            (Body::PrintPage { label, cells }, _) => {
                self.pages.push((link(1, cells), escape(label).into_owned()));
                let cells = to_unicode(cells);
                format!(
                    "<div id=\"{id}\" class=\"page\" role=\"doc-pagebreak\" epub:type=\"pagebreak\" aria-label=\"{cells}\">{cells}</div>\n"
                )
            }
            (Body::NoteRule, _) => format!("<p>{}</p>\n", to_unicode("\"333333")),
            (Body::Break(BrailleBreak::Line), _) => String::new(),
            (Body::Break(_), _) => "<div class=\"new-page\"></div>\n".to_string(),
        }
    }

    pub fn navigation(&self, transcriber: &mut Transcriber) -> String {
        let mut heading = |text| to_unicode(&layout::one_line(&transcriber.added(text)));
        let mut body = format!(
            "<nav role=\"doc-toc\" epub:type=\"toc\">\n<h1 class=\"centred after\">{}</h1>\n",
            heading("Contents")
        );
        let mut depth = 0;
        for Link { rank, target, cells } in &self.headings {
            let wanted = (*rank).min(depth + 1);
            nest(&mut body, &mut depth, Some(wanted), true, "ol");
            body += &format!("<a href=\"{target}\">{cells}</a>");
        }
        nest(&mut body, &mut depth, Some(0), false, "ol");
        body += "</nav>\n";
        if !self.pages.is_empty() {
            body += &format!(
                "<nav role=\"doc-pagelist\" epub:type=\"page-list\" hidden=\"\">\n<h2>{}</h2>\n<ol>\n",
                heading("Print pages")
            );
            for (Link { target, cells, .. }, label) in &self.pages {
                body += &format!("<li><a href=\"{target}\" title=\"{label}\">{cells}</a></li>\n");
            }
            body += "</ol>\n</nav>\n";
        }
        self.page("<link rel=\"publication\" href=\"package.opf\" type=\"application/oebps-package+xml\"/>\n", &body)
    }

    pub fn style(&self) -> String {
        let rule = |margins: &Margins| {
            let indent = margins.first as isize - margins.runover as isize;
            format!(".{} {{ margin-left: {}ch; text-indent: {indent}ch; }}\n", class(*margins), margins.runover)
        };
        self.margins.iter().map(rule).fold(STYLE.to_string(), |style, rule| style + &rule)
    }
}

/// Named as transcribers name margins, such as 3-1.
fn class(margins: Margins) -> String {
    format!("cells-{}-{}", margins.first + 1, margins.runover + 1)
}

/// Opens and closes lists until `wanted` of them are open.
fn nest(out: &mut String, depth: &mut usize, wanted: Option<usize>, starts_item: bool, list: &str) {
    let Some(wanted) = wanted else { return };
    *out += &format!("</li>\n</{list}>\n").repeat(depth.saturating_sub(wanted));
    *out += if starts_item && wanted <= *depth && wanted > 0 { "</li>\n<li>" } else { "" };
    *out += &format!("<{list}>\n<li>").repeat(wanted.saturating_sub(*depth));
    *depth = wanted;
}

/// A reading system may break the line at a plain space, but not at a braille blank.
fn flow(pieces: &[Piece]) -> String {
    let is_math = |piece: &Piece| matches!(piece.kind, Kind::Math | Kind::OtherMath);
    let mut out = String::new();
    for run in pieces.chunk_by(|left, right| is_math(left) == is_math(right)) {
        for (at, piece) in run.iter().enumerate() {
            // A break that would change the cells cannot be left to the reading system.
            let may_break = piece.joint < Joint::Weak && piece.opening.is_none() && piece.continuation.is_empty();
            out += match (piece.has_blank, may_break) {
                _ if out.is_empty() => "",
                (true, true) => " ",
                (true, false) => "\u{2800}",
                (false, true) => "<wbr/>",
                (false, false) => "",
            };
            out += if at == 0 && is_math(piece) { "<span class=\"math\">" } else { "" };
            out += &to_unicode(&piece.cells);
        }
        out += if is_math(&run[0]) { "</span>" } else { "" };
    }
    out
}

fn table(table: &Table) -> String {
    let mut out = "<table class=\"before after\">\n".to_string();
    for (at, row) in table.rows.iter().enumerate() {
        let name = if at < table.heading_rows { "th" } else { "td" };
        out += "<tr>";
        for entry in row {
            let span = if entry.span > 1 { format!(" colspan=\"{}\"", entry.span) } else { String::new() };
            let cells = if entry.pieces.is_empty() { to_unicode("\"\"\"") } else { flow(&entry.pieces) };
            out += &format!("<{name}{span}>{cells}</{name}>");
        }
        out += "</tr>\n";
    }
    out + "</table>\n"
}
