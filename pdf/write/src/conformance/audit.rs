//! Goes through every object that came from a source: mends what can be mended unseen, and notes the rest.

use lopdf::{DEFAULT_MAX_DECOMPRESSED_SIZE, Dictionary, Object, ObjectId, Stream};

use super::colour::profile_channels;
use super::faults::{Fault, Faults, is_rendering_intent};
use crate::book::Book;
use crate::objects::{View, reachable, resolved, text, walk, walk_mut};
use crate::settings::Profile;

/// Limits of PDF/A-3.
const PAGE_SIDES: std::ops::RangeInclusive<f64> = 3.0..=14400.0;
const LONGEST_STRING: usize = 32767;
const LONGEST_NAME: usize = 127;

const ARCHIVAL_ANNOTATIONS: &str = "Text Link FreeText Line Square Circle Polygon PolyLine Highlight Underline Squiggly \
    StrikeOut Stamp Caret Ink Popup FileAttachment Widget Watermark Redact";
const UNSAFE_ACTIONS: &str =
    "Launch Sound Movie ResetForm ImportData Hide SetOCGState Rendition Trans GoTo3DView JavaScript";

fn is_among(name: &[u8], names: &str) -> bool {
    names.split(' ').any(|known| known.as_bytes() == name)
}

pub fn all(book: &mut Book) {
    let mut catalog = Object::from(std::mem::take(&mut book.catalog));
    walk_mut(&mut catalog, &mut mend);
    for id in reachable(&book.pdf, &catalog) {
        book.pdf.objects.get_mut(&id).into_iter().for_each(|object| walk_mut(object, &mut mend));
    }
    let kept = reachable(&book.pdf, &catalog);
    let mut attachments = Vec::new();
    for object in kept.iter().map(|id| &book.pdf.objects[id]).chain([&catalog]) {
        walk(object, &mut |part| {
            check_value(part, &book.pdf, &mut book.faults);
            if let Object::Dictionary(entries) | Object::Stream(Stream { dict: entries, .. }) = part {
                let view = View { pdf: &book.pdf, entries };
                check_entries(view, book.profile, &mut book.faults);
                if view.has("EF") {
                    attachments.push(entries.clone());
                }
            }
        });
    }
    if let Object::Dictionary(entries) = catalog {
        book.catalog = entries;
    }
    associate(book, &attachments, kept.into_iter().collect());
}

/// PDF/A wants a media type for each attachment, and something in the file to own it.
fn associate(book: &mut Book, attachments: &[Dictionary], kept: Vec<ObjectId>) {
    let streams = attachments.iter().filter_map(|file| book.view(file).child("EF")).flat_map(|all| all.entries.iter());
    for id in streams.filter_map(|(_, stream)| stream.as_reference().ok()).collect::<Vec<_>>() {
        if let Ok(stream) = book.pdf.get_object_mut(id).and_then(Object::as_stream_mut)
            && !stream.dict.get(b"Subtype").and_then(Object::as_name).is_ok_and(|kind| kind.contains(&b'/'))
        {
            stream.dict.set("Subtype", "application/octet-stream");
        }
    }
    let is_attachment = |id: &ObjectId| View::at(&book.pdf, *id).is_some_and(|view| view.has("EF"));
    let owned: Vec<Object> = kept.into_iter().filter(is_attachment).map(Object::from).collect();
    if owned.len() < attachments.len() && book.profile == Profile::Ua1 {
        book.faults.add(Fault::NotArchival("an attachment that is not an object of its own"));
    }
    if !owned.is_empty() {
        book.catalog.set("AF", owned);
    }
}

fn mend(object: &mut Object) {
    if let Object::Stream(stream) = object
        && stream.filters().is_ok_and(|filters| filters.contains(&&b"LZWDecode"[..]))
        && let Ok(plain) = stream.decompressed_content_with_limit(DEFAULT_MAX_DECOMPRESSED_SIZE)
    {
        stream.set_plain_content(plain);
        // If this fails the stream stays plain, which is allowed.
        let _ = stream.compress();
    }
    let (Object::Dictionary(entries) | Object::Stream(Stream { dict: entries, .. })) = object else { return };
    let name = |key: &[u8]| entries.get(key).and_then(Object::as_name).unwrap_or_default().to_vec();
    let (kind, subtype) = (name(b"Type"), name(b"Subtype"));
    let unwanted: &[&str] = match (&kind[..], &subtype[..]) {
        // Each metadata stream would have to pass the checks of the file's own.
        (_, b"Image") => &["Interpolate", "Alternates", "OPI", "Metadata"],
        (_, b"Form") => &["OPI", "Metadata"],
        (b"Page", _) => &["PresSteps", "Metadata"],
        // These lists are optional, and often wrong.
        (b"FontDescriptor", _) => &["CharSet", "CIDSet"],
        _ if entries.has(b"Length") && !entries.has(b"Type") => &["Metadata"],
        _ => &[],
    };
    for key in unwanted {
        entries.remove(key.as_bytes());
    }
    if subtype == b"CIDFontType2" && !entries.has(b"CIDToGIDMap") {
        entries.set("CIDToGIDMap", "Identity");
    }
    if entries.get(b"TR").and_then(Object::as_name).is_ok_and(|function| function == b"Identity") {
        entries.remove(b"TR");
    }
    if entries.get(b"TR2").and_then(Object::as_name).is_ok_and(|function| function == b"Identity") {
        entries.set("TR2", "Default");
    }
    // Readers already take an unknown rendering intent, such as a misspelt one, for this.
    for key in ["RI"].into_iter().chain((subtype == b"Image").then_some("Intent")) {
        if entries.get(key.as_bytes()).and_then(Object::as_name).is_ok_and(|intent| !is_rendering_intent(intent)) {
            entries.set(key, "RelativeColorimetric");
        }
    }
    if entries.has(b"EF") {
        let file_name = entries.get(b"UF").or(entries.get(b"F")).cloned().unwrap_or(text("attachment"));
        let defaults = [
            ("F", file_name.clone()),
            ("UF", file_name.clone()),
            ("Desc", file_name),
            ("AFRelationship", "Unspecified".into()),
        ];
        for (key, value) in defaults {
            entries.as_hashmap_mut().entry(key.into()).or_insert(value);
        }
    }
}

