//! What stands round the text: running heads and feet, numbers, notices, logos and bar codes.

use mathlift_regions::Kind;
use mathlift_symbols::{Face, Rect};

use crate::design::{Design, Genre};
use crate::dice::{chance, count, one_of, pick, weighted, within};
use crate::formula::fitting;
use crate::patch::{Ink, Patch};
use crate::prose::{Alignment, Setting, phrase, word};
use crate::typeface::Type;

fn page_number(font: Type) -> Patch {
    let most = pick(&[9, 40, 400, 2000]);
    let number = count(1, most);
    let text = match weighted(&[(14.0, 0), (1.0, 1), (1.0, 2), (1.0, 3), (1.0, 4), (0.7, 5), (0.4, 6)]) {
        0 => number.to_string(),
        1 => format!("- {number} -"),
        2 => format!("[{number}]"),
        3 => format!("Page {number}{}", pick(&["", " of 12"])),
        4 => format!("{number} / 45"),
        5 => format!("2-{number}"),
        _ => pick(&["ii", "iv", "vii", "xii"]).to_string(),
    };
    font.set(&text).being(Kind::PageNumber)
}

fn running_title(design: &Design, font: Type, width: f32, is_foot: bool) -> Patch {
    let text = |most: usize| match count(0, if is_foot { 15 } else { 11 }) {
        0 => format!("Chapter {} {}", count(1, 20), phrase(1, most)),
        1 => format!("{}.{} {}", count(1, 12), count(1, 9), phrase(1, most)),
        2 => format!(
            "{} {}, {} ({}) {}",
            pick(&["Journal of", "Vol.", "J."]),
            phrase(1, most),
            count(1, 90),
            count(1950, 2025),
            count(1, 999)
        ),
        3 => format!("{} {}", phrase(1, most), count(1990, 2025)),
        4 => format!("{} et al.", phrase(1, 2)),
        12 => format!("{} {} {}", pick(&["©", "Copyright", "Reprint"]), count(1990, 2025), phrase(1, most)),
        13 => format!("{}{}.org/{}", pick(&["www.", "http://", "doi:"]), word(), word()),
        14 | 15 if design.genre == Genre::Exam => {
            pick(&["Turn over", "[Turn over", "[OVER]", "GO ON TO THE NEXT PAGE", "Go On"]).to_string()
        }
        _ => phrase(1, most),
    };
    let spaced = |text: String| match count(0, 11) {
        0 => text.replace(' ', "    "),
        2 if is_foot => text.to_uppercase().chars().flat_map(|letter| [letter, ' ']).collect(),
        1 => text.replacen(' ', pick(&["   •   ", "  |  ", " - ", "      "]), 2),
        _ => text,
    };
    fitting(width, count(2, 10), |most| font.set(&spaced(text(most)))).being(Kind::Furniture)
}

fn bar_code(design: &Design) -> Patch {
    let (mut code, height, mut x) = (Patch::default(), design.ems(1.3, 3.0), 0.0);
    let (width, is_picture) = (design.ems(8.0, 18.0), chance(0.3));
    if chance(0.3) {
        // The bars are the glyphs of a font.
        let font = Type { size: height / 0.7, stretch: width / height / 9.0, ..design.font() };
        let bars: String = (0..count(8, 14)).map(|_| one_of("*P0123456789A|■")).collect();
        code.put(font.set(&bars), 0.0, height);
        x = width;
    }
    while x < width && !is_picture {
        let thickness = design.ems(0.06, 0.3);
        code.draw(Ink::Solid, Rect::new(x, 0.0, x + thickness, height));
        x += thickness + design.ems(0.06, 0.25);
    }
    if is_picture && code.marks.is_empty() {
        code.draw(Ink::Photograph, Rect::new(0.0, 0.0, width, height));
    }
    let digits = count(6, 12);
    for at in (0..digits).filter(|_| digits > 7) {
        code.put(
            design.font().scaled(0.65).set(&count(0, 9).to_string()),
            (at as f32 + 0.5) * width / digits as f32,
            height + 0.7 * design.em,
        );
    }
    code.being(Kind::Furniture)
}

pub fn logo(design: &Design) -> Patch {
    let height = design.ems(1.2, 4.5);
    Patch::of(pick(&[Ink::Photograph, Ink::Curve, Ink::Solid]), height * pick(&[1.0, 1.0, 2.5]), height)
        .being(Kind::Ornament)
}

