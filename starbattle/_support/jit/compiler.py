"""Turns kernels into machine code, through Numba's public interface alone."""

import contextlib
import ctypes
import functools
import gc
import math
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from types import FunctionType
from typing import Any, get_type_hints

import llvmlite.binding
import numba
from llvmlite import ir
from numba.core import event
from numba.core.errors import TypingError
from numba.extending import intrinsic

from . import cache
from .kernels import Kernel
from .struct import Struct

# Kernels never divide by zero, so they need no checks.
_OPTIONS = {"error_model": "numpy"}
_C_TYPES: dict[type, Any] = {int: ctypes.c_int64, bool: ctypes.c_bool, type(None): None}
_NUMBA_TYPES = {int: numba.int64, bool: numba.boolean}
# They serve the host program, should one of its threads compile at the same moment.
_NUMBAS_LOCATORS = "UserProvidedCacheLocator,InTreeCacheLocator,UserWideCacheLocator"

_QUIET_SECONDS = 20
_last_compiled = -math.inf


def is_switched_on() -> bool:
    return not numba.config.DISABLE_JIT


class Compiler:
    """Makes each entry a C function, with the one signature that its annotations give."""

    def __init__(self, sources: Mapping[Kernel, Kernel]) -> None:
        self._sources = sources
        self._callees: dict[Kernel, Any] = {}
        self._loaded: dict[Kernel, Any] = {}  # They own the machine code.

    def load(self, function: Kernel) -> tuple[Kernel, int]:
        """A way to call a kernel from Python, and its address."""
        if function not in self._loaded:
            self._loaded[function] = self._built(function)
        *arguments, result = get_type_hints(function).values()
        address = self._loaded[function].address
        pointer = ctypes.c_void_p
        c_type = ctypes.CFUNCTYPE(_C_TYPES[result], *(_C_TYPES.get(a, pointer) for a in arguments))
        return c_type(address), address

    def awaits_caching(self, function: Kernel) -> bool:
        return cache.has_empty_folder(_full_name(function), _platform())

    def _built(self, function: Kernel) -> Any:
        """A function as machine code, from the cache if a sound copy is there."""
        # A boolean comes back as a whole word, since `call_at` reads one.
        result = numba.void if get_type_hints(function)["return"] is type(None) else numba.int64
        jit = functools.partial(numba.cfunc, result(*_argument_types(function)), **_OPTIONS)
        others = numba.config.CACHE_LOCATOR_CLASSES or _NUMBAS_LOCATORS
        with (
            cache.folder_for(_full_name(function), _platform()) as folder,
            _watched(is_kept=folder is not None),
            _configured(
                CACHE_LOCATOR_CLASSES=f"{cache.__name__}.Locator,{others}",
                DISABLE_JIT=0,
                # Vectors are slow to compile, and pay only in a module that asks for them.
                LOOP_VECTORIZE=int(function.__globals__.get("USES_VECTORS", False)),
            ),
        ):
            if folder is not None:
                # To link is to compile every callee. Unlinked, it loads or at once fails to type.
                with contextlib.suppress(TypingError, OSError):
                    return jit(cache=True)(function)
                with contextlib.suppress(OSError):  # The disk may be full.
                    return jit(cache=True)(self._linked(function))
            return jit()(self._linked(function))

    def _linked(self, function: Kernel) -> Kernel:
        """A copy of a kernel that calls compiled kernels in place of Python's."""
        scope = {**function.__globals__, **_INTRINSICS}
        for name in function.__code__.co_names:
            if isinstance(callee := scope.get(name), FunctionType) and callee in self._sources:
                scope[name] = self._callee(self._sources[callee])
        return FunctionType(function.__code__, scope)

    def _callee(self, function: Kernel) -> Any:
        """Without a signature, Numba would compile a copy for each constant that is passed."""
        if function not in self._callees:
            jit = numba.njit(
                [_argument_types(function)],
                **_OPTIONS,
                no_cpython_wrapper=True,
                no_cfunc_wrapper=True,
            )
            self._callees[function] = jit(self._linked(function))
        return self._callees[function]


def _full_name(function: Kernel) -> str:
    return f"{function.__module__}.{function.__name__}"


def _argument_types(function: Kernel) -> tuple[Any, ...]:
    *hints, _ = get_type_hints(function).values()
    return tuple(map(_numba_type, hints))