fn check_value(value: &Object, pdf: &lopdf::Document, faults: &mut Faults) {
    let problem = match value {
        Object::Name(name) if name == b"DeviceCMYK" => return faults.add(Fault::DeviceCmyk),
        Object::Name(name) if name == b"LZWDecode" => "LZW compression",
        Object::Name(name) if name.len() > LONGEST_NAME || str::from_utf8(name).is_err() => {
            "a name that is too long or not UTF-8"
        }
        Object::String(bytes, _) if bytes.len() > LONGEST_STRING => "a string that is too long",
        Object::Integer(number) if i32::try_from(*number).is_err() => "a number that is too large",
        Object::Array(items) => match &items[..] {
            [Object::Name(kind), ..] if kind == b"DeviceN" => "spot colours, whose use mathlift does not check",
            [Object::Name(kind), profile] if kind == b"ICCBased" => {
                let Some(Object::Stream(profile)) = resolved(pdf, profile) else { return };
                match profile
                    .get_plain_content_with_limit(DEFAULT_MAX_DECOMPRESSED_SIZE)
                    .ok()
                    .as_deref()
                    .and_then(profile_channels)
                {
                    Some(_) => return,
                    None => "a colour profile of the wrong kind",
                }
            }
            _ => return,
        },
        _ => return,
    };
    faults.add(Fault::NotArchival(problem));
}

fn check_entries(view: View, profile: Profile, faults: &mut Faults) {
    let is_any_set = |keys: &[&str]| keys.iter().any(|key| view.has(key));
    let has_wrong_size = |key: &str| {
        view.rect(key).is_some_and(|rect| !PAGE_SIDES.contains(&rect.width()) || !PAGE_SIDES.contains(&rect.height()))
    };
    let is_page_turn = is_among(view.name("N"), "NextPage PrevPage FirstPage LastPage");
    let not_archival = [
        (
            is_among(view.name("S"), UNSAFE_ACTIONS) || (view.name("S") == b"Named" && !is_page_turn),
            "scripts or other active content",
        ),
        (
            view.child("AA").is_some() || is_any_set(&["AlternatePresentations", "Requirements"]),
            "scripts or other active content",
        ),
        (view.is_true("NeedAppearances"), "form fields that the viewer has to draw"),
        (is_any_set(&["HTP", "HTO"]) || view.child("HT").is_some(), "halftone screens"),
        (
            view.name("Type") != b"Font" && (view.has("TR") || (view.has("TR2") && view.name("TR2") != b"Default")),
            "transfer functions",
        ),
        (view.name("Subtype") == b"PS" || view.name("Subtype2") == b"PS", "PostScript code"),
        (
            profile == Profile::Ua1
                && ["MediaBox", "CropBox", "BleedBox", "TrimBox", "ArtBox"].into_iter().any(has_wrong_size),
            "a page that is too large or too small",
        ),
    ];
    for (_, phrase) in not_archival.into_iter().filter(|(is_found, _)| *is_found) {
        faults.add(Fault::NotArchival(phrase));
    }
    if view.has("XFA") {
        faults.add(Fault::Forbidden("an XFA form"));
    }
    if view.name("Subtype") == b"Form" && view.has("Ref") {
        faults.add(Fault::Forbidden("content that is in another file"));
    }
    if view.name("Type") == b"Page" {
        view.children("Annots").for_each(|annotation| check_annotation(annotation, faults));
    }
}

fn check_annotation(annotation: View, faults: &mut Faults) {
    /// The flags Invisible, NoView and ToggleNoView.
    const UNSEEN: i64 = 1 | 32 | 256;
    const HIDDEN: i64 = 2;
    let (kind, flags) = (annotation.name("Subtype"), annotation.number("F").unwrap_or(0.0) as i64);
    if !is_among(kind, ARCHIVAL_ANNOTATIONS) {
        faults.add(Fault::Forbidden("sound, video or another unusual annotation"));
    }
    if flags & UNSEEN != 0 || (annotation.has("RC") && annotation.text("Contents").is_none()) {
        faults.add(Fault::Forbidden("an annotation that is unseen or has no plain text"));
    }
    let has_no_size = annotation.rect("Rect").is_some_and(|rect| rect.width() == 0.0 && rect.height() == 0.0);
    let has_one_look = match annotation.child("AP") {
        Some(looks) => looks.entries.len() == 1 && looks.has("N"),
        None => has_no_size || is_among(kind, "Link Popup"),
    };
    if flags & HIDDEN != 0 || !has_one_look || (kind == b"Widget" && annotation.has("A")) {
        faults.add(Fault::NotArchival("an annotation that is hidden, or whose look is not fixed"));
    }
}
