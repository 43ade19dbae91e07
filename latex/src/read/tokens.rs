//! Cuts LaTeX into tokens, as TeX does with the usual meanings of its characters.

use std::rc::Rc;

const LITERAL_ENVIRONMENTS: [&str; 6] = ["verbatim", "verbatim*", "lstlisting", "Verbatim", "minted", "comment"];

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    Character(char),
    /// Without its backslash.
    Command(Rc<str>),
    Open,
    Close,
    Blank,
    Paragraph,
    Parameter(u8),
    /// Text that stands for itself, and whether it is a block of lines.
    Literal(Rc<str>, bool),
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    pub line: u32,
    /// Among the files read, where 0 is the document itself.
    pub file: u16,
}

impl Token {
    pub fn command(&self) -> Option<&str> {
        if let Kind::Command(name) = &self.kind { Some(name) } else { None }
    }

    pub fn is(&self, character: char) -> bool {
        self.kind == Kind::Character(character)
    }
}

pub fn tokens(mut source: &str, file: u16, mut line: u32) -> Vec<Token> {
    let (mut tokens, mut skips_blanks, mut is_line_start) = (Vec::with_capacity(source.len()), true, true);
    while let Some(first) = source.chars().next() {
        let rest = &source[first.len_utf8()..];
        let (kind, after) = match first {
            '%' => (None, rest.split_once('\n').map_or("", |(_, after)| after)),
            '\n' if is_line_start => (Some(Kind::Paragraph), rest),
            ' ' | '\t' | '\n' => ((!skips_blanks).then_some(Kind::Blank), rest),
            '{' => (Some(Kind::Open), rest),
            '}' => (Some(Kind::Close), rest),
            '#' if rest.starts_with(|digit: char| ('1'..='9').contains(&digit)) => {
                (Some(Kind::Parameter(rest.as_bytes()[0] - b'1')), &rest[1..])
            }
            '\\' => command(rest),
            other => (Some(Kind::Character(other)), rest),
        };
        let line_ends = source[..source.len() - after.len()].bytes().filter(|byte| *byte == b'\n').count();
        is_line_start = matches!(first, '%' | '\n') || (is_line_start && matches!(first, ' ' | '\t'));
        skips_blanks = match &kind {
            Some(Kind::Command(name)) => name.starts_with(|first: char| first.is_ascii_alphabetic()),
            Some(Kind::Blank | Kind::Paragraph) | None => true,
            _ => false,
        };
        tokens.extend(kind.map(|kind| Token { kind, line, file }));
        (source, line) = (after, line + line_ends as u32);
    }
    tokens
}

/// `source` starts after the backslash.
fn command(source: &str) -> (Option<Kind>, &str) {
    let letters = source.bytes().take_while(|&letter| letter.is_ascii_alphabetic() || letter == b'@').count();
    let (name, rest) =
        source.split_at(if letters > 0 { letters } else { source.chars().next().map_or(0, char::len_utf8) });
    let literal = |text: &str, is_block| Some(Kind::Literal(text.into(), is_block));
    match name {
        "verb" | "lstinline" | "url" | "path" => {
            let rest = rest.strip_prefix('*').unwrap_or(rest);
            let end = rest
                .chars()
                .next()
                .filter(|first| !first.is_whitespace())
                .map(|first| (first.len_utf8(), if first == '{' { '}' } else { first }));
            let line = |length: usize| rest[length..].split('\n').next().unwrap_or_default();
            if let Some((start, length)) = end.and_then(|(length, end)| Some((length, line(length).find(end)?))) {
                return (literal(&rest[start..start + length], false), &rest[start + length + start..]);
            }
        }
        "begin" => {
            let opened = |name: &&str| {
                rest.strip_prefix('{')
                    .and_then(|rest| rest.strip_prefix(*name))
                    .is_some_and(|rest| rest.starts_with('}'))
            };
            if let Some(name) = LITERAL_ENVIRONMENTS.into_iter().find(opened) {
                let (text, after) = rest[name.len() + 2..]
                    .split_once(&format!("\\end{{{name}}}"))
                    .unwrap_or((&rest[name.len() + 2..], ""));
                // What follows on the first line is options.
                let text = text
                    .split_once('\n')
                    .filter(|(first, _)| first.trim().is_empty() || first.starts_with(['[', '{']))
                    .map_or(text, |(_, lines)| lines);
                return (literal(text.trim_end(), true).filter(|_| name != "comment"), after);
            }
        }
        _ => {}
    }
    (Some(Kind::Command(if name == "\n" { " ".into() } else { name.into() })), rest)
}

/// The tokens as they would be typed.
pub fn typed(tokens: &[Token]) -> String {
    let mut text = String::new();
    for token in tokens {
        match &token.kind {
            Kind::Character(character) => text.push(*character),
            Kind::Command(name) => {
                text.extend(["\\", name, if name.starts_with(char::is_alphabetic) { " " } else { "" }])
            }
            Kind::Open => text.push('{'),
            Kind::Close => text.push('}'),
            Kind::Blank | Kind::Paragraph => text.push(' '),
            Kind::Parameter(number) => text += &format!("\\#{}", number + 1),
            Kind::Literal(literal, _) => text += &format!("\\text{{{}}}", mathlift_notation::latex_text(literal)),
        }
    }
    text
}
