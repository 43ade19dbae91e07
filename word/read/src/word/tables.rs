//! Word's tables. Many only lay out questions, choices or a numbered equation, and are read as text.

use std::collections::HashMap;

use mathlift_document::{Block, BlockKind, Cell, Container, ContainerKind, Inline, plain_text};
use mathlift_labels::Marker;
use mathlift_package::office::OfficeNode;
use roxmltree::Node;

use super::body::Flow;
use super::reader::{Place, Reader};
use super::styles::{UNITS_PER_POINT, is_border, is_shading};
use crate::drawing::{cell, without_empty_rows};
use crate::outline::Entry;

/// A cell before it is known what its table is.
struct Slot {
    blocks: Vec<Block>,
    columns: u16,
    rows: u16,
    is_header: bool,
}

/// Rows or cells, which content controls and tracked changes may wrap.
fn members<'a>(parent: Node<'a, 'a>, name: &str) -> Vec<Node<'a, 'a>> {
    let inner = |child: Node<'a, 'a>| match child.name() {
        "sdt" | "sdtContent" | "customXml" | "ins" | "moveTo" => members(child, name),
        own if own == name && !is_left_out(child) => vec![child],
        _ => Vec::new(),
    };
    parent.elements().flat_map(inner).collect()
}

fn is_left_out(member: Node) -> bool {
    let is_hidden = member.child("trPr").and_then(|own| own.switch("hidden")) == Some(true);
    is_hidden || member.at(&["trPr", "del"]).or(member.at(&["tcPr", "cellDel"])).is_some()
}

impl<'a> Reader<'a> {
    pub fn table(&mut self, table: Node<'a, 'a>, flow: &mut Flow) {
        let outer = self.place;
        self.place = if outer == Place::Aside { outer } else { Place::Cell };
        let styles = table
            .child("tblPr")
            .and_then(|own| own.value("tblStyle"))
            .map(|id| self.styles.descent(id))
            .unwrap_or_default();
        let was_shaded = self.is_cell_shaded;
        self.is_cell_shaded |= styles.iter().copied().chain(table.child("tblPr")).any(has_shading);
        let mut rows = self.slots(table);
        (self.place, self.is_cell_shaded) = (outer, was_shaded);
        let borders =
            [table].into_iter().chain(styles.iter().rev().copied()).find_map(|own| own.at(&["tblPr", "tblBorders"]));
        let of_cells = members(table, "tr")
            .into_iter()
            .flat_map(|row| members(row, "tc"))
            .filter_map(|own| own.at(&["tcPr", "tcBorders"]));
        let is_ruled = self.styles.is_ours
            || borders.into_iter().chain(of_cells).any(|sides| sides.elements().any(|side| is_border(Some(side))));
        let is_text = !is_ruled && is_layout(&rows);
        let blocks = match &mut rows[..] {
            [only] if only.len() == 1 && is_ruled && !only[0].blocks.is_empty() && !self.styles.is_ours => {
                vec![
                    BlockKind::Container(Container {
                        kind: ContainerKind::Box,
                        blocks: std::mem::take(&mut only[0].blocks),
                    })
                    .into(),
                ]
            }
            _ if is_text => {
                return flow.entries.push(Entry::plain(rows.into_iter().flat_map(run_in).collect()));
            }
            _ => {
                let is_styled = styles
                    .iter()
                    .flat_map(|style| style.children_named("tblStylePr"))
                    .any(|own| own.get("type") == Some("firstRow"))
                    && table.at(&["tblPr", "tblLook"]).and_then(|look| look.flag("firstRow")) == Some(true);
                let has_headings = rows.len() > 1 && (is_styled || (is_bold(&rows[0]) && !is_bold(&rows[1])));
                let row = |(at, row): (usize, Vec<Slot>)| {
                    let own = |slot: Slot| Cell {
                        is_header: slot.is_header || (at == 0 && has_headings),
                        ..cell(slot.blocks, slot.columns, slot.rows)
                    };
                    row.into_iter().map(own).collect()
                };
                without_empty_rows(rows.into_iter().enumerate().map(row).collect())
            }
        };
        let own_indent = table
            .at(&["tblPr", "tblInd"])
            .and_then(|own| own.number::<i32>("w"))
            .map(|units| units as f32 / UNITS_PER_POINT);
        flow.entries.push(if self.styles.is_ours {
            Entry { blocks, indent: own_indent.unwrap_or(0.0), head: None }
        } else {
            Entry::within(blocks)
        });
    }

