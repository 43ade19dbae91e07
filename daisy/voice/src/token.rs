//! What a script is made of.

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Token {
    Word(String),
    Letter(char),
    /// A word in IPA.
    Sounds(String),
    /// One of `, ; : . ? !`.
    Stop(char),
    /// Milliseconds of silence.
    Silence(u16),
    /// One part of the sentence ends, and the next begins.
    Mark,
}

impl Token {
    pub fn is_sounded(&self) -> bool {
        self.length() > 0
    }

    pub fn length(&self) -> usize {
        match self {
            Token::Word(text) | Token::Sounds(text) => text.chars().count() + 1,
            Token::Letter(_) => 4,
            Token::Stop(_) | Token::Silence(_) | Token::Mark => 0,
        }
    }
}
