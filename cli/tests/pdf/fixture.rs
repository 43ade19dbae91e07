//! Scanned PDFs of the specimen, as other programs make them.

use std::path::{Path, PathBuf};

use kurbo::Affine;
use lopdf::{Dictionary, Object, ObjectId, Stream, dictionary};
use mathlift_document::{Document, Rect};

use crate::specimen::{DOTS_PER_INCH, HEIGHT, SPECIMEN, WIDTH, for_each_reading};

/// How the paper lay.
#[derive(Clone, Copy, Default)]
pub struct Lie {
    /// Degrees clockwise, in the picture.
    pub turn: f64,
    /// The page's `Rotate`.
    pub rotate: i32,
    pub is_cropped: bool,
}

pub struct Scan {
    pub pdf: lopdf::Document,
    pub pages: Vec<ObjectId>,
    pub document: Document,
}

/// The size and rows of a PBM file, in which 1 is black.
fn bitmap(path: &Path) -> ([u32; 2], Vec<u8>) {
    let bytes = std::fs::read(path).unwrap();
    let [_, size, rows] = bytes.splitn(3, |&byte| byte == b'\n').collect::<Vec<_>>()[..] else {
        panic!("not a PBM file")
    };
    let (width, height) = str::from_utf8(size).unwrap().split_once(' ').unwrap();
    ([width, height].map(|side| side.parse().unwrap()), rows.to_vec())
}

impl Scan {
    /// `before` and `after` are drawn round the image, and may use Helvetica as `/Old`.
    pub fn new(lie: Lie, before: &str, after: &str) -> Scan {
        let paper = kurbo::Rect::new(0.0, 0.0, WIDTH.into(), HEIGHT.into());
        let turned = |degrees: f64, rect: kurbo::Rect| {
            let extent = Affine::rotate(degrees.to_radians()).transform_rect_bbox(rect);
            (
                Affine::rotate(degrees.to_radians()).then_translate(-extent.origin().to_vec2()),
                extent.with_origin((0.0, 0.0)),
            )
        };
        let (to_picture, picture) = turned(lie.turn, paper);
        let (to_view, view) = turned(lie.rotate.into(), picture);
        let margin = if lie.is_cropped { 50.0 } else { 0.0 };
        let to_page = Affine::FLIP_Y.then_translate((margin, margin + picture.height()).into()) * to_picture;
        let array = |rect: kurbo::Rect| Object::from([rect.x0, rect.y0, rect.x1, rect.y1].map(Object::Real).to_vec());
        let crop = picture + kurbo::Vec2::new(margin, margin);

        let mut pdf = lopdf::Document::with_version("1.4");
        let root = pdf.new_object_id();
        let font = pdf.add_object(dictionary! { "Type" => "Font", "Subtype" => "Type1", "BaseFont" => "Helvetica" });
        let mut pages = Vec::new();
        for path in &SPECIMEN.scans {
            let ([width, height], rows) = bitmap(path);
            let entries = dictionary! {
                "Subtype" => "Image", "Width" => width, "Height" => height, "ColorSpace" => "DeviceGray",
                "BitsPerComponent" => 1, "Decode" => vec![1.into(), 0.into()],
            };
            let image = pdf.add_object(Stream::new(entries, rows));
            let [width, height] = [width, height].map(|dots| f64::from(dots as f32 * 72.0 / DOTS_PER_INCH));
            let placing = (to_page * Affine::new([width, 0.0, 0.0, -height, 0.0, height]))
                .as_coeffs()
                .map(|number| format!("{number:.4}"));
            let content =
                Stream::new(Dictionary::new(), format!("{before} q {} cm /Im Do Q {after}", placing.join(" ")).into());
            let resources =
                dictionary! { "XObject" => dictionary! { "Im" => image }, "Font" => dictionary! { "Old" => font } };
            let page = dictionary! { "Type" => "Page", "Parent" => root, "Contents" => pdf.add_object(content), "Resources" => resources };
            pages.push(pdf.add_object(page));
        }
        let tree = dictionary! {
            "Type" => "Pages", "Count" => pages.len() as i64, "Kids" => pages.iter().map(|&page| page.into()).collect::<Vec<Object>>(),
            "MediaBox" => array(crop.inflate(margin, margin)), "CropBox" => array(crop), "Rotate" => lie.rotate,
        };
        pdf.set_object(root, tree);
        let catalog = pdf.add_object(dictionary! { "Type" => "Catalog", "Pages" => root });
        pdf.trailer.set("Root", catalog);

        let mut document = SPECIMEN.document.clone();
        move_places(&mut document, |_| to_view * to_picture);
        for page in &mut document.pages {
            (page.width, page.height, page.skew) =
                (view.width() as f32, view.height() as f32, lie.turn as f32 + lie.rotate as f32);
        }
        Scan { pdf, pages, document }
    }

    pub fn plain() -> Scan {
        Scan::new(Lie::default(), "", "")
    }

    pub fn page(&mut self, number: usize) -> &mut Dictionary {
        self.pdf.get_dictionary_mut(self.pages[number]).unwrap()
    }

    pub fn catalog(&mut self) -> &mut Dictionary {
        self.pdf.catalog_mut().unwrap()
    }

    pub fn save(&mut self, path: PathBuf) -> PathBuf {
        self.pdf.save(&path).unwrap();
        path
    }
}

/// `moving` is given the number of a place's page.
pub fn move_places(document: &mut Document, moving: impl Fn(usize) -> Affine) {
    for_each_reading(document, &mut |reading| {
        for place in &mut reading.places {
            let Rect { left, top, right, bottom } = place.rect;
            let rect = moving(place.page).transform_rect_bbox(kurbo::Rect::new(
                left.into(),
                top.into(),
                right.into(),
                bottom.into(),
            ));
            place.rect = Rect::new(rect.x0 as f32, rect.y0 as f32, rect.x1 as f32, rect.y1 as f32);
        }
    });
}

/// A document of these pages, with nothing on them.
pub fn blank_document(pages: impl IntoIterator<Item = (usize, usize, f32, f32)>) -> Document {
    let page =
        |(source, index, width, height)| mathlift_document::Page { source, index, width, height, ..Default::default() };
    Document { pages: pages.into_iter().map(page).collect(), ..Document::default() }
}
