//! The label of a figure or a table.

use mathlift_document::Inline;

use crate::keyword::Topic;
use crate::label::Label;
use crate::text::chunks;

/// What a paragraph is the caption of. "Figure 2 shows" starts a sentence instead.
pub fn caption_topic(content: &[Inline]) -> Option<Topic> {
    let label = Label::of(content).filter(|label| label.number.is_some())?;
    let is_set_off =
        chunks(&content[label.length..]).next().is_none_or(|next| !next.text.starts_with(char::is_lowercase))
            || label.is_closed;
    label.topic().filter(|topic| matches!(topic, Topic::Figure | Topic::Table) && is_set_off)
}

pub fn is_caption(content: &[Inline]) -> bool {
    caption_topic(content).is_some()
}
