//! Whatever a reference can lead to.

use std::collections::{HashMap, HashSet};

use mathlift_document::{Block, BlockKind, Document, Inline, Item, Place, plain_text};
use mathlift_labels::text::folded;
use mathlift_labels::{Label, Topic, is_caption};

use super::position::Position;

/// An id made of a title has no more letters than this.
const LONGEST_SLUG: usize = 32;

pub struct Target {
    pub id: String,
    /// The English keyword that refers to it; "citation" and "item" have none in print.
    pub name: String,
    pub number: Option<String>,
    /// A heading's letters, or all the text of an entry of a bibliography.
    pub title: String,
    pub position: Position,
    pub page: Option<usize>,
    /// Where its words are.
    pub places: Vec<Place>,
    /// Its id is kept only if a link leads to it.
    pub is_spare: bool,
}

#[derive(Default)]
pub struct Targets {
    all: Vec<Target>,
    by_number: HashMap<String, Vec<usize>>,
    ids: HashSet<String>,
    /// The next suffix to try for an id that is taken.
    repeats: HashMap<String, usize>,
}

fn places(content: &[Inline]) -> Vec<Place> {
    content.iter().filter_map(Inline::reading).flat_map(|reading| &reading.places).copied().collect()
}

/// A label without its brackets and stops.
fn bare(label: &[Inline]) -> Option<String> {
    Some(plain_text(label).trim_matches(|mark| "()[].: ".contains(mark)).to_string()).filter(|text| !text.is_empty())
}

fn slug(text: &str) -> String {
    let words = text.split(|mark: char| !mark.is_alphanumeric() && mark != '.');
    let plain = |word: &str| if word.is_ascii() { word.trim_matches('.').to_ascii_lowercase() } else { folded(word) };
    let mut slug = String::new();
    for word in words.map(plain).filter(|word| !word.is_empty()) {
        if slug.len() + word.len() > LONGEST_SLUG {
            break;
        }
        slug.extend(["-", &word]);
    }
    slug
}

impl Targets {
    /// Gives the targets their ids. With `takes_all`, so it does every paragraph and item.
    pub fn mark(document: &mut Document, takes_all: bool) -> Targets {
        let mut targets = Targets::default();
        document
            .change_blocks(&mut |block| targets.ids.extend(block.ids_mut().into_iter().filter_map(|id| id.clone())));
        let mut position = Position { block: 0, division: 0 };
        document.change_blocks(&mut |block| {
            position = position.after(&block.kind);
            targets.mark_block(block, position, takes_all);
        });
        targets
    }

