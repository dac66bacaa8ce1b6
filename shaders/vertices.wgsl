// Turns records into vertices. Quads and trails have no vertex buffer: a vertex finds its record
// by its own number. Only meshes are instanced, which is slow for shapes as small as a quad.

struct Fragment {
    @builtin(position) position: vec4f,
    // Premultiplied. Light that only adds has an alpha of 0.
    @location(0) color: vec4f,
    @location(1) uv: vec2f,
    @location(2) @interpolate(flat) cell: f32,
    // The place in the world, and the radius of the puff that the quad stands for.
    @location(3) world: vec4f,
    // The normal, and the opacity to sunlight.
    @location(4) surface: vec4f,
    // For the debug views: the place in the quad from 0 to 1, and in the draw order.
    @location(5) debug: vec3f,
}

// A quad any smaller would slip between the centres of pixels as it moved, and flicker.
const MIN_PIXELS = 2.0;

// The corners of two triangles, from 0 to 1.
fn corner_of(vertex: u32) -> vec2f {
    return vec2f((vec2u(0x1au, 0x34u) >> vec2u(vertex % 6u)) & vec2u(1u));
}

// About Z, then X, then Y.
fn rotation_matrix(angles: vec3f) -> mat3x3f {
    let s = sin(angles);
    let c = cos(angles);
    return mat3x3f(c.y, 0.0, -s.y, 0.0, 1.0, 0.0, s.y, 0.0, c.y)
        * mat3x3f(1.0, 0.0, 0.0, 0.0, c.x, s.x, 0.0, -s.x, c.x)
        * mat3x3f(c.z, s.z, 0.0, -s.z, c.z, 0.0, 0.0, 0.0, 1.0);
}

fn rotate(quaternion: vec4f, v: vec3f) -> vec3f {
    return v + 2.0 * cross(quaternion.xyz, cross(quaternion.xyz, v) + quaternion.w * v);
}

// The frame whose Z is `normal` and whose Y is as near to `up` as that allows.
fn frame_facing(normal: vec3f, up: vec3f) -> mat3x3f {
    let right = direction_or(cross(up, normal), vec3f(1.0, 0.0, 0.0));
    return mat3x3f(right, cross(normal, right), normal);
}

// The frame that a particle's own rotation starts from.
fn alignment_frame(particle: Particle) -> mat3x3f {
    let x = vec3f(1.0, 0.0, 0.0);
    let y = vec3f(0.0, 1.0, 0.0);
    let z = vec3f(0.0, 0.0, 1.0);
    if draw.mode == HORIZONTAL {
        return mat3x3f(x, -z, y);
    }
    if draw.mode == VERTICAL {
        return frame_facing(direction_or(towards_eye(particle.position) * (x + z), z), y);
    }
    if draw.mode != POINT {
        if draw.alignment == ALIGN_FACING {
            return frame_facing(towards_eye(particle.position), scene.up);
        }
        if draw.alignment == ALIGN_WORLD {
            return mat3x3f(x, y, z);
        }
        if draw.alignment == ALIGN_LOCAL {
            return mat3x3f(rotate(draw.orientation, x), rotate(draw.orientation, y), rotate(draw.orientation, z));
        }
        if draw.alignment == ALIGN_VELOCITY {
            let frame = frame_facing(direction_or(particle.velocity, y), y);
            if draw.mode == MESH {
                return mat3x3f(frame[0], frame[2], -frame[1]);
            }
            return frame;
        }
    }
    return mat3x3f(scene.right, scene.up, scene.back);
}

// A large quad can be in sight while its middle is behind the camera.
fn view_height_at(point: vec3f) -> f32 {
    return max(abs(dot(scene.view_height, vec4f(point, 1.0))), 1e-9);
}

// Width and height in metres, held between the system's limits on screen.
fn limited_size(particle: Particle) -> vec2f {
    var unit = view_height_at(particle.position);
    var size = particle.size.xy;
    if draw.mode == POINT {
        unit /= scene.css_height;
        if has(SIZE_IN_PIXELS) {
            let depth = max(dot(scene.view_depth, vec4f(particle.position, 1.0)), 1e-6);
            size *= unit * select(1.0, draw.attenuation_distance / depth, draw.attenuation_distance > 0.0);
        }
    }
    let larger = max(max(abs(size.x), abs(size.y)), 1e-20);
    return size / larger * min(max(larger, draw.size_limits.x * unit), draw.size_limits.y * unit);
}

// `fade` takes away light and opacity alike, whatever the blend.
fn fragment_at(world: vec3f, color: vec4f, fade: f32, index: u32) -> Fragment {
    let tinted = color * draw.tint;
    let light = tinted.rgb * select(tinted.a, 1.0, draw.blend == PREMULTIPLIED);
    let cover = select(tinted.a, 0.0, draw.blend == ADDITIVE || draw.blend == SCREEN);
    var fragment: Fragment;
    fragment.position = scene.view_projection * vec4f(world, 1.0);
    fragment.color = vec4f(light, cover) * fade;
    fragment.world = vec4f(world, 0.0);
    fragment.surface.w = tinted.a * fade;
    fragment.debug.z = draw.rank.x + draw.rank.y * f32(index);
    return fragment;
}

