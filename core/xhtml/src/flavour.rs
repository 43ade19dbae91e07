pub const EPUB_NAMESPACE: &str = "http://www.idpf.org/2007/ops";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flavour {
    /// HTML 5, for browsers.
    Html,
    /// HTML 5 as XML, with EPUB's vocabulary. eBraille has it too.
    Epub,
    /// XHTML 1.0, for DAISY 2.02. DTBook borrows its inline elements and its tables.
    Xhtml1,
}
