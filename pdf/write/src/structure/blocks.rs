use lopdf::dictionary;
use mathlift_document::{Block, BlockKind, DisplayRow, Figure, Inline, Item, Word, plain, plain_text};

use super::builder::Builder;
use super::tree::{ElementId, Heading, PieceKind, located};
use crate::objects::text;
use crate::settings::Profile;

/// PDF 1.7 has no deeper heading.
const DEEPEST_HEADING: usize = 6;

impl Builder<'_> {
    pub fn blocks(&mut self, blocks: &[Block]) {
        let mut waiting_ids = Vec::new();
        for block in blocks {
            // A block that makes no element hands its id on to the next.
            waiting_ids.extend(&block.id);
            if let Some(element) = self.block(&block.kind) {
                self.tree.targets.extend(waiting_ids.drain(..).map(|id| (id.clone(), element)));
            }
        }
    }

    fn block(&mut self, kind: &BlockKind) -> Option<ElementId> {
        Some(match kind {
            BlockKind::Title(content) => self.heading(0, content),
            BlockKind::Heading { level, content } => self.heading(*level, content),
            BlockKind::Authors(content) | BlockKind::Paragraph { content, .. } => {
                self.leaf("P", |builder| builder.inlines(content))
            }
            BlockKind::Display(rows) if rows.len() == 1 => self.display_row(&rows[0]),
            BlockKind::Display(rows) => self.element("Div", |builder, _| {
                for row in rows {
                    builder.display_row(row);
                }
            }),
            BlockKind::List(items) | BlockKind::Bibliography(items) => self.list(items),
            BlockKind::Statement(statement) => {
                self.element("Sect", |builder, _| builder.statement(&statement.label, &statement.blocks))
            }
            BlockKind::Table(table) => self.table(table),
            BlockKind::Figure(figure) if figure.caption.is_empty() => self.figure(figure),
            BlockKind::Figure(figure) => self.element("Sect", |builder, _| {
                builder.figure(figure);
                builder.leaf("Caption", |builder| builder.inlines(&figure.caption));
            }),
            BlockKind::Footnote(item) => self.footnote(item),
            BlockKind::Code { text, places } => self.element("P", |builder, _| {
                builder.element("Code", |builder, _| builder.code(text, places));
            }),
            BlockKind::Gap(gap) => self.leaf("P", |builder| builder.gap(gap)),
            BlockKind::TranscriberNote(note) => {
                self.leaf("P", |builder| builder.generated(&format!("Transcriber’s note: {}", plain_text(note)), None))
            }
            BlockKind::PageBreak(page) => {
                self.turn_to(*page);
                return None;
            }
            BlockKind::BrailleBreak(_) => return None,
            _ => plain::replaced(),
        })
    }

    /// An element that holds text, and no blocks.
    pub fn leaf(&mut self, role: &str, fill: impl FnOnce(&mut Self)) -> ElementId {
        self.starts_block = true;
        let element = self.element(role, |builder, _| fill(builder));
        self.space();
        element
    }

    fn heading(&mut self, level: u8, content: &[Inline]) -> ElementId {
        self.levels.retain(|&open| open < level);
        self.levels.push(level);
        let depth = self.levels.len();
        let element = self.leaf(&format!("H{}", depth.min(DEEPEST_HEADING)), |builder| builder.inlines(content));
        self.tree.headings.push(Heading { element, depth, text: super::linear::of_inlines(content) });
        element
    }

    /// The number is content beside the formula, and no attribute of the MathML, which readers may never get.
    fn display_row(&mut self, row: &DisplayRow) -> ElementId {
        let element = self.leaf("P", |builder| {
            builder.formula(&row.formula, true);
            builder.word(&Word::new(&row.punctuation));
            builder.doubt_mark(&row.formula);
            builder.space();
            if !row.label.is_empty() {
                builder.element("Lbl", |builder, _| builder.inlines(&row.label));
            }
        });
        self.tree.targets.extend(row.id.clone().map(|id| (id, element)));
        element
    }

    fn list(&mut self, items: &[Item]) -> ElementId {
        let list = self.element("L", |builder, _| {
            for item in items {
                let entry = builder.element("LI", |builder, _| {
                    builder.label(item);
                    builder.element("LBody", |builder, _| builder.blocks(&item.blocks));
                });
                builder.tree.targets.extend(item.id.clone().map(|id| (id, entry)));
            }
        });
        let first = items.iter().map(|item| plain_text(&item.label)).find(|label| !label.is_empty());
        let numbering = numbering(&first.unwrap_or_default(), self.settings.profile);
        self.set(list, "A", dictionary! { "O" => "List", "ListNumbering" => numbering });
        list
    }

    fn label(&mut self, item: &Item) {
        if !item.label.is_empty() {
            self.leaf("Lbl", |builder| builder.inlines(&item.label));
        }
    }

    /// The label runs into the first paragraph, as it does in print.
    fn statement(&mut self, label: &[Inline], blocks: &[Block]) {
        let (first, id, rest) = match blocks {
            _ if label.is_empty() => return self.blocks(blocks),
            [Block { id, kind: BlockKind::Paragraph { content, .. }, .. }, rest @ ..] => {
                (&content[..], id.clone(), rest)
            }
            _ => (&[][..], None, blocks),
        };
        let paragraph = self.leaf("P", |builder| {
            builder.inlines(label);
            builder.space();
            builder.inlines(first);
        });
        self.tree.targets.extend(id.map(|id| (id, paragraph)));
        self.blocks(rest);
    }

    fn footnote(&mut self, item: &Item) -> ElementId {
        let role = if self.settings.profile == Profile::Ua1 { "Note" } else { "FENote" };
        self.element(role, |builder, note| {
            match builder.settings.profile {
                Profile::Ua1 => builder.set(note, "ID", text(&format!("note-{note}"))),
                Profile::Ua2 => builder.set(note, "A", dictionary! { "O" => "FENote", "NoteType" => "Footnote" }),
            }
            builder.label(item);
            builder.blocks(&item.blocks);
        })
    }

    fn figure(&mut self, figure: &Figure) -> ElementId {
        let element = self.leaf("Figure", |builder| {
            builder.piece(PieceKind::Figure, "", figure.place.as_ref().map(located));
            builder.inlines(&figure.lettering);
        });
        // Readers say this in place of all that the element holds.
        let mut words = figure.alternative_text().unwrap_or_default().trim().to_string();
        if words.is_empty() {
            words += "Figure, not yet described.";
        }
        if !figure.lettering.is_empty() {
            words += &format!(" In the figure: {}", super::linear::of_inlines(&figure.lettering));
        }
        self.set(element, "Alt", text(&words));
        element
    }

    fn code(&mut self, code: &str, places: &[mathlift_document::Place]) {
        for (at, line) in code.lines().filter(|line| !line.trim().is_empty()).enumerate() {
            let mut word = Word::new(line.trim());
            word.reading.places.extend(places.get(at));
            self.starts_block = true;
            self.word(&word);
            self.space();
        }
    }
}

/// How a list is numbered, to judge by its first label.
fn numbering(label: &str, profile: Profile) -> &'static str {
    match label.trim_matches(|character: char| !character.is_alphanumeric()) {
        _ if label.is_empty() => "None",
        "" => "Disc",
        "i" => "LowerRoman",
        "I" => "UpperRoman",
        count if count.starts_with(|first: char| first.is_ascii_digit()) => "Decimal",
        count if count.len() == 1 && count == count.to_lowercase() => "LowerAlpha",
        count if count.len() == 1 => "UpperAlpha",
        _ if profile == Profile::Ua2 => "Description",
        _ => "None",
    }
}
