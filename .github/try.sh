#!/usr/bin/env bash
# Uses a twinec binary as a new user would, far from any checkout: try.sh TWINEC
set -euo pipefail
twinec=$(cd "$(dirname "$1")" && pwd)/$(basename "$1")
cd "$(mktemp -d)"
for template in items mobs towers lava twine; do
  "$twinec" init $template --template $template
  mkdir $template-server
  echo level-name=world >$template-server/server.properties
  "$twinec" install $template-server $template
  "$twinec" test $template
  "$twinec" guide $template
  "$twinec" diff $template/out $template
done
