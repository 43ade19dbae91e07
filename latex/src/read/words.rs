//! Running text: characters, their commands, and the faces of type.

use mathlift_document::import::printable;
use mathlift_document::{BlockKind, Inline, Style, plain_text};
use mathlift_notation::{accented, at_level, typed_inline};
use mathlift_symbols::Symbol;

use super::reader::Reader;
use super::tokens::{Kind, Token, typed};

/// Each command, an equals sign, and what it prints.
const CHARACTERS: &str = "%=% $=$ &=& #=# _=_ {={ }=} ldots=… dots=… textellipsis=… LaTeX=LaTeX TeX=TeX LaTeXe=LaTeX2ε \
    ss=ß ae=æ AE=Æ oe=œ OE=Œ o=ø O=Ø aa=å AA=Å l=ł L=Ł i=ı j=j S=§ P=¶ dag=† ddag=‡ copyright=© textcopyright=© pounds=£ \
    euro=€ texteuro=€ textbackslash=\\ textasciitilde=~ textasciicircum=^ textbullet=• textendash=– textemdash=— \
    textdegree=° textless=< textgreater=> textbar=| textquotedblleft=“ textquotedblright=” textquoteleft=‘ \
    textquoteright=’ textquotedbl=\" textquotesingle=' guillemotleft=« guillemotright=» og=« fg=» glqq=„ grqq=“ slash=/ \
    textregistered=® texttrademark=™ textunderscore=_ textdollar=$ textsection=§ qed=□ qedsymbol=□ checkmark=✓ \
    and=, textonehalf=½ textonequarter=¼ textthreequarters=¾ texttimes=× textdiv=÷ textpm=± textminus=− \
    textcelsius=°C degree=° celsius=°C textcent=¢ textsterling=£ textmu=µ textperthousand=‰";
const WIDE_BLANKS: [&str; 4] = ["quad", "qquad", "hfill", "hfil"];
const BLANKS: [&str; 10] = [" ", ",", ";", ":", "\\", "enspace", "thinspace", "linebreak", "space", "enskip"];

fn restyled(name: &str, style: Style) -> Option<Style> {
    Some(match name {
        "bf" | "bfseries" | "textbf" => Style { bold: true, ..style },
        "it" | "sl" | "itshape" | "slshape" | "textit" | "textsl" => Style { italic: true, ..style },
        "em" | "emph" => Style { italic: !style.italic, ..style },
        "sc" | "scshape" | "textsc" => Style { small_caps: true, ..style },
        "tt" | "ttfamily" | "texttt" => Style { code: true, ..style },
        "sout" | "st" | "xout" => Style { struck: true, ..style },
        "alert" => Style { bold: true, ..style },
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
            Kind::Character('[') if let Some(character) = self.input.coded_character() => self.print(&character),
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

    fn formula(&mut self, source: &str, place: &str) {
        for inline in typed_inline(source, place) {
            self.flow.text.push(at_level(inline, self.style.level));
        }
    }

    /// A quantity or a chemical formula is a formula wherever it stands. Says whether it knew the command.
    pub(super) fn formula_command(&mut self, name: &str) -> bool {
        let Some(count) = mathlift_notation::formula_command(name) else { return false };
        let mut source = format!("\\{name}");
        for _ in 0..count {
            source.extend(self.input.option().map(|option| format!("[{}]", typed(&option))));
            let argument = self.input.argument();
            self.input.put_back_typed("}");
            self.input.put_back(argument);
            source += &format!("{{{}}}", typed(&self.formula_tokens(&|token| token.kind == Kind::Close).0));
        }
        self.formula(&source, &self.place());
        true
    }

    pub(super) fn inline_formula(&mut self, is_end: &dyn Fn(&Token) -> bool) {
        let place = self.place();
        let (tokens, is_closed) = self.formula_tokens(is_end);
        let source = self.formula_source(&tokens);
        self.formula(&source, &place);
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
            (_, Some(style)) if name.starts_with("text") || ["emph", "sout", "st", "xout", "alert"].contains(&name) => {
                let argument = self.input.argument();
                self.styled(style, argument);
            }
            (_, Some(style)) => self.style = style,
            _ if name == "xspace" => {
                let is_stop = |next: &Token| {
                    matches!(
                        next.kind,
                        Kind::Close | Kind::Character('.' | ',' | ';' | ':' | '?' | '!' | ')' | '-' | '\'')
                    )
                };
                self.print(if self.input.peek().is_some_and(is_stop) { "" } else { " " });
            }
            _ if name == "textcircled" => {
                let argument = self.input.argument();
                self.formula(&format!("\\textcircled{{{}}}", typed(&argument)), &self.place());
            }
            _ if WIDE_BLANKS.contains(&name) => self.flow.text.leave_room(mathlift_document::import::WIDE),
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
