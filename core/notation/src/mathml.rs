//! Presentation MathML.

use mathlift_document::xml::Named;
use mathlift_document::{Alignment, Enclosure, Face, Math, Spatial};
use mathlift_symbols::Role;
use quick_xml::escape::partial_escape;

use crate::styled;

pub const MATHML_NAMESPACE: &str = "http://www.w3.org/1998/Math/MathML";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// MathML Core, for browsers: faces are Unicode characters.
    Core,
    /// MathML 2 with the prefix `m:`, for DAISY: faces are attributes.
    Daisy,
}

/// A whole `math` element in MathML Core.
pub fn mathml(math: &Math, is_display: bool) -> String {
    let display = if is_display { " display=\"block\"" } else { "" };
    format!("<math xmlns=\"{MATHML_NAMESPACE}\"{display}>{}</math>", mathml_content(math, Dialect::Core))
}

/// What goes inside a `math` element, for callers that give it attributes of their own.
pub fn mathml_content(math: &Math, dialect: Dialect) -> String {
    let mut markup = Markup { out: String::new(), dialect };
    markup.node(math);
    markup.out
}

struct Markup {
    out: String,
    dialect: Dialect,
}

impl Markup {
    fn element(&mut self, name: &str, attributes: &str, content: impl FnOnce(&mut Markup)) {
        let prefix = if self.dialect == Dialect::Daisy { "m:" } else { "" };
        self.out.extend(["<", prefix, name, attributes, ">"]);
        content(self);
        self.out.extend(["</", prefix, name, ">"]);
    }

    fn token(&mut self, name: &str, attributes: &str, text: &str) {
        self.element(name, attributes, |markup| markup.out += &partial_escape(text));
    }

    fn operator(&mut self, character: char, attributes: &str) {
        self.token("mo", attributes, character.encode_utf8(&mut [0; 4]));
    }

