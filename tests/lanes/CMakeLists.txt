add_executable(test-lanes main.cpp)
twixt_add_kernels(test-lanes ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(test-lanes PRIVATE ${twixt_SOURCE_DIR}/src)
target_link_libraries(test-lanes PRIVATE twixt::twixt)
twixt_warnings(test-lanes)
twixt_exact_floats(test-lanes)
add_test(NAME lanes COMMAND test-lanes)

if(TWIXT_TARGETS_X86 AND CMAKE_SYSTEM_NAME STREQUAL Linux AND CMAKE_SIZEOF_VOID_P EQUAL 8)
  add_test(NAME lanes-avx2-shares-no-code
           COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} "-DOBJECTS=$<FILTER:$<TARGET_OBJECTS:twixt>,INCLUDE,avx2>"
                   -P ${CMAKE_CURRENT_SOURCE_DIR}/shares_no_code.cmake)
endif()
