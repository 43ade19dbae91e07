//! Office Math Markup Language, the native equations of Word and PowerPoint.

mod columns;

use mathlift_document::BlankShape;
use mathlift_encodings::Encoding;
use mathlift_markup::Tag;
use mathlift_package::office::OfficeNode;
use roxmltree::Node;

use crate::element::Element;
use crate::equation::{Equation, LABEL_MARK};
use crate::item::{Grid, GridRow, ITALIC, Item, Look, Scripts, push_character, push_script};
use crate::row::{accented, fenced, fraction, framed, radical, row, script, with_limits};
use crate::tokens::blank_element;

/// The character style of the words that our Word writer adds.
pub const ADDED_STYLE: &str = "Added";
/// Tells that what stands before it is the name of a function.
const APPLIED: char = '\u{2061}';
const LINE_END: char = '\n';

/// Reads one `m:oMath`. `is_hidden` is asked of each run, and of the properties of each structure.
pub fn read(math: Node, is_hidden: &dyn Fn(Node) -> bool) -> Equation {
    let mut reader = Reader { is_hidden, is_doubted: false, has_marked_gap: false };
    let mut runs = math.descendants().filter(|node| node.name() == "r").peekable();
    let is_all_hidden = runs.peek().is_some() && runs.all(is_hidden);
    let mut items = if is_all_hidden { Vec::new() } else { reader.content(math) };
    let is_break = |item: &Item| item.character() == Some(LINE_END);
    if items.iter().any(is_break) {
        items = vec![Item::Lines(items.split(is_break).map(<[Item]>::to_vec).collect())];
    }
    let mut equation = Equation::new(items, reader.is_doubted);
    if reader.has_marked_gap && !reader.is_doubted {
        equation.lines.iter_mut().for_each(|line| line.formula.reading.doubt = None);
    }
    equation
}

struct Reader<'a> {
    is_hidden: &'a dyn Fn(Node) -> bool,
    is_doubted: bool,
    /// Our writer marked it, and would have marked a doubt too if there were one.
    has_marked_gap: bool,
}

fn blank() -> Item {
    Item::Element(blank_element(BlankShape::Line))
}

/// An element's own properties, which come first in it.
fn properties<'a>(node: Node<'a, 'a>) -> Option<Node<'a, 'a>> {
    node.elements().find(|child| child.name().strip_suffix("Pr") == Some(node.name()))
}

fn setting<'a>(node: Node<'a, 'a>, name: &str) -> Option<&'a str> {
    Some(properties(node)?.child(name)?.get("val").unwrap_or_default())
}

fn is_on(node: Node, name: &str) -> bool {
    properties(node).and_then(|own| own.switch(name)).unwrap_or(false)
}

/// `usual` where it is not set, and none where it is set to nothing.
fn character(node: Node, name: &str, usual: char) -> Option<char> {
    setting(node, name)
        .map_or(Some(usual), |text| text.chars().find(|sign| !sign.is_whitespace() && !"〖〗".contains(*sign)))
}

