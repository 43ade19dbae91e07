//! Ways to move about the file: links, bookmarks and page labels.

mod annotations;
mod destinations;
mod labels;
mod outline;

use mathlift_document::Document;

pub use annotations::existing_links;
use destinations::Destinations;

use crate::book::Book;
use crate::structure::Tree;

pub fn add(book: &mut Book, tree: &mut Tree, document: &Document) {
    let destinations = Destinations::of(book);
    annotations::tag_existing(book, tree, &destinations);
    tree.number(&mut book.pdf);
    annotations::redirect_existing(book, tree, &destinations);
    annotations::add_links(book, tree);
    destinations.keep_names(book, tree);
    outline::add(book, tree, &destinations);
    labels::add(book, document);
}
