#!/usr/bin/env bash
# Usage: install_library.sh LIBRARY VERSION PREFIX
# Writes libarbiter, its header, and its files for CMake and pkg-config. They can be moved.
set -euo pipefail

library=$1
version=$2
prefix=$(realpath --canonicalize-missing "$3")
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)
private=$prefix/lib/arbiter-embedded
patchelf=$ARBITER_TOOLS_ENV/bin/patchelf

rm -rf "$private"
install -D "$library" "$prefix/lib/libarbiter.so"
install -D --mode=644 "$root/embed/arbiter.h" "$prefix/include/arbiter.h"
mkdir -p "$private" "$prefix/lib/pkgconfig" "$prefix/lib/cmake/libarbiter"
sed "s/@VERSION@/$version/" "$root/embed/libarbiter.pc.in" >"$prefix/lib/pkgconfig/libarbiter.pc"
cp "$root/embed/libarbiter-config.cmake" "$prefix/lib/cmake/libarbiter/"

# A game may have its own Protocol Buffers, Abseil or C++ library, of any version, and the C++ client
# registers the same messages as the library does. So the library's copies must never be taken for
# the game's: each gets a name of its own, and so does each of its symbols. The unwinder is the one
# exception, since a process must have only one.
renames=()
while read -r dependency; do
  name=$(basename "$dependency")
  install "$dependency" "$private/arbiter-$name"
  renames+=(--replace-needed "$name" "arbiter-$name")
done < <(ldd "$library" | sed -n 's/^.* => \(.*\) (0x.*)$/\1/p' | grep -F "$ARBITER_BUILD_ENV/" | grep -v /libgcc_s)

"$ARBITER_BUILD_ENV/bin/strip" --strip-unneeded "$prefix/lib/libarbiter.so" "$private"/*
symbols=$(mktemp)
trap 'rm -f "$symbols"' EXIT
"$ARBITER_BUILD_ENV/bin/nm" --dynamic --defined-only --without-symbol-versions "$private"/* |
  awk 'NF == 3 && $2 != "A" { print $3, "arbiter_private_" $3 }' | sort -u >"$symbols"

# shellcheck disable=SC2016  # The loader expands $ORIGIN.
for file in "$prefix/lib/libarbiter.so" "$private"/*; do
  "$patchelf" --rename-dynamic-symbols "$symbols" "$file"
  "$patchelf" "${renames[@]}" "$file"
  "$patchelf" --set-soname "$(basename "$file")" "$file"
  "$patchelf" --force-rpath --set-rpath '$ORIGIN/../arbiter-embedded:$ORIGIN/arbiter-embedded' "$file"
done
