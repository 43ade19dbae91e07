//! Pages that are read one after another into one document.

use std::collections::HashMap;
use std::rc::Rc;

use mathlift_document::{Block, Document, Facts, Style, import};
use mathlift_latex::Convention;
use scraper::ElementRef;

use super::files::{Files, Recognise};
use super::nodes::{attribute, children_named, has_type, language, name, text, words};
use super::reader::{Flow, MOST_WORDS, Reader, Source};
use super::sheet::Sheet;
use super::{links, parse};

/// The first phrase of our books, and the start of our pages' style.
const OWN_SIGNS: [&str; 2] = ["<span id=\"t_0\"", ":root { color-scheme: light dark; --faint:"];
/// No page uses more.
const MOST_SHEETS: usize = 50;

pub struct Book<'a> {
    reader: Reader<'a>,
    facts: Facts,
    is_own: bool,
}

impl<'a> Book<'a> {
    /// `names` are those of all its pages. What `facts` lack is taken from the first page.
    pub fn new(files: &'a dyn Files, names: &[String], facts: Facts) -> Book<'a> {
        let reader = Reader {
            files,
            recognise: &|_| None,
            numbers: names.iter().map(|name| name.to_lowercase()).zip(1..).collect(),
            source: Source::default(),
            sheets: HashMap::new(),
            formulas: Default::default(),
            flow: Flow::default(),
            language: facts.language.as_deref().and_then(language),
            pages: Vec::new(),
            anchored_pages: HashMap::new(),
            aliases: HashMap::new(),
            picture_bytes: 0,
            word_count: 0,
        };
        Book { reader, facts, is_own: false }
    }

    pub fn recognising(mut self, recognise: Recognise<'a>) -> Book<'a> {
        self.reader.recognise = recognise;
        self
    }

    /// Whether the pages so far are those of one of our writers.
    pub fn is_own(&self) -> bool {
        self.is_own
    }

    /// Learns where print pages start from an EPUB's navigation document or NCX. To be called before [`Book::read`].
    pub fn list_pages(&mut self, from: &str, source: &str) {
        let Ok(tree) = parse::page(source) else { return };
        let is_list = |list: &ElementRef| {
            name(*list).eq_ignore_ascii_case("pageList") || has_type(*list, &["page-list", "pagelist"])
        };
        for entry in tree
            .root_element()
            .descendent_elements()
            .filter(is_list)
            .take(1)
            .flat_map(|list| list.descendent_elements())
        {
            let address =
                attribute(entry, "href").or_else(|| attribute(children_named(entry, &["content"]).next()?, "src"));
            let id = address.and_then(|address| self.reader.target(from, address));
            self.reader.anchored_pages.extend(id.zip(import::line(&text(entry))));
        }
    }

    pub fn read(&mut self, name: &str, source: &str) -> Result<(), String> {
        // Our pages have no TeX, whatever their text may quote.
        self.is_own |= OWN_SIGNS.iter().any(|sign| source.contains(sign));
        let convention = match source.split_once("inlineMath").map(|(_, rest)| &rest[..rest.floor_char_boundary(100)]) {
            Some(fences) if fences.contains("'$'") || fences.contains("\"$\"") => Some(Convention::Dollars),
            _ if self.is_own => None,
            _ => Some(Convention::MathJax),
        };
        self.read_as(name, source, convention)
    }

    /// Its formulas are marked up already.
    pub(super) fn read_from_markdown(&mut self, source: &str) -> Result<(), String> {
        self.read_as("", source, None)
    }

    /// A page that is only a picture.
    pub fn add_picture(&mut self, name: &str) {
        self.reader.source.name.clear();
        self.reader.place_image(&name.replace('%', "%25"), "", |_| false);
    }

    /// A part of the book that is not there, or cannot be read.
    pub fn miss(&mut self, reason: &str) {
        self.reader.add(mathlift_document::BlockKind::Gap(import::gap(reason)));
    }

    fn read_as(&mut self, page: &str, source: &str, convention: Option<Convention>) -> Result<(), String> {
        let tree = parse::page(source)?;
        let root = tree.root_element();
        self.take_facts(root);
        let mut own =
            Source { name: page.to_string(), convention, is_dtbook: name(root) == "dtbook", ..Source::default() };
        for element in root.descendent_elements() {
            let described = ["aria-describedby", "aria-details"]
                .into_iter()
                .filter(|_| ["img", "figure", "svg"].contains(&name(element)));
            own.descriptions.extend(described.flat_map(|key| words(element, key)).map(String::from));
            own.has_outer_sheet |= attribute(element, "rel") == Some("stylesheet")
                || (name(element) == "style" && text(element).contains("@import"));
            // A DTBook's style is the player's business.
            if !own.is_dtbook && own.sheets.len() < MOST_SHEETS {
                own.sheets.extend(self.sheet(page, element));
            }
        }
        self.reader.source = own;
        if let Some(id) = self.reader.id(page, "") {
            self.reader.reach(id);
        }
        self.reader.element(root, Style::default());
        self.reader.end_paragraph();
        Ok(())
    }

    fn sheet(&mut self, page: &str, element: ElementRef) -> Option<Rc<Sheet>> {
        let is_for_screen = || {
            attribute(element, "media")
                .is_none_or(|media| media.contains("screen") && !media.contains('(') || media == "all")
        };
        match name(element) {
            "style" if is_for_screen() => Some(Sheet::parse(&text(element)).into()),
            "link" if attribute(element, "rel") == Some("stylesheet") && is_for_screen() => {
                let files = self.reader.files;
                let parsed = |name: &String| {
                    Sheet::parse(&String::from_utf8_lossy(&files.read(name).unwrap_or_default())).into()
                };
                Some(
                    self.reader
                        .sheets
                        .entry(files.resolve(page, attribute(element, "href")?)?)
                        .or_insert_with_key(parsed)
                        .clone(),
                )
            }
            _ => None,
        }
    }

    fn take_facts(&mut self, root: ElementRef) {
        let head = || children_named(root, &["head"]).flat_map(|head| head.child_elements());
        let metas = |keys: [&'static str; 2]| {
            let is_its = move |meta: &ElementRef| {
                attribute(*meta, "name").is_some_and(|own| keys.iter().any(|key| own.eq_ignore_ascii_case(key)))
            };
            head().filter(is_its).filter_map(|meta| import::line(attribute(meta, "content")?))
        };
        let own = attribute(root, "xml:lang").or_else(|| attribute(root, "lang")).and_then(language);
        self.reader.language = self.reader.language.take().or(own);
        // The title of one page among many is not the book's.
        if self.reader.numbers.len() == 1 {
            let title = head().find(|part| name(*part) == "title").and_then(|title| import::line(&text(title)));
            self.facts.title = self.facts.title.take().or(title).or_else(|| metas(["dc:title"; 2]).next());
            self.facts.publisher = self.facts.publisher.take().or_else(|| metas(["dc:publisher"; 2]).next());
            if self.facts.authors.is_empty() {
                self.facts.authors.extend(metas(["author", "dc:creator"]));
            }
        }
    }

    /// `find_title` is given the blocks before the levels of their headings are settled.
    pub fn finish(self, find_title: impl FnOnce(&mut Vec<Block>)) -> Result<Document, String> {
        let Reader { mut flow, pages, aliases, formulas, language, word_count, .. } = self.reader;
        formulas.fault().map_or(Ok(()), Err)?;
        if word_count > MOST_WORDS {
            return Err(format!(
                "it has more than {MOST_WORDS} words, which is the limit; divide it into smaller documents"
            ));
        }
        find_title(&mut flow.blocks);
        let mut document =
            Document { facts: Facts { language, ..self.facts }, pages, blocks: flow.blocks, ..Document::default() };
        links::settle(&mut document, &aliases);
        import::settle(&mut document);
        Ok(document)
    }
}
