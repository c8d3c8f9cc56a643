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

folder_of() {
  echo "$cache/$1-$(grep -v '^#' "$workspace/bazel/environments/$1.yml" | sha256sum | cut -c1-12)"
}

# Installs the environment named $1 unless it is there.
install_environment() (
  set -e
  file=$workspace/bazel/environments/$1.yml
  prefix=$(folder_of "$1")
  mkdir -p "$cache"
  exec 9>"$prefix.lock"
  flock 9
  if [[ ! -f $prefix/.complete ]]; then
    installer=$(find_installer)
    say "Installing the $1 environment in $prefix (once)"
    rm -rf "$prefix"
    if ! "$installer" env create --yes --prefix "$prefix" --file "$file" >"$prefix.log" 2>&1; then
      cat "$prefix.log" >&2
      return 1
    fi
    touch "$prefix/.complete"
  fi
)

# For a subshell: moves to a folder that goes with it, and sets `apt` to an apt-get whose lists and
# downloads go there, which needs no root.
enter_private_apt() {
  work=$(mktemp -d)
  trap 'rm -rf "$work"' EXIT
  cd "$work" || return
  mkdir -p lists/partial archives/partial
  apt=(apt-get -qq -o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work"
    -o "Dir::Cache::Archives=$work/archives" -o Debug::NoLocking=true -o "APT::Sandbox::User=$(id -un)")
  "${apt[@]}" update
}

# conda-forge's Prometheus comes without promtool, so it is the PATH's, or is unpacked from the
# distribution's package.
install_promtool() (
  set -e
  link=$ARBITER_OPS_ENV/bin/promtool
  exec 9>"$ARBITER_OPS_ENV.lock"
  flock 9
  if [[ -x $link ]]; then return; fi
  if found=$(command -v promtool); then
    ln -sf "$found" "$link"
    return
  fi
  if ! command -v apt-get >/dev/null; then
    echo "dev: the tests of alerts need promtool on the PATH. It comes with Prometheus." >&2
    return 1
  fi
  say "Unpacking promtool from the distribution's package (once)"
  enter_private_apt
  # Newer distributions give it a package of its own.
  "${apt[@]}" download promtool 2>/dev/null || "${apt[@]}" download prometheus
  dpkg-deb --extract ./*.deb unpacked
  install unpacked/usr/bin/promtool "$link"
)

# conda-forge has no Chromium. Debian's is unpacked in $1, with the libraries that this machine lacks.
unpack_chromium() (
  set -e
  exec 9>"$1.lock"
  flock 9
  if "$1/chromium" --version >/dev/null 2>&1; then return; fi
  if command -v apt-get >/dev/null; then enter_private_apt; fi
  if [[ ! -v apt ]] || ! "${apt[@]}" install --simulate chromium-headless-shell >/dev/null 2>&1; then
    echo "dev: the browser tests need Chromium or Chrome. Put it on the PATH, or set ARBITER_CHROMIUM." >&2
    return 1
  fi
  say "Unpacking Chromium from the distribution's package (once)"
  "${apt[@]}" install --yes --download-only --reinstall --no-install-recommends \
    chromium-headless-shell chromium-common
  rm -rf "$1"
  for package in archives/*.deb; do dpkg-deb --extract "$package" "$1"; done
  cat >"$1/chromium" <<'EOF'
#!/bin/sh
here=$(dirname "$0")
libraries=$here/usr/lib/x86_64-linux-gnu
export LD_LIBRARY_PATH="$libraries:$libraries/pulseaudio:$here/lib/x86_64-linux-gnu"
[ -d /etc/fonts ] || export FONTCONFIG_PATH="$here/etc/fonts" XDG_DATA_HOME="$here/usr/share"
exec "$here/usr/lib/chromium/chromium-headless-shell" "$@"
EOF
  chmod +x "$1/chromium"
)

# Sets ARBITER_CHROMIUM, unless it is set.
install_chromium() {
  local name
  for name in chromium chromium-browser google-chrome; do
    ARBITER_CHROMIUM=${ARBITER_CHROMIUM:-$(command -v "$name" || true)}
  done
  if [[ -z $ARBITER_CHROMIUM ]]; then
    unpack_chromium "$cache/chromium"
    ARBITER_CHROMIUM=$cache/chromium/chromium
  fi
  export ARBITER_CHROMIUM
}

# Installs the named environments, and says where all of them belong.
install_environments() {
  if [[ $(uname -sm) != "Linux x86_64" ]]; then
    echo "dev: Arbiter builds on x86-64 Linux only, and this is $(uname -sm)" >&2
    return 1
  fi
  ARBITER_BUILD_ENV=$(folder_of build)
  ARBITER_TOOLS_ENV=$(folder_of tools)
  ARBITER_OPS_ENV=$(folder_of ops)
  ARBITER_CLIENTS_ENV=$(folder_of clients)
  ARBITER_DOTNET_ENV=$(folder_of dotnet)
  ARBITER_OLD_REDIS_ENV=$(folder_of old_redis)
  ARBITER_VALKEY_ENV=$(folder_of valkey)
  ARBITER_POSTGRES_ENV=$(folder_of postgres)
  ARBITER_PROFILING_ENV=$(folder_of profiling)
  ARBITER_DOCS_ENV=$(folder_of docs)
  export ARBITER_BUILD_ENV ARBITER_TOOLS_ENV ARBITER_OPS_ENV ARBITER_CLIENTS_ENV ARBITER_DOTNET_ENV ARBITER_DOCS_ENV
  export ARBITER_OLD_REDIS_ENV ARBITER_VALKEY_ENV ARBITER_POSTGRES_ENV ARBITER_PROFILING_ENV
  local name
  for name in "$@"; do install_environment "$name"; done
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
