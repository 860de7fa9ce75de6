#include "reel/shutter.h"

#include <algorithm>
#include <bit>

#include "render/screen_graphics.h"
#include "render/take.h"

namespace backlot::reel {
namespace {

using render::kernel::Lens;

/// In pixels, of points near and far, across the frame.
float travelOfCamera(const Lens& from, const Lens& to) {
  float mostPx = 0;
  for (const Vec2 place : {Vec2(1, 1), Vec2(0, 0), Vec2(2, 0), Vec2(0, 2), Vec2(2, 2)}) {
    const render::kernel::Ray ray = from.rayThrough(place * from.middle);
    for (const float distanceM : {std::min(from.focus, 3.0F), 100.0F})
      mostPx = std::max(mostPx, glm::distance(place * from.middle, to.pixelOf(ray.origin + distanceM * ray.direction)));
  }
  return std::min(mostPx, 1e5F);
}

}  // namespace

Vec3 Shutter::cornerOf(const geometry::KeyedMesh& mesh, unsigned corner) {
  const auto [known, isNew] = bounds_.try_emplace(mesh.key);
  if (isNew) known->second = geometry::boundsOf(mesh);
  return corner < 8 ? known->second.corner(corner) : known->second.middle();
}

float Shutter::travelOfThings(const film::Moment& from, const film::Moment& to) {
  constexpr size_t kMostRemembered = 10'000;
  if (bounds_.size() > kMostRemembered) bounds_.clear();
  const Lens lens = render::lensOf(from.camera, film_.timeline().size);
  const std::vector<Mat4> before = scene::worldTransforms(from.scene);
  const std::vector<Mat4> after = scene::worldTransforms(to.scene);
  float mostPx = 0;
  for (size_t n = 0; n < std::min(before.size(), after.size()); ++n) {
    const geometry::SharedMesh& was = from.scene.nodes[n].mesh;
    const geometry::SharedMesh& is = to.scene.nodes[n].mesh;
    if (!was || !is || was->faces.empty() || is->faces.empty()) continue;
    // Only a shape grows. Any other node with a new mesh has become another thing.
    if (was == is ? before[n] == after[n] : from.scene.nodes[n].role != "shape") continue;
    for (unsigned corner = 0; corner <= 8; ++corner) {
      const Vec3 start = transformPoint(before[n], cornerOf(*was, corner));
      const Vec3 end = transformPoint(after[n], cornerOf(*is, corner));
      const bool isNearTheFrame =
          std::min(lens.depthOf(start), lens.depthOf(end)) > 0.05F &&
          glm::all(glm::lessThan(glm::abs(lens.pixelOf(start) - lens.middle), 1.5F * lens.middle));
      if (isNearTheFrame) mostPx = std::max(mostPx, glm::distance(lens.pixelOf(start), lens.pixelOf(end)));
    }
  }
  return std::min(mostPx, 1e5F);
}

Opening Shutter::openingOf(int frame) {
  constexpr float kStepPx = 2;  // Copies that are nearer than this run together.
  constexpr float kFramesInASwish = 1.25F;
  const film::Timeline& timeline = film_.timeline();
  const double timeS = timeline.timeOf(frame);
  const film::Shot& shot = film_.sequence().shotAt(timeS);
  const float shutterDeg =
      film_.sequence().scenes[shot.scene].source["shutterDeg"].numberIn(0, 1440, timeline.shutterDeg);
  const float frames = std::max(isDraft_ ? 0 : shutterDeg / 360, kFramesInASwish * film_.swishAt(shot, timeS));
  Opening opening{&shot, {timeS, std::min(timeS + frames / timeline.fps(), shot.span.untilS)}};
  if (frames == 0) return opening;

  const film::Moment from = film_.at(shot, opening.span.atS);
  const film::Moment to = film_.at(shot, opening.span.untilS);
  const float cameraPx =
      travelOfCamera(render::lensOf(from.camera, timeline.size), render::lensOf(to.camera, timeline.size));
  // Ink cannot be swept, so an inked picture is drawn again and again, until it moves too fast for a line to show.
  opening.sweeps = cameraPx > (isInked_ ? 1.5F * kStepPx * static_cast<float>(most_) : 0.25F);
  const int wanted = ceilToInt((travelOfThings(from, to) + (opening.sweeps ? 0 : cameraPx)) / kStepPx);
  // An inked picture that is swept is a smear, in which nothing's own move shows.
  const int most = opening.sweeps && isInked_ ? 1 : most_;
  opening.instants = std::min(static_cast<int>(std::bit_ceil(static_cast<unsigned>(wanted))), most);
  return opening;
}

int Shutter::instantsOfTheScreen(const Opening& opening) {
  constexpr float kStepPx = 1.5F;
  constexpr float kMost = 12;
  if (opening.span.seconds() == 0 || isDraft_) return 1;
  const auto placesAt = [&](double timeS) {
    return render::placesOnTheScreen(film_.at(*opening.shot, timeS).scene, film_.timeline().size);
  };
  const auto before = placesAt(opening.span.atS);
  float mostPx = kStepPx;
  for (const auto& [node, place] : before.empty() ? before : placesAt(opening.span.untilS - 1e-4)) {
    const auto was = std::ranges::find(before, node, [](const auto& one) { return one.first; });
    for (unsigned corner = 0; corner < 4 && was != before.end(); ++corner) {
      const Vec3 start = was->second * Vec3(corner & 1U, corner >> 1U, 1);
      const Vec3 end = place * Vec3(corner & 1U, corner >> 1U, 1);
      if (start.z > 0 && end.z > 0) mostPx = std::max(mostPx, glm::distance(start / start.z, end / end.z));
    }
  }
  return ceilToInt(std::min(mostPx / kStepPx, kMost));
}

render::Instant Shutter::instantOf(const Opening& opening, int index) {
  const int slice = (index + 1 + opening.instants / 2) % opening.instants;
  const auto at = [&](double share) {
    return film_.at(*opening.shot, opening.span.atS + opening.span.seconds() * (slice + share) / opening.instants);
  };
  film::Moment middle = at(0.5);
  render::Instant instant{std::move(middle.scene), std::move(middle.camera)};
  if (opening.sweeps) instant.sweep = {at(0).camera, at(1).camera};
  return instant;
}

}  // namespace backlot::reel
