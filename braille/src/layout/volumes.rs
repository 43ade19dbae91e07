//! Cuts the text into volumes, and gives each its own pages before and after (F14, F17).

use std::collections::BTreeSet;
use std::ops::Range;

use mathlift_document::Diagnostic;

use super::edition::{Page, Volume};
use super::front::{self, VolumeFacts};
use super::pages::{Pager, Turn};
use super::strips::{Cut, Heading, Strip, Strips};
use crate::glossary::Entry;
use crate::transcribe::{Body, BraillePassage, Margins, Role, Transcriber};

/// A first guess at the preliminary pages of a volume.
const FRONT_PAGES: usize = 3;
/// How often the cuts are chosen again to make room for those.
const MOST_TRIES: usize = 8;

pub struct Book<'a, 'b> {
    pub transcriber: &'a mut Transcriber<'b>,
    pub text: Strips,
    pub title: BraillePassage,
    /// The title as the title page has it.
    pub title_page: BraillePassage,
    pub starts_with_title: bool,
    pub keeps_print: bool,
}

/// The main pages of a volume.
struct Main {
    range: Range<usize>,
    pages: Vec<Page>,
    print_pages: Option<(String, String)>,
    /// Each heading's place among all, and its page.
    headings: Vec<(usize, usize)>,
}

impl Book<'_, '_> {
    pub fn volumes(&mut self) -> Vec<Volume> {
        let settings = self.transcriber.settings;
        if !settings.is_paginated {
            return self.bind(&[self.text.end_of_text()]);
        }
        let mut trial = Pager::new(settings, &self.text.strips, "");
        trial.keeps_print = false;
        trial.pages();
        let (tops, mut reserves, mut volumes, mut bound) = (trial.tops, Vec::new(), Vec::new(), Vec::new());
        for _ in 0..MOST_TRIES {
            let ends = self.ends(&tops, &reserves);
            if ends != bound {
                (volumes, bound) = (self.bind(&ends), ends);
            }
            let excess: Vec<usize> =
                volumes.iter().map(|volume| volume.length(settings).saturating_sub(settings.volume_pages)).collect();
            if excess.iter().all(|&excess| excess == 0) {
                return volumes;
            }
            reserves.resize(reserves.len().max(excess.len()), FRONT_PAGES);
            // Later cuts move with earlier ones, so what one volume needed is kept free in those after it too.
            let mut needed = 0;
            for (at, (reserve, excess)) in reserves.iter_mut().zip(excess).enumerate() {
                *reserve = (*reserve + excess).max(needed);
                needed = if at == 0 { 0 } else { *reserve };
            }
        }
        let most = settings.volume_pages;
        self.transcriber.messages.push(Diagnostic::hinted(
            format!("a volume has more than {most} pages, as it has no place to be cut"),
            "raise --volume-pages",
        ));
        volumes
    }

    /// The strip at which each volume ends. `tops` are the strips that begin pages when the text is set as one.
    fn ends(&self, tops: &[usize], reserves: &[usize]) -> Vec<usize> {
        let (most, end) = (self.transcriber.settings.volume_pages, self.text.end_of_text());
        let page_of = |strip: usize| tops.partition_point(|&top| top <= strip);
        let (mut ends, mut start) = (Vec::new(), self.text.main_start);
        while start < end || ends.is_empty() {
            let later = || self.text.cuts.iter().filter(|cut| cut.strip > start);
            let limit = later().find(|cut| cut.harm == 0).map_or(end, |cut| cut.strip);
            let reserve = reserves.get(ends.len()).or(reserves.last()).copied().unwrap_or(FRONT_PAGES);
            let room = most.saturating_sub(reserve).max(most / 3).max(1);
            let pages = |strip: usize| page_of(strip.saturating_sub(1)).saturating_sub(page_of(start)) + 1;
            let even = pages(limit).div_ceil(pages(limit).div_ceil(room));
            let possible = || later().take_while(|cut| cut.strip < limit && pages(cut.strip) <= room);
            let is_fair =
                |cut: &&Cut| 5 * pages(cut.strip) >= 3 * even && 3 * (pages(limit) - pages(cut.strip)) >= even;
            let best = possible().filter(is_fair).min_by_key(|cut| (cut.harm, pages(cut.strip).abs_diff(even)));
            let cut = best.or_else(|| possible().last()).or_else(|| later().next());
            start = cut.filter(|_| pages(limit) > room).map_or(limit, |cut| cut.strip.min(limit));
            ends.push(start);
        }
        ends
    }

    fn bind(&mut self, ends: &[usize]) -> Vec<Volume> {
        let (mut mains, mut turn) = (Vec::new(), None);
        for (at, &end) in ends.iter().enumerate() {
            let closing =
                if at + 1 == ends.len() { "The End".to_string() } else { format!("End of Volume {}", at + 1) };
            mains.push(self.main(if at == 0 { self.text.main_start } else { ends[at - 1] }..end, &closing, &mut turn));
        }
        let fronts: Vec<_> = (0..mains.len()).map(|number| self.front(number, &mains)).collect();
        let volume = |(mut sections, main): (Vec<Vec<Page>>, Main)| {
            sections.push(main.pages);
            sections.retain(|section| !section.is_empty());
            Volume { sections }
        };
        fronts.into_iter().zip(mains).map(volume).collect()
    }

