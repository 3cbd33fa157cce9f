"""Turns kernels into machine code, with nothing that Numba marks as private."""

import contextlib
import functools
import gc
import math
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from types import FunctionType
from typing import Any, get_type_hints

import numba
from llvmlite import ir
from numba.core import event
from numba.core.compiler_lock import global_compiler_lock
from numba.extending import intrinsic

from .kernels import SOURCES, Kernel
from .machine_code import object_code
from .struct import Struct

# Kernels never divide by zero, so they need no checks.
_OPTIONS = {"error_model": "numpy"}
_NUMBA_TYPES = {int: numba.int64, bool: numba.boolean}

# Each burst of compiling has a notice: a job may meet a new technique long after it began.
_QUIET_SECONDS = 20
_last_compiled = -math.inf


def compile_entry(function: Kernel, name: str, is_kept: bool) -> bytes:
    """An object file with one C function, whose signature the kernel's annotations give."""
    # A boolean comes back as a whole word, since `call_at` reads one.
    result = numba.void if get_type_hints(function)["return"] is type(None) else numba.int64
    with _watched(is_kept=is_kept):
        _start_numba()
        # Numba optimises a callee again in each caller. It is quicker to do that once, at the end.
        with _configured(DISABLE_JIT=0, OPT=1, LOOP_VECTORIZE=0):
            entry = numba.cfunc(result(*_argument_types(function)), **_OPTIONS)(_linked(function))
        # Vectors are slow to compile, and pay only in a module that asks for them.
        uses_vectors = function.__globals__.get("USES_VECTORS", False)
        return object_code(entry.inspect_llvm(), entry.native_name, name, uses_vectors=uses_vectors)


@functools.cache
def _start_numba() -> None:
    """Numba keeps some settings from its first compilation, so that one has the host program's."""
    numba.cfunc(numba.void())(lambda: None)


def _linked(function: Kernel) -> Kernel:
    """A copy of a kernel that calls compiled kernels in place of Python's."""
    scope = {**function.__globals__, **_INTRINSICS}
    for name in function.__code__.co_names:
        if isinstance(callee := scope.get(name), FunctionType) and callee in SOURCES:
            scope[name] = _callee(SOURCES[callee])
    return FunctionType(function.__code__, scope)


@functools.cache
def _callee(function: Kernel) -> Any:
    """Without a signature, Numba would compile a copy for each constant that is passed."""
    signatures = [_argument_types(function)]
    jit = numba.njit(signatures, **_OPTIONS, no_cpython_wrapper=True, no_cfunc_wrapper=True)
    return jit(_linked(function))


def _argument_types(function: Kernel) -> tuple[Any, ...]:
    *hints, _ = get_type_hints(function).values()
    return tuple(map(_numba_type, hints))


@functools.cache
def _numba_type(hint: type) -> Any:
    return numba.from_dtype(hint.layout) if issubclass(hint, Struct) else _NUMBA_TYPES[hint]


@contextlib.contextmanager
def _configured(**settings: object) -> Iterator[None]:
    """Change Numba's settings for a moment, so that the host program keeps its own."""
    with global_compiler_lock:
        previous = {name: getattr(numba.config, name) for name in settings}
        vars(numba.config).update(settings)
        try:
            yield
        finally:
            vars(numba.config).update(previous)


class _PassListener(event.Listener):  # type: ignore[misc]
    """Hears each pass of the compiler, which is a safe moment for Ctrl-C."""

    is_interrupted = False

    def on_start(self, _: Any) -> None:
        if self.is_interrupted and threading.current_thread() is threading.main_thread():
            raise KeyboardInterrupt

    def on_end(self, _: Any) -> None:
        pass


@contextlib.contextmanager
def _watched(*, is_kept: bool) -> Iterator[None]:
    """Announce any compiling, and hold Ctrl-C back: inside LLVM's callbacks it would be lost."""
    global _last_compiled
    listener = _PassListener()
    is_main = threading.current_thread() is threading.main_thread()
    with contextlib.ExitStack() as stack:
        stack.enter_context(event.install_listener("numba:run_pass", listener))
        if is_main and signal.getsignal(signal.SIGINT) is signal.default_int_handler:
            signal.signal(signal.SIGINT, lambda *_: setattr(listener, "is_interrupted", True))
            stack.callback(signal.signal, signal.SIGINT, signal.default_int_handler)
        if gc.isenabled():  # The compiler makes millions of objects, and few of them are garbage.
            gc.disable()
            stack.callback(gc.enable)
        if time.monotonic() - _last_compiled > _QUIET_SECONDS:
            _say_compiling(is_kept)
        yield
    _last_compiled = time.monotonic()
    if listener.is_interrupted:
        raise KeyboardInterrupt


def _say_compiling(is_kept: bool) -> None:
    often = "once" if is_kept else "on every run until NUMBA_CACHE_DIR is writable"
    print(
        f"starbattle: compiling kernels as they are needed (up to half a minute, {often})",
        file=sys.stderr,
    )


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
