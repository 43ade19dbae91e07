//! A document in only the nodes that version 1 of the saved form has, which is what outside programs are given.

use std::mem::take;

use crate::{BlockKind, Description, Document, Doubt, Enclosure, Formula, FractionLine, Inline, Math, Word};

pub fn version_1(document: &Document) -> Document {
    let mut document = document.plain(&[]).into_owned();
    for page in &mut document.pages {
        page.set_aside.clear();
        inlines(&mut page.margins);
    }
    document.change_readings(&mut |reading| reading.overrides.iter_mut().for_each(|own| own.meanings.clear()));
    document.change_blocks(&mut |block| {
        if let BlockKind::Display(rows) = &mut block.kind {
            rows.iter_mut().for_each(|row| formula(&mut row.formula));
        }
        if let BlockKind::Figure(figure) = &mut block.kind
            && let Some(words) = figure.alternative.take()
        {
            figure.description = Some(Description::of(&words));
        }
        block.own_content_mut().into_iter().for_each(inlines);
    });
    document
}

fn inlines(content: &mut Vec<Inline>) {
    for mut inline in take(content) {
        match &mut inline {
            Inline::Remark(words) => {
                content.extend(Inline::words(&format!("[{words}]")));
                continue;
            }
            // Only margins have pictures still, and they are no part of the text.
            Inline::Picture(_) => continue,
            Inline::Blank(blank) => inline = Inline::Word(Word::new(blank.shape.print())),
            Inline::Word(word) | Inline::NoteMark { mark: word, .. } => {
                (word.style.language, word.style.struck, word.style.level) = Default::default();
                word.reading.doubt.as_deref_mut().into_iter().for_each(without_places);
            }
            Inline::Formula(own) => formula(own),
            Inline::Link { content, .. } => inlines(content),
            Inline::Space | Inline::PageBreak(_) | Inline::Gap(_) => {}
        }
        content.push(inline);
    }
}

fn without_places(doubt: &mut Doubt) {
    doubt.weakest = None;
    doubt.alternatives.iter_mut().for_each(|or| or.place = None);
}

fn formula(formula: &mut Formula) {
    formula.reading.doubt.as_deref_mut().into_iter().for_each(without_places);
    formula.math.change(&mut |part| {
        *part = match part {
            Math::Spatial(work) => work.table(),
            Math::Fraction { line: Some(line), .. } => return *line = FractionLine::Level,
            Math::Blank(shape) => Math::Text(shape.print().to_string()),
            Math::Accent { base, mark: mark @ ('⌢' | '↔') } => {
                Math::limits((**base).clone(), None, Some(Math::Operator(*mark)))
            }
            Math::Enclosed { body, by } => {
                let words = match by {
                    Enclosure::Box => "[boxed]",
                    Enclosure::Circle => "[circled]",
                    Enclosure::Strike => "[struck out]",
                    Enclosure::LongDivision => "[dividend]",
                };
                Math::limits(Math::Accent { base: body.clone(), mark: '⏟' }, Some(Math::Text(words.into())), None)
            }
            _ => return,
        }
    });
}
