use base64::prelude::*;

use super::names::{Named, STYLES};
use super::tags::{Attribute, Tags, flag, given, list};
use crate::{Formula, Gap, Image, Inline, Level, Place, Reading, Rect, Style, Word};

impl Tags {
    /// A run of inlines that is left out when it is empty.
    pub(super) fn part(&mut self, name: &'static str, content: &[Inline]) {
        if !content.is_empty() {
            self.element(name, &[], |out| out.inlines(content));
        }
    }

    /// With its plain words as a person would type them, outside any `w`.
    pub(super) fn typed(&mut self, content: &[Inline]) {
        for run in content.split_inclusive(|inline| *inline == Inline::Space) {
            match run {
                [Inline::Word(word), space @ ..] if *word == Word::new(&word.text) && space.iter().all(is_space) => {
                    self.text(&word.text);
                    self.inlines(space);
                }
                _ => self.inlines(run),
            }
        }
    }

    pub(super) fn inlines(&mut self, content: &[Inline]) {
        for inline in content {
            match inline {
                Inline::Word(word) => self.word(word),
                Inline::Space => self.text(" "),
                Inline::Formula(formula) => self.formula(formula),
                Inline::Link { target, content } => {
                    self.element("link", &[given("to", target)], |out| out.inlines(content))
                }
                Inline::NoteMark { target, mark } => {
                    self.element("note-mark", &[("to", target.clone())], |out| out.word(mark))
                }
                Inline::PageBreak(page) => self.element("page-break", &[given("page", page + 1)], |_| {}),
                Inline::Gap(Gap { reason, place }) => {
                    self.element("gap", &[at(place.as_slice())], |out| out.text(reason))
                }
                Inline::Blank(blank) => {
                    self.element("blank", &[given("shape", blank.shape.name()), at(blank.place.as_slice())], |_| {})
                }
                Inline::Picture(picture) => {
                    let attributes = [("name", picture.name.clone()), at(picture.place.as_slice())];
                    self.element("picture", &attributes, |out| out.image(&picture.image))
                }
                Inline::Remark(words) => self.element("remark", &[], |out| out.text(words)),
            }
        }
    }

    pub(super) fn image(&mut self, image: &Image) {
        let format = given("format", image.format.name());
        self.element("image", &[format], |out| out.text(&BASE64_STANDARD.encode(&image.bytes)));
    }

    fn word(&mut self, word: &Word) {
        if word.style == Style::default() && word.reading == Reading::default() {
            return self.element("w", &[], |out| out.text(&word.text));
        }
        let Style { italic, bold, small_caps, underlined, code, struck, level, language } = word.style;
        let are_set =
            [italic, bold, small_caps, underlined, code, struck, level == Level::Raised, level == Level::Lowered];
        let styles = STYLES.into_iter().zip(are_set).filter_map(|(name, is_set)| is_set.then_some(name));
        let own = [list("style", styles, " "), ("language", language.map(|language| language.tag().to_string()))];
        self.read_element("w", own, &word.reading, |out| out.text(&word.text));
    }

    pub(super) fn formula(&mut self, formula: &Formula) {
        self.read_element("formula", [], &formula.reading, |out| out.math(&formula.math));
    }

    fn read_element(
        &mut self,
        name: &'static str,
        own: impl IntoIterator<Item = Attribute>,
        reading: &Reading,
        content: impl FnOnce(&mut Tags),
    ) {
        let attributes = [
            at(&reading.places),
            ("certainty", reading.doubt.as_ref().map(|doubt| doubt.certainty.to_string())),
            ("weakest", at(reading.doubt.as_ref().and_then(|doubt| doubt.weakest).as_slice()).1),
            flag("checked", reading.overrides.as_ref().is_some_and(|overrides| overrides.checked)),
            ("braille", reading.braille().map(String::from)),
            ("speech", reading.speech().map(String::from)),
            list("meaning", reading.meanings().iter().map(|meant| meant.name()), " "),
        ];
        self.element(name, &own.into_iter().chain(attributes).collect::<Vec<_>>(), |out| {
            content(out);
            for or in reading.doubt.iter().flat_map(|doubt| &doubt.alternatives) {
                out.element(
                    "or",
                    &[given("read", &or.read), given("instead", &or.instead), at(or.place.as_slice())],
                    |_| {},
                );
            }
        });
    }
}

fn is_space(inline: &Inline) -> bool {
    *inline == Inline::Space
}

pub fn at(places: &[Place]) -> Attribute {
    list("at", places.iter().map(|Place { page, rect }| format!("{} {}", page + 1, corners(*rect))), ", ")
}

pub fn corners(rect: Rect) -> String {
    format!("{} {} {} {}", rect.left, rect.top, rect.right, rect.bottom)
}
