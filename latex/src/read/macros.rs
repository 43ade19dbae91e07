//! The author's own commands and environments, and the files that a document includes.

use std::rc::Rc;

use mathlift_document::import;

use super::conditions::NO_VALUE;
use super::input::Input;
use super::reader::{Macro, Reader};
use super::tokens::{Kind, Token, tokens, typed};
use crate::own_commands::{self, OwnCommand};

/// A file that includes itself ends here.
const MOST_FILES: usize = 1000;
/// Starts the key of an environment that takes all that is in it as a last argument.
const WHOLE: &str = "whole:";

impl Reader<'_> {
    /// The next token that is no macro, definition or condition.
    pub(super) fn next(&mut self) -> Option<Token> {
        loop {
            let token = self.input.next()?;
            if !token.command().is_some_and(|name| {
                self.expand(name)
                    || self.define(name)
                    || self.choose(name)
                    || self.include(name)
                    || self.hide_white(name)
            }) {
                return Some(token);
            }
        }
    }

    pub(super) fn expand(&mut self, name: &str) -> bool {
        let key = match name {
            "begin" | "end" => {
                let environment = self.input.argument();
                let whole = format!("{WHOLE}{}", typed(&environment));
                let is_whole = name == "begin" && self.macros.contains_key(&whole);
                let key = if is_whole { whole } else { format!("{name}:{}", typed(&environment)) };
                if !self.macros.contains_key(&key) {
                    self.input.put_back_group(environment);
                }
                key
            }
            _ => name.to_string(),
        };
        let Some(found) = self.macros.get(&key).cloned() else { return false };
        let first = found.default.as_ref().map(|default| self.input.option().unwrap_or(default.clone()));
        let others = found.arguments.saturating_sub(usize::from(first.is_some()));
        let mut arguments: Vec<Vec<Token>> =
            first.into_iter().chain((0..others).map(|_| self.input.argument())).collect();
        arguments.extend(key.strip_prefix(WHOLE).map(|environment| self.rest_of_environment(environment)));
        // What a macro makes is reported where it was used.
        let (line, file) = (self.input.line, self.input.file);
        let mut made = Vec::new();
        for token in &found.body {
            match token.kind {
                Kind::Parameter(number) => {
                    made.extend(arguments.get(usize::from(number)).into_iter().flatten().cloned())
                }
                _ => made.push(Token { line, file, ..token.clone() }),
            }
            if made.len() > self.input.allowance() {
                break;
            }
        }
        self.input.put_back(made);
        true
    }

    fn define(&mut self, command: &str) -> bool {
        let mut defined = match command {
            "newcommand"
            | "renewcommand"
            | "providecommand"
            | "DeclareRobustCommand"
            | "newenvironment"
            | "renewenvironment"
            | "NewEnviron"
            | "RenewEnviron" => {
                self.input.star();
                let name = self.input.name().trim_start_matches('\\').to_string();
                let arguments =
                    self.input.option().and_then(|count| typed(&count).trim().parse().ok()).unwrap_or(0).min(9);
                let own = Macro { arguments, default: self.input.option(), body: self.input.argument() };
                let is_ours =
                    |ours: &OwnCommand| ours.name == name && typed(&tokens(ours.body, 0, 0)) == typed(&own.body);
                if own_commands::ALL.iter().any(is_ours) {
                    self.own_commands.push(name);
                    return true;
                }
                match command.ends_with("environment") {
                    // What goes through a file to the back of the book is read where it is typed.
                    false if command.ends_with("Environ") && typed(&own.body).contains("\\write") => Vec::new(),
                    false if command.ends_with("Environ") => {
                        let inside = |token: Token| match token.command() {
                            Some("BODY") => Token { kind: Kind::Parameter(arguments as u8), ..token },
                            _ => token,
                        };
                        let own = Macro { body: own.body.into_iter().map(inside).collect(), ..own };
                        vec![(format!("{WHOLE}{name}"), self.grouped("{", own, "}"))]
                    }
                    true => vec![
                        (format!("begin:{name}"), self.grouped("\\begingroup", own, "")),
                        (format!("end:{name}"), self.ending()),
                    ],
                    false => vec![(name, own)],
                }
            }
            "NewDocumentCommand" | "RenewDocumentCommand" | "DeclareDocumentCommand" => {
                let (name, mut kinds) = (self.input.name().trim_start_matches('\\').to_string(), Input::new());
                kinds.put_back(self.input.argument());
                let default = match () {
                    () if kinds.accept(&Kind::Character('o')) => Some(tokens(&format!("\\{NO_VALUE}"), 0, 0)),
                    () => kinds.accept(&Kind::Character('O')).then(|| kinds.argument()),
                };
                let others = typed(&kinds.until(|_| false)).replace([' ', '+'], "");
                let arguments = others.len() + usize::from(default.is_some());
                let own = Macro { arguments, default, body: self.input.argument() };
                others.bytes().all(|kind| kind == b'm').then_some((name, own)).into_iter().collect()
            }
            "def" | "gdef" | "edef" => {
                let name = self.input.name().trim_start_matches('\\').to_string();
                let pattern = self.input.until(|token| token.kind == Kind::Open);
                let body = self.input.until(|token| token.kind == Kind::Close);
                let is_simple = pattern.iter().all(|token| matches!(token.kind, Kind::Parameter(_)));
                is_simple
                    .then_some((name, Macro { arguments: pattern.len(), default: None, body }))
                    .into_iter()
                    .collect()
            }
            "let" => {
                let name = self.input.name().trim_start_matches('\\').to_string();
                self.input.accept(&Kind::Character('='));
                let body = self.input.argument();
                match body.first().and_then(|old| self.macros.get(old.command()?)).cloned() {
                    Some(old) => {
                        self.macros.insert(name, old);
                        return true;
                    }
                    None => vec![(name, Macro { body, ..Macro::default() })],
                }
            }
            "DeclareMathOperator" => {
                let (star, name) = (if self.input.star() { "*" } else { "" }, self.input.name());
                let body = tokens(&format!("\\operatorname{star}{{{}}}", self.input.name()), 0, 0);
                vec![(name.trim_start_matches('\\').to_string(), Macro { body, ..Macro::default() })]
            }
            "DeclareSIUnit" => {
                let (_, name, body) = (self.input.option(), self.input.name(), self.input.argument());
                let own = Macro { body, ..Macro::default() };
                vec![(name.trim_start_matches('\\').to_string(), self.grouped("", own, "\\,"))]
            }
            "DeclarePairedDelimiter" => {
                let [name, open, close] = [(); 3].map(|()| self.input.name());
                let body = tokens(&format!("\\left{open} #1\\right{close} "), 0, 0);
                vec![(name.trim_start_matches('\\').to_string(), Macro { arguments: 1, default: None, body })]
            }
            _ => return false,
        };
        // A change to LaTeX's insides is about looks, and the usual meaning is the better guess. So it is for a
        // command that is made to call its own former self.
        let is_alias_of = |token: &Token, name: &str| {
            token.command().is_some_and(|used| {
                used == name
                    || self
                        .macros
                        .get(used)
                        .is_some_and(|alias| alias.body.len() == 1 && alias.body[0].command() == Some(name))
            })
        };
        let is_internal = |(name, own): &(String, Macro)| {
            own.body.iter().any(|token| {
                token.command().is_some_and(|used| used.len() > 1 && used.contains('@'))
                    || (command.starts_with("renew") && is_alias_of(token, name))
            })
        };
        if defined.iter().any(is_internal) {
            defined.clear();
        }
        defined.retain(|(name, _)| command != "providecommand" || !self.macros.contains_key(name));
        self.macros.extend(defined.into_iter().map(|(name, own)| (name, Rc::new(own))));
        true
    }

    fn grouped(&self, before: &str, own: Macro, after: &str) -> Macro {
        Macro { body: [tokens(before, 0, 0), own.body, tokens(after, 0, 0)].concat(), ..own }
    }

    fn ending(&mut self) -> Macro {
        let body = self.input.argument();
        self.grouped("", Macro { body, ..Macro::default() }, "\\endgroup")
    }

    /// The error is as for [`import::Folder::read`].
    pub(super) fn text_of(&self, name: &str) -> Result<String, &'static str> {
        import::decoded_as(&self.file(name)?, self.encoding).ok_or("is not in the document’s encoding")
    }

    pub(super) fn add_file(&mut self, name: String, text: &str) -> Result<(), &'static str> {
        if self.files.len() == MOST_FILES {
            return Err("is one of more than 1000");
        }
        self.files.push(name);
        self.input.add_file(text, self.files.len() as u16, 1);
        Ok(())
    }

    fn include(&mut self, command: &str) -> bool {
        let name = match command {
            "input" if self.input.peek().is_some_and(|next| matches!(next.kind, Kind::Character(_))) => {
                typed(&self.input.until(|token| matches!(token.kind, Kind::Blank | Kind::Paragraph)))
            }
            "input" | "include" | "subfile" => self.expanded_name(),
            _ => return false,
        };
        let text = self
            .text_of(&format!("{name}.tex"))
            .or_else(|fault| self.text_of(&name).map_err(|other| if fault == import::ABSENT { other } else { fault }));
        if let Err(fault) = text.and_then(|text| self.add_file(name.clone(), &text)) {
            let name = import::without_folders(&name);
            self.miss(&format!("the file {name}, included on {}, {fault}", self.place()));
        }
        true
    }

    /// An argument with the macros in it replaced, other than those that take arguments.
    pub(super) fn expanded_name(&mut self) -> String {
        let plain = |token: Token| match token.command().and_then(|name| self.macros.get(name)) {
            Some(found) => found.body.clone(),
            None => vec![token],
        };
        typed(&self.input.argument().into_iter().flat_map(plain).collect::<Vec<_>>()).trim().to_string()
    }
}
