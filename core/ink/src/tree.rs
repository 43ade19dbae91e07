//! How the symbols of a formula stand to one another.

use crate::Class;

/// Where a symbol stands to its parent. Only the first symbol of a script or other part has that part's relation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Relation {
    Accent,
    Numerator,
    Denominator,
    /// Of a root.
    Index,
    Radicand,
    /// A subscript or a lower limit.
    Below,
    Above,
    Next,
}

impl Relation {
    /// In reading order.
    pub const ALL: [Relation; 8] = {
        use Relation::*;
        [Accent, Numerator, Denominator, Index, Radicand, Below, Above, Next]
    };
}

/// A symbol's parent. The first symbol of a formula has none.
pub type Link = Option<(usize, Relation)>;

/// The symbol in each relation to one symbol.
pub type Children = [Option<usize>; Relation::ALL.len()];

/// A step of a walk through a tree in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Symbol(usize),
    Open(Relation),
    Close,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tree {
    pub classes: Vec<Class>,
    pub links: Vec<Link>,
}

impl Tree {
    pub fn children(&self) -> Vec<Children> {
        let mut children = vec![Children::default(); self.links.len()];
        for (child, link) in self.links.iter().enumerate() {
            if let Some((parent, relation)) = *link {
                children[parent][relation as usize] = Some(child);
            }
        }
        children
    }

    pub fn roots(&self) -> impl Iterator<Item = usize> {
        (0..self.links.len()).filter(|&symbol| self.links[symbol].is_none())
    }

    pub fn walk(&self) -> Vec<Step> {
        let (children, mut steps) = (self.children(), Vec::new());
        let mut pending: Vec<Step> = self.roots().map(Step::Symbol).collect();
        pending.reverse();
        while let Some(step) = pending.pop() {
            steps.push(step);
            let Step::Symbol(symbol) = step else { continue };
            for (relation, child) in Relation::ALL.into_iter().zip(children[symbol]).rev() {
                match (relation, child) {
                    (_, None) => {}
                    (Relation::Next, Some(child)) => pending.push(Step::Symbol(child)),
                    (_, Some(child)) => pending.extend([Step::Close, Step::Symbol(child), Step::Open(relation)]),
                }
            }
        }
        steps
    }

    /// The formula as the prior knows it. 0 starts and ends it, and the classes come last.
    pub fn tokens(&self) -> Vec<i32> {
        let token = |step: Step| match step {
            Step::Open(relation) => 1 + relation as usize,
            Step::Close => Relation::ALL.len(),
            Step::Symbol(symbol) => Relation::ALL.len() + 1 + self.classes[symbol].0,
        };
        [0].into_iter().chain(self.walk().into_iter().map(|step| token(step) as i32)).chain([0]).collect()
    }
}
