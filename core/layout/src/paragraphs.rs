//! Groups the lines of a column into paragraphs and displays.

use std::sync::LazyLock;

use mathlift_formula::Item;
use mathlift_symbols::Rect;
use regex::Regex;

use crate::display;
use crate::divide::starts_word;
use crate::line::{Line, Measure};

static ITEM_LABEL: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^(\[\w{1,8}\]|\(?([0-9]{1,2}[a-z]?|[a-z]|[ivx]{2,4})\)|[0-9]{1,3}\.|[∙•]) ")
        .expect("the pattern is valid")
});

pub struct Group {
    /// Never empty.
    pub lines: Vec<Line>,
    pub is_display: bool,
}

impl Group {
    pub fn rect(&self) -> Rect {
        Rect::around(self.lines.iter().map(|line| line.rect)).unwrap_or_default()
    }

    pub fn last(&self) -> &Line {
        &self.lines[self.lines.len() - 1]
    }
}

pub fn groups(lines: Vec<Line>, measure: &Measure) -> Vec<Group> {
    let mut kinds: Vec<bool> = Vec::new();
    for line in &lines {
        kinds.push(display::is_display(line, measure, kinds.last() == Some(&true)));
    }
    for at in (0..lines.len()).filter(|&at| display::is_label(&lines[at].items)) {
        let is_near_display = |other: usize| {
            lines.get(other).is_some_and(|line| kinds[other] && line.rect.overlap_y(lines[at].rect) > -measure.em)
        };
        kinds[at] = is_near_display(at + 1) || is_near_display(at.wrapping_sub(1));
    }

    let mut groups: Vec<Group> = Vec::new();
    for (line, is_display) in lines.into_iter().zip(kinds) {
        match groups.last_mut() {
            Some(group)
                if group.is_display && is_display && group.last().rect.overlap_y(line.rect) > -1.6 * measure.em =>
            {
                group.lines.push(line)
            }
            Some(group) if !group.is_display && !is_display && carries_on(group, &line, measure) => {
                group.lines.push(line)
            }
            _ => groups.push(Group { lines: vec![line], is_display }),
        }
    }
    groups
}

pub fn ends_sentence(line: &Line) -> bool {
    line.items.iter().rev().find(|item| !item.is_one_of(")”’\"")).is_some_and(|last| last.is_one_of(".?!:□■"))
}

pub fn starts_item(line: &Line) -> bool {
    ITEM_LABEL.is_match(&crate::line::text(&line.items[..line.items.len().min(14)]))
}

fn carries_on(group: &Group, line: &Line, measure: &Measure) -> bool {
    let previous = group.last();
    let size = previous.size.max(line.size);
    // Tall formulas push lines apart without ending a paragraph.
    let is_apart = line.baseline - previous.baseline > (measure.leading + 0.33) * size
        && previous.rect.overlap_y(line.rect) < -0.5 * size;
    let has_letters = |line: &Line| line.items.iter().filter(|item| item.is_letter()).count() > 5;
    let changes_type = (previous.size / line.size).ln().abs() > 0.13
        || (previous.is_bold() != line.is_bold() && measure.margins(previous.rect).1 > 2.0);
    let is_table_row = |line: &Line| {
        line.items.windows(2).filter(|pair| pair[0].gap_to(&pair[1]) > 1.4).count() >= 2
            && line.share_of_letters(|_| true) < 0.5
    };
    let is_next_item = starts_item(line)
        && starts_item(&group.lines[0])
        && (line.rect.left - group.lines[0].rect.left).abs() < 0.7 * size;
    if is_apart
        || previous.had_leader
        || is_table_row(line)
        || is_next_item
        || (changes_type && has_letters(previous) && has_letters(line))
    {
        return false;
    }
    let is_about_centred =
        |line: &Line| (line.rect.centre_x() - (measure.left + measure.right) / 2.0).abs() < measure.em;
    if group.lines.iter().all(is_about_centred) && measure.centres(line.rect) && !ends_sentence(previous) {
        return true;
    }
    // An indented block has a right margin of its own.
    let right = group.lines.iter().map(|line| line.rect.right).fold(line.rect.right, f32::max);
    let is_block = (group.lines[0].rect.left - measure.left) > 1.5 * measure.em && is_about_centred(&group.lines[0]);
    let room = if is_block { right } else { measure.right } - previous.rect.right;
    let had_room = room > first_word_width(&line.items) + if ends_sentence(previous) { 0.6 } else { 2.5 } * size;
    let indent = (line.rect.left - previous.rect.left) / size;
    let is_hanging = group.lines.len() == 1 && starts_item(previous);
    let is_set_off =
        (indent > 0.7 && !is_hanging) || (starts_item(line) && (indent < -0.7 || starts_item(&group.lines[0])));
    !(had_room || (is_set_off && (ends_sentence(previous) || (starts_item(line) && indent.abs() > 0.7))))
}

fn first_word_width(items: &[Item]) -> f32 {
    let length = items.windows(2).take_while(|pair| !starts_word(&pair[0], &pair[1]) || pair[1].math > 0.5).count();
    items[length].rect.right - items[0].rect.left
}
