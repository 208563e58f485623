// Fills the target from another texture.

@group(1) @binding(0) var source: texture_2d<f32>;

@vertex
fn cover(@builtin(vertex_index) vertex: u32) -> Plain {
    let corner = quad_corner(vertex);
    return Plain(clip_from_unit(corner), corner.xyxy);
}

// Each is two opposite corners, from 0 to 1.
@vertex
fn place_piece(@builtin(vertex_index) vertex: u32, @location(0) in_target: vec4f, @location(1) in_source: vec4f) -> Plain {
    let is_far = quad_corner(vertex) > vec2f(0.5);
    return Plain(clip_from_unit(select(in_target.xy, in_target.zw, is_far)), select(in_source.xy, in_source.zw, is_far).xyxy);
}

@fragment
fn copy(in: Plain) -> @location(0) vec4f {
    return sample_plain(source, in.uvs.xy);
}

@fragment
fn to_linear(in: Plain) -> @location(0) vec4f {
    let gamma = sample_plain(source, in.uvs.xy);
    let curve = pow((gamma.rgb + 0.055) / 1.055, vec3f(2.4));
    return vec4f(select(curve, gamma.rgb / 12.92, gamma.rgb <= vec3f(0.04045)), gamma.a);
}
