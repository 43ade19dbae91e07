//! The plain form of spatial work, for notations that have tables but no rules in them.

use crate::{Alignment, Math, Spatial, SpatialRow};

/// Unicode's bracket of long division.
const BRACKET: char = '⟌';

impl Math {
    /// The same formula, with each piece of spatial work as its [`Spatial::table`].
    pub fn plain(&self) -> Math {
        let mut math = self.clone();
        math.change(&mut |part| {
            if let Math::Spatial(work) = part {
                *part = work.table();
            }
        });
        math
    }
}

impl Spatial {
    /// Every cell in its row and column. An upright rule is a column of bars, a level one is a row that says so, and
    /// a row of carries is named in a column of its own.
    pub fn table(&self) -> Math {
        let (width, bracket) = (self.width(), self.bracket());
        let has_carries = self.rows.iter().any(|row| row.is_carries);
        let empty = || Math::Row(Vec::new());
        let mut rows = Vec::new();
        for (at, SpatialRow { cells, is_carries, has_rule_below }) in self.rows.iter().enumerate() {
            let mut row = Vec::new();
            row.extend(has_carries.then(|| if *is_carries { Math::Text("[carry]".into()) } else { empty() }));
            for column in 0..width {
                row.extend(self.bars.contains(&column).then(|| match bracket {
                    Some(bracket) if bracket == (at, column) => Math::Operator(BRACKET),
                    Some(_) => empty(),
                    None => Math::Operator('|'),
                }));
                row.push(cells.get(column).cloned().unwrap_or_else(empty));
            }
            let length = row.len();
            rows.push(row);
            if *has_rule_below {
                let mut rule = vec![Math::Text("[line]".into())];
                rule.resize_with(length.max(1), empty);
                rows.push(rule);
            }
        }
        Math::Table { rows, alignment: Alignment::Centre }
    }
}
