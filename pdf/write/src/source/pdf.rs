//! Takes pages over from a PDF, with all that hangs on them.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use kurbo::{Affine, Rect};
use lopdf::{Dictionary, Object, ObjectId, Stream};
use mathlift_document::{Diagnostic, Page};

use super::sparse;
use crate::book::{Book, Origin, OutputPage};
use crate::conformance::Fault;
use crate::objects::{View, quarter_turns, rect_array, walk_mut};
use crate::result::Result;

/// What viewers assume of a page that gives no size.
const LETTER: Rect = Rect::new(0.0, 0.0, 612.0, 792.0);

pub fn add_pages(book: &mut Book, path: &Path, pages: &[&Page]) -> Result<Vec<OutputPage>> {
    let (mut source, extents) = sparse::load(path)?;
    let name = path.file_name().unwrap_or_default().display();
    if source.is_encrypted() {
        source = unlock(book, path)?;
    } else if source.was_encrypted() {
        let loss = format!("{name} is encrypted. The new file is not, and has none of its restrictions.");
        book.notes.push(Diagnostic::new(loss).in_file(path));
    }
    if remove_signatures(&mut source) {
        let loss =
            format!("{name} is digitally signed. A changed file cannot keep a signature, so the new one has none");
        book.notes.push(Diagnostic::hinted(loss, "keep the original as the signed copy").in_file(path));
    }

    let new_ids: HashMap<ObjectId, ObjectId> =
        source.objects.keys().map(|&id| (id, book.pdf.new_object_id())).collect();
    let renumbered = |mut object: Object| {
        walk_mut(&mut object, &mut |inner| match inner {
            Object::Reference(id) => *inner = new_ids.get(id).map_or(Object::Null, |&new| new.into()),
            Object::Dictionary(entries) | Object::Stream(Stream { dict: entries, .. }) => forget_origin(entries),
            _ => {}
        });
        object
    };
    let all_pages: Vec<ObjectId> = source.page_iter().filter_map(|id| new_ids.get(&id).copied()).collect();
    let trailer = renumbered(source.trailer.into());
    book.pdf.objects.extend(source.objects.into_iter().map(|(id, object)| (new_ids[&id], renumbered(object))));
    book.on_disk.extend(extents.into_iter().map(|(id, extent)| (new_ids[&id], extent)));

    let part =
        |key| View::of(&book.pdf, &trailer).and_then(|trailer| trailer.child(key)).map(|part| part.entries.clone());
    let origin = Origin { catalog: part("Root").unwrap_or_default(), info: part("Info").unwrap_or_default() };
    book.origins.push(origin);

    let mut taken = HashSet::new();
    let mut sheets = Vec::new();
    for page in pages {
        let found = all_pages.get(page.index).and_then(|&id| Some((id, View::at(&book.pdf, id)?)));
        let (id, view) = found.ok_or_else(|| format!("its page {} cannot be found", page.index + 1))?;
        let mut entries = standing_alone(view);
        let to_view = to_view(book.view(&entries), page);
        let is_first_use = taken.insert(id);
        let id = if is_first_use { id } else { book.pdf.new_object_id() };
        if !is_first_use {
            entries.remove(b"Annots");
        }
        book.pdf.set_object(id, entries);
        make_annotations_indirect(book, id);
        sheets.push(OutputPage { id, origin: Some(book.origins.len() - 1), to_view });
    }
    // A bookmark or link would otherwise bring a page along that was not asked for.
    for id in all_pages.iter().filter(|id| !taken.contains(id)) {
        book.pdf.objects.remove(id);
    }
    Ok(sheets)
}

/// The new file takes over the password and the restrictions.
fn unlock(book: &mut Book, path: &Path) -> Result<lopdf::Document> {
    let refusal = |cause| Diagnostic::hinted(cause, "give it with --password");
    let password = book.password.as_deref().ok_or_else(|| refusal("it is protected by a password"))?;
    let source = match lopdf::Document::load_with_password(path, password) {
        Err(lopdf::Error::InvalidPassword) => return Err(refusal("the password does not open it").into()),
        loaded => loaded?,
    };
    let allowed = source.encryption_state.as_ref().ok_or("it cannot be decrypted")?.permissions();
    book.permissions = Some(book.permissions.map_or(allowed, |earlier| earlier & allowed));
    book.faults.add(Fault::NotArchival("a password, which the new file keeps"));
    Ok(source)
}

/// Says whether there were any. The fields stay, and look as they did.
fn remove_signatures(source: &mut lopdf::Document) -> bool {
    let is_signature = |view: View| view.has("ByteRange") && view.has("Contents");
    let holders: Vec<(ObjectId, &str)> = (source.objects.keys())
        .flat_map(|&id| [(id, "V"), (id, "Perms")])
        .filter(|&(id, key)| {
            let value = View::at(source, id).and_then(|holder| holder.child(key));
            value.is_some_and(|value| is_signature(value) || value.child("DocMDP").is_some_and(is_signature))
        })
        .collect();
    for (id, key) in &holders {
        if let Ok(holder) = source.get_dictionary_mut(*id) {
            holder.remove(key.as_bytes());
        }
    }
    !holders.is_empty()
}

/// Takes out the numbers in a structure tree that is being replaced, and what programs note of the author's own files.
fn forget_origin(entries: &mut Dictionary) {
    for key in ["StructParent", "StructParents", "PTEX.FileName", "PTEX.InfoDict", "PieceInfo"] {
        entries.remove(key.as_bytes());
    }
}

/// The page with what it inherits written into it.
fn standing_alone(page: View) -> Dictionary {
    let mut entries = page.entries.clone();
    for key in ["Resources", "MediaBox", "CropBox", "Rotate"] {
        if let Some(value) = page.lineage().find(|node| node.has(key)).and_then(|node| node.raw(key)) {
            entries.set(key, value.clone());
        }
    }
    if !entries.has(b"MediaBox") {
        entries.set("MediaBox", rect_array(LETTER));
    }
    entries
}

fn to_view(entries: View, page: &Page) -> Affine {
    let media = entries.rect("MediaBox").filter(|media| media.area() > 0.0).unwrap_or(LETTER);
    let crop = entries.rect("CropBox").map(|crop| crop.intersect(media));
    let shown = crop.filter(|crop| crop.area() > 0.0).unwrap_or(media);
    let turned = quarter_turns(entries.number("Rotate").unwrap_or(0.0)) * Affine::FLIP_Y;
    let extent = turned.transform_rect_bbox(shown);
    // The scale is 1 but for a page with a unit of its own.
    let scale = |length: f32, own: f64| if length > 0.0 { f64::from(length) / own } else { 1.0 };
    turned
        .then_translate(-extent.origin().to_vec2())
        .then_scale_non_uniform(scale(page.width, extent.width()), scale(page.height, extent.height()))
}

/// Tags can point only to objects that have a number.
fn make_annotations_indirect(book: &mut Book, page: ObjectId) {
    let Some(view) = View::at(&book.pdf, page).filter(|page| page.has("Annots")) else { return };
    let mut annotations: Vec<Object> =
        view.list("Annots").iter().filter(|item| View::of(&book.pdf, item).is_some()).cloned().collect();
    for annotation in annotations.iter_mut().filter(|annotation| annotation.as_dict().is_ok()) {
        *annotation = book.pdf.add_object(annotation.clone()).into();
    }
    book.set(page, "Annots", annotations);
}
