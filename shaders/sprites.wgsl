// Quads of an atlas: sprites, their silhouettes, and glyphs.
//
// Nothing is interpolated flat, which would stop Mesa's software driver from drawing a quad as one rectangle.

struct Crisp {
    @builtin(position) position: vec4f,
    @location(0) uv: vec4f,
    @location(1) tint: vec4f,
}

@vertex
fn place_crisp(@builtin(vertex_index) vertex: u32, quad: Quad) -> Crisp {
    let texel = quad_corner(vertex) * vec2f(quad.area.zw);
    let uv = (vec2f(quad.area.xy) + texel) / vec2f(textureDimensions(atlas));
    return Crisp(clip_from_px(px_from_texel(quad, texel)), uv.xyxy, quad.tint);
}

@fragment
fn crisp_sprite(in: Crisp) -> @location(0) vec4f {
    return sample_plain(atlas, in.uv.xy) * in.tint;
}

@group(1) @binding(2) var stamps: texture_2d<u32>;

const STAMPS_IN_ROW = 2048u;

fn stamp_corner(vertex: u32) -> Crisp {
    let number = vertex / 6u;
    let stamp = textureLoad(stamps, vec2u(number % STAMPS_IN_ROW, number / STAMPS_IN_ROW), 0);
    // Two triangles: corners 0, 1, 2 and 2, 1, 3.
    let corner = quad_corner((0xda4u >> (2u * (vertex - number * 6u))) & 3u);
    let corner_px = vec2f(bitcast<vec2i>(vec2u(stamp.x << 16u, stamp.x)) >> vec2u(16u));
    // A draw that needs no clipping is quicker.
    let px = clamp(corner_px + corner * vec2f(halves(stamp.z)), vec2f(0.0), globals.size_px);
    let uv = (vec2f(halves(stamp.y)) + px - corner_px) / vec2f(textureDimensions(atlas));
    return Crisp(clip_from_px(px), uv.xyxy, unpack4x8unorm(stamp.w));
}

fn halves(word: u32) -> vec2u {
    return vec2u(word & 0xffffu, word >> 16u);
}

@vertex
fn place_tinted_stamp(@builtin(vertex_index) vertex: u32) -> Crisp {
    return stamp_corner(vertex);
}

@vertex
fn place_stamp(@builtin(vertex_index) vertex: u32) -> Plain {
    let corner = stamp_corner(vertex);
    return Plain(corner.position, corner.uv);
}

@fragment
fn stamp(in: Plain) -> @location(0) vec4f {
    return sample_plain(atlas, in.uvs.xy);
}

struct Smooth {
    @builtin(position) position: vec4f,
    @location(0) texel: vec2f,
    @location(1) tint: vec4f,
    @location(2) first_texel: vec2f,
}

@vertex
fn place_smooth(@builtin(vertex_index) vertex: u32, quad: Quad) -> Smooth {
    let texel = padded_corner(quad.area, vertex);
    return Smooth(clip_from_px(px_from_texel(quad, texel)), texel, quad.tint, vec2f(quad.area.xy));
}

@fragment
fn smooth_sprite(in: Smooth) -> @location(0) vec4f {
    return sample_atlas(atlas, in.first_texel, in.texel) * in.tint;
}

struct Cover {
    @location(5) corner_px: vec2f,
    @location(6) axes_px: vec4f,
    @location(7) area: vec4u,
    @location(8) tint: vec4f,
    @location(9) lifts_px: vec4f,
    // The part of the picture where it and the unit overlap.
    @location(10) corners_px: vec4u,
}

// The unit in its team's colour. Its own shading is kept, so that it can be told from others and its kind read.
fn silhouette(unit: vec4f, cover: vec4f, tint: vec4f) -> vec4f {
    let lightness = dot(unit.rgb, vec3f(0.34, 0.46, 0.2));
    let color = tint.rgb * (unit.a * 0.55 + lightness * 0.7) + tint.a * max(lightness - 0.4, 0.0) * 0.7;
    return vec4f(color, tint.a * unit.a) * cover.a;
}

struct CrispSilhouette {
    @builtin(position) position: vec4f,
    // Of the unit, then of its cover.
    @location(0) uvs: vec4f,
    @location(1) tint: vec4f,
}

@vertex
fn place_crisp_silhouette(@builtin(vertex_index) vertex: u32, unit: Quad, cover: Cover) -> CrispSilhouette {
    let px = span_px(cover.corners_px, vertex);
    let texels = vec4f(vec4u(unit.area.xy, cover.area.xy)) + px.xyxy - vec4f(unit.corner_px, cover.corner_px);
    return CrispSilhouette(clip_from_px(px), texels / vec2f(textureDimensions(atlas)).xyxy, unit.tint * cover.tint.a);
}

