//! Turns references into links. One that could mean two things stays plain text.

mod citations;
mod given;
mod numbered;
mod position;
mod splice;
mod targets;

use std::collections::HashSet;

use mathlift_document::{BlockKind, Document, Inline, plain_text};
use mathlift_labels::Label;
use mathlift_labels::text::{chunks, folded};

use position::Position;
use splice::Reference;
use targets::Targets;

use crate::guides::GivenLink;

/// Gives ids to whatever can be referred to, and links the references. Ids and links that are there stay.
pub fn link(document: &mut Document, given: &[GivenLink]) {
    let targets = Targets::mark(document, !given.is_empty());
    let given = given::ByPage::resolve(given, &targets);
    let skews: Vec<f32> = document.pages.iter().map(|page| page.skew).collect();
    let (mut position, mut entries_left) = (Position { block: 0, division: 0 }, 0);
    document.change_blocks(&mut |block| {
        position = position.after(&block.kind);
        // In a bibliography, "(3)" and "[2]" are parts of titles.
        let is_entry = entries_left > 0;
        entries_left = if let BlockKind::Bibliography(_) = block.kind {
            block.children().len()
        } else {
            entries_left.saturating_sub(1)
        };
        let (is_label, is_caption) = match &block.kind {
            BlockKind::Paragraph { .. } | BlockKind::Instructions(_) => (false, false),
            BlockKind::Table(_) | BlockKind::Figure(_) | BlockKind::Statement(_) => (false, true),
            _ => (true, false),
        };
        for content in block.own_content_mut() {
            link_note_marks(content, &targets);
            if is_label {
                continue;
            }
            splice::apply(content, given.references(content), &skews);
            if !is_entry {
                let own_label = Label::of(content).filter(|label| is_caption && label.number.is_some());
                let mut found = numbered::references(content, &targets, position);
                found.retain(|reference| own_label.as_ref().is_none_or(|label| reference.first >= label.length));
                splice::apply(content, found, &skews);
                splice::apply(content, citations::references(content, &targets), &skews);
            }
        }
    });
    document.change_blocks(&mut |block| link_contents(&mut block.kind, &targets));
    drop_unused(document, &targets);
}

fn link_note_marks(content: &mut [Inline], targets: &Targets) {
    for inline in content {
        if let Inline::NoteMark { target: target @ None, mark } = inline {
            let page = mark.reading.places.first().map(|place| place.page);
            let is_its_note = |note: &&targets::Target| note.page == page;
            if let [note] = targets
                .numbered("footnote", mark.text.trim_end_matches(')'))
                .filter(is_its_note)
                .collect::<Vec<_>>()[..]
            {
                *target = Some(note.id.clone());
            }
        }
    }
}

/// Links the lines of a table of contents, which end in a page number, to their headings.
fn link_contents(block: &mut BlockKind, targets: &Targets) {
    let BlockKind::List(items) = block else { return };
    for item in items {
        let number = Label::of_heading(&item.label).and_then(|label| label.number);
        let Some(BlockKind::Paragraph { content, .. }) = item.blocks.first_mut().map(|block| &mut block.kind) else {
            continue;
        };
        let is_page = |text: &str| {
            text.chars().all(|digit| digit.is_ascii_digit()) || text.chars().all(|digit| "ivxl".contains(digit))
        };
        let Some(end) =
            chunks(content).last().filter(|page| is_page(&page.text)).and_then(|page| page.range.start.checked_sub(1))
        else {
            continue;
        };
        let title = folded(&plain_text(&content[..end]));
        let is_named =
            |heading: &&targets::Target| heading.title == title && (number.is_none() || heading.number == number);
        if let [heading] = targets.headings().filter(is_named).collect::<Vec<_>>()[..]
            && !title.is_empty()
            && !content.iter().any(|inline| matches!(inline, Inline::Link { .. }))
        {
            splice::apply(content, vec![Reference::whole(0, end - 1, &heading.id)], &[]);
        }
    }
}

/// Plain paragraphs and items had ids only in case a given link led to them.
fn drop_unused(document: &mut Document, targets: &Targets) {
    let mut unused: HashSet<String> =
        targets.all().iter().filter(|target| target.is_spare).map(|target| target.id.clone()).collect();
    for inline in document.all_inlines() {
        if let Inline::Link { target, .. } = inline {
            unused.remove(target);
        }
    }
    document.change_blocks(&mut |block| {
        block.ids_mut().into_iter().for_each(|id| drop(id.take_if(|id| unused.contains(id))))
    });
}
