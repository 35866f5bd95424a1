#!/usr/bin/env bash
# Builds, runs, checks and installs Kryoscope. Run ./build.sh help for the tasks.
set -euo pipefail
caller=$PWD
cd "$(dirname "${BASH_SOURCE[0]}")"

golangci_version=2.15.0

usage() {
  cat <<'TEXT'
Usage: ./build.sh [TASK] [ARGUMENTS]

  build              dist/kryoscope, and the static site in dist/site (the default)
  serve [FLAGS]      build, then run the playground on a local address
  test [FLAGS]       every test that needs no JVM; FLAGS go to go test
  install [DIR]      build, then copy the binary into DIR or a folder on your PATH
  conformance        compare with live Spark, which it installs with micromamba
  bench              measure speed, beside Spark
  fit MACHINE        fit the costs behind Spark's estimated time to live Spark
  lint               formatting, vet, golangci-lint, tsc, and generated code
  generate           turn the .vugu files into Go
  release [OS/ARCH]  archives for Linux, macOS and Windows, in dist/release
  edge               the Cloudflare Worker and its assets, in dist/edge

build, serve, install, release and edge need only Go.
TEXT
}

fail() {
  echo "build.sh: $*" >&2
  exit 1
}

has() { command -v "$1" >/dev/null; }

version() { git describe --tags --always --dirty 2>/dev/null || echo unknown; }

binary() { echo "dist/kryoscope$(go env GOEXE)"; }

task_build() {
  go run ./site/cmd/mksite
  CGO_ENABLED=0 go build -trimpath -ldflags "-s -w -X main.version=$(version)" -o "$(binary)" ./cmd/kryoscope
  echo "$(binary): built"
}

task_serve() {
  task_build >&2
  local program
  program=$PWD/$(binary)
  cd "$caller"
  exec "$program" serve "$@"
}

on_path() { [[ ":$PATH:" == *":$1:"* || ":$PATH:" == *":$1/:"* ]]; }

# The first of the user's own folders that is on the PATH.
install_dir() {
  local dir gopath
  gopath=$(go env GOPATH)
  for dir in "$(go env GOBIN)" "$HOME/.local/bin" "$HOME/bin" "${gopath%%:*}/bin"; do
    if [[ -n $dir ]] && on_path "$dir"; then echo "$dir" && return; fi
  done
  if on_path /usr/local/bin && [[ -w /usr/local/bin ]]; then echo /usr/local/bin; else echo "$HOME/.local/bin"; fi
}

task_install() {
  local dir=${1:-$(install_dir)}
  [[ $dir == /* ]] || dir=$caller/$dir
  task_build
  mkdir -p "$dir"
  install -m 755 "$(binary)" "$dir/"
  echo "Installed $dir/$(basename "$(binary)")"
  on_path "$dir" || printf 'That folder is not on your PATH. Add it with:\n  export PATH=%q:"$PATH"\n' "$dir"
}

# need_browser SETTING DEBIAN_PACKAGE PROGRAM...
need_browser() {
  local setting=$1 package=$2 program as_root=()
  shift 2
  [[ -z ${!setting:-} ]] || return 0
  for program in "$@"; do
    if has "$program"; then return; fi
  done
  [[ $EUID == 0 ]] || as_root=(sudo -n)
  echo "The browser tests need $package; trying to install it." >&2
  has apt-get && ${as_root[@]+"${as_root[@]}"} sh -c "apt-get update -qq && apt-get install -y -qq $package" ||
    fail "install $package with your package manager, or set $setting to its path"
}

need_node_modules() {
  has npm || fail "install Node.js 20 or later, with npm: the tests and checks use tsc, axe-core and miniflare"
  [[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci --ignore-scripts --no-audit --no-fund
}

need_chromium() {
  need_browser KRYOSCOPE_CHROMIUM chromium chromium chromium-browser google-chrome google-chrome-stable chrome \
    /Applications/Chromium.app/Contents/MacOS/Chromium "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"
}

task_test() {
  need_chromium
  need_browser KRYOSCOPE_FIREFOX firefox-esr firefox-esr firefox /Applications/Firefox.app/Contents/MacOS/firefox
  need_node_modules
  go test -timeout 30m ./... "$@"
}

task_conformance() {
  go test -tags conformance -count=1 -timeout 3h -v ./codec/conformance "$@"
}

task_fit() {
  [[ -n ${1:-} ]] || fail 'name the machine, as in: ./build.sh fit "a Xeon 8375C"'
  go test -tags conformance -count=1 -timeout 1h -v -run '^TestFit$' ./codec/conformance/bench -fit-on "$@"
}

task_bench() {
  need_chromium
  go test -tags conformance -run '^$' -bench . -benchmem -p 1 -timeout 1h ./... "$@"
}

vugu_dirs() { find wasm -name '*.vugu' -exec dirname {} \; | sort -u; }

generate() {
  go tool vugugen -skip-go-mod -skip-main "$1"
  go run ./site/cmd/tighten "$1"/*_gen.go
}

task_generate() {
  local dir
  for dir in $(vugu_dirs); do generate "./$dir"; done
}

# Generates into a copy, so that a check changes nothing.
check_generated() {
  local dir copy
  for dir in $(vugu_dirs); do
    copy=dist/generated/$dir
    rm -rf dist/generated && mkdir -p "$copy"
    find "$dir" -maxdepth 1 -type f ! -name '*_gen.go' -exec cp {} "$copy" \;
    generate "./$copy"
    diff <(cat "$dir"/*_gen.go) <(cat "$copy"/*_gen.go) >/dev/null || stale=$dir
    rm -rf dist/generated
    [[ -z ${stale:-} ]] || fail "the generated code in $dir is stale; run ./build.sh generate"
  done
}

golangci_lint() {
  local program
  for program in golangci-lint "$(go env GOPATH)/bin/golangci-lint" dist/tools/golangci-lint; do
    if has "$program" && [[ $("$program" version --short) == "$golangci_version" ]]; then echo "$program" && return; fi
  done
  GOBIN=$PWD/dist/tools go install "github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$golangci_version"
  echo dist/tools/golangci-lint
}

task_lint() {
  local unformatted linter
  unformatted=$(gofmt -l cmd codec site wasm)
  [[ -z $unformatted ]] || fail "run gofmt -w on: $unformatted"
  check_generated
  linter=$(golangci_lint)
  go vet -tags conformance ./...
  "$linter" run --allow-parallel-runners
  GOOS=js GOARCH=wasm go vet ./wasm/...
  GOOS=js GOARCH=wasm "$linter" run --allow-parallel-runners ./wasm/...
  need_node_modules
  node_modules/.bin/tsc
}

task_edge() {
  go run ./site/cmd/mksite -edge
}

task_release() {
  go run ./site/cmd/mksite -release "$(version)" "$@"
}

task=${1:-build}
shift || true
case $task in
  help | -h | --help) usage ;;
  *)
    declare -F "task_$task" >/dev/null || { usage >&2 && exit 2; }
    has go || fail "install Go from https://go.dev/dl/ and put it on your PATH"
    "task_$task" "$@"
    ;;
esac
