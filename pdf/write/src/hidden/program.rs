//! The smallest TrueType font that every reader takes: three glyphs that draw nothing.

// In ems.
pub const GLYPH_WIDTH: f64 = 0.5;
pub const SPACE_WIDTH: f64 = 0.25;

/// Glyph 0 means "missing", and the standards forbid showing it.
pub const BLANK: u16 = 1;
pub const SPACE: u16 = 2;

const EM: i32 = 1000;
const ASCENT: i32 = 750;
const DESCENT: i32 = -250;

pub fn truetype() -> Vec<u8> {
    let [width, space] = [GLYPH_WIDTH, SPACE_WIDTH].map(|ems| (ems * f64::from(EM)) as i32);
    // One contour of two points, at opposite corners of the glyph's box. It encloses nothing,
    // but a reader that measures outlines finds a box.
    let diagonal = [1, 0, DESCENT, width, ASCENT, 1, 0, 0x0101, 0, width, DESCENT, ASCENT - DESCENT];
    let end = diagonal.len() as i32;
    // Every field is given in 16-bit words, and the tables in the order of their names.
    let tables: [(&[u8; 4], &[i32]); 7] = [
        (b"cmap", &[0, 1, 3, 0, 0, 12, 4, 24, 0, 2, 2, 0, 0, 0xffff, 0, 0xffff, 1, 0]),
        (b"glyf", &diagonal),
        (
            b"head",
            &[
                1, 0, 1, 0, 0, 0, 0x5f0f, 0x3cf5, 3, EM, 0, 0, 0, 0, 0, 0, 0, 0, 0, DESCENT, width, ASCENT, 0, 8, 2, 0,
                0,
            ],
        ),
        (b"hhea", &[1, 0, ASCENT, DESCENT, 0, width, 0, 0, width, 1, 0, 0, 0, 0, 0, 0, 0, 3]),
        (b"hmtx", &[width, 0, width, 0, space, 0]),
        (b"loca", &[0, 0, end, end]),
        (b"maxp", &[1, 0, 3, 2, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0]),
    ];
    let mut directory = words(&[1, 0, tables.len() as i32, 64, 2, 48]);
    let mut bodies = Vec::new();
    let start = directory.len() + 16 * tables.len();
    for (name, fields) in tables {
        let mut body = words(fields);
        let length = body.len();
        body.resize(length.next_multiple_of(4), 0);
        directory.extend(name);
        directory
            .extend([checksum(&body), (start + bodies.len()) as u32, length as u32].map(u32::to_be_bytes).concat());
        bodies.extend(body);
    }
    [directory, bodies].concat()
}

fn words(fields: &[i32]) -> Vec<u8> {
    fields.iter().flat_map(|&field| (field as u16).to_be_bytes()).collect()
}

fn checksum(bytes: &[u8]) -> u32 {
    bytes.as_chunks().0.iter().fold(0, |sum, word| sum.wrapping_add(u32::from_be_bytes(*word)))
}
