// A hash of all that a picture depends on.
#pragma once

#include <map>

#include "scene/scene.h"
#include "scene/style.h"

namespace backlot::scene {

/// Names are left out, and so is the time of a scene in which nothing goes by it.
class Fingerprint {
 public:
  /// What its light depends on, but for its cameras.
  void add(const Scene& scene);
  /// Its passes and its layers on the screen.
  void addFinish(const Scene& scene);
  void add(const Camera& camera);
  void add(const Style& style);
  void add(const image::View& view);
  void add(std::string_view text);

  /// For values with no padding and no pointers.
  template <class... Values>
  void addPlain(const Values&... values) {
    (bytes_.append(reinterpret_cast<const char*>(&values), sizeof(values)), ...);
  }

  /// The digest of what has been added since the last. It remembers the hashes of pictures that are still in use.
  std::string take();

 private:
  void add(const Node& node, const Mat4& inTheWorld);
  void add(const Layer& layer);
  void add(const Pass& pass);
  void add(const Material& material);
  void add(const surface::Principled& inputs);
  void add(const Light& light);
  void add(const Sky& sky);
  template <class Value>
  void add(const std::optional<Value>& value);
  template <class Value>
  void add(const std::vector<Value>& values);
  template <class Picture>
  void add(const std::shared_ptr<const Picture>& picture);

  std::string bytes_;
  std::map<std::weak_ptr<const void>, uint64_t, std::owner_less<>> pictures_;
};

}  // namespace backlot::scene
