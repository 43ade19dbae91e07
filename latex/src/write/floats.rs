//! Figures and tables, which stay where they were printed.

use mathlift_document::{Cell, Figure, Inline, Table};
use mathlift_labels::Label;
use mathlift_notation::latex_text;

use super::runs::after;
use super::tex::{Context, Need, Tex};

impl<'a> Tex<'a> {
    /// `name` is "figure" or "table". The caption is written where `body` calls for it.
    fn float(
        &mut self,
        name: &str,
        id: Option<&str>,
        caption: &'a [Inline],
        body: impl FnOnce(&mut Self, &dyn Fn(&mut Self)),
    ) {
        let label = Label::of(caption).filter(|label| label.keyword.is_some() && !self.context.is_argument);
        let Some(Label { word: Some(word), number: Some(number), length, .. }) = label else {
            return self.environment("center", |tex| {
                tex.new_line();
                tex.anchor(id);
                body(tex, &|tex| tex.paragraph_of(caption));
            });
        };
        self.needs.insert(Need::Floats);
        let steering = self.counters.step_to(name, &number);
        self.line(&steering);
        self.environment(name, |tex| {
            tex.out += "[H]\n\\centering\n";
            if word.to_lowercase() != name {
                tex.line(&format!("\\renewcommand{{\\{name}name}}{{{}}}", latex_text(&word)));
            }
            body(tex, &|tex| {
                tex.new_line();
                tex.group("\\caption", |tex| {
                    tex.doubts_of(&caption[..length]);
                    tex.inlines(after(caption, length));
                });
                tex.label(id, &number);
            });
        });
    }

    fn paragraph_of(&mut self, content: &'a [Inline]) {
        if !content.is_empty() {
            self.new_line();
            self.within(Context { is_argument: true, ..self.context }, |tex| tex.inlines(content));
            self.out += "\n\n";
        }
    }

    pub(super) fn figure(&mut self, id: Option<&str>, figure: &'a Figure) {
        self.needs.insert(Need::Graphics);
        let share =
            figure.place.and_then(|place| Some(place.rect.width() / self.document.pages.get(place.page)?.width));
        let (width, path) = ((share.unwrap_or(0.5) * 1.4).clamp(0.05, 1.0), self.figures.add(&figure.image));
        self.float("figure", id, &figure.caption, |tex, caption| {
            tex.line(&format!(
                "\\includegraphics[width={width:.2}\\linewidth,height=0.8\\textheight,keepaspectratio]{{{path}}}\n"
            ));
            if !figure.lettering.is_empty() {
                tex.added("In the figure:");
                tex.paragraph_of(&figure.lettering);
            }
            if let Some(description) = figure.alternative_text() {
                tex.added(&description);
                tex.out += "\n\n";
            }
            caption(tex);
        });
    }

    pub(super) fn table(&mut self, id: Option<&str>, table: &'a Table) {
        let grid = table.grid();
        let is_header =
            |row: &Vec<Option<&Cell>>| row.iter().flatten().all(|cell| cell.is_header || cell.content.is_empty());
        let header_rows = grid.iter().take_while(|row| is_header(row)).count();
        self.float("table", id, &table.caption, |tex, caption| {
            caption(tex);
            tex.line(&format!(
                "\\begin{{tabular}}{{{}}}",
                "l".repeat(grid.iter().map(Vec::len).max().unwrap_or(0).max(1))
            ));
            for (at, row) in grid.iter().enumerate() {
                tex.within(Context { is_argument: true, is_italic: false, ..tex.context }, |tex| {
                    tex.guarded(|tex| tex.table_row(row))
                });
                tex.out += if at + 1 == header_rows { " \\\\ \\hline\n" } else { " \\\\\n" };
            }
            tex.line("\\end{tabular}");
        });
    }

    fn table_row(&mut self, row: &[Option<&'a Cell>]) {
        let mut column = 0;
        while let Some(slot) = row.get(column) {
            self.out += if column > 0 { " & " } else { "" };
            match slot {
                Some(cell) if cell.columns > 1 => {
                    self.group(&format!("\\multicolumn{{{}}}{{c}}", cell.columns), |tex| tex.cell(cell))
                }
                Some(cell) => self.cell(cell),
                None => {}
            }
            column += slot.map_or(1, |cell| usize::from(cell.columns.max(1)));
        }
    }

    fn cell(&mut self, cell: &'a Cell) {
        if cell.rows <= 1 {
            return self.inlines(&cell.content);
        }
        self.needs.insert(Need::Rows);
        self.group(&format!("\\multirow{{{}}}{{*}}", cell.rows), |tex| tex.inlines(&cell.content));
    }
}
