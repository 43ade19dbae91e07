use super::names::Named;
use super::tags::{Tags, flag, given, list};
use crate::{Figure, Scene};

impl Tags {
    pub(super) fn figure(&mut self, figure: &Figure) {
        self.part("caption", &figure.caption);
        self.part("lettering", &figure.lettering);
        if let Some(description) = &figure.description {
            let generated = flag("generated", description.is_generated);
            self.element("description", &[generated], |out| out.typed(&description.content));
        }
        if let Some(scene) = &figure.scene {
            self.element("scene", &[], |out| out.scene(scene));
        }
        self.image(&figure.image);
    }

    fn scene(&mut self, scene: &Scene) {
        for shape in &scene.shapes {
            let attributes = [
                given("kind", shape.kind.name()),
                list("points", shape.points.iter().map(|[x, y]| format!("{x} {y}")), ", "),
                flag("filled", shape.is_filled),
                flag("dashed", shape.is_dashed),
            ];
            self.line("shape", &attributes, |_| {});
        }
        for label in &scene.labels {
            let shape = ("shape", label.shape.map(|shape| (shape + 1).to_string()));
            self.line("label", &[shape], |out| out.inlines(&label.content));
        }
        for axis in &scene.axes {
            let attributes = [given("direction", axis.direction.name()), flag("logarithmic", axis.is_logarithmic)];
            self.line("axis", &attributes, |out| {
                out.part("label", &axis.title);
                for tick in &axis.ticks {
                    out.element("tick", &[given("position", tick.position), given("value", tick.value)], |_| {});
                }
            });
        }
        for series in &scene.series {
            self.line("series", &[], |out| {
                out.part("label", &series.name);
                series.values.iter().for_each(|[x, y]| out.element("value", &[given("x", x), given("y", y)], |_| {}));
            });
        }
    }
}
