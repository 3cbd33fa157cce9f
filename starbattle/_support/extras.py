"""Optional features, and how to install what they need."""

import importlib

from ..errors import MissingExtraError


def require(module: str, extra: str, feature: str) -> None:
    try:
        importlib.import_module(module)
    except Exception as error:  # A build for another NumPy, say, raises what it likes.
        install = f'starbattle[{extra}], for example with pip install ".[{extra}]" in its folder'
        if isinstance(error, ModuleNotFoundError) and error.name == module:
            raise MissingExtraError(f"{feature} needs {module}: install {install}") from None
        raise MissingExtraError(
            f"{feature} needs {module}, which is installed but fails to load "
            f"({type(error).__name__}: {error}): upgrade it, or reinstall {install}"
        ) from error
