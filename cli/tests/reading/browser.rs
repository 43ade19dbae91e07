use mathlift_document::{BlockKind, Doubt, sample, xml};

use crate::support::{Desk, formulas, in_repository};

fn drive(desk: &Desk, script: &str) {
    let script = in_repository(&format!("cli/tests/browser/{script}.mjs"));
    let pictures = std::env::var("SCREENSHOTS").unwrap_or_default();
    desk.tool(&format!("node {} {} {pictures}", script.display(), env!("CARGO_BIN_EXE_mathlift")));
}

#[test]
fn a_proofreader_corrects_by_keyboard_and_every_format_has_it() {
    let desk = Desk::new();
    let mut document = desk.read("scan.pdf");
    let mut first = true;
    document.sources[0].path = "scan.pdf".into();
    document.change_readings(&mut |reading| reading.doubt = None);
    document.change_blocks(&mut |block| {
        if let BlockKind::Display(rows) = &mut block.kind
            && std::mem::take(&mut first)
        {
            rows[0].formula.reading.doubt = Some(Doubt { certainty: 40, ..Doubt::default() }.into());
        }
    });
    desk.write("scan.xml", xml::save(&document));
    drive(&desk, "proofread");

    let hidden = desk.tool("pdftotext scan.searchable.pdf -");
    let book = desk.tool("grep -rh --include=*.xml . scan.daisy3");
    let wanted = [
        (desk.text("scan.tex"), [r"\frac{77}{w}", "A quixotic form", "Q_n"]),
        (desk.text("scan.html"), ["<mn>77</mn>", "quixotic", "<mi>Q</mi>"]),
        (desk.text("scan.brf"), ["?77/W#", "QUIXOTIC", ",Q;N"]),
        (hidden, [r"\frac{77}{w}", "quixotic", "Q_n"]),
        (book, ["77 over w", "quixotic", "Q sub n"]),
    ];
    for (text, corrections) in wanted {
        assert!(corrections.iter().all(|correction| text.contains(correction)), "{corrections:?} in {text}");
        assert!(!text.contains("[?]") && !text.to_lowercase().contains("unsure"), "{text}");
    }
    assert!(
        desk.text("scan.xml").contains("<heading id=\"section-1\" level=\"2\"")
            && !desk.path("scan.xml.changes").exists()
    );
    assert!(formulas(&desk.read("scan.pdf --profile scan.profile")).contains(&"Q_n".to_string()));
}

#[test]
fn the_html_passes_axe_and_reflows_in_light_and_dark() {
    let desk = Desk::new();
    desk.write("rich.xml", sample::XML);
    desk.write("sheet.tex", std::fs::read(in_repository("samples/worksheet.tex")).unwrap());
    desk.write("school.xml", sample::SCHOOL_XML);
    desk.convert("rich.xml school.xml sheet.tex scan.pdf");
    let script = in_repository("cli/tests/browser/pages.mjs");
    assert_eq!(desk.tool(&format!("node {} rich.html school.html sheet.html scan.html", script.display())), "");
}

#[test]
fn a_graph_is_heard_and_stepped_through_and_its_table_needs_no_script() {
    let desk = Desk::new();
    desk.write("school.xml", sample::SCHOOL_XML);
    desk.convert("school.xml");
    drive(&desk, "player");
}

#[test]
fn the_doubts_of_blocks_and_pages_are_settled_by_keyboard() {
    let desk = Desk::new();
    desk.write("school.xml", sample::SCHOOL_XML);
    let listed = desk.mathlift("doubts school.xml").said;
    assert!(listed.contains("Page 8, figure, 65% sure: May be misread") && listed.contains("5 of layout"), "{listed}");
    drive(&desk, "school");
    let (settled, mut expected) = (desk.load("school.xml"), sample::school());
    expected.clear_doubts();
    assert_eq!((&settled.pages, settled.all_blocks().len()), (&expected.pages, expected.all_blocks().len()));
    assert!(!desk.text("school.xml").contains("certainty"));
}

#[test]
fn the_start_page_leads_to_downloaded_braille_by_keyboard() {
    drive(&Desk::new(), "start");
}

#[test]
fn no_slip_of_the_hand_or_other_tab_costs_work() {
    drive(&Desk::new(), "slips");
}

#[test]
fn random_edits_from_two_tabs_with_kills_between_lose_nothing_that_was_saved() {
    drive(&Desk::new(), "tabs");
}

#[test]
fn a_page_with_every_block_misread_is_mended_in_a_few_actions() {
    let desk = Desk::new();
    desk.exam("exam");
    drive(&desk, "mending");
}
