//! Reads a book's scans again, and sorts their glyphs into clusters of look-alikes.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result};
use mathlift_document::{Place, Progress, Rect};
use mathlift_scan::{Plane, Sorter};

use super::print::Print;
use crate::input::book::{Book, Leaf};
use crate::input::page::png;

/// A sheet shows so many of a cluster: those least like the rest, where a stranger would be.
const MOST_PICTURES: usize = 120;
const SIDE: usize = 48;
const COLUMNS: usize = 15;

pub struct Member {
    /// Its centre, in the page's points.
    pub x: f32,
    pub y: f32,
    /// How far along its line it is.
    pub across: f32,
    pub character: char,
    pub certainty: f32,
    pub cluster: Option<usize>,
}

#[derive(Default)]
pub struct Census {
    pub sorter: Sorter,
    /// For each page.
    members: Vec<Vec<Member>>,
    /// For each cluster, with their distances from it.
    pictures: Vec<Vec<(f32, Plane)>>,
}

#[derive(Default)]
pub struct PagesRead(pub AtomicU64);

impl Progress for PagesRead {
    fn start(&self, _: &str, _: u64) {}
    fn advance(&self, steps: u64) {
        self.0.fetch_add(steps, Ordering::Relaxed);
    }
}

/// A glyph, with its neighbours faint.
fn portrait(page: &Plane, rect: Rect, em: f32) -> Plane {
    let side = 1.3 * rect.width().max(rect.height()).max(0.7 * em);
    let mut picture = page.resampled(Rect::centred(rect.centre_x(), rect.centre_y(), side, side), SIDE, SIDE);
    let [across, down] = [rect.width(), rect.height()].map(|length| length / side * SIDE as f32 + 3.0);
    let own = Rect::centred(SIDE as f32 / 2.0, SIDE as f32 / 2.0, across, down);
    for (at, ink) in picture.pixels.iter_mut().enumerate() {
        *ink /= if own.contains((at % SIDE) as f32 + 0.5, (at / SIDE) as f32 + 0.5) { 1 } else { 5 };
    }
    picture
}

impl Census {
    pub fn take(print: &Print, progress: &PagesRead) -> Result<Census> {
        let (paths, census) = (print.paths()?, Mutex::new(Census::default()));
        let book = Book::open(&paths, &print.options)?.with_pages(print.pages.clone());
        let members = book.map(progress, |leaf| census.lock().unwrap_or_else(PoisonError::into_inner).add(&leaf))?;
        Ok(Census { members, ..census.into_inner().unwrap_or_else(PoisonError::into_inner) })
    }

    fn add(&mut self, leaf: &Leaf) -> Vec<Member> {
        let mut members = Vec::new();
        let originals = leaf.glyphs.iter().flat_map(|glyphs| glyphs.sheets(leaf.number));
        for (scan, (sheet, original)) in leaf.scans().iter().zip(originals) {
            for (glyph, imprint) in sheet.glyphs.iter().zip(&scan.imprints) {
                let (cluster, rect) = (self.sorter.add(glyph, imprint, sheet.em), original.place(glyph.rect).rect);
                let certainty = glyph.certainty * glyph.face_certainty;
                members.push(Member {
                    x: rect.centre_x(),
                    y: rect.centre_y(),
                    across: glyph.rect.centre_x(),
                    character: glyph.character,
                    certainty,
                    cluster,
                });
                let Some(cluster) = cluster else { continue };
                self.pictures.resize_with(self.sorter.clusters.len(), Vec::new);
                let (pictures, distance) =
                    (&mut self.pictures[cluster], self.sorter.clusters[cluster].imprint.distance(imprint));
                let at = pictures.partition_point(|(other, _)| *other >= distance);
                if at < MOST_PICTURES {
                    pictures.insert(at, (distance, portrait(&scan.image, glyph.rect, sheet.em)));
                    pictures.truncate(MOST_PICTURES);
                }
            }
        }
        members
    }

    /// From left to right in each place.
    pub fn members_in(&self, places: &[Place]) -> Vec<&Member> {
        let of_place = |place: &Place| {
            let mut own: Vec<&Member> = self
                .members
                .get(place.page)
                .into_iter()
                .flatten()
                .filter(|member| place.rect.contains(member.x, member.y))
                .collect();
            own.sort_by(|a, b| a.across.total_cmp(&b.across));
            own
        };
        places.iter().flat_map(of_place).collect()
    }

    /// A PNG of the cluster's members, or of just its most usual one.
    pub fn sheet(&self, cluster: usize, is_whole: bool) -> Result<Vec<u8>> {
        let all = self.pictures.get(cluster).context("there is no such cluster")?;
        let pictures = if is_whole { &all[..] } else { &all[all.len() - 1..] };
        let (columns, pitch) = (pictures.len().min(COLUMNS), SIDE + 2);
        let light = |x: u32, y: u32| {
            let (x, y) = (x as usize, y as usize);
            let picture =
                pictures.get(y / pitch * columns + x / pitch).filter(|_| x % pitch < SIDE && y % pitch < SIDE);
            image::Luma([picture.map_or(200, |(_, picture)| 255 - picture.row(y % pitch)[x % pitch])])
        };
        let sheet = image::GrayImage::from_fn(
            (columns * pitch - 2) as u32,
            (pictures.len().div_ceil(columns) * pitch - 2) as u32,
            light,
        );
        Ok(png(sheet.into()).context("the sheet cannot be drawn")?.bytes)
    }
}
