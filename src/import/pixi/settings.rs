//! One model for both of pixi's layouts. Pixels and degrees, with Y down.

use glam::{DVec2, DVec4};

use super::track::{Ease, Track};
use crate::import::message::say;
use crate::import::tree::Field;
use crate::import::{Job, flat, text};

pub type Range = [f64; 2];

/// A track that each particle multiplies by its own draw from `factor`.
pub struct Scaled {
    pub track: Track,
    pub factor: Range,
}

pub enum Movement<'a> {
    Straight(Scaled),
    Accelerated {
        speed: Range,
        acceleration: DVec2,
        limit: f64,
        turns: bool,
    },
    /// `path` gives the sideways offset after running a distance `x`.
    Path {
        speed: Scaled,
        path: &'a str,
    },
}

pub enum Spawn {
    Point,
    Rectangle { corner: DVec2, size: DVec2 },
    Ring { center: DVec2, radius: Range, aims_outward: bool },
    Burst { start: f64, spacing: f64, distance: f64 },
    Chains(Vec<Vec<DVec2>>),
}

pub struct Clip<'a> {
    pub frames: Vec<&'a str>,
    /// Zero or less spreads the frames over the lifetime.
    pub fps: f64,
    pub loops: bool,
}

pub enum Art<'a> {
    Random(Vec<&'a str>),
    Ordered(Vec<&'a str>),
    Animated(Vec<Clip<'a>>),
}

pub struct Settings<'a> {
    pub alpha: Track,
    pub color: Track,
    pub scale: Scaled,
    pub movement: Movement<'a>,
    /// Both the way a particle leaves and the way its sprite points.
    pub heading: Range,
    pub spin: Range,
    pub spin_acceleration: f64,
    /// Overrules the heading for the sprite.
    pub upright_at: Option<f64>,
    pub blend: &'a str,
    pub spawn: Spawn,
    pub art: Art<'a>,
}

pub fn range(field: Field, keys: [&str; 2], default: f64) -> Range {
    let low = if field.is_map() { field.get(keys[0]) } else { field }.number_or(default);
    [low, field.get(keys[1]).number_or(low)]
}

fn between(factor: Range) -> Scaled {
    Scaled { track: Track::constant(DVec4::ONE), factor }
}

fn scaled(track: Field, least: Field, ease: &Ease) -> Scaled {
    let least = Some(least.number()).filter(|&least| least != 0.0).unwrap_or(1.0);
    Scaled { track: Track::of_numbers(track, ease), factor: [least, 1.0] }
}

fn rectangle(field: Field) -> Spawn {
    let size = DVec2::new(field.any(&["w", "width"]).number(), field.any(&["h", "height"]).number());
    Spawn::Rectangle { corner: field.vec2(), size }
}

fn chains(field: Field) -> Spawn {
    let chain = |points: Field| points.items().map(Field::vec2).collect();
    let is_nested = field.items().any(Field::is_list);
    Spawn::Chains(if is_nested { field.items().map(chain).collect() } else { vec![chain(field)] })
}

fn clip(field: Field) -> Clip {
    let frames = field.get("textures").items().flat_map(|frame| {
        let count = frame.get("count").number_or(1.0).min(256.0) as usize;
        std::iter::repeat_n(frame.get("texture").or(frame).text(), count)
    });
    let framerate = field.get("framerate");
    let fps = if framerate.text() == "matchLife" { -1.0 } else { framerate.number_or(60.0) };
    Clip { frames: frames.take(1024).collect(), fps, loops: field.get("loop").flag() }
}

impl<'a> Settings<'a> {
    pub fn read(file: Field<'a>, job: &Job<'a>) -> Self {
        let ease = file.get("ease");
        job.report.add_if(ease.exists() && !ease.is_list() && !ease.text().is_empty(), say!(LeftOut, "ease"));
        let (ease, behaviors) = (Ease::read(ease), file.get("behaviors"));
        // With none of the old keys, reading them gives the defaults of both layouts.
        let mut settings = Self::read_old(if behaviors.exists() { job.reader.nothing() } else { file }, &ease, job);
        let mut unknown = Vec::from_iter(Some(behaviors.text()).filter(|code| !code.is_empty()));
        for behavior in behaviors.items() {
            let (kind, config) = (behavior.get("type").text(), behavior.get("config"));
            match settings.add_behavior(kind, config, &ease) {
                Some(()) => unknown.extend(config.unread_keys()),
                // Code such as `...shared` has no type, and is named by its own text.
                None => unknown.push(behavior.get("type").or(behavior).text()),
            }
        }
        flat::report_unknown(unknown.into_iter(), job);
        settings
    }

    fn read_old(file: Field<'a>, ease: &Ease, job: &Job) -> Self {
        let optional = |key: &str, least: &str, absent: f64| match file.get(key) {
            track if track.exists() => scaled(track, file.get(least).or(track.get(least)), ease),
            _ => between([absent; 2]),
        };
        let speed = optional("speed", "minimumSpeedMultiplier", 0.0);
        let (acceleration, limit) = (file.get("acceleration").vec2(), file.get("maxSpeed").number());
        let is_upright = file.get("noRotation").flag();
        let movement = match file.get("extraData").get("path").text() {
            "" if acceleration == DVec2::ZERO => Movement::Straight(speed),
            "" => {
                let speed = speed.factor.map(|factor| factor * speed.track.0[0].1.x);
                Movement::Accelerated { speed, acceleration, limit, turns: !is_upright }
            }
            path => Movement::Path { speed, path },
        };
        let (circle, area, polygon) = (file.get("spawnCircle"), file.get("spawnRect"), file.get("spawnPolygon"));
        let (start, spacing) = (file.get("angleStart").number(), file.get("particleSpacing").number());
        let ring = |inner: f64, aims_outward| Spawn::Ring {
            center: circle.vec2(),
            radius: [inner, circle.get("r").number()],
            aims_outward,
        };
        let spawn = match &*file.get("spawnType").text().to_ascii_lowercase() {
            "rect" => rectangle(area),
            "circle" => ring(0.0, false),
            "ring" => ring(circle.get("minR").number(), true),
            "burst" => Spawn::Burst { start, spacing, distance: 0.0 },
            "polygonalchain" => chains(polygon),
            other => {
                job.report.add_if(!matches!(other, "" | "point"), say!(Replaced, text::excerpt(other), "point"));
                Spawn::Point
            }
        };
        let heading = range(file.get("startRotation"), ["min", "max"], 0.0);
        Self {
            alpha: Track::of_numbers(file.get("alpha"), ease),
            color: Track::of_colors(file.get("color"), ease),
            scale: optional("scale", "minimumScaleMultiplier", 1.0),
            movement,
            heading,
            spin: range(file.get("rotationSpeed"), ["min", "max"], 0.0),
            spin_acceleration: file.get("rotationAcceleration").number(),
            upright_at: is_upright.then_some(0.0),
            blend: file.get("blendMode").text(),
            spawn,
            art: if file.get("orderedArt").flag() { Art::Ordered(Vec::new()) } else { Art::Random(Vec::new()) },
        }
    }

    /// `None` if the behaviour is not one of pixi's own.
    fn add_behavior(&mut self, kind: &str, config: Field<'a>, ease: &Ease) -> Option<()> {
        let speed = || scaled(config.get("speed"), config.get("minMult"), ease);
        let textures = || config.get("textures").items().map(Field::text).collect();
        match &*kind.to_ascii_lowercase() {
            "alpha" | "alphastatic" => self.alpha = Track::of_numbers(config.get("alpha"), ease),
            "color" | "colorstatic" => self.color = Track::of_colors(config.get("color"), ease),
            "scale" => self.scale = scaled(config.get("scale"), config.get("minMult"), ease),
            "scalestatic" => self.scale = between(range(config, ["min", "max"], 1.0)),
            "movespeed" => self.movement = Movement::Straight(speed()),
            "movespeedstatic" => self.movement = Movement::Straight(between(range(config, ["min", "max"], 0.0))),
            "movepath" => self.movement = Movement::Path { speed: speed(), path: config.get("path").text() },
            "moveacceleration" => {
                self.movement = Movement::Accelerated {
                    speed: range(config, ["minStart", "maxStart"], 0.0),
                    acceleration: config.get("accel").vec2(),
                    limit: config.get("maxSpeed").number(),
                    turns: config.get("rotate").flag(),
                }
            }
            "rotation" => {
                self.heading = range(config, ["minStart", "maxStart"], 0.0);
                self.spin = range(config, ["minSpeed", "maxSpeed"], 0.0);
                self.spin_acceleration = config.get("accel").number();
            }
            "rotationstatic" => self.heading = range(config, ["min", "max"], 0.0),
            "norotation" => self.upright_at = Some(config.get("rotation").number()),
            "blendmode" => self.blend = config.get("blendMode").text(),
            "spawnpoint" => {}
            "spawnburst" => {
                let [start, spacing, distance] = ["start", "spacing", "distance"].map(|key| config.get(key).number());
                self.spawn = Spawn::Burst { start, spacing, distance };
            }
            "spawnshape" => {
                let data = config.get("data");
                self.spawn = match &*config.get("type").text().to_ascii_lowercase() {
                    "rect" => rectangle(data),
                    "polygonalchain" => chains(data),
                    "torus" | "circle" => Spawn::Ring {
                        center: data.vec2(),
                        radius: [data.get("innerRadius").number(), data.get("radius").number()],
                        aims_outward: data.get("affectRotation").flag(),
                    },
                    _ => return None,
                }
            }
            "texturesingle" => self.art = Art::Random(vec![config.get("texture").text()]),
            "texturerandom" => self.art = Art::Random(textures()),
            "textureordered" => self.art = Art::Ordered(textures()),
            "animatedsingle" => self.art = Art::Animated(vec![clip(config.get("anim"))]),
            "animatedrandom" => self.art = Art::Animated(config.get("anims").items().take(16).map(clip).collect()),
            _ => return None,
        }
        Some(())
    }
}
