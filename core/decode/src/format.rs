//! The kinds of image file.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Bmp,
    Djvu,
    Jpeg,
    Png,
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
            _ if start.starts_with(b"AT&TFORM") => Format::Djvu,
            _ => return None,
        })
    }
}
