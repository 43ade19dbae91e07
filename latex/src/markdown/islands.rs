//! Takes out of a text what Markdown's own signs must not touch: formulas, blanks, and our writer's marks.

use std::ops::Range;

use pulldown_cmark::{Event, Options, Parser, Tag};

use crate::fences::{Convention, Fences};

/// An island is its number between two of these. Like a letter, it lets stars make emphasis.
const SIGN: char = '\u{f8f0}';
/// In bytes, of a remark or a page's label.
const LONGEST_MARK: usize = 2000;

struct Island {
    typed: String,
    html: String,
}

pub struct Islands(Vec<Island>);

pub fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

pub fn formula(source: &str, is_display: bool, line: usize) -> String {
    let kind = if is_display { "display" } else { "inline" };
    format!("<span class=\"math {kind}\" data-line=\"{line}\">{}</span>", escaped(source))
}

impl Islands {
    /// The text that is left has the lines of `source`, but for those inside formulas.
    pub fn take(source: &str, options: Options) -> (String, Islands) {
        let is_code =
            |event: &Event| matches!(event, Event::Code(_) | Event::Start(Tag::CodeBlock(_) | Tag::MetadataBlock(_)));
        let events = Parser::new_ext(source, options).into_offset_iter();
        let code: Vec<Range<usize>> = events.filter(|(event, _)| is_code(event)).map(|(_, range)| range).collect();
        let (mut code, mut fences) = (code.into_iter().peekable(), Fences::new(source, Convention::Markdown));
        let (mut done, mut islands) = (String::with_capacity(source.len()), Vec::new());
        let (mut at, mut line, mut line_start) = (0, 1, 0);
        // Stars have opened an emphasis in this paragraph.
        let mut is_stressed = false;
        while let Some(first) = source[at..].chars().next() {
            while code.next_if(|range| range.start < at).is_some() {}
            let rest = &source[at..];
            let (length, html) = match first {
                _ if let Some(range) = code.next_if(|range| range.start == at) => (range.len(), None),
                '\\' | '*' | '<' if let Some((length, html)) = own_mark(&source[..at], rest) => (length, Some(html)),
                '\\' | '$' if let Some(found) = fences.at(at) => {
                    let is_quoted = source[line_start..at].trim_start_matches(' ').starts_with('>');
                    let lines = source[found.range.clone()].split('\n');
                    let lines: Vec<&str> =
                        lines.map(|own| if is_quoted { own.trim_start_matches([' ', '>']) } else { own }).collect();
                    (found.range.len(), Some(formula(&lines.join("\n"), found.is_display, line)))
                }
                '*' => {
                    let length = rest.bytes().take_while(|byte| *byte == b'*').count();
                    let (before, after) = (&source[line_start..at], &rest[length..]);
                    let is_sign = !is_stressed && length <= 2 && is_between_operands(before, after);
                    let is_apart = !before.ends_with(|last: char| !last.is_whitespace()) && after.starts_with(' ');
                    is_stressed ^= !is_sign && !is_apart;
                    (length, is_sign.then(|| rest[..length].to_string()))
                }
                '+' | '-' | '>' if is_sign_of_number(&source[..at], &rest[1..]) => (1, Some(escaped(&rest[..1]))),
                ']' if is_first_factor(&source[..at], &rest[1..]) => (1, Some("]".to_string())),
                '\\' => (rest.chars().take(2).map(char::len_utf8).sum(), None),
                '_' => {
                    let length = rest.bytes().take_while(|byte| *byte == b'_').count();
                    (length, is_blank(&source[..at], length, &rest[length..]).then(|| rest[..length].to_string()))
                }
                SIGN => (first.len_utf8(), Some(first.to_string())),
                _ => (first.len_utf8(), None),
            };
            let typed = &rest[..length];
            match html {
                Some(html) => {
                    done += &format!("{SIGN}{}{SIGN}", islands.len());
                    islands.push(Island { typed: typed.to_string(), html });
                }
                None => done += typed,
            }
            if let Some(last) = typed.rfind('\n') {
                (line, line_start) = (line + typed.matches('\n').count(), at + last + 1);
            }
            is_stressed &= !rest.starts_with("\n\n");
            at += length;
        }
        (done, Islands(islands))
    }

    fn put_back(&self, text: &str, mut write: impl FnMut(&str, Option<&Island>) -> String) -> String {
        let piece = |(at, piece): (usize, &str)| {
            write(piece, piece.parse().ok().and_then(|number: usize| self.0.get(number)).filter(|_| at % 2 == 1))
        };
        text.split(SIGN).enumerate().map(piece).collect()
    }

    /// For an address, and wherever else only text can stand.
    pub fn as_typed(&self, text: &str) -> String {
        self.put_back(text, |piece, island| island.map_or(piece, |island| &island.typed).to_string())
    }

    pub fn in_text(&self, text: &str) -> String {
        self.put_back(text, |piece, island| island.map_or_else(|| escaped(piece), |island| island.html.clone()))
    }

