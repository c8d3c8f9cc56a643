#!/usr/bin/env bash
# Usage: embed_zones.sh ZONEINFO_FOLDER
# Prints C++ that defines kZoneFiles: the compiled file of each zone, under each of its names.
set -euo pipefail

zoneinfo=$1
declare -A constants
count=0
while read -r _ zone _; do
  constants[$zone]=kZone$((count++))
  echo "constexpr std::string_view ${constants[$zone]} ="
  od -An -v -tx1 -w64 "$zoneinfo/$zone" | sed 's/ /\\x/g; s/.*/"&"sv/'
  echo ';'
done < <(grep '^Z ' "$zoneinfo/tzdata.zi")

echo 'constexpr auto kZoneFiles = std::to_array<ZoneFile>({'
grep '^[ZL] ' "$zoneinfo/tzdata.zi" | while read -r kind zone alias _; do
  if [[ $kind == Z ]]; then alias=$zone; fi
  echo "{\"$alias\", ${constants[$zone]}},"
done
echo '});'
