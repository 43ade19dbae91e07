//! LaTeX as an author would type it. It needs amsmath and amssymb, and cancel for what is struck out.

use mathlift_document::{Alignment, BlankShape, Enclosure, Face, Math};
use mathlift_meaning::{Context, Sense, Span};
use mathlift_symbols::{FUNCTIONS_WITH_LIMITS, LATEX_FUNCTIONS, Role, Symbol};

use crate::latex_text::stands_alone;
use crate::mathml::is_tall;
use crate::vulgar::vulgar_fraction;
use crate::{latex_text, spatial};

/// The formula without the signs that open and close math mode.
pub fn latex(math: &Math) -> String {
    match math {
        Math::Identifier(text, face) => identifier(text, *face),
        Math::Number(text) => joined(text.chars().map(|digit| match digit {
            ',' => "{,}".to_string(),
            ' ' => "\\,".to_string(),
            other => symbol(other),
        })),
        Math::Operator(character) => symbol(*character),
        Math::Function(name) if LATEX_FUNCTIONS.contains(&name.as_str()) => format!("\\{name}"),
        Math::Function(name) => format!("\\operatorname{{{}}}", joined(name.chars().map(symbol))),
        Math::Text(text) => format!("\\text{{{}}}", latex_text(text)),
        Math::Space => "\\quad ".to_string(),
        Math::Gap => "\\text{[unread]}".to_string(),
        Math::Row(items) => row(items),
        Math::Scripts { base, below, above } => nucleus(base) + &scripts(below, above),
        Math::Prescripts { base, below, above } => format!("{{}}{}{}", scripts(below, above), nucleus(base)),
        Math::Limits { base, below, above } => limits(base, below, above),
        Math::Fraction { above, below, line: Some(_) } => format!("\\frac{{{}}}{{{}}}", latex(above), latex(below)),
        Math::Fraction { above, below, .. } => {
            format!("\\genfrac{{}}{{}}{{0pt}}{{}}{{{}}}{{{}}}", latex(above), latex(below))
        }
        Math::Radical { radicand, index } => {
            let index = index
                .as_deref()
                .map(latex)
                .map(|index| if index.contains(']') { format!("[{{{index}}}]") } else { format!("[{index}]") });
            format!("\\sqrt{}{{{}}}", index.unwrap_or_default(), latex(radicand))
        }
        Math::Accent { base, mark } => {
            format!("{}{{{}}}", accent(*mark, base.symbols().chars().count() > 1), latex(base))
        }
        Math::Fenced { open, body, close } => fenced(*open, body, *close),
        Math::Table { rows, alignment } => table(rows, *alignment, None),
        Math::Blank(BlankShape::Line) => "\\underline{\\qquad}".to_string(),
        Math::Blank(BlankShape::Box) => "\\boxed{\\phantom{0}}".to_string(),
        Math::Enclosed { body, by } => match (by, latex(body)) {
            (Enclosure::Box, body) => format!("\\boxed{{{body}}}"),
            (Enclosure::Circle, body) => format!("\\text{{\\textcircled{{\\({body}\\)}}}}"),
            (Enclosure::Strike, body) => format!("\\cancel{{{body}}}"),
            (Enclosure::LongDivision, body) => format!("\\overline{{{}{body}}}", spatial::BRACKET),
        },
        Math::Spatial(work) => {
            let (columns, lines) = spatial::array(work, latex);
            format!("\\begin{{array}}{{{columns}}} {} \\end{{array}}", rows_of(lines))
        }
    }
}

fn symbol(character: char) -> String {
    match Symbol::of(character) {
        _ if character.is_ascii_alphanumeric() => character.to_string(),
        Some(symbol) if stands_alone(symbol.role) => symbol.latex.to_string(),
        _ if let Some(fraction) = vulgar_fraction(character) => latex(&fraction),
        _ if character == '∷' => "::".to_string(),
        _ if character == '○' => "\\bigcirc".to_string(),
        _ if character == '√' => "\\surd".to_string(),
        _ => format!("\\text{{{}}}", latex_text(&character.to_string())),
    }
}

/// Puts a blank only where a command's name, or a script without braces, would run into a letter.
fn joined(parts: impl IntoIterator<Item = String>) -> String {
    let mut out = String::new();
    for part in parts {
        let stem = out.trim_end_matches(|letter: char| letter.is_ascii_alphabetic());
        let ends_script =
            out.chars().rev().nth(1).is_some_and(|sign| "^_".contains(sign)) && out.ends_with(char::is_alphanumeric);
        if (ends_script || (stem.len() < out.len() && stem.ends_with('\\'))) && part.starts_with(char::is_alphanumeric)
        {
            out.push(' ');
        }
        out += if out.ends_with(' ') { part.trim_start() } else { &part };
    }
    out
}

