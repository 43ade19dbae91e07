//! Reading a formula typed in LaTeX. Whatever the tree cannot hold becomes a gap, and is named.

use mathlift_document::{Alignment, BlankShape, Enclosure, Face, FractionLine, Math, SpatialRow};
use mathlift_symbols::Symbol;
use ratex_parser::ParseNode;
use ratex_parser::parse_node::{AlignSpec, AlignType, Measurement, StyleStr};

use crate::depth::{DEEPEST_FORMULA, depth};
use crate::read_mathml::{UNREAD, assemble, ems};
use crate::spaced_digits;
use crate::vulgar::vulgar_fraction;
use crate::{blanks, columns, enclosures, packages, spatial, with_coded_characters};

/// Takes the place of an unknown command when the formula is parsed again.
const UNKNOWN_MARK: &str = r"\text{\verb|?|}";
const MOST_UNKNOWN: usize = 20;
const LONGEST: usize = 100_000;
/// In ems. A shorter rule is a dash or a mark, and a taller one a square.
const SHORTEST_BLANK: f32 = 0.9;
const THICKEST_BLANK: f32 = 0.25;

const ACCENTS: [(&str, char); 18] = [
    (r"\hat", 'ˆ'),
    (r"\widehat", 'ˆ'),
    (r"\tilde", '˜'),
    (r"\widetilde", '˜'),
    (r"\bar", '¯'),
    (r"\dot", '˙'),
    (r"\ddot", '¨'),
    (r"\check", 'ˇ'),
    (r"\widecheck", 'ˇ'),
    (r"\breve", '˘'),
    (r"\acute", '´'),
    (r"\grave", '`'),
    (r"\mathring", '˚'),
    (r"\vec", '→'),
    (r"\overrightarrow", '→'),
    (r"\overleftarrow", '←'),
    (r"\overleftrightarrow", '↔'),
    (r"\overgroup", '⌢'),
];
/// Commands that the parser lacks, and what to give it instead.
const SYNONYMS: [(&str, &str); 9] = [
    (r"\mbox", r"\text"),
    (r"\textsc", r"\text"),
    (r"\mathds", r"\mathbb"),
    (r"\overarc", r"\overgroup"),
    (r"\wideparen", r"\overgroup"),
    (r"\nicefrac", r"\frac"),
    (r"\textbackslash", r"\backslash"),
    (r"\allowbreak", ""),
    (r"\protect", ""),
];

#[derive(Debug, thiserror::Error)]
#[error("it is not valid LaTeX: {0}")]
pub struct LatexError(String);

pub struct TypedFormula {
    pub math: Math,
    /// The commands that left gaps in it.
    pub unknown: Vec<String>,
}

/// `source` is without the signs that open and close math mode.
pub fn read_latex(source: &str) -> Result<TypedFormula, LatexError> {
    if source.len() > LONGEST {
        return Err(LatexError("the formula is too long".to_string()));
    }
    let mut source =
        SYNONYMS.iter().fold(spaced_digits::with_thousands(&packages::rewritten(source)), |source, (name, instead)| {
            replaced(&source, name, instead)
        });
    let mut reader = Reader { unknown: Vec::new(), is_in_columns: false };
    let nodes = loop {
        match ratex_parser::parse(&source) {
            Ok(nodes) => break nodes,
            Err(error) => match error.message.strip_prefix("Undefined control sequence: ") {
                Some(name) if reader.unknown.len() < MOST_UNKNOWN => {
                    source = replaced(&source, name, UNKNOWN_MARK);
                    reader.unknown.push(name.to_string());
                }
                _ => return Err(LatexError(error.message)),
            },
        }
    };
    let mut math = reader.row(&nodes, Face::Italic);
    if depth(&math) > DEEPEST_FORMULA {
        return Err(LatexError("the formula is nested too deeply".to_string()));
    }
    blanks::find_blanks(&mut math);
    Ok(TypedFormula { math, unknown: reader.unknown })
}

/// Leaves alone the commands whose names only start with `name`.
fn replaced(source: &str, name: &str, instead: &str) -> String {
    let mut parts = source.split(name);
    let first = parts.next().unwrap_or_default().to_string();
    let is_longer =
        |rest: &str| name.ends_with(char::is_alphabetic) && rest.starts_with(|next: char| next.is_ascii_alphabetic());
    parts.fold(first, |done, rest| done + if is_longer(rest) { name } else { instead } + rest)
}

