twinray_add_tests(builtin_tests SOURCES builtin_test.cpp game_test.cpp LIBRARIES twinray_builtin)
