# shellcheck shell=bash disable=SC2154
# The steps of .ci/platforms for twixt::io and the twixt command. That script sets $root, $work and $user_jobs.

# The sample was written on x86-64, and test-resume pins the bits that follow from it there.
saved_game=$root/tests/io/samples/saves/animator-1.json

# build_io NAME [CMAKE_ARG...]: it leaves meshoptimizer out, and so also tests a build that lacks it.
# $io_target may name the one program to build.
build_io() {
  cmake -S "$root/tests/platforms/io" -B "$work/$1" -G Ninja -DCMAKE_BUILD_TYPE=Debug -DCMAKE_CXX_FLAGS_DEBUG=-O0 \
    -DCMAKE_DISABLE_FIND_PACKAGE_meshoptimizer=ON "${@:2}"
  cmake --build "$work/$1" --parallel "$user_jobs" --target "${io_target:-all}"
}

# ARM goes on from a game that x86-64 saved, with each of its kernels, and itself saves the same text.
step_io_aarch64() {
  "$root/tools/need" core io-aarch64
  local headers=$work/arm-headers program=$work/io-aarch64/bin/test-resume
  mkdir -p "$headers/include" "$headers/share/cmake"
  cp -r /usr/include/nlohmann "$headers/include"
  cp -r /usr/share/cmake/nlohmann_json "$headers/share/cmake"
  io_target=test-resume build_io io-aarch64 -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 \
    -DCMAKE_CXX_COMPILER=aarch64-linux-gnu-g++ -DCMAKE_EXE_LINKER_FLAGS=-static -DCMAKE_PREFIX_PATH="$headers" \
    -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0 -DCMAKE_CXX_FLAGS=-Wno-subobject-linkage
  qemu-aarch64 "$program" read "$saved_game"
  qemu-aarch64 "$program" write "$work/arm-game.json"
  # But for the places in the source, which may have moved.
  without_sites() { sed -E '/scene\.cpp/d; s/"line": [0-9]+//' "$1"; }
  diff <(without_sites "$saved_game") <(without_sites "$work/arm-game.json")
}

# libc++ 16 is about what Xcode 15 has. Before version 20 it has no from_chars for floats.
step_io_libcxx() {
  "$root/tools/need" core io-libcxx
  local llvm=/usr/lib/llvm-16
  build_io io-libcxx -DCMAKE_CXX_COMPILER=clang++-19 -DCMAKE_CXX_FLAGS="-nostdinc++ -isystem $llvm/include/c++/v1" \
    -DCMAKE_EXE_LINKER_FLAGS="-stdlib=libc++ -L$llvm/lib"
  "$work/io-libcxx/bin/test-io" --gtest_brief=1
  "$work/io-libcxx/bin/test-resume" read "$saved_game"
}

# Debian has no cairo for Windows, so it comes from conda-forge.
step_io_windows() {
  "$root/tools/need" core platforms io-windows
  local cairo=${TWIXT_WINDOWS_CAIRO:-$root/build/windows-cairo} headers=$work/headers bin=$work/io-windows/bin
  [[ -d $cairo ]] || micromamba create --yes --quiet --prefix "$cairo" --platform win-64 --channel conda-forge cairo
  # Two libraries of headers, apart from the rest of /usr/include, which is not for MinGW.
  mkdir -p "$headers/include" "$headers/share/cmake"
  cp -r /usr/include/{nlohmann,CLI} "$headers/include"
  cp -r /usr/share/cmake/{nlohmann_json,CLI11} "$headers/share/cmake"
  build_io io-windows -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_SYSTEM_PROCESSOR=AMD64 \
    -DCMAKE_CXX_COMPILER=x86_64-w64-mingw32-g++-posix -DCMAKE_RC_COMPILER=x86_64-w64-mingw32-windres \
    -DCMAKE_CXX_FLAGS=-Wa,-mbig-obj -DCMAKE_EXE_LINKER_FLAGS=-static -DCMAKE_PREFIX_PATH="$headers" \
    -DCAIRO_PREFIX="$cairo/Library"

  export WINEPREFIX=$work/io-wine WINEDEBUG=-all WINEPATH=$cairo/Library/bin LC_ALL=C.UTF-8
  trap 'wineserver --kill || true' EXIT
  wineboot --init
  wineserver --wait
  wineserver --persistent
  wine "$bin/test-io.exe" --gtest_brief=1
  wine "$bin/test-resume.exe" read "$saved_game"

  # The command's tests are written for a POSIX shell, so they run here, and call it through Wine.
  printf '#!/bin/sh\nexec wine "%s" "$@"\n' "$bin/twixt.exe" >"$bin/twixt"
  chmod +x "$bin/twixt"
  g++ -std=c++20 -I "$root/tests" -DTWIXT_TEST_DIR="\"$root/tests\"" -DTWIXT_PROGRAM="\"$bin/twixt\"" \
    "$root/tests/cli/cli_test.cpp" -lgmock_main -lgmock -lgtest -o "$bin/test-cli"
  "$bin/test-cli" --gtest_brief=1
}
