// Paints wherever the stencil is set, in a colour for each step of the rings.

@vertex
fn cover(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    return vec4f(f32(vertex & 1u) * 2.0 - 1.0, f32(vertex >> 1u) * 2.0 - 1.0, 0.0, 1.0);
}

@fragment
fn after_stamp() -> @location(0) vec4f {
    return vec4f(0.2, 0.45, 1.0, 1.0);
}

@fragment
fn after_erase() -> @location(0) vec4f {
    return vec4f(1.0);
}

// Nothing should be left, so this is a warning.
@fragment
fn after_paint() -> @location(0) vec4f {
    return vec4f(1.0, 0.1, 0.1, 1.0);
}
