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
  target_include_directories(backlot_${name} PUBLIC ${headers})
  target_link_libraries(backlot_${name} PUBLIC ${layer_USES} ${layer_PUBLIC} PRIVATE ${layer_PRIVATE})
endfunction()

backlot_layer(base PUBLIC fmt::fmt glm::glm nlohmann_json::nlohmann_json PRIVATE PkgConfig::muparser PkgConfig::xxhash
              TBB::tbb)
backlot_layer(image USES base PRIVATE PkgConfig::openexr PkgConfig::pango PkgConfig::stb PkgConfig::deflate PkgConfig::webp)
backlot_layer(geometry USES base)
backlot_layer(surface USES image)
backlot_layer(scene USES geometry surface)
backlot_layer(formats USES scene PRIVATE meshoptimizer::meshoptimizer PkgConfig::draco)
backlot_layer(render USES scene PRIVATE embree ${CMAKE_DL_LIBS})
backlot_layer(kit USES scene)
backlot_layer(model USES formats kit)
backlot_layer(prop USES model PRIVATE PkgConfig::bullet PkgConfig::stb)
backlot_layer(set USES kit)
backlot_layer(level USES prop set)
backlot_layer(words USES set PRIVATE PkgConfig::glib)
backlot_layer(script USES words PRIVATE PkgConfig::pango PkgConfig::pugixml)
backlot_layer(check USES words)
backlot_layer(project USES words)
backlot_layer(tools USES check level project render script)
backlot_layer(app USES tools PRIVATE CLI11::CLI11 TBB::tbb)

# No result changes: these let the compiler inline the kernel and turn its choices into vector instructions.
target_compile_options(backlot_render PRIVATE $<$<NOT:$<BOOL:${SANITIZE}>>:-O3> -fno-trapping-math)

set_source_files_properties(project/project.cpp PROPERTIES COMPILE_DEFINITIONS BACKLOT_HOME="${PROJECT_SOURCE_DIR}")
target_compile_definitions(backlot_app PRIVATE BACKLOT_VERSION="${PROJECT_VERSION}")

add_executable(backlot app/main.cpp)
target_link_libraries(backlot PRIVATE backlot_app)
set_target_properties(backlot PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR})

# Every build compiles it, so that it is linted and cannot rot. Only `./dev fuzz` links it.
add_library(fuzz_target OBJECT ../fuzz/models.cpp)
target_link_libraries(fuzz_target PUBLIC backlot_model)
if(FUZZ)
  add_executable(fuzz_models)
  target_link_libraries(fuzz_models PRIVATE fuzz_target -fsanitize=fuzzer)
endif()
