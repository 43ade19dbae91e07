//! Formulas to be written: pieces of the corpus, and sums as at school.

use fastrand::Rng;
use mathlift_ink::Class;
use mathlift_ink::tree::{Relation, Tree};
use mathlift_symbols::Role;

use super::written::Span;
use crate::chance::Chance;
use crate::corpus::Corpus;
use crate::notation::Math;
use crate::notation::Stretch;

const MOST_SYMBOLS: usize = 36;
/// Symbols that could take one another's place, and take about the same room.
pub const KINDS: [&str; 9] = [
    "0123456789",
    "acemnorsuvwxzαπσωετ",
    "bdhiktlλθδ",
    "gpqyjfγμβϕρηψ",
    "ABCDEFGHIJKLMNOPQRSTUVWXYZΔΩ",
    "+×÷±",
    "=≠≤≥<>",
    "∪∩",
    "∀∃",
];
const LETTERS: &str = "abcdefghijkmnpqrstuvwxyzABCEFGHILMNPRSTVXYαβγθλμπσϕ";

pub fn formula(corpus: &Corpus, rng: &mut Rng) -> Tree {
    let source = rng.u8(..20);
    loop {
        let math = match source {
            0..6 => corpus.formula(rng),
            6..17 => {
                let formulas = corpus.paragraph(rng).into_iter().filter_map(|stretch| match stretch {
                    Stretch::Inline(math) | Stretch::Display(math) => Some(math),
                    Stretch::Prose(_) | Stretch::Tab => None,
                });
                let Some(math) = rng.choice(formulas.collect::<Vec<_>>()) else { continue };
                math
            }
            _ => Math::parse(&exercise(rng)),
        };
        let mut builder = Builder { tree: Tree::default(), seed: rng.usize(..1000) };
        let is_written = builder.part(&excerpt(math, rng)).is_some();
        let (tree, count) = (&builder.tree, builder.tree.classes.len());
        let is_whole = tree.children().iter().flatten().flatten().count() + 1 == count;
        let count_of = |signs: &str| tree.classes.iter().filter(|class| class.is_one_of(signs)).count();
        // Prose is full of single letters.
        if is_written
            && is_whole
            && count_of("([{") == count_of(")]}")
            && (rng.usize(2..9)..=MOST_SYMBOLS).contains(&count)
        {
            return builder.tree;
        }
    }
}

/// Renames a letter throughout, so that no formula is learned by heart.
pub fn renamed(tree: &Tree, rng: &mut Rng) -> Option<(Class, Class)> {
    let old = *rng.pick(&tree.classes);
    let kind = KINDS.iter().find(|kind| old.is_one_of(kind))?;
    Some((old, Class::named(&rng.pick_character(kind).to_string())?))
}

/// Some of the stretches between a long formula's operators.
fn excerpt(math: Math, rng: &mut Rng) -> Math {
    let mut items = match math {
        Math::Table(rows) => rng.choice(rows).unwrap_or_default(),
        other => vec![other],
    };
    items = items.into_iter().flat_map(|item| if let Math::Row(items) = item { items } else { vec![item] }).collect();
    let has_role =
        |item: &Math, roles: &[Role]| matches!(item, Math::Symbol(sign, _) if roles.contains(&Role::of(*sign)));
    let cuts: Vec<usize> =
        (0..items.len()).filter(|&at| has_role(&items[at], &[Role::Relation, Role::Binary])).collect();
    if !cuts.is_empty() && rng.chance(0.5) {
        let cut = *rng.pick(&cuts);
        items = if rng.bool() { items.split_off(cut + 1) } else { items[..cut].to_vec() };
    }
    while items.pop_if(|last| matches!(last, Math::Space(_)) || has_role(last, &[Role::Punctuation])).is_some() {}
    Math::Row(items)
}

fn exercise(rng: &mut Rng) -> String {
    let unknowns = *rng.pick(&["x", "x", "xy", "ab", "n", "xyz", "t", "abc", "y", "mn", "pq", "", ""]);
    let mut source = sum(unknowns, 2, rng);
    match rng.u8(..14) {
        0 => {
            let corners: String = (0..rng.usize(1..4)).map(|_| rng.pick_character("ABCDEFOPQ")).collect();
            return format!(
                "\\angle {corners}={}^{{\\circ}}{}",
                rng.u8(1..37) * 5,
                rng.pick(&["", "-\\angle B", "+x"])
            );
        }
        1 => source += &format!("={}%", number(rng)),
        2..10 => {
            source += &format!(
                "{} {}",
                rng.pick(&["=", "=", "=", "=", "<", ">", "\\leq", "\\geq", "\\neq", "\\approx"]),
                sum(unknowns, 1, rng)
            )
        }
        _ => {}
    }
    source
}

fn sum(unknowns: &str, depth: u8, rng: &mut Rng) -> String {
    let signs: &[&str] =
        if unknowns.is_empty() { &["+", "-", "\\times ", "\\times ", "\\div ", "\\cdot "] } else { &["+", "+", "-"] };
    let mut source = rng.pick(&["", "", "", "", "", "-"]).to_string() + &term(unknowns, depth, rng);
    for _ in 0..rng.u8(..=depth + 1).min(2) {
        source = source + *rng.pick(signs) + &term(unknowns, depth, rng);
    }
    source
}

