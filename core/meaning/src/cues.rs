//! Words that tell what the mathematics near them means.

use mathlift_document::{Inline, Math, Meant};

/// In inlines, so about half as many words.
const REACH: usize = 6;
const LONGEST_LIST: usize = 30;

const BEFORE: [(Meant, &str); 4] = [
    (Meant::Ratio, "ratio ratios simplify simplest scale odds verhältnis maßstab razón escala rapport échelle razão"),
    (Meant::Time, "time clock until o’clock um uhrzeit hora heure"),
    (Meant::Point, "point points coordinates vertex vertices punkt punkte punto puntos coordonnées ponto"),
    (Meant::Interval, "interval intervals intervall intervalo intervalle"),
];
const AFTER_TIME: &str = "am pm a.m p.m uhr o’clock o'clock";
/// They stand between two expressions, whatever sign follows.
const CONNECTIVES: &str = "and or if for when where then so but with is to from by of as at since because otherwise \
    und oder für wenn falls mit also et ou si pour avec donc y o para con";
/// A numeral after one of these is a name, not an amount.
const REFERENCES: &str = "section sections chapter figure fig table example examples exercise exercises theorem lemma \
    corollary proposition definition equation eq problem question lesson unit page pages p pp step part no version § \
    abschnitt kapitel abbildung tabelle aufgabe satz seite chapitre tableau exercice sección capítulo figura ejercicio";

/// Whether `word`, but for its case and punctuation, is in a list that blanks part.
pub fn is_among(word: &str, list: &str) -> bool {
    let word = word.trim_matches(|sign: char| sign.is_whitespace() || ".,;:()?!".contains(sign)).to_lowercase();
    list.split(' ').any(|known| known == word)
}

pub fn is_connective(words: &str) -> bool {
    is_among(words, CONNECTIVES)
}

pub fn is_reference(word: &str) -> bool {
    is_among(word, REFERENCES)
}

pub fn follows_time(word: &str) -> bool {
    is_among(word, AFTER_TIME)
}

/// What the words round the inline at `at` call it.
pub fn cue(content: &[Inline], at: usize) -> Option<Meant> {
    fn text(inline: &Inline) -> Option<&str> {
        if let Inline::Word(word) = inline { Some(&word.text) } else { None }
    }
    if content[at + 1..].iter().take(2).find_map(text).is_some_and(follows_time) {
        return Some(Meant::Time);
    }
    // A list of such formulas has the cue of its first.
    let is_listed = |inline: &&Inline| match inline {
        Inline::Formula(formula) => formula.math.items().contains(&Math::Operator(':')),
        other => *other == &Inline::Space || text(other).is_some_and(|word| [",", "and", "or"].contains(&word)),
    };
    let listed = content[..at].iter().rev().take(LONGEST_LIST).take_while(is_listed).collect::<Vec<_>>();
    let at = at - listed.iter().rposition(|inline| matches!(inline, Inline::Formula(_))).map_or(0, |first| first + 1);
    let near = content[..at].iter().rev().take(REACH).take_while(|inline| !matches!(inline, Inline::Formula(_)));
    let mut words = near.filter_map(text).take_while(|word| !word.ends_with('.'));
    words.find_map(|word| BEFORE.iter().find(|(_, list)| is_among(word, list)).map(|(meant, _)| *meant))
}
