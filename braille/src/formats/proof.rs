//! A web page for sighted staff: each braille line as dots, with its print under it.

use mathlift_document::{Diagnostic, Document, Job, NotingWriter, WriteError};
use mathlift_notation::{Dialect, mathml_content};
use quick_xml::escape::escape;

use crate::{Edition, Line, Print, Settings, edition, to_unicode};

/// The `proof` format.
pub struct ProofWriter(pub Settings);

impl NotingWriter for ProofWriter {
    fn write_noting(&self, document: &Document, job: &Job) -> Result<Vec<Diagnostic>, WriteError> {
        let edition = edition(document, job.stem, &self.0)?;
        let title = format!("Braille proof of {}", document.title().as_deref().unwrap_or(job.stem));
        std::fs::write(job.file("proof.html"), proof(&edition, &escape(&title), self.0.cells))?;
        Ok(edition.messages)
    }
}

fn proof(edition: &Edition, title: &str, cells: usize) -> String {
    let mut out = format!(
        "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n<title>{title}</title>\n\
         <style>\n{}section {{ --cells: {cells}; }}\n</style>\n</head>\n<body>\n<main>\n<h1>{title}</h1>\n\
         <p>A formula is printed under the line on which it starts. Grey italics are not the author’s words.</p>\n",
        include_str!("proof.css")
    );
    for (number, volume) in edition.volumes.iter().enumerate() {
        out += &format!("<h2>Volume {}</h2>\n", number + 1);
        for (at, page) in volume.sections.iter().flatten().enumerate() {
            out += &format!("<section>\n<h3>Volume {}, side {}</h3>\n", number + 1, at + 1);
            out.extend(page.lines.iter().map(line));
            out += "</section>\n";
        }
    }
    out + "</main>\n</body>\n</html>\n"
}

fn line(line: &Line) -> String {
    let print = |(print, has_blank): &(Print, bool)| {
        let blank = if *has_blank { " " } else { "" };
        match print {
            Print::Words(words) => format!("{blank}{}", escape(words)),
            Print::Added(words) => format!("{blank}<span class=\"added\">{}</span>", escape(words)),
            Print::Formula(math) => format!("{blank}<math>{}</math>", mathml_content(math, Dialect::Core)),
        }
    };
    let indent = line.cells.len() - line.cells.trim_start().len();
    let print: String = line.print.iter().map(print).collect();
    format!(
        "<p class=\"cells\">{}</p><p class=\"print\" style=\"--indent:{indent}\">{}</p>\n",
        to_unicode(&line.cells),
        print.trim_start()
    )
}
