//! A figure that is only a picture: scanned, pasted, or linked from a typed document.

use std::io::Cursor;

use image::RgbImage;
use mathlift_document::{Figure, Image, ImageFormat, Inline, Page, Rect};
use mathlift_scan::Recogniser;
use mathlift_scene::labels::{em, is_doubted, labels_of, number, text};
use mathlift_scene::plane::{bounds, centre, holds, minus, moved, span};
use mathlift_scene::{Label, Paint, Picture, Sketch};

use mathlift_trace::TypeSize;

use crate::cuttings::{self, Placing};
use crate::seen::Seen;

/// In pixels: a smaller picture is an icon.
const SMALLEST: u32 = 100;
/// In points: how far round its place a scanned figure's numbers are sought, and the size of type where nothing tells it.
const MARGIN: f32 = 26.0;
const USUAL_EM: f32 = 10.0;
/// In points: a page's lengths are believed where they give the type such a size.
const LIKELY_EMS: std::ops::Range<f32> = 4.9..14.1;
/// So many numbers that were read with the page tell the size of the type.
const FEWEST_NUMBERS: usize = 4;
/// Where a picture lies on its page, as if that were level.
#[derive(Clone, Copy)]
pub struct OnPage {
    pub area: Rect,
    /// The figure itself, without the margin.
    pub own: Rect,
    /// How far clockwise the page's lines run.
    pub degrees: f32,
}

fn decoded(image: &Image) -> Option<RgbImage> {
    Some(mathlift_decode::decode_bytes(&image.bytes).ok()?.into_colours())
}

pub fn of_figure(figure: &Figure, recogniser: &Recogniser) -> Option<Seen> {
    read(
        &decoded(&figure.image).filter(|picture| picture.width().max(picture.height()) >= SMALLEST)?,
        None,
        figure,
        recogniser,
    )
}

/// A figure of a scanned page with its margin, made level.
pub fn cut_out(figure: &Figure, scan: &RgbImage, page: &Page) -> Option<(RgbImage, OnPage)> {
    let (place, scale) = (figure.place?.rect, scan.width() as f32 / page.width);
    let is_sideways = page.skew.to_radians().sin().abs() > 0.7;
    let own = if is_sideways {
        Rect::centred(place.centre_x(), place.centre_y(), place.height(), place.width())
    } else {
        place
    };
    let area = own.grown(MARGIN, MARGIN);
    let picture = mathlift_trace::levelled(
        scan,
        centre(place.scaled(scale)),
        [area.width() * scale, area.height() * scale],
        page.skew,
    );
    Some((picture, OnPage { area, own, degrees: page.skew }))
}

