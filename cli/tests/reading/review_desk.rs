//! The start page's side of `mathlift review`.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpStream};

use serde_json::{Value, json};

use crate::review::Review;
use crate::support::Desk;

/// Returns why some of them cannot be read.
fn drop_files(review: &Review, files: &[(&str, &str)], choices: Value) -> Value {
    let tray = review.post("desk", json!({"ask": "tray"}));
    files
        .iter()
        .for_each(|(name, text)| assert_eq!(review.call("POST", &format!("upload/{tray}/{name}"), text), "null"));
    review.post("desk", json!({"ask": "read", "tray": tray, "choices": choices}))
}

#[test]
fn what_is_dropped_is_made_as_chosen_and_is_never_handed_on_outdated() {
    let desk = Desk::new();
    let review = Review::open(&desk, "--out shelf");
    let choices = json!({"formats": ["brf", "daisy3"], "audio": false, "braille": {"math-code": "ueb", "cells": "32"}});
    let refusals =
        drop_files(&review, &[("..%2F..%2Fnotes.md", "Let $x^2$ be small."), ("song.xyz", "\0\u{1}")], choices);
    assert!(
        refusals[0].as_str().unwrap().starts_with("song.xyz cannot be read: it is of no kind that mathlift reads: PDF")
    );
    let job = review.finished(0);
    assert_eq!(job["files"], json!(["_.._notes.brf", "_.._notes.daisy3.zip", "_.._notes.xml"]), "{job}");
    assert!(
        desk.tree(".")
            .keys()
            .all(|path| path == "scan.pdf" || path.starts_with("shelf/") || path.starts_with(".data/"))
    );
    let braille = review.call("GET", "download/0/0", "");
    assert!(
        braille.contains("9#B") && braille.lines().all(|line| line.trim_start_matches('\x0c').len() <= 32),
        "{braille}"
    );
    assert!(review.call("GET", "download/0/1", "").starts_with("PK"));

    let spot = &review.post("d/0/ask", json!({"ask": "view"}))["blocks"][0]["spot"];
    review.post("d/0/ask", json!({"ask": "edit", "spot": spot, "change": {"edit": "text", "text": "Other words."}}));
    assert!(review.call("GET", "download/0/0", "").contains("corrected since"));

    drop(review);
    let review = Review::open(&desk, "--out shelf");
    assert_eq!(review.post("desk", json!({"ask": "list"}))["recent"][0]["name"], "_.._notes");
    assert_eq!(review.post("desk", json!({"ask": "choices"}))["chosen"]["braille"]["cells"], "32");
    assert_eq!(review.export(0, "md")["isOutdated"], false);
    assert!(review.call("GET", "download/0/0", "").contains("Other words."));
    let refusal = drop_files(&review, &[("a.md", "a")], json!({"braille": {"cells": "3"}}))["error"].to_string();
    assert!(refusal.contains("--cells"), "{refusal}");
}

#[test]
fn a_password_that_is_typed_once_opens_the_file_for_every_export() {
    let desk = Desk::new();
    desk.typeset("paper", "", "The square $x^2$ is a secret.");
    desk.tool("qpdf --encrypt sesame owner 256 -- paper.pdf locked.pdf");
    let review = Review::open(&desk, "--out shelf");
    let tray = review.post("desk", json!({"ask": "tray"}));
    review.call("POST", &format!("upload/{tray}/locked.pdf"), desk.bytes("locked.pdf"));
    let choices = json!({"formats": ["html"]});
    review.post("desk", json!({"ask": "read", "tray": tray, "choices": choices, "password": "sesame"}));
    assert_eq!(review.finished(0)["hasFailed"], false);
    let job = review.export(0, "pdf");
    assert_eq!(job["hasFailed"], false, "{job}");
    assert!(desk.tool("find shelf -name *.searchable.pdf -exec pdftotext -upw sesame {} - ;").contains("is a secret"));
    assert!(desk.tree(".").values().all(|bytes| !bytes.windows(6).any(|part| part == b"sesame")));
}

#[test]
fn a_file_that_is_too_large_is_refused_before_it_is_kept() {
    let desk = Desk::new();
    let review = Review::open(&desk, "--out shelf");
    let tray = review.post("desk", json!({"ask": "tray"}));
    let (mut stream, mut answer) = (TcpStream::connect(&review.host).unwrap(), String::new());
    let Review { host, token, .. } = &review;
    write!(
        stream,
        "POST /{token}/upload/{tray}/big.pdf HTTP/1.1\r\nHost: {host}\r\nContent-Length: 600000000\r\n\r\n%PDF"
    )
    .unwrap();
    stream.shutdown(Shutdown::Write).unwrap();
    stream.read_to_string(&mut answer).unwrap();
    assert!(answer.contains("big.pdf is larger than 500 MB; divide it"), "{answer}");
    assert!(desk.tree("shelf").keys().all(|path| !path.contains("big")));
}

#[test]
fn a_batch_s_report_leads_to_its_documents_even_if_none_was_saved() {
    let desk = Desk::new();
    desk.exam("exam");
    desk.write("in/exam.pdf", desk.bytes("exam.pdf"));
    let said = desk.mathlift("batch in out --to html").said;
    assert!(said.contains("To proofread, worst first: mathlift review "), "{said}");
    assert!(desk.text("out/mathlift-report.html").contains("<code>mathlift review FOLDER</code>"));
    let review = Review::open(&desk, "out/mathlift-report.html");
    let listed = review.post("desk", json!({"ask": "list"}))["batch"][0].clone();
    assert!(listed["name"] == "exam.pdf" && listed["isSaved"] == false && listed["canRead"] == true, "{listed}");
    review.post("desk", json!({"ask": "read-again", "work": 0}));
    assert_eq!(review.finished(0)["hasFailed"], false);
    assert!(review.post("d/0/ask", json!({"ask": "view"})).to_string().contains("sixteen"));
    assert_eq!(review.post("desk", json!({"ask": "choices", "work": 0}))["chosen"]["formats"], json!(["html"]));
}
