//! Runs of words and formulas.

use mathlift_document::{BlankShape, Diagnostic, Formula, Inline, Level, Math, Reading, Style, Word, plain};

use super::either::{self, PUNCTUATION};
use super::neighbours;
use super::transcriber::{InlineSettings, Transcriber};
use crate::MathCode;
use crate::cells;
use crate::math::GRADE_1_TERMINATOR;
use crate::piece::{BraillePiece, Ending, Joint, Kind, Print, append};
use crate::ueb::Fragment;

pub const DOUBT: &str = "?";
const DOUBT_NOTE: &str = "This book was read from print by machine. A question mark between transcriber's note \
    indicators follows a word or formula that may have been misread.";

/// What a run of inlines comes to.
pub enum Span {
    Flow(Vec<BraillePiece>),
    PrintPage(usize),
}

enum Token {
    /// With whether it starts with a number or letter that print sets as a formula.
    Text(Fragment, bool),
    Ready(Vec<BraillePiece>),
    PrintPage(usize),
}

/// Inlines on their way to becoming pieces. Text waits, because its indicators depend on the words round it.
#[derive(Default)]
pub struct Run {
    pub manner: InlineSettings,
    /// Each token, with the joint before it and whether that is a blank.
    tokens: Vec<(Token, Joint, bool)>,
    /// The joint before the next token, if there is a blank.
    blank: Option<Joint>,
    /// Short notes that wait for the end of the symbols that they are about.
    marks: Vec<&'static str>,
}

impl Run {
    pub fn new(manner: InlineSettings) -> Run {
        Run { manner, ..Run::default() }
    }

    fn add(&mut self, token: Token) {
        let blank = self.blank.take();
        self.tokens.push((token, blank.unwrap_or(Joint::Tight), blank.is_some()));
    }

    /// Text with no blank in it.
    pub fn text(&mut self, text: &str, mut style: Style) {
        style.italic &= !self.manner.drops_italic;
        if self.manner.drops_emphasis {
            style = Style { code: style.code, ..Style::default() };
        }
        let runs = vec![(text.to_string(), style)];
        match self.tokens.last_mut().filter(|_| self.blank.is_none()) {
            _ if text.is_empty() => {}
            Some((Token::Text(fragment, _), ..)) => {
                fragment.runs.extend(runs);
                fragment.is_spelled |= style.code;
            }
            last => {
                let follows_braille = matches!(last, Some((Token::Ready(_), ..)));
                // After a formula, letters are an ending such as "th"; and in UEB, grade 1 may still be in force.
                let is_unswitched =
                    matches!(last, Some((Token::Ready(before), ..)) if before[0].kind == Kind::OtherMath);
                let is_spelled =
                    style.code || is_unswitched || (follows_braille && text.starts_with(char::is_alphabetic));
                self.add(Token::Text(Fragment { runs, follows_braille, precedes_braille: false, is_spelled }, false));
            }
        }
    }

    /// A number or letter that print sets as a formula, and that needs no switch.
    pub fn mention(&mut self, text: &str) {
        let count = self.tokens.len();
        self.text(text, Style::default());
        if let Some((Token::Text(_, is_mention), ..)) = self.tokens.get_mut(count) {
            *is_mention = true;
        }
    }

    pub fn ready(&mut self, pieces: Vec<BraillePiece>) {
        let is_math = |piece: Option<&BraillePiece>| piece.is_some_and(BraillePiece::is_math);
        match self.tokens.last_mut().filter(|_| self.blank.is_none()) {
            _ if pieces.is_empty() => return,
            Some((Token::Text(fragment, _), ..)) => fragment.precedes_braille = true,
            // Each formula is written as if it followed a blank.
            Some((Token::Ready(before), ..)) if is_math(before.last()) && is_math(pieces.first()) => {
                self.blank = Some(Joint::Word)
            }
            _ => {}
        }
        self.add(Token::Ready(pieces));
    }

    pub fn mark(&mut self, mark: &'static str) {
        self.marks.extend((!self.marks.contains(&mark)).then_some(mark));
    }

    /// A blank that does not end what the waiting marks are about.
    pub fn inner_space(&mut self, joint: Joint) {
        self.blank = Some(joint);
    }
}

