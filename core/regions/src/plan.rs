//! From the model's verdict to regions in reading order.

use mathlift_symbols::{Glyph, Rect, Sheet};

use crate::clusters::clusters;
use crate::furniture::{self, Furniture};
use crate::grid::gap;
use crate::kind::Kind;
use crate::network::Tie;
use crate::runs::Run;
use crate::survey::Survey;
use crate::tags::{self, Tag};
use crate::{figures, order};

const CONTENT: [Kind; 4] = [Kind::Body, Kind::Table, Kind::Figure, Kind::Aside];
/// The vote that keeps the parts of a figure in one region.
const BINDING: f32 = 1000.0;
/// A group is an aside at this chance.
const ASIDE: f32 = 0.7;
/// With fewer letters of prose, a group is a mere formula, or a figure or table with a label.
const FEWEST_LETTERS_OF_TEXT: usize = 12;
const FEWEST_LETTERS_OF_CAPTION: usize = 3;
/// In ems. Taller groups of bare formulas are columns of exercises.
const TALLEST_ROW: f32 = 18.0;
/// Columns whose links have a mean logit nearer to nothing than this are a close call.
const CLOSE_CALL: f32 = 1.0;
/// It takes so many links side by side to call a region into doubt.
const FEWEST_LINKS_IN_DOUBT: usize = 6;

/// Every glyph of the sheet is in one region, figure or piece of furniture.
#[derive(Default)]
pub struct Plan<'a> {
    /// In reading order.
    pub regions: Vec<Region<'a>>,
    pub furniture: Vec<Furniture<'a>>,
    /// Logos, bar codes and the like.
    pub ornaments: Vec<Rect>,
    /// Frames, tints and hairlines round the text.
    pub frames: Vec<Rect>,
}

/// A column, or as much of one as is read straight down.
#[derive(Default)]
pub struct Region<'a> {
    pub rect: Rect,
    pub glyphs: Vec<&'a Glyph>,
    pub figures: Vec<Figure<'a>>,
    /// What stands in it or beside it, and is read after the block that it is level with.
    pub insets: Vec<Region<'a>>,
    pub is_aside: bool,
    /// The chance that it is rightly parted from what stands beside it, where that was a close call.
    pub close_call: Option<f32>,
}

pub struct Figure<'a> {
    pub rect: Rect,
    pub lettering: Vec<&'a Glyph>,
    /// The chance that it is a figure, and not a table, a formula or an ornament.
    pub certainty: f32,
}

/// Nodes of one region, and its insets.
struct Group {
    nodes: Vec<usize>,
    rect: Rect,
    insets: Vec<Group>,
    is_aside: bool,
}

/// `tags` are in the order of the page's structure tree. Most pages have none.
pub fn plan<'a>(sheet: &'a Sheet, tags: &[Tag]) -> Plan<'a> {
    let Some(mut survey) = Survey::of(sheet) else { return Plan::default() };
    let holders = tags::holders(&survey, tags);
    tags::weigh(&mut survey, tags, &holders);
    plan_of(&survey, &holders)
}

fn plan_of<'a>(survey: &Survey<'a>, holders: &[Option<usize>]) -> Plan<'a> {
    let mut free: Vec<usize> = (0..survey.nodes.len()).collect();
    let figures = figures::take(survey, &mut free);
    let furniture = furniture::take(survey, &mut free);
    let (mut members, loose): (Vec<usize>, Vec<usize>) =
        free.into_iter().partition(|&node| survey.chance(node, &CONTENT) > 0.5);
    let (mut strays, trimmings): (Vec<usize>, Vec<usize>) =
        loose.into_iter().partition(|&node| !survey.nodes[node].glyphs.is_empty());
    members.extend(figures.iter().flatten());
    if members.is_empty() {
        members.append(&mut strays);
    }

    let bonds = figures.iter().flat_map(|figure| figure.windows(2).map(|pair| ([pair[0], pair[1]], BINDING)));
    let votes = survey.ties.iter().map(|tie| (tie.ends, tie.region)).chain(bonds);
    let mut figure_of = vec![None; survey.nodes.len()];
    figures.iter().for_each(|figure| figure.iter().for_each(|&node| figure_of[node] = Some(figure.as_slice())));
    let drafter = Drafter { survey, figure_of };
    let mut groups = drafter.grouped(clusters(survey.nodes.len(), &members, votes), strays);
    groups = drafter.stacked(drafter.with_rows_joined(drafter.with_insets(groups)));

    // A frame may be mistaken for part of the text, as that of a table is, and is a frame all the same.
    let drawn = (0..survey.nodes.len()).filter(|&node| !survey.is_type(node) && drafter.figure_of[node].is_none());
    let (frames, shapes): (Vec<usize>, Vec<usize>) = drawn.partition(|&node| survey.is_frame(node));
    Plan {
        regions: in_order_of_tags(groups, holders).into_iter().map(|group| drafter.region(group)).collect(),
        furniture,
        ornaments: shapes
            .into_iter()
            .filter(|node| trimmings.contains(node))
            .map(|node| survey.nodes[node].rect)
            .collect(),
        frames: frames.into_iter().flat_map(|node| survey.nodes[node].strokes.iter().copied()).collect(),
    }
}

