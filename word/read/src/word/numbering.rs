//! Automatic numbering, counted as Word prints it.

use std::collections::{HashMap, HashSet};

use mathlift_document::{Doubt, Inline, import};
use mathlift_encodings::Encoding;
use mathlift_package::office::OfficeNode;
use roxmltree::Node;

use super::styles::indent;
use crate::outline::{Head, Series, bullet, count_in};

const LEVELS: usize = 9;
/// In points, for a level that gives no indent.
const LEVEL_STEP: f32 = 36.0;
/// In per cent, for a count that is given in digits because its own scheme is not known.
const STAND_IN_CERTAINTY: u8 = 50;
/// In characters. Word allows a label no more.
const LONGEST_PATTERN: usize = 255;

#[derive(Default)]
pub struct Numbering<'a> {
    lists: HashMap<u32, List<'a>>,
    /// Lists of one definition count together. A level that has not started has no count.
    counts: HashMap<u32, [Option<i64>; LEVELS]>,
    restarted: HashSet<(u32, usize)>,
}

struct List<'a> {
    definition: u32,
    levels: [Option<Node<'a, 'a>>; LEVELS],
    /// Where it starts anew from a number of its own.
    restarts: [Option<i64>; LEVELS],
}

fn whole(node: Option<Node>, name: &str) -> Option<i64> {
    node?.value(name)?.parse::<i32>().ok().map(i64::from)
}

impl<'a> Numbering<'a> {
    pub fn read(root: Node<'a, 'a>) -> Numbering<'a> {
        let all =
            || root.children_named("abstractNum").filter_map(|own| Some((own.number::<u32>("abstractNumId")?, own)));
        let definitions: HashMap<u32, Node> = all().collect();
        let styled: HashMap<&str, u32> = all().filter_map(|(id, own)| Some((own.value("styleLink")?, id))).collect();
        let list = |own: Node<'a, 'a>| {
            let named: u32 = own.value("abstractNumId")?.parse().ok()?;
            let definition = definitions
                .get(&named)?
                .value("numStyleLink")
                .and_then(|style| styled.get(style).copied())
                .unwrap_or(named);
            let at = |parent: Node<'a, 'a>, name, level: usize| {
                parent.children_named(name).find(|own| own.number("ilvl") == Some(level))
            };
            let levels = std::array::from_fn(|level| {
                at(own, "lvlOverride", level).and_then(|own| own.child("lvl")).or(at(
                    definitions[&definition],
                    "lvl",
                    level,
                ))
            });
            let restarts = std::array::from_fn(|level| whole(at(own, "lvlOverride", level), "startOverride"));
            Some((own.number("numId")?, List { definition, levels, restarts }))
        };
        Numbering { lists: root.children_named("num").filter_map(list).collect(), ..Numbering::default() }
    }

    /// The level that a list ties to a paragraph style.
    pub fn level_of_style(&self, list: u32, style: &str) -> Option<u8> {
        self.lists
            .get(&list)?
            .levels
            .iter()
            .position(|level| level.and_then(|own| own.value("pStyle")) == Some(style))
            .map(|level| level as u8)
    }

    /// Counts one paragraph, and gives its label and its indent in points.
    pub fn next(&mut self, id: u32, level: u8) -> Option<(Head, f32)> {
        let (list, at) = (self.lists.get(&id)?, usize::from(level).min(LEVELS - 1));
        let own = list.levels[at]?;
        let start = |at: usize| list.restarts[at].or(whole(list.levels[at], "start")).unwrap_or(0);
        let counts = self.counts.entry(list.definition).or_default();
        for (other, count) in counts.iter_mut().enumerate() {
            if other <= at && list.restarts[other].is_some() && self.restarted.insert((id, other)) {
                *count = None;
            }
            // A deeper level may start anew only after some of the higher ones, or never.
            let is_reset = whole(list.levels[other], "lvlRestart").is_none_or(|after| (at as i64) < after);
            *count = match other.cmp(&at) {
                std::cmp::Ordering::Less => count.or(Some(start(other))),
                std::cmp::Ordering::Equal => Some(count.map_or(start(at), |last| last + 1)),
                std::cmp::Ordering::Greater => count.filter(|_| !is_reset),
            };
        }
        let format = |at: usize| list.levels[at].and_then(|own| own.value("numFmt")).unwrap_or("decimal");
        let pattern: String = own.value("lvlText").unwrap_or_default().chars().take(LONGEST_PATTERN).collect();
        let font = own.at(&["rPr", "rFonts"]).and_then(|fonts| Encoding::named(fonts.get("ascii")?));
        let label = match (format(at), pattern.parse::<char>()) {
            ("bullet", Ok(sign)) => bullet(Encoding::shown(font, sign)),
            _ => {
                let is_legal = own.switch("isLgl") == Some(true);
                filled(&pattern, |at| {
                    printed(if is_legal { "decimal" } else { format(at) }, counts[at].unwrap_or(start(at)))
                        .ok_or(counts[at])
                })
            }
        };
        let scheme = (format(at) != "bullet").then(|| scheme(format(at)));
        let indent = own.at(&["pPr", "ind"]).and_then(indent).unwrap_or(LEVEL_STEP * (at + 1) as f32);
        Some((Head { label, series: Series { list: list.definition, level: at as u8, scheme, kind: None } }, indent))
    }
}

