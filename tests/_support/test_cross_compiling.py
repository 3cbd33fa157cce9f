"""Every kernel compiles for the platforms that users own, and needs only what the loader checks.

A symbol that LLVM cannot find crashes the process, and Apple silicon cannot be run here at all.
"""

import functools
import hashlib
import re
import struct
from pathlib import Path

import llvmlite.binding as llvm
import pytest

from starbattle._support.jit import compiler, machine_code, toolchain
from starbattle._support.jit.definition import SOURCES, definition_of
from starbattle._support.jit.kernels import entries
from starbattle.techniques.catalogue import CATALOGUE
from starbattle.techniques.engine.finders import Scan

pytestmark = pytest.mark.slow

# Each target's triple and CPU. On Windows, llvmlite makes ELF files, since it cannot load COFF.
TARGETS = {
    "x86_64-pc-windows-msvc-elf": "skylake",
    "aarch64-unknown-linux-gnu": "generic",
    "arm64-apple-darwin23.0.0": "apple-m1",
}


def undefined_in_elf(code):
    (start,), (count,) = struct.unpack_from("<Q", code, 40), struct.unpack_from("<H", code, 60)
    sections = list(struct.iter_unpack("<4xI16xQQI20x", code[start : start + 64 * count]))
    ((_, offset, size, link),) = (each for each in sections if each[0] == 2)  # SHT_SYMTAB
    symbols = struct.iter_unpack("<I2xH16x", code[offset : offset + size])
    return [name_at(code, sections[link][1] + name) for name, home in symbols if name and not home]


def undefined_in_mach_o(code):
    command = 32
    while (header := struct.unpack_from("<5I", code, command))[0] != 2:  # LC_SYMTAB
        command += header[1]
    _, _, offset, count, names = header
    symbols = struct.iter_unpack("<IxB10x", code[offset : offset + 16 * count])
    return [name_at(code, names + name).removeprefix("_") for name, home in symbols if not home]


def name_at(code, offset):
    return code[offset : code.index(0, offset)].decode()


@functools.cache
def machine_for(triple):
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    return llvm.Target.from_triple(triple).create_target_machine(TARGETS[triple], opt=3, jit=True)


def symbols_needed(llvm_ir, entry, triple, uses_vectors=False):
    machine = machine_for(triple)
    header = f'target triple = "{triple}"\ntarget datalayout = "{machine.target_data}"\n'
    llvm_ir = header + re.sub(r"(?m)^target .*", "", llvm_ir)
    code = machine_code.object_code(llvm_ir, entry, "entry", machine, uses_vectors=uses_vectors)
    return undefined_in_mach_o(code) if "apple" in triple else undefined_in_elf(code)


def loaded_definitions():
    """The kernels that get machine code of their own: the entries, and the ladder's scans."""
    scans = [SOURCES[each.finder.run] for each in CATALOGUE if isinstance(each.finder, Scan)]
    return list(map(definition_of, dict.fromkeys([*entries(), *scans])))


def test_every_kernel_is_part_of_something_that_is_cross_compiled():
    reached = loaded_definitions()
    for each in reached:
        reached += [callee for callee in each.callees.values() if callee not in reached]
    assert set(reached) == set(map(definition_of, SOURCES.values()))


@pytest.mark.parametrize("triple", TARGETS)
def test_a_call_that_only_the_code_generator_adds_is_noticed(triple):
    remainder = "define double @f(double %a, double %b) { %c = frem double %a, %b ret double %c }"
    assert "fmod" in symbols_needed(remainder, "f", triple)


def test_every_kernel_needs_only_the_symbols_that_the_loader_checks(cache):
    # Compiling is slow, so pytest's cache keeps each answer until the kernel or a tool changes.
    tools = machine_code.platform() + toolchain.description() + Path(__file__).read_text("utf-8")
    folder = f"outside-symbols/{hashlib.sha256(tools.encode()).hexdigest()[:16]}"
    unexpected = {}
    for each in loaded_definitions():
        if not (needed := cache.get(f"{folder}/{each.key}", None)):
            code = compiler.intermediate_code(each)
            needed = {name: symbols_needed(*code, name, each.uses_vectors) for name in TARGETS}
            cache.set(f"{folder}/{each.key}", needed)
        for triple in TARGETS:
            if extra := set(needed[triple]) - machine_code.outside_symbols(triple):
                unexpected[each.name, triple] = extra
    assert not unexpected
