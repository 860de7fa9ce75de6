// Builds a set from words, says what stands in it, and leaves its picture and its model.
#include <backlot/backlot.h>

#include <iostream>

int main(int argc, char** argv) try {
  backlot::api::Project project("scouted");
  const backlot::api::Set set = project.buildSet(argc > 1 ? argv[1] : "a study with a globe");
  for (const backlot::Warning& warning : set.warnings) std::cerr << warning.message << '\n';
  for (const backlot::api::Element& element : set.elements) std::cout << element.id << " on " << element.on << '\n';
  project.renderStill(set.name, "scouted/set.png", {.style = "cel", .width = 640, .height = 360});
  project.exportGlb(set.name, "scouted/set.glb");
} catch (const backlot::Error& error) {
  std::cerr << error.code() << ": " << error.what() << '\n';
  return 1;
}
