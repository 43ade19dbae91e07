//! Presentation MathML.

use std::cell::Cell;

use mathlift_document::xml::Named;
use mathlift_document::{Alignment, Enclosure, Face, FractionLine, Math, Spatial};
use mathlift_markup::{Markup, Tag, Xml};
use mathlift_meaning::Meaning;
use mathlift_symbols::Role;

use crate::intent::{APPLIED, Group, Intents, Joint, UNIT};
use crate::styled;

pub const MATHML_NAMESPACE: &str = "http://www.w3.org/1998/Math/MathML";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// MathML Core, for browsers: faces are Unicode characters.
    Core,
    /// The same for EPUB, whose schema is MathML 3: `intent` and `arg` are data attributes.
    Epub,
    /// MathML 2 with the prefix `m:`, for DAISY: faces are attributes, and `intent` and `arg` stand in `other`.
    Daisy,
}

/// A whole `math` element in MathML Core, with only what is printed.
pub fn mathml(math: &Math, is_display: bool) -> String {
    let mut out = Xml::default();
    write_mathml(&mut out, root(is_display), math, Dialect::Core);
    out.finish()
}

/// As [`mathml`], with the meaning too.
pub fn mathml_with_intent(meaning: &Meaning, is_display: bool) -> String {
    let mut out = Xml::default();
    write_with_intent(&mut out, root(is_display), meaning, Dialect::Core);
    out.finish()
}

fn root(is_display: bool) -> Tag {
    Tag::new("math").with("xmlns", MATHML_NAMESPACE).with_if(is_display, "display", "block")
}

/// A `math` element that holds one sign and says nothing of how it is set, to ask what that sign is called.
pub fn sign_mathml(sign: char) -> String {
    let mut out = Xml::default();
    out.element("math", |out| out.leaf("mo", &sign.to_string()));
    out.finish()
}

/// For callers that give the `math` element, `root`, attributes of their own.
pub fn write_mathml(out: &mut Xml, root: Tag, math: &Math, dialect: Dialect) {
    Mathml { out, dialect, intents: Intents::default(), waiting: Cell::default() }
        .element(root, |mathml| mathml.node(math));
}

/// As [`write_mathml`], with the meaning too.
pub fn write_with_intent(out: &mut Xml, root: Tag, meaning: &Meaning, dialect: Dialect) {
    let (intents, whole) = Intents::of(meaning);
    let mut mathml = Mathml { out, dialect, intents, waiting: Cell::default() };
    mathml.element(with_meaning(root, whole, dialect), |mathml| mathml.node(&meaning.math));
}

type Attributes<'a> = &'a [(&'static str, &'a str)];

const FIXED: Attributes = &[("stretchy", "false")];

struct Mathml<'a> {
    out: &'a mut Xml,
    dialect: Dialect,
    intents: Intents,
    /// The group that the next element stands for.
    waiting: Cell<Option<Group>>,
}

impl Markup for Mathml<'_> {
    fn xml(&mut self) -> &mut Xml {
        self.out
    }
}

