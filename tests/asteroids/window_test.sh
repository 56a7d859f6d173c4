#!/usr/bin/env bash
# Plays twixt-asteroids in its window with the keyboard and the mouse. Usage: window_test.sh PROGRAM
# The window's title says which screen is up, so each step waits for that and not for a fixed time.
set -euo pipefail
game=$1
# shellcheck source=../support/virtual_display.sh
source "$(dirname "$0")/../support/virtual_display.sh"
on_virtual_display 1280x720 "$@"

# title_is PATTERN [KEY]: presses KEY if the title does not match yet.
title_is() {
  find_window "Asteroids$1" && return
  [[ $# == 1 ]] || xdotool key "$2"
  false
}

"$game" --seed 1 --record game.replay >out &
pid=$!
await title_is ""
xdotool windowfocus --sync "$window"
xdotool mousemove --window "$window" 640 450 click 1 mousemove 5 5
await title_is " - wave 1, score 0"
xdotool key Up
xdotool keydown Left
await title_is " - wave 1, score [1-9][0-9]*" space
xdotool keydown r
await title_is " - rewinding"
xdotool keyup r
xdotool windowsize "$window" 800 600
await title_is " - wave 1, score [1-9][0-9]*" space
xdotool keyup Left key p
await title_is " - paused"
xdotool key Down Return
await title_is " - your initials"
xdotool key w i n Return
await title_is " - high scores"
xdotool key Escape
await title_is ""
xdotool key Escape
wait "$pid" || fail "the game ended with status $?"

line=$(tail -n 1 out)
grep -qx "WIN ${line% hash *}" data/twixt/asteroids/high-scores.txt || fail "'$line' is not in the high scores"
grep -qE '^[0-9]+ LF$' game.replay || fail "the keys are not in the recording"
[[ $("$game" --headless --replay game.replay) == "$line" ]] || fail "the recording does not end on '$line'"

short=$("$game" --headless --replay game.replay --frames 30 --record short.replay)
echo "twixt-asteroids high-score 99" >newer.txt
[[ $("$game" --replay short.replay --scores newer.txt 2>err) == "$short" ]] || fail "the window played another game"
grep -q "newer.txt: .* version 99" err || fail "a newer high-score file was not reported"
