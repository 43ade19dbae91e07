//! Sets entries as the standard styles do, in their order and under their labels.

use mathlift_labels::text::folded;

use super::database::Entry;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Style {
    /// Numbered in the order of the authors.
    #[default]
    Plain,
    /// Numbered in the order of the citations.
    Unsorted,
    /// Such as "Knu84".
    Alphabetic,
    AuthorYear,
}

impl Style {
    /// By BibTeX's name for it, or by the options of biblatex.
    pub fn named(name: &str) -> Style {
        let has = |words: &str| words.split(' ').any(|word| name.to_lowercase().contains(word));
        match () {
            () if has("alpha") => Style::Alphabetic,
            () if has("authoryear plainnat abbrvnat apa chicago harvard agsm") => Style::AuthorYear,
            () if has("unsrt ieee sorting=none elsarticle-num vancouver") => Style::Unsorted,
            () => Style::Plain,
        }
    }
}

/// At the separators that stand outside all braces.
fn parts<'a>(text: &'a str, separator: &str) -> Vec<&'a str> {
    let (mut parts, mut depth, mut start) = (Vec::new(), 0, 0);
    for (at, sign) in text.char_indices() {
        depth += i32::from(sign == '{') - i32::from(sign == '}');
        if depth == 0 && at >= start && text[at..].starts_with(separator) {
            parts.push(text[start..at].trim());
            start = at + separator.len();
        }
    }
    parts.push(text[start..].trim());
    parts
}

/// Each as it is printed, and its family name.
fn people(names: &str) -> Vec<(String, &str)> {
    let person = |name| match parts(name, ",")[..] {
        [family, junior, given] => (format!("{given} {family}, {junior}"), family),
        [family, .., given] => (format!("{given} {family}"), family),
        _ => (name.to_string(), parts(name, " ").pop().unwrap_or_default()),
    };
    parts(names, " and ").into_iter().map(person).collect()
}

fn listed(names: Vec<String>) -> String {
    match &names[..] {
        [others @ .., last] if last == "others" => format!("{} et~al.", others.join(", ")),
        [others @ .., _, last] => {
            format!("{}{} and {last}", names[..=others.len()].join(", "), if others.is_empty() { "" } else { "," })
        }
        _ => names.concat(),
    }
}

fn families(entry: &Entry) -> Vec<&str> {
    people(entry.field("author editor organization key title").unwrap_or(&entry.key))
        .into_iter()
        .map(|(_, family)| family)
        .collect()
}

fn year(entry: &Entry) -> &str {
    entry.field("year").or_else(|| entry.field("date")?.get(..4)).unwrap_or_default()
}

fn label(entry: &Entry, style: Style) -> Option<String> {
    let (families, year) = (families(entry), year(entry));
    let letters =
        |family: &str, count| family.chars().filter(|letter| letter.is_alphabetic()).take(count).collect::<String>();
    let short_year = year.get(2..).unwrap_or(year);
    Some(match (style, &families[..]) {
        (Style::Plain | Style::Unsorted, _) => return None,
        (Style::Alphabetic, [only]) => letters(only, 3) + short_year,
        (Style::Alphabetic, _) => {
            let named = families.len() - usize::from(families.last() == Some(&"others"));
            let count = if families.len() > 4 { 3 } else { named };
            let initials: String = families.iter().take(count).map(|family| letters(family, 1)).collect();
            format!("{initials}{}{short_year}", if families.len() > count { "+" } else { "" })
        }
        (Style::AuthorYear, [first, _, _, ..]) => format!("{first} et~al.({year})"),
        (Style::AuthorYear, _) => format!("{}({year})", families.join(" and ")),
    })
}

fn text(entry: &Entry) -> String {
    let with =
        |before: &str, names: &str, after: &str| entry.field(names).map(|value| format!("{before}{value}{after}"));
    let names = |field| Some(listed(people(entry.field(field)?).into_iter().map(|(name, _)| name).collect()));
    let is_whole = entry.field("journal journaltitle booktitle").is_none();
    let thesis =
        [("phdthesis", "PhD thesis"), ("mastersthesis", "Master's thesis"), ("techreport", "Technical report")];
    let details = [
        with("\\emph{", "journal journaltitle", "}"),
        with("In \\emph{", "booktitle", "}"),
        entry.field("author").and(names("editor")).map(|editors| format!("edited by {editors}")),
        thesis
            .iter()
            .find(|(kind, _)| *kind == entry.kind)
            .map(|(_, words)| entry.field("type").unwrap_or(words).to_string()),
        with("", "series", ""),
        with("volume ", "volume", ""),
        with("number ", "number", ""),
        with("chapter ", "chapter", ""),
        with("pages ", "pages", ""),
        with("", "howpublished", ""),
        with("", "publisher school institution organization", ""),
        with("", "address location", ""),
        with("", "edition", " edition"),
        with("", "year date", "").map(|year| with("", "month", " ").unwrap_or_default() + &year),
    ];
    let sentences = [
        names("author").or_else(|| Some(names("editor")? + ", editor")),
        if is_whole { with("\\emph{", "title", "}") } else { with("", "title", "") },
        Some(details.into_iter().flatten().collect::<Vec<_>>().join(", ")),
        with("", "note", ""),
    ];
    let address = with("\\url{", "url", "}").or_else(|| with("doi:\\url{", "doi", "}"));
    let closed = |sentence: String| if sentence.ends_with(['.', '?', '!']) { sentence + " " } else { sentence + ". " };
    let escaped = sentences.into_iter().flatten().map(|sentence| sentence.replace("\\%", "%").replace('%', "\\%"));
    escaped.chain(address).filter(|sentence| !sentence.is_empty()).map(closed).collect()
}

/// `entries` are in the order of their citations.
pub fn bibliography(mut entries: Vec<Entry>, style: Style) -> String {
    if style != Style::Unsorted {
        entries.sort_by_cached_key(|entry| {
            let label = label(entry, style).filter(|_| style == Style::Alphabetic).map(|label| label.to_lowercase());
            (
                label,
                families(entry).into_iter().map(folded).collect::<Vec<_>>(),
                year(entry).to_string(),
                entry.field("title").map(folded),
            )
        });
    }
    let labels: Vec<Option<String>> = entries.iter().map(|entry| label(entry, style)).collect();
    let mut items = String::new();
    let mut entries = entries.iter();
    for alike in labels.chunk_by(|one, next| one.is_some() && one == next) {
        for ((label, entry), letter) in alike.iter().zip(&mut entries).zip(('a'..='z').cycle()) {
            let option = label.as_ref().map(|label| {
                let (start, end) = label.split_at(label.trim_end_matches(')').len());
                format!("[{{{start}{}{end}}}]", if alike.len() > 1 { letter.to_string() } else { String::new() })
            });
            items += &format!("\\bibitem{}{{{}}} {}", option.unwrap_or_default(), entry.key, text(entry));
        }
    }
    format!("\\begin{{thebibliography}}{{}}{items}\\end{{thebibliography}}")
}