impl Mathml<'_> {
    fn tag(&self, name: &'static str) -> Tag {
        let tag = if self.dialect == Dialect::Daisy { Tag::new(format!("m:{name}")) } else { Tag::new(name) };
        with_meaning(tag, self.waiting.take(), self.dialect)
    }

    fn token(&mut self, name: &'static str, attributes: Attributes, text: &str) {
        self.element(self.tag(name).with_all(attributes), |mathml| mathml.out.literal_text(text));
    }

    fn operator(&mut self, character: char, attributes: Attributes) {
        self.token("mo", attributes, character.encode_utf8(&mut [0; 4]));
    }

    fn parts<'a>(&mut self, name: &'static str, attributes: Attributes, parts: impl IntoIterator<Item = &'a Math>) {
        self.element(self.tag(name).with_all(attributes), |mathml| {
            parts.into_iter().for_each(|part| mathml.node(part))
        });
    }

    fn node(&mut self, math: &Math) {
        if let Some(group) = self.intents.take_group(math.items(), |length| length == math.items().len()) {
            self.waiting.set(Some(group));
        }
        match math {
            Math::Identifier(text, face) => self.identifier(text, *face),
            Math::Number(text) => self.token("mn", &[], text),
            Math::Operator(character) => self.operator(*character, if is_fence(*character) { FIXED } else { &[] }),
            Math::Function(name) => self.identifier(name, Face::Roman),
            // Blanks at the ends of a token are dropped unless they are of the unbreakable kind.
            Math::Text(text) => {
                let keep = |is_blank: bool| if is_blank { "\u{a0}" } else { "" };
                self.token(
                    "mtext",
                    &[],
                    &[keep(text.starts_with(' ')), text.trim(), keep(text.ends_with(' '))].concat(),
                );
            }
            Math::Space => self.token("mspace", &[("width", "1em")], ""),
            Math::Gap => {
                let generated: Attributes =
                    if self.dialect != Dialect::Daisy { &[("data-generated", "")] } else { &[] };
                self.token("mtext", generated, "[unread]");
            }
            Math::Row(items) => self.element(self.tag("mrow"), |mathml| mathml.row(items)),
            Math::Scripts { base, below, above } => self.attached(["msub", "msup", "msubsup"], base, below, above),
            Math::Limits { base, below, above } => self.attached(["munder", "mover", "munderover"], base, below, above),
            Math::Prescripts { base, below, above } => self.element(self.tag("mmultiscripts"), |mathml| {
                mathml.node(base);
                mathml.parts("mprescripts", &[], []);
                for script in [below, above] {
                    match script {
                        Some(script) => mathml.node(script),
                        None => mathml.parts(if mathml.dialect != Dialect::Daisy { "mrow" } else { "none" }, &[], []),
                    }
                }
            }),
            Math::Fraction { line, .. } => {
                let attributes: &[_] = match line {
                    Some(FractionLine::Level) => &[],
                    Some(FractionLine::Slanted) => &[("bevelled", "true")],
                    None => &[("linethickness", "0")],
                };
                self.parts("mfrac", attributes, math.children())
            }
            Math::Radical { radicand, index: None } => self.parts("msqrt", &[], [&**radicand]),
            Math::Radical { radicand, index: Some(index) } => self.parts("mroot", &[], [&**radicand, index]),
            Math::Accent { base, mark } => self.accent(base, *mark),
            Math::Fenced { open, body, close } => self.element(self.tag("mrow"), |mathml| {
                let attributes = if is_tall(body) { &[] } else { FIXED };
                open.iter().for_each(|&fence| mathml.operator(fence, attributes));
                mathml.node(body);
                close.iter().for_each(|&fence| mathml.operator(fence, attributes));
            }),
            Math::Table { rows, alignment } => self.table(rows, *alignment),
            Math::Blank(shape) => {
                let is_core = self.dialect != Dialect::Daisy;
                let tag = self.tag("mtext").with("class", "blank").with_if(is_core, "data-blank", "");
                self.leaf(tag.with_if(is_core, "data-generated", ""), shape.print());
            }
            Math::Enclosed { body, by } => {
                let notation = match by {
                    Enclosure::Box => "box",
                    Enclosure::Circle => "circle",
                    Enclosure::Strike => "updiagonalstrike",
                    Enclosure::LongDivision => "longdiv",
                };
                self.parts("menclose", &[("notation", notation)], [&**body]);
            }
            Math::Spatial(work) => self.spatial(work),
        }
    }

    /// MathML Core has no rules in a table, so classes say where they are, and a style sheet draws them.
    fn spatial(&mut self, work: &Spatial) {
        let bracket = work.bracket();
        // Screen readers tell an augmented matrix by this.
        let lines = (bracket.is_none() && !work.bars.is_empty()).then(|| {
            let line = |column| if work.bars.contains(&column) { "solid" } else { "none" };
            (1..work.width().max(2)).map(line).collect::<Vec<_>>().join(" ")
        });
        self.element(
            self.tag("mtable").with("class", work.kind.name()).with_some("columnlines", lines.as_deref()),
            |mathml| {
                for (at, row) in work.rows.iter().enumerate() {
                    let class = match (row.is_carries, row.has_rule_below) {
                        (true, true) => Some("carries ruled"),
                        (true, false) => Some("carries"),
                        (false, true) => Some("ruled"),
                        (false, false) => None,
                    };
                    mathml.element(mathml.tag("mtr").with_some("class", class), |mathml| {
                        for (column, cell) in row.cells.iter().enumerate() {
                            let has_bar =
                                bracket.map_or(work.bars.contains(&column), |bracket| bracket == (at, column));
                            mathml.element(mathml.tag("mtd").with_if(has_bar, "class", "bar"), |mathml| {
                                mathml.node(cell)
                            });
                        }
                    });
                }
            },
        );
    }

    fn identifier(&mut self, text: &str, face: Face) {
        let is_one_letter = text.chars().count() == 1 && text.chars().all(char::is_alphabetic);
        let variant = match face {
            Face::Roman | Face::SmallCaps if is_one_letter => "normal",
            Face::Roman | Face::SmallCaps | Face::Italic => return self.token("mi", &[], text),
            _ if self.dialect != Dialect::Daisy => {
                return self.token("mi", &[], &text.chars().map(|letter| styled(letter, face)).collect::<String>());
            }
            Face::Bold => "bold",
            Face::BoldItalic => "bold-italic",
            Face::Sans => "sans-serif",
            Face::Typewriter => "monospace",
            Face::Script => "script",
            Face::Fraktur => "fraktur",
            Face::Blackboard => "double-struck",
        };
        self.token("mi", &[("mathvariant", variant)], text);
    }

    fn row(&mut self, items: &[Math]) {
        let mut at = 0;
        while let Some(item) = items.get(at) {
            if let Some(joint) = at.checked_sub(1).and_then(|before| self.joint(&items[before], item)) {
                // Browsers put no room after a function's name, or before a unit.
                let is_spaced = joint.is_spaced && (self.dialect != Dialect::Daisy || joint.operator != APPLIED);
                self.operator(joint.operator, if is_spaced { &[("rspace", "0.17em")] } else { &[] });
            }
            let Some(group) = self.intents.take_group(&items[at..], |length| length > 1 && at + length <= items.len())
            else {
                self.node(item);
                at += 1;
                continue;
            };
            let (members, is_unit) = (&items[at..at + group.length], group.intent.as_deref() == Some(UNIT));
            at += group.length;
            self.waiting.set(Some(group));
            if is_unit {
                self.token("mi", &[("mathvariant", "normal")], &members.iter().map(Math::symbols).collect::<String>());
            } else {
                self.element(self.tag("mrow"), |mathml| mathml.row(members));
            }
        }
    }

    fn joint(&self, before: &Math, next: &Math) -> Option<Joint> {
        let is_operand = !matches!(next, Math::Operator(sign) if Role::of(*sign) != Role::Large);
        let applied = Joint { operator: APPLIED, is_spaced: !matches!(next, Math::Fenced { .. }) };
        self.intents.joint(next).or((is_function(before) && is_operand).then_some(applied))
    }

    fn attached(
        &mut self,
        names: [&'static str; 3],
        base: &Math,
        below: &Option<Box<Math>>,
        above: &Option<Box<Math>>,
    ) {
        match (below.as_deref(), above.as_deref()) {
            (None, None) => self.node(base),
            (Some(below), None) => self.parts(names[0], &[], [base, below]),
            (None, Some(above)) => self.parts(names[1], &[], [base, above]),
            (Some(below), Some(above)) => self.parts(names[2], &[], [base, below, above]),
        }
    }

    fn accent(&mut self, base: &Math, mark: char) {
        let (name, key) = if "_⏟".contains(mark) { ("munder", "accentunder") } else { ("mover", "accent") };
        let is_wide = base.symbols().chars().count() > 1;
        // These are the forms that speech and braille rules know, and that fonts stretch.
        let mark = match mark {
            'ˆ' => '^',
            '˜' => '~',
            '¯' if is_wide => '‾',
            other => other,
        };
        // Few fonts can stretch a line, so a style sheet has to draw it.
        let is_drawn = self.dialect != Dialect::Daisy && is_wide && "‾_".contains(mark);
        self.element(self.tag(name).with(key, "true").with_if(is_drawn, "class", "line"), |mathml| {
            mathml.node(base);
            mathml.operator(mark, if is_wide { &[("stretchy", "true")] } else { FIXED });
        });
    }

    fn table(&mut self, rows: &[Vec<Math>], alignment: Alignment) {
        let key = if self.dialect != Dialect::Daisy { "class" } else { "columnalign" };
        self.element(self.tag("mtable").with_if(alignment == Alignment::Left, key, "left"), |mathml| {
            for row in rows {
                mathml
                    .element(mathml.tag("mtr"), |mathml| row.iter().for_each(|cell| mathml.parts("mtd", &[], [cell])));
            }
        });
    }
}

