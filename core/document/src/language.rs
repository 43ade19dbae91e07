/// In bytes: enough for a language with its script, region and variant.
const LONGEST_TAG: usize = 19;

/// A BCP 47 tag, held in place so that a style can be copied.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Language {
    bytes: [u8; LONGEST_TAG],
    length: u8,
}

impl Language {
    /// `None` unless it has the form of a tag, so a writer can put it anywhere.
    pub fn new(tag: &str) -> Option<Language> {
        let is_subtag =
            |part: &str| (1..=8).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_alphanumeric());
        let mut bytes = [0; LONGEST_TAG];
        bytes.get_mut(..tag.len())?.copy_from_slice(tag.as_bytes());
        let is_tag = tag.starts_with(char::is_alphabetic) && tag.split('-').all(is_subtag);
        is_tag.then_some(Language { bytes, length: tag.len() as u8 })
    }

    pub fn tag(&self) -> &str {
        std::str::from_utf8(&self.bytes[..self.length.into()]).unwrap_or_default()
    }
}

impl std::fmt::Debug for Language {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.tag().fmt(formatter)
    }
}
