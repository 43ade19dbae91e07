use std::time::Duration;

use serde_json::Value;

use crate::review::Review;
use crate::support::{Desk, SAMPLE_FORMULAS, formulas, in_repository, outline, pdf_of, stream};

/// A PDF with these contents for its pages. `/X0` draws two of `/X1`, and so on, which takes for ever.
fn pages(contents: &[&str]) -> Vec<u8> {
    let font = "/Font <</F <</Type /Font /Subtype /Type1 /BaseFont /Times-Roman>>>>";
    let forms: String = (0..40).map(|level| format!("/X{level} {} 0 R ", level + 4)).collect();
    let kids: String = (0..contents.len()).map(|page| format!("{} 0 R ", 44 + 2 * page)).collect();
    let mut objects = vec![
        b"<</Type /Catalog /Pages 2 0 R>>".to_vec(),
        format!("<</Type /Pages /Kids [{kids}] /Count {}>>", contents.len()).into(),
        format!("<<{font} /XObject <<{forms}>>>>").into(),
    ];
    let form = |level: usize| {
        stream("/Subtype /Form /BBox [0 0 9 9] /Resources 3 0 R", format!("/X{level} Do /X{level} Do").as_bytes())
    };
    objects.extend((1..=40).map(form));
    for content in contents {
        objects.push(
            format!(
                "<</Type /Page /Parent 2 0 R /MediaBox [0 0 420 595] /Resources 3 0 R /Contents {} 0 R>>",
                objects.len() + 2
            )
            .into(),
        );
        objects.push(stream("", content.as_bytes()));
    }
    pdf_of(&objects)
}

fn saying(words: &str) -> String {
    format!("BT /F 10 Tf 40 300 Td ({words}) Tj ET")
}

fn paper(words: &str) -> Vec<u8> {
    pages(&[&saying(words)])
}

fn report(desk: &Desk, out: &str) -> Value {
    serde_json::from_str(&desk.text(&format!("{out}/mathlift-report.json"))).unwrap()
}

fn outputs(desk: &Desk, out: &str) -> Vec<String> {
    desk.tree(out)
        .into_keys()
        .filter(|name| !name.contains(".mathlift") && !name.starts_with("mathlift-report."))
        .collect()
}

#[test]
fn typed_files_are_converted_when_that_is_asked_for() {
    let desk = Desk::new();
    desk.write("in/sheet.md", "Expand $(x+1)^2$.");
    desk.write("in/song.xyz", "\0\u{1}");
    assert_eq!(desk.mathlift("batch in out --to xml --typed").status, 0);
    assert_eq!(outline(&desk.load("out/sheet.xml")), ["Expand $(x + 1)^2$."]);
    assert_eq!(report(&desk, "out")["passed_over"], serde_json::json!(["song.xyz"]));
}

#[test]
fn a_tree_is_mirrored_whatever_its_files_are_called() {
    let desk = Desk::new();
    desk.sample_image();
    for name in ["vol 1/Gödel's <b>.PDF", "vol 1/twice.pdf", "vol 1/Twice.djvu", "misnamed.dat", "-dash.pdf"] {
        desk.write(&format!("in/{name}"), paper("Some words."));
    }
    desk.write("in/loose/p10.png", desk.bytes("page.png"));
    desk.write("in/loose/p9.png", "ruined");
    desk.write("in/broken.pdf", "%PDF-1.4");
    desk.write("in/notes.txt", "Not a scan.");
    let run = desk.mathlift("batch in in/out --to xml");
    assert_eq!(run.status, 1);
    let names = [
        "-dash.xml",
        "loose/loose.xml",
        "misnamed.xml",
        "vol 1/Gödel's <b>.xml",
        "vol 1/Twice.djvu.xml",
        "vol 1/twice.pdf.xml",
    ];
    assert_eq!(outputs(&desk, "in/out"), names, "{}", run.warned);
    assert_eq!(formulas(&desk.load("in/out/loose/loose.xml")), SAMPLE_FORMULAS);

    let report = report(&desk, "in/out");
    let [first, second] = [0, 1].map(|at| &report["documents"][at]);
    assert!(
        first["name"] == "broken.pdf"
            && first["status"] == "failed"
            && first["faults"][0].to_string().contains("cut short")
    );
    assert!(
        second["name"] == "loose/"
            && second["gaps"] == 1
            && second["faults"][0].to_string().contains("of loose/p9.png")
    );
    assert_eq!(report["passed_over"][0], "notes.txt");
    assert!(!desk.text("in/out/mathlift-report.html").contains("<b>"));
    let script = in_repository("cli/tests/browser/pages.mjs");
    assert_eq!(desk.tool(&format!("node {} in/out/mathlift-report.html", script.display())), "");
}

