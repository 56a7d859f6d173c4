# Settings that Twixt's own targets share. All are private: none reaches a user's build.

# Turns on the warnings that Twixt's sources are kept free of.
function(twixt_warnings target)
  if(MSVC)
    target_compile_options(${target} PRIVATE /W4 $<$<BOOL:${TWIXT_WERROR}>:/WX>)
  else()
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion -Wshadow -Wpedantic
                                             $<$<BOOL:${TWIXT_WERROR}>:-Werror>)
  endif()
  # These blame the caller of std::stable_sort for a deprecated function that libstdc++ 12 calls inside it.
  if(CMAKE_CXX_COMPILER_ID STREQUAL Clang AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 19)
    target_compile_options(${target} PRIVATE -Wno-deprecated-declarations)
  endif()
  # GCC 12 sees an overlap in "text" + std::string that is not there (its bug 105329), and has three names for it.
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION MATCHES "^12\\.")
    target_compile_options(${target} PRIVATE -Wno-restrict -Wno-stringop-overflow -Wno-array-bounds)
  endif()
endfunction()

# Sets TWIXT_TARGETS_X86. The compiler is asked, since that holds however the target CPU was chosen.
function(twixt_check_x86)
  include(CheckCXXSourceCompiles)
  check_cxx_source_compiles("
    #if !(defined(__x86_64__) || defined(__i386__) || defined(_M_X64) || defined(_M_IX86)) || defined(_M_ARM64EC)
    #error not x86
    #endif
    int main() {}" TWIXT_TARGETS_X86)
endfunction()

# Makes every float operation round once, as written, whatever flags the enclosing project sets.
# Link-time optimisation would inline the arithmetic into code that is built with other flags.
function(twixt_exact_floats target)
  set_target_properties(${target} PROPERTIES INTERPROCEDURAL_OPTIMIZATION OFF)
  if(MSVC AND CMAKE_CXX_COMPILER_ID STREQUAL Clang)
    # For clang-cl, /fp:precise allows contraction.
    target_compile_options(${target} PRIVATE /fp:precise /clang:-ffp-contract=off -fno-lto)
  elseif(MSVC)
    # /fp:precise forbids contraction since Visual Studio 2022.
    target_compile_options(${target} PRIVATE /fp:precise /GL-)
  else()
    target_compile_options(${target} PRIVATE -fno-fast-math -ffp-contract=off -fno-math-errno -fno-lto)
    if(MINGW)
      # Unoptimised code calls MinGW's own sqrt, which uses the x87 and so rounds a double twice.
      target_compile_options(${target} PRIVATE $<$<OR:$<CONFIG:Debug>,$<CONFIG:>>:-Og>)
    endif()
    twixt_check_x86()
    if(TWIXT_TARGETS_X86 AND CMAKE_SIZEOF_VOID_P EQUAL 4)
      target_compile_options(${target} PRIVATE -msse2 -mfpmath=sse)
    endif()
  endif()
endfunction()

# Adds a family of kernels: scalar.cpp, simd128.cpp and avx2.cpp of a folder, each for its instruction set.
# See src/lanes/instruction_sets.hpp.
function(twixt_add_kernels target folder)
  get_filename_component(folder ${folder} ABSOLUTE)
  set(sources ${folder}/scalar.cpp ${folder}/simd128.cpp ${folder}/avx2.cpp)
  target_sources(${target} PRIVATE ${sources})
  set_source_files_properties(${sources} TARGET_DIRECTORY ${target}
    PROPERTIES SKIP_PRECOMPILE_HEADERS ON SKIP_UNITY_BUILD_INCLUSION ON)
  if(NOT MSVC)
    # Each operation on lanes makes a temporary. Unoptimised, a kernel spends its time on copying them, and
    # GCC's AddressSanitizer takes a minute for each file to track their lifetimes.
    set_property(SOURCE ${folder}/simd128.cpp ${folder}/avx2.cpp TARGET_DIRECTORY ${target} APPEND PROPERTY
      COMPILE_OPTIONS $<$<OR:$<CONFIG:Debug>,$<CONFIG:>>:-O1> $<$<CXX_COMPILER_ID:GNU>:-fno-sanitize-address-use-after-scope>)
  endif()

  twixt_check_x86()
  if(TWIXT_TARGETS_X86)
    set(flags -mavx2)
    if(MSVC)
      set(flags /arch:AVX2)
    elseif(WIN32 AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
      # GCC keeps AVX registers on a stack that it aligns to only 16 bytes on Windows (its bug 54412).
      include(CheckCXXCompilerFlag)
      check_cxx_compiler_flag(-Wa,-muse-unaligned-vector-move TWIXT_HAS_UNALIGNED_MOVES)
      if(NOT TWIXT_HAS_UNALIGNED_MOVES)
        return()
      endif()
      list(APPEND flags -Wa,-muse-unaligned-vector-move)
    endif()
    target_compile_definitions(${target} PRIVATE TWIXT_X86_KERNELS)
    set_property(SOURCE ${folder}/avx2.cpp TARGET_DIRECTORY ${target} APPEND PROPERTY COMPILE_OPTIONS ${flags})
  elseif(EMSCRIPTEN AND TWIXT_WASM_SIMD)
    target_compile_definitions(${target} PRIVATE TWIXT_WASM_KERNELS)
    set_property(SOURCE ${folder}/simd128.cpp TARGET_DIRECTORY ${target} APPEND PROPERTY COMPILE_OPTIONS -msimd128)
  endif()
endfunction()

# Compiles a target's files ten at a time, as they spend most of their time in the same headers.
# Not with Clang, whose build tells clang-tidy how to read each file.
function(twixt_build_together target)
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 10)
    # GCC takes a file that is included for a header, in which local types would be a fault.
    target_compile_options(${target} PRIVATE -Wno-subobject-linkage)
  endif()
endfunction()

# For the libraries that users link, whether static or shared.
function(twixt_library target)
  set_target_properties(${target} PROPERTIES
    VERSION ${PROJECT_VERSION}
    # Inline code knows the layout of private members, so a minor release may change the ABI.
    SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
    WINDOWS_EXPORT_ALL_SYMBOLS ON)
  # A game's code often lives in a shared library, which the static Twixt must be able to join.
  if(NOT DEFINED CMAKE_POSITION_INDEPENDENT_CODE AND NOT EMSCRIPTEN)
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  endif()
  # Without this GCC inlines no exported function in position-independent code.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
endfunction()

# Lets installed programs find a shared Twixt wherever the installation is moved.
function(twixt_relative_rpath)
  if(BUILD_SHARED_LIBS AND NOT DEFINED CMAKE_INSTALL_RPATH)
    file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
    if(APPLE)
      set(origin @loader_path)
    else()
      set(origin $ORIGIN)
    endif()
    set(CMAKE_INSTALL_RPATH ${origin} ${origin}/${bin_to_lib} PARENT_SCOPE)
  endif()
endfunction()
