//! The numbers inside an InkML trace.

use std::sync::LazyLock;

use regex::Regex;

/// A value may say how it is given, and needs no blank before it where it cannot be misread.
static VALUE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"^\s*[!'"]?\s*(?:[-+]?\s*(?:#[0-9A-Fa-f]+|(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)|[TF*?])"#)
        .expect("the pattern is valid")
});

#[derive(Clone, Copy)]
pub struct Axis {
    /// Its place among a point's values.
    pub at: usize,
    pub factor: f64,
}

/// A channel's value, its first difference and its second.
#[derive(Clone, Copy, Default)]
struct Channel {
    motion: [f64; 3],
    /// Which of those the trace gives, until it says otherwise.
    order: usize,
}

impl Channel {
    fn advance(&mut self, text: &str) -> Option<f64> {
        self.order = ['!', '\'', '"'].iter().position(|&sign| text.starts_with(sign)).unwrap_or(self.order);
        let text = text.trim_start_matches(['!', '\'', '"']).trim_start();
        let (sign, digits) =
            (if text.starts_with('-') { -1.0 } else { 1.0 }, text.trim_start_matches(['-', '+']).trim_start());
        let given = match digits.strip_prefix('#') {
            Some(hexadecimal) => sign * i64::from_str_radix(hexadecimal, 16).ok()? as f64,
            None if digits == "*" => self.motion[self.order],
            None => sign * digits.parse::<f64>().ok()?,
        };
        let [place, speed, _] = self.motion;
        let next = [given, place + given, place + speed + given][self.order];
        self.motion = [next, next - place, next - place - speed];
        Some(next)
    }
}

/// Values after X and Y are not looked at, since files often declare more or fewer than they have.
pub fn points(data: &str, axes: [Axis; 2]) -> Result<Vec<[f64; 2]>, String> {
    let mut channels = [Channel::default(); 2];
    let mut point = |text: &str| {
        let (mut rest, mut point) = (text, [0.0; 2]);
        for at in 0..=axes[0].at.max(axes[1].at) {
            let value;
            (value, rest) = rest.split_at(VALUE.find(rest)?.end());
            for axis in (0..2).filter(|&axis| axes[axis].at == at) {
                point[axis] = channels[axis].advance(value.trim_start())? * axes[axis].factor;
            }
        }
        (rest.trim().is_empty() || rest.starts_with(char::is_whitespace) || VALUE.is_match(rest)).then_some(point)
    };
    let texts = data.split(',').filter(|text| !text.trim().is_empty());
    (1..)
        .zip(texts)
        .map(|(number, text)| point(text).ok_or(format!("point {number} lacks a number for X or Y")))
        .collect()
}
