//! Gives the figures of a finished document their scenes, tables of values and descriptions.
//!
//! A figure of a born-digital page is read from its `paths`, and any other from its `picture`.

mod cuttings;
mod measured;
mod paths;
mod picture;
mod seen;

use std::cell::OnceCell;
use std::collections::{BTreeMap, HashMap};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Mutex;

use mathlift_document::{Block, BlockKind, Document, Figure, Place};
use mathlift_pdf_read::Page;
use mathlift_scan::Recogniser;
use rayon::prelude::*;

use seen::Seen;

/// The pages that a document was read from.
pub trait Print: Sync {
    /// By its place in the document.
    fn page(&self, page: usize) -> Option<PrintPage<'_>>;
}

pub enum PrintPage<'a> {
    Digital(&'a Page<'a>),
    /// Before it was cleaned, since cleaning takes tints and colours away.
    Scanned(image::RgbImage),
}

/// A figure that has a scene already is only described. One that holds several graphs becomes several figures.
pub fn read_scenes(document: &mut Document, print: &dyn Print, recogniser: &Recogniser) {
    let figures = document
        .all_blocks()
        .into_iter()
        .filter_map(|block| if let BlockKind::Figure(figure) = &block.kind { Some(figure) } else { None });
    // The figures of one page share the work of opening it.
    let mut batches: BTreeMap<Result<usize, usize>, Vec<(usize, &Figure)>> = BTreeMap::new();
    for (number, figure) in figures.enumerate().filter(|(_, figure)| figure.scene.is_none() && !is_told(figure)) {
        let page = figure.place.map(|place| place.page);
        batches.entry(page.ok_or(number)).or_default().push((number, figure));
    }
    // A page at 600 dpi takes 200 MB while it is decoded in colour, so only one is at a time, and only its cuttings are kept.
    let turn = Mutex::new(());
    let read = |(page, figures): (&Result<usize, usize>, &Vec<(usize, &Figure)>)| {
        let turn = turn.lock();
        let page = page.ok().and_then(|page| spared(|| Some((print.page(page)?, document.pages.get(page)?))));
        if let Some((PrintPage::Scanned(scan), record)) = page {
            let cut = |(_, figure): &(usize, &Figure)| spared(|| picture::cut_out(figure, &scan, record));
            let cuttings: Vec<_> = figures.iter().map(cut).collect();
            drop((scan, turn));
            let seen = |(&(number, figure), cutting): (&(usize, &Figure), Option<_>)| {
                let (picture, lying) = cutting?;
                Some((number, spared(|| picture::read(&picture, Some(lying), figure, recogniser))?))
            };
            return figures.iter().zip(cuttings).filter_map(seen).collect();
        }
        drop(turn);
        let drawing = OnceCell::new();
        let seen = |figure: &Figure| match &page {
            Some((PrintPage::Digital(page), _)) => {
                paths::read(figure, page, drawing.get_or_init(|| mathlift_pdf_read::visible_drawing(page)), recogniser)
            }
            _ => picture::of_figure(figure, recogniser),
        };
        figures.iter().filter_map(|(number, figure)| Some((*number, spared(|| seen(figure))?))).collect::<Vec<_>>()
    };
    let mut seen: HashMap<usize, Seen> = batches.par_iter().flat_map_iter(read).collect();
    let language = document.language().to_string();
    enter(&mut document.blocks, &mut (0..).map(|number| seen.remove(&number)), &language);
    measured::mark(&mut document.blocks);
}

/// For a document whose language has changed. Only generated descriptions change.
pub fn describe_again(document: &mut Document) {
    let language = document.language().to_string();
    document.change_blocks(&mut |block| {
        if let BlockKind::Figure(figure) = &mut block.kind {
            describe(figure, &language);
        }
    });
}

/// A typed file has said what is in its picture, as ours do when they are read back. Tracing would only guess at it again.
fn is_told(figure: &Figure) -> bool {
    figure.place.is_none()
        && (!figure.lettering.is_empty() || figure.description.as_ref().is_some_and(|own| own.is_generated))
}

/// A scene that is read back has its tables but no shapes, so it could not give its description again.
fn describe(figure: &mut Figure, language: &str) {
    if figure.scene.as_ref().is_some_and(|scene| !scene.shapes.is_empty()) {
        mathlift_scene::describe(figure, language);
    }
}

/// A drawing that breaks its reader costs only its own scene, and the summary counts it as undescribed.
fn spared<T>(work: impl FnOnce() -> Option<T>) -> Option<T> {
    catch_unwind(AssertUnwindSafe(work)).ok().flatten()
}

fn enter(blocks: &mut Vec<Block>, seen: &mut impl Iterator<Item = Option<Seen>>, language: &str) {
    for mut block in std::mem::take(blocks) {
        block.kind.children_mut().into_iter().for_each(|group| enter(group, seen, language));
        let BlockKind::Figure(figure) = &mut block.kind else {
            blocks.push(block);
            continue;
        };
        let Some(Seen { scenes, lettering }) = seen.next().flatten().filter(|own| !own.scenes.is_empty()) else {
            describe(figure, language);
            blocks.push(block);
            continue;
        };
        let whole = mathlift_document::Rect::around(scenes.iter().map(|found| found.rect)).unwrap_or_default();
        let last = scenes.len() - 1;
        figure.lettering = lettering;
        for (at, found) in scenes.into_iter().enumerate() {
            let mut own = if at == 0 {
                Figure { caption: Vec::new(), ..figure.clone() }
            } else {
                Figure::new(figure.image.clone(), figure.place)
            };
            if last > 0 {
                own.image = picture::part(&figure.image, whole, found.rect).unwrap_or(own.image);
                own.place =
                    own.place.map(|place| Place { rect: picture::share_of(place.rect, whole, found.rect), ..place });
            }
            if at == last {
                own.caption = std::mem::take(&mut figure.caption);
            }
            let doubt = block.doubt.or(found.doubt());
            own.scene = Some(found.scene.into());
            mathlift_scene::remake(&mut own, language);
            blocks.push(Block { id: block.id.take(), kind: BlockKind::Figure(own), doubt });
        }
    }
}
