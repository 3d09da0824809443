"""How Numba is asked to compile."""

# mypy: disable-error-code="no-untyped-call"

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core.caching import FunctionCache

Function = TypeVar("Function", bound=Callable[..., Any])

# Compiled code allocates nothing, so it need not count references, and it never divides by zero.
_jit: Any = partial(numba.njit, _nrt=False, error_model="numpy", no_cfunc_wrapper=True)


class _ForgivingCache(FunctionCache):
    """A damaged file or a full disk costs only the time to compile."""

    def load_overload(self, sig: object, target_context: object) -> object:
        with suppress(Exception):  # Unpickling a damaged file can raise anything.
            return super().load_overload(sig, target_context)
        with suppress(OSError):
            self.flush()
        return None

    def save_overload(self, sig: object, data: object) -> None:
        with suppress(Exception):
            super().save_overload(sig, data)


def compiled(function: Function) -> Function:
    """For a function that Python calls. Other threads run meanwhile."""
    # Numba notices edits only to a function's own file, but it names the cache after the function.
    sources = [*sorted(Path(__file__).parent.glob("*.py")), Path(function.__code__.co_filename)]
    digest = sha256(b"".join(path.read_bytes() for path in sources if path.is_file()))
    function.__qualname__ += f"_{digest.hexdigest()[:16]}"
    dispatcher = _jit(function, nogil=True)
    with suppress(RuntimeError):  # With nowhere to write a cache, each process compiles afresh.
        dispatcher._cache = _ForgivingCache(function)
    return cast(Function, dispatcher)


def inlined(function: Function) -> Function:
    """For a function that only compiled code calls."""
    return cast(Function, _jit(function, forceinline=True, no_cpython_wrapper=True))