    fn slots(&mut self, table: Node<'a, 'a>) -> Vec<Vec<Slot>> {
        let mut rows: Vec<Vec<Slot>> = Vec::new();
        // For each column, the row and the place in it of the cell that a merged one carries on.
        let mut above: HashMap<usize, (usize, usize)> = HashMap::new();
        for row in members(table, "tr") {
            let own = row.child("trPr");
            let is_header = own.and_then(|own| own.switch("tblHeader")) == Some(true);
            let skipped: u16 = own.and_then(|own| own.value("gridBefore")?.parse().ok()).unwrap_or(0);
            let mut slots: Vec<Slot> = Vec::from_iter((skipped > 0).then(|| Slot {
                blocks: Vec::new(),
                columns: skipped,
                rows: 1,
                is_header,
            }));
            let (mut column, pages) = (usize::from(skipped), self.pages.all.len());
            for node in members(row, "tc") {
                // Word marks a break in each cell of the row that it falls in.
                self.pages.is_muted = self.pages.all.len() > pages;
                let (own, was_shaded) = (node.child("tcPr"), self.is_cell_shaded);
                self.is_cell_shaded |= own.into_iter().chain(row.child("tblPrEx")).any(has_shading);
                let blocks = self.blocks(node);
                self.is_cell_shaded = was_shaded;
                let columns: u16 = own.and_then(|own| own.value("gridSpan")?.parse().ok()).unwrap_or(1).max(1);
                let carries_on =
                    |name| own.and_then(|own| own.child(name)).is_some_and(|merge| merge.get("val") != Some("restart"));
                match (
                    above.get(&column).filter(|_| carries_on("vMerge")),
                    slots.last_mut().filter(|_| carries_on("hMerge")),
                ) {
                    (Some(&(row, at)), _) if row < rows.len() => {
                        rows[row][at].rows = rows[row][at].rows.saturating_add(1);
                        rows[row][at].blocks.extend(blocks);
                    }
                    (_, Some(left)) => {
                        left.columns = left.columns.saturating_add(columns);
                        left.blocks.extend(blocks);
                    }
                    _ => {
                        above.insert(column, (rows.len(), slots.len()));
                        slots.push(Slot { blocks, columns, rows: 1, is_header });
                    }
                }
                column += usize::from(columns);
            }
            self.pages.is_muted = false;
            rows.push(slots);
        }
        rows
    }
}

fn first_text(slot: &Slot) -> Option<&[Inline]> {
    match &slot.blocks.first()?.kind {
        BlockKind::Paragraph { content, .. } => Some(content),
        _ => None,
    }
}

fn is_bold(row: &[Slot]) -> bool {
    let words = || {
        row.iter()
            .filter_map(first_text)
            .flatten()
            .filter_map(|inline| if let Inline::Word(word) = inline { Some(word) } else { None })
    };
    words().next().is_some() && words().all(|word| word.style.bold)
}

/// The label that is all of a cell, such as "(a)".
fn lone_label(slot: &Slot) -> Option<Vec<Inline>> {
    match &slot.blocks[..] {
        [Block { kind: BlockKind::List(items), .. }] if items.len() == 1 && items[0].blocks.is_empty() => {
            Some(items[0].label.clone())
        }
        [_] => first_text(slot)
            .filter(|text| {
                text.len() == 1 && Marker::counted(&plain_text(text)).is_some_and(|marker| !marker.is_bare())
            })
            .map(Vec::from),
        _ => None,
    }
}

/// Whether a table without rules only places its text: it has one column, or most of its rows have labelled items.
fn is_layout(rows: &[Vec<Slot>]) -> bool {
    let is_labelled = |slot: &Slot| {
        lone_label(slot).is_some()
            || matches!(slot.blocks.first(), Some(Block { kind: BlockKind::List(_), .. }))
            || first_text(slot).and_then(Marker::of).is_some_and(|marker| !marker.is_bullet())
    };
    let filled = || rows.iter().filter(|row| row.iter().any(|slot| !slot.blocks.is_empty()));
    let has_header = rows.iter().flatten().any(|slot| slot.is_header);
    !has_header
        && (rows.iter().all(|row| row.len() < 2)
            || 2 * filled().filter(|row| row.iter().any(is_labelled)).count() >= filled().count().max(1))
}

/// The cells one after the other. A label runs into the next cell, or else numbers the equation before it.
fn run_in(row: Vec<Slot>) -> Vec<Block> {
    let paragraph = |content| Block::from(BlockKind::Paragraph { continues: false, content });
    let (mut blocks, mut waiting): (Vec<Block>, Option<Vec<Inline>>) = (Vec::new(), None);
    for slot in row.into_iter().filter(|slot| !slot.blocks.is_empty()) {
        if let Some(label) = lone_label(&slot) {
            blocks.extend(waiting.replace(label).map(paragraph));
            continue;
        }
        let Cell { content, blocks: rest, .. } = match waiting {
            Some(_) => cell(slot.blocks, 1, 1),
            None => Cell { blocks: slot.blocks, ..Cell::new(Vec::new()) },
        };
        blocks.extend(waiting.take().map(|label| {
            paragraph(if content.is_empty() { label } else { [label, vec![Inline::Space], content].concat() })
        }));
        blocks.extend(rest);
    }
    match (waiting, blocks.last_mut().map(|last| &mut last.kind)) {
        (Some(number), Some(BlockKind::Display(rows))) => {
            rows.iter_mut().rev().take(1).for_each(|last| last.label.clone_from(&number))
        }
        (waiting, _) => blocks.extend(waiting.map(paragraph)),
    }
    blocks
}

fn has_shading(properties: Node) -> bool {
    properties.descendants().any(|own| own.name() == "shd" && is_shading(own))
}
