find_package(GTest REQUIRED)
include(GoogleTest)

option(GUIDED_FUZZING "Instrument the core, so that coverage can steer libFuzzer" OFF)

add_compile_options(-O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all)
add_compile_definitions(_GLIBCXX_ASSERTIONS)
add_link_options(-fsanitize=address,undefined)
if(GUIDED_FUZZING)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

# Nothing refers to a library's registration, so an archive would drop it.
add_library(core OBJECT ${checker_sources} ${core_sources})
compile_by_folder(core)
target_precompile_headers(core PRIVATE ../src/base/precompiled.h)

add_library(library_files OBJECT library_files.cpp)
target_compile_definitions(library_files PRIVATE LIBRARIES="${CMAKE_SOURCE_DIR}/src/check/libraries")

function(add_program name)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE library_files core)
  target_precompile_headers(${name} REUSE_FROM core)
endfunction()

file(GLOB test_sources CONFIGURE_DEPENDS core/*.cpp)
add_program(core_tests ${test_sources})
compile_by_folder(core_tests)
target_link_libraries(core_tests PRIVATE GTest::gtest_main)
gtest_discover_tests(core_tests DISCOVERY_MODE PRE_TEST)

foreach(parser notation full_type error program)
  add_program(fuzz_${parser} fuzz/${parser}.cpp)
  target_link_options(fuzz_${parser} PRIVATE -fsanitize=fuzzer)
endforeach()

add_program(statement_lines python/statement_lines.cpp)
