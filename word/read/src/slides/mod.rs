//! A presentation: each slide is a print page, and a container under its title.

mod placeholders;
mod white;

use std::collections::HashMap;

use mathlift_document::{Block, BlockKind, Container, ContainerKind, Document, Inline, Rect, import};
use mathlift_package::office::OfficeNode;
use roxmltree::Node;

use crate::drawing::shape::{Content, Placing, Shape, UNITS_PER_POINT};
use crate::drawing::shapes::{Host, Shapes, extent, in_points};
use crate::drawing::{Surface, arrange, text};
use crate::parts::Part;
use crate::pieces::short_text;
use crate::settings::{Read, Settings};
use placeholders::{Layout, Placeholder};

/// For a slide without a title of its own: the top text is one if it is so large, in hundredths of a point, and so short.
const SMALLEST_TITLE: u32 = 2400;
const LONGEST_TITLE: usize = 80;

pub fn read(part: &Part, presentation: Node, settings: Settings) -> Read {
    let size = extent(presentation.child("sldSz")) / UNITS_PER_POINT;
    let area = (size.area() > 0.0).then(|| Rect::new(0.0, 0.0, size.width as f32, size.height as f32));
    let mut deck = Deck { settings, area, layouts: HashMap::new(), is_in_section: false, read: Read::default() };
    let first: usize = presentation.number::<u16>("firstSlideNum").unwrap_or(1).into();
    for (number, listed) in (first..).zip(presentation.child("sldIdLst").into_iter().flat_map(|all| all.elements())) {
        let added = part.linked(listed, "id").and_then(|slide| slide.with_root(|root| deck.add(&slide, root, number)));
        if added.is_none() {
            deck.read
                .document
                .blocks
                .push(BlockKind::Gap(import::gap(&format!("slide {number} is not in the file"))).into());
        }
    }
    deck.read
}

struct Deck {
    settings: Settings,
    /// What the audience sees.
    area: Option<Rect>,
    /// By the names of their parts.
    layouts: HashMap<String, Layout>,
    is_in_section: bool,
    read: Read,
}

/// A slide as its shapes are read.
struct Slide<'a> {
    layout: &'a Layout,
    title: Vec<Inline>,
    is_cover: bool,
    hides_white: bool,
    /// The largest text that could be a title: its size, and its words.
    largest: Option<(u32, Vec<Inline>)>,
}

impl Deck {
    fn add(&mut self, part: &Part, root: Node, number: usize) {
        if root.flag("show") == Some(false) && !self.settings.has_hidden_slides {
            return self.read.omit("hidden slides");
        }
        let name = part.related_name("slideLayout").unwrap_or_default();
        let layout = self.layouts.entry(name.to_string()).or_insert_with(|| Layout::of(part));
        let hides_white = !layout.has_ground && white::is_bare(root);
        let mut slide = Slide { layout, hides_white, title: Vec::new(), is_cover: false, largest: None };
        let mut shapes = Shapes { part, host: &mut slide, found: Vec::new() };
        root.at(&["cSld", "spTree"]).into_iter().for_each(|tree| shapes.add(tree, in_points(), Placing::default()));
        let mut shapes = shapes.found;
        let count = shapes.len();
        shapes.retain(|shape| {
            self.area.is_none_or(|area| area.overlap_x(shape.frame).min(area.overlap_y(shape.frame)) >= 0.0)
        });
        let has_things_beside = shapes.len() < count;
        let title = if slide.title.is_empty() { take_title(&mut shapes, slide.largest) } else { slide.title };
        let Document { blocks: all, pages, .. } = &mut self.read.document;
        let is_cover = slide.is_cover && pages.is_empty();
        let opens_section = layout.opens_section && !is_cover && !title.is_empty();
        let level = 1 + u8::from(self.is_in_section && !opens_section);
        self.is_in_section |= opens_section;
        let heading = (!title.is_empty()).then_some(if is_cover {
            BlockKind::Title(title)
        } else {
            BlockKind::Heading { level, content: title }
        });
        let mut blocks: Vec<Block> =
            heading.map(Block::from).into_iter().chain(arrange(shapes, Surface::Slide)).collect();
        let notes = speaker_notes(part);
        let omits_notes = notes.is_some() && !self.settings.has_speaker_notes;
        blocks.extend(notes.filter(|_| !omits_notes));
        all.push(BlockKind::PageBreak(import::add_page(pages, &number.to_string())).into());
        all.extend(
            (!blocks.is_empty()).then(|| BlockKind::Container(Container { kind: ContainerKind::Slide, blocks }).into()),
        );
        let omitted = [
            (omits_notes, "speaker’s notes"),
            (hides_white && root.descendants().any(white::is_white_run), "hidden text"),
            (has_things_beside, "things beside the slides"),
            (part.related_name("comments").is_some(), "comments"),
        ];
        omitted.into_iter().filter(|(is_omitted, _)| *is_omitted).for_each(|(_, kind)| self.read.omit(kind));
    }
}

