//! Refuses the keys that ask for rules that Caravan lacks.

use super::keys;
use super::parameters::DiagramParameters;
use crate::rules::Findings;

pub fn refuse(parameters: &DiagramParameters<'_>, findings: &mut Findings) {
    for (key, feature) in keys::REFUSED {
        for parameter in parameters.all(key).iter().filter(|parameter| !parameter.is_off()) {
            let hint = keys::alternative(key).map(|own| format!("; see Caravan's own {own}"));
            let why = format!("not supported: {feature} ({key}){}", hint.unwrap_or_default());
            findings.error(parameter.item.line, why);
        }
    }
}
