//! Kubernetes' quantities, such as 100Gi and 500m, as numbers.

use k8s_openapi::apimachinery::pkg::api::resource::Quantity;
use schemars::Schema;
use serde_json::json;

/// The value in thousandths, rounded up as Kubernetes does. `None` if it is malformed, negative or enormous.
pub fn milli(text: &str) -> Option<u128> {
    let (number, suffix) = text.split_at(text.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(text.len()));
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    let digits: u128 = format!("{whole}{fraction}").parse().ok()?;
    let position = |units: &[&str]| units.iter().position(|unit| *unit == suffix).map(|index| index as u32);
    let (binary, decimal) =
        match (position(&["Ki", "Mi", "Gi", "Ti", "Pi", "Ei"]), position(&["m", "", "k", "M", "G", "T", "P", "E"])) {
            (Some(index), _) => (1u128 << (10 * (index + 1)), 3),
            (_, Some(index)) => (1, 3 * index),
            _ => (1, suffix.strip_prefix(['e', 'E'])?.parse::<u32>().ok()?.checked_add(3)?),
        };
    let scaled = digits.checked_mul(binary)?.checked_mul(10u128.checked_pow(decimal)?)?;
    Some(scaled.div_ceil(10u128.checked_pow(fraction.len().try_into().ok()?)?))
}

pub fn bytes(quantity: &Quantity) -> Option<u64> {
    milli(&quantity.0)?.div_ceil(1000).try_into().ok()
}

/// Narrows a quantity's schema to a positive number of bytes.
pub(super) fn positive(schema: &mut Schema) {
    schema.insert("minimum".into(), json!(1));
    schema
        .insert("pattern".into(), json!(r"^([1-9][0-9]{0,14}(\.[0-9]{1,9})?|0\.[0-9]{0,8}[1-9])([KMGTP]i|[kMGTP])?$"));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_quantity_are_equal() {
        for (a, b) in [("1Gi", "1024Mi"), ("0.5", "500m"), ("1.5Gi", "1536Mi"), ("1e3", "1k"), ("2G", "2000000000")] {
            assert!(milli(a).is_some() && milli(a) == milli(b), "{a} and {b}");
        }
        assert_eq!(bytes(&Quantity("1Ki".into())), Some(1024));
    }

    #[test]
    fn what_is_no_quantity_has_no_value() {
        for text in ["", "Gi", "1GB", "-1", "1.2.3", "1e99", "1e4294967295", "ten"] {
            assert_eq!(milli(text), None, "{text}");
        }
    }
}
