# Answers find_package with static libraries, so that `spoke` needs only the C library, OpenSSL and
# libcurl. Debian ships some as shared libraries alone; setup.sh unpacks their sources here.

set(sources ${PROJECT_SOURCE_DIR}/build/sources)

# provide(PACKAGE TARGET [DEFINES ...] [INCLUDES ...] [LINKS ...] [SOURCES ...])
function(provide package target)
  cmake_parse_arguments(ARG "" "" "DEFINES;INCLUDES;LINKS;SOURCES" ${ARGN})
  string(TOLOWER ${package} package)
  file(WRITE ${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/${package}-config.cmake "")
  file(WRITE ${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/${package}-config-version.cmake
    "set(PACKAGE_VERSION_COMPATIBLE TRUE)")
  if(ARG_SOURCES)
    add_library(${package}_library STATIC ${ARG_SOURCES})
    target_compile_definitions(${package}_library PRIVATE ${ARG_DEFINES})
    target_compile_features(${package}_library PRIVATE cxx_std_20)
    target_include_directories(${package}_library PRIVATE ${ARG_INCLUDES})
    list(APPEND ARG_LINKS ${package}_library)
  endif()
  add_library(${target} INTERFACE IMPORTED)
  target_compile_definitions(${target} INTERFACE ${ARG_DEFINES})
  target_include_directories(${target} INTERFACE ${ARG_INCLUDES})
  target_link_libraries(${target} INTERFACE ${ARG_LINKS})
endfunction()

file(CONFIGURE OUTPUT toml.cpp CONTENT "#define TOML_IMPLEMENTATION\n#include <toml++/toml.h>\n")

provide(fmt fmt::fmt SOURCES ${sources}/libfmt-dev/src/format.cc)
provide(md4c md4c::md4c INCLUDES ${sources}/libmd4c-dev/src SOURCES ${sources}/libmd4c-dev/src/md4c.c)
provide(spdlog spdlog::spdlog DEFINES SPDLOG_FMT_EXTERNAL LINKS fmt::fmt)
provide(tomlplusplus tomlplusplus::tomlplusplus DEFINES TOML_HEADER_ONLY=0
  SOURCES ${PROJECT_BINARY_DIR}/toml.cpp)

if(NOT CMAKE_CROSSCOMPILING)
  find_library(STATIC_QRCODEGEN NAMES libqrcodegencpp.a qrcodegencpp REQUIRED)
  find_library(STATIC_SQLITE NAMES libsqlite3.a sqlite3 REQUIRED)
  find_library(STATIC_YAML NAMES libyaml-cpp.a yaml-cpp REQUIRED)
  set(QRCODEGEN_LIBRARY ${STATIC_QRCODEGEN})
  provide(SQLite3 SQLite3::SQLite3 LINKS ${STATIC_SQLITE})
  provide(yaml-cpp yaml-cpp LINKS ${STATIC_YAML})
endif()

if(LINUX)
  add_library(arc4random STATIC ${CMAKE_CURRENT_LIST_DIR}/arc4random.cpp)
  add_link_options(-static-libgcc -static-libstdc++
    LINKER:--wrap=arc4random,--undefined=__wrap_arc4random)
  link_libraries(arc4random)
endif()
