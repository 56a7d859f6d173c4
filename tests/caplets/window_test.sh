#!/usr/bin/env bash
# Drives the real window of twixt-caplets ($1) on a virtual display, and reads what it saves with twixt ($2).
set -euo pipefail
caplets=$1 twixt=$2
# shellcheck source=../support/virtual_display.sh
source "$(dirname "$0")/../support/virtual_display.sh"
on_virtual_display 1280x720 "$@"

title_is() { find_window "$1 - Caplets"; }
start() {
  "$caplets" "$1" &
  program=$!
  await title_is "$1"
  xdotool windowmove "$window" 0 0 windowfocus --sync "$window"
}
# The editor takes input in order, so once the title changes, all that came before is done too.
answer_with_name() {
  xdotool key "$1" type "$2"
  xdotool key Return
  await title_is "$2.json"
}
save_as() { answer_with_name ctrl+shift+s "$1"; }
height_at() { "$twixt" sample "$1" --at="$2" | awk -F'[\t ]' '$1 == "caplet2.position" { print $4 }'; }
recovery_holds() { grep -qs "$1" state/twixt-caplets/*.json; }

echo "add two spheres, link them and key a move"
start new.json
xdotool mousemove 480 300 key a mousemove 700 300 key a
xdotool key l mousemove 480 300 click 1
xdotool key --repeat 20 Right
xdotool mousemove 700 300 mousedown 1 mousemove 700 250 mousemove 700 170 mouseup 1
save_as moved
grep -q '\["caplet2", "caplet"\]' moved.json || fail "the link is missing"
low=$(height_at moved.json 0) high=$(height_at moved.json 1)
awk "BEGIN { exit !($high > $low + 0.5) }" || fail "the move went from $low to $high"

echo "undo takes the move back, and redo restores it"
xdotool key ctrl+z
await title_is '\*moved.json'
save_as undone
[[ -z $(height_at undone.json 1) ]] || fail "the move is still there"
xdotool key ctrl+y
save_as redone
cmp moved.json redone.json

echo "Shift+click in the tree selects both and unlinks nothing, and the File menu exports a model"
xdotool keydown shift mousemove 80 59 click 1 keyup shift
save_as selected
cmp moved.json selected.json
xdotool key ctrl+g key Return
await test -e selected.glb
[[ $("$twixt" info selected.glb) == *caplet2* ]] || fail "the model lacks the figure"
for y in 59 80; do await pixel_is 175 $y 3876de; done

echo "a reopened figure is the same"
xdotool key ctrl+n
await title_is Untitled
answer_with_name ctrl+o moved
save_as reopened
cmp moved.json reopened.json

echo "after a crash, unsaved work is offered, and quitting asks to save it"
xdotool mousemove 300 100 key a key F2 type precious
xdotool key Return
await recovery_holds precious
kill -9 "$program"
wait "$program" 2>/dev/null || true
start other.json
xdotool key Return
await title_is '\*reopened.json'
xdotool key ctrl+q key Return
wait "$program"
grep -q '"precious"' reopened.json || fail "the recovered work was not saved"
! recovery_holds precious || fail "the recovery copy is still there"
