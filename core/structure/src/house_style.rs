//! How a journal sets its headings, which one short article may not show.

use crate::levels::HeadingStyle;

/// One heading of a manner may be chance.
const FEWEST: usize = 2;

/// How a heading is set, and its level.
pub type LevelledStyle = (HeadingStyle, u8);

#[derive(Clone, Debug, Default)]
pub struct HouseStyle(pub Vec<LevelledStyle>);

impl HouseStyle {
    /// Keeps each manner that recurs, nearly always at one level.
    pub fn of(headings: &[LevelledStyle]) -> HouseStyle {
        let mut style = HouseStyle::default();
        for (manner, level) in headings {
            let alike = || headings.iter().filter(|(other, _)| other.is_like(manner));
            let agreeing = || alike().filter(|(_, other)| other == level).count();
            if style.level_of(manner).is_none() && agreeing() >= FEWEST && 5 * agreeing() >= 4 * alike().count() {
                style.0.push((*manner, *level));
            }
        }
        style
    }

    pub(crate) fn level_of(&self, manner: &HeadingStyle) -> Option<u8> {
        self.0.iter().find(|(known, _)| known.is_like(manner)).map(|(_, level)| *level)
    }
}
