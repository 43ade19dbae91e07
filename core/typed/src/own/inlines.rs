//! Our marks in running text.

use mathlift_document::import::{self, Text};
use mathlift_document::{Inline, Level, Page, Style};

use super::said::Said;

/// Restores doubts, gaps and styles. The remarks that speak of whole blocks stay.
pub fn restore(content: Vec<Inline>, pages: &mut [Page]) -> Vec<Inline> {
    if !content.iter().any(|inline| matches!(inline, Inline::Remark(_) | Inline::Link { .. })) {
        return content;
    }
    let mut closes = content.iter().filter(|inline| Said::of(inline) == Some(Said::Close)).count();
    let (mut text, mut style, mut rest) = (Text::default(), None::<Style>, content.into_iter().peekable());
    while let Some(mut inline) = rest.next() {
        let said = Said::of(&inline);
        closes -= usize::from(said == Some(Said::Close));
        match said {
            Some(Said::Doubt) if text.last_mut().is_some_and(doubt) => continue,
            Some(Said::Gap(reason)) => inline = Inline::Gap(import::gap(&reason)),
            Some(Said::PageDoubt(doubt, label))
                if let Some(page) =
                    pages.iter_mut().find(|page| page.doubt.is_none() && page.number.as_ref() == Some(&label)) =>
            {
                page.doubt = Some(doubt);
                continue;
            }
            Some(Said::Styled(own)) if closes > 0 => {
                style = Some(own);
                rest.next_if_eq(&Inline::Space);
                continue;
            }
            Some(Said::Close) if style.take().is_some() => {
                if text.last_mut().is_some_and(|last| *last == Inline::Space) {
                    text.pop();
                }
                continue;
            }
            _ => {}
        }
        match (&mut inline, style) {
            (Inline::Link { content, .. }, _) => *content = restore(std::mem::take(content), pages),
            (Inline::Word(word), Some(own)) => {
                word.style.struck |= own.struck;
                word.style.level = if own.level == Level::Baseline { word.style.level } else { own.level };
            }
            _ => {}
        }
        text.push(inline);
    }
    text.take()
}

/// Says whether there was something to doubt.
fn doubt(inline: &mut Inline) -> bool {
    match inline {
        Inline::Link { content, .. } => content.last_mut().is_some_and(doubt),
        other => other.reading_mut().map(|reading| reading.doubt.get_or_insert_with(Box::default)).is_some(),
    }
}
