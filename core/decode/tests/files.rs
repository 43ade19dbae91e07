//! Each file shows two rows of eight pixels, of which the first of each row is black.

use mathlift_decode::{Format, decode, pages};

const DARKNESS: [u8; 16] = [255, 0, 0, 0, 0, 0, 0, 0, 255, 0, 0, 0, 0, 0, 0, 0];

// Tags.
const SUBFILE: u16 = 254;
const BITS: u16 = 258;
const COLOURS: u16 = 262;
const FILL_ORDER: u16 = 266;
const SAMPLES: u16 = 277;
const PLANES: u16 = 284;
const PALETTE: u16 = 320;
const TILE_WIDTH: u16 = 322;
const TILE_LENGTH: u16 = 323;
const EXTRA_SAMPLES: u16 = 338;

/// Its tags, and its strips.
type TiffImage<'a> = (&'a [(u16, &'a [u16])], &'a [&'a [u8]]);

fn tiff(images: &[TiffImage]) -> Vec<u8> {
    let (mut file, mut link) = (b"MM\0*\0\0\0\0".to_vec(), 4);
    for (own, strips) in images {
        let mut tags = vec![(256, vec![8]), (257, vec![2]), (273, vec![]), (278, vec![2]), (279, vec![])];
        for strip in *strips {
            tags[2].1.push(file.len() as u16);
            tags[4].1.push(strip.len() as u16);
            file.extend(*strip);
        }
        tags.extend(own.iter().map(|(tag, values)| (*tag, values.to_vec())));
        if own.iter().any(|(tag, _)| *tag == TILE_WIDTH) {
            (tags[2].0, tags[4].0) = (324, 325);
        }
        tags.sort();
        let mut directory = (tags.len() as u16).to_be_bytes().to_vec();
        for (tag, values) in tags {
            let mut bytes: Vec<u8> = values.iter().flat_map(|value| value.to_be_bytes()).collect();
            if bytes.len() > 4 {
                let place = (file.len() as u32).to_be_bytes();
                file.append(&mut bytes);
                bytes = place.to_vec();
            }
            bytes.resize(4, 0);
            directory.extend([&tag.to_be_bytes()[..], &[0, 3, 0, 0, 0, values.len() as u8], &bytes].concat());
        }
        let place = (file.len() as u32).to_be_bytes();
        file[link..link + 4].copy_from_slice(&place);
        file.extend(directory);
        link = file.len();
        file.extend([0; 4]);
    }
    file
}

/// The darkness of each page.
fn shown(bytes: &[u8]) -> Result<Vec<Vec<u8>>, String> {
    let (file, format) = (tempfile::NamedTempFile::new().unwrap(), Format::of(bytes).unwrap());
    std::fs::write(&file, bytes).unwrap();
    let page = |index| Ok(decode(file.path(), format, index)?.into_darkness().into_raw());
    pages(file.path(), format).and_then(|all| all.into_iter().map(page).collect()).map_err(|error| error.to_string())
}

#[test]
fn every_arrangement_of_a_tiff_shows_the_same() {
    let light = DARKNESS.map(|ink| 255 - ink);
    let with_alpha = DARKNESS.map(|ink| [0, ink]).concat();
    let grey: TiffImage = (&[(BITS, &[8]), (COLOURS, &[1])], &[&light]);
    let thumbnail: TiffImage = (&[(SUBFILE, &[1]), (BITS, &[8]), (COLOURS, &[1])], &[&[9; 16]]);
    let files: [(&str, &[TiffImage]); 6] = [
        ("reversed bits", &[(&[(BITS, &[1]), (COLOURS, &[0]), (FILL_ORDER, &[2])], &[&[1, 1]])]),
        ("palette", &[(&[(BITS, &[1]), (COLOURS, &[3]), (PALETTE, &[!0, 0, !0, 0, !0, 0])], &[&[0x80, 0x80]])]),
        (
            "planes",
            &[(&[(BITS, &[8, 8, 8]), (COLOURS, &[2]), (SAMPLES, &[3]), (PLANES, &[2])], &[&light, &light, &light])],
        ),
        ("alpha", &[(&[(BITS, &[8, 8]), (COLOURS, &[1]), (SAMPLES, &[2]), (EXTRA_SAMPLES, &[2])], &[&with_alpha])]),
        ("thumbnail last", &[grey, thumbnail]),
        ("thumbnail first", &[thumbnail, grey]),
    ];
    for (name, images) in files {
        assert_eq!(shown(&tiff(images)), Ok(vec![DARKNESS.to_vec()]), "{name}");
    }
}

#[test]
fn planes_in_padded_tiles_are_refused_and_not_garbled() {
    let tags: &[(u16, &[u16])] = &[
        (BITS, &[8, 8, 8]),
        (COLOURS, &[2]),
        (SAMPLES, &[3]),
        (PLANES, &[2]),
        (TILE_WIDTH, &[16]),
        (TILE_LENGTH, &[16]),
    ];
    assert!(shown(&tiff(&[(tags, &[&[0; 256][..]; 3])])).unwrap_err().contains("both planes and tiles"));
}

#[test]
fn a_bitmap_and_a_gif_are_read_and_an_animation_is_refused() {
    assert_eq!(shown(b"P4 8 2\n\x80\x80"), Ok(vec![DARKNESS.to_vec()]));
    let gif = |frames: usize| {
        let (mut bytes, light) = (Vec::new(), DARKNESS.map(|ink| [255 - ink; 3]).concat());
        let mut encoder = image::codecs::gif::GifEncoder::new(&mut bytes);
        (0..frames).for_each(|_| encoder.encode(&light, 8, 2, image::ExtendedColorType::Rgb8).unwrap());
        drop(encoder);
        bytes
    };
    assert_eq!(shown(&gif(1)), Ok(vec![DARKNESS.to_vec()]));
    assert!(shown(&gif(2)).unwrap_err().contains("animation"));
}

#[test]
fn an_indirect_djvu_says_what_to_do() {
    assert!(shown(b"AT&TFORM\0\0\0\x10DJVMDIRM\0\0\0\x03\x01\0\x02\0").unwrap_err().contains("djvmcvt -b"));
}

#[test]
fn several_bitmaps_in_one_file_are_refused() {
    assert!(shown(b"P4 8 2\n\x80\x80P4 8 2\n\x80\x80").unwrap_err().contains("several images"));
}
