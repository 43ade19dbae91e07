//! Displayed formulas.

use mathlift_document::{DisplayRow, Inline, Math, plain_text};
use mathlift_notation::{latex, latex_text};
use mathlift_symbols::Role;

use super::runs::END_MARKS;
use super::tex::Tex;

/// What stands between the brackets of a row's label, if that is all words and surely read.
fn number(row: &DisplayRow) -> Option<String> {
    let is_plain = row.label.iter().all(|inline| matches!(inline, Inline::Word(word) if word.reading.doubt.is_none()));
    Some(plain_text(&row.label).strip_prefix('(')?.strip_suffix(')')?.to_string()).filter(|_| is_plain)
}

fn has_role(item: &Math, role: Role) -> bool {
    matches!(item, Math::Operator(sign) if Role::of(*sign) == role && *sign != ':')
}

/// With `&` before its first relation, or indented if it carries on a sum.
fn aligned(math: &Math) -> String {
    let items = math.items();
    match items.iter().position(|item| has_role(item, Role::Relation)) {
        Some(at) if !has_role(&items[0], Role::Binary) || at == 1 => {
            let [left, right] = [&items[..at], &items[at..]].map(|side| latex(&Math::Row(side.to_vec())));
            format!("{left} &{right}").trim_start().to_string()
        }
        _ => format!("&\\quad {}", latex(math)),
    }
}

impl<'a> Tex<'a> {
    pub(super) fn display(&mut self, id: Option<&str>, rows: &'a [DisplayRow]) {
        let first = rows.iter().find_map(number).filter(|first| self.counters.value_for("equation", first).is_some());
        let is_aligned = rows.len() > 1
            && 2 * rows
                .iter()
                .filter(|row| row.formula.math.items().iter().any(|item| has_role(item, Role::Relation)))
                .count()
                >= rows.len();
        let name = match rows.len() {
            0 => return,
            1 => "equation",
            _ if is_aligned => "align",
            _ => "gather",
        };
        self.anchor(id);
        rows.iter().filter(|row| number(row).is_none()).for_each(|row| self.anchor(row.id.as_deref()));
        if let Some(first) = &first {
            let steering = self.counters.step_to("equation", first);
            self.line(&steering);
        }
        let mut first = first;
        let is_counted = first.is_some();
        let body = |tex: &mut Self| {
            for (at, row) in rows.iter().enumerate() {
                tex.out += if at > 0 { " \\\\\n" } else { "\n" };
                tex.guarded(|tex| {
                    tex.out += &if is_aligned { aligned(&row.formula.math) } else { latex(&row.formula.math) }
                });
                tex.row_end(row);
                match number(row) {
                    Some(number) if first.take_if(|first| *first == number).is_some() => {}
                    Some(number) if is_counted && first.is_none() && tex.counters.is_next("equation", &number) => {
                        drop(tex.counters.step_to("equation", &number))
                    }
                    Some(number) => tex.out += &format!(" \\tag{{{}}}", latex_text(&number)),
                    None if row.label.is_empty() => tex.out += if is_counted { " \\notag" } else { "" },
                    None => tex.group(" \\tag*", |tex| tex.inlines(&row.label)),
                }
                if let Some(number) = number(row) {
                    tex.out += if tex.references.is_used(row.id.as_deref()) { " " } else { "" };
                    tex.label(row.id.as_deref(), &number);
                }
            }
        };
        if rows.len() == 1 && rows[0].label.is_empty() {
            self.new_line();
            self.out += "\\[";
            let mut body = body;
            body(self);
            return self.line("\\]");
        }
        self.environment(&format!("{name}{}", if is_counted { "" } else { "*" }), body);
    }

    fn row_end(&mut self, row: &DisplayRow) {
        let punctuation = END_MARKS
            .iter()
            .filter(|_| self.context.is_proof)
            .fold(&*row.punctuation, |rest, mark| rest.trim_end_matches(mark));
        match punctuation {
            "" | "." | "," | ";" => self.out += punctuation,
            other => self.out += &format!("\\text{{{}}}", latex_text(other)),
        }
        if row.formula.reading.doubt.is_some() {
            self.group("\\text", |tex| tex.doubt_mark(&row.formula.reading));
        }
    }
}
