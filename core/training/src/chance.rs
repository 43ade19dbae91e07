//! Seeded random choices.

use fastrand::Rng;

pub trait Chance {
    fn chance(&mut self, probability: f32) -> bool;
    fn between(&mut self, low: f32, high: f32) -> f32;
    /// Close to a normal distribution around zero.
    fn around_zero(&mut self, deviation: f32) -> f32;
    fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T;
    fn pick_character(&mut self, characters: &str) -> char;
}

impl Chance for Rng {
    fn chance(&mut self, probability: f32) -> bool {
        self.f32() < probability
    }

    fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.f32()
    }

    fn around_zero(&mut self, deviation: f32) -> f32 {
        (self.f32() + self.f32() + self.f32() - 1.5) * 2.0 * deviation
    }

    fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.usize(..items.len())]
    }

    fn pick_character(&mut self, characters: &str) -> char {
        *self.pick(&characters.chars().collect::<Vec<_>>())
    }
}
