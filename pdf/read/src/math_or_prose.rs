//! Says how likely each glyph is to be mathematics, from its font and from what it touches.

use mathlift_formula::{is_function_name, is_short_word, is_suffix};
use mathlift_symbols::{Face, Role, Symbol};

use crate::sizes::is_new_line;
use crate::type_piece::TypePiece;

const SURE: f32 = 0.99;
const LIKELY: f32 = 0.9;
/// Digits and brackets, which go with their neighbours.
const EITHER: f32 = 0.45;
const PROSE: f32 = 0.02;

/// The pieces between two word spaces.
type Cluster<'a> = &'a mut [TypePiece];

fn is_latin(piece: &TypePiece) -> bool {
    let character = piece.glyph.character;
    character.is_alphabetic() && (character < 'ȷ' || ('ﬀ'..='ﬄ').contains(&character)) && !"ˆˇˉ".contains(character)
}

fn is_text_letter(piece: &TypePiece) -> bool {
    is_latin(piece) && !piece.is_math_font
}

fn is_operator(piece: &TypePiece) -> bool {
    matches!(Role::of(piece.glyph.character), Role::Relation | Role::Binary | Role::Large) && !piece.is_one_of(":†‡")
}

fn spelling(pieces: &[TypePiece]) -> String {
    pieces.iter().map(|piece| piece.glyph.character.to_ascii_lowercase()).collect()
}

/// Where the prose has no serifs, that face is merely the upright one, and says nothing about a letter in a formula.
fn take_sans_as_upright(pieces: &mut [TypePiece]) {
    let count = |face: Face| pieces.iter().filter(|piece| is_text_letter(piece) && piece.glyph.face == face).count();
    if count(Face::Sans) > count(Face::Roman) {
        let sans = pieces.iter_mut().filter(|piece| !piece.is_math_font && piece.glyph.face == Face::Sans);
        sans.for_each(|piece| piece.glyph.face = Face::Roman);
    }
}

pub fn judge(pieces: &mut [TypePiece]) {
    take_sans_as_upright(pieces);
    // Without a math italic of its own, a page sets its variables in the text's italic.
    let shares_italic = !pieces
        .iter()
        .any(|piece| piece.is_math_font && is_latin(piece) && piece.glyph.face == Face::Italic && !piece.is_by_shape);
    let mut clusters: Vec<Cluster> =
        pieces.chunk_by_mut(|a, b| b.glyph.word_start < 1.0 && !is_new_line(a, b)).collect();
    let is_italic_word: Vec<bool> = clusters.iter().map(|cluster| has_italic_word(cluster)).collect();
    let is_bold: Vec<bool> = clusters
        .iter()
        .map(|cluster| words(cluster).any(|word| word.len() > 1 && word[0].glyph.face.is_bold()))
        .collect();
    let mut is_math: Vec<bool> = Vec::with_capacity(clusters.len());
    for (at, cluster) in clusters.iter_mut().enumerate() {
        let among_italics = [at.wrapping_sub(1), at + 1].iter().any(|&other| is_italic_word.get(other) == Some(&true));
        let among_bold = [at.wrapping_sub(1), at + 1].iter().any(|&other| is_bold.get(other) == Some(&true));
        let is_formula = has_notation(cluster)
            || (!among_bold && has_bold_letter(cluster))
            || (shares_italic && has_variable(cluster, among_italics));
        mark(cluster, is_formula);
        is_math.push(is_formula);
    }
    spread(&mut clusters, &mut is_math, shares_italic);
}

fn words(cluster: &[TypePiece]) -> impl Iterator<Item = &[TypePiece]> {
    let is_one_word = |a: &TypePiece, b: &TypePiece| {
        is_text_letter(a)
            && is_text_letter(b)
            && (a.glyph.small, a.glyph.face) == (b.glyph.small, b.glyph.face)
            && b.glyph.word_start == 0.0
    };
    cluster.chunk_by(is_one_word).filter(|word| is_text_letter(&word[0]))
}

fn has_italic_word(cluster: &[TypePiece]) -> bool {
    words(cluster).any(|word| {
        word[0].glyph.face.is_italic() && (word.len() > 3 || (word.len() > 1 && is_short_word(&spelling(word))))
    })
}

