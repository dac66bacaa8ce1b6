//! The colliders and force fields that a file's particles meet. Only those in use come over.

use std::collections::HashMap;

use glam::DVec3;
use serde_json::{Value, json};

use super::curves;
use super::hierarchy::{Component, Hierarchy};
use super::library::Library;
use super::scene::class;
use super::space::Basis;
use crate::import::message::{Report, say};
use crate::import::tidy::round;
use crate::import::tree::Field;
use crate::import::values::{self, Names, merge};

const SOLIDS: [u32; 4] = [class::BOX_COLLIDER, class::SPHERE_COLLIDER, class::CAPSULE_COLLIDER, class::MESH_COLLIDER];

/// Every particle is tested against every collider, and a whole level would stall it.
const MAX_COLLIDERS: usize = 64;
const MAX_FIELDS: usize = 64;

/// How far below an emitter at ground level the stand-in floor lies, in metres.
const FLOOR_DROP: f64 = 2.0;

pub struct Surroundings<'a> {
    hierarchy: &'a Hierarchy<'a>,
    is_scene: bool,
    /// The colliders that block particles.
    solids: Vec<Component<'a>>,
    taken: Names,
    known: HashMap<i64, String>,
    floor: Option<(String, f64)>,
    pub colliders: Vec<Value>,
    pub fields: Option<Vec<Value>>,
}

impl<'a> Surroundings<'a> {
    pub fn new(hierarchy: &'a Hierarchy<'a>, is_scene: bool) -> Self {
        let blocks = |&solid: &Component<'a>| {
            hierarchy.is_active(solid)
                && solid.settings.get("m_Enabled").flag_or(true)
                && !solid.settings.get("m_IsTrigger").flag()
        };
        let (solids, taken, known) =
            (hierarchy.components(&SOLIDS).filter(blocks).collect(), Names::default(), HashMap::new());
        Self { hierarchy, is_scene, solids, taken, known, floor: None, colliders: Vec::new(), fields: None }
    }

    /// The names of the planes that these transforms stand for.
    pub fn planes(&mut self, references: &[Field], emitter: Component, library: &mut Library) -> Vec<String> {
        let transforms = references.iter().filter_map(|&reference| self.hierarchy.follow(reference));
        let names = self.add_all(transforms.collect(), library);
        if names.is_empty() { vec![self.floor(emitter, library.report())] } else { names }
    }

    pub fn volumes(&mut self, references: &[Field], library: &mut Library) -> Vec<String> {
        let volumes = references.iter().filter_map(|&reference| self.hierarchy.follow(reference));
        self.add_all(volumes.filter(|volume| SOLIDS.contains(&volume.class)).collect(), library)
    }

    /// The names of the file's colliders on these layers. A prefab has left its world behind.
    pub fn world(&mut self, layers: Field, emitter: Component, library: &mut Library) -> Vec<String> {
        let mask = layers.get("m_Bits").number_or(-1.0) as i64;
        let is_met =
            |solid: &Component| mask >> (self.hierarchy.game_object(*solid).get("m_Layer").integer() & 31) & 1 != 0;
        let mut names = self.add_all(self.solids.iter().copied().filter(is_met).collect(), library);
        if names.is_empty() || !self.is_scene {
            names.push(self.floor(emitter, library.report()));
        }
        names
    }

    fn floor(&mut self, emitter: Component, report: &Report) -> String {
        let (name, height) = self.floor.get_or_insert_with(|| {
            let above = self.hierarchy.pose(emitter).place(DVec3::ZERO).y;
            let (name, height) = (self.taken.claim("floor", ""), if above > 0.1 { 0.0 } else { above - FLOOR_DROP });
            self.colliders.push(json!({ "name": name, "position": [0, height, 0] }));
            (name, height)
        });
        report.add(say!(StandInFloor, round(*height)));
        name.clone()
    }

    fn add_all(&mut self, components: Vec<Component<'a>>, library: &mut Library) -> Vec<String> {
        let (mut names, report) = (Vec::new(), library.report());
        for &component in &components {
            if !self.known.contains_key(&component.id) {
                if self.known.len() == MAX_COLLIDERS {
                    report.add(say!(Truncated, "colliders", components.len(), MAX_COLLIDERS));
                    break;
                }
                let name = self.taken.claim(self.hierarchy.game_object(component).get("m_Name").text(), "collider");
                let mut collider = self.collider(component, library);
                collider["name"] = name.clone().into();
                self.colliders.push(collider);
                self.known.insert(component.id, name);
            }
            names.push(self.known[&component.id].clone());
        }
        names
    }

    fn collider(&self, component: Component, library: &mut Library) -> Value {
        let (settings, pose) = (component.settings, self.hierarchy.pose(component));
        let (scale, radius) = (pose.scale.abs(), settings.get("m_Radius").number_or(0.5));
        let turned = |rotation| values::euler(Basis::Mirrored.rotation(rotation, Basis::Mirrored));
        let mut collider = json!({
            "position": values::vector(pose.place(settings.get("m_Center").vec3())),
            "rotation": turned(pose.rotation),
            "isTrigger": settings.get("m_IsTrigger").flag(),
        });
        let form = match component.class {
            class::BOX_COLLIDER => {
                json!({ "type": "box", "size": values::size(settings.get("m_Size").vec3_or(1.0).abs() * scale) })
            }
            class::SPHERE_COLLIDER => {
                json!({ "type": "sphere", "radius": radius * scale.max_element() })
            }
            class::CAPSULE_COLLIDER => {
                let axis = (settings.get("m_Direction").number_or(1.0) as usize).min(2);
                // Our capsule is half as wide as it is tall.
                let width = 4.0 * radius * scale[(axis + 1) % 3].max(scale[(axis + 2) % 3]);
                let height = (settings.get("m_Height").number_or(2.0) * scale[axis]).max(width / 2.0);
                let rotation = pose.rotation * glam::DQuat::from_rotation_arc(DVec3::Y, DVec3::AXES[axis]);
                json!({ "type": "mesh", "mesh": "capsule", "size": [width, height, width], "rotation": turned(rotation) })
            }
            class::MESH_COLLIDER => {
                let mesh = library.mesh(settings.get("m_Mesh"), Basis::Mirrored, "cube");
                json!({ "type": "mesh", "mesh": mesh.name, "size": values::size(mesh.scale * scale) })
            }
            _ => json!({ "normal": values::vector(pose.aim(DVec3::Y)), "rotation": null }),
        };
        merge(&mut collider, form);
        collider
    }

    /// Brings over the file's wind zones and force fields, the first time that a system asks.
    pub fn add_fields(&mut self, report: &Report) {
        let hierarchy = self.hierarchy;
        let fields = self.fields.get_or_insert_with(|| {
            let sources = hierarchy.components(&[class::WIND_ZONE, class::FORCE_FIELD]);
            let sources = sources.filter(|&source| hierarchy.is_active(source)).take(MAX_FIELDS);
            sources.flat_map(|source| fields_of(source, hierarchy, report)).collect()
        });
        report.add(if fields.is_empty() {
            say!(LeftOut, "External Forces: Wind Zone, Force Field")
        } else {
            say!(Approximated, "External Forces")
        });
    }
}

