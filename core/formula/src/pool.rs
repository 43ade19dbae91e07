//! The items of a page that are not yet part of any structure.

use mathlift_symbols::{Rect, Role};

use crate::item::{Item, extent};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Below,
    Above,
}

impl Side {
    /// The blank between `from` and a box on this side of it.
    pub fn gap(self, from: Rect, to: Rect) -> f32 {
        match self {
            Side::Below => to.top - from.bottom,
            Side::Above => from.top - to.bottom,
        }
    }

    pub fn holds(self, from: Rect, other: Rect) -> bool {
        match self {
            Side::Below => other.centre_y() > from.bottom,
            Side::Above => other.centre_y() < from.top,
        }
    }
}

/// An item keeps its number until it is taken.
pub struct Pool {
    items: Vec<Option<Item>>,
    /// The marks of the items that were taken, until the structure that is made of them is put back.
    in_hand: Vec<Rect>,
    /// The size of the page's body type.
    pub em: f32,
}

impl std::ops::Index<usize> for Pool {
    type Output = Item;

    fn index(&self, number: usize) -> &Item {
        self.get(number).expect("only numbers from this pool's own searches are used")
    }
}

impl Pool {
    pub fn new(items: impl Iterator<Item = Item>, em: f32) -> Pool {
        Pool { items: items.map(Some).collect(), in_hand: Vec::new(), em }
    }

    pub fn get(&self, number: usize) -> Option<&Item> {
        self.items[number].as_ref()
    }

    pub fn get_mut(&mut self, number: usize) -> Option<&mut Item> {
        self.items[number].as_mut()
    }

    pub fn iter(&self) -> impl Iterator<Item = (usize, &Item)> {
        self.items.iter().enumerate().filter_map(|(number, item)| Some((number, item.as_ref()?)))
    }

    pub fn find(&self, test: impl Fn(&Item) -> bool) -> Vec<usize> {
        self.iter().filter(|(_, item)| test(item)).map(|(number, _)| number).collect()
    }

    /// Of `numbers`, the one for which `cost` is least.
    pub fn least(&self, numbers: &[usize], cost: impl Fn(&Item) -> f32) -> Option<usize> {
        numbers.iter().copied().min_by(|&a, &b| cost(&self[a]).total_cmp(&cost(&self[b])))
    }

    pub fn extent(&self, numbers: &[usize]) -> Rect {
        extent(numbers.iter().map(|&number| &self[number]))
    }

    /// The characters, from left to right.
    pub fn spelling(&self, numbers: &[usize]) -> String {
        let mut items: Vec<&Item> = numbers.iter().map(|&number| &self[number]).collect();
        items.sort_by(|a, b| a.rect.left.total_cmp(&b.rect.left));
        items.into_iter().filter_map(Item::character).collect()
    }

    /// For items that go on as they are, such as scripts.
    pub fn remove(&mut self, numbers: &[usize]) -> Vec<Item> {
        numbers.iter().filter_map(|&number| self.items[number].take()).collect()
    }

    pub fn take(&mut self, numbers: &[usize]) -> Vec<Item> {
        let items = self.remove(numbers);
        items.iter().for_each(|item| item.add_marks_to(&mut self.in_hand));
        items
    }

    /// `item` must be made of all that was taken.
    pub fn put(&mut self, number: usize, item: Item) {
        self.items[number] = Some(Item { inner_marks: Vec::new(), ..item });
        self.credit(number);
    }

    /// Says that what was taken has become part of an item that is still here.
    pub fn credit(&mut self, number: usize) {
        if let Some(item) = &mut self.items[number] {
            item.inner_marks.append(&mut self.in_hand);
        }
    }

    /// A bar may reach over a bracket that closes something which began before the bar did.
    pub fn without_stray_closers(&self, numbers: &[usize]) -> Vec<usize> {
        let mut kept = numbers.to_vec();
        kept.sort_by(|&a, &b| self[a].rect.centre_x().total_cmp(&self[b].rect.centre_x()));
        let count = |kept: &[usize], role: Role| kept.iter().filter(|&&at| self[at].role() == Some(role)).count();
        while let [_, .., last] = kept[..]
            && self[last].role() == Some(Role::Close)
            && self[last].confidence.certainty < 1.0
            && count(&kept, Role::Close) > count(&kept, Role::Open)
        {
            kept.pop();
        }
        numbers.iter().copied().filter(|number| kept.contains(number)).collect()
    }

    pub fn into_items(self) -> Vec<Item> {
        self.items.into_iter().flatten().collect()
    }

    /// Whether a blank of an em parts the items, as it does the columns of a table.
    pub fn has_columns(&self, numbers: &[usize]) -> bool {
        let mut boxes: Vec<Rect> = numbers.iter().map(|&number| self[number].rect).collect();
        boxes.sort_by(|a, b| a.left.total_cmp(&b.left));
        let mut edge = f32::MAX;
        boxes.iter().any(|rect| {
            let gap = rect.left - edge;
            edge = if edge == f32::MAX { rect.right } else { edge.max(rect.right) };
            gap > 0.95 * self.em
        })
    }

    /// The row of items that lies straight under or over `mark`, if it starts within `reach` ems.
    pub fn row_beside(&self, mark: Rect, side: Side, reach: f32) -> Vec<usize> {
        let (across, em) = (mark.left - 0.04 * self.em..mark.right + 0.04 * self.em, self.em);
        let mut candidates = self.find(|item| {
            across.contains(&item.rect.centre_x())
                && side.holds(mark, item.rect)
                && (-0.2 * em..5.0 * em).contains(&side.gap(mark, item.rect))
                && item.rect.width() < mark.width() + 0.7 * em
        });
        // Nothing beyond a longer rule belongs to this mark.
        let is_wall = |item: &Item| {
            item.is_one_of("─¯")
                && item.rect.width() > mark.width() - 0.02 * em
                && item.rect.overlap_x(mark) > 0.9 * mark.width()
                && side.holds(mark, item.rect)
        };
        let wall = self
            .iter()
            .filter(|(_, item)| is_wall(item))
            .map(|(_, wall)| side.gap(mark, wall.rect))
            .fold(f32::MAX, f32::min);
        candidates.retain(|&number| side.gap(mark, self[number].rect) < wall);
        let nearest = self.least(&candidates, |item| side.gap(mark, item.rect));
        let mut row: Vec<usize> =
            nearest.filter(|&number| side.gap(mark, self[number].rect) < reach * em).into_iter().collect();
        candidates.retain(|number| !row.contains(number));
        let mut next = 0;
        while let Some(&member) = row.get(next) {
            // A base is full-sized; one that is far from a script belongs to the next line.
            let is_near =
                |item: &Item| item.size <= self[member].size * 1.1 || side.gap(mark, item.rect) < (reach + 0.35) * em;
            row.extend(candidates.extract_if(.., |&mut other| {
                (self[other].goes_with(&self[member]) && is_near(&self[other]))
                    || (side == Side::Above && self[other].is_small() && self[member].could_lift(&self[other]))
            }));
            next += 1;
        }
        row
    }
}