#[test]
fn only_what_changed_is_done_again_and_corrections_are_left_alone() {
    let desk = Desk::new();
    ["a", "b", "c", "d"].iter().for_each(|name| desk.write(&format!("in/{name}.pdf"), paper("Old words.")));
    desk.write("set/batch.toml", "to = [\"xml\", \"tex\"]\r\nauthor = [\"One\", \"Two\"]\r\n");
    let batch = || desk.mathlift("batch in out --settings set/batch.toml").said;
    assert!(batch().starts_with("4 documents to convert"));
    assert_eq!(desk.load("out/a.xml").facts.authors, ["One", "Two"]);
    desk.write("in/a.pdf", paper("Old words."));
    assert!(batch().starts_with("0 documents to convert"));

    desk.write("in/b.pdf", paper("New words."));
    desk.write("in/c.pdf", paper("New words."));
    desk.write("out/c.xml", desk.text("out/c.xml").replace("Old", "Mended"));
    std::fs::remove_file(desk.path("out/d.tex")).unwrap();
    assert!(batch().starts_with("3 documents to convert"));
    let texts = ["b.tex", "c.xml", "c.tex", "d.tex"].map(|name| desk.text(&format!("out/{name}")));
    assert!(texts.iter().zip(["New", "Mended", "Old", "Old"]).all(|(text, word)| text.contains(word)));

    desk.write("out/a.xml", desk.text("out/a.xml").replace("Old", "Mended"));
    desk.write("in/c.djvu", paper("Other words."));
    assert!(batch().contains("3 converted, 0 failed, 2 edited and left alone, 0 waiting. 5 pages"));
    assert!(!desk.path("out/c.pdf.xml").exists() && desk.text("out/c.djvu.tex").contains("Other"));

    desk.write("set/batch.toml", "to = \"md\"");
    assert!(batch().starts_with("5 documents to convert"));
    for (wrong, cause) in [
        ("colour = true", "--colour"),
        ("force = true", "cannot be set"),
        ("to = [", "line 1"),
        ("profile = 'none'", "none"),
    ] {
        desk.write("set/batch.toml", wrong);
        let run = desk.mathlift("batch in out --settings set/batch.toml");
        assert!(
            run.status == 1 && run.warned.contains("set/batch.toml") && run.warned.contains(cause),
            "{}",
            run.warned
        );
    }
}

#[test]
fn a_page_that_hangs_costs_only_itself() {
    let desk = Desk::new();
    desk.write("in/book.pdf", pages(&[&saying("Before it."), "/X0 Do", &saying("After it.")]));
    desk.write("batch.toml", "page-seconds = 5");
    let run = desk.mathlift("batch in out --settings batch.toml");
    assert!(run.status == 1 && run.warned.contains("Cannot read page 2 of book.pdf"), "{}", run.warned);
    assert_eq!(outline(&desk.load("out/book.xml")), ["Before it.", "gap: this page could not be read", "After it."]);
    let entry = &report(&desk, "out")["documents"][0];
    assert_eq!(
        (&entry["fault_details"][0]["file"], &entry["fault_details"][0]["page"]),
        (&"book.pdf".into(), &2.into())
    );
}

#[test]
fn in_convert_too_a_page_that_hangs_costs_only_itself() {
    let desk = Desk::new();
    desk.write("book.pdf", pages(&[&saying("Before it."), "/X0 Do", &saying("After it.")]));
    ["first.md", "last.md"].iter().for_each(|name| desk.write(name, "Words."));
    desk.write("book.tex", "somebody's own");
    let run = desk.mathlift("convert first.md book.pdf last.md --to xml,tex --page-seconds 5");
    let [refusal, gap] = run.warned.lines().collect::<Vec<_>>()[..] else { panic!("{}", run.warned) };
    assert!(run.status == 1 && refusal.starts_with("Cannot write tex for book.pdf"));
    assert!(gap.starts_with("Cannot read page 2 of book.pdf") && gap.ends_with("the limit of 5 seconds"), "{gap}");
    assert_eq!(outline(&desk.load("book.xml")), ["Before it.", "gap: this page could not be read", "After it."]);
    assert_eq!(run.said.lines().filter(|line| line.starts_with("Wrote")).count(), 5, "{}", run.said);
}

