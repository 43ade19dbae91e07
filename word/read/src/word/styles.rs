//! How runs and paragraphs are set, by themselves or through their styles.

use std::collections::HashMap;

use mathlift_document::{ExerciseKind, Language, Level, Style};
use mathlift_encodings::Encoding;
use mathlift_equations::native::ADDED_STYLE;
use mathlift_package::office::OfficeNode;
use roxmltree::Node;

/// A longer line of styles that are based on each other runs in a circle.
const LONGEST_DESCENT: usize = 16;
/// In half points. Text that is moved less only makes up for a font's design.
const SMALLEST_SHIFT: i32 = 4;
pub const UNITS_PER_POINT: f32 = 20.0;

#[derive(Clone, Copy, Default)]
pub struct RunFormat {
    pub style: Style,
    /// From a shift of position, where `style` has only true superscripts.
    pub shift: Level,
    pub font: Option<Encoding>,
    pub language: Option<Language>,
    /// In half points.
    pub size: u32,
    pub is_hidden: bool,
    pub is_white: bool,
    pub is_shaded: bool,
    pub is_added: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Role {
    #[default]
    Text,
    Title,
    Author,
    Heading(u8),
    Caption,
    Code,
    Contents,
    /// These are known only in the documents that we wrote.
    Instructions,
    Marks,
    EquationNumber,
    Footnote,
    Figure,
    Item(Option<ExerciseKind>),
}

#[derive(Clone, Copy, Default)]
pub struct ParagraphFormat {
    pub role: Role,
    /// The id of its numbering, which is 0 for none.
    pub list: u32,
    pub level: Option<u8>,
    /// In points.
    pub indent: Option<f32>,
    pub starts_page: bool,
    pub is_shaded: bool,
    pub is_boxed: bool,
    /// Its tabs draw a line to write on.
    pub has_ruled_tabs: bool,
    pub run: RunFormat,
}

#[derive(Default)]
pub struct Styles<'a> {
    by_id: HashMap<&'a str, Node<'a, 'a>>,
    paragraphs: HashMap<&'a str, ParagraphFormat>,
    usual: ParagraphFormat,
    /// Whether mathlift wrote the document.
    pub is_ours: bool,
}

pub fn is_shading(shading: Node) -> bool {
    !matches!(shading.get("fill"), None | Some("auto" | "FFFFFF" | "ffffff"))
        || !matches!(shading.get("val"), None | Some("clear" | "nil"))
        || !matches!(shading.get("themeFill"), None | Some("background1" | "light1"))
}

impl RunFormat {
    fn change(&mut self, properties: Option<Node>) {
        for own in properties.into_iter().flat_map(|all| all.elements()) {
            let (is_on, value) = (own.flag("val").unwrap_or(true), own.get("val").unwrap_or_default());
            match own.name() {
                "b" => self.style.bold = is_on,
                "i" => self.style.italic = is_on,
                "u" => self.style.underlined = is_on && !value.is_empty(),
                "strike" => self.style.struck = is_on,
                "dstrike" => self.style.struck |= is_on,
                "smallCaps" => self.style.small_caps = is_on,
                "vanish" => self.is_hidden = is_on,
                "color" => self.is_white = value.eq_ignore_ascii_case("ffffff"),
                "shd" => self.is_shaded |= is_shading(own),
                "highlight" => self.is_shaded |= is_on && value != "white",
                "sz" => self.size = value.parse().unwrap_or(self.size),
                "lang" => self.language = Language::new(value).or(self.language),
                "rFonts" if let Some(name) = own.get("ascii").or(own.get("asciiTheme")).or(own.get("hAnsi")) => {
                    self.font = Encoding::named(name)
                }
                "vertAlign" if value == "superscript" => self.style.level = Level::Raised,
                "vertAlign" => self.style.level = if value == "subscript" { Level::Lowered } else { Level::Baseline },
                "position" => {
                    let shift: i32 = value.parse().unwrap_or(0);
                    self.shift = if shift >= SMALLEST_SHIFT {
                        Level::Raised
                    } else if shift <= -SMALLEST_SHIFT {
                        Level::Lowered
                    } else {
                        Level::Baseline
                    };
                }
                _ => {}
            }
        }
    }

    /// Shifted text is a script only if it is also smaller than its paragraph's.
    pub fn level(&self, usual_size: u32) -> Level {
        if self.style.level == Level::Baseline && self.size < usual_size { self.shift } else { self.style.level }
    }
}

impl ParagraphFormat {
    fn change(&mut self, properties: Option<Node>) {
        for own in properties.into_iter().flat_map(|all| all.elements()) {
            match own.name() {
                "numPr" => {
                    self.list = own.value("numId").and_then(|id| id.parse().ok()).unwrap_or(self.list);
                    self.level = own.value("ilvl").and_then(|level| level.parse().ok()).or(self.level);
                }
                "ind" => self.indent = indent(own).or(self.indent),
                "outlineLvl" if self.role != Role::Title => match own.number::<u8>("val") {
                    Some(level @ 0..=8) => self.role = Role::Heading(level + 1),
                    _ if matches!(self.role, Role::Heading(_)) => self.role = Role::Text,
                    _ => {}
                },
                "pageBreakBefore" => self.starts_page = own.flag("val").unwrap_or(true),
                "shd" => self.is_shaded = is_shading(own),
                "pBdr" => {
                    self.is_boxed = ["top", "left", "bottom", "right"].iter().all(|side| is_border(own.child(side)))
                }
                "tabs" => {
                    self.has_ruled_tabs =
                        own.elements().any(|tab| matches!(tab.get("leader"), Some("underscore" | "heavy" | "dot")))
                }
                _ => {}
            }
        }
    }
}

