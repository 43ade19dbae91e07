//! Running text: characters, their commands, and the faces of type.

use mathlift_document::import::printable;
use mathlift_document::{BlockKind, Inline, Style, plain_text};
use mathlift_notation::{accented, typed_inline};
use mathlift_symbols::Symbol;

use super::reader::Reader;
use super::tokens::{Kind, Token};

/// Each command, an equals sign, and what it prints.
const CHARACTERS: &str = "%=% $=$ &=& #=# _=_ {={ }=} ldots=… dots=… textellipsis=… LaTeX=LaTeX TeX=TeX LaTeXe=LaTeX2ε \
    ss=ß ae=æ AE=Æ oe=œ OE=Œ o=ø O=Ø aa=å AA=Å l=ł L=Ł i=ı j=j S=§ P=¶ dag=† ddag=‡ copyright=© textcopyright=© pounds=£ \
    euro=€ texteuro=€ textbackslash=\\ textasciitilde=~ textasciicircum=^ textbullet=• textendash=– textemdash=— \
    textdegree=° textless=< textgreater=> textbar=| textquotedblleft=“ textquotedblright=” textquoteleft=‘ \
    textquoteright=’ textquotedbl=\" textquotesingle=' guillemotleft=« guillemotright=» og=« fg=» glqq=„ grqq=“ slash=/ \
    textregistered=® texttrademark=™ textunderscore=_ textdollar=$ textsection=§ qed=□ qedsymbol=□ checkmark=✓ \
    hrulefill=____ dotfill=… and=,";
const BLANKS: [&str; 16] = [
    " ",
    ",",
    ";",
    ":",
    "\\",
    "quad",
    "qquad",
    "enspace",
    "thinspace",
    "hfill",
    "hfil",
    "newline",
    "linebreak",
    "space",
    "xspace",
    "enskip",
];

fn restyled(name: &str, style: Style) -> Option<Style> {
    Some(match name {
        "bf" | "bfseries" | "textbf" => Style { bold: true, ..style },
        "it" | "sl" | "itshape" | "slshape" | "textit" | "textsl" => Style { italic: true, ..style },
        "em" | "emph" => Style { italic: !style.italic, ..style },
        "sc" | "scshape" | "textsc" => Style { small_caps: true, ..style },
        "tt" | "ttfamily" | "texttt" => Style { code: true, ..style },
        "underline" | "uline" | "ul" => Style { underlined: true, ..style },
        "rm" | "normalfont" | "textnormal" => Style::default(),
        "upshape" | "textup" => Style { italic: false, small_caps: false, ..style },
        _ => return None,
    })
}

impl Reader<'_> {
    pub(super) fn print(&mut self, text: &str) {
        self.flow.text.add(text, self.style);
    }

    pub(super) fn plain(&mut self, kind: Kind) {
        match kind {
            Kind::Blank | Kind::Character('~') => self.flow.text.push(Inline::Space),
            Kind::Paragraph => self.end_paragraph(),
            Kind::Literal(text, false) => self.flow.text.add(&text, Style { code: true, ..self.style }),
            Kind::Literal(text, true) => self.add(None, BlockKind::Code { text: printable(&text), places: Vec::new() }),
            Kind::Character('$') if self.follows('$') => self.display("displaymath", &|token| token.is('$')),
            Kind::Character('$') => self.inline_formula(&|token| token.is('$')),
            Kind::Character(first) => {
                let character = match first {
                    _ if self.style.code => first,
                    '-' if self.follows('-') => {
                        if self.follows('-') {
                            '—'
                        } else {
                            '–'
                        }
                    }
                    '`' => {
                        if self.follows('`') {
                            '“'
                        } else {
                            '‘'
                        }
                    }
                    '\'' => {
                        if self.follows('\'') {
                            '”'
                        } else {
                            '’'
                        }
                    }
                    '?' if self.follows('`') => '¿',
                    '!' if self.follows('`') => '¡',
                    other => other,
                };
                self.print(character.encode_utf8(&mut [0; 4]));
            }
            _ => {}
        }
    }

    /// Takes `character` if it comes straight after.
    pub(super) fn follows(&mut self, character: char) -> bool {
        self.input.peek().is_some_and(|next| next.is(character)) && self.input.next().is_some()
    }

    pub(super) fn inline_formula(&mut self, is_end: &dyn Fn(&Token) -> bool) {
        let place = self.place();
        let (tokens, is_closed) = self.formula_tokens(is_end);
        let source = self.formula_source(&tokens);
        self.flow.text.extend(typed_inline(&source, &place));
        if !is_closed {
            self.miss(&format!("the formula that starts on {place} is not closed"));
            self.end_paragraph();
        }
    }

    /// Says whether it knew the command.
    pub(super) fn text_command(&mut self, name: &str) -> bool {
        let character = CHARACTERS
            .split(' ')
            .find_map(|entry| entry.strip_prefix(name)?.strip_prefix('='))
            .filter(|_| !name.is_empty());
        match (character, restyled(name, self.style)) {
            (Some(text), _) => self.print(text),
            (_, Some(style)) if name.starts_with("text") || ["emph", "underline", "uline", "ul"].contains(&name) => {
                let argument = self.input.argument();
                self.input.put_back_typed("}");
                self.input.put_back(argument);
                self.scoped(|reader| {
                    reader.style = style;
                    reader.run()
                });
            }
            (_, Some(style)) => self.style = style,
            _ if BLANKS.contains(&name) => self.flow.text.push(Inline::Space),
            _ if accented(name, "a").is_some() => {
                let argument = self.input.argument();
                let letters = plain_text(&self.line_of(argument));
                self.print(&accented(name, &letters).unwrap_or_default());
            }
            _ if let Some(symbol) = Symbol::named(&format!("\\{name}")).filter(|_| name.len() > 1) => {
                self.flow.text.extend(typed_inline(symbol.latex, &self.place()))
            }
            _ => return false,
        }
        true
    }
}
