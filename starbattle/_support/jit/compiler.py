"""Turns kernels into machine code, using only Numba's public interface."""

import contextlib
import dis
import functools
import gc
import math
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from types import FunctionType
from typing import Any

import numba
from llvmlite import ir
from numba.core import event
from numba.core.compiler_lock import global_compiler_lock
from numba.extending import intrinsic

from . import toolchain
from .definition import Definition
from .kernels import ForbiddenInKernelError
from .machine_code import host_machine, object_code
from .struct import Struct

toolchain.note_import()

# Kernels never divide by zero, so they need no checks.
_OPTIONS = {"error_model": "numpy"}
_NUMBA_TYPES = {int: numba.int64, bool: numba.boolean}

# Numba compiles these built-in functions itself. `_INTRINSICS` has the others that kernels may use.
_BUILT_INS = {"abs", "bool", "divmod", "len", "range"}

# The notice about compiling is repeated after a pause of this length, because a job may meet a new
# technique long after it began.
_QUIET_SECONDS = 20
_last_compiled = -math.inf


def compile_entry(definition: Definition, is_kept: bool) -> bytes:
    """An object file for this computer, with one C function that is named by the entry's key."""
    with _while_compiling(is_kept=is_kept):
        llvm_ir, symbol = intermediate_code(definition)
        return object_code(
            llvm_ir, symbol, definition.key, host_machine(), uses_vectors=definition.uses_vectors
        )


def intermediate_code(definition: Definition) -> tuple[str, str]:
    """An entry and its callees in LLVM's intermediate language (IR), and the entry's name there."""
    # A boolean comes back as a whole word, since `call_at` reads one.
    result = numba.void if definition.result_type is type(None) else numba.int64
    signature = result(*map(_numba_type, definition.argument_types))
    _start_numba()
    # Numba optimises a callee again in each caller. It is quicker to do that once, at the end.
    with _configured(DISABLE_JIT=0, OPT=1, LOOP_VECTORIZE=0):
        entry = numba.cfunc(signature, **_OPTIONS)(_linked(definition))
    return entry.inspect_llvm(), entry.native_name


@functools.cache
def _start_numba() -> None:
    """Compile an empty function before any setting is changed.

    Numba keeps some settings from its first compilation for good, and those should be the host
    program's, not ours.
    """
    numba.cfunc(numba.void())(lambda: None)


def _linked(definition: Definition) -> FunctionType:
    """A function for Numba to compile, whose globals hold only what the definition does."""
    callees = {name: _callee(callee) for name, callee in definition.callees.items()}
    scope = {"__name__": __name__, **definition.constants, **callees, **_INTRINSICS}
    _refuse_what_is_forbidden(definition, {*scope, *_BUILT_INS})
    return FunctionType(definition.code, scope)


def _refuse_what_is_forbidden(definition: Definition, known_names: set[str]) -> None:
    """Numba would accept these things, but they would crash Python or escape the cache's key."""
    for instruction in dis.get_instructions(definition.code):
        if instruction.opname == "RAISE_VARARGS":
            fault = "has an assert or a raise, which would kill Python: return a status instead"
        elif instruction.opname == "MAKE_FUNCTION":
            fault = "has an inner function or a comprehension: write a kernel or a loop instead"
        elif instruction.opname == "LOAD_GLOBAL" and instruction.argval not in known_names:
            fault = (
                f"uses {instruction.argval}, which is not a kernel, an integer, "
                "a tuple of integers or an array"
            )
        else:
            continue
        raise ForbiddenInKernelError(f"the kernel {definition.name} {fault}")


@functools.cache
def _callee(definition: Definition) -> Any:
    """A kernel compiled for other kernels to call.

    It is given a signature, since Numba would otherwise compile a copy for each constant passed.
    """
    signatures = [tuple(map(_numba_type, definition.argument_types))]
    jit = numba.njit(signatures, **_OPTIONS, no_cpython_wrapper=True, no_cfunc_wrapper=True)
    return jit(_linked(definition))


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
def _while_compiling(*, is_kept: bool) -> Iterator[None]:
    """Tell the user of the compiling in this block, and pause the garbage collector for it.

    Ctrl-C is noted and raised later, because inside LLVM's callbacks the exception would be lost.
    """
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
    """A function of one or two int64s, whose LLVM instructions `emit` writes into each caller."""
    word, code = numba.int64, lambda _context, builder, _signature, values: emit(builder, *values)
    if emit.__code__.co_argcount == 2:
        return intrinsic(lambda _context, first: (word(word), code))
    return intrinsic(lambda _context, first, second: (word(word, word), code))


def _call_at(_context: Any, address: Any, *arguments: Any) -> Any:
    """The compiled form of `call_at`: a C call through a function pointer."""

    def emit(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        target, packed = values
        passed = [builder.extract_value(packed, place) for place in range(len(arguments))]
        function = ir.FunctionType(ir.IntType(64), [value.type for value in passed])
        return builder.call(builder.inttoptr(target, function.as_pointer()), passed)

    types = [numba.types.unliteral(each) for each in arguments]
    return numba.int64(numba.int64, numba.types.StarArgTuple.from_types(types)), emit


#: Functions that are written straight in LLVM's instructions, by the names that kernels call.
#: Numba has its own `int`, `min` and `max`, but those are slow to compile.
_INTRINSICS = {
    "popcount": _instruction(lambda llvm, mask: llvm.ctpop(mask)),
    "lowest_bit": _instruction(lambda llvm, mask: llvm.cttz(mask, ir.IntType(1)(1))),
    "int": _instruction(lambda llvm, number: number),
    "min": _instruction(lambda llvm, a, b: llvm.select(llvm.icmp_signed("<", a, b), a, b)),
    "max": _instruction(lambda llvm, a, b: llvm.select(llvm.icmp_signed(">", a, b), a, b)),
    "call_at": intrinsic(_call_at),
}
