//! Every word and formula of the rich sample is replaced by a mark of its own, and every format must show every mark.

use mathlift_document::{BlockKind, Document, Inline, Math, sample, xml};

use crate::support::Desk;

const FORMATS: &str = "xml,html,tex,md,docx,brf,pef,ebrl,proof,daisy3,daisy202,epub";

struct Marks(Vec<String>);

impl Marks {
    /// Of letters that braille does not contract.
    fn next(&mut self) -> String {
        let letter = |place: u32| b"jkqvxz"[self.0.len() / 6usize.pow(place) % 6] as char;
        self.0.push(format!("wq{}{}{}", letter(2), letter(1), letter(0)));
        self.0[self.0.len() - 1].clone()
    }

    fn put_in(&mut self, content: &mut [Inline]) {
        for inline in content {
            match inline {
                Inline::Word(word) => (word.text, word.reading.overrides) = (self.next(), None),
                Inline::Formula(formula) => (formula.math, formula.reading.overrides) = (Math::Text(self.next()), None),
                Inline::Link { content, .. } => self.put_in(content),
                Inline::Gap(gap) => gap.reason = self.next(),
                _ => {}
            }
        }
    }
}

fn marked_sample() -> (Document, Vec<String>) {
    let (mut document, mut marks) = (sample::document(), Marks(Vec::new()));
    document.change_blocks(&mut |block| {
        // A footnote's label repeats its mark in the text, and some formats make their own.
        if !matches!(block.kind, BlockKind::Footnote(_)) {
            block.own_content_mut().into_iter().for_each(|content| marks.put_in(content));
        }
        match &mut block.kind {
            BlockKind::Display(rows) => rows.iter_mut().for_each(|row| row.formula.math = Math::Text(marks.next())),
            BlockKind::Code { text, .. } => *text = marks.next(),
            BlockKind::Gap(gap) => gap.reason = marks.next(),
            _ => {}
        }
    });
    (document, marks.0)
}

fn from_cells(text: &str) -> String {
    let letter = |cell| "⠺⠟⠚⠅⠧⠭⠵".chars().position(|known| known == cell).map_or(cell, |at| b"wqjkvxz"[at] as char);
    text.chars().map(letter).collect()
}

#[test]
fn no_format_loses_a_word_or_a_formula() {
    let (desk, (document, marks)) = (Desk::new(), marked_sample());
    assert!((140..=216).contains(&marks.len()), "{}", marks.len());
    desk.write("in/rich.xml", xml::save(&document));
    desk.convert(&format!("in/rich.xml --to {FORMATS} --no-audio"));
    for format in FORMATS.split(',') {
        let name = format!("rich.{format}");
        let text = match format {
            "docx" => desk.tool("unzip -p rich.docx *.xml"),
            "ebrl" | "epub" => desk.tool(&format!("unzip -p {name} *html")),
            "daisy3" | "daisy202" => desk.tool(&format!("grep -rhI wq {name}")),
            "proof" => desk.text("rich.proof.html").replace("wq", ""),
            _ => desk.text(&name),
        };
        let text = from_cells(&text).to_lowercase();
        let lost: Vec<_> = marks.iter().filter(|mark| !text.contains(*mark)).collect();
        assert!(lost.is_empty(), "{format} loses {lost:?}");
    }
}

#[test]
fn pandoc_reads_the_text_as_text_and_every_formula_as_one() {
    let desk = Desk::new();
    desk.write("rich.xml", sample::XML);
    desk.convert("rich.xml --to md,docx");
    for name in ["rich.md", "rich.docx"] {
        let plain = desk.tool(&format!("pandoc {name} --to plain --wrap none"));
        assert!(plain.contains(r"<script>, \input{x}, 50% and $5 & #1_a^b~"), "{plain}");
        let tree = desk.tool(&format!("pandoc {name} --to native"));
        let count = tree.matches("InlineMath").count() + tree.matches("DisplayMath").count();
        assert_eq!(count, sample::document().all_formulas().len(), "{name}");
    }
}