@vertex
fn quad_vertex(@builtin(vertex_index) vertex: u32) -> Fragment {
    let particle = read_particle(vertex / 6u);
    let corner = corner_of(vertex);
    var offset = vec3f(corner - 0.5, 0.0) + draw.pivot;
    var uv = vec2f(corner.x, 1.0 - corner.y);
    var size = limited_size(particle);
    var frame: mat3x3f;
    if draw.mode == STRETCHED {
        let velocity = particle.velocity - scene.camera_velocity * draw.stretch.z;
        let along = direction_or(velocity, scene.up);
        let side = direction_or(cross(along, towards_eye(particle.position)), scene.right);
        frame = mat3x3f(side, along, cross(side, along));
        size.y = size.y * draw.stretch.x + length(velocity) * draw.stretch.y;
        // The head sits on the particle, and has the texture's left edge.
        offset.y -= 0.5;
        uv = vec2f(1.0 - corner.y, 1.0 - corner.x);
    } else {
        frame = alignment_frame(particle);
        if draw.mode != POINT {
            frame *= rotation_matrix(particle.rotation * vec3f(1.0, 1.0, select(-1.0, 1.0, draw.mode == QUAD)));
        }
    }

    // What is too small is drawn larger and fainter, which keeps the total of its light.
    let pixel = view_height_at(particle.position) / scene.pixel_height;
    let drawn = max(abs(size), vec2f(pixel * select(MIN_PIXELS, 1.0, has(SIZE_IN_PIXELS))));
    let share = abs(size) / drawn;
    let world = particle.position + frame * (offset * vec3f(drawn * sign(size), size.x));

    var fragment = fragment_at(world, particle.color, share.x * share.y, vertex / 6u);
    fragment.uv = select(uv, 1.0 - uv, particle.mirror);
    fragment.cell = particle.cell;
    fragment.world.w = 0.5 * min(drawn.x, drawn.y);
    // A billboard is shaded as the ball that it stands for.
    let bulge = select(2.0, 0.0, draw.mode == QUAD || draw.mode == HORIZONTAL);
    fragment.surface = vec4f(frame * vec3f((corner - 0.5) * bulge, 0.7), fragment.surface.w);
    fragment.debug = vec3f(corner, fragment.debug.z);
    return fragment;
}

@vertex
fn mesh_vertex(
    @builtin(instance_index) index: u32,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
) -> Fragment {
    let particle = read_particle(index);
    let frame = alignment_frame(particle) * rotation_matrix(particle.rotation);
    let size = particle.size * vec3f(select(vec2f(1.0), vec2f(-1.0), particle.mirror), 1.0);
    let world = particle.position + frame * ((position + draw.pivot) * size);
    var fragment = fragment_at(world, particle.color, 1.0, index);
    fragment.uv = uv;
    fragment.cell = particle.cell;
    // Normals scale by the inverse of the size, here multiplied through to avoid dividing by 0.
    fragment.surface = vec4f(direction_or(frame * (normal * size.yzx * size.zxy), scene.back), fragment.surface.w);
    fragment.debug = vec3f(uv, fragment.debug.z);
    return fragment;
}

fn trail_point(index: u32) -> array<vec4u, 2> {
    return first_words(draw.first_word + index * draw.stride);
}

fn ends_strip(point: array<vec4u, 2>) -> bool {
    return point[1].x >= 0x80000000u;
}

// One quad joins each point to the next. Both quads at a point widen it the same way, across the
// mean of their directions, so a strip has no cracks.
@vertex
fn trail_vertex(@builtin(vertex_index) vertex: u32) -> Fragment {
    let corner = corner_of(vertex);
    let index = vertex / 6u + u32(corner.x);
    let point = trail_point(index);
    let previous = trail_point(max(index, 1u) - 1u);
    let position = bitcast<vec3f>(point[0].xyz);
    let before = select(bitcast<vec3f>(previous[0].xyz), position, ends_strip(previous));
    let after = select(bitcast<vec3f>(trail_point(index + 1u)[0].xyz), position, ends_strip(point));
    let along = direction_or(position - before, vec3f()) + direction_or(after - position, vec3f());
    let normal = towards_eye(position);
    let side = direction_or(cross(normal, along), vec3f());

    let width = abs(bitcast<f32>(point[1].x));
    let drawn = max(width, MIN_PIXELS * view_height_at(position) / scene.pixel_height);
    let world = position + side * drawn * (corner.y - 0.5);
    var fragment = fragment_at(world, unpack_color(point[0].w), width / drawn, index);
    fragment.uv = vec2f(bitcast<f32>(point[1].y), 1.0 - corner.y);
    fragment.world.w = 0.5 * drawn;
    fragment.surface = vec4f(normal * 0.7 + side * (corner.y * 2.0 - 1.0), fragment.surface.w);
    fragment.debug = vec3f(corner, fragment.debug.z);
    // The quad from the end of one strip to the start of the next collapses to a point.
    if select(ends_strip(point), ends_strip(previous), corner.x > 0.0) {
        fragment.position = vec4f(2.0, 2.0, 2.0, 1.0);
    }
    return fragment;
}
