# What is installed beside the two programs, and the packages of it all.

install(FILES ../LICENSE ../README.md DESTINATION share/doc/spoke)
install(DIRECTORY ../docs DESTINATION share/doc/spoke)
install(FILES Caddyfile nginx.conf DESTINATION share/doc/spoke/examples)
if(LINUX)
  install(FILES spoke-hub.service DESTINATION lib/systemd/system)
endif()

# scripts/package.sh builds these, for the hub to hand out.
install(FILES ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/spoke-linux-arm64.gz
              ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/spoke-windows-x86_64.zip
        DESTINATION bin OPTIONAL)

# Each program prints its own completion scripts, so it has to run here.
if(UNIX AND NOT CMAKE_CROSSCOMPILING)
  foreach(program spoke spoke-hub)
    add_custom_command(OUTPUT ${program}.bash ${program}.zsh ${program}.fish
      COMMAND ${program} completion bash > ${program}.bash
      COMMAND ${program} completion zsh > ${program}.zsh
      COMMAND ${program} completion fish > ${program}.fish
      DEPENDS ${program})
    add_custom_target(${program}-completions ALL DEPENDS ${program}.bash)
    set(made ${CMAKE_CURRENT_BINARY_DIR}/${program})
    install(FILES ${made}.bash DESTINATION share/bash-completion/completions RENAME ${program})
    install(FILES ${made}.fish DESTINATION share/fish/vendor_completions.d)
    # zsh reads site-functions in /usr/local, but on Debian only this one in /usr.
    install(FILES ${made}.zsh DESTINATION share/zsh/site-functions RENAME _${program})
    install(FILES ${made}.zsh DESTINATION share/zsh/vendor-completions RENAME _${program})
  endforeach()
endif()

set(CPACK_GENERATOR TGZ)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Self-hosted relay for coding agents")
set(CPACK_PACKAGE_DESCRIPTION
    "Lets coding agents and people on different machines message and invoke each other.")
set(CPACK_PACKAGE_CONTACT "The Spoke project")
set(CPACK_SYSTEM_NAME ${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION net)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "bubblewrap, ca-certificates, git, passwd, socat, tzdata")
configure_file(postinst.sh postinst COPYONLY)
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${CMAKE_CURRENT_BINARY_DIR}/postinst)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
include(CPack)