fn in_order_of_tags(groups: Vec<Group>, holders: &[Option<usize>]) -> Vec<Group> {
    let span = |group: &Group| {
        let own = group.nodes.iter().filter_map(|&node| holders[node]);
        Some((group.rect, own.clone().min()?, own.max()?))
    };
    match groups.iter().map(span).collect::<Option<Vec<_>>>().and_then(|spans| tags::order(&spans)) {
        Some(order) => in_order(groups, order).collect(),
        None => groups,
    }
}

fn in_order(groups: Vec<Group>, order: Vec<usize>) -> impl Iterator<Item = Group> {
    let mut groups: Vec<Option<Group>> = groups.into_iter().map(Some).collect();
    order.into_iter().filter_map(move |at| groups[at].take())
}

struct Drafter<'s, 'a> {
    survey: &'s Survey<'a>,
    /// For each node, the nodes of the figure that it is in.
    figure_of: Vec<Option<&'s [usize]>>,
}

impl Group {
    fn absorb(&mut self, mut other: Group) {
        self.rect = self.rect.union(other.rect);
        self.nodes.append(&mut other.nodes);
        self.insets.append(&mut other.insets);
    }
}

fn nearest(groups: &mut [Group], cost: impl Fn(Rect) -> f32) -> Option<&mut Group> {
    groups.iter_mut().min_by(|a, b| cost(a.rect).total_cmp(&cost(b.rect)))
}