/// A running head or foot, as a block. `has_number` says whether it carries the page number.
pub fn edge(design: &Design, width: f32, is_foot: bool, has_number: bool) -> Patch {
    let scale = if design.genre == Genre::Slide {
        within(0.4, 0.8)
    } else {
        pick(&[1.0, within(0.65, 1.2), within(0.65, 1.0)])
    };
    let font =
        design.font().scaled(scale).in_face(pick(&[Face::Roman, Face::Roman, Face::Roman, Face::Italic, Face::Bold]));
    let (mut line, mut places) = (Patch::default(), [0.0, 0.5, 1.0]);
    fastrand::shuffle(&mut places);
    let titles =
        if has_number { pick(if is_foot { &[0, 0, 0, 1, 1, 2] } else { &[0, 1, 1, 1, 1, 2] }) } else { count(1, 2) };
    for (at, lean) in places.into_iter().take(titles + usize::from(has_number)).enumerate() {
        let title = || running_title(design, font, if titles > 1 { 0.3 } else { 0.6 } * width, is_foot);
        let part = match at == 0 && has_number {
            true if titles == 1 && lean != 0.5 && chance(0.4) => {
                let (blank, number) = (design.ems(0.8, 3.0), page_number(font));
                let both = if lean == 0.0 { number.then(blank, title()) } else { title().then(blank, number) };
                line = both.within(width, lean);
                break;
            }
            true => page_number(font),
            false => title(),
        };
        let x = lean * (width - part.width);
        line.put(part, x, 0.0);
    }
    let mut parts = vec![line];
    if chance(0.3) {
        parts.insert(0, Patch::of(Ink::Rule, width, 0.5).being(Kind::Ornament));
    }
    while chance(if is_foot { 0.22 } else { 0.08 }) {
        parts.push(
            running_title(design, font.scaled(within(0.8, 1.0)), width, is_foot).within(width, pick(&[0.0, 0.5, 1.0])),
        );
    }
    if is_foot && design.genre == Genre::Exam && chance(0.35) {
        parts.push(bar_code(design).within(width, pick(&[0.5, 0.5, 0.0])));
    } else if chance(0.08) {
        parts.push(logo(design).within(width, pick(&[0.0, 0.5, 1.0])));
    }
    if !is_foot {
        parts.reverse();
    }
    let mut block = Patch::default();
    parts.into_iter().for_each(|part| block.add(design.ems(0.1, 0.7), 0.0, part));
    block
}

/// The margin of an exam paper that the candidate must leave alone.
pub fn notice(design: &Design, width: f32, height: f32) -> Patch {
    let mut margin = Patch::default();
    if width < 2.2 * design.em {
        for third in [0.2, 0.5, 0.8] {
            margin.draw(Ink::Turned, Rect::centred(width / 2.0, third * height, 0.8 * design.em, 0.2 * height));
        }
        return margin.being(Kind::Furniture);
    }
    let font = design
        .font()
        .scaled(if width > 7.0 * design.em { within(0.9, 1.1) } else { within(0.6, 0.9) })
        .in_face(pick(&[Face::Roman, Face::Bold, Face::Italic]));
    let text = match width > 7.0 * design.em {
        true => pick(&[
            "Use this space for computations.",
            "Space for rough work",
            "Do not write in this margin",
            "USE THIS SPACE FOR SCRATCH WORK",
        ]),
        false => pick(&[
            "Leave blank",
            "Leave blank",
            "For Examiner's Use",
            "Do not write outside the box",
            "Examiner only",
            "DO NOT WRITE IN THIS MARGIN",
        ]),
    };
    let setting = Setting { hyphenates: false, leading: 1.15, ..design.body.with(font).aligned(Alignment::Centred) };
    margin.add(pick(&[0.3, 0.3, 0.0, 0.0]) * design.em, 0.0, setting.block(setting.words_of(text), width));
    if width < 7.0 * design.em && chance(0.3) {
        margin.put(font.in_face(Face::Bold).set(&format!("Q{}", count(1, 12))), 0.2 * width, height - 3.0 * design.em);
    }
    margin.being(Kind::Furniture)
}

/// A number at `x` beside each line of `text`, or each fifth.
pub fn line_numbers(design: &Design, text: &Patch, x: f32) -> Patch {
    let is_first_column = |rect: Rect| rect.left < 8.0 * design.em;
    let letters = text.marks.iter().filter_map(|mark| match mark.ink {
        Ink::Letter(letter) if !letter.is_math && is_first_column(mark.rect) => Some(mark.rect.bottom + letter.rise),
        _ => None,
    });
    let mut baselines: Vec<f32> = letters.collect();
    baselines.sort_by(f32::total_cmp);
    baselines.dedup_by(|next, last| *next - *last < 0.9 * design.em);
    let (mut numbers, font, step, first) =
        (Patch::default(), design.font().scaled(within(0.5, 1.0)), pick(&[1, 5]), pick(&[0, 0, 85, 230]));
    for (at, baseline) in (1..).zip(baselines).filter(|(at, _)| at % step == 0) {
        let number = font.set(&(first + at).to_string());
        let left = x - number.width;
        numbers.put(number, left, baseline);
    }
    numbers.being(Kind::LineNumber)
}
