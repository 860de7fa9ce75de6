# One library a layer. A layer sees the headers of the layers that it USES and of no others: each has an include folder
# of its own that holds a link to its sources alone.
function(backlot_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "USES;PUBLIC;PRIVATE")
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  list(TRANSFORM layer_USES PREPEND backlot_)
  set(headers ${CMAKE_BINARY_DIR}/include/${name})
  file(MAKE_DIRECTORY ${headers})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${name} ${headers}/${name} SYMBOLIC)
  add_library(backlot_${name} STATIC ${sources})
  # The program and the shared library are made of the same objects, and nothing hidden is called through a table.
  set_target_properties(backlot_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden
                                                   VISIBILITY_INLINES_HIDDEN ON)
  target_include_directories(backlot_${name} PUBLIC ${headers})
  target_link_libraries(backlot_${name} PUBLIC ${layer_USES} ${layer_PUBLIC} PRIVATE ${layer_PRIVATE})
endfunction()

backlot_layer(base PUBLIC fmt::fmt glm::glm nlohmann_json::nlohmann_json PRIVATE PkgConfig::muparser PkgConfig::xxhash
              PkgConfig::glib TBB::tbb ${CMAKE_DL_LIBS})
backlot_layer(farm USES base)
backlot_layer(image USES base PRIVATE PkgConfig::openexr PkgConfig::pango PkgConfig::stb PkgConfig::deflate PkgConfig::webp)
backlot_layer(geometry USES base)
backlot_layer(surface USES image)
backlot_layer(shader USES image PRIVATE glslang::SPIRV glslang::glslang glslang::glslang-default-resource-limits)
backlot_layer(artwork USES image PRIVATE PkgConfig::pango PkgConfig::pugixml PkgConfig::rsvg)
backlot_layer(scene USES geometry shader surface)
backlot_layer(formats USES scene PRIVATE meshoptimizer::meshoptimizer PkgConfig::draco PkgConfig::glib)
backlot_layer(render USES scene PRIVATE embree ${CMAKE_DL_LIBS})
backlot_layer(kit USES scene)
backlot_layer(model USES formats kit)
backlot_layer(prop USES model PRIVATE PkgConfig::bullet PkgConfig::stb)
backlot_layer(set USES kit)
backlot_layer(level USES prop set)
backlot_layer(film USES artwork level)
backlot_layer(reel USES film render)
backlot_layer(words USES set PRIVATE PkgConfig::glib)
backlot_layer(script USES words PRIVATE PkgConfig::pango PkgConfig::pugixml)
backlot_layer(animatic USES film script)
backlot_layer(check USES words)
backlot_layer(project USES words)
backlot_layer(tools USES animatic check farm project reel)
backlot_layer(api USES tools)
backlot_layer(mcp USES tools PRIVATE PkgConfig::glib)
backlot_layer(studio USES tools PRIVATE PkgConfig::httplib)
backlot_layer(app USES mcp studio PRIVATE CLI11::CLI11 TBB::tbb)

# No result changes: these let the compiler inline the kernel and turn its choices into vector instructions.
foreach(layer backlot_render backlot_shader)
  target_compile_options(${layer} PRIVATE $<$<NOT:$<BOOL:${SANITIZE}>>:-O3> -fno-trapping-math)
endforeach()

# glslang is built without the type information that this check needs.
set_source_files_properties(shader/glsl.cpp PROPERTIES COMPILE_OPTIONS -fno-sanitize=vptr)
set_source_files_properties(base/home.cpp PROPERTIES COMPILE_DEFINITIONS BACKLOT_CHECKOUT="${PROJECT_SOURCE_DIR}")
set_source_files_properties(api/backlot.cpp tools/machine_tools.cpp PROPERTIES COMPILE_DEFINITIONS
                            BACKLOT_VERSION="${PROJECT_VERSION}")
target_compile_definitions(backlot_app PRIVATE BACKLOT_VERSION="${PROJECT_VERSION}")

add_executable(backlot app/main.cpp)
target_link_libraries(backlot PRIVATE backlot_app)
set_target_properties(backlot PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR})

file(GENERATE OUTPUT empty.cpp CONTENT "")
add_library(backlot_shared SHARED ${CMAKE_CURRENT_BINARY_DIR}/empty.cpp)
target_link_libraries(backlot_shared PRIVATE $<LINK_LIBRARY:WHOLE_ARCHIVE,backlot_api>)
target_link_options(backlot_shared PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/api/exported.map)
target_compile_features(backlot_shared PUBLIC cxx_std_20)
set_target_properties(backlot_shared PROPERTIES OUTPUT_NAME backlot EXPORT_NAME Backlot VERSION ${PROJECT_VERSION}
                                                SOVERSION ${PROJECT_VERSION_MAJOR})
include(${PROJECT_SOURCE_DIR}/packaging/install.cmake)

# Every build compiles it, so that it is linted and cannot rot. Only `./dev fuzz` links it.
add_library(fuzz_target OBJECT ../fuzz/mutator.cpp ../fuzz/parsers.cpp)
target_link_libraries(fuzz_target PUBLIC backlot_tools)
if(FUZZ)
  add_executable(fuzz_parsers)
  target_link_libraries(fuzz_parsers PRIVATE fuzz_target -fsanitize=fuzzer)
endif()

add_executable(bench_shaders EXCLUDE_FROM_ALL ../bench/shaders.cpp)
target_link_libraries(bench_shaders PRIVATE backlot_render)
target_compile_options(bench_shaders PRIVATE -O3)
