//! Pages of exams and worksheets, typed in characters half an em wide.

use insta::assert_snapshot;
use mathlift_document::{Block, BlockKind, Image, Inline, Math, Place, plain_text};
use mathlift_layout::{Original, RegionKind, lay_out_region};
use mathlift_symbols::{Face, Glyph, RULE, Rect, Sheet};

const EM: f32 = 10.0;

struct Typed;

impl Original for Typed {
    fn place(&self, rect: Rect) -> Place {
        Place { page: 0, rect }
    }

    fn picture(&self, _: Rect) -> Option<Image> {
        None
    }

    fn is_exact(&self) -> bool {
        true
    }
}

/// `x` and `y` are variables, `‾` is a rule under the line above, and `─ │ ┼` rule a table.
fn sheet(page: &str) -> Sheet {
    let mut sheet = Sheet { em: EM, extent: Rect::new(-50.0, -50.0, 400.0, 600.0), ..Sheet::default() };
    let mut baseline = 0.0;
    for line in page.lines() {
        let (is_rule, characters) = (line.contains('‾'), line.chars().collect::<Vec<_>>());
        baseline += if is_rule { 0.0 } else { 1.2 * EM };
        for (at, &character) in characters.iter().enumerate().filter(|(_, character)| **character != ' ') {
            let (left, right, middle) = (at as f32 * 0.5 * EM, (at + 1) as f32 * 0.5 * EM, baseline - 0.3 * EM);
            let is_level = "─┼".contains(character);
            sheet.lines.extend(is_level.then(|| Rect::new(left, middle - 0.2, right, middle + 0.2)));
            sheet
                .lines
                .extend("│┼".contains(character).then(|| Rect::centred(left + 0.25 * EM, middle, 0.4, 1.2 * EM)));
            let length = characters[at..].iter().take_while(|next| **next == character).count() as f32;
            let rect = match character {
                '─' | '│' | '┼' => continue,
                '‾' if at > 0 && characters[at - 1] == '‾' => continue,
                '‾' => Rect::new(left, baseline + 2.5, left + length * 0.5 * EM, baseline + 3.0),
                '_' => Rect::new(left, baseline + 1.0, right, baseline + 1.5),
                '.' => Rect::new(left + 1.5, baseline - 1.0, right - 1.5, baseline),
                _ => Rect::new(left + 0.3, baseline - 0.7 * EM, right - 0.3, baseline),
            };
            let is_math = "xy+−=".contains(character);
            sheet.glyphs.push(Glyph {
                face: if "xy".contains(character) { Face::Italic } else { Face::Roman },
                math: if is_math {
                    0.99
                } else if character.is_alphabetic() {
                    0.01
                } else {
                    0.5
                },
                word_start: f32::from(at == 0 || characters[at - 1] == ' '),
                ..Glyph::sure(if is_rule { RULE } else { character }, rect, baseline, EM)
            });
        }
    }
    sheet
}

fn formula(math: &Math) -> String {
    let Math::Spatial(work) = math else { return format!("${}$", math.symbols()) };
    let row = |cells: &[Math]| cells.iter().map(Math::symbols).collect::<Vec<_>>().join("|");
    let rows = work.rows.iter().map(|own| row(&own.cells) + if own.has_rule_below { " ruled" } else { "" });
    format!("{:?} {:?}", work.kind, rows.collect::<Vec<_>>())
}

fn text(content: &[Inline]) -> String {
    let shown = |inline: &Inline| match inline {
        Inline::Formula(own) => formula(&own.math),
        other => plain_text(std::slice::from_ref(other)),
    };
    content.iter().map(shown).collect()
}

fn read(page: &str, kind: RegionKind) -> String {
    let shown = |block: Block| match &block.kind {
        BlockKind::Paragraph { content, .. } => text(content),
        BlockKind::Marks(content) => format!("marks: {}", text(content)),
        BlockKind::Display(rows) => {
            rows.iter().map(|row| format!("display: {} {}", formula(&row.formula.math), text(&row.label))).collect()
        }
        BlockKind::Table(table) => {
            let rows = table.rows.iter().map(|row| row.iter().map(|cell| text(&cell.content)).collect::<Vec<_>>());
            rows.map(|row| format!("{row:?}")).collect::<Vec<_>>().join("\n")
        }
        other => other.name().to_string(),
    };
    let sheet = sheet(page);
    let blocks = lay_out_region(&sheet, &Typed, sheet.extent, &[], kind).into_iter();
    blocks.map(|block| shown(block).trim_end().to_string() + "\n").collect()
}

