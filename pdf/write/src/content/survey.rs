//! Follows a page's operators, to learn where each glyph and path is.

use kurbo::{Affine, Point, Rect};
use lopdf::content::Operation;
use lopdf::{Dictionary, Document, Object};

use super::fonts::Fonts;
use super::state::{Pen, State};
use super::steps::{Drawing, Glyph, Paint, Show, Step};
use super::syntax::{Operations, Spelled, Stretches};
use crate::conformance::Faults;
use crate::objects::{View, resolved};

const DEEPEST_FORM: usize = 16;
/// Forms that draw each other can make a small file endless.
const MOST_OPERATIONS: usize = 5_000_000;
const MOST_BYTES: usize = 64 << 20;
const UNIT_SQUARE: Rect = Rect::new(0.0, 0.0, 1.0, 1.0);
/// In points: scans often fall a little short of the page's edge.
const COVER_TOLERANCE: f64 = 1.5;

/// An opaque image.
struct Cover {
    to_image: Affine,
    clip: Rect,
}

pub struct Survey<'a, 'f> {
    pdf: &'a Document,
    fonts: &'a mut Fonts<'f>,
    faults: &'a mut Faults,
    covers: Vec<Cover>,
    operations: usize,
    images: usize,
    /// How many operations so far name a resource.
    namings: usize,
}

/// A path that is being built.
#[derive(Default)]
struct Path {
    content: Vec<u8>,
    clips: bool,
    points: Vec<Point>,
}

impl<'a, 'f> Survey<'a, 'f> {
    pub fn new(pdf: &'a Document, fonts: &'a mut Fonts<'f>, faults: &'a mut Faults) -> Self {
        Survey { pdf, fonts, faults, covers: Vec::new(), operations: 0, images: 0, namings: 0 }
    }

    /// None if any of the content cannot be read.
    pub fn run(mut self, streams: &[Object], resources: &Dictionary, to_view: Affine, paper: Rect) -> Option<Drawing> {
        let mut drawing = self.drawing(streams, resources, State::new(to_view, paper), 0)?;
        // Some programs hide their text by drawing the scan over it.
        let (inner, mut has_ink) = (paper.inset(-COVER_TOLERANCE), false);
        drawing.for_each_step(&mut |step| {
            let Step::Text(show) = step else { return };
            let is_covered = |point: Point| {
                let point = Point::new(point.x.min(inner.x1).max(inner.x0), point.y.min(inner.y1).max(inner.y0));
                let covers = |cover: &Cover| cover.clip.contains(point) && UNIT_SQUARE.contains(cover.to_image * point);
                self.covers[show.covers_before..].iter().any(covers)
            };
            let corners = |glyph: &Glyph| [glyph.rect.origin(), Point::new(glyph.rect.x1, glyph.rect.y1)];
            show.is_hidden |= !show.glyphs.is_empty() && show.glyphs.iter().flat_map(corners).all(is_covered);
            has_ink |= !show.is_hidden && show.glyphs.iter().any(|glyph| !glyph.is_blank);
        });
        // Others use a font whose glyphs are all blank.
        drawing.for_each_step(&mut |step| {
            if let Step::Text(show) = step {
                show.is_hidden |= !has_ink;
            }
        });
        Some(drawing)
    }

