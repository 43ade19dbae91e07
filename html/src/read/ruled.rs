//! Mathematics that is drawn with the lines of CSS: bars, roots and fractions.

use mathlift_document::{BlankShape, Inline, Level, Style, plain_text};
use scraper::ElementRef;

use super::nodes::text;
use super::reader::Reader;
use super::sheet;

/// In bytes.
const LONGEST: usize = 40;
const LONGEST_NAME: usize = 3;

fn is_few_signs(element: ElementRef) -> bool {
    let shown = text(element);
    let mut names = shown.split(|sign: char| !sign.is_alphabetic());
    !shown.trim().is_empty()
        && shown.len() <= LONGEST
        && names.all(|letters| letters.chars().count() <= LONGEST_NAME)
        && !shown.contains(['\\', '{', '}', '$', '%', '#', '&', '_'])
}

impl Reader<'_> {
    fn as_tex(&mut self, element: ElementRef, style: Style) -> String {
        let source = |inline: &Inline| match inline {
            Inline::Word(word) if word.style.level == Level::Raised => format!("^{{{}}}", word.text),
            Inline::Word(word) if word.style.level == Level::Lowered => format!("_{{{}}}", word.text),
            Inline::Formula(formula) => mathlift_notation::latex(&formula.math),
            other => plain_text(std::slice::from_ref(other)),
        };
        self.line(element, style).iter().map(source).collect()
    }

    /// A line over a few signs marks the digits that recur, the reach of a root, or a segment.
    pub(super) fn takes_overlined(&mut self, element: ElementRef, style: Style) -> bool {
        if !is_few_signs(element) {
            return false;
        }
        let body = self.as_tex(element, style);
        let mut before = String::new();
        if let Some(Inline::Word(word)) = self.flow.text.last_mut()
            && word.style.level == Level::Baseline
        {
            let kept =
                word.text.strip_suffix('√').unwrap_or(word.text.trim_end_matches(|sign| "0123456789.,".contains(sign)));
            before = word.text.split_off(kept.len());
            word.text.is_empty().then(|| self.flow.text.pop());
        }
        let command = if before == "√" { r"\sqrt".to_string() } else { before.replace(',', "{,}") + r"\overline" };
        self.tex(&format!("{command}{{{body}}}"), false, None, style);
        true
    }

    /// Two terms, one over the other, with a line between them.
    pub(super) fn takes_stacked(&mut self, element: ElementRef, style: Style) -> bool {
        let mut children = element.child_elements();
        let (Some(above), Some(below), None) = (children.next(), children.next(), children.next()) else {
            return false;
        };
        let [whole, upper, lower] = [element, above, below].map(|part| sheet::look(part, &self.source.sheets));
        let is_fraction = (upper.border == Some(BlankShape::Line) || lower.is_overlined)
            && (upper.is_block || lower.is_block || whole.is_spread)
            && !upper.is_hidden()
            && !lower.is_hidden()
            && is_few_signs(above)
            && is_few_signs(below)
            && element.children().filter_map(|child| child.value().as_text()).all(|own| own.trim().is_empty());
        if is_fraction {
            let [above, below] = [above, below].map(|term| self.as_tex(term, style));
            self.tex(&format!("\\frac{{{above}}}{{{below}}}"), false, None, style);
        }
        is_fraction
    }
}