fn identifier(text: &str, face: Face) -> String {
    let letters = joined(text.chars().map(symbol));
    let is_latin = text.chars().all(|letter| letter.is_ascii_alphanumeric());
    let is_capitals = text.chars().all(|letter| letter.is_ascii_uppercase());
    let command = match face {
        Face::BoldItalic => "boldsymbol",
        Face::Bold if !is_latin => "boldsymbol",
        _ if !is_latin => return letters,
        Face::Italic if text.len() == 1 => return letters,
        Face::Italic => "mathit",
        Face::Roman | Face::SmallCaps => "mathrm",
        Face::Bold => "mathbf",
        Face::Sans => "mathsf",
        Face::Typewriter => "mathtt",
        Face::Fraktur => "mathfrak",
        Face::Script if is_capitals => "mathcal",
        Face::Blackboard if is_capitals => "mathbb",
        // The standard fonts have other symbols in these places.
        Face::Script => "mathit",
        Face::Blackboard => "mathbf",
    };
    format!("\\{command}{{{letters}}}")
}

fn row(items: &[Math]) -> String {
    let part = |(at, item): (usize, &Math)| {
        let follows_operand = at > 0 && !matches!(items[at - 1], Math::Operator(sign) if !"!′…⋯)]|".contains(sign));
        match item {
            Math::Operator(sign) => match Role::of(*sign) {
                Role::Relation => format!(" {} ", symbol(*sign)),
                Role::Binary if follows_operand => format!(" {} ", symbol(*sign)),
                Role::Punctuation if *sign != '.' => format!("{sign} "),
                _ => symbol(*sign),
            },
            // Or two numbers would read as one.
            Math::Number(_) if at > 0 && matches!(items[at - 1], Math::Number(_)) => format!("\\,{}", latex(item)),
            other => latex(other),
        }
    };
    let mut parts: Vec<String> = items.iter().enumerate().map(part).collect();
    thin_blanks(items).into_iter().for_each(|at| parts[at].insert_str(0, "\\,"));
    joined(parts).trim().to_string()
}

/// The items that have a thin blank before them: units and differentials.
fn thin_blanks(items: &[Math]) -> Vec<usize> {
    let may_start = |item: &Math| match item {
        Math::Scripts { base, .. } => matches!(**base, Math::Identifier(_, Face::Roman)),
        other => matches!(other, Math::Identifier(letter, face) if letter == "d" || *face == Face::Roman),
    };
    if !items.iter().skip(1).any(may_start) {
        return Vec::new();
    }
    let starts = |span: Span| match span.sense {
        Sense::Differential => vec![span.range.start],
        Sense::Units => span.parts.iter().map(|part| part.start).collect(),
        _ => Vec::new(),
    };
    let is_apart =
        |&at: &usize| at > 0 && may_start(&items[at]) && !matches!(items[at - 1], Math::Operator(_) | Math::Space);
    Context::default().meaning_of(&Math::Space).spans(items).into_iter().flat_map(starts).filter(is_apart).collect()
}

/// The base of scripts, in braces where they would otherwise go to a part of it.
fn nucleus(base: &Math) -> String {
    match base {
        Math::Row(_) | Math::Scripts { .. } | Math::Limits { .. } | Math::Space | Math::Operator('′') => {
            format!("{{{}}}", latex(base))
        }
        _ => latex(base),
    }
}

fn scripts(below: &Option<Box<Math>>, above: &Option<Box<Math>>) -> String {
    let script = |sign: char, math: &Math| match math {
        Math::Table { rows, .. } => {
            let lines: Vec<String> = rows.iter().map(|cells| row(cells)).collect();
            format!("{sign}{{\\substack{{{}}}}}", rows_of(lines))
        }
        _ => match latex(math) {
            text if text.len() == 1 => format!("{sign}{text}"),
            text if math.any(&|part| matches!(part, Math::Text(_))) => format!("{sign}{{{text}}}"),
            text => format!("{sign}{{{}}}", joined(text.split(' ').map(String::from))),
        },
    };
    let below = below.as_deref().map(|below| script('_', below)).unwrap_or_default();
    match above.as_deref() {
        Some(above) if !above.items().is_empty() && above.items().iter().all(|item| *item == Math::Operator('′')) => {
            "'".repeat(above.items().len()) + &below
        }
        Some(above) => below + &script('^', above),
        None => below,
    }
}

