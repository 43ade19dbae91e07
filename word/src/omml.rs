//! Office Math Markup Language.

use mathlift_document::{Alignment, Enclosure, Face, Math};
use mathlift_markup::{Markup, Tag, Xml};
use mathlift_symbols::Role;

/// An element's name and its one value.
type Value<'a> = (&'static str, &'a str);

const UPRIGHT: Value = ("m:sty", "p");

/// Writes what goes inside `m:oMath`.
pub fn write(out: &mut Xml, math: &Math) {
    match math {
        Math::Identifier(text, face) => run(out, text, face_properties(*face)),
        Math::Number(text) => run(out, text, &[]),
        Math::Operator(sign) => run(out, &sign.to_string(), &[]),
        Math::Function(name) => run(out, name, &[UPRIGHT]),
        Math::Text(text) => words(out, text),
        Math::Space => run(out, "\u{2003}", &[]),
        Math::Gap => words(out, "[unread]"),
        Math::Row(items) => row(out, items),
        Math::Scripts { .. } | Math::Limits { .. } if let Some(large) = Large::of(math) => large.write(out, &[]),
        Math::Scripts { base, below, above } => {
            let name = match (below, above) {
                (None, None) => return write(out, base),
                (Some(_), None) => "m:sSub",
                (None, Some(_)) => "m:sSup",
                (Some(_), Some(_)) => "m:sSubSup",
            };
            out.element(name, |out| {
                part(out, "m:e", base);
                below.iter().for_each(|script| part(out, "m:sub", script));
                above.iter().for_each(|script| part(out, "m:sup", script));
            });
        }
        Math::Prescripts { base, below, above } => out.element("m:sPre", |out| {
            slot(out, "m:sub", below.as_deref());
            slot(out, "m:sup", above.as_deref());
            part(out, "m:e", base);
        }),
        Math::Limits { base, below, above } => with_limit(out, "m:limUpp", above.as_deref(), |out| {
            with_limit(out, "m:limLow", below.as_deref(), |out| write(out, base))
        }),
        Math::Fraction { above, below, ruled } => out.element("m:f", |out| {
            properties(out, "m:fPr", if *ruled { &[] } else { &[("m:type", "noBar")] });
            part(out, "m:num", above);
            part(out, "m:den", below);
        }),
        Math::Radical { radicand, index } => out.element("m:rad", |out| {
            properties(out, "m:radPr", if index.is_some() { &[] } else { &[("m:degHide", "1")] });
            slot(out, "m:deg", index.as_deref());
            part(out, "m:e", radicand);
        }),
        Math::Accent { base, mark } => accent(out, base, *mark),
        Math::Fenced { open, body, close } => {
            let [open, close] = [open, close].map(|fence| fence.map(String::from).unwrap_or_default());
            decorated(out, "m:d", &[("m:begChr", &open), ("m:endChr", &close)], body);
        }
        Math::Table { rows, alignment } => table(out, rows, *alignment),
        Math::Blank(shape) => words(out, shape.print()),
        Math::Enclosed { body, by } => enclosed(out, body, *by),
        Math::Spatial(work) => write(out, &work.table()),
    }
}

/// Word has no circle, so that is a box too.
fn enclosed(out: &mut Xml, body: &Math, by: Enclosure) {
    const STRUCK: [&str; 5] = ["m:hideTop", "m:hideBot", "m:hideLeft", "m:hideRight", "m:strikeBLTR"];
    match by {
        Enclosure::Box | Enclosure::Circle => decorated(out, "m:borderBox", &[], body),
        Enclosure::Strike => decorated(out, "m:borderBox", &STRUCK.map(|name| (name, "1")), body),
        Enclosure::LongDivision => accent(out, &Math::Row(vec![Math::Operator(')'), body.clone()]), '¯'),
    }
}

/// Ordinary text inside a formula.
pub fn words(out: &mut Xml, text: &str) {
    out.element("m:r", |out| {
        out.element("m:rPr", |out| out.empty("m:nor"));
        characters(out, text);
    });
}

fn run(out: &mut Xml, text: &str, values: &[Value]) {
    out.element("m:r", |out| {
        properties(out, "m:rPr", values);
        characters(out, text);
    });
}

fn characters(out: &mut Xml, text: &str) {
    out.leaf(Tag::new("m:t").with("xml:space", "preserve"), text);
}

fn value(out: &mut Xml, (name, value): Value) {
    out.empty(Tag::new(name).with("m:val", value));
}

