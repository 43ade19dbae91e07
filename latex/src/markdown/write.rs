use std::collections::{HashMap, HashSet};

use mathlift_document::plain::{self, Feature};
use mathlift_document::{
    Block, BlockKind, DisplayRow, Document, Figure, Formula, Inline, Item, Job, Language, Level, Math, Reading, Style,
    Table, Word, WriteError, Writer, plain_text,
};
use mathlift_notation::{latex, latex_text};

use super::html::AFTER_MARK;
use crate::figures::Figures;

/// The `md` format. Figures go into a folder beside the file.
pub struct MarkdownWriter;

impl Writer for MarkdownWriter {
    fn write(&self, document: &Document, job: &Job) -> Result<Vec<String>, WriteError> {
        let document = &*document.plain(&[Feature::Levels, Feature::Strikes]);
        let (mut linked, mut marked) = (HashSet::new(), HashSet::new());
        for inline in document.all_inlines() {
            match inline {
                Inline::Link { target, .. } => drop(linked.insert(target.as_str())),
                Inline::NoteMark { target, .. } => marked.extend(target.as_deref()),
                _ => {}
            }
        }
        let mut notes = HashMap::new();
        for block in document.all_blocks() {
            if let (BlockKind::Footnote(note), Some(id)) =
                (&block.kind, block.id.as_deref().filter(|id| marked.contains(id)))
            {
                notes.insert(id, note_name(id, &plain_text(&note.label), notes.len() + 1));
            }
        }
        let mut markdown = Markdown {
            document,
            linked,
            notes,
            figures: Figures::beside(&format!("{}-md", job.stem)),
            is_in_table: false,
        };
        let language =
            document.facts.language.as_deref().and_then(Language::new).filter(|own| !own.tag().starts_with("en"));
        let front = language.map(|own| format!("---\nlang: {}\n---\n\n", own.tag())).unwrap_or_default();
        let text = front + &markdown.blocks(&document.blocks) + "\n";
        markdown.figures.write(job.folder)?;
        std::fs::write(job.file("md"), text)?;
        Ok(Vec::new())
    }
}

struct Markdown<'a> {
    document: &'a Document,
    /// The ids that need an anchor.
    linked: HashSet<&'a str>,
    /// The names of the footnotes that have a mark, by their ids. Markdown would drop any other.
    notes: HashMap<&'a str, String>,
    figures: Figures<'a>,
    is_in_table: bool,
}

/// Markdown numbers notes by itself, so a mark that it would not give is kept in the name.
fn note_name(id: &str, mark: &str, count: usize) -> String {
    let is_plain =
        (1..=4).contains(&mark.len()) && mark.chars().all(|sign| sign.is_alphanumeric() || "*†‡§¶".contains(sign));
    if is_plain && mark != count.to_string() { format!("{mark}{AFTER_MARK}{id}") } else { id.to_string() }
}

fn escaped(text: &str) -> String {
    let escape =
        |character: char| "\\`*_[]<>$|&~^#@{".contains(character).then_some('\\').into_iter().chain([character]);
    text.chars().map(|character| if character.is_whitespace() { ' ' } else { character }).flat_map(escape).collect()
}

/// Keeps the start of a paragraph from being read as a list or a rule.
fn guarded(line: String) -> String {
    let digits = line.bytes().take_while(u8::is_ascii_digit).count();
    match line[digits..].chars().next() {
        Some('.' | ')') if digits > 0 => format!("{}\\{}", &line[..digits], &line[digits..]),
        Some('-' | '+' | '=' | ':' | '%') if digits == 0 => format!("\\{line}"),
        _ => line,
    }
}

fn indented(text: &str, width: usize) -> String {
    text.replace('\n', &format!("\n{}", " ".repeat(width))).replace(&format!("\n{}\n", " ".repeat(width)), "\n\n")
}

/// With HTML's tags for what Markdown has no signs for.
fn tagged(Word { text, style, .. }: &Word) -> String {
    let tags = [
        (style.struck, "s"),
        (style.underlined, "u"),
        (style.level == Level::Raised, "sup"),
        (style.level == Level::Lowered, "sub"),
    ];
    tags.iter().filter(|(is_set, _)| *is_set).fold(escaped(text), |inside, (_, tag)| format!("<{tag}>{inside}</{tag}>"))
}

fn added(text: &str) -> String {
    format!("*\\[{}\\]*", escaped(text))
}

fn doubt(reading: &Reading) -> &'static str {
    if reading.doubt.is_some() { "\\[?\\]" } else { "" }
}

/// A viewer that knows no formulas must not take a part of one for a tag.
fn source(math: &Math) -> String {
    let mut parts = latex(math).split('<').map(String::from).collect::<Vec<_>>().into_iter();
    let first = parts.next().unwrap_or_default();
    parts
        .fold(first, |done, rest| format!("{done}<{}{rest}", if rest.starts_with(' ') { "" } else { "{}" }))
        .trim()
        .to_string()
}

