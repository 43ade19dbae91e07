//! Ranks a document's own manners of heading, and so gives each heading its level.

use std::collections::HashMap;

use mathlift_document::Inline;
use mathlift_labels::text::{Chunk, share};
use mathlift_labels::{Label, Topic};
use mathlift_layout::BlockStyle;

/// Sizes that differ by less than this ratio are one.
const SAME_SIZE: f32 = 1.075;
const DEEPEST: u8 = 6;

/// How a heading is set. Its size is in ems of the body type.
#[derive(Clone, Copy, Debug)]
pub struct HeadingStyle {
    pub size: f32,
    pub is_bold: bool,
    pub is_italic: bool,
    pub is_in_capitals: bool,
    pub is_centred: bool,
    pub is_run_in: bool,
}

impl HeadingStyle {
    pub(crate) fn of(text: &[Inline], look: &BlockStyle, is_run_in: bool) -> HeadingStyle {
        let title = &text[Label::of_heading(text).map_or(0, |label| label.length % text.len())..];
        HeadingStyle {
            size: look.size,
            is_bold: share(title, |chunk| chunk.has(|style| style.bold || style.code)) > 0.75
                && share(title, |chunk| chunk.has(|style| style.bold)) > 0.0,
            is_italic: share(title, |chunk| chunk.has(|style| style.italic)) > 0.75,
            is_in_capitals: share(title, Chunk::is_in_capitals) > 0.85,
            is_centred: look.is_centred,
            is_run_in,
        }
    }

    pub(crate) fn is_like(&self, other: &HeadingStyle) -> bool {
        let traits =
            |manner: &HeadingStyle| (manner.is_bold, manner.is_italic, manner.is_in_capitals, manner.is_run_in);
        (self.size / other.size).ln().abs() < SAME_SIZE.ln() && traits(self) == traits(other)
    }

    /// Size counts most; among equals, what sets a line further apart from the text.
    fn prominence(&self) -> f32 {
        let traits = [
            (self.is_in_capitals, 0.04),
            (self.is_centred, 0.02),
            (self.is_bold, 0.03),
            (self.is_italic, -0.02),
            (self.is_run_in, -0.1),
        ];
        self.size.max(1.0) + traits.iter().filter(|(is_set, _)| *is_set).map(|(_, weight)| weight).sum::<f32>()
    }
}

pub struct Candidate {
    /// Among the passages.
    pub at: usize,
    /// How many of the passage's inlines it takes.
    pub length: usize,
    pub label: Option<Label>,
    pub manner: HeadingStyle,
    /// Contents and references, which stand beside the chief divisions however they are set.
    pub is_matter: bool,
    /// Its level in the document's outline.
    pub given: Option<u8>,
}

/// Headings that are alike, and so of one rank.
struct Class {
    series: Vec<Series>,
    members: Vec<HeadingStyle>,
}

impl Class {
    fn tier(&self) -> (usize, usize) {
        (self.series[0].0, self.series[0].1)
    }

    fn is_of_parts(&self) -> bool {
        self.tier() == (0, 0)
    }

    fn prominence(&self) -> f32 {
        let mut all: Vec<f32> = self.members.iter().map(HeadingStyle::prominence).collect();
        all.sort_by(f32::total_cmp);
        all[all.len() / 2]
    }
}

/// Numbered headings of one kind: their step among the document's sizes, their depth, and their sort of numeral.
type Series = (usize, usize, u8);

/// Chapters and their sections may both count from 1. Then their words, numerals or sizes differ.
fn series(candidates: &[Candidate]) -> Vec<Option<Series>> {
    let mut sizes: Vec<f32> = candidates
        .iter()
        .filter(|candidate| candidate.label.is_some())
        .map(|candidate| candidate.manner.size.max(1.0))
        .collect();
    sizes.sort_by(f32::total_cmp);
    let steps: Vec<f32> = sizes.windows(2).filter(|pair| pair[1] > 1.12 * pair[0]).map(|pair| pair[1]).collect();
    let of = |candidate: &Candidate| {
        let label = candidate.label.as_ref()?;
        let numeral = match label.topic() {
            Some(Topic::Part) => return Some((0, 0, 0)),
            _ if label.depth() != 1 => 0,
            Some(Topic::Chapter) => 1,
            _ if label.number.as_ref()?.starts_with(char::is_numeric) => 0,
            _ => 2 + u8::from(candidate.manner.is_italic),
        };
        Some((steps.iter().filter(|&&step| step > candidate.manner.size).count(), label.depth(), numeral))
    };
    candidates.iter().map(of).collect()
}

