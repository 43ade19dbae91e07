//! Makes training data for the recognition models. See `README.md` beside this crate.

mod algebra;
mod chance;
mod compose;
mod corpus;
mod drawn_signs;
mod evidence;
mod exam;
mod font_files;
mod foundry;
mod handwriting;
mod house_style;
mod invent;
mod lessons;
mod marks;
mod metal_signs;
mod notation;
mod page;
mod press;
mod real_type;
mod ruled;
mod school_books;
mod scripts;
mod set_math;
mod set_prose;
mod sort;
mod specimen;
mod type_case;
mod typeface;
mod wear;

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, Parser};
use fastrand::Rng;
use mathlift_scan::finder::Finder;

use crate::corpus::{Corpus, files_under};
use crate::handwriting::Classroom;
use crate::lessons::{Course, Lesson};
use crate::page::PrintShop;
use crate::specimen::Setup;
use crate::typeface::Typeface;
use crate::wear::Wear;

const PICTURE_PAGES: u32 = 24;

#[derive(Parser)]
enum Task {
    /// Gather all the typefaces in one file.
    TypeCase {
        #[command(flatten)]
        foundries: Foundries,
        file: PathBuf,
    },
    /// Print the classes that the generated pages have.
    Classes,
    /// Print the lexicon: the words that the corpus uses more than once.
    Lexicon { corpus: PathBuf },

    /// Write a generated page as an image, to look at.
    Picture {
        #[command(flatten)]
        sources: Sources,
        image: PathBuf,
    },
    /// Write lessons for the models of print to standard output, without end.
    Print {
        #[command(flatten)]
        sources: Sources,
        #[arg(long)]
        course: Course,
        /// A trained finder, whose real marks are used on some pages.
        #[arg(long)]
        finder: PathBuf,
        /// The share of such pages.
        #[arg(long, default_value_t = 0.15)]
        found: f32,
        /// In each batch.
        #[arg(long)]
        pages: usize,
    },

    /// Read the pictures that `calibrate.py` has made, and print what the model of doubt is told of each.
    Evidence { folder: PathBuf },

    /// Write generated handwriting as an image, to look at.
    InkPicture {
        #[command(flatten)]
        sources: InkSources,
        image: PathBuf,
    },
    /// Read the structure of CROHME's formulas with their symbols given, into a folder of pages to be scored.
    InkArrange { crohme: PathBuf, out: PathBuf },
    /// Write lessons for the handwriting reader to standard output, without end.
    InkReader {
        #[command(flatten)]
        sources: InkSources,
    },
    /// Write lessons for the prior over handwritten formulas to standard output, without end.
    InkPrior {
        #[command(flatten)]
        sources: InkSources,
    },
}

#[derive(Args)]
struct Foundries {
    /// Where each TeX set-up's specimen is kept. Those that are missing are set with pdflatex.
    #[arg(long)]
    specimens: PathBuf,
    /// The folders that the font files of `fonts.txt` are under.
    #[arg(long, default_values = ["/usr/share/fonts", "/usr/share/texlive/texmf-dist/fonts"])]
    fonts: Vec<PathBuf>,
    /// Scanned pages of old books, with their text.
    #[arg(long)]
    books: PathBuf,
    /// Scanned typewritten lines, with their text.
    #[arg(long)]
    typewritten: PathBuf,
}

impl Foundries {
    fn typefaces(&self) -> Result<Vec<Typeface>> {
        std::fs::create_dir_all(&self.specimens)?;
        let files = self.fonts.iter().map(|folder| files_under(folder)).collect::<Result<Vec<_>>>()?.concat();
        let read = |setup: Setup| {
            if setup.is_from_files() {
                return font_files::read(setup, &files);
            }
            if !self.specimens.join(format!("{}.pdf", setup.name)).exists() {
                specimen::typeset(&setup, &self.specimens)?;
            }
            Typeface::read(setup, &self.specimens)
        };
        let mut typefaces: Vec<Typeface> = Setup::all().into_iter().map(read).collect::<Result<_>>()?;
        typefaces.extend(real_type::of_typewriters(&self.typewritten)?);
        typefaces.extend(real_type::of_books(&self.books)?);
        Ok(typefaces)
    }
}