    fn parts<'a>(&mut self, name: &str, attributes: &str, parts: impl IntoIterator<Item = &'a Math>) {
        self.element(name, attributes, |markup| parts.into_iter().for_each(|part| markup.node(part)));
    }

    fn node(&mut self, math: &Math) {
        match math {
            Math::Identifier(text, face) => self.identifier(text, *face),
            Math::Number(text) => self.token("mn", "", text),
            Math::Operator(character) => self.operator(*character, if is_fence(*character) { FIXED } else { "" }),
            Math::Function(name) => self.identifier(name, Face::Roman),
            // Blanks at the ends of a token are dropped unless they are of the unbreakable kind.
            Math::Text(text) => {
                let keep = |is_blank: bool| if is_blank { "\u{a0}" } else { "" };
                self.token(
                    "mtext",
                    "",
                    &[keep(text.starts_with(' ')), text.trim(), keep(text.ends_with(' '))].concat(),
                );
            }
            Math::Space => self.element("mspace", " width=\"1em\"", |_| {}),
            Math::Gap => {
                let generated = if self.dialect == Dialect::Core { " data-generated=\"\"" } else { "" };
                self.token("mtext", generated, "[unread]");
            }
            Math::Row(items) => self.element("mrow", "", |markup| markup.row(items)),
            Math::Scripts { base, below, above } => self.attached(["msub", "msup", "msubsup"], base, below, above),
            Math::Limits { base, below, above } => self.attached(["munder", "mover", "munderover"], base, below, above),
            Math::Prescripts { base, below, above } => self.element("mmultiscripts", "", |markup| {
                markup.node(base);
                markup.element("mprescripts", "", |_| {});
                for script in [below, above] {
                    match script {
                        Some(script) => markup.node(script),
                        None => {
                            markup.element(if markup.dialect == Dialect::Core { "mrow" } else { "none" }, "", |_| {})
                        }
                    }
                }
            }),
            Math::Fraction { ruled, .. } => {
                self.parts("mfrac", if *ruled { "" } else { " linethickness=\"0\"" }, math.children())
            }
            Math::Radical { radicand, index: None } => self.parts("msqrt", "", [&**radicand]),
            Math::Radical { radicand, index: Some(index) } => self.parts("mroot", "", [&**radicand, index]),
            Math::Accent { base, mark } => self.accent(base, *mark),
            Math::Fenced { open, body, close } => self.element("mrow", "", |markup| {
                let attributes = if is_tall(body) { "" } else { FIXED };
                open.iter().for_each(|&fence| markup.operator(fence, attributes));
                markup.node(body);
                close.iter().for_each(|&fence| markup.operator(fence, attributes));
            }),
            Math::Table { rows, alignment } => self.table(rows, *alignment),
            Math::Blank(shape) => {
                let data = if self.dialect == Dialect::Core { " data-blank=\"\"" } else { "" };
                self.token("mtext", &[" class=\"blank\"", data].concat(), shape.print());
            }
            Math::Enclosed { body, by } => {
                let notation = match by {
                    Enclosure::Box => "box",
                    Enclosure::Circle => "circle",
                    Enclosure::Strike => "updiagonalstrike",
                    Enclosure::LongDivision => "longdiv",
                };
                self.parts("menclose", &format!(" notation=\"{notation}\""), [&**body]);
            }
            Math::Spatial(work) => self.spatial(work),
        }
    }

    /// MathML Core has no rules in a table, so classes say where they are, and a style sheet draws them.
    fn spatial(&mut self, work: &Spatial) {
        let bracket = work.bracket();
        self.element("mtable", &format!(" class=\"{}\"", work.kind.name()), |markup| {
            for (at, row) in work.rows.iter().enumerate() {
                let class = match (row.is_carries, row.has_rule_below) {
                    (true, true) => " class=\"carries ruled\"",
                    (true, false) => " class=\"carries\"",
                    (false, true) => " class=\"ruled\"",
                    (false, false) => "",
                };
                markup.element("mtr", class, |markup| {
                    for (column, cell) in row.cells.iter().enumerate() {
                        let has_bar = bracket.map_or(work.bars.contains(&column), |bracket| bracket == (at, column));
                        markup.parts("mtd", if has_bar { " class=\"bar\"" } else { "" }, [cell]);
                    }
                });
            }
        });
    }

    fn identifier(&mut self, text: &str, face: Face) {
        let is_one_letter = text.chars().count() == 1 && text.chars().all(char::is_alphabetic);
        let variant = match face {
            Face::Roman | Face::SmallCaps if is_one_letter => "normal",
            Face::Roman | Face::SmallCaps | Face::Italic => return self.token("mi", "", text),
            _ if self.dialect == Dialect::Core => {
                return self.token("mi", "", &text.chars().map(|letter| styled(letter, face)).collect::<String>());
            }
            Face::Bold => "bold",
            Face::BoldItalic => "bold-italic",
            Face::Sans => "sans-serif",
            Face::Typewriter => "monospace",
            Face::Script => "script",
            Face::Fraktur => "fraktur",
            Face::Blackboard => "double-struck",
        };
        self.token("mi", &format!(" mathvariant=\"{variant}\""), text);
    }

    fn row(&mut self, items: &[Math]) {
        for (at, item) in items.iter().enumerate() {
            self.node(item);
            match items.get(at + 1) {
                Some(Math::Operator(next)) if Role::of(*next) != Role::Large => {}
                Some(next) if is_function(item) => {
                    // Browsers put no room after a function's name.
                    let is_tight = matches!(next, Math::Fenced { .. }) || self.dialect == Dialect::Daisy;
                    self.operator('\u{2061}', if is_tight { "" } else { " rspace=\"0.17em\"" });
                }
                _ => {}
            }
        }
    }

    fn attached(&mut self, names: [&str; 3], base: &Math, below: &Option<Box<Math>>, above: &Option<Box<Math>>) {
        match (below.as_deref(), above.as_deref()) {
            (None, None) => self.node(base),
            (Some(below), None) => self.parts(names[0], "", [base, below]),
            (None, Some(above)) => self.parts(names[1], "", [base, above]),
            (Some(below), Some(above)) => self.parts(names[2], "", [base, below, above]),
        }
    }

    fn accent(&mut self, base: &Math, mark: char) {
        let (name, attributes) =
            if "_⏟".contains(mark) { ("munder", " accentunder=\"true\"") } else { ("mover", " accent=\"true\"") };
        let is_wide = base.symbols().chars().count() > 1;
        // These are the forms that speech and braille rules know, and that fonts stretch.
        let mark = match mark {
            'ˆ' => '^',
            '˜' => '~',
            '¯' if is_wide => '‾',
            other => other,
        };
        // Few fonts can stretch a line, so a style sheet has to draw it.
        let class =
            if self.dialect == Dialect::Core && is_wide && "‾_".contains(mark) { " class=\"line\"" } else { "" };
        self.element(name, &[attributes, class].concat(), |markup| {
            markup.node(base);
            markup.operator(mark, if is_wide { " stretchy=\"true\"" } else { FIXED });
        });
    }

    fn table(&mut self, rows: &[Vec<Math>], alignment: Alignment) {
        let attributes = match (alignment, self.dialect) {
            (Alignment::Centre, _) => "",
            (Alignment::Left, Dialect::Core) => " class=\"left\"",
            (Alignment::Left, Dialect::Daisy) => " columnalign=\"left\"",
        };
        self.element("mtable", attributes, |markup| {
            for row in rows {
                markup.element("mtr", "", |markup| row.iter().for_each(|cell| markup.parts("mtd", "", [cell])));
            }
        });
    }
}

const FIXED: &str = " stretchy=\"false\"";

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
