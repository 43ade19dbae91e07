//! Printed English as the words that a reader would say.

use std::sync::LazyLock;

use mathlift_speech::{Spoken, symbol_name};
use regex::{Captures, Regex};
use unicode_normalization::UnicodeNormalization;

use super::{abbreviations, numbers};
use crate::Pronunciations;
use crate::script::Script;
use crate::token::Token;

static NAMES: LazyLock<Pronunciations> =
    LazyLock::new(|| Pronunciations::parse(include_str!("names.txt")).expect("the list is valid, as a test shows"));

/// "[3]", "[3, p. 7]" and "[Kn84]". An interval such as "[0, 1]" is not one.
static CITATION: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"\[([1-9][0-9]{0,2}|[A-Z][A-Za-z+]{0,5}[0-9]{2}[a-z]?)([,;–-][^\[\]]*)?\]"));

static PIECE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?x) (?<number> (?: [0-9]{1,3} (?:,[0-9]{3})+ \b | [0-9]+ ) (?:\.[0-9]+)* )
          (?<ordinal> -? (?:st|nd|rd|th) \b)?
        | (?<dotted> (?:\p{Latin}{1,2}\.){2,} )
        | (?<word> \p{Latin} [\p{Latin}\p{M}]* (?:['’]\p{Latin}+)* ) (?<dot> \.)?
        | \.\s?\.\s?\. | --+ | \S",
    )
});

/// After the article these would be nonsense, so an "a" before them is a letter.
const AFTER_A_LETTER: [&str; 14] =
    ["and", "are", "be", "by", "equals", "for", "has", "if", "in", "is", "of", "or", "such", "to"];

/// Longer runs of letters are not words, and are said in pieces.
const LONGEST_WORD: usize = 40;

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the pattern is valid, as the tests show")
}

pub fn add_text(script: &mut Script, text: &str, own: &Pronunciations) {
    let text = CITATION.replace_all(text, " reference $1$2,");
    let mut reader = Reader { script, own };
    let mut at = 0;
    while let Some(piece) = PIECE.captures_at(&text, at) {
        let found = piece.get_match();
        let (before, after) = (&text[..found.start()], &text[found.end()..]);
        // The user's entry may hold digits, hyphens and dots, so it is tried on the whole printed word.
        let printed = text[found.start()..].split(char::is_whitespace).next().unwrap_or_default();
        let forms = [
            printed.trim_end_matches([',', ';', ':', ')']),
            printed.trim_end_matches(|sign: char| !sign.is_alphanumeric()),
        ];
        match forms.into_iter().find_map(|form| Some((form, own.get(form)?))) {
            Some((form, tokens)) => {
                reader.add(tokens);
                at = found.start() + form.len();
            }
            None => {
                reader.piece(&piece, before, after);
                at = found.end();
            }
        }
    }
}

struct Reader<'a> {
    script: &'a mut Script,
    own: &'a Pronunciations,
}

