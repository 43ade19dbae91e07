//! The title, and sectioning commands.

use mathlift_document::{BlockKind, Document, Inline, plain_text};
use mathlift_labels::{Label, Topic};
use mathlift_notation::latex_text;

use super::runs::after;
use super::tex::Tex;

const COMMANDS: [&str; 7] = ["part", "chapter", "section", "subsection", "subsubsection", "paragraph", "subparagraph"];
const CHAPTER: usize = 1;
const LAST_NUMBERED: usize = 4;

pub fn has_chapters(document: &Document) -> bool {
    let is_chapter =
        |content: &[Inline]| Label::of_heading(content).is_some_and(|label| label.topic() == Some(Topic::Chapter));
    document.blocks.iter().any(|block| matches!(&block.kind, BlockKind::Heading { content, .. } if is_chapter(content)))
}

impl<'a> Tex<'a> {
    pub(super) fn title(&mut self, title: &'a [Inline], authors: &'a [Inline]) {
        self.has_title = true;
        self.group("\\title", |tex| tex.unstyled(title));
        self.new_line();
        self.group("\\author", |tex| tex.unstyled(authors));
        self.out += "\n\\date{}\n\\maketitle";
    }

    pub(super) fn heading(&mut self, id: Option<&str>, level: u8, content: &'a [Inline]) {
        let label = Label::of_heading(content).filter(|label| !label.has_ornament);
        let is_part = label.as_ref().is_some_and(|label| label.topic() == Some(Topic::Part));
        self.sections.retain(|(outer, _)| *outer < level);
        let top = CHAPTER + usize::from(!self.counters.has_chapters);
        let rank = if is_part {
            0
        } else {
            self.sections.last().map_or(top, |(_, outer)| (outer + 1).clamp(top, COMMANDS.len() - 1))
        };
        self.sections.push((level, rank));

        let command = COMMANDS[rank];
        // LaTeX prints the word "Chapter" by itself, and no other.
        let is_printed = |label: &Label| match label.topic() {
            Some(Topic::Chapter | Topic::Appendix) if rank == CHAPTER => true,
            None | Some(Topic::Section) => {
                rank != CHAPTER && (CHAPTER..=LAST_NUMBERED - usize::from(self.counters.has_chapters)).contains(&rank)
            }
            _ => false,
        };
        let Some(Label { word, number: Some(number), length, .. }) = label.filter(is_printed) else {
            self.group(&format!("\\{command}*"), |tex| tex.inlines(content));
            return self.anchor(id);
        };
        if let Some(word) = word.filter(|word| rank == CHAPTER && *word != self.chapter_word) {
            self.line(&format!("\\renewcommand{{\\chaptername}}{{{}}}", latex_text(&word)));
            self.chapter_word = word;
        }
        let steering = self.counters.step_to(command, &number);
        self.line(&steering);
        self.group(&format!("\\{command}"), |tex| {
            tex.doubts_of(&content[..length]);
            tex.inlines(after(content, length));
        });
        self.label(id, &number);
    }

    /// `thebibliography` prints its own heading.
    pub(super) fn name_bibliography(&mut self, heading: Option<&'a [Inline]>) {
        let (command, usual) =
            if self.counters.has_chapters { ("\\bibname", "Bibliography") } else { ("\\refname", "References") };
        let heading = heading.unwrap_or_default();
        if plain_text(heading) != usual || self.out.contains(command) {
            self.group(&format!("\\renewcommand{{{command}}}"), |tex| tex.unstyled(heading));
        }
    }
}
