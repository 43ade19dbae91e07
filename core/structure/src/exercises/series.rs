//! Finds the passages whose labels count on from one another.

use std::ops::Range;

use mathlift_document::{BlockKind, Inline, StatementKind};
use mathlift_labels::text::chunks;
use mathlift_labels::{Label, Marker, Topic, label_length};
use mathlift_layout::Passage;

use super::wording;

/// A smaller difference of indent, in ems, is none.
pub const STEP: f32 = 0.7;
/// No label of a question is indented so far, in ems.
const ANSWER_INDENT: f32 = 15.0;
/// The next label is looked for among so many passages.
const FARTHEST: usize = 80;
/// The furthest that a label may count on or back from the last and be of its series: a number, and a letter.
const LONGEST_LEAP: i32 = 12;
const LONGEST_LETTER_LEAP: i32 = 3;

/// The label that a passage starts with.
#[derive(Clone)]
pub struct Opening {
    pub marker: Marker,
    /// It has a word, as in "Question 3".
    pub is_named: bool,
}

impl Opening {
    pub fn of(passage: &Passage) -> Option<Opening> {
        let text = passage.text()?;
        let first = chunks(text).next()?;
        let marker = Marker::counted(&first.text).filter(|marker| !marker.is_bare() || passage.look.is_labelled);
        // An answer line at the right repeats the label of its question.
        if matches!(text[first.range.end..], [Inline::Space, Inline::Blank(_)]) && passage.look.indent > ANSWER_INDENT {
            return None;
        }
        match marker {
            Some(marker) => Some(Opening { marker: marker.taking(first.range.end), is_named: false }),
            None => Opening::named(text),
        }
    }

    fn named(text: &[Inline]) -> Option<Opening> {
        let label = Label::of(text).filter(|label| label.topic() == Some(Topic::Statement(StatementKind::Exercise)))?;
        let runs_on =
            chunks(&text[label.length..]).next().is_some_and(|next| next.text.starts_with(char::is_lowercase));
        let marker =
            Marker::counted(&format!("Q{}", label.number?)).filter(|_| !runs_on && !wording::says_continued(text))?;
        Some(Opening { marker: marker.taking(label.length), is_named: true })
    }

    /// Whether it is of the sort that questions have, and parts and choices seldom.
    pub fn is_plain_number(&self) -> bool {
        self.marker.counts_like('1') && !self.marker.is_in_brackets()
    }
}

pub struct Member {
    /// From its label up to the next one's. The last member's runs as far as the series could.
    pub span: Range<usize>,
    /// Against the first member's label.
    pub count: i32,
}

/// Whether nothing after it can belong to an exercise before it.
fn is_barrier(passage: &Passage) -> bool {
    match &passage.kind {
        BlockKind::Title(_) | BlockKind::Bibliography(_) => true,
        BlockKind::Heading { content, .. } => Label::of_heading(content).is_some(),
        BlockKind::Paragraph { content, .. } => label_length(content).is_some_and(|(kind, _)| {
            let is_numbered = Label::of(content).is_some_and(|label| label.number.is_some());
            kind != StatementKind::Remark && is_numbered && !wording::says_continued(content)
        }),
        _ => false,
    }
}

/// The series that starts at `start`, in the order of the passages.
pub fn from(start: usize, passages: &[Passage], openings: &[Option<Opening>]) -> Vec<Member> {
    let Some(first) = &openings[start] else { return Vec::new() };
    let mut members = vec![Member { span: start..start + 1, count: 0 }];
    let (mut last, mut end) = (first, start + 1);
    // A heading ends the series, unless it proves to stand in the midst of one member.
    let mut heading: Option<usize> = None;
    while end < passages.len() {
        let latest = &members[members.len() - 1];
        let (passage, own) = (&passages[end], &passages[latest.span.start]);
        let is_inner = passage.look.page == own.look.page && passage.look.indent > own.look.indent + 2.0 * STEP;
        match openings[end].as_ref().map(|opening| (opening, opening.marker.steps_from(&last.marker))) {
            _ if end - latest.span.start > FARTHEST => break,
            Some((opening, Some(step)))
                if !opens_numerals(opening, step, &openings[end + 1..])
                    && (!is_inner
                        || step == 1 && !has_like_between(&openings[latest.span.start + 1..end], opening)) =>
            {
                let count = latest.count + step;
                let leap = if first.marker.counts_like('1') { LONGEST_LEAP } else { LONGEST_LETTER_LEAP };
                let fills_gap =
                    count > 0 && step < 0 && members.iter().rev().take(FARTHEST).all(|member| member.count != count);
                let restarts = opening.marker.is_first() && step <= 0;
                let is_cut_off = heading
                    .is_some_and(|heading| step != 1 || !goes_on(&passages[heading..end], &openings[heading..end]));
                if restarts || is_cut_off || (step.abs() > leap && !fills_gap) {
                    break;
                }
                members.push(Member { span: end..end + 1, count });
                (last, heading) = (opening, None);
            }
            Some((opening, _))
                if opening.is_plain_number()
                    && !first.is_plain_number()
                    && !(is_inner
                        && (opening.marker.is_first()
                            || has_like_between(&openings[latest.span.start + 1..end], opening))) =>
            {
                break;
            }
            _ if is_barrier(passage) => break,
            _ => {
                let is_heading =
                    matches!(&passage.kind, BlockKind::Heading { content, .. } if !wording::says_continued(content));
                heading = heading.or(is_heading.then_some(end));
            }
        }
        end += 1;
    }
    let ends: Vec<usize> = members.iter().skip(1).map(|next| next.span.start).chain([heading.unwrap_or(end)]).collect();
    members.iter_mut().zip(ends).for_each(|(member, end)| member.span.end = end);
    members
}

/// Whether "(i)", "(v)" or "(x)" among letters is a numeral of some inner list.
fn opens_numerals(opening: &Opening, step: i32, later: &[Option<Opening>]) -> bool {
    let is_either = |marker: &Marker| {
        (marker.counts_like('a') && marker.counts_like('i')) || (marker.counts_like('A') && marker.counts_like('I'))
    };
    let is_second_numeral = |next: &Opening| {
        next.marker.follows(&opening.marker) && !next.marker.counts_like('a') && !next.marker.counts_like('A')
    };
    is_either(&opening.marker)
        && (!(-LONGEST_LEAP..=1).contains(&step)
            || (opening.marker.is_first() && step == 1 && later.iter().flatten().next().is_some_and(is_second_numeral)))
}

fn has_like_between(between: &[Option<Opening>], opening: &Opening) -> bool {
    between.iter().flatten().any(|other| other.marker.steps_from(&opening.marker).is_some())
}

/// Whether what follows a heading is the rest of an exercise: its parts, its choices or its marks.
fn goes_on(passages: &[Passage], openings: &[Option<Opening>]) -> bool {
    openings.iter().any(Option::is_some)
        || passages.iter().any(|passage| matches!(passage.kind, BlockKind::Marks(_) | BlockKind::WorkingSpace(_)))
}
