#!/bin/sh
# rules.sh RULES_H FILE...: the files together must name every rule, in quotes or as a heading, and
# have no heading for a rule that does not exist.
set -eu
rules=$(sed -n 's/^  X([a-z_0-9]*, "\([^"]*\)", .*/\1/p' "$1")
shift
[ -n "$rules" ]
for rule in $rules; do
  grep -qE "\"$rule\"|^### \`$rule\`$" "$@" || { echo "nothing on $rule in $*" && exit 1; }
done
sed -n "s/^### \`\(.*\)\`$/\1/p" "$@" | while read -r heading; do
  echo "$rules" | grep -qx "$heading" || { echo "there is no rule $heading" && exit 1; }
done