fn limits(base: &Math, below: &Option<Box<Math>>, above: &Option<Box<Math>>) -> String {
    match base {
        Math::Operator(sign) if "∫∮∬∭".contains(*sign) => {
            format!("{}\\limits{}", symbol(*sign), scripts(below, above))
        }
        Math::Operator(sign) if Role::of(*sign) == Role::Large => symbol(*sign) + &scripts(below, above),
        Math::Function(name)
            if FUNCTIONS_WITH_LIMITS.contains(&name.as_str()) && LATEX_FUNCTIONS.contains(&name.as_str()) =>
        {
            latex(base) + &scripts(below, above)
        }
        Math::Function(name) => {
            format!("\\operatorname*{{{}}}{}", joined(name.chars().map(symbol)), scripts(below, above))
        }
        Math::Accent { mark: '⏞' | '⏟', .. } => latex(base) + &scripts(below, above),
        _ => [("under", below), ("over", above)].into_iter().fold(latex(base), |inside, (side, part)| match part {
            Some(part) => format!("\\{side}set{{{}}}{{{inside}}}", latex(part)),
            None => inside,
        }),
    }
}

fn accent(mark: char, is_wide: bool) -> &'static str {
    match (mark, is_wide) {
        ('¯', true) => "\\overline",
        ('ˆ', true) => "\\widehat",
        ('˜', true) => "\\widetilde",
        ('→', true) => "\\overrightarrow",
        ('→', false) => "\\vec",
        ('←', _) => "\\overleftarrow",
        ('↔', _) => "\\overleftrightarrow",
        ('⌢', _) => "\\overset{\\frown}",
        ('_', _) => "\\underline",
        _ => Symbol::of(mark).map_or("\\overline", |symbol| symbol.latex),
    }
}

fn fenced(open: Option<char>, body: &Math, close: Option<char>) -> String {
    let pair: String = open.into_iter().chain(close).collect();
    match (body, pair.as_str()) {
        (Math::Fraction { above, below, line: None }, "()") => {
            return format!("\\binom{{{}}}{{{}}}", latex(above), latex(below));
        }
        (Math::Table { rows, .. }, "{") if open.is_some() && rows.iter().all(|row| row.len() <= 2) => {
            return table(rows, Alignment::Left, Some("cases"));
        }
        (Math::Table { rows, alignment: Alignment::Centre }, _)
            if rows.iter().all(|row| row.len() <= MATRIX_COLUMNS) =>
        {
            let names = [("()", "pmatrix"), ("[]", "bmatrix"), ("{}", "Bmatrix"), ("||", "vmatrix"), ("‖‖", "Vmatrix")];
            if let Some((_, name)) = names.iter().find(|(fences, _)| *fences == pair) {
                return table(rows, Alignment::Centre, Some(name));
            }
        }
        _ => {}
    }
    let can_grow = pair.chars().all(|fence| "()[]{}⟨⟩⌊⌋⌈⌉|‖".contains(fence));
    let fence = |command: &str, fence: Option<char>| match is_tall(body) && can_grow {
        true => format!("{command}{}", fence.map_or(".".to_string(), symbol)),
        false => fence.map(symbol).unwrap_or_default(),
    };
    joined([fence("\\left", open), latex(body), fence("\\right", close)])
}

/// The most that amsmath's matrices take.
const MATRIX_COLUMNS: usize = 10;

fn table(rows: &[Vec<Math>], alignment: Alignment, environment: Option<&str>) -> String {
    let body = rows_of(rows.iter().map(|cells| cells.iter().map(latex).collect::<Vec<_>>().join(" & ")).collect());
    match environment {
        Some(name) => format!("\\begin{{{name}}} {body} \\end{{{name}}}"),
        None => {
            let column = if alignment == Alignment::Left { "l" } else { "c" };
            let columns = column.repeat(rows.iter().map(Vec::len).max().unwrap_or(0).max(1));
            format!("\\begin{{array}}{{{columns}}} {body} \\end{{array}}")
        }
    }
}

/// After `\\`, LaTeX would take a bracket or a star as an option.
fn rows_of(lines: Vec<String>) -> String {
    let guarded = |line: String| if line.starts_with(['[', '*']) { format!("{{}}{line}") } else { line };
    lines.into_iter().map(guarded).collect::<Vec<_>>().join(" \\\\ ")
}
