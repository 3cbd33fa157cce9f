#!/usr/bin/env bash
# Runs Debian's Python for 64-bit ARM, with the ARM wheels, under qemu. It needs Debian 12.
#   arm.sh install       puts them in .venv-arm, using apt and the pip of $PYTHON, without root
#   arm.sh ARGUMENTS...  runs that Python, as in `arm.sh -m starbattle rate BOARD`
set -euo pipefail
cd "$(dirname "$0")/../.."
home=$PWD/.venv-arm

if ! command -v qemu-aarch64-static >/dev/null; then
  echo "qemu is missing: install Debian's qemu-user-static" >&2
  exit 2
fi

install() {
  rm -rf "$home"/{apt,root,packages}
  mkdir -p "$home"/apt/{lists,archives}/partial "$home/root"
  touch "$home/apt/status"
  # With lists of its own, apt downloads for another architecture and changes nothing in the system.
  local apt=(
    apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64
    -o "APT::Sandbox::User=$(id -un)" -o Debug::NoLocking=true
    -o "Dir::State=$home/apt" -o "Dir::State::status=$home/apt/status" -o "Dir::Cache=$home/apt"
  )
  "${apt[@]}" update
  "${apt[@]}" install --yes --download-only --no-install-recommends python3.11 libstdc++6
  for archive in "$home"/apt/archives/*.deb; do
    dpkg-deb --extract "$archive" "$home/root"
  done
  "${PYTHON:-python3}" -m pip install --quiet --no-compile --target "$home/packages" \
    --platform manylinux_2_28_aarch64 --platform manylinux_2_27_aarch64 \
    --platform manylinux2014_aarch64 --python-version 3.11 --only-binary=:all: \
    ".[hypothesis]" pytest
  # The tests are to run the working tree, and not the copy that pip has just made of it.
  rm -r "$home/packages/starbattle"
}

if [[ ${1:-} == install ]]; then
  install
else
  export PYTHONPATH=$PWD:$home/packages NUMBA_CACHE_DIR=$home/kernels
  # This hurries Numba's own machine code, which is never run. The kernels are optimised as usual.
  export NUMBA_OPT=0
  exec qemu-aarch64-static -L "$home/root" "$home/root/usr/bin/python3.11" "$@"
fi
