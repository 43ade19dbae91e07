//! The formulas of a page.

use mathlift_document::{Block, BlockKind, DisplayRow, Formula, Inline, Math, Style};
use mathlift_latex::unfenced;
use mathlift_notation::at_level;
use scraper::ElementRef;

use super::nodes::{Neighbour, as_xml, attribute, has_class, is_classed_like, name, neighbours, parent, text};
use super::reader::Reader;

/// A formula straight inside one of these has a line to itself.
const DIVISIONS: [&str; 6] = ["level", "sidebar", "blockquote", "section", "body", "imggroup"];
/// What MathJax 2 draws beside the script that has the formula.
const DRAWN: [&str; 5] = ["MathJax", "MathJax_Preview", "MathJax_Display", "MathJax_SVG", "MathJax_CHTML"];

fn is_picture(neighbour: &Option<Neighbour>) -> bool {
    matches!(neighbour, Some(Neighbour::Element(element)) if ["img", "svg"].contains(&name(*element)))
}

fn holds_only_math(element: ElementRef) -> bool {
    name(element) == "math"
        || element
            .child_elements()
            .next()
            .is_some_and(|first| name(first) == "math" && matches!(neighbours(first), [None, None]))
}

/// Whether it is MathML that is hidden only because the picture beside it shows the same.
pub fn stands_for_picture(element: ElementRef) -> bool {
    holds_only_math(element) && neighbours(element).iter().any(is_picture)
}

impl Reader<'_> {
    /// Says whether the element was a formula, or only shows one that is given beside it.
    pub(super) fn takes_formula(&mut self, element: ElementRef, style: Style) -> bool {
        let is_tex =
            || has_class(element, &["math", "math-tex"]) && element.child_elements().all(|inner| name(inner) == "br");
        match name(element) {
            "script" if let Some(kind) = attribute(element, "type").filter(|kind| kind.starts_with("math/tex")) => {
                self.tex(&text(element), kind.contains("display"), None, style)
            }
            "img" | "svg" => {
                let is_hidden_math = |other: &Option<Neighbour>| matches!(other, Some(Neighbour::Element(other)) if holds_only_math(*other) && super::sheet::look(*other, &self.source.sheets).is_hidden());
                return neighbours(element).iter().any(is_hidden_math);
            }
            "span" | "div" if has_class(element, &DRAWN) => {}
            "math" if self.shown(element).is_some() => self.mathml(element, style),
            "span" | "div" | "p" if is_tex() && self.shown(element).is_some() => {
                let source = text(element);
                let is_display = name(element) != "span"
                    || has_class(element, &["display"])
                    || ["\\[", "$$"].iter().any(|open| source.trim_start().starts_with(open));
                self.anchor(element);
                self.tex(
                    &source,
                    is_display,
                    attribute(element, "data-line").and_then(|line| line.parse().ok()),
                    style,
                );
            }
            _ => return false,
        }
        true
    }

    /// With or without its fences.
    pub(super) fn tex(&mut self, source: &str, is_display: bool, line: Option<u32>, style: Style) {
        let source = source.replace('\u{a0}', " ");
        if !is_display {
            let inlines = self.formulas.inline(unfenced(&source), line);
            return inlines.into_iter().for_each(|inline| self.flow.text.push(at_level(inline, style.level)));
        }
        for block in self.formulas.display(unfenced(&source), line) {
            self.add_block(block);
            self.flow.continues = true;
        }
    }

    fn mathml(&mut self, element: ElementRef, style: Style) {
        let mut formula = Formula::from(mathlift_notation::read_mathml(&as_xml(element)).unwrap_or(Math::Gap));
        let words = attribute(element, "alttext").unwrap_or_default();
        if formula.math.items().is_empty() || formula.math == Math::Gap {
            match attribute(element, "altimg") {
                Some(address) => return self.pictured_formula(address, words, is_displayed(element)),
                None if words.trim().is_empty() && formula.math != Math::Gap => return,
                None => formula.math = Math::Gap,
            }
        }
        // Our writer gives the attribute for an unread symbol too, and a mark after any formula that is in doubt.
        let is_doubted = attribute(element, "data-doubt").is_some() && !formula.math.any(&|part| *part == Math::Gap);
        formula.reading.doubt = is_doubted.then(Box::default);
        self.anchor(element);
        self.add_formula(formula, is_displayed(element), style);
    }

    pub(super) fn add_formula(&mut self, formula: Formula, is_display: bool, style: Style) {
        if !is_display {
            return self.flow.text.push(at_level(Inline::Formula(formula), style.level));
        }
        self.add(BlockKind::Display(vec![DisplayRow {
            id: None,
            formula,
            punctuation: String::new(),
            label: Vec::new(),
        }]));
        self.flow.continues = true;
    }

    /// One row of a display with its number. Rows that follow one another are one display.
    pub(super) fn equation(&mut self, element: ElementRef, style: Style) {
        let (start, was_equation) = (self.flow.blocks.len(), std::mem::replace(&mut self.flow.is_equation, true));
        self.children(element, style);
        self.end_paragraph();
        self.flow.is_equation = was_equation;
        let follows_row =
            matches!(neighbours(element), [Some(Neighbour::Element(before)), _] if has_class(before, &["equation"]));
        if follows_row
            && self.flow.blocks.len() == start + 1
            && let [.., Block { kind: BlockKind::Display(rows), .. }, Block { kind: BlockKind::Display(more), id, .. }] =
                &mut self.flow.blocks[..]
        {
            more.iter_mut().take(1).for_each(|row| row.id = id.take());
            rows.append(more);
            self.flow.blocks.pop();
        }
    }
}

fn is_displayed(math: ElementRef) -> bool {
    let display = attribute(math, "display").or_else(|| attribute(math, "mode"));
    let Some(outer) = parent(math).filter(|_| !matches!(display, Some("block" | "display"))) else {
        return display.is_some();
    };
    match neighbours(math) {
        [None, None] if display.is_none() && is_classed_like(outer, &["block", "display", "equation"]) => {
            !is_classed_like(outer, &["inline"])
        }
        [Some(Neighbour::Text), _] | [_, Some(Neighbour::Text)] => false,
        [None, None] if name(outer) == "body" => false,
        _ => DIVISIONS.iter().any(|division| name(outer).starts_with(division)),
    }
}
