# `cmake --install` and the Debian package.

set(desktop ${PROJECT_SOURCE_DIR}/data/desktop)
set(made ${PROJECT_BINARY_DIR}/app/manual)
set(share ${CMAKE_INSTALL_DATADIR})

# A CMake list is already spelt as these files want it.
set(mime_types
  image/x-3ds model/3mf model/gltf+json model/gltf-binary model/obj model/stl
  model/iges model/step model/step+zip model/vrml model/vnd.collada+xml
  model/x-fbx model/x-off model/x-ply model/x-tri)
file(READ ${PROJECT_SOURCE_DIR}/LICENSE licence)
foreach(name twinray.desktop twinray.thumbnailer copyright)
  configure_file(${desktop}/${name}.in ${made}/${name} @ONLY)
endforeach()

add_executable(write_manual app/cli/write_manual.cpp)
target_link_libraries(write_manual PRIVATE twinray_cli)
set_target_properties(write_manual PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${made})
add_custom_command(
  OUTPUT ${made}/twinray.1.gz ${made}/twinray.bash ${made}/options.md
  COMMAND write_manual
  COMMAND gzip -9nf twinray.1
  DEPENDS write_manual
  WORKING_DIRECTORY ${made}
  COMMENT "Writing the man page and shell completion")
add_custom_target(twinray_manual DEPENDS ${made}/twinray.1.gz)
add_dependencies(twinray twinray_manual)

install(TARGETS twinray twinray-import)
install(FILES ${made}/twinray.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${made}/twinray.bash DESTINATION ${share}/bash-completion/completions RENAME twinray)
install(FILES ${made}/twinray.desktop DESTINATION ${share}/applications)
install(FILES ${made}/twinray.thumbnailer DESTINATION ${share}/thumbnailers)
install(FILES ${desktop}/twinray.xml DESTINATION ${share}/mime/packages)
install(FILES ${desktop}/twinray.svg DESTINATION ${share}/icons/hicolor/scalable/apps)
install(FILES ${made}/copyright ${PROJECT_SOURCE_DIR}/CHANGELOG.md TYPE DOC)
install(FILES ${PROJECT_SOURCE_DIR}/README.md TYPE DOC)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs TYPE DOC)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Twinray project")
set(CPACK_PACKAGE_DESCRIPTION
  "Opens OBJ, PLY, STL, glTF, FBX, STEP and other models and ray-traces them on the
CPU or with CUDA. It also writes pictures and videos, and times both engines.")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
  OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS shared-mime-info)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS ffmpeg)
include(CPack)
