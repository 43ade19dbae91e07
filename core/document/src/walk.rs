//! Visiting every part of a document in reading order.

use crate::{Block, BlockKind, Document, Formula, Inline, Item, LayoutDoubt, Reading};

impl Document {
    /// Every block, each before those inside it.
    pub fn all_blocks(&self) -> Vec<&Block> {
        let mut found = Vec::new();
        let mut waiting: Vec<&Block> = self.blocks.iter().rev().collect();
        while let Some(block) = waiting.pop() {
            found.push(block);
            waiting.extend(block.children().into_iter().rev());
        }
        found
    }

    /// Every inline of the text, each link before its content. Margins are left out.
    pub fn all_inlines(&self) -> Vec<&Inline> {
        let mut found = Vec::new();
        visit_inlines(&self.all_blocks(), &mut |inline| found.push(inline));
        found
    }

    /// Every formula: the inline ones, then the displayed ones.
    pub fn all_formulas(&self) -> Vec<&Formula> {
        let (blocks, mut found) = (self.all_blocks(), Vec::new());
        visit_inlines(&blocks, &mut |inline| {
            if let Inline::Formula(formula) = inline {
                found.push(formula);
            }
        });
        for block in blocks {
            if let BlockKind::Display(rows) = &block.kind {
                found.extend(rows.iter().map(|row| &row.formula));
            }
        }
        found
    }

    /// Calls `change` for every block, each before those inside it.
    pub fn change_blocks(&mut self, change: &mut impl FnMut(&mut Block)) {
        change_blocks(&mut self.blocks, change);
    }

    /// Calls `change` for every word and formula of the text.
    pub fn change_readings(&mut self, change: &mut impl FnMut(&mut Reading)) {
        self.change_blocks(&mut |block| {
            if let BlockKind::Display(rows) = &mut block.kind {
                rows.iter_mut().for_each(|row| change(&mut row.formula.reading));
            }
            block.own_content_mut().into_iter().for_each(|content| change_inlines(content, change));
        });
    }

    /// Takes every doubt off the text, its blocks and its pages.
    pub fn clear_doubts(&mut self) {
        self.change_readings(&mut |reading| reading.doubt = None);
        self.change_blocks(&mut |block| block.doubt = None);
        self.pages.iter_mut().for_each(|page| page.doubt = None);
    }

    /// The doubts of pages, then those of blocks.
    pub fn layout_doubts(&self) -> Vec<LayoutDoubt> {
        let of_blocks = self.all_blocks().into_iter().map(|block| block.doubt);
        self.pages.iter().map(|page| page.doubt).chain(of_blocks).flatten().collect()
    }

    /// Whether a person has left decisions here that reading the print again would not bring back.
    pub fn holds_corrections(&self) -> bool {
        let in_word = |inline: &&Inline| match inline {
            Inline::Word(word) | Inline::NoteMark { mark: word, .. } => word.reading.overrides.is_some(),
            _ => false,
        };
        let in_block = |block: &&Block| match &block.kind {
            BlockKind::TranscriberNote(_) | BlockKind::BrailleBreak(_) => true,
            BlockKind::Figure(figure) => figure.description.as_ref().is_some_and(|words| !words.is_generated),
            _ => false,
        };
        self.is_corrected
            || self.all_inlines().iter().any(in_word)
            || self.all_blocks().iter().any(in_block)
            || self.all_formulas().iter().any(|formula| formula.reading.overrides.is_some())
    }
}

impl Block {
    pub fn items(&self) -> &[Item] {
        match &self.kind {
            BlockKind::List(items) | BlockKind::Bibliography(items) => items,
            BlockKind::Footnote(item) => std::slice::from_ref(item),
            _ => &[],
        }
    }

    /// The blocks directly inside this one.
    pub fn children(&self) -> Vec<&Block> {
        self.groups().into_iter().flatten().collect()
    }

    /// The runs of blocks directly inside this one: one for each item of a list, and for each cell of a table.
    pub fn groups(&self) -> Vec<&[Block]> {
        match &self.kind {
            BlockKind::Statement(statement) => vec![&statement.blocks],
            BlockKind::Exercise(exercise) => vec![&exercise.blocks],
            BlockKind::Container(container) => vec![&container.blocks],
            BlockKind::Table(table) => table.rows.iter().flatten().map(|cell| &cell.blocks[..]).collect(),
            _ => self.items().iter().map(|item| &item.blocks[..]).collect(),
        }
    }

