"""``BlackjackRules-v1``: a native vector environment, and its single twin."""

from .._extras import require

require("gym", "numba")

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any, Unpack

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray
from typing_extensions import override

from .._machine.records import Array
from .._spec.errors import invalid
from .._spec.presets import CLASSIC
from .._spec.reading import keyword, read_integer, read_items
from ._casino import Casino, Options
from ._common import GivenRules, Observation, PlainSpec, check_render_mode, read_action

__all__ = ["BlackjackEnv", "BlackjackVectorEnv"]

MAX_ENVS = 1_000_000


class BlackjackEnv(PlainSpec, gymnasium.Env[Observation, np.int64 | int]):
    """An episode is one round at one spot, and its last reward is the profit in units.

    ``rules`` is anything that ``load_rules`` takes. ``bets`` lists the units that may be bet, and
    makes that choice the first decision. ``side_bets`` are made in every round that is played, as
    in ``simulate``. ``observe_count`` is a counting system, whose count joins the observation, and
    ``observe_unseen`` adds the unseen cards of each value. An observation is a tuple of ``int``
    or, with ``flat``, one array of ``float32``.
    """

    metadata = {"render_modes": []}  # noqa: RUF012

    def __init__(
        self, rules: GivenRules = CLASSIC, *, render_mode: None = None, **options: Unpack[Options]
    ) -> None:
        _check_render_mode(render_mode)
        self._casino = Casino(1, rules, **options)
        self._all = np.ones(1, bool)
        self.observation_space = self._casino.observation_space
        self.action_space = spaces.Discrete(self._casino.actions)

    @override
    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Begin a round. The shoe runs on, unless there is a seed or a round was unfinished."""
        super().reset(seed=seed)
        if options:
            raise invalid("options", options, "empty. BlackjackRules-v0 can start from a hand")
        if seed is not None:
            self._casino.shuffle(self._all)
        self._casino.seed(self._all, self.np_random)
        self._casino.start(self._all)
        return self._casino.observation(), {"action_mask": self.action_masks()}

    @override
    def step(self, action: np.int64 | int) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Take the action of this index."""
        casino = self._casino
        if casino.is_over[0]:
            raise gymnasium.error.ResetNeeded("The round is over. Call reset to deal another.")
        rewards, is_illegal = casino.step(np.array([read_action(action, casino.actions)], np.int64))
        info = {"action_mask": self.action_masks(), "illegal_action": is_illegal.item()}
        return casino.observation(), rewards.item(), casino.is_over.item(), False, info

    def action_masks(self) -> NDArray[np.int8]:
        """1 at the index of each legal action. Stand alone is marked once the round is decided."""
        mask: NDArray[np.int8] = self._casino.masks[0].copy()
        return mask


