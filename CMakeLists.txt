# Under Emscripten this builds the package's WASM modules; natively, the tests and fuzzers.
cmake_minimum_required(VERSION 3.24)
project(tensorspec CXX)

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers)

if(EMSCRIPTEN)
  add_compile_options(-Oz -flto -msimd128 -fno-exceptions -fno-rtti -fno-threadsafe-statics
                      -fno-c++-static-destructors -Wno-version-check)
  add_compile_definitions(NDEBUG EMSCRIPTEN_HAS_UNBOUND_TYPE_NAMES=0)
else()
  add_compile_options(-O1 -g1 -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
endif()

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS src/*.cpp)
list(FILTER core_sources EXCLUDE REGEX "/src/bindings/")
add_library(core STATIC ${core_sources})
target_include_directories(core PUBLIC src)

if(NOT EMSCRIPTEN)
  enable_testing()
  add_subdirectory(tests)
  return()
endif()

# Everything is compiled for size but the loops that touch each element.
set_source_files_properties(
  src/cast/widen.cpp src/cast/narrow.cpp src/cast/loops.cpp src/cast/packing.cpp
  src/cast/accumulate.cpp src/bindings/broadcast_hot.cpp
  PROPERTIES COMPILE_OPTIONS "-O2;-fno-vectorize;-fno-slp-vectorize")
set_source_files_properties(src/cast/scalar.cpp PROPERTIES COMPILE_OPTIONS -Os)

add_library(bindings STATIC src/bindings/json.cpp)
target_link_libraries(bindings PUBLIC core)

# A module that instantiates synchronously, from bytes that the bundle embeds, and needs no eval.
function(add_wasm_module name)
  list(TRANSFORM ARGN REPLACE "(.+)" "src/bindings/\\1.cpp")
  add_executable(${name} src/bindings/trap.cpp ${ARGN})
  target_link_libraries(${name} PRIVATE bindings embind)
  target_link_options(${name} PRIVATE
    -Oz -flto -fno-rtti -fno-exceptions --no-entry -Wno-version-check
    -sMODULARIZE -sEXPORT_ES6 -sWASM_ASYNC_COMPILATION=0 -sDYNAMIC_EXECUTION=0
    -sEMBIND_AOT -sFILESYSTEM=0 -sENVIRONMENT=web -sMALLOC=emmalloc -sALLOW_MEMORY_GROWTH
    -sINITIAL_HEAP=1MB -sSTACK_SIZE=1MB -sINCOMING_MODULE_JS_API=wasmBinary,locateFile
    -sEXPORTED_RUNTIME_METHODS=HEAPU8)
endfunction()

add_wasm_module(root scratch shape_arguments dtype shape broadcast broadcast_hot notation cast)
add_wasm_module(graph scratch fulltype signature)
add_wasm_module(check check)

add_executable(describe src/bindings/describe.cpp)
target_link_libraries(describe PRIVATE bindings)
target_link_options(describe PRIVATE -O1 -flto -Wno-version-check -sSINGLE_FILE -sENVIRONMENT=node)
set_target_properties(describe PROPERTIES SUFFIX .cjs)
