//! The words and formulas of a passage. A slip stays within its own formula, which is shown with its cells.

use mathlift_document::import::Text;
use mathlift_document::{Formula, Inline, Math, Reading, Style};

use crate::extents;
use crate::file::dots;
use crate::formula::{Context, LONE_BRACKET, Parsed};
use crate::line::Line;
use crate::nemeth;
use crate::passages::{leans_back, leans_on};
use crate::row::has_comparison;
use crate::tokens::{Gap, Part, Token};
use crate::ueb::{self, Marked, Symbol, prose};

/// The lines of print. There are several where each line of braille is a step of its own.
pub fn lines_of(tokens: &[Token], lines: &[Line], context: &Context) -> Vec<Vec<Inline>> {
    let brackets = |token: &Token| match token.part {
        Part::Nemeth => token.cells.matches('(').count() as i32 - token.cells.matches(')').count() as i32,
        _ => token.symbols.iter().filter(|marked| marked.is_sign("()[]{}")).map(Marked::nesting).sum(),
    };
    let has_paired_brackets = tokens.iter().map(brackets).sum::<i32>() == 0;
    let mut writer = Writer { lines, context, has_paired_brackets, done: Vec::new(), text: Text::default() };
    let mut is_inside_switch = false;
    for run in tokens.chunk_by(|left, right| left.part == right.part) {
        // The blanks inside the switch indicators are not print's.
        if run[0].gap != Gap::Nothing && !is_inside_switch && run[0].part != Part::Closer {
            writer.text.push(Inline::Space);
        }
        is_inside_switch = run[0].part == Part::Opener;
        match run[0].part {
            Part::Nemeth => writer.nemeth(run),
            Part::Ueb => writer.ueb(run),
            Part::SingleWord => writer.words(run),
            Part::Opener | Part::Closer => {}
        }
    }
    writer.end_line();
    writer.done
}

struct Writer<'a> {
    lines: &'a [Line],
    context: &'a Context<'a>,
    /// Whether the passage as a whole closes as many as it opens.
    has_paired_brackets: bool,
    done: Vec<Vec<Inline>>,
    text: Text,
}

/// A formula, with the punctuation round it that is the sentence's.
struct Read {
    before: String,
    parsed: Parsed,
    after: String,
}

