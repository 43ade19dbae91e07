//! Handwriting, from a pen's file or from an image. Only a build with the feature `handwriting` can read it.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use mathlift_document::{BlockKind, Diagnostic, DisplayRow, Formula, Gap, Math, Place, Reading, Rect};
use mathlift_ink::stroke::Stroke;
use mathlift_ink::{InkError, InkSheet, Origin, Reader, Traced, inkml};
use mathlift_scan::Plane;

use super::kind::Kind;
use super::page_image::PageImage;
use super::recorded::rounded;

#[cfg(feature = "handwriting")]
pub fn reader() -> Result<&'static Reader> {
    use mathlift_ink_weights::{PRIOR, READER};
    static LOADED: std::sync::LazyLock<Result<Reader, InkError>> =
        std::sync::LazyLock::new(|| Reader::load(READER, PRIOR));
    LOADED.as_ref().map_err(|error| anyhow::anyhow!("{error}"))
}

#[cfg(not(feature = "handwriting"))]
pub fn reader() -> Result<&'static Reader> {
    anyhow::bail!(Diagnostic::hinted(
        "this build cannot read handwriting, because that model is for non-commercial use only (CC BY-NC-SA 3.0)",
        "to build with it, run this in mathlift's source folder: cargo install --locked --path cli --features handwriting"
    ))
}

pub fn sheet(path: &Path) -> Result<InkSheet> {
    ensure!(path.metadata()?.len() <= inkml::LARGEST_FILE, InkError::TooLarge);
    Ok(inkml::read(&std::fs::read(path)?).map_err(explained)?)
}

fn explained(error: InkError) -> Diagnostic {
    match error {
        InkError::TooMany { .. } => Diagnostic::hinted(error.to_string(), "give fewer formulas at a time"),
        _ => Diagnostic::new(error.to_string()),
    }
}

/// The readings of one formula, likeliest first, each with its chance. There are none if there is nothing to read.
pub fn read_strokes(strokes: &[Vec<[f64; 2]>]) -> Result<Vec<(Math, f32)>, Diagnostic> {
    let reader = reader()?;
    let sheet = match InkSheet::of(strokes) {
        Err(InkError::Empty | InkError::OnlyDots) => return Ok(Vec::new()),
        sheet => sheet.map_err(explained)?,
    };
    let mut candidates = reader.read_formula(&sheet.strokes, Origin::Pen).map_err(explained)?.candidates;
    candidates.retain(|(math, _)| !math.any(&|part| *part == Math::Gap));
    Ok(candidates)
}

/// The strokes on one page.
pub struct Handwriting {
    traced: Traced,
    origin: Origin,
    points_per_unit: f32,
    pub is_incomplete: bool,
}

impl Handwriting {
    pub fn of_pen(sheet: &InkSheet) -> Handwriting {
        let traced = Traced { strokes: sheet.strokes.clone(), unsure: Vec::new(), illegible: None };
        Handwriting { traced, origin: Origin::Pen, points_per_unit: 1.0, is_incomplete: false }
    }

    pub fn of_image(PageImage { plane, pixels_per_point, is_incomplete }: PageImage) -> Result<Handwriting> {
        let traced = mathlift_ink::strokes_in(plane).map_err(explained)?;
        Ok(Handwriting { traced, origin: Origin::Image, points_per_unit: 1.0 / pixels_per_point, is_incomplete })
    }

    pub fn strokes(&self) -> &[Stroke] {
        &self.traced.strokes
    }

    /// Only the strokes in a region of the page.
    pub fn within(&self, region: Rect) -> Handwriting {
        let mut strokes = self.traced.strokes.clone();
        strokes.retain(|stroke| region.holds_centre_of(stroke.rect().scaled(self.points_per_unit)));
        Handwriting { traced: Traced { strokes, unsure: self.traced.unsure.clone(), illegible: None }, ..*self }
    }

    /// A display for each line, or for all of it. `page` is the page's place in the document.
    pub fn displays(&self, page: usize, is_one_formula: bool) -> Result<Vec<BlockKind>> {
        let (reader, strokes) = (reader()?, &self.traced.strokes);
        let lines = if is_one_formula {
            vec![reader.read_formula(strokes, self.origin).map_err(explained)?]
        } else {
            reader.read_lines(strokes, self.origin).map_err(explained)?
        };
        let place = |rect: Rect| Place { page, rect: rounded(rect.scaled(self.points_per_unit)) };
        let display = |mut line: mathlift_ink::InkReading| {
            line.depend_on(self.traced.certainty(line.rect));
            let reading =
                Reading { places: vec![place(line.rect)], doubt: line.doubt().map(Box::new), overrides: None };
            let formula = Formula { math: line.candidates.swap_remove(0).0, reading };
            BlockKind::Display(vec![DisplayRow { id: None, formula, punctuation: String::new(), label: Vec::new() }])
        };
        let gap = |rect: Rect| {
            BlockKind::Gap(Gap {
                reason: "some writing on this page is too faint to read".into(),
                place: Some(place(rect)),
            })
        };
        Ok(lines.into_iter().map(display).chain(self.traced.illegible.map(gap)).collect())
    }
}

/// For a format that shows the source's pages: the file itself, or a picture of its strokes that is put into `folder`.
pub fn showable(path: &Path, folder: &Path) -> Result<PathBuf> {
    if !matches!(Kind::of(path), Ok(Kind::Ink)) {
        return Ok(path.into());
    }
    // The document has a gap for ink that cannot be read.
    let plane = sheet(path).map_or(Plane::blank(1, 1), |sheet| sheet.picture().0);
    let light: Vec<u8> = plane.pixels.iter().map(|ink| 255 - ink).collect();
    let (file, picture) = tempfile::Builder::new().suffix(".png").tempfile_in(folder)?.keep()?;
    image::save_buffer(&picture, &light, plane.width as u32, plane.height as u32, image::ColorType::L8)?;
    // A PDF takes its date from its sources.
    file.set_modified(path.metadata()?.modified()?)?;
    Ok(picture)
}
