//! Born-digital PDFs.

use mathlift_document::{BlockKind, Math};

use crate::support::{Desk, formulas, outline, pdf_of, stream};

const LEAD: &str = "The words before a display are enough to fill one whole line of the page, or nearly so.";

fn read(body: &str) -> Vec<String> {
    let desk = Desk::new();
    desk.typeset("paper", r"\usepackage{amssymb,amscd}", body);
    outline(&desk.read("paper.pdf"))
}

/// Each is set as a display, and must come back as it was typed.
fn assert_read_back(sources: &[&str]) {
    let read = read(&sources.iter().map(|source| format!("{LEAD}\n\\[{source}\\]\n\n")).collect::<String>());
    let displays: Vec<&str> = read.iter().filter(|line| *line != LEAD).map(|line| line.trim_matches('$')).collect();
    assert_eq!(displays, sources);
}

#[test]
fn every_inline_formula_is_found_and_has_structure() {
    let sentences: String =
        (1..=15).map(|number| format!("Here the term $x_{{{number}}}^2 + y$ is a part of the sentence. ")).collect();
    let desk = Desk::new();
    desk.typeset("paper", "", &sentences);
    let wanted: Vec<String> = (1..=15)
        .map(|number| if number < 10 { format!("x_{number}^2 + y") } else { format!("x_{{{number}}}^2 + y") })
        .collect();
    assert_eq!(formulas(&desk.read("paper.pdf")), wanted);
}

#[test]
fn rules_and_positions_make_fractions_and_radicals_even_of_words() {
    assert_read_back(&[
        r"\frac{\text{distance covered}}{\text{time taken}}",
        r"[\mathrm{H}^+] = \frac{-K + \sqrt{K^2 + 4Kc}}{2}",
        r"\sqrt{\frac{\pi}{2}} = \frac{\overline{AM}}{\overline{MH}}",
        r"\frac{1}{1 + \frac{1}{2 + \frac{1}{x}}}",
    ]);
}

#[test]
fn things_over_and_under_are_read() {
    assert_read_back(&[
        r"\underbrace{a + b + c}_n = \overbrace{x + y + z}^m",
        r"\widehat{xyz} + \widetilde{AB} + \hat{\bar{x}} + \overrightarrow{PQ}",
        r"A\overset{f}{\longrightarrow}B\overset{\operatorname{def}}{=}C",
        r"\sum_{\substack{i < n \\ j < m}}a_{ij} = \lim_{n\to\infty}b_n",
        r"x = {}_n^mC + \iint f",
        r"\{x \mid x \notin A\} \hookrightarrow B \longmapsto C",
    ]);
}

#[test]
fn matrices_keep_their_cells_and_a_binomial_is_not_one() {
    assert_read_back(&[
        r"\binom{n}{k} \neq \begin{bmatrix} n \\ k \end{bmatrix}",
        r"\begin{pmatrix} a & \cdots & b \\ \vdots & \ddots &  \\ c &  & d \end{pmatrix}",
        r"\begin{vmatrix} a & -b \\ c & d \end{vmatrix} = \begin{bmatrix} 1 & 2 & 3 \end{bmatrix}",
        r"f(x) = \begin{cases} 1 & \text{if }x > 0 \\ -1 & \text{if }x < 0 \\ 0 & \text{otherwise} \end{cases}",
    ]);
}

#[test]
fn names_and_numbers_are_whole() {
    let desk = Desk::new();
    desk.typeset("paper", "", r"We have $\log_2 1024.5 = \operatorname{rank} M$ for all of them.");
    let base = Math::scripts(Math::Function("log".into()), Some(Math::Number("2".into())), None);
    let wanted =
        [base, Math::Number("1024.5".into()), Math::Operator('='), Math::Function("rank".into()), Math::variable('M')];
    assert_eq!(desk.read("paper.pdf").all_formulas()[0].math.items(), wanted);
}

#[test]
fn a_display_of_several_rows_is_one_with_a_number_to_each_row() {
    let lines = read(&format!(
        r"{LEAD} \begin{{align}} a &= b + c, \\ &= d \notag \\ e &= f. \end{{align}} {LEAD} \begin{{equation}} x = 1 \tag{{2.1a}} \end{{equation}}"
    ));
    assert_eq!(lines, [LEAD, "$$a = b + c$$,(1) / $$= d$$ / $$e = f$$.(2)", LEAD, "$$x = 1$$(2.1a)"]);
}

