//! The commands that give a document its structure, and those that only change its looks.

use mathlift_document::import::{self, counted};
use mathlift_document::{Block, BlockKind, Inline, Item, Level, StatementKind, Style, Word, plain_text};
use mathlift_labels::text::take_start;
use mathlift_labels::{Keyword, Topic};

use super::exam;
use super::numbering::Target;
use super::reader::{End, Reader, Theorem};
use super::tokens::typed;
use super::unseen::is_never_shown;

const DIVISIONS: [&str; 7] = ["part", "chapter", "section", "subsection", "subsubsection", "paragraph", "subparagraph"];

/// Commands that add nothing to the text, by the arguments to pass over (see `Input::skip`). A further argument in
/// braces is read as the group that it is.
const SILENT: [(&str, &str); 11] = [
    (
        "",
        "- / ! @ relax protect noindent indent centering raggedright raggedleft smallskip medskip bigskip newpage clearpage \
        cleardoublepage nobreak allowbreak tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge sffamily rmfamily \
        mdseries sf selectfont sloppy fussy frenchspacing tableofcontents listoffigures listoftables frontmatter mainmatter backmatter \
        makeatletter makeatother hline toprule midrule bottomrule endhead endfirsthead endfoot endlastfoot hrule null leavevmode \
        ignorespaces unskip begingroup endgroup global phantomsection qedhere newblock strut onecolumn printindex allowdisplaybreaks \
        mbox hbox text textrm textsf textmd centerline boldmath displaystyle arraybackslash doublespacing onehalfspacing singlespacing \
        MakeUppercase uppercase makecell thead shortstack notag nonumber columnbreak pause addpoints noaddpoints pointsinmargin \
        pointsinrightmargin bracketedpoints boxedpoints droppoints shadedsolutions framedsolutions unframedsolutions headrule footrule \
        singlespace",
    ),
    ("o", "pagebreak nopagebreak nolinebreak twocolumn addlinespace"),
    ("oo", "makebox"),
    ("om", "color textcolor colorbox rowcolor cellcolor index rotatebox scalebox"),
    (
        "sm",
        "pagestyle thispagestyle pagenumbering theoremstyle phantom vphantom hphantom cline linespread \
        geometry hypersetup setlist selectlanguage foreignlanguage raisebox markright vadjust noalign newlength lstset usetikzlibrary \
        sisetup mhchemoptions settasks qformat pointformat checkboxchar checkedchar CorrectChoiceEmphasis SolutionEmphasis",
    ),
    ("mm", "setlength addtolength markboth fontsize resizebox"),
    ("mmm", "addcontentsline definecolor header footer firstpageheader firstpagefooter runningheader runningfooter"),
    ("ooom", "parbox"),
    ("opm", "cmidrule"),
    ("d", "vskip hskip kern parindent parskip itemsep baselineskip"),
    ("om", "lhead chead rhead lfoot cfoot rfoot fancyhead fancyfoot"),
];

/// The label of a note that LaTeX does not number.
fn take_raised(kind: &mut BlockKind) -> Option<Vec<Inline>> {
    let BlockKind::Paragraph { content, .. } = kind else { return None };
    let Some(Inline::Word(first)) = content.first_mut() else { return None };
    (std::mem::take(&mut first.style.level) == Level::Raised).then_some(())?;
    let length = 1 + usize::from(matches!(content.get(1), Some(Inline::Remark(_))));
    Some(take_start(content, length))
}