impl Transcriber<'_> {
    /// Inlines that cannot be split over passages.
    pub(super) fn pieces(&mut self, content: &[Inline], manner: InlineSettings) -> Vec<BraillePiece> {
        let mut run = Run::new(InlineSettings { may_split: false, ..manner });
        self.gather(&mut run, content);
        self.flat(run)
    }

    /// Finishes a run that may not be split.
    pub(super) fn flat(&mut self, run: Run) -> Vec<BraillePiece> {
        if let Some(Span::Flow(pieces)) = self.finish(run).pop() { pieces } else { Vec::new() }
    }

    pub(super) fn gather(&mut self, run: &mut Run, content: &[Inline]) {
        let is_lifted = !run.manner.is_literal && neighbours::may_hold_math(content);
        let gathered = match self.settings.math_code {
            MathCode::Nemeth if is_lifted => Some(neighbours::gathered(content, &self.context)),
            MathCode::Ueb if is_lifted => neighbours::with_signs(content, &self.context),
            _ => None,
        };
        let content = gathered.as_deref().unwrap_or(content);
        for (at, inline) in content.iter().enumerate() {
            match inline {
                Inline::Word(word) if run.manner.is_all_math && self.is_nemeth() => self.word_in_nemeth(run, word),
                Inline::Word(word) if word.style.level == Level::Baseline || is_ordinal(word, &content[..at]) => {
                    self.word(run, word)
                }
                Inline::Word(word) => self.off_the_line(run, word, word.style.level),
                Inline::Space => self.space(run),
                Inline::Formula(formula) => self.inline_formula(run, formula, &content[at + 1..]),
                Inline::Link { content, .. } => {
                    let was_literal = std::mem::replace(&mut run.manner.is_literal, true);
                    self.gather(run, content);
                    run.manner.is_literal = was_literal;
                }
                Inline::NoteMark { mark, .. } => self.off_the_line(run, mark, Level::Raised),
                Inline::PageBreak(page) if run.manner.may_split => {
                    self.space(run);
                    run.add(Token::PrintPage(*page));
                }
                Inline::PageBreak(page) => self.waiting_pages.push(*page),
                Inline::Gap(gap) => {
                    self.space(run);
                    run.ready(self.note(&format!("Missing: {}", gap.reason)));
                    self.space(run);
                }
                Inline::Blank(blank) if run.manner.is_all_math => self.formula(run, &Math::Blank(blank.shape).into()),
                // UEB's low line is one sign, however long it is in print.
                Inline::Blank(blank) if blank.shape == BlankShape::Line => run.text("_", Style::default()),
                Inline::Blank(blank) => run.text(blank.shape.print(), Style::default()),
                Inline::Remark(words) => run.ready(self.note(words)),
                Inline::Picture(_) => plain::replaced(),
            }
        }
    }

    pub(super) fn space(&mut self, run: &mut Run) {
        for mark in std::mem::take(&mut run.marks) {
            run.blank = Some(Joint::Switch);
            run.ready(self.note(mark));
        }
        run.blank = Some(Joint::Word);
    }

    fn word(&mut self, run: &mut Run, word: &Word) {
        match self.own_cells(&word.reading, &word.text) {
            Some(cells) => {
                let mut pieces = BraillePiece::spaced(&cells, Kind::Text);
                pieces.iter_mut().take(1).for_each(|first| first.print = Some(Print::Words(word.text.clone())));
                run.ready(pieces);
            }
            None => self.words(run, &word.text, word.style),
        }
        self.doubt(run, &word.reading);
    }

    /// Among formulas, a number or a word is in the same code as they are (§4.8.10).
    fn word_in_nemeth(&mut self, run: &mut Run, word: &Word) {
        let text = word.text.trim_end_matches(PUNCTUATION);
        let is_foreign = |print: char| !print.is_ascii() && !"−’".contains(print);
        if word.reading.braille().is_some()
            || word.style.level != Level::Baseline
            || text.is_empty()
            || text.contains(is_foreign)
        {
            return self.word(run, word);
        }
        let math = match text.parse() {
            _ if text.split('.').all(either::is_whole_number) => Math::Number(text.to_string()),
            Ok(letter @ ('a'..='z' | 'A'..='Z')) => Math::variable(letter),
            _ => neighbours::enclosed_list(text).unwrap_or_else(|| Math::Text(word.text.clone())),
        };
        let marks = if matches!(math, Math::Text(_)) { "" } else { &word.text[text.len()..] };
        self.formula(run, &Formula { math, reading: word.reading.clone() });
        run.text(marks, Style::default());
    }

    pub(super) fn words(&mut self, run: &mut Run, text: &str, style: Style) {
        for (at, word) in text.split(char::is_whitespace).enumerate() {
            if at > 0 {
                run.inner_space(Joint::Word);
            }
            run.text(word, style);
        }
    }

    /// The cells that a person has given.
    pub(super) fn own_cells(&mut self, reading: &Reading, print: &str) -> Option<String> {
        let cells = cells::from_unicode(reading.braille()?);
        if cells.is_none() {
            let cause = format!("the braille given for \"{print}\" has a cell with dot 7 or 8");
            self.fault.get_or_insert(Diagnostic::hinted(cause, "correct it in the saved document"));
        }
        cells
    }

    pub(super) fn doubt(&mut self, run: &mut Run, reading: &Reading) {
        if reading.doubt.is_some() {
            self.glossary.note(DOUBT_NOTE);
            run.mark(DOUBT);
        }
    }

    /// Numbers and letters are shown raised or lowered, as in print. A sign such as an asterisk needs no raising.
    fn off_the_line(&mut self, run: &mut Run, mark: &Word, level: Level) {
        if !mark.text.contains(char::is_alphanumeric) || mark.reading.braille().is_some() {
            return self.word(run, mark);
        }
        let mut pieces =
            self.pieces(&Inline::words(&mark.text), InlineSettings { is_literal: true, ..InlineSettings::default() });
        let level = if level == Level::Lowered { '5' } else { '9' };
        let is_item = mark.text.chars().count() == 1 || mark.text.bytes().all(|digit| digit.is_ascii_digit());
        let grade_1 = if self.is_contracted() { ";" } else { "" };
        for piece in &mut pieces {
            let cells = piece.cells.trim_start_matches(';');
            piece.cells = if is_item {
                format!("{grade_1}{level}{cells}")
            } else {
                format!("{grade_1}{grade_1}{level}<{cells}>")
            };
            piece.kind = Kind::Text;
        }
        run.ready(pieces);
        self.doubt(run, &mark.reading);
    }

    pub(super) fn finish(&mut self, mut run: Run) -> Vec<Span> {
        self.space(&mut run);
        let mut cells = self.translate_text(&run.tokens).into_iter();
        let mut spans = Vec::new();
        for (token, joint, has_blank) in run.tokens {
            let before = match spans.last_mut() {
                Some(Span::Flow(before)) => Some(before),
                _ => None,
            };
            let touched = before.as_ref().and_then(|before| before.last()).filter(|_| !has_blank);
            let mut pieces = match token {
                Token::Text(fragment, is_mention) => {
                    text_pieces(&fragment, &cells.next().unwrap_or_default(), is_mention, touched)
                }
                Token::Ready(pieces) => pieces,
                Token::PrintPage(page) => {
                    spans.push(Span::PrintPage(page));
                    continue;
                }
            };
            if let Some(first) = pieces
                .first_mut()
                .filter(|first| first.cells.starts_with(DIGITS) && touched.is_some_and(ends_in_number))
            {
                first.cells.insert(0, ';');
            }
            match before {
                Some(before) => {
                    // Punctuation comes before the end of a grade 1 passage (U3).
                    let is_closing = !has_blank && pieces.iter().all(|piece| piece.kind == Kind::Either);
                    let terminator = before
                        .pop_if(|last| is_closing && last.kind == Kind::OtherMath && last.cells == GRADE_1_TERMINATOR);
                    append(before, pieces, joint, has_blank);
                    before.extend(terminator);
                }
                None => {
                    let mut first = Vec::new();
                    append(&mut first, pieces, Joint::Word, true);
                    spans.push(Span::Flow(first));
                }
            }
        }
        spans.retain(|span| !matches!(span, Span::Flow(pieces) if pieces.is_empty()));
        spans
    }

    /// The cells of each text token. No indicator reaches across other tokens.
    fn translate_text(&mut self, tokens: &[(Token, Joint, bool)]) -> Vec<String> {
        let fragments =
            tokens.iter().map(|(token, ..)| if let Token::Text(fragment, _) = token { Some(fragment) } else { None });
        let fragments: Vec<Option<&Fragment>> = fragments.collect();
        let stretches =
            fragments.split(Option::is_none).map(|stretch| Vec::from_iter(stretch.iter().flatten().copied()));
        stretches.flat_map(|stretch| self.prose.translate(&stretch, &mut self.glossary)).collect()
    }
}