#[test]
fn punctuation_and_words_beside_a_formula_stay_prose() {
    let sentence =
        r"Take the $k$th root of an $n$-gon (see $x^2$), then $V$. The sign $\leq$ means less, as $\mathbf{A}$ shows.";
    assert_eq!(read(sentence), [sentence]);
}

#[test]
fn lines_are_joined_over_hyphens_formulas_pages_and_footnotes() {
    let lines = read(
        r"\noindent A well-known and very long sen-\linebreak tence holds the formula $a + b =\linebreak c + d$ and a well-\linebreak
        known note.\footnote{It is a short one.} The text goes on over the end of the first page and\pagebreak\linebreak on to the second.",
    );
    let text = "A well-known and very long sentence holds the formula $a + b = c + d$ and a well-known note.^1 \
                The text goes on over the end of the first page and <page 2>on to the second.";
    assert_eq!(lines, [text, "footnote 1", "It is a short one."]);
}

#[test]
fn a_commutative_diagram_is_a_figure_with_its_labels() {
    let amscd = read(&format!(r"{LEAD} \[\begin{{CD}} A @>f>> B \\ @VgVV @VVhV \\ C @>>> D \end{{CD}}\]"));
    let desk = Desk::new();
    desk.typeset(
        "paper",
        r"\usepackage{tikz-cd}",
        &format!(
            r#"{LEAD} \[\begin{{tikzcd}} A \ar[r,"f"] \ar[d,"g"] & B \ar[d,"h"] \\ C \ar[r] & D \end{{tikzcd}}\]"#
        ),
    );
    for lines in [amscd, outline(&desk.read("paper.pdf"))] {
        assert!(
            lines.len() == 2
                && lines[1].starts_with("figure: ")
                && "ABCDfgh".chars().all(|label| lines[1][8..].contains(label)),
            "{lines:?}"
        );
    }
}

#[test]
fn a_pasted_formula_is_read_from_its_picture() {
    let desk = Desk::new();
    desk.typeset("formula", "", r"\[ y = \frac{a + b}{c^2} \]");
    desk.tool("pdftoppm -r 400 -gray -png -singlefile formula.pdf whole");
    desk.tool("convert whole.png -trim +repage -bordercolor white -border 8 pasted.png");
    desk.typeset("paper", r"\usepackage{graphicx}", &format!(r"{LEAD} \[\includegraphics{{pasted.png}}\]"));
    assert_eq!(outline(&desk.read("paper.pdf")), [LEAD, r"$$y = \frac{a + b}{c^2}$$"]);
}

#[test]
fn glyphs_are_known_by_shape_where_the_font_does_not_name_them_rightly() {
    let sentence = r"For every number $x$ in the set $\mathbb{R}$ we find that $\alpha \leq x^2$ holds.";
    let scrambled: String = ('a'..='z')
        .zip(('a'..='z').cycle().skip(7))
        .map(|(name, code)| format!("\\pdfglyphtounicode{{{name}}}{{{:04X}}}", code as u32))
        .collect();
    let bitmaps = r"\pdfmapfile{}\pdfpkresolution=600";
    let desk = Desk::new();
    for (name, preamble) in
        [("scrambled", scrambled.as_str()), ("bitmaps", bitmaps), ("mixed", r"\pdfmapline{-msbm10}")]
    {
        desk.typeset(name, &format!(r"\usepackage{{amssymb}}{preamble}"), &format!("{sentence} {LEAD}"));
        assert_eq!(outline(&desk.read(&format!("{name}.pdf"))), [format!("{sentence} {LEAD}")], "{name}");
    }
}

/// Two pages in Helvetica. The first has "ab" tagged as a formula, with `formula` for the rest of that tag.
fn two_pages(formula: &str, second_content: Vec<u8>) -> Vec<u8> {
    let page = |contents: u8| {
        let font = "/Font <</F <</Type /Font /Subtype /Type1 /BaseFont /Helvetica>> /I <</Type /Font /Subtype /Type1 /BaseFont /Times-Italic>>>>";
        format!("<</Type /Page /Parent 2 0 R /MediaBox [0 0 300 300] /Contents {contents} 0 R /Resources <<{font}>>>>")
            .into_bytes()
    };
    let first = b"BT /F 10 Tf 20 150 Td (The product ) Tj /I 10 Tf /Formula <</MCID 0>> BDC (ab) Tj EMC /F 10 Tf ( is positive.) Tj ET";
    pdf_of(&[
        b"<</Type /Catalog /Pages 2 0 R /StructTreeRoot 7 0 R>>".to_vec(),
        b"<</Type /Pages /Kids [3 0 R 4 0 R] /Count 2>>".to_vec(),
        page(5),
        page(6),
        stream("", first),
        second_content,
        format!("<</Type /StructTreeRoot /K <</S /Formula /Pg 3 0 R {formula}>>>>").into_bytes(),
        stream(
            "/Subtype /application#2Fmathml+xml",
            b"<math><mi mathvariant=\"bold\">a</mi><mo>&#xD7;</mo><mi>b</mi></math>",
        ),
    ])
}

