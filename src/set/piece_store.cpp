#include "set/piece_store.h"

#include <fmt/ranges.h>

#include <mutex>

#include "base/error.h"
#include "base/parallel.h"
#include "set/piece_memory.h"

namespace backlot::set {
namespace {

std::string keyOf(const kit::PieceSpec& spec) {
  std::string key =
      fmt::format("{} {} {} {} {}", spec.ref, spec.variant, spec.params, spec.poseDeg, hashOf(spec.label));
  for (const geometry::Bounds& hole : spec.openings) {
    key += fmt::format(" {} {} {} {}", hole.min.x, hole.min.y, hole.max.x, hole.max.y);
  }
  if (spec.pilastersM) key += fmt::format(" {}", *spec.pilastersM);
  return key;
}

}  // namespace

const kit::Piece& PieceStore::piece(const kit::PieceSpec& spec) {
  const std::string key = keyOf(spec);
  const auto found = pieces_.find(key);
  return found != pieces_.end() ? found->second
                                : pieces_.emplace(key, builtPiece(spec, key, recipes_, assets_)).first->second;
}

void PieceStore::prepare(const std::vector<kit::PieceSpec>& specs) {
  std::map<std::string, const kit::PieceSpec*> lacking;
  for (const kit::PieceSpec& spec : specs) {
    if (std::string key = keyOf(spec); !pieces_.contains(key)) lacking.emplace(std::move(key), &spec);
  }
  const std::vector wanted(lacking.begin(), lacking.end());
  std::mutex mutex;
  inParallel(wanted.size(), [&](int i) {
    try {
      kit::Piece built = builtPiece(*wanted[i].second, wanted[i].first, recipes_, assets_);
      const std::scoped_lock lock(mutex);
      pieces_.emplace(wanted[i].first, std::move(built));
    } catch (const Error&) {
      return;
    }
  });
}

int PieceStore::variantsOf(kit::PieceSpec spec) {
  constexpr size_t kHeavyTriangles = 15'000;
  spec.variant = 0;
  const kit::Piece& first = piece(spec);
  if (!first.isSeeded) return 1;
  return first.triangleCount() > kHeavyTriangles && spec.label.empty() ? 2 : 6;
}

const geometry::TopView& PieceStore::topView(const kit::Piece& piece) {
  return topViews_.try_emplace(&piece, piece.limbs.front().mesh).first->second;
}

}  // namespace backlot::set
