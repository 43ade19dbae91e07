//! Damaged copies of our own samples end in a result or in an error that names them.

use std::process::Command;

use fastrand::Rng;
use mathlift_document::sample;
use rayon::prelude::*;

use crate::support::{Desk, in_repository};

fn mutated(original: &[u8], random: &mut Rng) -> Vec<u8> {
    let mut bytes = original.to_vec();
    for _ in 0..random.usize(1..5) {
        // Headers are short, and hold most of what a decoder trusts.
        let reach = if random.bool() { bytes.len() } else { bytes.len().min(300) };
        let start = random.usize(..reach.max(1)).min(bytes.len());
        let part = start..bytes.len().min(start + random.usize(1..40));
        let new: Vec<u8> = match random.u8(..6) {
            0 => Vec::new(),
            1 => bytes[part.clone()].repeat(random.usize(2..200)),
            2 => bytes[part.clone()].iter().map(|&byte| if byte.is_ascii_digit() { b'9' } else { byte }).collect(),
            3 => [&[random.choice([0, 0x7f, 0xff]).unwrap()], bytes.get(start + 1..part.end).unwrap_or_default()]
                .concat(),
            4 => original[random.usize(..original.len())..].iter().take(part.len()).copied().collect(),
            _ => bytes[part.clone()]
                .iter()
                .map(|&byte| if random.u8(..8) == 0 { random.u8(..128) } else { byte })
                .collect(),
        };
        bytes.splice(part, new);
    }
    bytes
}

/// `MUTATIONS` sets how many there are.
#[test]
fn no_damage_crashes_or_hangs_the_program() {
    let desk = Desk::new();
    desk.write("a.xml", sample::XML);
    desk.convert("a.xml --to md,html");
    desk.write("a.tex", std::fs::read(in_repository("samples/worksheet.tex")).unwrap());
    desk.typeset("a1", r"\pdfcompresslevel=0 \pdfobjcompresslevel=0", r"Let $\frac{x^2}{y} = 1$.");
    desk.tool("pdftoppm -r 150 -gray -x 50 -y 100 -W 500 -H 260 -png -singlefile scan.pdf a");
    for line in
        ["a.jpg", "a.webp", "a.bmp", "-compress Group4 a.tif", "-compress Fax a1.tif", "-compress LZW a2.tif", "a.pbm"]
    {
        desk.tool(&format!("convert a.png {line}"));
    }
    desk.write("a.inkml", std::fs::read(in_repository("samples/handwriting.inkml")).unwrap());
    desk.tool("cjb2 a.pbm a.djvu");
    desk.tool("tiff2pdf -o a.pdf a.tif");
    assert_eq!(desk.mathlift("learn a.png --out a.profile").status, 0);
    let names =
        "a.xml a.md a.html a.tex a1.pdf a.pdf a.png a.jpg a.webp a.bmp a.tif a1.tif a2.tif a.djvu a.profile a.inkml"
            .split(' ')
            .collect::<Vec<_>>();

    let fault = |seed: usize| {
        let original = names[seed % names.len()];
        let name = format!("{seed}-{original}");
        desk.write(&name, mutated(&desk.bytes(original), &mut Rng::with_seed(seed as u64)));
        let input = if name.ends_with("profile") { format!("a.png --profile {name}") } else { name.clone() };
        let formats = if seed % names.len() < 4 { "xml,tex,md,docx,brf" } else { "xml,tex,pdf" };
        let program = env!("CARGO_BIN_EXE_mathlift");
        let line = format!(
            "ulimit -d 3000000; timeout 120 {program} convert {input} --jobs 1 --page-seconds 60 --to {formats} --out {seed}"
        );
        let output = Command::new("sh").args(["-c", &line]).current_dir(desk.path(".")).output().unwrap();
        let warned = String::from_utf8_lossy(&output.stderr);
        let is_named = output.status.code() == Some(1) && warned.contains(&name);
        (!(output.status.success() || is_named) || warned.contains("panicked")).then(|| {
            std::fs::write(format!("{}/{name}", env!("CARGO_TARGET_TMPDIR")), desk.bytes(&name)).unwrap();
            format!("{name}: {}, {warned}", output.status)
        })
    };
    let count = std::env::var("MUTATIONS").map_or(150, |count| count.parse().unwrap());
    let faults: Vec<String> = (0..count).into_par_iter().filter_map(fault).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
