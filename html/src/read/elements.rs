//! What each element adds to the document.

use mathlift_document::import::{self, DEEPEST_BLOCK};
use mathlift_document::{BlankShape, BlockKind, Container, ContainerKind, Inline, Item, Language, Level, Style};
use scraper::{ElementRef, Node};

use super::nodes::{attribute, has_class, has_type, is_classed_like, name, parent, text};
use super::parse::UNKNOWN_ENTITY;
use super::reader::Reader;
use super::sheet::{self, Look};

const UNSHOWN: [&str; 11] =
    ["head", "script", "style", "template", "noscript", "nav", "button", "meta", "link", "datalist", "colgroup"];
const EMBEDDED: [&str; 5] = ["canvas", "iframe", "embed", "video", "audio"];
/// Those of HTML, and then those of DTBook.
const BLOCKS: &str = "address article aside blockquote body caption center dd details div dl dt fieldset figcaption \
    figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li main ol p pre section summary table textarea tr ul \
    annotation author bodymatter bridgehead byline covertitle dateline docauthor doctitle epigraph frontmatter hd \
    imggroup level level1 level2 level3 level4 level5 level6 line linegroup list note poem rearmatter sidebar title";
const NOTES: [&str; 4] = ["footnote", "endnote", "rearnote", "note"];
const PAGE_CLASSES: [&str; 5] = ["pagenum", "page-normal", "page-front", "page-special", "page-number"];
/// What a summary may say besides "answer" or "solution".
const FILLERS: [&str; 14] =
    ["show", "hide", "reveal", "see", "view", "check", "click", "here", "to", "for", "the", "worked", "model", "key"];
/// In characters. An element with more holds a page, and does not only name it.
const LONGEST_PAGE_LABEL: usize = 24;

pub fn is_note(element: ElementRef) -> bool {
    let is_among_notes = || {
        parent(element)
            .into_iter()
            .flat_map(|list| [Some(list), parent(list)])
            .flatten()
            .any(|outer| has_type(outer, &["footnotes", "endnotes", "rearnotes"]))
    };
    has_type(element, &NOTES) || (name(element) == "li" && is_among_notes())
}

/// Other things that are folded away, such as hints and descriptions, are read.
fn is_closed_answer(details: ElementRef) -> bool {
    let summary = details.child_elements().find(|child| name(*child) == "summary").map(text).unwrap_or_default();
    let summary = summary.to_lowercase();
    let words = summary.split(|sign: char| !sign.is_alphabetic());
    let words: Vec<&str> = words.filter(|word| word.len() > 1 && !FILLERS.contains(word)).collect();
    attribute(details, "open").is_none() && matches!(words[..], ["answer" | "answers" | "solution" | "solutions"])
}

