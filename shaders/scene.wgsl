// Plates and blocks, one instanced quad each.
//
// Positions are in output pixels, y down. Colours come in and go out premultiplied, in gamma
// space, as egui's do, so that the two blend alike.

@group(0) @binding(0) var<uniform> viewport: vec4<f32>;

struct Instance {
    // Left, top, right, bottom.
    @location(0) rect: vec4<f32>,
    @location(1) first: vec4<f32>,
    @location(2) second: vec4<f32>,
    @location(3) third: vec4<f32>,
    // A plate's corner radius, border width and blur; a block's mark, flash and opacity.
    @location(4) params: vec3<f32>,
}

struct Fragment {
    @builtin(position) position: vec4<f32>,
    // From the centre of the shape.
    @location(0) offset: vec2<f32>,
    @location(1) @interpolate(flat, either) half_size: vec2<f32>,
    @location(2) @interpolate(flat, either) first: vec4<f32>,
    @location(3) @interpolate(flat, either) second: vec4<f32>,
    @location(4) @interpolate(flat, either) third: vec4<f32>,
    @location(5) @interpolate(flat, either) params: vec3<f32>,
}

// The corners are numbered as a Z is written.
fn corner_of(index: u32, instance: Instance, margin: f32) -> Fragment {
    let corner = vec2<f32>(f32(index & 1u), f32(index >> 1u)) * 2.0 - 1.0;
    let half_size = (instance.rect.zw - instance.rect.xy) * 0.5;
    let offset = corner * (half_size + margin);
    let clip = (instance.rect.xy + half_size + offset) / viewport.xy * 2.0 - 1.0;
    let position = vec4<f32>(clip.x, -clip.y, 0.0, 1.0);
    return Fragment(position, offset, half_size, instance.first, instance.second, instance.third, instance.params);
}

// Signed distance to a rounded rectangle: negative inside.
fn distance_to(offset: vec2<f32>, half_size: vec2<f32>, radius: f32) -> f32 {
    let beyond = abs(offset) - half_size + radius;
    return length(max(beyond, vec2<f32>(0.0))) + min(max(beyond.x, beyond.y), 0.0) - radius;
}

fn coverage(distance: f32) -> f32 {
    return clamp(0.5 - distance, 0.0, 1.0);
}

@vertex
fn plate_vertex(@builtin(vertex_index) index: u32, instance: Instance) -> Fragment {
    return corner_of(index, instance, instance.params.z + 1.0);
}

// Further in than this, a plate is its fill and nothing else. `Plate::has_core` allows for it.
fn rim_width(instance: Instance) -> f32 {
    return ceil(instance.params.x * 0.3 + instance.params.y + 1.0);
}

// A strip of ten vertices round the plate, outside and inside by turns.
@vertex
fn rim_vertex(@builtin(vertex_index) index: u32, instance: Instance) -> Fragment {
    let step = (index >> 1u) & 3u;
    let margin = select(instance.params.z + 1.0, -rim_width(instance), (index & 1u) == 1u);
    return corner_of(step ^ (step >> 1u), instance, margin);
}

struct Fill {
    @builtin(position) position: vec4<f32>,
    @location(0) colour: vec4<f32>,
}

@vertex
fn core_vertex(@builtin(vertex_index) index: u32, instance: Instance) -> Fill {
    let corner = corner_of(index, instance, -rim_width(instance));
    return Fill(corner.position, mix(instance.first, instance.second, corner.offset.y / corner.half_size.y * 0.5 + 0.5));
}

@fragment
fn core_fragment(in: Fill) -> @location(0) vec4<f32> {
    return in.colour;
}

@fragment
fn plate_fragment(in: Fragment) -> @location(0) vec4<f32> {
    let distance = distance_to(in.offset, in.half_size, in.params.x);
    let fill = mix(in.first, in.second, clamp(in.offset.y / in.half_size.y * 0.5 + 0.5, 0.0, 1.0));
    let border = in.third * (1.0 - coverage(distance + in.params.y));
    let fade = clamp(1.0 - distance / max(in.params.z, 0.001), 0.0, 1.0);
    return (border + fill * (1.0 - border.a)) * select(coverage(distance), fade * fade * fade, in.params.z > 0.0);
}

