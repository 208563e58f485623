// How murky the water is, and how much sun the hills let through. Scenery then lowers that where it is darker.

@fragment
fn clear() -> @location(0) vec4f {
    return vec4f(0.0, 0.0, 0.0, 1.0);
}

@fragment
fn ground_light(in: Ground) -> @location(0) vec4f {
    let fine = fine_noise(in.canvas);
    let shape = relief_at(in.at, fine);
    let depth = max(shape.depth, 0.0);
    let shade = smoothstep(0.95, 0.05, shape.sunlight + fine.y * shape.sunlight * (1.0 - shape.sunlight) * 1.6);
    return vec4f(depth / (depth + 0.42), 0.0, 0.0, 1.0 - shade * 0.72);
}