    fn drawing(
        &mut self,
        streams: &[Object],
        resources: &Dictionary,
        mut state: State,
        depth: usize,
    ) -> Option<Drawing> {
        let stretches = self.stretches(streams)?;
        let mut operations = stretches.operations();
        let named = View { pdf: self.pdf, entries: resources };
        let (mut steps, mut saved, mut pen, mut path) = (Vec::new(), Vec::new(), Pen::default(), Path::default());
        while let Some(operation) = operations.next() {
            self.operations += 1;
            let operation = operation.filter(|_| self.operations <= MOST_OPERATIONS)?;
            self.faults.check_operation(&operation, saved.len() + depth);
            let name = operation.operands.first().and_then(|first| first.as_name().ok()).unwrap_or_default();
            self.namings += usize::from(
                operation.operator == "BI" || operation.operands.iter().any(|operand| operand.as_name().is_ok()),
            );
            let step = match &*operation.operator {
                "m" | "l" | "c" | "v" | "y" | "h" | "re" | "W" | "W*" => {
                    path.add(&operation, state.transform)?;
                    continue;
                }
                "n" | "S" | "s" | "f" | "F" | "f*" | "B" | "B*" | "b" | "b*" => {
                    std::mem::take(&mut path).end(&operation, &mut state)?
                }
                _ if !path.content.is_empty() && !matches!(&*operation.operator, "q" | "Q" | "BT" | "Do" | "EMC") => {
                    path.write(&operation)?;
                    continue;
                }
                "sh" => paint(&operation, state.clip, false)?,
                "BI" => {
                    let image = View::of(self.pdf, operation.operands.first()?)?;
                    let rect = self.image(image, &state);
                    paint(&operation, rect, true)?
                }
                "Do" => match named.child("XObject").and_then(|objects| objects.raw(name)) {
                    Some(object) => self.object(operation, object, resources, state, depth)?,
                    None => continue,
                },
                "Tf" => {
                    let font = self.fonts.find(named.child("Font").and_then(|fonts| fonts.raw(name)));
                    state.font = Some(font);
                    state.size =
                        operation.operands.get(1).and_then(|size| size.as_float_f64().ok()).unwrap_or_default();
                    Step::Font(operation, font)
                }
                "TJ" => Step::Text(self.show(&operation, &mut operations, &state, &mut pen)?),
                "BMC" | "BDC" | "EMC" => {
                    state.may_show_through |= operation.operator == "BDC" && name == b"OC";
                    Step::Mark(operation)
                }
                operator => {
                    match operator {
                        "q" => saved.push(state),
                        "Q" => state = saved.pop().unwrap_or(state),
                        "gs" => named
                            .child("ExtGState")
                            .and_then(|all| all.child(name))
                            .into_iter()
                            .for_each(|found| state.adopt(found)),
                        _ => state.follow(&operation, &mut pen),
                    }
                    Step::State(Spelled::of(&operation).ok()?)
                }
            };
            steps.push(step);
        }
        Some(Drawing { steps, resources: resources.clone() })
    }

    fn stretches(&self, streams: &[Object]) -> Option<Stretches> {
        let mut bytes = Vec::new();
        for stream in streams.iter().filter_map(|stream| resolved(self.pdf, stream)?.as_stream().ok()) {
            bytes.extend(stream.get_plain_content_with_limit(MOST_BYTES.saturating_sub(bytes.len())).ok()?);
            bytes.push(b'\n');
        }
        Stretches::of(&bytes)
    }

    fn image(&mut self, image: View, state: &State) -> Rect {
        self.images += 1;
        let is_masked = ["SMask", "Mask", "OC"].iter().any(|key| image.has(key))
            || image.number("SMaskInData").is_some_and(|kind| kind > 0.0);
        if !(is_masked || image.is_true("ImageMask") || image.is_true("IM") || state.may_show_through) {
            self.covers.push(Cover { to_image: state.transform.inverse(), clip: state.clip });
        }
        state.transform.transform_rect_bbox(UNIT_SQUARE).intersect(state.clip)
    }

    fn object(
        &mut self,
        operation: Operation,
        object: &Object,
        outer: &Dictionary,
        mut state: State,
        depth: usize,
    ) -> Option<Step> {
        let Some(view) = View::of(self.pdf, object) else { return Spelled::of(&operation).ok().map(Step::State) };
        if view.name("Subtype") != b"Form" {
            return paint(&operation, self.image(view, &state), true);
        }
        if depth == DEEPEST_FORM {
            return None;
        }
        state.transform *= view.matrix("Matrix");
        state.clip =
            view.rect("BBox").map_or(state.clip, |own| state.transform.transform_rect_bbox(own).intersect(state.clip));
        state.may_show_through |= view.has("OC");
        let (own, images_before, namings_before) = (view.child("Resources"), self.images, self.namings);
        let form =
            self.drawing(std::slice::from_ref(object), own.map_or(outer, |own| own.entries), state, depth + 1)?;
        let has_to_change = |step: &Step| match step {
            Step::Mark(operation) => operation.operator != "EMC",
            Step::Text(_) | Step::Form(..) => true,
            _ => false,
        };
        // The dots of a plot are each a use of one form, which needs no resources and so no copies.
        let borrows_resources = own.is_none() && self.namings > namings_before;
        Some(if borrows_resources || form.steps.iter().any(has_to_change) {
            Step::Form(view.entries.clone().into(), form.into())
        } else {
            paint(&operation, state.clip, self.images > images_before)?
        })
    }

