//! An ICC profile for sRGB. Its numbers are rounded as Little CMS rounds them: Poppler draws through
//! the output intent, and with any other rounding some pixels change by one level.

// Signed numbers with 16 bits after the point. The colours are in XYZ, adapted to D50.
const D50: [i32; 3] = [0xf6d6, 0x1_0000, 0xd32d];
const RED: [i32; 3] = [0x6fa0, 0x38f5, 0x0390];
const GREEN: [i32; 3] = [0x6297, 0xb787, 0x18d9];
const BLUE: [i32; 3] = [0x249f, 0x0f84, 0xb6c3];
const FROM_D65: [i32; 9] = [0x1_0c42, 0x05de, -0x0cdb, 0x0793, 0xfd90, -0x045f, -0x025e, 0x03dc, 0xc06e];
/// The kind of curve, 3; then 2.4, 1/1.055, 0.055/1.055, 1/12.92 and 0.04045.
const CURVE: [i32; 6] = [3 << 16, 0x2_6666, 0xf2a7, 0x0d59, 0x13d0, 0x0a5b];

const HEADER_LENGTH: usize = 128;

pub fn profile() -> Vec<u8> {
    let tags = [
        (b"desc", english("sRGB")),
        (b"cprt", english("No copyright")),
        (b"wtpt", typed(b"XYZ ", &D50)),
        (b"chad", typed(b"sf32", &FROM_D65)),
        (b"rXYZ", typed(b"XYZ ", &RED)),
        (b"gXYZ", typed(b"XYZ ", &GREEN)),
        (b"bXYZ", typed(b"XYZ ", &BLUE)),
        (b"rTRC", typed(b"para", &CURVE)),
        (b"gTRC", typed(b"para", &CURVE)),
        (b"bTRC", typed(b"para", &CURVE)),
    ];
    let (mut table, mut data) = (numbers(&[tags.len() as i32]), Vec::new());
    let start = HEADER_LENGTH + table.len() + 12 * tags.len();
    for (name, content) in tags {
        table.extend(name);
        table.extend(numbers(&[(start + data.len()) as i32, content.len() as i32]));
        data.extend(content);
        data.resize(data.len().next_multiple_of(4), 0);
    }
    // Its length, version 4.3, its kind, the first day of 2026, and the light that it is seen in.
    let mut header = numbers(&[(start + data.len()) as i32, 0, 0x0430_0000]);
    header.extend(b"mntrRGB XYZ \x07\xea\0\x01\0\x01\0\0\0\0\0\0acsp");
    header.resize(68, 0);
    header.extend(numbers(&D50));
    header.resize(HEADER_LENGTH, 0);
    [header, table, data].concat()
}

fn numbers(values: &[i32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_be_bytes()).collect()
}

fn typed(kind: &[u8; 4], values: &[i32]) -> Vec<u8> {
    [&kind[..], &[0; 4], &numbers(values)].concat()
}

/// A list of one translation: its record's length, language, text length and offset, then the text.
fn english(text: &str) -> Vec<u8> {
    let units: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
    [typed(b"mluc", &[1, 12, i32::from_be_bytes(*b"enUS"), units.len() as i32, 28]), units].concat()
}
