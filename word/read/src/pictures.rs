//! Pictures, as much of them as is shown, and their alternative text.

use std::io::Cursor;

use image::{DynamicImage, ImageReader, Limits};
use mathlift_document::{Block, BlockKind, Figure, Image, ImageFormat, Inline, import};

use crate::metafile;

/// In bytes, once it is decoded.
const LARGEST_PICTURE: u64 = 256 << 20;
/// How Office signs the guesses that it offers as alternative text.
const GUESSED: [&str; 8] = [
    "see the source image",
    "automatically generated",
    "description generated with",
    "ai-generated content may be",
    "automatisch generierte beschreibung",
    "ki-generierte inhalte",
    "description générée automatiquement",
    "descripción generada automáticamente",
];

/// How a picture is shown.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct View {
    /// The shares that are cut off at the left, top, right and bottom.
    pub crop: [f32; 4],
    /// Across, and up and down.
    pub flips: [bool; 2],
    /// Clockwise.
    pub quarter_turns: u8,
}

pub struct Picture {
    /// The error completes the sentence "a picture …".
    pub image: Result<Image, &'static str>,
    pub alternative: Option<String>,
}

impl Picture {
    pub fn new(bytes: Option<Vec<u8>>, view: View, alternative: Option<String>) -> Picture {
        Picture {
            image: bytes.ok_or("is only linked, and is not in the file").and_then(|bytes| shown(bytes, view)),
            alternative,
        }
    }

    pub fn block(self) -> Block {
        match self.image {
            Ok(image) => BlockKind::Figure(Figure { alternative: self.alternative, ..Figure::new(image, None) }).into(),
            Err(fault) => BlockKind::Gap(missing("a picture", self.alternative.as_deref(), fault)).into(),
        }
    }

    pub fn inline(self) -> Inline {
        match self.image {
            Ok(image) => {
                Inline::Picture(mathlift_document::Picture { image, place: None, name: self.alternative }.into())
            }
            Err(fault) => Inline::Gap(missing("a picture", self.alternative.as_deref(), fault)),
        }
    }
}

/// A gap that keeps the author's words for what is missing.
pub fn missing(thing: &str, alternative: Option<&str>, fault: &str) -> mathlift_document::Gap {
    import::gap(&match alternative {
        Some(words) => format!("{thing}, “{words}”, {fault}"),
        None => format!("{thing} {fault}"),
    })
}

/// The author's own words, from a title and a description. A file's name and a machine's guess are not those.
pub fn alternative(texts: [Option<&str>; 2]) -> Option<String> {
    let is_authors = |text: &String| {
        let lower = text.to_lowercase();
        let is_file = [".png", ".jpg", ".jpeg", ".gif", ".bmp", ".emf", ".wmf", ".svg", ".tif"]
            .iter()
            .any(|ending| lower.ends_with(ending));
        !is_file
            && !import::has_path(text)
            && !lower.starts_with("http")
            && !GUESSED.iter().any(|sign| lower.contains(sign))
    };
    match texts.map(|text| text.and_then(import::line).filter(is_authors)) {
        [Some(title), Some(description)] if !description.contains(&title) => Some(format!("{title}: {description}")),
        [title, description] => description.or(title),
    }
}

/// What is cropped off must not come out: it may be the answers.
fn shown(bytes: Vec<u8>, view: View) -> Result<Image, &'static str> {
    let bytes = match bytes[..] {
        [0x89, b'P', b'N', b'G', ..] if view == View::default() => {
            return Ok(Image { format: ImageFormat::Png, bytes });
        }
        [0xff, 0xd8, ..] if view == View::default() => return Ok(Image { format: ImageFormat::Jpeg, bytes }),
        _ if metafile::is_metafile(&bytes) => {
            metafile::bitmap(&bytes).ok_or("is a Windows metafile, which cannot be read")?
        }
        _ => bytes,
    };
    let (whole, is_photograph) =
        (decoded(&bytes).ok_or("is damaged, or in a format that cannot be read")?, bytes.starts_with(&[0xff, 0xd8]));
    let [left, top, right, bottom] = view.crop.map(|share| share.clamp(0.0, 1.0));
    let span = |length: u32, start: f32, end: f32| {
        let first = ((length as f32 * start).round() as u32).min(length.saturating_sub(1));
        (first, ((length as f32 * (1.0 - end)).round() as u32).saturating_sub(first).max(1))
    };
    let ((x, width), (y, height)) = (span(whole.width(), left, right), span(whole.height(), top, bottom));
    let mut part = whole.crop_imm(x, y, width, height);
    part = if view.flips[0] { part.fliph() } else { part };
    part = if view.flips[1] { part.flipv() } else { part };
    part = (0..view.quarter_turns % 4).fold(part, |part, _| part.rotate90());
    let (format, coding) = if is_photograph {
        (ImageFormat::Jpeg, image::ImageFormat::Jpeg)
    } else {
        (ImageFormat::Png, image::ImageFormat::Png)
    };
    let mut bytes = Vec::new();
    part.write_to(&mut Cursor::new(&mut bytes), coding).map_err(|_| "cannot be read")?;
    Ok(Image { format, bytes })
}

fn decoded(bytes: &[u8]) -> Option<DynamicImage> {
    let (mut reader, mut limits) =
        (ImageReader::new(Cursor::new(bytes)).with_guessed_format().ok()?, Limits::default());
    limits.max_alloc = Some(LARGEST_PICTURE);
    reader.limits(limits);
    reader.decode().ok()
}
