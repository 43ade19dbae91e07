//! The other ways in which people set off formulas in Markdown.

use std::ops::Range;

use pulldown_cmark::{Event, Options, Parser, Tag};

/// Rewrites `\(…\)` and `\[…\]` with dollar signs, and keeps each display's lines from being read as a list or a
/// heading.
pub fn with_dollars(source: &str, options: Options) -> String {
    let is_literal =
        |event: &Event| matches!(event, Event::Code(_) | Event::InlineMath(_) | Event::Start(Tag::CodeBlock(_)));
    let literal: Vec<Range<usize>> = Parser::new_ext(source, options)
        .into_offset_iter()
        .filter(|(event, _)| is_literal(event))
        .map(|(_, range)| range)
        .collect();
    let (mut done, mut at) = (String::with_capacity(source.len()), 0);
    while let Some(character) = source[at..].chars().next() {
        let next_literal = literal.get(literal.partition_point(|range| range.end <= at));
        let rest = &source[at..];
        let length = match next_literal {
            Some(range) if range.contains(&at) => range.end - at,
            _ if let Some((length, rewritten)) = formula(rest, done.rsplit('\n').next().unwrap_or_default()) => {
                done += &rewritten;
                at += length;
                continue;
            }
            _ if character == '\\' => rest.chars().take(2).map(char::len_utf8).sum(),
            _ => character.len_utf8(),
        };
        done += &rest[..length];
        at += length;
    }
    done
}

/// `line` is what stands before `rest` on its line.
fn formula(rest: &str, line: &str) -> Option<(usize, String)> {
    const LONGEST: usize = 4000;
    let (close, dollars) = match rest.get(..2)? {
        "\\(" => ("\\)", "$"),
        "\\[" => ("\\]", "$$"),
        "$$" => ("$$", "$$"),
        _ => return None,
    };
    let (inside, _) = rest[2..rest.floor_char_boundary(LONGEST)]
        .split_once(close)
        .filter(|(inside, _)| !inside.contains("\n\n") && !inside.trim().is_empty())?;
    // Brackets are escaped in plain text too, as in "\[1\]".
    let is_formula = close != "\\]"
        || inside.contains(['=', '^', '_', '+', '\n']) && !inside.contains("\\_")
        || (inside.starts_with(' ') && inside.ends_with(' '));
    let is_quoted = line.trim_start().starts_with('>');
    let lines: Vec<&str> =
        inside.lines().map(|own| if is_quoted { own.trim_start_matches([' ', '>']) } else { own }).collect();
    // Within a formula, this character stands for a line end.
    let joined = lines.join("\u{2028}") + if inside.ends_with('\n') { "\u{2028}" } else { "" };
    is_formula.then(|| {
        (
            inside.len() + 4,
            format!("{dollars}{}{dollars}", if dollars == "$" { joined.trim_matches(' ') } else { &joined }),
        )
    })
}