#[test]
fn in_doubts_too_a_page_that_hangs_costs_only_itself() {
    let desk = Desk::new();
    desk.write("book.pdf", pages(&[&saying("Before it."), "/X0 Do", &saying("After it.")]));
    let run = desk.mathlift("doubts book.pdf --page-seconds 5");
    assert!(run.status == 1 && run.said.contains("Page 2, gap") && run.said.contains("3 pages"), "{}", run.said);
}

#[test]
fn the_command_line_the_review_page_and_the_report_give_the_same_note() {
    let desk = Desk::new();
    desk.write("in/a.pdf", paper("Some words."));
    desk.write("batch.toml", "to = \"xml,brf\"\nlanguage = \"de\"");
    assert_eq!(desk.mathlift("batch in out --settings batch.toml").status, 0);
    let entry = &report(&desk, "out")["documents"][0];
    let [message, hint] = ["message", "hint"].map(|key| entry["note_details"][0][key].as_str().unwrap());
    let line = format!("{message}; {hint}");
    assert_eq!(entry["notes"][0], line);
    assert!(desk.text("out/mathlift-report.html").contains(&line));
    assert_eq!(desk.convert("out/a.xml --to brf").warned.trim_end(), line);
    let export = Review::open(&desk, "out/a.xml").export(0, "brf");
    assert_eq!(export["lines"][1], line);
}

#[test]
fn killed_runs_and_shards_end_with_the_same_files() {
    let desk = Desk::new();
    for number in 0..12 {
        desk.write(&format!("in/{}/{number}.pdf", number % 3), paper(&format!("This is paper {number}.")));
    }
    let call = |out: &str| format!("batch in {out} --to xml,tex,docx,brf,pdf");
    assert_eq!(desk.mathlift(&call("alone")).status, 0);
    let mut random = fastrand::Rng::with_seed(10);
    for _ in 0..20 {
        let mut run = desk.start(&call("killed"));
        std::thread::sleep(Duration::from_millis(random.u64(10..300)));
        run.kill().unwrap();
        run.wait().unwrap();
    }
    assert_eq!(desk.mathlift(&call("killed")).status, 0);
    let shards = [1, 2, 3, 4].map(|own| desk.start(&format!("{} --shard {own}/4", call("shared"))));
    assert!(shards.map(|shard| shard.wait_with_output().unwrap().status.success()) == [true; 4]);

    let alone = desk.tree("alone");
    assert_eq!(outputs(&desk, "alone").len(), 12 * 5);
    for other in ["killed", "shared"].map(|out| desk.tree(out)) {
        assert_eq!(other.keys().collect::<Vec<_>>(), alone.keys().collect::<Vec<_>>());
        assert_eq!(alone.keys().find(|name| alone[*name] != other[*name]), None);
    }
}

#[test]
fn a_disk_that_takes_no_more_leaves_no_partial_file() {
    let desk = Desk::new();
    desk.typeset("long", "", &"These words fill the saved document. ".repeat(40));
    desk.write("in/long.pdf", desk.bytes("long.pdf"));
    desk.write("small.sh", "trap '' XFSZ; ulimit -f 8; \"$@\" 2>&1 || true");
    let said = desk.tool(&format!("sh small.sh {} batch in out --to xml,tex", env!("CARGO_BIN_EXE_mathlift")));
    assert!(said.contains("Cannot write xml"), "{said}");
    assert_eq!(outputs(&desk, "out"), ["long.tex"]);
    assert!(!desk.tree("out").keys().any(|name| name.contains("draft-")));
    assert_eq!(desk.mathlift("batch in out --to xml,tex").status, 0);
}

#[test]
fn a_profile_is_learned_and_applied() {
    let desk = Desk::new();
    let text = "These are the words that stand under a heading, and there are enough of them for more than one line. "
        .repeat(2);
    let [chief, lesser] = [r"\section*", r"\subsubsection*"].map(|command| format!("{command}{{Some Title}}{text}\n"));
    desk.typeset("long", "", &[&*text, &chief, &lesser, &chief, &lesser].concat());
    let said = desk.mathlift("learn scan.pdf long.pdf").said;
    assert!(said.contains(" clusters, 3 heading styles"), "{said}");
    assert!(desk.text("journal.profile").contains("\"character\":\"e\""));
    desk.write("in/scan.pdf", desk.bytes("scan.pdf"));
    assert_eq!(desk.mathlift("batch in out --profile journal.profile").status, 0);
    assert_eq!(formulas(&desk.load("out/scan.xml")), SAMPLE_FORMULAS);

    desk.write("letter.txt", "Mine.");
    assert!(desk.mathlift("learn scan.pdf --out letter.txt").status == 1 && desk.text("letter.txt") == "Mine.");
}
