#!/usr/bin/env bash
# Usage: check.sh configure|gcc|mingw
# Checks the CMake project, in dist/portable. docs/reference/development.md says what each does.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)
# shellcheck source=bazel/environments.sh
source "$root/bazel/environments.sh"
install_environments build clients
out=$root/dist/portable
PATH=$PATH:$ARBITER_CLIENTS_ENV/bin

# The machine's own GCC, against the pinned libraries. Those need their own C++ library at run time.
configure() {
  cmake -S "$root" -B "$out/build" -GNinja --log-level=WARNING -DCMAKE_PREFIX_PATH="$ARBITER_BUILD_ENV" \
    -DCMAKE_BUILD_TYPE=Release -DCMAKE_CXX_FLAGS_RELEASE=-DNDEBUG -DCMAKE_EXPORT_COMPILE_COMMANDS=ON \
    -DCMAKE_INSTALL_RPATH="$ARBITER_BUILD_ENV/lib" \
    -DCMAKE_{EXE,SHARED}_LINKER_FLAGS="-L$ARBITER_BUILD_ENV/lib -Wl,-rpath,$ARBITER_BUILD_ENV/lib" "$@"
}

check_gcc() {
  configure -DCMAKE_C_COMPILER=gcc -DCMAKE_CXX_COMPILER=g++ -DARBITER_CLIENT=ON
  cmake --build "$out/build" --target arbiter arbiter_commands arbiter_local -- -k 0 -j "$(nproc)"
  cd "$out"
  rm -rf game
  build/bin/arbiter init game
  build/bin/arbiter check game
  build/bin/arbiter generate game --language csharp | wc --lines
  build/bin/arbiter simulate game/fireball.test.yaml --case '*' --runs 10 --report 1 | tail --lines=1
  build/bin/arbiter test game "$root/examples" "$root/tests/scenarios" | tail --lines=1
  build/bin/arbiter bundle "$root/examples/duel" duel.pack
  gcc -I"$root/embed" "$root/examples/embedded/cast.c" -o cast -Lbuild -larbiter -Wl,-rpath,"$out/build"
  ./cast duel.pack | grep -F '"number":900'
}

unpack_mingw() (
  enter_private_apt
  "${apt[@]}" download mingw-w64-common mingw-w64-x86-64-dev g++-mingw-w64-x86-64-posix
  for package in ./*.deb; do dpkg-deb --extract "$package" "$out/mingw"; done
)

# Compiles each unit of the GCC build again, for Windows. There are no Windows builds of the libraries
# to link with.
check_mingw() {
  if [[ ! -d $out/mingw ]]; then unpack_mingw; fi
  local cxx
  cxx=$(dirname "$(find "$out/mingw" -path '*/include/c++/vector')")
  sed -n 's/^ *"file": "\(.*\)",\?$/\1/p' "$out/build/compile_commands.json" | grep -v '\.pb\.cc$\|/clients/\|cmake_pch' | sort -u |
    xargs --max-args=1 --max-procs="$(nproc)" "$ARBITER_BUILD_ENV/bin/clang++" --no-default-config \
      --target=x86_64-w64-mingw32 -std=c++20 -fsyntax-only -nostdlibinc \
      -DNDEBUG -DARBITER_EXPORTS -DNOMINMAX -DPICOJSON_USE_INT64 -I"$root" -I"$out/build/generated" \
      -isystem "$cxx" -isystem "$cxx/x86_64-w64-mingw32" -isystem "$ARBITER_BUILD_ENV/include" \
      -idirafter "$out/mingw/usr/share/mingw-w64/include" -idirafter "$out/mingw/usr/x86_64-w64-mingw32/include"
  echo "Every unit compiles for Windows."
}

case ${1:-} in
  configure)
    out=$(mktemp -d)
    trap 'rm -rf "$out"' EXIT
    clang="--no-default-config --sysroot=$ARBITER_BUILD_ENV/x86_64-conda-linux-gnu/sysroot -fuse-ld=lld"
    configure -DCMAKE_C_COMPILER="$ARBITER_BUILD_ENV/bin/clang" -DCMAKE_CXX_COMPILER="$ARBITER_BUILD_ENV/bin/clang++" \
      -DCMAKE_{C,CXX}_FLAGS="$clang" >/dev/null
    ;;
  gcc) check_gcc ;;
  mingw) check_mingw ;;
  *) echo "Usage: ./dev portable gcc|mingw" >&2; exit 2 ;;
esac
