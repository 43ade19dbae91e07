//! Markdown as the HTML that it stands for. So what is written in HTML inside it is read as all the rest is.

use std::collections::HashMap;
use std::ops::Range;

use mathlift_document::{Facts, import};
use pulldown_cmark::{CodeBlockKind, Event, OffsetIter, Options, Parser, Tag};

use super::islands::{Islands, escaped, formula};

/// Quotations and emphasis nest no deeper. The reader recurses, and no text comes near it.
const DEEPEST: usize = 100;
/// Anything else in angle brackets is text, as in "a<x and y>b".
const ELEMENTS: &str = "a abbr article aside audio b big blockquote body br button caption center cite code col colgroup \
    dd del details dfn div dl dt em figcaption figure font footer h1 h2 h3 h4 h5 h6 head header hr html i iframe img \
    input ins kbd label li link main mark math meta nav object ol option p picture pre q s samp script section select \
    small source span strike strong style sub summary sup svg table tbody td textarea tfoot th thead title tr tt u ul \
    var video wbr";
const FLAGS: [&str; 8] =
    ["hidden", "open", "checked", "disabled", "reversed", "controls", "data-blank", "data-generated"];
const SURPLUS: &str = "the last cells of a row that has more bars than its table’s head:";
/// In a footnote's name, it follows the mark that was printed.
pub const AFTER_MARK: &str = "--";

/// Also gives the facts of any YAML block.
pub fn as_html(source: &str) -> Result<(String, Facts), String> {
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_FOOTNOTES
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS;
    // Pasted text often has no-break spaces, after which # and - would mark nothing.
    let source = source.replace('\u{a0}', " ");
    let (text, islands) = Islands::take(&source, options);
    let mut page = Page {
        text: &text,
        events: Parser::new_ext(&text, options).into_offset_iter(),
        islands,
        out: "<body>".to_string(),
        facts: Facts::default(),
        notes: HashMap::new(),
        count: None,
        columns: 0,
        foreign: 0,
        line: (0, 1),
    };
    page.content(0)?;
    Ok((page.out, page.facts))
}

struct Page<'a> {
    text: &'a str,
    events: OffsetIter<'a>,
    islands: Islands,
    out: String,
    facts: Facts,
    /// The number of each footnote, by its name.
    notes: HashMap<String, usize>,
    /// That of the next item, in a numbered list.
    count: Option<u64>,
    /// Of the last table.
    columns: usize,
    /// How many `math` and `svg` elements are open, in which any tag is one.
    foreign: usize,
    /// A place in `text`, and its line in the source.
    line: (usize, usize),
}

