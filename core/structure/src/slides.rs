//! A deck of slides: each is a container under its title, and the steps of an overlay are one slide.

use std::collections::HashMap;

use mathlift_document::{Block, BlockKind, Container, ContainerKind, Inline, Page, plain_text};
use mathlift_labels::text::{chunks, share};
use mathlift_labels::{Marker, label_length};
use mathlift_layout::Passage;

use crate::headings::{is_plain_title, unbold};
use crate::{captions, exercises, lists, statements};

/// A title's type is this much larger than the rest of its slide's, unless it is bold.
const TITLE_SIZE: f32 = 1.06;
/// A title comes within so many paragraphs of the top; a bar of sections may stand over it.
const TITLE_PLACES: usize = 3;

#[derive(Default)]
struct Slide {
    /// One for each of its steps.
    page_breaks: Vec<Block>,
    number: Option<String>,
    title: Vec<Inline>,
    body: Vec<Passage>,
}

pub fn is_deck(passages: &[Passage]) -> bool {
    let content = || passages.iter().filter(|passage| !matches!(passage.kind, BlockKind::PageBreak(_)));
    4 * content().filter(|passage| passage.look.is_on_slide).count() > 3 * content().count()
}

pub fn deck(passages: Vec<Passage>, pages: &[Page]) -> Vec<Block> {
    let mut steps: Vec<Slide> = Vec::new();
    for passage in passages {
        match (&passage.kind, steps.last_mut()) {
            (BlockKind::PageBreak(page), _) => {
                let number = pages.get(*page).and_then(|page| page.number.clone());
                steps.push(Slide { page_breaks: vec![passage.into()], number, ..Slide::default() });
            }
            (_, Some(step)) => step.body.push(passage),
            (_, None) => steps.push(Slide { body: vec![passage], ..Slide::default() }),
        }
    }
    let mut slides: Vec<Slide> = Vec::new();
    for mut step in steps {
        step.take_title();
        match slides.pop_if(|earlier| step.carries_on(earlier)) {
            Some(earlier) => slides.push(step.after(earlier)),
            None => slides.push(step),
        }
    }

    // A slide with nothing but a title opens a section.
    let (count, mut is_in_section) = (slides.len(), false);
    let mut blocks = Vec::new();
    for (at, Slide { page_breaks, title, mut body, .. }) in slides.into_iter().enumerate() {
        let is_cover = at == 0
            && count > 1
            && !body.iter().any(|passage| passage.text().is_some_and(|text| Marker::of(text).is_some()));
        let level = 1 + u8::from(is_in_section && !body.is_empty());
        is_in_section |= body.is_empty() && !title.is_empty() && !is_cover;
        if !is_cover && !title.is_empty() {
            mark_subtitle(&mut body, level + 1);
        }
        let heading = (!title.is_empty()).then_some(if is_cover {
            BlockKind::Title(title)
        } else {
            BlockKind::Heading { level, content: title }
        });
        captions::attach(&mut body);
        let own: Vec<Block> = heading
            .map(Block::from)
            .into_iter()
            .chain(lists::nest(statements::gather(exercises::gather(body))))
            .collect();
        blocks.extend(page_breaks);
        blocks.extend(
            (!own.is_empty())
                .then(|| BlockKind::Container(Container { kind: ContainerKind::Slide, blocks: own }).into()),
        );
    }
    blocks
}

/// The title of a block that opens the slide.
fn mark_subtitle(body: &mut [Passage], level: u8) {
    if let [first, next, ..] = body
        && first.look.lines == 1
        && first.text().is_some_and(|text| is_plain_title(text) && !plain_text(text).ends_with(':'))
        && next
            .text()
            .is_none_or(|text| !plain_text(text).starts_with(char::is_lowercase) && Marker::of(text).is_none())
    {
        first.kind = BlockKind::Heading { level, content: first.take_text() };
    }
}

/// The words and formulas of a block, by which it is known in another step.
fn tokens(passage: &Passage) -> Vec<String> {
    let block = Block::from(passage.kind.clone());
    let mut tokens: Vec<String> = block.own_content().into_iter().flat_map(chunks).map(|chunk| chunk.text).collect();
    match &block.kind {
        BlockKind::Display(rows) => tokens.extend(rows.iter().map(|row| row.formula.math.symbols())),
        BlockKind::Code { text, .. } => tokens.push(text.clone()),
        _ => {}
    }
    // A formula may grow from step to step, and become a display as it does.
    tokens
        .iter()
        .flat_map(|token| {
            token
                .chars()
                .zip(token.chars().skip(1).chain([' ']))
                .filter(|(_, next)| *next != ' ' || token.chars().count() == 1)
        })
        .map(|(first, next)| String::from_iter([first, next]))
        .collect()
}

