//! The structure tree as PDF objects.

use std::collections::HashMap;

use lopdf::{Dictionary, Object, ObjectId, dictionary};
use mathlift_notation::MATHML_NAMESPACE;

use super::tree::{Element, Kid, Parent, ROOT, Tree};
use crate::book::Book;
use crate::objects::{deflated, name_tree, rect_array, text};
use crate::result::Result;
use crate::settings::Profile;

const PDF_2_NAMESPACE: &str = "http://iso.org/pdf2/ssn";
/// Roles that PDF 2.0 keeps only in the older, default namespace.
const OLDER_ROLES: [&str; 2] = ["Code", "Reference"];

impl Tree {
    pub fn save(&self, book: &mut Book) -> Result<()> {
        let root_id = book.pdf.new_object_id();
        let mut root = dictionary! { "Type" => "StructTreeRoot", "K" => self.reference(ROOT) };
        let mut namespaces = None;
        if book.profile == Profile::Ua2 {
            let mut declare = |name| book.put(dictionary! { "Type" => "Namespace", "NS" => text(name) });
            let (standard, mathml) = (declare(PDF_2_NAMESPACE)?, declare(MATHML_NAMESPACE)?);
            root.set("Namespaces", vec![standard.into(), mathml.into()]);
            namespaces = Some((standard, mathml));
        }

        let files = self.attach_mathml(book)?;
        let mut named = Vec::new();
        for (id, element) in self.elements.iter().enumerate() {
            let mut entries = self.entries(element, book);
            entries.set("P", if id == ROOT { root_id.into() } else { self.reference(element.parent) });
            if let Some(markup) = &element.mathml {
                entries.set("AF", vec![files[&**markup].into()]);
            }
            match namespaces {
                Some((_, mathml)) if element.is_mathml => {
                    entries.set("NS", mathml);
                    if let Ok(attributes) = entries.get_mut(b"A").and_then(Object::as_dict_mut) {
                        attributes.extend(&dictionary! { "O" => "NSO", "NS" => mathml });
                    }
                }
                Some((standard, _)) if !OLDER_ROLES.contains(&&*element.role) => entries.set("NS", standard),
                _ => {}
            }
            named.extend(entries.get(b"ID").and_then(Object::as_str).map(|name| (name.to_vec(), self.reference(id))));
            book.file.put(self.reference(id).as_reference()?, &entries.into())?;
        }

        if !named.is_empty() {
            root.set("IDTree", book.put(name_tree(named))?);
        }
        root.set("ParentTree", self.save_parents(book)?);
        root.set("ParentTreeNextKey", self.parents.len() as i64);
        book.file.put(root_id, &root.into())?;
        book.catalog.set("StructTreeRoot", root_id);
        book.catalog.set("MarkInfo", dictionary! { "Marked" => true });
        Ok(())
    }

    fn entries(&self, element: &Element, book: &Book) -> Dictionary {
        let mut entries = dictionary! { "Type" => "StructElem", "S" => &*element.role };
        entries.extend(&element.entries);
        let own_page = element.kids.iter().find_map(|kid| match kid {
            Kid::Run(run) => Some(self.runs[*run].page),
            _ => None,
        });
        if let Some(page) = own_page {
            entries.set("Pg", book.sheets[page].id);
        }
        let kids: Vec<Object> = element.kids.iter().flat_map(|kid| self.kid(kid, own_page, book)).collect();
        if !kids.is_empty() {
            entries.set("K", kids);
        }
        if let Some((page, rect)) = element.start.filter(|(_, rect)| element.role == "Figure" && rect.area() > 0.0) {
            let extent = rect_array(book.sheets[page].own_rect(rect));
            entries.set("A", dictionary! { "O" => "Layout", "Placement" => "Block", "BBox" => extent });
        }
        if book.profile == Profile::Ua2 && !element.references.is_empty() {
            entries.set("Ref", element.references.iter().map(|&other| self.reference(other)).collect::<Vec<_>>());
        }
        entries
    }

    fn kid(&self, kid: &Kid, own_page: Option<usize>, book: &Book) -> Vec<Object> {
        let run = match *kid {
            Kid::Element(element) => return vec![self.reference(element)],
            Kid::Annotation { page, id } => {
                return vec![dictionary! { "Type" => "OBJR", "Obj" => id, "Pg" => book.sheets[page].id }.into()];
            }
            Kid::Run(run) => &self.runs[run],
        };
        let mark = |&(form, mark): &(Option<ObjectId>, usize)| {
            let mut reference =
                dictionary! { "Type" => "MCR", "Pg" => book.sheets[run.page].id, "MCID" => mark as i64 };
            match form {
                None if own_page == Some(run.page) => return Object::Integer(mark as i64),
                None => {}
                Some(form) => reference.set("Stm", form),
            }
            reference.into()
        };
        run.marks.iter().map(mark).collect()
    }

    /// One file for each different formula.
    fn attach_mathml(&self, book: &mut Book) -> Result<HashMap<&str, ObjectId>> {
        let modified = jiff::Timestamp::try_from(book.modified).unwrap_or_default().strftime("D:%Y%m%d%H%M%SZ");
        let parameters = book.put(dictionary! { "ModDate" => text(&modified.to_string()) })?;
        let mut files = HashMap::new();
        for markup in self.elements.iter().filter_map(|element| element.mathml.as_deref()) {
            if !files.contains_key(markup) {
                let entries = dictionary! { "Subtype" => "application/mathml+xml", "Params" => parameters };
                let stream = book.put(deflated(entries, markup))?;
                let name = text(&format!("formula-{}.mml", files.len() + 1));
                let file = dictionary! {
                    "Type" => "Filespec",
                    "AFRelationship" => "Supplement",
                    "F" => name.clone(),
                    "UF" => name,
                    "EF" => dictionary! { "F" => stream },
                };
                files.insert(markup, book.put(file)?);
            }
        }
        Ok(files)
    }

    fn save_parents(&self, book: &mut Book) -> Result<ObjectId> {
        let mut numbers = Vec::new();
        for (key, parent) in self.parents.iter().enumerate() {
            let value = match parent {
                Parent::Annotation(element) => self.reference(*element),
                Parent::Stream(owners) => {
                    book.put(owners.iter().map(|&owner| self.reference(owner)).collect::<Vec<_>>())?.into()
                }
            };
            numbers.extend([Object::Integer(key as i64), value]);
        }
        book.put(dictionary! { "Nums" => numbers })
    }
}
