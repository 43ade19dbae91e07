//! The neighbours that each node consults.

use mathlift_symbols::Rect;

use crate::grid::gap;
use crate::node::{Form, Node};

pub const LINKS: usize = 12;

pub const LEFT: usize = 0;
pub const RIGHT: usize = 1;
pub const UP: usize = 2;
pub const DOWN: usize = 3;
/// The nearest above or below that the first does not hide, as when a title stands over two columns.
const ALSO_UP: usize = 4;
const ALSO_DOWN: usize = 5;
/// The two nearest that no other link reaches.
const NEAR: [usize; 2] = [6, 7];
/// The smallest shape round type, and the longest run in a shape.
pub const HOLDER: usize = 8;
const NEAREST_SHAPE: usize = 9;
/// Several steps up and down, so that news travels along a column.
const FAR_UP: usize = 10;
const FAR_DOWN: usize = 11;
const FAR_STEPS: usize = 4;

pub type Links = [Option<usize>; LINKS];

/// The candidate of least cost so far, for each link.
struct Choice {
    links: Links,
    costs: [f32; LINKS],
}

impl Choice {
    fn offer(&mut self, link: usize, other: usize, cost: f32) {
        if cost < self.costs[link] {
            (self.links[link], self.costs[link]) = (Some(other), cost);
        }
    }
}

pub fn links(nodes: &[Node]) -> Vec<Links> {
    let mut links: Vec<Links> = (0..nodes.len()).map(|at| links_of(at, nodes)).collect();
    for at in 0..nodes.len() {
        for (far, step) in [(FAR_UP, UP), (FAR_DOWN, DOWN)] {
            links[at][far] =
                std::iter::successors(links[at][step], |&next| links[next][step]).take(FAR_STEPS).skip(1).last();
        }
    }
    links
}

fn links_of(at: usize, nodes: &[Node]) -> Links {
    let (own, is_type) = (nodes[at].rect, nodes[at].form == Form::Type);
    let others = || nodes.iter().enumerate().filter(|(other, _)| *other != at);
    let is_level = |rect: Rect| own.overlap_y(rect) > 0.4 * own.height().min(rect.height());
    let mut choice = Choice { links: [None; LINKS], costs: [f32::MAX; LINKS] };
    for (other, node) in others() {
        let rect = node.rect;
        let (across, down) = (own.overlap_x(rect), own.overlap_y(rect));
        if node.form != Form::Type && rect.area() > own.area() && rect.holds_centre_of(own) {
            choice.offer(if is_type { HOLDER } else { NEAREST_SHAPE }, other, -1.0 / rect.area());
        } else if !is_type && own.area() > rect.area() && own.holds_centre_of(rect) {
            choice.offer(HOLDER, other, -(node.glyphs.len() as f32));
        } else if node.form != Form::Backdrop && is_level(rect) {
            choice.offer(if rect.centre_x() < own.centre_x() { LEFT } else { RIGHT }, other, -across);
        } else if node.form != Form::Backdrop && across > 0.0 {
            choice.offer(if rect.centre_y() < own.centre_y() { UP } else { DOWN }, other, -down);
        }
        if node.form == Form::Shape {
            choice.offer(NEAREST_SHAPE, other, gap(own, rect));
        }
    }
    for (other, node) in others().filter(|(_, node)| node.form != Form::Backdrop && own.overlap_x(node.rect) > 0.0) {
        let (first, second) = if node.rect.centre_y() < own.centre_y() { (UP, ALSO_UP) } else { (DOWN, ALSO_DOWN) };
        if !is_level(node.rect) && choice.links[first].is_some_and(|first| nodes[first].rect.overlap_x(node.rect) < 0.0)
        {
            choice.offer(second, other, -own.overlap_y(node.rect));
        }
    }
    for link in NEAR {
        for (other, node) in others().filter(|(_, node)| node.form != Form::Backdrop) {
            let cost = gap(own, node.rect);
            if cost < choice.costs[link] && !choice.links[..link].contains(&Some(other)) {
                choice.offer(link, other, cost);
            }
        }
    }
    choice.links
}
