//! Writes XML and HTML with quick-xml, so that every element is closed and a document's text stays text.
//!
//! ```
//! use mathlift_markup::{Markup, Tag, Xml};
//!
//! let mut out = Xml::default();
//! out.element(Tag::block("ul").with("title", "a & b"), |out| out.leaf(Tag::line("li"), "x < 1"));
//! assert_eq!(out.finish(), "<ul title=\"a &amp; b\">\n<li>x &lt; 1</li>\n</ul>\n");
//! ```
//!
//! A writer with state of its own holds an [`Xml`] and implements [`Markup`], and its closures get that writer back.

mod markup;
mod tag;
mod xml;

pub use markup::Markup;
pub use tag::Tag;
pub use xml::Xml;
