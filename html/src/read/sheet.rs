//! The little of CSS that bears on what a page says: what is hidden, raised, stressed, counted or ruled.

use std::collections::HashMap;
use std::rc::Rc;

use mathlift_document::{BlankShape, Level, Style};
use mathlift_encodings::Encoding;
use mathlift_notation::ems;
use scraper::{ElementRef, Selector};

use super::nodes::{attribute, has_class, name, words};

/// In ems. Text that is moved less is only set well.
const LEAST_SHIFT: f32 = 0.15;
/// In ems. So much beside an element parts it from its neighbours.
const LEAST_MARGIN: f32 = 0.3;
/// No sheet has more rules that end in one name, and each is tried for every element of that name.
const MOST_ALIKE: usize = 200;

#[derive(Clone, Copy)]
enum Declared {
    Display { is_none: bool, is_block: bool, is_spread: bool },
    Margins([bool; 2]),
    Font(Option<Encoding>),
    Invisible(bool),
    Bold(bool),
    Italic(bool),
    SmallCaps(bool),
    Lines { is_under: bool, is_through: bool, is_over: bool },
    Overlined,
    White(bool),
    Clear(bool),
    Backed,
    Level(Level),
    Counting(Counting),
    Border(BlankShape),
    Wide,
}

/// What a list puts before its items.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Counting {
    Nothing,
    Bullets,
    /// With the first count: `1`, `a`, `A`, `i` or `I`.
    Scheme(char),
}

/// How one element is set.
#[derive(Clone, Copy, Default)]
pub struct Look {
    is_undisplayed: bool,
    is_invisible: bool,
    pub is_block: bool,
    /// Its children stand apart, as in a flex box.
    pub is_spread: bool,
    /// Before it and after it.
    pub margins: [bool; 2],
    /// `Some(None)` is a font with the usual characters.
    pub font: Option<Option<Encoding>>,
    pub style: Style,
    pub counting: Option<Counting>,
    pub border: Option<BlankShape>,
    pub has_width: bool,
    pub is_overlined: bool,
    pub is_white: bool,
    /// It has no opacity.
    pub is_clear: bool,
    /// It has a background, is moved to where one may be, or may come into sight.
    pub is_backed: bool,
}

impl Look {
    pub fn is_hidden(&self) -> bool {
        self.is_undisplayed || self.is_invisible
    }

    fn with(mut self, declared: &Declared) -> Look {
        match *declared {
            Declared::Display { is_none, is_block, is_spread } => {
                (self.is_undisplayed, self.is_block, self.is_spread) = (is_none, is_block, is_spread)
            }
            Declared::Margins([before, after]) => self.margins = [self.margins[0] || before, self.margins[1] || after],
            Declared::Font(font) => self.font = Some(font),
            Declared::Invisible(is_set) => self.is_invisible = is_set,
            Declared::Bold(is_set) => self.style.bold = is_set,
            Declared::Italic(is_set) => self.style.italic = is_set,
            Declared::SmallCaps(is_set) => self.style.small_caps = is_set,
            Declared::Lines { is_under, is_through, is_over } => {
                (self.style.underlined, self.style.struck, self.is_overlined) = (is_under, is_through, is_over)
            }
            Declared::Overlined => self.is_overlined = true,
            Declared::White(is_set) => self.is_white = is_set,
            Declared::Clear(is_set) => self.is_clear = is_set,
            Declared::Backed => self.is_backed = true,
            Declared::Level(level) => self.style.level = level,
            Declared::Counting(counting) => self.counting = Some(counting),
            Declared::Border(shape) => self.border = Some(shape),
            Declared::Wide => self.has_width = true,
        }
        self
    }
}

struct Rule {
    selector: Selector,
    /// Its specificity, and then its place in the sheet.
    rank: (usize, usize),
    declared: Rc<[Declared]>,
}

/// The rules by the id, class or element name that their selectors end in.
#[derive(Default)]
pub struct Sheet(HashMap<String, Vec<Rule>>);

