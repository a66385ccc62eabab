# shellcheck shell=bash
# expect STATUS PATTERN COMMAND...
expect() {
  local status=0 output
  output=$("${@:3}" 2>&1 </dev/null) || status=$?
  if [ "$status" = "$1" ] && grep -qE -- "$2" <<<"$output"; then return; fi
  printf '%s\nExpected status %s and "%s" from: %s\n' "$output" "$1" "$2" "${*:3}"
  exit 1
}
