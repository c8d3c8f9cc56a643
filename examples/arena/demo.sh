#!/usr/bin/env bash
# Usage: demo.sh DEMO_PROGRAM, with arbiter on the PATH.
# Starts the stack in a temporary folder, plays the fight through it, and stops it.
set -euo pipefail

# Settings meant for some other Arbiter must not send the demo there.
unset "${!ARBITER_@}"

data=$(mktemp -d)
arbiter up --data "$data" --port 0 --pack "$(dirname "${BASH_SOURCE[0]}")" >"$data/up.log" 2>&1 &
up=$!
trap 'kill $up 2>/dev/null || true; wait; rm -rf "$data"' EXIT

until address=$(awk '$1 == "gRPC" { print $2 }' "$data/up.log" 2>/dev/null) && [[ -n $address ]]; do
  if ! kill -0 $up 2>/dev/null; then
    cat "$data/up.log" >&2
    exit 1
  fi
  sleep 0.05
done

echo "A gateway, a resolver and Redis are up, with gRPC on $address."
ARBITER_TOKEN=$(arbiter token --data "$data" --role admin) "$1" "$address"
