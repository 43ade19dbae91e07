//! Made-up lines of exams and worksheets: labels, choices, blanks, and the notation of school.

use fastrand::Rng;
use mathlift_symbols::Face;

use crate::chance::Chance;
use crate::drawn_signs::CIRCLED;
use crate::notation::{Math, Stretch};

/// LaTeX in which `#` is a small number, `?` a digit, `@` a variable, `!` a capital and `~` plus or minus.
const FORMULAS: &[&str] = &[
    r"#@^2~#@~#=0",
    r"#@^?~#@^2~@~#",
    r"(#@~#)(@~#)",
    r"#@(#@^2~#@)",
    r"#@^?@^?",
    r"#@@~#@=#",
    r"y=-#x~#",
    r"f(@)=#@^?~#",
    r"f'(@)=\frac{#}{@^?}",
    r"f^{-1}(x)",
    r"@^{-?}",
    r"@^{\frac{?}{?}}",
    r"@^{?/?}",
    r"#^{@~?}",
    r"@_n=#@_{n-1}~#",
    r"\frac{\mathrm{d}@}{\mathrm{d}@}",
    r"\frac{#@~#}{@~#}",
    r"-\frac{#}{#}",
    r"?\frac{?}{?}",
    r"#\sqrt{#}",
    r"\frac{#}{\sqrt{?}}",
    r"\sqrt{\frac{#}{?}}",
    r"\sqrt[?]{#@^?}",
    r"\left(\sqrt{?}@~\sqrt{?}\right)^2",
    r"\frac{-#\pm\sqrt{@^2-4@@}}{2@}",
    r"|@~#|\leq#",
    r"|!|=#",
    r"#<@\leq#",
    r"@\geq-#",
    r"@\neq#",
    r"(-#,#)",
    r"!(#,-#)",
    r"[-#,\infty)",
    r"\{#,#,#,\ldots\}",
    r"#:#",
    r"#\times#=#",
    r"#\div#=\square",
    r"#~\square=#",
    r"?.??\times10^{-?}",
    r"#\cdot#",
    r"#.\dot{?}",
    r"0.\dot{?}\dot{?}",
    r"?.?\dot{?}?\dot{?}",
    r"0.\overline{??}",
    r"0.\dot{?}",
    r"?.?\dot{?}",
    r"\overarc{!!}=\overarc{!!}",
    r"f''(@)",
    r"#@^?\approx#.?",
    r"#°",
    r"\angle!!!=#°",
    r"\mathrm{m}\angle!=@°",
    r"\sin#°=\frac{?}{#}",
    r"\cos\theta=0.???",
    r"\tan^2@~#\sin@",
    r"\log_?#@",
    r"\ln(@~#)",
    r"\triangle!!!\cong\triangle!!!",
    r"\Delta!!!\sim\Delta!!!",
    r"\overline{!!}\perp\overline{!!}",
    r"!!\parallel!!",
    r"!!=#",
    r"!'!'!'",
    r"\overrightarrow{!!}",
    r"\overrightarrow{!!}=#\mathbf{@}~\mathbf{@}",
    r"\overleftrightarrow{!!}",
    r"\overarc{!!}",
    r"\overarc{!!!}=#°",
    r"!\vec{@}=\vec{@}",
    r"\therefore@=#",
    r"\Rightarrow#@=-#",
    r"#@~#\to#(@~#)",
    r"#\pi@^2",
    r"P(!\cap!)=0.??",
    r"P(!|!)",
    r"@\in\mathbb{R}",
    r"\int_?^?(#@~#)\,d@",
    r"\lim_{@\to?}\frac{@^2~#}{@~#}",
    r"\sum_{@=1}^{#}@^2",
    r"!=\begin{bmatrix}#&-?\\?&#\end{bmatrix}",
    r"\begin{vmatrix}?&?&-?\\@_{??}&?&?\end{vmatrix}",
    r"\begin{pmatrix}-?\\#\end{pmatrix}",
];

