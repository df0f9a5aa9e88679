# shellcheck shell=bash
# Finds the tools that a command needs, and installs the missing ones into .tools/. The caller sets $root.

tools=${root:?}/.tools
venv=$tools/venv
# shellcheck disable=SC2034  # read by the scripts that source this one
cores=$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)
export PATH=$venv/bin:$PATH

fail() {
  echo "dev: $*" >&2
  exit 1
}

# Is this pip requirement met already, by a Python package or by a program on PATH?
have() {
  case $1 in
    cmake*) [[ $(cmake --version) =~ ([0-9]+)\.([0-9]+) ]] && ((BASH_REMATCH[1] * 100 + BASH_REMATCH[2] >= 325)) ;;
    ninja) command -v ninja ;;
    nvidia-cuda-*) [[ $1 =~ nvidia-cuda-([a-z]+) ]] && command -v "${BASH_REMATCH[1]}" ;;
    *==*) python3 -c 'import importlib.metadata as m, sys; sys.exit(m.version(sys.argv[1]) != sys.argv[2])' \
      "${1%==*}" "${1#*==}" ;;
    *) python3 -c 'import importlib.metadata as m, sys; m.version(sys.argv[1])' "${1%>=*}" ;;
  esac >/dev/null 2>&1
}

# Prints those of the given pip requirements that are not met.
missing() {
  local requirement
  for requirement; do
    have "$requirement" || echo "$requirement"
  done
}

# Makes sure of the given pip requirements. It uses the network only if one is missing.
need() {
  [[ -n $(missing "$@") ]] || return 0
  if [[ -d $venv ]]; then
    install_missing "$@" || fail "pip failed"
    return
  fi
  python3 -c 'import sys; sys.exit(sys.version_info < (3, 10))' || fail "Python 3.10 or later is needed"
  # A new environment hides the Python packages outside it, so one that cannot be filled must not stay.
  python3 -m venv "$venv" && hash -r && install_missing "$@" && return
  rm -rf "$venv"
  fail "cannot set up $venv"
}

install_missing() {
  local requirements
  requirements=$(missing "$@" | tr '\n' ' ')
  echo "Installing into $venv: $requirements"
  xargs "$venv/bin/python3" -m pip install --quiet --disable-pip-version-check <<<"$requirements" && hash -r
}

build_requirements=(Jinja2 PyYAML 'cmake>=3.25' ninja)

need_build_tools() {
  need "${build_requirements[@]}"
}

need_test_tools() {
  local disassemblers=() program
  if command -v nvcc >/dev/null; then
    disassemblers=('nvidia-cuda-cuobjdump~=13.2.0' 'nvidia-cuda-nvdisasm~=13.2.0')
  fi
  need "${build_requirements[@]}" pytest hypothesis jsonschema matplotlib build 'setuptools>=64' wheel \
    ${disassemblers[@]+"${disassemblers[@]}"}
  # NVIDIA's wheels keep their programs off PATH.
  for program in "$venv"/lib/python*/site-packages/nvidia/cu13/bin/*; do
    [[ ! -x $program ]] || ln -sf "$program" "$venv/bin/"
  done
  need_catch2
}

# Exact versions, since each release of a linter has its own opinions.
need_lint_tools() {
  need ruff==0.17.8 mypy==2.5.0 clang-format==23.1.8 clang-tidy==23.1.8 types-PyYAML
}

# For clang-tidy to read examples/pytorch. This build is a fraction of the size of one with CUDA.
need_torch_headers() {
  command -v nvcc >/dev/null && command -v micromamba >/dev/null || return 0
  need_conda torch --no-deps 'libtorch=2.10.0=cpu*'
}

# Without micromamba this does nothing, and CMake downloads Catch2's source if it finds none installed.
need_catch2() {
  [[ ! -d $tools/catch2/lib/cmake ]] && command -v micromamba >/dev/null || return 0
  cmake --fresh -G Ninja -S "$root/scripts/find_catch2" -B "$tools/find_catch2" >/dev/null 2>&1 && return 0
  # Later builds from conda-forge need a newer libstdc++ than that of GCC 12.
  need_conda catch2 --no-deps catch2=3.5.4
}

# need_conda NAME ARGS: makes .tools/NAME from conda-forge's packages.
need_conda() {
  local prefix=$tools/$1
  shift
  [[ ! -d $prefix/conda-meta ]] || return 0
  echo "Installing into $prefix: $*"
  micromamba create --yes --quiet --root-prefix "$tools/mamba" --prefix "$prefix" --channel conda-forge "$@" ||
    { rm -rf "$prefix" && fail "micromamba failed"; }
  rm -rf "$tools/mamba"
}

# Without micromamba, or without root on Debian, some are left out and their tests skip.
need_cross_tools() {
  local packages=(clang-19 clang-tools-19 lld-19 libclang-rt-dev libamdhip64-dev g++-aarch64-linux-gnu qemu-user)
  if command -v apt-get >/dev/null && ! dpkg --status "${packages[@]}" >/dev/null 2>&1; then
    if ((EUID == 0)); then
      echo "Installing with apt: ${packages[*]}"
      apt-get update -qq && apt-get install -qq --yes --no-install-recommends "${packages[@]}" >/dev/null ||
        fail "apt-get failed"
    else
      echo "For every test, run: sudo apt-get install --no-install-recommends ${packages[*]}"
    fi
  fi
  command -v micromamba >/dev/null || return 0
  need_conda rocm --no-deps rocm-device-libs=6.4.3
  need_conda cuda120 cuda-version=12.0 cuda-nvcc-impl cuda-cudart-dev cuda-nvrtc
  # Clang 19 cannot use CUDA 13.
  need_conda cuda126 cuda-version=12.6 cuda-nvcc-tools cuda-nvvm-tools cuda-cudart-dev cuda-crt-dev_linux-64 \
    cuda-cccl libcurand-dev
}

# configure PRESET [ARGS]. Python is named each time, since .tools/ may have appeared since the last.
configure() {
  cmake -S "$root" --preset "$@" "-DPython3_EXECUTABLE=$(python3 -c 'import sys; print(sys.executable)')"
}