impl Page<'_> {
    /// Writes up to the end of the element that is open, and gives its bare text.
    fn content(&mut self, depth: usize) -> Result<String, String> {
        if depth > DEEPEST {
            return Err(format!("it is nested more than {DEEPEST} deep"));
        }
        let mut bare = String::new();
        while let Some((event, range)) = self.events.next() {
            let html = match event {
                Event::End(_) => break,
                Event::Start(tag) => {
                    bare += &self.element(tag, range, depth + 1)?;
                    continue;
                }
                Event::InlineHtml(tag) if self.is_tag(&tag) => self.islands.in_html(&tag),
                Event::Text(text)
                | Event::InlineHtml(text)
                | Event::Html(text)
                | Event::InlineMath(text)
                | Event::DisplayMath(text) => {
                    bare += &text;
                    // HTML would keep no run of spaces.
                    self.islands.in_text(&text.replace("   ", "\u{2003}").replace('\t', "\u{2003}"))
                }
                Event::Code(code) => {
                    bare += &code;
                    format!("<code>{}</code>", escaped(&self.islands.as_typed(&code)))
                }
                Event::FootnoteReference(name) => {
                    format!("<a role=\"doc-noteref\" href=\"#fn-{}\">{}</a>", escaped(&name), self.mark(&name))
                }
                Event::SoftBreak if !self.starts_item(range.end) => {
                    bare.push(' ');
                    " ".into()
                }
                Event::SoftBreak | Event::HardBreak => "<br>".into(),
                Event::Rule => "<hr>".into(),
                Event::TaskListMarker(_) => continue,
            };
            self.out += &html;
        }
        Ok(bare)
    }

    /// Whether the line at `at` starts with a label that Markdown has no list for, and the one before it is whole.
    fn starts_item(&self, at: usize) -> bool {
        let first = self.text[at..].trim_start_matches([' ', '>']).split([' ', '\n']).next().unwrap_or_default();
        let is_label =
            first.len() < 8 && mathlift_labels::Marker::counted(first).is_some_and(|marker| !marker.is_bare());
        let (_, before) = self.text[..at].trim_end().rsplit_once('\n').unwrap_or(("", &self.text[..at]));
        is_label && (before.chars().count() < 60 || before.trim_end().ends_with(['.', ':', '?']))
    }

    fn is_tag(&mut self, tag: &str) -> bool {
        let inside = tag.trim_start_matches(['<', '/']).trim_end_matches(['>', '/']).to_lowercase();
        let (name, attributes) = inside.split_once(char::is_whitespace).unwrap_or((&inside, ""));
        let are_attributes =
            attributes.contains('=') || attributes.split_whitespace().all(|flag| FLAGS.contains(&flag));
        if ["math", "svg"].contains(&name) {
            self.foreign = if tag.starts_with("</") { self.foreign.saturating_sub(1) } else { self.foreign + 1 };
        }
        tag.starts_with("<!--")
            || self.foreign > 0
            || (ELEMENTS.split(' ').any(|known| known == name) && are_attributes)
    }

    fn mark(&mut self, name: &str) -> String {
        let next = self.notes.len() + 1;
        let number = *self.notes.entry(name.to_string()).or_insert(next);
        name.split_once(AFTER_MARK)
            .filter(|(mark, _)| mark.len() <= 4)
            .map_or(number.to_string(), |(mark, _)| escaped(mark))
    }

    fn literal(&mut self) -> String {
        let text = |(event, _)| {
            if let Event::Text(text) | Event::Html(text) = event { Some(text.into_string()) } else { None }
        };
        self.events.by_ref().map_while(text).collect()
    }

    fn line_at(&mut self, at: usize) -> usize {
        let (known, line) = self.line;
        self.line = (at, line + self.islands.as_typed(&self.text[known..at]).matches('\n').count());
        self.line.1
    }

    fn element(&mut self, tag: Tag, range: Range<usize>, depth: usize) -> Result<String, String> {
        let typed = &self.text[range.clone()];
        let plain = |name: &str| (format!("<{name}>"), format!("</{name}>"));
        let (open, close) = match tag {
            Tag::Paragraph => plain("p"),
            Tag::BlockQuote(_) => plain("blockquote"),
            Tag::Emphasis if is_product(&self.text[..range.start], typed, &self.text[range.end..]) => {
                ("*".into(), "*".into())
            }
            Tag::Emphasis => plain("em"),
            Tag::Strong => plain("strong"),
            Tag::Strikethrough if typed.starts_with("~~") => plain("s"),
            Tag::Strikethrough if !typed.contains(' ') => plain("sub"),
            Tag::Strikethrough => ("~".into(), "~".into()),
            Tag::Table(_) => plain("table"),
            Tag::TableHead => {
                self.columns = cell_count(typed);
                ("<thead><tr>".into(), "</tr></thead>".into())
            }
            // Markdown drops the cells for which the head has no column.
            Tag::TableRow if cell_count(typed.trim_end_matches(['|', ' ', '\r', '\n'])) > self.columns => {
                let row = escaped(&self.islands.as_typed(typed.trim()));
                (
                    "<tr>".into(),
                    format!("<td><span class=\"note\" data-generated>[Missing: {SURPLUS} {row}]</span></td></tr>"),
                )
            }
            Tag::TableRow => plain("tr"),
            Tag::TableCell => plain("td"),
            Tag::Link { dest_url, .. } => {
                (format!("<a href=\"{}\">", escaped(&self.islands.as_typed(&dest_url))), "</a>".into())
            }
            Tag::FootnoteDefinition(name) => (
                format!("<div role=\"doc-footnote\" id=\"fn-{}\"><p>{}</p>", escaped(&name), self.mark(&name)),
                "</div>".into(),
            ),
            Tag::Item => (self.item(typed), "</li>".into()),
            Tag::List(start) => {
                let outer = std::mem::replace(&mut self.count, start);
                self.out += "<ul>";
                self.content(depth)?;
                self.count = outer;
                self.out += "</ul>";
                return Ok(String::new());
            }
            // A sum with its line under it.
            Tag::Heading { .. } if typed.lines().count() > 2 && !typed.contains(char::is_alphabetic) => plain("p"),
            Tag::Heading { level, .. } => {
                self.out += &format!("<{level}>");
                // The id that GitHub gives a heading, which links are written for.
                let words = self.content(depth).map(|words| self.islands.as_typed(&words))?;
                let slug = words
                    .trim()
                    .to_lowercase()
                    .replace(|mark: char| !mark.is_alphanumeric() && !" -".contains(mark), "");
                self.out += &format!("<a id=\"{slug}\"></a></{level}>");
                return Ok(String::new());
            }
            Tag::Image { dest_url, .. } => {
                let start = self.out.len();
                let words = self.content(depth)?;
                self.out.truncate(start);
                let [address, words] = [&*dest_url, &words].map(|text| escaped(&self.islands.as_typed(text)));
                self.out += &format!("<img src=\"{address}\" alt=\"{words}\">");
                return Ok(String::new());
            }
            Tag::CodeBlock(_) | Tag::HtmlBlock | Tag::MetadataBlock(_) => {
                let text = self.literal();
                let html = self.literal_block(&tag, &text, range.start);
                self.out += &html;
                return Ok(String::new());
            }
            _ => Default::default(),
        };
        self.out += &open;
        let bare = self.content(depth)?;
        self.out += &close;
        Ok(bare)
    }

    /// Numbers count on, as Markdown has it, but one that is typed higher stays: a teacher picks exercises.
    fn item(&mut self, typed: &str) -> String {
        let Some(next) = self.count else { return "<li>".into() };
        let typed = typed.trim_start();
        let (digits, rest) = typed.split_at(typed.bytes().take_while(u8::is_ascii_digit).count());
        let count = digits.parse().unwrap_or(next).max(next);
        self.count = Some(count + 1);
        format!("<li data-label=\"{count}{}\">", if rest.starts_with(')') { ')' } else { '.' })
    }

    fn literal_block(&mut self, tag: &Tag, text: &str, start: usize) -> String {
        match tag {
            Tag::CodeBlock(CodeBlockKind::Fenced(kind)) if kind.trim_matches([' ', '{', '}']) == "math" => {
                format!("<p>{}</p>", formula(&self.islands.as_typed(text), true, self.line_at(start) + 1))
            }
            Tag::CodeBlock(_) => format!("<pre>\n{}</pre>", escaped(&self.islands.as_typed(text))),
            Tag::MetadataBlock(_) => {
                self.take_facts(text);
                String::new()
            }
            _ => {
                let first = text.trim_start().split_inclusive('>').next().unwrap_or_default();
                let foreign = self.foreign;
                let is_html = first.starts_with("<!") || self.is_tag(first);
                self.foreign = foreign;
                if is_html { self.islands.in_html(text) } else { format!("<p>{}</p>", self.islands.in_text(text)) }
            }
        }
    }

    fn take_facts(&mut self, yaml: &str) {
        for (key, value) in yaml.lines().filter_map(|line| line.split_once(':')) {
            let value = import::line(value.trim().trim_matches(['"', '\'']));
            match key {
                "title" => self.facts.title = value,
                "author" => self.facts.authors.extend(value),
                "lang" => self.facts.language = value,
                _ => {}
            }
        }
    }
}

fn cell_count(row: &str) -> usize {
    let row = row.trim().replace("\\|", "-");
    let inside = row.strip_prefix('|').unwrap_or(&row);
    inside.strip_suffix('|').unwrap_or(inside).matches('|').count() + 1
}

/// Whether two stars multiply, as in "2*3*4", though Markdown would make emphasis of them.
fn is_product(before: &str, typed: &str, after: &str) -> bool {
    let is_word = typed.len() > 4 && typed.trim_matches('*').chars().all(char::is_alphabetic);
    typed.starts_with('*')
        && !is_word
        && before.ends_with(|last: char| last.is_alphanumeric() || last == ')')
        && after.starts_with(|next: char| next.is_alphanumeric() || next == '(')
}
