//! The `pdf` format, through the real program. Most tests start from a saved document whose places
//! come from TeX, so that they do not depend on how well a scan is recognised.

mod born_digital;
mod fixture;
mod hidden_text;
mod images;
mod inspect;
mod recognised;
mod source_parts;
mod specimen;
mod standards;
mod tags;
mod tools;
