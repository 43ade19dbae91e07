//! From elements to blocks and inlines.

use base64::prelude::*;
use mathlift_document::import::{self, DEEPEST_BLOCK, Folder, Text};
use mathlift_document::{
    Block, BlockKind, Cell, DisplayRow, Doubt, Formula, Inline, Item, Style, Table, Word, plain_text,
};
use mathlift_notation::{typed_inline, typed_row};
use scraper::{ElementRef, Node};

use super::math;
use crate::write::KEY;

const UNSHOWN: [&str; 9] = ["head", "script", "style", "template", "noscript", "nav", "button", "input", "select"];
const EMBEDDED: [&str; 7] = ["svg", "canvas", "iframe", "object", "embed", "video", "audio"];
const PARAGRAPHS: [&str; 19] = [
    "p",
    "div",
    "section",
    "article",
    "aside",
    "header",
    "footer",
    "main",
    "blockquote",
    "address",
    "details",
    "summary",
    "dl",
    "dt",
    "dd",
    "li",
    "center",
    "hr",
    "figcaption",
];

pub fn read(root: ElementRef, folder: &Folder) -> Vec<Block> {
    Flow::new(folder, 0).finish(root, Style::default())
}

struct Flow<'a> {
    folder: &'a Folder,
    depth: usize,
    blocks: Vec<Block>,
    text: Text,
    /// For the next block.
    id: Option<String>,
    /// A display has broken into the paragraph.
    continues: bool,
}

fn has_class(element: ElementRef, class: &str) -> bool {
    element.value().classes().any(|own| own == class)
}

fn children_named<'a>(element: ElementRef<'a>, names: &'a [&str]) -> impl Iterator<Item = ElementRef<'a>> {
    element.child_elements().filter(|child| names.contains(&child.value().name()))
}

