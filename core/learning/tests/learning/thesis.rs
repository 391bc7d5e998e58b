use crate::*;

#[test]
fn the_thesiss_updates_and_policies_follow_its_formulas() {
    let context = Context::all()[0];
    let agent = |method, policy| {
        let mut agent = ThesisAgent::new(ThesisSettings { method, policy, ..ThesisSettings::default() });
        for (emotion, reward) in [(Emotion::Pleasure, 50.0), (Emotion::Arousal, -100.0), (Emotion::Distress, 25.0)] {
            agent.learn(context, emotion, reward);
        }
        agent
    };
    let greedy = Policy::EpsilonGreedy { epsilon: 0.2 };
    // With α 0.5 and γ 0.1, Q-learning looks ahead to pleasure's 25, and SARSA to the untried emotion played next.
    assert_eq!(agent(Method::QLearning, greedy).values(context)[..4], [25.0, 0.0, -48.75, 13.75]);
    assert_eq!(agent(Method::Sarsa, greedy).values(context)[..4], [25.0, 0.0, -50.0, 0.0]);

    let best_chance = |policy| agent(Method::Sarsa, policy).chances(context, [true; 8])[0];
    let softmax = 1f32.exp() / (1f32.exp() + (-2f32).exp() + 6.0);
    let policies = [greedy, Policy::EpsilonSoft { decay: 0.2, episode: 1 }, Policy::Softmax { temperature: 25.0 }];
    for (policy, expected) in policies.into_iter().zip([0.8 + 0.2 / 8.0, 0.6 + 0.4 / 8.0, softmax]) {
        assert!((best_chance(policy) - expected).abs() < 1e-6, "{policy:?}");
    }
}
