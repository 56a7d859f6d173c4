find_package(glm REQUIRED)

twixt_add_test(values
  SOURCES decimal_test.cpp ease_test.cpp ease_text_test.cpp holders_test.cpp mix_test.cpp properties_test.cpp
          time_test.cpp ../support/allocations.cpp
  LIBRARIES glm::glm)
target_include_directories(test-values PRIVATE ${PROJECT_SOURCE_DIR}/src)

# Few machines have a locale with a decimal comma installed, so one is compiled for the test.
find_program(TWIXT_LOCALEDEF localedef)
if(TWIXT_LOCALEDEF AND EXISTS /usr/share/i18n/locales/de_DE)
  set(locale ${CMAKE_CURRENT_BINARY_DIR}/decimal_comma)
  add_custom_command(OUTPUT ${locale}/LC_NUMERIC COMMAND ${TWIXT_LOCALEDEF} -i de_DE -f ISO-8859-1 ${locale})
  target_sources(test-values PRIVATE ${locale}/LC_NUMERIC)
  set_property(TEST values APPEND PROPERTY ENVIRONMENT LOCPATH=${CMAKE_CURRENT_BINARY_DIR})
endif()

# The messages differ between compilers, so they are checked with each one that is at hand.
find_program(TWIXT_GCC NAMES g++)
find_program(TWIXT_CLANG NAMES clang++-19 clang++)
foreach(compiler GCC CLANG)
  if(TWIXT_${compiler})
    foreach(file short_types misuse)
      string(TOLOWER compile-errors-${file}-${compiler} name)
      add_test(NAME ${name}
        COMMAND ${CMAKE_COMMAND} -DCOMPILER=${TWIXT_${compiler}} -DINCLUDE=${PROJECT_SOURCE_DIR}/include
                -DSOURCE=${CMAKE_CURRENT_SOURCE_DIR}/compile_errors/${file}.cpp
                -P ${CMAKE_CURRENT_SOURCE_DIR}/expect_one_error.cmake)
    endforeach()
  endif()
endforeach()
