# cmake -DCOMPILER=... -DINCLUDE=... -DSOURCE=... -P expect_one_error.cmake
#
# Compiles SOURCE once for each of its lines "#if CASE_name  // words". Each must give exactly one
# error, which is Twixt's own and has those words in it, in a report that fits on a screen.
# With "// warning: words" it must compile, and give exactly one warning, with those words.
set(most_lines 25)

function(compile output status)
  execute_process(
    COMMAND ${CMAKE_COMMAND} -E env LC_ALL=C ${COMPILER} -std=c++20 -fsyntax-only -I${INCLUDE} ${ARGN} ${SOURCE}
    RESULT_VARIABLE result ERROR_VARIABLE report)
  set(${output} "${report}" PARENT_SCOPE)
  set(${status} ${result} PARENT_SCOPE)
endfunction()

compile(report status)
file(STRINGS ${SOURCE} cases REGEX "^#(el)?if CASE_")
if(NOT status EQUAL 0 OR report OR NOT cases)
  message(FATAL_ERROR "${SOURCE} must have cases, and compile cleanly with none chosen:\n${report}")
endif()

foreach(case IN LISTS cases)
  string(REGEX MATCH "(CASE_[a-z_]+) +// (.+)" matched "${case}")
  set(name ${CMAKE_MATCH_1})
  set(words "${CMAKE_MATCH_2}")
  set(kind error)
  set(pattern "twixt: [^\n]*${words}")
  if(words MATCHES "^warning: (.+)")
    set(kind warning)
    set(pattern "${CMAKE_MATCH_1}")
  endif()
  compile(report status -D${name})
  string(REGEX MATCHALL " (error|${kind}): " messages "${report}")
  string(REGEX MATCHALL "\n" lines "${report}")
  list(LENGTH messages count)
  list(LENGTH lines line_count)
  if(NOT count EQUAL 1 OR line_count GREATER most_lines OR NOT report MATCHES " ${kind}: [^\n]*${pattern}")
    message(SEND_ERROR "${name} gave ${count} messages in ${line_count} lines; expected \"${words}\":\n${report}")
  endif()
endforeach()
