//! Passages made ready for a width: what pages are filled with.

use mathlift_document::BrailleBreak;

use super::edition::Line;
use super::{lines, spatial, tables};
use crate::glossary::Entry;
use crate::piece::{BraillePiece, Joint, Kind};
use crate::transcribe::{Body, BraillePassage, Margins, Role, Table, Transcriber};

/// The blank cells at each end of a centred line (F4).
pub const CENTRED_MARGIN: usize = 3;

pub enum Strip {
    Flow(Flow),
    Line(Line, Keep),
    Blank,
    PrintPage(PrintPage),
    NewPage,
}

pub struct Flow {
    pub pieces: Vec<BraillePiece>,
    pub margins: Margins,
    pub is_centred: bool,
    /// Between its own lines, and after its last.
    pub inside: Keep,
    pub after: Keep,
}

/// How firmly a line is kept on the same page as the next.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Keep {
    No,
    IfPossible,
    Firmly,
}

/// One print page, or blank ones with the next that has text (F9).
#[derive(Clone)]
pub struct PrintPage {
    pub label: String,
    pub first: Option<String>,
    pub last: String,
}

pub struct Heading {
    pub strip: usize,
    pub rank: usize,
    pub pieces: Vec<BraillePiece>,
    pub legend: Vec<Entry>,
    pub print_page: Option<PrintPage>,
}

/// How well a volume would begin at a strip. Lower is better, and 0 is a person's own break.
#[derive(Clone, Copy)]
pub struct Cut {
    pub strip: usize,
    pub harm: usize,
}

#[derive(Default)]
pub struct Strips {
    pub strips: Vec<Strip>,
    pub headings: Vec<Heading>,
    pub cuts: Vec<Cut>,
    /// Each entry, with a strip that needs it.
    pub legend: Vec<(usize, Entry)>,
    print_page: Option<PrintPage>,
    in_nemeth: bool,
    follows_text: bool,
    must_cut: bool,
}

impl Strips {
    pub fn of(passages: impl IntoIterator<Item = BraillePassage>, transcriber: &mut Transcriber) -> Strips {
        let mut strips = Strips::default();
        passages.into_iter().for_each(|passage| strips.passage(passage, transcriber));
        strips
    }

    /// Where the strips with no text of their own begin, at the end.
    pub fn end_of_text(&self) -> usize {
        self.strips
            .iter()
            .rposition(|strip| matches!(strip, Strip::Flow(_) | Strip::Line(..)))
            .map_or(0, |last| last + 1)
    }

    fn blank(&mut self) {
        if !matches!(self.strips.last(), Some(Strip::Blank)) {
            self.strips.push(Strip::Blank);
        }
        self.follows_text = false;
    }

    fn last_keep(&mut self) -> Option<&mut Keep> {
        self.strips.iter_mut().rev().find_map(|strip| match strip {
            Strip::Flow(flow) => Some(&mut flow.after),
            Strip::Line(_, keep) => Some(keep),
            _ => None,
        })
    }

    fn passage(&mut self, passage: BraillePassage, transcriber: &mut Transcriber) {
        let cells = transcriber.settings.cells;
        let (is_centred, is_text) = (passage.is_centred(), passage.is_running_text());
        if !matches!(passage.body, Body::PrintPage { .. } | Body::Break(_)) {
            self.offer_cut(&passage);
        }
        if passage.has_blank_before {
            self.blank();
        }
        // Deep lists on a narrow page still need room for their text.
        let margins = Margins {
            first: passage.margins.first.min(cells / 2 - 2),
            runover: passage.margins.runover.min(cells / 2),
        };
        match passage.body {
            Body::Flow(pieces) if pieces.is_empty() => {}
            Body::Flow(pieces) if passage.role == Role::Spatial => {
                self.in_nemeth = lines::leaves_nemeth_open(&pieces, self.in_nemeth);
                let bands = spatial::bands(&pieces, margins, cells, &mut transcriber.glossary);
                self.groups(bands, true, transcriber.settings.lines);
            }
            Body::Flow(mut pieces) => {
                if let Role::Heading { rank, .. } = passage.role {
                    let (strip, print_page) = (self.strips.len(), self.print_page.clone());
                    self.headings.push(Heading {
                        strip,
                        rank,
                        pieces: pieces.clone(),
                        legend: passage.legend.clone(),
                        print_page,
                    });
                }
                if passage.role == Role::Display {
                    self.move_opener(&mut pieces, margins, cells);
                }
                let is_heading = matches!(passage.role, Role::Title | Role::Heading { .. });
                let keep = if is_heading { Keep::Firmly } else { Keep::No };
                self.flow(Flow { pieces, margins, is_centred, inside: keep, after: keep }, cells);
            }
            Body::Table(table) => self.table(&table, transcriber),
            Body::PrintPage { label, cells } => self.print_page(label, cells),
            Body::NoteRule => self.strips.push(Strip::Line(Line::bare("\"333333"), Keep::Firmly)),
            Body::Break(BrailleBreak::Line) => {}
            Body::Break(BrailleBreak::Page) => self.strips.insert(self.end_of_text(), Strip::NewPage),
            Body::Break(BrailleBreak::Volume) => self.must_cut = true,
        }
        let (strip, found) = (self.strips.len().saturating_sub(1), std::mem::take(&mut transcriber.glossary.needed));
        self.legend.extend(passage.legend.into_iter().chain(found).map(|entry| (strip, entry)));
        self.follows_text = is_text;
        if passage.has_blank_after {
            self.blank();
        }
    }