struct Reader {
    unknown: Vec<String>,
    /// It reads what may be arithmetic in columns, where phantom digits count.
    is_in_columns: bool,
}

impl Reader {
    fn gap(&mut self, name: &str) -> Math {
        self.unknown.push(name.to_string());
        Math::Gap
    }

    fn row(&mut self, nodes: &[ParseNode], face: Face) -> Math {
        assemble(self.items(nodes, face))
    }

    fn one(&mut self, node: &ParseNode, face: Face) -> Math {
        self.row(std::slice::from_ref(node), face)
    }

    fn items(&mut self, nodes: &[ParseNode], face: Face) -> Vec<Math> {
        let mut items: Vec<Math> = Vec::new();
        let with_blanks = |(at, node): (usize, &ParseNode)| match self.node(node, face) {
            _ if is_missing_operand(&nodes[at.saturating_sub(1)..]) && at > 0 => vec![Math::Blank(BlankShape::Line)],
            nothing if nothing.is_empty() => spaced_digits::blank(node).into_iter().collect(),
            items => items,
        };
        for item in nodes.iter().enumerate().flat_map(with_blanks) {
            match (&mut items[..], item) {
                // The parser gives a number one character at a time.
                ([.., Math::Number(earlier)], Math::Number(digit)) => *earlier += &digit,
                ([.., last @ Math::Number(_)], Math::Scripts { base, below, above })
                    if matches!(*base, Math::Number(_)) =>
                {
                    *last = Math::Scripts { base: Math::Number(last.symbols() + &base.symbols()).into(), below, above };
                }
                ([.., Math::Operator(stroke @ '\u{338}')], Math::Operator(sign)) => {
                    match unicode_normalization::char::compose(sign, *stroke) {
                        Some(negated) => *stroke = negated,
                        None => items.push(Math::Operator(sign)),
                    }
                }
                ([.., Math::Space], Math::Space) => {}
                (_, Math::Number(blank)) if blank.trim().is_empty() => {}
                (_, item) => items.push(item),
            }
        }
        let lone_comma = Math::Number(",".into());
        spaced_digits::parted(items)
            .into_iter()
            .map(|item| if item == lone_comma { Math::Operator(',') } else { item })
            .collect()
    }

