//! Writes labels, references and citations.

use mathlift_document::{Inline, plain_text};
use mathlift_notation::latex_text;

use super::tex::{Need, Tex};

fn is_sure(content: &[Inline]) -> bool {
    content.iter().filter_map(Inline::reading).all(|reading| reading.doubt.is_none())
}

impl<'a> Tex<'a> {
    /// For a thing that LaTeX has just numbered.
    pub(super) fn label(&mut self, id: Option<&str>, number: &str) {
        let Some(id) = id else { return };
        self.references.numbers.insert(id.to_string(), number.to_string());
        if self.references.used.contains(id) {
            self.out += &format!("\\label{{{id}}}");
        }
    }

    /// For a thing that has no number.
    pub(super) fn anchor(&mut self, id: Option<&str>) {
        if let Some(id) = id.filter(|id| self.references.used.contains(*id)) {
            self.needs.insert(Need::Links);
            self.out += &format!("\\phantomsection\\label{{{id}}}");
        }
    }

    /// Writes "[3, 5]" as one `\cite` if `content` starts with its first key. Says how many inlines that took.
    pub(super) fn citation(&mut self, content: &[Inline]) -> Option<usize> {
        self.references
            .cited(content.first()?)
            .filter(|_| self.out.ends_with('[') && !plain_text(&content[..1]).starts_with('['))?;
        let end = content
            .iter()
            .take(24)
            .position(|inline| matches!(inline, Inline::Word(word) if word.text.starts_with(']')))?;
        let is_comma =
            |inline: &Inline| matches!(inline, Inline::Word(word) if word.text == ",") || *inline == Inline::Space;
        let ids = content[..end].iter().filter(|inline| !is_comma(inline)).map(|inline| self.references.cited(inline));
        let ids: Vec<&str> = ids.collect::<Option<_>>()?;
        let Inline::Word(close) = &content[end] else { return None };
        self.out.pop();
        self.out += &format!("\\cite{{{}}}{}", ids.join(","), latex_text(&close.text[1..]));
        content[..=end].iter().for_each(|inline| self.doubts_of(std::slice::from_ref(inline)));
        Some(end + 1)
    }

    pub(super) fn link(&mut self, link: &'a Inline, target: &str, content: &'a [Inline]) {
        let text = plain_text(content);
        if self.references.cited(link).is_some() && text.starts_with('[') {
            self.out += &format!("\\cite{{{target}}}");
            return self.doubts_of(content);
        }
        self.references.used.insert(target.to_string());
        let number = self
            .references
            .numbers
            .get(target)
            .filter(|_| content.iter().all(|inline| matches!(inline, Inline::Word(_) | Inline::Space)));
        let name = number
            .and_then(|number| text.strip_suffix(number.as_str()))
            .filter(|name| !name.ends_with(|last: char| last.is_alphanumeric() || last == '.'));
        match name {
            _ if number.is_some_and(|number| text == format!("({number})")) => {
                self.out += &format!("\\eqref{{{target}}}")
            }
            Some(name) => self.out += &format!("{}\\ref{{{target}}}", latex_text(name).replace(' ', "~")),
            None => {
                self.needs.insert(Need::Links);
                return self.group(&format!("\\hyperref[{target}]"), |tex| tex.inlines(content));
            }
        }
        self.doubts_of(content);
    }

    /// One mark for words that LaTeX prints by itself.
    pub(super) fn doubts_of(&mut self, content: &[Inline]) {
        let is_sure = is_sure(content)
            && content.iter().all(|inline| !matches!(inline, Inline::Link { content, .. } if !is_sure(content)));
        if !is_sure {
            self.needs.insert(Need::Doubt);
            self.out += "\\doubt{}";
        }
    }
}
