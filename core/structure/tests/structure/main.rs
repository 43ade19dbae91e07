mod exercises;
mod notation;
mod papers;
mod slides;
