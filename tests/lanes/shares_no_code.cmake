# Fails if one of OBJECTS offers the linker a function. Were it an inline one, the linker might hand this copy,
# which is built for AVX2, to code that runs on any CPU.
if(NOT OBJECTS)
  message(FATAL_ERROR "There are no objects to check")
endif()
execute_process(COMMAND ${NM} --defined-only --extern-only --demangle ${OBJECTS}
                OUTPUT_VARIABLE symbols COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "\n[0-9a-f]+ [TW] [^\n]*" functions "\n${symbols}")
list(FILTER functions EXCLUDE REGEX "__clang_call_terminate")
if(functions)
  message(FATAL_ERROR "A file that is built for AVX2 defines:${functions}")
endif()
