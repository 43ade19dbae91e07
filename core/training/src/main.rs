//! Makes training data for the recognition models. See `README.md` beside this crate.

mod chance;
mod compose;
mod corpus;
mod drawn_signs;
mod exam;
mod font_files;
mod foundry;
mod handwriting;
mod house_style;
mod invent;
mod lessons;
mod notation;
mod page;
mod press;
mod school_books;
mod scripts;
mod set_math;
mod set_prose;
mod sort;
mod specimen;
mod typeface;
mod wear;

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::{Args, Parser};
use fastrand::Rng;
use mathlift_scan::finder::Finder;
use mathlift_scan::reader::CLASSES;

use crate::chance::Chance;
use crate::corpus::{Corpus, files_under};
use crate::handwriting::Classroom;
use crate::lessons::Lesson;
use crate::page::PrintShop;
use crate::specimen::Setup;
use crate::typeface::Typeface;
use crate::wear::Wear;

const PICTURE_PAGES: u32 = 24;

#[derive(Parser)]
enum Task {
    /// Set with pdflatex each font's specimen that the folder lacks.
    Specimens { folder: PathBuf },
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
    /// Write lessons for the finder to standard output, without end.
    Finder {
        #[command(flatten)]
        sources: Sources,
    },
    /// Write lessons for the reader to standard output, without end.
    Reader {
        #[command(flatten)]
        sources: Sources,
        /// A trained finder, whose real marks are used on some pages.
        #[arg(long)]
        finder: Option<PathBuf>,
        /// The share of such pages.
        #[arg(long, default_value_t = 0.4)]
        found: f32,
    },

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
struct Sources {
    #[arg(long)]
    specimens: PathBuf,
    /// The folders that the font files of `fonts.txt` are under.
    #[arg(long, default_values = ["/usr/share/fonts", "/usr/share/texlive/texmf-dist/fonts"])]
    fonts: Vec<PathBuf>,
    #[arg(long)]
    corpus: PathBuf,
    #[arg(long)]
    seed: u64,
}

impl Sources {
    fn open(&self) -> Result<(PrintShop, Rng)> {
        let mut rng = Rng::with_seed(self.seed);
        let files = self.fonts.iter().map(|folder| files_under(folder)).collect::<Result<Vec<_>>>()?.concat();
        let read = |setup: Setup| match setup.is_from_files() {
            true => font_files::read(setup, &files),
            false => Typeface::read(setup, &self.specimens),
        };
        let typefaces = Setup::all().into_iter().map(read).collect::<Result<_>>()?;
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
        Task::Specimens { folder } => set_specimens(&folder),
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
        Task::Finder { sources } => {
            let (shop, mut rng) = sources.open()?;
            stream(|| Ok(lessons::for_finder(&shop.page(16.0, 6.0, &mut rng))))
        }
        Task::Reader { sources, finder, found } => {
            let (shop, mut rng) = sources.open()?;
            let finder = finder.map(|path| anyhow::Ok(Finder::load(&std::fs::read(path)?)?)).transpose()?;
            stream(|| {
                let page = shop.page(26.0, 5.5, &mut rng);
                let matches = match finder.as_ref().filter(|_| rng.chance(found)) {
                    Some(finder) => lessons::matched_marks(&page, finder.find(&page.scan, page.scan.extent(), page.em)),
                    None => lessons::imitated_marks(&page, &mut rng),
                };
                Ok(lessons::for_reader(&page, &matches, &CLASSES))
            })
        }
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

fn set_specimens(folder: &Path) -> Result<()> {
    std::fs::create_dir_all(folder)?;
    for setup in Setup::all().into_iter().filter(|setup| !setup.is_from_files()) {
        if !folder.join(format!("{}.pdf", setup.name)).exists() {
            specimen::typeset(&setup, folder)?;
        }
        let typeface = Typeface::read(setup, folder)?;
        println!("{}: {} shapes", typeface.setup.name, typeface.shapes.len());
    }
    Ok(())
}

/// Each array goes out after its length in bytes. Ends when the trainer stops reading.
fn stream(mut next: impl FnMut() -> Result<Lesson>) -> Result<()> {
    let mut out = std::io::stdout().lock();
    loop {
        let framed = |array: &Vec<u8>| [&(array.len() as u32).to_le_bytes()[..], array].concat();
        let bytes = next()?.iter().map(framed).collect::<Vec<_>>().concat();
        if out.write_all(&bytes).and_then(|()| out.flush()).is_err() {
            return Ok(());
        }
    }
}