impl Sheet {
    pub fn parse(source: &str) -> Sheet {
        let mut parts = source.split("/*");
        let first = parts.next().unwrap_or_default().to_string();
        let source = parts.fold(first, |done, part| done + part.split_once("*/").map_or("", |(_, rest)| rest));
        // For each block that is open, whether its rules apply.
        let (mut sheet, mut open, mut selectors) = (Sheet::default(), Vec::<bool>::new(), "");
        for (order, piece) in source.split_inclusive(['{', '}']).enumerate() {
            if let Some(head) = piece.strip_suffix('{') {
                selectors = head.rsplit(';').next().unwrap_or_default().trim().trim_start_matches("<!--");
                let is_always = !selectors.starts_with('@')
                    || matches!(selectors.strip_prefix("@media").map(str::trim), Some("screen" | "all"));
                open.push(is_always && open.last() != Some(&false));
            } else if open.pop() == Some(true) {
                sheet.add(std::mem::take(&mut selectors), declarations(piece.trim_end_matches('}')).into(), order);
            }
        }
        sheet
    }

    fn add(&mut self, selectors: &str, declared: Rc<[Declared]>, order: usize) {
        // A selector is parsed and matched by recursion.
        let is_plain = |text: &&str| !declared.is_empty() && text.len() < 200 && !text.contains(":has");
        for text in selectors.split(',').map(str::trim).filter(is_plain) {
            let Ok(selector) = Selector::parse(text) else { continue };
            let last = text
                .split('[')
                .next()
                .unwrap_or_default()
                .rsplit([' ', '>', '+', '~'])
                .next()
                .filter(|_| !text.contains("] "))
                .unwrap_or_default();
            let last = last.split(':').next().unwrap_or_default();
            let key = last.rsplit(['.', '#']).next().unwrap_or_default().trim_matches('*').to_lowercase();
            let specificity = 10_000 * text.matches('#').count()
                + 100 * text.matches(['.', '[', ':']).count()
                + text.split(' ').filter(|part| part.starts_with(char::is_alphabetic)).count();
            let alike = self.0.entry(key).or_default();
            alike.extend((alike.len() < MOST_ALIKE).then(|| Rule {
                selector,
                rank: (specificity, order),
                declared: declared.clone(),
            }));
        }
    }
}

/// `sheets` are in the order of the page.
pub fn look(element: ElementRef, sheets: &[Rc<Sheet>]) -> Look {
    let mut matching = Vec::new();
    if sheets.iter().any(|sheet| !sheet.0.is_empty()) {
        for key in ["", name(element)]
            .into_iter()
            .chain(words(element, "class"))
            .chain(attribute(element, "id"))
            .map(str::to_lowercase)
        {
            for (number, sheet) in sheets.iter().enumerate() {
                let rules = sheet.0.get(&key).into_iter().flatten().filter(|rule| rule.selector.matches(&element));
                matching.extend(rules.map(|rule| ((rule.rank.0, number, rule.rank.1), rule)));
            }
        }
    }
    matching.sort_by_key(|(rank, _)| *rank);
    let own = attribute(element, "style").map(declarations).unwrap_or_default();
    // The sheet that gives these classes their meaning is often on the network.
    let is_classed_so = has_class(element, &["hidden", "d-none"])
        && !words(element, "class").any(|own| own.ends_with("block") || own.ends_with("flex"));
    let is_closed = name(element) == "dialog" && attribute(element, "open").is_none();
    let start = Look { is_undisplayed: is_classed_so || is_closed, ..Look::default() };
    let look = matching.iter().flat_map(|(_, rule)| rule.declared.iter()).chain(&own).fold(start, Look::with);
    Look { is_undisplayed: look.is_undisplayed || attribute(element, "hidden").is_some(), ..look }
}

