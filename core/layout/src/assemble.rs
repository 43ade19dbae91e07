//! Joins the pages of a book into one run of passages.

use mathlift_document::{BlockKind, Inline, Page};
use mathlift_symbols::median;

use crate::hyphens::Vocabulary;
use crate::inlines::break_line;
use crate::page::LaidOut;
use crate::part::{Part, Standing};
use crate::passage::{BlockStyle, Passage};
use crate::recurrence;

/// A scanned page with fewer glyphs, such as a title page, does not show the size of the body type.
const FEWEST_GLYPHS: usize = 300;

/// Also gives each of `pages` its printed number and running heads.
pub fn assemble(mut laid_out: Vec<LaidOut>, pages: &mut [Page]) -> Vec<Passage> {
    recurrence::settle(&mut laid_out);
    let body = body_size(&laid_out);
    let mut flow = Flow::default();
    for (number, (page, record)) in laid_out.into_iter().zip(pages).enumerate() {
        // The scale of one scan says little about that of the next.
        let own = body_size(std::slice::from_ref(&page)).filter(|_| !page.is_exact && page.glyphs >= FEWEST_GLYPHS);
        let scale = own.or(body).filter(|_| page.glyphs > 0).map_or(1.0, |body| page.em / body);
        (record.number, record.margins, record.set_aside) = (page.number, page.margins, page.set_aside_on_page);
        flow.page_breaks.push(number);
        for part in page.parts {
            flow.add(Part { look: BlockStyle { page: number, size: part.look.size * scale, ..part.look }, ..part });
        }
    }
    flow.close();

    let mut vocabulary = Vocabulary::default();
    flow.passages.iter_mut().for_each(|passage| each_text(&mut passage.kind, &mut |content| vocabulary.learn(content)));
    flow.passages.iter_mut().for_each(|passage| each_text(&mut passage.kind, &mut |content| vocabulary.mend(content)));
    flow.passages
}

/// In points: the size that most lines of prose have.
fn body_size(pages: &[LaidOut]) -> Option<f32> {
    let lines = |page: &LaidOut| {
        let paragraphs = page.parts.iter().filter(|part| {
            matches!(part.kind, BlockKind::Paragraph { .. }) && (part.look.lines > 1 || part.look.is_labelled)
        });
        paragraphs.flat_map(|part| std::iter::repeat_n(part.look.size * page.em, part.look.lines)).collect::<Vec<_>>()
    };
    median(pages.iter().flat_map(lines)).or(median(pages.iter().filter(|page| page.glyphs > 0).map(|page| page.em)))
}

#[derive(Default)]
struct Flow {
    passages: Vec<Passage>,
    /// The last paragraph, while the next column may still carry it on.
    open: Option<Part>,
    /// Notes, figures, tables, captions and insets that came since, and wait until it ends.
    asides: Vec<Passage>,
    /// Pages that have begun, but have had no text yet.
    page_breaks: Vec<usize>,
}

impl Flow {
    fn add(&mut self, mut part: Part) {
        let is_aside = match &part.kind {
            _ if part.standing != Standing::Text => true,
            BlockKind::Footnote(_) | BlockKind::Figure(_) | BlockKind::Table(_) => true,
            BlockKind::Paragraph { content, .. } => mathlift_labels::is_caption(content),
            _ => false,
        };
        if is_aside && self.open.as_ref().is_some_and(|open| open.runs_over && !open.ends_sentence) {
            return self.asides.push(part.into());
        }
        if let Some(open) = &mut self.open
            && open.standing == Standing::Text
            && part.standing == Standing::Text
            && (part.starts_column || !self.asides.is_empty())
            && part.starts_flush
            && (open.runs_over || !open.ends_sentence)
            && (open.look.size / part.look.size).ln().abs() < 0.12
            && let (BlockKind::Paragraph { content, .. }, BlockKind::Paragraph { content: more, .. }) =
                (&mut open.kind, &mut part.kind)
        {
            break_line(content);
            content.extend(self.page_breaks.drain(..).map(Inline::PageBreak));
            content.append(more);
            (open.runs_over, open.ends_sentence, open.look.ends_full) =
                (part.runs_over, part.ends_sentence, part.look.ends_full);
            open.look.lines += part.look.lines;
            return;
        }
        self.close();
        let earlier = self
            .passages
            .iter()
            .rfind(|passage| !matches!(passage.kind, BlockKind::PageBreak(_) | BlockKind::Footnote(_)));
        match &mut part.kind {
            BlockKind::Paragraph { continues, .. } => {
                *continues =
                    part.starts_flush && earlier.is_some_and(|earlier| matches!(earlier.kind, BlockKind::Display(_)));
                self.open = Some(part);
            }
            _ => self.passages.push(part.into()),
        }
    }

    fn close(&mut self) {
        self.passages.extend(self.open.take().map(Passage::from));
        self.passages.append(&mut self.asides);
        let page_break = |page| Passage::new(BlockKind::PageBreak(page), BlockStyle { page, ..BlockStyle::default() });
        self.passages.extend(self.page_breaks.drain(..).map(page_break));
    }
}

fn each_text(kind: &mut BlockKind, visit: &mut impl FnMut(&mut Vec<Inline>)) {
    kind.own_content_mut().into_iter().for_each(&mut *visit);
    kind.children_mut().into_iter().flatten().for_each(|block| each_text(&mut block.kind, visit));
}
