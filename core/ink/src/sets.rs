//! Sets of numbers that can be joined.

#[derive(Clone)]
pub struct Sets(Vec<usize>);

impl Sets {
    /// Each of `0..count` by itself.
    pub fn new(count: usize) -> Sets {
        Sets((0..count).collect())
    }

    /// The least member of its set.
    pub fn first(&mut self, mut member: usize) -> usize {
        while self.0[member] != member {
            self.0[member] = self.0[self.0[member]];
            member = self.0[member];
        }
        member
    }

    /// Whether they were apart.
    pub fn join(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.first(a), self.first(b));
        self.0[a.max(b)] = a.min(b);
        a != b
    }

    /// In order, within and among them.
    pub fn into_lists(mut self) -> Vec<Vec<usize>> {
        let mut lists = vec![Vec::new(); self.0.len()];
        (0..self.0.len()).for_each(|member| lists[self.first(member)].push(member));
        lists.retain(|list| !list.is_empty());
        lists
    }
}
