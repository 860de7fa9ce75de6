// A project's content and the shipped library's, read when first wanted.
#pragma once

#include <memory>

#include "project/project.h"
#include "scene/style.h"
#include "set/piece_store.h"
#include "words/vocabulary.h"

namespace backlot::project {

class Library {
 public:
  explicit Library(Project project) : project_(std::move(project)) {}

  const std::vector<Document>& kitDocuments();
  const kit::Catalog& catalog();
  const words::Vocabulary& vocabulary();
  /// Builds the catalog's pieces.
  set::PieceStore& store();
  /// "real" when `name` is absent.
  [[nodiscard]] scene::Style style(const Field& name) const;

 private:
  Project project_;
  std::vector<Document> kits_;
  std::unique_ptr<kit::Catalog> catalog_;
  std::unique_ptr<words::Vocabulary> vocabulary_;
  std::unique_ptr<set::PieceStore> store_;
};

std::vector<Field> rootsOf(const std::vector<Document>& documents);

}  // namespace backlot::project