impl Writer<'_> {
    fn end_line(&mut self) {
        self.done.extend(Some(self.text.take()).filter(|line| !line.is_empty()));
    }

    fn words(&mut self, tokens: &[Token]) {
        for (at, token) in tokens.iter().enumerate() {
            let is_hyphenated = at > 0
                && token.gap == Gap::LineEnd
                && matches!(&tokens[at - 1].symbols[..], [_, .., last] if last.is_sign("-"));
            if at > 0 && !is_hyphenated {
                self.text.push(Inline::Space);
            }
            prose::add(&mut self.text, &token.symbols);
        }
    }

    fn ueb(&mut self, tokens: &[Token]) {
        let mut at = 0;
        for formula in extents::formulas(tokens) {
            self.words(&tokens[at..formula.start]);
            if formula.start > 0 {
                self.text.push(Inline::Space);
            }
            at = formula.end;
            self.steps(&tokens[formula]);
            if at < tokens.len() {
                self.text.push(Inline::Space);
            }
        }
        self.words(&tokens[at..]);
    }

    /// Nemeth runs on through sentences and from one exercise to the next.
    fn nemeth(&mut self, tokens: &[Token]) {
        let ends_sentence = |token: &Token| ["_4", "_8", "_6"].iter().any(|mark| token.cells.ends_with(mark));
        for (at, sentence) in tokens.split_inclusive(ends_sentence).enumerate() {
            if at > 0 {
                self.text.push(Inline::Space);
            }
            self.steps(sentence);
        }
    }

    /// A new line may be a runover, or the next step of a calculation. To join two steps would change the mathematics.
    fn steps(&mut self, tokens: &[Token]) {
        let whole = self.read(tokens);
        let may_start_step =
            |last: &Token, next: &Token| next.gap == Gap::LineEnd && !leans_on(last) && !leans_back(next);
        let parts: Vec<&[Token]> = tokens.chunk_by(|last, next| !may_start_step(last, next)).collect();
        if parts.len() > 1 {
            let reads: Vec<Read> = parts.iter().map(|part| self.read(part)).collect();
            let is_sound = |read: &Read| read.parsed.slip.is_none() && !read.parsed.has_lone_bracket();
            let margin = |part: &[Token]| self.lines[part[0].line].indent();
            let is_step = |at: usize| {
                parts[at][0].cells.starts_with('#')
                    || (tokens[0].gap == Gap::LineEnd && margin(parts[at]) == margin(parts[0]))
                    || (!parts[at][0].cells.starts_with(';') || parts[at][0].is_ueb())
                        && reads[at - 1..=at].iter().all(|read| has_comparison(&read.parsed.math))
            };
            let are_steps = reads.iter().all(is_sound) && (1..parts.len()).any(is_step);
            if are_steps || (!is_sound(&whole) && reads.iter().any(is_sound) && (1..parts.len()).any(is_step)) {
                for (at, (part, read)) in parts.into_iter().zip(reads).enumerate() {
                    (at > 0).then(|| self.end_line());
                    self.add(part, read);
                }
                return;
            }
        }
        match whole.parsed.slip {
            Some(_) => self.list(tokens, whole),
            None => self.add(tokens, whole),
        }
    }

    /// Formulas with commas between them, of which one has a slip.
    fn list(&mut self, tokens: &[Token], whole: Read) {
        let ends_item = |token: &Token| {
            if token.is_ueb() {
                token.symbols.last().is_some_and(|last| last.is_sign(",;"))
            } else {
                token.cells.ends_with(',')
            }
        };
        let items: Vec<(&[Token], Read)> =
            tokens.split_inclusive(ends_item).map(|item| (item, self.read(item))).collect();
        if items.iter().any(|(_, read)| read.parsed.has_lone_bracket())
            || items.iter().all(|(_, read)| read.parsed.slip.is_none())
        {
            return self.add(tokens, whole);
        }
        for (at, (item, read)) in items.into_iter().enumerate() {
            (at > 0).then(|| self.text.push(Inline::Space));
            self.add(item, read);
        }
    }

    fn read(&self, tokens: &[Token]) -> Read {
        let (before, parsed, after) = match tokens[0].part {
            Part::Nemeth => (String::new(), nemeth::read(&cells(tokens, "\n"), false, self.context), String::new()),
            _ => {
                let mut symbols: Vec<Marked> = Vec::new();
                for (at, token) in tokens.iter().enumerate() {
                    let is_runover = token.gap == Gap::LineEnd && ueb::starts_with_operation(&token.cells);
                    symbols.extend((at > 0 && !is_runover).then(Marked::blank));
                    symbols.extend_from_slice(&token.symbols);
                }
                let is_outer =
                    |marked: &&Marked| matches!(marked.symbol, Symbol::Note(_)) || marked.is_sign("“”‘’.,;:?");
                let start = symbols.iter().take_while(|marked| is_outer(marked) && !marked.is_sign(".?")).count();
                let end = symbols.len() - symbols[start..].iter().rev().take_while(is_outer).count();
                // A question mark after a blank or a sign stands for what is to be found.
                let is_omission = symbols.get(end).is_some_and(|next| next.is_sign("?"))
                    && (end == 0 || symbols[end - 1].symbol == Symbol::Blank || symbols[end - 1].is_sign("+−×÷="));
                let after = symbols.split_off(end + usize::from(is_omission));
                let inside = symbols.split_off(start);
                (prose::plain(&symbols), ueb::parse(inside, self.context), prose::plain(&after))
            }
        };
        let mut read = Read { before, parsed, after };
        read.take_punctuation(self.has_paired_brackets);
        read
    }

    fn add(&mut self, tokens: &[Token], Read { before, parsed, after }: Read) {
        let lone_bracket = (parsed.has_lone_bracket() && !self.has_paired_brackets).then_some(LONE_BRACKET);
        let slip = parsed.slip.or(lone_bracket).or(tokens.iter().find_map(|token| token.slip));
        self.text.add(&before, Style::default());
        if !parsed.math.items().is_empty() {
            let reading = Reading { doubt: slip.map(|_| Box::default()), ..Reading::default() };
            self.text.push(Inline::Formula(Formula { math: parsed.math, reading }));
        }
        self.text.add(&after, Style::default());
        if let Some(slip) = slip {
            let (cells, line) = (self.context.as_written(&cells(tokens, " ")), self.lines[tokens[0].line].number);
            let words = format!("{slip}. Line {line} of the braille has {}, typed as {cells}", dots(&cells));
            self.text.extend(vec![Inline::Space, Inline::Remark(words)]);
        }
    }
}

impl Read {
    /// Moves the marks at the end out of the formula, and brackets at its ends whose partners are in the sentence.
    fn take_punctuation(&mut self, has_paired_brackets: bool) {
        let mut items = match std::mem::replace(&mut self.parsed.math, Math::Gap) {
            Math::Row(items) => items,
            other => vec![other],
        };
        let marks = if has_paired_brackets { ".,;:)" } else { ".,;:" };
        let is_mark = |item: &mut Math| matches!(item, Math::Operator(mark) if marks.contains(*mark));
        let is_question =
            |items: &[Math]| matches!(items, [.., last, Math::Operator('?')] if !matches!(last, Math::Operator(_)));
        let mut after = Vec::new();
        while let Some(mark) = if is_question(&items) { items.pop() } else { items.pop_if(is_mark) } {
            after.push(mark.symbols());
        }
        self.after.insert_str(0, &after.into_iter().rev().collect::<String>());
        if has_paired_brackets && items.first() == Some(&Math::Operator('(')) {
            self.before += &items.remove(0).symbols();
        }
        self.parsed.math = Math::row(items);
    }
}

fn cells(tokens: &[Token], line_end: &str) -> String {
    let gap = |token: &Token| match token.gap {
        Gap::Nothing => "",
        Gap::Blank => " ",
        Gap::LineEnd => line_end,
    };
    tokens.iter().flat_map(|token| [gap(token), token.cells.as_str()]).skip(1).collect()
}
