//! Pieces that morph. A change for good counts as a promotion does.

use crate::eval::derived::DerivedWeights;

/// A piece that can change back is worth nearly the same in each of its forms.
pub fn derive(derived: &mut DerivedWeights<'_>) {
    let rules = derived.rules;
    let worths: Vec<f32> = rules.kinds().map(|kind| derived.worth(kind)[0]).collect();
    for kind in derived.common_kinds() {
        let forms = rules.morphs_to(kind).filter(|&form| rules.morphs_to(form).has(kind));
        let forms: Vec<f32> = forms.chain([kind]).map(|form| worths[form.index()]).collect();
        if forms.len() > 1 {
            let mean = forms.iter().sum::<f32>() / forms.len() as f32;
            derived.revalue(kind, |worth| 0.3 * worth + 0.7 * mean);
        }
    }
}
