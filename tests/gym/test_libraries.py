"""What learners, and Gymnasium's own vectors, expect of an environment."""

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from gymnasium.vector import AutoresetMode

import blackjack_rules as bj
import blackjack_rules.gym  # Registers the environments.
from tests.helpers import invalid

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore:.*v0 is out of date")]

V0, V1 = "BlackjackRules-v0", "BlackjackRules-v1"
EVERYTHING = {"bets": [0, 1, 4], "observe_count": "hi_lo", "observe_unseen": True}


def vector(size, **options):
    return gymnasium.make_vec(V1, size, **{"rules": "vegas_strip", "flat": True} | options)


@pytest.mark.filterwarnings("ignore:.*not in the possible render_modes")
@pytest.mark.parametrize("name", [V0, V1])
def test_a_render_mode_is_refused_so_that_stable_baselines_tries_again(name):
    with pytest.raises(TypeError, match="render_mode must be") as caught:
        gymnasium.make(name, render_mode="rgb_array")
    assert isinstance(caught.value, bj.InvalidInputError)


@pytest.mark.parametrize(("name", "options"), [(V0, {"observe_unseen": True}), (V1, EVERYTHING)])
def test_a_flat_observation_has_the_same_numbers(name, options):
    plain, flat = (
        gymnasium.make(name, rules="vegas_strip", flat=f, **options) for f in (False, True)
    )
    assert isinstance(flat.observation_space, gymnasium.spaces.Box)
    check_env(flat.unwrapped, skip_render_check=True)
    for seed in range(20):
        steps = [(plain.reset(seed=seed), flat.reset(seed=seed)), (plain.step(1), flat.step(1))]
        for (parts, *_), (array, *_) in steps:
            assert array in flat.observation_space
            assert array.tolist() == np.hstack(parts).tolist()


def test_a_flat_vector_has_a_row_for_each_table():
    options = EVERYTHING | {"autoreset_mode": "same_step"}
    plain, flat = vector(50, flat=False, **options), vector(50, **options)
    plain.reset(seed=1), flat.reset(seed=1)
    for _ in range(100):
        actions = np.where(plain.action_masks()[:, 9], 9, 1)
        (parts, _, is_over, _, info), (rows, *_, flat_info) = (
            plain.step(actions),
            flat.step(actions),
        )
        assert rows in flat.observation_space
        assert (rows == np.transpose(parts)).all()
        for table in is_over.nonzero()[0]:
            assert tuple(flat_info["final_obs"][table]) == info["final_obs"][table]


@pytest.mark.parametrize("mode", AutoresetMode)
def test_a_round_is_truncated_as_by_a_time_limit(mode):
    envs = vector(200, max_episode_steps=2, autoreset_mode=mode, observe_unseen=True)
    envs.reset(seed=1)
    steps, is_fresh, cut_short = np.zeros(200, int), np.zeros(200, bool), 0
    restarts = is_fresh
    for _ in range(20):
        seen, rewards, is_over, is_cut, _ = envs.step(np.ones(200, int))
        steps = np.where(restarts, 0, steps + 1)
        assert (is_cut == (steps == 2)).all()
        assert not rewards[~is_over].any()
        ended = is_over | is_cut
        if mode is AutoresetMode.NEXT_STEP:
            restarts = ended
        else:
            steps[ended], is_fresh = 0, is_cut & ~is_over
        if mode is AutoresetMode.DISABLED:
            seen, _ = envs.reset(options={"reset_mask": ended})
        # A round that was cut short is followed by a new one, from a new shoe.
        assert (seen[is_fresh, 3] == 2).all()
        assert (seen[is_fresh, -10:].sum(axis=1) >= 4 * 52 - 4).all()
        cut_short += is_fresh.sum()
        is_fresh = is_cut & ~is_over
    assert cut_short > 100


def test_each_of_a_list_of_seeds_deals_as_in_gymnasiums_own_vector():
    seeds = [5, 1, 5, 2**40]
    expected, _ = vector(4, vectorization_mode="sync").reset(seed=seeds)
    assert (vector(4).reset(seed=seeds)[0] == expected).all()


@pytest.mark.parametrize("mode", ["next_step", "same_step"])
def test_a_table_with_its_own_seed_does_not_depend_on_the_others(mode):
    def history(seeds, table):
        envs = vector(len(seeds), autoreset_mode=mode, max_episode_steps=2)
        envs.reset(seed=seeds)
        return [envs.step(np.ones(len(seeds), int))[0][table].tolist() for _ in range(100)]

    assert history([7, 8], 0) == history([None, 3, 7], 2) != history([7, 8], 1)


def test_one_seed_after_a_list_starts_afresh():
    envs = vector(2)
    envs.reset(seed=[1, 2])
    assert (envs.reset(seed=3)[0] == vector(2).reset(seed=3)[0]).all()


def test_bad_seeds_and_limits_are_named():
    with invalid("seed must be a whole number, or a list of 2"):
        vector(2).reset(seed=[1])
    with invalid("Each seed must be"):
        vector(2).reset(seed=[1, -1])
    with invalid("max_episode_steps must be"):
        vector(2, max_episode_steps=0)
