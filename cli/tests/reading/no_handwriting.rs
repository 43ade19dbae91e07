//! Handwriting, in the default build.

use crate::support::{Desk, in_repository};

const COMMAND: &str = "cargo install --locked --path cli --features handwriting";

#[test]
fn handwriting_is_answered_with_the_command_that_the_readme_gives() {
    let desk = Desk::new();
    desk.write("pen.inkml", std::fs::read(in_repository("samples/handwriting.inkml")).unwrap());
    for call in ["convert pen.inkml", "convert scan.pdf --handwritten", "review pen.inkml --no-browser"] {
        let run = desk.mathlift(call);
        assert!(run.status == 1 && run.warned.contains(COMMAND), "{call}: {}", run.warned);
    }
    assert!(desk.tree(".").keys().all(|name| !name.ends_with("html") && !name.ends_with("xml")));
    assert!(std::fs::read_to_string(in_repository("README.md")).unwrap().contains(COMMAND));
}

#[test]
fn the_non_commercial_weights_are_no_part_of_it() {
    let manifest = in_repository("cli/Cargo.toml");
    let crates = Desk::new().tool(&format!(
        "{} tree --locked --manifest-path {} --format {{l}}:{{p}}",
        env!("CARGO"),
        manifest.display()
    ));
    assert!(
        crates.contains("mathlift-ink ") && !crates.contains("mathlift-ink-weights") && !crates.contains("-NC-"),
        "{crates}"
    );
}
