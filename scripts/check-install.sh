#!/usr/bin/env bash
# Proves that the package works once installed outside the checkout, from `npm pack` and from a git URL.
# Both are made from the last commit, in a temporary folder, so the checkout is left as it is.
set -euo pipefail

checkout=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
server=
trap '[ -z "$server" ] || kill "$server"; rm -rf "$work"' EXIT
export npm_config_audit=false npm_config_fund=false npm_config_prefer_offline=true npm_config_loglevel=error

fail() {
  echo "check-install: $1" >&2
  exit 1
}

check_serving() {
  "$1" --port 0 >"$work/server.log" &
  server=$!
  local url=
  for _ in $(seq 100); do
    url=$(grep -so 'http://[^ ]*' "$work/server.log") && break
    sleep 0.1
  done
  [ -n "$url" ] || fail "the server printed no address"
  node --input-type=module - "$url" <<'JS' || fail "the app is not served"
const page = await (await fetch(process.argv[2])).text();
const script = await fetch(new URL(/<script[^>]* src="([^"]+)"/.exec(page)[1], process.argv[2]));
if (!script.ok || !script.headers.get('content-type').includes('javascript')) process.exit(1);
JS
  kill "$server"
  server=
  rm "$work/server.log"
}

check_report() {
  (cd "$work/project" && "$1" report .) >"$work/report.txt" || fail "report failed"
  grep -q CLAUDE.md "$work/report.txt" || fail "the report does not mention CLAUDE.md"
}

# check NAME BIN_FOLDER INSTALL_ARGUMENTS...
check() {
  local command=$work/$1/$2/context-budget
  npm install --prefix "$work/$1" "${@:3}" >/dev/null
  check_serving "$command"
  check_report "$command"
  echo "$1: serves the app, and reports."
}

cd "$work"
mkdir project
echo 'Run the tests before you push.' >project/CLAUDE.md
git clone --quiet "$checkout" source
(cd source && npm ci --ignore-scripts >/dev/null && npm pack --pack-destination "$work" >/dev/null)

check tarball bin --global "$work"/context-budget-*.tgz
check git-dependency node_modules/.bin "git+file://$work/source"
check git-global bin --global "git+file://$work/source"
