#!/usr/bin/env bash
# Runs twixt-caplets ($1) with no display, and the twixt program ($2) on a figure file.
set -euo pipefail
caplets=$1 twixt=$2
sample=$(cd "$(dirname "$0")" && pwd)/samples/version-1.json
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"
unset DISPLAY WAYLAND_DISPLAY SDL_VIDEODRIVER
export XDG_STATE_HOME=$folder/state

fail() { echo "FAILED: $*"; exit 1; }
# expect STATUS TEXT ARGUMENT...: the program ends with that status, and says TEXT on stderr.
expect() {
  local status=0
  "$caplets" "${@:3}" 2>errors || status=$?
  [[ $status == "$1" && $(<errors) == *"$2"* ]] || fail "${*:3}: status $status: $(<errors)"
}
number_at() { od -An -tu"$3" --endian="$4" -j "$2" -N"$3" "$1" | tr -d ' '; }

for at in 0 1.5 86401.5; do expect 0 "" render --at "$at" --size 64x48 -o "$at.png"; done
[[ $(number_at 0.png 16 4 big)x$(number_at 0.png 20 4 big) == 64x48 ]] || fail "the size of the PNG"
! cmp -s 0.png 1.5.png || fail "the man does not move"
cmp 1.5.png 86401.5.png

expect 0 "100%" render "$sample" --size 40x30 --fps 5 -o bell.gif
[[ $(head -c 6 bell.gif) == GIF89a && $(number_at bell.gif 6 2 little) == 40 ]] || fail "the GIF's header"

expect 0 "" render -o man.wav
[[ $(number_at man.wav 40 4 little) == $((4 * 44100 * 2)) ]] || fail "the WAV is not four seconds long"

expect 0 "no sounds" render -o man.glb
[[ $("$twixt" info man.glb) == *'"jump"'*left_knee* ]] || fail "the .glb lacks the man"

expect 0 "" render --animation run --camera side --size 64x48 -o side.png
expect 0 "" render --animation run --camera 90,0 --size 64x48 -o angles.png
expect 0 "" render --animation run --size 64x48 -o usual.png
cmp side.png angles.png
! cmp -s side.png usual.png || fail "--camera does nothing"
! cmp -s 0.png usual.png || fail "--animation does nothing"
expect 0 "100%" render --sheet --animation walk --fps 4 --size 16x16 -o sheet.png
[[ $(number_at sheet.png 16 4 big) == 32 && $(grep -c '"walk_' sheet.sheet.json) == 4 ]] || fail "the sprite sheet"

sed 's/"version": 1/"version": 9/' "$sample" >newer.json
expect 1 "newer.json:7:" render newer.json -o no.png
expect 1 "missing.json" render missing.json -o no.png
expect 1 "nowhere/no.png" render -o nowhere/no.png
expect 1 "twixt-caplets render" "$sample"
expect 2 ".png, .gif, .wav or .glb" render -o no.jpg
expect 2 "--at" render --at 1 -o no.gif
expect 2 "--at" render --at soon -o no.png
expect 2 "--size" render --size 0x4 -o no.png
expect 2 "--fps" render --fps 0 -o no.gif
expect 1 "turn_left" render --animation fly -o no.png
expect 2 "--camera" render --camera 10,-20 -o no.png
expect 2 "--sheet" render --sheet -o no.gif
expect 2 "--output" render
! compgen -G 'no.*' || fail "a refused call wrote a file"

[[ $("$twixt" sample "$sample" --at=1.5) == *$'top.radius\t1.5\t0.375'* ]] || fail "twixt sample"
[[ $("$twixt" sample "${sample/%1.json/2.json}" --at=0.5) == *$'swing/root.position\t0.5\t0 0 2'* ]] || fail "twixt sample, version 2"
