use std::ops::Range;

use mathlift_document::import::{self, DEEPEST_BLOCK, Folder, Text};
use mathlift_document::{Block, BlockKind, Cell, Document, Facts, Inline, Item, Style, Table, Word, plain_text};
use mathlift_notation::typed_inline;
use pulldown_cmark::{Event, OffsetIter, Options, Parser, Tag, TagEnd};

use super::delimiters::with_dollars;

/// Quotations and emphasis nest no deeper. The reader recurses, and no text comes near it.
const DEEPEST: usize = 100;

pub fn read(source: &str, folder: &Folder) -> Result<Document, String> {
    let options = Options::ENABLE_MATH
        | Options::ENABLE_TABLES
        | Options::ENABLE_FOOTNOTES
        | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS;
    // Pasted text often has no-break spaces, after which # and - would mark nothing.
    let source = with_dollars(&source.replace('\u{a0}', " "), options);
    let mut depth = 0;
    for event in Parser::new_ext(&source, options) {
        depth = depth + usize::from(matches!(event, Event::Start(_))) - usize::from(matches!(event, Event::End(_)));
        if depth > DEEPEST {
            return Err(format!("it is nested more than {DEEPEST} deep"));
        }
    }
    let line_ends = source.match_indices(['\n', '\u{2028}']).map(|(at, _)| at).collect();
    let mut reader = Reader {
        events: Parser::new_ext(&source, options).into_offset_iter(),
        line_ends,
        folder,
        facts: Facts::default(),
        notes: Vec::new(),
    };
    let mut blocks = reader.blocks(0);
    match &reader.facts.title {
        Some(title) => blocks.insert(0, BlockKind::Title(Inline::words(title)).into()),
        None => import::find_title(&mut blocks),
    }
    let mut document = Document { facts: reader.facts, blocks, ..Document::default() };
    import::settle(&mut document);
    Ok(document)
}

struct Reader<'a> {
    events: OffsetIter<'a>,
    line_ends: Vec<usize>,
    folder: &'a Folder,
    facts: Facts,
    /// The names of footnotes, in the order that they are numbered.
    notes: Vec<String>,
}

#[derive(Default)]
struct Flow {
    blocks: Vec<Block>,
    text: Text,
    /// From an anchor, for the next block.
    id: Option<String>,
    continues: bool,
    depth: usize,
}

impl Flow {
    fn end_paragraph(&mut self) {
        let (mut content, continues) = (self.text.take(), std::mem::take(&mut self.continues));
        let kind =
            match (mathlift_labels::take_statement(&mut content), self.blocks.last_mut().map(|last| &mut last.kind)) {
                (Some(statement), _) => BlockKind::Statement(statement),
                _ if content.is_empty() => return,
                (_, Some(BlockKind::Figure(figure)))
                    if figure.caption.is_empty() && mathlift_labels::is_caption(&content) =>
                {
                    return figure.caption = content;
                }
                _ => BlockKind::Paragraph { continues, content },
            };
        self.blocks.push(Block::new(self.id.take(), kind));
    }

    fn add(&mut self, kind: BlockKind) {
        self.end_paragraph();
        self.blocks.push(Block::new(self.id.take(), kind));
    }
}

