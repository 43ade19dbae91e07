use std::io::Cursor;

use mathlift_document::{Block, BlockKind, Cell, DisplayRow, Figure, Inline, Table, plain, plain_text};
use quick_xml::escape::escape;

use crate::Word;
use crate::inlines::ADDED;
use crate::omml::{self, omml};

/// In twentieths of a point.
const LIST_STEP: usize = 540;
const TEXT_WIDTH: usize = 9000;
/// In points, and in the units of drawings.
const WIDEST_PICTURE: f32 = 450.0;
const UNITS_PER_POINT: f32 = 12_700.0;

impl<'a> Word<'a> {
    pub fn blocks(&mut self, blocks: &'a [Block]) {
        for block in blocks {
            if matches!(block.kind, BlockKind::Footnote(_))
                && block.id.as_deref().is_some_and(|id| self.notes.remove(id).is_none())
            {
                continue;
            }
            self.waiting.extend(block.id.as_deref());
            self.block(&block.kind);
        }
    }

    fn paragraph(&mut self, style: &str, content: impl FnOnce(&mut Self)) {
        let hanging = if style == "ListParagraph" { format!(" w:hanging=\"{LIST_STEP}\"") } else { String::new() };
        let indent = if self.indent > 0 {
            format!("<w:ind w:left=\"{}\"{hanging}/>", self.indent * LIST_STEP)
        } else {
            String::new()
        };
        self.element("w:p", "", |word| {
            word.out += &format!("<w:pPr><w:pStyle w:val=\"{style}\"/>{indent}</w:pPr>");
            for id in
                std::mem::take(&mut word.waiting).into_iter().filter(|id| word.linked.contains(id)).collect::<Vec<_>>()
            {
                let (number, name) = word.bookmark(id);
                word.out += &format!(
                    "<w:bookmarkStart w:id=\"{number}\" w:name=\"{name}\"/><w:bookmarkEnd w:id=\"{number}\"/>"
                );
            }
            content(word);
        });
    }

    fn text(&mut self, style: &str, content: &'a [Inline]) {
        if !content.is_empty() {
            self.paragraph(style, |word| word.inlines(content));
        }
    }

    fn added(&mut self, text: &str) {
        self.paragraph("Normal", |word| word.run(&format!("[{text}]"), ADDED));
    }

    fn block(&mut self, kind: &'a BlockKind) {
        match kind {
            BlockKind::Title(content) => self.text("Title", content),
            BlockKind::Authors(content) => self.text("Author", content),
            BlockKind::Heading { level, content } => self.text(&format!("Heading{level}"), content),
            BlockKind::Paragraph { content, .. } => self.text("Normal", content),
            BlockKind::Display(rows) => rows.iter().for_each(|row| self.display_row(row)),
            BlockKind::List(items) | BlockKind::Bibliography(items) => {
                self.indent += 1;
                for item in items {
                    self.waiting.extend(item.id.as_deref());
                    self.labelled("ListParagraph", &item.label, "\t", &item.blocks);
                }
                self.indent -= 1;
            }
            BlockKind::Statement(statement) => self.labelled("Statement", &statement.label, " ", &statement.blocks),
            BlockKind::Footnote(note) => self.labelled("FootnoteText", &note.label, " ", &note.blocks),
            BlockKind::Table(table) => self.table(table),
            BlockKind::Figure(figure) => self.figure(figure),
            BlockKind::Code { text, .. } => {
                text.lines().for_each(|line| self.paragraph("SourceCode", |word| word.run(line, "")))
            }
            BlockKind::PageBreak(page) => self.paragraph("PageNumber", |word| word.page_break(*page)),
            BlockKind::Gap(gap) => self.added(&format!("Missing: {}", gap.reason)),
            BlockKind::TranscriberNote(note) => self.added(&format!("Transcriber’s note: {}", plain_text(note))),
            BlockKind::BrailleBreak(_) => {}
            _ => plain::replaced(),
        }
    }

    /// The label is text, since Word's own numbering would not keep the printed one. It runs into the first paragraph.
    pub fn labelled(&mut self, style: &str, label: &'a [Inline], between: &str, blocks: &'a [Block]) {
        let (first, rest) = match blocks {
            [Block { id, kind: BlockKind::Paragraph { content, .. }, .. }, rest @ ..] => {
                self.waiting.extend(id.as_deref());
                (&content[..], rest)
            }
            _ => (&[][..], blocks),
        };
        self.paragraph(style, |word| {
            word.inlines(label);
            match between {
                _ if label.is_empty() => {}
                "\t" => word.out += "<w:r><w:tab/></w:r>",
                blank => word.run(blank, ""),
            }
            word.inlines(first);
        });
        self.blocks(rest);
    }

    /// Word sets an equation as a display only if it is alone in its paragraph, so its number goes before it.
    fn display_row(&mut self, row: &'a DisplayRow) {
        self.waiting.extend(row.id.as_deref());
        self.text("EquationNumber", &row.label);
        let ending = row.punctuation.clone() + if row.formula.reading.doubt.is_some() { " [?]" } else { "" };
        let ending = if ending.is_empty() { ending } else { omml::run(&ending, "<m:nor/>") };
        self.paragraph("Normal", |word| {
            word.out += &format!("<m:oMathPara><m:oMath>{}{ending}</m:oMath></m:oMathPara>", omml(&row.formula.math))
        });
    }

