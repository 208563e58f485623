// Blended ground. It follows terrain.wgsl. Each pixel is shaded once and then cached, so it can afford to be rich.

const ROAD = 8;
const DIG_SITE = 9;
const CANOPY_COLOR = vec3f(0.20, 0.34, 0.14);

// Noise at two scales, each channel about zero.
struct Variation {
    broad: vec4f,
    fine: vec4f,
}

fn variation_at(ground: vec2f) -> Variation {
    let broad = textureSample(clouds, smooth_sampler, ground / 97.0) - 0.5;
    let turned = ground.x * vec2f(0.8, 0.6) + ground.y * vec2f(-0.6, 0.8);
    let fine = textureSample(clouds, smooth_sampler, turned / 17.0 + broad.xy * 0.1) - 0.5;
    // Far out, noise finer than a pixel would only alias.
    return Variation(broad * saturate(params.zoom), fine * saturate(params.zoom / 6.0));
}

// Alpha is the material's relief. The slow drift keeps its repeats from lining up.
fn material_at(layer: i32, ground: vec2f, variation: Variation) -> vec4f {
    return textureSample(materials, smooth_sampler, (ground + variation.broad.zw * 1.6) / params.material_side_tiles, layer);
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

fn soil_at(ground: vec2f, shape: Relief, variation: Variation) -> vec4f {
    let wandered = ground + variation.fine.xy * 1.7;
    var low = window_at(soils_low, wandered);
    var high = window_at(soils_high, wandered);

    // Steep ground is bare rock, and ground under or beside water is sand; swamp keeps its own banks.
    let rock = smoothstep(0.55, 0.95, length(shape.slope) + variation.fine.z * 0.45) * (1.0 - high.y * 0.6);
    low *= 1.0 - rock;
    high = mix(high, vec4f(1.0, 0.0, 0.0, 0.0), rock);
    let sand = smoothstep(-0.2, -0.02, shape.depth + variation.fine.w * 0.12) * (1.0 - high.z) * (1.0 - rock * 0.7);
    low = mix(low, vec4f(0.0, 0.0, 0.0, 1.0), sand);
    high *= 1.0 - sand;

    // Only two materials are sampled. Measuring both from the third keeps the blend whole where they change places.
    let top = largest_three(low, high);
    let lead = vec2f((top.xy >> vec2u(3u)) - (top.z >> 3u));
    let first = material_at(top.x & 7, ground, variation);
    let second = material_at(top.y & 7, ground, variation);
    let share = lead.y / max(lead.x + lead.y, 1.0);
    // The higher relief wins, so tufts stand in sand and sand lies between stones.
    let contest = share + (second.a - first.a) * share * (1.0 - share) * 2.6;
    return mix(first, second, smoothstep(0.16, 0.84, contest));
}

// A road or dig site, premultiplied.
fn overlay_at(ground: vec2f, mark: vec4f, variation: Variation) -> vec4f {
    let paving = material_at(select(ROAD, DIG_SITE, mark.y > mark.x), ground, variation);
    let amount = mark.x + mark.y;
    let body = smoothstep(0.30, 0.40, amount + (paving.a - 0.5) * 0.22);
    let verge = smoothstep(0.05, 0.36, amount + variation.fine.z * 0.2 * saturate(amount * 8.0)) * 0.55;
    return mix(vec4f(0.47, 0.39, 0.25, 1.0) * verge, vec4f(paving.rgb, 1.0), body);
}

fn marks_at(ground: vec2f, variation: Variation) -> vec4f {
    return window_at(marks, ground + variation.fine.zw * 0.35);
}

@fragment
fn material_ground(in: Ground) -> @location(0) vec4f {
    let variation = variation_at(in.at);
    let shape = relief_at(in.at);
    let mark = marks_at(in.at, variation);
    let soil = soil_at(in.at, shape, variation);

    // Meadows drift between lush and sun-bleached; everything else only between light and dark.
    let green = saturate((soil.g - max(soil.r, soil.b)) * 9.0);
    let bleach = variation.broad.x * 1.1 + variation.fine.w * 0.55 - (mark.w - 0.5) * 1.5;
    var color = soil.rgb * (1.0 + bleach * green * vec3f(0.42, 0.13, 0.05)) * (1.0 + variation.broad.y * 0.12 + variation.fine.z * 0.1);

    let overlay = overlay_at(in.at, mark, variation);
    color = color * (1.0 - overlay.a) + overlay.rgb;
    color *= 1.0 - smoothstep(-0.075, -0.005, shape.depth) * vec3f(0.17, 0.17, 0.14);
    color *= 1.0 - mark.z * 0.3;
    let crowns = CANOPY_COLOR * (1.0 + variation.fine.x * 1.2 + variation.broad.w * vec3f(0.9, 0.5, 0.2));
    color = mix(color, crowns, smoothstep(0.1, 0.5, mark.z) * params.canopy);

    let openness = 1.0 - (mark.w - 0.5) * 0.45;
    return vec4f(color * light_on(shape.slope, shape.sunlight) * openness, 1.0);
}

// Overlays and light, to lay over tile images.
fn finish_at(ground: vec2f) -> vec4f {
    let variation = variation_at(ground);
    let shape = relief_at(ground);
    let overlay = overlay_at(ground, marks_at(ground, variation), variation);
    let light = light_on(shape.slope, shape.sunlight);
    // Blending can only scale the tiles by one number below 1, so extra light is added instead.
    let kept = min(light.g, 1.0) * (1.0 - overlay.a);
    return vec4f(overlay.rgb * light + max(light - min(light.g, 1.0), vec3f(0.0)) * 0.4 * (1.0 - overlay.a), 1.0 - kept);
}

@fragment
fn tile_finish(in: Ground) -> @location(0) vec4f {
    return finish_at(in.at);
}

// Far out, tile images give way to their mean colours.
@fragment
fn tile_colors(in: Ground) -> @location(0) vec4f {
    let finish = finish_at(in.at);
    let mean = textureSample(soils_low, crisp_sampler, window_uv(in.at, textureDimensions(soils_low)));
    return vec4f(mean.rgb * (1.0 - finish.a) + finish.rgb, 1.0);
}
