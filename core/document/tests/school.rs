//! What version 2 adds: its saved form, and its plain form.

use mathlift_document::plain::Feature;
use mathlift_document::{Block, BlockKind, Document, Inline, SetAsideReason, plain_text, sample, xml};

fn load(head: &str, body: &str) -> Result<Document, xml::LoadError> {
    xml::load(&format!("<document xmlns=\"{}\" version=\"2\">{head}<body>{body}</body></document>", xml::NAMESPACE))
}

fn fault(body: &str) -> String {
    load("", body).unwrap_err().to_string()
}

/// Each block on a line, indented by its depth, with remarks in brackets.
fn outline(blocks: &[Block], depth: usize) -> String {
    let inline = |inline: &Inline| match inline {
        Inline::Remark(words) => format!("[{words}]"),
        other => plain_text(std::slice::from_ref(other)),
    };
    let line = |block: &Block| {
        let runs = block.own_content().into_iter().filter(|run| !run.is_empty());
        let runs: Vec<String> = runs.map(|run| run.iter().map(inline).collect()).collect();
        let own = format!("{}{}: {}", "  ".repeat(depth), block.kind.name(), runs.join(" | "));
        let inner: String = block.groups().into_iter().map(|group| outline(group, depth + 1)).collect();
        format!("{}\n{inner}", own.trim_end())
    };
    blocks.iter().map(line).collect()
}

#[test]
fn saving_and_loading_loses_nothing() {
    let document = sample::school();
    let saved = xml::save(&document);
    assert_eq!(xml::load(&saved).unwrap(), document);
    assert!(saved.contains("version=\"2\""));
    assert_eq!((document.all_formulas().len(), document.layout_doubts().len()), (16, 5));
    assert_eq!(document.pages[0].set_aside[0].reason, SetAsideReason::HiddenText);
}

#[test]
fn slips_are_named() {
    assert!(fault("<p doubt=\"order\"/>").contains("give both or neither"));
    assert!(fault("<p doubt=\"size\" certainty=\"5\"/>").contains("doubt=\"size\" is not valid"));
    assert!(fault("<p><gap doubt=\"order\">x</gap></p>").contains("<gap> has no attribute \"doubt\""));
    assert!(fault("<p><w style=\"raised lowered\">x</w></p>").contains("is not valid"));
    assert!(fault("<p><w language=\"en&quot; x\">x</w></p>").contains("is not valid"));
    assert!(fault("<p><blank shape=\"line\">7</blank></p>").contains("cannot stand directly in <blank>"));
    let matrix = "<spatial kind=\"matrix\" bars=\"2\"><row><n>1</n></row></spatial>";
    assert!(fault(&format!("<p><formula>{matrix}</formula></p>")).contains("bars=\"2\" is not valid"));
}

#[test]
fn what_is_set_aside_has_no_content() {
    let page = "<source path=\"a\" sha256=\"0\"/><page source=\"1\" index=\"1\" width=\"9\" height=\"9\">\
                <set-aside reason=\"hidden-text\" box=\"1 1 2 2\">x = 4</set-aside></page>";
    assert!(load(page, "").unwrap_err().to_string().contains("cannot stand directly in <set-aside>"));
}

#[test]
fn only_a_persons_description_is_a_correction() {
    let mut document = sample::school();
    document.blocks.retain(|block| matches!(block.kind, BlockKind::Figure(_)));
    assert!(!document.holds_corrections());
}

#[test]
fn the_plain_form_says_what_only_the_kinds_said() {
    insta::assert_snapshot!(outline(&sample::school().plain(&[]).blocks, 0));
}

#[test]
fn a_paper_is_its_own_plain_form() {
    assert!(matches!(sample::document().plain(&[]), std::borrow::Cow::Borrowed(_)));
    assert!(!sample::document().has_school_nodes() && sample::school().has_school_nodes());
}

#[test]
fn a_writer_keeps_the_features_that_it_has() {
    let document = load("", "<question doubt=\"order\" certainty=\"9\"><label>1.</label><working-space/></question>");
    let plain = outline(&document.unwrap().plain(&[Feature::Exercises]).blocks, 0);
    assert_eq!(plain, "question: 1.\n  paragraph: [Order unsure] [Room for working]\n");
}

#[test]
fn a_page_is_doubted_wherever_it_starts_and_in_the_documents_language() {
    let page = "<page source=\"1\" index=\"1\" width=\"9\" height=\"9\" doubt=\"order\" certainty=\"9\"";
    let head = format!(
        "<facts><language>de-AT</language></facts><source path=\"a\" sha256=\"0\"/>{page} number=\"i\"/>{page} number=\"ii\"/>"
    );
    let document = load(&head, "<p>eins <page-break page=\"2\"/>zwei</p>").unwrap();
    assert_eq!(
        outline(&document.plain(&[]).blocks, 0),
        "paragraph: [Seite i: Reihenfolge unsicher]\nparagraph: eins [Seite ii: Reihenfolge unsicher] zwei\n"
    );
}

#[test]
fn a_link_into_a_cell_that_is_run_in_becomes_text() {
    let table = "<table><row><cell><blocks><p id=\"a\">one</p></blocks></cell></row></table>";
    let document = load("", &format!("{table}<p><link to=\"a\">see</link></p>")).unwrap();
    let older = xml::load(&xml::save_version_1(&document)).unwrap();
    assert_eq!(outline(&older.blocks, 0), "table: one\nparagraph: see\n");
}

#[test]
fn a_slanted_fraction_is_saved_but_not_in_version_1() {
    let document =
        load("", "<p><formula><fraction slanted=\"true\"><n>1</n><n>7</n></fraction></formula></p>").unwrap();
    assert!(xml::save(&document).contains("<fraction slanted=\"true\">"));
    assert!(xml::save_version_1(&document).contains("<fraction>"));
}

#[test]
fn version_1_is_still_written_as_it_was_released() {
    assert_eq!(xml::save_version_1(&sample::document()), include_str!("version-1.xml"));
    assert_eq!(xml::load(include_str!("version-1.xml")).unwrap(), sample::document());
}