impl Reader<'_> {
    fn content(&mut self, node: Node) -> Vec<Item> {
        let mut items = Vec::new();
        node.elements().for_each(|child| self.add(child, &mut items));
        items
    }

    fn part(&mut self, node: Node, name: &str) -> Vec<Item> {
        node.child(name).map(|part| self.content(part)).unwrap_or_default()
    }

    fn scripts(&mut self, node: Node) -> Scripts {
        let mut shown = |name, hiding| if is_on(node, hiding) { Vec::new() } else { self.part(node, name) };
        Scripts { below: shown("sub", "subHide"), above: shown("sup", "supHide") }
    }

    fn add(&mut self, node: Node, items: &mut Vec<Item>) {
        let control = properties(node).and_then(|own| own.child("ctrlPr"));
        if control.is_some_and(|own| own.child("del").is_some() || (self.is_hidden)(own)) {
            // The structure is deleted or hidden, but what was in it may not be.
            return node
                .elements()
                .filter(|part| !part.name().ends_with("Pr"))
                .for_each(|part| items.extend(self.content(part)));
        }
        match node.name() {
            "r" if (self.is_hidden)(node) => {
                let follows_sign = items.last().and_then(Item::character).is_some_and(|sign| "+-−×÷⋅".contains(sign));
                let next = node.next_sibling_element().and_then(|next| next.child("t")?.text());
                let is_operand = follows_sign && next.is_some_and(|next| next.starts_with('='));
                items.extend(is_operand.then(blank));
            }
            "r" => self.marked_run(node, items),
            "sSub" | "sSup" | "sSubSup" => {
                let (base, mut scripts) = (self.part(node, "e"), self.scripts(node));
                // The power of a number is left for the pupil.
                let is_number = base.last().and_then(Item::character).is_some_and(|last| last.is_ascii_digit());
                scripts.above.extend((node.name() == "sSup" && is_number && scripts.above.is_empty()).then(blank));
                items.extend(base.is_empty().then(|| Item::Element(Element::nothing())));
                // Digits before the base are printed as one number with it.
                items.extend(
                    (!base.first().and_then(Item::character).is_some_and(char::is_numeric)).then_some(Item::Boundary),
                );
                items.extend(base.into_iter().chain([Item::Scripts(scripts)]));
            }
            "sPre" => {
                items.push(Item::Prescripts(self.scripts(node)));
                items.push(Item::Element(row(self.part(node, "e"))));
            }
            "f" => {
                let (above, below) = (self.part(node, "num"), self.part(node, "den"));
                match setting(node, "type") {
                    Some("noBar") => {
                        let tag = Tag::new("mfrac").with("linethickness", 0);
                        items.push(Item::Element(Element::new(tag, [row(above), row(below)])))
                    }
                    kind => items.push(fraction(above, below, kind == Some("skw"))),
                }
            }
            "rad" => {
                let index = if is_on(node, "degHide") { Vec::new() } else { self.part(node, "deg") };
                items.push(radical(self.part(node, "e"), index));
            }
            "d" => items.extend(self.delimited(node)),
            "nary" => {
                let sign = character(node, "chr", '∫').unwrap_or('∫');
                let is_stacked =
                    setting(node, "limLoc").map_or(!('∫'..='∳').contains(&sign), |place| place == "undOvr");
                items.push(with_limits(Element::sign(sign), self.scripts(node), is_stacked));
                items.extend(self.part(node, "e").into_iter().chain([Item::Boundary]));
            }
            "func" => {
                items.push(Item::Boundary);
                items.extend(self.part(node, "fName").into_iter().chain([Item::Element(Element::sign(APPLIED))]));
                items.extend(self.part(node, "e").into_iter().chain([Item::Boundary]));
            }
            "m" => items.push(self.matrix(node)),
            "eqArr" => self.equations(node, items),
            "borderBox" => {
                let sides = ["hideTop", "hideBot", "hideLeft", "hideRight"].map(|side| !is_on(node, side));
                let mut body = self.part(node, "e");
                if ["strikeH", "strikeV", "strikeBLTR", "strikeTLBR"].iter().any(|stroke| is_on(node, stroke)) {
                    body = vec![Item::Element(row(body).enclosed("updiagonalstrike"))];
                }
                items.push(framed(body, sides));
            }
            "phant" if properties(node).and_then(|own| own.switch("show")) == Some(false) => {}
            "limLow" | "limUpp" | "acc" | "bar" | "groupChr" | "box" | "phant" => {
                items.push(Item::Element(self.decorated(node)))
            }
            "del" | "moveFrom" => {}
            name if name.ends_with("Pr") => {}
            // Tracked insertions, links and the like only wrap their content.
            _ => node.elements().for_each(|child| self.add(child, items)),
        }
    }

    fn decorated(&mut self, node: Node) -> Element {
        let is_top = setting(node, "pos") == Some("top");
        let body = self.part(node, "e");
        let is_empty = !body.is_empty() && body.iter().all(Item::is_blank);
        let base = if is_empty { Element::space() } else { row(body) };
        match node.name() {
            "limLow" => base.under(script(self.part(node, "lim"))),
            "limUpp" => base.over(script(self.part(node, "lim"))),
            "acc" => accented(base, character(node, "chr", 'ˆ').unwrap_or('ˆ')),
            "bar" if is_top => base.over(Element::sign('¯')),
            "bar" => base.under(Element::sign('_')),
            "groupChr" => {
                let sign = character(node, "chr", '⏟').unwrap_or('⏟');
                // Where the character is on the line, as an arrow with a label is, the rest hangs on it.
                let is_on_line =
                    is_top == matches!(setting(node, "vertJc"), None | Some("top")) && !"⏞⏟︷︸⏜⏝⎴⎵".contains(sign);
                match (is_on_line, is_top, Element::sign(sign)) {
                    (true, true, sign) => sign.under(base),
                    (true, false, sign) => sign.over(base),
                    (false, true, sign) => base.over(sign),
                    (false, false, sign) => base.under(sign),
                }
            }
            _ => base,
        }
    }

    /// A run with what the word processor's own formatting makes of it.
    fn marked_run(&mut self, run: Node, items: &mut Vec<Item>) {
        let is_set = |name| run.children_named("rPr").any(|own| own.switch(name) == Some(true));
        let value = |name| run.children_named("rPr").find_map(|own| own.value(name));
        let level = value("vertAlign").filter(|level| level.ends_with("script"));
        let (is_struck, is_underlined) =
            (is_set("strike") || is_set("dstrike"), value("u").is_some_and(|line| line != "none"));
        if level.is_none() && !is_struck && !is_underlined {
            return self.run(run, run, items);
        }
        let mut own = Vec::new();
        self.run(run, run, &mut own);
        let is_number = own.iter().all(|item| item.character().is_some_and(|sign| sign.is_ascii_digit()));
        let own = match () {
            () if own.is_empty() => own,
            () if own.iter().all(Item::is_blank) => Vec::from_iter(is_underlined.then(blank)),
            () if is_struck => vec![Item::Element(row(own).enclosed("updiagonalstrike"))],
            () if is_underlined && is_number => vec![Item::Element(row(own).under(Element::sign('_')))],
            () => own,
        };
        match level {
            Some(level) => push_script(items, own, level == "subscript"),
            None => items.extend(own),
        }
    }

    /// `node` is the run, or a tracked insertion in it.
    fn run(&mut self, run: Node, node: Node, items: &mut Vec<Item>) {
        let property = |name: &str| node.children_named("rPr").find_map(|own| own.child(name));
        let value = |name: &str| property(name).and_then(|property| property.get("val"));
        let is_set = |name: &str| node.children_named("rPr").any(|own| own.switch(name) == Some(true));
        let look = match (value("scr"), value("sty")) {
            _ if is_set("nor") || !run.tag_name().namespace().is_some_and(|name| name.ends_with("math")) => Look::Text,
            (Some("script"), _) => Look::Math("script"),
            (Some("fraktur"), _) => Look::Math("fraktur"),
            (Some("double-struck"), _) => Look::Math("double-struck"),
            (Some("sans-serif"), _) => Look::Math("sans-serif"),
            (Some("monospace"), _) => Look::Math("monospace"),
            (_, Some(style)) => Look::of(style.starts_with('b'), style.ends_with('i')),
            _ => ITALIC,
        };
        let font = property("rFonts").and_then(|fonts| fonts.get("ascii"));
        let font = font.or_else(|| property("sym")?.get("typeface")).and_then(Encoding::named);
        for child in node.elements() {
            match (child.name(), child.text().unwrap_or_default()) {
                ("t", text) if value("rStyle") == Some(ADDED_STYLE) => match text.trim() {
                    "[?]" => self.is_doubted = true,
                    _ => {
                        self.has_marked_gap = true;
                        items.push(Item::gap())
                    }
                },
                ("t", text) => {
                    // Signs are drawn by the font for mathematics, whatever font the run names.
                    let shown = |own: char| if own >= '\u{f000}' { Encoding::shown(font, own) } else { own };
                    text.chars().for_each(|own| push_character(items, shown(own), look))
                }
                ("sym", _) => push_character(items, child.symbol(), look),
                ("br" | "cr", _) if run.parent().is_some_and(|outer| outer.name() == "oMath") => {
                    items.push(Item::sign(LINE_END))
                }
                ("tab" | "br" | "cr", _) => items.push(Item::Element(Element::space())),
                ("ins" | "moveTo", _) => self.run(run, child, items),
                ("drawing" | "object" | "pict", _) => items.push(Item::gap()),
                _ => {}
            }
        }
    }

    fn delimited(&mut self, node: Node) -> Vec<Item> {
        let mut body = Vec::new();
        for (at, part) in node.children_named("e").enumerate() {
            let separator = character(node, "sepChr", '|').filter(|_| at > 0);
            body.extend(separator.map(|sign| Item::sign(if sign == '│' { '|' } else { sign })));
            body.extend(self.content(part));
        }
        fenced(character(node, "begChr", '('), body, character(node, "endChr", ')'))
    }

    fn matrix(&mut self, node: Node) -> Item {
        let columns = properties(node).and_then(|own| own.child("mcs")).into_iter().flat_map(|all| all.elements());
        let sides: Vec<&str> = columns.map(|column| setting(column, "mcJc").unwrap_or("center")).collect();
        let rows = || node.children_named("mr").filter(|row| row.child("e").is_some());
        if sides == ["right"]
            && let Some(work) = columns::work(&rows().collect::<Vec<_>>(), &mut |part, items| self.add(part, items))
        {
            return Item::Grid(work);
        }
        let cells = |row: Node| row.children_named("e").map(|cell| self.content(cell)).collect::<Vec<_>>();
        let rows = rows().map(cells);
        // Columns that meet in pairs only line up the signs of equations.
        if sides == ["right", "left"] {
            return Item::Lines(rows.map(|cells| cells.concat()).collect());
        }
        let alignment =
            ["left", "right"].into_iter().find(|side| !sides.is_empty() && sides.iter().all(|own| own == side));
        Item::Grid(Grid { rows: rows.map(GridRow::of).collect(), alignment, ..Grid::default() })
    }

    /// In an array, & marks a place to line up, and # starts the equation's number.
    fn equations(&mut self, node: Node, items: &mut Vec<Item>) {
        let is_alone = node.parent().is_some_and(|parent| {
            parent.name() == "oMath"
                && parent.elements().filter(|own| own.descendants().any(|own| own.name() == "t")).count() == 1
        });
        let line = |part: Node| {
            let mut line = self.content(part);
            for at in 0..line.len() {
                let is_before_sign =
                    line.get(at + 1).and_then(Item::character).is_some_and(|next| !next.is_alphanumeric());
                let is_after_operand =
                    at > 0 && line[at - 1].character().is_none_or(|last| last.is_alphanumeric() || last == ',');
                match line[at].character() {
                    Some('&') if is_after_operand && !is_before_sign && !is_alone => line[at] = Item::sign('\u{2003}'),
                    Some('&') => line[at] = Item::Boundary,
                    _ => {}
                }
            }
            let mark = line.iter_mut().rfind(|item| item.character() == Some('#'));
            if let Some(mark) = mark.filter(|_| is_alone && is_on(node, "maxDist") && items.is_empty()) {
                *mark = Item::sign(LABEL_MARK);
            }
            line
        };
        let mut lines: Vec<Vec<Item>> = node.children_named("e").map(line).collect();
        match lines.len() {
            1 => items.append(&mut lines[0]),
            _ => items.push(Item::Lines(lines)),
        }
    }
}
