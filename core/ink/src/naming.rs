//! Gives the symbols of a tree their classes, as far as their places in it allow.

use std::sync::LazyLock;

use crate::Class;
use crate::network::Opinion;
use crate::ranked::{Scored, combinations, keep_best};
use crate::tree::{Children, Link, Relation, Tree};

/// The signs that can be accents, and the marks that they then are.
pub const ACCENTS: [(&str, char); 5] = [("−", '¯'), ("ˆ", 'ˆ'), ("∼", '˜'), (".", '˙'), ("→", '→')];
const MOST_CLASSES: usize = 5;
const MARGIN: f32 = 8.0;
/// What it costs that a fraction or a root lacks a part.
const INCOMPLETE: f32 = 8.0;

/// Training makes these up, and accents too, and shows them more often than writing does.
const MADE_UP: &str = "DJKOQUWZδεηρτψωΩ∓⋅∘*∪∩⊂∼≈≡∉⊥←↑↓⇒:;%ˆ∏∂∇∠";
const RARITY: f32 = 1.3;

static IS_MADE_UP: LazyLock<Vec<bool>> = LazyLock::new(|| Class::all().map(|class| class.is_one_of(MADE_UP)).collect());

/// At most `count`, the likeliest first.
pub fn named_trees(symbols: &[Opinion], links: Vec<Link>, count: usize) -> Vec<Scored<Tree>> {
    let bare = Tree { classes: Vec::new(), links };
    let options: Vec<Vec<Scored<Class>>> = (symbols.iter().zip(&bare.links).zip(bare.children()))
        .map(|((symbol, link), children)| options(symbol, *link, children))
        .collect();
    let named = combinations(&options, count, MARGIN).into_iter();
    named.map(|(score, classes)| (score, Tree { classes, ..bare.clone() })).collect()
}

fn options(symbol: &Opinion, link: Link, children: Children) -> Vec<Scored<Class>> {
    let has = |relation: Relation| children[relation as usize].is_some();
    let (above, below) = (has(Relation::Numerator), has(Relation::Denominator));
    let cost = |class: Class| match class.name() {
        "−" if above || below => Some(if above && below { 0.0 } else { INCOMPLETE }),
        _ if above || below => None,
        "√" => Some(if has(Relation::Radicand) { 0.0 } else { INCOMPLETE }),
        _ if has(Relation::Radicand) || has(Relation::Index) => None,
        name if matches!(link, Some((_, Relation::Accent))) => {
            ACCENTS.iter().any(|accent| accent.0 == name).then_some(RARITY)
        }
        "ˆ" => None,
        _ => Some(if IS_MADE_UP[class.0] { RARITY } else { 0.0 }),
    };
    let mut options: Vec<Scored<Class>> =
        Class::all().filter_map(|class| Some((symbol.classes[class.0] - cost(class)?, class))).collect();
    keep_best(&mut options, MOST_CLASSES, MARGIN);
    options
}
