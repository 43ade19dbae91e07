use super::names::Named;
use super::tags::{Tags, flag, given, list};
use crate::{Face, FractionLine, Math};

impl Tags {
    pub(super) fn math(&mut self, math: &Math) {
        let all_children = |out: &mut Tags| math.children().into_iter().for_each(|child| out.math(child));
        match math {
            Math::Identifier(text, face) => {
                let face = ("face", (*face != Face::Italic).then(|| face.name().to_string()));
                self.element("i", &[face], |out| out.text(text));
            }
            Math::Number(text) => self.element("n", &[], |out| out.text(text)),
            Math::Operator(character) => self.element("o", &[], |out| out.text(&character.to_string())),
            Math::Function(name) => self.element("function", &[], |out| out.text(name)),
            Math::Text(text) => self.element("text", &[], |out| out.text(text)),
            Math::Space => self.element("space", &[], |_| {}),
            Math::Gap => self.element("unread", &[], |_| {}),
            Math::Row(_) => self.element("group", &[], all_children),
            Math::Scripts { base, below, above } => {
                self.attached("scripts", base, [("below", below), ("above", above)])
            }
            Math::Prescripts { base, below, above } => {
                self.attached("prescripts", base, [("below", below), ("above", above)])
            }
            Math::Limits { base, below, above } => self.attached("limits", base, [("below", below), ("above", above)]),
            Math::Radical { radicand, index } => self.attached("radical", radicand, [("index", index)]),
            Math::Fraction { line: None, .. } => self.element("stack", &[], all_children),
            Math::Fraction { line: Some(line), .. } => {
                self.element("fraction", &[flag("slanted", *line == FractionLine::Slanted)], all_children)
            }
            Math::Accent { mark, .. } => self.element("accent", &[given("mark", mark)], all_children),
            Math::Fenced { open, close, .. } => {
                self.element(
                    "fenced",
                    &[("open", open.map(String::from)), ("close", close.map(String::from))],
                    all_children,
                );
            }
            Math::Table { rows, alignment } => self.element("array", &[given("align", alignment.name())], |out| {
                for row in rows {
                    out.element("row", &[], |out| row.iter().for_each(|cell| out.math(cell)));
                }
            }),
            Math::Blank(shape) => self.element("blank", &[given("shape", shape.name())], |_| {}),
            Math::Enclosed { by, .. } => self.element("enclosed", &[given("by", by.name())], all_children),
            Math::Spatial(work) => {
                let bars = list("bars", work.bars.iter().map(|column| column + 1), " ");
                self.element("spatial", &[given("kind", work.kind.name()), bars], |out| {
                    for row in &work.rows {
                        let attributes = [flag("carries", row.is_carries), flag("ruled", row.has_rule_below)];
                        out.element("row", &attributes, |out| row.cells.iter().for_each(|cell| out.math(cell)));
                    }
                });
            }
        }
    }

    fn attached<const N: usize>(
        &mut self,
        name: &'static str,
        base: &Math,
        parts: [(&'static str, &Option<Box<Math>>); N],
    ) {
        self.element(name, &[], |out| {
            out.math(base);
            for (name, part) in parts {
                if let Some(part) = part {
                    out.element(name, &[], |out| out.math(part));
                }
            }
        });
    }
}