/// A pattern such as "%1.%2)", with the count of each level in its place.
fn filled(pattern: &str, count: impl Fn(usize) -> Result<String, Option<i64>>) -> Vec<Inline> {
    let (mut parts, mut is_known) = (pattern.split('%'), true);
    let mut text = parts.next().unwrap_or_default().to_string();
    for part in parts {
        text += &match part.bytes().next() {
            Some(level @ b'1'..=b'9') => {
                let shown = count(usize::from(level - b'1')).inspect_err(|_| is_known = false);
                shown.unwrap_or_else(|count| count.unwrap_or(0).to_string()) + &part[1..]
            }
            _ => format!("%{part}"),
        };
    }
    let mut label = Inline::words(&import::line(&text).unwrap_or_default());
    for reading in label.iter_mut().filter_map(Inline::reading_mut).filter(|_| !is_known) {
        reading.doubt = Some(Doubt { certainty: STAND_IN_CERTAINTY, ..Doubt::default() }.into());
    }
    label
}

fn scheme(format: &str) -> char {
    match format {
        "lowerLetter" => 'a',
        "upperLetter" => 'A',
        "lowerRoman" => 'i',
        "upperRoman" => 'I',
        _ => '1',
    }
}

/// A count in one of Word's formats, if that is known.
pub fn printed(format: &str, count: i64) -> Option<String> {
    const CARDINALS: [&str; 12] =
        ["One", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten", "Eleven", "Twelve"];
    const ORDINALS: [&str; 10] =
        ["First", "Second", "Third", "Fourth", "Fifth", "Sixth", "Seventh", "Eighth", "Ninth", "Tenth"];
    let place = usize::try_from(count - 1).ok();
    Some(match format {
        "none" | "bullet" => String::new(),
        "decimal" | "decimalHalfWidth" | "decimalFullWidth" | "lowerLetter" | "upperLetter" | "lowerRoman"
        | "upperRoman" => count_in(scheme(format), count),
        "decimalZero" => format!("{count:02}"),
        "decimalEnclosedParen" => format!("({count})"),
        "decimalEnclosedFullstop" => format!("{count}."),
        "decimalEnclosedCircle" | "decimalEnclosedCircleChinese" => {
            ('①'..='⑳').nth(place?).map_or(count.to_string(), String::from)
        }
        "numberInDash" => count.to_string(),
        "ordinal" => {
            let ending =
                if count % 100 / 10 == 1 { None } else { ["th", "st", "nd", "rd"].get(count.rem_euclid(10) as usize) };
            format!("{count}{}", ending.unwrap_or(&"th"))
        }
        "cardinalText" => CARDINALS.get(place?)?.to_string(),
        "ordinalText" => ORDINALS.get(place?)?.to_string(),
        "chicago" => ["*", "†", "‡", "§"][place? % 4].repeat(place.filter(|place| *place < 40)? / 4 + 1),
        _ => return None,
    })
}
