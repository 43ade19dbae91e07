//! Office Math Markup Language.

use mathlift_document::{Alignment, Enclosure, Face, Math};
use mathlift_symbols::Role;
use quick_xml::escape::escape;

/// What goes inside `m:oMath`.
pub fn omml(math: &Math) -> String {
    match math {
        Math::Identifier(text, face) => run(text, face_properties(*face)),
        Math::Number(text) => run(text, ""),
        Math::Operator(sign) => run(&sign.to_string(), ""),
        Math::Function(name) => run(name, "<m:sty m:val=\"p\"/>"),
        Math::Text(text) => run(text, "<m:nor/>"),
        Math::Space => run("\u{2003}", ""),
        Math::Gap => run("[unread]", "<m:nor/>"),
        Math::Row(items) => row(items),
        Math::Scripts { .. } | Math::Limits { .. } if let Some(large) = large(math, &[]) => large,
        Math::Scripts { base, below, above } => {
            let name =
                ["e", "sSub", "sSup", "sSubSup"][usize::from(below.is_some()) + 2 * usize::from(above.is_some())];
            if name == "e" {
                omml(base)
            } else {
                element(name, &[part("e", base), given("sub", below), given("sup", above)].concat())
            }
        }
        Math::Prescripts { base, below, above } => {
            element("sPre", &[always("sub", below), always("sup", above), part("e", base)].concat())
        }
        Math::Limits { base, below, above } => {
            [("limLow", below), ("limUpp", above)].into_iter().fold(omml(base), |inside, (name, limit)| match limit {
                Some(limit) => element(name, &(element("e", &inside) + &part("lim", limit))),
                None => inside,
            })
        }
        Math::Fraction { above, below, ruled } => {
            let properties = if *ruled { String::new() } else { element("fPr", &value("type", "noBar")) };
            element("f", &[properties, part("num", above), part("den", below)].concat())
        }
        Math::Radical { radicand, index } => {
            let properties = if index.is_some() { String::new() } else { element("radPr", &value("degHide", "1")) };
            element("rad", &[properties, always("deg", index), part("e", radicand)].concat())
        }
        Math::Accent { base, mark } => accent(base, *mark),
        Math::Fenced { open, body, close } => {
            let [open, close] = [open, close].map(|fence| fence.map(String::from).unwrap_or_default());
            element("d", &(element("dPr", &(value("begChr", &open) + &value("endChr", &close))) + &part("e", body)))
        }
        Math::Table { rows, alignment } => table(rows, *alignment),
        Math::Blank(shape) => run(shape.print(), "<m:nor/>"),
        Math::Enclosed { body, by } => enclosed(body, *by),
        Math::Spatial(work) => omml(&work.table()),
    }
}

/// Word has no circle, so that is a box too.
fn enclosed(body: &Math, by: Enclosure) -> String {
    let switches: &[&str] = match by {
        Enclosure::Box | Enclosure::Circle => &[],
        Enclosure::Strike => &["hideTop", "hideBot", "hideLeft", "hideRight", "strikeBLTR"],
        Enclosure::LongDivision => return accent(&Math::Row(vec![Math::Operator(')'), body.clone()]), '¯'),
    };
    let properties: String = switches.iter().map(|name| value(name, "1")).collect();
    element("borderBox", &(element("borderBoxPr", &properties) + &part("e", body)))
}

pub fn run(text: &str, properties: &str) -> String {
    let properties = if properties.is_empty() { String::new() } else { element("rPr", properties) };
    format!("<m:r>{properties}<m:t xml:space=\"preserve\">{}</m:t></m:r>", escape(text))
}

fn element(name: &str, content: &str) -> String {
    format!("<m:{name}>{content}</m:{name}>")
}

fn value(name: &str, value: &str) -> String {
    format!("<m:{name} m:val=\"{}\"/>", escape(value))
}

fn part(name: &str, math: &Math) -> String {
    element(name, &omml(math))
}

fn given(name: &str, math: &Option<Box<Math>>) -> String {
    math.as_deref().map(|math| part(name, math)).unwrap_or_default()
}

fn always(name: &str, math: &Option<Box<Math>>) -> String {
    element(name, &math.as_deref().map(omml).unwrap_or_default())
}

