//! Formulas, and the rows and numbers of displays.

use mathlift_document::{BlockKind, DisplayRow, Inline};
use mathlift_notation::typed_row;

use super::input::Input;
use super::reader::Reader;
use super::tokens::{Kind, Token, tokens, typed};

pub const ENVIRONMENTS: [&str; 8] =
    ["equation", "displaymath", "align", "alignat", "flalign", "gather", "multline", "eqnarray"];
/// When one of these is all of a display, its lines are the display's rows.
const SPLITS: [&str; 3] = ["split", "aligned", "gathered"];

fn step(token: &Token) -> i32 {
    match (&token.kind, token.command()) {
        (Kind::Open, _) | (_, Some("begin")) => 1,
        (Kind::Close, _) | (_, Some("end")) => -1,
        _ => 0,
    }
}

/// At the `\\` that are outside all groups, and without the `&` there.
fn lines(tokens: Vec<Token>) -> Vec<Vec<Token>> {
    let (mut lines, mut depth, mut columns) = (vec![Vec::new()], 0, 0);
    let mut tokens = tokens.into_iter().peekable();
    while let Some(token) = tokens.next() {
        depth += step(&token);
        let last = lines.len() - 1;
        match token.command() {
            Some("\\") if depth == 0 => {
                if tokens.next_if(|next| next.is('[')).is_some() {
                    tokens.find(|next| next.is(']'));
                }
                lines.push(Vec::new());
                columns = 0;
            }
            _ if depth == 0 && token.is('&') => {
                columns += 1;
                // The second of each pair parts two equations, unless it only ends a relation's column.
                let follows_relation = lines[last]
                    .iter()
                    .rev()
                    .filter(|token: &&Token| token.kind != Kind::Blank)
                    .nth(1)
                    .is_some_and(|before| before.kind == Kind::Paragraph);
                let kind =
                    if columns % 2 == 0 && !follows_relation { Kind::Command("quad".into()) } else { Kind::Paragraph };
                lines[last].push(Token { kind, ..token });
            }
            _ => lines[last].push(token),
        }
    }
    lines
}

/// The inside of a `split` that is all of `line`, and what follows it.
fn split_in(line: &[Token]) -> Option<(Vec<Token>, Vec<Token>)> {
    let start = line.iter().position(|token| token.kind != Kind::Blank)?;
    let name = SPLITS
        .into_iter()
        .find(|name| typed(&line[start..line.len().min(start + name.len() + 3)]) == format!("\\begin {{{name}}}"))?;
    let mut depth = 0;
    let closes = |token: &Token| {
        depth += step(token);
        depth == 0
    };
    let end = start + line[start..].iter().position(closes)?;
    Some((line.get(start + name.len() + 3..end)?.to_vec(), line.get(end + name.len() + 3..)?.to_vec()))
}

/// Takes each use of a command out of `line`, and gives their arguments, each with whether it had a star.
fn take(line: &mut Vec<Token>, name: &str, has_argument: bool) -> Vec<(Vec<Token>, bool)> {
    let mut found = Vec::new();
    while let Some(at) = line.iter().position(|token| token.command() == Some(name)) {
        let mut input = Input::new();
        input.put_back(line.split_off(at + 1));
        line.pop();
        let is_starred = has_argument && input.star();
        found.push((if has_argument { input.argument() } else { Vec::new() }, is_starred));
        line.extend(input.until(|_| false));
    }
    found
}

