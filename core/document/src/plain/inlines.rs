//! The plain forms of inlines.

use super::{Feature, Plainer};
use crate::{Block, BlockKind, Description, Figure, Inline, Level, Picture, Style};

pub fn remark(words: &str) -> Vec<Inline> {
    vec![Inline::Remark(words.to_string())]
}

/// The runs that are not empty, with a space between each and the next.
pub fn spaced(runs: impl IntoIterator<Item = Vec<Inline>>) -> Vec<Inline> {
    runs.into_iter().filter(|run| !run.is_empty()).collect::<Vec<_>>().join(&Inline::Space)
}

impl Plainer<'_> {
    pub(super) fn between_remarks(&self, opening: &str, content: Vec<Inline>) -> Vec<Inline> {
        spaced([remark(opening), content, remark(self.terms.end)])
    }

    /// The figures that its pictures become are added to `after`.
    pub(super) fn inlines(&self, content: Vec<Inline>, after: &mut Vec<Block>) -> Vec<Inline> {
        let mut done = Vec::new();
        let mut rest = &content[..];
        while let Some(first) = rest.first() {
            let run;
            (run, rest) = rest.split_at(Inline::styled_run(rest));
            match first {
                Inline::Word(word) => done.extend(self.styled(word.style, run.to_vec())),
                Inline::Link { target, content } => {
                    done.push(Inline::Link { target: target.clone(), content: self.inlines(content.clone(), after) })
                }
                Inline::Picture(picture) if self.lacks(Feature::Pictures) => {
                    let Picture { image, place, name } = (**picture).clone();
                    done.extend(remark(&match &name {
                        Some(name) => format!("{}: {name}", self.terms.picture),
                        None => self.terms.picture_below.to_string(),
                    }));
                    let description = name.as_deref().map(Description::of);
                    after.push(BlockKind::Figure(Figure { description, ..Figure::new(image, place) }).into());
                }
                other => done.push(other.clone()),
            }
        }
        done
    }

    /// `run` is words of this one style.
    fn styled(&self, mut style: Style, mut run: Vec<Inline>) -> Vec<Inline> {
        let mut openings = Vec::new();
        if self.lacks(Feature::Strikes) && std::mem::take(&mut style.struck) {
            openings.push(self.terms.struck);
        }
        if self.lacks(Feature::Levels) {
            match std::mem::take(&mut style.level) {
                Level::Baseline => {}
                Level::Raised => openings.push(self.terms.raised),
                Level::Lowered => openings.push(self.terms.lowered),
            }
        }
        if openings.is_empty() {
            return run;
        }
        for inline in &mut run {
            if let Inline::Word(word) = inline {
                word.style = style;
            }
        }
        self.between_remarks(&openings.join(", "), run)
    }
}
