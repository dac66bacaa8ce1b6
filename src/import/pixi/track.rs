//! Values over a particle's life, as straight lines between keys.

use glam::DVec4;

use crate::import::message::say;
use crate::import::tidy::round;
use crate::import::tree::Field;

const MAX_KEYS: usize = 64;

/// How many straight pieces stand for an eased track.
const EASED_PIECES: usize = 24;

/// Equal lengths of life, each remapped by a quadratic Bézier.
#[derive(Clone, Default)]
pub struct Ease(Vec<[f64; 3]>);

impl Ease {
    pub fn read(field: Field) -> Self {
        Self(field.items().map(|piece| ["s", "cp", "e"].map(|key| piece.get(key).number())).collect())
    }

    fn at(&self, time: f64) -> f64 {
        let Some(last) = self.0.len().checked_sub(1) else { return time };
        let place = time * self.0.len() as f64;
        let index = (place as usize).min(last);
        let ([start, control, end], t) = (self.0[index], place - index as f64);
        start + t * (2.0 * (1.0 - t) * (control - start) + t * (end - start))
    }
}

/// Keys are in order of time, and two at one time make a jump. A number fills all four channels.
#[derive(Clone)]
pub struct Track(pub Vec<(f64, DVec4)>);

impl Track {
    pub fn constant(value: DVec4) -> Self {
        Self(vec![(0.0, value)])
    }

    pub fn of_numbers(field: Field, ease: &Ease) -> Self {
        Self::read(field, ease, |value| DVec4::splat(value.number_or(1.0)))
    }

    pub fn of_colors(field: Field, ease: &Ease) -> Self {
        Self::read(field, ease, color)
    }

    /// From one value, `{start, end}` or `{list}`.
    fn read(field: Field, ease: &Ease, value: fn(Field) -> DVec4) -> Self {
        let key = |key: Field| (key.get("time").number(), value(key.get("value")));
        let mut keys: Vec<_> = field.get("list").items().take(MAX_KEYS).map(key).collect();
        if !field.is_map() {
            return Self::constant(value(field));
        } else if keys.is_empty() {
            keys = vec![(0.0, value(field.get("start"))), (1.0, value(field.any(&["end", "start"])))];
        }
        keys.sort_by(|a, b| a.0.total_cmp(&b.0));
        if field.get("isStepped").flag() {
            let steps = keys.windows(2).flat_map(|pair| [(pair[1].0, pair[0].1), pair[1]]);
            keys = std::iter::once(keys[0]).chain(steps).collect();
        }
        let (track, own_ease) = (Self(keys), Ease::read(field.get("ease")));
        if ease.0.is_empty() && own_ease.0.is_empty() {
            return track;
        }
        let times = (0..=EASED_PIECES).map(|piece| piece as f64 / EASED_PIECES as f64);
        Self(times.map(|time| (time, track.around(own_ease.at(ease.at(time)))[1])).collect())
    }

    /// The values just before and just after `time`.
    fn around(&self, time: f64) -> [DVec4; 2] {
        [self.0.partition_point(|key| key.0 < time), self.0.partition_point(|key| key.0 <= time)].map(|next| {
            let (left, right) = (self.0[next.saturating_sub(1)], self.0[next.min(self.0.len() - 1)]);
            if left.0 < right.0 { left.1.lerp(right.1, (time - left.0) / (right.0 - left.0)) } else { left.1 }
        })
    }

    /// These colours with the alpha of another track.
    pub fn with_alpha(&self, alpha: &Self) -> Self {
        let mut times: Vec<_> = self.0.iter().chain(&alpha.0).map(|key| key.0).collect();
        times.sort_by(f64::total_cmp);
        times.dedup();
        let sides = |time| [0, 1].map(|side| (time, self.around(time)[side].with_w(alpha.around(time)[side].x)));
        Self(times.into_iter().flat_map(sides).collect())
    }

    pub fn is_constant(&self) -> bool {
        self.0.iter().all(|key| key.1 == self.0[0].1)
    }

    /// The number farthest from zero.
    pub fn peak(&self) -> f64 {
        self.0.iter().map(|key| key.1.x).fold(0.0, |peak, x| if x.abs() > peak.abs() { x } else { peak })
    }

    /// The numbers as shares of their peak.
    pub fn shares(&self) -> impl Iterator<Item = (f64, f64)> {
        let peak = self.peak();
        self.0.iter().map(move |key| (key.0, if peak == 0.0 { 1.0 } else { key.1.x / peak }))
    }

    /// The numbers as a formula of `life`.
    pub fn formula(&self) -> String {
        let mut formula = round(self.0[0].1.x).to_string();
        for pair in self.0.windows(2).filter(|pair| pair[0].1 != pair[1].1) {
            let (from, span, rise) = (round(pair[0].0), round(pair[1].0 - pair[0].0), round(pair[1].1.x - pair[0].1.x));
            formula += &match (from, span) {
                (0.0, 1.0) => format!(" + {rise} * life"),
                (_, 0.0) => format!(" + (life >= {from} ? {rise} : 0)"),
                _ => format!(" + {rise} * clamp((life - {from}) / {span}, 0, 1)"),
            };
        }
        formula.replace("+ -", "- ")
    }
}

/// Hex digits, bare or after `#` or `0x`. Eight of them start with an alpha, which pixi ignores.
fn color(field: Field) -> DVec4 {
    let text = field.text();
    let digits = text.trim_start_matches('#').trim_start_matches("0x").trim_start_matches("0X");
    let digits = match digits.len() {
        0 => "ffffff".to_owned(),
        3 => digits.chars().flat_map(|digit| [digit; 2]).collect(),
        _ => digits.to_owned(),
    };
    let hex = u32::from_str_radix(&digits, 16).ok().filter(|_| matches!(digits.len(), 6 | 8));
    let [_, r, g, b] = hex.map_or([255; 4], u32::to_be_bytes).map(|byte| f64::from(byte) / 255.0);
    if hex.is_none() {
        field.reject(|line, key, value| say!(NotAColor, line, key, value));
    }
    DVec4::new(r, g, b, 1.0)
}