impl Reader<'_> {
    /// With macros replaced. Says whether it found the end before the paragraph's.
    pub(super) fn formula_tokens(&mut self, is_end: &dyn Fn(&Token) -> bool) -> (Vec<Token>, bool) {
        let (mut found, mut depth) = (Vec::new(), 0);
        while let Some(token) = self.next().filter(|token| token.kind != Kind::Paragraph) {
            if depth <= 0 && is_end(&token) {
                self.input.skip(if token.command() == Some("end") { "m" } else { "" });
                return (found, true);
            }
            depth += step(&token);
            if token.command() == Some("fillin") {
                let (answer, _) = (self.input.option(), self.input.option());
                self.input.put_back_group(answer.filter(|_| self.prints_answers()).unwrap_or_default());
                self.input.put_back_typed("\\underline");
                continue;
            }
            found.extend(Some(token).filter(|token| {
                !matches!(token.command(), Some("begingroup" | "endgroup" | "qedhere" | "xspace" | "displaybreak"))
            }));
        }
        (found, false)
    }

    /// With the numbers of references put in.
    pub(super) fn formula_source(&self, formula: &[Token]) -> String {
        let mut input = Input::new();
        input.put_back(formula.to_vec());
        let mut done = Vec::new();
        while let Some(token) = input.next() {
            let Some(name @ ("ref" | "eqref" | "label")) = token.command() else {
                done.push(token);
                continue;
            };
            let label = input.name();
            let target = (name != "label").then(|| self.target(&label)).flatten();
            let number = target.map_or("\\undefinedlabel".to_string(), |target| target.number);
            done.extend(tokens(
                &match name {
                    "ref" => format!("\\text{{{number}}}"),
                    "eqref" => format!("\\text{{({number})}}"),
                    _ => String::new(),
                },
                0,
                0,
            ));
        }
        typed(&done)
    }

    pub(super) fn display(&mut self, environment: &str, is_end: &dyn Fn(&Token) -> bool) {
        self.input.skip(if environment.starts_with("alignat") { "m" } else { "" });
        let (place, outer) = (self.place(), self.numbering.current.clone());
        let (tokens, is_closed) = self.formula_tokens(is_end);
        if is_end(&Token { kind: Kind::Character('$'), line: 0, file: 0 }) {
            self.follows('$');
        }
        let is_numbered = self.counts_equations && !environment.ends_with('*') && environment != "displaymath";
        let equations = if ["equation", "multline", "displaymath"].contains(&environment.trim_end_matches('*')) {
            vec![tokens]
        } else {
            lines(tokens)
        };
        let (mut rows, mut gaps): (Vec<DisplayRow>, Vec<_>) = Default::default();
        for mut equation in equations {
            for (text, _) in ["intertext", "shortintertext"]
                .into_iter()
                .flat_map(|name| take(&mut equation, name, true))
                .collect::<Vec<_>>()
            {
                self.add_rows(std::mem::take(&mut rows));
                let text = self.line_of(text);
                self.flow.text.extend(text);
            }
            let is_left_out =
                ["nonumber", "notag"].into_iter().map(|name| take(&mut equation, name, false).len()).sum::<usize>() > 0;
            let (tag, labels) = (take(&mut equation, "tag", true).pop(), take(&mut equation, "label", true));
            let parts = match split_in(&equation) {
                Some((inside, after)) => lines([inside, after].concat()),
                None => lines(equation),
            };
            let count = rows.len();
            for part in parts.iter().filter(|part| !typed(part).trim().is_empty()) {
                let line = part.iter().find(|token| token.kind != Kind::Blank).map_or(0, |first| first.line);
                let (mut part, mut is_doubted) = (part.clone(), false);
                if self.own_commands.iter().any(|own| own == "doubt") {
                    is_doubted = !take(&mut part, "doubt", false).is_empty();
                }
                let source = self.formula_source(&part);
                let (mut row, own_gaps) =
                    typed_row(source.trim_end().trim_end_matches("\\text {{}}"), &self.place_of(line));
                row.formula.reading.doubt = is_doubted.then(Box::default);
                rows.push(row);
                gaps.extend(own_gaps);
            }
            let number = match tag {
                Some((tag, is_bare)) => Some((mathlift_document::plain_text(&self.line_of(tag)), is_bare)),
                None => (is_numbered && !is_left_out && rows.len() > count)
                    .then(|| (self.numbering.step("equation"), false)),
            };
            if let (Some((number, is_bare)), Some(row)) = (number, rows.last_mut()) {
                row.id = Some(self.numbering.begin("Equation", &number)).filter(|_| self.counts_equations);
                row.label = Inline::words(&if is_bare { number } else { format!("({number})") });
            }
            self.numbering.labels.extend(
                labels.iter().map(|(name, _)| (typed(name), self.numbering.current.clone())).collect::<Vec<_>>(),
            );
        }
        self.add_rows(rows);
        self.flow.blocks.extend(gaps);
        self.numbering.current = outer;
        if !is_closed {
            self.miss(&format!("the display that starts on {place} is not closed"));
        }
    }

    fn add_rows(&mut self, rows: Vec<DisplayRow>) {
        if !rows.is_empty() && !self.is_preamble {
            self.add(None, BlockKind::Display(rows));
            self.flow.continues = true;
        }
    }
}
