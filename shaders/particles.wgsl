// The fragments of particles and trails. All return premultiplied colours.

// The layer is the cell, unless the sheet had to leave frames out.
fn layer_of(cell: f32) -> u32 {
    return min(u32(cell), draw.frames - 1u) * textureNumLayers(sheet) / draw.frames;
}

fn sample_sheet(fragment: Fragment) -> vec4f {
    // Meshes repeat the texture, and trails repeat it lengthwise. Quads must not: a pixel on the edge
    // is shaded from just outside. The gradients are from before the wrap, or the seam would blur.
    let repeats = vec2(draw.mode == MESH || draw.mode == TRAIL, draw.mode == MESH);
    let wrapped = select(fract(fragment.uv), fragment.uv, abs(fragment.uv - 0.5) <= vec2f(0.5));
    let uv = select(fragment.uv, wrapped, repeats);
    let dx = dpdx(fragment.uv);
    let dy = dpdy(fragment.uv);
    var texel = textureSampleGrad(sheet, sheet_sampler, uv, layer_of(fragment.cell), dx, dy);
    if has(BLEND_FRAMES) {
        let next = textureSampleGrad(sheet, sheet_sampler, uv, layer_of(fragment.cell + 1.0), dx, dy);
        texel = mix(texel, next, fract(fragment.cell));
    }
    return texel;
}

fn metres_to(depth: f32) -> f32 {
    let terms = scene.depth_terms;
    return (terms.y - depth * terms.w) / (terms.x - depth * terms.z);
}

fn light_on(fragment: Fragment) -> vec3f {
    let point = fragment.world.xyz;
    let normal = visible_normal(fragment.surface.xyz, point);
    var sunlight = 1.0;
    if has(RECEIVE_SHADOWS) {
        sunlight = sunlight_at(point, normal, fragment.world.w);
    }
    if has(LIT) {
        return draw.ambient + direct_light(point, normal, select(1.0, 0.0, draw.mode == MESH), sunlight);
    }
    // An unlit particle loses the sun's share of the light.
    return 1.0 - (1.0 - sunlight) * scene.sun_color / max(draw.ambient + scene.sun_color, vec3f(1e-6));
}

// Sums of more than this could overflow a half float, and spread through the bloom as NaN.
const BRIGHTEST = vec4f(16.0);

fn shade(fragment: Fragment) -> vec4f {
    var color = sample_sheet(fragment) * fragment.color;
    if has(LIT | RECEIVE_SHADOWS) {
        color *= vec4f(light_on(fragment), 1.0);
    }
    return min(color, BRIGHTEST);
}

// The common case, kept free of every branch.
@fragment
fn plain(fragment: Fragment) -> @location(0) vec4f {
    return min(textureSample(sheet, sheet_sampler, fragment.uv, u32(fragment.cell)) * fragment.color, BRIGHTEST);
}

@fragment
fn shaded(fragment: Fragment) -> @location(0) vec4f {
    var color = shade(fragment);
    if draw.softness > 0.0 {
        // Sampled, not loaded: without a sampler, WebGL2 reads a depth texture as 0.
        let uv = fragment.position.xy / vec2f(textureDimensions(solid_depth));
        let behind = textureSampleLevel(solid_depth, solid_depth_sampler, uv, 0.0).r;
        let gap = metres_to(behind) - metres_to(fragment.position.z);
        color *= select(1.0, saturate(gap / draw.softness), behind < 1.0);
    }
    if draw.blend == MULTIPLY {
        // The page is out of reach of the factor, so alpha darkens it by the factor's mean.
        let factor = saturate(color.rgb + 1.0 - color.a);
        return vec4f(factor, 1.0 - dot(factor, vec3f(1.0 / 3.0)));
    }
    if draw.blend == SCREEN {
        return saturate(color);
    }
    return color;
}

const OPAQUE = 0.99;

// The parts of mesh particles that hide what is behind them. They are drawn first, with depth.
@fragment
fn opaque(fragment: Fragment) -> @location(0) vec4f {
    let color = shade(fragment);
    if color.a < OPAQUE {
        discard;
    }
    return color;
}

@fragment
fn opaque_depth(fragment: Fragment) -> @location(0) vec4f {
    if sample_sheet(fragment).a * fragment.color.a < OPAQUE {
        discard;
    }
    return vec4f();
}

// See `lighting.wgsl`. Red and green blend by minimum, so 1 leaves them as they are.
@fragment
fn veil(fragment: Fragment) -> @location(0) vec4f {
    let opacity = saturate(sample_sheet(fragment).a * fragment.surface.w);
    let depths = select(vec2f(1.0), vec2f(fragment.position.z, 1.0 - fragment.position.z), opacity > 0.01);
    return vec4f(depths, 1.0, opacity);
}
