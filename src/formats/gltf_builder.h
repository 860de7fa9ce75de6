// A glTF document and its buffer, while they are put together.
#pragma once

#include <map>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "base/json.h"

namespace backlot::formats {

template <class Value>
std::string_view bytesOf(const std::vector<Value>& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(Value)};
}

class GltfBuilder {
 public:
  /// With `packs`, vertices and indices go in with EXT_meshopt_compression.
  explicit GltfBuilder(bool packs = false) : packs_(packs) {}

  /// Puts `item` at the end of one of the root's lists, and gives its index. An Error if a number in it is not finite.
  int add(const std::string& list, Json item);
  /// The index in `list` of an item equal to this one, which is added if there is none.
  int share(const std::string& list, Json item);
  Json& at(const std::string& list, int index) { return lists_.at(list).at(index); }

  /// The index of a buffer view that holds these bytes. `target` says what a GPU binds it to, and `stride` is
  /// then the bytes of one element.
  int shareView(std::string_view bytes, int target = 0, size_t stride = 0);

  /// The bytes of a GLB whose document has the lists as well as what is in `root`. It empties the builder.
  std::string finish(Json root);

 private:
  std::map<std::string, Json> lists_;
  std::map<std::string, int> shared_;
  std::string buffer_;
  bool packs_;
  size_t unpackedBytes_ = 0;  ///< The size of the buffer that packed views stand in for.
};

/// JSON cannot hold a NaN or an infinity. `list` says what kind of thing `item` is, for the Error.
void requireFinite(const Json& item, std::string_view list);

/// With the fewest digits that read back as the same float.
Json exact(float number);

template <glm::length_t Count>
Json exact(glm::vec<Count, float> vector) {
  Json list = Json::array();
  for (int c = 0; c < Count; ++c) list.push_back(exact(vector[c]));
  return list;
}

}  // namespace backlot::formats
