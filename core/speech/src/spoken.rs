//! What a voice is given: words, with what plain text cannot show.

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Spoken {
    /// Text as it is printed, with its numbers and punctuation.
    Words(String),
    /// Said by its name, so that the variable *a* is never the article.
    Letter(char),
    /// In milliseconds at the usual rate.
    Pause(u16),
}

impl Spoken {
    /// A shorter pause is not worth breaking a phrase for.
    pub const SHORT_PAUSE: u16 = 150;
    pub const LONG_PAUSE: u16 = 550;

    pub fn words(text: impl Into<String>) -> Spoken {
        Spoken::Words(text.into())
    }
}

/// Speech as plain text, with commas and semicolons for its pauses.
pub fn written(speech: &[Spoken]) -> String {
    let mut text = String::new();
    let mut pause = 0;
    for item in speech {
        let words = match item {
            Spoken::Pause(length) => {
                pause = pause.max(*length);
                continue;
            }
            Spoken::Words(words) => words.trim().to_string(),
            Spoken::Letter(letter) => letter.to_string(),
        };
        let has_stop = text.ends_with([',', ';', ':', '.', '?', '!']);
        if words.is_empty() || (has_stop && [",", "."].contains(&words.as_str())) {
            continue;
        }
        if !text.is_empty() && !words.starts_with(['-', '\'', ',', '.']) {
            text += match pause {
                _ if has_stop => " ",
                Spoken::LONG_PAUSE.. => "; ",
                Spoken::SHORT_PAUSE.. => ", ",
                _ => " ",
            };
        }
        text += &words;
        pause = 0;
    }
    text
}

/// Reads MathCAT's SSML. It does not escape the text of a formula, so this cannot be left to an XML parser.
pub(crate) fn from_ssml(ssml: &str) -> Vec<Spoken> {
    const TAGS: [&str; 7] = ["break", "say-as", "phoneme", "prosody", "audio", "voice", "mark"];
    let is_tag = |tag: &&str| TAGS.iter().any(|name| tag.trim_start_matches('/').starts_with(name));
    let mut speech = Vec::new();
    let mut is_spelling = false;
    let mut rest = ssml;
    while let Some(first) = rest.chars().next() {
        let tag = rest.strip_prefix('<').and_then(|after| after.split_once('>')).map(|(tag, _)| tag).filter(is_tag);
        if let Some(tag) = tag {
            if tag.contains("say-as") {
                is_spelling = !tag.starts_with('/');
            } else if tag.starts_with("break") {
                let length = tag.chars().filter(char::is_ascii_digit).collect::<String>().parse().unwrap_or(u16::MAX);
                add_pause(&mut speech, length);
            }
            rest = &rest[tag.len() + 2..];
            continue;
        }
        match speech.last_mut() {
            // MathCAT gives every letter in lower case.
            Some(Spoken::Words(words)) if is_spelling && words.split_whitespace().last() == Some("cap") => {
                speech.push(Spoken::Letter(first.to_ascii_uppercase()))
            }
            _ if is_spelling && first.is_alphabetic() => speech.push(Spoken::Letter(first)),
            Some(Spoken::Words(words)) if first.is_whitespace() && words.ends_with(' ') => {}
            Some(Spoken::Words(words)) => words.push(if first.is_whitespace() { ' ' } else { first }),
            _ if first.is_whitespace() => {}
            _ => speech.push(Spoken::words(first)),
        }
        rest = &rest[first.len_utf8()..];
    }
    speech.pop_if(|last| matches!(last, Spoken::Pause(_)));
    speech
}

fn add_pause(speech: &mut Vec<Spoken>, length: u16) {
    match speech.last_mut() {
        None => {}
        Some(Spoken::Pause(earlier)) => *earlier = length.max(*earlier),
        Some(_) => speech.push(Spoken::Pause(length)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ssml_gives_letters_and_pauses_and_leaves_other_brackets_as_text() {
        let ssml = "<break time='200ms'/> <say-as interpret-as='characters'>a</say-as> if <b> & c\
                    <break time='200ms'/><break time='600ms'/> 2<break time='300ms'/>";
        let speech = from_ssml(ssml);
        assert_eq!(speech, [Spoken::Letter('a'), Spoken::words("if <b> & c"), Spoken::Pause(600), Spoken::words("2")]);
        assert_eq!(written(&speech), "a if <b> & c; 2");
    }
}