    /// The runs of inlines that belong to this block itself, labels and captions included.
    pub fn own_content(&self) -> Vec<&[Inline]> {
        match &self.kind {
            BlockKind::Title(content)
            | BlockKind::Authors(content)
            | BlockKind::Heading { content, .. }
            | BlockKind::Paragraph { content, .. }
            | BlockKind::Instructions(content)
            | BlockKind::Marks(content)
            | BlockKind::TranscriberNote(content) => vec![content],
            BlockKind::Display(rows) => rows.iter().map(|row| &row.label[..]).collect(),
            BlockKind::Statement(statement) => vec![&statement.label],
            BlockKind::Exercise(exercise) => vec![&exercise.label],
            BlockKind::Table(table) => [&table.caption[..]]
                .into_iter()
                .chain(table.rows.iter().flatten().map(|cell| &cell.content[..]))
                .collect(),
            BlockKind::Figure(figure) => [&figure.lettering[..], &figure.caption]
                .into_iter()
                .chain(figure.description.iter().map(|description| &description.content[..]))
                .chain(figure.scene.iter().flat_map(|scene| scene.texts()))
                .collect(),
            _ => self.items().iter().map(|item| &item.label[..]).collect(),
        }
    }
}

impl Block {
    pub fn own_content_mut(&mut self) -> Vec<&mut Vec<Inline>> {
        self.kind.own_content_mut()
    }

    /// Its own id, then those of its items or rows.
    pub fn ids_mut(&mut self) -> Vec<&mut Option<String>> {
        let mut ids = vec![&mut self.id];
        match &mut self.kind {
            BlockKind::Display(rows) => ids.extend(rows.iter_mut().map(|row| &mut row.id)),
            kind => ids.extend(kind.items_mut().iter_mut().map(|item| &mut item.id)),
        }
        ids
    }
}

impl BlockKind {
    fn items_mut(&mut self) -> &mut [Item] {
        match self {
            BlockKind::List(items) | BlockKind::Bibliography(items) => items,
            BlockKind::Footnote(item) => std::slice::from_mut(item),
            _ => &mut [],
        }
    }

    /// As [`Block::groups`].
    pub fn children_mut(&mut self) -> Vec<&mut Vec<Block>> {
        match self {
            BlockKind::Statement(statement) => vec![&mut statement.blocks],
            BlockKind::Exercise(exercise) => vec![&mut exercise.blocks],
            BlockKind::Container(container) => vec![&mut container.blocks],
            BlockKind::Table(table) => table.rows.iter_mut().flatten().map(|cell| &mut cell.blocks).collect(),
            other => other.items_mut().iter_mut().map(|item| &mut item.blocks).collect(),
        }
    }

    /// As [`Block::own_content`].
    pub fn own_content_mut(&mut self) -> Vec<&mut Vec<Inline>> {
        match self {
            BlockKind::Title(content)
            | BlockKind::Authors(content)
            | BlockKind::Heading { content, .. }
            | BlockKind::Paragraph { content, .. }
            | BlockKind::Instructions(content)
            | BlockKind::Marks(content)
            | BlockKind::TranscriberNote(content) => vec![content],
            BlockKind::Display(rows) => rows.iter_mut().map(|row| &mut row.label).collect(),
            BlockKind::Statement(statement) => vec![&mut statement.label],
            BlockKind::Exercise(exercise) => vec![&mut exercise.label],
            BlockKind::Table(table) => [&mut table.caption]
                .into_iter()
                .chain(table.rows.iter_mut().flatten().map(|cell| &mut cell.content))
                .collect(),
            BlockKind::Figure(figure) => [&mut figure.lettering, &mut figure.caption]
                .into_iter()
                .chain(figure.description.iter_mut().map(|description| &mut description.content))
                .chain(figure.scene.iter_mut().flat_map(|scene| scene.texts_mut()))
                .collect(),
            other => other.items_mut().iter_mut().map(|item| &mut item.label).collect(),
        }
    }
}

fn change_blocks(blocks: &mut [Block], change: &mut impl FnMut(&mut Block)) {
    for block in blocks {
        change(block);
        block.kind.children_mut().into_iter().for_each(|children| change_blocks(children, change));
    }
}

fn change_inlines(content: &mut [Inline], change: &mut impl FnMut(&mut Reading)) {
    for inline in content {
        match inline {
            Inline::Word(word) | Inline::NoteMark { mark: word, .. } => change(&mut word.reading),
            Inline::Formula(formula) => change(&mut formula.reading),
            Inline::Link { content, .. } => change_inlines(content, change),
            _ => {}
        }
    }
}

fn visit_inlines<'a>(blocks: &[&'a Block], visit: &mut impl FnMut(&'a Inline)) {
    fn each<'a>(content: &'a [Inline], visit: &mut impl FnMut(&'a Inline)) {
        for inline in content {
            visit(inline);
            if let Inline::Link { content, .. } = inline {
                each(content, visit);
            }
        }
    }
    blocks.iter().flat_map(|block| block.own_content()).for_each(|content| each(content, visit));
}
