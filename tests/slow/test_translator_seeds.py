"""What the chapter on learning says of the translator on more seeds than a page has time for."""

import numpy as np

from attnbook.experiments.translation import accuracy, alignment, hide_a_key, sentences, train_translator


def test_most_seeds_learn_in_time_and_few_align_perfectly():
    test, seeds = sentences(held_out=True), range(3, 18)
    models = [train_translator(seed=seed).parameters for seed in seeds]
    exact, aligned = (np.array([score(model, test) for model in models]) for score in (accuracy, alignment))
    assert np.median(exact) > 0.95
    assert 0.5 < exact.min() < 0.85
    assert aligned.min() > 0.6
    assert (aligned > 0.95).sum() <= 3

    trials = [hide_a_key(model, test[::11]) for model in models]
    assert np.concatenate([trial["largest"] for trial in trials]).mean() > 0.9
    assert np.concatenate([trial["source"] for trial in trials]).mean() < 0.15

    slowest = seeds[exact.argmin()]
    assert accuracy(train_translator(seed=slowest, steps=600).parameters, test) > 0.95
