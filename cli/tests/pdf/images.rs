//! Pages made from image files.

use std::fs;
use std::path::Path;

use crate::fixture::blank_document;
use crate::inspect::{Node, images, load};
use crate::specimen::SPECIMEN;
use crate::tools::{bytes, convert, folder, text};

/// ImageMagick's options for a piece of a page that has no symmetry, and whose rows are no whole number of bytes.
const PIECE: &str = "-crop 403x300+100+150 +repage";
const GREY: &str = "-blur 0x1 -depth 8";
const COLOUR: &str = "-blur 0x1 -colorspace sRGB -fill red -tint 60 -depth 8";

fn as_ppm(image: &Path) -> Vec<u8> {
    bytes("convert {} -auto-orient -background white -alpha remove -strip -depth 8 ppm:-", &[image])
}

#[test]
fn every_kind_of_image_keeps_its_pixels() {
    let kinds = [
        ("bilevel.png", "", "CCITTFaxDecode"),
        ("bilevel-in-bytes.png", "-define png:bit-depth=8 -define png:color-type=0", "CCITTFaxDecode"),
        ("grey.png", GREY, "FlateDecode"),
        ("colour.png", &format!("{COLOUR} -define png:color-type=2"), "FlateDecode"),
        ("palette.png", &format!("{COLOUR} -colors 12 -define png:color-type=3"), "FlateDecode"),
        ("interlaced.png", &format!("{GREY} -interlace PNG"), "FlateDecode"),
        ("transparent.png", &format!("{GREY} -transparent white -define png:color-type=4"), "FlateDecode"),
        ("raw.tif", "-compress None", "CCITTFaxDecode"),
        ("group4.tif", "-compress Group4", "CCITTFaxDecode"),
        ("group4-strips.tif", "-compress Group4 -define tiff:rows-per-strip=16", "CCITTFaxDecode"),
        ("group4-reversed.tif", "-compress Group4 -define tiff:fill-order=lsb", "CCITTFaxDecode"),
        ("group4-negative.tif", "-compress Group4 -define quantum:polarity=min-is-black", "CCITTFaxDecode"),
        ("group3.tif", "-compress Fax -define tiff:rows-per-strip=16", "CCITTFaxDecode"),
        ("grey.tif", &format!("{GREY} -compress LZW"), "FlateDecode"),
        ("colour.tif", &format!("{COLOUR} -type TrueColor -compress Zip"), "FlateDecode"),
    ];
    let folder = folder("images");
    for (name, options, filter) in kinds {
        let image = folder.join(name);
        bytes(format!("convert {{}} {PIECE} {options}").trim(), &[&SPECIMEN.scans[0], &image]);
        let converted = convert(name, &blank_document([(0, 0, 145.08, 108.0)]), &[&image], "");
        assert_eq!(converted.notes, "");
        assert_eq!(Node::page(&load(&converted.pdf), 0).at("Resources/XObject/Scan/Filter").text(), filter, "{name}");
        bytes("pdfimages -png", &[&converted.pdf, &image]);
        assert!(as_ppm(&folder.join(format!("{name}-000.png"))) == as_ppm(&image), "{name} has changed");
        assert!(text("pdfinfo", &[&converted.pdf]).contains("145.08 x 108 pts"));
    }
}

#[test]
fn jpeg_and_group_4_pass_through_as_they_are() {
    let folder = folder("passing");
    let (jpeg, tiff) = (folder.join("page.jpg"), folder.join("pages.tif"));
    bytes(&format!("convert {{}} {PIECE} {COLOUR}"), &[&SPECIMEN.scans[0], &jpeg]);
    let [first, second, third, _] = &SPECIMEN.scans[..] else { panic!() };
    bytes("convert {} {} {} -compress Group4 -define tiff:rows-per-strip=9999 {}", &[first, second, third, &tiff]);
    let document = blank_document([(0, 0, 145.0, 108.0), (1, 1, 420.0, 595.0)]);
    let converted = convert("book", &document, &[&jpeg, &tiff], "").pdf;

    let pdf = load(&converted);
    let [photograph, fax] = images(&pdf)[..] else { panic!("not two images") };
    assert!(*photograph == fs::read(jpeg).unwrap());
    assert!(fs::read(tiff).unwrap().windows(fax.len()).any(|part| part == &fax[..]));
    bytes("pdfimages -f 2 -png", &[&converted, &folder.join("out")]);
    assert!(as_ppm(&folder.join("out-000.png")) == as_ppm(second));
}

#[test]
fn an_image_is_turned_as_its_file_asks() {
    let folder = folder("orientations");
    for orientation in
        ["TopLeft", "TopRight", "BottomRight", "BottomLeft", "LeftTop", "RightTop", "RightBottom", "LeftBottom"]
    {
        let (image, drawn) = (folder.join(format!("{orientation}.tif")), folder.join("drawn.ppm"));
        bytes(&format!("convert {{}} {PIECE} -orient {orientation}"), &[&SPECIMEN.scans[0], &image]);
        let (width, height) = if orientation.starts_with(['T', 'B']) { (403.0, 300.0) } else { (300.0, 403.0) };
        let converted = convert(orientation, &blank_document([(0, 0, width, height)]), &[&image], "");
        bytes("mutool draw -q -o {} {}", &[&drawn, &converted.pdf]);
        assert!(as_ppm(&drawn) == as_ppm(&image), "{orientation}");
    }
}

#[test]
fn an_image_that_cannot_be_read_leaves_a_blank_page_and_a_note() {
    let image = folder("torn").join("torn.png");
    fs::write(&image, &bytes("convert {} png:-", &[&SPECIMEN.scans[0]])[..300]).unwrap();
    let converted = convert("torn", &blank_document([(0, 0, 420.0, 595.0)]), &[&image], "");
    assert!(converted.notes.contains("torn.png is blank, because its image cannot be read"), "{}", converted.notes);
    bytes("qpdf --check", &[&converted.pdf]);
}
