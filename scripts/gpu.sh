#!/usr/bin/env bash
# Builds and runs the tests labelled `gpu`, and nothing else, for each of some presets.
set -uo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck source=scripts/tools.sh
source "$root/scripts/tools.sh"

usage() {
  cat <<'TEXT'
usage: ./dev gpu [OPTIONS] [PRESET...]
  PRESET            default (if none is named), device-debug, fast-math, fallbacks, oldest
  --only REGEX      build and run only the tests whose names match
  --sanitize REGEX  run the matching tests again, under compute-sanitizer
  --tool NAME       compute-sanitizer's tool (memcheck)
  --cases SPEC      the Catch2 cases to run under compute-sanitizer (all)
  --timeout SECONDS the limit for each test (120)
  --jobs N          how many tests share the GPU at once (one for each core)
  --logs DIR        where each PRESET.log goes (build/gpu-logs)
TEXT
}

presets=() only=. sanitize='' tool=memcheck cases='*' timeout=120 jobs=$cores logs=$root/build/gpu-logs
while [[ $# -gt 0 ]]; do
  case $1 in
    --only | --sanitize | --tool | --cases | --timeout | --jobs | --logs)
      [[ $# -ge 2 ]] || fail "$1 needs a value"
      printf -v "${1#--}" %s "$2"
      shift
      ;;
    -h | --help) usage && exit ;;
    -*) usage >&2 && exit 2 ;;
    *) presets+=("$1") ;;
  esac
  shift
done
[[ ${#presets[@]} -gt 0 ]] || presets=(default)
mkdir -p "$logs" && logs=$(cd "$logs" && pwd) && cd "$root" || exit 1

# The functions below work on $preset, and append to $log.

# Prints the device tests whose names match a regular expression. Each is also the name of its target.
test_names() {
  ctest --test-dir "build/$preset" --show-only -L gpu -R "$1" 2>/dev/null | sed -n 's/^ *Test *#[0-9]*: //p'
}

build_tests() {
  local names name
  names=$(test_names "$only")
  # A program left from an earlier build must not pass in place of one that no longer compiles.
  for name in $names; do
    rm -f "build/$preset/bin/$name"
  done
  xargs ninja -C "build/$preset" -k 0 -j "$cores" <<<"$names" >>"$log" 2>&1 && return
  grep -E '^FAILED|error' "$log" | cut -c 1-200 | head -n 12
  return 1
}

# Prints "N passed, N failed, N skipped". With no test passed there is no GPU, which is a failure here.
run_tests() {
  local status=0 results passed skipped
  ctest --test-dir "build/$preset" -L gpu -R "$only" --parallel "$jobs" --timeout "$timeout" \
    --output-on-failure >>"$log" 2>&1 || status=1
  results=$(grep -E '^ *[0-9]+/[0-9]+ Test +#' "$log")
  passed=$(grep -c ' Passed ' <<<"$results")
  skipped=$(grep -c '\*Skipped' <<<"$results")
  grep -v -e ' Passed ' -e '\*Skipped' <<<"$results" | head -n 20 >&2
  echo "$passed passed, $(($(grep -c . <<<"$results") - passed - skipped)) failed, $skipped skipped"
  [[ $status -eq 0 && $passed -gt 0 ]]
}

# Prints "clean NAME" or "FAILED NAME". Output is kept apart until the end, since several run at once.
# shellcheck disable=SC2317  # xargs calls it
sanitize_test() {
  local verdict=clean program=build/$preset/bin/$1
  timeout --kill-after 5 "$timeout" compute-sanitizer --tool "$tool" --error-exitcode 1 "$program" "$cases" \
    >"$program.sanitizer" 2>&1 || verdict="FAILED (exit $?)"
  echo "$verdict $1"
}

# Prints "N clean, N failed".
sanitize_tests() {
  local names results name
  names=$(comm -12 <(test_names "$sanitize" | sort) <(test_names "$only" | sort))
  [[ -n $names ]] || { echo "no test matches" && return 1; }
  export -f sanitize_test
  export preset timeout tool cases
  # shellcheck disable=SC2016  # $1 is for the inner shell
  results=$(xargs -P "$jobs" -n 1 bash -c 'sanitize_test "$1"' - <<<"$names")
  for name in $names; do
    echo "== compute-sanitizer --tool $tool: $name"
    cat "build/$preset/bin/$name.sanitizer"
  done >>"$log"
  tee -a "$log" <<<"$results" | grep ^FAILED >&2
  echo "$(grep -c ^clean <<<"$results") clean, $(grep -c ^FAILED <<<"$results") failed"
  [[ $results != *FAILED* ]]
}

# Sets $outcome to the preset's line of the summary.
test_preset() {
  local status=0 start=$SECONDS built=built counts
  build_tests || { status=1 && built="BUILD FAILED"; }
  outcome="$built in $((SECONDS - start)) s"
  start=$SECONDS
  counts=$(run_tests) || status=1
  outcome+="; $counts in $((SECONDS - start)) s"
  if [[ -n $sanitize ]]; then
    start=$SECONDS
    counts=$(sanitize_tests) || status=1
    outcome+="; $tool: $counts in $((SECONDS - start)) s"
  fi
  return $status
}

need_build_tools
need_catch2

# Configuring takes one core, so all presets do it at once.
configuring=()
for preset in "${presets[@]}"; do
  configure "$preset" >"$logs/$preset.log" 2>&1 &
  configuring+=($!)
done

summary='' exit_status=0
for index in "${!presets[@]}"; do
  preset=${presets[index]} log=$logs/${presets[index]}.log
  if ! wait "${configuring[index]}"; then
    tail -n 15 "$log"
    outcome="CONFIGURE FAILED" exit_status=1
  elif [[ -z $(test_names "$only") ]]; then
    outcome="NO DEVICE TEST: no CUDA toolkit, or no name matches" exit_status=1
  else
    echo "$preset: building at $SECONDS s"
    test_preset || exit_status=1
  fi
  echo "$preset: $outcome"
  summary+="$preset: $outcome"$'\n'
done
printf '\n== Summary (%s s in all; logs in %s)\n%s' "$SECONDS" "$logs" "$summary"
exit $exit_status
