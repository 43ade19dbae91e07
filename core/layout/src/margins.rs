//! Running heads, running feet and page numbers, as far as one page shows them.

use std::sync::LazyLock;

use mathlift_document::{Inline, plain_text};
use mathlift_regions::{Furniture, Kind};
use mathlift_symbols::{Rect, SetAside, SetAsideReason};
use regex::Regex;

use crate::column::Setting;
use crate::inlines::inlines;
use crate::line::{Line, items_of};
use crate::part::{Part, Standing};

static NUMBER: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"^(?:(?i:page|seite|página|p\.))?[-–—−\[(|]?((?:[A-Z0-9]{1,2}[-–])?\d{1,4}|[ivxl]{1,6})[-–—−\])|]?(?:(?:/|of|von|de|sur)\d+)?$";
    Regex::new(pattern).expect("the pattern is valid")
});

/// What a page has round its text.
#[derive(Default)]
pub struct Margins {
    pub number: Option<String>,
    pub content: Vec<Inline>,
    /// What may be text, to be read before the rest and after it.
    pub heads: Vec<Part>,
    pub feet: Vec<Part>,
    pub set_aside: Vec<SetAside>,
}

pub fn append(content: &mut Vec<Inline>, mut more: Vec<Inline>) {
    content.extend((!content.is_empty() && !more.is_empty()).then_some(Inline::Space));
    content.append(&mut more);
}

/// "12" of "Page 12 of 30".
pub fn page_number(content: &[Inline]) -> Option<String> {
    NUMBER.captures(&plain_text(content).replace(' ', "")).map(|found| found[1].to_string())
}

pub fn read(furniture: &[Furniture], setting: &Setting) -> Margins {
    let (mut margins, sheet) = (Margins::default(), setting.sheet);
    let is_head = |piece: &Furniture| piece.rect.centre_y() < sheet.extent.centre_y();
    let mut pieces: Vec<&Furniture> = furniture.iter().collect();
    // Line by line, and each from the left.
    pieces.sort_by_key(|piece| (piece.rect.bottom / sheet.em).round() as i32);
    for piece in pieces {
        if piece.kind == Kind::LineNumber {
            margins.set_aside.push(SetAside { rect: piece.rect, reason: SetAsideReason::Furniture });
            continue;
        }
        let mut items = items_of(Line::all_of(piece.glyphs.iter().copied(), sheet.em).0);
        items.iter_mut().filter(|item| item.character().is_some()).for_each(|item| item.take_as_text());
        let content = inlines(&items, setting.original);
        let number = page_number(&content).filter(|_| piece.kind == Kind::PageNumber && piece.is_likely());
        let is_beside_number = |other: &Furniture| {
            other.kind == Kind::PageNumber && other.is_sure() && other.rect.overlap_y(piece.rect) > 0.0
        };
        let is_numbered = number.is_some() || (piece.is_likely() && furniture.iter().any(is_beside_number));
        if is_numbered {
            margins.number = margins.number.take().or(number);
            margins.set_aside.push(SetAside { rect: piece.rect, reason: SetAsideReason::Furniture });
            append(&mut margins.content, content);
            continue;
        }
        let standing = if piece.is_sure() { Standing::LikelyFurniture } else { Standing::PossibleFurniture };
        let parts = setting.column(piece.glyphs.clone(), Vec::new()).into_iter();
        let parts =
            parts.map(|part| Part { standing, starts_column: false, runs_over: false, ends_sentence: true, ..part });
        if is_head(piece) { margins.heads.extend(parts) } else { margins.feet.extend(parts) }
    }
    margins
}

/// Marks the paragraphs that are nothing but `lines`, which may be furniture.
pub fn mark_possible(parts: &mut [Part], lines: &[Rect], em: f32) {
    for part in parts.iter_mut().filter(|part| part.standing == Standing::Text) {
        let own = Rect::around(lines.iter().copied().filter(|line| line.shared_area(part.rect) > 0.0));
        if own.is_some_and(|own| own.grown(0.3 * em, 0.3 * em).shared_area(part.rect) >= 0.99 * part.rect.area()) {
            part.standing = Standing::PossibleFurniture;
        }
    }
}
