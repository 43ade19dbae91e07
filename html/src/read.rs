//! Reads HTML with MathML, or with TeX as MathJax takes it.

mod blocks;
mod math;

use mathlift_document::import::{self, Folder};
use mathlift_document::{Document, Facts};
use scraper::{ElementRef, Html};

/// Elements may nest this deep. The reader recurses, and no page comes near it.
const DEEPEST: usize = 200;

pub fn read(source: &str, folder: &Folder) -> Result<Document, String> {
    // The parser's time grows with the square of the depth, so that is judged first, and generously.
    let opened = source
        .split('<')
        .filter(|tag| {
            ["div", "span", "b>", "i>", "ul", "ol", "table", "blockquote"].iter().any(|name| tag.starts_with(name))
        })
        .count();
    let too_deep = || format!("its elements are nested more than {DEEPEST} deep");
    if opened > source.matches("</").count() + 10 * DEEPEST {
        return Err(too_deep());
    }
    let page = Html::parse_document(source);
    if page.tree.nodes().any(|node| node.ancestors().nth(DEEPEST).is_some()) {
        return Err(too_deep());
    }
    let mut blocks = blocks::read(page.root_element(), folder);
    import::find_title(&mut blocks);
    let mut document = Document { facts: facts(page.root_element()), blocks, ..Document::default() };
    import::settle(&mut document);
    Ok(document)
}

fn facts(root: ElementRef) -> Facts {
    let line = |text: &str| {
        Some(import::printable(&text.split_whitespace().collect::<Vec<_>>().join(" "))).filter(|line| !line.is_empty())
    };
    let head =
        || root.child_elements().filter(|part| part.value().name() == "head").flat_map(|head| head.child_elements());
    Facts {
        title: head()
            .find(|part| part.value().name() == "title")
            .and_then(|title| line(&title.text().collect::<String>())),
        authors: head()
            .filter(|part| part.attr("name") == Some("author"))
            .filter_map(|meta| line(meta.attr("content")?))
            .collect(),
        language: root.attr("lang").and_then(line),
        ..Facts::default()
    }
}
