//! One formula typed in LaTeX, as a tree. Whatever the tree cannot hold is refused, not left out.

use anyhow::{Context, Result, anyhow, bail};
use mathlift_document::{Alignment, Face, Math};
use ratex_parser::ParseNode;

const ACCENTS: [(&str, char); 14] = [
    (r"\hat", 'ˆ'),
    (r"\widehat", 'ˆ'),
    (r"\tilde", '˜'),
    (r"\widetilde", '˜'),
    (r"\bar", '¯'),
    (r"\dot", '˙'),
    (r"\ddot", '¨'),
    (r"\check", 'ˇ'),
    (r"\breve", '˘'),
    (r"\acute", '´'),
    (r"\grave", '`'),
    (r"\mathring", '˚'),
    (r"\vec", '→'),
    (r"\overrightarrow", '→'),
];

pub fn math(source: &str) -> Result<Math> {
    let nodes = ratex_parser::parse(source.trim().trim_matches('$'))
        .map_err(|error| anyhow!("it is not valid LaTeX: {error}"))?;
    row(&nodes, Face::Italic)
}

fn row(nodes: &[ParseNode], face: Face) -> Result<Math> {
    let mut items: Vec<Math> = Vec::new();
    for node in nodes {
        let item = self::node(node, face)?;
        // The parser gives a number one character at a time.
        match (&mut items[..], item) {
            (_, Math::Row(inner)) if inner.is_empty() => {}
            ([.., Math::Number(earlier)], Math::Number(digit)) => *earlier += &digit,
            ([.., Math::Number(earlier), Math::Operator('.')], Math::Number(digit)) => {
                *earlier += &format!(".{digit}");
                items.pop();
            }
            ([.., last @ Math::Number(_)], Math::Scripts { base, below, above })
                if matches!(*base, Math::Number(_)) =>
            {
                *last = Math::Scripts { base: Math::Number(last.symbols() + &base.symbols()).into(), below, above };
            }
            (_, item) => items.push(item),
        }
    }
    Ok(Math::row(items))
}

fn node(node: &ParseNode, face: Face) -> Result<Math> {
    let part = |inner: &ParseNode| self::node(inner, face);
    let optional = |inner: &Option<Box<ParseNode>>| inner.as_deref().map(part).transpose();
    let accent = |base: &ParseNode, mark| anyhow::Ok(Math::Accent { base: part(base)?.into(), mark });
    Ok(match node {
        ParseNode::MathOrd { text, .. } | ParseNode::TextOrd { text, .. } | ParseNode::Atom { text, .. } => {
            match symbol(text)? {
                digit @ '0'..='9' => Math::Number(digit.into()),
                letter if letter.is_alphabetic() || "∞∅".contains(letter) => Math::Identifier(letter.into(), face),
                '-' => Math::Operator('−'),
                sign => Math::Operator(sign),
            }
        }
        ParseNode::Op { name: Some(name), symbol: true, .. } => Math::Operator(symbol(name)?),
        ParseNode::Op { name: Some(name), .. } => Math::Function(name.trim_start_matches('\\').into()),
        ParseNode::OperatorName { body, .. } => Math::Function(row(body, face)?.symbols()),
        ParseNode::DelimSizing { delim, .. } | ParseNode::Middle { delim, .. } => {
            Math::row(fence(delim)?.map(Math::Operator).into_iter().collect())
        }
        ParseNode::OrdGroup { body, .. }
        | ParseNode::Styling { body, .. }
        | ParseNode::Sizing { body, .. }
        | ParseNode::MClass { body, .. }
        | ParseNode::Color { body, .. }
        | ParseNode::Op { body: Some(body), .. }
        | ParseNode::MathChoice { text: body, .. }
        | ParseNode::HtmlMathMl { mathml: body, .. } => row(body, face)?,
        ParseNode::SpacingNode { .. } | ParseNode::Kern { .. } | ParseNode::Internal { .. } => Math::Row(Vec::new()),
        ParseNode::SupSub { base, sub, sup, .. } => {
            let has_limits =
                matches!(base.as_deref(), Some(ParseNode::Op { limits: true, .. } | ParseNode::HorizBrace { .. }));
            let attach = if has_limits { Math::limits } else { Math::scripts };
            attach(optional(base)?.unwrap_or(Math::Row(Vec::new())), optional(sub)?, optional(sup)?)
        }
        ParseNode::GenFrac { numer, denom, has_bar_line, left_delim, right_delim, .. } => {
            let body = Math::Fraction { above: part(numer)?.into(), below: part(denom)?.into(), ruled: *has_bar_line };
            fenced(left_delim.as_deref().unwrap_or("."), body, right_delim.as_deref().unwrap_or("."))?
        }
        ParseNode::LeftRight { body, left, right, .. } => fenced(left, row(body, face)?, right)?,
        ParseNode::Sqrt { body, index, .. } => {
            Math::Radical { radicand: part(body)?.into(), index: optional(index)?.map(Box::new) }
        }
        ParseNode::Accent { label, base, .. } => accent(
            base,
            ACCENTS.iter().find(|(name, _)| name == label).with_context(|| format!("{label} is not supported"))?.1,
        )?,
        ParseNode::Overline { body, .. } => accent(body, '¯')?,
        ParseNode::Underline { body, .. } => accent(body, '_')?,
        ParseNode::HorizBrace { is_over, base, .. } => accent(base, if *is_over { '⏞' } else { '⏟' })?,
        ParseNode::Font { font, body, .. } => match self::node(body, named_face(font))? {
            Math::Row(items)
                if items.len() > 2 && items.iter().all(|item| matches!(item, Math::Identifier(_, Face::Roman))) =>
            {
                Math::Function(Math::Row(items).symbols())
            }
            other => other,
        },
        ParseNode::Text { body, .. } => {
            let text = |inner: &ParseNode| match inner {
                ParseNode::SpacingNode { .. } => Ok(" ".to_string()),
                other => Ok(part(other)?.symbols()),
            };
            Math::Text(body.iter().map(text).collect::<Result<_>>()?)
        }
        ParseNode::Array { body, .. } => {
            let rows = body.iter().map(|cells| cells.iter().map(part).collect()).collect::<Result<_>>()?;
            Math::Table { rows, alignment: Alignment::Centre }
        }
        other => bail!("LaTeX of the kind \"{}\" is not supported", other.type_name()),
    })
}

fn symbol(name: &str) -> Result<char> {
    let listed = || mathlift_symbols::Symbol::named(name).map(|symbol| symbol.character);
    name.parse()
        .ok()
        .or_else(listed)
        .or_else(|| ratex_font::get_math_symbol(name)?.codepoint)
        .with_context(|| format!("{name} is not supported"))
}

fn fence(name: &str) -> Result<Option<char>> {
    (name != ".").then(|| symbol(name)).transpose()
}

fn fenced(open: &str, body: Math, close: &str) -> Result<Math> {
    Ok(match (fence(open)?, fence(close)?) {
        (None, None) => body,
        (open, close) => Math::Fenced { open, body: body.into(), close },
    })
}

fn named_face(font: &str) -> Face {
    match font {
        "mathbb" => Face::Blackboard,
        "mathcal" | "mathscr" => Face::Script,
        "mathfrak" => Face::Fraktur,
        "mathbf" => Face::Bold,
        "boldsymbol" => Face::BoldItalic,
        "mathsf" => Face::Sans,
        "mathtt" => Face::Typewriter,
        "mathrm" => Face::Roman,
        _ => Face::Italic,
    }
}
