//! Joins the pages of a book into one run of blocks.

use mathlift_document::{Block, BlockKind, Inline, Page, plain_text};

use crate::hyphens::Vocabulary;
use crate::inlines::break_line;
use crate::page::{LaidOut, Part};

/// Also gives each of `pages` its printed number and running heads.
pub fn assemble(mut laid_out: Vec<LaidOut>, pages: &mut [Page]) -> Vec<Block> {
    settle_heads(&mut laid_out);
    if let Some(first) = laid_out.first_mut() {
        find_title(&mut first.parts);
    }
    let mut flow = Flow::default();
    for (number, (page, record)) in laid_out.into_iter().zip(pages).enumerate() {
        (record.number, record.margins) = (page.number, page.margins);
        flow.page_breaks.push(number);
        page.parts.into_iter().for_each(|part| flow.add(part));
    }
    flow.close();

    close_up_levels(&mut flow.blocks);
    let mut vocabulary = Vocabulary::default();
    each_text(&mut flow.blocks, &mut |content| vocabulary.learn(content));
    each_text(&mut flow.blocks, &mut |content| vocabulary.mend(content));
    flow.blocks
}

/// A heading is at most one level under the heading that it belongs to.
fn close_up_levels(blocks: &mut [Block]) {
    let mut open: Vec<u8> = Vec::new();
    for block in blocks {
        if let BlockKind::Heading { level, .. } = &mut block.kind {
            open.retain(|outer| outer < level);
            open.push(*level);
            *level = open.len() as u8;
        }
    }
}

fn letters(content: &[Inline]) -> String {
    plain_text(content).chars().filter(|letter| letter.is_alphabetic()).flat_map(char::to_lowercase).collect()
}

/// A first line without a page number is a running head only if it recurs.
fn settle_heads(pages: &mut [LaidOut]) {
    let head = |page: &LaidOut| match page.possible_head.as_ref().map(|part| &part.kind) {
        Some(BlockKind::Heading { content, .. } | BlockKind::Paragraph { content, .. }) => content.clone(),
        _ => Vec::new(),
    };
    // Headings such as "Exercises" recur too, but not on the next page or the one after.
    let texts: Vec<[String; 2]> = pages.iter().map(|page| [letters(&head(page)), letters(&page.margins)]).collect();
    for (number, page) in pages.iter_mut().enumerate() {
        let (content, text) = (head(page), &texts[number][0]);
        let nearby = texts[number.saturating_sub(2)..texts.len().min(number + 3)].iter().flatten();
        let Some(part) = page.possible_head.take() else { continue };
        if number > 0 && !text.is_empty() && nearby.filter(|other| *other == text).count() > 1 {
            let separator = (!page.margins.is_empty()).then_some(Inline::Space);
            page.margins.splice(..0, content.into_iter().chain(separator));
        } else {
            page.parts.insert(0, part);
        }
    }
}

/// The title is the largest heading before the text begins, if it is larger than the text and has no number.
fn find_title(parts: &mut [Part]) {
    let is_text = |part: &Part| matches!(&part.kind, BlockKind::Paragraph { content, .. } if content.len() > 60);
    let opening = parts.iter_mut().take_while(|part| !is_text(part));
    let headings = opening.filter(|part| matches!(part.kind, BlockKind::Heading { .. }) && part.size > 1.1);
    let largest = headings.reduce(|best, part| if part.size > 1.05 * best.size { part } else { best });
    if let Some(part) = largest
        && let BlockKind::Heading { content, .. } = &mut part.kind
        && !plain_text(content).starts_with(|first: char| first.is_ascii_digit())
    {
        part.kind = BlockKind::Title(std::mem::take(content));
    }
}

#[derive(Default)]
struct Flow {
    blocks: Vec<Block>,
    /// The last paragraph, while the next column may still carry it on.
    open: Option<Part>,
    /// Notes and figures that came since, and wait until it ends.
    asides: Vec<Block>,
    /// Pages that have begun, but have had no text yet.
    page_breaks: Vec<usize>,
}

impl Flow {
    fn add(&mut self, mut part: Part) {
        if self.open.as_ref().is_some_and(|open| open.ends_full && !open.ends_sentence)
            && matches!(part.kind, BlockKind::Footnote(_) | BlockKind::Figure(_))
        {
            return self.asides.push(part.kind.into());
        }
        if let Some(open) = &mut self.open
            && part.starts_column
            && part.starts_flush
            && (open.ends_full || !open.ends_sentence)
            && (open.size / part.size).ln().abs() < 0.12
            && let (BlockKind::Paragraph { content, .. }, BlockKind::Paragraph { content: more, .. }) =
                (&mut open.kind, &mut part.kind)
        {
            break_line(content);
            content.extend(self.page_breaks.drain(..).map(Inline::PageBreak));
            content.append(more);
            (open.ends_full, open.ends_sentence) = (part.ends_full, part.ends_sentence);
            return;
        }
        self.close();
        let mut earlier =
            self.blocks.iter().rev().map(|block| &block.kind).filter(|kind| !matches!(kind, BlockKind::PageBreak(_)));
        match &mut part.kind {
            BlockKind::Paragraph { continues, .. } => {
                *continues = part.starts_flush && matches!(earlier.next(), Some(BlockKind::Display(_)));
                self.open = Some(part);
            }
            _ => self.blocks.push(part.kind.into()),
        }
    }

    fn close(&mut self) {
        self.blocks.extend(self.open.take().map(|part| part.kind.into()));
        self.blocks.append(&mut self.asides);
        self.blocks.extend(self.page_breaks.drain(..).map(|page| BlockKind::PageBreak(page).into()));
    }
}

fn each_text(blocks: &mut [Block], visit: &mut impl FnMut(&mut Vec<Inline>)) {
    for block in blocks {
        match &mut block.kind {
            BlockKind::Title(content) | BlockKind::Heading { content, .. } | BlockKind::Paragraph { content, .. } => {
                visit(content)
            }
            BlockKind::Footnote(note) => each_text(&mut note.blocks, visit),
            _ => {}
        }
    }
}