impl<'a> Flow<'a> {
    fn new(folder: &'a Folder, depth: usize) -> Flow<'a> {
        Flow { folder, depth, blocks: Vec::new(), text: Text::default(), id: None, continues: false }
    }

    fn finish(mut self, element: ElementRef, style: Style) -> Vec<Block> {
        self.children(element, style);
        self.end_paragraph();
        self.blocks
    }

    fn inner(&self, element: ElementRef, style: Style) -> Vec<Block> {
        Flow::new(self.folder, self.depth + 1).finish(element, style)
    }

    fn line(&self, element: ElementRef, style: Style) -> Vec<Inline> {
        import::flattened(self.inner(element, style))
    }

    fn end_paragraph(&mut self) {
        let (mut content, continues) = (self.text.take(), std::mem::take(&mut self.continues));
        match (mathlift_labels::take_statement(&mut content), self.blocks.last_mut()) {
            (Some(statement), _) => self.blocks.push(Block::new(self.id.take(), BlockKind::Statement(statement))),
            _ if content.is_empty() => {}
            // A stop or a number after a display is its own.
            (_, Some(Block { kind: BlockKind::Display(rows), .. }))
                if content.len() == 1 && is_trailer(&plain_text(&content)) =>
            {
                let Some(row) = rows.last_mut() else { return };
                if plain_text(&content).starts_with('(') {
                    row.label = content
                } else {
                    row.punctuation = plain_text(&content)
                }
            }
            _ => self.blocks.push(Block::new(self.id.take(), BlockKind::Paragraph { continues, content })),
        }
    }

    fn add(&mut self, kind: BlockKind) {
        let id = self.id.take_if(|_| self.text.is_empty());
        self.end_paragraph();
        self.blocks.push(Block::new(id, kind));
    }

    fn add_row(&mut self, row: DisplayRow) {
        self.add(BlockKind::Display(vec![row]));
        self.continues = true;
    }

    fn children(&mut self, element: ElementRef, style: Style) {
        for child in element.children() {
            match (child.value(), ElementRef::wrap(child)) {
                (Node::Text(text), _) => self.words(text, style),
                (_, Some(child)) => self.element(child, style),
                _ => {}
            }
        }
    }

    fn words(&mut self, mut text: &str, style: Style) {
        while let Some((before, source, is_display, after)) = math::split_tex(text).filter(|_| !style.code) {
            self.text.add(before, style);
            self.tex(source, is_display);
            text = after;
        }
        self.text.add(text, style);
    }

    fn tex(&mut self, source: &str, is_display: bool) {
        if !is_display {
            return self.text.extend(typed_inline(source, "the page"));
        }
        let (row, gaps) = typed_row(source, "the page");
        self.add_row(row);
        self.blocks.extend(gaps);
    }

    fn element(&mut self, element: ElementRef, style: Style) {
        let (name, text) = (math::local_name(element), || element.text().collect::<String>());
        if let Some(kind) = element.attr("type").filter(|kind| name == "script" && kind.starts_with("math/tex")) {
            return self.tex(&text(), kind.contains("display"));
        }
        // Our own marks are made again from the doubts and gaps that they stand for.
        if element.attr("data-generated").is_some() && has_class(element, "gap") {
            return self
                .text
                .push(Inline::Gap(import::gap(text().trim_start_matches("[Missing: ").trim_end_matches(']'))));
        }
        let is_hidden = element.attr("aria-hidden") == Some("true")
            || element.attr("hidden").is_some()
            || (element.attr("data-generated").is_some() && (!has_class(element, "note") || text() == KEY));
        if UNSHOWN.contains(&name) || is_hidden {
            return;
        }
        if PARAGRAPHS.contains(&name)
            || matches!(name, "h1" | "h2" | "h3" | "h4" | "h5" | "h6" | "ul" | "ol" | "table" | "figure" | "pre")
        {
            self.end_paragraph();
        }
        self.id =
            self.id.take().or(element.attr("id").or(element.attr("name").filter(|_| name == "a")).map(import::id_from));
        match name {
            "h1" | "h2" | "h3" | "h4" | "h5" | "h6" => {
                self.add(BlockKind::Heading { level: name.as_bytes()[1] - b'0', content: self.line(element, style) })
            }
            "ul" | "ol" if self.depth < DEEPEST_BLOCK => self.list(element, style),
            "table" => self.table(element, style),
            "figure" => self.figure(element, style),
            "pre" => self.add(BlockKind::Code { text: import::printable(text().trim_end()), places: Vec::new() }),
            "img" => self.add(self.image(element)),
            "math" => {
                let mut formula = Formula::from(math::of(element));
                formula.reading.doubt = element.attr("data-doubt").map(|_| Doubt::default());
                match element.attr("display") {
                    Some("block") => {
                        self.add_row(DisplayRow { id: None, formula, punctuation: String::new(), label: Vec::new() })
                    }
                    _ => self.text.push(Inline::Formula(formula)),
                }
            }
            _ if element.attr("role") == Some("doc-footnote") && self.depth < DEEPEST_BLOCK => {
                self.add(BlockKind::Footnote(Item { id: None, label: Vec::new(), blocks: self.inner(element, style) }))
            }
            _ if EMBEDDED.contains(&name) => {
                self.add(BlockKind::Gap(import::gap(&format!("an embedded {name} element {}", text()))))
            }
            _ if PARAGRAPHS.contains(&name) => {
                self.children(element, Style { bold: style.bold || name == "dt", ..style });
                self.end_paragraph();
            }
            _ => self.inline(element, style),
        }
    }

    fn inline(&mut self, element: ElementRef, mut style: Style) {
        let href = element.attr("href").unwrap_or_default();
        match element.value().name() {
            "br" => self.text.push(Inline::Space),
            "b" | "strong" => style.bold = true,
            "i" | "em" | "cite" | "dfn" | "var" => style.italic = true,
            "u" | "ins" => style.underlined = true,
            "code" | "kbd" | "samp" | "tt" => style.code = true,
            "s" | "del" | "strike" => return self.enclosed(element, style, ["[struck out: ", "]"]),
            "q" => return self.enclosed(element, style, ["“", "”"]),
            name @ ("sub" | "sup") => return self.script(element, name == "sup", style),
            "a" if href.starts_with('#') => {
                let content = self.line(element, style);
                return self.text.push(Inline::Link { target: import::id_from(&href[1..]), content });
            }
            "a" if href.contains("://") && !href.contains(element.text().collect::<String>().trim()) => {
                return self.enclosed(element, style, ["", &format!(" ({href})")]);
            }
            _ if element.attr("data-doubt").is_some() => {
                let mut content = self.line(element, style);
                for inline in &mut content {
                    if let Inline::Word(word) = inline {
                        word.reading.doubt = Some(Doubt::default());
                    }
                }
                return self.text.extend(content);
            }
            _ => style.small_caps |= has_class(element, "small-caps"),
        }
        self.children(element, style);
    }

    fn enclosed(&mut self, element: ElementRef, style: Style, [open, close]: [&str; 2]) {
        self.text.add(open, style);
        self.children(element, style);
        self.text.add(close, style);
    }

    /// A script of a letter or a number is mathematics, unless it leads to a note or ends an ordinal.
    fn script(&mut self, element: ElementRef, is_raised: bool, style: Style) {
        let text = element.text().collect::<String>();
        let link = element.descendent_elements().find_map(|inner| inner.attr("href")?.strip_prefix('#'));
        let source = |text: &str| text.replace(['\\', '{', '}', '%', '#', '&', '$'], " ");
        let base = match self.text.last_mut() {
            _ if link.is_some() || ["st", "nd", "rd", "th"].contains(&text.as_str()) => None,
            Some(Inline::Word(word))
                if !is_raised || word.text.chars().rev().take_while(|letter| letter.is_alphabetic()).count() < 3 =>
            {
                word.text.pop()
            }
            _ => None,
        };
        if let Some(Inline::Word(word)) = self.text.last_mut().filter(|_| base.is_some())
            && word.text.is_empty()
        {
            self.text.pop();
        }
        match base {
            Some(base) => self.tex(
                &format!("{}{}{{{}}}", source(&base.to_string()), if is_raised { '^' } else { '_' }, source(&text)),
                false,
            ),
            None if is_raised && (link.is_some() || !text.contains(char::is_alphabetic)) && !text.trim().is_empty() => {
                let mark = Word::new(import::printable(&text).split_whitespace().collect::<String>());
                self.text.push(Inline::NoteMark { target: link.map(import::id_from), mark });
            }
            None => self.children(element, style),
        }
    }

    fn list(&mut self, element: ElementRef, style: Style) {
        let mut count = element.attr("start").and_then(|start| start.parse::<i64>().ok()).unwrap_or(1);
        let item = |entry: ElementRef| {
            count = entry.attr("value").and_then(|value| value.parse().ok()).unwrap_or(count);
            let scheme = element.attr("type").and_then(|kind| kind.chars().next()).unwrap_or('1');
            let label =
                if element.value().name() == "ol" { import::counted(count, scheme) + "." } else { "•".to_string() };
            count = count.saturating_add(1);
            let mut blocks = self.inner(entry, style);
            let own = blocks
                .first_mut()
                .filter(|_| label == "•")
                .and_then(|first| mathlift_labels::take_marker(&mut first.kind));
            Item { id: entry.attr("id").map(import::id_from), label: own.unwrap_or(Inline::words(&label)), blocks }
        };
        let items: Vec<Item> = element.child_elements().map(item).collect();
        if !items.is_empty() {
            self.add(BlockKind::List(items));
        }
    }

    fn table(&mut self, element: ElementRef, style: Style) {
        let rows = children_named(element, &["thead", "tbody", "tfoot"]).flat_map(|part| children_named(part, &["tr"]));
        let cell = |cell: ElementRef| {
            let span = |name| cell.attr(name).and_then(|count| count.parse::<u16>().ok()).unwrap_or(1).clamp(1, 100);
            Cell {
                is_header: cell.value().name() == "th",
                columns: span("colspan"),
                rows: span("rowspan"),
                ..Cell::new(self.line(cell, style))
            }
        };
        let rows: Vec<Vec<Cell>> = rows
            .map(|row| children_named(row, &["td", "th"]).map(cell).collect())
            .filter(|row: &Vec<Cell>| !row.is_empty())
            .collect();
        let caption = children_named(element, &["caption"]).flat_map(|caption| self.line(caption, style)).collect();
        self.add(if rows.is_empty() {
            BlockKind::Paragraph { continues: false, content: caption }
        } else {
            BlockKind::Table(Table { caption, rows })
        });
    }

    fn figure(&mut self, element: ElementRef, style: Style) {
        let mut blocks = self.inner(element, style);
        if let [
            Block { kind: BlockKind::Figure(figure), .. },
            ..,
            Block { kind: BlockKind::Paragraph { content, .. }, .. },
        ] = &mut blocks[..]
            && children_named(element, &["figcaption"]).next().is_some()
        {
            figure.caption = std::mem::take(content);
            blocks.pop();
        }
        blocks.first_mut().into_iter().for_each(|first| first.id = self.id.take().or(first.id.take()));
        self.blocks.extend(blocks);
    }

    fn image(&self, element: ElementRef) -> BlockKind {
        let (source, words) = (element.attr("src").unwrap_or_default(), element.attr("alt").unwrap_or_default());
        match source.strip_prefix("data:").and_then(|data| data.split_once(";base64,")) {
            Some((_, data)) => import::figure(
                "in the page",
                BASE64_STANDARD.decode(data.replace(char::is_whitespace, "")).map_err(|_| "is damaged"),
                words,
            ),
            None => import::figure(source, self.folder.linked(source), words),
        }
    }
}

fn is_trailer(text: &str) -> bool {
    [".", ",", ";"].contains(&text) || (text.starts_with('(') && text.ends_with(')') && text.len() < 10)
}
