// Quads of an atlas: sprites, their shadows and silhouettes, and glyphs.

const SHADOW_STRENGTH = 0.46;
const SHADOW_COLOR = vec3f(0.03, 0.06, 0.15);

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

struct Crisp {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
    @location(1) @interpolate(flat, either) tint: vec4f,
}

@vertex
fn place_crisp(@builtin(vertex_index) vertex: u32, quad: Quad) -> Crisp {
    let texel = quad_corner(vertex) * vec2f(quad.area.zw);
    let uv = (vec2f(quad.area.xy) + texel) / vec2f(textureDimensions(atlas));
    return Crisp(clip_from_px(quad.placement_px.xy + texel), uv, quad.tint);
}

@fragment
fn crisp_sprite(in: Crisp) -> @location(0) vec4f {
    return textureSample(atlas, crisp_sampler, in.uv) * in.tint;
}

struct Smooth {
    @builtin(position) position: vec4f,
    @location(0) texel: vec2f,
    @location(1) @interpolate(flat, either) tint: vec4f,
    @location(2) @interpolate(flat, either) first_texel: vec2f,
}

@vertex
fn place_smooth(@builtin(vertex_index) vertex: u32, quad: Quad) -> Smooth {
    let texel = padded_corner(quad.area, vertex);
    return Smooth(clip_from_px(px_from_texel(quad.placement_px, texel)), texel, quad.tint, vec2f(quad.area.xy));
}

@fragment
fn smooth_sprite(in: Smooth) -> @location(0) vec4f {
    return sample_atlas(atlas, in.first_texel, in.texel) * in.tint;
}

@fragment
fn crisp_shadow(in: Crisp) -> @location(0) vec4f {
    return vec4f(1.0 - textureSample(atlas, crisp_sampler, in.uv).a * in.tint.a * SHADOW_STRENGTH);
}

@fragment
fn smooth_shadow(in: Smooth) -> @location(0) vec4f {
    return vec4f(1.0 - sample_atlas(atlas, in.first_texel, in.texel).a * in.tint.a * SHADOW_STRENGTH);
}

@fragment
fn shade() -> @location(0) vec4f {
    return vec4f(SHADOW_COLOR, 1.0);
}

struct Cover {
    @location(3) placement_px: vec4f,
    @location(4) area: vec4u,
    @location(5) tint: vec4f,
}

struct Silhouette {
    @builtin(position) position: vec4f,
    // Of the unit, then of its cover.
    @location(0) texels: vec4f,
    @location(1) @interpolate(flat, either) tint: vec4f,
    @location(2) @interpolate(flat, either) first_texels: vec4f,
    @location(3) @interpolate(flat, either) cover_size: vec2f,
}

@vertex
fn place_silhouette(@builtin(vertex_index) vertex: u32, unit: Quad, cover: Cover) -> Silhouette {
    let texel = padded_corner(unit.area, vertex);
    let px = px_from_texel(unit.placement_px, texel);
    let texels = vec4f(texel, texel_from_px(cover.placement_px, px));
    let first_texels = vec4f(vec4u(unit.area.xy, cover.area.xy));
    return Silhouette(clip_from_px(px), texels, unit.tint * cover.tint.a, first_texels, vec2f(cover.area.zw));
}

@fragment
fn silhouette(in: Silhouette) -> @location(0) vec4f {
    let unit = sample_atlas(atlas, in.first_texels.xy, in.texels.xy);
    let cover = sample_atlas(atlas, in.first_texels.zw, clamp(in.texels.zw, vec2f(-0.5), in.cover_size + 0.5));
    // A trace of the unit's own shading keeps a crowd from running together.
    let shading = unit.a * 0.7 + unit.g * 0.3;
    return in.tint * vec4f(vec3f(shading), unit.a) * cover.a;
}
