// Lays the fog on the ground, in a small picture of the view.

struct Params {
    // Where the frame's corner lies in that picture, and how far its texture reaches, both in the frame's pixels.
    corner_px: vec2f,
    reach_px: vec2f,
}

@group(0) @binding(3) var<uniform> params: Params;
@group(1) @binding(0) var fog: texture_2d<f32>;

@vertex
fn cover(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    return clip_from_unit(quad_corner(vertex));
}

@fragment
fn clear() -> @location(0) vec4f {
    return vec4f(1.0);
}

@vertex
fn place(@builtin(vertex_index) vertex: u32, cell: Cell) -> OnGround {
    return OnGround(clip_from_unit((cell_px(cell, vertex) + params.corner_px) / params.reach_px), cell_ground(cell, vertex));
}

@fragment
fn dimmed(in: OnGround) -> @location(0) vec4f {
    return fog_at(fog, in.ground);
}
