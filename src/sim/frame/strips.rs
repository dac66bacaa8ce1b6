//! Turns trails and ribbons into strips of points.

use super::particles::TO_LOW_BITS;
use super::{Lens, Painter, Records, Workspace, coverage};
use crate::effect::renderer::{TextureMode, TrailMode, Trails};
use crate::packet::TRAIL_POINT_WORDS;
use crate::sim::birth::color_at;
use crate::sim::ledger::{Ledger, Problem};
use crate::sim::modules::trails::{self, Trail, TrailStore};
use crate::sim::system::{Site, SystemState};
use crate::simd::lanes_of;
use glam::{Affine3A, Vec3A, Vec4};

/// Steps in the table of width and colour along a trail.
const PROFILE_STEPS: usize = 64;

/// A point of a strip, before the width and colour over the trail apply.
#[derive(Clone, Copy)]
pub struct Knot {
    color: Vec4,
    position: Vec3A,
    width: f32,
}

/// At least as many words as [`paint`] writes.
pub fn words(site: Site, state: &SystemState) -> usize {
    site.settings.trails.get().map_or(0, |_| (state.trails.point_count + 2 * state.pool.len()) * TRAIL_POINT_WORDS)
}

/// Gives the number of points written.
pub fn paint(painter: &mut Painter, settings: &Trails, records: &mut Records, workspace: &mut Workspace) -> u32 {
    let first = records.used;
    let sampler = painter.site.sampler();
    let profile = std::array::from_fn(|step| {
        let sampler = sampler.at(step as f32 / PROFILE_STEPS as f32);
        (sampler.color(&settings.color_over_trail), sampler.number(&settings.width_over_trail))
    });
    let mut pen = Pen { profile, texture_mode: settings.texture_mode, lens: painter.lens, records, covered: 0.0 };
    match settings.mode {
        TrailMode::Particles => behind_particles(painter, settings, &mut pen, &mut workspace.strip),
        TrailMode::Ribbon => through_particles(painter, settings, &mut pen, workspace),
    }
    ((records.used - first) / TRAIL_POINT_WORDS) as u32
}

fn behind_particles(painter: &mut Painter, settings: &Trails, pen: &mut Pen, strip: &mut Vec<Knot>) {
    let (site, store, blend) = (painter.site, &painter.state.trails, painter.blend);
    let lag = (1.0 - blend) * site.emitter.step as f32;
    let (before, after) = (site.last_outward(), site.outward());
    let between = Affine3A {
        matrix3: before.matrix3 * (1.0 - blend) + after.matrix3 * blend,
        translation: before.translation.lerp(after.translation, blend),
    };
    let outward = (site.is_local() && !settings.world_space).then_some(&between);
    for trail in store.orphans() {
        let (color, width) = trail.last_look;
        strip.clear();
        add_points(store, trail, lag, outward, Knot { color, width, position: Vec3A::ZERO }, strip);
        pen.draw(strip, trail.travelled, painter.ledger);
    }
    painter.each_chunk(&mut |shown, ledger| {
        let batch = shown.batch;
        let Some(handles) = batch.extra(batch.emitter.layout.trail) else { return false };
        let (colors, widths) = trails::heads(batch, settings);
        store.warm(handles, batch.len, true);
        for lane in batch.lanes_where(|group| shown.is_born(group)) {
            let Some(trail) = store.get(handles.lane_bits(lane)) else { continue };
            let head = Knot {
                color: color_at(&colors, lane),
                position: shown.position.lane(lane).into(),
                width: widths.lane(lane),
            };
            strip.clear();
            strip.push(head);
            add_points(store, trail, lag, outward, head, strip);
            let lead = strip.get(1).map_or(0.0, |next| next.position.distance(head.position));
            pen.draw(strip, trail.travelled + lead, ledger);
        }
        true
    });
}

/// Adds a trail's points, and ends it exactly at their lifetime so that the tail glides.
fn add_points(
    store: &TrailStore,
    trail: &Trail,
    lag: f32,
    outward: Option<&Affine3A>,
    look: Knot,
    strip: &mut Vec<Knot>,
) {
    let (mut newer, mut newer_age) = (strip.last().map(|head| head.position), 0.0);
    for point in &trail.points {
        let (age, mut position) = (store.age_of(point) - lag, Vec3A::from(point.position));
        if let Some(outward) = outward {
            position = outward.transform_point3a(position);
        }
        if age > trail.lifetime {
            let Some(newer) = newer else { return };
            position = newer.lerp(position, (trail.lifetime - newer_age) / (age - newer_age));
        }
        // A segment with no length has no direction.
        if newer.is_none_or(|newer| newer.distance_squared(position) > 1e-10) {
            strip.push(Knot { position, ..look });
        }
        if age > trail.lifetime {
            return;
        }
        (newer, newer_age) = (Some(position), age);
    }
}

