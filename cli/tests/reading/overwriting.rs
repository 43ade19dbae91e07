use mathlift_document::sample;

use crate::support::Desk;

#[test]
fn only_our_own_untouched_files_are_replaced_without_force() {
    let desk = Desk::new();
    desk.write("saved/book.xml", sample::XML);
    desk.write("book.html", "somebody's own");
    let run = desk.mathlift("convert saved/book.xml --to html,tex");
    assert!(
        run.status == 1 && run.warned.contains("was not written by mathlift; replace it with --force"),
        "{}",
        run.warned
    );
    assert_eq!(desk.text("book.html"), "somebody's own");

    desk.convert("saved/book.xml --to tex");
    desk.write("book-figures/own.png", "a new drawing");
    assert!(desk.mathlift("convert saved/book.xml --to tex").warned.contains("book-figures has been edited"));
    desk.convert("saved/book.xml --to html,tex --force");
    assert!(desk.text("book.html").starts_with("<!doctype html>"));
    assert_eq!(desk.text("book-figures/own.png"), "a new drawing");
}

#[test]
fn what_was_made_from_corrections_is_not_replaced_by_a_fresh_reading() {
    let desk = Desk::new();
    desk.write("sheet.md", "Old words.");
    desk.convert("sheet.md --to xml,tex");
    desk.write("sheet.xml", desk.text("sheet.xml").replace("Old", "Mended"));
    assert!(desk.mathlift("convert sheet.md --to tex").warned.contains("the corrections in sheet.xml"));
    desk.convert("sheet.xml --to tex");
    assert!(desk.mathlift("convert sheet.md --to tex").warned.contains("made from a corrected document"));
    assert!(desk.text("sheet.tex").contains("Mended"));

    desk.write("elsewhere/sheet.xml", sample::XML);
    desk.convert("elsewhere/sheet.xml --to tex --out editions");
    assert!(
        desk.mathlift("convert sheet.md --to tex --out editions").warned.contains("made from a corrected document")
    );
    desk.convert("sheet.md --to tex --out editions --force");
    desk.convert("sheet.md --to tex --out editions");
}

#[test]
fn inputs_and_corrections_are_never_overwritten() {
    let desk = Desk::new();
    desk.write("scan.xml", sample::XML);
    assert!(desk.mathlift("convert scan.xml --to xml --force").warned.contains("is an input"));
    assert!(desk.mathlift("convert scan.pdf --to xml --force").warned.contains("holds corrections"));
    assert_eq!(desk.text("scan.xml"), sample::XML);

    // Half-way through an edit it does not load, and is still somebody's work.
    desk.write("scan.xml", &sample::XML[..3000]);
    assert!(desk.mathlift("convert scan.pdf --to xml --force").warned.contains("holds corrections"));
}

#[test]
fn two_inputs_with_one_name_do_not_overwrite_each_other() {
    let desk = Desk::new();
    desk.write("a/book.xml", sample::XML);
    desk.write("b/Book.xml", sample::XML.replace("Sums of Squares", "Another"));
    let run = desk.mathlift("convert a/book.xml b/Book.xml");
    assert!(run.status == 1 && run.warned.contains("an earlier input is also written as Book"));
    assert!(desk.text("book.html").contains("Sums of Squares"));
}

#[test]
fn a_moved_or_changed_scan_is_named_and_can_be_given() {
    let desk = Desk::new();
    desk.convert("scan.pdf --to xml --out saved");
    std::fs::rename(desk.path("scan.pdf"), desk.path("moved.pdf")).unwrap();
    let run = desk.mathlift("convert saved/scan.xml --to html,pdf");
    assert!(run.status == 1 && run.warned.contains("--source") && desk.path("scan.html").exists());
    desk.write("scan.pdf", "changed");
    assert!(desk.mathlift("convert saved/scan.xml --to pdf").warned.contains("has changed"));
    desk.convert("saved/scan.xml --to pdf --source moved.pdf");
    assert!(desk.path("scan.searchable.pdf").exists());
}

#[test]
fn corrections_typed_into_a_saved_document_outlive_force_and_other_folders() {
    let desk = Desk::new();
    desk.write("sheet.md", "Old words.");
    desk.convert("sheet.md --to xml");
    desk.convert("sheet.xml --to tex --out plain");
    desk.convert("sheet.md --to xml,tex --out plain");

    desk.write("sheet.xml", desk.text("sheet.xml").replace("Old", "Mended"));
    assert!(desk.mathlift("convert sheet.md --to xml --force").warned.contains("holds corrections"));
    desk.convert("sheet.xml --to xml,tex --out editions");
    assert_eq!(desk.mathlift("convert sheet.md --to xml,tex --out editions").status, 1);
    for file in ["sheet.xml", "editions/sheet.xml", "editions/sheet.tex"] {
        assert!(desk.text(file).contains("Mended"), "{file}");
    }
}

#[test]
fn an_edited_volume_is_not_left_beside_another_edition() {
    let desk = Desk::new();
    desk.write("book.md", "Some words of a paragraph.\n\n".repeat(300));
    desk.convert("book.md --to brf --volume-pages 5");
    desk.write("book-v02.brf", "EDITED");
    assert!(desk.mathlift("convert book.md --to brf").warned.contains("book-v02.brf has been edited"));
    assert!(desk.path("book-v01.brf").exists());
    desk.convert("book.md --to brf --force");
    assert!(desk.path("book.brf").exists() && !desk.path("book-v02.brf").exists());
}

#[test]
fn force_keeps_a_file_whose_name_we_need() {
    let desk = Desk::new();
    desk.write("saved/book.xml", sample::XML);
    desk.write("book-figures/1.png", "a drawing");
    desk.convert("saved/book.xml --to tex --force");
    assert_eq!(desk.text("book-figures/1.png.old"), "a drawing");
}
