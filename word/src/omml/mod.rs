//! Office Math Markup Language.

mod arrays;
mod elements;

use std::collections::HashMap;
use std::ops::Range;

use mathlift_document::{Alignment, Enclosure, Face, FractionLine, Math};
use mathlift_markup::{Markup, Xml};
use mathlift_meaning::{Meaning, Sense, Span};
use mathlift_symbols::Role;

use elements::{Value, decorated, properties, run};
pub use elements::{added, words};

const UPRIGHT: Value = ("m:sty", "p");
/// Functions and integrals nest in one row without any nesting in the tree.
const DEEPEST_IN_ROW: usize = 16;

/// Writes what goes inside `m:oMath`.
pub fn write(out: &mut Xml, meaning: &Meaning) {
    Formula { meaning }.row(out, &meaning.math);
}

struct Formula<'a> {
    meaning: &'a Meaning<'a>,
}

/// By where they start in their row: what a function or a large operator works on.
type Reaches = HashMap<usize, Range<usize>>;

impl Formula<'_> {
    fn row(&self, out: &mut Xml, math: &Math) {
        let items = math.items();
        let is_head = |item: &Math| is_function(item) || Large::of(item).is_some();
        let reach = |span: Span| {
            let is_applied = matches!(span.sense, Sense::Application | Sense::Large | Sense::Integral);
            let head =
                span.parts.first().filter(|head| is_applied && head.len() == 1 && is_head(&items[head.start]))?;
            Some((head.start, head.end..span.range.end))
        };
        let spans = if items.iter().any(is_head) { self.meaning.spans(items) } else { Vec::new() };
        self.items(out, items, 0..items.len(), &spans.into_iter().rev().filter_map(reach).collect(), 0);
    }

    fn items(&self, out: &mut Xml, items: &[Math], mut rest: Range<usize>, reaches: &Reaches, depth: usize) {
        while let Some(at) = rest.next() {
            let reach = reaches.get(&at).filter(|_| depth < DEEPEST_IN_ROW);
            let operand = rest.start..reach.map_or(rest.start, |reach| reach.end.clamp(rest.start, rest.end));
            rest.start = operand.end;
            let inner = |out: &mut Xml| self.items(out, items, operand.clone(), reaches, depth + 1);
            match Large::of(&items[at]) {
                Some(large) => self.large(out, large, inner),
                None if operand.is_empty() => self.item(out, &items[at]),
                None => out.element("m:func", |out| {
                    out.element("m:fName", |out| self.item(out, &items[at]));
                    out.element("m:e", inner);
                }),
            }
        }
    }

    fn item(&self, out: &mut Xml, math: &Math) {
        let cell = |out: &mut Xml, cell: &Math| self.row(out, cell);
        match math {
            Math::Identifier(text, face) => run(out, text, face_properties(*face)),
            Math::Number(text) => run(out, text, &[]),
            Math::Operator(sign) => run(out, &sign.to_string(), &[]),
            Math::Function(name) => run(out, name, &[UPRIGHT]),
            Math::Text(text) => words(out, text),
            Math::Space => run(out, "\u{2003}", &[]),
            Math::Gap => added(out, "[unread]"),
            Math::Row(_) => self.row(out, math),
            Math::Scripts { base, below, above } => {
                let name = match (below, above) {
                    (None, None) => return self.row(out, base),
                    (Some(_), None) => "m:sSub",
                    (None, Some(_)) => "m:sSup",
                    (Some(_), Some(_)) => "m:sSubSup",
                };
                out.element(name, |out| {
                    self.part(out, "m:e", base);
                    below.iter().for_each(|script| self.part(out, "m:sub", script));
                    above.iter().for_each(|script| self.part(out, "m:sup", script));
                });
            }
            Math::Prescripts { base, below, above } => out.element("m:sPre", |out| {
                self.slot(out, "m:sub", below.as_deref());
                self.slot(out, "m:sup", above.as_deref());
                self.part(out, "m:e", base);
            }),
            Math::Limits { base, below, above } => self.with_limit(out, "m:limUpp", above.as_deref(), |out| {
                self.with_limit(out, "m:limLow", below.as_deref(), |out| self.row(out, base))
            }),
            Math::Fraction { above, below, line } => out.element("m:f", |out| {
                let settings: &[_] = match line {
                    Some(FractionLine::Level) => &[],
                    Some(FractionLine::Slanted) => &[("m:type", "skw")],
                    None => &[("m:type", "noBar")],
                };
                properties(out, "m:fPr", settings);
                self.part(out, "m:num", above);
                self.part(out, "m:den", below);
            }),
            Math::Radical { radicand, index } => out.element("m:rad", |out| {
                properties(out, "m:radPr", if index.is_some() { &[] } else { &[("m:degHide", "1")] });
                self.slot(out, "m:deg", index.as_deref());
                self.part(out, "m:e", radicand);
            }),
            Math::Accent { base, mark } => self.accent(out, base, *mark),
            Math::Fenced { open, body, close } => {
                let [open, close] = [open, close].map(|fence| fence.map(String::from).unwrap_or_default());
                match body.items() {
                    [Math::Spatial(work)] => arrays::spatial(out, work, [&open, &close], &cell),
                    _ => self.decorated(out, "m:d", &[("m:begChr", &open), ("m:endChr", &close)], body),
                }
            }
            Math::Table { rows, alignment } => {
                let rows: Vec<&[Math]> = rows.iter().map(Vec::as_slice).collect();
                arrays::table(out, &rows, if *alignment == Alignment::Left { "left" } else { "center" }, &cell)
            }
            Math::Blank(shape) => words(out, shape.print()),
            Math::Enclosed { body, by } => self.enclosed(out, body, *by),
            Math::Spatial(work) => arrays::spatial(out, work, ["", ""], &cell),
        }
    }

    fn part(&self, out: &mut Xml, name: &'static str, math: &Math) {
        self.slot(out, name, Some(math));
    }

    /// A part that must be there even when it is empty.
    fn slot(&self, out: &mut Xml, name: &'static str, math: Option<&Math>) {
        out.element(name, |out| math.into_iter().for_each(|math| self.row(out, math)));
    }

    fn decorated(&self, out: &mut Xml, name: &'static str, values: &[Value], base: &Math) {
        decorated(out, name, values, |out| self.row(out, base));
    }

    /// Word has no circle, so that is a box too.
    fn enclosed(&self, out: &mut Xml, body: &Math, by: Enclosure) {
        const STRUCK: [&str; 5] = ["m:hideTop", "m:hideBot", "m:hideLeft", "m:hideRight", "m:strikeBLTR"];
        match by {
            Enclosure::Box | Enclosure::Circle => self.decorated(out, "m:borderBox", &[], body),
            Enclosure::Strike => self.decorated(out, "m:borderBox", &STRUCK.map(|name| (name, "1")), body),
            Enclosure::LongDivision => decorated(out, "m:bar", &[("m:pos", "top")], |out| {
                words(out, ")");
                self.row(out, body);
            }),
        }
    }

    fn with_limit(&self, out: &mut Xml, name: &'static str, limit: Option<&Math>, base: impl FnOnce(&mut Xml)) {
        let Some(limit) = limit else { return base(out) };
        out.element(name, |out| {
            out.element("m:e", base);
            self.part(out, "m:lim", limit);
        });
    }

    fn large(&self, out: &mut Xml, Large { sign, below, above, place }: Large, operand: impl FnOnce(&mut Xml)) {
        let sign = sign.to_string();
        let mut values = vec![("m:chr", &sign[..]), ("m:limLoc", place)];
        values.extend(below.is_none().then_some(("m:subHide", "1")));
        values.extend(above.is_none().then_some(("m:supHide", "1")));
        out.element("m:nary", |out| {
            properties(out, "m:naryPr", &values);
            self.slot(out, "m:sub", below);
            self.slot(out, "m:sup", above);
            out.element("m:e", operand);
        });
    }

    fn accent(&self, out: &mut Xml, base: &Math, mark: char) {
        const SPACING: &str = "`´ˆ˜¯˘˙¨˚ˇ←→↔⌢";
        const COMBINING: &str =
            "\u{300}\u{301}\u{302}\u{303}\u{304}\u{306}\u{307}\u{308}\u{30a}\u{30c}\u{20d6}\u{20d7}\u{20e1}\u{311}";
        match mark {
            '_' => self.decorated(out, "m:bar", &[("m:pos", "bot")], base),
            '¯' if base.symbols().chars().count() > 1 => self.decorated(out, "m:bar", &[("m:pos", "top")], base),
            '⏞' => self.decorated(out, "m:groupChr", &[("m:chr", "⏞"), ("m:pos", "top"), ("m:vertJc", "bot")], base),
            '⏟' => self.decorated(out, "m:groupChr", &[("m:chr", "⏟"), ("m:pos", "bot"), ("m:vertJc", "top")], base),
            _ => {
                let pair = SPACING.chars().zip(COMBINING.chars()).find(|(spacing, _)| *spacing == mark);
                self.decorated(
                    out,
                    "m:acc",
                    &[("m:chr", &pair.map_or(mark, |(_, combining)| combining).to_string())],
                    base,
                );
            }
        }
    }
}

