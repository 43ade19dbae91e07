use mathlift_document::sample;

use crate::support::{Desk, in_repository};

fn desk_with(name: &str, program: &[u8]) -> Desk {
    let desk = Desk::new();
    desk.write("rich.xml", sample::XML);
    desk.write("program", program);
    // Another program makes the file that is run, since one of our threads may hold ours open.
    desk.tool(&format!("install -D program bin/mathlift-to-{name}"));
    desk
}

#[test]
fn the_example_plugin_is_a_format() {
    let desk = desk_with("outline", &std::fs::read(in_repository("examples/mathlift-to-outline")).unwrap());
    assert!(desk.mathlift("formats").said.contains("outline: written by "));
    desk.convert("rich.xml --to outline");
    assert_eq!(desk.text("rich.outline"), "1. The sum\n  1.1. Cases for F\nReferences\n");
}

#[test]
fn a_plugin_that_fails_leaves_nothing() {
    let desk = desk_with("half", b"#!/bin/sh\necho part >\"$MATHLIFT_STEM.half\"; echo out of ink >&2; exit 3\n");
    let run = desk.mathlift("convert rich.xml --to half,html");
    assert!(run.status == 1 && run.warned.contains("out of ink"), "{}", run.warned);
    assert!(!desk.path("rich.half").exists() && desk.path("rich.html").exists());
}

#[test]
fn a_plugin_gets_version_1_on_its_input_and_the_whole_document_by_name() {
    let desk = desk_with("both", b"#!/bin/sh\ncat >older.xml; cp \"$MATHLIFT_DOCUMENT\" whole.xml\n");
    desk.write("school.xml", sample::SCHOOL_XML);
    desk.convert("school.xml --to both --out out");
    assert_eq!(desk.load("out/whole.xml").blocks, sample::school().blocks);
    let older = desk.text("out/older.xml");
    assert!(older.contains("version=\"1\"") && older.contains("<w>eighteen</w>") && !older.contains("<question"));
}
