//! A short way to write passages, and to show what is made of them.
//!
//! Each line is a passage, indented by an em for each blank before it. An empty line is space above the next.
//!
//! | Written | Is |
//! |---|---|
//! | `*bold words*`, `/italic words/`, `$x`, `___` | Bold and italic words, a formula, a blank |
//! | `^ ` and `^^ ` first | Large type, and larger |
//! | `> ` first | Centred |
//! | `# ` first | Its first word is set as a label |
//! | `= x (1)`, `~ (3)` | A display with its number, and marks |
//! | `[page]`, `[page 7]`, `[lines]`, `[table]` | A new page and its number, ruled lines, a table with an empty cell |
//! | ` ...`, ` -> 9` last | Empty paper under it, and a page number that stands apart |

use std::fmt::Write;

use mathlift_document::{
    Blank, BlankShape, Block, BlockKind, Cell, DisplayRow, Document, Inline, Math, Page, Style, Table, Word, plain_text,
};
use mathlift_layout::{BlockStyle, Passage};
use mathlift_structure::{HouseStyle, link, structure};

fn inlines(text: &str) -> Vec<Inline> {
    let (mut content, mut style) = (Vec::new(), Style::default());
    for word in text.split(' ') {
        content.extend((!content.is_empty()).then_some(Inline::Space));
        style.bold |= word.starts_with('*');
        style.italic |= word.starts_with('/');
        content.push(match word.strip_prefix('$') {
            Some(name) => Inline::Formula(Math::Function(name.to_string()).into()),
            None if word == "___" => Inline::Blank(Blank { shape: BlankShape::Line, place: None }),
            None => Inline::Word(Word { style, ..Word::new(word.trim_matches(['*', '/'])) }),
        });
        style.bold &= !word.ends_with('*');
        style.italic &= !word.ends_with('/');
    }
    content
}

fn passage(line: &str, mut look: BlockStyle) -> Passage {
    let text = line.trim_start();
    look.indent = (line.len() - text.len()) as f32;
    look.space_below = if text.ends_with(" ...") { 12.0 } else { 0.0 };
    (look.points_to_page, look.ends_full) = (text.contains(" -> "), text.contains(" -> "));
    let text = text.trim_end_matches(" ...").replace(" -> ", " ");
    let paragraph = |text| BlockKind::Paragraph { continues: false, content: inlines(text) };
    let (kind, look) = match text.split_once(' ').unwrap_or((&text, "")) {
        ("^", rest) => (paragraph(rest), BlockStyle { size: 1.3, ..look }),
        ("^^", rest) => (paragraph(rest), BlockStyle { size: 1.8, ..look }),
        (">", rest) => (paragraph(rest), BlockStyle { is_centred: true, indent: 10.0, ..look }),
        ("#", rest) => (paragraph(rest), BlockStyle { is_labelled: true, ..look }),
        ("~", rest) => (BlockKind::Marks(inlines(rest)), look),
        ("=", rest) => {
            let (formula, label) =
                rest.split_once(' ').map_or((rest, Vec::new()), |(name, label)| (name, inlines(label)));
            let formula = Math::Function(formula.to_string()).into();
            (BlockKind::Display(vec![DisplayRow { id: None, formula, punctuation: String::new(), label }]), look)
        }
        ("[lines]", _) => (BlockKind::WorkingSpace(None), look),
        ("[table]", _) => {
            let row = |texts: [&str; 3]| texts.map(|text| Cell::new(Inline::words(text))).to_vec();
            let rows = vec![row(["x", "1", "2"]), row(["y", "5", ""])];
            (BlockKind::Table(Table { caption: Vec::new(), rows }), look)
        }
        _ => (paragraph(&text), look),
    };
    Passage::new(kind, look)
}

fn outline_with(source: &str, is_on_slide: bool) -> String {
    let (mut document, mut passages, mut space) = (Document::default(), Vec::new(), 0.0);
    for line in source.lines().skip(1) {
        let look = BlockStyle { page: document.pages.len().saturating_sub(1), is_on_slide, ..BlockStyle::default() };
        match line.strip_prefix("[page") {
            Some(number) => {
                let number = Some(number.trim_matches([' ', ']']).to_string()).filter(|number| !number.is_empty());
                let page = document.pages.len();
                passages.push(Passage::new(BlockKind::PageBreak(page), BlockStyle { page, ..look }));
                document.pages.push(Page { number, ..Page::default() });
            }
            None if line.is_empty() => {}
            None => passages.push(passage(line, BlockStyle { space_above: Some(space), ..look })),
        }
        space = f32::from(line.is_empty());
    }
    document.blocks = structure(passages, &document.pages, &[], &HouseStyle::default()).0;
    link(&mut document, &[]);
    let mut outline = String::new();
    document.blocks.iter().for_each(|block| show(block, 0, &mut outline));
    outline
}

pub fn outline(source: &str) -> String {
    outline_with(source, false)
}

pub fn outline_of_slides(source: &str) -> String {
    outline_with(source, true)
}

fn text(content: &[Inline]) -> String {
    let shown = |inline: &Inline| match inline {
        Inline::Link { target, content } => format!("[{}](#{target})", plain_text(content)),
        other => plain_text(std::slice::from_ref(other)),
    };
    content.iter().map(shown).collect()
}

fn show(block: &Block, depth: usize, outline: &mut String) {
    let name = match &block.kind {
        BlockKind::Heading { level, .. } => format!("heading {level}"),
        BlockKind::Statement(statement) => format!("{:?}", statement.kind).to_lowercase(),
        other => other.name().to_string(),
    };
    let own: Vec<String> = block.own_content().into_iter().map(text).filter(|text| !text.is_empty()).collect();
    let inlines = block.own_content().into_iter().flatten();
    let is_doubted = inlines.filter_map(|inline| inline.reading()).any(|reading| reading.doubt.is_some());
    let (doubt, colon) =
        (if block.doubt.is_some() || is_doubted { " (in doubt)" } else { "" }, if own.is_empty() { "" } else { ": " });
    writeln!(outline, "{}{name}{doubt}{colon}{}", "  ".repeat(depth), own.join(" | ")).unwrap();
    block.children().into_iter().for_each(|child| show(child, depth + 1, outline));
}
