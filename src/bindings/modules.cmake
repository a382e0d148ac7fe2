# The package's WASM modules.

add_compile_options(-flto -msimd128 -fno-exceptions -fno-rtti -fno-threadsafe-statics
                    -fno-c++-static-destructors -Wno-version-check)
add_compile_definitions(NDEBUG EMSCRIPTEN_HAS_UNBOUND_TYPE_NAMES=0)
add_link_options(-flto -Wno-version-check)

function(find_files result)
  list(TRANSFORM ARGN REPLACE "(.+)" "src/\\1.cpp")
  file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
  set(${result} ${sources} PARENT_SCOPE)
endfunction()

# A precompiled header serves one level of optimisation. The first target at each level makes it.
function(compile_at level target)
  target_compile_options(${target} PRIVATE ${level})
  compile_by_folder(${target})
  get_property(first GLOBAL PROPERTY first_target${level})
  if(first)
    target_precompile_headers(${target} REUSE_FROM ${first})
  else()
    target_precompile_headers(${target} PRIVATE src/base/precompiled.h)
    set_property(GLOBAL PROPERTY first_target${level} ${target})
  endif()
endfunction()

function(add_code name kind level)
  add_library(${name} ${kind} ${ARGN})
  compile_at(${level} ${name})
endfunction()

# Users download what they import, so all but the hot paths are compiled for size.
find_files(kernel_sources cast/* testing/* quant/blocks/formats quant/blocks/formulas quant/blocks/search
  quant/scales/arithmetic quant/scales/choice)
# It only chooses among the kernels.
list(FILTER kernel_sources EXCLUDE REGEX cast/converter)
# The checker runs on every keystroke, so what every line passes through is hot.
find_files(hot_checker_sources check/values/value check/values/object check/values/heap
  check/values/tensor check/values/numbers check/rules/call check/rules/binder
  check/report/repeats check/interpreter/expressions check/libraries/tensorflow/convert)
# These are hot in the checker alone, so they are compiled both ways.
find_files(common_sources base/text shape/shape ops/sizes/size python/* bindings/json)
list(REMOVE_ITEM core_sources ${kernel_sources} ${common_sources})
list(REMOVE_ITEM checker_sources ${hot_checker_sources})
set(unvectorized -fno-vectorize -fno-slp-vectorize)

# Nothing refers to a library's registration, so an archive would drop it.
add_code(checker OBJECT -Oz ${checker_sources})
add_code(hot_checker STATIC -O2 ${hot_checker_sources} ${common_sources})
add_code(core STATIC -Oz ${core_sources})
add_code(common STATIC -Oz ${common_sources})
add_code(kernels STATIC -O2 ${kernel_sources})
target_compile_options(kernels PRIVATE ${unvectorized})
set_source_files_properties(src/bindings/broadcast.cpp src/bindings/plan.cpp src/bindings/cast.cpp
  src/bindings/sums.cpp PROPERTIES COMPILE_OPTIONS "-O2;${unvectorized}" SKIP_PRECOMPILE_HEADERS ON)
# It declares some of embind's functions in its own way.
set_source_files_properties(src/bindings/unlinked.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

find_files(runtime_sources bindings/scratch bindings/unlinked)
add_library(runtime OBJECT ${runtime_sources})
compile_at(-Oz runtime)

add_library(small_core INTERFACE)
target_link_libraries(small_core INTERFACE core common kernels)
target_link_options(small_core INTERFACE -Oz -sMALLOC=emmalloc)

add_library(check_core INTERFACE)
target_link_libraries(check_core INTERFACE hot_checker core)
# The interpreter recurses as deeply as the program that it runs.
target_link_options(check_core INTERFACE -sSTACK_SIZE=3MB)
option(DRAFT "Link the checker in a third of the time, without optimising across its folders" OFF)
if(DRAFT)
  target_link_options(check_core INTERFACE -O1 LINKER:--lto-O0,--lto-CGO1,--lto-partitions=2)
else()
  # A second round of Binaryen saves 3 kB.
  target_link_options(check_core INTERFACE -O2 -sBINARYEN_EXTRA_PASSES=-Os)
endif()

# The package takes a module's binary and its types. web/wasm/embind.ts stands in for its JavaScript.
function(add_wasm_module name level core)
  list(TRANSFORM ARGN PREPEND bindings/)
  find_files(sources ${ARGN})
  add_executable(${name} ${sources})
  compile_at(${level} ${name})
  target_link_libraries(${name} PRIVATE runtime ${core} embind)
  target_link_options(${name} PRIVATE
    -fno-rtti -fno-exceptions --no-entry
    -sFILESYSTEM=0 -sALLOW_MEMORY_GROWTH -sINITIAL_HEAP=1MB -sSTACK_SIZE=1MB
    -lexports.js # Keeps the names of imports and exports.
    -sEXPORTED_RUNTIME_METHODS=HEAPU8 --emit-tsd=${name}.d.ts)
endfunction()

# The checker takes longest to link, so it starts first.
add_wasm_module(check -O2 check_core check findings host)
target_link_libraries(check PRIVATE checker)
set(host_import ${CMAKE_SOURCE_DIR}/src/bindings/host.js)
target_link_options(check PRIVATE --js-library=${host_import})
set_target_properties(check PROPERTIES LINK_DEPENDS ${host_import})
add_wasm_module(shapes -Oz small_core shape_codes shape broadcast)
add_wasm_module(plans -Oz small_core shape_codes plan explain_broadcast)
add_wasm_module(dtypes -Oz small_core dtype dialects)
add_wasm_module(ops -Os small_core shape_codes ops small_blocks)
add_wasm_module(values -Oz small_core staging cast)
add_wasm_module(sums -Oz small_core staging sums)
add_wasm_module(quant -Oz small_core shape_codes staging blocks scales arena)
add_wasm_module(testing -Oz small_core staging testing)
add_wasm_module(notation -Oz small_core shape_codes notation)
add_wasm_module(graph -Oz small_core fulltype signature)
add_wasm_module(explain -Oz small_core explain)

# A program that Node runs.
function(add_wasm_program name)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE small_core)
  target_link_options(${name} PRIVATE -sENVIRONMENT=node -sEXIT_RUNTIME)
  set_target_properties(${name} PROPERTIES SUFFIX .cjs)
endfunction()

add_wasm_program(describe ${CMAKE_SOURCE_DIR}/src/bindings/describe.cpp)
compile_at(-Oz describe)
add_wasm_program(exhaustive EXCLUDE_FROM_ALL tests/exhaustive/float32.cpp)
target_compile_options(exhaustive PRIVATE -O2)
