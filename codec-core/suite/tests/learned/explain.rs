//! `explain` shows what a learned model makes each field cost.

use codec_core::{BitPack, CodeFormat};

use crate::learned::saves::{LEARNED, Save};
use crate::learned::support::Modelled;

#[test]
fn each_field_costs_the_answers_to_its_own_questions() {
    #[derive(BitPack)]
    #[bitpack(model = "../../tests/models/docs-learned.model")]
    struct Face {
        #[bits(10)]
        left_eye: u16,
        #[bits(10)]
        right_eye: u16,
    }
    // A right guess is -log2(61681 / 65536) bits. A wrong one is 4.09, and each halving 1.
    let explanation = CodeFormat::default().explain::<Face>("8Y10N").unwrap();
    assert_eq!(
        explanation.to_string(),
        "\
field       value            bits
(version)   1                3.00
(mode)      modelled         1.00
left_eye    600             14.09
right_eye   600              0.09
(check)                      5.73
(rounding)                   1.95
total       5 characters    25.85"
    );
}

#[test]
fn the_rows_sum_to_the_code_and_leave_less_than_a_digit_over() {
    let (model, digit) = (Modelled::new::<Save>(&LEARNED), 36f64.log2());
    for (at, save) in Save::mixed(10, 30).iter().enumerate() {
        let code = model.encode(save);
        let explanation = model.explain(&code);
        let row = |path: &str| {
            explanation
                .rows()
                .iter()
                .find(|row| row.path == path)
                .unwrap()
        };
        let total: f64 = explanation.rows().iter().map(|row| row.bits).sum();
        assert!(
            (total - code.len() as f64 * digit).abs() < 1e-6,
            "{explanation}"
        );
        assert!(row("(rounding)").bits < digit + 0.01, "{explanation}");
        assert_eq!(row("name").value, format!("{:?}", save.name));
        let is_usual = at % 3 == 0;
        assert!(!is_usual || row("id").bits < 16.0, "{explanation}");
    }
}
