use mathlift_document::{Block, BlockKind, DisplayRow, Inline, Item, Statement, Table, plain_text};
use mathlift_markup::{Markup, Tag};
use mathlift_xhtml::Flavour;

use super::inlines::scrolling;
use super::page::{Page, anchor, group, identified};

/// HTML has no deeper headings.
const DEEPEST_HEADING: u8 = 6;

impl<'a> Page<'a> {
    pub fn blocks(&mut self, blocks: &'a [Block]) {
        for block in blocks {
            self.doubted(block.doubt, |page| {
                block.doubt.into_iter().for_each(|doubt| page.doubt_note("p", page.terms.block_doubt(doubt)));
                page.block(block);
            });
            self.out.end_line();
        }
    }

    fn block(&mut self, block: &'a Block) {
        let id = block.id.as_deref();
        let tag = |name| identified(name, id);
        match &block.kind {
            BlockKind::Title(content) => self.prose(tag("h1"), content),
            BlockKind::Authors(content) => self.prose(tag("p").with("class", "authors"), content),
            BlockKind::Heading { level, content } => self.heading(id, *level, content),
            BlockKind::Paragraph { content, .. } => self.prose(tag("p"), content),
            BlockKind::Display(rows) => {
                self.element(tag("div"), |page| rows.iter().for_each(|row| page.display_row(row)))
            }
            BlockKind::List(items) => self.list(tag("ul"), items),
            BlockKind::Bibliography(items) => {
                self.element(tag("div").with("class", "bibliography"), |page| page.list(Tag::new("ul"), items))
            }
            BlockKind::Statement(statement) => self.statement(tag("div"), statement),
            BlockKind::Footnote(item) => self.footnote(id, item),
            BlockKind::Table(table) => {
                let frame = Tag::new("div").with("class", "table").with("tabindex", 0);
                self.nested([frame, tag("table")], |page| page.table(table))
            }
            BlockKind::Figure(figure) => self.element(Flavour::Html.figure(id), |page| page.figure(figure)),
            // A parser drops a line end that follows this tag.
            BlockKind::Code { text, .. } => self.leaf(tag("pre"), &format!("\n{text}")),
            BlockKind::PageBreak(page) => self.page_break("div", id, *page),
            BlockKind::Gap(gap) => self.gap(tag("p"), gap),
            BlockKind::TranscriberNote(content) => self.note(tag("p"), "Transcriber’s note", &[content]),
            BlockKind::Instructions(content) => self.prose(tag("p").with("class", "instructions"), content),
            BlockKind::Exercise(exercise) => self.exercise(tag("div"), exercise),
            BlockKind::Marks(content) => self.prose(tag("p").with("class", "marks"), content),
            BlockKind::WorkingSpace(_) => self.remark(tag("p"), self.terms.working_space),
            BlockKind::Container(container) => self.container(tag("div"), container),
            BlockKind::BrailleBreak(_) if id.is_none() => {}
            BlockKind::BrailleBreak(_) => self.leaf(tag("div"), ""),
        }
    }

    /// One level down, since the title is the first.
    fn heading(&mut self, id: Option<&str>, level: u8, content: &'a [Inline]) {
        let id = id.map_or(format!("heading_{}", self.headings.len() + 1), String::from);
        let tag = Tag::new(format!("h{}", (level + 1).min(DEEPEST_HEADING))).with("id", &id);
        self.prose(tag.with_if(level >= DEEPEST_HEADING, "aria-level", level + 1), content);
        self.headings.push((level, id, content));
    }

    fn display_row(&mut self, row: &'a DisplayRow) {
        self.element(identified("div", row.id.as_deref()).with("class", "equation"), |page| {
            page.element(scrolling(Tag::new("div").with("class", "formula"), &row.formula), |page| {
                page.formula(&row.formula, true);
                page.text(&row.punctuation);
                page.doubt_mark(&row.formula.reading);
            });
            if !row.label.is_empty() {
                page.prose("div", &row.label);
            }
        });
    }

    fn list(&mut self, tag: Tag, items: &'a [Item]) {
        self.element(tag, |page| items.iter().for_each(|item| page.item("li", item)));
    }

    fn item(&mut self, name: &'static str, item: &'a Item) {
        self.element(identified(name, item.id.as_deref()), |page| page.labelled(&item.label, &item.blocks));
    }

    fn statement(&mut self, tag: Tag, Statement { kind, label, blocks }: &'a Statement) {
        let class = format!("statement {kind:?}").to_lowercase();
        self.element(group(tag, &class, &plain_text(label)), |page| page.labelled(label, blocks));
    }

    fn footnote(&mut self, id: Option<&str>, item: &'a Item) {
        self.element(Flavour::Html.footnote(id), |page| {
            page.item("div", item);
            if let Some(id) = id.filter(|id| page.marked_notes.contains(id)) {
                let back = anchor(&format!("mark_{id}")).with("role", "doc-backlink").with("class", "note");
                page.generated(back, "Back to the text");
            }
        });
    }

    /// The label runs into the first paragraph, as it does in print.
    pub fn labelled(&mut self, label: &'a [Inline], blocks: &'a [Block]) {
        match blocks {
            _ if label.is_empty() => self.blocks(blocks),
            [Block { id, kind: BlockKind::Paragraph { content, .. }, doubt: None }, rest @ ..] => {
                self.element(identified("p", id.as_deref()), |page| {
                    page.inlines(label);
                    page.text(" ");
                    page.inlines(content);
                });
                self.blocks(rest);
            }
            _ => {
                self.prose("p", label);
                self.blocks(blocks);
            }
        }
    }

    fn table(&mut self, table: &'a Table) {
        if !table.caption.is_empty() {
            self.prose("caption", &table.caption);
        }
        for row in &table.rows {
            let scope = if row.iter().all(|cell| cell.is_header || cell.is_empty()) { "col" } else { "row" };
            self.element("tr", |page| {
                for cell in row {
                    let is_header = cell.is_header && !cell.is_empty();
                    let tag = mathlift_xhtml::cell(None, is_header, cell.columns.into(), cell.rows.into());
                    page.element(tag.with_if(is_header, "scope", scope), |page| {
                        page.inlines(&cell.content);
                        page.blocks(&cell.blocks);
                    });
                }
            });
        }
    }
}