fn through_particles(painter: &mut Painter, settings: &Trails, pen: &mut Pen, workspace: &mut Workspace) {
    let Workspace { knots, keys, sorter, strip, .. } = workspace;
    knots.clear();
    keys.clear();
    painter.each_chunk(&mut |shown, _| {
        let batch = shown.batch;
        let (colors, widths) = trails::heads(batch, settings);
        let parents = batch.extra(batch.emitter.layout.parent).filter(|_| settings.split_sub_emitter_ribbons);
        for group in batch.groups() {
            for lane in lanes_of(shown.is_born(group)).map(|lane| 4 * group + lane).filter(|&lane| lane < batch.len) {
                let (parent, id) = (parents.map_or(0, |it| it.lane_bits(lane)), batch.chunk.id().lane_bits(lane));
                keys.push(parent.wrapping_mul(settings.ribbon_count).wrapping_add(id % settings.ribbon_count));
                knots.push(Knot {
                    color: color_at(&colors, lane),
                    position: shown.position.lane(lane).into(),
                    width: widths.lane(lane),
                });
            }
        }
        true
    });
    let emitter = painter.site.emitter;
    let origin = emitter.last_pose.position().lerp(emitter.pose.position(), painter.blend);
    for ribbon in sorter.sort(keys).chunk_by(|&a, &b| keys[a as usize] == keys[b as usize]) {
        let youngest_first = ribbon.iter().rev().map(|&index| knots[index as usize]);
        let root = youngest_first.clone().next().filter(|_| settings.attach_ribbons_to_transform);
        strip.clear();
        strip.extend(
            root.map(|youngest| Knot { position: origin.into(), ..youngest }).into_iter().chain(youngest_first),
        );
        pen.draw(strip, f32::NAN, painter.ledger);
    }
}

struct Pen<'a> {
    /// Colour and width from head to tail.
    profile: [(Vec4, f32); PROFILE_STEPS + 1],
    texture_mode: TextureMode,
    lens: &'a Lens,
    records: &'a mut Records,
    /// Area not yet charged to the budget.
    covered: f32,
}

impl Pen<'_> {
    /// `travelled` is how far the head has come, or NaN to count from the tail.
    fn draw(&mut self, strip: &[Knot], travelled: f32, ledger: &mut Ledger) {
        let [head, .., _] = strip else { return };
        let out = &mut self.records.spare().as_chunks_mut::<TRAIL_POINT_WORDS>().0[..strip.len()];
        let (mut length, mut last) = (0.0, head.position);
        for (knot, record) in strip.iter().zip(&mut *out) {
            (length, last) = (length + knot.position.distance(last), knot.position);
            record[5] = length.to_bits();
        }
        let (per_length, segments) = (1.0 / length.max(1e-12), (strip.len() - 1) as f32);
        let travelled = if travelled.is_nan() { length } else { travelled };
        let middle = &strip[strip.len() / 2];
        let width = middle.width * self.profile[PROFILE_STEPS / 2].1;
        self.covered += segments * coverage::of_segment(middle.position.into(), width, length / segments, self.lens);
        let units = coverage::units(self.covered, self.lens);
        self.covered = if units > 0 { 0.0 } else { self.covered };
        if !ledger.affords(Problem::Area, units) {
            return;
        }

        for (index, (knot, record)) in strip.iter().zip(&mut *out).enumerate() {
            let distance = f32::from_bits(record[5]);
            let place = distance * per_length * PROFILE_STEPS as f32;
            let step = ((place.floor() + TO_LOW_BITS).to_bits() as usize % 256).min(PROFILE_STEPS - 1);
            let ((from_color, from_width), (to_color, to_width)) = (self.profile[step], self.profile[step + 1]);
            let within = place - step as f32;
            let width = knot.width * (from_width + (to_width - from_width) * within);
            let along = match self.texture_mode {
                TextureMode::Stretch => distance * per_length,
                TextureMode::Tile => distance,
                TextureMode::DistributePerSegment => index as f32 / segments,
                TextureMode::RepeatPerSegment => index as f32,
                TextureMode::Static => distance + 1.0 - (travelled - travelled.floor()),
            };
            let [x, y, z] = bytemuck::cast(knot.position.to_array());
            let color = bytes(knot.color * (from_color + (to_color - from_color) * within));
            *record = [x, y, z, color, width.abs().to_bits(), along.to_bits()];
        }
        out[strip.len() - 1][4] |= 1 << 31;
        self.records.used += strip.len() * TRAIL_POINT_WORDS;
    }
}

fn bytes(color: Vec4) -> u32 {
    let parts = super::particles::byte(color.to_array().into()).to_array();
    parts[0] | parts[1] << 8 | parts[2] << 16 | parts[3] << 24
}
