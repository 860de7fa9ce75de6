// An HTML file through a stretch of film, captured only where it changes.
#pragma once

#include <nlohmann/json.hpp>

#include "artwork/tab.h"
#include "base/disk_cache.h"

namespace backlot::artwork {

/// A page is first rehearsed: played through with no pictures, to learn when it changes and where its parts are. That
/// and its captures are cached, so a film that has been drawn starts no browser.
class Page : public std::enable_shared_from_this<Page> {
 public:
  /// `cues` are in order of their frames. An Error when there is no Chromium.
  Page(std::shared_ptr<Browser> browser, DiskCache cache, PageSpec spec, Json cues, int frames);

  /// Frames that look the same have one key.
  [[nodiscard]] image::SharedSheet sheetAt(int frame);
  /// Of the elements that have an id. One that is not shown yet is where it first will be.
  [[nodiscard]] std::map<std::string, Box> partsAt(int frame) const;
  [[nodiscard]] const Names& complaints() const { return complaints_; }

 private:
  struct Change {
    int frame;
    uint64_t key;
  };

  Json rehearsed(const std::string& key, int frames);
  void read(const Json& rehearsal, uint64_t key);
  image::Print captured(Change change);
  /// Puts the page's name before an Error of `work`.
  void blaming(const std::function<void()>& work);

  std::shared_ptr<Browser> browser_;
  DiskCache cache_;
  PageSpec spec_;
  Json cues_;
  std::vector<Change> changes_;
  std::map<std::string, std::map<int, Box>> parts_;
  Names complaints_;
  std::optional<Tab> tab_;
};

}  // namespace backlot::artwork
