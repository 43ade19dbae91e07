//! The folder of pictures beside a TeX or Markdown file.

use std::path::Path;

use mathlift_document::Image;

pub struct Figures<'a> {
    folder: String,
    images: Vec<(String, &'a Image)>,
}

impl<'a> Figures<'a> {
    pub fn beside(stem: &str) -> Figures<'a> {
        // The name is read as part of the document, so it gets only plain characters.
        let plain = |character: char| match character {
            _ if character.is_ascii_alphanumeric() || "-_".contains(character) => character.to_string(),
            _ => format!("+{:x}", u32::from(character)),
        };
        Figures { folder: stem.chars().map(plain).collect::<String>() + "-figures", images: Vec::new() }
    }

    /// The path by which the document names the picture.
    pub fn add(&mut self, image: &'a Image) -> String {
        let path = format!("{}/{}.{}", self.folder, self.images.len() + 1, image.format.extension());
        self.images.push((path.clone(), image));
        path
    }

    pub fn write(&self, into: &Path) -> std::io::Result<()> {
        for (path, image) in &self.images {
            std::fs::create_dir_all(into.join(&self.folder))?;
            std::fs::write(into.join(path), &image.bytes)?;
        }
        Ok(())
    }
}