/// The largest text, if no other stands higher.
fn take_title(shapes: &mut Vec<Shape>, largest: Option<(u32, Vec<Inline>)>) -> Vec<Inline> {
    let has_text =
        |shape: &Shape| matches!(&shape.content, Content::Text(blocks) | Content::Matter(blocks) if !blocks.is_empty());
    let top = (0..shapes.len())
        .filter(|at| has_text(&shapes[*at]))
        .min_by(|one, other| shapes[*one].frame.top.total_cmp(&shapes[*other].frame.top));
    match (top, largest) {
        (Some(at), Some((_, words))) if matches!(&shapes[at].content, Content::Text(blocks) if short_text(blocks, LONGEST_TITLE).as_ref() == Some(&words)) =>
        {
            shapes.remove(at);
            words
        }
        _ => Vec::new(),
    }
}

fn speaker_notes(slide: &Part) -> Option<Block> {
    let blocks = slide.related("notesSlide")?.with_root(|root| {
        let shapes = root
            .descendants()
            .filter(|shape| shape.name() == "sp" && Placeholder::of(*shape).is_some_and(|own| own.kind == "body"));
        let bodies = shapes
            .filter(|shape| shape.parent().is_some_and(|parent| parent.name() != "Fallback"))
            .filter_map(|shape| shape.child("txBody"));
        bodies.flat_map(|body| text::blocks(body, &Default::default())).collect::<Vec<Block>>()
    })?;
    (!blocks.is_empty()).then(|| BlockKind::Container(Container { kind: ContainerKind::SideComment, blocks }).into())
}

impl Host for Slide<'_> {
    fn text(&mut self, shape: Node) -> Option<Content> {
        let Some(body) = shape.child("txBody") else { return Some(Content::Text(Vec::new())) };
        let hides_white = self.hides_white;
        let is_hidden = |run: Node| hides_white && white::is_white_run(run);
        let Some(placeholder) = Placeholder::of(shape) else {
            let blocks = text::blocks_without(body, &Default::default(), &is_hidden);
            let size =
                body.find("rPr").and_then(|first| first.number::<u32>("sz")).filter(|size| *size >= SMALLEST_TITLE);
            if let Some(size) = size.filter(|size| self.largest.as_ref().is_none_or(|(largest, _)| size > largest)) {
                self.largest = short_text(&blocks, LONGEST_TITLE).map(|words| (size, words)).or(self.largest.take());
            }
            return Some(Content::Text(blocks));
        };
        match placeholder.kind.as_str() {
            "dt" | "ftr" | "hdr" | "sldNum" => None,
            "title" | "ctrTitle" if self.title.is_empty() => {
                (self.title, self.is_cover) = (text::line(body), placeholder.kind == "ctrTitle");
                None
            }
            _ => Some(Content::Matter(text::blocks_without(body, &self.layout.bullets(&placeholder), &is_hidden))),
        }
    }

    fn inherited_placing(&self, shape: Node) -> Option<Placing> {
        self.layout.placing(&Placeholder::of(shape)?)
    }
}
