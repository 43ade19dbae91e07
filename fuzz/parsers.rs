//! Every parser of ours. `PARSER` in the environment chooses one, and whatever it accepts must be saved and loaded again.

#![no_main]

use std::sync::LazyLock;

use mathlift_document::import::{Folder, decoded, settle};
use mathlift_document::{Document, Source, xml};
use mathlift_equations::{Equation, mathtype};
use mathlift_notation::{latex, mathml};

static PARSER: LazyLock<String> = LazyLock::new(|| std::env::var("PARSER").expect("PARSER names a file ending"));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match PARSER.as_str() {
        "equation" => return drop(mathtype::read(bytes).map(Equation::into_formula)),
        "object" => return drop((mathtype::read_object(bytes), mathtype::read_picture(bytes))),
        "brf" => {
            let read = mathlift_braille_read::read(bytes, &|word| word.len() > 3);
            return read.into_iter().for_each(|(document, _)| save_and_load(document));
        }
        _ => {}
    }
    let Some(text) = decoded(bytes) else { return };
    let folder = Folder::of(concat!(env!("CARGO_MANIFEST_DIR"), "/../samples/squares.tex").as_ref()).unwrap();
    let document = match PARSER.as_str() {
        "xml" => xml::load(&text).ok(),
        "tex" => mathlift_latex::read_latex(&text, "squares", &folder).ok(),
        "md" => mathlift_html::read_markdown(&text, &folder).ok(),
        "html" => mathlift_html::read(&text, &folder).ok(),
        "inkml" => return drop(mathlift_ink::inkml::read(text.as_bytes())),
        "profile" => return drop(mathlift_profile::Profile::parse(&text)),
        other => panic!("there is no parser for {other}"),
    };
    let Some(mut document) = document else { return };
    mathlift_typed::interpret(&mut document, mathlift_typed::Algebra::Any);
    mathlift_structure::structure_typed(&mut document);
    settle(&mut document);
    save_and_load(document);
});

fn save_and_load(mut document: Document) {
    let source = Source { path: String::new(), sha256: String::new() };
    document.sources.extend((!document.pages.is_empty()).then_some(source));
    mathlift_structure::link(&mut document, &[]);
    for formula in xml::load(&xml::save(&document)).unwrap().all_formulas() {
        drop((latex(&formula.math), mathml(&formula.math, false)));
    }
}
