use mathlift_document::sample;

use crate::support::{Desk, in_repository};

#[test]
fn the_html_passes_axe_and_reflows_in_light_and_dark() {
    let desk = Desk::new();
    desk.write("rich.xml", sample::XML);
    desk.write("sheet.tex", std::fs::read(in_repository("samples/worksheet.tex")).unwrap());
    desk.convert("rich.xml sheet.tex scan.pdf");
    let script = in_repository("cli/tests/browser/pages.mjs");
    assert_eq!(desk.tool(&format!("node {} rich.html sheet.html scan.html", script.display())), "");
}