    fn table(&mut self, table: &'a Table) {
        self.text("Caption", &table.caption);
        let grid = table.grid();
        let columns = grid.iter().map(Vec::len).max().unwrap_or(0).max(1);
        let indent = std::mem::take(&mut self.indent);
        self.element("w:tbl", "", |word| {
            word.out += "<w:tblPr><w:tblStyle w:val=\"TableGrid\"/><w:tblW w:w=\"0\" w:type=\"auto\"/></w:tblPr>";
            word.element("w:tblGrid", "", |word| {
                word.out += &format!("<w:gridCol w:w=\"{}\"/>", TEXT_WIDTH / columns).repeat(columns)
            });
            // For each column, a cell from above that covers it, and the row where that stops.
            let (mut above, mut is_heading): (Vec<Option<(&Cell, usize)>>, _) = (vec![None; columns], true);
            for (at, row) in grid.iter().enumerate() {
                is_heading &=
                    row.iter().flatten().all(|cell| cell.is_header || cell.content.is_empty()) && at + 1 < grid.len();
                word.element("w:tr", "", |word| {
                    word.out += if is_heading { "<w:trPr><w:tblHeader/></w:trPr>" } else { "" };
                    let mut column = 0;
                    while column < columns {
                        let own = row.get(column).copied().flatten();
                        above[column] = own
                            .map(|cell| (cell, at + usize::from(cell.rows)))
                            .or(above[column].filter(|(_, until)| *until > at));
                        let cell = above[column].map(|(cell, _)| cell);
                        word.cell(cell, own.is_some());
                        column += cell.map_or(1, |cell| usize::from(cell.columns.max(1)));
                    }
                });
            }
        });
        self.indent = indent;
        // Two tables with nothing between them would be joined.
        self.paragraph("Compact", |_| {});
    }

    fn cell(&mut self, cell: Option<&'a Cell>, starts_here: bool) {
        self.element("w:tc", "", |word| {
            word.element("w:tcPr", "", |word| {
                word.out.extend(
                    cell.filter(|cell| cell.columns > 1)
                        .map(|cell| format!("<w:gridSpan w:val=\"{}\"/>", cell.columns)),
                );
                word.out.extend(
                    cell.filter(|cell| cell.rows > 1)
                        .map(|_| if starts_here { "<w:vMerge w:val=\"restart\"/>" } else { "<w:vMerge/>" }),
                );
            });
            word.paragraph("Compact", |word| {
                word.inlines(cell.filter(|_| starts_here).map_or(&[], |cell| &cell.content))
            });
        });
    }

    fn figure(&mut self, figure: &'a Figure) {
        let pixels = image::ImageReader::new(Cursor::new(&figure.image.bytes))
            .with_guessed_format()
            .ok()
            .and_then(|image| image.into_dimensions().ok());
        let (across, down) = pixels.map_or((1.0, 1.0), |(across, down)| (across.max(1) as f32, down as f32));
        let width = figure
            .place
            .map_or(0.75 * across, |place| place.rect.width())
            .clamp(10.0, WIDEST_PICTURE)
            .min(1.4 * WIDEST_PICTURE * across / down.max(1.0));
        let size =
            format!("cx=\"{:.0}\" cy=\"{:.0}\"", width * UNITS_PER_POINT, width * down / across * UNITS_PER_POINT);
        self.images.push(&figure.image);
        let number = self.images.len();
        let names = format!(
            "id=\"{number}\" name=\"Figure {number}\" descr=\"{}\"",
            escape(figure.alternative_text().as_deref().unwrap_or("Figure, not yet described"))
        );
        self.paragraph("Figure", |word| {
            word.out += &format!(
                "<w:r><w:drawing><wp:inline><wp:extent {size}/><wp:docPr {names}/><a:graphic>\
                 <a:graphicData uri=\"http://schemas.openxmlformats.org/drawingml/2006/picture\"><pic:pic>\
                 <pic:nvPicPr><pic:cNvPr {names}/><pic:cNvPicPr/></pic:nvPicPr>\
                 <pic:blipFill><a:blip r:embed=\"image{number}\"/><a:stretch><a:fillRect/></a:stretch></pic:blipFill>\
                 <pic:spPr><a:xfrm><a:off x=\"0\" y=\"0\"/><a:ext {size}/></a:xfrm><a:prstGeom prst=\"rect\"><a:avLst/></a:prstGeom></pic:spPr>\
                 </pic:pic></a:graphicData></a:graphic></wp:inline></w:drawing></w:r>"
            );
        });
        self.text("Caption", &figure.caption);
        if !figure.lettering.is_empty() {
            self.paragraph("Normal", |word| {
                word.run("[In the figure:] ", ADDED);
                word.inlines(&figure.lettering);
            });
        }
    }
}