fn face_properties(face: Face) -> &'static [Value<'static>] {
    match face {
        Face::Italic => &[],
        Face::Roman | Face::SmallCaps => &[UPRIGHT],
        Face::Bold => &[("m:sty", "b")],
        Face::BoldItalic => &[("m:sty", "bi")],
        Face::Sans => &[("m:scr", "sans-serif"), UPRIGHT],
        Face::Typewriter => &[("m:scr", "monospace"), UPRIGHT],
        Face::Script => &[("m:scr", "script"), UPRIGHT],
        Face::Fraktur => &[("m:scr", "fraktur"), UPRIGHT],
        Face::Blackboard => &[("m:scr", "double-struck"), UPRIGHT],
    }
}

/// Whether it is a name such as "log", with any scripts. Word has no element for f(x).
fn is_function(math: &Math) -> bool {
    match math {
        Math::Scripts { base, .. } | Math::Limits { base, .. } => is_function(base),
        Math::Identifier(name, Face::Roman) => name.chars().count() > 1,
        other => matches!(other, Math::Function(_)),
    }
}

/// A large operator with its limits.
struct Large<'a> {
    sign: char,
    below: Option<&'a Math>,
    above: Option<&'a Math>,
    /// Where the limits stand, in OMML's words.
    place: &'static str,
}

impl Large<'_> {
    fn of(math: &Math) -> Option<Large<'_>> {
        let (base, below, above, place) = match math {
            Math::Scripts { base, below, above } => (&**base, below.as_deref(), above.as_deref(), "subSup"),
            Math::Limits { base, below, above } => (&**base, below.as_deref(), above.as_deref(), "undOvr"),
            bare => (bare, None, None, "subSup"),
        };
        let Math::Operator(sign) = *base else { return None };
        (Role::of(sign) == Role::Large).then_some(Large { sign, below, above, place })
    }
}