class BlackjackVectorEnv(PlainSpec, VectorEnv[Observation, ArrayLike, Array]):
    """Many of :class:`BlackjackEnv`, each with its own shoe, stepped in one compiled call.

    An observation is a tuple with an array for each part or, with ``flat``, has a row for each
    table. ``autoreset_mode`` is any of Gymnasium's. ``max_episode_steps`` truncates a round.
    """

    metadata = {"render_modes": [], "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(
        self,
        num_envs: int = 1,
        rules: GivenRules = CLASSIC,
        *,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        max_episode_steps: int | None = None,
        render_mode: None = None,
        **options: Unpack[Options],
    ) -> None:
        _check_render_mode(render_mode)
        self.num_envs = read_integer(num_envs, "num_envs", 1, MAX_ENVS)
        self._mode = _read_mode(autoreset_mode)
        self.metadata = self.metadata | {"autoreset_mode": self._mode}
        self._casino = Casino(self.num_envs, rules, **options)
        self._has_begun = False
        self._most_steps = _read_limit(max_episode_steps)
        self._steps = np.zeros(self.num_envs, np.int64)
        self._has_own_seed = np.zeros(self.num_envs, bool)
        self.single_observation_space = self._casino.observation_space
        self.single_action_space = spaces.Discrete(self._casino.actions)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    @override
    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Observation, dict[str, Any]]:
        """Begin a round at every table, or at those marked in ``options["reset_mask"]``.

        ``seed`` is one for them all, or a list with a seed or ``None`` for each.
        """
        which = self._read_mask(options)
        if not (self._has_begun or which.all()):
            raise gymnasium.error.ResetNeeded("The first reset must be of every table.")
        if isinstance(seed, Iterable):
            self._seed_each(which, self._read_seeds(seed))
        elif seed is not None:
            super().reset(seed=seed)
            self._has_own_seed &= ~which
            self._casino.shuffle(which)
        self._start(which)
        self._has_begun = True
        return self._casino.observations(), self._info(action_mask=self.action_masks())

    @override
    def step(self, actions: ArrayLike) -> tuple[Observation, Array, Array, Array, dict[str, Any]]:
        """Take an action at each table."""
        casino = self._casino
        if not self._has_begun or (self._mode is AutoresetMode.DISABLED and casino.is_over.any()):
            raise gymnasium.error.ResetNeeded("A table has no round. Call reset to deal one.")
        actions, is_cut = self._read_actions(actions), np.zeros(self.num_envs, bool)
        if self._most_steps:
            casino.abandon(casino.is_over)
            self._steps = np.where(casino.is_over, 0, self._steps + 1)
            is_cut = self._steps >= self._most_steps
        rewards, is_illegal = casino.step(actions)
        is_settled, info = casino.is_over, self._info(illegal_action=is_illegal)
        casino.is_over = is_over = is_settled | is_cut
        if self._mode is AutoresetMode.SAME_STEP and is_over.any():
            info |= self._final(is_over, info)
            self._start(is_over)
        info |= self._info(action_mask=self.action_masks())
        return casino.observations(), rewards, is_settled, is_cut, info

    def action_masks(self) -> NDArray[np.int8]:
        """A row for each table, with 1 at the index of each legal action."""
        return self._casino.masks.copy()

    def _seed_each(self, which: Array, seeds: list[int | None]) -> None:
        """From now on, the cards of a table that is given a seed come from that seed alone."""
        is_seeded = which & [seed is not None for seed in seeds]
        self._casino.shuffle(is_seeded)
        self._has_own_seed |= is_seeded
        for table in is_seeded.nonzero()[0]:
            self._casino.seed(np.array([table]), np.random.default_rng(seeds[table]))

    def _start(self, which: Array) -> None:
        self._casino.seed(which & ~self._has_own_seed, self.np_random)
        self._casino.start(which)
        self._steps[which] = 0

    def _info(self, **items: Array) -> dict[str, Any]:
        """Gymnasium pairs each key with one that marks the tables that have it."""
        return items | {f"_{key}": np.ones(self.num_envs, bool) for key in items}

    def _final(self, is_over: Array, info: dict[str, Any]) -> dict[str, Any]:
        final = np.full(self.num_envs, None, object)
        seen = self._casino.observations()
        ended: Iterable[Observation] = (
            zip(*(part[is_over].tolist() for part in seen), strict=True)
            if isinstance(seen, tuple)
            else seen[is_over]
        )
        final[is_over] = np.fromiter(ended, object)
        last = {
            "final_obs": final,
            "final_info": info | self._info(action_mask=self.action_masks()),
        }
        return last | {f"_{key}": is_over.copy() for key in last}

    def _read_actions(self, actions: ArrayLike) -> Array:
        count = self._casino.actions
        with suppress(ValueError):
            array = np.asarray(actions)
            is_well_formed = array.shape == (self.num_envs,) and array.dtype.kind in "iub"
            if is_well_formed and array.min() >= 0 and array.max() < count:
                return array.astype(np.int64)
        raise invalid("actions", actions, f"{self.num_envs:,} indices from 0 to {count - 1}")

    def _read_seeds(self, seeds: Iterable[object]) -> list[int | None]:
        accepted = f"a whole number, or a list of {self.num_envs:,} with None for any left as it is"
        if len(items := read_items(seeds, "seed", accepted, MAX_ENVS)) != self.num_envs:
            raise invalid("seed", seeds, accepted)
        return [None if one is None else read_integer(one, "Each seed", 0, 2**128) for one in items]

    def _read_mask(self, options: dict[str, Any] | None) -> Array:
        if not options:
            return np.ones(self.num_envs, bool)
        if isinstance(options, dict) and options.keys() == {"reset_mask"}:
            which = np.asarray(options["reset_mask"])
            if which.shape == (self.num_envs,) and which.dtype == bool:
                return which
        raise invalid("options", options, f"empty, or a 'reset_mask' of {self.num_envs:,} bools")


def _check_render_mode(render_mode: object) -> None:
    check_render_mode(render_mode, [], "None. BlackjackRules-v0 can render")


def _read_limit(steps: object) -> int | None:
    """Gymnasium's ``make`` takes -1 for no limit."""
    return None if steps in (None, -1) else read_integer(steps, "max_episode_steps", 1, 2**63 - 1)


def _read_mode(mode: object) -> AutoresetMode:
    for known in AutoresetMode:
        if mode in (known, known.value) or (
            isinstance(mode, str) and keyword(mode) == known.name.lower()
        ):
            return known
    raise invalid("autoreset_mode", mode, "one of Gymnasium's, such as AutoresetMode.SAME_STEP")