@vertex
fn block_vertex(@builtin(vertex_index) index: u32, instance: Instance) -> Fragment {
    return corner_of(index, instance, 0.0);
}

// Three quarters of a ring: all of it but the lower right.
fn distance_to_hook(at: vec2<f32>, radius: f32) -> f32 {
    let to_ends = min(length(at - vec2<f32>(radius, 0.0)), length(at - vec2<f32>(0.0, radius)));
    return select(abs(length(at) - radius), to_ends, at.x > 0.0 && at.y > 0.0);
}

// The marks are numbered by `Mark` in scene.rs. `at` runs from -1 to 1 across the block.
fn distance_to_nes_mark(mark: u32, at: vec2<f32>) -> f32 {
    // The glint is two strokes, each the other's mirror image.
    let folded = vec2<f32>(max(at.x, at.y), min(at.x, at.y));
    let glint = distance_to(folded - vec2<f32>(-0.40, -0.56), vec2<f32>(0.25, 0.09), 0.09);
    return select(select(1.0, distance_to(at, vec2<f32>(0.62), 0.09), mark == 1u), glint, mark == 0u);
}

fn distance_to_symbol(mark: u32, at: vec2<f32>) -> f32 {
    const PEN: f32 = 0.095;
    switch mark {
        case 2u: { return abs(length(at) - 0.44) - PEN; }
        case 3u: { return length(abs(at) - min(abs(at.x) + abs(at.y), 0.76) * 0.5) - PEN * 1.15; }
        case 4u: { return abs(max(abs(at.x) * 0.866 - (at.y - 0.14) * 0.5, at.y - 0.14) - 0.25) - PEN * 0.9; }
        case 5u: { return abs(distance_to(at, vec2<f32>(0.4), 0.04)) - PEN; }
        case 6u: {
            let wide = vec2<f32>(at.x * 0.8, at.y);
            let offset = vec2<f32>(0.0, 0.24);
            return min(distance_to_hook(wide + offset, 0.24), distance_to_hook(offset - wide, 0.24)) - PEN;
        }
        default: { return 1.0; }
    }
}

// `first` is the body's colour and `second` the level's light one. Both show unchanged at the
// centre of a block, so a palette is known at a glance.
fn shade_glossy(in: Fragment, to_mark: f32) -> vec4<f32> {
    let unit = in.half_size.x;
    let at = in.offset / unit;
    let body = in.first.rgb;
    let light = in.second.rgb;
    let edge = distance_to(at, vec2<f32>(0.94), 0.2);

    // The light comes from the top left: a gentle slope over the face, and a bevel round it.
    let slope = -(at.x * 0.3 + at.y * 0.7);
    let outward = max(abs(at) - 0.68, vec2<f32>(0.0001)) * sign(at);
    let facing = -dot(outward, vec2<f32>(0.5, 0.866)) / max(length(outward), 0.0001);
    let shade = slope * 0.16 + smoothstep(-0.2, -0.1, edge) * facing * 0.34;
    var colour = mix(body, vec3<f32>(1.0), max(shade, 0.0) * 0.85) * (1.0 + min(shade, 0.0));
    // Some glitched palettes are black. A faint rim keeps their blocks visible.
    colour = max(colour, vec3<f32>(0.17 * smoothstep(-0.16, -0.06, edge)));

    let mark = u32(in.params.x);
    let ink = light * (1.0 + min(slope, 0.0) * 0.2);
    colour = mix(colour, ink, coverage(to_mark * unit) * select(0.94, 1.0, mark == 1u));

    colour = mix(colour, vec3<f32>(1.0), in.params.y);
    let hollow = select(0.0, coverage((edge + 0.16) * unit), mark == 8u);
    return vec4<f32>(colour, 1.0) * (coverage(edge * unit) - hollow) * in.params.z;
}