/// A vector or a matrix, as opposed to a label such as "(a)" or "A.".
fn has_bold_letter(cluster: &[TypePiece]) -> bool {
    let is_label = cluster.iter().any(|piece| piece.glyph.face.is_bold() && piece.is_one_of(".():"));
    !is_label && words(cluster).any(|word| word.len() == 1 && word[0].glyph.face.is_bold())
}

fn has_notation(cluster: &[TypePiece]) -> bool {
    let is_word = words(cluster).any(|word| word.len() > 2 && word[0].glyph.small == 0.0);
    let is_sign = |piece: &TypePiece| match piece.glyph.character {
        _ if piece.glyph.face == Face::Typewriter && !piece.is_math_font => false,
        // Marks of notes and bullets come from math fonts too.
        '∗' | '†' | '‡' | '§' | '¶' | '∙' | '•' | '■' | '□' | '©' => false,
        '+' | '=' | '<' | '>' if !piece.is_math_font => !is_word,
        ',' | '.' | ';' | ':' | '{' | '}' | '\\' if is_word => false,
        '±' | '×' | '÷' | 'ˆ' | '˜' | 'ˉ' | '˙' => true,
        character => {
            piece.is_math_font
                || (character >= 'Α' && Symbol::of(character).is_some_and(|symbol| symbol.role != Role::Dots))
        }
    };
    // A raised mark after a word or a stop is a note's; any other script is notation.
    let has_script = cluster.windows(2).enumerate().any(|(at, pair)| {
        let is_script = pair[0].glyph.small == 0.0 && pair[1].glyph.small > 0.0;
        let is_lowered = pair[1].glyph.baseline > pair[0].glyph.baseline;
        let is_ordinal = || is_suffix(&spelling(&cluster[at + 1..cluster.len().min(at + 3)]));
        is_script && (is_lowered || !(is_word || pair[0].is_one_of(".,;:?!”’") || is_ordinal()))
    });
    has_script || cluster.iter().any(is_sign)
}

fn has_variable(cluster: &[TypePiece], among_italics: bool) -> bool {
    let text = spelling(cluster);
    if has_italic_word(cluster) && !text.contains('-') || ["i.e.", "e.g."].iter().any(|short| text.contains(short)) {
        return false;
    }
    let is_variable = |word: &[TypePiece]| match word {
        [letter] if letter.is_one_of("aAI") => !among_italics || cluster.len() > 2,
        [letter] => {
            let is_initial = letter.glyph.character.is_uppercase() && text.ends_with('.') && cluster.len() == 2;
            !((is_initial && among_italics) || text.contains("’s"))
        }
        _ => word.len() <= 3 && !among_italics,
    };
    words(cluster).any(|word| word[0].glyph.face == Face::Italic && is_variable(word))
}

fn mark(cluster: &mut [TypePiece], is_formula: bool) {
    for piece in cluster.iter_mut() {
        piece.glyph.is_program_text = !is_formula && (piece.is_one_of("=<>") || piece.glyph.face == Face::Typewriter);
        piece.glyph.math = match (is_formula, piece.glyph.character) {
            (true, _) if piece.is_math_font => SURE,
            _ if piece.glyph.is_program_text => 0.0,
            (true, '-' | '–' | '—' | '“' | '”' | '’' | '‘' | '?') if piece.glyph.small == 0.0 => 0.2,
            (true, '.' | ',' | ';' | ':') => 0.6,
            (true, _) => LIKELY,
            (false, _) if is_latin(piece) || piece.glyph.small > 0.0 => PROSE,
            (false, _) => EITHER,
        };
    }
    if !is_formula {
        return;
    }
    // Words may touch a formula, as in "n-dimensional" and "kth".
    let mut start = 0;
    while start < cluster.len() {
        let is_part = |piece: &&TypePiece| {
            is_text_letter(piece) && piece.glyph.small == 0.0 && piece.glyph.face == cluster[start].glyph.face
        };
        let end = start + cluster[start..].iter().take_while(is_part).count();
        // A raised dash is an exponent's minus.
        let is_joint = |piece: &TypePiece| piece.is_one_of("-–—’") && !piece.is_math_font && piece.glyph.small == 0.0;
        let is_dash = |at: usize| cluster.get(at).is_some_and(is_joint);
        let is_last = cluster[end..].iter().all(|piece| piece.is_one_of(".,;:)"));
        let text = spelling(&cluster[start..end]);
        let is_upright = !cluster[start].glyph.face.is_italic();
        let is_ending =
            start > 0 && is_last && is_upright && is_suffix(&text) && cluster[start].glyph.word_start == 0.0;
        let is_compound = (is_dash(start.wrapping_sub(1)) || is_dash(end)) && end - start > usize::from(!is_upright);
        let is_after_comma = start > 0 && cluster[start - 1].is_one_of(",") && cluster[start].glyph.word_start > 0.0;
        if is_ending || is_compound || (is_after_comma && is_upright && end - start > 1 && is_short_word(&text)) {
            cluster[start..end].iter_mut().for_each(|piece| piece.glyph.math = PROSE);
        }
        start = end.max(start + 1);
    }
}