fn with_meaning(tag: Tag, group: Option<Group>, dialect: Dialect) -> Tag {
    let Some(Group { intent, argument, .. }) = group else { return tag };
    // MathML 2 and 3 have a class for units.
    let tag = tag.with_if(dialect != Dialect::Core && intent.as_deref() == Some(UNIT), "class", "MathML-unit");
    match dialect {
        Dialect::Core => tag.with_some("intent", intent).with_some("arg", argument),
        Dialect::Epub => tag.with_some("data-intent", intent).with_some("data-arg", argument),
        Dialect::Daisy => {
            let pairs =
                [intent.map(|intent| format!("intent='{intent}'")), argument.map(|name| format!("arg='{name}'"))];
            tag.with_some("other", pairs.into_iter().flatten().reduce(|first, second| format!("{first} {second}")))
        }
    }
}

fn is_fence(character: char) -> bool {
    matches!(Role::of(character), Role::Open | Role::Close | Role::Bar)
}

fn is_function(math: &Math) -> bool {
    match math {
        Math::Scripts { base, .. } | Math::Limits { base, .. } => is_function(base),
        other => matches!(other, Math::Function(_)),
    }
}

/// Whether fences around this have to grow.
pub(crate) fn is_tall(math: &Math) -> bool {
    match math {
        Math::Fraction { .. } | Math::Table { .. } | Math::Spatial(_) => true,
        Math::Limits { base, .. } => !matches!(**base, Math::Operator(sign) if Role::of(sign) == Role::Relation),
        Math::Operator(character) => "∫∮∬∭".contains(*character),
        Math::Scripts { base, .. } => is_tall(base),
        other => other.children().into_iter().any(is_tall),
    }
}