fn term(unknowns: &str, depth: u8, rng: &mut Rng) -> String {
    let power = |rng: &mut Rng| rng.pick(&["", "", "", "^2", "^2", "^3", "^4", "^{-1}", "^n"]).to_string();
    match rng.u8(..12) {
        0 | 1 if depth > 0 => {
            format!("\\frac{{{}}}{{{}}}", sum(unknowns, depth - 1, rng), sum(unknowns, depth - 1, rng))
        }
        2 if depth > 0 => format!("({}+{}){}", term(unknowns, depth - 1, rng), term(unknowns, 0, rng), power(rng)),
        3 if depth > 0 => {
            format!("\\sqrt{}{{{}}}", rng.pick(&["", "", "", "", "[3]", "[n]"]), sum(unknowns, depth - 1, rng))
        }
        4..9 if !unknowns.is_empty() => {
            let factor = if rng.bool() { rng.u8(2..13).to_string() } else { String::new() };
            format!("{factor}{}{}", rng.pick_character(unknowns), power(rng))
        }
        _ => number(rng),
    }
}

fn number(rng: &mut Rng) -> String {
    let limit = *rng.pick(&[10, 10, 10, 30, 100, 1000, 10000]);
    let whole = rng.u32(..limit);
    if rng.chance(0.1) { format!("{whole}.{}", rng.u32(1..limit)) } else { whole.to_string() }
}

struct Builder {
    tree: Tree,
    /// Decides which letters stand in for those that the alphabet lacks.
    seed: usize,
}

impl Builder {
    fn symbol(&mut self, name: &str) -> Option<Span> {
        self.tree.classes.push(Class::named(name)?);
        self.tree.links.push(None);
        Some(Span::of(self.tree.links.len() - 1))
    }

    fn character(&mut self, character: char) -> Option<Span> {
        const ALIKE: [&str; 14] =
            ["−-", "…⋯", "ϕφ", "εϵ", "*∗", "′'", "|∣", "≤⩽", "≥⩾", "→⟶↦", "⇒⟹", "⊂⊆", "≈≃≅", "lℓ"];
        let alike = ALIKE.iter().find(|group| group.contains(character)).and_then(|group| group.chars().next());
        self.symbol(&alike.unwrap_or(character).to_string()).or_else(|| {
            let stand_in = LETTERS.chars().cycle().nth((character as usize + self.seed) % LETTERS.len());
            self.symbol(&stand_in.filter(|_| character.is_alphabetic())?.to_string())
        })
    }

    fn attach(&mut self, base: Span, relation: Relation, part: Option<&Math>) -> Option<Span> {
        let Some(part) = part else { return Some(base) };
        let part = self.part(part)?;
        Some(base.with(relation, part, &mut self.tree))
    }

    fn row(&mut self, items: &[Math]) -> Option<Span> {
        let is_blank =
            |item: &&Math| matches!(item, Math::Space(_)) || matches!(item, Math::Row(items) if items.is_empty());
        let spans = items.iter().filter(|item| !is_blank(item)).map(|item| self.part(item)).collect::<Option<_>>()?;
        Span::row(spans, &mut self.tree)
    }

    /// `None` for what cannot be written with this alphabet and these relations.
    fn part(&mut self, math: &Math) -> Option<Span> {
        match math {
            Math::Symbol(character, _) | Math::Big(character, _) => self.character(*character),
            Math::Function(name) => {
                self.symbol(name).or_else(|| self.row(&name.chars().map(Math::symbol).collect::<Vec<_>>()))
            }
            Math::Row(items) => self.row(items),
            Math::Scripts { base, below, above, .. } => {
                let base = self.part(base)?;
                self.attach(base, Relation::Below, below.as_deref())?;
                self.attach(base, Relation::Above, above.as_deref())
            }
            Math::Fraction { above, below, ruled: true } => {
                let bar = self.symbol("−")?;
                self.attach(bar, Relation::Numerator, Some(above))?;
                self.attach(bar, Relation::Denominator, Some(below))
            }
            Math::Root(radicand, index) => {
                let sign = self.symbol("√")?;
                self.attach(sign, Relation::Index, index.as_deref())?;
                self.attach(sign, Relation::Radicand, Some(radicand))
            }
            Math::Accented(mark, base) => {
                let (before, base) = (self.tree.links.len(), self.part(base)?);
                let (_, sign) = [('¯', '−'), ('ˆ', 'ˆ'), ('˜', '∼'), ('˙', '.'), ('⃗', '→'), ('→', '→')]
                    .into_iter()
                    .find(|(known, _)| known == mark)?;
                (self.tree.links.len() == before + 1).then_some(())?;
                self.attach(base, Relation::Accent, Some(&Math::symbol(sign)))
            }
            Math::Fenced(open, body, close) => {
                self.row(&[Math::symbol((*open)?), (**body).clone(), Math::symbol((*close)?)])
            }
            _ => None,
        }
    }
}
