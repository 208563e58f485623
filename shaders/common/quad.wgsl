// A rectangle of an atlas, and where it lands on the target.

@group(1) @binding(0) var atlas: texture_2d<f32>;

struct Quad {
    // Where the first texel's corner lands, then a step of one texel to the right.
    @location(0) placement_px: vec4f,
    // The first texel, then how many there are.
    @location(1) area: vec4u,
    @location(2) tint: vec4f,
}

fn px_from_texel(placement_px: vec4f, texel: vec2f) -> vec2f {
    return placement_px.xy + placement_px.zw * texel.x + vec2f(-placement_px.w, placement_px.z) * texel.y;
}

fn texel_from_px(placement_px: vec4f, px: vec2f) -> vec2f {
    let axis = placement_px.zw / dot(placement_px.zw, placement_px.zw);
    return vec2f(dot(px - placement_px.xy, axis), dot(px - placement_px.xy, vec2f(-axis.y, axis.x)));
}

// A filtered picture fades out over half a texel of its clear border.
fn padded_corner(area: vec4u, vertex: u32) -> vec2f {
    return quad_corner(vertex) * (vec2f(area.zw) + 1.0) - 0.5;
}
