//! Running text, and the elements that stand in it.

use mathlift_document::{Blank, BlankShape, BlockKind, Inline, Level, Style, Word, import, plain_text};
use mathlift_encodings::Encoding;
use mathlift_latex::Fences;
use scraper::ElementRef;

use super::nodes::{attribute, has_class, has_type, name, parent, text};
use super::reader::{MOST_WORDS, Reader};
use super::sheet::{self, Look};

/// Stands in text for a `br`.
pub const LINE_END: char = '\u{2028}';
/// So many fixed spaces with a line under them are a blank.
const SHORTEST_BLANK: usize = 2;
/// In characters, of a footnote's mark with any brackets.
const LONGEST_MARK: usize = 5;

impl Reader<'_> {
    pub(super) fn words(&mut self, text: &str, style: Style) {
        self.word_count += text.split_whitespace().count();
        if self.word_count > MOST_WORDS {
            return;
        }
        let mut start = 0;
        if let Some(convention) = self.source.convention.filter(|_| !style.code && text.contains(['\\', '$'])) {
            let mut fences = Fences::new(text, convention);
            for (at, _) in text.match_indices(['\\', '$']) {
                let is_escaped = text[..at].ends_with('\\') && text[at..].starts_with('$');
                if let Some(found) = (at >= start && !is_escaped).then(|| fences.at(at)).flatten() {
                    self.lines(&text[start..at], style);
                    start = found.range.end;
                    self.tex(&text[found.range].replace(LINE_END, "\n"), found.is_display, None, style);
                }
            }
        }
        self.lines(&text[start..], style);
    }

    /// Each is a paragraph, so that two lines of working never run into one.
    fn lines(&mut self, text: &str, style: Style) {
        for (at, line) in text.split(LINE_END).enumerate() {
            if at > 0 && !self.flow.text.is_empty() {
                self.end_paragraph();
            }
            let line = if self.closes_formula(line) { line.trim_start() } else { line };
            // A sign that is already itself has no place in the font.
            let shown = |typed| {
                Some(Encoding::shown(self.source.font, typed))
                    .filter(|shown| *shown < '\u{e000}' && !"×÷".contains(typed))
            };
            let signs =
                self.source.font.map(|_| line.chars().map(|typed| shown(typed).unwrap_or(typed)).collect::<String>());
            let room = |blank: char| if blank.is_ascii() { 0 } else { import::room(blank) };
            self.flow.text.add_spaced(signs.as_deref().unwrap_or(line), style, room);
        }
    }

    /// Indented markup has blanks between a formula and the stop after it. They are taken away.
    fn closes_formula(&mut self, text: &str) -> bool {
        let rest = text.trim_start().strip_prefix(['.', ',', ')']);
        if rest.is_none_or(|rest| rest.starts_with(|next: char| next == '.' || next.is_numeric())) {
            return false;
        }
        let space = self
            .flow
            .text
            .last_mut()
            .is_some_and(|last| *last == Inline::Space)
            .then(|| self.flow.text.pop())
            .flatten();
        let follows_formula = matches!(self.flow.text.last_mut(), Some(Inline::Formula(_)));
        self.flow.text.extend(space.filter(|_| !follows_formula).into_iter().collect());
        follows_formula
    }

    pub(super) fn blank(&mut self, shape: BlankShape) {
        self.flow.text.push(Inline::Blank(Blank { shape, place: None }));
    }

    pub(super) fn inline(&mut self, element: ElementRef, mut style: Style, look: Look) {
        match name(element) {
            _ if let Some(shape) = blank_shape(element, look) => return self.blank(shape),
            "span" if self.takes_stacked(element, style) => return,
            "span" if look.is_overlined && self.takes_overlined(element, style) => return,
            "input" | "select" => return self.field(element, style),
            "b" | "strong" => style.bold = true,
            "i" | "em" | "cite" | "dfn" | "var" => style.italic = true,
            "u" | "ins" => style.underlined = true,
            "code" | "kbd" | "samp" | "tt" => style.code = true,
            "s" | "del" | "strike" => style.struck = true,
            "q" if !self.source.is_dtbook => return self.enclosed(element, style, ["“", "”"]),
            "lic" | "linenum" => return self.enclosed(element, style, [" ", " "]),
            // A script of a script is spelled as a formula would have it.
            "sup" if style.level != Level::Baseline && look.style.level == Level::Baseline => {
                return self.enclosed(element, style, ["^(", ")"]);
            }
            "sub" if style.level != Level::Baseline && look.style.level == Level::Baseline => {
                return self.enclosed(element, style, ["_(", ")"]);
            }
            "sup" => style.level = Level::Raised,
            "sub" => style.level = Level::Lowered,
            "a" | "noteref" | "annoref" => return self.link(element, style),
            _ if attribute(element, "data-doubt").is_some() => {
                let mut content = self.line(element, style);
                content
                    .iter_mut()
                    .filter_map(Inline::reading_mut)
                    .for_each(|reading| reading.doubt = Some(Box::default()));
                return self.flow.text.extend(content);
            }
            _ => {
                style.small_caps |= has_class(element, &["small-caps", "smallcaps"]);
                style.underlined |= has_class(element, &["underlined", "underline"]);
            }
        }
        self.children(element, style);
    }

    /// White on white, as answers are hidden. Wherever something may lie behind it, it counts as seen.
    pub(super) fn is_unseen(&self, element: ElementRef, look: Look) -> bool {
        let may_be_backed = |outer: ElementRef| {
            // The sheet that gives a class its background is often on the network.
            let is_unknown = attribute(outer, "class").is_some() && self.source.has_outer_sheet;
            is_unknown
                || ["bgcolor", "background"]
                    .iter()
                    .any(|key| attribute(outer, key).is_some_and(|own| !sheet::is_white(own)))
                || sheet::look(outer, &self.source.sheets).is_backed
        };
        let is_white = look.is_white || attribute(element, "color").is_some_and(sheet::is_white);
        let is_clear = look.is_clear && !look.is_backed && name(element) == "span";
        // An inner element may have a colour of its own.
        let is_plain = |inner: ElementRef| {
            ["b", "i", "u", "em", "strong", "sub", "sup"].contains(&name(inner))
                && inner.value().attrs().next().is_none()
        };
        (is_clear || is_white)
            && element.descendent_elements().skip(1).all(is_plain)
            && !text(element).trim().is_empty()
            && (is_clear || !std::iter::successors(Some(element), |inner| parent(*inner)).any(may_be_backed))
    }

    fn enclosed(&mut self, element: ElementRef, style: Style, [open, close]: [&str; 2]) {
        self.flow.text.add(open, style);
        self.children(element, style);
        self.flow.text.add(close, style);
    }

    /// A place to type or to choose. What is filled in may be the answer, and stays out.
    fn field(&mut self, element: ElementRef, style: Style) {
        if matches!(attribute(element, "type").map(str::to_lowercase).as_deref(), None | Some("text" | "number")) {
            self.blank(BlankShape::Line);
        } else {
            self.flow.text.push(Inline::Space);
        }
        let options = element.descendent_elements().filter(|inner| name(*inner) == "option");
        let options: Vec<String> = options.filter_map(|option| import::line(&text(option))).collect();
        if !options.is_empty() {
            self.flow.text.add(&format!(" ({})", options.join("; ")), style);
        }
    }

    fn link(&mut self, element: ElementRef, style: Style) {
        let by_id =
            attribute(element, "idref").map(|id| if id.contains('#') { id.to_string() } else { format!("#{id}") });
        let address = by_id.as_deref().or_else(|| attribute(element, "href")).unwrap_or_default();
        let Some(target) = self.target(&self.source.name, address).filter(|_| !address.is_empty()) else {
            let is_told = address.contains("://") && !address.contains(text(element).trim());
            return self.enclosed(element, style, ["", &if is_told { format!(" ({address})") } else { String::new() }]);
        };
        let blocks = self.blocks_in(element, Style { level: Level::Baseline, ..style });
        if blocks.iter().any(|block| !matches!(block.kind, BlockKind::Paragraph { .. })) {
            return blocks.into_iter().for_each(|block| self.add_block(block));
        }
        let (content, shown) = (self.flattened(blocks), text(element));
        let is_raised = style.level == Level::Raised
            || matches!(&content[..], [Inline::Word(word)] if word.style.level == Level::Raised);
        let mark: String = plain_text(&content).split_whitespace().collect();
        let is_mark = name(element) == "noteref" || has_type(element, &["noteref"]) || is_raised;
        let spaces = [shown.starts_with(char::is_whitespace), shown.ends_with(char::is_whitespace)]
            .map(|is_spaced| is_spaced.then_some(Inline::Space));
        let inlines = match is_mark && (1..=LONGEST_MARK).contains(&mark.chars().count()) {
            true => {
                let remarks = content.into_iter().filter(|inline| matches!(inline, Inline::Remark(_)));
                [Inline::NoteMark { target: Some(target), mark: Word::new(mark) }].into_iter().chain(remarks).collect()
            }
            false => vec![Inline::Link { target, content }],
        };
        let [before, after] = spaces;
        self.flow.text.extend(before.into_iter().chain(inlines).chain(after).collect());
    }
}

/// An element with nothing to read in it may draw a line or a box.
fn blank_shape(element: ElementRef, look: Look) -> Option<BlankShape> {
    let is_underlined = name(element) == "u" || look.style.underlined;
    let is_named = has_class(element, &["blank"]);
    if !(is_underlined || is_named || look.border.is_some())
        || element.descendent_elements().any(|inner| ["img", "math", "input", "select"].contains(&name(inner)))
    {
        return None;
    }
    let text = text(element);
    let is_wide =
        look.has_width || is_named || text.chars().filter(|space| !" \n".contains(*space)).count() >= SHORTEST_BLANK;
    (text.trim().is_empty() && is_wide).then_some(look.border.unwrap_or(BlankShape::Line))
}
