//! Lists, the questions of the exam class, and bibliographies.

use mathlift_document::import::counted;
use mathlift_document::{Block, BlockKind, Exercise, Inline, Item, plain_text};

use super::exam;
use super::reader::{End, Flow, Reader};
use super::tokens::typed;

pub const ENVIRONMENTS: [&str; 8] =
    ["itemize", "enumerate", "description", "compactitem", "compactenum", "inparaenum", "tasks", "thebibliography"];
/// A label's form has one of `1 a A i I` where the count goes.
const FORMS: [&str; 4] = ["1.", "(a)", "i.", "A."];

/// The form that an option of the packages enumerate and enumitem asks for.
fn asked_form(option: &str) -> Option<String> {
    let schemes = [("\\arabic *", "1"), ("\\alph *", "a"), ("\\Alph *", "A"), ("\\roman *", "i"), ("\\Roman *", "I")];
    let label = option
        .split(',')
        .find_map(|setting| setting.trim().strip_prefix("label="))
        .or((option.len() < 6).then_some(option))?;
    let form = schemes.iter().fold(label.to_string(), |form, (command, scheme)| form.replace(command, scheme));
    Some(form.replace("\\textbf ", "").replace(['{', '}'], ""))
        .filter(|form| !form.contains('\\') && form.contains(['1', 'a', 'A', 'i', 'I']))
}

/// natbib's "Knuth et al.(1984)Knuth, Plass" has the full list of authors after the year.
fn entry_label(own: &str) -> String {
    match own.split_once('(').and_then(|(authors, rest)| Some((authors, rest.split_once(')')?.0))) {
        Some((authors, year)) => format!("{} ({year})", authors.trim()),
        None => own.to_string(),
    }
}

impl Reader<'_> {
    pub(super) fn list(&mut self, name: &str) -> End {
        self.end_paragraph();
        let option = typed(&if name == "thebibliography" {
            self.input.argument()
        } else {
            self.input.option().unwrap_or_default()
        });
        self.input.skip(if name == "tasks" { "p" } else { "" });
        let exam = exam::list_kind(name);
        let counted_lists = self.lists.iter().filter(|form| *form != "•").count();
        let form = match name {
            "itemize" | "compactitem" | "description" => "•".to_string(),
            "thebibliography" => "[1]".to_string(),
            "tasks" => asked_form(&option).unwrap_or("a)".to_string()),
            _ if let Some((_, form)) = exam => form.to_string(),
            _ => asked_form(&option).unwrap_or(FORMS[counted_lists % FORMS.len()].to_string()),
        };
        let setting = |key: &str| option.split(',').find_map(|setting| setting.trim().strip_prefix(key));
        let counter = if name == "questions" {
            "question".to_string()
        } else {
            format!("enum{}", counted(counted_lists as i64 + 1, 'i'))
        };
        if form != "•" && setting("resume").is_none() {
            self.numbering.counter(&counter).value =
                setting("start=").and_then(|start| start.parse::<i32>().ok()).map_or(0, |start| i64::from(start) - 1);
        }
        self.lists.push(form.clone());
        let in_item = || Flow { is_item: true, ..Flow::default() };
        let (before, mut end) = self.apart(in_item());
        self.flow.blocks.extend(before);
        let mut items = Vec::new();
        while let End::Item(command) = end {
            if exam.is_some() {
                self.flow.blocks.append(&mut self.flow.outdented);
            }
            self.input.skip(if command == "task" {
                "s"
            } else if self.is_slides {
                "a"
            } else {
                ""
            });
            let is_plain = ["item", "bibitem", "task"].contains(&command.as_str());
            let own = is_plain.then(|| self.input.option()).flatten().map(|label| self.line_of(label));
            let opening = if is_plain { Vec::new() } else { self.exam_opening(&command) };
            let label = match (own, form.rfind(['1', 'a', 'A', 'i', 'I', 'α'])) {
                (Some(own), _) if command == "bibitem" => {
                    Inline::words(&format!("[{}]", entry_label(&plain_text(&own))))
                }
                (Some(own), _) => own,
                (None, Some(at)) => {
                    self.numbering.step(&counter);
                    let (before, rest) = form.split_at(at);
                    let (scheme, count) = (rest.chars().next().unwrap_or('1'), self.numbering.counter(&counter).value);
                    let greek = ('α'..='ρ').nth(count.clamp(1, 99) as usize - 1).filter(|_| scheme == 'α');
                    let count = greek.map_or_else(|| counted(count, scheme), String::from);
                    Inline::words(&[before, &count, &rest[scheme.len_utf8()..]].concat())
                }
                (None, None) => Inline::words(&form),
            };
            let brackets: &[char] = if command == "bibitem" { &['[', ']'] } else { &['[', ']', '(', ')', '.'] };
            let id = (form != "•").then(|| self.numbering.begin("Item", plain_text(&label).trim_matches(brackets)));
            if command == "bibitem" {
                self.numbering.labels.insert(format!("cite:{}", self.input.name()), self.numbering.current.clone());
            }
            let mut blocks;
            (blocks, end) = self.apart(Flow { blocks: opening, ..in_item() });
            match exam {
                Some((kind, _)) => {
                    // A heading that is typed between two questions is part of neither.
                    let heading = blocks.iter().position(|block| matches!(block.kind, BlockKind::Heading { .. }));
                    let after = blocks.split_off(heading.unwrap_or(blocks.len()));
                    // The class prints the points first, and we give them after the words that they are for.
                    if matches!(blocks.first(), Some(Block { kind: BlockKind::Marks(_), .. })) {
                        let is_later =
                            |block: &Block| matches!(block.kind, BlockKind::Exercise(_) | BlockKind::WorkingSpace(_));
                        let end = blocks.iter().position(is_later).unwrap_or(blocks.len());
                        blocks[..end].rotate_left(1);
                    }
                    self.add(id, BlockKind::Exercise(Exercise { kind, label, blocks }));
                    self.flow.blocks.extend(after);
                }
                None => items.push(Item { id, label, blocks }),
            }
        }
        if exam.is_some() {
            self.flow.blocks.append(&mut self.flow.outdented);
        }
        self.lists.pop();
        match name {
            _ if items.is_empty() => {}
            "thebibliography" => {
                let level = if self.numbering.counter("section").within.is_some() { 2 } else { 3 };
                let (command, usual) = if level == 2 { ("bibname", "Bibliography") } else { ("refname", "References") };
                let own = self.macros.get(command).map(|own| own.body.clone());
                let content = own.map_or_else(|| Inline::words(usual), |own| self.line_of(own));
                if !content.is_empty() {
                    self.add(None, BlockKind::Heading { level, content });
                }
                self.add(None, BlockKind::Bibliography(items));
            }
            _ => self.add(None, BlockKind::List(items)),
        }
        end
    }
}
