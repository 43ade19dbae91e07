use crate::tag::Tag;
use crate::xml::Xml;

/// Whatever writes elements: an [`Xml`], or a writer that holds one.
pub trait Markup {
    fn xml(&mut self) -> &mut Xml;

    fn element(&mut self, tag: impl Into<Tag>, content: impl FnOnce(&mut Self)) {
        self.nested([tag], content);
    }

    /// Each element inside the one before it, and the content inside the last. With no tags, only the content.
    fn nested(&mut self, tags: impl IntoIterator<Item = impl Into<Tag>>, content: impl FnOnce(&mut Self)) {
        let mut depth = 0;
        for tag in tags {
            self.xml().open(tag);
            depth += 1;
        }
        content(self);
        (0..depth).for_each(|_| self.xml().close());
    }

    /// An element that holds only text.
    fn leaf(&mut self, tag: impl Into<Tag>, text: &str) {
        self.element(tag, |out| out.text(text));
    }

    /// An element that is a single tag. In HTML, only the void elements may be.
    fn empty(&mut self, tag: impl Into<Tag>) {
        self.xml().write_empty(tag.into());
    }

    fn text(&mut self, text: &str) {
        self.xml().write_text(text);
    }
}

impl Markup for Xml {
    fn xml(&mut self) -> &mut Xml {
        self
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_and_values_are_escaped() {
        let mut out = Xml::default();
        out.leaf(Tag::new("p").with("title", "\"a\"\n<b>"), "</p> & 'c'");
        out.literal_text("'d' < e");
        assert_eq!(
            out.finish(),
            "<p title=\"&quot;a&quot;&#10;&lt;b&gt;\">&lt;/p&gt; &amp; &apos;c&apos;</p>'d' &lt; e"
        );
    }

    #[test]
    fn flags_and_empty_elements_follow_the_syntax() {
        let written = [Xml::html(), Xml::default()].map(|mut out| {
            out.empty(Tag::new("img").flag("hidden").with("alt", "").with_if(false, "id", 1));
            out.finish()
        });
        assert_eq!(written, ["<img hidden alt=\"\">", "<img hidden=\"\" alt=\"\"/>"]);
    }

    #[test]
    fn a_document_is_closed_at_its_end() {
        let mut out = Xml::declared("UTF-8");
        out.open(Tag::block("a"));
        out.nested(["b", "c"], |out| out.leaf(Tag::new("d").collapsing(), ""));
        assert_eq!(out.finish(), "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<a>\n<b><c><d/></c></b></a>\n");
    }
}
