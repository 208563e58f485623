// Stretches the fog's small picture over the frame, which it multiplies.

// As in fog.wgsl.
struct Params {
    corner_px: vec2f,
    reach_px: vec2f,
}

@group(0) @binding(3) var<uniform> params: Params;
@group(1) @binding(0) var atlas: texture_2d<f32>;
@group(1) @binding(1) var fog_picture: texture_2d<f32>;

@vertex
fn place(@builtin(vertex_index) vertex: u32, @location(0) corners_px: vec4u) -> Plain {
    let px = span_px(corners_px, vertex);
    return Plain(clip_from_px(px), vec4f((px + params.corner_px) / params.reach_px, vec2f(0.5)));
}

@fragment
fn dim(in: Plain) -> @location(0) vec4f {
    // Alpha is not written, but a plain draw must read the first texture.
    return vec4f(sample_plain(fog_picture, in.uvs.xy).rgb, sample_plain(atlas, in.uvs.zw).a);
}
