//! Where a line ends (N8, D4 to D10).

use super::edition::Line;
use crate::cells::is_prefix;
use crate::piece::{BraillePiece, Joint, Kind, Print, Rank, width};

/// The line made of `pieces[start..end]`, without its print.
pub fn bare_line(pieces: &[BraillePiece], start: usize, end: usize, margin: usize) -> Line {
    let continuation = pieces.get(end).map_or("", |next| next.continuation);
    let mut cells = String::with_capacity(margin + width(&pieces[start..end]) + continuation.len());
    cells.extend(std::iter::repeat_n(' ', margin));
    for (at, piece) in pieces[start..end].iter().enumerate() {
        cells.extend((piece.has_blank && at > 0).then_some(' '));
        cells += piece.cells_at(at == 0);
    }
    Line { cells: cells + continuation, ..Line::default() }
}

pub fn line(pieces: &[BraillePiece], start: usize, end: usize, margin: usize) -> Line {
    let is_continued = start > 0 && pieces.get(start).is_some_and(|first| first.print.is_none() && first.is_math());
    let lead = is_continued.then(|| (Print::Added("(formula continued)".to_string()), true));
    let own = pieces[start..end].iter().filter_map(|piece| Some((piece.print.clone()?, piece.has_blank)));
    Line { print: lead.into_iter().chain(own).collect(), ..bare_line(pieces, start, end, margin) }
}

/// Makes pieces ready for lines with at least this much room.
pub fn prepare(mut pieces: Vec<BraillePiece>, room: usize) -> Vec<BraillePiece> {
    let longest_continuation = pieces.iter().map(|piece| piece.continuation.len()).max().unwrap_or(0);
    if pieces.iter().all(|piece| piece.cells_at(true).len() + longest_continuation <= room) {
        start_links_on_new_lines(&mut pieces, room);
        return pieces;
    }
    let mut ready = Vec::with_capacity(pieces.len());
    let mut pieces = pieces.into_iter().peekable();
    while let Some(piece) = pieces.next() {
        let continuation = pieces.peek().map_or(0, |next| next.continuation.len());
        cut(piece, room.saturating_sub(continuation), &mut ready);
    }
    start_links_on_new_lines(&mut ready, room);
    ready
}

/// A word or number that is longer than a line is cut between two symbols.
fn cut(mut piece: BraillePiece, room: usize, ready: &mut Vec<BraillePiece>) {
    // What starts with a minus is too short to be cut, whatever the room.
    if piece.cells_at(true).len() <= room.max(2) || piece.array.is_some() {
        return ready.push(piece);
    }
    // Only an indicator before them tells the cells at the start of a line from the others.
    let (cells, is_nemeth) = (std::mem::take(&mut piece.cells), piece.kind == Kind::Math);
    let lead = piece.opening.take().map(|opening| opening[..opening.len() - cells.len()].to_string());
    let mut rest = &cells[..];
    let mut room_here = room.saturating_sub(lead.as_ref().map_or(0, String::len));
    piece.opening = lead;
    while rest.len() > room_here.max(1) {
        let most = room_here.saturating_sub(1).max(1);
        let last_of = |at: usize| rest.as_bytes()[at - 1];
        let natural = (most / 2 + 1..=most).rfind(|&at| match last_of(at) {
            b',' => is_nemeth && at > 1 && last_of(at - 1).is_ascii_digit(),
            cell => !is_nemeth && b"-/".contains(&cell),
        });
        let at = natural.or((1..=most).rfind(|&at| !is_prefix(last_of(at)))).unwrap_or(most);
        let continuation = match last_of(at) {
            _ if is_nemeth => "-",
            b'-' => "",
            _ => "\"",
        };
        piece.cells += &rest[..at];
        piece.opening.iter_mut().for_each(|opening| *opening += &rest[..at]);
        rest = &rest[at..];
        let indicator = if is_nemeth && rest.starts_with(|cell: char| cell.is_ascii_digit()) { "#" } else { "" };
        let next = BraillePiece {
            starts_line: true,
            continuation,
            ..BraillePiece::new(indicator, piece.kind, Joint::Tight, false)
        };
        ready.push(std::mem::replace(&mut piece, next));
        room_here = room.saturating_sub(indicator.len());
    }
    piece.cells += rest;
    piece.opening.iter_mut().for_each(|opening| *opening += rest);
    ready.push(piece);
}