impl Reader<'_> {
    pub(super) fn children(&mut self, element: ElementRef, style: Style) {
        // TeX may run over several lines.
        let mut lines = String::new();
        for child in element.children() {
            match (child.value(), ElementRef::wrap(child)) {
                (Node::Text(text), _) => lines += text,
                (_, Some(child)) if name(child) == "br" => lines.push(super::text::LINE_END),
                (_, Some(child)) => {
                    self.words(&std::mem::take(&mut lines), style);
                    self.element(child, style);
                }
                _ => {}
            }
        }
        self.words(&lines, style);
    }

    pub(super) fn blocks_in(&mut self, element: ElementRef, style: Style) -> Vec<mathlift_document::Block> {
        self.apart(|reader| reader.children(element, style))
    }

    pub(super) fn line(&mut self, element: ElementRef, style: Style) -> Vec<Inline> {
        let blocks = self.blocks_in(element, style);
        self.flattened(blocks)
    }

    /// `None` if it is not to be read. Notes and descriptions are often hidden until they are asked for.
    pub(super) fn shown(&self, element: ElementRef) -> Option<Look> {
        let look = sheet::look(element, &self.source.sheets);
        let is_asked_for = || {
            // A whole page is hidden only until its script has run.
            ["html", "body"].contains(&name(element))
                || is_note(element)
                || super::math::stands_for_picture(element)
                || attribute(element, "id").is_some_and(|id| self.source.descriptions.contains(id))
        };
        let is_hidden = (look.is_hidden() && !is_asked_for())
            || (attribute(element, "aria-hidden") == Some("true") && name(element) != "math");
        (!is_hidden).then_some(look)
    }

    /// Notes that links to the element lead here.
    pub(super) fn anchor(&mut self, element: ElementRef) {
        let own = attribute(element, "id").or_else(|| attribute(element, "name").filter(|_| name(element) == "a"));
        if let Some(id) = own.and_then(|own| self.id(&self.source.name, own)) {
            self.reach(id);
        }
    }

    pub(super) fn reach(&mut self, id: String) {
        if let Some(label) = self.anchored_pages.remove(&id) {
            self.page_break(&label);
        }
        self.flow.ids.push(id);
    }

    /// Says whether the element was no more than the start of a print page.
    pub(super) fn takes_page(&mut self, element: ElementRef) -> bool {
        let is_marked = name(element) == "pagenum" || has_type(element, &["pagebreak"]);
        if !is_marked && !has_class(element, &PAGE_CLASSES) {
            return false;
        }
        let shown = import::line(&text(element)).unwrap_or_default();
        let is_all = shown.chars().count() <= LONGEST_PAGE_LABEL;
        let id = attribute(element, "id").and_then(|own| self.id(&self.source.name, own));
        let listed = id.as_ref().and_then(|id| self.anchored_pages.remove(id));
        let named = ["aria-label", "title"].into_iter().find_map(|key| attribute(element, key).and_then(import::line));
        let label = named.or((is_all && !shown.is_empty()).then_some(shown)).or(listed);
        if !is_marked && (label.is_none() || !is_all) {
            return false;
        }
        let label = label.unwrap_or_else(|| {
            attribute(element, "id").unwrap_or_default().replace(|sign: char| !sign.is_ascii_digit(), "")
        });
        let bare = ["Page ", "page ", "p. "].into_iter().find_map(|word| label.strip_prefix(word));
        self.page_break(bare.unwrap_or(&label));
        self.flow.ids.extend(id);
        is_all
    }

    pub(super) fn element(&mut self, element: ElementRef, style: Style) {
        let name = name(element);
        if self.takes_formula(element, style) || UNSHOWN.contains(&name) || self.takes_page(element) {
            return;
        }
        let Some(look) = self.shown(element).filter(|_| !has_type(element, &["backlink"])) else { return };
        if self.is_unseen(element, look) {
            let is_underlined = look.style.underlined || style.underlined || name == "u";
            return look
                .border
                .or(is_underlined.then_some(BlankShape::Line))
                .into_iter()
                .for_each(|shape| self.blank(shape));
        }
        let is_block = BLOCKS.split(' ').any(|known| known == name) || (look.is_block && name == "span");
        if is_block {
            self.end_paragraph();
        }
        self.anchor(element);
        let style = self.styled(element, style, look, is_block);
        let font = look.font.or(attribute(element, "face").map(sheet::font)).unwrap_or(self.source.font);
        let outer = (std::mem::replace(&mut self.source.font, font), self.source.is_spread);
        let [before, after] = look.margins.map(|has_margin| !is_block && name == "span" && (has_margin || outer.1));
        self.source.is_spread = look.is_spread;
        before.then(|| self.flow.text.push(Inline::Space));
        if !self.takes_own(element, style) && !self.takes_structure(element, style, look) {
            match name {
                _ if is_block => self.children(element, style),
                _ => self.inline(element, style, look),
            }
        }
        after.then(|| self.flow.text.push(Inline::Space));
        (self.source.font, self.source.is_spread) = outer;
        if is_block {
            self.end_paragraph();
        }
    }

    /// A heading or a whole section may be set in any type, which stresses nothing.
    fn styled(&self, element: ElementRef, mut style: Style, Look { style: own, .. }: Look, is_block: bool) -> Style {
        if !is_block && name(element) != "a" {
            style.bold |= own.bold;
            style.italic |= own.italic;
            style.small_caps |= own.small_caps;
            style.underlined |= own.underlined;
        }
        style.struck |= own.struck;
        if !is_block
            && own.level != Level::Baseline
            && !["sup", "sub", "math"].contains(&name(element))
            && element.descendent_elements().all(|inner| name(inner) != "math")
        {
            style.level = own.level;
        }
        // A page's own tag is often that of its template.
        if parent(element).is_some()
            && let Some(tag) =
                attribute(element, "xml:lang").or_else(|| attribute(element, "lang")).and_then(super::nodes::language)
        {
            let primary = |tag: &str| tag.split('-').next().unwrap_or_default().to_lowercase();
            style.language = Language::new(&tag)
                .filter(|_| self.language.as_deref().is_some_and(|usual| primary(usual) != primary(&tag)));
        }
        style
    }

    /// Says whether the element is more than a run of text or of blocks.
    fn takes_structure(&mut self, element: ElementRef, style: Style, look: Look) -> bool {
        let may_nest = self.flow.depth < DEEPEST_BLOCK;
        match name(element) {
            own @ ("h1" | "h2" | "h3" | "h4" | "h5" | "h6") => {
                let level = attribute(element, "aria-level")
                    .and_then(|level| level.parse().ok())
                    .unwrap_or(own.as_bytes()[1] - b'0');
                self.prose(element, style, |content| BlockKind::Heading { level, content })
            }
            own @ ("hd" | "bridgehead") => {
                let heads_level = own == "hd" && parent(element).is_some_and(|outer| name(outer) == "level");
                let level = self.source.level + u8::from(!heads_level);
                self.prose(element, style, |content| BlockKind::Heading { level, content })
            }
            "doctitle" => self.prose(element, style, BlockKind::Title),
            "docauthor" => self.prose(element, style, BlockKind::Authors),
            "title" if !self.source.is_dtbook => {}
            "details" if is_closed_answer(element) => {}
            own if own.starts_with("level") => {
                self.source.level += 1;
                self.children(element, style);
                self.source.level -= 1;
            }
            own if may_nest
                && (is_note(element) || (self.source.is_dtbook && ["note", "annotation"].contains(&own))) =>
            {
                let id = self.flow.text.is_empty().then(|| self.take_id()).flatten();
                let blocks = self.blocks_in(element, style);
                self.add_around(id, BlockKind::Footnote(Item { id: None, label: Vec::new(), blocks }));
            }
            "ul" | "ol" | "list" if may_nest => self.list(element, style, look),
            "table" if may_nest => self.table(element, style),
            "td" | "th" => {
                self.children(element, style);
                self.flow.text.push(Inline::Space);
            }
            "figure" | "imggroup" => self.figure(element, style),
            "img" | "svg" | "object" => self.picture(element, style),
            "prodnote" => self.producers_note(element, style),
            "pre" => self.code(element),
            "p" if self.source.is_dtbook && has_class(element, &["code"]) => self.code(element),
            "textarea" => self.add(BlockKind::WorkingSpace(None)),
            "dt" => self.children(element, Style { bold: true, ..style }),
            // EPUB's way to offer MathML with a picture in its stead.
            "switch" => {
                let is_readable = |case: &ElementRef| {
                    attribute(*case, "required-namespace").is_none_or(|kind| kind.contains("MathML"))
                };
                element.child_elements().find(is_readable).into_iter().for_each(|case| self.children(case, style));
            }
            UNKNOWN_ENTITY => {
                let reason = format!(
                    "the entity &{}; is not defined in the file",
                    attribute(element, "alt").unwrap_or_default()
                );
                self.flow.text.push(Inline::Gap(import::gap(&reason)));
            }
            own if EMBEDDED.contains(&own) => {
                self.add(BlockKind::Gap(import::gap(&format!("an embedded {own} element {}", text(element)))))
            }
            own if may_nest && (own == "aside" || own == "sidebar" || has_type(element, &["sidebar"])) => {
                self.container(element, style, ContainerKind::Sidebar)
            }
            "div" | "p" if is_classed_like(element, &["equation"]) => self.equation(element, style),
            _ => return false,
        }
        true
    }

    /// A block of running text, unless it has none. A title that we have made up for a book is made again.
    pub(super) fn prose(&mut self, element: ElementRef, style: Style, kind: impl FnOnce(Vec<Inline>) -> BlockKind) {
        let mut content = self.line(element, style);
        // A page that starts with a heading starts before it.
        while let Some(&Inline::PageBreak(page)) = content.first() {
            self.flow.blocks.push(BlockKind::PageBreak(page).into());
            mathlift_labels::text::take_start(&mut content, 1);
        }
        let kind = kind(content);
        let is_ours = |content: &Vec<Inline>| matches!(content[..], [Inline::Remark(_)]) && self.flow.blocks.len() <= 1;
        match &kind {
            BlockKind::Title(content) | BlockKind::Authors(content) | BlockKind::Heading { content, .. }
                if content.is_empty() || is_ours(content) => {}
            _ => self.add(kind),
        }
    }

    /// A block whose id was taken before those inside it were read.
    pub(super) fn add_around(&mut self, id: Option<String>, kind: BlockKind) {
        self.end_paragraph();
        self.flow.ids.splice(..0, id);
        self.add(kind);
    }

    pub(super) fn container(&mut self, element: ElementRef, style: Style, kind: ContainerKind) {
        let (id, blocks) = (self.take_id(), self.blocks_in(element, style));
        match blocks.iter().all(|block| matches!(block.kind, BlockKind::Footnote(_) | BlockKind::PageBreak(_))) {
            true => {
                self.flow.ids.extend(id);
                self.flow.blocks.extend(blocks);
            }
            false => self.add_around(id, BlockKind::Container(Container { kind, blocks })),
        }
    }

    fn code(&mut self, element: ElementRef) {
        let piece = |node: &Node| match node {
            Node::Text(text) => text.to_string(),
            Node::Element(inner) if inner.name() == "br" => "\n".into(),
            _ => String::new(),
        };
        let text: String = element.descendants().map(|node| piece(node.value())).collect();
        self.add(BlockKind::Code {
            text: import::printable(text.trim_end().trim_start_matches('\n')),
            places: Vec::new(),
        });
    }

    /// DTBook's words of the producer. Ours say themselves what they are.
    fn producers_note(&mut self, element: ElementRef, style: Style) {
        let is_ours = element.descendent_elements().any(|inner| attribute(inner, "class") == Some("generated"));
        self.end_paragraph();
        for mut block in self.blocks_in(element, style) {
            if let (BlockKind::Paragraph { content, .. }, false) = (&mut block.kind, is_ours) {
                block.kind = BlockKind::TranscriberNote(std::mem::take(content));
            }
            self.add_block(block);
        }
    }
}
