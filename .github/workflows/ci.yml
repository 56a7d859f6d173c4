name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  # Both libraries, the programs and all their tests.
  ubuntu:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: tools/need core programs tests display
      - run: ./dev test

  # The core in a user's project, with the checks that need no package: the pinned hash, the lane types and the
  # Asteroids replays.
  core:
    strategy:
      fail-fast: false
      matrix:
        config: [Debug, Release]
        platform:
          - {name: Ubuntu on Arm, os: ubuntu-24.04-arm, options: ""}
          - {name: macOS, os: macos-15, options: ""}
          - {name: MSVC, os: windows-2022, options: -A x64}
          - {name: MSVC 32-bit, os: windows-2022, options: -A Win32}
          - {name: clang-cl, os: windows-2022, options: -A x64 -T ClangCL}
    name: ${{ matrix.platform.name }}, ${{ matrix.config }}
    runs-on: ${{ matrix.platform.os }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      # A replay is sealed with a hash of its bytes, line ends included.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - run: >
          cmake -S tests/packaging/user -B build ${{ matrix.platform.options }} -DCMAKE_BUILD_TYPE=${{ matrix.config }}
          -DCHECKOUT="$PWD" -DCHECKS="determinism;lanes;asteroids"
      - run: cmake --build build --config ${{ matrix.config }} --parallel 4
      - run: ctest --test-dir build --build-config ${{ matrix.config }} --verbose --no-tests=error

  # Both libraries through the port.
  vcpkg:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-15, windows-2022]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/checkout@v4
        with: {repository: microsoft/vcpkg, path: build/vcpkg}
      - run: build/vcpkg/bootstrap-vcpkg.sh -disableMetrics
      - run: build/vcpkg/vcpkg install "twixt[io]" --overlay-ports=packaging/vcpkg
      - run: >
          cmake -S tests/packaging/user -B build/user --toolchain "$PWD/build/vcpkg/scripts/buildsystems/vcpkg.cmake"
          -DCMAKE_BUILD_TYPE=Release -DWAY=find_package -DCOMPONENTS=io -DCHECKOUT="$PWD" -DCHECKS=determinism
      - run: cmake --build build/user --config Release --parallel 4
      - run: ctest --test-dir build/user --build-config Release --verbose --no-tests=error
