use tactus_research::Plan;

use crate::*;

#[test]
fn power_rises_from_one_in_twenty_with_the_effect_and_the_participants() {
    let (_guard, folder) = new_study();
    let plan = Plan { participants: vec![12, 6], effects: vec![1.0, 0.5], ..Plan::default() };
    let powers: Vec<_> = folder.power(plan.clone(), || ()).unwrap().iter().map(|case| case.power).collect();
    let [few_null, few_half, few_whole, null, half, whole] = powers[..] else { panic!("{powers:?}") };
    assert!([few_null, null].iter().all(|power| (0.025..0.065).contains(power)), "{powers:?}");
    assert!(few_half < few_whole && few_half < half && half < whole && whole > 0.95, "{powers:?}");
    assert!(!folder.results().exists() && fs::read_dir(folder.exports()).unwrap().count() == 0);

    // Shared tracks are fewer than everyone's own, and so tell less.
    add_pool(&folder, 100);
    let pooled = folder.power(plan, || ()).unwrap();
    assert!(pooled[3].power < 0.065 && pooled[4].power < half, "{pooled:?}");
}
