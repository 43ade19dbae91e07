//! DAISY 2.02, which most hardware players need. It has no MathML, so a formula is a picture with words and a clip.

use std::collections::BTreeMap;
use std::ops::Range;

use mathlift_document::WriteError;
use quick_xml::escape::escape;

use crate::audio::{Audio, clock, section_starts};
use crate::book::{Book, Content, Kind, Node, Section};
use crate::files::{Files, part};
use crate::markup::{DECLARATION, GENERATOR, STYLE_SHEET, metas, par_id, text_id};
use crate::xhtml::{self, Xhtml};

const TEXT: &str = "book.html";
const FORMAT: (&str, &str) = ("dc:format", "Daisy 2.02");

struct Daisy202<'a> {
    book: &'a Book<'a>,
    audio: Option<&'a Audio>,
}

pub fn write(book: &Book, audio: Option<&Audio>, files: &mut Files) -> Result<(), WriteError> {
    let edition = Daisy202 { book, audio };
    let starts = section_starts(book, audio);
    let markup = Xhtml { book, is_epub: false };
    let head = metas([FORMAT, ("dc:identifier", &book.catalogue.identifier)])
        + &format!("<link rel=\"stylesheet\" type=\"text/css\" href=\"{}\"/>\n", STYLE_SHEET.0);
    files.add(
        TEXT,
        edition.page(&head, &book.sections.iter().map(|section| markup.section(section)).collect::<String>()),
    )?;
    files.add(STYLE_SHEET.0, STYLE_SHEET.1)?;
    for (index, section) in book.sections.iter().enumerate() {
        files.add(&part(index, "smil"), edition.smil(section, starts[index]..starts[index + 1]))?;
    }
    let ncc = edition.ncc(files.names().len() + 1, starts[book.sections.len()]);
    files.add("ncc.html", ncc)
}