    fn node(&mut self, node: &ParseNode, face: Face) -> Vec<Math> {
        let math = match node {
            ParseNode::MathOrd { text, .. } | ParseNode::TextOrd { text, .. } | ParseNode::Atom { text, .. } => {
                self.token(text, face)
            }
            ParseNode::Op { name: Some(name), symbol: true, .. } => self.token(name, face),
            ParseNode::Op { name: Some(name), .. } => Math::Function(name.trim_start_matches('\\').into()),
            ParseNode::OperatorName { body, .. } => match self.row(body, face) {
                marked @ (Math::Accent { .. } | Math::Limits { .. }) => marked,
                name => Math::Function(name.symbols()),
            },
            ParseNode::DelimSizing { delim, .. } | ParseNode::Middle { delim, .. } => {
                return fence(delim).map(Math::Operator).into_iter().collect();
            }
            // A group is the base of its scripts, and a comma in one is a decimal sign.
            ParseNode::OrdGroup { body, .. } => match &self.items(body, face)[..] {
                [Math::Operator(',')] => Math::Number(",".into()),
                [Math::Identifier(_, Face::Roman), _, ..] if face == Face::Roman => {
                    return named(self.items(body, face));
                }
                items => return items.to_vec(),
            },
            ParseNode::Styling { body, .. }
            | ParseNode::Sizing { body, .. }
            | ParseNode::MClass { body, .. }
            | ParseNode::Color { body, .. }
            | ParseNode::Pmb { body, .. }
            | ParseNode::HBox { body, .. }
            | ParseNode::Href { body, .. }
            | ParseNode::Html { body, .. }
            | ParseNode::Op { body: Some(body), .. }
            | ParseNode::MathChoice { text: body, .. }
            | ParseNode::HtmlMathMl { mathml: body, .. } => return self.items(body, face),
            ParseNode::Smash { body, .. }
            | ParseNode::Lap { body, .. }
            | ParseNode::RaiseBox { body, .. }
            | ParseNode::VCenter { body, .. } => return self.node(body, face),
            ParseNode::Enclose { label, body, .. } if let Some(by) = enclosure(label) => {
                enclosures::enclosed(self.one(body, face), by)
            }
            ParseNode::Enclose { label, body, .. } if label.contains("box") => return self.node(body, face),
            ParseNode::Kern { dimension, .. } if dimension.unit == "em" && dimension.number >= 0.9 => Math::Space,
            ParseNode::Cr { .. } => Math::Space,
            ParseNode::Rule { width, height, .. } if is_blank_rule(width, height) => Math::Blank(BlankShape::Line),
            ParseNode::Phantom { body, .. } if self.is_in_columns => {
                let digits = self.row(body, face).symbols();
                return digits.chars().filter(|sign| !"() ".contains(*sign)).map(|_| columns::PHANTOM).collect();
            }
            ParseNode::Accent { label, base, .. } if label == r"\textcircled" => {
                enclosures::enclosed(self.one(base, face), Enclosure::Circle)
            }
            ParseNode::Array { .. } if let Some(work) = self.in_columns(node, face) => work,
            ParseNode::SpacingNode { .. }
            | ParseNode::Kern { .. }
            | ParseNode::Internal { .. }
            | ParseNode::Phantom { .. }
            | ParseNode::VPhantom { .. }
            | ParseNode::NoNumber { .. }
            | ParseNode::Rule { .. } => return Vec::new(),
            ParseNode::SupSub { base, sub, sup, .. } => {
                let has_limits = matches!(
                    base.as_deref(),
                    Some(
                        ParseNode::Op { limits: true, .. }
                            | ParseNode::OperatorName { always_handle_sup_sub: true, .. }
                            | ParseNode::HorizBrace { .. }
                    )
                );
                let [base, below, above] =
                    [base, sub, sup].map(|part| part.as_deref().map(|part| self.one(part, face)));
                match (base.unwrap_or(Math::Row(Vec::new())), below, above) {
                    (base, None, Some(Math::Operator('⌢'))) if has_limits => enclosures::accent(base, '⌢'),
                    (base, below, above) if has_limits => Math::limits(base, below, above),
                    (base, below, above) => Math::scripts(base, below, above),
                }
            }
            ParseNode::GenFrac { numer, denom, has_bar_line, left_delim, right_delim, .. } => {
                let body = Math::Fraction {
                    above: self.one(numer, face).into(),
                    below: self.one(denom, face).into(),
                    line: has_bar_line.then_some(FractionLine::Level),
                };
                fenced(left_delim.as_deref().unwrap_or("."), body, right_delim.as_deref().unwrap_or("."))
            }
            ParseNode::LeftRight { body, left, right, .. } => fenced(left, self.row(body, face), right),
            ParseNode::Sqrt { body, index, .. } => Math::Radical {
                radicand: self.one(body, face).into(),
                index: index.as_deref().map(|index| self.one(index, face).into()),
            },
            ParseNode::Accent { label, base, .. } => match ACCENTS.iter().find(|(name, _)| name == label) {
                Some((_, mark)) => self.accent(base, *mark, face),
                None => Math::limits(self.one(base, face), None, Some(self.gap(label))),
            },
            ParseNode::AccentUnder { label, base, .. } => {
                Math::limits(self.one(base, face), Some(self.token(&label.replace("under", ""), face)), None)
            }
            ParseNode::Overline { body, .. } => self.accent(body, '¯', face),
            ParseNode::Underline { body, .. } => self.accent(body, '_', face),
            ParseNode::HorizBrace { is_over, base, .. } => self.accent(base, if *is_over { '⏞' } else { '⏟' }, face),
            ParseNode::XArrow { label, body, below, .. } => {
                let [below, above] = [below.as_deref(), Some(body)]
                    .map(|part| part.map(|part| self.one(part, face)).filter(|part| !part.items().is_empty()));
                Math::limits(self.token(&label.replacen('x', "", 1), face), below, above)
            }
            ParseNode::Font { font, body, .. } => return self.node(body, named_face(font)),
            ParseNode::Text { body, .. } => return self.text(body),
            ParseNode::Verb { .. } => Math::Gap,
            ParseNode::Array { body, col_separation_type, cols, hlines_before_row, .. } => {
                let is_aligned = col_separation_type.as_deref().is_some_and(|kind| kind.starts_with("align"));
                let is_left = is_aligned || cols.iter().flatten().any(|column| column.align.as_deref() == Some("l"));
                let mut row = |cells: &Vec<ParseNode>| {
                    if is_aligned {
                        // Each pair of columns is one equation.
                        cells.chunks(2).map(|pair| self.row(pair, face)).collect()
                    } else {
                        cells.iter().map(|cell| self.one(cell, face)).collect()
                    }
                };
                let rows: Vec<Vec<Math>> = body.iter().map(&mut row).collect();
                let work_row = |(at, cells): (usize, &Vec<Math>)| SpatialRow {
                    cells: cells.clone(),
                    is_carries: body[at].iter().any(is_small),
                    has_rule_below: hlines_before_row.get(at + 1).is_some_and(|rules| !rules.is_empty()),
                };
                let (bars, is_flush_right) = column_layout(cols.as_deref().unwrap_or_default());
                match spatial::recognised(rows.iter().enumerate().map(work_row).collect(), bars, is_flush_right) {
                    Some(work) if !is_aligned => Math::Spatial(work),
                    _ => Math::Table { rows, alignment: if is_left { Alignment::Left } else { Alignment::Centre } },
                }
            }
            ParseNode::Enclose { label, body, .. } => Math::Row(vec![self.one(body, face), self.gap(label)]),
            other => self.gap(other.type_name()),
        };
        vec![math]
    }

