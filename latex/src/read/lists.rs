//! Lists, the questions of the exam class, and bibliographies.

use mathlift_document::import::counted;
use mathlift_document::{BlockKind, Inline, Item, plain_text};

use super::reader::{End, Flow, Reader};
use super::tokens::typed;

pub const ENVIRONMENTS: [&str; 11] = [
    "itemize",
    "enumerate",
    "description",
    "compactitem",
    "compactenum",
    "questions",
    "parts",
    "subparts",
    "choices",
    "oneparchoices",
    "thebibliography",
];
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

impl Reader<'_> {
    pub(super) fn list(&mut self, name: &str) -> End {
        self.end_paragraph();
        let option = typed(&if name == "thebibliography" {
            self.input.argument()
        } else {
            self.input.option().unwrap_or_default()
        });
        let counted_lists = self.lists.iter().filter(|form| *form != "•").count();
        let form = match name {
            "itemize" | "compactitem" | "description" => "•".to_string(),
            "thebibliography" => "[1]".to_string(),
            "choices" | "oneparchoices" => "A.".to_string(),
            _ => asked_form(&option).unwrap_or(FORMS[counted_lists % FORMS.len()].to_string()),
        };
        let setting = |key: &str| option.split(',').find_map(|setting| setting.trim().strip_prefix(key));
        let counter = format!("enum{}", counted(counted_lists as i64 + 1, 'i'));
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
            let option = self.input.option().map(|label| self.line_of(label));
            let (own, points) = if command.ends_with("item") { (option, None) } else { (None, option) };
            let label = match (own, form.rfind(['1', 'a', 'A', 'i', 'I'])) {
                (Some(own), _) if command == "bibitem" => Inline::words(&format!("[{}]", plain_text(&own))),
                (Some(own), _) => own,
                (None, Some(at)) => {
                    self.numbering.step(&counter);
                    let count = counted(self.numbering.counter(&counter).value, char::from(form.as_bytes()[at]));
                    Inline::words(&[&form[..at], &count, &form[at + 1..]].concat())
                }
                (None, None) => Inline::words("•"),
            };
            let id = (form != "•")
                .then(|| self.numbering.begin("Item", plain_text(&label).trim_matches(['[', ']', '(', ')', '.'])));
            if command == "bibitem" {
                self.numbering.labels.insert(format!("cite:{}", self.input.name()), self.numbering.current.clone());
            }
            let mut flow = in_item();
            points.iter().for_each(|points| flow.text.add(&format!("({} points) ", plain_text(points)), self.style));
            let blocks;
            (blocks, end) = self.apart(flow);
            items.push(Item { id, label, blocks });
        }
        self.lists.pop();
        match name {
            _ if items.is_empty() => {}
            "thebibliography" => {
                let level = if self.numbering.counter("section").within.is_some() { 2 } else { 3 };
                self.add(
                    None,
                    BlockKind::Heading {
                        level,
                        content: Inline::words(if level == 2 { "Bibliography" } else { "References" }),
                    },
                );
                self.add(None, BlockKind::Bibliography(items));
            }
            _ => self.add(None, BlockKind::List(items)),
        }
        end
    }
}
