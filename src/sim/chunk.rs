//! A chunk: the columns of up to [`LANES`](crate::simd::LANES) particles, side by side in memory.

use super::scratch::Colors;
use crate::effect::emission::Moment;
use crate::effect::renderer::TrailMode;
use crate::effect::system::System;
use crate::simd::{Column, Vectors};

/// Columns that every particle has. [`Layout`] places the rest after them.
const COMMON_COLUMNS: usize = 22;

#[derive(Default)]
pub struct Chunk {
    pub columns: Vec<Column>,
}

impl Chunk {
    /// Gives `None` when memory has run out.
    pub fn new(width: usize) -> Option<Self> {
        let mut columns = Vec::new();
        columns.try_reserve_exact(width).ok()?;
        columns.resize_with(width, Column::default);
        Some(Self { columns })
    }

    /// As integer bits.
    pub fn id(&self) -> &Column {
        &self.columns[0]
    }

    /// In ticks, which add up exactly where sixtieths of a second would not.
    pub fn age(&self) -> &Column {
        &self.columns[1]
    }

    /// In ticks.
    pub fn lifetime(&self) -> &Column {
        &self.columns[2]
    }

    /// In the system's simulation space, as are all its vectors.
    pub fn position(&self) -> &Vectors {
        self.vectors(3)
    }

    /// The position a tick ago, or at birth.
    pub fn previous(&self) -> &Vectors {
        self.vectors(6)
    }

    /// The velocity that persists. See [`Layout::drift`] for the rest.
    pub fn velocity(&self) -> &Vectors {
        self.vectors(9)
    }

    /// The start size. What modules do to it is worked out for each frame.
    pub fn size(&self) -> &Vectors {
        self.vectors(12)
    }

    /// In degrees.
    pub fn rotation(&self) -> &Vectors {
        self.vectors(15)
    }

    /// The start colour.
    pub fn color(&self) -> &Colors {
        self.several(18)
    }

    pub fn vectors(&self, first: usize) -> &Vectors {
        Vectors::of(self.several(first))
    }

    pub fn several<const N: usize>(&self, first: usize) -> &[Column; N] {
        self.columns[first..].first_chunk().expect("a column of the layout")
    }
}

/// Where a system keeps the columns that only some modules need.
#[derive(Default)]
pub struct Layout {
    /// What each of those columns is for, so that a live edit can carry them over.
    purposes: Vec<Purpose>,
    /// Velocity that modules build anew on each tick, and that adds to the persistent one.
    pub drift: Option<usize>,
    /// The emitter's velocity at birth.
    pub inherited: Option<usize>,
    /// The index, plus one, of the collider that a particle is stuck to.
    pub anchor: Option<usize>,
    /// Whether a particle was inside a trigger.
    pub inside: Option<usize>,
    /// The index, plus one, of a particle's trail.
    pub trail: Option<usize>,
    /// The id of the particle that emitted this one.
    pub parent: Option<usize>,
    /// For each birth sub-emitter: a clock, and the fractions owed over time and distance.
    pub sub_emitters: Vec<Option<usize>>,
    pub variables: usize,
}

#[derive(PartialEq)]
struct Purpose {
    kind: Kind,
    part: usize,
    name: String,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Drift,
    Inherited,
    Anchor,
    Inside,
    Trail,
    Parent,
    SubEmitter,
    Variable,
}

impl Layout {
    pub fn new(system: &System, system_names: &[String]) -> Self {
        let mut purposes = Vec::new();
        let mut add = |is_needed: bool, kind, parts, name: &str| {
            let first = COMMON_COLUMNS + purposes.len();
            is_needed.then(|| {
                purposes.extend((0..parts).map(|part| Purpose { kind, part, name: name.into() }));
                first
            })
        };
        let inherits = system.inherit_velocity.is_on();
        let drifts = inherits || system.velocity_over_lifetime.is_on() || system.noise.is_on();
        let trail_mode = system.trails.get().map(|trails| trails.mode);
        let mut layout = Self {
            drift: add(drifts, Kind::Drift, 3, ""),
            inherited: add(inherits, Kind::Inherited, 3, ""),
            anchor: add(system.collision.get().is_some_and(|it| it.stick), Kind::Anchor, 1, ""),
            inside: add(system.triggers.is_on(), Kind::Inside, 1, ""),
            trail: add(trail_mode == Some(TrailMode::Particles), Kind::Trail, 1, ""),
            parent: add(trail_mode == Some(TrailMode::Ribbon), Kind::Parent, 1, ""),
            ..Self::default()
        };
        for link in system.sub_emitters.iter() {
            let target = link.system.map_or("", |target| &system_names[target.0]);
            let follows = link.enabled && link.on == Moment::Birth;
            layout.sub_emitters.push(add(follows, Kind::SubEmitter, 3, target));
        }
        layout.variables = add(true, Kind::Variable, 0, "").unwrap_or_default();
        for name in &system.script.0.variables {
            add(true, Kind::Variable, 1, name);
        }
        Self { purposes, ..layout }
    }

    pub fn width(&self) -> usize {
        COMMON_COLUMNS + self.purposes.len()
    }

    /// For each column, the one that served its purpose in `old`. `None` if nothing moved.
    pub fn sources(&self, old: &Layout) -> Option<Vec<Option<usize>>> {
        let source = |purpose| old.purposes.iter().position(|other| other == purpose);
        let extras = self.purposes.iter().map(|purpose| Some(COMMON_COLUMNS + source(purpose)?));
        (self.purposes != old.purposes)
            .then(|| (0..COMMON_COLUMNS).map(Some).chain(extras).collect())
    }
}
