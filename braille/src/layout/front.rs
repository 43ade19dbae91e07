//! The title page and the contents (F15, F16).

use super::edition::Line;
use super::lines;
use super::pages::NUMBER_GAP;
use super::strips::{Heading, Keep, Strip};
use crate::cells;
use crate::piece::{BraillePiece, Joint, Kind, Print, append};
use crate::transcribe::Transcriber;

/// What a title page says of its own volume. Page numbers are in braille.
pub struct VolumeFacts {
    pub number: usize,
    pub count: usize,
    /// The prefix and the length of each run of braille pages.
    pub runs: Vec<(&'static str, usize)>,
    pub print_pages: Option<(String, String)>,
}

/// Five groups that fill the page from its first line to its last.
pub fn title_page(transcriber: &mut Transcriber, title: &[BraillePiece], volume: &VolumeFacts) -> Vec<Strip> {
    let (facts, settings) = (&transcriber.document.facts, transcriber.settings);
    let printed_authors = transcriber.document.blocks.iter().find_map(|block| match &block.kind {
        mathlift_document::BlockKind::Authors(content) => Some(mathlift_document::plain_text(content)),
        _ => None,
    });
    let authors = if facts.authors.is_empty() { Vec::from_iter(printed_authors) } else { facts.authors.clone() };
    let publication = [
        facts.publisher.as_ref().map(|publisher| format!("Published by {publisher}")),
        facts.date.clone(),
        facts.copyright.clone(),
        facts
            .copyright
            .as_ref()
            .map(|_| "Further reproduction or distribution in other than an accessible format is prohibited.".into()),
        facts.identifier.as_ref().map(|identifier| format!("Identifier: {identifier}")),
    ];
    let producer = facts
        .producer
        .as_ref()
        .map_or("Transcribed with mathlift".into(), |producer| format!("Transcribed by {producer}"));
    let mut groups = vec![vec![title.to_vec()]];
    for group in [authors, publication.into_iter().flatten().collect(), vec![producer]] {
        groups.push(group.iter().map(|text| transcriber.added(text)).collect());
    }
    groups.push(volume_details(transcriber, volume));
    groups.retain(|group| !group.is_empty());

    // The last line shares its room with the page number.
    let last = groups.len() - 1;
    let room = |group: usize| settings.cells - if group == last { "T#A".len() + NUMBER_GAP } else { 0 };
    let filled = |(at, group): (usize, Vec<Vec<BraillePiece>>)| {
        group.into_iter().flat_map(|pieces| lines::fill(pieces, room(at), 2)).collect()
    };
    let groups: Vec<Vec<Line>> = groups.into_iter().enumerate().map(filled).collect();
    let spare =
        if settings.is_paginated { settings.lines.saturating_sub(groups.iter().map(Vec::len).sum()) } else { last };
    let mut strips = Vec::new();
    for (at, group) in groups.into_iter().enumerate() {
        let blanks = if at == 0 { 0 } else { (spare + at - 1) / last };
        strips.extend((0..blanks).map(|_| Line::default()).chain(group).map(|line| Strip::Line(line, Keep::No)));
    }
    strips
}

fn volume_details(transcriber: &mut Transcriber, volume: &VolumeFacts) -> Vec<Vec<BraillePiece>> {
    let range = |cells: String, print: String| {
        vec![BraillePiece {
            print: Some(Print::Added(print)),
            ..BraillePiece::new(cells, Kind::Text, Joint::Word, true)
        }]
    };
    let mut details = vec![transcriber.added(&format!("Volume {} of {}", volume.number, volume.count))];
    if transcriber.settings.is_paginated {
        let mut pages = transcriber.added("Braille pages");
        for (at, &(prefix, length)) in volume.runs.iter().enumerate() {
            let [comma, comma_cell] = if at + 1 < volume.runs.len() { [",", "1"] } else { ["", ""] };
            let (small, last) = (prefix.to_lowercase(), cells::number(length));
            let run = match length {
                1 => range(format!("{prefix}#A{comma_cell}"), format!("{small}1{comma}")),
                _ => {
                    range(format!("{prefix}#A-{prefix}{last}{comma_cell}"), format!("{small}1-{small}{length}{comma}"))
                }
            };
            append(&mut pages, run, Joint::Word, true);
        }
        details.push(pages);
    }
    if let Some((first, last)) = &volume.print_pages {
        let mut pages = transcriber.added("Print pages");
        let cells = if first == last { first.clone() } else { format!("{first}-{last}") };
        append(&mut pages, range(cells, "(first and last)".to_string()), Joint::Word, true);
        details.push(pages);
    }
    details
}

/// One entry of the contents. `braille_page` serves where print has no pages.
pub fn contents_entry(heading: &Heading, deepest: usize, braille_page: usize, cells: usize) -> Vec<Strip> {
    let (number, label) = match &heading.print_page {
        Some(page) => (page.last.clone(), page.label.rsplit('–').next().unwrap_or_default().to_string()),
        None => (cells::number(braille_page), braille_page.to_string()),
    };
    let runover = (2 * deepest).min(cells / 4);
    let margin = (2 * (heading.rank - 1)).min(runover - 2);
    // Every line ends well before the column of page numbers.
    let room = cells - (number.len() + 1).max(6);
    let mut lines = lines::fill(heading.pieces.clone(), room - margin, runover - margin);
    lines.iter_mut().for_each(|line| line.cells.insert_str(0, &" ".repeat(margin)));
    let count = lines.len();
    if let Some(last) = lines.last_mut() {
        let gap = cells - last.cells.len() - number.len();
        let leader = if gap >= 4 { format!(" {} ", "\"".repeat(gap - 2)) } else { " ".repeat(gap) };
        last.cells.extend([leader, number]);
        last.print.push((Print::Added(format!("… {label}")), true));
    }
    lines
        .into_iter()
        .enumerate()
        .map(|(at, line)| Strip::Line(line, if at + 1 < count { Keep::Firmly } else { Keep::No }))
        .collect()
}
