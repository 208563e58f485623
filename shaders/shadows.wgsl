// The shadows of sprites. Those of scenery go into the terrain's light; the rest are gathered in the frame's alpha.

const STRENGTH = 0.47;
const COLOR = vec3f(0.0, 0.04, 0.08);

@group(1) @binding(2) var light: texture_2d<f32>;

struct Shadow {
    @builtin(position) position: vec4f,
    // In the atlas, then in the terrain's light.
    @location(0) uvs: vec4f,
    @location(1) strength: vec4f,
}

@vertex
fn place_span(@builtin(vertex_index) vertex: u32, @location(0) corners_px: vec4u) -> @builtin(position) vec4f {
    return clip_from_px(span_px(corners_px, vertex));
}

@fragment
fn unshaded() -> @location(0) vec4f {
    return vec4f(0.0);
}

@vertex
fn place(@builtin(vertex_index) vertex: u32, quad: Quad) -> Shadow {
    let texel = quad_corner(vertex) * vec2f(quad.area.zw);
    let px = px_from_texel(quad, texel);
    let uv = (vec2f(quad.area.xy) + texel) / vec2f(textureDimensions(atlas));
    // It then wraps round only if it really crosses the cache's edge.
    let light_uv = cache_uv(px) - floor(cache_uv(quad.corner_px));
    return Shadow(clip_from_px(px), vec4f(uv, light_uv), quad.tint * STRENGTH);
}

// A shadow can take only what sun is left.
@fragment
fn gather(in: Shadow) -> @location(0) vec4f {
    return vec4f(sample_plain(atlas, in.uvs.xy).a * sample_plain(light, in.uvs.zw).a * in.strength.a);
}

@fragment
fn apply() -> @location(0) vec4f {
    return vec4f(COLOR, 1.0);
}

@group(1) @binding(3) var scenery_atlas: texture_2d<f32>;

struct Still {
    @builtin(position) position: vec4f,
    @location(0) texel: vec2f,
    @location(1) first_texel_and_opacity: vec3f,
}

@vertex
fn place_still(@builtin(vertex_index) vertex: u32, quad: Quad) -> Still {
    let texel = padded_corner(quad.area, vertex);
    return Still(clip_from_cache_px(px_from_texel(quad, texel)), texel, vec3f(vec2f(quad.area.xy), quad.tint.a));
}

@fragment
fn still(in: Still) -> @location(0) vec4f {
    return 1.0 - sample_atlas(scenery_atlas, in.first_texel_and_opacity.xy, in.texel) * in.first_texel_and_opacity.z;
}
