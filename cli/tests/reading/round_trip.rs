//! Random formulas, set by TeX and read back, are the same trees.

use fastrand::Rng;
use mathlift_document::{Alignment, BlockKind, Face, Math};
use mathlift_notation::latex;

use crate::support::Desk;

const FORMULAS: usize = 60;

/// Makes only trees that have one printed form, and the only tree for that form.
struct Author(Rng);

impl Author {
    fn one_of(&mut self, characters: &str) -> char {
        self.0.choice(characters.chars().collect::<Vec<_>>()).unwrap()
    }

    fn letter(&mut self) -> Math {
        match self.0.u8(..10) {
            0 => Math::Identifier(
                self.one_of("ACNRZ").into(),
                self.0.choice([Face::Blackboard, Face::Script, Face::Bold]).unwrap(),
            ),
            1..4 => Math::variable(self.one_of("αβγδθλμπσω")),
            _ => Math::variable(self.one_of("abfhjknpuwxyzABFKMPTW")),
        }
    }

    fn simple(&mut self) -> Math {
        if self.0.bool() {
            self.letter()
        } else {
            Math::Number(self.0.choice(["0", "1", "2", "17", "3.5"]).unwrap().into())
        }
    }

    fn script(&mut self) -> Math {
        match self.0.u8(..6) {
            0 => Math::Row(vec![self.simple(), Math::Operator(self.one_of("+−,")), self.letter()]),
            1 => Math::scripts(self.letter(), Some(self.simple()), None),
            2 => Math::scripts(self.letter(), None, Some(self.simple())),
            _ => self.simple(),
        }
    }

    fn with_scripts(&mut self, base: Math) -> Math {
        match self.0.u8(..7) {
            0 => Math::scripts(base, Some(self.script()), None),
            1 => Math::scripts(base, None, Some(self.script())),
            2 => Math::scripts(base, Some(self.script()), Some(self.script())),
            3 => Math::scripts(base, None, Some(Math::Operator('′'))),
            _ => base,
        }
    }

    fn term(&mut self, depth: u8) -> Vec<Math> {
        let inner = depth.saturating_sub(1);
        let node = match self.0.u8(..if depth == 0 { 5 } else { 14 }) {
            0..3 => {
                let letter = self.letter();
                self.with_scripts(letter)
            }
            3 => self.simple(),
            4 => Math::Accent { base: self.letter().into(), mark: self.one_of("ˆ˜¯˙→") },
            5 | 6 => Math::fraction(self.sum(inner), self.sum(inner)),
            7 => Math::Radical { radicand: self.sum(inner).into(), index: self.0.bool().then(|| self.simple().into()) },
            8 | 9 => {
                let (open, close) =
                    self.0.choice([('(', ')'), ('[', ']'), ('{', '}'), ('⟨', '⟩'), ('⌊', '⌋')]).unwrap();
                let group = Math::fenced(open, self.sum(inner), close);
                self.with_scripts(group)
            }
            10 => return vec![Math::Function(self.0.choice(["sin", "log", "exp"]).unwrap().into()), self.letter()],
            11 => Math::Accent {
                base: Math::Row(vec![self.letter(), Math::Operator('+'), self.letter()]).into(),
                mark: '¯',
            },
            12 if depth > 1 => {
                let start = Math::Row(vec![self.letter(), Math::Operator('='), self.simple()]);
                return vec![
                    Math::limits(Math::Operator(self.one_of("∑∏⋃")), Some(start), Some(self.script())),
                    self.letter(),
                ];
            }
            13 if depth > 1 => {
                let (rows, columns) = (self.0.u8(2..5), self.0.u8(2..4));
                let rows = (0..rows).map(|_| (0..columns).map(|_| Math::row(self.term(0))).collect()).collect();
                let (open, close) = self.0.choice([('(', ')'), ('[', ']'), ('|', '|')]).unwrap();
                Math::fenced(open, Math::Table { rows, alignment: Alignment::Centre }, close)
            }
            _ => Math::fenced(
                '(',
                Math::Fraction { above: self.letter().into(), below: self.simple().into(), line: None },
                ')',
            ),
        };
        vec![node]
    }

    fn sum(&mut self, depth: u8) -> Math {
        let mut items = self.term(depth);
        if self.0.bool() {
            items.push(Math::Operator(self.one_of("+−×⊕∪")));
            items.extend(self.term(depth));
        }
        Math::row(items)
    }

    fn formula(&mut self) -> Math {
        let relation = Math::Operator(self.one_of("=<≠∈∉⟶↦⊆≅⟹"));
        Math::Row([self.sum(2).items(), &[relation], self.sum(1).items()].concat())
    }
}

fn round_trip(engine: &str, preamble: &str, seed: u64) {
    let (desk, mut author) = (Desk::new(), Author(Rng::with_seed(seed)));
    let written: Vec<Math> = (0..FORMULAS).map(|_| author.formula()).collect();
    let paragraph = |math| {
        format!(
            "Some words come before the formula, and they are enough of them to fill a whole line of text.\n\\[ {} \\]\n\n",
            latex(math)
        )
    };
    desk.typeset_with(engine, "random", preamble, &written.iter().map(paragraph).collect::<String>());
    let displays = desk
        .read("random.pdf")
        .blocks
        .into_iter()
        .filter_map(|block| if let BlockKind::Display(rows) = block.kind { Some(rows) } else { None });
    let read: Vec<Vec<Math>> = displays.map(|rows| rows.into_iter().map(|row| row.formula.math).collect()).collect();
    let wrong = written.iter().zip(&read).filter(|(written, read)| std::slice::from_ref(*written) != &read[..]);
    let report: String = wrong
        .map(|(written, read)| {
            format!("set  {}\nread {}\n", latex(written), read.iter().map(latex).collect::<Vec<_>>().join(" // "))
        })
        .collect();
    assert!(report.is_empty() && read.len() == FORMULAS, "{} displays\n{report}", read.len());
}

macro_rules! fonts {
    ($($name:ident: $engine:literal, $preamble:literal;)*) => {
        $(#[test]
        fn $name() {
            round_trip($engine, $preamble, stringify!($name).bytes().map(u64::from).sum());
        })*
    };
}

fonts! {
    computer_modern: "pdflatex", r"\usepackage{amssymb}";
    latin_modern_without_unicode_maps: "pdflatex", r"\usepackage{lmodern,amssymb}\pdfgentounicode=0";
    times: "pdflatex", r"\usepackage{mathptmx,amssymb}";
    txfonts: "pdflatex", r"\usepackage{txfonts}";
    palatino: "pdflatex", r"\usepackage{mathpazo,amssymb}";
    newtx: "pdflatex", r"\usepackage{newtxtext,newtxmath}";
    libertine: "pdflatex", r"\usepackage{libertine}\usepackage[libertine]{newtxmath}";
    kp: "pdflatex", r"\usepackage{kpfonts}";
    fourier: "pdflatex", r"\usepackage{fourier}";
    euler: "pdflatex", r"\usepackage{amssymb,eulervm}";
    opentype: "lualatex", r"\usepackage{unicode-math}";
}
