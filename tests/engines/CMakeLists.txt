twinray_add_tests(engine_tests
  SOURCES agreement_test.cpp bsdf_test.cpp light_test.cpp material_test.cpp build_test.cpp classic_test.cpp
    files_test.cpp film_test.cpp filter_test.cpp host_test.cpp inspection_test.cpp inspector_test.cpp
    mlaa_test.cpp
    pose_test.cpp scale_test.cpp section_test.cpp studio_test.cpp traversal_test.cpp watchdog_test.cpp
  LIBRARIES twinray_test_support PkgConfig::stb)
target_compile_definitions(engine_tests
  PRIVATE TWINRAY_IMPORT_SAMPLES="${PROJECT_SOURCE_DIR}/tests/import/files")
add_dependencies(engine_tests twinray-import)
# GCC 12 takes the shared pointers of a request that is written in braces to be unset.
target_compile_options(engine_tests PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)

# Sanitizers keep functions out of line, and their builds are not handed out.
if(NOT TWINRAY_SANITIZE)
  foreach(isa avx2 avx512)
    add_test(NAME SharedSymbols.${isa} COMMAND_EXPAND_LISTS
      COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/shared_symbols.sh ${isa} $<TARGET_OBJECTS:twinray_${isa}>)
  endforeach()
endif()
