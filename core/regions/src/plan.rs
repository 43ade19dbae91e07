//! From the model's verdict to regions in reading order.

use mathlift_symbols::{Glyph, RULE, Rect, Sheet};

use crate::clusters::clusters;
use crate::furniture::{self, Furniture};
use crate::grid::gap;
use crate::groups::{Drafter, Group};
use crate::kind::Kind;
use crate::network::Tie;
use crate::survey::Survey;
use crate::tags::{self, Tag};
use crate::{figures, frames, numbering, order};

const CONTENT: [Kind; 4] = [Kind::Body, Kind::Table, Kind::Figure, Kind::Aside];
/// The vote that keeps the parts of a figure in one region.
const BINDING: f32 = 1000.0;
/// In ems.
const CLEARANCE_OF_CROP_MARKS: f32 = 2.5;
/// Columns whose links have a mean logit nearer to nothing than this are a close call.
const CLOSE_CALL: f32 = 1.0;
/// It takes so many links side by side to call a region into doubt.
const FEWEST_LINKS_IN_DOUBT: usize = 6;
/// Shorter runs beside the text are labels, marks and the numbers of equations.
const FEWEST_GLYPHS_IN_DOUBT: usize = 12;

/// Every glyph of the sheet is in one region, figure or piece of furniture.
#[derive(Default)]
pub struct Plan<'a> {
    /// In reading order.
    pub regions: Vec<Region<'a>>,
    pub furniture: Vec<Furniture<'a>>,
    /// Lines of the regions that are furniture if other pages have them too.
    pub possible_furniture: Vec<Rect>,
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

/// `tags` are in the order of the page's structure tree. Most pages have none.
pub fn plan<'a>(sheet: &'a Sheet, tags: &[Tag]) -> Plan<'a> {
    let Some(mut survey) = Survey::of(sheet) else { return Plan::default() };
    let holders = tags::holders(&survey, tags);
    tags::weigh(&mut survey, tags, &holders);
    numbering::part_columns(&mut survey);
    frames::bind(&mut survey, sheet);
    plan_of(&survey, &holders)
}

fn plan_of<'a>(survey: &Survey<'a>, holders: &[Option<usize>]) -> Plan<'a> {
    let mut free: Vec<usize> = (0..survey.nodes.len()).collect();
    let figures = figures::take(survey, &mut free);
    let (furniture, possible_furniture) = furniture::take(survey, &mut free);
    let (mut members, loose): (Vec<usize>, Vec<usize>) =
        free.into_iter().partition(|&node| survey.chance(node, &CONTENT) > 0.5);
    let (mut strays, trimmings): (Vec<usize>, Vec<usize>) =
        loose.into_iter().partition(|&node| !survey.nodes[node].glyphs.is_empty());
    // Crop marks are rules that are far from all type and figures, whatever the model makes of them.
    let is_rule =
        |node: usize| survey.is_type(node) && survey.nodes[node].glyphs.iter().all(|own| own.character == RULE);
    let of_type = members.iter().filter(|&&node| survey.is_type(node) && !is_rule(node));
    let content: Vec<Rect> = of_type.chain(figures.iter().flatten()).map(|&node| survey.nodes[node].rect).collect();
    let clearance = CLEARANCE_OF_CROP_MARKS * survey.em;
    let is_crop_mark =
        |node: usize| is_rule(node) && content.iter().all(|&other| gap(other, survey.nodes[node].rect) > clearance);
    let mut crop_marks: Vec<usize> = strays.extract_if(.., |node| is_crop_mark(*node)).collect();
    crop_marks
        .extend(members.extract_if(.., |node| survey.nodes[*node].rect.width() < clearance && is_crop_mark(*node)));
    members.extend(figures.iter().flatten());
    if members.is_empty() {
        members.append(&mut strays);
    }

    let bonds = figures.iter().flat_map(|figure| figure.windows(2).map(|pair| ([pair[0], pair[1]], BINDING)));
    let votes = survey.ties.iter().map(|tie| (tie.ends, tie.region)).chain(bonds);
    let mut figure_of = vec![None; survey.nodes.len()];
    figures.iter().for_each(|figure| figure.iter().for_each(|&node| figure_of[node] = Some(figure.as_slice())));
    let drafter = Drafter { survey, figure_of };
    let groups = drafter.arranged(clusters(survey.nodes.len(), &members, votes), strays);

    // A frame may be mistaken for part of the text, as that of a table is, and is a frame all the same.
    let drawn = (0..survey.nodes.len()).filter(|&node| !survey.is_type(node) && drafter.figure_of[node].is_none());
    let (frames, shapes): (Vec<usize>, Vec<usize>) = drawn.partition(|&node| survey.is_frame(node));
    Plan {
        regions: in_order_of_tags(groups, holders).into_iter().map(|group| drafter.region(group)).collect(),
        furniture,
        possible_furniture,
        ornaments: shapes
            .into_iter()
            .filter(|node| trimmings.contains(node))
            .chain(crop_marks)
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

impl<'a> Drafter<'_, 'a> {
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
            survey.nodes[node].glyphs.len() >= FEWEST_GLYPHS_IN_DOUBT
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
