//! What the tags of a page say.

use crate::support::{TestPage, text};

#[test]
fn blocks_come_in_the_order_of_their_tags() {
    let marked = |number: u8, y: f32| format!("/P <</MCID {number}>> BDC {} EMC\n", text('R', 100.0, y, "Word"));
    let content = marked(0, 100.0) + &marked(1, 200.0) + &marked(2, 88.0);
    let children = r"<</S /H1 /K 1>> <</S /Body /K [0 <</S /Span /K 2>>]>> <</S /Figure /Alt (A \204 B)>>";
    let catalogue = format!("/StructTreeRoot <</RoleMap <</Body /P>> /K <</S /Document /Pg 3 0 R /K [{children}]>>>>");
    let given = TestPage { content: &content, catalogue: &catalogue, ..TestPage::default() }.read().given;
    let blocks: Vec<_> = given.blocks.iter().map(|block| (block.role.as_str(), block.rect.bottom.round())).collect();
    assert_eq!(blocks, [("H1", 100.0), ("P", 212.0)]);
    assert_eq!(given.descriptions, ["A — B"]);
}
