#!/usr/bin/env bash
# Drives the real window of twixt-gallery ($1) with the mouse and the keyboard, on a virtual display.
set -euo pipefail
# shellcheck source=../support/virtual_display.sh
source "$(dirname "$0")/../support/virtual_display.sh"
on_virtual_display 1920x1080 "$@"

"$1" --size 960x540 &
program=$!

scene_is() { find_window "Twixt gallery: $1"; }
knight=eef1fa
error_border=ff6b81
good_border=3a415c

await scene_is overview
xdotool windowmove --sync "$window" 0 0 windowfocus --sync "$window"

echo "a tile opens its scene"
xdotool mousemove 830 160 click 1
await scene_is chess
await pixel_is 170 372 "$knight"

echo "in a resized window, a piece dropped off centre glides to its square"
xdotool windowsize --sync "$window" 1920 1080
await pixel_is 340 744 "$knight"
xdotool mousemove 328 720 mousedown 1 mousemove 586 340 mouseup 1
await pixel_is 660 424 "$knight"

echo "the arrow keys change the scene, and typing reaches it"
xdotool key Left Left
await scene_is ease
xdotool type zz
await pixel_is 1400 160 "$error_border"

echo "while typing, Left moves the caret"
xdotool key Home Delete Delete type inear
xdotool key Left Left Left Left Left Left type l
await pixel_is 1400 160 "$good_border"

echo "a key is held until it is let go"
xdotool key Return Right Right Right Right Right Right Right Right
await scene_is hero
xdotool keydown w
await pixel_is 220 940 ffc24b
xdotool keyup w
await pixel_is 220 940 252a3d

echo "F1 opens the inspector, and closes it"
inspector_is_shut() { ! pixel_is 1800 900 0f0f0f; }
await inspector_is_shut
xdotool key F1
await pixel_is 1800 900 0f0f0f
xdotool key F1
await inspector_is_shut

echo "Escape quits"
xdotool key Escape
wait "$program"

echo "on a desktop of 192 dots an inch, the window is twice as large"
echo "Xft.dpi: 192" >resources
XENVIRONMENT=resources "$1" --size 800x450 &
await scene_is overview
await window_size_is 1600x900
