//! The links that a PDF already has, which lead to spots on pages.

use std::collections::HashMap;

use mathlift_document::{Inline, Place, plain_text};

use super::splice::Reference;
use super::targets::{Target, Targets};
use crate::guides::GivenLink;

/// In points. A link leads to the top of its target or a little above, and seldom to a plain paragraph.
const SLACK: f32 = 4.0;
const PLAIN_PENALTY: f32 = 14.0;

pub struct ByPage<'a> {
    links: HashMap<usize, Vec<&'a GivenLink>>,
    targets: HashMap<usize, Vec<&'a Target>>,
}

impl<'a> ByPage<'a> {
    pub fn resolve(links: &'a [GivenLink], targets: &'a Targets) -> ByPage<'a> {
        let mut by_page = ByPage { links: HashMap::new(), targets: HashMap::new() };
        links.iter().for_each(|link| by_page.links.entry(link.from.page).or_default().push(link));
        for target in targets.all() {
            let mut pages: Vec<usize> = target.places.iter().map(|place| place.page).collect();
            pages.dedup();
            pages.into_iter().for_each(|page| by_page.targets.entry(page).or_default().push(target));
        }
        by_page
    }

    fn link_over(&self, inline: &Inline) -> Option<&'a GivenLink> {
        // A link on one symbol of a formula is left out; on part of a word, it is the word's.
        let least = if matches!(inline, Inline::Formula(_)) { 0.6 } else { 0.12 };
        let is_plain = matches!(inline, Inline::Formula(_))
            || matches!(inline, Inline::Word(word) if word.text.contains(char::is_alphanumeric));
        let covered = |place: &Place, link: &GivenLink| {
            let rect = link.from.rect;
            let share = rect.overlap_x(place.rect) / place.rect.width();
            ((rect.top..rect.bottom).contains(&place.rect.centre_y())
                && share > least
                && rect.overlap_x(place.rect) > 2.5f32.min(0.8 * place.rect.width()))
            .then_some(share)
        };
        let places = inline.reading().filter(|_| is_plain)?.places.iter();
        let over = places.flat_map(|place| {
            self.links
                .get(&place.page)
                .into_iter()
                .flatten()
                .filter_map(move |link| Some((covered(place, link)?, *link)))
        });
        over.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, link)| link)
    }

    /// What the link's own words name near the spot, or else what starts there.
    fn target_of(&self, to: Place, words: &str) -> Option<&'a Target> {
        let near = |page: usize| self.targets.get(&page).into_iter().flatten().copied();
        let distance = |target: &Target| {
            let to_word = |place: &Place| {
                let (down, across) = (
                    place.rect.top - to.rect.top + SLACK,
                    (to.rect.left - place.rect.right).max(place.rect.left - to.rect.right),
                );
                let pages = place.page.abs_diff(to.page) as f32;
                1000.0 * pages
                    + if down < 0.0 { -4.0 * down } else { down }
                    + if place.rect.right < to.rect.left { 3.0 } else { 0.15 } * across.max(0.0)
            };
            let penalty = if target.is_spare { PLAIN_PENALTY + f32::from(target.name == "passage") } else { 0.0 };
            target.places.iter().map(to_word).fold(f32::MAX, f32::min) + penalty
        };
        let nearest =
            |found: &mut dyn Iterator<Item = &'a Target>| found.min_by(|a, b| distance(a).total_cmp(&distance(b)));
        let numbers: Vec<&str> =
            words.split([' ', '(', ')', '[', ']', ',']).map(|word| word.trim_end_matches(['.', ':', ';'])).collect();
        let is_named = |target: &&Target| match &target.number {
            Some(number) => numbers.contains(&number.as_str()),
            None => {
                target.name == "citation"
                    && target.title.split([' ', ',', '.']).take(5).any(|name| name.len() > 2 && name == numbers[0])
            }
        };
        let both_pages = || near(to.page).chain(near(to.page + 1));
        nearest(&mut both_pages().filter(is_named)).or_else(|| nearest(&mut both_pages()))
    }

    pub fn references(&self, content: &[Inline]) -> Vec<Reference> {
        let mut spans: Vec<(usize, usize, Place)> = Vec::new();
        for (at, link) in content.iter().enumerate().filter_map(|(at, inline)| Some((at, self.link_over(inline)?))) {
            match spans.last_mut() {
                Some((_, last, to)) if *to == link.to && at - *last <= 2 => *last = at,
                _ => spans.push((at, at, link.to)),
            }
        }
        let reference = |(first, last, to): (usize, usize, Place)| {
            let target = self.target_of(to, &plain_text(&content[first..=last]))?;
            let mut reference = Reference::whole(first, last, &target.id);
            let is_outside = |mark: char| !mark.is_alphanumeric() && !"∗*′".contains(mark);
            if let Inline::Word(word) = &content[first] {
                reference.start = word.text.len() - word.text.trim_start_matches(is_outside).len();
            }
            if let Inline::Word(word) = &content[last] {
                reference.end = Some(word.text.trim_end_matches(is_outside).len());
                // "Wood [2014" would leave its bracket behind.
                let inside = plain_text(&content[first..=last]);
                let opens = inside.trim_start_matches(is_outside).contains(['[', '(']);
                reference.end =
                    reference.end.map(|end| end + usize::from(opens && word.text[end..].starts_with([']', ')'])));
                // The brackets of an equation's number are part of it.
                if let Some(label) =
                    target.number.as_ref().filter(|_| target.name == "equation").map(|number| format!("({number})"))
                    && let Some(start) = word.text.find(&label)
                {
                    reference.end = Some(start + label.len());
                    reference.start = if first == last { start } else { reference.start };
                }
            }
            Some(reference)
        };
        spans.into_iter().filter_map(reference).collect()
    }
}