/// Left out where there are none.
fn properties(out: &mut Xml, tag: impl Into<Tag>, values: &[Value]) {
    if !values.is_empty() {
        out.element(tag, |out| values.iter().for_each(|each| value(out, *each)));
    }
}

fn part(out: &mut Xml, name: &'static str, math: &Math) {
    slot(out, name, Some(math));
}

/// A part that must be there even when it is empty.
fn slot(out: &mut Xml, name: &'static str, math: Option<&Math>) {
    out.element(name, |out| math.into_iter().for_each(|math| write(out, math)));
}

/// An element whose properties say what is drawn at its one part.
fn decorated(out: &mut Xml, name: &'static str, values: &[Value], base: &Math) {
    out.element(name, |out| {
        properties(out, Tag::new(format!("{name}Pr")), values);
        part(out, "m:e", base);
    });
}

fn with_limit(out: &mut Xml, name: &'static str, limit: Option<&Math>, base: impl FnOnce(&mut Xml)) {
    let Some(limit) = limit else { return base(out) };
    out.element(name, |out| {
        out.element("m:e", base);
        part(out, "m:lim", limit);
    });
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

/// A sum or an integral holds what it works on, which is taken to be the next item.
fn row(out: &mut Xml, mut items: &[Math]) {
    while let [first, rest @ ..] = items {
        let Some(large) = Large::of(first) else {
            write(out, first);
            items = rest;
            continue;
        };
        let is_operand = |next: &Math| !matches!(next, Math::Operator(_)) && Large::of(next).is_none();
        let operand;
        (operand, items) = rest.split_at(usize::from(rest.first().is_some_and(is_operand)));
        large.write(out, operand);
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
            Math::Scripts { base, below, above } => (base, below, above, "subSup"),
            Math::Limits { base, below, above } => (base, below, above, "undOvr"),
            _ => return None,
        };
        let Math::Operator(sign) = **base else { return None };
        (Role::of(sign) == Role::Large).then_some(Large {
            sign,
            below: below.as_deref(),
            above: above.as_deref(),
            place,
        })
    }

    fn write(&self, out: &mut Xml, operand: &[Math]) {
        let sign = self.sign.to_string();
        let mut values = vec![("m:chr", &sign[..]), ("m:limLoc", self.place)];
        values.extend(self.below.is_none().then_some(("m:subHide", "1")));
        values.extend(self.above.is_none().then_some(("m:supHide", "1")));
        out.element("m:nary", |out| {
            properties(out, "m:naryPr", &values);
            slot(out, "m:sub", self.below);
            slot(out, "m:sup", self.above);
            out.element("m:e", |out| row(out, operand));
        });
    }
}

fn accent(out: &mut Xml, base: &Math, mark: char) {
    const SPACING: &str = "`´ˆ˜¯˘˙¨˚ˇ←→↔⌢";
    const COMBINING: &str =
        "\u{300}\u{301}\u{302}\u{303}\u{304}\u{306}\u{307}\u{308}\u{30a}\u{30c}\u{20d6}\u{20d7}\u{20e1}\u{311}";
    match mark {
        '_' => decorated(out, "m:bar", &[("m:pos", "bot")], base),
        '¯' if base.symbols().chars().count() > 1 => decorated(out, "m:bar", &[("m:pos", "top")], base),
        '⏞' => decorated(out, "m:groupChr", &[("m:chr", "⏞"), ("m:pos", "top"), ("m:vertJc", "bot")], base),
        '⏟' => decorated(out, "m:groupChr", &[("m:chr", "⏟"), ("m:pos", "bot"), ("m:vertJc", "top")], base),
        _ => {
            let pair = SPACING.chars().zip(COMBINING.chars()).find(|(spacing, _)| *spacing == mark);
            decorated(out, "m:acc", &[("m:chr", &pair.map_or(mark, |(_, combining)| combining).to_string())], base);
        }
    }
}

fn table(out: &mut Xml, rows: &[Vec<Math>], alignment: Alignment) {
    let columns = rows.iter().map(Vec::len).max().unwrap_or(0).max(1);
    let justified = if alignment == Alignment::Left { "left" } else { "center" };
    out.element("m:m", |out| {
        out.element("m:mPr", |out| {
            value(out, ("m:plcHide", "1"));
            out.nested(["m:mcs", "m:mc"], |out| {
                properties(out, "m:mcPr", &[("m:count", &columns.to_string()), ("m:mcJc", justified)])
            });
        });
        for cells in rows {
            out.element("m:mr", |out| (0..columns).for_each(|at| slot(out, "m:e", cells.get(at))));
        }
    });
}
