//! The whole way, from a scan through recognition.

use std::path::{Path, PathBuf};

use crate::fixture::Scan;
use crate::inspect::{load, mathml_of_formulas};
use crate::tools::{assert_faithful, assert_same_look, bytes, extracted, folder, mathlift, verified_claims};

/// Returns the searchable PDF. The saved document is beside it.
fn recognised(input: &Path, out: &Path) -> PathBuf {
    let output = mathlift("convert {} --pages 1 --to xml,pdf --out {}", &[input, out]);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    out.join(input.file_name().unwrap()).with_extension("searchable.pdf")
}

#[test]
fn reading_our_own_output_gives_the_same_text_once() {
    let folder = folder("recognised");
    let first = recognised(&Scan::plain().save(folder.join("scan.pdf")), &folder.join("first"));
    let texts = extracted(&first);
    assert!(texts.iter().all(|text| text.matches("where the sum is used").count() == 1), "{texts:?}");
    assert_eq!(extracted(&recognised(&first, &folder.join("second"))), texts);
}

#[test]
#[ignore = "needs ../shared"]
fn real_scans_keep_their_look_and_meet_the_standards() {
    let (data, folder) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/data"), folder("real"));
    // An old layer; a misspelt rendering intent; fax-coded inline images; a stamp with a pop-up;
    // a colour profile; text hidden under the image.
    let inputs = [
        "documents/scanned-1976/Emden76.pdf",
        "hard-scans/1958-suppes.pdf",
        "hard-scans/1979-sheaves.pdf",
        "hard-scans/1964-borel.pdf",
        "hard-scans/1979-typescript-sideways.pdf",
        "hard-scans/MA2.101_Endsems.pdf",
    ];
    let mut outputs = Vec::new();
    for input in inputs.map(|input| data.join(input)) {
        let first_page = folder.join(input.file_name().unwrap());
        bytes("qpdf --warning-exit-0 {} --pages . 1 -- {}", &[&input, &first_page]);
        outputs.push(recognised(&first_page, &folder.join("out")));
        assert_same_look(&first_page, outputs.last().unwrap());
    }
    assert_faithful(&folder.join("out/Emden76.xml"), false);
    assert!(outputs.iter().map(|output| mathml_of_formulas(&load(output)).len()).sum::<usize>() > 20);
    for mut claims in verified_claims(&outputs.iter().map(PathBuf::as_path).collect::<Vec<_>>()) {
        claims.sort();
        assert_eq!(claims, ["PDF/A-3u", "PDF/UA-1"]);
    }
}
