#!/usr/bin/env bash
# Usage: install.sh PROGRAM PREFIX
# Writes a tree that needs only the C library of the machine it is moved to.
set -euo pipefail

program=$1
prefix=$(realpath --canonicalize-missing "$2")
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)

# Arbiter's libraries and Redis keep to a folder of their own, so that they shadow no one else's.
private=$prefix/lib/arbiter
share=$prefix/share/arbiter
rm -rf "$private" "$share"
install -D "$program" "$prefix/bin/arbiter"
install -D "$ARBITER_BUILD_ENV/bin/redis-server" "$private/bin/redis-server"
mkdir -p "$private/lib" "$share"

ldd "$program" "$ARBITER_BUILD_ENV/bin/redis-server" |
  sed -n 's/^.* => \(.*\) (0x.*)$/\1/p' | grep -F "$ARBITER_BUILD_ENV/" | sort -u |
  while read -r library; do install "$library" "$private/lib/"; done

# ICU's data is 32 MB of locales and legacy encodings. Decoding UTF-8 and UTF-16 needs none of it.
icu_data=$(basename "$private"/lib/libicudata.so.*)
echo "const char icudt${icu_data##*.}_dat[64] = {0};" |
  "$ARBITER_BUILD_ENV/bin/clang" --no-default-config -fuse-ld=lld -nostdlib -shared -x c - \
    -o "$private/lib/$icu_data"

# The program keeps its own symbols, for stack traces. Those of libraries' templates, and of
# tables and guards, take 3 MB.
"$ARBITER_BUILD_ENV/bin/strip" --strip-debug --wildcard \
  --strip-symbol={_Z{,Z}N{,K}{St,4absl,5boost,6google,3CLI,4grpc},_Z{St,T,GV},GCC_except_table}'*' \
  "$prefix/bin/arbiter"
"$ARBITER_BUILD_ENV/bin/strip" --strip-unneeded "$private"/bin/* "$private"/lib/*
# shellcheck disable=SC2016  # The loader expands $ORIGIN.
"$ARBITER_TOOLS_ENV/bin/patchelf" --force-rpath --set-rpath '$ORIGIN/../lib/arbiter/lib' "$prefix/bin/arbiter"

cd "$root"
bazel/install_manual.sh "$share"
# Bazel does not build the console, so its tests install without one.
if [[ -d console/dist ]]; then cp -R console/dist "$share/console"; fi

echo "Installed. Try: $prefix/bin/arbiter up --pack $share/examples/arena"
