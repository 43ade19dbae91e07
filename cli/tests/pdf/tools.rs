//! Running mathlift and the checkers.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use mathlift_document::{Document, Source, xml};
use sha2::{Digest, Sha256};

/// An empty folder, which stays after the test so that a failure can be looked into.
pub fn folder(name: &str) -> PathBuf {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("pdf").join(name);
    let _ = fs::remove_dir_all(&path);
    fs::create_dir_all(&path).unwrap();
    path
}

pub fn beside_tests(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/pdf").join(name)
}

/// In `words`, each `{}` stands for the next of `paths`.
fn command(words: &str, paths: &[&Path]) -> Command {
    let mut paths = paths.iter();
    let mut parts =
        words.split(' ').map(|word| if word == "{}" { paths.next().unwrap().as_os_str() } else { OsStr::new(word) });
    let mut command = Command::new(parts.next().unwrap());
    command.args(parts).args(paths);
    command
}

pub fn attempt(words: &str, paths: &[&Path]) -> Output {
    command(words, paths).output().unwrap_or_else(|error| panic!("cannot run {words}: {error}"))
}

pub fn bytes(words: &str, paths: &[&Path]) -> Vec<u8> {
    let output = attempt(words, paths);
    assert!(output.status.success(), "{words} {paths:?}: {}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

pub fn text(words: &str, paths: &[&Path]) -> String {
    String::from_utf8(bytes(words, paths)).unwrap()
}

pub fn mathlift(words: &str, paths: &[&Path]) -> Output {
    attempt(&format!("{{}} {words}"), &[&[Path::new(env!("CARGO_BIN_EXE_mathlift"))], paths].concat())
}

pub struct Converted {
    pub saved: PathBuf,
    pub pdf: PathBuf,
    pub notes: String,
}

/// Saves `document` as read from `sources`, beside the first of them.
pub fn save(name: &str, document: &Document, sources: &[&Path]) -> PathBuf {
    let source = |path: &&Path| Source {
        path: path.file_name().unwrap().to_string_lossy().into_owned(),
        sha256: Sha256::digest(fs::read(path).unwrap()).iter().map(|byte| format!("{byte:02x}")).collect(),
    };
    let saved = sources[0].with_file_name(format!("{name}-read.xml"));
    fs::write(&saved, xml::save(&Document { sources: sources.iter().map(source).collect(), ..document.clone() }))
        .unwrap();
    saved
}

pub fn convert(name: &str, document: &Document, sources: &[&Path], options: &str) -> Converted {
    let saved = save(name, document, sources);
    let output =
        mathlift(format!("convert {{}} --to pdf --out {{}} {options}").trim(), &[&saved, saved.parent().unwrap()]);
    let notes = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success(), "{notes}");
    Converted { pdf: saved.with_extension("searchable.pdf"), saved, notes }
}

/// What Poppler, MuPDF and pdf.js find, each with single blanks between the words.
pub fn extracted(pdf: &Path) -> [String; 3] {
    let texts = [
        text("pdftotext {} -", &[pdf]),
        text("mutool draw -q -F text -o - {}", &[pdf]),
        text("node", &[&beside_tests("pdfjs_text.mjs"), pdf]),
    ];
    texts.map(|text| text.split_whitespace().collect::<Vec<_>>().join(" "))
}

pub fn assert_same_look(before: &Path, after: &Path) {
    for renderer in ["pdftoppm -r 60 -cropbox {}", "mutool draw -q -r 60 -F ppm -o - {}"] {
        let pixels = bytes(renderer, &[before]);
        assert!(pixels.iter().filter(|&&level| level < 128).count() > 500, "{before:?} is blank");
        assert!(pixels == bytes(renderer, &[after]), "{renderer} draws {after:?} differently");
    }
}

/// Words in order for each extractor, and word boxes over their ink.
/// Poppler sorts the paragraphs of a sideways page as if it were upright, so there only its raw order counts.
pub fn assert_faithful(saved: &Path, is_sideways: bool) {
    let output = attempt("python3 {} --show", &[&beside_tests("measure.py"), saved]);
    let (figures, misses) = (String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr));
    assert_eq!(figures.lines().count(), 5, "{misses}");
    for line in figures.lines().filter(|line| !(is_sideways && line.starts_with("poppler "))) {
        let figure: f32 = line.split(' ').nth(1).unwrap().parse().unwrap();
        assert!(figure >= if line.starts_with("boxes") { 98.0 } else { 99.0 }, "{saved:?}\n{figures}{misses}");
    }
}

/// For each file, the standards that it claims. veraPDF has to agree with every claim.
pub fn verified_claims(files: &[&Path]) -> Vec<Vec<String>> {
    // A file that claims nothing is tried against this, which none of ours could meet.
    const UNCLAIMED: &str = "PDF/A-1b";
    let report =
        String::from_utf8(attempt("verapdf --defaultflavour 1b --maxfailuresdisplayed 1", files).stdout).unwrap();
    let report = roxmltree::Document::parse(&report).unwrap();
    let claims = |file: &&Path| {
        let job = report.descendants().find(|node| node.has_tag_name("name") && node.text() == file.to_str()).unwrap();
        let results =
            job.parent().unwrap().parent().unwrap().children().filter(|node| node.has_tag_name("validationReport"));
        let named = results.map(|result| (result.attribute("profileName").unwrap().split(' ').next().unwrap(), result));
        let verified = named.filter(|(name, _)| *name != UNCLAIMED).map(|(name, result)| {
            assert_eq!(
                result.attribute("isCompliant"),
                Some("true"),
                "{file:?}: {}",
                &report.input_text()[result.range()]
            );
            name.to_string()
        });
        verified.collect()
    };
    files.iter().map(claims).collect()
}
