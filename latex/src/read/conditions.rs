//! Conditions, by which one source gives both a worksheet and its answers.

use super::reader::Reader;
use super::tokens::{Kind, Token, typed};

/// Those of TeX and its engines, each of which a `\fi` ends.
const PRIMITIVES: &str =
    "if ifx ifnum ifdim ifodd ifcase ifcat ifdefined ifcsname ifmmode ifhmode ifvmode ifpdf ifxetex ifluatex";
/// Starts the flag that says whether the value of one of TeX's own counters is known.
const COUNT: &str = "count:";
/// What stands for an optional argument that was not given.
pub const NO_VALUE: &str = "NoValue@";

impl Reader<'_> {
    /// Says whether it knew the command.
    pub(super) fn choose(&mut self, name: &str) -> bool {
        let flag = |suffix: &str| {
            name.strip_suffix(suffix).map(|flag| format!("if{flag}")).filter(|flag| self.flags.contains_key(flag))
        };
        match name {
            "newif" => drop(self.flags.insert(self.input.name().trim_start_matches('\\').to_string(), false)),
            "newcount" => {
                self.flags.insert(format!("{COUNT}{}", self.input.name().trim_start_matches('\\')), true);
            }
            _ if self.is_count(name) && self.input.accept(&Kind::Character('=')) => {
                let value = self.number();
                self.flags.insert(format!("{COUNT}{name}"), value.is_some());
                self.numbering.counter(name).value = value.unwrap_or(0);
            }
            "advance" | "multiply" | "divide" => {
                let count = self.input.peek().and_then(Token::command).map(|count| format!("{COUNT}{count}"));
                count.and_then(|count| self.flags.get_mut(&count)).into_iter().for_each(|is_known| *is_known = false);
                return false;
            }
            "fi" => {}
            // `\ifx` knows the `\csname` that this goes with.
            "expandafter" if self.input.peek().and_then(Token::command) == Some("ifx") => {}
            "ifthenelse" => {
                let test = self.input.argument();
                let verdict = self.test(test);
                self.take_argument(verdict, "TF");
            }
            "iftoggle" | "ifbool" => {
                let verdict = self.flags.get(&format!("if{}", self.input.name())).copied();
                self.take_argument(verdict, "TF");
            }
            _ if let Some(branches @ ("T" | "F" | "TF")) =
                name.strip_prefix("IfNoValue").or(name.strip_prefix("IfValue")) =>
            {
                let is_absent = self.input.argument().first().and_then(Token::command) == Some(NO_VALUE);
                self.take_argument(Some(is_absent == name.starts_with("IfNo")), branches);
            }
            "excludecomment" | "includecomment" | "excludeversion" | "includeversion" => {
                self.flags.insert(format!("shows:{}", self.input.name()), name.starts_with("include"));
            }
            "newboolean" | "newtoggle" | "togglefalse" | "toggletrue" | "newbool" | "boolfalse" | "booltrue" => {
                self.flags.insert(format!("if{}", self.input.name()), name.ends_with("true"));
            }
            "setboolean" | "settoggle" | "setbool" => {
                self.flags.insert(format!("if{}", self.input.name()), self.input.name() == "true");
            }
            "else" => drop(self.skip_branch(&mut false)),
            "ifnum" | "ifodd" | "if" | "ifx" | "ifdefined" | "ifcsname" => {
                let verdict = self.primitive(name);
                self.take_branch(verdict);
            }
            _ if let Some(&is_true) = self.flags.get(name) => self.take_branch(Some(is_true)),
            _ if let Some(flag) = flag("true") => drop(self.flags.insert(flag, true)),
            _ if let Some(flag) = flag("false") => drop(self.flags.insert(flag, false)),
            _ => return false,
        }
        true
    }

    fn is_count(&self, name: &str) -> bool {
        self.flags.contains_key(&format!("{COUNT}{name}"))
    }

    fn miss_condition(&mut self) {
        self.miss(&format!("what depends on the condition on {}, which cannot be decided", self.place()));
    }

    /// `branches` has a T or an F for each argument.
    fn take_argument(&mut self, verdict: Option<bool>, branches: &str) {
        let wanted = verdict.map(|is_true| if is_true { 'T' } else { 'F' });
        let arguments: Vec<(char, Vec<Token>)> = branches.chars().map(|own| (own, self.input.argument())).collect();
        let chosen = arguments.into_iter().find(|(own, _)| Some(*own) == wanted);
        self.input.put_back(chosen.map(|(_, tokens)| tokens).unwrap_or_default());
        if verdict.is_none() {
            self.miss_condition();
        }
    }

    fn take_branch(&mut self, verdict: Option<bool>) {
        // A preamble that defines nothing here only asks about engines and packages.
        let mut matters = !self.is_preamble;
        if verdict != Some(true) && self.skip_branch(&mut matters) && verdict.is_none() {
            self.skip_branch(&mut matters);
        }
        if verdict.is_none() && matters {
            self.miss_condition();
        }
    }

    /// Up to the `\else` or `\fi` that belongs to the condition. Says whether that was an `\else`.
    /// Nothing is skipped if neither comes, since then we have misread the source.
    fn skip_branch(&mut self, defines: &mut bool) -> bool {
        let (mut depth, mut skipped, line) = (0, Vec::<Token>::new(), self.input.line);
        while let Some(token) = self.input.next() {
            let is_only_named =
                skipped.last().and_then(Token::command).is_some_and(|last| ["newif", "let", "string"].contains(&last));
            match token.command().filter(|_| !is_only_named) {
                Some(end @ ("fi" | "else")) if depth == 0 => return end == "else",
                Some("fi") => depth -= 1,
                Some(name) if self.flags.contains_key(name) || PRIMITIVES.split(' ').any(|own| own == name) => {
                    depth += 1
                }
                Some(name) => {
                    *defines |= ["command", "def", "true", "answers"].iter().any(|ending| name.ends_with(ending))
                }
                None => {}
            }
            skipped.push(token);
        }
        self.input.line = line;
        self.input.put_back(skipped);
        self.miss(&format!("the end of the condition on {}", self.place()));
        false
    }

    fn primitive(&mut self, name: &str) -> Option<bool> {
        match name {
            "ifnum" => self.comparison(),
            "ifodd" => Some(self.number()? % 2 != 0),
            "ifdefined" => {
                let token = self.input.next()?;
                Some(token.command().is_none_or(|name| self.is_defined(name)))
            }
            "ifcsname" => Some(self.is_spelt_name_defined()),
            "ifx" if self.input.accept(&Kind::Command("csname".into())) => {
                let is_defined = self.is_spelt_name_defined();
                self.input.accept(&Kind::Command("relax".into())).then_some(!is_defined)
            }
            _ => {
                let tokens = [self.input.next()?, self.input.next()?];
                // The usual test for an empty argument.
                if tokens[1].command() == Some("detokenize") {
                    let is_empty = self.input.argument().is_empty();
                    self.input.next();
                    return Some(is_empty);
                }
                // Two commands that we do not know may well be LaTeX's, and differ.
                let asks_if_defined =
                    tokens.iter().filter_map(Token::command).any(|name| name.to_lowercase().contains("undef"));
                let meaning = |token: &Token| match token.command() {
                    Some(name) if let Some(own) = self.macros.get(name) => Some(typed(&own.body)),
                    Some("empty" | "@empty") => Some(String::new()),
                    Some(name) if asks_if_defined && !self.is_defined(name) => None,
                    _ => Some(format!("\0{}", typed(std::slice::from_ref(token)))),
                };
                // `\if` compares what a macro makes.
                let meaning = |token| meaning(token).map(|own| if name == "if" { own.replace('\0', "") } else { own });
                Some(meaning(&tokens[0]) == meaning(&tokens[1]))
            }
        }
    }

    /// A switch is a name of the author's own, so only those count.
    fn is_defined(&self, name: &str) -> bool {
        self.macros.contains_key(name) || self.flags.contains_key(name)
    }

    fn is_spelt_name_defined(&mut self) -> bool {
        let name = typed(&self.input.until(|token| token.command() == Some("endcsname")));
        self.is_defined(name.trim())
    }

    /// A test of the ifthen package.
    fn test(&mut self, test: Vec<Token>) -> Option<bool> {
        let outer = self.input.set_aside();
        self.input.put_back(test);
        let verdict = self.tests().filter(|_| self.input.peek().is_none());
        self.input.resume(outer);
        verdict
    }

    fn tests(&mut self) -> Option<bool> {
        let (mut verdict, mut is_either, mut is_negated) = (true, false, false);
        loop {
            self.input.skip_blanks();
            let name = self.input.peek()?.command().unwrap_or_default().to_lowercase();
            if ["not", "boolean", "equal", "isundefined", "isempty"].contains(&name.as_str()) {
                self.input.next();
            }
            let own = match name.as_str() {
                "not" => {
                    is_negated = !is_negated;
                    continue;
                }
                "boolean" => *self.flags.get(&format!("if{}", self.input.name()))?,
                "equal" => self.expanded_name() == self.expanded_name(),
                "isempty" => self.input.name().is_empty(),
                "isundefined" => {
                    let name = self.input.name();
                    !self.is_defined(name.trim_start_matches('\\'))
                }
                _ => self.comparison()?,
            } != std::mem::take(&mut is_negated);
            verdict = if is_either { verdict || own } else { verdict && own };
            self.input.skip_blanks();
            let Some(joint) = self.input.next() else { return Some(verdict) };
            is_either = ["and", "or"]
                .iter()
                .position(|known| joint.command().is_some_and(|own| own.eq_ignore_ascii_case(known)))?
                == 1;
        }
    }

    fn comparison(&mut self) -> Option<bool> {
        let left = self.number()?;
        let Kind::Character(relation @ ('<' | '=' | '>')) = self.input.next()?.kind else { return None };
        let right = self.number()?;
        Some(match relation {
            '<' => left < right,
            '=' => left == right,
            _ => left > right,
        })
    }

    /// Digits, a counter's value, or a macro that stands for one of those.
    fn number(&mut self) -> Option<i64> {
        let mut digits = String::new();
        self.input.skip_blanks();
        while let Some(token) = self.input.peek().cloned() {
            match (&token.kind, token.command()) {
                (Kind::Character(digit @ ('0'..='9' | '-')), _) => {
                    digits.push(*digit);
                    self.input.next()?;
                }
                (_, Some("value")) if digits.is_empty() => {
                    self.input.next()?;
                    let counter = self.input.name();
                    digits = self.numbering.has(&counter).then(|| self.numbering.counter(&counter).value)?.to_string();
                    break;
                }
                (_, Some(name)) if digits.is_empty() && self.flags.get(&format!("{COUNT}{name}")) == Some(&true) => {
                    self.input.next()?;
                    digits = self.numbering.counter(name).value.to_string();
                    break;
                }
                (_, Some(name)) if digits.is_empty() && self.macros.contains_key(name) => {
                    self.input.next()?;
                    self.expand(name);
                }
                _ => break,
            }
        }
        self.input.skip_blanks();
        self.input.accept(&Kind::Command("relax".into()));
        digits.parse().ok()
    }
}
