//! What `mathlift review` does with the print: regions, ink that is set aside, and clusters.

use serde_json::{Value, json};

use crate::review::Review;
use crate::support::{Desk, SAMPLE_FORMULAS, formulas, outline};

fn retype(text: &str) -> Value {
    json!({"edit": "retype", "text": text})
}

#[test]
fn a_region_is_read_again_as_each_kind() {
    let desk = Desk::new();
    let review = Review::open(&desk, "scan.pdf");
    let read_again = |area: &Value, kind: &str, drops: bool| {
        let question = json!({"ask": "read-again", "area": area, "kind": kind, "drops": drops});
        assert_eq!(review.ask(question).get("error"), None);
        desk.read("scan.xml")
    };
    let area = review.find(SAMPLE_FORMULAS[8])["places"][0].clone();
    assert!(outline(&read_again(&area, "figure", false)).iter().any(|line| line.starts_with("figure: ")));
    review.edit("figure", json!({"edit": "describe", "text": "A limit."}));
    read_again(&area, "figure", false);
    assert_eq!(review.find("figure")["text"], "A limit.");
    assert!(outline(&read_again(&area, "table", false)).iter().any(|line| line.starts_with("table: ")));
    assert_eq!(formulas(&read_again(&area, "formula", false))[..9], SAMPLE_FORMULAS[..9]);

    let area = review.find("natural")["places"][0].clone();
    review.edit("natural", retype("whole"));
    assert!(outline(&read_again(&area, "text", false))[2].starts_with("Let $n$ be a whole number, and"));
    assert!(outline(&read_again(&area, "text", true))[2].starts_with("Let $n$ be a natural number, and"));
}

#[test]
fn a_stale_tab_cannot_read_over_a_saved_word_and_a_fresh_one_keeps_it() {
    let desk = Desk::new();
    desk.exam("exam");
    let review = Review::open(&desk, "exam.pdf");
    let stamp = || review.ask(json!({"ask": "view"}))["stamp"].clone();
    let seen = stamp();
    review.edit("21", retype("twenty-one"));
    let table = || json!({"serial": review.find("Output")["spot"]["serial"], "at": 0, "block": review.find("Output")["spot"]["block"]});
    let again = |stamp| review.ask(json!({"ask": "read-again", "spot": table(), "kind": "table", "stamp": stamp}));
    assert_eq!(again(seen)["isStale"], true);
    assert_eq!(again(stamp()).get("error"), None);
    let tables: Vec<String> =
        outline(&desk.read("exam.xml")).into_iter().filter(|line| line.starts_with("table")).collect();
    assert!(tables.len() == 1 && tables[0].contains("Output / 10 | twenty-one / 20"), "{tables:?}");
}

#[test]
fn ink_that_was_set_aside_or_deleted_comes_back_in_one_action() {
    let desk = Desk::new();
    desk.exam("exam");
    let review = Review::open(&desk, "exam.pdf");
    review.edit("square,", json!({"edit": "delete"}));
    for reason in ["hidden text", "removed", "page furniture"] {
        let all = review.ask(json!({"ask": "view"}))["setAside"].as_array().unwrap().clone();
        let ink = &all.iter().find(|ink| ink["reason"] == reason).unwrap_or_else(|| panic!("{all:?}"))["ink"];
        let after = review.ask(json!({"ask": "restore", "ink": ink}));
        assert_eq!(after["setAside"].as_array().map(Vec::len), Some(all.len() - 1), "{reason}: {}", after["error"]);
    }
    let lines = outline(&desk.read("exam.xml"));
    assert!(lines.concat().contains("is a square, and") && lines.concat().contains(". Secret"), "{lines:?}");
    assert_eq!(lines.last().unwrap().replace('$', ""), "1");
}

/// That which `text` has with this reading.
fn cluster(review: &Review, text: &str, reading: &str) -> Value {
    let question = json!({"ask": "clusters", "areas": review.find(text)["places"]});
    let all = review.awaited("ask", question, |answer| answer.get("clusters").cloned());
    all.as_array().unwrap().iter().find(|own| own["character"] == reading).unwrap().clone()
}

fn places(review: &Review, cluster: &Value, text: &str) -> Vec<Value> {
    review.ask(json!({"ask": "cluster", "cluster": cluster["cluster"], "text": text})).as_array().unwrap().clone()
}

/// As the page would: with every place that has no warning.
fn settle(review: &Review, cluster: &Value, text: &str) -> String {
    let all = places(review, cluster, text).into_iter();
    let chosen: Vec<Value> = all.filter(|own| own["warning"].is_null()).map(|own| own["spot"].clone()).collect();
    let said =
        review.ask(json!({"ask": "cluster", "cluster": cluster["cluster"], "text": text, "chosen": chosen}))["said"]
            .to_string();
    assert!(chosen.is_empty() || said.contains(&format!(" in {} place", chosen.len())), "{said}");
    said
}

#[test]
fn a_cluster_shows_its_places_is_remembered_and_can_be_undone_in_a_later_run() {
    let desk = Desk::new();
    let review = Review::open(&desk, "scan.pdf");
    settle(&review, &cluster(&review, "S_n", "n"), r"\nu");
    assert_eq!(formulas(&desk.read("scan.xml"))[..3], ["n", r"S_{\nu}", "n"]);
    // The sum has a small n and three large ones, and they are not side by side.
    let sum = review.find(SAMPLE_FORMULAS[3]);
    assert!(sum["certainty"] == 0 && sum["choices"][0]["text"].as_str().unwrap().contains(r"^{\nu}"), "{sum}");

    // A sure word is not made into no word unasked, and such a cluster is not learned.
    let letter = cluster(&review, "natural", "u");
    assert!(
        places(&review, &letter, r"\mathrm{v}")
            .iter()
            .any(|own| own["after"]["tokens"][0]["text"] == "natvral" && own["warning"].is_string())
    );
    settle(&review, &letter, r"\mathrm{v}");
    assert!(!desk.text("scan.profile").contains("\"v\""));
    review.find("natural");

    drop(review);
    let review = Review::open(&desk, "scan.xml");
    let remembered = cluster(&review, r"S_{\nu}", "ν");
    assert_eq!(remembered["confirmed"], true);
    settle(&review, &remembered, r"\nu");
    review.ask(json!({"ask": "undo"}));
    assert!(desk.text("scan.profile").contains('ν'));
    while review.ask(json!({"ask": "undo"})).get("error").is_none() {}
    assert_eq!(formulas(&desk.read("scan.xml")), SAMPLE_FORMULAS);
    assert!(!desk.text("scan.profile").contains('ν'));
}

#[test]
fn confirming_a_cluster_leaves_the_doubts_that_have_another_cause() {
    let desk = Desk::new();
    let mut document = desk.read("scan.pdf");
    document.sources[0].path = "scan.pdf".into();
    let mut certainties = [30, 50, 80, 97].into_iter().cycle();
    document.change_readings(&mut |reading| {
        reading.doubt =
            certainties.next().map(|certainty| mathlift_document::Doubt { certainty, ..Default::default() }.into())
    });
    desk.write("scan.xml", mathlift_document::xml::save(&document));
    let review = Review::open(&desk, "scan.xml");
    let left = || review.ask(json!({"ask": "view"}))["left"].clone();
    let before = left();
    settle(&review, &cluster(&review, "n", "n"), "n");
    assert_eq!(left(), before);
}
