#!/usr/bin/env bash
# Usage: clang_tidy.sh STAMP SOURCE COMMAND...
# Runs the command. If it fails, prints its output, with places in a unity source given as places in
# the files that it was made from.
stamp=$1
source=$2
shift 2
if "$@" >"$stamp" 2>&1; then exit; fi
awk -F: -v OFS=: -v source="$source" '
  NR == FNR {
    if (/^#line 1 "/) { split($0, quoted, "\""); file = quoted[2]; start = FNR }
    files[FNR] = file; lines[FNR] = FNR - start
    next
  }
  index($1, source) && files[$2] { $1 = files[$2]; $2 = lines[$2] }
  1' "$source" "$stamp"
exit 1
