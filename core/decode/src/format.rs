//! The kinds of image file.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Bmp,
    Djvu,
    Gif,
    Jpeg,
    Jpeg2000,
    Png,
    Pnm,
    Tiff,
    Webp,
}

impl Format {
    /// By a file's first bytes, since names mislead.
    pub fn of(start: &[u8]) -> Option<Format> {
        Some(match start {
            [0xff, 0xd8, 0xff, ..] => Format::Jpeg,
            [0x89, b'P', b'N', b'G', ..] => Format::Png,
            [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..] => Format::Tiff,
            [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => Format::Webp,
            // Prose may start with these two letters, but has no zero bytes.
            [b'B', b'M', ..] if start.contains(&0) => Format::Bmp,
            [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', ..] => Format::Gif,
            [0, 0, 0, 12, b'j', b'P', b' ', b' ', ..] | [0xff, 0x4f, 0xff, 0x51, ..] => Format::Jpeg2000,
            [b'P', b'1'..=b'6', rest @ ..] if starts_with_size(rest) => Format::Pnm,
            _ if start.starts_with(b"AT&TFORM") => Format::Djvu,
            _ => return None,
        })
    }
}

/// Whether a width and a height come next, and not the words of an exercise that is numbered P1.
fn starts_with_size(header: &[u8]) -> bool {
    let lines = header.split(|byte| *byte == b'\n').filter_map(|line| line.split(|byte| *byte == b'#').next());
    let words = lines.flat_map(|line| line.split(u8::is_ascii_whitespace)).filter(|word| !word.is_empty());
    header.first().is_some_and(u8::is_ascii_whitespace)
        && words.take(2).filter(|word| word.iter().all(u8::is_ascii_digit)).count() == 2
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn prose_is_not_taken_for_an_image() {
        assert_eq!(Format::of(b"P4\n# by a scanner\n8 2\n\xff\0"), Some(Format::Pnm));
        assert_eq!([Format::of(b"P1 Find 2 numbers."), Format::of(b"P2 3 apples"), Format::of(b"BMI is")], [None; 3]);
    }
}
