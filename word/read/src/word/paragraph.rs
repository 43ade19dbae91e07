//! A paragraph as its runs are read.

use mathlift_document::{Inline, Style};

use super::styles::{ParagraphFormat, Role, RunFormat};
use crate::drawing::shape::Shape;
use crate::pieces::Piece;

#[derive(Default)]
pub struct Paragraph {
    pub format: ParagraphFormat,
    pub pieces: Vec<Piece>,
    /// The shapes that float beside it, placed from its top left corner.
    pub shapes: Vec<Shape>,
    /// The smallest type of its words, in half points, and what all of them share of bold and underlining.
    pub look: Option<Look>,
    pub has_hidden_text: bool,
    /// Its last text so far was moved up.
    pub follows_raised: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Look {
    pub size: u32,
    pub is_bold: bool,
    pub is_underlined: bool,
}

impl Paragraph {
    pub fn notice(&mut self, RunFormat { size, style: Style { bold, underlined, .. }, .. }: RunFormat) {
        let Look { size: least, is_bold, is_underlined } =
            self.look.unwrap_or(Look { size, is_bold: true, is_underlined: true });
        self.look =
            Some(Look { size: size.min(least), is_bold: is_bold && bold, is_underlined: is_underlined && underlined });
    }

    /// Takes the page breaks that come before anything else, and those that come after all else.
    pub fn take_page_breaks(&mut self) -> [Vec<usize>; 2] {
        let page = |piece: &Piece| if let Piece::Inline(Inline::PageBreak(page)) = piece { Some(*page) } else { None };
        let is_content = |piece: &Piece| !piece.is_space() && page(piece).is_none();
        let end = self.pieces.iter().rposition(is_content).map_or(0, |last| last + 1);
        let after = self.pieces.drain(end..).filter_map(|piece| page(&piece)).collect();
        let start = self.pieces.iter().position(is_content).filter(|_| self.format.role != Role::Code).unwrap_or(0);
        [self.pieces.drain(..start).filter_map(|piece| page(&piece)).collect(), after]
    }
}
