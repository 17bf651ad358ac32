cmake_minimum_required(VERSION 3.25)
project(spoke VERSION 1.1.0 LANGUAGES C CXX)

option(SPOKE_TESTS "Build the tests" OFF)
option(SPOKE_BENCH "Offer the target spoke-bench, as SPOKE_TESTS also does" OFF)
option(SPOKE_FUZZ "Offer the libFuzzer targets, for scripts/fuzz.sh" OFF)
option(SPOKE_WERROR "Treat warnings as errors" OFF)
option(SPOKE_UNITY "Compile several source files at a time: see scripts/unity.cmake" OFF)
set(SPOKE_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")
set(SPOKE_OPTIMISED_BIN "" CACHE PATH "Optimised programs for the tests: see docs/contributing.md")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
if(NOT SPOKE_OPTIMISED_BIN)
  set(SPOKE_OPTIMISED_BIN ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
endif()

# A source file whose name ends in a system's is built only there.
if(WIN32)
  if(NOT MINGW OR (CMAKE_CXX_COMPILER_VERSION VERSION_LESS 12.3 AND NOT TARGET utf8_paths))
    message(FATAL_ERROR "On Windows, Spoke needs MinGW-w64 with GCC 12.3 or later.")
  endif()
  set(other_systems posix|linux|macos)
  add_library(manifest OBJECT shared/os/windows.rc)
  add_compile_definitions(_WIN32_WINNT=0x0A00 NOGDI NOMINMAX WIN32_LEAN_AND_MEAN)
  add_compile_options(-Wa,-mbig-obj)
  add_link_options(-static)
elseif(APPLE)
  set(other_systems windows|linux)
else()
  set(other_systems windows|macos)
endif()

find_program(CCACHE ccache)
if(CCACHE)
  # Without these, ccache passes over whatever uses a precompiled header.
  set(CMAKE_CXX_COMPILER_LAUNCHER
      ${CMAKE_COMMAND} -E env CCACHE_SLOPPINESS=pch_defines,time_macros ${CCACHE})
  add_compile_options("$<$<CXX_COMPILER_ID:GNU>:-fpch-preprocess>"
                      "$<$<CXX_COMPILER_ID:Clang,AppleClang>:SHELL:-Xclang -fno-pch-timestamp>")
endif()

# Designated initialisers leave out the fields that keep their defaults.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers)
if(SPOKE_WERROR)
  add_compile_options(-Werror)
endif()
if(SPOKE_SANITIZE)
  add_compile_options(-fsanitize=${SPOKE_SANITIZE} -fno-sanitize-recover=all)
  # Sanitizers add a million addresses, which a position-independent program adjusts at each start.
  add_link_options(-fsanitize=${SPOKE_SANITIZE} $<$<PLATFORM_ID:Linux>:-no-pie>)
endif()
include_directories(${PROJECT_SOURCE_DIR})

option(Boost_USE_STATIC_LIBS "Link Boost.URL statically" ON)
find_package(Boost 1.81 CONFIG REQUIRED COMPONENTS url)
find_package(CLI11 CONFIG REQUIRED)
find_package(CURL REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(md4c CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(OpenSSL 3 REQUIRED)
if(NOT WIN32)
  find_package(PostgreSQL 14 REQUIRED)
endif()
find_package(spdlog CONFIG REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(Threads REQUIRED)
find_package(tl-expected CONFIG REQUIRED)
find_package(utf8cpp CONFIG REQUIRED)
find_package(yaml-cpp CONFIG REQUIRED)
if(NOT TARGET SQLite3::SQLite3)
  add_library(SQLite3::SQLite3 ALIAS SQLite::SQLite3)  # Its name in an older CMake.
endif()
# Newer releases of these two put their targets in a namespace.
foreach(name utf8cpp yaml-cpp)
  if(NOT TARGET ${name})
    add_library(${name} ALIAS ${name}::${name})
  endif()
endforeach()

if(SPOKE_TESTS OR SPOKE_BENCH)
  find_package(GTest CONFIG REQUIRED)
endif()
if(SPOKE_TESTS)
  include(GoogleTest)
  enable_testing()
endif()

include(scripts/unity.cmake)

# spoke_precompile(NAME [HEADER...]) makes a header that other targets reuse.
function(spoke_precompile name)
  file(CONFIGURE OUTPUT ${name}.cpp CONTENT "")
  add_library(${name} OBJECT ${PROJECT_BINARY_DIR}/${name}.cpp)
  target_link_libraries(${name} PRIVATE Boost::headers fmt::fmt nlohmann_json::nlohmann_json
                                        tl::expected)
  target_precompile_headers(${name} PRIVATE shared/precompiled.hpp ${ARGN})
  if(NOT fmt_VERSION OR fmt_VERSION VERSION_GREATER_EQUAL 11)
    target_precompile_headers(${name} PRIVATE <fmt/ranges.h>)  # fmt::join has moved there.
  endif()
endfunction()

spoke_precompile(common_headers)
if(SPOKE_TESTS)
  spoke_precompile(test_headers <gmock/gmock.h>)
  target_link_libraries(test_headers PRIVATE GTest::gmock)
endif()

# spoke_library(NAME [SOURCES ...] [USES ...]) makes one layer, spoke_NAME. Without SOURCES, it is
# every source file of the current folder that is not a test.
function(spoke_library name)
  cmake_parse_arguments(ARG "" "" "SOURCES;USES" ${ARGN})
  if(NOT ARG_SOURCES)
    file(GLOB ARG_SOURCES CONFIGURE_DEPENDS *.cpp)
    list(FILTER ARG_SOURCES EXCLUDE REGEX "_(test|fuzz)\\.cpp$")
  endif()
  list(FILTER ARG_SOURCES EXCLUDE REGEX "_(${other_systems})\\.cpp$")
  add_library(spoke_${name} STATIC ${ARG_SOURCES})
  target_link_libraries(spoke_${name} PUBLIC ${ARG_USES})
  target_precompile_headers(spoke_${name} REUSE_FROM common_headers)
  spoke_group_sources(spoke_${name})
endfunction()

# spoke_test(NAME SOURCES ... [USES ...] [RUNS programs...] [LABEL label] [ON_POSTGRES filter])
# makes NAME_test. The tests that match the filter run a second time, with their hubs on PostgreSQL.
function(spoke_test name)
  if(NOT SPOKE_TESTS)
    return()
  endif()
  cmake_parse_arguments(ARG "" "LABEL;ON_POSTGRES" "SOURCES;USES;RUNS" ${ARGN})
  if(NOT ARG_LABEL)
    set(ARG_LABEL core)
  endif()
  set(optimised none)
  if(ARG_LABEL STREQUAL interop)
    set(optimised hub)
  endif()
  add_executable(${name}_test ${ARG_SOURCES})
  target_link_libraries(${name}_test PRIVATE ${ARG_USES} spoke_testing GTest::gmock_main)
  target_precompile_headers(${name}_test REUSE_FROM test_headers)
  spoke_group_sources(${name}_test)
  if(ARG_RUNS)
    add_dependencies(${name}_test ${ARG_RUNS})
  endif()
  gtest_discover_tests(${name}_test DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
                       PROPERTIES TIMEOUT 300 LABELS ${ARG_LABEL}
                                  ENVIRONMENT SPOKE_TEST_OPTIMISED=${optimised})
  if(ARG_ON_POSTGRES)
    gtest_discover_tests(${name}_test DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
                         TEST_PREFIX postgres. TEST_FILTER ${ARG_ON_POSTGRES}
                         PROPERTIES TIMEOUT 300 LABELS ${ARG_LABEL}
                                    ENVIRONMENT SPOKE_TEST_STORE=postgres
                                    ENVIRONMENT_MODIFICATION SPOKE_TEST_OPTIMISED=set:all)
  endif()
endfunction()

# spoke_fuzzer(PATH [SOURCES ...] USES ...) makes a libFuzzer target of PATH_fuzz.cpp. SOURCES are the
# code under test, where its whole library would mean building most of a program. A build with
# tests compiles the target's own file, so that it keeps up with that code.
function(spoke_fuzzer path)
  cmake_parse_arguments(ARG "" "" "SOURCES;USES" ${ARGN})
  cmake_path(GET path FILENAME name)
  if(SPOKE_FUZZ)
    add_executable(${name}_fuzz ${path}_fuzz.cpp ${ARG_SOURCES})
    target_link_options(${name}_fuzz PRIVATE -fsanitize=fuzzer)
  elseif(SPOKE_TESTS)
    add_library(${name}_fuzz OBJECT ${path}_fuzz.cpp)
  else()
    return()
  endif()
  target_link_libraries(${name}_fuzz PRIVATE ${ARG_USES})
  target_precompile_headers(${name}_fuzz REUSE_FROM common_headers)
endfunction()

add_subdirectory(shared)
add_subdirectory(hub)
add_subdirectory(node)
add_subdirectory(deploy)
add_subdirectory(scripts/checks)

# The tests start thousands of programs, and at -O0 with sanitizers each is slow to declare its
# flags and to parse JSON. The precompiled header works only at the level that it was made with.
if(SPOKE_SANITIZE AND SPOKE_TESTS)
  foreach(library spoke_base spoke_config)
    target_compile_options(${library} PRIVATE -O1)
    set_target_properties(${library} PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
  endforeach()
endif()

if(WIN32)
  target_link_libraries(spoke_os PUBLIC crypt32 iphlpapi mswsock bcrypt ws2_32)
  target_link_libraries(spoke PRIVATE manifest)
  target_link_libraries(spoke-hub PRIVATE manifest)
endif()
