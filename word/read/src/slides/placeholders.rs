//! What the shapes of a slide inherit from its layout, and that from its master: their places and their bullets.

use mathlift_package::office::OfficeNode;
use roxmltree::Node;

use crate::drawing::shape::Placing;
use crate::drawing::shapes::placing;
use crate::drawing::text::{Bullets, bullets};
use crate::parts::Part;

pub struct Placeholder {
    pub kind: String,
    index: u32,
}

impl Placeholder {
    pub fn of(shape: Node) -> Option<Placeholder> {
        let own = shape.elements().find(|child| child.name().starts_with("nv"))?.at(&["nvPr", "ph"])?;
        Some(Placeholder { kind: own.get("type").unwrap_or("obj").to_string(), index: own.number("idx").unwrap_or(0) })
    }

    /// A master has only these few kinds.
    fn family(&self) -> &str {
        match self.kind.as_str() {
            "title" | "ctrTitle" => "title",
            furniture @ ("dt" | "ftr" | "sldNum") => furniture,
            _ => "body",
        }
    }
}

struct Pattern {
    placeholder: Placeholder,
    placing: Option<Placing>,
    bullets: Bullets,
}

#[derive(Default)]
pub struct Layout {
    patterns: Vec<Pattern>,
    /// The master's, for text that is no title.
    body_bullets: Bullets,
    pub opens_section: bool,
    /// It or its master paints something that text may stand on.
    pub has_ground: bool,
}

impl Layout {
    pub fn of(slide: &Part) -> Layout {
        let Some(part) = slide.related("slideLayout") else { return Layout::default() };
        let master = part.related("slideMaster").and_then(|master| {
            master.with_root(|root| {
                let styled = Layout {
                    body_bullets: bullets(root.at(&["txStyles", "bodyStyle"]), &Bullets::default()),
                    ..Layout::default()
                };
                styled.under(root)
            })
        });
        part.with_root(|root| master.unwrap_or_default().under(root)).unwrap_or_default()
    }

    /// The layout that inherits from this one. What it lacks is still found here.
    fn under(self, root: Node) -> Layout {
        let pattern = |shape: Node| {
            let placeholder = Placeholder::of(shape)?;
            let inherited = self.patterns.iter().find(|own| own.placeholder.family() == placeholder.family());
            let usual = inherited.map_or_else(|| self.usual_bullets(&placeholder), |own| own.bullets.clone());
            let placing = placing(shape).or(inherited.and_then(|own| own.placing));
            Some(Pattern { placeholder, placing, bullets: bullets(shape.at(&["txBody", "lstStyle"]), &usual) })
        };
        let mut patterns: Vec<Pattern> =
            root.at(&["cSld", "spTree"]).into_iter().flat_map(|tree| tree.elements()).filter_map(pattern).collect();
        patterns.extend(self.patterns);
        let has_ground = self.has_ground || !super::white::is_bare(root);
        Layout {
            patterns,
            body_bullets: self.body_bullets,
            has_ground,
            opens_section: root.get("type") == Some("secHead"),
        }
    }

    fn pattern(&self, wanted: &Placeholder) -> Option<&Pattern> {
        let mut family = self.patterns.iter().filter(|own| own.placeholder.family() == wanted.family());
        family.clone().find(|own| own.placeholder.index == wanted.index).or_else(|| family.next())
    }

    fn usual_bullets(&self, placeholder: &Placeholder) -> Bullets {
        if placeholder.family() == "body" { self.body_bullets.clone() } else { Bullets::default() }
    }

    pub fn placing(&self, placeholder: &Placeholder) -> Option<Placing> {
        self.pattern(placeholder)?.placing
    }

    pub fn bullets(&self, placeholder: &Placeholder) -> Bullets {
        self.pattern(placeholder).map_or_else(|| self.usual_bullets(placeholder), |own| own.bullets.clone())
    }
}
