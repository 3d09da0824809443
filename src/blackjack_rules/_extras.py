"""The error for an extra that is not installed."""

from importlib.util import find_spec


def require(extra: str, *modules: str) -> None:
    for module in modules:
        if find_spec(module) is None:
            raise ModuleNotFoundError(
                f'This needs {module}, which comes with the "{extra}" extra of blackjack-rules. '
                f'In a clone of the project, run: pip install ".[{extra}]"',
                name=module,
            )