impl Reader<'_> {
    fn add(&mut self, tokens: &[Token]) {
        for token in tokens {
            match token {
                Token::Word(digits) if digits.bytes().all(|byte| byte.is_ascii_digit()) => {
                    self.say(&numbers::number(digits))
                }
                other => self.script.push(other.clone()),
            }
        }
    }

    fn say(&mut self, words: &str) {
        for word in words.split(' ') {
            self.script.push(word.parse().map_or_else(|_| Token::Word(word.to_string()), Token::Letter));
        }
    }

    fn spell(&mut self, word: &str) {
        word.chars().filter(|letter| letter.is_alphabetic()).for_each(|letter| self.script.push(Token::Letter(letter)));
    }

    fn piece(&mut self, piece: &Captures, before: &str, after: &str) {
        let printed = &piece[0];
        if let Some(number) = piece.name("number") {
            let words = if piece.name("ordinal").is_some() && !printed.contains('.') {
                numbers::ordinal
            } else {
                numbers::number
            };
            self.say(&words(number.as_str()));
        } else if let Some(full) = abbreviations::in_full(printed, after) {
            self.say(full);
        } else if piece.name("dotted").is_some() {
            self.spell(printed);
        } else if let Some(word) = piece.name("word") {
            let has_dot = piece.name("dot").is_some();
            self.word(word.as_str(), before, if has_dot { "." } else { after });
            if has_dot && !(word.len() == 1 && word.as_str().contains(char::is_uppercase) && !after.is_empty()) {
                self.sign(".", word.as_str(), after);
            }
        } else {
            self.sign(printed, before, after);
        }
    }

    fn word(&mut self, printed: &str, before: &str, after: &str) {
        let word: String = printed.replace('’', "'").nfkc().collect();
        let listed =
            |word: &str| self.own.get(word).or_else(|| NAMES.get(word).or_else(|| NAMES.get(&without_accents(word))));
        if let Some(tokens) = listed(&word) {
            return self.add(tokens);
        }
        if let Some([earlier @ .., last]) = word.strip_suffix("'s").and_then(listed) {
            return self.add(&[earlier, &[possessive(last)]].concat());
        }
        let word = without_accents(&word);
        match (word.as_str(), mathlift_numerals::small_roman(&word.to_ascii_lowercase())) {
            ("a" | "A", _) if self.is_article(&word, before, after) => self.script.push(Token::Word("a".into())),
            ("I", _) if after.starts_with(' ') => self.script.push(Token::Word(word)),
            _ if word.chars().count() == 1 => self.spell(&word),
            (_, Some(value)) if word.chars().all(char::is_uppercase) => self.say(&numbers::cardinal(value.into())),
            (_, Some(_)) if !word.eq_ignore_ascii_case("xi") => self.spell(&word),
            _ => {
                let letters: Vec<char> = word.chars().collect();
                letters.chunks(LONGEST_WORD).for_each(|part| self.script.push(Token::Word(part.iter().collect())));
            }
        }
    }

    /// With nothing after it in this run of text, the article stands before a formula.
    fn is_article(&self, word: &str, before: &str, after: &str) -> bool {
        let next = after.split_whitespace().next().unwrap_or_default();
        let is_first = !matches!(self.script.0.last(), Some(Token::Word(_)));
        let is_capitals = next.len() > 1 && !next.contains(char::is_lowercase);
        (after.starts_with(char::is_whitespace) || (after.is_empty() && word == "a"))
            && !before.ends_with(|sign: char| sign.is_ascii_digit())
            && !AFTER_A_LETTER.contains(&next)
            && !next.starts_with(['=', '+', '<', '>'])
            && (word == "a" || is_first || is_capitals)
    }

    fn sign(&mut self, sign: &str, before: &str, after: &str) {
        let is_digit = |sign: char| sign.is_ascii_digit();
        let (touches_before, touches_after) =
            (before.ends_with(char::is_alphanumeric), after.starts_with(char::is_alphanumeric));
        let words = match sign {
            "-" | "–" | "--" if before.ends_with(is_digit) && after.starts_with(is_digit) => "to",
            "-" | "–" if before.ends_with([' ', '(']) && after.starts_with(is_digit) => "minus",
            "." if after.starts_with(is_digit) && before.ends_with(' ') => "point",
            "." if touches_before && touches_after => "dot",
            "-" | "‐" | "‑" | "–" if touches_before || touches_after => return,
            "," | ";" | ":" | "." | "?" | "!" => {
                return sign.chars().for_each(|stop| self.script.push(Token::Stop(stop)));
            }
            "(" | ")" | "[" | "]" | "-" | "–" | "—" | "•" => return self.script.push(Token::Stop(',')),
            _ if sign.starts_with("--") => return self.script.push(Token::Stop(',')),
            "\"" | "'" | "`" | "‘" | "’" | "“" | "”" | "„" | "«" | "»" | "\u{ad}" | "\u{200b}" => return,
            "…" => "dot dot dot",
            _ if sign.starts_with('.') => "dot dot dot",
            "&" => "and",
            "%" => "percent",
            "@" => "at",
            "#" => "hash",
            "$" => "dollar",
            "*" | "∗" => "star",
            "/" => "slash",
            "\\" => "backslash",
            "_" => "underscore",
            "^" => "caret",
            "~" => "tilde",
            "=" => "equals",
            "§" => "section",
            "©" => "copyright",
            "†" => "dagger",
            "□" | "∎" | "■" => "box",
            _ => return sign.chars().for_each(|symbol| self.symbol(symbol)),
        };
        self.say(words);
    }

    fn symbol(&mut self, symbol: char) {
        let Some(name) = symbol_name(symbol, "en") else { return self.say("unknown symbol") };
        for item in name {
            match item {
                Spoken::Words(words) => {
                    let plain = words.replace(|sign: char| !sign.is_ascii_alphanumeric(), " ");
                    add_text(self.script, &plain, &Pronunciations::default());
                }
                Spoken::Letter(letter) => self.script.push(Token::Letter(letter)),
                Spoken::Pause(_) => {}
            }
        }
    }
}