    fn offer_cut(&mut self, passage: &BraillePassage) {
        let harm = match passage.role {
            _ if std::mem::take(&mut self.must_cut) => 0,
            _ if self.in_nemeth || self.last_keep().is_some_and(|keep| *keep != Keep::No) => return,
            Role::Title => 1,
            Role::Heading { rank, .. } => rank,
            Role::Paragraph | Role::Item if passage.has_blank_before && passage.depth <= 1 => 7,
            Role::Paragraph | Role::Item if passage.margins.first != passage.margins.runover => 8,
            Role::Spatial | Role::Display => return,
            _ => 9,
        };
        self.cuts.push(Cut { strip: self.end_of_text(), harm });
    }

    fn flow(&mut self, mut flow: Flow, cells: usize) {
        if flow.pieces[0].kind == Kind::Closer {
            self.last_keep().into_iter().for_each(|keep| *keep = Keep::Firmly);
        }
        self.in_nemeth = lines::leaves_nemeth_open(&flow.pieces, self.in_nemeth);
        let margin = if flow.is_centred { 2 * CENTRED_MARGIN } else { flow.margins.first.max(flow.margins.runover) };
        flow.pieces = lines::prepare(flow.pieces, cells - margin);
        self.strips.push(Strip::Flow(flow));
    }

    /// Unless a display fits on one line with both its indicators, the first of them ends the text before it (D3).
    fn move_opener(&mut self, pieces: &mut Vec<BraillePiece>, margins: Margins, cells: usize) {
        let closer = pieces.iter().rposition(|piece| piece.kind == Kind::Closer);
        let end =
            closer.map(|closer| closer + 1 + pieces[closer + 1..].iter().take_while(|piece| !piece.has_blank).count());
        if pieces[0].kind != Kind::Opener
            || end.is_some_and(|end| margins.first + lines::width(&pieces[..end]) <= cells)
        {
            return;
        }
        let opener = BraillePiece { joint: Joint::Word, has_blank: true, ..pieces.remove(0) };
        match self.strips.last_mut() {
            Some(Strip::Flow(before)) if self.follows_text => before.pieces.push(opener),
            _ => self.strips.push(Strip::Line(lines::line(&[opener], 0, 1, margins.first), Keep::Firmly)),
        }
        self.in_nemeth = true;
    }

    /// Groups of lines, each of which stays on one page, as do all together if they can (M6, T1).
    fn groups(&mut self, groups: Vec<Vec<Line>>, has_blanks: bool, page: usize) {
        let length: usize = groups.iter().map(|group| group.len() + usize::from(has_blanks)).sum();
        let count = groups.len();
        for (number, group) in groups.into_iter().enumerate() {
            let last = group.len() - 1;
            for (at, line) in group.into_iter().enumerate() {
                let keep = match () {
                    () if at < last => {
                        if last + 4 < page {
                            Keep::Firmly
                        } else {
                            Keep::No
                        }
                    }
                    () if number + 1 < count && length + 4 < page => Keep::IfPossible,
                    () => Keep::No,
                };
                let is_opener = line.cells.ends_with(crate::transcribe::OPENER);
                if line.cells.trim_start().starts_with(crate::transcribe::CLOSER) {
                    self.last_keep().into_iter().for_each(|keep| *keep = Keep::Firmly);
                }
                self.strips.push(Strip::Line(line, if is_opener { Keep::Firmly } else { keep }));
            }
            if has_blanks {
                self.blank();
            }
        }
    }

    fn table(&mut self, table: &Table, transcriber: &mut Transcriber) {
        let cells = transcriber.settings.cells;
        if let Some(mut rows) = tables::in_columns(table, cells) {
            // The headings stay with the first row.
            let first: Vec<Line> = rows.drain(..rows.len().min(table.heading_rows + 1)).flatten().collect();
            rows.splice(..0, (!first.is_empty()).then_some(first));
            return self.groups(rows, false, transcriber.settings.lines);
        }
        let note = transcriber.note(tables::LIST_NOTE);
        self.flow(
            Flow { pieces: note, margins: Margins::NOTE, is_centred: false, inside: Keep::No, after: Keep::Firmly },
            cells,
        );
        self.blank();
        for pieces in tables::as_list(table).into_iter().filter(|pieces| !pieces.is_empty()) {
            self.flow(
                Flow { pieces, margins: Margins::ITEM, is_centred: false, inside: Keep::IfPossible, after: Keep::No },
                cells,
            );
        }
    }

    /// The line of a page change comes before any blank line.
    fn print_page(&mut self, label: String, cells: String) {
        let had_blank = self.strips.pop_if(|last| matches!(last, Strip::Blank)).is_some();
        let page = match self.strips.pop_if(|last| matches!(last, Strip::PrintPage(_))) {
            Some(Strip::PrintPage(blank)) => {
                let start = blank.label.split('–').next().unwrap_or_default();
                PrintPage { label: format!("{start}–{label}"), first: blank.first.or(Some(blank.last)), last: cells }
            }
            _ => PrintPage { label, first: None, last: cells },
        };
        self.print_page = Some(page.clone());
        self.strips.push(Strip::PrintPage(page));
        self.strips.extend(had_blank.then_some(Strip::Blank));
    }
}

impl PrintPage {
    pub fn cells(&self) -> String {
        self.first.iter().map(|first| format!("{first}-")).chain([self.last.clone()]).collect()
    }
}
