//! A forgiving reader of the corpus's LaTeX formulas. It need not be faithful, because a label
//! comes from what is drawn; it only has to give mathematics that looks real.

use mathlift_symbols::{FUNCTIONS_WITH_LIMITS, Face, Role, Symbol};

/// A formula as the compositor needs it.
#[derive(Clone, Debug)]
pub enum Math {
    Symbol(char, Option<Face>),
    Function(String),
    Text(String),
    Space(f32),
    Row(Vec<Math>),
    Scripts {
        base: Box<Math>,
        below: Option<Box<Math>>,
        above: Option<Box<Math>>,
        stacked: bool,
    },
    Fraction {
        above: Box<Math>,
        below: Box<Math>,
        ruled: bool,
    },
    Root(Box<Math>, Option<Box<Math>>),
    /// An accent, or a line or brace: `_` and `⏟` go underneath.
    Accented(char, Box<Math>),
    Fenced(Option<char>, Box<Math>, Option<char>),
    /// A fence enlarged by hand, to this height in ems.
    Big(char, f32),
    Table(Vec<Vec<Math>>),
}

/// A stretch of a paragraph. Blanks in `Prose` part words.
#[derive(Clone)]
pub enum Stretch {
    Prose(String),
    Inline(Math),
    Display(Math),
    /// A wide blank.
    Tab,
}

impl Math {
    pub fn symbol(character: char) -> Math {
        Math::Symbol(character, None)
    }

    pub fn scripts(base: Math, below: Option<Math>, above: Option<Math>, stacked: bool) -> Math {
        Math::Scripts { base: base.into(), below: below.map(Box::new), above: above.map(Box::new), stacked }
    }

    pub fn in_face(self, face: Face) -> Math {
        match self {
            Math::Row(items) => Math::Row(items.into_iter().map(|item| item.in_face(face)).collect()),
            Math::Symbol(character, _) => Math::Symbol(character, Some(face)),
            other => other,
        }
    }

    pub fn takes_limits(&self) -> bool {
        match self {
            Math::Symbol(character, _) => Role::of(*character) == Role::Large && !"∫∮∬∭".contains(*character),
            Math::Function(name) => FUNCTIONS_WITH_LIMITS.contains(&name.as_str()),
            _ => false,
        }
    }

    pub fn parse(source: &str) -> Math {
        let mut rows = Parser { rest: source, face: None }.table();
        if rows.len() == 1 { Math::Row(rows.remove(0)) } else { Math::Table(rows) }
    }
}

/// Splits off a command or a single character.
pub fn next_token(source: &str) -> (&str, &str) {
    let mut characters = source.chars();
    let length = match (characters.next(), characters.next()) {
        (None, _) => 0,
        (Some('\\'), Some(second)) if second.is_ascii_alphabetic() => {
            1 + source[1..].bytes().take_while(u8::is_ascii_alphabetic).count()
        }
        (Some('\\'), Some(second)) => 1 + second.len_utf8(),
        (Some(first), _) => first.len_utf8(),
    };
    source.split_at(length)
}

/// Splits off the inside of a braced group, or one token.
pub fn next_group(source: &str) -> (&str, &str) {
    let source = source.trim_start();
    if !source.starts_with('{') {
        return next_token(source);
    }
    let mut depth = 0;
    for (at, byte) in source.bytes().enumerate() {
        depth += i32::from(byte == b'{') - i32::from(byte == b'}');
        if depth == 0 {
            return (&source[1..at], &source[at + 1..]);
        }
    }
    (&source[1..], "")
}

struct Parser<'a> {
    rest: &'a str,
    face: Option<Face>,
}