    fn main(&mut self, range: Range<usize>, closing: &str, turn: &mut Option<Turn>) -> Main {
        let settings = self.transcriber.settings;
        let title =
            Strips::of((range.start > 0 || !self.starts_with_title).then(|| self.title.clone()), self.transcriber);
        let note = self.transcriber.note(closing);
        let note = self.transcriber.passage(Role::Centred, Margins::default(), Body::Flow(note));
        self.title.legend.clone_from(
            &BTreeSet::from_iter(self.title.legend.iter().chain(&note.legend).cloned()).into_iter().collect(),
        );
        let closing = Strips::of([BraillePassage { has_blank_before: true, ..note }], self.transcriber);

        // The title goes after the number of the print page that the volume starts on.
        let text = &self.text.strips[range.clone()];
        let (lead, text) = text.split_at(text.iter().take_while(|strip| !strip.is_text()).count());
        let mut pager = Pager::new(settings, [lead, &title.strips, text, &closing.strips].into_iter().flatten(), "");
        pager.running_head = settings.has_running_head.then(|| self.title.pieces());
        pager.tied = (range.len() + title.strips.len()).checked_sub(1);
        (pager.turn, pager.keeps_print) = (turn.take(), self.keeps_print);
        let pages = pager.pages();
        *turn = pager.turn.take();
        let inside = self.text.headings.iter().enumerate().filter(|(_, heading)| range.contains(&heading.strip));
        let headings =
            inside.map(|(at, heading)| (at, pager.page_of(heading.strip - range.start + title.strips.len()))).collect();
        let print_pages = pager.print_numbers.first().cloned().zip(pager.print_numbers.last().cloned());
        Main { range, pages, print_pages, headings }
    }

    /// The transcriber's pages of one volume, and its front matter and contents.
    fn front(&mut self, number: usize, mains: &[Main]) -> Vec<Vec<Page>> {
        let (settings, main) = (self.transcriber.settings, &mains[number]);
        let listed = if number == 0 { mains } else { &mains[number..=number] };
        let contents = self.contents(listed);
        // The print's own front matter comes first, and is numbered with the contents (F10).
        let front_matter = 0..if number == 0 { self.text.main_start } else { 0 };
        let mut pager = Pager::new(settings, &self.text.strips[front_matter.clone()], "P");
        let mut preliminary = pager.pages();
        let first = pager.print_numbers.first().or(main.print_pages.as_ref().map(|(first, _)| first)).cloned();
        let print_pages = first.zip(main.print_pages.as_ref().map(|(_, last)| last.clone()));
        let tops = pager.tops;
        let mut pager = Pager::new(settings, &contents, "P");
        pager.tops = tops;
        preliminary.extend(pager.pages());

        let own = self
            .text
            .legend
            .iter()
            .filter(|(strip, _)| main.range.contains(strip) || front_matter.contains(strip))
            .map(|(_, entry)| entry);
        let of_contents =
            listed.iter().flat_map(|main| &main.headings).flat_map(|&(at, _)| &self.text.headings[at].legend);
        let legend: BTreeSet<Entry> =
            own.chain(of_contents).chain(&self.title.legend).chain(&self.title_page.legend).cloned().collect();
        let mut explanations = Vec::new();
        for passages in [self.transcriber.special_symbols(&legend), self.transcriber.transcribers_notes(&legend)] {
            explanations.push(Strip::NewPage);
            explanations.extend(Strips::of(passages, self.transcriber).strips);
        }

        // The title page says how many pages it is one of, which only setting them can tell.
        let mut pages = Vec::new();
        for _ in 0..3 {
            let runs = [("T", pages.len().max(1)), ("P", preliminary.len()), ("", main.pages.len())];
            let runs = runs.into_iter().filter(|(_, length)| *length > 0).collect();
            let facts = VolumeFacts { number: number + 1, count: mains.len(), runs, print_pages: print_pages.clone() };
            let title_page = front::title_page(self.transcriber, self.title_page.pieces(), &facts);
            pages = Pager::new(settings, title_page.iter().chain(&explanations), "T").pages();
        }
        vec![pages, preliminary]
    }

    /// Nothing, unless the book has at least two headings and these volumes have one.
    fn contents(&mut self, volumes: &[Main]) -> Vec<Strip> {
        let headings: &[Heading] = &self.text.headings;
        if headings.len() < 2 || volumes.iter().all(|volume| volume.headings.is_empty()) {
            return Vec::new();
        }
        let deepest = headings.iter().map(|heading| heading.rank).max().unwrap_or(1);
        let mut strips = Strips::of([self.transcriber.added_heading("Contents")], self.transcriber).strips;
        for (at, volume) in volumes.iter().enumerate() {
            if volumes.len() > 1 && !volume.headings.is_empty() {
                strips.extend(
                    Strips::of([self.transcriber.added_heading(&format!("Volume {}", at + 1))], self.transcriber)
                        .strips,
                );
            }
            for &(heading, page) in &volume.headings {
                strips.extend(front::contents_entry(
                    &headings[heading],
                    deepest,
                    page,
                    self.transcriber.settings.cells,
                ));
            }
        }
        strips
    }
}
