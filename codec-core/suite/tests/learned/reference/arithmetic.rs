//! The notation, the formulas and the nets.

/// The values so far of each column.
pub type History = [Vec<i64>];

pub fn log(x: i64) -> i64 {
    let w = (0..40).rfind(|w| 1 << w <= x).unwrap();
    let s = ((64 * x) >> w) - 64;
    64 * w + s + ((22 * s * (64 - s)) >> 12)
}

pub fn signed_log(x: i64) -> i64 {
    if x >= 0 { log(x + 1) } else { -log(1 - x) }
}

pub fn ratio(a: i64, b: i64) -> i64 {
    log(a + 4) - log(b + 4)
}

fn chance(x: i64) -> i64 {
    let a = x.abs().min(1023);
    let s = a % 64;
    let odds = (4096 + 64 * s - ((22 * s * (64 - s)) >> 6)) * (1 << (a / 64));
    let lesser = ((1 << 28) / (4096 + odds)).max(1);
    if x > 0 { 65536 - lesser } else { lesser }
}

pub fn chance_of_yes(net: &[i64], inputs: &[i64]) -> i64 {
    let mut total = 0;
    for (number, unit) in net.chunks(inputs.len() + 1).enumerate() {
        let sum: i64 = unit
            .iter()
            .zip(inputs)
            .map(|(weight, input)| weight * input)
            .sum();
        let lowest = if number == 0 { -8191 } else { 0 };
        total += unit[inputs.len()] * (sum >> 9).clamp(lowest, 8191);
    }
    chance(total >> 9)
}

pub fn results(formula: &[String], history: &History) -> Vec<i64> {
    fn nth<T>(list: &[T], number: i64) -> Option<&T> {
        list.get(usize::try_from(number).ok()?)
    }
    let mut stack: Vec<i64> = Vec::new();
    for word in formula {
        if let Ok(number) = word.parse() {
            stack.push(number);
            continue;
        }
        let b = stack.pop().unwrap();
        let result = if let Some(list) = word.strip_prefix("pick:") {
            nth(&Vec::from_iter(list.split(',')), b).map(|it| it.parse().unwrap())
        } else if word == "count" {
            nth(history, b).map(|values| values.len() as i64)
        } else if word == "sum" {
            nth(history, b).map(|values| values.iter().sum())
        } else {
            let (a, d) = (stack.pop().unwrap(), b.max(1));
            let quotient = (a as f64 / d as f64).floor() as i64;
            match word.as_str() {
                "at" => nth(history, a)
                    .and_then(|values| nth(values, if b < 0 { values.len() as i64 + b } else { b }))
                    .copied(),
                "+" => Some(a + b),
                "-" => Some(a - b),
                "*" => Some(a * b),
                "/" => Some(quotient),
                "%" => Some(a - d * quotient),
                "min" => Some(a.min(b)),
                "max" => Some(a.max(b)),
                _ => panic!("{word} is no word"),
            }
        };
        stack.push((result.unwrap_or(-1) as i32).into());
    }
    stack
}

pub fn base_and_context(formula: &[String], history: &History) -> (i64, u64) {
    let results = results(formula, history);
    let mut context = 1;
    for x in &results[1..] {
        let product = (context ^ x.rem_euclid(1 << 32) as u64) * 0x9E37_79B1 % (1 << 32);
        context = (product << 15) % (1 << 32) + (product >> 17);
    }
    (results[0].clamp(-(1 << 25), 1 << 25), context)
}
