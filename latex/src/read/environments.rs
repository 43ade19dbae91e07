//! `\begin` and `\end`.

use mathlift_document::{Block, BlockKind, Inline, Statement, StatementKind, Style};

use super::reader::{End, Flow, Reader};
use super::tokens::Token;
use super::{displays, lists};

/// Environments that only change the looks of their text, by the arguments to pass over.
const PLAIN: [(&str, &str); 4] = [
    (
        "",
        "center flushleft flushright quote quotation verse titlepage sloppypar samepage small footnotesize large appendices framed landscape subequations",
    ),
    ("m", "multicols spacing otherlanguage"),
    ("o", "tcolorbox mdframed"),
    ("ooom", "minipage subfigure"),
];
const PICTURES: [&str; 6] = ["tikzpicture", "tikzcd", "picture", "pspicture", "circuitikz", "axis"];

impl Reader<'_> {
    /// Gives back an end that belongs to something outside.
    pub(super) fn environment(&mut self) -> Option<End> {
        let name = self.input.name();
        let (plain, current) = (name.trim_end_matches('*'), self.numbering.current.clone());
        let end = match plain {
            "document" => {
                self.end_paragraph();
                self.is_preamble = false;
                return None;
            }
            "math" => {
                self.inline_formula(&is_end);
                return None;
            }
            _ if displays::ENVIRONMENTS.contains(&plain) => {
                self.display(&name, &is_end);
                return None;
            }
            _ if lists::ENVIRONMENTS.contains(&plain) => self.list(plain),
            "tabular" | "tabularx" | "longtable" | "tabulary" => self.table(&name),
            "figure" | "table" | "wrapfigure" => self.float(plain),
            "abstract" => self.statement(StatementKind::Abstract, "Abstract", None),
            "proof" => self.statement(StatementKind::Proof, "Proof", None),
            _ if let Some(theorem) = self.theorems.get(&name).cloned() => {
                self.statement(theorem.kind, &theorem.word, theorem.counter)
            }
            "solution" => self.statement(StatementKind::Remark, "Solution", None),
            _ if PICTURES.contains(&plain) => {
                self.miss(&format!("the drawing made by {name} on {}", self.place()));
                while self.input.next().is_some_and(|token| token.command() != Some("end") || self.input.name() != name)
                {
                }
                return None;
            }
            _ => {
                self.end_paragraph();
                match PLAIN.iter().find(|(_, names)| names.split(' ').any(|known| known == plain)) {
                    Some((shape, _)) => self.input.skip(shape),
                    None if self.is_preamble => {}
                    None => self.miss(&format!("the environment {name} on {} is not known", self.place())),
                }
                let end = self.scoped(Reader::run)?;
                self.end_paragraph();
                end
            }
        };
        self.numbering.current = current;
        Some(end).filter(|end| *end != End::Environment(name))
    }

    fn statement(&mut self, kind: StatementKind, word: &str, counter: Option<String>) -> End {
        self.end_paragraph();
        let number = counter.map(|counter| self.numbering.step(&counter)).unwrap_or_default();
        let id = self.numbering.begin(word, &number);
        let note = self.input.option().map(|note| self.line_of(note));
        let mut label = mathlift_document::import::Text::default();
        let style =
            Style { bold: kind != StatementKind::Proof, italic: kind == StatementKind::Proof, ..Style::default() };
        match note {
            Some(note) if kind == StatementKind::Proof => label.extend(note),
            Some(note) => {
                label.add(&format!("{word} {number} ("), style);
                label.extend(note);
                label.add(")", style);
            }
            None => label.add(format!("{word} {number}").trim(), style),
        }
        label.add(".", style);
        let (blocks, end) = self.apart(Flow::default());
        self.add(Some(id), BlockKind::Statement(Statement { kind, label: label.take(), blocks }));
        end
    }

    fn float(&mut self, name: &str) -> End {
        self.input.skip(if name == "wrapfigure" { "omom" } else { "o" });
        self.float = if name == "table" { "table" } else { "figure" };
        let (mut blocks, end) = self.apart(Flow::default());
        if let Some((caption, id)) = self.caption.take() {
            let slot = blocks.iter_mut().rev().find_map(|block| Some((caption_of(&mut block.kind)?, &mut block.id)));
            match slot {
                Some((slot, own_id)) => (*slot, *own_id) = (caption, Some(id)),
                None => blocks.push(Block::new(Some(id), BlockKind::Paragraph { continues: false, content: caption })),
            }
        }
        // It does not break into the paragraph that it was typed in.
        if self.flow.text.is_empty() { &mut self.flow.blocks } else { &mut self.flow.notes }.extend(blocks);
        end
    }
}

fn caption_of(kind: &mut BlockKind) -> Option<&mut Vec<Inline>> {
    match kind {
        BlockKind::Figure(figure) => Some(&mut figure.caption),
        BlockKind::Table(table) => Some(&mut table.caption),
        _ => None,
    }
}

fn is_end(token: &Token) -> bool {
    token.command() == Some("end")
}