#[test]
fn choices_are_read_in_the_order_of_their_labels_and_keep_out_of_formulas() {
    let page = "
Which of these is the same line as the one shown?
(1) y = 2x         (3) −2x = y
(2) y = 3x         (4) none of them, for it
                       is not straight";
    assert_snapshot!(read(page, RegionKind::Text), @r"
    Which of these is the same line as the one shown?
    (1) $y=2x$
    (2) $y=3x$
    (3) $−2x=y$
    (4) none of them, for it is not straight
    ");
}

#[test]
fn labels_under_their_choices_are_read_before_them() {
    let page = "
Which of the four lines that follow is steepest?

   y = 2x          y = 4x
    (1)             (3)

   y = 3x          y = 5x
    (2)             (4)";
    assert_snapshot!(read(page, RegionKind::Text), @r"
    Which of the four lines that follow is steepest?
    (1)
    $y=2x$
    (2)
    $y=3x$
    (3)
    $y=4x$
    (4)
    $y=5x$
    ");
}

#[test]
fn marks_are_no_equation_numbers() {
    let page = "
The curve is given for all real numbers as follows

                  y = 2x + 1                   (1)

(a) Find where it meets the vertical line.     (2)
(b) Draw it.                             [3 marks]";
    assert_snapshot!(read(page, RegionKind::Text), @r"
    The curve is given for all real numbers as follows
    display: $y=2x+1$ (1)
    (a) Find where it meets the vertical line.
    marks: (2)
    (b) Draw it.
    marks: [3 marks]
    ");
}

#[test]
fn blanks_stand_in_prose_and_formulas_and_ruled_lines_are_one_room() {
    let page = "
A square has _____ sides, and x + ____ = 5x.

Work out the total and give the result ..........
Show how it was found.

________________________________________________

________________________________________________";
    assert_snapshot!(read(page, RegionKind::Text), @r"
    A square has ____ sides, and $x+____=5x$.
    Work out the total and give the result ____
    Show how it was found.
    room for working
    ");
}

#[test]
fn a_large_box_is_room_for_working_unless_a_curve_runs_across_it() {
    let frame = Rect::new(0.0, 40.0, 300.0, 200.0);
    let has_room = |drawings: &[Rect]| {
        let mut sheet = Sheet { drawings: drawings.to_vec(), ..sheet("Show how it was found.") };
        sheet.lines.extend([frame.top, frame.bottom].map(|y| Rect::new(frame.left, y - 0.2, frame.right, y + 0.2)));
        sheet.lines.extend([frame.left, frame.right].map(|x| Rect::new(x - 0.2, frame.top, x + 0.2, frame.bottom)));
        let blocks = lay_out_region(&sheet, &Typed, sheet.extent, &[], RegionKind::Text);
        blocks.iter().any(|block| block.kind.name() == "room for working")
    };
    assert!(has_room(&[frame]));
    assert!(!has_room(&[frame, Rect::new(0.0, 70.0, 300.0, 160.0)]));
}

#[test]
fn a_sum_in_columns_is_no_fraction() {
    let page = "
Add the numbers that are set out here in columns.

                     347
                   +  85
                   ‾‾‾‾‾
                     432";
    assert_snapshot!(read(page, RegionKind::Text), @r#"
    Add the numbers that are set out here in columns.
    display: Arithmetic ["|3|4|7", "+||8|5 ruled", "|4|3|2"]
    "#);
}

#[test]
fn a_system_keeps_its_columns() {
    let page = "
Solve these three equations for both of the letters.

                  2x + 3y = 7
                        y = 1
                   x −  y = 1";
    assert_snapshot!(read(page, RegionKind::Text), @r#"
    Solve these three equations for both of the letters.
    display: System ["2x|+|3y|=|7", "||y|=|1", "x|−|y|=|1"]
    "#);
}

#[test]
fn ruled_cells_may_be_empty_or_hold_several_lines() {
    let page = "
┼────────┼─────┼─────┼
│ Hours  │  1  │  2  │
┼────────┼─────┼─────┼
│ Miles  │ 30  │     │
│ driven │     │     │
┼────────┼─────┼─────┼";
    assert_snapshot!(read(page, RegionKind::Table), @r#"
    ["Hours", "1", "2"]
    ["Miles driven", "30", ""]
    "#);
}

#[test]
fn polynomials_are_added_in_columns_of_like_terms() {
    let page = "
Add the two sums that are set out in columns.

                   3x + 2y − 1
                 +  x      + 4
                 ‾‾‾‾‾‾‾‾‾‾‾‾‾
                   4x + 2y + 3";
    assert_snapshot!(read(page, RegionKind::Text), @r#"
    Add the two sums that are set out in columns.
    display: Arithmetic ["|3x|+|2y|−|1", "+|x|||+|4 ruled", "|4x|+|2y|+|3"]
    "#);
}

#[test]
fn a_label_midway_beside_its_equations_comes_before_them() {
    let page = "
Solve each of these sets for both of the letters.

     2x + 3y = 7
1.         y = 1
      x −  y = 1";
    assert_snapshot!(read(page, RegionKind::Text), @r#"
    Solve each of these sets for both of the letters.
    1. System ["2x|+|3y|=|7", "||y|=|1", "x|−|y|=|1"]
    "#);
}

#[test]
fn a_box_to_tick_is_no_part_of_its_choice() {
    let page = "
Tick the line that goes through the origin.
□ y = x + 1     □ −x = y     □ neither";
    assert_snapshot!(read(page, RegionKind::Text), @r"
    Tick the line that goes through the origin.
    □ $y=x+1$
    □ $−x=y$
    □ neither
    ");
}

#[test]
fn steps_of_working_do_not_run_together() {
    let page = "
The cost of each pen that week = 55 − x
So the cost of all the pens is 55x
Therefore,           55x = 750
i.e.,                11x = 150";
    assert_snapshot!(read(page, RegionKind::Text), @r"
    The cost of each pen that week $=55−x$
    So the cost of all the pens is $55x$
    Therefore, $55x=750$
    i.e., $11x=150$
    ");
}

#[test]
fn blocks_side_by_side_are_read_one_after_another() {
    let page = "
Materials needed:       Items included:
Ruler and pencil        Formula sheet";
    assert_snapshot!(read(page, RegionKind::Text).replace('\n', " "), @"Materials needed: Ruler and pencil Items included: Formula sheet");
}