fn face_properties(face: Face) -> &'static str {
    match face {
        Face::Italic => "",
        Face::Roman | Face::SmallCaps => "<m:sty m:val=\"p\"/>",
        Face::Bold => "<m:sty m:val=\"b\"/>",
        Face::BoldItalic => "<m:sty m:val=\"bi\"/>",
        Face::Sans => "<m:scr m:val=\"sans-serif\"/><m:sty m:val=\"p\"/>",
        Face::Typewriter => "<m:scr m:val=\"monospace\"/><m:sty m:val=\"p\"/>",
        Face::Script => "<m:scr m:val=\"script\"/><m:sty m:val=\"p\"/>",
        Face::Fraktur => "<m:scr m:val=\"fraktur\"/><m:sty m:val=\"p\"/>",
        Face::Blackboard => "<m:scr m:val=\"double-struck\"/><m:sty m:val=\"p\"/>",
    }
}

/// A sum or an integral holds what it works on, which is taken to be the next item.
fn row(mut items: &[Math]) -> String {
    let mut out = String::new();
    while let [first, rest @ ..] = items {
        let operand = &rest[..usize::from(
            rest.first().is_some_and(|next| !matches!(next, Math::Operator(_)) && large(next, &[]).is_none()),
        )];
        let (markup, taken) = large(first, operand).map_or_else(|| (omml(first), 0), |large| (large, operand.len()));
        out += &markup;
        items = &rest[taken..];
    }
    out
}

fn large(math: &Math, operand: &[Math]) -> Option<String> {
    let (base, below, above, place) = match math {
        Math::Scripts { base, below, above } => (base, below, above, "subSup"),
        Math::Limits { base, below, above } => (base, below, above, "undOvr"),
        _ => return None,
    };
    let Math::Operator(sign) = **base else { return None };
    let hidden = |name: &str, limit: &Option<Box<Math>>| if limit.is_none() { value(name, "1") } else { String::new() };
    let properties =
        [value("chr", &sign.to_string()), value("limLoc", place), hidden("subHide", below), hidden("supHide", above)]
            .concat();
    (Role::of(sign) == Role::Large).then(|| {
        element(
            "nary",
            &[element("naryPr", &properties), always("sub", below), always("sup", above), element("e", &row(operand))]
                .concat(),
        )
    })
}

fn accent(base: &Math, mark: char) -> String {
    let (name, properties) = match mark {
        '_' => ("bar", value("pos", "bot")),
        '¯' if base.symbols().chars().count() > 1 => ("bar", value("pos", "top")),
        '⏞' => ("groupChr", value("chr", "⏞") + &value("pos", "top") + &value("vertJc", "bot")),
        '⏟' => ("groupChr", value("chr", "⏟") + &value("pos", "bot") + &value("vertJc", "top")),
        _ => {
            let mut pairs = "`´ˆ˜¯˘˙¨˚ˇ←→↔⌢".chars().zip(
                "\u{300}\u{301}\u{302}\u{303}\u{304}\u{306}\u{307}\u{308}\u{30a}\u{30c}\u{20d6}\u{20d7}\u{20e1}\u{311}"
                    .chars(),
            );
            (
                "acc",
                value(
                    "chr",
                    &pairs.find(|(spacing, _)| *spacing == mark).map_or(mark, |(_, combining)| combining).to_string(),
                ),
            )
        }
    };
    element(name, &(element(&format!("{name}Pr"), &properties) + &part("e", base)))
}

fn table(rows: &[Vec<Math>], alignment: Alignment) -> String {
    let columns = rows.iter().map(Vec::len).max().unwrap_or(0).max(1);
    let justified = value("count", &columns.to_string())
        + &value("mcJc", if alignment == Alignment::Left { "left" } else { "center" });
    let properties =
        element("mPr", &(value("plcHide", "1") + &element("mcs", &element("mc", &element("mcPr", &justified)))));
    let row = |cells: &Vec<Math>| {
        element(
            "mr",
            &(0..columns).map(|at| element("e", &cells.get(at).map(omml).unwrap_or_default())).collect::<String>(),
        )
    };
    element("m", &(properties + &rows.iter().map(row).collect::<String>()))
}
