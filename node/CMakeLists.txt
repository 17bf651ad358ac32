add_subdirectory(process)
add_subdirectory(providers)
add_subdirectory(share)
