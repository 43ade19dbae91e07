//! What the network sees of a page. Training reads the same numbers from here.

use mathlift_symbols::{Rect, Sheet, median};

use crate::grid::{Grid, Sums};
use crate::links::{self, HOLDER, LINKS, Links};
use crate::node::{Form, Node};
use crate::wording::{self, Count};

/// How many numbers describe a node, and a link.
pub const MEASURES: usize = 80;
pub const OFFSETS: usize = 12;

/// Edges within so many ems of one another are aligned.
const ALIGNED: f32 = 0.25;
/// Of more straight lines, only the longest are looked at.
const MOST_LINES: usize = 300;

pub struct Features {
    pub measures: Vec<f32>,
    pub links: Vec<Links>,
    pub offsets: Vec<f32>,
}

/// What the features of all nodes are measured against.
struct Page<'a> {
    nodes: &'a [Node<'a>],
    sizes: Vec<f32>,
    counts: Vec<Option<Count>>,
    paper: Rect,
    /// Around the long runs.
    text: Rect,
    em: f32,
    glyphs: f32,
    glyph_area: Sums,
    level: Vec<Rect>,
    upright: Vec<Rect>,
}

impl Features {
    pub fn of(nodes: &[Node], sheet: &Sheet) -> Features {
        let (page, links) = (Page::of(nodes, sheet), links::links(nodes));
        let (mut measures, mut offsets) = (Vec::new(), Vec::new());
        for (at, node) in nodes.iter().enumerate() {
            measures.extend(wording::traits(node));
            measures.extend(page.place(at));
            measures.extend(page.contents(node));
            measures.extend(page.company(at));
            measures.extend([-1.0, 1.0].into_iter().flat_map(|side| page.channel(node.rect, side)));
            measures.extend(page.succession(at));
            for other in links[at] {
                offsets.extend(other.map_or([0.0; OFFSETS], |other| page.offsets(at, other, &links)));
            }
        }
        debug_assert_eq!(measures.len(), nodes.len() * MEASURES);
        // A damaged file may put a mark anywhere.
        measures
            .iter_mut()
            .chain(&mut offsets)
            .for_each(|value| *value = if value.is_nan() { 0.0 } else { value.clamp(-5.0, 5.0) });
        Features { measures, links, offsets }
    }

    /// The node at the far end of each link. One that is missing leads back to its own node, and has no offsets.
    pub fn link_ends(&self) -> Vec<i32> {
        let ends = |(at, links): (usize, &Links)| -> [i32; LINKS] { links.map(|other| other.unwrap_or(at) as i32) };
        self.links.iter().enumerate().flat_map(ends).collect()
    }
}

fn amount(count: f32) -> f32 {
    count.ln_1p() / 2.0
}