/// In points, from a `w:ind`.
pub fn indent(own: Node) -> Option<f32> {
    own.number::<f32>("left").or(own.number("start")).filter(|left| left.is_finite()).map(|left| left / UNITS_PER_POINT)
}

pub fn is_border(border: Option<Node>) -> bool {
    border.is_some_and(|border| !matches!(border.get("val"), None | Some("nil" | "none")))
}

impl<'a> Styles<'a> {
    pub fn read(root: Node<'a, 'a>) -> Styles<'a> {
        let all = || root.children_named("style").filter_map(|style| Some((style.get("styleId")?, style)));
        let mut styles = Styles { by_id: all().collect(), ..Styles::default() };
        styles.is_ours = styles.by_id.contains_key(ADDED_STYLE) && styles.by_id.contains_key("EquationNumber");
        styles.usual.run.change(root.at(&["docDefaults", "rPrDefault", "rPr"]));
        let of_paragraphs = || all().filter(|(_, style)| style.get("type").is_none_or(|kind| kind == "paragraph"));
        styles.paragraphs = of_paragraphs().map(|(id, _)| (id, styles.resolved(id))).collect();
        if let Some((id, _)) = of_paragraphs().find(|(_, style)| style.flag("default") == Some(true)) {
            styles.usual = styles.paragraphs[id];
        }
        styles
    }

    /// The style and those that it is based on, the most general first.
    pub fn descent(&self, id: &str) -> Vec<Node<'a, 'a>> {
        let base = |style: &Node<'a, 'a>| self.by_id.get(style.value("basedOn")?).copied();
        let mut all: Vec<Node> =
            std::iter::successors(self.by_id.get(id).copied(), base).take(LONGEST_DESCENT).collect();
        all.reverse();
        all
    }

    fn resolved(&self, id: &str) -> ParagraphFormat {
        let mut format = self.usual;
        for style in self.descent(id) {
            format.change(style.child("pPr"));
            format.run.change(style.child("rPr"));
            format.role = self.role(style.value("name").unwrap_or(id)).unwrap_or(format.role);
        }
        format
    }

    /// The built-in styles have their English names in every language.
    fn role(&self, name: &str) -> Option<Role> {
        let name = name.to_lowercase().replace(' ', "");
        Some(match &name[..] {
            "title" => Role::Title,
            "subtitle" | "date" | "tocheading" => Role::Text,
            "author" => Role::Author,
            "caption" | "imagecaption" | "tablecaption" => Role::Caption,
            "sourcecode" | "htmlpreformatted" | "preformattedtext" => Role::Code,
            "tableoffigures" => Role::Contents,
            _ if name.starts_with("toc") => Role::Contents,
            _ if let Some(level @ 1..=9) = name.strip_prefix("heading").and_then(|level| level.parse().ok()) => {
                Role::Heading(level)
            }
            _ if !self.is_ours => return None,
            "instructions" => Role::Instructions,
            "figure" => Role::Figure,
            "marks" => Role::Marks,
            "equationnumber" => Role::EquationNumber,
            "footnotetext" => Role::Footnote,
            "question" => Role::Item(Some(ExerciseKind::Question)),
            "questionpart" => Role::Item(Some(ExerciseKind::Part)),
            "choice" => Role::Item(Some(ExerciseKind::Choice)),
            "listparagraph" | "listnumber" | "listbullet" => Role::Item(None),
            _ => return None,
        })
    }

    /// `properties` is a paragraph's `w:pPr`.
    pub fn paragraph(&self, properties: Option<Node>) -> ParagraphFormat {
        let id = properties.and_then(|own| own.value("pStyle"));
        let unlisted = || ParagraphFormat { role: id.and_then(|id| self.role(id)).unwrap_or_default(), ..self.usual };
        let mut format = id.and_then(|id| self.paragraphs.get(id).copied()).unwrap_or_else(unlisted);
        // The indent of a paragraph's own numbering overrides that of its style.
        if properties.is_some_and(|own| own.child("numPr").is_some()) {
            format.indent = None;
        }
        format.change(properties);
        format
    }

    /// `properties` is a run's `w:rPr`.
    pub fn run(&self, properties: Option<Node>, mut format: RunFormat) -> RunFormat {
        if let Some(id) = properties.and_then(|own| own.value("rStyle")) {
            let underlined = format.style.underlined;
            self.descent(id).into_iter().for_each(|style| format.change(style.child("rPr")));
            match id {
                // The line only shows that it is a link.
                "Hyperlink" | "InternetLink" => format.style.underlined = underlined,
                "VerbatimChar" | "HTMLCode" | "SourceText" => format.style.code = true,
                _ => format.is_added = id == ADDED_STYLE && self.is_ours,
            }
        }
        format.change(properties);
        format
    }
}
