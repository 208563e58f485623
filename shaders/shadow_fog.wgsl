// The fog multiplies what is under it. Only cells in which it varies need its texture.

@group(1) @binding(1) var fog: texture_2d<f32>;

@fragment
fn edge(in: OnGround) -> @location(0) vec4f {
    return fog_at(fog, in.ground);
}

struct Even {
    @builtin(position) position: vec4f,
    @location(0) light: vec4f,
}

@vertex
fn place_even(@builtin(vertex_index) vertex: u32, cell: Cell) -> Even {
    return Even(clip_from_px(cell_px(cell, vertex)), vec4f(cell.extra) / 255.0);
}

@fragment
fn even(in: Even) -> @location(0) vec4f {
    return in.light;
}