impl Reader<'_> {
    pub(super) fn command(&mut self, name: &str) -> Option<End> {
        match name {
            "end" => {
                self.follows_picture = false;
                return Some(End::Environment(self.input.name()));
            }
            "begin" => return self.environment(),
            _ if self.flow.is_item
                && exam::ITEMS.split(' ').chain(["item", "bibitem", "task"]).any(|known| known == name) =>
            {
                return Some(End::Item(name.to_string()));
            }
            "\\" | "tabularnewline" => {
                self.input.skip(if self.input.peek().is_some_and(|next| next.is('[') || next.is('*')) {
                    "so"
                } else {
                    ""
                });
                if self.flow.is_cell && self.depth == self.flow.cell_depth {
                    return Some(End::Row);
                }
                // Two lines of working must not run into one.
                self.end_paragraph();
            }
            "par" | "newline" => self.end_paragraph(),
            "(" => self.inline_formula(&|token| token.command() == Some(")")),
            "[" => self.display("displaymath", &|token| token.command() == Some("]")),
            "ensuremath" => {
                let argument = self.input.argument();
                self.input.put_back_typed("\\)");
                self.input.put_back(argument);
                self.input.put_back_typed("\\(");
            }
            _ if DIVISIONS.contains(&name) => self.heading(name),
            _ if self.structure_command(name)
                || self.preamble_command(name)
                || self.own_command(name)
                || self.blank_command(name)
                || self.exam_command(name)
                || self.citation_command(name)
                || self.formula_command(name)
                || self.reference(name)
                || self.counter_command(name)
                || self.text_command(name) => {}
            _ => match SILENT.iter().find(|(_, names)| names.split(' ').any(|known| known == name)) {
                Some((shape, _)) => self.input.skip(shape),
                None if self.is_preamble => {}
                None => self.miss(&format!("the command \\{name} on {} is not known", self.place())),
            },
        }
        None
    }

    fn heading(&mut self, name: &str) {
        self.end_paragraph();
        let is_numbered = !self.input.star() && !name.ends_with("paragraph");
        self.input.option();
        let title = self.input.argument();
        if name == "part" {
            self.numbering.counter(name).scheme = 'I';
        }
        let number = if is_numbered { self.numbering.step(name) } else { String::new() };
        let word = match name {
            "part" => "Part",
            "chapter" if self.numbering.counter(name).scheme == 'A' => "Appendix",
            "chapter" => "Chapter",
            _ => "Section",
        };
        let id = self.numbering.begin(word, &number);
        let label = match word {
            _ if !is_numbered => String::new(),
            "Section" => format!("{number} "),
            _ => format!("{word} {number} "),
        };
        let level = DIVISIONS.iter().position(|known| *known == name).unwrap_or(0) as u8 + 1;
        let content = [Inline::words(&label), self.line_of(title)].concat();
        self.add(Some(id), BlockKind::Heading { level, content });
    }

    fn structure_command(&mut self, name: &str) -> bool {
        match name {
            "title" | "author" | "date" => {
                self.input.option();
                let (at, argument) = (
                    ["title", "author", "date"].iter().position(|known| *known == name).unwrap_or(0),
                    self.input.argument(),
                );
                self.front[at] = argument;
            }
            // A slide keeps what any of its steps shows, and not the speaker's notes.
            "only" | "uncover" | "visible" | "onslide" | "invisible" if self.is_slides => {
                let is_hidden = match self.input.overlay() {
                    overlay if name == "invisible" => overlay.is_none_or(|steps| steps == "1-"),
                    overlay => name != "onslide" && overlay.is_some_and(|steps| is_never_shown(&steps)),
                };
                self.input.skip(if is_hidden { "m" } else { "" });
            }
            "note" if self.is_slides => self.input.skip("aom"),
            "frametitle" | "framesubtitle" => {
                let title = self.input.argument();
                self.slide_title(title, name == "frametitle");
            }
            "maketitle" | "titlepage" => {
                self.end_paragraph();
                let kinds = [BlockKind::Title, BlockKind::Authors, |content| BlockKind::Paragraph {
                    continues: false,
                    content,
                }];
                for (tokens, kind) in std::mem::take(&mut self.front).into_iter().zip(kinds) {
                    Some(self.line_of(tokens))
                        .filter(|content| !content.is_empty())
                        .into_iter()
                        .for_each(|content| self.add(None, kind(content)));
                }
            }
            // The day of reading is not the day of writing.
            "today" => {}
            "hspace" => {
                self.input.star();
                let is_wide = mathlift_notation::ems(&self.input.name()).is_none_or(|width| width >= 1.0);
                self.flow.text.leave_room(if is_wide { mathlift_document::import::WIDE } else { 0 });
            }
            "footnote" | "thanks" | "footnotetext" => self.footnote(name),
            "textsuperscript" | "textsubscript" => {
                let level = if name == "textsubscript" { Level::Lowered } else { Level::Raised };
                let argument = self.input.argument();
                self.styled(Style { level, ..self.style }, argument);
            }
            "footnotemark" => {
                let number =
                    self.input.option().map(|number| typed(&number)).unwrap_or_else(|| self.numbering.step("footnote"));
                self.flow.text.push(Inline::NoteMark { target: None, mark: Word::new(number.replace(' ', "")) });
            }
            "href" => {
                let (address, words) = (self.input.name(), self.input.argument());
                let words = self.line_of(words);
                self.flow.text.extend(words);
                self.print(&format!(" ({})", address.replace('\\', "")));
            }
            "newtheorem" => self.declare_theorem(),
            "caption" => {
                let is_numbered = !self.input.star();
                self.input.option();
                let (argument, word) = (self.input.argument(), if self.float == "table" { "Table" } else { "Figure" });
                let number = if is_numbered { self.numbering.step(self.float) } else { String::new() };
                let id = self.numbering.begin(word, &number);
                let label = if is_numbered { format!("{word} {number}: ") } else { String::new() };
                let caption = [Inline::words(&label), self.line_of(argument)].concat();
                if let Some((earlier, id)) = self.caption.replace((caption, id)) {
                    self.add(Some(id), BlockKind::Paragraph { continues: false, content: earlier });
                }
            }
            "graphicspath" => self
                .picture_folders
                .extend(self.input.name().split(['{', '}']).filter(|folder| !folder.is_empty()).map(String::from)),
            "includegraphics" => self.picture(),
            "multicolumn" | "multirow" => self.spanning_cell(name),
            _ => return false,
        }
        true
    }

    fn footnote(&mut self, name: &str) {
        let number = match self.input.option() {
            Some(number) => typed(&number),
            None if name == "footnotetext" => self.numbering.shown("footnote"),
            None => self.numbering.step("footnote"),
        };
        let (outer, argument) = (self.numbering.current.clone(), self.input.argument());
        let id = self.numbering.begin("Footnote", &number);
        if name != "footnotetext" {
            self.flow
                .text
                .push(Inline::NoteMark { target: Some(id.clone()), mark: Word::new(number.replace(' ', "")) });
        }
        let mut blocks = self.blocks_of(argument);
        if self.flow.depth >= import::DEEPEST_BLOCK {
            blocks = vec![BlockKind::Paragraph { continues: false, content: import::flattened(blocks) }.into()];
        }
        let own_label =
            blocks.first_mut().filter(|_| name == "footnotetext").and_then(|first| take_raised(&mut first.kind));
        blocks.retain(|block| !matches!(&block.kind, BlockKind::Paragraph { content, .. } if content.is_empty()));
        let note = Item { id: None, label: own_label.unwrap_or_else(|| Inline::words(&number)), blocks };
        self.flow.notes.push(Block::new(Some(id), BlockKind::Footnote(note)));
        self.numbering.current = outer;
    }

    fn declare_theorem(&mut self) {
        let (is_numbered, name) = (!self.input.star(), self.input.name());
        let (shared, word) = (self.input.option().map(|counter| typed(&counter)), self.input.argument());
        let word = plain_text(&self.outside_preamble(|reader| reader.line_of(word)));
        if let Some(within) = self.input.option() {
            self.count_within(&[(&name, &typed(&within))]);
        }
        let kind = match Keyword::of(&word).map(|keyword| keyword.topic) {
            Some(Topic::Statement(kind)) => kind,
            _ => StatementKind::Remark,
        };
        let shared =
            shared.map(|shared| self.theorems.get(&shared).and_then(|other| other.counter.clone()).unwrap_or(shared));
        self.theorems
            .insert(name.clone(), Theorem { word, kind, counter: is_numbered.then(|| shared.unwrap_or(name)) });
    }

    fn outside_preamble<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        let was_preamble = std::mem::take(&mut self.is_preamble);
        let result = read(self);
        self.is_preamble = was_preamble;
        result
    }

    fn picture(&mut self) {
        self.input.star();
        let options = typed(&self.input.option().unwrap_or_default());
        let words =
            options.split_once("alt={").and_then(|(_, rest)| rest.split_once('}')).map_or("", |(words, _)| words);
        let name = self.expanded_name();
        let paths = self
            .picture_folders
            .iter()
            .flat_map(|folder| ["", ".png", ".jpg", ".jpeg", ".pdf"].map(|ending| format!("{folder}{name}{ending}")));
        let bytes = paths
            .map(|path| self.file(&path))
            .reduce(|first, other| first.or_else(|fault| other.or(Err(fault))))
            .unwrap_or(Err(import::ABSENT));
        self.follows_picture = true;
        self.add(None, import::figure(&format!("{name} on {}", self.place()), bytes, words));
    }

    pub(super) fn target(&self, label: &str) -> Option<Target> {
        self.looks_ahead.set(true);
        self.known.get(label.trim()).or(self.numbering.labels.get(label.trim())).cloned()
    }

    fn reference(&mut self, name: &str) -> bool {
        match name {
            "label" => {
                self.input.option();
                self.numbering.labels.insert(self.input.name(), self.numbering.current.clone());
            }
            "hyperref" => {
                let (label, words) = (typed(&self.input.option().unwrap_or_default()), self.input.argument());
                let (target, content) = (self.target(&label).unwrap_or_default().id, self.line_of(words));
                self.flow.text.push(Inline::Link { target, content });
            }
            "ref" | "eqref" | "autoref" | "cref" | "Cref" | "vref" => {
                self.input.star();
                for (at, label) in self.input.name().split(',').enumerate() {
                    self.print(if at > 0 { ", " } else { "" });
                    let Some(Target { id, number, word }) = self.target(label) else {
                        self.miss(&format!("the label {label} on {} is not defined", self.place()));
                        continue;
                    };
                    let text = match name {
                        "eqref" => format!("({number})"),
                        "autoref" | "cref" | "Cref" => format!("{word} {number}"),
                        _ => number,
                    };
                    self.flow.text.push(Inline::Link { target: id, content: Inline::words(text.trim()) });
                }
            }
            _ => return false,
        }
        true
    }

    fn counter_command(&mut self, name: &str) -> bool {
        let schemes = [("arabic", '1'), ("alph", 'a'), ("Alph", 'A'), ("roman", 'i'), ("Roman", 'I')];
        match name {
            "setcounter" | "addtocounter" => {
                let (counter, value) = (self.input.name(), self.input.name().parse::<i32>().unwrap_or(0));
                let counter = self.numbering.counter(&counter);
                counter.value = i64::from(value) + if name == "setcounter" { 0 } else { counter.value };
            }
            "stepcounter" | "refstepcounter" => {
                let counter = self.input.name();
                let number = self.numbering.step(&counter);
                self.numbering.current.number = number;
            }
            "newcounter" => {
                let counter = self.input.name();
                self.input.option();
                self.numbering.counter(&counter);
            }
            "numberwithin" | "counterwithin" | "counterwithout" => {
                let (inner, outer) = (self.input.name(), self.input.name());
                self.numbering.counter(&inner).within = (name != "counterwithout").then_some(outer);
            }
            "appendix" => {
                let top = if self.numbering.counter("section").within.is_some() { "chapter" } else { "section" };
                let counter = self.numbering.counter(top);
                (counter.value, counter.scheme) = (0, 'A');
            }
            _ if let Some(counter) = name.strip_prefix("the").filter(|counter| self.numbering.has(counter)) => {
                self.print(&self.numbering.shown(counter))
            }
            _ if let Some((_, scheme)) = schemes.into_iter().find(|(known, _)| *known == name) => {
                let counter = self.input.name();
                let value = self.numbering.counter(&counter).value;
                self.print(&counted(value, scheme));
            }
            _ => return false,
        }
        true
    }
}
