use mathlift_document::{Document, sample};
use mathlift_edit::doubts::{certainty, described};
use mathlift_edit::{Direction, Edit, NodePath, Session, Turn, all_units, store};

fn find(document: &Document, text: &str) -> NodePath {
    all_units(document).find(|(_, unit)| described(unit).1 == text).unwrap_or_else(|| panic!("no {text}")).0
}

#[test]
fn a_choice_replaces_the_word_and_ends_its_doubt() {
    let mut document = sample::document();
    let node = find(&document, "knew");
    Edit::Choose { choice: 0 }.apply(&mut document, node).unwrap();
    let (_, word) = all_units(&document).find(|(_, unit)| described(unit).1 == "kuew").unwrap();
    assert!(certainty(&word).is_none() && document.is_corrected);
}

#[test]
fn a_refused_edit_says_what_to_try_and_changes_nothing() {
    let mut document = sample::document();
    let node = find(&document, "knew");
    let refusal = Edit::Retype { text: "$5".into() }.apply(&mut document, node).unwrap_err();
    assert_eq!(refusal.hint.as_deref(), Some(r"type \$ for a dollar sign"));
    assert!(Edit::Accept.apply(&mut document, NodePath { at: usize::MAX, ..node }).is_err());
    assert_eq!(document, sample::document());
}

#[test]
fn deleting_a_target_leaves_its_links_as_text() {
    let mut document = sample::document();
    let last = NodePath { at: document.blocks.len() - 1, ..NodePath::default() };
    Edit::Delete.apply(&mut document, last).unwrap();
    let saved = mathlift_document::xml::save(&document);
    assert!(!saved.contains("book-1") && saved.contains("[1]"));
}

#[test]
fn each_change_and_its_undoing_is_on_disk_at_once() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("book.xml");
    std::fs::write(&path, sample::XML).unwrap();
    let mut session: Session<&str> = Session::open(&path).unwrap();
    let steps = Edit::Retype { text: "saw".into() }.steps(&session.document, find(&session.document, "knew")).unwrap();
    session.change(Turn { steps, node: None, side_effect: Some("back") }).unwrap();
    find(&store::load(&path).unwrap(), "saw");

    session.turn(Direction::Undo, |_| Ok("forth")).unwrap();
    assert_eq!(store::load(&path).unwrap().blocks, sample::document().blocks);
    assert_eq!(session.redo[0].side_effect, Some("forth"));
}
