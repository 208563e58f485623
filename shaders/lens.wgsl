// Paints wherever the stencil is set, and fills a channel of its own for each step of the rings.

@vertex
fn cover(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    return vec4f(f32(vertex & 1u) * 2.0 - 1.0, f32(vertex >> 1u) * 2.0 - 1.0, 0.0, 1.0);
}

@fragment
fn after_stamp() -> @location(0) vec4f {
    return vec4f(0.1, 0.3, 1.0, 1.0);
}

@fragment
fn after_erase() -> @location(0) vec4f {
    return vec4f(0.0, 1.0, 0.0, 1.0);
}

@fragment
fn after_paint() -> @location(0) vec4f {
    return vec4f(1.0, 0.0, 0.0, 1.0);
}