/// Whether prose goes before a cluster on its line.
fn is_in_sentence(clusters: &[Cluster], is_math: &[bool], at: usize) -> bool {
    at > 0 && !is_math[at - 1] && !is_new_line(&clusters[at - 1][clusters[at - 1].len() - 1], &clusters[at][0])
}

/// What stands beside an operator is its operand, and what lies between a formula's brackets is part of it.
fn spread(clusters: &mut [Cluster], is_math: &mut [bool], shares_italic: bool) {
    let mut depth = 0;
    for at in 0..clusters.len() {
        let after_operator = at > 0
            && is_math[at - 1]
            && (clusters[at - 1].last().is_some_and(is_operator) || spelling(clusters[at - 1]).ends_with("mod"));
        let before_operator = is_math.get(at + 1) == Some(&true) && is_operator(&clusters[at + 1][0]) && {
            let (last, next) = (&clusters[at][clusters[at].len() - 1], &clusters[at + 1]);
            // A sign that touches what follows it starts its own formula.
            !last.is_one_of(".,;:")
                && (next.len() == 1 || next[1].glyph.word_start > 0.0)
                && Role::of(next[0].glyph.character) != Role::Large
        };
        let has_word = words(clusters[at]).next().is_some();
        let is_plain_word = words(clusters[at]).any(|word| word.len() > 1 && is_short_word(&spelling(word)));
        // A word is an operand only if the operator's own spacing parts them; otherwise the sign is merely mentioned.
        let starts_line = at > 0 && is_new_line(&clusters[at - 1][clusters[at - 1].len() - 1], &clusters[at][0]);
        let is_operand = (after_operator && !(has_word && (starts_line || clusters[at][0].follows_word_space)))
            || (before_operator && !(has_word && clusters[at + 1][0].follows_word_space));
        // A word processor's spaces are too uneven to tell.
        let is_upright_word = |word: &[TypePiece]| {
            word.len() > 2 && !word[0].glyph.face.is_italic() && !is_function_name(&spelling(word))
        };
        let is_operand = is_operand
            && !(shares_italic && words(clusters[at]).any(is_upright_word) && is_in_sentence(clusters, is_math, at));
        let is_enclosed =
            depth > 0 && (!has_word || (!is_plain_word && !starts_line && is_math.get(at + 1) == Some(&true)));
        let is_modulus = at > 0 && is_math[at - 1] && matches!(spelling(clusters[at]).as_str(), "(mod" | "mod");
        if !is_math[at] && ((is_operand && !is_plain_word) || is_enclosed || is_modulus) {
            is_math[at] = true;
            mark(clusters[at], true);
        }
        let opens = |piece: &TypePiece| {
            i32::from(Role::of(piece.glyph.character) == Role::Open)
                - i32::from(Role::of(piece.glyph.character) == Role::Close)
        };
        depth = if is_math[at] { (depth + clusters[at].iter().map(opens).sum::<i32>()).max(0) } else { 0 };
    }
}
