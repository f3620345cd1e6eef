// Draws a whole board on one quad, so that it is sharp at any zoom and has no seams.
// `board/material.rs` packs the cells; the bit layouts and numbers here must match it.
#import bevy_ui::ui_vertex_output::UiVertexOutput

struct Look {
    // In sRGB, where all mixing here is done, as in a drawing program.
    inks: array<vec4<f32>, 32>,
    // The pixel at which the first texel's cell starts, and the pixels that a texel covers.
    origin: vec2<f32>,
    cell: f32,
    // From 0 to 1 while the board assembles.
    reveal: f32,
    cells: vec2<i32>,
    // Bit 0: the theme has floor art. Bit 1: wall art. Bit 2: the first texel is an odd cell.
    // Bit 3: cells are so small that each is one flat colour.
    flags: u32,
    art_size: f32,
}

@group(1) @binding(0) var<uniform> look: Look;
@group(1) @binding(1) var cells: texture_2d<u32>;
@group(1) @binding(2) var art: texture_2d_array<f32>;
@group(1) @binding(3) var art_sampler: sampler;

const FLOOR_INK = 7u;
const WALL_INK = 9u;
const FACE_INK = 10u;
const SHADOW_INK = 11u;
const ACCENT_INK = 12u;
const HOME_INK = 14u;
const KEEPER_INK = 15u;
const PLAN_INK = 18u;
const FLOOR_ART = 9;
const WALL_ART = 10;
const CENTRE = 16u;

const RADIUS = 0.16;
const HEIGHT = 0.17;

// Masks hold the 3x3 cells round a cell, in reading order.
fn has(mask: u32, offset: vec2<i32>) -> bool {
    return (mask >> u32(offset.y * 3 + offset.x + 4) & 1u) == 1u;
}

fn rounded_corner(inward: vec2<f32>) -> f32 {
    let q = RADIUS - inward;
    return length(max(q, vec2(0.0))) + min(max(q.x, q.y), 0.0) - RADIUS;
}

// Signed distance to the joined walls, from the four cells round the nearest corner.
fn slab(walls: u32, at: vec2<f32>) -> f32 {
    let corner = clamp(round(at), vec2(0.0), vec2(1.0));
    let e = abs(at - corner);
    let own = vec2<i32>(corner) - select(vec2(0), vec2(1), at < corner);
    let other = 2 * vec2<i32>(corner) - 1 - own;
    let x = has(walls, vec2(other.x, own.y));
    let y = has(walls, vec2(own.x, other.y));
    let diagonal = has(walls, other);
    if has(walls, own) {
        let joined = select(-length(e), -1.0, diagonal);
        return select(select(rounded_corner(e), -e.x, y), select(-e.y, joined, y), x);
    }
    let to_x = select(1.0, select(rounded_corner(vec2(-e.x, e.y)), e.x, diagonal), x);
    let to_y = select(1.0, select(rounded_corner(vec2(e.x, -e.y)), e.y, diagonal), y);
    return min(min(to_x, to_y), select(1.0, rounded_corner(-e), diagonal));
}

fn cover(distance: f32) -> f32 {
    return saturate(0.5 - distance * look.cell);
}

fn segment(at: vec2<f32>, end: vec2<f32>) -> f32 {
    return length(at - end * saturate(dot(at, end) / dot(end, end)));
}

// `below` is premultiplied.
fn over(below: vec4<f32>, colour: vec3<f32>, alpha: f32) -> vec4<f32> {
    return mix(below, vec4(colour, 1.0), alpha);
}

fn stamp(below: vec4<f32>, layer: i32, at: vec2<f32>, alpha: f32) -> vec4<f32> {
    let level = log2(look.art_size / look.cell) - 0.5;
    let texel = textureSampleLevel(art, art_sampler, at, layer, level) * alpha;
    return below * (1.0 - texel.a) + texel;
}

fn to_linear(colour: vec4<f32>, alpha: f32) -> vec4<f32> {
    let srgb = colour.rgb / max(colour.a, 0.001);
    let curve = pow((srgb + 0.055) / 1.055, vec3(2.4));
    return vec4(select(curve, srgb / 12.92, srgb <= vec3(0.04045)), colour.a * alpha);
}

fn draw_mark(below: vec4<f32>, mark: u32, ink: vec3<f32>, at: vec2<f32>) -> vec4<f32> {
    let centred = abs(at - 0.5);
    if mark == 1u {
        let stripe = abs(fract((at.x + at.y) * 4.0) - 0.5) / 5.66;
        return over(below, look.inks[16].rgb, 0.4 * cover(stripe - 0.026));
    } else if mark == 2u {
        return over(below, ink, cover(segment(centred, vec2(0.115)) - 0.026));
    }
    return over(below, ink, cover(length(centred) - 0.09));
}

fn draw_path(below: vec4<f32>, links: u32, dotted: bool, ink: vec3<f32>, at: vec2<f32>) -> vec4<f32> {
    let centred = at - 0.5;
    var ends = array(vec2(0.0, -0.6), vec2(0.6, 0.0), vec2(0.0, 0.6), vec2(-0.6, 0.0));
    // Dots are a fifth of a cell apart, so snap to the nearest and ask whether it is on the path.
    let probe = select(centred, round(centred * 5.0) / 5.0, dotted);
    var distance = 1.0;
    for (var side = 0u; side < 4u; side++) {
        if (links >> side & 1u) == 1u {
            distance = min(distance, segment(probe, ends[side]));
        }
    }
    if dotted {
        let dot = cover(length(centred - probe) - 0.042);
        return over(below, look.inks[ACCENT_INK].rgb, select(0.0, dot, distance < 0.01));
    }
    if look.cell < 22.0 {
        return over(below, ink, cover(distance - 0.2));
    }
    let line = over(below, ink, cover(min(distance - 0.085, length(centred) - 0.145)));
    return over(line, look.inks[2].rgb, cover(length(centred) - 0.055));
}

