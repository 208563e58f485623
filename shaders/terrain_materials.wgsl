// Blended ground. It follows terrain.wgsl. Each pixel is shaded once and then cached, so it can afford to be rich.

const DIRT = 2;
const ROCK = 4;
const ROAD = 8;
const DIG_SITE = 9;
const CANOPY_COLOR = vec3f(0.20, 0.34, 0.14);

fn variation_at(in: Ground) -> Variation {
    let broad = textureSample(clouds, smooth_sampler, in.at / 97.0) - 0.5;
    return Variation(broad * saturate(params.zoom), fine_noise(in.canvas));
}

// Alpha is the material's relief. The slow drift keeps its repeats from lining up.
fn material_at(layer: i32, in: Ground, variation: Variation) -> vec4f {
    let uv = (in.canvas + variation.broad.zw * 1.6) / params.material_side_tiles;
    return textureSample(materials, smooth_sampler, uv, layer);
}

// The slope of broken rock along x and y, how open it is and its height, each about zero.
fn crags_at(in: Ground, variation: Variation) -> vec4f {
    let near = textureSample(crags, smooth_sampler, (in.canvas + variation.broad.xy * 3.0) / 23.0) - 0.5;
    let far = textureSample(crags, smooth_sampler, (in.canvas + variation.fine.xy * 1.2) / 79.0) - 0.5;
    return near * saturate(params.zoom / 10.0 - 0.3) + far * vec4f(0.8, 0.8, 0.5, 1.0) * saturate(params.zoom / 2.5 - 0.3);
}

// The three largest of eight shares, each with its material's number in its lowest bits.
fn largest_three(low: vec4f, high: vec4f) -> vec3i {
    let first = vec4i(low * 4096.0) * 8 + vec4i(0, 1, 2, 3);
    let second = vec4i(high * 4096.0) * 8 + vec4i(4, 5, 6, 7);
    var top = vec3i(0);
    top = ranked(ranked(ranked(ranked(top, first.x), first.y), first.z), first.w);
    return ranked(ranked(ranked(ranked(top, second.x), second.y), second.z), second.w);
}

fn ranked(top: vec3i, share: i32) -> vec3i {
    return max(top, vec3i(share, min(top.xy, vec2i(share))));
}

struct Soil {
    color: vec3f,
    // How much of it is rock, or snow that lies on rock.
    stony: f32,
    rock: f32,
}

fn soil_at(in: Ground, shape: Relief, variation: Variation, crag: vec4f) -> Soil {
    let wandered = in.at + variation.fine.xy * 1.7;
    var low = window_at(soils_low, wandered);
    var high = window_at(soils_high, wandered);

    // Steep ground is bare rock. Blocks stand out of the turf round it, and turf and snow lie in its clefts.
    let steepness = length(shape.slope);
    let bare = max(high.x, smoothstep(0.45, 0.95, steepness) * (1.0 - high.y * 0.62));
    let rock = smoothstep(0.4, 0.6, bare * 0.86 + crag.w * 1.15 * saturate(bare * 3.0));
    low.y += high.x * (1.0 - high.y) * 0.5;
    low.x += high.x * (1.0 - high.y) * (0.45 + variation.fine.z);
    high.y += high.x * saturate(high.y * 6.0);
    low *= 1.0 - rock;
    high = mix(vec4f(0.0, high.yzw), vec4f(1.0, 0.0, 0.0, 0.0), rock);
    // Ground under or beside water is sand; swamp keeps its own banks.
    let sand = smoothstep(-0.2, -0.02, shape.depth + variation.fine.w * 0.12) * (1.0 - high.z) * (1.0 - rock * 0.7);
    low = mix(low, vec4f(0.0, 0.0, 0.0, 1.0), sand);
    high *= 1.0 - sand;

    // Only two materials are sampled. Measuring both from the third keeps the blend whole where they change places.
    let top = largest_three(low, high);
    let lead = vec2f((top.xy >> vec2u(3u)) - (top.z >> 3u));
    let first = material_at(top.x & 7, in, variation);
    let second = material_at(top.y & 7, in, variation);
    let share = lead.y / max(lead.x + lead.y, 1.0);
    // The higher relief wins, so tufts stand in sand and sand lies between stones.
    let contest = share + (second.a - first.a) * share * (1.0 - share) * 2.6;
    return Soil(mix(first.rgb, second.rgb, smoothstep(0.16, 0.84, contest)), saturate(high.x + high.y * 0.3 + bare * 0.2), high.x);
}