pub fn read(picture: &RgbImage, lying: Option<OnPage>, figure: &Figure, recogniser: &Recogniser) -> Option<Seen> {
    let area = lying.map(|lying| lying.area);
    let longest = picture.width().max(picture.height()) as f32;
    let (mut known, mut lettering) = labels_of(&figure.lettering);
    let numbers: Vec<Rect> = known
        .iter()
        .filter(|label| number(&label.content).is_some() && !is_doubted(&label.content))
        .map(|label| label.rect)
        .collect();
    let size = match area.map(|area| longest / area.length()) {
        Some(per_point) if numbers.len() >= FEWEST_NUMBERS => TypeSize::Known(em(numbers.into_iter()) * per_point),
        per_point => TypeSize::About(
            per_point.map_or(longest / 40.0, |own| USUAL_EM * own).clamp(longest / 100.0, longest / 8.0),
        ),
    };
    let traced = mathlift_trace::trace(
        picture,
        size,
        lying.map(|lying| {
            share_of(Rect::new(0.0, 0.0, picture.width() as f32, picture.height() as f32), lying.area, lying.own)
        }),
    )?;
    let on_page = area
        .map(|area| (area, area.length() / (longest * traced.enlargement)))
        .filter(|(_, scale)| LIKELY_EMS.contains(&(scale * traced.em)));
    let (area, scale) = on_page.unwrap_or((Rect::default(), USUAL_EM / traced.em));
    let placing = Placing { scale, corner: [area.left, area.top], page: figure.place.map_or(0, |place| place.page) };
    let mut paths = traced.paths;
    for path in &mut paths {
        path.points.iter_mut().for_each(|point| *point = [0, 1].map(|axis| point[axis] * scale + placing.corner[axis]));
        if let Paint::Stroke { width, .. } = &mut path.paint {
            *width *= scale;
        }
    }
    let (mut labels, mut unread) = cuttings::read(&traced.cuttings, traced.em, placing, recogniser)?;
    if let Some(OnPage { own, degrees, .. }) = lying.filter(|_| on_page.is_some()) {
        let (sine, cosine) = degrees.to_radians().sin_cos();
        for Label { rect, .. } in &mut known {
            let [x, y] = minus(centre(*rect), centre(own));
            let [x, y] = moved(moved(centre(own), [cosine, -sine], x), [sine, cosine], y);
            *rect = if sine.abs() > 0.7 {
                Rect::centred(x, y, rect.height(), rect.width())
            } else {
                Rect::centred(x, y, rect.width(), rect.height())
            };
        }
        // The margin holds the page's own text too, and only numbers there may be the figure's.
        labels.retain(|label| {
            own.holds_centre_of(label.rect)
                || (number(&label.content).is_some() && holds(area.grown(-2.0, -2.0), label.rect))
        });
        unread.retain(|rect| own.holds_centre_of(*rect));
        // A dot or an arrowhead may have been taken for a letter on the page.
        let marks: Vec<Rect> =
            paths.iter().filter(|path| path.paint == Paint::Fill).map(|path| bounds(&path.points)).collect();
        let is_mark = |label: &Label| {
            text(&label.content).chars().count() == 1
                && (marks.iter().any(|mark| mark.likeness(label.rect) > 0.3)
                    || !text(&label.content).chars().all(char::is_alphanumeric))
        };
        known.into_iter().filter(|label| !is_mark(label)).for_each(|label| add_known(label, &mut labels));
        unread.retain(|rect| labels.iter().all(|label| label.rect.shared_area(*rect) == 0.0));
    } else {
        let readings = labels.iter_mut().flat_map(|label| &mut label.content).filter_map(Inline::reading_mut);
        for reading in readings {
            reading.places = figure.place.into_iter().collect();
            reading
                .doubt
                .iter_mut()
                .flat_map(|doubt| &mut doubt.alternatives)
                .for_each(|alternative| alternative.place = None);
        }
        let is_new = |label: &Label| labels.iter().all(|own| text(&own.content) != text(&label.content));
        let runs = known
            .into_iter()
            .filter(is_new)
            .map(|label| label.content)
            .chain((!lettering.is_empty()).then_some(lettering));
        lettering = runs.collect::<Vec<_>>().join(&Inline::Space);
    }
    let blur = scale * traced.enlargement.max(1.0).sqrt();
    let picture = Picture {
        pixels: picture.as_chunks().0.to_vec(),
        width: picture.width() as usize,
        corner: placing.corner,
        pixel: scale * traced.enlargement,
    };
    let mut scenes = mathlift_scene::read(Sketch { paths, labels, blur, picture: Some(picture.into()) });
    scenes.retain(|found| !traced.is_mottled || !found.scene.axes.is_empty());
    for found in scenes.iter_mut().filter(|found| {
        !found.scene.axes.is_empty()
            && unread.iter().any(|rect| found.rect.grown(USUAL_EM, USUAL_EM).holds_centre_of(*rect))
    }) {
        found.weakness = found.weakness.or(Some("a label could not be read"));
    }
    if let Some(OnPage { own, .. }) = lying.filter(|_| on_page.is_some()) {
        for scene in scenes.iter_mut().map(|found| &mut found.scene) {
            scene.labels.retain(|label| label.rect.is_none_or(|rect| own.grown(2.0, 2.0).holds_centre_of(rect)));
        }
    }
    Some(Seen { scenes, lettering })
}

/// A label as the whole page was read fills a gap, and if it is sure it replaces one that is not.
fn add_known(known: Label, labels: &mut Vec<Label>) {
    let is_sure = !is_doubted(&known.content);
    match labels.iter_mut().find(|own| own.rect.shared_area(known.rect) > 0.0) {
        Some(own) if is_sure && is_doubted(&own.content) && own.rect.likeness(known.rect) > 0.5 => *own = known,
        None if is_sure || text(&known.content).chars().count() > 1 => labels.push(known),
        _ => {}
    }
}

/// What is to `outer` as `part` is to `whole`.
pub fn share_of(outer: Rect, whole: Rect, part: Rect) -> Rect {
    let [[left, right], [top, bottom]] = [0, 1].map(|axis| {
        let ([low, high], [from, to]) = (span(whole, axis), span(outer, axis));
        span(part, axis).map(|edge| ((from + (to - from) * (edge - low) / (high - low)) * 100.0).round() / 100.0)
    });
    Rect::new(left, top, right, bottom)
}

/// The picture of one graph among several.
pub fn part(image: &Image, whole: Rect, part: Rect) -> Option<Image> {
    let picture = decoded(image)?;
    let all = Rect::new(0.0, 0.0, picture.width() as f32, picture.height() as f32);
    let own = share_of(all, whole, part).grown(0.02 * all.width(), 0.02 * all.height());
    let cut =
        image::imageops::crop_imm(&picture, own.left as u32, own.top as u32, own.width() as u32, own.height() as u32);
    let mut bytes = Vec::new();
    cut.to_image().write_to(&mut Cursor::new(&mut bytes), image::ImageFormat::Png).ok()?;
    Some(Image { format: ImageFormat::Png, bytes })
}