impl Daisy202<'_> {
    fn page(&self, head: &str, body: &str) -> String {
        let language = &self.book.catalogue.language;
        format!(
            "{DECLARATION}<!DOCTYPE html PUBLIC \"-//W3C//DTD XHTML 1.0 Transitional//EN\" \
             \"http://www.w3.org/TR/xhtml1/DTD/xhtml1-transitional.dtd\">\n\
             <html xmlns=\"{}\" xml:lang=\"{language}\" lang=\"{language}\">\n<head>\n<title>{}</title>\n\
             <meta http-equiv=\"Content-type\" content=\"text/html; charset=utf-8\"/>\n{head}</head>\n\
             <body>\n{body}</body>\n</html>\n",
            xhtml::NAMESPACE,
            escape(&self.book.catalogue.title),
        )
    }

    /// The navigation file: a flat list of headings, pages and footnote marks.
    fn ncc(&self, files: usize, length: u64) -> String {
        let book = self.book;
        // By the phrase that each points to: its element, class and text.
        let mut entries = BTreeMap::new();
        for (at, phrase) in book.phrases.iter().enumerate() {
            match &phrase.content {
                Content::Page { label, kind } => {
                    entries.insert((at, 1), ("span".into(), format!("page-{}", kind.name()), label.clone()))
                }
                Content::NoteMark { mark, .. } => {
                    entries.insert((at, 1), ("span".into(), "noteref".into(), mark.to_string()))
                }
                _ => None,
            };
        }
        for (index, section) in book.sections.iter().enumerate() {
            let class = if index == 0 { "title" } else { "section" };
            entries.insert(
                (section.phrases.start, 0),
                (format!("h{}", section.level), class.into(), book.text(section.heading.phrases.clone())),
            );
        }
        let count = |wanted: &str| entries.values().filter(|(_, class, _)| class == wanted).count().to_string();
        let catalogue = &book.catalogue;
        let seconds = (length + 500) / 1000;
        let facts = [
            FORMAT,
            ("dc:title", &catalogue.title),
            ("dc:identifier", &catalogue.identifier),
            ("dc:date", catalogue.date()),
            ("dc:publisher", &catalogue.publisher),
            ("dc:language", &catalogue.language),
            ("dc:source", &catalogue.source),
            ("ncc:charset", "utf-8"),
            ("ncc:generator", GENERATOR),
            ("ncc:multimediaType", if self.audio.is_some() { "audioFullText" } else { "textNcc" }),
            ("ncc:pageFront", &count("page-front")),
            ("ncc:pageNormal", &count("page-normal")),
            ("ncc:pageSpecial", &count("page-special")),
            ("ncc:maxPageNormal", &book.highest_page().to_string()),
            ("ncc:footnotes", &count("noteref")),
            ("ncc:tocItems", &entries.len().to_string()),
            ("ncc:depth", &book.depth().to_string()),
            ("ncc:files", &files.to_string()),
            ("ncc:totalTime", &format!("{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)),
        ];
        let authors = catalogue.authors.iter().map(|author| ("dc:creator", &author[..]));
        let others =
            [("dc:rights", catalogue.rights.as_deref()), ("ncc:narrator", self.audio.map(|_| "Synthetic speech"))];
        let others = others.into_iter().filter_map(|(name, content)| Some((name, content?)));
        let mut body = String::new();
        for (number, ((at, _), (name, class, text))) in entries.iter().enumerate() {
            let link = format!("{}#{}", part(book.section_of(*at), "smil"), par_id(*at));
            body += &format!(
                "<{name} id=\"entry_{number}\" class=\"{class}\"><a href=\"{link}\">{}</a></{name}>\n",
                escape(text)
            );
        }
        self.page(&metas(facts.into_iter().chain(authors).chain(others)), &body)
    }

    /// `time` is the section's place in the book, in milliseconds.
    fn smil(&self, section: &Section, time: Range<u64>) -> String {
        format!(
            "{DECLARATION}<!DOCTYPE smil PUBLIC \"-//W3C//DTD SMIL 1.0//EN\" \
             \"http://www.w3.org/TR/REC-smil/SMIL10.dtd\">\n\
             <smil>\n<head>\n{}<layout><region id=\"txtView\"/></layout>\n</head>\n<body>\n\
             <seq dur=\"{}\">\n{}{}</seq>\n</body>\n</smil>\n",
            metas([
                FORMAT,
                ("dc:identifier", &self.book.catalogue.identifier),
                ("dc:title", &self.book.catalogue.title),
                ("ncc:generator", GENERATOR),
                ("ncc:totalElapsedTime", &clock(time.start)),
                ("ncc:timeInThisSmil", &clock(time.end - time.start)),
            ]),
            seconds(time.end - time.start),
            self.pars(&section.heading.nodes, false),
            self.pars(&section.nodes, false),
        )
    }

    fn pars(&self, nodes: &[Node], is_in_note: bool) -> String {
        let pars = |node: &Node| match node {
            Node::Silent(_) => String::new(),
            Node::Group(group) => self.pars(&group.nodes, is_in_note || group.kind == Kind::Note),
            Node::Phrase(at) => self.par(*at, is_in_note),
        };
        nodes.iter().map(pars).collect()
    }

    fn par(&self, at: usize, is_in_note: bool) -> String {
        let skippable = match self.book.phrases[at].content {
            Content::Page { .. } => " system-required=\"pagenumber-on\"",
            _ if is_in_note => " system-required=\"footnote-on\"",
            _ => "",
        };
        let audio = self.audio.map(|audio| audio.clip(at..at + 1)).map(|clip| {
            let (file, begin, end) = (&clip.file, seconds(clip.begin), seconds(clip.end));
            format!(
                "<seq><audio id=\"a_{at}\" src=\"{file}\" clip-begin=\"npt={begin}\" clip-end=\"npt={end}\"/></seq>"
            )
        });
        format!(
            "<par id=\"{}\" endsync=\"last\"{skippable}><text id=\"x_{at}\" src=\"{TEXT}#{}\"/>{}</par>\n",
            par_id(at),
            text_id(at),
            audio.unwrap_or_default(),
        )
    }
}

fn seconds(milliseconds: u64) -> String {
    format!("{}.{:03}s", milliseconds / 1000, milliseconds % 1000)
}
