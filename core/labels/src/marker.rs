//! The bullet or number that starts an item of a list.

use std::sync::LazyLock;

use mathlift_document::{BlockKind, Inline};
use mathlift_numerals::small_roman;
use regex::Regex;

use crate::text::{chunks, pattern, take_start};

const BULLETS: &str = "•∙◦∘▪■‣▶▷⋄–—−-∗*·⋅✓";

static COUNTED: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"^(\(?(?:[A-Z]{1,2}\.?|(?:\d{1,2}|[A-Z])\.)??)(\d{1,3}|[a-zA-Z]|[ivx]{2,5}|[IVX]{2,5})(\)|\.\)?)$")
});

#[derive(Clone, Debug)]
pub struct Marker {
    /// All of it but the count, such as "()", or the bullet.
    form: String,
    /// Each way to read the count, since "i" may be the first or the ninth: the scheme, and the value.
    counts: Vec<(char, u32)>,
    /// How many inlines it takes.
    pub length: usize,
}

/// Takes a label such as "(a)" from the start of a paragraph.
pub fn take_marker(block: &mut BlockKind) -> Option<Vec<Inline>> {
    let BlockKind::Paragraph { content, .. } = block else { return None };
    Marker::of(content).filter(|marker| marker.length < content.len()).map(|marker| take_start(content, marker.length))
}

impl Marker {
    pub fn of(text: &[Inline]) -> Option<Marker> {
        let first = chunks(text).next()?;
        let length = first.range.end;
        if first.text.chars().count() == 1 && BULLETS.contains(&first.text) {
            return (length < text.len()).then_some(Marker { form: first.text, counts: Vec::new(), length });
        }
        let parts = COUNTED.captures(&first.text)?;
        let (count, lower) = (&parts[2], parts[2].to_ascii_lowercase());
        let [letters, numerals] = if count == lower { ['a', 'i'] } else { ['A', 'I'] };
        let letter =
            lower.parse::<char>().ok().filter(char::is_ascii_lowercase).map(|letter| letter as u32 - 'a' as u32 + 1);
        let counts = [('1', count.parse().ok()), (letters, letter), (numerals, small_roman(count))];
        let counts = counts.into_iter().filter_map(|(scheme, value)| Some((scheme, value?))).collect();
        Some(Marker { form: [&parts[1], &parts[3]].concat(), counts, length })
    }

    pub fn is_bullet(&self) -> bool {
        self.counts.is_empty()
    }

    /// A dash may as well start a line of dialogue or be a minus sign.
    pub fn is_surely_bullet(&self) -> bool {
        self.is_bullet() && "•∙◦▪‣".contains(&self.form)
    }

    pub fn follows(&self, last: &Marker) -> bool {
        let is_next = |&(scheme, value): &(char, u32)| last.counts.contains(&(scheme, value.wrapping_sub(1)));
        self.form == last.form && (self.is_bullet() || self.counts.iter().any(is_next))
    }

    /// Whether it counts in the same way as `other`, from whatever number.
    pub fn is_like(&self, other: &Marker) -> bool {
        self.form == other.form && self.counts.first().map(|count| count.0) == other.counts.first().map(|count| count.0)
    }

    /// Keeps the reading by which it follows `last`.
    pub fn settled_after(mut self, last: &Marker) -> Marker {
        self.counts.retain(|&(scheme, value)| last.counts.contains(&(scheme, value.wrapping_sub(1))));
        self
    }
}
