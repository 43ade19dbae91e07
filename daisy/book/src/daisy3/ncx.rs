//! The navigation file: headings, pages, theorems and equations.

use std::collections::BTreeSet;

use super::{Daisy3, SKIPPABLE, prologue};
use crate::book::{Group, Kind, Landmark, Node, PageKind};
use crate::markup::{GENERATOR, metas, par_id};

struct Navigation<'a> {
    edition: &'a Daisy3<'a>,
    /// Every phrase that an entry points to, in order.
    targets: Vec<usize>,
}

impl Daisy3<'_> {
    pub fn ncx(&self) -> String {
        let book = self.book;
        let headings = book.sections.iter().map(|section| section.phrases.start);
        let landmarks = book.theorems.iter().chain(&book.equations).map(|landmark| landmark.target);
        let targets: BTreeSet<usize> = headings.chain(landmarks).chain(book.pages().map(|(at, ..)| at)).collect();
        let navigation = Navigation { edition: self, targets: targets.into_iter().collect() };
        let test = |(id, structure): &(&str, &str)| {
            format!(
                "<smilCustomTest id=\"{id}\" defaultState=\"true\" override=\"visible\" bookStruct=\"{structure}\"/>\n"
            )
        };
        let opening = &book.sections[0];
        let authors = match opening.nodes.first() {
            Some(Node::Group(Group { kind: Kind::Authors, phrases, .. })) if !phrases.is_empty() => {
                format!("<docAuthor>{}</docAuthor>\n", self.label(&book.text(phrases.clone()), phrases.clone()))
            }
            _ => String::new(),
        };
        format!(
            "{}<ncx xmlns=\"http://www.daisy.org/z3986/2005/ncx/\" version=\"2005-1\" xml:lang=\"{}\">\n\
             <head>\n{}{}</head>\n<docTitle>{}</docTitle>\n{authors}<navMap>\n{}</navMap>\n{}{}{}</ncx>\n",
            prologue("ncx", "ncx", "2005-1"),
            book.catalogue.language,
            metas([
                ("dtb:uid", &book.catalogue.identifier[..]),
                ("dtb:generator", GENERATOR),
                ("dtb:depth", &book.depth().to_string()),
                ("dtb:totalPageCount", &book.pages().count().to_string()),
                ("dtb:maxPageNumber", &book.highest_page().to_string()),
            ]),
            SKIPPABLE.iter().map(test).collect::<String>(),
            self.label(&book.catalogue.title, opening.heading.phrases.clone()),
            navigation.headings(),
            navigation.pages(),
            navigation.list("theorem", book.terms.theorems, "", &book.theorems),
            navigation.list("equation", book.terms.equations, book.terms.equation, &book.equations),
        )
    }
}

impl Navigation<'_> {
    /// From the last attribute of an entry's opening tag to the end of its content.
    fn entry(&self, target: usize, label: String) -> String {
        let order = self.targets.partition_point(|other| *other <= target);
        let link = self.edition.smil_link(target, &par_id(target));
        format!("playOrder=\"{order}\"><navLabel>{label}</navLabel><content src=\"{link}\"/>")
    }

    fn headings(&self) -> String {
        let book = self.edition.book;
        let mut points = String::new();
        for (index, section) in book.sections.iter().enumerate() {
            let label =
                self.edition.label(&book.text(section.heading.phrases.clone()), section.heading.phrases.clone());
            points += &format!("<navPoint id=\"heading_{index}\" {}\n", self.entry(section.phrases.start, label));
            let next_level = book.sections.get(index + 1).map_or(1, |next| next.level);
            points += &"</navPoint>\n".repeat(section.level + 1 - next_level);
        }
        points
    }

    fn pages(&self) -> String {
        let page = |(at, label, kind): (usize, &str, PageKind)| {
            let value =
                if let PageKind::Normal(number) = kind { format!(" value=\"{number}\"") } else { String::new() };
            let entry = self.entry(at, self.edition.label(label, at..at + 1));
            format!("<pageTarget id=\"page_{at}\" type=\"{}\"{value} {entry}</pageTarget>\n", kind.name())
        };
        let pages: String = self.edition.book.pages().map(page).collect();
        if pages.is_empty() { pages } else { format!("<pageList>\n{pages}</pageList>\n") }
    }

    fn list(&self, class: &str, name: &str, prefix: &str, landmarks: &[Landmark]) -> String {
        let target = |Landmark { target, label }: &Landmark| {
            let text = format!("{prefix} {}", self.edition.book.text(label.clone()));
            let entry = self.entry(*target, self.edition.label(text.trim(), label.clone()));
            format!("<navTarget id=\"{class}_{target}\" {entry}</navTarget>\n")
        };
        let targets: String = landmarks.iter().map(target).collect();
        let label = self.edition.term_label(name);
        if targets.is_empty() {
            targets
        } else {
            format!("<navList class=\"{class}\">\n<navLabel>{label}</navLabel>\n{targets}</navList>\n")
        }
    }
}