impl<'a> Parser<'a> {
    fn peek(&self) -> &'a str {
        next_token(self.rest.trim_start()).0
    }

    fn take(&mut self) -> &'a str {
        let token;
        (token, self.rest) = next_token(self.rest.trim_start());
        token
    }

    fn raw_group(&mut self) -> &'a str {
        let group;
        (group, self.rest) = next_group(self.rest);
        group
    }

    fn table(&mut self) -> Vec<Vec<Math>> {
        let mut rows = vec![Vec::new()];
        loop {
            let cell = self.row();
            rows.last_mut().into_iter().for_each(|row| row.push(cell.clone()));
            match self.take() {
                "\\\\" if !matches!(self.peek(), "" | "\\end") => rows.push(Vec::new()),
                "" => return rows,
                "\\end" => {
                    self.raw_group();
                    return rows;
                }
                _ => {}
            }
        }
    }

    fn row(&mut self) -> Math {
        let mut items = Vec::new();
        while !matches!(self.peek(), "" | "}" | "&" | "\\\\" | "\\right" | "\\end") {
            if let Some(atom) = self.atom() {
                items.push(self.with_scripts(atom));
            }
        }
        if items.len() == 1 { items.remove(0) } else { Math::Row(items) }
    }

    fn with_scripts(&mut self, base: Math) -> Math {
        let (mut below, mut above, mut stacked) = (None, Vec::new(), false);
        while let token @ ("_" | "^" | "'" | "\\limits" | "\\nolimits") = self.peek() {
            self.take();
            match token {
                "_" => below = Some(self.argument()),
                "^" => above.push(self.argument()),
                "'" => above.push(Math::symbol('′')),
                _ => stacked = token == "\\limits",
            }
        }
        if below.is_none() && above.is_empty() {
            return base;
        }
        Math::scripts(base, below, (!above.is_empty()).then_some(Math::Row(above)), stacked)
    }

    fn argument(&mut self) -> Math {
        self.atom().unwrap_or(Math::Row(Vec::new()))
    }

    fn argument_in(&mut self, face: Face) -> Math {
        let outer = self.face.replace(face);
        let argument = self.argument();
        self.face = outer;
        argument
    }

    fn fence(&mut self) -> Option<char> {
        Symbol::named(self.take()).map(|symbol| symbol.character).filter(|&character| character != '.')
    }

    fn atom(&mut self) -> Option<Math> {
        let token = self.take();
        let name = token.strip_prefix('\\').unwrap_or_default();
        if let Some(face) = face_of(name) {
            return Some(self.argument_in(face));
        }
        Some(match name {
            _ if token == "{" => {
                let (outer, row) = (self.face, self.row());
                self.face = outer;
                self.take();
                row
            }
            "rm" | "bf" | "cal" => {
                self.face = face_of(&format!("math{name}"));
                return None;
            }
            "frac" | "dfrac" | "tfrac" | "nicefrac" => {
                Math::Fraction { above: self.argument().into(), below: self.argument().into(), ruled: true }
            }
            "binom" => {
                let (above, below) = (self.argument().into(), self.argument().into());
                Math::Fenced(Some('('), Math::Fraction { above, below, ruled: false }.into(), Some(')'))
            }
            "sqrt" => {
                let index = self.rest.strip_prefix('[').and_then(|rest| rest.split_once(']')).map(|(index, rest)| {
                    self.rest = rest;
                    Math::parse(index).into()
                });
                Math::Root(self.argument().into(), index)
            }
            "overline" => Math::Accented('¯', self.argument().into()),
            "underline" => Math::Accented('_', self.argument().into()),
            "overrightarrow" => Math::Accented('→', self.argument().into()),
            "overleftrightarrow" => Math::Accented('↔', self.argument().into()),
            "overarc" => Math::Accented('⌢', self.argument().into()),
            _ if token == "°" => Math::symbol('°'),
            "widehat" => Math::Accented('ˆ', self.argument().into()),
            "widetilde" => Math::Accented('˜', self.argument().into()),
            "overset" | "stackrel" => {
                let above = self.argument();
                Math::scripts(self.argument(), None, Some(above), true)
            }
            "xrightarrow" => Math::scripts(Math::symbol('⟶'), None, Some(self.argument()), true),
            "left" => {
                let (open, inside) = (self.fence(), self.row());
                let close = if self.take() == "\\right" { self.fence() } else { None };
                Math::Fenced(open, inside.into(), close)
            }
            "abs" | "sabs" | "babs" => Math::Fenced(Some('|'), self.argument().into(), Some('|')),
            "norm" | "snorm" | "bnorm" => Math::Fenced(Some('‖'), self.argument().into(), Some('‖')),
            "big" | "bigl" | "bigr" => Math::Big(self.fence()?, 1.2),
            "Big" | "Bigl" | "Bigr" => Math::Big(self.fence()?, 1.8),
            "bigg" | "biggl" | "biggr" => Math::Big(self.fence()?, 2.4),
            "begin" => self.environment(),
            "text" | "mbox" | "textrm" | "textit" | "hbox" => Math::Text(self.raw_group().to_string()),
            "operatorname" => Math::Function(self.raw_group().replace(' ', "")),
            "label" | "hspace" | "phantom" | "tag" => {
                self.raw_group();
                return None;
            }
            "," | ":" | ";" | " " => Math::Space(0.22),
            "quad" => Math::Space(1.0),
            "qquad" => Math::Space(2.0),
            "colon" => Math::symbol(':'),
            "not" if self.peek() == "=" => {
                self.take();
                Math::symbol('≠')
            }
            _ => return self.plain(token, name),
        })
    }

    fn plain(&mut self, token: &str, name: &str) -> Option<Math> {
        if let Some(symbol) = Symbol::named(token) {
            return Some(match symbol.role {
                Role::Accent | Role::Brace => Math::Accented(symbol.character, self.argument().into()),
                _ => Math::Symbol(symbol.character, self.face),
            });
        }
        let last = token.chars().last().filter(char::is_ascii_alphanumeric)?;
        // Authors' own commands are mostly number sets and operator names.
        match name.len() {
            0 => Some(Math::Symbol(last, self.face)),
            1 if last.is_ascii_uppercase() => Some(Math::Symbol(last, Some(Face::Blackboard))),
            2..=6 if name != "not" => Some(Math::Function(name.to_string())),
            _ => None,
        }
    }

    fn environment(&mut self) -> Math {
        let name = self.raw_group();
        if name == "array" {
            self.raw_group();
        }
        let (open, close) = match name {
            "pmatrix" => (Some('('), Some(')')),
            "bmatrix" => (Some('['), Some(']')),
            "vmatrix" => (Some('|'), Some('|')),
            "cases" => (Some('{'), None),
            _ => (None, None),
        };
        Math::Fenced(open, Math::Table(self.table()).into(), close)
    }
}

fn face_of(command: &str) -> Option<Face> {
    Some(match command {
        "mathrm" => Face::Roman,
        "mathit" => Face::Italic,
        "mathbf" => Face::Bold,
        "boldsymbol" | "bm" => Face::BoldItalic,
        "mathsf" => Face::Sans,
        "mathcal" | "mathscr" => Face::Script,
        "mathfrak" => Face::Fraktur,
        "mathbb" => Face::Blackboard,
        _ => return None,
    })
}
