// A picture that covers the whole output. What does not fit is cut off evenly on both sides.

@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var linear: sampler;
@group(0) @binding(2) var<uniform> viewport: vec4<f32>;

struct Fragment {
    @builtin(position) position: vec4<f32>,
    // From the middle, as a share of the output.
    @location(0) offset: vec2<f32>,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Fragment {
    let corner = vec2<f32>(f32(index & 1u), f32(index >> 1u)) - 0.5;
    return Fragment(vec4<f32>(corner.x * 2.0, corner.y * -2.0, 0.0, 1.0), corner);
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
    let scale = viewport.xy / vec2<f32>(textureDimensions(picture));
    return textureSampleLevel(picture, linear, in.offset * scale / max(scale.x, scale.y) + 0.5, 0.0);
}
