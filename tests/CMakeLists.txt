find_package(GTest REQUIRED)
include(GoogleTest)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(backlot_tests ${sources})
target_include_directories(backlot_tests PRIVATE .)
target_link_libraries(backlot_tests PRIVATE backlot_app GTest::gmock_main PkgConfig::bullet PkgConfig::draco TBB::tbb)
set_source_files_properties(render/renderer_test.cpp PROPERTIES COMPILE_DEFINITIONS BACKLOT_TESTS="${CMAKE_CURRENT_SOURCE_DIR}")
# Tests spend their time in the libraries, so their own code is compiled the quickest way.
target_compile_options(backlot_tests PRIVATE -O0)
gtest_discover_tests(backlot_tests DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 600)
# Studio's page in a browser, and both servers as their clients see them. `./dev test` installs and builds what they need.
file(GLOB specs CONFIGURE_DEPENDS ../studio/tests/*.spec.js)
foreach(spec ${specs})
  get_filename_component(name ${spec} NAME_WE)
  add_test(NAME Studio.${name} COMMAND npx --no -- playwright test /${name}.spec.js --output test-results/${name}
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/studio)
  set_tests_properties(Studio.${name} PROPERTIES TIMEOUT 600 ENVIRONMENT BACKLOT=$<TARGET_FILE:backlot>)
endforeach()

add_dependencies(backlot_tests backlot)  # Some tests run it as a process.
