//! A run of letters: its capitals (RUEB 8), and the wordsigns and shortforms that stand for it (RUEB 10).

use std::sync::LazyLock;

use foldhash::HashMap;
use mathlift_braille_tables::contractions::{
    ANYWHERE, LEADING, LOWER_WORDSIGNS, SHORTFORMS, WORDSIGNS, keeps_before_s, may_shorten, pairs,
};

use super::contractions::{self, Contraction, Setting};
use super::symbols::letter;

type Table = HashMap<&'static str, &'static str>;

static TABLES: LazyLock<[Table; 3]> =
    LazyLock::new(|| [WORDSIGNS, LOWER_WORDSIGNS, SHORTFORMS].map(|list| pairs(list).collect()));

pub fn word(print: &[char], setting: Setting) -> String {
    let capitals = if setting.shows_capitals { capital_indicators(print) } else { vec![""; print.len()] };
    // Letters that no contraction holds are masked, so that each stays one byte.
    let small = |letter: &char| if letter.is_ascii() { letter.to_ascii_lowercase() } else { '*' };
    let spelling: String = print.iter().map(small).collect();
    let may_contract = setting.is_grade_2 && setting.may_contract;
    let is_unbroken = capitals[1..].iter().all(|indicator| indicator.is_empty());
    if may_contract
        && is_unbroken
        && let Some(cells) = wordsign(&spelling, setting)
    {
        return format!("{}{cells}", capitals[0]);
    }

    let shortforms = if may_contract && setting.stands_alone { shortforms(&spelling) } else { Vec::new() };
    let chosen =
        if may_contract { contractions::choose(&spelling, &capitals, setting, &shortforms) } else { Vec::new() };
    let write = |chosen: &[Contraction], capitals: &[&str]| {
        let (mut cells, mut at) = (String::new(), 0);
        while at < print.len() {
            let contraction = chosen.iter().find(|contraction| contraction.start == at);
            cells += capitals[at];
            cells += &contraction.map_or_else(|| letter(print[at]).unwrap_or_default(), |found| found.cells.into());
            at = contraction.map_or(at + 1, |found| found.end);
        }
        cells
    };
    let bare = write(&chosen, &vec![""; print.len()]);
    let has_shortform = chosen.iter().any(|contraction| shortforms.contains(contraction));
    let is_one_word = is_unbroken || (capitals.len() > 2 && spelling.ends_with('s'));
    if !(setting.is_grade_2 && setting.stands_alone && is_one_word && !has_shortform && mistakable(&bare)) {
        return write(&chosen, &capitals);
    }
    // Spelling out a groupsign is clearer than an indicator, and often enough (RUEB 10.9.6).
    let spelled = write(&[], &vec![""; print.len()]);
    format!("{}{}", if mistakable(&spelled) { ";" } else { "" }, write(&[], &capitals))
}

/// Whether these cells, standing alone, would be read as a wordsign or shortform (RUEB 5.7).
fn mistakable(cells: &str) -> bool {
    static SIGNS: LazyLock<Table> =
        LazyLock::new(|| TABLES.iter().flatten().map(|(print, cells)| (*cells, *print)).collect());
    let is_plural = cells.strip_suffix('S').and_then(|singular| SIGNS.get(singular)).is_some_and(|word| takes_s(word));
    let begins_longer = LEADING.iter().chain(&ANYWHERE).any(|word| {
        let rest = cells.strip_prefix(TABLES[2][word]);
        let is_free = ["braille", "great", "quick"].contains(word);
        rest.is_some_and(|rest| is_free || rest.starts_with(|cell: char| "BCDFGHJKLMNPQRSTVWXZ*<%?:/".contains(cell)))
    });
    SIGNS.contains_key(cells) || cells == "5" || is_plural || begins_longer
}

fn takes_s(word: &str) -> bool {
    TABLES[2].contains_key(word) && keeps_before_s(word)
}

fn wordsign(spelling: &str, setting: Setting) -> Option<&'static str> {
    let [wordsigns, lower, _] = &*TABLES;
    let has_upper_dot = setting.has_upper_neighbour || !setting.touches_lower;
    match spelling {
        _ if !setting.stands_alone => None,
        "enough" => has_upper_dot.then_some("5"),
        _ => wordsigns.get(spelling).or(lower.get(spelling).filter(|_| !setting.touches_lower)).copied(),
    }
}

/// The shortforms that may be used in a word that stands alone.
fn shortforms(spelling: &str) -> Vec<Contraction> {
    static BY_START: LazyLock<HashMap<&str, Vec<(&str, &str)>>> = LazyLock::new(|| {
        let mut index: HashMap<_, Vec<_>> = HashMap::default();
        TABLES[2].iter().for_each(|(word, cells)| index.entry(&word[..3]).or_default().push((*word, *cells)));
        index
    });
    let mut found = Vec::new();
    for start in 0..spelling.len().saturating_sub(2) {
        for &(word, cells) in BY_START.get(&spelling[start..start + 3]).into_iter().flatten() {
            if spelling[start..].starts_with(word) && may_shorten(spelling, start, word) {
                found.push(Contraction { start, end: start + word.len(), cells });
            }
        }
    }
    found
}

/// The indicator that goes before each letter.
fn capital_indicators(print: &[char]) -> Vec<&'static str> {
    let mut indicators = vec![""; print.len()];
    let mut start = 0;
    for run in print.chunk_by(|left, right| left.is_uppercase() == right.is_uppercase()) {
        let end = start + run.len();
        if run[0].is_uppercase() {
            indicators[start] = if run.len() == 1 { "," } else { ",," };
            if run.len() > 1 && end < print.len() {
                indicators[end] = ",'";
            }
        }
        start = end;
    }
    indicators
}
