# share/atomsmith/ mirrors the checkout, so that generate.cmake finds the generator in the same way in both.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(data_dir "${CMAKE_INSTALL_DATADIR}/atomsmith")

install(DIRECTORY generated/include/ DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(DIRECTORY generator spec templates DESTINATION "${data_dir}" PATTERN __pycache__ EXCLUDE)
install(FILES LICENSE DESTINATION "${data_dir}")

install(TARGETS atomsmith EXPORT atomsmith-targets INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(EXPORT atomsmith-targets NAMESPACE atomsmith:: DESTINATION "${data_dir}/cmake")

write_basic_package_version_file(atomsmith-config-version.cmake COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)
install(
  FILES cmake/atomsmith-config.cmake "${PROJECT_BINARY_DIR}/atomsmith-config-version.cmake"
        cmake/generate.cmake cmake/testing.cmake
  DESTINATION "${data_dir}/cmake")