impl<'a> Markdown<'a> {
    fn anchor(&self, id: Option<&str>) -> String {
        id.filter(|id| self.linked.contains(id)).map(|id| format!("<a id=\"{id}\"></a>")).unwrap_or_default()
    }

    fn blocks(&mut self, blocks: &'a [Block]) -> String {
        let written: Vec<String> =
            blocks.iter().map(|block| self.block(block)).filter(|text| !text.is_empty()).collect();
        written.join("\n\n")
    }

    fn block(&mut self, block: &'a Block) -> String {
        let anchor = self.anchor(block.id.as_deref());
        let apart = |text: String| if anchor.is_empty() { text } else { format!("{anchor}\n\n{text}") };
        match &block.kind {
            BlockKind::Title(content) => format!("# {anchor}{}", self.inlines(content)),
            BlockKind::Heading { level, content } => {
                format!("{} {anchor}{}", "#".repeat(usize::from(level + 1).min(6)), self.inlines(content))
            }
            BlockKind::Authors(content) | BlockKind::Paragraph { content, .. } => {
                guarded(anchor.clone() + &self.inlines(content))
            }
            BlockKind::Display(rows) => apart(rows.iter().map(|row| self.row(row)).collect::<Vec<_>>().join("\n\n")),
            BlockKind::List(items) | BlockKind::Bibliography(items) => {
                apart(items.iter().map(|item| self.item(item)).collect::<Vec<_>>().join("\n\n"))
            }
            BlockKind::Statement(statement) => {
                let label = self.unstyled(&statement.label);
                self.labelled(
                    if label.is_empty() { anchor.clone() } else { format!("{anchor}**{label}**") },
                    &statement.blocks,
                )
            }
            BlockKind::Footnote(note) => match block.id.as_deref().and_then(|id| self.notes.get(id).cloned()) {
                Some(name) => format!("[^{name}]: {anchor}{}", indented(&self.blocks(&note.blocks), 4)),
                None => {
                    let label = format!("{anchor}<sup>{}</sup>", self.inlines(&note.label));
                    self.labelled(label, &note.blocks)
                }
            },
            BlockKind::Table(table) => apart(self.table(table)),
            BlockKind::Figure(figure) => apart(self.figure(figure)),
            BlockKind::Code { text, .. } => {
                let fence = "`".repeat(text.split(|mark| mark != '`').map(str::len).max().unwrap_or(0).max(2) + 1);
                apart(format!("{fence}\n{text}\n{fence}"))
            }
            BlockKind::PageBreak(page) => apart(self.page_break(*page)),
            BlockKind::Gap(gap) => anchor.clone() + &added(&format!("Missing: {}", gap.reason)),
            BlockKind::TranscriberNote(note) => {
                anchor.clone() + &added(&format!("Transcriber’s note: {}", plain_text(note)))
            }
            BlockKind::BrailleBreak(_) => anchor,
            _ => plain::replaced(),
        }
    }

    /// The label runs into the first paragraph, as it does in print.
    fn labelled(&mut self, label: String, blocks: &'a [Block]) -> String {
        let is_run_in = matches!(blocks.first(), Some(Block { kind: BlockKind::Paragraph { .. }, .. }));
        let parts = [guarded(label), self.blocks(blocks)];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(if is_run_in { " " } else { "\n\n" })
    }

    fn item(&mut self, item: &'a Item) -> String {
        let (label, anchor) = (plain_text(&item.label), self.anchor(item.id.as_deref()));
        let own = if matches!(label.as_str(), "•" | "◦" | "-") { String::new() } else { self.inlines(&item.label) };
        format!("- {}", indented(&self.labelled(anchor + &own, &item.blocks), 2))
    }

    fn row(&mut self, row: &'a DisplayRow) -> String {
        let label = plain_text(&row.label);
        let tag = match label.strip_prefix('(').and_then(|label| label.strip_suffix(')')) {
            _ if label.is_empty() => String::new(),
            Some(number) => format!(" \\tag{{{}}}", latex_text(number).replace('<', "<{}")),
            None => format!(" \\tag*{{{}}}", latex_text(&label).replace('<', "<{}")),
        };
        let stop = match row.punctuation.as_str() {
            mark @ ("" | "." | "," | ";") => mark.to_string(),
            other => format!("\\text{{{}}}", latex_text(other)),
        };
        let is_doubted = row
            .label
            .iter()
            .filter_map(Inline::reading)
            .chain([&row.formula.reading])
            .any(|reading| reading.doubt.is_some());
        // On one line, since a line of its own could start like a list.
        format!(
            "{}$${}{stop}{tag}$${}",
            self.anchor(row.id.as_deref()),
            source(&row.formula.math),
            if is_doubted { "\\[?\\]" } else { "" }
        )
    }

