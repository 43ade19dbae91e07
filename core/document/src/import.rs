//! What the readers of typed documents share.

use std::collections::HashSet;
use std::path::{Component, Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

pub use crate::encoding::{Encoding, declared_encoding, decoded, decoded_as};
pub use crate::running_text::{Text, WIDE, room};
use crate::{Block, BlockKind, Document, Figure, Gap, Image, ImageFormat, Inline, Page, Picture, Style};

/// Blocks nest no deeper, which leaves room in a saved document for the formulas inside them.
pub const DEEPEST_BLOCK: usize = 8;
/// In bytes, for a document and for each file that it includes.
pub const LARGEST_FILE: u64 = 64 << 20;

pub const ABSENT: &str = "is not there";

/// The folder of a document. Nothing outside it is ever read.
pub struct Folder(PathBuf);

impl Folder {
    pub fn of(document: &Path) -> std::io::Result<Folder> {
        Ok(Folder(document.canonicalize()?.with_file_name("")))
    }

    /// The error completes the sentence "the file NAME …".
    pub fn read(&self, name: &str) -> Result<Vec<u8>, &'static str> {
        const OUTSIDE: &str = "is outside the document’s folder";
        // On Windows, merely looking for a file on another machine hands it the user's name.
        if matches!(Path::new(name).components().next(), Some(Component::Prefix(_))) {
            return Err(OUTSIDE);
        }
        let path = self.0.join(name).canonicalize().map_err(|_| if name.contains("://") { OUTSIDE } else { ABSENT })?;
        match path.metadata() {
            _ if !path.starts_with(&self.0) => Err(OUTSIDE),
            Ok(found) if found.is_file() && found.len() <= LARGEST_FILE => {
                std::fs::read(path).map_err(|_| "cannot be read")
            }
            Ok(found) if found.is_file() => Err("is larger than 64 MB"),
            _ => Err(ABSENT),
        }
    }

    /// A file that is named as in an address, with `%20` for a blank.
    pub fn linked(&self, address: &str) -> Result<Vec<u8>, &'static str> {
        self.read(&percent_encoding::percent_decode_str(address).decode_utf8_lossy())
    }
}

/// A figure, or a gap that says why there is none. `words` stand for the picture.
pub fn figure(name: &str, bytes: Result<Vec<u8>, &str>, words: &str) -> BlockKind {
    let image = bytes.and_then(|bytes| match bytes[..] {
        [0x89, b'P', b'N', b'G', ..] => Ok(Image { format: ImageFormat::Png, bytes }),
        [0xff, 0xd8, ..] => Ok(Image { format: ImageFormat::Jpeg, bytes }),
        _ => Err("is not PNG or JPEG"),
    });
    let (name, words) = (without_folders(name), if has_path(words) { "" } else { words });
    let alternative = line(words);
    match image {
        Ok(image) => BlockKind::Figure(Figure { alternative, ..Figure::new(image, None) }),
        Err(fault) if words.is_empty() => BlockKind::Gap(gap(&format!("the picture {name} {fault}"))),
        Err(fault) => BlockKind::Gap(gap(&format!("the picture {name}, “{words}”, {fault}"))),
    }
}

/// Whether a text names a place on somebody's machine.
pub fn has_path(text: &str) -> bool {
    const ROOTS: [&str; 8] = ["\\\\", "file:", "~/", "/home/", "/Users/", "/Volumes/", "/tmp/", "/mnt/"];
    let is_on_drive =
        |word: &str| matches!(word.as_bytes(), [b'A'..=b'Z' | b'a'..=b'z', b':', b'\\' | b'/', _, _, _, ..]);
    let is_rooted = |word: &str| ROOTS.iter().any(|root| word.len() > root.len() + 2 && word.starts_with(root));
    (text.starts_with('/') && text.matches('/').count() > 1)
        || text.split_whitespace().any(|word| is_on_drive(word) || is_rooted(word))
}

/// A file's name, as a reader may be told it.
pub fn without_folders(name: &str) -> &str {
    name.rsplit(['/', '\\']).next().filter(|_| has_path(name)).unwrap_or(name)
}

/// Adds a print page of which only the number is known, and gives what a page break calls it.
pub fn add_page(pages: &mut Vec<Page>, number: &str) -> usize {
    pages.push(Page { index: pages.len(), number: line(number), ..Page::default() });
    pages.len() - 1
}

/// Any text as one line, unless it is empty.
pub fn line(text: &str) -> Option<String> {
    Some(printable(&text.split_whitespace().collect::<Vec<_>>().join(" "))).filter(|line| !line.is_empty())
}

pub fn gap(reason: &str) -> Gap {
    Gap { reason: printable(&reason.replace(char::is_whitespace, " ")), place: None }
}

/// Without the characters that XML cannot hold or that print nothing.
pub fn printable(text: &str) -> String {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        return text.to_string();
    }
    let is_kept = |character: &char| {
        (!character.is_control() || "\n\t".contains(*character))
            && !"\u{ad}\u{200b}\u{feff}\u{fffe}\u{ffff}".contains(*character)
    };
    text.chars().filter(is_kept).nfc().collect()
}

