// Lights and simple shapes, in white for the particle's colour to tint.

@fragment
fn square() -> @location(0) vec4f {
    return vec4f(1.0);
}

@fragment
fn disc(tile: Tile) -> @location(0) vec4f {
    return vec4f(fade(0.97, 1.0, length(tile.p)));
}

@fragment
fn glow(tile: Tile) -> @location(0) vec4f {
    let r = length(tile.p);
    return vec4f((0.6 * bell(r * 3.4) + 0.4 * bell(r * 1.7)) * fade(0.55, 1.0, r));
}

// A sharp rim with a wake inside it, so that it reads as a shock wave or a ripple.
@fragment
fn ring(tile: Tile) -> @location(0) vec4f {
    let outside = length(tile.p) - 0.88;
    let wake = 0.4 * exp(min(outside, 0.0) * 9.0) * fade(0.0, 0.11, outside);
    return grey(1.0, 0.7 * bell(outside * 30.0) + wake);
}

@fragment
fn star(tile: Tile) -> @location(0) vec4f {
    let r = length(tile.p);
    let p = abs(tile.p);
    let rays = exp(-min(p.x, p.y) * (14.0 + 60.0 * r)) * fade(0.0, 1.0, r);
    let diagonals = exp(-abs(p.x - p.y) * (16.0 + 70.0 * r)) * fade(0.0, 0.55, r);
    return grey(1.0, 1.3 * rays + 0.5 * diagonals + bell(r * 8.0) + 0.3 * exp(-r * 4.0) * fade(0.3, 1.0, r));
}

// The streaks lie along u with their head at 0, where a stretched particle has its own.

@fragment
fn spark(tile: Tile) -> @location(0) vec4f {
    let tail = fade(-0.7, 1.0, tile.p.x);
    let r = length(vec2f(min(tile.p.x + 0.55, 0.0) / 0.45, tile.p.y / (0.3 + 0.7 * tail)));
    return grey(1.0, (bell(r * 2.6) + 0.35 * fade(0.0, 1.0, r)) * sqrt(tail));
}

@fragment
fn raindrop(tile: Tile) -> @location(0) vec4f {
    let tail = saturate((1.0 - tile.p.x) / 1.7);
    let r = length(vec2f(min(tile.p.x + 0.7, 0.0) / 0.3, tile.p.y / (0.25 + 0.7 * tail)));
    return vec4f(fade(0.3, 1.0, r) * tail * (0.4 + 0.6 * tail));
}

// The same all along, so that it stretches and tiles alike.
@fragment
fn trail(tile: Tile) -> @location(0) vec4f {
    return vec4f(0.6 * bell(tile.p.y * 3.0) + 0.4 * fade(0.1, 1.0, abs(tile.p.y)));
}

// Soot thrown outwards from a charred middle.
@fragment
fn scorch(tile: Tile) -> @location(0) vec4f {
    let r = length(tile.p);
    let grain = turbulence(tile.p * 2.0, 3.0) + 0.5 * noise(tile.p * 34.0, 99.0, 1.0);
    let streaks = turbulence(vec2f(r * 0.35, atan2(tile.p.y, tile.p.x) / TAU * 4.0) * vec2f(1.0, 5.0), 7.0).x;
    let soot = fade(0.1, 0.85, r * (1.0 + 0.5 * streaks) + 0.13 * grain.x);
    return grey(0.03 + 0.05 * grain.y, soot * (0.94 + 0.1 * grain.z) * fade(0.8, 1.0, r));
}

// Distance to a letter of an invented alphabet: a stave and three twigs, inside -1 to 1.
fn distance_to_rune(p: vec2f, letter: f32) -> f32 {
    let stave = round(hash(vec3f(letter, 9.0, 2.0)).x) * -0.5;
    var nearest = distance_to_segment(p, vec2f(stave, -1.0), vec2f(stave, 1.0));
    for (var twig = 0.0; twig < 3.0; twig += 1.0) {
        let choice = floor(hash(vec3f(letter, twig, 5.0)) * vec3f(2.99, 1.99, 1.99));
        let root = vec2f(stave, choice.x - 1.0);
        let side = select(choice.z * 1.2 - 0.6, 0.5, stave < 0.0);
        let rise = select(choice.y * 1.4 - 0.7, -0.7 * root.y, root.y != 0.0);
        nearest = min(nearest, distance_to_segment(p, root, vec2f(side, root.y + rise)));
    }
    return nearest;
}

@fragment
fn runes(tile: Tile) -> @location(0) vec4f {
    let r = length(tile.p);
    let letter = round(atan2(tile.p.x, tile.p.y) / TAU * 27.0);
    let lettering = distance_to_rune((fold(tile.p, 27.0) - vec2f(0.0, 0.8)) / 0.055, letter) * 0.055;
    let circles = abs(r - vec4f(0.94, 0.905, 0.695, 0.42)) - vec4f(0.004, -0.001, 0.001, 0.0);
    let ticks = distance_to_segment(fold(tile.p, 72.0), vec2f(0.0, 0.665), vec2f(0.0, 0.69));
    // Two squares make an eight-pointed star, with a small circle between each pair of points.
    let squares = abs(vec2f(fold(tile.p, 4.0).y, (abs(tile.p.x) + abs(tile.p.y)) * 0.7071) - 0.46);
    let moons = abs(distance(abs(fold(tile.p, 8.0)), vec2f(0.222, 0.536)) - 0.04);
    let petals = abs(distance(abs(fold(tile.p, 8.0)), vec2f(-0.2, 0.2)) - 0.283) + max(r - 0.4, 0.0);
    let lines = min(circles, vec4f(squares, ticks + 0.002, min(moons, petals) + 0.001));
    let d = min(min(min(lines.x, lines.y), min(lines.z, lines.w)), lettering - 0.001);
    return grey(1.0, fade(0.002, 0.008, d) + 0.3 * exp(-max(d, 0.0) * 45.0) * fade(0.95, 1.0, r));
}
