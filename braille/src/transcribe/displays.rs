//! Displayed mathematics (D1, D2, D7, D11, D12, U5).

use mathlift_document::{DisplayRow, Formula, Inline, Math, Reading, Style};

use super::blocks::Frame;
use super::inlines::{Run, Span};
use super::passage::{Body, Margins, Role};
use super::switches;
use super::transcriber::{InlineSettings, Transcriber};
use crate::math::{self, ItemRole};
use crate::piece::{BraillePiece, Joint, Kind, Rank};
use crate::{Layout, MathCode};

impl Transcriber<'_> {
    pub(super) fn display_margins(&self, frame: Frame) -> Margins {
        let first = frame.margins.runover + if self.settings.layout == Layout::Uk { 4 } else { 2 };
        Margins { first, runover: first + 2 }
    }

    pub(super) fn display(&mut self, rows: &[DisplayRow], frame: Frame) {
        let rows: Vec<DisplayRow> = rows.iter().flat_map(lines_of).collect();
        let leading = |at: usize| {
            rows.get(at).filter(|_| at > 0).and_then(|row| row.formula.math.items().first()).map(ItemRole::of)
        };
        let is_link = |at: usize| leading(at) == Some(ItemRole::Comparison);
        let margins = self.display_margins(frame);
        let link = Margins { first: margins.first + 2, runover: margins.runover + 2 };
        let has_blank_lines = self.settings.math_code == MathCode::Ueb && self.settings.layout == Layout::Bana;
        self.set_off(has_blank_lines, |this| {
            let mut current = margins;
            for (at, row) in rows.iter().enumerate() {
                let is_anchor = !is_link(at) && is_link(at + 1);
                // A row that print had to break goes on as a runover.
                let runs_over =
                    leading(at) == Some(ItemRole::Operation) && at > 0 && !has_comparison(&row.formula.math);
                current = match () {
                    () if is_link(at) => link,
                    () if runs_over => Margins::blocked(current.runover),
                    () if is_anchor => Margins { runover: link.runover, ..margins },
                    () => margins,
                };
                for mut span in this.display_row(row) {
                    let first_link = match &mut span {
                        Span::Flow(pieces) if is_anchor => split_at_comparison(pieces),
                        _ => None,
                    };
                    this.push_span(span, Role::Display, current, frame);
                    first_link
                        .into_iter()
                        .for_each(|pieces| this.push_span(Span::Flow(pieces), Role::Display, link, frame));
                }
            }
        });
    }

    fn display_row(&mut self, row: &DisplayRow) -> Vec<Span> {
        let mut run = Run::new(InlineSettings {
            may_split: true,
            is_all_math: true,
            drops_emphasis: true,
            ..InlineSettings::default()
        });
        if !row.label.is_empty() {
            self.glossary.note("An equation's number comes before it, wherever print has it.");
            match label_as_math(&row.label).filter(|_| self.settings.math_code == MathCode::Nemeth) {
                Some(label) => self.math(&mut run, &label),
                None => {
                    self.gather(&mut run, &row.label);
                    self.space(&mut run);
                }
            }
            run.inner_space(Joint::Weak);
        }
        self.formula(&mut run, &row.formula);
        self.words(&mut run, &row.punctuation, Style::default());
        self.finish(run)
    }

    /// The lines of a display of this one formula, without the indicators that open and close it.
    pub fn bare_display(&mut self, math: &Math) -> Vec<Vec<BraillePiece>> {
        let row = DisplayRow { id: None, formula: math.clone().into(), punctuation: String::new(), label: Vec::new() };
        self.display(&[row], Frame::BODY);
        let flow = |body| if let Body::Flow(pieces) = body { Some(pieces) } else { None };
        let mut flows: Vec<Vec<BraillePiece>> =
            self.passages.drain(..).filter_map(|passage| flow(passage.body)).collect();
        switches::insert(&mut flows.iter_mut().collect::<Vec<_>>());
        if let Some(first) = flows.first_mut().filter(|first| first[0].kind == Kind::Opener) {
            first.remove(0);
        }
        flows.last_mut().and_then(|last| last.pop_if(|piece| piece.kind == Kind::Closer));
        flows
    }
}

/// A table that only lines up equations is a row of the display for each of its own.
fn lines_of(row: &DisplayRow) -> Vec<DisplayRow> {
    let lines = match row.formula.math.items() {
        _ if row.formula.reading.braille().is_some() => Vec::new(),
        [Math::Table { rows, .. }] if math::is_system(rows) || rows.iter().all(|cells| cells.len() <= 1) => {
            math::rows(rows)
        }
        _ => Vec::new(),
    };
    let line = |(at, math): (usize, &Math)| {
        let is_last = at + 1 == lines.len();
        DisplayRow {
            id: None,
            formula: Formula {
                math: math.clone(),
                reading: if is_last { row.formula.reading.clone() } else { Reading::default() },
            },
            punctuation: if is_last { row.punctuation.clone() } else { String::new() },
            label: if at == 0 { row.label.clone() } else { Vec::new() },
        }
    };
    if lines.is_empty() { vec![row.clone()] } else { lines.iter().enumerate().map(line).collect() }
}

fn has_comparison(math: &Math) -> bool {
    math.items().iter().any(|item| ItemRole::of(item) == ItemRole::Comparison)
}

fn split_at_comparison(pieces: &mut Vec<BraillePiece>) -> Option<Vec<BraillePiece>> {
    let at = pieces.iter().skip(1).position(|piece| piece.joint == Joint::Math { depth: 0, rank: Rank::Comparison })?;
    Some(pieces.split_off(at + 1))
}

/// An equation number shares the switch indicators of its formula, unless it needs more than plain translation.
fn label_as_math(label: &[Inline]) -> Option<Math> {
    let is_plain = |reading: &Reading| reading.doubt.is_none() && reading.braille().is_none();
    let item = |inline: &Inline| match inline {
        Inline::Word(word) if is_plain(&word.reading) => Some(Math::Text(word.text.clone())),
        Inline::Formula(formula) if is_plain(&formula.reading) && !formula.math.any(&|part| *part == Math::Gap) => {
            Some(formula.math.clone())
        }
        Inline::Space => Some(Math::Space),
        _ => None,
    };
    label.iter().map(item).collect::<Option<_>>().map(Math::Row)
}
