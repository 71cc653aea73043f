//! Input that arrives between two ticks.

use codec_core::BitPack;
use replay_format::{AxisCarry, Player, PressLatch, Recorder, TickRate, as_played};

const STEP: f32 = 0.002;

#[derive(BitPack, Clone, Copy, Default)]
struct Input {
    fire: bool,
    #[quantize(-0.25..=0.25, step = 0.002)]
    #[bitpack(clamp)]
    turn: f32,
}

/// Records `ticks` ticks and returns them as they play back. `tick` records one frame.
fn played_back(ticks: u64, mut tick: impl FnMut(&mut Recorder<Vec<u8>, Input>)) -> Vec<Input> {
    let mut recorder = Recorder::new(Vec::new(), &(), TickRate::HZ_60).unwrap();
    (0..ticks).for_each(|_| tick(&mut recorder));
    let replay = recorder.finish().unwrap();
    let player = Player::<_, (), Input>::new(&replay[..]).unwrap();
    player.map(Result::unwrap).collect()
}

fn presses(frames: &[Input]) -> usize {
    let is_press = |pair: &&[Input]| !pair[0].fire && pair[1].fire;
    frames.windows(2).filter(is_press).count()
}

/// Runs a script in which `v` sets the button down, `^` sets it up, `!` is "just pressed" and `.`
/// is a tick. The result has `#` for each tick down and `_` for each tick up.
fn latched(script: &str) -> String {
    let (mut latch, mut ticks) = (PressLatch::default(), String::new());
    for step in script.chars() {
        match step {
            '.' => ticks.push(if latch.tick() { '#' } else { '_' }),
            '!' => latch.press(),
            edge => latch.set(edge == 'v'),
        }
    }
    ticks
}

#[test]
fn polling_loses_short_taps_and_a_latch_keeps_them() {
    // 85 taps of 8 ms, one in every 107 ms. A tick is 16 or 17 ms.
    let is_down = |ms: u64| (1..=85).contains(&(ms / 107)) && ms % 107 < 8;
    let ms_of = |tick: u64| tick * 1000 / 60;
    let record = |recorder: &mut Recorder<_, _>, fire| {
        recorder.record(&Input { fire, turn: 0.0 }).unwrap();
    };

    let polled = played_back(600, |recorder| {
        record(recorder, is_down(ms_of(recorder.tick() + 1)));
    });
    assert_eq!(presses(&polled), 40);

    let mut latch = PressLatch::default();
    let latched = played_back(600, |recorder| {
        let tick = recorder.tick();
        (ms_of(tick)..ms_of(tick + 1)).for_each(|ms| latch.set(is_down(ms)));
        record(recorder, latch.tick());
    });
    assert_eq!(presses(&latched), 85);
}

#[test]
fn each_press_is_one_press_on_the_ticks() {
    assert_eq!(latched(".v...^.."), "_###__", "a hold has no delay");
    assert_eq!(latched("v^..."), "#__", "a tap, then several ticks");
    assert_eq!(latched("v^v^....."), "#_#__", "two taps within a tick");
    assert_eq!(latched("v^.v^..."), "#_#_", "taps in successive ticks");
    assert_eq!(latched("v..^v...^."), "##_##_", "a release and re-press");
    assert_eq!(latched("v^v...."), "#_##", "a tap and then a hold");
    assert_eq!(latched("v.vv.v.^."), "###_", "auto-repeat");
    assert_eq!(latched("!^.."), "#_", "a tap within a drawn frame");
    assert_eq!(latched("!v..!v.."), "##_#", "a re-press in a drawn frame");
}

#[test]
fn at_most_eight_presses_wait() {
    let script = "v^".repeat(1000) + &".".repeat(18);
    assert_eq!(latched(&script), "#_".repeat(8) + "__");
}

fn carried(ticks: u64, movement: impl Fn(u64) -> f32) -> Vec<f32> {
    let mut look = AxisCarry::default();
    let frames = played_back(ticks, |recorder| {
        look.add(movement(recorder.tick()));
        let (fire, turn) = (false, look.pending());
        look.spend(recorder.record(&Input { fire, turn }).unwrap().turn);
    });
    frames.iter().map(|frame| frame.turn).collect()
}

#[test]
fn quantizing_loses_slow_movement_and_a_carry_keeps_it() {
    let (ticks, fire, turn) = (1440, false, 1.15 / 1440.0);
    let plain = played_back(ticks, |recorder| {
        recorder.record(&Input { fire, turn }).unwrap();
    });
    assert_eq!(plain.iter().map(|frame| frame.turn).sum::<f32>(), 0.0);

    let total: f32 = carried(ticks, |_| turn).iter().sum();
    assert!((total - 1.15).abs() < STEP / 2.0, "{total}");
}

#[test]
fn a_flick_past_the_clamp_is_spread_over_ticks() {
    let turns = carried(4, |tick| if tick == 0 { -0.6 } else { 0.0 });
    assert_eq!(turns, [-0.25, -0.25, -0.1, 0.0]);
}

#[test]
fn a_mouse_that_stops_halfway_between_levels_comes_to_rest() {
    for half_steps in -250_i16..=250 {
        let mut look = AxisCarry::default();
        look.add(f32::from(half_steps) * STEP / 2.0);
        let turns = [(); 4].map(|()| {
            let (fire, turn) = (false, look.pending());
            let played = as_played(&Input { fire, turn }).unwrap().turn;
            look.spend(played);
            played
        });
        assert_eq!(turns[2..], [0.0; 2], "{half_steps}: {turns:?}");
    }
}

#[test]
fn movement_that_is_no_number_is_ignored() {
    let movements = [0.1, f32::NAN, f32::INFINITY, 0.2];
    let turns = carried(4, |tick| movements[tick as usize]);
    assert_eq!(turns, [0.1, 0.0, 0.0, 0.2]);
}
