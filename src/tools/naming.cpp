#include "tools/naming.h"

#include <fmt/core.h>

#include "base/hash.h"
#include "words/tokens.h"

namespace backlot::tools {

std::string idOf(const std::string& title, size_t longest) {
  return slugOf(slugOf(words::asciiOf(title)).substr(0, longest));
}

std::string idFor(const std::string& title, const std::string& noun, size_t longest) {
  const std::string id = idOf(title, longest);
  return id.empty() ? noun + "_" + digestOf(title).substr(0, 6) : id;
}

void warnIfCut(const Field& name, const std::string& id, Warnings& warnings) {
  if (!name || idOf(name.text(), std::string::npos).size() <= id.size()) return;
  warnings.push_back(
      {"name.cut", name.text(), fmt::format("the name is too long for an id, so commands will know it as {}", id)});
}

std::string idAskedFor(const Field& arguments, const std::string& usual, Warnings& warnings) {
  if (arguments["id"]) return arguments["id"].slug();
  if (!arguments["name"]) return usual;
  std::string id = idFor(arguments["name"].text(), idOf(usual, kLongestPieceId));
  warnIfCut(arguments["name"], id, warnings);
  return id;
}

}  // namespace backlot::tools
