//! Sorts the symbols of a sheet into lines, each of which is a formula.

use mathlift_symbols::Rect;

use crate::network::Opinion;
use crate::sets::Sets;
use crate::structure::strong_edges;

/// The chance that one symbol by itself among other lines is meant, and no stray mark.
const LONE_SYMBOL: f32 = 0.5;

pub struct Line {
    pub symbols: Vec<usize>,
    rect: Rect,
    /// The chance that it is no part of another line.
    pub certainty: f32,
}

/// From the top down. Each symbol goes with its likeliest parent, and trees that stand level go together.
pub fn lines(symbols: &[Opinion], boxes: &[Rect]) -> Vec<Line> {
    let best: Vec<_> = symbols.iter().map(|symbol| strong_edges(symbol)[0]).collect();
    let mut forest = Sets::new(symbols.len());
    for (child, (_, link)) in best.iter().enumerate() {
        link.iter().for_each(|&(parent, _)| _ = forest.join(parent, child));
    }
    let tree = |symbols: Vec<usize>| Line {
        rect: Rect::around(symbols.iter().map(|&symbol| boxes[symbol])).unwrap_or_default(),
        certainty: symbols.iter().find(|&&symbol| best[symbol].1.is_none()).map_or(0.0, |&root| best[root].0.exp()),
        symbols,
    };
    let mut trees: Vec<Line> = forest.into_lists().into_iter().map(tree).collect();
    trees.sort_by(|a, b| a.rect.centre_y().total_cmp(&b.rect.centre_y()));
    let mut lines: Vec<Line> = Vec::new();
    for tree in trees {
        let is_level =
            |line: &&mut Line| line.rect.overlap_y(tree.rect) >= 0.6 * line.rect.height().min(tree.rect.height());
        match lines.last_mut().filter(is_level) {
            Some(line) => {
                (line.rect, line.certainty) = (line.rect.union(tree.rect), line.certainty.max(tree.certainty));
                line.symbols.extend(tree.symbols);
            }
            None => lines.push(tree),
        }
    }
    // If a line may belong to the next, that one may lack it.
    let own: Vec<f32> = lines.iter().map(|line| line.certainty).collect();
    for (at, line) in lines.iter_mut().enumerate() {
        let around = &own[at.saturating_sub(1)..own.len().min(at + 2)];
        let start = if line.symbols.len() == 1 { LONE_SYMBOL } else { 1.0 };
        line.certainty = if around.len() > 1 { around.iter().copied().fold(start, f32::min) } else { 1.0 };
    }
    lines
}
