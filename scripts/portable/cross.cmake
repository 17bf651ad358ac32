# Answers each find_package of a cross-build with what cross.sh has put in libraries/.

set(libraries ${PROJECT_BINARY_DIR}/libraries)
if(WIN32)
  set(prefix ${libraries}/conda/Library)
  set(ending .lib)
  set(sqlite ${prefix}/lib/sqlite3.lib)
elseif(APPLE)
  set(prefix ${libraries}/conda)
  set(ending .dylib)
  set(sqlite ${prefix}/lib/libsqlite3.dylib)
else()
  set(prefix ${libraries}/root/usr)
  set(triplet aarch64-linux-gnu)
  set(ending .so)
  set(sqlite ${prefix}/lib/${triplet}/libsqlite3.a)
  include_directories(SYSTEM ${prefix}/include/${triplet} ${prefix}/include/postgresql)
  add_link_options(LINKER:-rpath-link,${prefix}/lib/${triplet}:${libraries}/root/lib/${triplet})
  set(CMAKE_SKIP_RPATH ON)
endif()
set(lib ${prefix}/lib/${triplet})
include_directories(SYSTEM ${libraries}/include ${prefix}/include)

include(${CMAKE_CURRENT_LIST_DIR}/static.cmake)

file(CONFIGURE OUTPUT boost_url.cpp CONTENT "#include <boost/url/src.hpp>\n")
file(GLOB yaml_sources ${sources}/libyaml-cpp-dev/src/*.cpp)

provide(Boost Boost::headers)
provide(Boost Boost::url SOURCES ${PROJECT_BINARY_DIR}/boost_url.cpp)
provide(CLI11 CLI11::CLI11)
provide(CURL CURL::libcurl LINKS ${lib}/libcurl${ending})
provide(nlohmann_json nlohmann_json::nlohmann_json)
provide(OpenSSL OpenSSL::Crypto LINKS ${lib}/libcrypto${ending})
provide(OpenSSL OpenSSL::SSL LINKS ${lib}/libssl${ending} OpenSSL::Crypto)
provide(SQLite3 SQLite3::SQLite3 LINKS ${sqlite})
provide(tl-expected tl::expected)
provide(utf8cpp utf8cpp)
provide(yaml-cpp yaml-cpp DEFINES YAML_CPP_STATIC_DEFINE
  INCLUDES ${sources}/libyaml-cpp-dev/include SOURCES ${yaml_sources})

if(APPLE)
  # There is no libpq to link with here, so the hub leaves its functions for the loader to find.
  provide(PostgreSQL PostgreSQL::PostgreSQL INCLUDES /usr/include/postgresql
    LINKS -Wl,-undefined,dynamic_lookup)
elseif(LINUX)
  provide(PostgreSQL PostgreSQL::PostgreSQL LINKS ${lib}/libpq.so)
endif()

set(QRCODEGEN_INCLUDE ${sources}/libqrcodegencpp-dev/cpp)
set(QRCODEGEN_LIBRARY qrcodegen_library)
add_library(qrcodegen_library STATIC ${QRCODEGEN_INCLUDE}/qrcodegen.cpp)

set(CCTZ_INCLUDE ${libraries}/include)
if(WIN32)
  # Abseil has the same library, under other names.
  set(abseil ${sources}/libabsl-dev)
  file(GLOB cctz_sources ${abseil}/absl/time/internal/cctz/src/*.cc)
  list(FILTER cctz_sources EXCLUDE REGEX "(test|benchmark)\\.cc$")
  file(CONFIGURE OUTPUT cctz/cctz/time_zone.h CONTENT "#pragma once
#include \"absl/time/internal/cctz/include/cctz/time_zone.h\"
namespace cctz = absl::time_internal::cctz;\n")
  add_library(cctz_library STATIC ${cctz_sources})
  target_include_directories(cctz_library SYSTEM PUBLIC ${abseil})
  target_compile_features(cctz_library PRIVATE cxx_std_20)
  include_directories(BEFORE SYSTEM ${PROJECT_BINARY_DIR}/cctz)
  set(CCTZ_LIBRARY cctz_library)
elseif(APPLE)
  set(CCTZ_LIBRARY -Wl,-undefined,dynamic_lookup)  # As for libpq.
else()
  set(CCTZ_LIBRARY ${lib}/libcctz.so)
endif()

if(WIN32)
  set(do_in _ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_)
  add_library(utf8_paths STATIC ${PROJECT_SOURCE_DIR}/scripts/windows/utf8_paths.cpp)
  target_compile_definitions(utf8_paths PRIVATE DO_IN="${do_in}")
  add_link_options(LINKER:--wrap=${do_in},--undefined=__wrap_${do_in})
  link_libraries(utf8_paths)
endif()
