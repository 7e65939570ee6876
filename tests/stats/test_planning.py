import numpy as np
import pytest

from dissensus.stats import planning
from dissensus.stats.planning import RaterModel, TieRule


def test_uniform_noise_gives_the_simulated_accuracies():
    accuracies = [100 * planning.vote_outcome(RaterModel(0.35), n).accuracy for n in (1, 2, 3, 5, 7, 9)]
    assert accuracies == pytest.approx([82.5, 82.5, 86.8, 89.1, 90.4, 91.4], abs=0.3)


def test_two_raters_follow_the_closed_forms():
    model = RaterModel(0.35)
    assert planning.third_on_split(model).labels_per_item == pytest.approx(2 + 2 * 0.35 / 3, abs=1e-4)
    biases = [planning.vote_outcome(model, 2, rule).bias for rule in TieRule]
    assert biases == pytest.approx([0.35 / 3, -0.35 / 3, 0], abs=1e-4)
    # One rater is right on 1 - w/2, and three on 1 - 3w/8.
    assert planning.noise_to_match(model, 3) == pytest.approx(0.35 * 3 / 4, abs=1e-3)


def test_shared_noise_matches_a_simulation_and_is_fitted_back():
    rng = np.random.default_rng(0)
    quality = rng.random(200_000)
    votes = quality + rng.uniform(-0.2, 0.2, len(quality)) + rng.uniform(-0.4, 0.4, (3, len(quality))) >= 0.7
    accuracy = np.mean((votes.sum(axis=0) >= 2) == (quality >= 0.7))
    assert planning.vote_outcome(RaterModel(0.4, 0.2, 0.3), 3).accuracy == pytest.approx(accuracy, abs=0.003)
    fitted = planning.fit_rater_model(np.mean(votes[0] == votes[1]), votes.mean(), 0.2)
    assert (fitted.noise, fitted.pass_rate) == pytest.approx((0.4, 0.3), abs=0.01)
    assert planning.accuracy_ceiling(RaterModel(0.4, 0.2)) == pytest.approx(1 - 0.2 / 2, abs=1e-3)
