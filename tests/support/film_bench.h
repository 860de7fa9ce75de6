// A project in which films are written and opened.
#pragma once

#include "film/things.h"
#include "support/prop_bench.h"
#include "tools/open_film.h"

namespace backlot {

class FilmBench : public tools::PropBench {
 protected:
  /// As the film `a`, from its fields.
  void write(const std::string& fields) {
    writeFile(scratch_ / "films/a.film.json", R"({"version": 1, )" + fields + "}");
  }

  film::Film& reopen(const std::string& name = "a", const Field& timeline = {}) {
    film_.reset();
    context_ = std::make_unique<tools::Context>(scratch_.root(), ignoreProgress);
    film_ = std::make_unique<film::Film>(tools::filmDocument(*context_, {name, "film"}).root, timeline,
                                         tools::sourcesOf(*context_));
    return *film_;
  }

  film::Film& open(const std::string& fields) {
    write(fields);
    return reopen();
  }

  /// A film of one scene, `s`, which lasts 20 seconds.
  film::Film& openScene(const std::string& fields) {
    return open(R"("scenes": [{"id": "s", "seconds": 20, )" + fields + "}]");
  }

  std::string faultOf(const std::string& sceneFields) {
    return errorOf([&] { std::ignore = openScene(sceneFields).at(0); });
  }

  /// 6 by 5 m, as the set `room`.
  void buildRoom(const std::string& things) {
    run("build_set", R"("name": "room", "brief": {"sizeM": [6, 3, 5], "things": [)" + things + "]}");
  }

  /// With its place in the world for its transform.
  scene::Node nodeAt(const std::string& name, double timeS) {
    const scene::Scene scene = film_->at(timeS).scene;
    const auto index = static_cast<int>(std::ranges::find(scene.nodes, name, &scene::Node::name) - scene.nodes.begin());
    scene::Node node = scene.nodes.at(index);
    node.transform = film::worldOf(scene, index);
    return node;
  }

  Vec3 placeOf(const std::string& name, double timeS) { return nodeAt(name, timeS).transform[3]; }

  std::unique_ptr<tools::Context> context_;
  std::unique_ptr<film::Film> film_;
};

}  // namespace backlot