@fragment
fn crisp_silhouette(in: CrispSilhouette) -> @location(0) vec4f {
    return silhouette(textureSample(atlas, crisp_sampler, in.uvs.xy), textureSample(atlas, crisp_sampler, in.uvs.zw), in.tint);
}

struct SmoothSilhouette {
    @builtin(position) position: vec4f,
    @location(0) texels: vec4f,
    @location(1) tint: vec4f,
    @location(2) first_texels: vec4f,
    @location(3) sizes: vec4f,
    // How far each corner of the cover is moved down, as a share of its height.
    @location(4) bends: vec4f,
}

@vertex
fn place_smooth_silhouette(@builtin(vertex_index) vertex: u32, unit: Quad, cover: Cover) -> SmoothSilhouette {
    let px = span_px(cover.corners_px, vertex);
    let texels = vec4f(texel_from_px(unit.axes_px, px - unit.corner_px), texel_from_px(cover.axes_px, px - cover.corner_px));
    let first_texels = vec4f(vec4u(unit.area.xy, cover.area.xy));
    let sizes = vec4f(vec4u(unit.area.zw, cover.area.zw));
    let bends = (cover.lifts_px.x - cover.lifts_px) / (length(cover.axes_px.zw) * sizes.w);
    return SmoothSilhouette(clip_from_px(px), texels, unit.tint * cover.tint.a, first_texels, sizes, bends);
}

// The point of a unit square that lands on `at`, when its two triangles are bent.
fn unbend(at: vec2f, bends: vec4f) -> vec2f {
    let heights = max(1.0 + bends.zw - bends.xy, vec2f(0.001));
    let upper = (at.y - bends.y * at.x) / heights.x;
    let lower = 1.0 - (1.0 + mix(bends.z, bends.w, at.x) - at.y) / heights.y;
    return vec2f(at.x, select(lower, upper, at.x + upper <= 1.0));
}

@fragment
fn smooth_silhouette(in: SmoothSilhouette) -> @location(0) vec4f {
    let unit = sample_atlas(atlas, in.first_texels.xy, clamp(in.texels.xy, vec2f(-0.5), in.sizes.xy + 0.5));
    let within = unbend(in.texels.zw / in.sizes.zw, in.bends);
    let cover = sample_atlas(atlas, in.first_texels.zw, saturate(within) * in.sizes.zw);
    // A map's pictures have no clear border.
    return silhouette(unit, cover * f32(all(within == saturate(within))), in.tint);
}

// A map's own pictures take the fog pixel by pixel, as the ground does, or a roof of many tiles would be chequered.
// They end at their edges, where the next begins.

struct Params {
    // The move across level ground of a pixel to the right, then of one down.
    ground_axes: vec4f,
    // The corners of the ground that the fog's texture holds.
    fog_bounds: vec4f,
    ground_at_corner: vec2f,
}

@group(0) @binding(3) var<uniform> params: Params;
@group(1) @binding(1) var fog: texture_2d<f32>;

struct Piece {
    @builtin(position) position: vec4f,
    @location(0) texel_and_first: vec4f,
    @location(1) tint: vec4f,
    @location(2) ground: vec2f,
}

@vertex
fn place_piece(@builtin(vertex_index) vertex: u32, quad: Quad, @location(4) lifts_px: vec4f) -> Piece {
    let corner = quad_corner(vertex);
    let texel = corner * vec2f(quad.area.zw);
    let level_px = px_from_texel(quad, texel) + vec2f(0.0, lifts_px.x);
    let ground = params.ground_at_corner + params.ground_axes.xy * level_px.x + params.ground_axes.zw * level_px.y;
    let sides_px = mix(lifts_px.xy, lifts_px.zw, corner.y);
    let px = level_px - vec2f(0.0, mix(sides_px.x, sides_px.y, corner.x));
    return Piece(clip_from_px(px), vec4f(texel, vec2f(quad.area.xy)), quad.tint, ground);
}

fn under_fog(in: Piece, texel: vec2f) -> vec4f {
    let light = fog_at(fog, clamp(in.ground, params.fog_bounds.xy, params.fog_bounds.zw)).rgb;
    return sample_atlas(atlas, in.texel_and_first.zw, texel) * in.tint * vec4f(light, 1.0);
}

@fragment
fn crisp_piece(in: Piece) -> @location(0) vec4f {
    return under_fog(in, floor(in.texel_and_first.xy) + 0.5);
}

@fragment
fn smooth_piece(in: Piece) -> @location(0) vec4f {
    return under_fog(in, in.texel_and_first.xy);
}
