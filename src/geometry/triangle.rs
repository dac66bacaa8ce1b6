//! Queries against one triangle. They work in `f64`, where rounding is far smaller than the gap
//! that counts as contact, so nothing slips between two triangles that share an edge.

use glam::{DVec3, Vec3};

/// A gap this small is contact.
const CONTACT: f64 = 1e-7;
/// A grazing sweep quarters its gap on each step; any other converges in a few.
const MAX_STEPS: u32 = 32;

/// Where a sweep first touches a surface.
#[derive(Clone, Copy)]
pub struct Hit {
    /// How far along the sweep, from 0 to 1.
    pub fraction: f32,
    /// Faces the side that the sweep came from.
    pub normal: Vec3,
    /// How far the sphere overlapped the surface when it set out.
    pub depth: f32,
}

pub struct Triangle {
    corners: [DVec3; 3],
    normal: DVec3,
}

impl Triangle {
    #[inline(never)]
    pub fn new([a, b, c]: &[Vec3; 3]) -> Triangle {
        let [a, b, c] = [a.as_dvec3(), b.as_dvec3(), c.as_dvec3()];
        Triangle { corners: [a, b, c], normal: (b - a).cross(c - a).normalize_or_zero() }
    }

    pub fn has_area(&self) -> bool {
        self.normal != DVec3::ZERO
    }

    /// Newton's method on the distance to the triangle. That distance is convex along a line, so
    /// no step passes the contact, and once it stops falling it never falls again.
    pub fn sweep(&self, from: Vec3, to: Vec3, radius: f32) -> Option<Hit> {
        let (from, to, radius) = (from.as_dvec3(), to.as_dvec3(), f64::from(radius));
        let height = self.height_of(from);
        let side = height.signum();
        let (start, end) = (height * side, self.height_of(to) * side);
        // A sphere that slides along the plane must not catch on the edges that lie in it.
        let lowest = if end < start { end - CONTACT } else { start + CONTACT };
        if lowest > radius {
            return None;
        }
        let motion = to - from;
        let mut fraction = 0.0;
        for _ in 0..MAX_STEPS {
            let offset = self.offset_to(from + motion * fraction);
            let distance = offset.length();
            // A point on the surface has no offset to take a direction from.
            let outward = if distance > 2.0 * CONTACT {
                offset / distance
            } else if height == 0.0 {
                return None;
            } else {
                self.normal * side
            };
            let (gap, closing) = (distance - radius, -outward.dot(motion));
            if closing <= 0.0 || gap > closing * (1.0 - fraction) + CONTACT {
                return None;
            }
            if gap <= CONTACT {
                let fraction = if fraction < 1.0 { fraction as f32 } else { 1.0 };
                return Some(Hit { fraction, normal: outward.as_vec3(), depth: -gap.min(0.0) as f32 });
            }
            fraction += gap / closing;
        }
        None
    }

    pub fn is_within(&self, radius: f32, point: Vec3) -> bool {
        self.offset_to(point.as_dvec3()).length() <= f64::from(radius)
    }

    /// Whether a ray straight up from `point` meets the triangle. A ray through an edge or a
    /// corner meets exactly one of the triangles that share it.
    pub fn is_above(&self, point: Vec3) -> bool {
        let point = point.as_dvec3();
        let mut covers = false;
        for (a, b) in self.edges() {
            // Both triangles of an edge must take its ends in the same order.
            let (a, b) = if a.z < b.z { (a - point, b - point) } else { (b - point, a - point) };
            covers ^= a.z <= 0.0 && b.z > 0.0 && a.x * b.z > a.z * b.x;
        }
        covers && self.height_of(point) * self.normal.y < 0.0
    }

    fn edges(&self) -> impl Iterator<Item = (DVec3, DVec3)> {
        (0..3).map(|corner| (self.corners[corner], self.corners[(corner + 1) % 3]))
    }

    fn height_of(&self, point: DVec3) -> f64 {
        self.normal.dot(point - self.corners[0])
    }

    /// From the nearest point of the triangle to `point`.
    #[inline(never)]
    fn offset_to(&self, point: DVec3) -> DVec3 {
        let mut nearest = None;
        for (a, b) in self.edges() {
            let (edge, offset) = (b - a, point - a);
            if edge.cross(offset).dot(self.normal) < 0.0 {
                let along = (offset.dot(edge) / edge.length_squared()).clamp(0.0, 1.0);
                let offset = offset - edge * along;
                if nearest.is_none_or(|best: DVec3| offset.length_squared() < best.length_squared()) {
                    nearest = Some(offset);
                }
            }
        }
        nearest.unwrap_or(self.normal * self.height_of(point))
    }
}
