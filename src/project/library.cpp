#include "project/library.h"

#include <nlohmann/json.hpp>

namespace backlot::project {

std::vector<Field> rootsOf(const std::vector<Document>& documents) {
  std::vector<Field> roots;
  roots.reserve(documents.size());
  for (const Document& document : documents) roots.push_back(document.root);
  return roots;
}

const std::vector<Document>& Library::kitDocuments() {
  if (kits_.empty()) kits_ = project_.all(kKit);
  return kits_;
}

const kit::Catalog& Library::catalog() {
  if (!catalog_)
    catalog_ = std::make_unique<kit::Catalog>(rootsOf(kitDocuments()), rootsOf(project_.all(kTheme)), libraryFolder());
  return *catalog_;
}

const words::Vocabulary& Library::vocabulary() {
  if (!vocabulary_) {
    vocabulary_ = std::make_unique<words::Vocabulary>(catalog(), rootsOf(project_.all(kWords)),
                                                      rootsOf(project_.all(kKinds)), rootsOf(project_.all(kPattern)));
  }
  return *vocabulary_;
}

set::PieceStore& Library::store() {
  if (!store_) store_ = std::make_unique<set::PieceStore>(catalog().recipes(), project_.assets());
  return *store_;
}

scene::Style Library::style(const Field& name) const {
  return scene::readStyle(project_.named(kStyle, name ? name : Field("real", "")).root);
}

}  // namespace backlot::project