@functools.cache
def _numba_type(hint: type) -> Any:
    return numba.from_dtype(hint.layout) if issubclass(hint, Struct) else _NUMBA_TYPES[hint]


@functools.cache
def _platform() -> str:
    """What machine code depends on, besides the sources."""
    config, llvm = numba.config, llvmlite.binding
    name = config.CPU_NAME or llvm.get_host_cpu_name()
    features = config.CPU_FEATURES
    if features is None:
        features = llvm.get_host_cpu_features().flatten(), config.ENABLE_AVX
    versions = sys.implementation.cache_tag, sys.flags.optimize, numba.__version__
    return repr((*versions, llvm.get_process_triple(), name, features))


@contextlib.contextmanager
def _configured(**settings: object) -> Iterator[None]:
    """Change Numba's settings for a moment, so that the host program keeps its own."""
    previous = {name: getattr(numba.config, name) for name in settings}
    vars(numba.config).update(settings)
    try:
        yield
    finally:
        vars(numba.config).update(previous)


class _PassListener(event.Listener):  # type: ignore[misc]
    """Hears each pass of the compiler, which is a safe moment for Ctrl-C."""

    def __init__(self, is_kept: bool) -> None:
        self._is_kept, self._thread = is_kept, threading.current_thread()
        self.is_interrupted = False

    def on_start(self, _: Any) -> None:
        if threading.current_thread() is self._thread:
            _say_compiling(self._is_kept)
            if self.is_interrupted:
                raise KeyboardInterrupt

    def on_end(self, _: Any) -> None:
        pass


@contextlib.contextmanager
def _watched(*, is_kept: bool) -> Iterator[None]:
    """Announce any compiling, and hold Ctrl-C back: inside LLVM's callbacks it would be lost."""
    listener = _PassListener(is_kept)
    is_main = threading.current_thread() is threading.main_thread()
    with contextlib.ExitStack() as stack:
        stack.enter_context(event.install_listener("numba:run_pass", listener))
        if is_main and signal.getsignal(signal.SIGINT) is signal.default_int_handler:
            signal.signal(signal.SIGINT, lambda *_: setattr(listener, "is_interrupted", True))
            stack.callback(signal.signal, signal.SIGINT, signal.default_int_handler)
        if gc.isenabled():  # The compiler makes millions of objects, and few of them are garbage.
            gc.disable()
            stack.callback(gc.enable)
        yield
    if listener.is_interrupted:
        raise KeyboardInterrupt


def _say_compiling(is_kept: bool) -> None:
    """Once for each burst of compiling: a job may meet a new technique long after it began."""
    global _last_compiled
    if time.monotonic() - _last_compiled > _QUIET_SECONDS:
        often = "once" if is_kept else "on every run until NUMBA_CACHE_DIR is writable"
        print(
            f"starbattle: compiling kernels as they are needed (up to half a minute, {often})",
            file=sys.stderr,
        )
    _last_compiled = time.monotonic()


def _instruction(emit: Callable[..., Any]) -> Any:
    """A function of one or two int64s, as what `emit` has an LLVM builder write."""
    word, code = numba.int64, lambda _context, builder, _signature, values: emit(builder, *values)
    if emit.__code__.co_argcount == 2:
        return intrinsic(lambda _context, first: (word(word), code))
    return intrinsic(lambda _context, first, second: (word(word, word), code))


def _call_at(_context: Any, address: Any, *arguments: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        target, packed = values
        passed = [builder.extract_value(packed, place) for place in range(len(arguments))]
        function = ir.FunctionType(ir.IntType(64), [value.type for value in passed])
        return builder.call(builder.inttoptr(target, function.as_pointer()), passed)

    types = [numba.types.unliteral(each) for each in arguments]
    return numba.int64(numba.int64, numba.types.StarArgTuple.from_types(types)), emit


#: By the name that kernels call them. Numba's own `int`, `min` and `max` are slow to compile.
_INTRINSICS = {
    "popcount": _instruction(lambda llvm, mask: llvm.ctpop(mask)),
    "lowest_bit": _instruction(lambda llvm, mask: llvm.cttz(mask, ir.IntType(1)(1))),
    "int": _instruction(lambda llvm, number: number),
    "min": _instruction(lambda llvm, a, b: llvm.select(llvm.icmp_signed("<", a, b), a, b)),
    "max": _instruction(lambda llvm, a, b: llvm.select(llvm.icmp_signed(">", a, b), a, b)),
    "call_at": intrinsic(_call_at),
}
