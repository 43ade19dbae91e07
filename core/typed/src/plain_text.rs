//! A text file, in which no character is markup.

use mathlift_document::import::{Text, printable, room};
use mathlift_document::{BlockKind, Document, Style};
use mathlift_labels::Marker;

/// In characters. A shorter line was ended by its writer, and not by the margin.
const SHORTEST_WRAPPED: usize = 55;

pub fn read_plain_text(source: &str) -> Document {
    let lines: Vec<&str> = source.split(['\n', '\u{c}']).map(str::trim_end).collect();
    let mut blocks = Vec::new();
    for passage in lines.split(|line| line.is_empty()) {
        if is_laid_out(passage) {
            blocks.push(BlockKind::Code { text: printable(&passage.join("\n")), places: Vec::new() }.into());
            continue;
        }
        for paragraph in passage.chunk_by(|line, next| runs_on(line, next)) {
            let mut text = Text::default();
            let lines: Vec<&str> = paragraph.iter().map(|line| line.trim_start()).collect();
            text.add_spaced(&lines.join(" "), Style::default(), room);
            blocks.extend(
                (!text.is_empty()).then(|| BlockKind::Paragraph { continues: false, content: text.take() }.into()),
            );
        }
    }
    Document { blocks, ..Document::default() }
}

fn is_labelled(line: &str) -> bool {
    let first = line.split_whitespace().next().unwrap_or_default();
    Marker::counted(first).is_some_and(|marker| !marker.is_bare()) || ["-", "*", "•"].contains(&first)
}

fn runs_on(line: &str, next: &str) -> bool {
    let is_prose = next.split_whitespace().any(|word| word.chars().filter(|letter| letter.is_alphabetic()).count() > 2);
    line.chars().count() >= SHORTEST_WRAPPED && is_prose && !is_labelled(next)
}

/// Whether its blanks matter: it is a sum over a line, or has columns.
fn is_laid_out(lines: &[&str]) -> bool {
    let is_rule = |line: &&str| line.trim().len() > 2 && line.trim().chars().all(|sign| "-=_".contains(sign));
    let is_figures = |line: &&str| !line.contains(char::is_alphabetic);
    let has_columns = |line: &&str| (line.trim().contains("   ") || line.trim().contains('\t')) && !is_labelled(line);
    let is_sum = lines.iter().any(is_rule) && lines.iter().all(is_figures) && !lines.iter().all(is_rule);
    lines.len() > 1
        && (is_sum || lines.iter().all(|line| has_columns(line) || is_rule(line)) && !lines.iter().all(is_rule))
}