    fn mark_block(&mut self, Block { id, kind, .. }: &mut Block, position: Position, takes_all: bool) {
        let target = |name: &str, number: Option<String>, places: Vec<Place>| Target {
            id: String::new(),
            name: name.to_string(),
            number,
            title: String::new(),
            position,
            page: places.first().map(|place| place.page),
            places,
            is_spare: false,
        };
        let labelled = |fallback: &str, content: &[Inline]| {
            let label = Label::of(content).unwrap_or_default();
            let name = label.keyword.map(|keyword| keyword.name.to_string()).or(label.word.map(|word| folded(&word)));
            let found = target(
                name.as_deref().filter(|name| !name.is_empty()).unwrap_or(fallback),
                label.number,
                places(content),
            );
            Target { is_spare: found.number.is_none(), ..found }
        };
        let of_item = |name: &str, item: &Item| {
            let text = item.blocks.first().and_then(|block| block.own_content().first().copied()).unwrap_or_default();
            Target {
                title: plain_text(text),
                ..target(name, bare(&item.label), [places(&item.label), places(text)].concat())
            }
        };
        match kind {
            BlockKind::Heading { content, .. } => {
                let label = Label::of_heading(content).unwrap_or_default();
                let title = plain_text(&content[label.length..]);
                let heading =
                    target(label.keyword.map_or("section", |keyword| keyword.name), label.number, places(content));
                self.add(id, Target { title: folded(&title), ..heading }, &title);
            }
            BlockKind::Statement(statement) => self.add(id, labelled("statement", &statement.label), ""),
            BlockKind::Exercise(exercise) => {
                let found = match Label::of(&exercise.label).filter(|label| label.word.is_some()) {
                    Some(_) => labelled("exercise", &exercise.label),
                    None => Target { is_spare: true, ..target("item", bare(&exercise.label), places(&exercise.label)) },
                };
                self.add(id, found, "");
            }
            BlockKind::Table(table) => self.add(id, labelled("table", &table.caption), ""),
            BlockKind::Figure(figure) => {
                let mut found = labelled("figure", &figure.caption);
                found.places.extend(figure.place);
                self.add(id, found, "");
            }
            BlockKind::Display(rows) => {
                for row in rows {
                    let found = target(
                        "equation",
                        bare(&row.label),
                        [places(&row.label), row.formula.reading.places.clone()].concat(),
                    );
                    self.add(&mut row.id, Target { is_spare: found.number.is_none(), ..found }, "");
                }
            }
            BlockKind::Footnote(note) => self.add(id, of_item("footnote", note), ""),
            BlockKind::Bibliography(items) => {
                for item in items {
                    let found = of_item("citation", item);
                    let start = found.title.split_whitespace().take(2).collect::<Vec<_>>().join(" ");
                    self.add(&mut item.id, found, &start);
                }
            }
            BlockKind::List(items) => {
                for item in items {
                    let found = Target { is_spare: true, ..of_item("item", item) };
                    self.add(&mut item.id, found, "");
                }
            }
            BlockKind::Paragraph { content, .. } => {
                // A caption whose figure was not found can still be referred to.
                if is_caption(content) {
                    self.add(id, labelled("figure", content), "");
                } else if takes_all {
                    self.add(id, Target { is_spare: true, ..target("passage", None, places(content)) }, "");
                }
            }
            _ => {}
        }
    }

    fn add(&mut self, id: &mut Option<String>, mut target: Target, title: &str) {
        target.is_spare &= id.is_none();
        target.id = id.get_or_insert_with(|| self.fresh_id(&target, title)).clone();
        if let Some(number) = &target.number {
            self.by_number.entry(number.clone()).or_default().push(self.all.len());
        }
        self.all.push(target);
    }

    fn fresh_id(&mut self, target: &Target, title: &str) -> String {
        let name = match target.name.as_str() {
            "equation" => "eq",
            "citation" => "ref",
            "footnote" => "note",
            other => other,
        };
        let page = target.page.filter(|_| target.is_spare).map(|page| format!("p{}", page + 1));
        let stem = format!("{name}{}", slug(page.as_deref().or(target.number.as_deref()).unwrap_or(title)));
        let repeats = self.repeats.entry(stem.clone()).or_insert(0);
        loop {
            *repeats += 1;
            let id = if *repeats == 1 { stem.clone() } else { format!("{stem}-{repeats}") };
            if self.ids.insert(id.clone()) {
                return id;
            }
        }
    }

    pub fn all(&self) -> &[Target] {
        &self.all
    }

    pub fn with_number(&self, number: &str) -> impl Iterator<Item = &Target> {
        self.by_number.get(number).into_iter().flatten().map(|&at| &self.all[at])
    }

    pub fn numbered(&self, name: &str, number: &str) -> impl Iterator<Item = &Target> {
        self.with_number(number).filter(move |target| target.name == name)
    }

    pub fn headings(&self) -> impl Iterator<Item = &Target> {
        self.all.iter().filter(|target| target.is_heading())
    }
}

impl Target {
    pub fn is_heading(&self) -> bool {
        mathlift_labels::Keyword::of(&self.name).is_some_and(|keyword| Topic::is_division(keyword.topic))
    }
}
