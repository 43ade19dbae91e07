//! One catalogue out of those of the source PDFs.

use std::collections::HashSet;

use lopdf::{Dictionary, Object, dictionary};

use crate::book::Book;
use crate::objects::{View, name_tree, text};

/// Entries that are written anew, or that would be untrue of the new file.
const REPLACED: [&str; 15] = [
    "AF",
    "AcroForm",
    "DSS",
    "Dests",
    "Extensions",
    "Legal",
    "MarkInfo",
    "Metadata",
    "Names",
    "OCProperties",
    "Outlines",
    "PageLabels",
    "Perms",
    "StructTreeRoot",
    "Version",
];

pub fn merged(book: &Book) -> Dictionary {
    let mut catalog = book.origins.first().map(|origin| origin.catalog.clone()).unwrap_or_default();
    for key in REPLACED {
        catalog.remove(key.as_bytes());
    }
    catalog.set("Names", names(book));
    for (key, value) in [("OCProperties", layers(book)), ("AcroForm", form(book))] {
        if let Some(value) = value {
            catalog.set(key, value);
        }
    }
    catalog
}

/// The first source's name trees, and the attachments of all.
fn names(book: &Book) -> Dictionary {
    let trees = || book.catalogs().filter_map(|catalog| catalog.child("Names"));
    let mut names = trees().next().map(|names| names.entries.clone()).unwrap_or_default();
    let mut used = HashSet::new();
    let mut attachments = Vec::new();
    for (name, file) in
        trees().filter_map(|names| names.child("EmbeddedFiles")).flat_map(|tree| tree.tree_entries("Names"))
    {
        let mut name = name.as_str().unwrap_or_default().to_vec();
        while !used.insert(name.clone()) {
            name.extend(b"__");
        }
        attachments.push((name, file.clone()));
    }
    // PDF/A-4f wants this tree even when it is empty.
    names.set("EmbeddedFiles", name_tree(attachments));
    names
}

/// Optional content, with each layer on or off as it was.
fn layers(book: &Book) -> Option<Dictionary> {
    let (mut groups, mut off) = (Vec::new(), Vec::<Object>::new());
    for layers in book.catalogs().filter_map(|catalog| catalog.child("OCProperties")) {
        groups.extend_from_slice(layers.list("OCGs"));
        let Some(default) = layers.child("D") else { continue };
        off.extend_from_slice(default.list("OFF"));
        if default.name("BaseState") == b"OFF" {
            off.extend(layers.list("OCGs").iter().filter(|group| !default.list("ON").contains(group)).cloned());
        }
    }
    let default = dictionary! { "Name" => text("Layers"), "Order" => groups.clone(), "OFF" => off };
    (!groups.is_empty()).then(|| dictionary! { "OCGs" => groups, "D" => default })
}

fn form(book: &Book) -> Option<Dictionary> {
    let forms: Vec<View> = book.catalogs().filter_map(|catalog| catalog.child("AcroForm")).collect();
    let fields: Vec<Object> = forms.iter().flat_map(|form| form.list("Fields")).cloned().collect();
    let mut form = forms.first().filter(|_| !fields.is_empty())?.entries.clone();
    form.remove(b"SigFlags");
    form.set("Fields", fields);
    Some(form)
}