// A road or dig site, premultiplied.
fn overlay_at(in: Ground, mark: vec4f, variation: Variation) -> vec4f {
    let paving = material_at(select(ROAD, DIG_SITE, mark.y > mark.x), in, variation);
    // Far out, a road is a small share of each texel, and would vanish.
    let amount = (mark.x + mark.y) * min(globals.texel_tiles * 0.7 + 0.3, 3.0);
    let body = smoothstep(0.36, 0.45, amount + (paving.a - 0.5) * 0.22);
    let verge = smoothstep(0.05, 0.36, amount + variation.fine.z * 0.2 * saturate(amount * 8.0)) * 0.55;
    return mix(vec4f(0.47, 0.39, 0.25, 1.0) * verge, vec4f(paving.rgb, 1.0), body);
}

fn marks_at(in: Ground, variation: Variation) -> vec4f {
    return window_at(marks, in.at + variation.fine.zw * 0.35);
}

@fragment
fn material_ground(in: Ground) -> @location(0) vec4f {
    let variation = variation_at(in);
    let shape = relief_at(in.at, variation.fine);
    let mark = marks_at(in, variation);
    let crag = crags_at(in, variation);
    let soil = soil_at(in, shape, variation, crag);

    // Meadows drift between lush and sun-bleached; everything else only between light and dark.
    let green = saturate((soil.color.g - max(soil.color.r, soil.color.b)) * 9.0);
    let bleach = variation.broad.x * 1.1 + variation.fine.w * 0.7 - clamp(mark.w - 0.5, -0.15, 0.3) * 1.5;
    var color = soil.color * (1.0 + bleach * green * vec3f(0.42, 0.13, 0.05));
    color *= 1.0 + variation.broad.y * 0.12 + variation.fine.z * 0.1;
    color *= 1.0 + soil.rock * (crag.z * 0.4 + crag.w * vec3f(0.34, 0.28, 0.2));

    let overlay = overlay_at(in, mark, variation);
    color = color * (1.0 - overlay.a) + overlay.rgb;
    color *= 1.0 - smoothstep(-0.075, -0.005, shape.depth) * vec3f(0.17, 0.17, 0.14);
    // It is darker under trees, and where rock meets the turf.
    color *= 1.0 - mark.z * 0.12 - soil.rock * (1.0 - soil.rock) * 0.7;
    let crowns = CANOPY_COLOR * (1.0 + variation.fine.x * 1.2 + variation.broad.w * vec3f(0.9, 0.5, 0.2));
    color = mix(color, crowns, smoothstep(0.1, 0.5, mark.z) * params.canopy);

    let openness = 1.0 - max(mark.w - 0.5, -0.1) * 0.45;
    // Turf lies over the same lumps as the crags, which keeps a level meadow from looking like a sheet.
    let lumps = mix(variation.fine.yx * 0.34 + crag.xy * 0.07, crag.xy * 1.3, soil.stony);
    let slope = shape.slope * (1.0 - soil.stony * 0.35) + lumps * (1.0 - overlay.a);
    let lit = color * light_on(in, slope) * openness;
    // Highlights level off, so that snow in the sun keeps its shape.
    let glare = max(lit - 0.8, vec3f(0.0));
    return vec4f(lit - glare + glare / (1.0 + glare * 3.4), 1.0);
}

struct Face {
    @builtin(position) position: vec4f,
    // Tiles along the edge, then the share of the way down.
    @location(0) at: vec2f,
}

@vertex
fn place_face(@builtin(vertex_index) vertex: u32, cell: Cell) -> Face {
    let corner = quad_corner(vertex);
    let ground = cell.tiles.xy + cell.tiles.zw * corner.x;
    return Face(clip_from_cache_px(cell_px(cell, vertex)), vec2f(ground.x + ground.y, corner.y));
}

// The cut under the map's near edges: soil, then rock that sinks into the dark.
@fragment
fn face(in: Face) -> @location(0) vec4f {
    let canvas = in.at * vec2f(1.0, 5.0);
    let crag = (textureSample(crags, smooth_sampler, canvas / 19.0) - 0.5) * saturate(params.zoom / 8.0);
    let soil = textureSample(materials, smooth_sampler, canvas / params.material_side_tiles, DIRT).rgb;
    let rock = textureSample(materials, smooth_sampler, canvas / params.material_side_tiles, ROCK).rgb;
    let stony = smoothstep(0.14, 0.2, in.at.y + crag.w * 0.3);
    let color = mix(soil * (0.4 + in.at.y * 1.6), rock * (0.7 + crag.z * 0.4 + crag.x * 0.7 + crag.y * 0.4), stony);
    return vec4f(color * smoothstep(1.0, 0.2, in.at.y), 1.0);
}
