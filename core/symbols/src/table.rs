//! What each symbol does in a formula, and what LaTeX calls it.

use std::sync::LazyLock;

use foldhash::HashMap;

/// The part that a symbol plays in a formula.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    Letter,
    Digit,
    Ordinary,
    Dots,
    Prime,
    Binary,
    Relation,
    /// A sum, integral or the like, which may carry limits.
    Large,
    Open,
    Close,
    /// A vertical bar, which opens, closes or separates.
    Bar,
    Punctuation,
    Accent,
    /// A horizontal brace.
    Brace,
    Radical,
}

/// One way to write a symbol in LaTeX.
#[derive(Clone, Copy, Debug)]
pub struct Symbol {
    pub character: char,
    pub latex: &'static str,
    pub role: Role,
}

static SYMBOLS: LazyLock<Vec<Symbol>> = LazyLock::new(|| {
    let mut symbols = Vec::new();
    let mut role = Role::Ordinary;
    for line in include_str!("symbols.txt").lines().filter(|line| !line.starts_with("# ")) {
        if let Some(heading) = role_of_heading(line) {
            role = heading;
            continue;
        }
        for entry in line.split_whitespace() {
            let mut rest = entry.chars();
            symbols.extend(rest.next().map(|character| Symbol { character, latex: rest.as_str(), role }));
        }
    }
    symbols
});

static BY_CHARACTER: LazyLock<HashMap<char, Symbol>> =
    LazyLock::new(|| SYMBOLS.iter().rev().map(|symbol| (symbol.character, *symbol)).collect());

static BY_LATEX: LazyLock<HashMap<&str, Symbol>> =
    LazyLock::new(|| SYMBOLS.iter().map(|symbol| (symbol.latex, *symbol)).collect());

fn role_of_heading(line: &str) -> Option<Role> {
    Some(match line {
        "[letter]" => Role::Letter,
        "[ordinary]" => Role::Ordinary,
        "[dots]" => Role::Dots,
        "[prime]" => Role::Prime,
        "[binary]" => Role::Binary,
        "[relation]" => Role::Relation,
        "[large]" => Role::Large,
        "[open]" => Role::Open,
        "[close]" => Role::Close,
        "[bar]" => Role::Bar,
        "[punctuation]" => Role::Punctuation,
        "[accent]" => Role::Accent,
        "[brace]" => Role::Brace,
        "[radical]" => Role::Radical,
        _ => return None,
    })
}

impl Symbol {
    /// Every entry, synonyms included. Latin letters and digits are not listed.
    pub fn all() -> &'static [Symbol] {
        &SYMBOLS
    }

    /// The preferred way to write a character.
    pub fn of(character: char) -> Option<Symbol> {
        BY_CHARACTER.get(&character).copied()
    }

    /// The symbol that a LaTeX command, such as `\leq`, stands for.
    pub fn named(latex: &str) -> Option<Symbol> {
        BY_LATEX.get(latex).copied()
    }
}

impl Role {
    /// The role of any character, listed or not.
    pub fn of(character: char) -> Role {
        if character.is_ascii_digit() {
            Role::Digit
        } else if character.is_ascii_alphabetic() {
            Role::Letter
        } else if let Some(symbol) = Symbol::of(character) {
            symbol.role
        } else if character.is_alphabetic() {
            Role::Letter
        } else {
            Role::Ordinary
        }
    }
}

/// Function names that LaTeX has a command for.
pub const LATEX_FUNCTIONS: &[&str] = &[
    "arccos", "arcsin", "arctan", "arg", "cos", "cosh", "cot", "coth", "csc", "deg", "det", "dim", "exp", "gcd", "hom",
    "inf", "ker", "lg", "lim", "liminf", "limsup", "ln", "log", "max", "min", "Pr", "sec", "sin", "sinh", "sup", "tan",
    "tanh",
];

/// Function names that take their subscript underneath in a display.
pub const FUNCTIONS_WITH_LIMITS: &[&str] =
    &["det", "gcd", "inf", "lim", "liminf", "limsup", "max", "min", "Pr", "sup", "colim", "argmax", "argmin"];