impl Slide {
    fn take_title(&mut self) {
        let largest = |passages: &[Passage]| {
            passages
                .iter()
                .filter(|passage| passage.text().is_some())
                .map(|passage| passage.look.size)
                .fold(0.0, f32::max)
        };
        let places: Vec<usize> =
            (0..self.body.len()).filter(|&at| self.body[at].text().is_some()).take(TITLE_PLACES).collect();
        let is_title = |&at: &usize| {
            let (look, text) = (self.body[at].look, self.body[at].text().unwrap_or_default());
            let (is_first, rest) = (at == places[0], largest(&self.body[at + 1..]));
            let is_bold = share(text, |chunk| chunk.has(|style| style.bold)) > 0.75;
            let is_large = look.size > TITLE_SIZE * rest.min(1.0).max(if is_first { 0.0 } else { rest })
                && look.size > TITLE_SIZE * largest(&self.body[..at]);
            let is_sentence = plain_text(text).ends_with(['.', ',', ':']) && look.size < 1.3;
            look.lines <= 3
                && chunks(text).count() <= 20
                && !is_sentence
                && Marker::of(text).is_none_or(|marker| !marker.is_bullet())
                && (is_large
                    || (is_first
                        && at == 0
                        && look.lines == 1
                        && (is_bold || (is_plain_title(text) && label_length(text).is_none()))))
        };
        if let Some(at) = places.iter().copied().rfind(is_title) {
            self.title = self.body.remove(at).take_text();
            self.title.iter_mut().for_each(unbold);
        }
    }

    /// For each block of `earlier`, the share of it that this step shows too.
    fn shares_of(&self, earlier: &Slide) -> Vec<f32> {
        let mut own: HashMap<String, usize> = HashMap::new();
        self.body.iter().flat_map(tokens).for_each(|token| *own.entry(token).or_default() += 1);
        let share = |passage: &Passage| {
            let tokens = tokens(passage);
            let is_shown =
                |token: &&String| own.get_mut(*token).filter(|left| **left > 0).map(|left| *left -= 1).is_some();
            match &passage.kind {
                BlockKind::Figure(figure) => f32::from(self.body.iter().any(|other| {
                    matches!(&other.kind, BlockKind::Figure(other) if other.place.zip(figure.place).is_some_and(|(a, b)| a.rect.shared_area(b.rect) > 0.8 * b.rect.area()))
                })),
                _ if tokens.is_empty() => 1.0,
                _ => tokens.iter().filter(is_shown).count() as f32 / tokens.len() as f32,
            }
        };
        earlier.body.iter().map(share).collect()
    }

    /// Whether this is a later step of `earlier`.
    fn carries_on(&self, earlier: &Slide) -> bool {
        plain_text(&self.title) == plain_text(&earlier.title)
            && match (&self.number, &earlier.number) {
                (Some(own), Some(other)) => own == other,
                _ => !self.body.is_empty() && self.repeats(earlier),
            }
    }

    /// Whether it starts with the same block as `earlier`, and shows most of the others.
    fn repeats(&self, earlier: &Slide) -> bool {
        let shares = self.shares_of(earlier);
        let start = |slide: &Slide| slide.body.first().map(tokens).unwrap_or_default();
        start(self).starts_with(&start(earlier))
            && 3 * shares.iter().filter(|share| **share == 1.0).count() >= 2 * shares.len()
    }

    /// What only the earlier steps showed is kept, about where it stood.
    fn after(mut self, mut earlier: Slide) -> Slide {
        let shares = self.shares_of(&earlier);
        for (at, passage) in earlier.body.into_iter().enumerate().filter(|(at, _)| shares[*at] < 1.0) {
            self.body.insert(at.min(self.body.len()), passage);
        }
        earlier.page_breaks.append(&mut self.page_breaks);
        Slide { page_breaks: earlier.page_breaks, ..self }
    }
}
