use crate::support::Desk;

#[test]
fn completions_and_manual_pages_are_made() {
    let desk = Desk::new();
    desk.write(
        "complete.sh",
        desk.mathlift("completions bash").said
            + "COMP_WORDS=(mathlift rev); COMP_CWORD=1; _mathlift mathlift rev; echo $COMPREPLY",
    );
    assert_eq!(desk.tool("bash complete.sh"), "review\n");
    assert_eq!(desk.mathlift("manual man").status, 0);
    assert!(desk.text("man/mathlift-batch.1").contains(r"\-\-shard"));
}
