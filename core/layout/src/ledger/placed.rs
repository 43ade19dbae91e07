//! Visits everything in a block that has a place on the page.

use mathlift_document::{BlockKind, Inline, Place, Reading};

pub enum Placed<'a> {
    Word(&'a mut Reading),
    Formula(&'a mut Reading),
    /// It stands for all the ink in its place: a figure, a blank, a gap, a line of a program.
    Area(Place),
}

pub fn visit_block(kind: &mut BlockKind, visit: &mut dyn FnMut(Placed)) {
    match kind {
        BlockKind::Display(rows) => rows.iter_mut().for_each(|row| visit(Placed::Formula(&mut row.formula.reading))),
        BlockKind::Figure(figure) => figure.place.into_iter().for_each(|place| visit(Placed::Area(place))),
        BlockKind::Gap(gap) => gap.place.into_iter().for_each(|place| visit(Placed::Area(place))),
        BlockKind::WorkingSpace(place) => place.iter().for_each(|&place| visit(Placed::Area(place))),
        BlockKind::Code { places, .. } => places.iter().for_each(|&place| visit(Placed::Area(place))),
        _ => {}
    }
    kind.own_content_mut().into_iter().for_each(|content| visit_inlines(content, visit));
    kind.children_mut().into_iter().flatten().for_each(|block| visit_block(&mut block.kind, visit));
}

pub fn visit_inlines(content: &mut [Inline], visit: &mut dyn FnMut(Placed)) {
    for inline in content {
        let area = match inline {
            Inline::Word(word) | Inline::NoteMark { mark: word, .. } => {
                visit(Placed::Word(&mut word.reading));
                None
            }
            Inline::Formula(formula) => {
                visit(Placed::Formula(&mut formula.reading));
                None
            }
            Inline::Link { content, .. } => {
                visit_inlines(content, visit);
                None
            }
            Inline::Gap(gap) => gap.place,
            Inline::Blank(blank) => blank.place,
            Inline::Picture(picture) => picture.place,
            Inline::Space | Inline::PageBreak(_) | Inline::Remark(_) => None,
        };
        area.into_iter().for_each(|place| visit(Placed::Area(place)));
    }
}
