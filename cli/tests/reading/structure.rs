use mathlift_document::{BlockKind, Document, Inline, plain_text};

use crate::support::{Desk, in_repository, outline};

/// Each link's text, and the start of what it points to.
fn links(document: &Document) -> Vec<String> {
    let mut targets = std::collections::HashMap::new();
    for block in document.all_blocks() {
        let start = block.own_content().first().map(|content| plain_text(content)).unwrap_or_default();
        targets.extend(block.clone().ids_mut().into_iter().flatten().map(|id| (id.clone(), start.clone())));
    }
    let link = |inline: &&Inline| match inline {
        Inline::Link { target, content } => {
            let number = plain_text(content).replace(|letter: char| !letter.is_ascii_digit() && letter != '.', "");
            Some(format!("{} to {}", number.trim_end_matches('.'), targets[target]))
        }
        Inline::NoteMark { target, .. } => Some(format!("note to {}", targets[target.as_ref()?])),
        _ => None,
    };
    document.all_inlines().iter().filter_map(link).collect()
}

fn skeleton(document: &Document) -> Vec<String> {
    let starts = ["title:", "heading:", "Definition:", "Theorem:", "Proof:", "table:", "bibliography:"];
    outline(document).into_iter().filter(|line| starts.iter().any(|start| line.starts_with(start))).collect()
}

#[test]
fn a_source_its_pdf_and_its_scan_have_one_structure() {
    let desk = Desk::new();
    desk.write("source.tex", std::fs::read(in_repository("samples/worksheet.tex")).unwrap());
    for _ in 0..2 {
        desk.tool("pdflatex -interaction=nonstopmode -halt-on-error -jobname=printed source.tex");
    }
    desk.tool("pdftoppm -r 300 -gray -png printed.pdf leaf");
    desk.tool("convert leaf-*.png -compress LZW scanned.tif");
    for input in ["source.tex", "printed.pdf", "scanned.tif"] {
        let document = desk.read(input);
        let expected = [
            "title: Triangular Numbers",
            "heading: 1 Counting dots",
            "Definition: Definition 1.1.",
            "Theorem: Theorem 1.2.",
            "Proof: Proof.",
            "heading: 1.1 Small cases",
            "table: Shape | Rows | Dots / small | 2 | 3 / large | 4 | 10",
            "heading: 2 Questions",
            "heading: References",
            "bibliography: [1]",
        ];
        assert_eq!(skeleton(&document), expected, "{input}");
        // In print, the list under "Questions" is known for exercises.
        let labels = |block: &mathlift_document::Block| match &block.kind {
            BlockKind::List(items) if input == "source.tex" => {
                items.iter().map(|item| plain_text(&item.label)).collect()
            }
            BlockKind::Exercise(exercise) => vec![plain_text(&exercise.label)],
            _ => Vec::new(),
        };
        let labels: Vec<String> = document.all_blocks().into_iter().flat_map(labels).collect();
        assert_eq!(labels, ["1.", "2.", "(a)", "(b)"], "{input}");
        let level = |block: &&mathlift_document::Block| match block.kind {
            BlockKind::Heading { level, .. } => Some(level),
            _ => None,
        };
        assert_eq!(document.all_blocks().iter().filter_map(level).collect::<Vec<_>>(), [1, 2, 1, 1], "{input}");
        let expected = [
            "1 to [1]",
            "note to 1",
            "1 to Table 1: Two triangles.",
            "1.2 to Theorem 1.2.",
            "1 to (1)",
            "1 to 1 Counting dots",
        ];
        assert_eq!(links(&document), expected, "{input}");
        assert_eq!(document.facts.language.as_deref(), Some("en"));
    }
}

#[test]
fn german_keywords_are_known_and_an_ambiguous_reference_stays_plain() {
    let desk = Desk::new();
    let filler = "Die Summe der ersten Zahlen wird hier noch einmal auf eine andere Weise berechnet und dann geprüft.";
    let passage = |label: &str| format!("\\medskip\\noindent\\textbf{{{label}}} {filler}\n\n");
    let labels = ["Satz 1.", "Beweis.", "Hilfssatz 2.", "Hilfssatz 2."].map(passage).concat();
    let body =
        format!("\\section*{{Anfang}}{labels}\\section*{{Ende}}{filler} Das folgt aus Satz 1 und Hilfssatz 2 sofort.");
    desk.typeset("german", "", &body);
    let document = desk.read("german.pdf");
    assert_eq!(document.facts.language.as_deref(), Some("de"));
    assert!(skeleton(&document).contains(&"Proof: Beweis.".to_string()));
    assert_eq!(links(&document), ["1 to Satz 1."]);
}

#[test]
fn a_numbered_italic_line_at_the_margin_is_a_heading() {
    let desk = Desk::new();
    let text = "These words stand under a heading, and there are enough of them for more than one line. ".repeat(3);
    let section = |title: &str| format!("\n\n\\bigskip\\noindent {title}\n\n\\smallskip\\noindent {text}");
    desk.typeset(
        "old",
        "",
        &[text.clone(), section(r"2. \emph{Plain Sums}"), section(r"3. \emph{Other Sums}")].concat(),
    );
    assert_eq!(skeleton(&desk.read("old.pdf")), ["heading: 2. Plain Sums", "heading: 3. Other Sums"]);
}