impl<'a> Page<'a> {
    fn of(nodes: &'a [Node<'a>], sheet: &Sheet) -> Page<'a> {
        const LONG_RUN: usize = 20;
        let around =
            |fewest| Rect::around(nodes.iter().filter(|node| node.glyphs.len() >= fewest).map(|node| node.rect));
        let mut lines = sheet.lines.clone();
        lines.sort_by(|a, b| b.length().total_cmp(&a.length()));
        let (level, upright) = lines.into_iter().take(MOST_LINES).partition(|line| line.width() > line.height());
        Page {
            nodes,
            sizes: nodes
                .iter()
                .map(|node| median(node.glyphs.iter().map(|glyph| glyph.size)).unwrap_or(sheet.em))
                .collect(),
            counts: nodes.iter().map(|node| Count::of(&node.glyphs)).collect(),
            paper: sheet.extent,
            text: around(LONG_RUN).or(around(0)).unwrap_or_default(),
            em: sheet.em,
            glyphs: sheet.glyphs.len().max(1) as f32,
            glyph_area: Grid::over(sheet.extent, sheet.em)
                .sums(sheet.glyphs.iter().map(|glyph| (glyph.rect, glyph.rect.area()))),
            level,
            upright,
        }
    }

    /// A length in ems, on a scale that is fine near nothing and coarse far from it.
    fn length(&self, length: f32) -> f32 {
        (2.0 * length.abs() / self.em).ln_1p().copysign(length) / 2.0
    }

    fn place(&self, at: usize) -> [f32; 19] {
        let (node, paper, text) = (&self.nodes[at], self.paper, self.text);
        let rect = node.rect;
        let across = |x: f32| 4.0 * (x - paper.centre_x()) / paper.width();
        let down = |y: f32| 4.0 * (y - paper.centre_y()) / paper.height();
        [
            f32::from(node.form == Form::Shape),
            f32::from(node.form == Form::Backdrop),
            across(rect.left),
            across(rect.right),
            down(rect.top),
            down(rect.bottom),
            self.length(rect.width()),
            self.length(rect.height()),
            3.0 * (self.sizes[at] / self.em).ln(),
            self.length((rect.top - paper.top).min(paper.bottom - rect.bottom)),
            self.length((rect.left - paper.left).min(paper.right - rect.right)),
            self.length(rect.left - text.left),
            self.length(text.right - rect.right),
            self.length(rect.top - text.top),
            self.length(text.bottom - rect.bottom),
            self.length(rect.centre_x() - text.centre_x()),
            2.0 * (paper.width() / paper.height()).ln(),
            (paper.height() / self.em / 60.0).ln(),
            (self.glyphs / 1000.0).ln() / 2.0,
        ]
    }

    /// What it is drawn of, and what lies in it.
    fn contents(&self, node: &Node) -> [f32; 7] {
        let (rect, slack) = (node.rect, 0.3 * self.em);
        let (outer, inner) = (rect.grown(slack, slack), rect.grown(-slack, -slack));
        let within =
            |lines: &[Rect], area: Rect| lines.iter().filter(|line| area.holds_centre_of(**line)).count() as f32;
        let edges = within(&self.level, outer) + within(&self.upright, outer)
            - within(&self.level, inner)
            - within(&self.upright, inner);
        let is_type = node.form == Form::Type;
        let has_bars =
            node.strokes.iter().filter(|stroke| stroke.height() > 0.8 * rect.height() && stroke.width() < slack);
        [
            amount(node.strokes.len() as f32),
            amount(has_bars.count() as f32),
            node.strokes.iter().map(|stroke| stroke.area() / rect.area()).fold(0.0, f32::max),
            if is_type { 0.0 } else { 3.0 * (self.glyph_area.within(rect) / rect.area()).min(1.0).sqrt() },
            amount(within(&self.level, inner)),
            amount(within(&self.upright, inner)),
            amount(edges),
        ]
    }

    /// How the rest of the page stands to it.
    fn company(&self, at: usize) -> [f32; 14] {
        /// Alignment counts among the nodes within so many ems above and below.
        const REACH: f32 = 12.0;
        let (own, slack) = (self.nodes[at].rect, ALIGNED * self.em);
        let (mut beyond, mut aligned, mut alike, mut level, mut held) = ([0.0f32; 4], [0.0; 3], 0.0, 0.0, 0.0);
        let mut clear = [self.paper.height(); 2];
        for (other, node) in
            self.nodes.iter().enumerate().filter(|(other, node)| *other != at && node.form != Form::Backdrop)
        {
            let (rect, glyphs) = (node.rect, node.glyphs.len() as f32);
            let sides = [rect.right < own.left, rect.left > own.right, rect.bottom < own.top, rect.top > own.bottom];
            beyond.iter_mut().zip(sides).for_each(|(sum, is_beyond)| *sum += glyphs * f32::from(is_beyond));
            if own.overlap_y(rect) > -REACH * self.em {
                let offsets = [rect.left - own.left, rect.right - own.right, rect.centre_x() - own.centre_x()];
                aligned.iter_mut().zip(offsets).for_each(|(sum, offset)| *sum += f32::from(offset.abs() < slack));
            }
            alike += glyphs * f32::from((self.sizes[other] - self.sizes[at]).abs() < 0.06 * self.sizes[at]);
            level += f32::from(own.overlap_y(rect) > 0.0);
            held += f32::from(own.holds_centre_of(rect));
            if !(own.top..own.bottom).contains(&rect.centre_y()) {
                let side = &mut clear[usize::from(rect.centre_y() > own.centre_y())];
                *side = side.min(-own.overlap_y(rect));
            }
        }
        let ([left, right, above, below], [lefts, rights, centres]) =
            (beyond.map(|sum| 2.0 * (sum / self.glyphs).sqrt()), aligned.map(amount));
        let [over, under] = clear.map(|blank| self.length(blank));
        let glyphs_beyond = amount(beyond[2].min(beyond[3])) / 2.0;
        [
            left,
            right,
            above,
            below,
            lefts,
            rights,
            centres,
            (alike / self.glyphs).sqrt(),
            amount(level),
            amount(held),
            over,
            under,
            glyphs_beyond,
            amount(beyond[0].min(beyond[1])) / 2.0,
        ]
    }

    /// How far the blank beside a box runs up and down, and how much type lines it on each side. `side` is -1 for left.
    fn channel(&self, own: Rect, side: f32) -> [f32; 4] {
        /// Type within so many ems lines the blank.
        const BANK: f32 = 4.0;
        let x = own.centre_x() + side * (own.width() / 2.0 + 0.45 * self.em);
        let solid = || self.nodes.iter().filter(|node| node.form != Form::Backdrop);
        let (mut top, mut bottom) = (self.paper.top, self.paper.bottom);
        for rect in solid().map(|node| node.rect).filter(|rect| rect.left < x && x < rect.right) {
            if rect.centre_y() < own.centre_y() { top = top.max(rect.bottom) } else { bottom = bottom.min(rect.top) }
        }
        let mut banks = [0.0; 2];
        for node in solid().filter(|node| (top..bottom).contains(&node.rect.centre_y())) {
            if (node.rect.left - x).max(x - node.rect.right) < BANK * self.em {
                banks[usize::from(node.rect.centre_x() > x)] += node.glyphs.len() as f32;
            }
        }
        [self.length(own.top - top), self.length(bottom - own.bottom), amount(banks[0] / 10.0), amount(banks[1] / 10.0)]
    }

    /// Where the labels before and after its own stand: labels count across a grid, and down a column.
    fn succession(&self, at: usize) -> [f32; 4] {
        let (own, Some(count)) = (self.nodes[at].rect, self.counts[at]) else { return [0.0; 4] };
        let ways = |test: &dyn Fn(Count) -> bool| {
            let related = self.nodes.iter().zip(&self.counts).filter(|(_, other)| other.is_some_and(test));
            let any =
                |is_placed: &dyn Fn(Rect) -> bool| f32::from(related.clone().any(|(node, _)| is_placed(node.rect)));
            [any(&|rect| rect.overlap_y(own) > -0.5 * self.em), any(&|rect| (rect.left - own.left).abs() < self.em)]
        };
        let ([next_across, next_down], [last_across, last_down]) =
            (ways(&|other| count.next() == other), ways(&|other| other.next() == count));
        [next_across, next_down, last_across, last_down]
    }

    fn offsets(&self, at: usize, other: usize, links: &[Links]) -> [f32; OFFSETS] {
        let (a, b) = (self.nodes[at].rect, self.nodes[other].rect);
        let between = Rect::new(a.right.min(b.right), a.bottom.min(b.bottom), a.left.max(b.left), a.top.max(b.top));
        let is_walled = between.width() > 0.0
            && self.upright.iter().any(|line| {
                (between.left..between.right).contains(&line.centre_x())
                    && line.overlap_y(a).min(line.overlap_y(b)) > 0.0
            });
        let is_ruled_off = between.height() > 0.0
            && self.level.iter().any(|line| {
                (between.top..between.bottom).contains(&line.centre_y())
                    && line.overlap_x(a).min(line.overlap_x(b)) > 0.0
            });
        let holder = |at: usize| if self.nodes[at].form == Form::Type { links[at][HOLDER] } else { Some(at) };
        let counts = self.counts[at].zip(self.counts[other]);
        [
            1.0,
            self.length(b.left - a.left),
            self.length(b.right - a.right),
            self.length(b.top - a.top),
            self.length(b.bottom - a.bottom),
            self.length(b.centre_x() - a.centre_x()),
            self.length(-a.overlap_x(b)),
            self.length(-a.overlap_y(b)),
            f32::from(is_walled),
            f32::from(is_ruled_off),
            f32::from(holder(at) != holder(other)),
            counts.map_or(0.0, |(own, other)| f32::from(own.next() == other) - f32::from(other.next() == own)),
        ]
    }
}