/// The same placeholders hold here, and `%` is a circled label.
const LABELS: &[&str] = &[
    "#.", "#", "#)", "(?)", "(?)", "(@)", "(@)", "@)", "@.", "!", "!.", "(!)", "(i)", "(ii)", "(iii)", "(iv)", "(v)",
    "Q#", "%", "%", "%", "•", "•", "●", "◦", "▪", "-", "–", "➢", "☐", "✓", "✔", "✗", "✘",
];
const WORDS: &[&str] = &[
    "£#",
    "£?.??",
    "$#",
    "$#,???",
    "€#.??",
    "₹#",
    "₹ ???",
    "¥???",
    "??¢",
    "#p",
    "½",
    "¼",
    "¾",
    "½",
    "¼",
    "¾",
    "?½",
    "#¼",
    "?¾",
    "⅓",
    "⅔",
    "?⅓",
    "⅔",
    "⅕",
    "⅛",
    "⅜",
    "⅝",
    "⅞",
    "[?]",
    "(? marks)",
    "(? pts)",
    "[? marks]",
    "# cm",
    "?.? kg",
    "# km/h",
    "# ml",
    "??:??",
    "# ???",
    "______",
    "___________",
    "___",
    "..............",
    "☐",
    "✓",
    "✗",
    "➔",
    "it's",
    "®",
    "function",
    "equation",
    "fifty",
    "written",
    "setting",
    "left",
    "portfolio",
    "ratio",
    "Illustrate",
];

fn filled(template: &str, rng: &mut Rng) -> String {
    let fill = |character: char| match character {
        '#' => {
            let most = *rng.pick(&[10, 10, 30, 200]);
            rng.u8(1..most).to_string()
        }
        '?' => rng.u8(..10).to_string(),
        '@' => format!(" {}", rng.pick_character("xxxxxxyyyaabbccdefghklmnnpqrsttuvwz")),
        '!' => format!(" {}", rng.pick_character("AAABBBCCCDDEFGHIJKLMNOPPQQRRSTUVWXYZ")),
        '~' => rng.pick_character("+-").to_string(),
        '%' => rng.pick_character(CIRCLED).to_string(),
        other => other.to_string(),
    };
    template.chars().map(fill).collect()
}

pub fn formula(rng: &mut Rng) -> Math {
    let mut source = filled(rng.pick::<&str>(FORMULAS), rng);
    if !source.contains('=') && rng.chance(0.3) {
        source = format!("{source}={}", filled(rng.pick::<&str>(FORMULAS), rng));
    }
    Math::parse(&source)
}

fn label(rng: &mut Rng) -> [Stretch; 3] {
    let text = filled(rng.pick::<&str>(LABELS), rng).replace(' ', "");
    [Stretch::Tab, Stretch::Prose(text + " "), if rng.bool() { Stretch::Tab } else { Stretch::Prose(String::new()) }]
}

fn word(rng: &mut Rng) -> Stretch {
    let text = match rng.u8(..16) {
        0 => format!("{}%", rng.u8(1..101)),
        1 => {
            let [degrees, scale] = [filled("#°", rng), rng.pick_character("CF").to_string()];
            return Stretch::Inline(Math::Row(vec![Math::parse(&degrees), Math::parse(&scale).in_face(Face::Roman)]));
        }
        _ => filled(rng.pick::<&str>(WORDS), rng),
    };
    Stretch::Prose(format!(" {text} "))
}

/// A row of choices, or a question made of `paragraph` with more formulas and signs strewn into it.
pub fn question(paragraph: Vec<Stretch>, rng: &mut Rng) -> Vec<Stretch> {
    let answer = |rng: &mut Rng| if rng.chance(0.65) { Stretch::Inline(formula(rng)) } else { word(rng) };
    let mut stretches = Vec::new();
    if rng.chance(0.4) {
        for _ in 0..rng.u8(2..5) {
            stretches.extend(label(rng));
            stretches.push(answer(rng));
        }
        return stretches;
    }
    stretches.extend(label(rng));
    for stretch in paragraph {
        let Stretch::Prose(text) = stretch else {
            stretches.push(stretch);
            continue;
        };
        for word in text.split_inclusive(' ') {
            stretches.push(Stretch::Prose(word.to_string()));
            if word.ends_with(' ') && rng.chance(0.3) {
                let after = rng.pick(&[" ", " ", " ", ", ", ". ", "? "]);
                stretches.extend([answer(rng), Stretch::Prose(after.to_string())]);
            }
        }
    }
    stretches
}
