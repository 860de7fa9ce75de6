#include "set/piece_memory.h"

#include <atomic>
#include <mutex>
#include <nlohmann/json.hpp>

#include "base/hash.h"

namespace backlot::set {
namespace {

struct Memo {
  kit::Piece piece;
  std::map<std::string, uint64_t> assets;  ///< The hash of each that it was built from.
};

/// In two generations: when the newer is full, the older is forgotten.
class Memos {
 public:
  std::shared_ptr<const Memo> find(const std::string& key) {
    const std::scoped_lock lock(mutex_);
    if (auto old = older_.extract(key)) add(key, std::move(old.mapped()));
    return newer_.contains(key) ? newer_.at(key) : nullptr;
  }
  void keep(const std::string& key, std::shared_ptr<const Memo> memo) {
    const std::scoped_lock lock(mutex_);
    add(key, std::move(memo));
  }
  void clear() {
    const std::scoped_lock lock(mutex_);
    newer_ = older_ = {};
    triangles_ = 0;
  }

  std::atomic<int> keepers = 0;

 private:
  void add(const std::string& key, std::shared_ptr<const Memo> memo) {
    constexpr size_t kMostTriangles = 3'000'000;
    if (triangles_ > kMostTriangles) std::tie(older_, triangles_) = std::pair(std::exchange(newer_, {}), 0);
    triangles_ += memo->piece.triangleCount() + 100;
    newer_[key] = std::move(memo);
  }

  std::mutex mutex_;
  std::map<std::string, std::shared_ptr<const Memo>> newer_;
  std::map<std::string, std::shared_ptr<const Memo>> older_;
  size_t triangles_ = 0;
};

Memos& memos() {
  static Memos all;
  return all;
}

}  // namespace

PieceMemory::PieceMemory() { ++memos().keepers; }

PieceMemory::~PieceMemory() {
  if (--memos().keepers == 0) memos().clear();
}

kit::Piece builtPiece(const kit::PieceSpec& spec, const std::string& key, const kit::RecipeBook& recipes,
                      const AssetSource& assets) {
  if (memos().keepers == 0) return kit::buildPiece(spec, recipes, assets);
  std::string written = key;
  for (const kit::Recipe* recipe : recipes.family(spec.ref)) written += recipe->source.json().dump();
  const std::string digest = digestOf(written);
  const auto isUnchanged = [&](const auto& asset) { return hashOf(assets(asset.first)) == asset.second; };
  if (const auto known = memos().find(digest); known && std::ranges::all_of(known->assets, isUnchanged))
    return known->piece;
  auto memo = std::make_shared<Memo>();
  memo->piece = kit::buildPiece(spec, recipes, [&](const std::string& name) {
    std::string bytes = assets(name);
    memo->assets[name] = hashOf(bytes);
    return bytes;
  });
  memos().keep(digest, memo);
  return memo->piece;
}

}  // namespace backlot::set
