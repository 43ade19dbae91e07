use mathlift_document::{Block, BlockKind, DisplayRow, Figure, Inline, Item, Table};
use mathlift_notation::{latex, latex_text};

use crate::{Need, Tex};

const SECTIONS: [&str; 5] = ["\\section*", "\\subsection*", "\\subsubsection*", "\\paragraph*", "\\subparagraph*"];

impl<'a> Tex<'a> {
    pub fn blocks(&mut self, blocks: &'a [Block]) {
        for (at, block) in blocks.iter().enumerate() {
            let runs_on = matches!(block.kind, BlockKind::Display(_) | BlockKind::Paragraph { continues: true, .. });
            if at > 0 {
                self.new_line();
                self.out += if runs_on || self.out.ends_with("\n\n") { "" } else { "\n" };
            }
            self.target(block.id.as_deref());
            self.block(&block.kind);
        }
    }

    fn target(&mut self, id: Option<&str>) {
        if let Some(id) = id {
            self.needs.insert(Need::Links);
            self.out += &format!("\\hypertarget{{{id}}}{{}}");
        }
    }

    fn block(&mut self, kind: &'a BlockKind) {
        match kind {
            BlockKind::Title(content) => self.environment("center", |tex| {
                tex.out += "\\LARGE ";
                tex.inlines(content);
            }),
            BlockKind::Authors(content) => self.environment("center", |tex| tex.inlines(content)),
            BlockKind::Heading { level, content } => {
                self.group(SECTIONS[usize::from(*level).clamp(1, SECTIONS.len()) - 1], |tex| tex.inlines(content));
            }
            BlockKind::Paragraph { content, .. } => self.inlines(content),
            BlockKind::Display(rows) => self.display(rows),
            BlockKind::List(items) | BlockKind::Bibliography(items) => self.list(items),
            BlockKind::Statement(statement) => {
                self.inlines(&statement.label);
                self.blank();
                self.blocks(&statement.blocks);
            }
            BlockKind::Footnote(item) => self.group("{\\let\\thefootnote\\relax\\footnotetext", |tex| {
                tex.target(item.id.as_deref());
                tex.group("\\textsuperscript", |tex| tex.inlines(&item.label));
                tex.blocks(&item.blocks);
                tex.out.push('}');
            }),
            BlockKind::Table(table) => self.environment("center", |tex| tex.table(table)),
            BlockKind::Figure(figure) => self.environment("center", |tex| tex.figure(figure)),
            // Not `verbatim`, which a line of the code itself could end.
            BlockKind::Code { text, .. } => self.environment("flushleft", |tex| {
                for line in text.lines() {
                    tex.line(&format!("\\mbox{{\\texttt{{{}}}}}\\par", latex_text(line).replace(' ', "~")));
                }
            }),
            BlockKind::PageBreak(page) => self.page_break(*page),
            BlockKind::Gap(gap) => self.note(&format!("Missing: {}", gap.reason)),
            BlockKind::TranscriberNote(text) => self.note(&format!("Transcriber’s note: {text}")),
            BlockKind::BrailleBreak(_) => {}
        }
    }

    fn display(&mut self, rows: &[DisplayRow]) {
        rows.iter().for_each(|row| self.target(row.id.as_deref()));
        self.environment(if rows.len() == 1 { "equation*" } else { "gather*" }, |tex| {
            for (at, row) in rows.iter().enumerate() {
                let source = latex(&row.formula.math);
                tex.out += if at > 0 { " \\\\\n" } else { "" };
                // LaTeX would take a leading bracket or star as an option.
                tex.out.extend([if source.starts_with(['[', '*']) { "{}" } else { "" }, &source]);
                match row.punctuation.as_str() {
                    mark @ ("" | "." | "," | ";") => tex.out += mark,
                    other => tex.out += &format!("\\text{{{}}}", latex_text(other)),
                }
                if row.formula.reading.doubt.is_some() {
                    tex.group("\\text", |tex| tex.doubt_mark(&row.formula.reading));
                }
                if !row.label.is_empty() {
                    tex.group(" \\tag*", |tex| tex.inlines(&row.label));
                }
            }
        });
    }

    fn list(&mut self, items: &'a [Item]) {
        if items.is_empty() {
            return;
        }
        self.environment("description", |tex| {
            for item in items {
                tex.new_line();
                tex.group("\\item[\\normalfont", |tex| tex.inlines(&item.label));
                tex.out += "] ";
                tex.target(item.id.as_deref());
                tex.blocks(&item.blocks);
            }
        });
    }

    fn table(&mut self, table: &Table) {
        self.caption(&table.caption);
        let grid = table.grid();
        self.line(&format!(
            "\\begin{{tabular}}{{{}}}",
            "l".repeat(grid.iter().map(Vec::len).max().unwrap_or(0).max(1))
        ));
        for row in &grid {
            let mut column = 0;
            while let Some(slot) = row.get(column) {
                self.out += if column > 0 { " & " } else { "" };
                match slot {
                    Some(cell) if cell.columns > 1 => {
                        self.group(&format!("\\multicolumn{{{}}}{{c}}", cell.columns), |tex| {
                            tex.inlines(&cell.content)
                        });
                    }
                    // The braces keep a leading bracket from being taken as an option.
                    Some(cell) if column == 0 => self.group("", |tex| tex.inlines(&cell.content)),
                    Some(cell) => self.inlines(&cell.content),
                    None => {}
                }
                column += slot.map_or(1, |cell| usize::from(cell.columns));
            }
            self.out += " \\\\\n";
        }
        self.line("\\end{tabular}");
    }

    fn caption(&mut self, caption: &[Inline]) {
        if !caption.is_empty() {
            self.inlines(caption);
            self.out += "\n\n";
        }
    }

    fn figure(&mut self, figure: &'a Figure) {
        self.needs.insert(Need::Graphics);
        let path = format!("{}/{}.{}", self.figure_folder, self.figures.len() + 1, figure.image.format.extension());
        let share =
            figure.place.and_then(|place| Some(place.rect.width() / self.document.pages.get(place.page)?.width));
        let width = (share.unwrap_or(0.5) * 1.4).clamp(0.05, 1.0);
        self.line(&format!("\\includegraphics[width={width:.2}\\linewidth]{{{path}}}\n"));
        self.figures.push((path, &figure.image));
        if !figure.lettering.is_empty() {
            self.note("In the figure:");
            self.blank();
            self.caption(&figure.lettering);
        }
        self.caption(&figure.caption);
        if let Some(description) = &figure.description {
            self.note(description);
        }
    }
}
