# shellcheck shell=bash
# Installs the pinned environments and runs Bazel in them. Sourced by ./dev.
#
# Environments and Bazel's caches live in the user's cache folder, so every clone shares them. An
# environment's folder is named for the content of its file: a changed pin gets a new folder, and
# with it new command lines, so that nothing built against the old one is reused.

workspace=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)
cache=$(realpath --canonicalize-missing "${ARBITER_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/arbiter}")

say() { echo "==> $*" >&2; }

find_installer() {
  local installer
  for installer in micromamba mamba conda; do
    if command -v "$installer"; then return; fi
  done
  cat >&2 <<'EOF'
dev: Arbiter's compiler and libraries come from conda-forge, which needs micromamba, mamba or conda
on the PATH. micromamba is a single file and needs no root:
https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html
EOF
  return 1
}

# Installs the environment named $1 unless it is there, and prints its folder.
install_environment() (
  set -e
  file=$workspace/bazel/environments/$1.yml
  prefix=$cache/$1-$(grep -v '^#' "$file" | sha256sum | cut -c1-12)
  mkdir -p "$cache"
  exec 9>"$prefix.lock"
  flock 9
  if [[ ! -f $prefix/.complete ]]; then
    installer=$(find_installer)
    say "Installing the $1 environment in $prefix (once)"
    rm -rf "$prefix"
    "$installer" env create --yes --prefix "$prefix" --file "$file" >&2
    touch "$prefix/.complete"
  fi
  echo "$prefix"
)

install_environments() {
  if [[ $(uname -sm) != "Linux x86_64" ]]; then
    echo "dev: Arbiter builds on x86-64 Linux only, and this is $(uname -sm)" >&2
    return 1
  fi
  ARBITER_BUILD_ENV=$(install_environment build)
  ARBITER_TOOLS_ENV=$(install_environment tools)
  export ARBITER_BUILD_ENV ARBITER_TOOLS_ENV
}

# The package's `bazel` is a wrapper that splits arguments on spaces. Its helper programs find
# their libraries only when they are unpacked under share/bazel.
bazel() (
  cd "$workspace" || exit
  flags=()
  case ${1:-} in build | test | run) flags=(--disk_cache="$cache/actions") ;; esac
  JAVA_HOME=$ARBITER_TOOLS_ENV/lib/jvm exec "$ARBITER_TOOLS_ENV/bin/bazel-real" \
    --output_user_root="$ARBITER_TOOLS_ENV/share/bazel" --max_idle_secs=1800 \
    "${@:1:1}" "${flags[@]}" "${@:2}"
)
