//! The indicators between UEB and Nemeth (N1 to N7, M5).

use mathlift_document::BrailleBreak;

use super::passage::{Body, BraillePassage, Margins, Role};
use crate::piece::{BraillePiece, Joint, Kind, Print};

pub const OPENER: &str = "_%";
pub const CLOSER: &str = "_:";
pub const SINGLE_WORD: &str = ",'";

/// Nemeth runs on from one passage into the next, but not past a heading, a table or a forced break.
pub fn insert_in_text(mut passages: Vec<BraillePassage>) -> Vec<BraillePassage> {
    let is_apart = |passage: &BraillePassage| match passage.body {
        Body::Flow(_) => passage.is_centred() || matches!(passage.role, Role::Heading { .. }),
        Body::PrintPage { .. } | Body::Break(BrailleBreak::Line) => false,
        _ => true,
    };
    for stretch in passages.chunk_by_mut(|left, right| !is_apart(left) && !is_apart(right)) {
        let flows = stretch
            .iter_mut()
            .filter_map(|passage| if let Body::Flow(pieces) = &mut passage.body { Some(pieces) } else { None });
        insert(&mut flows.collect::<Vec<_>>());
    }
    let mut text = Vec::with_capacity(passages.len());
    for passage in passages {
        if passage.role == Role::Spatial { push_spatial(&mut text, passage) } else { text.push(passage) }
    }
    text
}

/// Puts one pair of indicators round each stretch of Nemeth in flows that are read one after another.
pub fn insert(flows: &mut [&mut Vec<BraillePiece>]) {
    let kinds: Vec<Kind> = flows.iter().flat_map(|flow| flow.iter().map(|piece| piece.kind)).collect();
    let (mut at, mut is_open) = (0, false);
    for flow in flows {
        for mut piece in std::mem::take(*flow) {
            at += 1;
            match piece.kind {
                Kind::Math if !is_open => {
                    flow.push(BraillePiece::new(OPENER, Kind::Opener, piece.joint, piece.has_blank));
                    (piece.joint, piece.has_blank, is_open) = (Joint::Switch, true, true);
                }
                Kind::Separator if is_open => {
                    let is_comma = matches!(&piece.print, Some(Print::Words(mark)) if mark == ",");
                    piece.cells = if is_comma { "," } else { "_2" }.to_string();
                }
                Kind::Word if is_open => piece.cells.insert_str(0, SINGLE_WORD),
                _ => {}
            }
            let closes = piece.kind == Kind::Math && !goes_on(&kinds[at..]);
            flow.push(piece);
            if closes {
                flow.push(BraillePiece::new(CLOSER, Kind::Closer, Joint::Switch, true));
                is_open = false;
            }
        }
    }
}

/// Whether Nemeth comes again after at most a comma and one word.
fn goes_on(rest: &[Kind]) -> bool {
    let rest = rest.strip_prefix(&[Kind::Separator]).unwrap_or(rest);
    rest.strip_prefix(&[Kind::Word]).unwrap_or(rest).first() == Some(&Kind::Math)
}

/// The indicators stand outside the blank lines round a matrix.
fn push_spatial(text: &mut Vec<BraillePassage>, mut spatial: BraillePassage) {
    let Body::Flow(pieces) = &mut spatial.body else { return };
    let opener = pieces.first().is_some_and(|first| first.kind == Kind::Opener).then(|| pieces.remove(0));
    let last_math = pieces.iter().rposition(|piece| piece.kind == Kind::Math).map_or(pieces.len(), |last| last + 1);
    let is_closed = pieces.get(last_math).is_some_and(|piece| piece.kind == Kind::Closer);
    let tail = is_closed.then(|| pieces.split_off(last_math));
    let alone = |pieces| BraillePassage {
        role: Role::Other,
        margins: Margins::default(),
        body: Body::Flow(pieces),
        legend: Vec::new(),
        depth: spatial.depth,
        has_blank_before: false,
        has_blank_after: false,
    };
    let tail = tail.map(alone);
    match (opener, text.last_mut().filter(|last| last.is_running_text()).map(|last| &mut last.body)) {
        (Some(opener), Some(Body::Flow(before))) => {
            before.push(BraillePiece { joint: Joint::Word, has_blank: true, ..opener })
        }
        (opener, _) => text.extend(opener.map(|opener| alone(vec![opener]))),
    }
    text.push(spatial);
    text.extend(tail);
}
