//! What a question is worth.

use std::sync::LazyLock;

use regex::Regex;

use crate::text::pattern;

static MARKS: LazyLock<Regex> = LazyLock::new(|| {
    let (count, unit) = (r"\d{1,3}([.,]\d|½)?", r"(marks?|points?|pts?\.?|credits?|punkte?|be|puntos?)");
    let total = r"(total|maximum|max\.?)(for(this)?question\d*)?(marks?)?(is|=|:)?";
    pattern(&format!(r"^([(\[]{total}{count}{unit}?[)\]]|[(\[]{count}{unit}(each)?[)\]]\.?|({total})?{count}marks?)$"))
});

/// Whether all of `text` gives marks in words, as "(3 marks)" and "[Total: 5]" do.
pub fn names_marks(text: &str) -> bool {
    text.len() < 48 && MARKS.is_match(&text.replace(' ', "").to_lowercase())
}

#[cfg(test)]
mod tests {
    use super::names_marks;

    #[test]
    fn marks_are_told_from_other_numbers() {
        for marks in ["(3 marks)", "[1 mark]", "(Total for Question 4 is 5 marks)", "[Total: 7]", "(6 pts)", "2 marks"]
        {
            assert!(names_marks(marks), "{marks}");
        }
        for other in ["(3)", "3 points", "(3 points on a line)", "Total 12"] {
            assert!(!names_marks(other), "{other}");
        }
    }
}
