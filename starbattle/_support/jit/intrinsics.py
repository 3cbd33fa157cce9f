"""What compiled kernels do in single instructions."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import int64, void
from numba.extending import intrinsic


def _emitting(emit: Callable[..., Any]) -> Any:
    return lambda _context, builder, _signature, arguments: emit(builder, *arguments)


def _popcount(_context: Any, mask: Any) -> Any:
    return int64(int64), _emitting(lambda builder, mask: builder.ctpop(mask))


def _lowest_bit(_context: Any, mask: Any) -> Any:
    never_zero = ir.IntType(1)(1)
    return int64(int64), _emitting(lambda builder, mask: builder.cttz(mask, never_zero))


def _int(_context: Any, number: Any) -> Any:
    return int64(int64), _emitting(lambda _builder, number: number)


def _chooser(comparison: str) -> Any:
    def emit(builder: Any, first: Any, second: Any) -> Any:
        return builder.select(builder.icmp_signed(comparison, first, second), first, second)

    return intrinsic(lambda _context, first, second: (int64(int64, int64), _emitting(emit)))


def _call_at(_context: Any, address: Any, subject: Any) -> Any:
    def emit(builder: Any, address: Any, record: Any) -> None:
        pointer = ir.FunctionType(ir.VoidType(), [record.type]).as_pointer()
        builder.call(builder.inttoptr(address, pointer), [record])

    return void(int64, subject), _emitting(emit)


#: By the name that kernels call them.
INTRINSICS = {
    "popcount": intrinsic(_popcount),
    "lowest_bit": intrinsic(_lowest_bit),
    "int": intrinsic(_int),
    "min": _chooser("<"),
    "max": _chooser(">"),
    "call_at": intrinsic(_call_at),
}
