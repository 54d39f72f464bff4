find_package(GTest REQUIRED)
include(GoogleTest)

# One test program for each area, so that a change rebuilds little.
function(twinray_add_tests name)
  cmake_parse_arguments(ARG "" "" "SOURCES;LIBRARIES" ${ARGN})
  add_executable(${name} ${ARG_SOURCES})
  target_link_libraries(${name} PRIVATE ${ARG_LIBRARIES} GTest::gmock GTest::gtest_main)
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT 600
    ENVIRONMENT LSAN_OPTIONS=print_suppressions=0:suppressions=${PROJECT_SOURCE_DIR}/tests/known-leaks.txt)
endfunction()

add_subdirectory(support)
add_subdirectory(builtin)
add_subdirectory(commands)
add_subdirectory(engines)
add_subdirectory(import)
add_subdirectory(peer)
add_subdirectory(viewer)
