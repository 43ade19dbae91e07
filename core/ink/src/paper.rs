//! Takes the paper out of a photograph, with its tint and the shadows on it.

use mathlift_scan::{Plane, without_tint};

/// What is broader than a thirtieth of the image is no stroke, unless it is this dark.
const DARKEST_SHADOW: u8 = 175;

/// Paper becomes about 0, and faint ink stays faint.
pub fn without_paper(image: Plane) -> Plane {
    let mut image = dark_on_light(image);
    let reach = (image.width.max(image.height) / 60).max(12);
    // An opening follows the sharp edge of a shadow, which the average tone of the surroundings would not.
    let shade = spread(spread(image.clone(), reach, u8::min), reach, u8::max);
    let gently = without_tint(image.clone());
    for ((ink, &shade), &gently) in image.pixels.iter_mut().zip(&shade.pixels).zip(&gently.pixels) {
        *ink = if shade > DARKEST_SHADOW {
            gently
        } else {
            (u16::from(*ink - shade) * 255 / u16::from(255 - shade)) as u8
        };
    }
    // The opening lies under the grain, and so leaves some tone.
    without_tint(image)
}

/// Turns chalk on a board, or a screen in dark mode, into ink on paper.
fn dark_on_light(mut image: Plane) -> Plane {
    let mut tones: Vec<u8> = image.pixels.iter().copied().step_by(1 + image.pixels.len() / 50_000).collect();
    tones.sort_unstable();
    let [lightest, usual, darkest] = [1, 500, 999].map(|share| i32::from(tones[tones.len() * share / 1000]));
    if usual > 150 && usual - lightest > 2 * (darkest - usual) {
        image.pixels.iter_mut().for_each(|ink| *ink = 255 - *ink);
    }
    image
}

/// Each pixel becomes the `pick` of those within `reach` of it, across and down. The reach doubles at each pass.
fn spread(mut image: Plane, reach: usize, pick: impl Fn(u8, u8) -> u8) -> Plane {
    let shifted = |line: &mut [u8], before: &[u8], step: usize| {
        let step = step.min(line.len());
        line.iter_mut().zip(&before[step..]).for_each(|(own, &other)| *own = pick(*own, other));
        line[step..].iter_mut().zip(before).for_each(|(own, &other)| *own = pick(*own, other));
    };
    let mut reached = 0;
    while reached < reach {
        let step = (reached + 1).min(reach - reached);
        let before = image.pixels.clone();
        image
            .pixels
            .chunks_mut(image.width)
            .zip(before.chunks(image.width))
            .for_each(|(row, before)| shifted(row, before, step));
        let before = image.pixels.clone();
        shifted(&mut image.pixels, &before, step * image.width);
        reached += step;
    }
    image
}
