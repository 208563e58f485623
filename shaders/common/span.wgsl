// A corner of a rectangle of the picture, given as its top-left and bottom-right.
fn span_px(corners_px: vec4u, vertex: u32) -> vec2f {
    return mix(vec2f(corners_px.xy), vec2f(corners_px.zw), quad_corner(vertex));
}