    pub fn in_html(&self, html: &str) -> String {
        let mut is_in_tag = false;
        self.put_back(html, |piece, island| {
            is_in_tag = piece.rfind(['<', '>']).map_or(is_in_tag, |at| piece[at..].starts_with('<'));
            island.map_or(piece, |island| if is_in_tag { &island.typed } else { &island.html }).to_string()
        })
    }
}

/// As in "2**3" and "-2*-3", but not round the bold digit of "3**4**5".
fn is_between_operands(before: &str, after: &str) -> bool {
    let is_bold_digit = after.trim_start_matches(|next: char| next.is_ascii_digit()).starts_with("**");
    !is_bold_digit
        && before.ends_with(|last: char| last.is_ascii_digit() || last == ')')
        && (after.starts_with('(') || after.trim_start_matches('-').starts_with(|next: char| next.is_ascii_digit()))
}

/// Markdown would start a list or a quotation with the sign of "2. - 7 + 2", or with that under a lone number.
fn is_sign_of_number(before: &str, after: &str) -> bool {
    const LONGEST: usize = 24;
    let near = before[before.ceil_char_boundary(before.len().saturating_sub(LONGEST))..].trim_end_matches(' ');
    let is_number =
        |text: &str| !text.is_empty() && text.chars().all(|sign| sign.is_ascii_digit() || ".,".contains(sign));
    let last_line = |text| str::rsplit(text, '\n').next().unwrap_or_default().trim();
    after.strip_prefix(' ').is_some_and(|rest| rest.starts_with(|next: char| next.is_ascii_digit()))
        && match near.strip_suffix('\n') {
            Some(above) => {
                let own = after[..after.floor_char_boundary(LONGEST)].lines().next().unwrap_or_default();
                is_number(last_line(above)) && !last_line(above).ends_with('.') && is_number(own.trim())
            }
            None => last_line(near).strip_suffix(['.', ')']).is_some_and(is_number),
        }
}

/// As after the first bracket of "[x+1](x-2)", which Markdown would take for a link.
fn is_first_factor(before: &str, after: &str) -> bool {
    const LONGEST: usize = 40;
    let is_algebra = |inside: &str| {
        inside.chars().all(|sign| sign.is_alphanumeric() || "+-−*^ ".contains(sign))
            && inside.split(|sign: char| !sign.is_alphabetic()).all(|letters| letters.chars().count() <= 1)
    };
    let first = before[before.ceil_char_boundary(before.len().saturating_sub(LONGEST))..].rsplit_once('[');
    let second = after[..after.floor_char_boundary(LONGEST)].strip_prefix('(').and_then(|rest| rest.split_once(')'));
    first.zip(second).is_some_and(|((lead, first), (second, _))| {
        is_algebra(first) && is_algebra(second) && first.contains(['+', '-', '−', '^']) && !lead.ends_with('!')
    })
}

/// Underscores are a line to write on, unless they are a rule or hug words as emphasis does.
fn is_blank(before: &str, length: usize, after: &str) -> bool {
    let is_rule = (before.is_empty() || before.ends_with('\n')) && (after.is_empty() || after.starts_with('\n'));
    let is_hugging = before.ends_with(char::is_alphanumeric) != after.starts_with(char::is_alphanumeric);
    let near = |text: &str| text.contains("___");
    let has_partner = near(&after[..after.floor_char_boundary(80)])
        || near(&before[before.ceil_char_boundary(before.len().saturating_sub(80))..]);
    length > 3 || (length == 3 && !is_rule && !(is_hugging && has_partner))
}

/// A doubt, a remark or a print page, as our writer gives it.
fn own_mark(before: &str, rest: &str) -> Option<(usize, String)> {
    const DOUBT: &str = "\\[?\\]";
    let between = |open: &str, close: &str| {
        let rest = rest.strip_prefix(open)?;
        let (inside, after) = rest[..rest.floor_char_boundary(LONGEST_MARK)].split_once(close)?;
        (!inside.contains('\n')).then_some((open.len() + inside.len() + close.len(), inside, after))
    };
    let remark = |words: &str| format!("<span class=\"note\" data-generated>[{}]</span>", escaped(words));
    if rest.starts_with(DOUBT) {
        return Some((DOUBT.len(), remark("?")));
    }
    if let Some((length, label, _)) =
        between("<!-- page ", " -->").filter(|(_, label, _)| label.split(' ').count() <= 2)
    {
        return Some((length, format!("<span role=\"doc-pagebreak\" aria-label=\"{}\"></span>", escaped(label))));
    }
    let (length, words, after) = between("*\\[", "\\]*")?;
    let is_bold = before.ends_with('*') && after.starts_with('*') && !after.starts_with("*\\[");
    let words: Vec<String> = words.split("\\\\").map(|part| part.replace('\\', "")).collect();
    (!is_bold && words[0].starts_with(char::is_alphabetic)).then(|| (length, remark(&words.join("\\"))))
}
