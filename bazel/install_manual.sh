#!/usr/bin/env bash
# Usage: install_manual.sh FOLDER
# Copies the manual, the examples and the .proto files to FOLDER, with every file that a page links
# to, so that no link there is dead. `./dev docs` checks that, and builds the site from such a copy.
set -euo pipefail

mkdir -p "$1"
out=$(realpath "$1")
cd -P "$(dirname "${BASH_SOURCE[0]}")/.."

# What is left out of a linked folder: what builds write, and hidden files, which can hold keys.
skipped=(-name node_modules -o -name dist -o -name bin -o -name obj -o -name test-report.xml
  -o -name BUILD -o -name '.*')

# Prints the path of each file or folder that a page links to.
links_of() {
  { grep --only-matching ']([^):# ]\+[)#]' "$1" || true; } | sed "s|^](|$(dirname "$1")/|; s/.$//" |
    xargs --no-run-if-empty --delimiter='\n' realpath --canonicalize-missing --no-symlinks --relative-to=.
}

# Prints a linked file, or the files of a linked folder.
files_of() {
  if [[ -f $1 ]]; then echo "$1"; return; fi
  find -L "$1" -mindepth 1 \( "${skipped[@]}" \) -prune -o -type f -print
}

# The browser arena and the realm's server and player run only from a checkout.
mapfile -t files < <(find -L CHANGELOG.md LICENSE README.md docs examples protos \
  \( -path examples/web_arena -o -path 'examples/realm_*' \) -prune -o \
  -type f ! -name BUILD ! -name '*.cc' ! -name '*.h' ! -name '*.sh' -print)
declare -A seen
for file in "${files[@]}"; do seen[$file]=1; done

# The list grows as it is read, since a linked file can be a page with links of its own.
for ((i = 0; i < ${#files[@]}; i++)); do
  if [[ ${files[i]} != *.md ]]; then continue; fi
  while read -r target; do
    # A Bazel test sees only part of the checkout, so a missing file is no error here.
    if [[ -n ${seen[$target]:-} || $target == . || $target == ..* || ! -e $target ]]; then continue; fi
    while read -r file; do
      if [[ -z ${seen[$file]:-} ]]; then files+=("$file"); fi
      seen[$file]=1
    done < <(files_of "$target")
  done < <(links_of "${files[i]}")
done

cp --parents --target-directory="$out" "${files[@]}"
