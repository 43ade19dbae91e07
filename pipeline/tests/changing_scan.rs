//! A scan that is replaced while it is in use.

use std::path::PathBuf;

use image::{GrayImage, Luma};
use mathlift_pipeline::{Format, Input, Output, Progress, ReadSettings};

/// Replaces the file when the work is under way.
struct Meddler(PathBuf);

impl Progress for Meddler {
    fn start(&self, _: &str, _: u64) {
        GrayImage::from_pixel(300, 200, Luma([255])).save(&self.0).unwrap();
    }

    fn advance(&self, _: u64) {}
}

#[test]
fn it_is_noticed_in_reading_and_in_writing() {
    let (folder, settings) = (tempfile::tempdir().unwrap(), ReadSettings::default());
    let scan = Meddler(folder.path().join("scan.png"));
    let read = |progress: &dyn Progress| {
        GrayImage::from_pixel(200, 300, Luma([255])).save(&scan.0).unwrap();
        Input::open(std::slice::from_ref(&scan.0), &settings)?.read(&settings, folder.path(), progress)
    };
    assert!(read(&scan).err().unwrap().message.ends_with("scan.png changed while it was being read"));

    let (document, output) = (read(&()).unwrap().document, Output::create(folder.path(), Default::default()).unwrap());
    let refusal = output.write(&Format::named("pdf").unwrap(), &document, "scan", &scan).err().unwrap();
    assert!(refusal.message.ends_with("or has changed") && !folder.path().join("scan.searchable.pdf").exists());
}