#[derive(Args)]
struct Sources {
    #[arg(long)]
    type_case: PathBuf,
    #[arg(long)]
    corpus: PathBuf,
    #[arg(long)]
    seed: u64,
}

impl Sources {
    fn open(&self) -> Result<(PrintShop, Rng)> {
        let (mut rng, typefaces) = (Rng::with_seed(self.seed), type_case::load(&self.type_case)?);
        Ok((PrintShop { typefaces, corpus: Corpus::read(&self.corpus)?, wear: Wear::new(&mut rng) }, rng))
    }
}

#[derive(Args)]
struct InkSources {
    /// A folder of CROHME's InkML files, with their labels.
    #[arg(long)]
    crohme: PathBuf,
    #[arg(long)]
    corpus: PathBuf,
    #[arg(long)]
    seed: u64,
}

impl InkSources {
    fn open(&self) -> Result<(Classroom, Rng)> {
        Ok((Classroom::open(&self.crohme, &self.corpus)?, Rng::with_seed(self.seed)))
    }
}

fn main() -> Result<()> {
    match Task::parse() {
        Task::TypeCase { foundries, file } => {
            let typefaces = foundries.typefaces()?;
            typefaces.iter().for_each(|typeface| println!("{}: {} sorts", typeface.setup.name, typeface.shapes.len()));
            type_case::save(&typefaces, &file)
        }
        Task::Classes => {
            println!("{}", String::from_iter(lessons::classes()));
            Ok(())
        }
        Task::Lexicon { corpus } => {
            Corpus::read(&corpus)?.common_words().iter().for_each(|word| println!("{word}"));
            Ok(())
        }
        Task::Picture { sources, image } => {
            let (shop, mut rng) = sources.open()?;
            let mut pixels = Vec::new();
            for _ in 0..PICTURE_PAGES {
                let scan = shop.page(50.0, 5.0, &mut rng).scan;
                pixels.extend(scan.resampled(scan.extent(), 1600, 160).pixels.iter().map(|ink| 255 - ink));
            }
            Ok(image::save_buffer(image, &pixels, 1600, PICTURE_PAGES * 160, image::ColorType::L8)?)
        }
        Task::Print { sources, course, finder, found, pages } => {
            let ((shop, mut rng), finder) = (sources.open()?, Finder::load(&std::fs::read(finder)?)?);
            stream(|| Ok(lessons::batch(course, &shop, &finder, found, pages, &mut rng)))
        }
        Task::Evidence { folder } => evidence::print(&folder),
        Task::InkPicture { sources, image } => {
            let (classroom, mut rng) = sources.open()?;
            let page = classroom.picture(&mut rng);
            let pixels: Vec<u8> = page.pixels.iter().map(|ink| 255 - ink).collect();
            Ok(image::save_buffer(image, &pixels, page.width as u32, page.height as u32, image::ColorType::L8)?)
        }
        Task::InkArrange { crohme, out } => handwriting::arrange(&crohme, &out),
        Task::InkReader { sources } => {
            let (mut classroom, mut rng) = sources.open()?;
            stream(|| Ok(classroom.for_reader(&mut rng)))
        }
        Task::InkPrior { sources } => {
            let (classroom, mut rng) = sources.open()?;
            stream(|| Ok(classroom.for_prior(&mut rng)))
        }
    }
}

/// Each array goes out after its length in bytes. Ends when the trainer stops reading.
fn stream(mut next: impl FnMut() -> Result<Lesson>) -> Result<()> {
    let mut out = std::io::stdout().lock();
    loop {
        let mut framed =
            |array: &Vec<u8>| out.write_all(&(array.len() as u32).to_le_bytes()).and_then(|()| out.write_all(array));
        if next()?.iter().try_for_each(&mut framed).and_then(|()| out.flush()).is_err() {
            return Ok(());
        }
    }
}
