find_package(assimp REQUIRED)

add_library(import_test_shapes STATIC shapes.cpp)
target_link_libraries(import_test_shapes PUBLIC twinray_import)

add_executable(load_benchmark load_benchmark.cpp)
target_link_libraries(load_benchmark PRIVATE import_test_shapes assimp::assimp)
