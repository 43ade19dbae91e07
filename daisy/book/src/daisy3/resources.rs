//! The resource file: what a player calls the things that can be skipped or escaped from.

use super::{Daisy3, SKIPPABLE, prologue};

impl Daisy3<'_> {
    pub fn resources(&self) -> String {
        let terms = self.book.terms;
        let set = |id: String, select: String, term: &str| {
            let label = self.term_label(term);
            format!(
                "<nodeSet id=\"{id}\" select=\"{select}\"><resource xml:lang=\"{}\">{label}</resource></nodeSet>\n",
                terms.language
            )
        };
        let escapable = [("math", terms.formula), ("table", terms.table), ("list", terms.list), ("note", terms.note)]
            .map(|(class, term)| set(format!("escape_{class}"), format!("//seq[@class='{class}']"), term));
        let skippable =
            SKIPPABLE.iter().zip([terms.page, terms.note, terms.note_mark]).map(|((id, structure), term)| {
                set(format!("skip_{id}"), format!("//smilCustomTest[@bookStruct='{structure}']"), term)
            });
        format!(
            "{}<resources xmlns=\"http://www.daisy.org/z3986/2005/resource/\" version=\"2005-1\">\n\
             <scope nsuri=\"http://www.w3.org/2001/SMIL20/\">\n{}</scope>\n\
             <scope nsuri=\"http://www.daisy.org/z3986/2005/ncx/\">\n{}</scope>\n</resources>\n",
            prologue("resources", "resource", "2005-1"),
            escapable.concat(),
            skippable.collect::<String>(),
        )
    }
}
