use base64::prelude::*;

use super::element::{Element, Loaded, per_cent, position, rect};
use super::load_math::row;
use super::names::{Named, STYLES};
use crate::{
    Alternative, Blank, Doubt, Formula, Gap, Image, Inline, Language, Level, Meant, Overrides, Picture, Place, Reading,
    Style, Word,
};

/// Knows how many sources and pages there are to point at.
pub struct Loader {
    pub sources: usize,
    pub pages: usize,
}

impl Loader {
    pub fn page_break(&self, element: Element) -> Loaded<usize> {
        element.required_with("page", |text| position(text, self.pages))
    }

    pub fn gap(&self, element: Element) -> Loaded<Gap> {
        Ok(Gap { reason: element.text()?, place: self.place(element)? })
    }

    pub fn part(&self, element: Option<Element>) -> Loaded<Vec<Inline>> {
        element.map_or(Ok(Vec::new()), |element| self.inlines(element))
    }

    pub fn inlines(&self, parent: Element) -> Loaded<Vec<Inline>> {
        self.inlines_beside(parent, "")
    }

    /// Passes over the elements named `other`. Text outside any `<w>` is taken as plain words, so that a person can
    /// simply type.
    pub fn inlines_beside(&self, parent: Element, other: &str) -> Loaded<Vec<Inline>> {
        let mut content = Vec::new();
        for node in parent.0.children() {
            if node.is_text() {
                content.extend(Inline::words(&node.text().unwrap_or_default().replace(char::is_whitespace, " ")));
            } else if node.is_element() && Element(node).name() != other {
                content.push(self.inline(Element(node))?);
            }
        }
        content.dedup_by(|a, b| matches!((a, b), (Inline::Space, Inline::Space)));
        Ok(content)
    }

    fn inline(&self, element: Element) -> Loaded<Inline> {
        Ok(match element.name() {
            "w" => Inline::Word(self.word(element)?),
            "formula" => Inline::Formula(self.formula(element)?),
            "link" => Inline::Link { target: element.required("to")?, content: self.inlines(element)? },
            "note-mark" => {
                let mark = element.only(["w"])?[0].ok_or_else(|| element.fault("<note-mark> needs a <w>"))?;
                Inline::NoteMark { target: element.optional("to")?, mark: self.word(mark)? }
            }
            "page-break" => Inline::PageBreak(self.page_break(element)?),
            "gap" => Inline::Gap(self.gap(element)?),
            "blank" => {
                element.only([])?;
                Inline::Blank(Blank { shape: element.choice("shape")?, place: self.place(element)? })
            }
            "picture" => {
                let image =
                    image(element.only(["image"])?[0].ok_or_else(|| element.fault("<picture> needs an <image>"))?)?;
                Inline::Picture(Picture { image, place: self.place(element)?, name: element.optional("name")? }.into())
            }
            "remark" => Inline::Remark(element.text()?),
            _ => return Err(element.out_of_place()),
        })
    }

    fn word(&self, element: Element) -> Loaded<Word> {
        let style = element.optional_with("style", style)?.unwrap_or_default();
        let style = Style { language: element.optional_with("language", Language::new)?, ..style };
        let reading = self.reading(element, element.elements().collect())?;
        Ok(Word { text: element.mixed_text(), style, reading })
    }

    pub fn formula(&self, element: Element) -> Loaded<Formula> {
        let (alternatives, parts) = element.children()?.into_iter().partition(|child| child.name() == "or");
        Ok(Formula { math: row(parts)?, reading: self.reading(element, alternatives)? })
    }

    fn reading(&self, element: Element, alternatives: Vec<Element>) -> Loaded<Reading> {
        let alternative = |or: Element| {
            Ok(Alternative {
                read: or.expect("or")?.required("read")?,
                instead: or.required("instead")?,
                place: self.place(or)?,
            })
        };
        let alternatives = alternatives.into_iter().map(alternative).collect::<Loaded<_>>()?;
        let certainty = element.optional_with("certainty", per_cent)?;
        let weakest = self.places_in(element, "weakest")?.pop();
        let is_cell = |character: char| character == ' ' || ('\u{2800}'..='\u{283f}').contains(&character);
        let overrides = Overrides {
            checked: element.flag("checked")?,
            braille: element.optional_with("braille", |cells| cells.chars().all(is_cell).then(|| cells.to_string()))?,
            speech: element.optional("speech")?,
            meanings: element
                .optional_with("meaning", |names| names.split_whitespace().map(Meant::named).collect())?
                .unwrap_or_default(),
        };
        Ok(Reading {
            places: self.places(element)?,
            doubt: certainty
                .filter(|_| !overrides.checked)
                .map(|certainty| Doubt { certainty, alternatives, weakest }.into()),
            overrides: (overrides != Overrides::default()).then(|| overrides.into()),
        })
    }

    pub fn place(&self, element: Element) -> Loaded<Option<Place>> {
        Ok(self.places(element)?.pop())
    }

    pub fn places(&self, element: Element) -> Loaded<Vec<Place>> {
        self.places_in(element, "at")
    }

    fn places_in(&self, element: Element, attribute: &'static str) -> Loaded<Vec<Place>> {
        let place = |text: &str| {
            let (page, corners) = text.trim_start().split_once(char::is_whitespace)?;
            Some(Place { page: position(page, self.pages)?, rect: rect(corners)? })
        };
        Ok(element.optional_with(attribute, |text| text.split(',').map(place).collect())?.unwrap_or_default())
    }
}

pub fn image(element: Element) -> Loaded<Image> {
    let encoded: String = element.text()?.split_whitespace().collect();
    let bytes = BASE64_STANDARD.decode(encoded).map_err(|_| element.fault("the image is not valid Base64"))?;
    Ok(Image { format: element.choice("format")?, bytes })
}

fn style(names: &str) -> Option<Style> {
    let [italic, bold, small_caps, underlined, code, struck, raised, lowered] =
        STYLES.map(|style| names.split_whitespace().any(|name| name == style));
    let level = match (raised, lowered) {
        (false, false) => Level::Baseline,
        (true, false) => Level::Raised,
        (false, true) => Level::Lowered,
        (true, true) => return None,
    };
    let is_known = names.split_whitespace().all(|name| STYLES.contains(&name));
    is_known.then_some(Style { italic, bold, small_caps, underlined, code, struck, level, language: None })
}