fn fields_of(source: Component, hierarchy: &Hierarchy, report: &Report) -> Vec<Value> {
    let (settings, pose) = (source.settings.get("m_Parameters").or(source.settings), hierarchy.pose(source));
    let (position, wind) = (values::vector(pose.place(DVec3::ZERO)), settings.get("m_WindMain").number());
    if source.class == class::WIND_ZONE {
        let (radius, gusts) = (settings.get("m_Radius").number(), settings.get("m_WindPulseMagnitude").number());
        return vec![match settings.get("m_Mode").flag() {
            true => {
                json!({ "type": "attractor", "position": position, "strength": -wind, "range": radius, "falloff": "linear" })
            }
            false => {
                json!({ "direction": values::vector(pose.aim(DVec3::Z)), "strength": wind, "gusts": gusts })
            }
        }];
    }
    let range = settings.get("m_EndRange").number_or(1.0) * pose.scale.abs().max_element();
    let push = pose.aim(DVec3::from_array(
        ["X", "Y", "Z"].map(|axis| settings.get(&format!("m_DirectionCurve{axis}")).get("scalar").number()),
    ));
    let strength = |key, sign| curves::number(settings.get(key), sign, report);
    let mut fields = vec![
        json!({ "direction": values::vector(push.normalize_or_zero()), "strength": push.length() }),
        json!({ "type": "attractor", "strength": strength("m_GravityCurve", 1.0) }),
        json!({ "type": "vortex", "axis": values::vector(pose.aim(DVec3::Y)), "strength": strength("m_RotationSpeedCurve", -1.0) }),
        json!({ "type": "drag", "strength": strength("m_DragCurve", 1.0) }),
    ];
    fields.retain(|field| !curves::is_zero(&field["strength"]));
    fields.iter_mut().for_each(|field| merge(field, json!({ "position": position, "range": range })));
    fields
}
