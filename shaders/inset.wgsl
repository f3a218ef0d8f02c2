// Copies a texture, pixel for pixel, into the viewport.

@group(0) @binding(0) var picture: texture_2d<f32>;

struct Fragment {
    @builtin(position) position: vec4<f32>,
    @location(0) texel: vec2<f32>,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Fragment {
    let corner = vec2<f32>(f32(index & 1u), f32(index >> 1u));
    let position = vec4<f32>(corner.x * 2.0 - 1.0, 1.0 - corner.y * 2.0, 0.0, 1.0);
    return Fragment(position, corner * vec2<f32>(textureDimensions(picture)));
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
    return textureLoad(picture, vec2<i32>(in.texel), 0);
}