/// From the highest rank down.
fn numbered_classes(candidates: &[Candidate], series: &[Option<Series>]) -> Vec<Class> {
    let mut keys: Vec<Series> = series.iter().flatten().copied().collect();
    keys.sort_unstable();
    keys.dedup();
    let class = |key: Series| {
        let members = candidates.iter().zip(series).filter(|(_, own)| **own == Some(key));
        Class { series: vec![key], members: members.map(|(candidate, _)| candidate.manner).collect() }
    };
    let mut all: Vec<Class> = keys.into_iter().map(class).collect();
    all.sort_by(|a, b| a.tier().cmp(&b.tier()).then(b.prominence().total_cmp(&a.prominence())));
    all.dedup_by(|class, last| {
        let is_alike =
            last.tier() == class.tier() && last.prominence() - class.prominence() < 0.035 * last.prominence();
        if is_alike {
            last.series.append(&mut class.series);
            last.members.append(&mut class.members);
        }
        is_alike
    });
    all
}

/// A lower number is a higher rank.
fn ranks(candidates: &[Candidate], series: &[Option<Series>]) -> Vec<f32> {
    let classes = numbered_classes(candidates, series);
    let chief = classes.iter().position(|class| !class.is_of_parts());
    let mut unnumbered: Vec<HeadingStyle> = Vec::new();
    let rank = |(candidate, own): (&Candidate, &Option<Series>)| {
        let manner = &candidate.manner;
        if let Some(class) = classes.iter().position(|class| own.is_some_and(|own| class.series.contains(&own))) {
            return class as f32;
        }
        let is_alike = |class: &Class| {
            !class.is_of_parts()
                && 2 * class.members.iter().filter(|member| member.is_like(manner)).count() >= class.members.len()
        };
        if let Some(class) = classes.iter().position(is_alike).or(chief.filter(|_| candidate.is_matter)) {
            return class as f32;
        }
        let first = *unnumbered.iter().find(|known| known.is_like(manner)).unwrap_or(manner);
        unnumbered.extend((!unnumbered.iter().any(|known| known.is_like(manner))).then_some(first));
        let under = classes.iter().rposition(|class| class.prominence() >= first.prominence());
        // Between two classes, by prominence.
        under.map_or(-1.0, |class| class as f32) + 0.9 / first.prominence().max(0.91)
    };
    candidates.iter().zip(series).map(rank).collect()
}

/// A heading is one level under the last one that outranks it.
pub fn assign(candidates: &[Candidate]) -> Vec<u8> {
    let series = series(candidates);
    // The outline may have spelled a title otherwise; then the last heading of the same series tells.
    let mut last_given: HashMap<Series, u8> = HashMap::new();
    let mut open: Vec<(f32, Option<u8>)> = Vec::new();
    let level = |((candidate, own), rank): ((&Candidate, &Option<Series>), f32)| {
        last_given.extend(own.zip(candidate.given));
        let given = candidate.given.or(own.and_then(|own| last_given.get(&own).copied()));
        let is_above = |&(outer_rank, outer_given): &(f32, Option<u8>)| match (outer_given, given) {
            (Some(outer), Some(own)) => outer < own,
            _ => outer_rank < rank,
        };
        open.truncate(open.iter().rposition(is_above).map_or(0, |at| at + 1));
        open.truncate(given.map_or(usize::MAX, |level| usize::from(level.saturating_sub(1))));
        open.push((rank, given));
        (open.len() as u8).min(DEEPEST)
    };
    candidates.iter().zip(&series).zip(ranks(candidates, &series)).map(level).collect()
}