// As on the console: seven pixels by seven in a tile of eight, with a light pixel in the corner.
fn shade_flat(in: Fragment, to_mark: f32) -> vec4<f32> {
    let pixel = floor((in.offset / in.half_size + 1.0) * 4.0);
    let mark = u32(in.params.x);
    let nearest = min(pixel.x, pixel.y);
    let furthest = max(pixel.x, pixel.y);
    let is_inner = nearest >= 1.0 && furthest <= 5.0;
    let is_glint = mark == 0u && nearest == 1.0 && furthest <= 2.0;
    let is_light = (mark <= 1u && furthest == 0.0) || is_glint || (mark == 1u && is_inner);
    let light = max(f32(is_light), coverage(to_mark * in.half_size.x));
    let colour = mix(mix(in.first.rgb, in.second.rgb, light), vec3<f32>(1.0), in.params.y);
    return vec4<f32>(colour, 1.0) * f32(furthest < 7.0 && !(mark == 8u && is_inner)) * in.params.z;
}

// The well shows through a tinted pane, which has a bright rim and a streak of light.
fn shade_glass(in: Fragment, to_mark: f32) -> vec4<f32> {
    let unit = in.half_size.x;
    let at = in.offset / unit;
    let mark = u32(in.params.x);
    let edge = distance_to(at, vec2<f32>(0.93), 0.26);
    let rim = smoothstep(-0.34, -0.04, edge);
    let streak = smoothstep(-0.3, -0.1, -abs(at.x + at.y + 0.55)) * 0.2 + smoothstep(-0.1, 0.9, -at.y) * 0.14;
    let body = mix(max(in.first.rgb, vec3<f32>(0.14)), vec3<f32>(1.0), streak + rim * 0.22);
    let ink = coverage(to_mark * unit) * select(0.9, 0.7, mark == 1u);
    let colour = mix(mix(body, in.second.rgb, ink), vec3<f32>(1.0), in.params.y);
    let pane = select(0.5 + streak + at.y * 0.1, 0.0, mark == 8u);
    return vec4<f32>(colour, 1.0) * max(max(pane, ink), max(rim, in.params.y)) * coverage(edge * unit) * in.params.z;
}

// A bright line round a faint fill. The framed style has a second line inside.
fn shade_outline(in: Fragment, to_mark: f32) -> vec4<f32> {
    let unit = in.half_size.x;
    let at = in.offset / unit;
    let mark = u32(in.params.x);
    let edge = distance_to(at, vec2<f32>(0.9), 0.22);
    let line = 1.0 - coverage((edge + 0.17) * unit);
    let ink = coverage(select(to_mark, abs(to_mark + 0.2) - 0.07, mark == 1u) * unit) * f32(mark != 0u);
    let body = mix(in.first.rgb, vec3<f32>(1.0), 0.18);
    let colour = mix(mix(body, in.second.rgb, ink), vec3<f32>(1.0), in.params.y);
    let fill = select(0.16, 0.0, mark == 8u);
    return vec4<f32>(colour, 1.0) * max(max(fill, ink), max(line, in.params.y)) * coverage(edge * unit) * in.params.z;
}

fn to_nes_mark(in: Fragment) -> f32 {
    return distance_to_nes_mark(u32(in.params.x), in.offset / in.half_size.x);
}

fn to_symbol(in: Fragment) -> f32 {
    return distance_to_symbol(u32(in.params.x), in.offset / in.half_size.x);
}

// Each skin has entry points of its own, since a software rasteriser would pay for all of them in one.
@fragment
fn glossy_block(in: Fragment) -> @location(0) vec4<f32> {
    return shade_glossy(in, to_nes_mark(in));
}

@fragment
fn glossy_symbol(in: Fragment) -> @location(0) vec4<f32> {
    return shade_glossy(in, to_symbol(in));
}

@fragment
fn flat_block(in: Fragment) -> @location(0) vec4<f32> {
    return shade_flat(in, 1.0);
}

@fragment
fn flat_symbol(in: Fragment) -> @location(0) vec4<f32> {
    return shade_flat(in, to_symbol(in));
}

@fragment
fn glass_block(in: Fragment) -> @location(0) vec4<f32> {
    return shade_glass(in, to_nes_mark(in));
}

@fragment
fn glass_symbol(in: Fragment) -> @location(0) vec4<f32> {
    return shade_glass(in, to_symbol(in));
}

@fragment
fn outline_block(in: Fragment) -> @location(0) vec4<f32> {
    return shade_outline(in, to_nes_mark(in));
}

@fragment
fn outline_symbol(in: Fragment) -> @location(0) vec4<f32> {
    return shade_outline(in, to_symbol(in));
}
