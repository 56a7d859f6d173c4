# shellcheck shell=bash
# What the window tests share.

# on_virtual_display WIDTHxHEIGHT [ARG...]: runs the calling script again with those arguments, on an X server
# of its own, and ends with its status. In that second run it returns, in an empty folder that is also
# where the programs keep their data. Exits with 77, which CTest takes for a skip, if a tool is missing.
on_virtual_display() {
  if [[ -n ${TWIXT_TEST_FOLDER:-} ]]; then
    cd "$TWIXT_TEST_FOLDER" || exit
    unset GDK_SCALE TWIXT_SCALE
    # No audio driver has this name, so the programs go without a device.
    export SDL_VIDEODRIVER=x11 SDL_AUDIODRIVER=none XDG_DATA_HOME=$PWD/data XDG_STATE_HOME=$PWD/state TMPDIR=$PWD
    trap 'jobs -p | xargs -r kill -KILL 2>/dev/null || true' EXIT
    return
  fi
  local tool
  for tool in xvfb-run xdotool; do
    command -v "$tool" >/dev/null || { echo "skipped: $tool is not installed"; exit 77; }
  done
  export TWIXT_TEST_FOLDER
  TWIXT_TEST_FOLDER=$(mktemp -d)
  trap 'rm -rf "$TWIXT_TEST_FOLDER"' EXIT
  # Without -noreset, the server restarts whenever its last client leaves, and refuses the next meanwhile.
  xvfb-run -a -s "-screen 0 ${1}x24 -noreset -fbdir $TWIXT_TEST_FOLDER" bash "$0" "${@:2}"
  exit
}

fail() { echo "FAILED: $*" >&2; exit 1; }

# await COMMAND...: repeats the command until it succeeds.
await() {
  local deadline=$((SECONDS + 120))
  until "$@"; do
    ((SECONDS < deadline)) || fail "timed out waiting for: $*"
    sleep 0.05
  done
}

# find_window TITLE_PATTERN: sets $window.
find_window() { window=$(xdotool search --onlyvisible --name "^$1\$" 2>/dev/null); }

# window_size_is WIDTHxHEIGHT
window_size_is() { [[ $(xdotool getwindowgeometry "$window") == *"Geometry: $1" ]]; }

# pixel_is X Y RRGGBB. The screen is an XWD file: a header, 12 bytes for each palette entry, and then rows of
# blue, green, red, 0.
pixel_is() {
  local offset=$(($(xwd_field 0) + 12 * $(xwd_field 76) + $2 * $(xwd_field 48) + 4 * $1))
  [[ $(od -An -tx4 --endian=little -j "$offset" -N4 "$TWIXT_TEST_FOLDER/Xvfb_screen0") == *"$3" ]]
}
xwd_field() { od -An -tu4 --endian=big -j "$1" -N4 "$TWIXT_TEST_FOLDER/Xvfb_screen0"; }
