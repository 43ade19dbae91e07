//! The parts that a node can play on its page.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Body,
    Table,
    /// A stroke of a figure, or one of its labels.
    Figure,
    /// A note in the margin, a comment beside a step, or a speech bubble.
    Aside,
    /// A running head or foot, or a notice such as "Leave blank".
    Furniture,
    PageNumber,
    LineNumber,
    /// A frame, a tint, a logo or a bar code; on a scan, dirt too.
    Ornament,
}

/// The network gives a chance for each, in the order of [`Kind`].
pub const KINDS: usize = 8;
