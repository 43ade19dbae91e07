//! A sentence made ready for any synthesiser.

use mathlift_speech::Spoken;

use crate::Pronunciations;
use crate::token::Token;

/// About 13 seconds. A neural voice's memory grows with the length of a breath, and its diction worsens.
const LONGEST_BREATH: usize = 200;

/// Equal scripts sound the same in one voice.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Script(pub(crate) Vec<Token>);

impl Script {
    pub(crate) fn push(&mut self, token: Token) {
        // A stop or a silence belongs to the part before it.
        let end = self.0.iter().rposition(|token| *token != Token::Mark).map_or(0, |last| last + 1);
        match (self.0[..end].last_mut(), token) {
            (None | Some(Token::Silence(_)), Token::Stop(_)) | (None, Token::Silence(_)) => {}
            (Some(Token::Stop(earlier)), Token::Stop(stop)) if *earlier == ',' => *earlier = stop,
            (Some(Token::Stop(_)), Token::Stop(_)) => {}
            (_, token @ (Token::Stop(_) | Token::Silence(_))) => self.0.insert(end, token),
            (_, token) => self.0.push(token),
        }
    }

    /// A short pause is the voice's own comma, and a long one has silence after that.
    pub(crate) fn pause(&mut self, length: u16) {
        if length >= Spoken::SHORT_PAUSE {
            self.push(Token::Stop(','));
        }
        if length >= Spoken::LONG_PAUSE {
            self.push(Token::Silence(length.min(1200) / 3));
        }
    }

    /// Text in a language whose numbers and abbreviations are left to the synthesiser.
    pub(crate) fn add_plain(&mut self, text: &str, own: &Pronunciations) {
        let mut words = text.split_whitespace().peekable();
        while let Some(printed) = words.next() {
            let bare = printed.trim_end_matches([',', ';', ':', '.', '?', '!']);
            match own.get(printed).or_else(|| own.get(bare.trim_matches(|mark: char| !mark.is_alphanumeric()))) {
                Some(tokens) => tokens.iter().for_each(|token| self.push(token.clone())),
                // Inside a sentence a dot marks an abbreviation or an ordinal.
                None if !bare.is_empty() && printed.ends_with('.') && words.peek().is_some() => {
                    self.push(Token::Word(printed.to_string()));
                    continue;
                }
                None if !bare.is_empty() => self.push(Token::Word(bare.to_string())),
                None => {}
            }
            printed[bare.len()..].chars().for_each(|stop| self.push(Token::Stop(stop)));
        }
    }

    /// Runs that are each said in one go. A silence is a run by itself.
    pub(crate) fn breaths(&self) -> Vec<&[Token]> {
        let is_silence = |token: &Token| matches!(token, Token::Silence(_));
        let mut breaths = Vec::new();
        for mut run in self.0.chunk_by(|one, next| !is_silence(one) && !is_silence(next)) {
            while !run.is_empty() {
                let (breath, rest) = run.split_at(first_breath(run));
                breaths.push(breath);
                run = rest;
            }
        }
        breaths
    }
}

/// How many tokens: all of them, or up to the last stop that fits, or else as many as fit.
fn first_breath(run: &[Token]) -> usize {
    let mut length = 0;
    let overflow = run.iter().position(|token| {
        length += token.length();
        length > LONGEST_BREATH
    });
    let Some(overflow) = overflow else { return run.len() };
    let stop = run[..overflow].iter().rposition(|token| matches!(token, Token::Stop(_)));
    stop.map_or(overflow.max(1), |stop| stop + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_sentence_is_cut_at_its_commas_and_nothing_is_lost() {
        let mut script = Script::default();
        script.add_plain(&"one two three four five six seven, ".repeat(30), &Pronunciations::default());
        script.add_plain(&"word ".repeat(300), &Pronunciations::default());
        let breaths = script.breaths();
        assert_eq!(breaths.concat(), script.0);
        assert_eq!(breaths[0].last(), Some(&Token::Stop(',')));
        assert!(breaths.iter().all(|breath| breath.iter().map(Token::length).sum::<usize>() <= LONGEST_BREATH));
    }
}
