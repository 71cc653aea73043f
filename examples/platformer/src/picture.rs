//! Draws a run as an SVG, in the avatar's colours. Drawing need not be deterministic.

use avatar_schema::{Avatar, Color};
use rapier2d::prelude::*;

use crate::game::Game;
use crate::input::{RATE, Setup};
use crate::level::{GOAL, HEIGHT, WIDTH};
use crate::trace::Trace;

const PIXELS_PER_METRE: f32 = 24.0;
const TITLE_PIXELS: f32 = 56.0;
/// The hero is drawn once in this many ticks.
const POSE_TICKS: usize = 180;

const INK: &str = "#2f3747";
const SOLID: &str = r##"fill="#566178""##;
const BOX_AT_START: &str = r##"fill="none" stroke="#b98a4a" stroke-dasharray="3 2""##;
const BOX_AT_END: &str = r##"fill="#eec27f" stroke="#96662a" stroke-width="1.5""##;

/// `end` is the game after its last tick.
pub fn draw(setup: &Setup, trace: &Trace, end: &Game) -> String {
    let avatar = &setup.avatar;
    let (width, height) = pixels(Vector::new(WIDTH + 1.0, -0.6));
    let path_style = format!(r#"stroke="{}" stroke-width="2.2""#, hex(avatar.top_color));
    let shot_style = format!(r#"stroke="{}" opacity="0.7""#, hex(avatar.accessory_color));
    let title = format!(
        "Level {}, played back from {} ticks of input",
        setup.level_seed, end.tick
    );

    let mut svg = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:.0} {height:.0}" font-family="sans-serif" font-size="13" fill="{INK}" stroke-linecap="round" stroke-linejoin="round">"#
        ),
        format!("<title>{title}</title>"),
        r##"<rect width="100%" height="100%" fill="#f5f7fa"/>"##.into(),
        format!(r#"<text x="24" y="34" font-size="19" font-weight="bold">{title}</text>"#),
        legend(width, &path_style, &shot_style),
        flag(),
    ];
    svg.extend(
        trace
            .start
            .iter()
            .filter_map(|(_, collider)| match collider.parent() {
                None => rectangle(collider, SOLID),
                Some(_) => rectangle(collider, BOX_AT_START),
            }),
    );
    let loose = end
        .world
        .all_colliders()
        .filter(|(_, collider)| collider.parent().is_some());
    svg.extend(loose.filter_map(|(_, collider)| rectangle(collider, BOX_AT_END)));
    svg.extend(
        trace
            .shots
            .values()
            .map(|path| line(path.iter().copied(), &shot_style)),
    );
    svg.push(line(trace.hero.iter().map(|&(at, _)| at), &path_style));

    let last = trace.hero.len() - 1;
    for tick in (0..last.saturating_sub(POSE_TICKS / 4))
        .step_by(POSE_TICKS)
        .chain([last])
    {
        let (at, facing) = trace.hero[tick];
        svg.push(figure(
            avatar,
            at,
            facing,
            RATE.time_of(tick as u64).as_secs_f32(),
        ));
    }
    svg.push("</svg>\n".into());
    svg.join("\n")
}

fn pixels(point: Vector) -> (f32, f32) {
    let y = TITLE_PIXELS + (HEIGHT - point.y) * PIXELS_PER_METRE;
    ((point.x + 1.0) * PIXELS_PER_METRE, y)
}

fn hex(color: Color) -> String {
    let [r, g, b] = [color.r, color.g, color.b].map(|channel| (channel * 255.0).round() as u8);
    format!("#{r:02x}{g:02x}{b:02x}")
}

fn line(points: impl Iterator<Item = Vector>, style: &str) -> String {
    let mut points = Vec::from_iter(points.map(pixels).map(|(x, y)| format!("{x:.1},{y:.1}")));
    points.dedup();
    format!(
        r#"<polyline points="{}" fill="none" {style}/>"#,
        points.join(" ")
    )
}

/// `None` if the collider has another shape.
fn rectangle(collider: &Collider, style: &str) -> Option<String> {
    let half = collider.shape().as_cuboid()?.half_extents;
    let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(|(x, y)| {
        let (x, y) = pixels(
            collider
                .position()
                .transform_point(half * Vector::new(x, y)),
        );
        format!("{x:.1},{y:.1}")
    });
    Some(format!(
        r#"<polygon points="{}" {style}/>"#,
        corners.join(" ")
    ))
}

fn figure(avatar: &Avatar, at: Vector, facing: f32, seconds: f32) -> String {
    let (x, y) = pixels(at);
    let [skin, hair, eye] = [avatar.skin_color, avatar.hair_color, avatar.eye_color].map(hex);
    let [top, bottom, gun] = [
        avatar.top_color,
        avatar.bottom_color,
        avatar.accessory_color,
    ]
    .map(hex);
    format!(
        r##"<g transform="translate({x:.1} {y:.1}) scale({facing} 1)">
<path d="M-5 15L-1 4L4 9V15" fill="none" stroke="{bottom}" stroke-width="4"/>
<rect x="-5.5" y="-6" width="10" height="12" rx="3" fill="{top}"/>
<path d="M3-1H12" stroke="{gun}" stroke-width="4"/>
<circle cx="3" r="2.2" fill="{skin}"/>
<circle cy="-11" r="6" fill="{skin}"/>
<path d="M-5.5-8A6.5 6.5 0 1 1 6-13.5H-1Z" fill="{hair}"/>
<circle cx="3" cy="-11" r="1.1" fill="{eye}"/>
</g>
<g transform="translate({x:.1} {y:.1})">
<rect x="-17" y="-37" width="34" height="17" rx="8" fill="#fff" stroke="#c9cfdb"/>
<text y="-24.5" font-size="11" text-anchor="middle">{seconds:.0} s</text>
</g>"##
    )
}

fn flag() -> String {
    let (x, y) = pixels(GOAL);
    format!(
        r##"<path d="M{x:.1} {y:.1}v-60l-28 10 28 10" fill="#3aa76d" stroke="{INK}" stroke-width="2"/>"##
    )
}

fn legend(right: f32, path_style: &str, shot_style: &str) -> String {
    format!(
        r#"<g transform="translate({:.0} 29)">
<path d="M0 0h24" {path_style}/><text x="31" y="5">Path</text>
<path d="M85 0h24" {shot_style}/><text x="116" y="5">Shot</text>
<rect x="172" y="-8" width="16" height="16" {BOX_AT_START}/><text x="195" y="5">Box at the start</text>
<rect x="322" y="-8" width="16" height="16" {BOX_AT_END}/><text x="345" y="5">Box at the end</text>
</g>"#,
        right - 470.0
    )
}
