//! `\begin` and `\end`.

use std::rc::Rc;

use mathlift_document::{Block, BlockKind, Container, ContainerKind, Inline, Statement, StatementKind, Style};

use super::input::Input;
use super::reader::{End, Flow, Macro, Reader};
use super::tokens::{Kind, Token, typed};
use super::unseen::is_never_shown;
use super::{displays, exam, lists};

/// Environments that only change the looks of their text, by the arguments to pass over.
const PLAIN: [(&str, &str); 4] = [
    (
        "",
        "center flushleft flushright quote quotation verse titlepage sloppypar samepage small footnotesize large appendices landscape subequations coverpages EnvUplevel EnvFullwidth",
    ),
    ("m", "multicols column spacing otherlanguage"),
    ("o", "columns"),
    ("ooom", "minipage subfigure"),
];
/// Under that of a subsection.
const SLIDE_LEVEL: u8 = 5;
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
            _ if self.flags.get(&format!("shows:{name}")) == Some(&false) => {
                self.skip_environment(&name);
                return None;
            }
            _ if displays::ENVIRONMENTS.contains(&plain) => {
                self.display(&name, &is_end);
                return None;
            }
            _ if lists::ENVIRONMENTS.contains(&plain) || exam::list_kind(plain).is_some() => self.list(plain),
            "tabular" | "tabularx" | "longtable" | "tabulary" => self.table(&name),
            "figure" | "table" | "wrapfigure" => self.float(plain),
            "abstract" => self.statement(StatementKind::Abstract, "Abstract", None),
            "proof" => self.statement(StatementKind::Proof, "Proof", None),
            _ if let Some(theorem) = self.theorems.get(&name).cloned() => {
                self.statement(theorem.kind, &theorem.word, theorem.counter)
            }
            _ if exam::SOLUTIONS.contains(&plain) && self.flags.get(exam::ANSWERS) == Some(&false) => {
                self.hide_solution(&name)
            }
            _ if exam::SOLUTIONS.contains(&plain) => {
                // In the exam class the argument is a height.
                self.input.skip(match plain {
                    "solutionbox" => "m",
                    _ if self.prints_answers() => "o",
                    _ => "",
                });
                self.statement(StatementKind::Remark, "Solution", None)
            }
            "framed" | "shaded" | "tcolorbox" | "mdframed" | "block" | "alertblock" | "exampleblock" => {
                self.shades += 1;
                let end = self.boxed(plain);
                self.shades = self.shades.saturating_sub(1);
                end
            }
            "frame" if self.input.overlay().is_some_and(|steps| is_never_shown(&steps)) => {
                self.skip_environment(&name);
                return None;
            }
            "frame" => self.slide(),
            _ if PICTURES.contains(&plain) => {
                self.miss(&format!("the drawing made by {name} on {}", self.place()));
                self.skip_environment(&name);
                return None;
            }
            _ => {
                self.end_paragraph();
                match PLAIN.iter().find(|(_, names)| names.split(' ').any(|known| known == plain)) {
                    Some((shape, _)) => self.input.skip(shape),
                    None if self.is_preamble || self.flags.contains_key(&format!("shows:{name}")) => {}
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

    pub(super) fn skip_environment(&mut self, name: &str) {
        self.rest_of_environment(name);
    }

    /// Up to its end, with nothing in it expanded.
    pub(super) fn rest_of_environment(&mut self, name: &str) -> Vec<Token> {
        let mut inside = Vec::new();
        while let Some(token) = self.input.next() {
            if token.command() == Some("end") {
                let argument = self.input.argument();
                let ended = typed(&argument).trim().to_string();
                // The author's own environment may stand for it.
                let is_alias = |ending: &Rc<Macro>| typed(&ending.body).contains(&format!("\\end {{{name}}}"));
                if ended == name || self.macros.get(&format!("end:{ended}")).is_some_and(is_alias) {
                    break;
                }
                self.input.put_back_group(argument);
            }
            inside.push(token);
        }
        inside
    }

    fn boxed(&mut self, name: &str) -> End {
        let options = typed(&self.input.option().unwrap_or_default());
        let title = match options.split_once("title=") {
            _ if name.ends_with("block") => self.input.argument(),
            Some((_, rest)) => {
                let mut input = Input::new();
                input.put_back_typed(rest);
                input.until(|token| token.is(','))
            }
            None => Vec::new(),
        };
        self.end_paragraph();
        let content = self.line_of(title);
        let title = (!content.is_empty()).then(|| BlockKind::Paragraph { continues: false, content }.into());
        let (blocks, end) = self.apart(Flow { blocks: title.into_iter().collect(), ..Flow::default() });
        if !blocks.is_empty() {
            self.add_box(blocks);
        }
        end
    }

    /// A frame of beamer.
    fn slide(&mut self) -> End {
        self.input.skip("o");
        if self.input.peek().is_some_and(|next| next.kind == Kind::Open) {
            self.input.put_back_typed("\\frametitle");
        }
        let (blocks, end) = self.apart(Flow::default());
        if !blocks.is_empty() {
            self.add(None, BlockKind::Container(Container { kind: ContainerKind::Slide, blocks }));
        }
        end
    }

    pub(super) fn slide_title(&mut self, title: Vec<Token>, is_main: bool) {
        let content = self.line_of(title);
        if !content.is_empty() {
            self.add(None, BlockKind::Heading { level: if is_main { SLIDE_LEVEL } else { SLIDE_LEVEL + 1 }, content });
        }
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