    fn show(&mut self, operation: &Operation, after: &mut Operations, state: &State, pen: &mut Pen) -> Option<Show> {
        // Only `gs` could have chosen a font instead, and that is not followed.
        let font = state.font?;
        let (is_hidden, covers_before) = (state.hides_text(), self.covers.len());
        let mut show = Show { font, glyphs: Vec::new(), shift_after: 0.0, total_shift: 0.0, is_hidden, covers_before };
        // The fonts of hidden text are not loaded unless visible text may carry on from where it ends.
        let deciding = ["Td", "TD", "Tm", "T*", "ET", "Tr", "Q", "gs"];
        if is_hidden && !matches!(after.first_of(&deciding), Some("Tr" | "Q" | "gs")) {
            return Some(show);
        }

        let face = self.fonts.face(font, self.pdf);
        let is_vertical = face.is_vertical();
        let to_text = Affine::new([state.size * state.stretch, 0.0, 0.0, state.size, 0.0, state.rise]);
        let mut advance = |pen: &mut Pen, length: f64| {
            pen.glyph *= Affine::translate(if is_vertical { (0.0, length) } else { (length * state.stretch, 0.0) });
            show.total_shift -= if state.size == 0.0 { 0.0 } else { 1000.0 * length / state.size };
        };
        for item in operation.operands.first().and_then(|items| items.as_array().ok()).into_iter().flatten() {
            let Ok(mut bytes) = item.as_str() else {
                let shift = item.as_float_f64().unwrap_or_default();
                show.shift_after += shift;
                advance(pen, -shift / 1000.0 * state.size);
                continue;
            };
            while !bytes.is_empty() {
                let (code, rest) = bytes.split_at(face.code_length(bytes));
                let metrics = face.metrics(code);
                show.glyphs.push(Glyph {
                    code: code.to_vec(),
                    shift_before: std::mem::take(&mut show.shift_after),
                    rect: (state.transform * pen.glyph * to_text).transform_rect_bbox(metrics.ink),
                    is_blank: metrics.is_blank,
                    owner: None,
                });
                let spacing = state.character_spacing + if code == b" " { state.word_spacing } else { 0.0 };
                advance(pen, metrics.advance * state.size + spacing);
                bytes = rest;
            }
        }
        Some(show)
    }
}

fn paint(operation: &Operation, rect: Rect, has_image: bool) -> Option<Step> {
    let name = operation.operands.first().and_then(|first| first.as_name().ok());
    let (content, object) =
        (Spelled::of(operation).ok()?.0, name.filter(|_| operation.operator == "Do").map(Box::from));
    Some(Step::Paint(Paint { content, object, rect, has_image, owner: None }))
}

impl Path {
    fn write(&mut self, operation: &Operation) -> Option<()> {
        self.clips |= operation.operator.starts_with('W');
        self.content.extend(Spelled::of(operation).ok()?.0);
        Some(())
    }

    fn add(&mut self, operation: &Operation, transform: Affine) -> Option<()> {
        let numbers: Vec<f64> = operation.operands.iter().filter_map(|number| number.as_float_f64().ok()).collect();
        let points = match numbers[..] {
            [x, y, width, height] if operation.operator == "re" => {
                vec![[x, y], [x + width, y], [x + width, y + height], [x, y + height]]
            }
            _ => numbers.as_chunks().0.to_vec(),
        };
        self.points.extend(points.iter().map(|&[x, y]| transform * Point::new(x, y)));
        self.write(operation)
    }

    fn end(mut self, operation: &Operation, state: &mut State) -> Option<Step> {
        let boxes = self.points.iter().map(|&point| Rect::from_points(point, point));
        let rect = boxes.reduce(|a, b| a.union(b)).unwrap_or_default();
        if self.clips {
            let is_corner = |point: &Point| {
                let is_near = |at: f64, low: f64, high: f64| (at - low).min(high - at) < COVER_TOLERANCE;
                is_near(point.x, rect.x0, rect.x1) && is_near(point.y, rect.y0, rect.y1)
            };
            state.clip = state.clip.intersect(rect);
            state.may_show_through |= !matches!(self.points.len(), 4 | 5) || !self.points.iter().all(is_corner);
        }
        self.write(operation)?;
        Some(match &*operation.operator {
            "n" => Step::Clip(self.content),
            _ => Step::Paint(Paint { content: self.content, object: None, rect, has_image: false, owner: None }),
        })
    }
}