impl Reader<'_> {
    fn line_of(&self, range: &Range<usize>) -> usize {
        self.line_ends.partition_point(|&end| end < range.start) + 1
    }

    /// Up to the end of the element that is open.
    fn blocks(&mut self, depth: usize) -> Vec<Block> {
        let mut flow = Flow { depth, ..Flow::default() };
        self.content(&mut flow, Style::default());
        flow.end_paragraph();
        flow.blocks
    }

    /// The same as running text, with the id of any anchor in it.
    fn line(&mut self, style: Style) -> (Vec<Inline>, Option<String>) {
        let mut flow = Flow { depth: DEEPEST_BLOCK, ..Flow::default() };
        self.content(&mut flow, style);
        flow.blocks.push(BlockKind::Paragraph { continues: false, content: flow.text.take() }.into());
        (import::flattened(flow.blocks), flow.id)
    }

    fn literal(&mut self) -> String {
        let text = |(event, _)| {
            if let Event::Text(text) | Event::Html(text) = event { Some(text.into_string()) } else { None }
        };
        import::printable(self.events.by_ref().map_while(text).collect::<String>().trim_end())
    }

    fn content(&mut self, flow: &mut Flow, style: Style) {
        while let Some((event, range)) = self.events.next() {
            let line = self.line_of(&range);
            match event {
                Event::End(_) => return,
                Event::Start(tag) => self.element(tag, flow, style),
                Event::Text(text) => flow.text.add(&text, style),
                Event::Code(code) => flow.text.add(&code, Style { code: true, ..style }),
                Event::InlineMath(source) => {
                    flow.text.extend(typed_inline(&source.replace('\u{2028}', "\n"), &format!("line {line}")))
                }
                Event::DisplayMath(source) => {
                    let id = flow.id.take_if(|_| flow.text.is_empty());
                    flow.end_paragraph();
                    let mut blocks = crate::read::display(&source.replace('\u{2028}', "\n"), line, self.folder);
                    blocks.first_mut().into_iter().for_each(|first| first.id = id.clone());
                    flow.blocks.extend(blocks);
                    flow.continues = true;
                }
                Event::InlineHtml(tag) | Event::Html(tag) => {
                    match tag.strip_prefix("<a id=\"").and_then(|rest| rest.strip_suffix("\">")) {
                        Some(id) => flow.id = Some(import::id_from(id)),
                        None if tag.starts_with("<!--") || &*tag == "</a>" => {}
                        None if tag.starts_with("<br") => flow.text.push(Inline::Space),
                        None => flow.text.add(&tag, style),
                    }
                }
                Event::FootnoteReference(name) => {
                    let mark = Word::new(self.note_number(&name));
                    flow.text.push(Inline::NoteMark { target: Some(import::id_from(&format!("fn-{name}"))), mark });
                }
                Event::SoftBreak | Event::HardBreak => flow.text.push(Inline::Space),
                Event::Rule | Event::TaskListMarker(_) => {}
            }
        }
    }

    fn note_number(&mut self, name: &str) -> String {
        let known = self.notes.iter().position(|known| known == name);
        self.notes.extend(known.is_none().then(|| name.to_string()));
        known.map_or(self.notes.len(), |at| at + 1).to_string()
    }

    fn element(&mut self, tag: Tag, flow: &mut Flow, style: Style) {
        match tag {
            Tag::Emphasis => self.content(flow, Style { italic: true, ..style }),
            Tag::Strong => self.content(flow, Style { bold: true, ..style }),
            Tag::Link { dest_url, .. } => {
                let (content, _) = self.line(style);
                let is_shown = dest_url.contains(&plain_text(&content));
                match dest_url.strip_prefix('#') {
                    Some(name) => flow.text.push(Inline::Link { target: import::id_from(name), content }),
                    None => {
                        flow.text.extend(content);
                        flow.text.add(&if is_shown { String::new() } else { format!(" ({dest_url})") }, style);
                    }
                }
            }
            Tag::Image { dest_url, .. } => {
                flow.add(import::figure(&dest_url, self.folder.linked(&dest_url), &plain_text(&self.line(style).0)))
            }
            Tag::Heading { level, .. } => {
                flow.end_paragraph();
                let (content, id) = self.line(style);
                // The id that GitHub gives a heading, which links are written for.
                let slug = plain_text(&content)
                    .to_lowercase()
                    .replace(|mark: char| !mark.is_alphanumeric() && !" -".contains(mark), "");
                flow.id = id.or(flow.id.take()).or(Some(import::id_from(&slug)));
                flow.add(BlockKind::Heading { level: level as u8, content });
            }
            Tag::CodeBlock(_) => flow.add(BlockKind::Code { text: self.literal(), places: Vec::new() }),
            Tag::HtmlBlock => {
                let text = self.literal();
                let is_comment = text.trim_start().starts_with("<!--") && text.find("-->") == text.len().checked_sub(3);
                flow.blocks.extend((!is_comment).then(|| BlockKind::Code { text, places: Vec::new() }.into()));
            }
            Tag::List(start) if flow.depth < DEEPEST_BLOCK => {
                flow.end_paragraph();
                let id = flow.id.take();
                flow.blocks.push(Block::new(id, BlockKind::List(self.items(start, flow.depth + 1))));
            }
            Tag::FootnoteDefinition(name) if flow.depth < DEEPEST_BLOCK => {
                let note = Item {
                    id: None,
                    label: Inline::words(&self.note_number(&name)),
                    blocks: self.blocks(flow.depth + 1),
                };
                flow.blocks.push(Block::new(Some(import::id_from(&format!("fn-{name}"))), BlockKind::Footnote(note)));
            }
            Tag::Table(_) => {
                let is_caption = |last: &mut Block| matches!(&last.kind, BlockKind::Paragraph { content, .. } if mathlift_labels::is_caption(content));
                let caption = import::flattened(flow.blocks.pop_if(is_caption).into_iter().collect());
                flow.add(BlockKind::Table(Table { caption, rows: self.rows() }));
            }
            Tag::MetadataBlock(_) => self.take_facts(),
            _ => {
                flow.end_paragraph();
                self.content(flow, style);
                flow.end_paragraph();
            }
        }
    }

    fn items(&mut self, start: Option<u64>, depth: usize) -> Vec<Item> {
        let mut items = Vec::new();
        while let Some((Event::Start(Tag::Item), _)) = self.events.next() {
            let mut blocks = self.blocks(depth);
            let own = blocks
                .first_mut()
                .filter(|_| start.is_none())
                .and_then(|first| mathlift_labels::take_marker(&mut first.kind));
            let label = start.map_or("•".to_string(), |start| format!("{}.", start + items.len() as u64));
            items.push(Item { id: None, label: own.unwrap_or(Inline::words(&label)), blocks });
        }
        items
    }

    fn rows(&mut self) -> Vec<Vec<Cell>> {
        let mut rows: Vec<Vec<Cell>> = Vec::new();
        while let Some((event, _)) = self.events.next() {
            match event {
                Event::Start(Tag::TableCell) => {
                    let cell = Cell { is_header: rows.len() == 1, ..Cell::new(self.line(Style::default()).0) };
                    rows.last_mut().into_iter().zip([cell]).for_each(|(row, cell)| row.push(cell));
                }
                Event::Start(_) => rows.push(Vec::new()),
                Event::End(TagEnd::Table) => break,
                _ => {}
            }
        }
        rows
    }

    fn take_facts(&mut self) {
        for (key, value) in self.literal().lines().filter_map(|line| line.split_once(':')) {
            let value =
                Some(value.trim().trim_matches(['"', '\'']).replace('\t', " ")).filter(|value| !value.is_empty());
            match key {
                "title" => self.facts.title = value,
                "author" => self.facts.authors.extend(value),
                "lang" => self.facts.language = value,
                _ => {}
            }
        }
    }
}
