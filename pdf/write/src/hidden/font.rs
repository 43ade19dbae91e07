//! The fonts of the hidden text: one blank program and one set of codes, under several heights.

use std::collections::{BTreeMap, HashMap};
use std::fmt::Write;

use lopdf::{Dictionary, Object, ObjectId, Stream, dictionary};

use super::program::{self, GLYPH_WIDTH, SPACE_WIDTH};
use crate::book::Book;
use crate::objects::{deflated, text};

/// The most characters that MuPDF takes from one glyph, even if each needs two UTF-16 units.
pub const LONGEST_GROUP: usize = 4;

const NAME: &str = "MathliftHidden";
/// ASCII characters are their own codes. The rest are numbered from here as they come.
const FIRST_FREE_CODE: u16 = 128;
/// Groups stop here, to leave codes for single characters.
const MOST_WITH_GROUPS: usize = 40_000;
/// In ems. Poppler disbelieves a font that is taller.
const TALLEST: f64 = 2.5;

#[derive(Default)]
pub struct HiddenFonts {
    codes: HashMap<String, u16>,
    /// By ascent and descent, in tenths of an em.
    variants: BTreeMap<(u8, u8), ObjectId>,
}

impl HiddenFonts {
    /// A resource name and a font, for text that reaches so many ems above and below its baseline.
    pub fn with_extent(&mut self, ascent: f64, descent: f64, pdf: &mut lopdf::Document) -> (String, ObjectId) {
        let tenths = |ems: f64| match ems.clamp(0.0, TALLEST) {
            ems if ems > 1.0 => (ems * 2.0).round() as u8 * 5,
            ems => (ems * 10.0).round() as u8,
        };
        let extent = (tenths(ascent), tenths(descent));
        (format!("ml{}.{}", extent.0, extent.1), *self.variants.entry(extent).or_insert_with(|| pdf.new_object_id()))
    }

    /// A code for each `group` characters of the word.
    pub fn codes(&mut self, word: &str, group: usize) -> Vec<u16> {
        let characters: Vec<char> = word.chars().collect();
        let group = if self.codes.len() < MOST_WITH_GROUPS { group } else { 1 };
        let code = |characters: &[char]| match characters {
            [single] if single.is_ascii() => *single as u16,
            _ => match u16::try_from(usize::from(FIRST_FREE_CODE) + self.codes.len()) {
                Ok(next) => *self.codes.entry(characters.iter().collect()).or_insert(next),
                Err(_) => self.codes.get(&String::from_iter(characters)).copied().unwrap_or(u16::from(b'?')),
            },
        };
        characters.chunks(group).map(code).collect()
    }

    pub fn save(self, book: &mut Book) {
        if self.variants.is_empty() {
            return;
        }
        let glyph = |code: usize| if code == usize::from(b' ') { program::SPACE } else { program::BLANK };
        let glyphs: Vec<u8> =
            (0..usize::from(FIRST_FREE_CODE) + self.codes.len()).map(glyph).flat_map(u16::to_be_bytes).collect();
        let glyphs = book.pdf.add_object(deflated(Dictionary::new(), glyphs));
        let ascii = (b' '..=b'~').map(|code| (u32::from(code), char::from(code).to_string()));
        let meanings = ascii.chain(self.codes.into_iter().map(|(meaning, code)| (code.into(), meaning))).collect();
        let meanings = book.pdf.add_object(unicode_map(&meanings, 2));
        let bytes = program::truetype();
        let program = book.pdf.add_object(deflated(dictionary! { "Length1" => bytes.len() as i64 }, bytes));

        let thousandths = |ems: f64| Object::Integer((ems * 1000.0) as i64);
        for ((ascent, descent), id) in self.variants {
            // Readers take a zero for "not given".
            let (ascent, descent) = ((i32::from(ascent) * 100).max(10), -(i32::from(descent) * 100).max(10));
            let descriptor = book.pdf.add_object(dictionary! {
                "Type" => "FontDescriptor",
                "FontName" => NAME,
                "Flags" => 4,
                "ItalicAngle" => 0,
                "StemV" => 80,
                "CapHeight" => 700,
                "FontFile2" => program,
                "FontBBox" => vec![0.into(), descent.into(), thousandths(GLYPH_WIDTH), ascent.into()],
                "Ascent" => ascent,
                "Descent" => descent,
            });
            let descendant = book.pdf.add_object(dictionary! {
                "Type" => "Font",
                "Subtype" => "CIDFontType2",
                "BaseFont" => NAME,
                "CIDSystemInfo" => dictionary! { "Registry" => text("Adobe"), "Ordering" => text("Identity"), "Supplement" => 0 },
                "DW" => thousandths(GLYPH_WIDTH),
                "W" => vec![b' '.into(), vec![thousandths(SPACE_WIDTH)].into()],
                "CIDToGIDMap" => glyphs,
                "FontDescriptor" => descriptor,
            });
            let font = dictionary! {
                "Type" => "Font",
                "Subtype" => "Type0",
                "BaseFont" => NAME,
                "Encoding" => "Identity-H",
                "ToUnicode" => meanings,
                "DescendantFonts" => vec![descendant.into()],
            };
            book.pdf.set_object(id, font);
        }
    }
}

/// A `ToUnicode` stream for codes of so many bytes.
pub fn unicode_map(meanings: &BTreeMap<u32, String>, code_bytes: usize) -> Stream {
    const MOST_IN_A_BLOCK: usize = 100;
    let digits = 2 * code_bytes;
    let mut map = format!(
        "/CIDInit /ProcSet findresource begin\n12 dict begin\nbegincmap\n\
         /CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def\n\
         /CMapName /Adobe-Identity-UCS def\n/CMapType 2 def\n\
         1 begincodespacerange\n<{}> <{}>\nendcodespacerange\n",
        "0".repeat(digits),
        "F".repeat(digits),
    );
    for block in meanings.iter().collect::<Vec<_>>().chunks(MOST_IN_A_BLOCK) {
        let _ = writeln!(map, "{} beginbfchar", block.len());
        for (code, meaning) in block {
            let units: String = meaning.encode_utf16().map(|unit| format!("{unit:04X}")).collect();
            let _ = writeln!(map, "<{code:0digits$X}> <{units}>");
        }
        map += "endbfchar\n";
    }
    deflated(Dictionary::new(), map + "endcmap\nCMapName currentdict /CMap defineresource pop\nend\nend\n")
}
