//! Abbreviations, which decide both what is said and where a sentence ends.

/// Said in full wherever they stand. A capital letter alone is said as a letter.
const ANYWHERE: &str = "e.g.=for example|i.e.=that is|cf.=compare|viz.=namely|resp.=respectively|vs.=versus|\
    w.r.t.=with respect to|w.l.o.g.=without loss of generality|s.t.=such that|approx.=approximately|\
    dr.=doctor|prof.=professor|mr.=mister|mrs.=missus|dept.=department|univ.=university|\
    thm.=theorem|cor.=corollary|lem.=lemma|defn.=definition|eq.=equation|eqn.=equation|eqs.=equations|\
    eqns.=equations|figs.=figures|vol.=volume|vols.=volumes|pp.=pages|eds.=editors|\
    amer.=American|soc.=society|proc.=proceedings|acad.=academy|sci.=science|natl.=national|inst.=institute|\
    phys.=physics|appl.=applied|comput.=computing|assoc.=association|ibid.=in the same place";

/// Words, or letters, unless a number follows.
const BEFORE_NUMBERS: &str = "p.=page|no.=number|nos.=numbers|fig.=figure|sec.=section|sect.=section|ch.=chapter|\
    chap.=chapter|prop.=proposition|def.=definition|ex.=example|ref.=reference|refs.=references|tab.=table|\
    art.=article|jan.=January|feb.=February|aug.=August|sept.=September|oct.=October|nov.=November|dec.=December";

/// These may also close a sentence.
const CLOSING: &str = "etc.=et cetera|al.=al|q.e.d.=Q E D|a.e.=almost everywhere|a.s.=almost surely|\
    i.i.d.=I I D|ph.d.=P H D|inc.=incorporated|ltd.=limited|jr.=junior|ed.=ed|math.=math";

fn find(table: &'static str, printed: &str) -> Option<&'static str> {
    let entry = table
        .split('|')
        .filter_map(|entry| entry.split_once('='))
        .find(|(short, _)| short.eq_ignore_ascii_case(printed));
    entry.map(|(_, full)| full)
}

/// `printed` has its last dot, and `after` is the text that follows.
pub fn in_full(printed: &str, after: &str) -> Option<&'static str> {
    find(ANYWHERE, printed).or_else(|| find(CLOSING, printed)).or_else(|| before_number(printed, after))
}

fn before_number(printed: &str, after: &str) -> Option<&'static str> {
    let is_number = after.trim_start_matches([' ', '(', '\u{a0}']).starts_with(|first: char| first.is_ascii_digit());
    find(BEFORE_NUMBERS, printed).filter(|_| is_number)
}

/// Whether a sentence ends with the printed `word`. `next` is the word that follows, and is empty for a formula.
pub fn ends_sentence(word: &str, next: &str) -> bool {
    let word =
        word.trim_end_matches([')', ']', '"', '\'', '”', '’', '»']).trim_start_matches(['(', '[', '"', '“', '‘']);
    let goes_on = next.chars().find(|sign| sign.is_alphanumeric()).is_some_and(char::is_lowercase);
    let Some(stem) = word.strip_suffix('.') else { return word.ends_with(['?', '!', '。']) && !goes_on };
    let is_initial = |part: &str| part.parse().is_ok_and(char::is_uppercase);
    let is_initials =
        stem.split(['.', '-']).filter(|part| !part.is_empty()).all(is_initial) && stem.contains(char::is_uppercase);
    !goes_on && !is_initials && find(ANYWHERE, word).or_else(|| before_number(word, next)).is_none()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dot_ends_a_sentence_only_where_a_reader_would_stop() {
        for (word, next) in
            [("end.", "Next"), ("so?", "Yes"), (".", "Then"), ("(proved.)", ""), ("no.", "It"), ("etc.", "We")]
        {
            assert!(ends_sentence(word, next), "{word} {next}");
        }
        for (word, next) in
            [("L.", "Euler"), ("J.-P.", "Serre"), ("(e.g.", "Gauss"), ("Fig.", "2"), ("etc.", "and"), ("so,", "I")]
        {
            assert!(!ends_sentence(word, next), "{word} {next}");
        }
    }
}