    /// Markdown has no spans, so a cell stands in the first place that it covers.
    fn table(&mut self, table: &'a Table) -> String {
        let grid = table.grid();
        let columns = grid.iter().map(Vec::len).max().unwrap_or(0);
        let mut lines: Vec<String> = Some(guarded(self.inlines(&table.caption)) + "\n")
            .filter(|caption| caption.len() > 1)
            .into_iter()
            .collect();
        self.is_in_table = true;
        for (at, row) in grid.iter().enumerate() {
            let cell = |column: usize| {
                row.get(column).copied().flatten().map(|cell| self.inlines(&cell.content)).unwrap_or_default()
            };
            lines.push(format!("| {} |", (0..columns).map(cell).collect::<Vec<_>>().join(" | ")));
            lines.extend((at == 0).then(|| "|---".repeat(columns) + "|"));
        }
        self.is_in_table = false;
        lines.join("\n")
    }

    fn figure(&mut self, figure: &'a Figure) -> String {
        let words = escaped(figure.alternative_text().as_deref().unwrap_or("Figure, not yet described"));
        let mut parts = vec![format!("![{words}]({})", self.figures.add(&figure.image))];
        parts.extend(
            (!figure.lettering.is_empty())
                .then(|| format!("{} {}", added("In the figure:"), self.inlines(&figure.lettering))),
        );
        parts.extend((!figure.caption.is_empty()).then(|| guarded(self.inlines(&figure.caption))));
        parts.join("\n\n")
    }

    fn page_break(&self, page: usize) -> String {
        let label = self.document.page_label(page).replace("--", " ");
        format!("<!-- page {} -->", label.replace(|mark: char| !mark.is_alphanumeric() && !".-–".contains(mark), " "))
    }

    fn inlines(&self, mut content: &[Inline]) -> String {
        let mut text = String::new();
        while let Some(first) = content.first() {
            let (run, rest) = content.split_at(Inline::styled_run(content));
            let style = if let Inline::Word(word) = first { word.style } else { Style::default() };
            let inside = match style.code
                && !style.struck
                && style.level == Level::Baseline
                && !plain_text(run).contains(['`', '|'])
                && run.iter().filter_map(Inline::reading).all(|reading| reading.doubt.is_none())
            {
                true => format!("`{}`", plain_text(run)),
                false => self.unstyled(run),
            };
            // Stars mean nothing between a letter and a stop.
            let is_clear = |next: Option<char>| next.is_none_or(|next| !next.is_alphanumeric() && next != '*');
            let has_room = is_clear(text.chars().last())
                && is_clear(plain_text(&rest[..rest.len().min(1)]).chars().next())
                && !matches!(rest.first(), Some(Inline::Word(next)) if next.style.bold || next.style.italic);
            let stars = "*".repeat(usize::from(has_room) * (2 * usize::from(style.bold) + usize::from(style.italic)));
            // A digit after a dollar sign would keep it from closing a formula.
            text += if text.ends_with('$')
                && !text.ends_with("\\$")
                && inside.starts_with(|next: char| next.is_ascii_digit() || next == '$')
            {
                "<!-- -->"
            } else {
                ""
            };
            text.extend([&*stars, &inside, &stars]);
            content = rest;
        }
        text.trim().to_string()
    }

    fn unstyled(&self, content: &[Inline]) -> String {
        let inline = |inline: &Inline| match inline {
            Inline::Word(word) => tagged(word) + doubt(&word.reading),
            Inline::Space => " ".to_string(),
            Inline::Formula(formula) => self.formula(formula),
            Inline::Link { target, content } => format!("[{}](#{target})", self.inlines(content)),
            Inline::NoteMark { target: Some(target), mark } if let Some(name) = self.notes.get(target.as_str()) => {
                format!("[^{name}]{}", doubt(&mark.reading))
            }
            Inline::NoteMark { mark, .. } => format!("<sup>{}</sup>{}", escaped(&mark.text), doubt(&mark.reading)),
            Inline::PageBreak(page) => self.page_break(*page),
            Inline::Gap(gap) => added(&format!("Missing: {}", gap.reason)),
            Inline::Blank(blank) => escaped(blank.shape.print()),
            Inline::Remark(words) => added(words),
            Inline::Picture(_) => plain::replaced(),
        };
        content.iter().map(inline).collect()
    }

    fn formula(&self, formula: &Formula) -> String {
        let source = Some(source(&formula.math)).filter(|source| !source.is_empty()).unwrap_or("{}".to_string());
        let source = if self.is_in_table { source.replace("\\|", "\\Vert{}").replace('|', "\\vert{}") } else { source };
        format!("${source}${}", doubt(&formula.reading))
    }
}
