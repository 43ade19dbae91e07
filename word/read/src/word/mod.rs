//! A Word document.

mod body;
mod captions;
mod drawings;
mod fields;
mod headings;
mod numbering;
mod pages;
mod paragraph;
mod reader;
mod runs;
mod styles;
mod tables;

use std::collections::BTreeMap;

use mathlift_document::{BlockKind, Facts, Language, import};
use mathlift_package::office::OfficeNode;
use roxmltree::Node;

use crate::parts::Part;
use crate::settings::Read;
use numbering::Numbering;
use pages::Pages;
use reader::{Links, Notes, Place, Reader};
use styles::{Role, Styles};

/// `package` is the root of the package, and `main` is the part of `body`.
pub fn read(package: &Part, main: &Part, body: Node) -> Read {
    let first_section = body.find("sectPr");
    let header = first_section.filter(|section| section.switch("titlePg") == Some(true)).and_then(|section| {
        main.linked(section.children_named("headerReference").find(|header| header.get("type") == Some("first"))?, "id")
    });
    let parts = ["styles", "numbering", "footnotes", "endnotes", "settings"].map(|kind| main.related(kind));
    let (trees, header_tree) =
        (parts.each_ref().map(|part| part.as_ref()?.tree()), header.as_ref().and_then(Part::tree));
    let [styles, numbering, footnotes, endnotes, settings] =
        trees.each_ref().map(|tree| tree.as_ref().map(|tree| tree.root_element()));
    let styles = styles.map(Styles::read).unwrap_or_default();
    let notes = [(footnotes, &parts[2], "footnotePr", "decimal"), (endnotes, &parts[3], "endnotePr", "lowerRoman")]
        .map(|(root, part, name, usual)| {
            let setting =
                |key| [first_section, settings].into_iter().find_map(|holder| holder?.child(name)?.value(key));
            Notes {
                part: part.as_ref(),
                unread: root
                    .into_iter()
                    .flat_map(|root| root.elements())
                    .filter_map(|note| Some((note.get("id")?, note)))
                    .collect(),
                format: setting("numFmt").unwrap_or(usual),
                next_number: setting("numStart").and_then(|start| start.parse::<u16>().ok()).unwrap_or(1).into(),
                waiting: Vec::new(),
            }
        });
    let (usual_size, language, has_heading_styles) = habits(body, &styles);
    let is_ours = styles.is_ours;
    let mut reader = Reader {
        part: main,
        styles,
        numbering: numbering.map(Numbering::read).unwrap_or_default(),
        pages: Pages::new(body, is_ours),
        links: Links::of(body),
        notes,
        fields: Vec::new(),
        automatic_numbers: 0,
        language,
        usual_size,
        has_heading_styles,
        place: Place::Body,
        is_cell_shaded: false,
        has_background: body
            .parent()
            .and_then(|root| root.child("background"))
            .is_some_and(|ground| ground.get("color") != Some("FFFFFF")),
        read: Read { is_ours, ..Read::default() },
    };
    // A header for the first page alone is where a worksheet has its title and the pupil's name.
    let mut blocks = match header.as_ref().zip(header_tree.as_ref()) {
        Some((part, tree)) => reader.aside(part, |reader| reader.blocks(tree.root_element())),
        None => Vec::new(),
    };
    blocks.extend(reader.blocks(body));
    blocks.extend(reader.notes.iter_mut().flat_map(|notes| std::mem::take(&mut notes.waiting)));
    let (mut read, pages) = (reader.read, reader.pages.all);
    if is_ours || pages.len() > 1 {
        blocks.splice(..0, (!is_ours).then(|| BlockKind::PageBreak(0).into()));
        read.document.pages = pages;
    }
    if first_section.is_some_and(|section| has_running_text(main, section)) {
        read.omit("running heads and feet");
    }
    read.document.blocks = blocks;
    read.document.facts = if is_ours { facts(package).unwrap_or_default() } else { Facts::default() };
    read.document.facts.language = language.map(|language| language.tag().to_string());
    read
}

/// The size and the language of most of the text, and whether any paragraph is styled as a heading.
fn habits(body: Node, styles: &Styles) -> (u32, Option<Language>, bool) {
    let (mut sizes, mut languages, mut has_headings) = (BTreeMap::new(), BTreeMap::new(), styles.is_ours);
    for paragraph in body.descendants().filter(|node| node.name() == "p") {
        let format = styles.paragraph(paragraph.child("pPr"));
        has_headings |= matches!(format.role, Role::Heading(_));
        for run in paragraph.children_named("r") {
            let (own, length) = (
                styles.run(run.child("rPr"), format.run),
                run.child("t").and_then(|text| text.text()).map_or(0, str::len),
            );
            *sizes.entry(own.size).or_insert(0) += length;
            *languages.entry(own.language.map(|language| language.tag().to_string())).or_insert(0) += length;
        }
    }
    fn commonest<T>(counts: BTreeMap<T, usize>) -> Option<T> {
        counts.into_iter().max_by_key(|(_, count)| *count).map(|(value, _)| value)
    }
    let language =
        commonest(languages).flatten().as_deref().and_then(Language::new).or(styles.paragraph(None).run.language);
    (commonest(sizes).unwrap_or(0), language, has_headings)
}

fn has_running_text(main: &Part, section: Node) -> bool {
    let has_words = |root: Node| {
        root.descendants()
            .filter(|node| node.name() == "t")
            .any(|text| text.text().is_some_and(|text| text.contains(char::is_alphabetic)))
    };
    let mut running =
        section.elements().filter(|own| own.name().ends_with("Reference") && own.get("type") != Some("first")).take(4);
    running.any(|own| main.linked(own, "id").and_then(|part| part.with_root(has_words)) == Some(true))
}

/// Other programs fill these in by themselves, with the computer's user and a template's title.
fn facts(package: &Part) -> Option<Facts> {
    package.related("core-properties")?.with_root(|root| {
        let fact = |name| root.child(name).and_then(|fact| import::line(fact.text()?));
        let authors = fact("creator").map(|all| all.split("; ").map(String::from).collect()).unwrap_or_default();
        Facts { title: fact("title"), authors, ..Facts::default() }
    })
}
