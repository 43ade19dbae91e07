//! The tokens that are still to be read, and the arguments that are taken from them.

use super::tokens::{Kind, Token, tokens, typed};

/// Macros may make this many tokens, and a hundred more for each in the files.
const FREE_TOKENS: usize = 1_000_000;

pub struct Input {
    /// The next is last.
    waiting: Vec<Token>,
    /// How many more tokens may be put back. A macro that calls itself uses them up.
    allowance: usize,
    /// Where the last token was.
    pub line: u32,
    pub file: u16,
}

impl Input {
    pub fn new() -> Input {
        Input { waiting: Vec::new(), allowance: FREE_TOKENS, line: 1, file: 0 }
    }

    pub fn add_file(&mut self, source: &str, file: u16, line: u32) {
        let tokens = tokens(source, file, line);
        self.allowance += 100 * tokens.len() * usize::from(self.allowance > 0);
        self.put_back(tokens);
    }

    pub fn put_back(&mut self, mut tokens: Vec<Token>) {
        self.allowance = self.allowance.saturating_sub(tokens.len() + 1);
        if self.waiting.is_empty() {
            // A whole file is not copied.
            tokens.reverse();
            self.waiting = tokens;
        } else {
            self.waiting.extend(tokens.into_iter().rev());
        }
    }

    /// As if typed where the last token was.
    pub fn put_back_typed(&mut self, source: &str) {
        self.put_back(tokens(source, self.file, self.line));
    }

    /// `tokens` in braces.
    pub fn put_back_group(&mut self, tokens: Vec<Token>) {
        self.put_back_typed("}");
        self.put_back(tokens);
        self.put_back_typed("{");
    }

    /// Leaves nothing to read until [`Input::resume`]. The allowance goes on.
    pub fn set_aside(&mut self) -> Vec<Token> {
        std::mem::take(&mut self.waiting)
    }

    pub fn resume(&mut self, set_aside: Vec<Token>) {
        self.waiting = set_aside;
    }

    pub fn allowance(&self) -> usize {
        self.allowance
    }

    pub fn is_exhausted(&self) -> bool {
        self.allowance == 0
    }

    pub fn peek(&self) -> Option<&Token> {
        self.waiting.last()
    }

    pub fn next(&mut self) -> Option<Token> {
        let token = self.waiting.pop().filter(|_| !self.is_exhausted())?;
        (self.line, self.file) = (token.line, token.file);
        Some(token)
    }

    /// Takes `kind` if it is next, blanks aside.
    pub fn accept(&mut self, kind: &Kind) -> bool {
        let blanks = self.waiting.iter().rev().take_while(|token| token.kind == Kind::Blank).count();
        let is_next = self.waiting.iter().nth_back(blanks).is_some_and(|token| token.kind == *kind);
        self.waiting.truncate(self.waiting.len() - if is_next { blanks + 1 } else { 0 });
        is_next
    }

    /// Takes what follows the bracket of a character that our writer has named by its code.
    pub fn coded_character(&mut self) -> Option<String> {
        const LONGEST: usize = 9;
        self.peek().filter(|next| next.is('U'))?;
        let length = self.waiting.iter().rev().take(LONGEST).position(|token| token.is(']'))? + 1;
        let code: Vec<Token> = self.waiting.iter().rev().take(length).cloned().collect();
        let character = mathlift_notation::with_coded_characters(&format!("[{}", typed(&code)));
        (!character.starts_with('[')).then(|| self.waiting.truncate(self.waiting.len() - length)).map(|()| character)
    }

    pub fn skip_blanks(&mut self) {
        while self.waiting.pop_if(|token| token.kind == Kind::Blank).is_some() {}
    }

    /// The steps of a slide, in angle brackets.
    pub fn overlay(&mut self) -> Option<String> {
        self.accept(&Kind::Character('<')).then(|| typed(&self.until(|token| token.is('>'))))
    }

    /// Up to the next `\color` or the brace that closes the open group, if one comes before any other end.
    pub fn rest_of_group(&mut self) -> Option<Vec<Token>> {
        let mut depth = 0;
        let is_end = |token: &Token| {
            depth += i32::from(token.kind == Kind::Open) - i32::from(token.kind == Kind::Close);
            depth < 0 || token.kind == Kind::Paragraph || matches!(token.command(), Some("end" | "color" | "textcolor"))
        };
        let length = self.waiting.iter().rev().position(is_end)?;
        let is_recoloured = depth == 0 && self.waiting.iter().nth_back(length)?.command() == Some("color");
        (depth < 0 || is_recoloured).then_some(())?;
        Some((0..length).map_while(|_| self.next()).collect())
    }

    pub fn star(&mut self) -> bool {
        self.accept(&Kind::Character('*'))
    }

    /// Up to the first token outside all braces that passes the test, which is dropped.
    pub fn until(&mut self, is_end: impl Fn(&Token) -> bool) -> Vec<Token> {
        let (mut found, mut depth) = (Vec::new(), 0);
        while let Some(token) = self.next().filter(|token| depth > 0 || !is_end(token)) {
            depth += i32::from(token.kind == Kind::Open) - i32::from(token.kind == Kind::Close);
            found.push(token);
        }
        found
    }

    /// The inside of a group, or one token.
    pub fn argument(&mut self) -> Vec<Token> {
        self.waiting.pop_if(|token| token.kind == Kind::Blank);
        match self.peek().map(|token| &token.kind) {
            Some(Kind::Open) => self.next().map(|_| self.until(|token| token.kind == Kind::Close)).unwrap_or_default(),
            Some(Kind::Close | Kind::Paragraph) => Vec::new(),
            _ => self.next().into_iter().collect(),
        }
    }

    pub fn option(&mut self) -> Option<Vec<Token>> {
        self.accept(&Kind::Character('[')).then(|| self.until(|token| token.is(']') || token.kind == Kind::Paragraph))
    }

    /// An argument that is a name.
    pub fn name(&mut self) -> String {
        typed(&self.argument()).trim().to_string()
    }

    /// Passes over arguments: `m` is one that must be there, `o` one in brackets, `p` one in parentheses, `a` one in angle brackets, `s` a star,
    /// and `d` a length without braces.
    pub fn skip(&mut self, shape: &str) {
        for part in shape.chars() {
            match part {
                'm' => drop(self.argument()),
                'o' => drop(self.option()),
                'p' if self.accept(&Kind::Character('(')) => drop(self.until(|token| token.is(')'))),
                'a' => drop(self.overlay()),
                's' => drop(self.star()),
                'd' => self.skip_length(),
                _ => {}
            }
        }
    }

    fn skip_length(&mut self) {
        let is_figure =
            |token: &mut Token| matches!(token.kind, Kind::Blank | Kind::Character('0'..='9' | '.' | '-' | '='));
        while self.waiting.pop_if(is_figure).is_some() {}
        let unit = typed(&self.waiting[self.waiting.len().saturating_sub(2)..]).chars().rev().collect::<String>();
        if ["pt", "cm", "mm", "in", "em", "ex"].contains(&unit.as_str()) {
            self.waiting.truncate(self.waiting.len() - 2);
        }
    }
}
