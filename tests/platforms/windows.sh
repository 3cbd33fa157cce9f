#!/usr/bin/env bash
# Runs Windows' own Python, with the Windows wheels, under Wine.
#   windows.sh install       puts them in .venv-windows, using micromamba and the pip of $PYTHON
#   windows.sh ARGUMENTS...  runs that Python, as in `windows.sh -m starbattle generate`
set -euo pipefail
cd "$(dirname "$0")/../.."
home=$PWD/.venv-windows
packages=$home/python/Lib/site-packages

need() {
  command -v "$1" >/dev/null || { echo "$1 is missing: $2" >&2; exit 2; }
}
need wine "install Debian's wine and wine64"

export WINEPREFIX=$home/wine WINEDEBUG=-all WINEPATH="Z:$home/python;Z:$home/python/Library/bin"
# Wine must not offer to download Mono or Gecko, nor wait in its debugger after a crash. NumPy needs
# Microsoft's ucrtbase, which comes with this Python.
export WINEDLLOVERRIDES="mscoree=;mshtml=;winedbg.exe=d;ucrtbase=n,b"
# Wine reads file names in the encoding of the locale.
export LC_ALL=C.UTF-8
export NUMBA_CACHE_DIR=Z:$home/kernels
# Without stored bytecode, each of the many processes that the tests start would take seconds longer.
unset PYTHONDONTWRITEBYTECODE
# Paths that were meant for the Python of Linux would mean something else here.
unset PYTHONPATH PYTHONPYCACHEPREFIX

install() {
  need micromamba "it fetches Python for Windows, so install it from conda-forge"
  rm -rf "$home/python"
  # Under Wine 8, importing Numba aborts on Python 3.12.
  micromamba create --quiet --yes --prefix "$home/python" --platform win-64 \
    --channel conda-forge python=3.11
  # Pip goes by this machine's markers, so what only Windows needs is named here: cffi, colorama and
  # tzdata. Later releases of typer and jsonschema need Rust libraries that Wine 8 cannot load.
  "${PYTHON:-python3}" -m pip install --quiet --no-compile --upgrade --target "$packages" \
    --platform win_amd64 --python-version 3.11 --only-binary=:all: \
    ".[all]" jedi pytest playwright psutil pypdfium2 selenium \
    cffi colorama tzdata "typer==0.16.*" "jsonschema==4.17.*"
  # The tests are to run the working tree, and not the copy that pip has just made of it.
  rm -r "$packages/starbattle"
  echo ../../../.. >"$packages/starbattle.pth"
  winecfg -v win10 2>&1 | cat
}

if [[ ${1:-} == install ]]; then
  install
else
  # Under Wine, Python cannot start unless its standard streams are pipes.
  : | wine "$home/python/python.exe" "$@" 2>&1 | cat
fi
