use super::element::{Element, Loaded, length, position};
use super::load_inlines::{Loader, image};
use crate::{Axis, Description, Figure, Scene, SceneLabel, Series, Shape, Tick};

impl Loader {
    pub fn figure(&self, element: Element) -> Loaded<Figure> {
        let [caption, lettering, description, scene, picture] =
            element.only(["caption", "lettering", "description", "scene", "image"])?;
        let described = |words: Element| -> Loaded<_> {
            Ok(Description { content: self.inlines(words)?, is_generated: words.flag("generated")? })
        };
        Ok(Figure {
            image: image(picture.ok_or_else(|| element.fault("<figure> needs an <image>"))?)?,
            place: self.place(element)?,
            caption: self.part(caption)?,
            lettering: self.part(lettering)?,
            description: description.map(described).transpose()?,
            scene: scene.map(|scene| self.scene(scene).map(Box::new)).transpose()?,
        })
    }

    fn scene(&self, element: Element) -> Loaded<Scene> {
        let shapes = element.named("shape").count();
        let mut scene = Scene::default();
        for part in element.children()? {
            match part.name() {
                "shape" => scene.shapes.push(shape(part)?),
                "label" => scene.labels.push(SceneLabel {
                    content: self.inlines(part)?,
                    shape: part.optional_with("shape", |text| position(text, shapes))?,
                }),
                "axis" => scene.axes.push(self.axis(part)?),
                _ => scene.series.push(self.series(part.expect("series")?)?),
            }
        }
        Ok(scene)
    }

    fn axis(&self, element: Element) -> Loaded<Axis> {
        let tick = |tick: Element| {
            Ok(Tick {
                position: tick.expect("tick")?.required_with("position", length)?,
                value: tick.required_with("value", |text| text.parse().ok().filter(|value: &f64| value.is_finite()))?,
            })
        };
        let ([title], ticks) = element.parts(["label"])?;
        Ok(Axis {
            direction: element.choice("direction")?,
            title: self.part(title)?,
            is_logarithmic: element.flag("logarithmic")?,
            ticks: ticks.into_iter().map(tick).collect::<Loaded<_>>()?,
        })
    }

    fn series(&self, element: Element) -> Loaded<Series> {
        let value = |value: Element| Ok([value.expect("value")?.required("x")?, value.required("y")?]);
        let ([name], values) = element.parts(["label"])?;
        Ok(Series { name: self.part(name)?, values: values.into_iter().map(value).collect::<Loaded<_>>()? })
    }
}

fn shape(element: Element) -> Loaded<Shape> {
    let point = |text: &str| text.split_whitespace().map(length).collect::<Option<Vec<_>>>()?.try_into().ok();
    Ok(Shape {
        kind: element.choice("kind")?,
        points: element.optional_with("points", |text| text.split(',').map(point).collect())?.unwrap_or_default(),
        is_filled: element.flag("filled")?,
        is_dashed: element.flag("dashed")?,
    })
}
