use mathlift_document::{Block, BlockKind, DisplayRow, Figure, Inline, Item, Table, plain_text};
use quick_xml::escape::escape;

use crate::inlines::focus_if_wide;
use crate::{Html, id_attribute};

impl<'a> Html<'a> {
    pub fn blocks(&mut self, blocks: &'a [Block]) {
        for block in blocks {
            self.doubted(block.doubt, |page| {
                block.doubt.into_iter().for_each(|doubt| page.doubt_note("p", page.terms.block_doubt(doubt)));
                page.block(block);
            });
            self.out.push('\n');
        }
    }

    fn block(&mut self, block: &'a Block) {
        let id = id_attribute(block.id.as_deref());
        match &block.kind {
            BlockKind::Title(content) => self.element("h1", &id, |page| page.inlines(content)),
            BlockKind::Authors(content) => {
                self.element("p", &(id + " class=\"authors\""), |page| page.inlines(content))
            }
            BlockKind::Heading { level, content } => {
                let id = block.id.clone().unwrap_or(format!("heading_{}", self.headings.len() + 1));
                let deep = if *level > 5 { format!(" aria-level=\"{}\"", level + 1) } else { String::new() };
                self.element(&format!("h{}", (level + 1).min(6)), &(id_attribute(Some(&id)) + &deep), |page| {
                    page.inlines(content)
                });
                self.headings.push((*level, id, content));
            }
            BlockKind::Paragraph { content, .. } => self.element("p", &id, |page| page.inlines(content)),
            BlockKind::Display(rows) => {
                self.element("div", &id, |page| rows.iter().for_each(|row| page.display_row(row)))
            }
            BlockKind::List(items) => self.list(&id, items),
            BlockKind::Bibliography(items) => {
                self.element("div", &(id + " class=\"bibliography\""), |page| page.list("", items))
            }
            BlockKind::Statement(statement) => {
                let kind = format!("{:?}", statement.kind).to_lowercase();
                // The name tells a screen reader's user where a theorem or a proof begins and ends.
                let attributes = format!(
                    "{id} class=\"statement {kind}\" role=\"group\" aria-label=\"{}\"",
                    escape(plain_text(&statement.label))
                );
                self.element("div", &attributes, |page| page.labelled(&statement.label, &statement.blocks));
            }
            BlockKind::Footnote(item) => self.element("div", &(id + " role=\"doc-footnote\""), |page| {
                page.item("div", item);
                if let Some(id) = block.id.as_deref().filter(|id| page.marked_notes.contains(id)) {
                    page.link(&format!("mark_{id}"), " role=\"doc-backlink\" class=\"note\" data-generated", |page| {
                        page.text("Back to the text")
                    });
                }
            }),
            BlockKind::Table(table) => self.element("div", " class=\"table\" tabindex=\"0\"", |page| {
                page.element("table", &id, |page| page.table(table))
            }),
            BlockKind::Figure(figure) => self.element("figure", &id, |page| page.figure(figure)),
            // A parser drops a line end that follows this tag.
            BlockKind::Code { text, .. } => self.element("pre", &id, |page| page.text(&format!("\n{text}"))),
            BlockKind::PageBreak(page) => self.page_break("div", block.id.as_deref(), *page),
            BlockKind::Gap(gap) => self.gap("p", &id, gap),
            BlockKind::TranscriberNote(content) => {
                self.element("p", &(id + " class=\"note\" data-generated"), |page| {
                    page.text("Transcriber’s note: ");
                    page.inlines(content);
                })
            }
            BlockKind::Instructions(content) => {
                self.element("p", &(id + " class=\"instructions\""), |page| page.inlines(content))
            }
            BlockKind::Exercise(exercise) => self.exercise(&id, exercise),
            BlockKind::Marks(content) => self.element("p", &(id + " class=\"marks\""), |page| page.inlines(content)),
            BlockKind::WorkingSpace(_) => self.remark("p", &id, self.terms.working_space),
            BlockKind::Container(container) => self.container(&id, container),
            BlockKind::BrailleBreak(_) if id.is_empty() => {}
            BlockKind::BrailleBreak(_) => self.element("div", &id, |_| {}),
        }
    }

    fn display_row(&mut self, row: &'a DisplayRow) {
        self.element("div", &(id_attribute(row.id.as_deref()) + " class=\"equation\""), |page| {
            page.element("div", &format!(" class=\"formula\"{}", focus_if_wide(&row.formula)), |page| {
                page.formula(&row.formula, true);
                page.text(&row.punctuation);
                page.doubt_mark(&row.formula.reading);
            });
            if !row.label.is_empty() {
                page.element("div", "", |page| page.inlines(&row.label));
            }
        });
    }

    fn list(&mut self, id: &str, items: &'a [Item]) {
        self.element("ul", id, |page| items.iter().for_each(|item| page.item("li", item)));
    }

    fn item(&mut self, name: &str, item: &'a Item) {
        self.element(name, &id_attribute(item.id.as_deref()), |page| page.labelled(&item.label, &item.blocks));
    }

    /// The label runs into the first paragraph, as it does in print.
    pub fn labelled(&mut self, label: &'a [Inline], blocks: &'a [Block]) {
        match blocks {
            _ if label.is_empty() => self.blocks(blocks),
            [Block { id, kind: BlockKind::Paragraph { content, .. }, doubt: None }, rest @ ..] => {
                self.element("p", &id_attribute(id.as_deref()), |page| {
                    page.inlines(label);
                    page.text(" ");
                    page.inlines(content);
                });
                self.blocks(rest);
            }
            _ => {
                self.element("p", "", |page| page.inlines(label));
                self.blocks(blocks);
            }
        }
    }

    fn table(&mut self, table: &'a Table) {
        if !table.caption.is_empty() {
            self.element("caption", "", |page| page.inlines(&table.caption));
        }
        let span = |name: &str, count: u16| if count > 1 { format!(" {name}=\"{count}\"") } else { String::new() };
        for row in &table.rows {
            let scope = if row.iter().all(|cell| cell.is_header || cell.is_empty()) {
                " scope=\"col\""
            } else {
                " scope=\"row\""
            };
            self.element("tr", "", |page| {
                for cell in row {
                    let spans = span("colspan", cell.columns) + &span("rowspan", cell.rows);
                    let (name, scope) = if cell.is_header && !cell.is_empty() { ("th", scope) } else { ("td", "") };
                    page.element(name, &(spans + scope), |page| {
                        page.inlines(&cell.content);
                        page.blocks(&cell.blocks);
                    });
                }
            });
        }
    }

    fn figure(&mut self, figure: &'a Figure) {
        let words = figure.alternative_text();
        let rich = figure.description.as_ref().filter(|_| words.is_none());
        let otherwise = if rich.is_some() { self.terms.described_below } else { "Figure, not yet described" };
        self.image("", &figure.image, words.as_deref().unwrap_or(otherwise));
        rich.into_iter().for_each(|description| self.description(description));
        // This run of labels is our digest of the picture, not a passage of the author's.
        if let [first, others @ ..] = &figure.all_lettering()[..] {
            self.element("p", " class=\"note\" data-generated", |page| {
                page.text("In the figure: ");
                page.inlines(first);
                for run in others {
                    page.text("; ");
                    page.inlines(run);
                }
            });
        }
        if let Some(scene) = &figure.scene {
            scene.series.iter().for_each(|series| self.series(scene, series));
        }
        if !figure.caption.is_empty() {
            self.element("figcaption", "", |page| page.inlines(&figure.caption));
        }
    }
}
