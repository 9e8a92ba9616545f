//! `Double.toString` and `Float.toString`, as JDK 21 and later write them.

use std::fmt::LowerExp;

/// Java's text for a `float` or `double`.
pub fn java_number_text<F: ryu::Float + Into<f64> + LowerExp>(number: F) -> String {
    let wide: f64 = number.into();
    let sign = if wide.is_sign_negative() { "-" } else { "" };
    if wide.is_nan() {
        return "NaN".to_owned();
    } else if wide.is_infinite() {
        return format!("{sign}Infinity");
    } else if wide == 0.0 {
        return format!("{sign}0.0");
    }
    let (mut digits, mut exponent) = significant_digits(ryu::Buffer::new().format_finite(number));
    if digits.len() == 1 {
        // Java always prints two digits, and picks the closest pair: 4.9E-324 and not 5.0E-324.
        (digits, exponent) = significant_digits(&format!("{number:.1e}"));
    }
    let or_zero = |digits: &str| if digits.is_empty() { "0".to_owned() } else { digits.to_owned() };
    match exponent {
        -3..0 => format!("{sign}0.{}{digits}", "0".repeat((-exponent - 1) as usize)),
        0..7 => {
            let point = exponent as usize + 1;
            let padded = format!("{digits:0<point$}");
            format!("{sign}{}.{}", &padded[..point], or_zero(&padded[point..]))
        }
        _ => format!("{sign}{}.{}E{exponent}", &digits[..1], or_zero(&digits[1..])),
    }
}

/// The digits of a decimal number without the zeros at either end, and the power of ten of the first.
fn significant_digits(text: &str) -> (String, i32) {
    let (mantissa, exponent) =
        text.trim_start_matches('-').split_once('e').unwrap_or((text.trim_start_matches('-'), "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let all = format!("{whole}{fraction}");
    let leading_zeros = all.len() - all.trim_start_matches('0').len();
    let exponent = exponent.parse().unwrap_or(0) + whole.len() as i32 - 1 - leading_zeros as i32;
    (all.trim_matches('0').to_owned(), exponent)
}

#[cfg(test)]
mod tests {
    use super::java_number_text;

    #[test]
    fn text_is_what_the_jdk_prints() {
        for text in ["1.0", "-100.0", "1234567.0", "1.0E7", "0.001", "9.99E-4", "4.9E-324", "2.0E23", "-0.0", "12.5"] {
            assert_eq!(java_number_text(text.parse::<f64>().unwrap()), text);
        }
        for text in ["1.4E-45", "3.4028235E38", "0.1", "1.0E10", "NaN", "-Infinity"] {
            assert_eq!(java_number_text(text.parse::<f32>().unwrap()), text);
        }
    }
}
