"""Optional features, and how to install what they need."""

import importlib

from ..errors import MissingExtraError


def require(module: str, extra: str, feature: str) -> None:
    try:
        importlib.import_module(module)
    except ImportError:
        raise MissingExtraError(
            f"{feature} needs {module}: install starbattle[{extra}], "
            f'for example with pip install ".[{extra}]" in its folder'
        ) from None