    /// The arithmetic that an array of one column shows, if that is flush right.
    fn in_columns(&mut self, array: &ParseNode, face: Face) -> Option<Math> {
        let ParseNode::Array { body, cols, hlines_before_row, .. } = array else { return None };
        if self.is_in_columns || !column_layout(cols.as_deref()?).1 || body.iter().any(|cells| cells.len() > 1) {
            return None;
        }
        let mut reader = Reader { unknown: Vec::new(), is_in_columns: true };
        let row = |(at, cells): (usize, &Vec<ParseNode>)| SpatialRow {
            cells: vec![reader.row(cells, face)],
            is_carries: cells.iter().any(is_small),
            has_rule_below: hlines_before_row.get(at + 1).is_some_and(|rules| !rules.is_empty()),
        };
        let work = columns::worked(body.iter().enumerate().map(row).collect())?;
        self.unknown.append(&mut reader.unknown);
        Some(Math::Spatial(work))
    }

    fn accent(&mut self, base: &ParseNode, mark: char, face: Face) -> Math {
        enclosures::accent(self.one(base, face), mark)
    }

    fn token(&mut self, name: &str, face: Face) -> Math {
        match symbol(name) {
            None => self.gap(name),
            Some(digit @ '0'..='9') if face == Face::BoldItalic => Math::Identifier(digit.into(), Face::Bold),
            Some(digit @ '0'..='9') if matches!(face, Face::Bold | Face::Blackboard) => {
                Math::Identifier(digit.into(), face)
            }
            Some(digit @ '0'..='9') => Math::Number(digit.into()),
            Some(sign @ ('∞' | '∅' | '∂' | '∇')) => Math::Identifier(sign.into(), Face::Roman),
            Some(capital @ 'Α'..='Ω') if face == Face::Italic => Math::Identifier(capital.into(), Face::Roman),
            Some(letter) if letter.is_alphabetic() => Math::Identifier(letter.into(), face),
            Some('-') => Math::Operator('−'),
            Some(sign) => vulgar_fraction(sign).unwrap_or(Math::Operator(sign)),
        }
    }

    /// Words, and the formulas among them.
    fn text(&mut self, nodes: &[ParseNode]) -> Vec<Math> {
        let piece = |node: &ParseNode| match node {
            ParseNode::SpacingNode { .. } | ParseNode::Kern { .. } => vec![Math::Text(" ".into())],
            ParseNode::TextOrd { text, .. } | ParseNode::Atom { text, .. } | ParseNode::MathOrd { text, .. } => {
                vec![Math::Text(symbol(text).map_or(text.clone(), String::from))]
            }
            ParseNode::OrdGroup { body, .. } | ParseNode::Text { body, .. } => self.text(body),
            ParseNode::Accent { label, base, .. } if label != r"\textcircled" => {
                match (crate::accented(label, &self.one(base, Face::Roman).symbols()), label) {
                    (Some(letter), _) => vec![Math::Text(letter)],
                    (None, label) => vec![self.gap(label)],
                }
            }
            other => self.node(other, Face::Italic),
        };
        let mut items: Vec<Math> = nodes.iter().flat_map(piece).collect();
        items.dedup_by(|next, last| match (last, next) {
            (Math::Text(last), Math::Text(next)) => {
                *last += next;
                true
            }
            _ => false,
        });
        for item in &mut items {
            match item {
                Math::Text(text) if text == UNREAD => *item = Math::Gap,
                Math::Text(text) => *text = with_coded_characters(text),
                _ => {}
            }
        }
        items
    }
}

