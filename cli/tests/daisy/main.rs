//! Talking books and `mathlift speak`, through the real program.

mod audio;
mod broken_books;
mod editions;
mod reports;
mod speak;
mod support;
mod voices;