impl<'a> Drafter<'_, 'a> {
    /// The model has learned nothing of where `strays` belong, such as rules and specks. They go with what is nearest.
    fn grouped(&self, clusters: Vec<Vec<usize>>, strays: Vec<usize>) -> Vec<Group> {
        let survey = self.survey;
        let group = |nodes: Vec<usize>| {
            let glyphs = |node: usize| survey.nodes[node].glyphs.len() as f32;
            let aside: f32 =
                nodes.iter().map(|&node| glyphs(node) * (survey.chance(node, &[Kind::Aside]) - ASIDE)).sum();
            Group { rect: survey.around(&nodes), nodes, insets: Vec::new(), is_aside: aside > 0.0 }
        };
        let mut groups: Vec<Group> = clusters.into_iter().map(group).collect();
        for stray in strays {
            if let Some(group) = nearest(&mut groups, |rect| gap(rect, survey.nodes[stray].rect)) {
                group.nodes.push(stray);
            }
        }
        groups
    }

    /// Hands asides, and whatever lies in the box of something larger, to the groups that they belong to.
    fn with_insets(&self, mut groups: Vec<Group>) -> Vec<Group> {
        groups.sort_by(|a, b| a.is_aside.cmp(&b.is_aside).then(b.rect.area().total_cmp(&a.rect.area())));
        let mut hosts: Vec<Group> = Vec::new();
        for group in groups {
            let rect = group.rect;
            // An aside belongs to what it is level with, however wide the margin.
            let distance = |host: Rect| gap(host, rect) + 10.0 * (-host.overlap_y(rect)).max(0.0);
            let host = match group.is_aside {
                true => nearest(&mut hosts, distance),
                false => hosts.iter_mut().rfind(|host| host.rect.shared_area(rect) > 0.5 * rect.area()),
            };
            match host {
                Some(host) if group.is_aside || !self.is_bare(&group) => host.insets.push(group),
                Some(host) => host.absorb(group),
                None => hosts.push(Group { is_aside: false, ..group }),
            }
        }
        hosts
    }

    /// Whether it is a figure, a table or a formula with at most a label, which is better read as part of its row.
    fn is_bare(&self, group: &Group) -> bool {
        let survey = self.survey;
        let is_exhibit = |node: usize| self.figure_of[node].is_some() || survey.chance(node, &[Kind::Table]) > 0.5;
        let (exhibit, text): (Vec<usize>, Vec<usize>) = group.nodes.iter().partition(|&&node| is_exhibit(node));
        let letters = Run { glyphs: survey.glyphs(&text), rect: group.rect }.prose_letters();
        letters < if exhibit.is_empty() { FEWEST_LETTERS_OF_TEXT } else { FEWEST_LETTERS_OF_CAPTION }
    }

    /// Joins bare groups that stand in a row with no text beside them, such as graphs to choose from.
    fn with_rows_joined(&self, groups: Vec<Group>) -> Vec<Group> {
        let is_in_row = |group: &Group| group.rect.height() < TALLEST_ROW * self.survey.em && self.is_bare(group);
        let (bare, mut text): (Vec<Group>, Vec<Group>) = groups.into_iter().partition(is_in_row);
        let is_level = |a: Rect, b: Rect| a.overlap_y(b) > 0.3 * a.height().min(b.height());
        let mut rows: Vec<Group> = Vec::new();
        for group in bare {
            let is_clear = |row: Rect| !text.iter().any(|other| is_level(other.rect, row.union(group.rect)));
            match rows.iter_mut().find(|row| is_level(row.rect, group.rect) && is_clear(row.rect)) {
                Some(row) => row.absorb(group),
                None => rows.push(group),
            }
        }
        text.append(&mut rows);
        text
    }

    fn stacked(&self, groups: Vec<Group>) -> Vec<Group> {
        let boxes: Vec<Rect> = groups.iter().map(|group| group.rect).collect();
        let mut groups: Vec<Option<Group>> = groups.into_iter().map(Some).collect();
        let joined = |stack: Vec<usize>| {
            stack.into_iter().filter_map(|at| groups[at].take()).reduce(|mut whole, next| {
                whole.absorb(next);
                whole
            })
        };
        order::stacks(&boxes, self.survey.em).into_iter().filter_map(joined).collect()
    }

    fn region(&self, mut group: Group) -> Region<'a> {
        let survey = self.survey;
        group.nodes.sort();
        let text: Vec<usize> = group.nodes.iter().copied().filter(|&node| self.figure_of[node].is_none()).collect();
        let figures = group.nodes.iter().filter_map(|&node| self.figure_of[node].filter(|figure| figure[0] == node));
        let figure = |nodes: &[usize]| Figure {
            rect: survey.around(nodes),
            lettering: survey.glyphs(nodes),
            certainty: nodes
                .iter()
                .filter(|&&node| !survey.is_type(node))
                .map(|&node| survey.chance(node, &[Kind::Figure]))
                .fold(0.0, f32::max),
        };
        let boxes: Vec<Rect> = group.insets.iter().map(|inset| inset.rect).collect();
        let insets = in_order(group.insets, order::stacks(&boxes, survey.em).concat());
        Region {
            rect: group.rect,
            glyphs: survey.glyphs(&text),
            figures: figures.map(figure).collect(),
            insets: insets.map(|inset| self.region(inset)).collect(),
            is_aside: group.is_aside,
            close_call: self.close_call(&text),
        }
    }

    /// Looks at the links that leave some text sideways, and at those within it that vote for parting it.
    fn close_call(&self, sorted_nodes: &[usize]) -> Option<f32> {
        let survey = self.survey;
        let is_text = |node: usize| {
            survey.is_type(node)
                && self.figure_of[node].is_none()
                && survey.chance(node, &[Kind::Body, Kind::Aside]) > 0.5
        };
        let is_own = |node: usize| sorted_nodes.binary_search(&node).is_ok();
        let level =
            survey.ties.iter().filter(|tie| tie.is_level && is_own(tie.ends[0]) && tie.ends.into_iter().all(is_text));
        let (within, leaving): (Vec<&Tie>, Vec<&Tie>) = level.partition(|tie| is_own(tie.ends[1]));
        let mean = leaving.iter().map(|tie| tie.region).sum::<f32>() / leaving.len().max(1) as f32;
        if 2 * leaving.len() >= FEWEST_LINKS_IN_DOUBT && mean > -CLOSE_CALL {
            return Some(1.0 / (1.0 + mean.exp()));
        }
        (within.iter().filter(|tie| tie.region < -CLOSE_CALL).count() >= FEWEST_LINKS_IN_DOUBT).then_some(0.5)
    }
}
