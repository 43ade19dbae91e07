//! The paragraphs of DrawingML, as on slides and in charts and diagrams.

use mathlift_document::{Block, Inline, Level, Style};
use mathlift_encodings::Encoding;
use mathlift_equations::native;
use mathlift_package::office::OfficeNode;
use roxmltree::Node;

use crate::outline::{Entry, Head, Series, bullet, count_in, nest};
use crate::pieces::{self, Piece, push_text};

pub const LEVELS: usize = 9;
/// In points. Levels need only be told apart.
const LEVEL_STEP: f32 = 36.0;

#[derive(Clone, PartialEq)]
pub enum Bullet {
    None,
    Sign(char),
    /// A scheme such as `alphaLcParenR`, and its first count.
    Counted(String, i64),
}

/// For each level, where it is set.
pub type Bullets = [Option<Bullet>; LEVELS];

impl Bullet {
    fn of(properties: Node) -> Option<Bullet> {
        let font = properties.child("buFont").and_then(|font| Encoding::named(font.get("typeface")?));
        properties.elements().find_map(|own| match own.name() {
            "buNone" => Some(Bullet::None),
            "buBlip" => Some(Bullet::Sign('•')),
            "buChar" => Some(Bullet::Sign(Encoding::shown(font, own.get("char")?.chars().next()?))),
            "buAutoNum" => {
                Some(Bullet::Counted(own.get("type")?.to_string(), own.number::<u16>("startAt").unwrap_or(1).into()))
            }
            _ => None,
        })
    }
}

/// Those of a list style, and where it has none those that it inherits.
pub fn bullets(style: Option<Node>, inherited: &Bullets) -> Bullets {
    std::array::from_fn(|level| {
        let own = style.and_then(|style| style.child(&format!("lvl{}pPr", level + 1)));
        own.and_then(Bullet::of).or_else(|| inherited[level].clone())
    })
}

/// From a `txBody`.
pub fn blocks(body: Node, inherited: &Bullets) -> Vec<Block> {
    blocks_without(body, inherited, &|_| false)
}

/// The same, but for the runs that are hidden.
pub fn blocks_without(body: Node, inherited: &Bullets, is_hidden: &dyn Fn(Node) -> bool) -> Vec<Block> {
    let usual = bullets(body.child("lstStyle"), inherited);
    let (mut entries, mut counts): (Vec<Entry>, Vec<(Bullet, i64)>) = (Vec::new(), Vec::new());
    for paragraph in body.children_named("p") {
        let (own, content) = (paragraph.child("pPr"), pieces(paragraph, is_hidden));
        if content.iter().all(Piece::is_space) {
            continue;
        }
        let level = own.and_then(|own| own.number::<usize>("lvl")).unwrap_or(0).min(LEVELS - 1);
        let is_display =
            content.iter().all(|piece| piece.is_space() || matches!(piece, Piece::Equation { is_display: true, .. }));
        let sign = own.and_then(Bullet::of).or_else(|| usual[level].clone()).unwrap_or(Bullet::None);
        // PowerPoint shows no bullet before a displayed equation.
        let sign = if is_display && matches!(sign, Bullet::Sign(_)) { Bullet::None } else { sign };
        counts.resize(level + 1, (Bullet::None, 0));
        counts[level] = (sign.clone(), if counts[level].0 == sign { counts[level].1 + 1 } else { 0 });
        let head = |label, scheme| Head { label, series: Series { list: 0, level: level as u8, scheme, kind: None } };
        let head = match sign {
            Bullet::None => None,
            Bullet::Sign(sign) => Some(head(bullet(sign), None)),
            Bullet::Counted(name, first) => {
                let (label, scheme) = numbered(&name, first + counts[level].1);
                Some(head(Inline::words(&label), Some(scheme)))
            }
        };
        let blocks = pieces::blocks(content, head.is_some());
        entries.push(match head {
            None if is_display => Entry::within(blocks),
            _ => Entry { blocks, indent: LEVEL_STEP * (level + usize::from(head.is_some())) as f32, head },
        });
    }
    nest(entries)
}

fn numbered(name: &str, count: i64) -> (String, char) {
    let schemes = [("alphaLc", 'a'), ("alphaUc", 'A'), ("romanLc", 'i'), ("romanUc", 'I')];
    let scheme = schemes.iter().find(|(start, _)| name.starts_with(start)).map_or('1', |(_, scheme)| *scheme);
    let forms = [("ParenBoth", "(", ")"), ("ParenR", "", ")"), ("Period", "", ".")];
    let (before, after) =
        forms.iter().find(|(end, ..)| name.ends_with(end)).map_or(("", ""), |(_, before, after)| (*before, *after));
    (format!("{before}{}{after}", count_in(scheme, count)), scheme)
}

/// All of a `txBody` as running text.
pub fn line(body: Node) -> Vec<Inline> {
    pieces::inlines(
        body.children_named("p")
            .flat_map(|paragraph| pieces(paragraph, &|_| false).into_iter().chain([Piece::LineBreak]))
            .collect(),
    )
}

fn pieces(paragraph: Node, is_hidden: &dyn Fn(Node) -> bool) -> Vec<Piece> {
    let mut pieces = Vec::new();
    for child in paragraph.elements() {
        match child.name() {
            "r" if is_hidden(child) => {}
            "r" | "fld" => run(child, &mut pieces),
            "br" => pieces.push(Piece::LineBreak),
            "m" | "oMath" | "oMathPara" => {
                for math in child.descendants().filter(|node| node.name() == "oMath") {
                    let is_display = math.parent().is_some_and(|parent| parent.name() == "oMathPara");
                    pieces.push(Piece::Equation { equation: native::read(math, is_hidden), is_display });
                }
            }
            _ => {}
        }
    }
    pieces
}

fn run(run: Node, pieces: &mut Vec<Piece>) {
    let own = run.child("rPr");
    let is_on = |name| own.and_then(|own| own.flag(name)) == Some(true);
    let setting = |name| own.and_then(|own| own.get(name)).unwrap_or_default();
    let level = match setting("baseline").trim_end_matches('%').parse::<f32>() {
        Ok(1.0..) => Level::Raised,
        Ok(..=-1.0) => Level::Lowered,
        _ => Level::Baseline,
    };
    let (bold, italic, underlined) = (is_on("b"), is_on("i"), is_on("u"));
    let (struck, small_caps) = (matches!(setting("strike"), "sngStrike" | "dblStrike"), setting("cap") == "small");
    let style = Style { bold, italic, underlined, struck, small_caps, level, ..Style::default() };
    let font = |name| Encoding::named(own?.child(name)?.get("typeface")?);
    for character in run.child("t").and_then(|text| text.text()).unwrap_or_default().chars() {
        // The font for symbols serves only the private codes.
        let font = if character >= '\u{f000}' { font("sym").or(font("latin")) } else { font("latin") };
        match character {
            '\t' if !underlined => pieces.push(Piece::Tab),
            '\t' => pieces.push(Piece::blank(mathlift_document::BlankShape::Line)),
            _ => push_text(pieces, character.encode_utf8(&mut [0; 4]), font, style),
        }
    }
}
