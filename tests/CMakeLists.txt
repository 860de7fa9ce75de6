find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

set(most_seconds 900)
if(SANITIZE)
  set(most_seconds 5400)
endif()
set(environment "BACKLOT=$<TARGET_FILE:backlot>;SANITIZED=${SANITIZE}")

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(backlot_tests ${sources})
target_include_directories(backlot_tests PRIVATE .)
target_link_libraries(backlot_tests PRIVATE backlot_api backlot_app GTest::gmock_main PkgConfig::bullet PkgConfig::draco
                                            rapidcheck TBB::tbb)
set_source_files_properties(render/renderer_test.cpp PROPERTIES COMPILE_DEFINITIONS BACKLOT_TESTS="${CMAKE_CURRENT_SOURCE_DIR}")
# Tests spend their time in the libraries, so their own code is compiled the quickest way.
target_compile_options(backlot_tests PRIVATE -O0)
gtest_discover_tests(backlot_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT ${most_seconds})
# Studio's page in a browser, and both servers as their clients see them. `./dev test` installs and builds what they need.
file(GLOB specs CONFIGURE_DEPENDS ../studio/tests/*.spec.js)
foreach(spec ${specs})
  get_filename_component(name ${spec} NAME_WE)
  add_test(NAME Studio.${name} COMMAND npx --no -- playwright test /${name}.spec.js --output test-results/${name}
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/studio)
  set_tests_properties(Studio.${name} PROPERTIES TIMEOUT ${most_seconds} ENVIRONMENT "${environment}")
endforeach()

add_dependencies(backlot_tests backlot)  # Some tests run it as a process.

# The program as its users meet it.
function(outside_test name script)
  add_test(NAME Outside.${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/outside/${script}.sh ${ARGN})
  set_tests_properties(Outside.${name} PROPERTIES TIMEOUT ${most_seconds} SKIP_RETURN_CODE 77 ENVIRONMENT "${environment}")
endfunction()
foreach(name farm limits reference version_1)
  outside_test(${name} ${name})
endforeach()
foreach(fault full_disk read_only ctrl_c two_writers damaged_cache other_machine missing_parts)
  outside_test(${fault} faults ${fault})
endforeach()
foreach(shell bash fish zsh)
  outside_test(${shell}_completes completion ${shell})
endforeach()
foreach(reader animators game_developers agents)
  outside_test(for_${reader} walkthrough ${PROJECT_SOURCE_DIR}/docs/for_${reader}.md)
endforeach()
if(NOT SANITIZE)  # A program that is built without a sanitizer cannot load a library that has one.
  outside_test(installed installed)
endif()
