#!/bin/sh
# Builds Ninja's targets before there is a runner to do it, and says how long that will take.
set -eu
cd build
ninja -n "$@" 2>&1 | grep -q 'no work to do' && exit
# Ninja cannot count the steps while Meson has yet to run again. A failure there shows below.
ninja build.ninja >/dev/null 2>&1 || true

# Steps differ much in length. Ten imagined ones of 0.3 s steady the early estimates, and the runner
# alone takes about 6 s.
estimate() {
  finished=$1 steps=$2 seconds=$3
  printf 'Building the workbook: %s of %s steps, about %s s left' "$finished" "$steps" \
    $(((steps - finished) * (seconds + 3) / (finished + 10) + (seconds < 6 ? 6 - seconds : 1)))
}

estimate 0 "$(ninja -n "$@" 2>&1 | wc -l)" 0
if [ -t 1 ] && [ "${TERM:-}" != dumb ]; then erase='\r\033[K'; else erase='' && echo; fi
{ NINJA_STATUS='step %f %t %e ' ninja "$@" 2>&1 && echo built; } | tee runner.log |
  while read -r word finished steps seconds _; do
    if [ "$word" = step ] && [ -n "$erase" ]; then
      printf '%b%s' "$erase" "$(estimate "$finished" "$steps" "${seconds%[.,]*}")"
    fi
  done
printf '%b' "$erase"
[ "$(tail -n 1 runner.log)" = built ] || { sed '/^step /d' runner.log && exit 2; }
