//! MathML's elementary mathematics: `mstack` and `mlongdiv`.

use mathlift_document::{Enclosure, Math, SpatialRow};
use roxmltree::Node;

use crate::columns::{self, Line};

/// In columns. No row is moved further.
const FARTHEST: i32 = 100;

/// Reads any other element.
type Read<'r> = &'r dyn Fn(Node) -> Math;

struct Stack<'r> {
    read: Read<'r>,
    is_on_point: bool,
    lines: Vec<Line>,
    /// The columns, as in [`Line::shift`], that the carries cross out in the next row.
    crossed: Vec<i32>,
}

fn elements<'a>(node: Node<'a, 'a>) -> impl Iterator<Item = Node<'a, 'a>> {
    node.children().filter(Node::is_element)
}

fn number(node: Node, attribute: &str) -> i32 {
    node.attribute(attribute).and_then(|value| value.trim().parse::<i32>().ok()).unwrap_or(0).clamp(-FARTHEST, FARTHEST)
}

pub fn read(node: Node, read: Read) -> Math {
    let is_on_point = match node.attribute("stackalign").map(str::trim) {
        None | Some("decimalpoint") => true,
        Some("right") => false,
        _ => return Math::Gap,
    };
    let mut stack = Stack { read, is_on_point, lines: Vec::new(), crossed: Vec::new() };
    let mut parts = elements(node);
    if node.tag_name().name() == "mlongdiv" {
        let (Some(divisor), Some(quotient), Some(dividend)) = (parts.next(), parts.next(), parts.next()) else {
            return Math::Gap;
        };
        stack.add(quotient, 0);
        stack.lines.retain(|line| line.row.cells.iter().any(|cell| !cell.items().is_empty()));
        let start = stack.lines.len();
        stack.add(dividend, 0);
        let divisor = stack.cells(divisor);
        let Some(line) = stack.lines[start..].iter_mut().find(|line| !line.row.is_carries) else { return Math::Gap };
        line.divisor = Some(divisor.len());
        line.row.cells.splice(..0, divisor);
    }
    parts.for_each(|part| stack.add(part, 0));
    match (&stack.lines[..], elements(node).next().filter(|first| first.tag_name().name() == "msline")) {
        ([], _) => Math::Gap,
        ([digits], Some(line)) => recurring(digits, line),
        ([dots, digits], _) if let Some(numeral) = dotted(dots, digits) => numeral,
        _ => Math::Spatial(columns::set(stack.lines)),
    }
}

/// A line over the only row marks the digits that recur.
fn recurring(digits: &Line, line: Node) -> Math {
    let cells = &digits.row.cells;
    let column = |position: i32| cells.len() - (position - digits.shift).clamp(0, cells.len() as i32) as usize;
    let (start, end) = match (number(line, "position"), number(line, "length")) {
        (position, length @ 1..) => (column(position + length), column(position)),
        _ => (0, cells.len()),
    };
    let marked = numeral(&cells[start..end]).map(|base| Math::Accent { base: base.into(), mark: '¯' });
    Math::row([numeral(&cells[..start]), marked, numeral(&cells[end..])].into_iter().flatten().collect())
}

/// So do dots over it, in a row of their own.
fn dotted(dots: &Line, digits: &Line) -> Option<Math> {
    let cells = &digits.row.cells;
    let (mut items, mut done) = (Vec::new(), 0);
    let shown = dots.row.cells.iter().rev().zip(dots.shift - digits.shift..).filter(|(dot, _)| !dot.items().is_empty());
    for (dot, from_right) in shown.collect::<Vec<_>>().into_iter().rev() {
        let at = cells.len().checked_sub(usize::try_from(from_right).ok()? + 1)?;
        if !matches!((dot, &cells[at]), (Math::Operator('.' | '˙' | '⋅'), Math::Number(_))) {
            return None;
        }
        items.extend(numeral(&cells[done..at]));
        items.push(Math::Accent { base: cells[at].clone().into(), mark: '˙' });
        done = at + 1;
    }
    items.extend(numeral(&cells[done..]));
    (done > 0).then(|| Math::row(items))
}

fn numeral(cells: &[Math]) -> Option<Math> {
    Some(Math::Row(cells.to_vec()).symbols()).filter(|text| !text.is_empty()).map(Math::Number)
}

impl Stack<'_> {
    fn cells(&self, node: Node) -> Vec<Math> {
        match node.tag_name().name() {
            "msrow" | "mstyle" => elements(node).flat_map(|part| self.cells(part)).collect(),
            "none" => vec![columns::empty()],
            _ => columns::cells(&(self.read)(node)),
        }
    }

    fn add(&mut self, node: Node, position: i32) {
        let position = (position + number(node, "position")).clamp(-FARTHEST, FARTHEST);
        match node.tag_name().name() {
            "msgroup" => {
                for (at, part) in (0..FARTHEST).chain(std::iter::repeat(FARTHEST)).zip(elements(node)) {
                    self.add(part, position + at * number(node, "shift"));
                }
            }
            "msline" => self.lines.last_mut().into_iter().for_each(|last| last.row.has_rule_below = true),
            "mscarries" => self.carries(node, position),
            _ => {
                let mut cells = self.cells(node);
                let point = cells.iter().position(|cell| *cell == Math::Operator('.')).filter(|_| self.is_on_point);
                let shift = position - point.map_or(0, |point| (cells.len() - point) as i32);
                for (column, cell) in (shift..).zip(cells.iter_mut().rev()) {
                    if self.crossed.contains(&column) && !cell.items().is_empty() {
                        *cell = Math::Enclosed { body: cell.clone().into(), by: Enclosure::Strike };
                    }
                }
                self.crossed.clear();
                self.lines.push(Line { row: SpatialRow { cells, ..SpatialRow::default() }, shift, divisor: None });
            }
        }
    }

    fn carries(&mut self, node: Node, shift: i32) {
        let parts: Vec<Node> = elements(node).collect();
        let is_crossed =
            |part: &Node| part.attribute("crossout").or(node.attribute("crossout")).is_some_and(|how| how != "none");
        self.crossed = (shift..shift + FARTHEST)
            .zip(parts.iter().rev())
            .filter(|(_, part)| is_crossed(part))
            .map(|(column, _)| column)
            .collect();
        let carry = |part: &Node| match part.tag_name().name() {
            "mscarry" => Math::row(elements(*part).flat_map(|inner| (self.read)(inner).items().to_vec()).collect()),
            _ => (self.read)(*part),
        };
        let row = SpatialRow { cells: parts.iter().map(carry).collect(), is_carries: true, has_rule_below: false };
        self.lines.push(Line { row, shift, divisor: None });
    }
}