@fragment
fn fragment(in: UiVertexOutput) -> @location(0) vec4<f32> {
    let place = (in.uv * in.size - look.origin) / look.cell;
    let index = vec2<i32>(floor(place));
    if any(index < vec2(0)) || any(index >= look.cells) {
        return vec4(0.0);
    }
    let texel = textureLoad(cells, index, 0);
    let walls = texel.x & 511u;
    let floors = texel.x >> 9u & 511u;
    let homes = texel.x >> 18u & 511u;
    let emblem = texel.y & 3u;
    let piece = texel.y >> 2u & 7u;
    let mark = texel.y >> 5u & 3u;
    let tint = look.inks[texel.y >> 7u & 31u].rgb;
    let strength = f32(texel.y >> 12u & 127u) / 100.0;
    let links = texel.y >> 19u & 15u;
    let dotted = (texel.y >> 23u & 1u) == 1u;
    let path_ink = mix(look.inks[KEEPER_INK].rgb, look.inks[PLAN_INK].rgb, f32(texel.y >> 24u) / 255.0);
    if texel.x == 0u && texel.y == 0u {
        return vec4(0.0);
    }

    // Cells drop into place in a wave from the top left.
    let wave = f32(index.x + index.y) / f32(look.cells.x + look.cells.y);
    let arrived = smoothstep(0.0, 1.0, look.reveal * 2.0 - wave);
    let at = (fract(place) - 0.5) / max(arrived, 0.01) + 0.5;
    if any(abs(at - 0.5) > vec2(0.501)) {
        return vec4(0.0);
    }

    let is_wall = (walls & CENTRE) != 0u;
    let is_floor = (floors & CENTRE) != 0u;
    if (look.flags & 8u) != 0u {
        var flat = vec4(0.0);
        flat = over(flat, look.inks[select(FLOOR_INK, WALL_INK, is_wall)].rgb, f32(is_wall || is_floor));
        flat = over(flat, tint, min(strength * 2.0, 1.0));
        flat = over(flat, look.inks[HOME_INK].rgb, f32(emblem != 0u) * 0.7);
        flat = over(flat, path_ink, f32(links != 0u));
        flat = over(flat, look.inks[select(ACCENT_INK, KEEPER_INK, piece == 4u)].rgb, f32(piece != 0u));
        return to_linear(flat, arrived);
    }

    let top = slab(walls, at + vec2(0.0, HEIGHT));
    var colour = vec4(0.0);
    if cover(top) < 1.0 {
        // A wall's rounded corner shows the floor beside it.
        let beside = select(vec2(-1), vec2(1), at > vec2(0.5));
        let shows_floor = has(floors, vec2(beside.x, 0)) || has(floors, vec2(0, beside.y));
        if is_floor || (is_wall && shows_floor) {
            let odd = (u32(index.x + index.y) + (look.flags >> 2u)) & 1u;
            colour = vec4(look.inks[FLOOR_INK + odd].rgb, 1.0);
            if (look.flags & 1u) != 0u {
                colour = stamp(colour, FLOOR_ART, at, 1.0);
            }
            colour = over(colour, tint, select(0.0, strength, is_floor));
            if mark != 0u {
                colour = draw_mark(colour, mark, tint, at);
            }
            let edge = 0.5 - max(abs(at.x - 0.5), abs(at.y - 0.5));
            let joint = cover(edge - 0.014) * smoothstep(8.0, 24.0, look.cell);
            colour = over(colour, look.inks[SHADOW_INK].rgb, 0.2 * joint);
        }
        let shade = 1.0 - smoothstep(-0.2, 0.3, slab(walls, at - vec2(0.0, 0.1)));
        colour = over(colour, look.inks[SHADOW_INK].rgb, shade * shade * select(0.95, 0.55, colour.a > 0.0));
        colour = over(colour, look.inks[FACE_INK].rgb, cover(slab(walls, at)));
    }
    if cover(top) > 0.0 {
        let rim = 1.0 - cover(slab(walls, at + vec2(0.0, HEIGHT - 0.026)));
        var wall = vec4(mix(look.inks[WALL_INK].rgb, vec3(1.0), 0.3 * rim), 1.0);
        if (look.flags & 2u) != 0u {
            wall = stamp(wall, WALL_ART, fract(at + vec2(0.0, HEIGHT)), 1.0);
        }
        colour = over(colour, wall.rgb, cover(top));
    }
    if !is_floor {
        colour = over(colour, tint, strength);
    }

    if homes != 0u {
        var glow = 0.0;
        let beside = select(vec2(-1), vec2(1), at > vec2(0.5));
        for (var corner = 0; corner < 4; corner++) {
            let offset = beside * vec2(corner & 1, corner >> 1u);
            let light = 1.0 - smoothstep(0.3, 0.85, length(at - 0.5 - vec2<f32>(offset)));
            glow = max(glow, select(0.0, light, has(homes, offset)));
        }
        colour = over(colour, look.inks[HOME_INK].rgb, 0.42 * glow * colour.a);
    }
    if links != 0u {
        colour = draw_path(colour, links, dotted, path_ink, at);
    }
    // Layers are in the order of `Art`: three boxes, the keeper, then goal and flag.
    if (emblem & 1u) != 0u {
        colour = stamp(colour, 4, at, 1.0);
    }
    if (emblem & 2u) != 0u {
        colour = stamp(colour, 5, at, 1.0);
    }
    if piece != 0u {
        colour = stamp(colour, i32(piece) - 1, at, 1.0);
    }
    return to_linear(colour, arrived);
}
