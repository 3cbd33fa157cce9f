"""Makes and loads machine code that stands alone, so that a warm run need not import Numba."""

import contextlib
import functools
import os
import sys

import llvmlite
import llvmlite.binding as llvm

from . import toolchain

toolchain.note_import()

_STOP = "{ call void @llvm.trap() unreachable }"


@functools.cache
def _cpu() -> tuple[str, str]:
    """The name and features of the CPU to compile for. Numba's variables can override both."""
    name = os.environ.get("NUMBA_CPU_NAME") or llvm.get_host_cpu_name()
    features = os.environ.get("NUMBA_CPU_FEATURES", "" if name == "generic" else None)
    if features is None:
        with contextlib.suppress(RuntimeError):  # LLVM cannot list them on every system.
            features = llvm.get_host_cpu_features().flatten()
    if features and os.environ.get("NUMBA_ENABLE_AVX") == "0":
        features = features.replace("+avx", "-avx")
    return name, features or ""


@functools.cache
def platform() -> str:
    """The Python, the LLVM, the system and the CPU that machine code is made for."""
    versions = sys.implementation.cache_tag, sys.flags.optimize, llvmlite.__version__
    return repr((*versions, llvm.get_process_triple(), *_cpu()))


def outside_symbols(triple: str) -> set[str]:
    """The functions of the C library that kernels may call on the system that `triple` names.

    No kernel calls one itself, but LLVM puts them in place of loops that fill an array.
    """
    return {"memset", "bzero", "memset_pattern16"} if "apple" in triple else {"memset"}


def check_system() -> None:
    """Raise OSError if machine code cannot run here. LLVM itself would crash the process."""
    llvm.check_jit_execution()
    _engine()  # LLVM can look up the symbols of the process only once it has an engine.
    for name in outside_symbols(llvm.get_process_triple()):
        if not llvm.address_of_symbol(name):
            raise OSError(f"the C library's {name} was not found")


def host_machine() -> llvm.TargetMachine:
    """LLVM's description of the computer that this process runs on."""
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    return target.create_target_machine(*_cpu(), opt=3, jit=True)


def _runtime_stubs(module: llvm.ModuleRef) -> llvm.ModuleRef:
    """A module that defines each function of Numba's runtime as a halt.

    Numba's code calls its runtime only to raise an exception, which no kernel does. With these
    stand-ins, the machine code can be loaded where Numba has not been imported.
    """
    stubs = ["declare void @llvm.trap()"]
    for each in module.functions:
        if each.is_declaration and not each.name.startswith("llvm."):
            result, _, arguments = str(each.global_value_type).rpartition("(")
            stubs.append(f'define {result} @"{each.name}"({arguments} {_STOP}')
    return llvm.parse_assembly("\n".join(stubs))


def object_code(
    llvm_ir: str, entry: str, name: str, machine: llvm.TargetMachine, *, uses_vectors: bool
) -> bytes:
    """An optimised object file that offers one function of the IR, `entry`, under a new name."""
    module = llvm.parse_assembly(llvm_ir)
    module.link_in(_runtime_stubs(module))
    # Numba checks for an exception after each call. Once the callees are private to the module,
    # LLVM can see that none of them raises, and drops the checks.
    for each in [*module.functions, *module.global_variables]:
        if not each.is_declaration and each.name != entry:
            each.linkage = "internal"
    module.get_function(entry).name = name
    options = llvm.create_pipeline_tuning_options(3)
    options.loop_vectorization, options.slp_vectorization = uses_vectors, False
    passes = llvm.create_pass_builder(machine, options)
    passes.getModulePassManager().run(module, passes)
    return bytes(machine.emit_object(module))


@functools.cache
def _engine() -> llvm.ExecutionEngine:
    """The engine owns all loaded code, so it is kept for as long as the process runs."""
    return llvm.create_mcjit_compiler(llvm.parse_assembly(""), host_machine())


@functools.cache  # Two threads may ask for a kernel together, and a name is loaded only once.
def load(code: bytes, name: str) -> int:
    """The address of the function in an object file."""
    _engine().add_object_file(llvm.ObjectFileRef.from_data(code))
    _engine().finalize_object()
    if not (address := int(_engine().get_function_address(name))):
        raise OSError(f"LLVM did not load {name}")
    return address