#[test]
fn the_mathml_of_a_tagged_pdf_is_used() {
    let desk = Desk::new();
    desk.write("attached.pdf", two_pages("/K 0 /AF [<</EF <</F 8 0 R>>>>]", stream("", b"")));
    desk.write(
        "tags.pdf",
        two_pages("/K <</S /math /K <</S /msqrt /K <</S /mi /K 0 /ActualText (c)>>>>>>", stream("", b"")),
    );
    assert_eq!(outline(&desk.read("attached.pdf")), [r"The product $\mathbf{a} \times b$ is positive."]);
    assert_eq!(outline(&desk.read("tags.pdf")), [r"The product $\sqrt{c}$ is positive."]);
}

#[test]
fn a_damaged_page_is_a_gap() {
    let desk = Desk::new();
    desk.write("damaged.pdf", two_pages("", stream("/Filter /FlateDecode", b"\x78\x9c\xff\xff not compressed")));
    let run = desk.mathlift("convert damaged.pdf --to xml");
    assert!(run.status == 1 && run.warned.starts_with("Cannot read page 2 of damaged.pdf"), "{}", run.warned);
    let document = desk.load("damaged.xml");
    assert_eq!(outline(&document), ["The product $ab$ is positive.", "gap: this page could not be read"]);
    assert!(matches!(&document.blocks.last().unwrap().kind, BlockKind::Gap(gap) if gap.place.unwrap().page == 1));
}

#[test]
fn a_password_opens_a_protected_file() {
    let desk = Desk::new();
    desk.typeset("paper", "", "The square $x^2$ is a secret.");
    desk.tool("qpdf --encrypt sesame owner 256 -- paper.pdf locked.pdf");
    assert!(
        desk.mathlift("convert locked.pdf --password barley").warned.contains("the password does not open the PDF")
    );
    assert_eq!(outline(&desk.read("locked.pdf --password sesame")), ["The square $x^2$ is a secret."]);
}

#[test]
fn typed_units_keep_their_powers_and_stay_upright_with_or_without_serifs() {
    let desk = Desk::new();
    let body =
        r"\newcommand\s\textsuperscript So x = 12 m\s2 of it holds 30 cm\s3 and gains 3 m/s\s2 or 5 ms\s{-2} in all.";
    desk.typeset("serifs", r"\usepackage{times}", body);
    desk.typeset("sans", r"\usepackage{helvet}\renewcommand\familydefault\sfdefault", body);
    for file in ["serifs.pdf", "sans.pdf"] {
        assert_eq!(
            outline(&desk.read(file)),
            [
                r"So $x = 12\,\mathrm{m}^2$ of it holds 30 $\operatorname{cm}^3$ and gains 3 $\mathrm{m}/\mathrm{s}^2$ or 5 $\operatorname{ms}^{-2}$ in all."
            ]
        );
    }
}

#[test]
fn a_typed_worksheet_keeps_its_numerals_and_answer_lines() {
    let desk = Desk::new();
    let body = r"\section*{Quiz}\begin{enumerate}\item Simplify $3x + 4x$. \hfill Answer: \rule{3cm}{0.4pt}
        \item 45 000 + 3 500 = \rule{15mm}{0.4pt}\item 2 1/2 + 1 1/4 = \rule{1cm}{0.4pt}\end{enumerate}";
    desk.typeset("quiz", r"\usepackage{mathptmx}", body);
    desk.mathlift("convert quiz.pdf --to md");
    let read = std::fs::read_to_string(desk.path("quiz.md")).unwrap();
    let places =
        ["Simplify", "Answer:", r"$45\,000 + 3\,500 =", r"$2\frac{1}{2} + 1\frac{1}{4} ="].map(|part| read.find(part));
    assert!(places[0].is_some() && places.is_sorted(), "{read}");
}

#[test]
fn a_sign_that_falls_into_a_minus_and_a_mark_is_doubted() {
    let desk = Desk::new();
    desk.typeset("paper", "", r"The value is $g \mathrel{\overline{-}} 10$ here.");
    assert!(desk.mathlift("convert paper.pdf --to xml").said.contains("1 doubt"));
}
