//! Runs of words and formulas.

use mathlift_document::{BlankShape, Diagnostic, Inline, Reading, Style, Word, plain};

use super::transcriber::{InlineSettings, Transcriber};
use crate::cells;
use crate::piece::{BraillePiece, Joint, Kind, Print, append};
use crate::ueb::Fragment;

pub const DOUBT: &str = "?";
const DOUBT_NOTE: &str = "This book was read from print by machine. A question mark between transcriber's note \
    indicators follows a word or formula that may have been misread.";

/// What a run of inlines comes to.
pub enum Span {
    Flow(Vec<BraillePiece>),
    /// A formula with a matrix, and whatever touches it.
    Spatial(Vec<BraillePiece>),
    PrintPage(usize),
}

enum Token {
    Text(Fragment),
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
            Some((Token::Text(fragment), ..)) => {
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
                self.add(Token::Text(Fragment { runs, follows_braille, precedes_braille: false, is_spelled }));
            }
        }
    }

    pub fn ready(&mut self, pieces: Vec<BraillePiece>) {
        let is_math = |piece: Option<&BraillePiece>| {
            piece.is_some_and(|piece| matches!(piece.kind, Kind::Math | Kind::OtherMath))
        };
        match self.tokens.last_mut().filter(|_| self.blank.is_none()) {
            _ if pieces.is_empty() => return,
            Some((Token::Text(fragment), ..)) => fragment.precedes_braille = true,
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

    pub(super) fn spans(&mut self, content: &[Inline], manner: InlineSettings) -> Vec<Span> {
        let mut run = Run::new(manner);
        self.gather(&mut run, content);
        self.finish(run)
    }

    pub(super) fn gather(&mut self, run: &mut Run, content: &[Inline]) {
        for (at, inline) in content.iter().enumerate() {
            match inline {
                Inline::Word(word) => self.word(run, word),
                Inline::Space => self.space(run),
                Inline::Formula(formula) => self.inline_formula(run, formula, &content[..at], &content[at + 1..]),
                Inline::Link { content, .. } => self.gather(run, content),
                Inline::NoteMark { mark, .. } => self.note_mark(run, mark),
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

    /// A number or letter is shown raised, as in print. A sign such as an asterisk needs no raising.
    fn note_mark(&mut self, run: &mut Run, mark: &Word) {
        if !mark.text.starts_with(char::is_alphanumeric) || mark.reading.braille().is_some() {
            return self.word(run, mark);
        }
        let mut pieces = self.pieces(&Inline::words(&mark.text), InlineSettings::default());
        let is_item = mark.text.chars().count() == 1 || mark.text.bytes().all(|digit| digit.is_ascii_digit());
        let grade_1 = if self.is_contracted() { ";" } else { "" };
        for piece in &mut pieces {
            let cells = piece.cells.trim_start_matches(';');
            piece.cells = if is_item { format!("{grade_1}9{cells}") } else { format!("{grade_1}{grade_1}9<{cells}>") };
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
            let mut pieces = match token {
                Token::Text(fragment) => text_pieces(&fragment, &cells.next().unwrap_or_default()),
                Token::Ready(pieces) => pieces,
                Token::PrintPage(page) => {
                    spans.push(Span::PrintPage(page));
                    continue;
                }
            };
            let is_spatial = pieces.iter().any(|piece| piece.array.is_some());
            match spans.last_mut() {
                Some(Span::Flow(before)) if !is_spatial => {
                    let reads_as_digit = !has_blank && before.last().is_some_and(ends_in_number);
                    if let Some(first) =
                        pieces.first_mut().filter(|first| reads_as_digit && first.cells.starts_with(DIGITS))
                    {
                        first.cells.insert(0, ';');
                    }
                    append(before, pieces, joint, has_blank);
                }
                Some(Span::Spatial(before)) if joint != Joint::Word => append(before, pieces, joint, has_blank),
                // An equation number or an opening bracket goes with its matrix.
                Some(Span::Flow(before)) if joint != Joint::Word => {
                    let start = before.iter().rposition(|piece| piece.joint == Joint::Word).unwrap_or(0);
                    let mut spatial = before.split_off(start);
                    append(&mut spatial, pieces, joint, has_blank);
                    spans.push(Span::Spatial(spatial));
                }
                _ => {
                    let mut first = Vec::new();
                    append(&mut first, pieces, Joint::Word, true);
                    spans.push(if is_spatial { Span::Spatial(first) } else { Span::Flow(first) });
                }
            }
        }
        spans.retain(|span| !matches!(span, Span::Flow(pieces) if pieces.is_empty()));
        spans
    }

    /// The cells of each text token. No indicator reaches across other tokens.
    fn translate_text(&mut self, tokens: &[(Token, Joint, bool)]) -> Vec<String> {
        let fragment = |(token, ..): &(Token, Joint, bool)| {
            if let Token::Text(fragment) = token { Some(fragment.clone()) } else { None }
        };
        let stretches = tokens.split(|(token, ..)| !matches!(token, Token::Text(_)));
        stretches
            .flat_map(|stretch| {
                self.prose.translate(&Vec::from_iter(stretch.iter().filter_map(fragment)), &mut self.glossary)
            })
            .collect()
    }
}

const DIGITS: [char; 10] = ['A', 'B', 'C', 'D', 'E', 'F', 'G', 'H', 'I', 'J'];

/// Whether a formula in UEB leaves numeric mode in force.
fn ends_in_number(piece: &BraillePiece) -> bool {
    piece.kind == Kind::OtherMath
        && piece.cells.trim_end_matches(|cell| DIGITS.contains(&cell) || "14/".contains(cell)).ends_with('#')
}

fn text_pieces(fragment: &Fragment, cells: &str) -> Vec<BraillePiece> {
    let text = fragment.text();
    let is_word =
        text.ends_with(char::is_alphabetic) && text.chars().all(|print| print.is_alphabetic() || "-'’".contains(print));
    let kind = match (fragment.follows_braille, fragment.precedes_braille) {
        (true, false) if text == "," || text == ";" => Kind::Separator,
        (false, false) if is_word && !cells.contains(' ') => Kind::Word,
        _ => Kind::Text,
    };
    let mut pieces = BraillePiece::spaced(cells, kind);
    pieces.iter_mut().take(1).for_each(|first| first.print = Some(Print::Words(text.clone())));
    pieces
}
