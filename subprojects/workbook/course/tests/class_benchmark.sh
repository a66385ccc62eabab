#!/usr/bin/env bash
# Times ./workbook grade on made-up classes of the given sizes, on the CPU back end and in the sandbox.
#   class_benchmark.sh [SIZE...]      the default is 10 100
# Four chapters in five are the solution and the rest the starter. Each .cu file gets a function
# that is its student's own, so no two submissions compile to the same thing.
set -euo pipefail
cd "$(dirname "$0")/../../../.."
[ $# -gt 0 ] || set -- 10 100
mapfile -t ids < <(sort checks/chapters.txt)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Prints the rows that grades.csv has to have.
make_class() {
  local student chapter file name row solved mark
  for ((student = 0; student < $1; ++student)); do
    printf -v name 'student-%04d' "$student"
    row=$name solved=0
    mkdir -p "$2/$name/chapters"
    for chapter in "${!ids[@]}"; do
      local id=${ids[chapter]}
      mark=$(((student + chapter) % 5 != 0))
      if ((mark)); then file=solutions/$id; else file=checks/$id/starter; fi
      cp -r "$file" "$2/$name/chapters/$id"
      for file in "$2/$name/chapters/$id"/*.cu; do
        echo "int own_${student}_$(basename "$file" .cu | tr -cd '[:alnum:]')() { return $student; }" >>"$file"
      done
      row+=",$mark" solved=$((solved + mark))
    done
    echo "$row,$solved"
  done
}

children_ticks() { awk '{ print $16 + $17 }' "/proc/$$/stat"; }

# The first grading builds the checks, which an instructor waits for once.
mkdir "$scratch/nobody"
./workbook grade "$scratch/nobody" --out "$scratch/warm" --backend cpu >/dev/null

echo "${#ids[@]} chapters, $(nproc) cores"
echo 'submissions  wall s  wall s each  CPU s a chapter  peak MiB of the grader'
for size; do
  make_class "$size" "$scratch/$size" >"$scratch/expected"
  ticks=$(children_ticks) start=$EPOCHREALTIME peak=0
  ./workbook grade "$scratch/$size"/* --out "$scratch/out-$size" --backend cpu >/dev/null &
  grader=$!
  while now=$(grep -s VmHWM "/proc/$grader/status"); do
    peak=${now//[^0-9]/}
    sleep 0.5
  done
  wait "$grader"
  awk -v n="$size" -v c="${#ids[@]}" -v wall="$((${EPOCHREALTIME/[.,]/} - ${start/[.,]/}))" \
    -v cpu="$(($(children_ticks) - ticks))" -v hz="$(getconf CLK_TCK)" -v kib="$peak" \
    'BEGIN { printf "%11d %7.1f %12.2f %16.3f %23.1f\n", n, wall / 1e6, wall / 1e6 / n, cpu / hz / n / c, kib / 1024 }'
  tail -n +2 "$scratch/out-$size/grades.csv" | diff "$scratch/expected" -
done
