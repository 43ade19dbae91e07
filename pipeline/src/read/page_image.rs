//! A page as a picture.

use std::ops::Range;

use anyhow::Result;
use image::codecs::jpeg::JpegEncoder;
use mathlift_decode::Raster;
use mathlift_scan::Plane;

/// Taken for an image that states no resolution, or one that no paper would have.
const USUAL_DPI: f32 = 300.0;
/// The longer side of anything from a snipped formula to a sheet of A2.
const PAPER_INCHES: Range<f32> = 0.2..24.0;
const PREVIEW_QUALITY: u8 = 80;

pub struct PageImage {
    pub plane: Plane,
    pub pixels_per_point: f32,
    /// Some of the page could not be decoded.
    pub is_incomplete: bool,
}

impl PageImage {
    /// A page of an image file, with the resolution that the file states.
    pub fn of(raster: Raster) -> PageImage {
        let (dpi, darkness) = (raster.layout.dpi_across, raster.into_darkness());
        let plane =
            Plane { width: darkness.width() as usize, height: darkness.height() as usize, pixels: darkness.into_raw() };
        let is_paper = |dpi: &f32| PAPER_INCHES.contains(&(plane.width.max(plane.height) as f32 / dpi));
        PageImage { pixels_per_point: dpi.filter(is_paper).unwrap_or(USUAL_DPI) / 72.0, plane, is_incomplete: false }
    }

    /// For a person to look at: a JPEG whose longer side has at most so many pixels.
    pub fn preview(&self, longest: usize) -> Result<Vec<u8>> {
        let Plane { width, height, .. } = self.plane;
        let [width, height] = [width, height].map(|side| (side * longest / width.max(height).max(longest)).max(1));
        let light: Vec<u8> =
            self.plane.resampled(self.plane.extent(), width, height).pixels.iter().map(|ink| 255 - ink).collect();
        let mut bytes = Vec::new();
        JpegEncoder::new_with_quality(&mut bytes, PREVIEW_QUALITY).encode(
            &light,
            width as u32,
            height as u32,
            image::ExtendedColorType::L8,
        )?;
        Ok(bytes)
    }
}