/// Any name, as an id.
pub fn id_from(name: &str) -> String {
    let plain = |character: char| match character {
        'a'..='z' | 'A'..='Z' | '0'..='9' | '.' | '-' => character.to_string(),
        ':' | '_' | ' ' => "-".to_string(),
        other => format!("-{:x}", u32::from(other)),
    };
    let id: String = name.chars().map(plain).collect();
    if id.starts_with(|first: char| first.is_ascii_alphabetic()) { id } else { format!("id-{id}") }
}

/// `count` in the scheme whose first is `1`, `a`, `A`, `i` or `I`.
pub fn counted(count: i64, scheme: char) -> String {
    let numeral = |digit: i64, [one, five, ten]: [&str; 3]| match digit {
        9 => [one, ten].concat(),
        4 => [one, five].concat(),
        _ => five.repeat(digit as usize / 5) + &one.repeat(digit as usize % 5),
    };
    let text = match (scheme.to_ascii_lowercase(), count) {
        ('a', 1..=26) => char::from(b'a' + count as u8 - 1).to_string(),
        ('i', 1..=999) => {
            numeral(count / 100, ["c", "d", "m"])
                + &numeral(count / 10 % 10, ["x", "l", "c"])
                + &numeral(count % 10, ["i", "v", "x"])
        }
        _ => count.to_string(),
    };
    if scheme.is_uppercase() { text.to_uppercase() } else { text }
}

/// Blocks where only running text can stand, as in a table's cell.
pub fn flattened(blocks: Vec<Block>) -> Vec<Inline> {
    let mut text = Text::default();
    for mut block in blocks {
        text.push(Inline::Space);
        match block.kind {
            BlockKind::Display(rows) => rows.into_iter().for_each(|row| {
                text.extend(
                    [
                        vec![Inline::Space, Inline::Formula(row.formula)],
                        Inline::words(&row.punctuation),
                        vec![Inline::Space],
                        row.label,
                    ]
                    .concat(),
                );
            }),
            BlockKind::List(items) | BlockKind::Bibliography(items) => items.into_iter().for_each(|item| {
                text.extend([vec![Inline::Space], item.label, vec![Inline::Space], flattened(item.blocks)].concat());
            }),
            BlockKind::Code { text: code, .. } => text.add(&code, Style { code: true, ..Style::default() }),
            BlockKind::Gap(gap) => text.push(Inline::Gap(gap)),
            BlockKind::PageBreak(page) => text.push(Inline::PageBreak(page)),
            _ => {
                if let BlockKind::Figure(figure) = &mut block.kind {
                    let name = figure.alternative_text();
                    figure.description = figure.further_description().cloned();
                    text.push(Inline::Picture(Picture { image: figure.image.clone(), place: None, name }.into()));
                }
                for content in block.own_content_mut() {
                    text.push(Inline::Space);
                    text.extend(std::mem::take(content));
                }
                text.push(Inline::Space);
                block.kind.children_mut().into_iter().for_each(|blocks| text.extend(flattened(std::mem::take(blocks))));
            }
        }
    }
    text.take()
}

/// Makes a document sound whatever was typed: ids unique, links that lead somewhere, and levels without a jump.
pub fn settle(document: &mut Document) {
    let (mut ids, mut open) = (HashSet::new(), Vec::new());
    document.change_blocks(&mut |block| {
        block.ids_mut().into_iter().for_each(|id| drop(id.take_if(|id| !ids.insert(id.clone()))));
        if let BlockKind::Heading { level, .. } = &mut block.kind {
            open.retain(|outer| *outer < *level);
            open.push(*level);
            *level = open.len().min(6) as u8;
        }
    });
    keep_links(document, &ids);
}

/// Makes plain text of the links that lead to none of `ids`.
pub(crate) fn keep_links(document: &mut Document, ids: &HashSet<String>) {
    document.change_blocks(&mut |block| {
        for content in block.own_content_mut() {
            if content.iter().any(|inline| matches!(inline, Inline::Link { .. } | Inline::NoteMark { .. })) {
                *content = unlinked(std::mem::take(content), Some(ids));
            }
        }
    });
}

/// Keeps only the links to `ids`, and none inside another.
fn unlinked(content: Vec<Inline>, ids: Option<&HashSet<String>>) -> Vec<Inline> {
    let is_known = |target: &String| ids.is_some_and(|ids| ids.contains(target));
    let mut done = Vec::with_capacity(content.len());
    for inline in content {
        match inline {
            Inline::Link { target, content } if is_known(&target) && !content.is_empty() => {
                done.push(Inline::Link { target, content: unlinked(content, None) })
            }
            Inline::Link { content, .. } => done.extend(unlinked(content, ids)),
            Inline::NoteMark { target, mark } => done.push(Inline::NoteMark { target: target.filter(is_known), mark }),
            other => done.push(other),
        }
    }
    done
}

/// A first heading that outranks all the others is the title.
pub fn find_title(blocks: &mut [Block]) {
    let level = |block: &Block| if let BlockKind::Heading { level, .. } = block.kind { Some(level) } else { None };
    let start = blocks.iter().take_while(|block| matches!(block.kind, BlockKind::PageBreak(_))).count();
    if let Some((first, rest)) = blocks[start..].split_first_mut()
        && let BlockKind::Heading { level: 1, content } = &mut first.kind
        && !rest.iter().any(|block| level(block) == Some(1))
    {
        first.kind = BlockKind::Title(std::mem::take(content));
    }
}