fn declarations(text: &str) -> Vec<Declared> {
    let text = text.to_lowercase();
    let pairs = text.split(';').filter_map(|pair| pair.split_once(':'));
    pairs
        .filter_map(|(property, value)| {
            declared(property.trim(), value.trim().trim_end_matches("!important").trim_end())
        })
        .collect()
}

fn declared(property: &str, value: &str) -> Option<Declared> {
    let is_drawn = ["solid", "dotted", "dashed"].iter().any(|line| value.contains(line));
    Some(match property {
        "display" => Declared::Display {
            is_none: value == "none",
            is_block: value == "block",
            is_spread: value.ends_with("flex") || value.ends_with("grid"),
        },
        "margin" | "margin-left" | "margin-right"
            if value.split(' ').take(2).last().and_then(ems).is_some_and(|width| width >= LEAST_MARGIN) =>
        {
            Declared::Margins([property != "margin-right", property != "margin-left"])
        }
        "font-family" => Declared::Font(font(value)),
        "font" => Declared::Font(value.rsplit(' ').next().and_then(font)),
        "visibility" => Declared::Invisible(value != "visible" && value != "inherit"),
        "font-weight" => {
            Declared::Bold(value.starts_with("bold") || value.parse().is_ok_and(|weight: u16| weight >= 600))
        }
        "font-style" => Declared::Italic(value == "italic" || value == "oblique"),
        "font-variant" => Declared::SmallCaps(value == "small-caps"),
        "text-decoration" | "text-decoration-line" => Declared::Lines {
            is_under: value.contains("underline"),
            is_through: value.contains("line-through"),
            is_over: value.contains("overline"),
        },
        "border-top" | "border-top-style" if is_drawn => Declared::Overlined,
        "color" => Declared::White(is_white(value)),
        "opacity" => Declared::Clear(value.parse() == Ok(0.0)),
        "background" | "background-color" | "background-image" if !is_white(value) && value != "none" => {
            Declared::Backed
        }
        "text-shadow" | "animation" | "animation-name" | "transition" => Declared::Backed,
        "position" if value != "static" => Declared::Backed,
        "vertical-align" => Declared::Level(match ems(value) {
            _ if value == "super" => Level::Raised,
            _ if value == "sub" => Level::Lowered,
            Some(shift) if shift >= LEAST_SHIFT && !value.ends_with("px") => Level::Raised,
            Some(shift) if shift <= -LEAST_SHIFT && value.ends_with('%') => Level::Lowered,
            _ => Level::Baseline,
        }),
        "list-style" | "list-style-type" => Declared::Counting(value.split(' ').find_map(counting)?),
        "border-bottom" | "border-bottom-style" if is_drawn => Declared::Border(BlankShape::Line),
        "border" | "border-style" if is_drawn => Declared::Border(BlankShape::Box),
        "width" | "min-width" if ems(value).is_some_and(|width| width >= 0.9) => Declared::Wide,
        _ => return None,
    })
}

/// The first of a list of fonts, if it is Symbol or the like. Word writes Greek letters and signs so.
pub fn font(names: &str) -> Option<Encoding> {
    Encoding::named(names.split(',').next()?.trim().trim_matches(['"', '\''])).filter(|font| !font.is_ornamental())
}

pub fn is_white(colour: &str) -> bool {
    ["white", "#fff", "#ffffff", "rgb(255,255,255)", "transparent"]
        .contains(&colour.replace(' ', "").to_lowercase().as_str())
}

fn counting(value: &str) -> Option<Counting> {
    Some(match value {
        "none" => Counting::Nothing,
        "disc" | "circle" | "square" => Counting::Bullets,
        "decimal" => Counting::Scheme('1'),
        "lower-alpha" | "lower-latin" => Counting::Scheme('a'),
        "upper-alpha" | "upper-latin" => Counting::Scheme('A'),
        "lower-roman" => Counting::Scheme('i'),
        "upper-roman" => Counting::Scheme('I'),
        _ => return None,
    })
}
