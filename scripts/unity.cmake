# With SPOKE_UNITY, which the scripts set, a target's sources are compiled several at a time.
# Most of a small file's cost is templates that its neighbours instantiate too, so this halves a
# build. CMake's own batches would fail wherever two files use one private name; these groups keep
# such files apart. If a group still fails, rename, or set SKIP_UNITY_BUILD_INCLUSION on a file.

set(unity_group_bytes 64000)

# The names that a file declares outside any class or function, where clang-format indents nothing.
function(spoke_declared_names text result)
  string(REGEX MATCHALL "\n[A-Za-z][^\n;(={]*[ *&][A-Za-z0-9_]+(\\(| ?{| =| :)" lines "${text}")
  list(FILTER lines EXCLUDE REGEX "^\n(using )?namespace ")
  list(TRANSFORM lines REPLACE "^\n(struct|class|enum class) ([A-Za-z0-9_]+).*" " \\2(")
  list(TRANSFORM lines REPLACE "^.*[ *&]([A-Za-z0-9_]+)[( {=:]+$" "\\1")
  set(${result} ${lines} PARENT_SCOPE)
endfunction()

# Puts each source in the first group that has room and declares none of its names.
function(spoke_group_sources target)
  if(NOT SPOKE_UNITY)
    return()
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  # g++ takes a source that is included for a header, where it warns of anonymous namespaces.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    file(READ ${source} text)
    # A file's macros, and those of a system's headers, would reach the files that follow.
    if(source MATCHES "_(posix|linux|macos|windows)\\.cpp$"
       OR text MATCHES "\n#define")
      continue()
    endif()
    spoke_declared_names("${text}" names)
    string(LENGTH "${text}" bytes)
    foreach(group RANGE 99)
      set(unshared ${names})
      list(REMOVE_ITEM unshared "" ${names_in_${group}})
      math(EXPR total "0${bytes_in_${group}} + ${bytes}")
      if("${unshared}" STREQUAL "${names}" AND (total LESS unity_group_bytes OR total EQUAL bytes))
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
        list(APPEND names_in_${group} ${names})
        set(bytes_in_${group} ${total})
        break()
      endif()
    endforeach()
  endforeach()
endfunction()
