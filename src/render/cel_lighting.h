// What every sun and lamp gives the surfaces of a cel picture, with no sampling and so no noise.
#pragma once

#include "render/kernel/cel.h"
#include "render/wavefront.h"

namespace backlot::render {

class CelLighting {
 public:
  CelLighting(const Take& take, const kernel::Cel& cel, std::vector<kernel::Light> lamps);

  [[nodiscard]] const kernel::Cel& cel() const { return cel_; }

  /// For each of the wave's live surfaces.
  void gather(Wave& wave, std::span<kernel::CelLight> lights) const;

 private:
  void addSun(const kernel::Light& sun, Wave& wave, std::span<kernel::CelLight> lights) const;
  void addLamps(Wave& wave, std::span<kernel::CelLight> lights) const;
  [[nodiscard]] std::vector<const kernel::Light*> lampsNear(const Wave& wave) const;

  const Take& take_;
  kernel::Cel cel_;
  std::vector<kernel::Light> lamps_;  ///< Each ends where it would no longer show.
};

}  // namespace backlot::render
