//! Sets passages in lines, pages and volumes.

mod edition;
mod front;
mod lines;
mod pages;
mod spatial;
mod strips;
mod tables;
mod volumes;

pub use self::edition::{Edition, Line, Page, Volume};
pub use self::spatial::{bands, unlimited};
use self::strips::Strips;
use self::volumes::Book;

use crate::piece::Kind;
use crate::transcribe::{Role, Transcriber};
use crate::{MathCode, Settings, check};

pub fn edition(transcriber: &mut Transcriber, name: &str, keeps_print: bool) -> Edition {
    let (title, is_printed) = transcriber.title(name);
    // A title page has no Nemeth (§1.4.3).
    let in_ueb = Settings { math_code: MathCode::Ueb, ..transcriber.settings.clone() };
    let has_nemeth = title.pieces().iter().any(|piece| piece.kind == Kind::Math);
    let in_ueb = has_nemeth.then(|| Transcriber::run(transcriber.document, &in_ueb, |other| other.title(name).0).ok());
    let title_page = in_ueb.flatten().unwrap_or_else(|| title.clone());
    let passages = transcriber.text();
    let first = passages.iter().find(|passage| !passage.pieces().is_empty());
    let starts_with_title = is_printed && first.is_some_and(|first| first.role == Role::Title);
    let text = Strips::of(passages, transcriber);
    let volumes = Book { transcriber, text, title, title_page, starts_with_title, keeps_print }.volumes();
    let misreadings = std::mem::take(&mut transcriber.misreadings);
    let messages = [std::mem::take(&mut transcriber.messages), check::messages(&misreadings)].concat();
    Edition { volumes, messages, misreadings }
}