/// Whether the second node is the empty room in "3 +   = 7".
fn is_missing_operand(nodes: &[ParseNode]) -> bool {
    let [ParseNode::Atom { text: before, .. }, room, ParseNode::Atom { text: after, .. }, ..] = nodes else {
        return false;
    };
    let is_room = match room {
        ParseNode::Kern { dimension: Measurement { number, unit }, .. } => {
            ems(&format!("{number}{unit}")) >= Some(SHORTEST_BLANK)
        }
        other => matches!(other, ParseNode::Phantom { .. }),
    };
    is_room && after == "=" && ["+", "-", r"\times", r"\div", r"\cdot"].contains(&before.as_str())
}

fn is_blank_rule(width: &Measurement, height: &Measurement) -> bool {
    let [width, height] =
        [width, height].map(|length| ems(&format!("{}{}", length.number, length.unit)).unwrap_or(0.0));
    width >= SHORTEST_BLANK && height > 0.0 && height <= THICKEST_BLANK
}

fn enclosure(command: &str) -> Option<Enclosure> {
    match command {
        r"\fbox" | r"\fcolorbox" => Some(Enclosure::Box),
        r"\cancel" | r"\bcancel" | r"\xcancel" | r"\sout" => Some(Enclosure::Strike),
        _ => None,
    }
}

/// The columns of an array that have a rule before them, and whether all are flush right.
fn column_layout(specification: &[AlignSpec]) -> (Vec<usize>, bool) {
    let (mut bars, mut columns, mut is_flush_right) = (Vec::new(), 0, !specification.is_empty());
    for part in specification {
        match part.align_type {
            AlignType::Separator => bars.push(columns),
            AlignType::Align => {
                columns += 1;
                is_flush_right &= part.align.as_deref() == Some("r");
            }
        }
    }
    bars.dedup();
    (bars, is_flush_right)
}

/// Whether a cell is set in the size of a script, as carried digits are.
fn is_small(cell: &ParseNode) -> bool {
    match cell {
        ParseNode::Styling { style: StyleStr::Script | StyleStr::Scriptscript, .. } => true,
        ParseNode::Styling { body, .. } | ParseNode::OrdGroup { body, .. } => {
            matches!(&body[..], [only] if is_small(only))
        }
        _ => false,
    }
}

/// Upright letters in one group spell a name.
fn named(items: Vec<Math>) -> Vec<Math> {
    let is_letter = |item: &Math| matches!(item, Math::Identifier(letter, Face::Roman) if letter.is_ascii());
    let runs = items.chunk_by(|a, b| is_letter(a) && is_letter(b));
    runs.map(|run| if run.len() > 1 { Math::Function(Math::Row(run.to_vec()).symbols()) } else { run[0].clone() })
        .collect()
}

fn symbol(name: &str) -> Option<char> {
    let listed = || Symbol::named(name).map(|symbol| symbol.character);
    let of_parser = || ratex_font::get_math_symbol(name).or_else(|| ratex_font::get_text_symbol(name))?.codepoint;
    match name {
        r"\@not" => Some('\u{338}'),
        "*" => Some('∗'),
        r"\bigcirc" => Some('○'),
        r"\@ulcorner" | r"\@urcorner" | r"\@llcorner" | r"\@lrcorner" => symbol(&name.replace('@', "")),
        _ => name.parse().ok().or_else(listed).or_else(of_parser),
    }
}

fn fence(name: &str) -> Option<char> {
    match name {
        "." => None,
        "<" => Some('⟨'),
        ">" => Some('⟩'),
        _ => symbol(name),
    }
}

fn fenced(open: &str, body: Math, close: &str) -> Math {
    match (fence(open), fence(close)) {
        (None, None) => body,
        (open, close) => Math::Fenced { open, body: body.into(), close },
    }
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
