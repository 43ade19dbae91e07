use crate::{BlankShape, Image, Language, Math, Rect};

#[derive(Clone, Debug, PartialEq)]
pub enum Inline {
    Word(Word),
    /// Inlines without a space between them touch, as in "*n*th".
    Space,
    Formula(Formula),
    /// `target` is the id of a block, an item or a display row.
    Link {
        target: String,
        content: Vec<Inline>,
    },
    /// A footnote's mark in the text, with the footnote's id where it was found.
    NoteMark {
        target: Option<String>,
        mark: Word,
    },
    /// A print page that starts inside a paragraph.
    PageBreak(usize),
    Gap(Gap),
    Blank(Blank),
    Picture(Box<Picture>),
    /// A few words of the product's own amid the author's, such as "Room for working".
    Remark(String),
}

/// A place for one answer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Blank {
    pub shape: BlankShape,
    pub place: Option<Place>,
}

/// A small picture that stands in a line as a word does, such as a calculator's key.
#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    pub image: Image,
    pub place: Option<Place>,
    /// The words that stand for it.
    pub name: Option<String>,
}

/// Printed characters with no blank among them, punctuation included.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Word {
    pub text: String,
    pub style: Style,
    pub reading: Reading,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Style {
    pub italic: bool,
    pub bold: bool,
    pub small_caps: bool,
    pub underlined: bool,
    pub code: bool,
    pub struck: bool,
    pub level: Level,
    /// Where it is not the document's.
    pub language: Option<Language>,
}

/// Where prose stands against its line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Level {
    #[default]
    Baseline,
    Raised,
    Lowered,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Formula {
    pub math: Math,
    pub reading: Reading,
}

/// Where a word or formula stands in print, how sure it is, and what a person has decided about it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reading {
    /// More than one when it is broken over lines.
    pub places: Vec<Place>,
    /// Every writer marks this. It is boxed, like the overrides, because a book has so many words that have neither.
    pub doubt: Option<Box<Doubt>>,
    pub overrides: Option<Box<Overrides>>,
}

/// A box on a page, in that page's points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    /// Counted from 0 in [`crate::Document::pages`].
    pub page: usize,
    pub rect: Rect,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Doubt {
    /// In per cent, of the least certain part.
    pub certainty: u8,
    pub alternatives: Vec<Alternative>,
    /// Of the symbol that is least certain, whether in its name or in its place in the formula.
    pub weakest: Option<Place>,
}

/// A symbol that was read, and what it may be instead. An empty `instead` means nothing at all.
#[derive(Clone, Debug, PartialEq)]
pub struct Alternative {
    pub read: String,
    pub instead: String,
    /// Of that symbol, which tells it from others like it in the same word or formula.
    pub place: Option<Place>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Overrides {
    /// A person has compared it with the print.
    pub checked: bool,
    /// Unicode braille cells, to be used as they are.
    pub braille: Option<String>,
    pub speech: Option<String>,
    /// What it means, where the print allows more than one thing.
    pub meanings: Vec<Meant>,
}

/// A meaning that a person can insist on. Each bears only on the parts of a formula that could have it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meant {
    /// No meaning is guessed.
    Print,
    /// A letter before a bracket is a function.
    Function,
    /// A letter before a bracket, or a number before a fraction, multiplies it.
    Product,
    Inverse,
    Power,
    Units,
    /// Upright letters are neither units nor elements.
    Variables,
    Chemistry,
    Ratio,
    Time,
    Point,
    Interval,
    Given,
    Divides,
    /// A point or comma between digits is the decimal sign.
    Decimal,
    Thousands,
    /// A comma between digits parts two numbers.
    List,
}

/// Print that could not be read. Every writer says that it is missing, with or without doubt marks.
#[derive(Clone, Debug, PartialEq)]
pub struct Gap {
    /// A phrase for the reader, such as "page 3 could not be read".
    pub reason: String,
    pub place: Option<Place>,
}

impl Reading {
    pub fn braille(&self) -> Option<&str> {
        self.overrides.as_ref()?.braille.as_deref()
    }

    pub fn speech(&self) -> Option<&str> {
        self.overrides.as_ref()?.speech.as_deref()
    }

    pub fn meanings(&self) -> &[Meant] {
        self.overrides.as_ref().map_or(&[], |overrides| &overrides.meanings)
    }
}

impl Word {
    pub fn new(text: impl Into<String>) -> Word {
        Word { text: text.into(), ..Word::default() }
    }
}

impl From<Math> for Formula {
    fn from(math: Math) -> Formula {
        Formula { math, reading: Reading::default() }
    }
}

impl Inline {
    /// That of a word, a formula or a note's mark.
    pub fn reading(&self) -> Option<&Reading> {
        match self {
            Inline::Word(word) | Inline::NoteMark { mark: word, .. } => Some(&word.reading),
            Inline::Formula(formula) => Some(&formula.reading),
            _ => None,
        }
    }

    pub fn reading_mut(&mut self) -> Option<&mut Reading> {
        match self {
            Inline::Word(word) | Inline::NoteMark { mark: word, .. } => Some(&mut word.reading),
            Inline::Formula(formula) => Some(&mut formula.reading),
            _ => None,
        }
    }

    /// Plain words, with the spaces between them.
    pub fn words(text: &str) -> Vec<Inline> {
        let mut inlines = Vec::new();
        for (index, word) in text.split(' ').enumerate() {
            inlines.extend((index > 0).then_some(Inline::Space));
            inlines.extend((!word.is_empty()).then(|| Inline::Word(Word::new(word))));
        }
        inlines
    }

    /// How many inlines at the start of `content` are words of one style with the spaces between them.
    /// Anything else is a run by itself.
    pub fn styled_run(content: &[Inline]) -> usize {
        let Some(Inline::Word(first)) = content.first() else { return content.len().min(1) };
        let belongs = |inline: &&Inline| match inline {
            Inline::Word(word) => word.style == first.style,
            other => **other == Inline::Space,
        };
        let run = &content[..content.iter().take_while(belongs).count()];
        run.iter().rposition(|inline| *inline != Inline::Space).map_or(1, |last| last + 1)
    }
}

impl std::fmt::Display for Doubt {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "Unsure")?;
        for Alternative { read, instead, .. } in &self.alternatives {
            write!(formatter, "; {read} may be {}", if instead.is_empty() { "a speck" } else { instead })?;
        }
        Ok(())
    }
}

/// The words, and the bare symbols of formulas: for titles and matching, not for reading.
pub fn plain_text(content: &[Inline]) -> String {
    let text = |inline: &Inline| match inline {
        Inline::Word(word) => word.text.clone(),
        Inline::Space => " ".to_string(),
        Inline::Formula(formula) => formula.math.symbols(),
        Inline::Link { content, .. } => plain_text(content),
        Inline::Blank(blank) => blank.shape.print().to_string(),
        Inline::NoteMark { .. } | Inline::PageBreak(_) | Inline::Gap(_) | Inline::Picture(_) | Inline::Remark(_) => {
            String::new()
        }
    };
    content.iter().map(text).collect()
}

/// The text of a run that is nothing but plain, sure words, and so loses nothing where only text can stand.
pub fn bare_text(content: &[Inline]) -> Option<String> {
    let text = |inline: &Inline| match inline {
        Inline::Word(Word { text, style, reading }) => {
            let is_bare = *style == Style::default() && reading.doubt.is_none() && reading.meanings().is_empty();
            (is_bare && reading.braille().or(reading.speech()).is_none()).then(|| text.clone())
        }
        Inline::Space => Some(" ".to_string()),
        _ => None,
    };
    content.iter().map(text).collect()
}