fn without_accents(word: &str) -> String {
    let plain = |letter: char| match letter {
        'ß' => "ss".to_string(),
        'æ' | 'Æ' | 'œ' | 'Œ' => "e".to_string(),
        'ø' | 'Ø' => "o".to_string(),
        'ł' | 'Ł' => "l".to_string(),
        'ı' => "i".to_string(),
        other => other.to_string(),
    };
    word.nfd().filter(|letter| !unicode_normalization::char::is_combining_mark(*letter)).map(plain).collect()
}

fn possessive(name: &Token) -> Token {
    match name {
        Token::Sounds(sounds) => Token::Sounds(super::speller::with_s(sounds)),
        Token::Word(word) => Token::Word(format!("{word}'s")),
        other => other.clone(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Letters are shown in angle brackets, and IPA between slashes.
    fn said(text: &str, own: &str) -> String {
        let mut script = Script::default();
        add_text(&mut script, text, &Pronunciations::parse(own).unwrap());
        let show = |token: &Token| match token {
            Token::Word(word) => format!(" {word}"),
            Token::Letter(letter) => format!(" <{letter}>"),
            Token::Sounds(sounds) => format!(" /{sounds}/"),
            Token::Stop(stop) => stop.to_string(),
            Token::Silence(_) | Token::Mark => String::new(),
        };
        script.0.iter().map(show).collect::<String>().trim().to_string()
    }

    #[test]
    fn print_is_said_as_a_reader_would_say_it() {
        for (printed, expected) in [
            ("In 1905, 1,024 or 0.25.", "In nineteen oh five, one thousand twenty four or zero point two five."),
            ("the 21st of 2.1.3", "the twenty first of two point one point three"),
            ("see [3, pp. 12–15]", "see reference three, pages twelve to fifteen,"),
            ("on [0, 1]", "on, zero, one,"),
            ("e.g. Fig. 2, i.e. a fig.", "for example figure two, that is a fig."),
            ("Let a be a set, as in (a).", "Let <a> be a set, as in, <a>."),
            ("A set A has", "a set <A> has"),
            ("L. Euler’s Part II (iv)", "<L> /ˈɔɪləz/ Part two, <i> <v>,"),
            ("Gödel, GAUSS", "/ɡˈɜːdəl/, /ɡˈaʊs/"),
            ("β-reduction & ∞", "/bˈeɪtə/ reduction and infinity"),
            ("50% non-zero 007", "fifty percent non zero zero zero seven"),
        ] {
            assert_eq!(said(printed, ""), expected);
        }
    }

    #[test]
    fn the_users_file_comes_first() {
        let own = "# names\nEuler = you ler\nZFC2 = Z F C 2\nloc. = /lQk/";
        assert_eq!(said("Euler's ZFC2, loc. cit", own), "you ler's <Z> <F> <C> two, /lQk/ cit");
        assert!(Pronunciations::parse("Euler oiler").is_err());
    }
}