/// If one link of a chain or one part of a fraction must be divided, each of them starts a line (D6, D7).
fn start_links_on_new_lines(pieces: &mut [BraillePiece], room: usize) {
    let Some(best) = pieces.iter().skip(1).map(|piece| piece.joint).min().filter(|_| width(pieces) > room) else {
        return;
    };
    if best >= Joint::Weak {
        return;
    }
    let is_linked =
        matches!(best, Joint::Math { depth: 0, rank: Rank::Comparison } | Joint::Math { rank: Rank::FractionLine, .. });
    let is_divided = pieces.chunk_by(|_, next| next.joint != best).any(|link| width(link) > room);
    for (at, link) in pieces.chunk_by_mut(|_, next| next.joint != best).enumerate() {
        link[0].starts_line |= is_linked && is_divided && at > 0;
        start_links_on_new_lines(link, room);
    }
}

/// The end of the line that starts at `start`, or `start` itself if nothing fits.
/// `next_room` is the room on the lines that follow.
pub fn end(pieces: &[BraillePiece], start: usize, room: usize, next_room: usize) -> usize {
    let (mut ends, mut used) = (Vec::with_capacity(room.min(pieces.len() - start)), 0);
    for at in start..pieces.len() {
        used += pieces[at].step(at == start);
        let next = pieces.get(at + 1);
        if used > room {
            break;
        } else if used + next.map_or(0, |next| next.continuation.len()) > room {
            continue;
        } else if next.is_none_or(|next| next.starts_line) {
            return at + 1;
        }
        ends.push(at + 1);
    }
    let (mut ends, mut chosen) = (&ends[..], start);
    while let Some(&best) = ends.iter().rev().min_by_key(|&&end| pieces[end].joint) {
        chosen = best;
        ends = &ends[ends.partition_point(|&end| end <= best)..];
        let joint = pieces[best].joint;
        let length = 1 + pieces[best + 1..].iter().take_while(|piece| piece.joint > joint).count();
        let following = &pieces[best..best + length];
        // What has to be divided anyway may as well start here, unless this is one of the good places itself.
        let is_good = matches!(joint, Joint::Math { rank, .. } if rank <= Rank::FractionLine);
        let inner = following.iter().skip(1).map(|piece| piece.joint).min();
        let is_stranded = best == start + 1 && matches!(pieces[start].kind, Kind::Opener | Kind::Label);
        let starts_well =
            is_stranded || ends.iter().any(|&end| Some(pieces[end].joint) <= inner && end < best + length);
        if is_good || width(following) <= next_room || !starts_well {
            break;
        }
    }
    chosen
}

/// Where each line of a flow starts and ends.
pub fn divide(pieces: &[BraillePiece], first_room: usize, room: usize) -> Vec<(usize, usize)> {
    let (mut lines, mut start) = (Vec::new(), 0);
    while start < pieces.len() {
        let end = end(pieces, start, if start == 0 { first_room } else { room }, room).max(start + 1);
        lines.push((start, end));
        start = end;
    }
    lines
}

/// A flow in lines of at most `room` cells, with its runovers indented.
pub fn fill(pieces: Vec<BraillePiece>, room: usize, indent: usize) -> Vec<Line> {
    let pieces = prepare(pieces, room - indent);
    let line = |(start, end)| line(&pieces, start, end, if start == 0 { 0 } else { indent });
    divide(&pieces, room, room - indent).into_iter().map(line).collect()
}

/// The least room that pieces can be filled into without parting a sign from what it acts on.
pub fn narrowest(pieces: &[BraillePiece]) -> usize {
    let widths = pieces.chunk_by(|_, next| next.joint == Joint::Tight).map(width);
    widths.max().unwrap_or(0) + usize::from(pieces.iter().skip(1).any(|piece| !piece.continuation.is_empty()))
}

/// Narrows the widest columns, none below its least, until all fit in `room`.
pub fn squeeze(mut widths: Vec<usize>, least: &[usize], room: usize) -> Option<Vec<usize>> {
    for _ in room..widths.iter().sum() {
        let widest =
            (0..widths.len()).filter(|&column| widths[column] > least[column]).max_by_key(|&column| widths[column])?;
        widths[widest] -= 1;
    }
    Some(widths)
}

pub fn leaves_nemeth_open(pieces: &[BraillePiece], was_open: bool) -> bool {
    let switch = pieces.iter().rfind(|piece| matches!(piece.kind, Kind::Opener | Kind::Closer));
    switch.map_or(was_open, |switch| switch.kind == Kind::Opener)
}
