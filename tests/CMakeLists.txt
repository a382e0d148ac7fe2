find_package(GTest REQUIRED)
include(GoogleTest)

file(GLOB test_sources CONFIGURE_DEPENDS core/*.cpp)
add_executable(core_tests ${test_sources})
target_link_libraries(core_tests PRIVATE core GTest::gtest_main)
gtest_discover_tests(core_tests DISCOVERY_MODE PRE_TEST)

foreach(parser notation full_type error program)
  add_executable(fuzz_${parser} fuzz/${parser}.cpp)
  target_link_libraries(fuzz_${parser} PRIVATE core)
  target_link_options(fuzz_${parser} PRIVATE -fsanitize=fuzzer)
endforeach()

add_executable(statement_lines python/statement_lines.cpp)
target_link_libraries(statement_lines PRIVATE core)
