// A rectangle of an atlas, and where it lands on the target.

@group(1) @binding(0) var atlas: texture_2d<f32>;

struct Quad {
    // Where the first texel's corner lands.
    @location(0) corner_px: vec2f,
    // A step of one texel to the right, then of one down.
    @location(1) axes_px: vec4f,
    // The first texel, then how many there are.
    @location(2) area: vec4u,
    @location(3) tint: vec4f,
}

fn px_from_texel(quad: Quad, texel: vec2f) -> vec2f {
    return quad.corner_px + quad.axes_px.xy * texel.x + quad.axes_px.zw * texel.y;
}

fn texel_from_px(axes_px: vec4f, from_corner_px: vec2f) -> vec2f {
    let area = axes_px.x * axes_px.w - axes_px.y * axes_px.z;
    return (axes_px.wx * from_corner_px - axes_px.zy * from_corner_px.yx) / area;
}

// A filtered picture fades out over half a texel of its clear border.
fn padded_corner(area: vec4u, vertex: u32) -> vec2f {
    return quad_corner(vertex) * (vec2f(area.zw) + 1.0) - 0.5;
}