const DIGITS: [char; 10] = ['A', 'B', 'C', 'D', 'E', 'F', 'G', 'H', 'I', 'J'];

/// Whether a formula in UEB leaves numeric mode in force.
fn ends_in_number(piece: &BraillePiece) -> bool {
    piece.kind == Kind::OtherMath
        && piece.cells.trim_end_matches(|cell| DIGITS.contains(&cell) || "14/".contains(cell)).ends_with('#')
}

/// Whether it is the raised ending of "1st", which braille has on the line.
fn is_ordinal(word: &Word, before: &[Inline]) -> bool {
    ["st", "nd", "rd", "th"].contains(&word.text.trim_end_matches(PUNCTUATION))
        && before.last().is_some_and(|last| *last != Inline::Space)
}

/// `touched` is the piece before it, if there is no blank between them.
fn text_pieces(
    fragment: &Fragment,
    cells: &str,
    is_mention: bool,
    touched: Option<&BraillePiece>,
) -> Vec<BraillePiece> {
    let text = fragment.text();
    let bare = text.trim_end_matches(PUNCTUATION);
    let is_word = bare.starts_with(char::is_alphabetic)
        && bare.ends_with(char::is_alphabetic)
        && bare.chars().all(|print| print.is_alphabetic() || "-'’".contains(print));
    let is_unstyled = fragment.runs.iter().all(|(_, style)| *style == Style::default());
    let in_nemeth = match touched {
        _ if fragment.precedes_braille => None,
        Some(formula) if formula.is_math() => either::punctuation(&text, formula.ending == Ending::Word),
        None if is_unstyled && (is_mention || !is_word) => either::mention(&text, is_mention),
        _ => None,
    };
    let kind = match () {
        () if in_nemeth.is_some() => Kind::Either,
        () if is_word && !fragment.follows_braille && !fragment.precedes_braille && !cells.contains(' ') => Kind::Word,
        () => Kind::Text,
    };
    let mut pieces = BraillePiece::spaced(cells, kind);
    if let Some(first) = pieces.first_mut() {
        (first.print, first.in_nemeth) = (Some(Print::Words(text)), in_nemeth);
    }
    pieces
}
