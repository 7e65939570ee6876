"""MACE fits that are made together give what each gives alone."""

import numpy as np
import pytest

from dissensus.stats import competence
from dissensus.stats.competence import mace, mace_each
from dissensus.stats.labels import Design, Labels


def simulated_ticks(rates, n_items=40, n_annotators=5):
    """For each rate, whether simulated annotators tick a label that applies so often. They err one time in ten."""
    random = np.random.default_rng(0)
    item, annotator = np.nonzero(random.random((n_items, n_annotators)) < 0.7)
    design = Design(range(n_items), range(n_annotators), item, annotator)
    for rate in rates:
        ticks = (random.random(n_items) < rate)[item] ^ (random.random(len(item)) < 0.1)
        yield Labels(design, ["no", "yes"], ticks.astype(int) * (rate > 0))


@pytest.mark.parametrize("cells", [competence.BLOCK_CELLS, 1_600, 400])
def test_fits_in_a_batch_keep_their_own_prior_known_answers_and_last_iteration(monkeypatch, cells):
    ticks = simulated_ticks([0.5, 0.02, 0.4, 0.95, 0, 0.6, 0.1])
    questions = list(zip(ticks, [None, {0: "yes"}, {1: "no", 2: "yes"}, None, None, None, None], strict=True))
    # So loose that a fit which went on for one iteration more would differ clearly.
    monkeypatch.setattr(competence, "CONVERGED", 5e-3)
    alone = [mace(labels, known=known) for labels, known in questions]
    assert {fit.class_prior for fit in alone} == {"uniform", "learned"}
    monkeypatch.setattr(competence, "BLOCK_CELLS", cells)
    for together, expected in zip(mace_each(questions), alone, strict=True):
        assert (together.data, together.class_prior) == (expected.data, expected.class_prior)
        assert together.log_likelihood == pytest.approx(expected.log_likelihood, abs=1e-4)
        np.testing.assert_allclose(together.competence, expected.competence, atol=1e-5)
        np.testing.assert_allclose(together.posterior, expected.posterior, atol=1e-5)


@pytest.mark.parametrize("n_annotators", [5, 200])
def test_overflow_is_guarded_against_wherever_it_could_matter(monkeypatch, n_annotators):
    [labels] = simulated_ticks([0.1], n_annotators=n_annotators)
    fit = mace(labels, known={0: "yes"})
    monkeypatch.setattr(competence, "WIDEST_SCORES", 0)
    np.testing.assert_allclose(fit.competence, mace(labels, known={0: "yes"}).competence, atol=1e-4, equal_nan=False)
