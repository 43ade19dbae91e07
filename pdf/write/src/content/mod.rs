//! What the pages draw. Old hidden text goes, visible text is tagged where it is,
//! the rest becomes artifact, and whatever is only a picture of words gets hidden text.

mod fonts;
mod owners;
mod rewrite;
mod state;
mod steps;
mod survey;
mod syntax;

use kurbo::{Affine, Rect};
use lopdf::{Dictionary, Object};
use mathlift_document::{Diagnostic, Document, Page, Progress};

use crate::book::Book;
use crate::conformance::Fault;
use crate::hidden::{self, HiddenFonts, Target};
use crate::objects::{View, deflated};
use crate::result::Result;
use crate::structure::Tree;
use fonts::Fonts;
use rewrite::Rewriter;
use survey::Survey;

pub fn tag_pages(book: &mut Book, tree: &mut Tree, document: &Document, progress: &dyn Progress) -> Result<()> {
    progress.start("Tagging pages", document.pages.len() as u64);
    let store = typed_arena::Arena::new();
    let mut tagger = Tagger { book, tree, fonts: Fonts::new(&store), hidden_fonts: HiddenFonts::default() };
    for (number, page) in document.pages.iter().enumerate() {
        if !tagger.tag_page(number, page)? {
            tagger.book.faults.add(Fault::UnreadableContent);
            let label = document.page_label(number);
            let damage = format!("Page {label} is damaged, so any text that it had is still there beside the new.");
            tagger.book.notes.push(Diagnostic::new(damage).on_page(number));
        }
        tagger.check_appearances(number);
        progress.advance(1);
    }
    let Tagger { book, fonts, hidden_fonts, .. } = tagger;
    if fonts.any_used() && book.catalogs().any(|catalog| catalog.has("StructTreeRoot")) {
        book.notes.push(Diagnostic::new("The source had tags of its own, and the new ones replace them."));
    }
    fonts.audit(book);
    hidden_fonts.save(book);
    Ok(())
}

struct Tagger<'a, 'f> {
    book: &'a mut Book,
    tree: &'a mut Tree,
    fonts: Fonts<'f>,
    hidden_fonts: HiddenFonts,
}

impl Tagger<'_, '_> {
    /// Says whether the page's own content could be read. If not, it is left as it was.
    fn tag_page(&mut self, number: usize, page: &Page) -> Result<bool> {
        let (sheet, book) = (self.book.sheets[number], &mut *self.book);
        let view = View::at(&book.pdf, sheet.id).ok_or("a page was lost")?;
        let mut resources = view.child("Resources").map(|resources| resources.entries.clone()).unwrap_or_default();
        let mut streams = view.list("Contents").to_vec();
        let paper = Rect::new(0.0, 0.0, page.width.into(), page.height.into());
        let surveyed =
            Survey::new(&book.pdf, &mut self.fonts, &mut book.faults).run(&streams, &resources, sheet.to_view, paper);

        let is_readable = surveyed.is_some();
        let stream = self.tree.add_stream(None);
        let (mut unprinted, mut own_content) = (self.tree.pieces[number].clone(), Vec::new());
        if let Some(mut drawing) = surveyed {
            unprinted = owners::assign(&mut drawing, number, paper, self.tree);
            (own_content, resources) =
                Rewriter::new(&drawing, book, self.tree, &mut self.fonts).rewrite(drawing, stream)?;
            streams.clear();
        }

        // The hidden text goes first, where no state that the page leaves behind can move it.
        let layer = hidden::layer(unprinted, Target { page, sheet, stream }, self.tree, &mut self.hidden_fonts, book);
        let mut fonts = book.view(&resources).child("Font").map(|fonts| fonts.entries.clone()).unwrap_or_default();
        layer.fonts.into_iter().for_each(|(name, font)| fonts.set(name, font));
        resources.set("Font", fonts);
        streams.insert(0, book.put(deflated(Dictionary::new(), [layer.content, own_content].concat()))?.into());
        book.set(sheet.id, "Contents", streams);
        book.set(sheet.id, "Resources", resources);
        book.set(sheet.id, "StructParents", stream.key as i64);
        Ok(is_readable)
    }

    /// Annotations stay as they are, but what they draw counts against the file's claims.
    fn check_appearances(&mut self, number: usize) {
        let Book { pdf, faults, sheets, .. } = &mut *self.book;
        let annotations = View::at(pdf, sheets[number].id).into_iter().flat_map(|page| page.children("Annots"));
        for normal in annotations.filter_map(|annotation| annotation.child("AP")?.raw("N")) {
            let Some(view) = View::of(pdf, normal) else { continue };
            let states: Vec<&Object> =
                if view.has("BBox") { vec![normal] } else { view.entries.iter().map(|(_, state)| state).collect() };
            for state in states {
                let resources = View::of(pdf, state).and_then(|form| form.child("Resources"));
                let resources = resources.map(|resources| resources.entries.clone()).unwrap_or_default();
                let survey = Survey::new(pdf, &mut self.fonts, faults);
                match survey.run(std::slice::from_ref(state), &resources, Affine::IDENTITY, Rect::ZERO) {
                    Some(mut drawing) => drawing.for_each_step(&mut |step| {
                        if let steps::Step::Text(show) = step {
                            show.glyphs.iter().for_each(|glyph| self.fonts.note_use(show.font, &glyph.code, true));
                        }
                    }),
                    None => faults.add(Fault::UnreadableContent),
                }
            }
        }
    }
}
