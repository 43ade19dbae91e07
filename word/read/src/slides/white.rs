//! White text on a white slide, as answers are hidden. Wherever something may lie behind it, it counts as seen.

use mathlift_package::office::OfficeNode;
use roxmltree::Node;

/// `holder` is a fill, or a reference to one.
fn is_white(holder: Node) -> bool {
    holder.elements().next().is_some_and(|colour| {
        colour.elements().next().is_none() && matches!(colour.get("val"), Some("FFFFFF" | "ffffff" | "bg1" | "white"))
    })
}

/// Whether a slide, layout or master paints nothing but text and lines.
pub fn is_bare(root: Node) -> bool {
    root.descendants().all(|node| match node.name() {
        "pic" | "graphicFrame" | "blipFill" | "gradFill" | "pattFill" | "highlight" | "overrideClrMapping" => false,
        "fillRef" => node.get("idx") == Some("0"),
        "bgRef" => is_white(node),
        "solidFill" => {
            is_white(node) || !node.parent().is_some_and(|outer| ["spPr", "grpSpPr", "bgPr"].contains(&outer.name()))
        }
        "clrMap" => node.get("bg1") == Some("lt1"),
        _ => true,
    })
}

pub fn is_white_run(run: Node) -> bool {
    let is_plain =
        |own: &Node| own.child("ln").is_none() && own.child("effectLst").is_none_or(|all| !all.has_children());
    run.name() == "r"
        && run.children_named("rPr").filter(is_plain).filter_map(|own| own.child("solidFill")).any(is_white)
}
