use crate::support::{Desk, outline};

#[test]
fn the_three_notations_give_one_document() {
    let desk = Desk::new();
    let latex = r"\newcommand{\sq}[1]{#1^2}\input{part/start} Let $\sq{x}$ cost \$5. \[\frac{a}{b}\]
        \begin{enumerate}\item One\item Two\end{enumerate}";
    desk.write("a.tex", latex);
    desk.write("part/start.tex", "\\section*{Sums}First.\n\n\\section*{More}");
    desk.write("b.md", "#\u{a0}Sums\nFirst.\n# More\nLet $x^2$ cost \\$5.\n\n$$\\frac{a}{b}$$\n\n1. One\n2. Two\n");
    let html = "<h1>Sums</h1><p>First.<h1>More</h1><p>Let <math><msup><mi>x</mi><mn>2</mn></msup></math> cost $5.
        <script>alert(1)</script><p>\\[\\frac{a}{b}\\]<ol><li>One<li>Two</ol>";
    desk.write("c.html", html);
    for input in ["a.tex", "b.md", "c.html"] {
        let expected = [
            "heading: Sums",
            "First.",
            "heading: More",
            "Let $x^2$ cost $5.",
            r"$$\frac{a}{b}$$",
            "list: 1. 2.",
            "One",
            "Two",
        ];
        assert_eq!(outline(&desk.read(input)), expected, "{input}");
    }
}

#[test]
fn nothing_outside_the_folder_is_included() {
    let desk = Desk::new();
    desk.write("secret.tex", "classified");
    desk.tool("convert -size 8x8 xc:red secret.png");
    let absolute = desk.path("secret.tex");
    desk.write("in/a.tex", format!("Start \\input{{../secret}} \\input{{{}}} \\input{{link}}", absolute.display()));
    desk.tool("ln -s ../secret.tex in/link.tex");
    desk.write("in/b.md", "Start\n\n![](../secret.png)");
    desk.write("in/c.html", "<p>Start<p><img src='..%2Fsecret.png'>");
    desk.convert("in/a.tex in/b.md in/c.html --to xml");
    for (name, refusals) in [("a.xml", 3), ("b.xml", 1), ("c.xml", 1)] {
        let saved = desk.text(name);
        assert_eq!(saved.matches("outside the document’s folder").count(), refusals, "{saved}");
        assert!(!saved.contains("classified") && !saved.contains("<image"));
    }
}

#[test]
fn a_pdf_of_typed_input_points_to_tex() {
    let desk = Desk::new();
    desk.write("sheet.md", "Let $x=1$.");
    assert!(desk.mathlift("convert sheet.md --to pdf").warned.contains("use --to tex"));
    desk.convert("sheet.md --to all --no-audio");
    assert!(desk.path("sheet.brf").exists() && !desk.path("sheet.searchable.pdf").exists());
}
