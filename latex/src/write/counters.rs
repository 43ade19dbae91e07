//! Follows LaTeX's counters, and steers them wherever they would not give the printed number.

use mathlift_document::{BlockKind, Document, plain_text};
use mathlift_labels::Label;
use mathlift_notation::latex_text;

const DIVISIONS: [&str; 4] = ["chapter", "section", "subsection", "subsubsection"];

struct Counter {
    name: String,
    /// It starts afresh with this one, and its numbers begin with this one's.
    within: Option<String>,
    value: u32,
    /// What it has been made to print, whatever its value.
    fixed: Option<String>,
}

pub struct Counters {
    all: Vec<Counter>,
    pub has_chapters: bool,
    preamble: String,
}

impl Counters {
    pub fn new(has_chapters: bool) -> Counters {
        let mut counters = Counters { all: Vec::new(), has_chapters, preamble: String::new() };
        let divisions = counters.divisions();
        for (at, name) in divisions.iter().enumerate() {
            counters.add(name, at.checked_sub(1).map(|above| divisions[above]));
        }
        counters
    }

    fn divisions(&self) -> &'static [&'static str] {
        &DIVISIONS[usize::from(!self.has_chapters)..]
    }

    pub fn add(&mut self, name: &str, within: Option<&str>) {
        self.all.push(Counter { name: name.to_string(), within: within.map(String::from), value: 0, fixed: None });
    }

    /// The division that most of these numbers count within: the section, for 2.1 in an article.
    pub fn division_of<'a>(&self, numbers: impl Iterator<Item = &'a str>) -> Option<&'static str> {
        let mut dots: Vec<usize> = numbers.map(|number| number.matches('.').count()).collect();
        dots.sort_unstable();
        self.divisions().get(dots.get(dots.len() / 2)?.checked_sub(1)?).copied()
    }

    /// Counts equations, figures and tables as the document does.
    pub fn fit(&mut self, document: &Document) {
        let mut numbers: [Vec<String>; 3] = Default::default();
        let of_caption = |caption| Label::of(caption).and_then(|label| label.number);
        for block in document.all_blocks() {
            match &block.kind {
                BlockKind::Display(rows) => {
                    numbers[0].extend(rows.iter().filter(|row| !row.label.is_empty()).map(|row| plain_text(&row.label)))
                }
                BlockKind::Figure(figure) => numbers[1].extend(of_caption(&figure.caption)),
                BlockKind::Table(table) => numbers[2].extend(of_caption(&table.caption)),
                _ => {}
            }
        }
        let usual = self.has_chapters.then_some("chapter");
        for (name, numbers) in ["equation", "figure", "table"].into_iter().zip(numbers) {
            let within = if numbers.is_empty() { usual } else { self.division_of(numbers.iter().map(String::as_str)) };
            match (within, usual) {
                _ if within == usual => {}
                (Some(division), _) => self.preamble += &format!("\\counterwithin{{{name}}}{{{division}}}\n"),
                (None, _) => self.preamble += &format!("\\counterwithout{{{name}}}{{chapter}}\n"),
            }
            self.add(name, within);
        }
    }

    pub fn preamble(&self) -> &str {
        &self.preamble
    }

    fn position(&self, name: &str) -> usize {
        self.all.iter().position(|counter| counter.name == name).expect("each counter is added before it is used")
    }

    fn shown(&self, name: &str) -> String {
        let counter = &self.all[self.position(name)];
        counter.fixed.clone().unwrap_or(format!("{}{}", self.prefix(name), counter.value))
    }

    fn prefix(&self, name: &str) -> String {
        self.all[self.position(name)].within.as_ref().map(|within| self.shown(within) + ".").unwrap_or_default()
    }

    /// The value at which the counter prints `number`, if it can.
    pub fn value_for(&self, name: &str, number: &str) -> Option<u32> {
        let count = number.strip_prefix(&self.prefix(name))?;
        count.parse().ok().filter(|value: &u32| value.to_string() == count && *value < 100_000)
    }

    pub fn is_next(&self, name: &str, number: &str) -> bool {
        self.value_for(name, number) == Some(self.all[self.position(name)].value + 1)
    }

    /// The commands that make the next step of a counter print `number`.
    pub fn step_to(&mut self, name: &str, number: &str) -> String {
        let (at, value) = (self.position(name), self.value_for(name, number));
        let counter = &mut self.all[at];
        let mut commands = Vec::new();
        match value {
            Some(value) => {
                if counter.fixed.take().is_some() {
                    let prefix = counter.within.as_ref().map(|within| format!("\\the{within}.")).unwrap_or_default();
                    commands.push(format!("\\gdef\\the{name}{{{prefix}\\arabic{{{name}}}}}"));
                }
                commands.extend(
                    (value != counter.value + 1).then(|| format!("\\setcounter{{{name}}}{{{}}}", i64::from(value) - 1)),
                );
            }
            None => {
                commands.push(format!("\\gdef\\the{name}{{{}}}", latex_text(number)));
                counter.fixed = Some(number.to_string());
            }
        }
        counter.value = value.unwrap_or(counter.value + 1);
        self.reset_within(name);
        commands.join("\n")
    }

    fn reset_within(&mut self, name: &str) {
        for at in 0..self.all.len() {
            if self.all[at].within.as_deref() == Some(name) {
                self.all[at].value = 0;
                self.reset_within(&self.all[at].name.clone());
            }
        }
    }
}
