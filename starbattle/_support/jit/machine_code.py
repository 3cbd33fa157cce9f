"""Makes and loads machine code that stands alone, so that a warm run need not import Numba."""

import contextlib
import functools
import os
import sys

import llvmlite
import llvmlite.binding as llvm

_STOP = "{ call void @llvm.trap() unreachable }"


@functools.cache
def _cpu() -> tuple[str, str]:
    """Its name and features. The variables mean what they mean to Numba."""
    name = os.environ.get("NUMBA_CPU_NAME") or llvm.get_host_cpu_name()
    features = os.environ.get("NUMBA_CPU_FEATURES", "" if name == "generic" else None)
    if features is None:
        with contextlib.suppress(RuntimeError):  # LLVM cannot list them on every system.
            features = llvm.get_host_cpu_features().flatten()
    if features and os.environ.get("NUMBA_ENABLE_AVX") == "0":
        features = features.replace("+avx", "-avx")
    return name, features or ""


def platform() -> str:
    """What machine code depends on, besides the sources."""
    versions = sys.implementation.cache_tag, sys.flags.optimize, llvmlite.__version__
    return repr((*versions, llvm.get_process_triple(), *_cpu()))


def _target_machine() -> llvm.TargetMachine:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    return target.create_target_machine(*_cpu(), opt=3, jit=True)


def _runtime_stubs(module: llvm.ModuleRef) -> llvm.ModuleRef:
    """Numba calls its runtime only to raise an exception, which no kernel does."""
    stubs = ["declare void @llvm.trap()"]
    for each in module.functions:
        if each.is_declaration and not each.name.startswith("llvm."):
            result, _, arguments = str(each.global_value_type).rpartition("(")
            stubs.append(f'define {result} @"{each.name}"({arguments} {_STOP}')
    return llvm.parse_assembly("\n".join(stubs))


def object_code(llvm_ir: str, entry: str, name: str, *, uses_vectors: bool) -> bytes:
    """An object file that offers one function of the IR, `entry`, under a new name."""
    module, machine = llvm.parse_assembly(llvm_ir), _target_machine()
    module.link_in(_runtime_stubs(module))
    # With no other way in, LLVM drops the check for an exception that follows each call.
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
    """It owns the loaded code."""
    return llvm.create_mcjit_compiler(llvm.parse_assembly(""), _target_machine())


@functools.cache  # Two threads may ask for a kernel together, and a name is loaded only once.
def load(code: bytes, name: str) -> int:
    """The address of the function in an object file."""
    _engine().add_object_file(llvm.ObjectFileRef.from_data(code))
    _engine().finalize_object()
    return int(_engine().get_function_address(name))
