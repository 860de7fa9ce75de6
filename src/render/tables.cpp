#include "render/tables.h"

#include <array>
#include <vector>

#include "render/kernel/microfacet.h"

namespace backlot::render {
namespace {

/// Sobol's direction numbers for the first four dimensions, from the polynomials and first terms of Joe and Kuo.
std::array<glm::uvec4, 32> directions() {
  std::array<glm::uvec4, 32> v{
      {glm::uvec4(1, 1, 1, 1) << 31U, glm::uvec4(1, 3, 3, 3) << 30U, glm::uvec4(1, 5, 3, 1) << 29U}};
  for (size_t k = 3; k < v.size(); ++k) {
    v[k] = {v[k - 1].x >> 1U, v[k - 1].y ^ (v[k - 1].y >> 1U), v[k - 1].z ^ v[k - 2].z ^ (v[k - 2].z >> 2U),
            v[k - 2].w ^ v[k - 3].w ^ (v[k - 3].w >> 3U)};
  }
  return v;
}

std::vector<glm::uvec4> sobolTable() {
  const std::array<glm::uvec4, 32> v = directions();
  std::vector<glm::uvec4> table(1024, glm::uvec4(0));
  for (unsigned i = 0; i < table.size(); ++i) {
    for (unsigned bit = 0; bit < 8; ++bit) {
      if (((i >> bit) & 1U) != 0) table[i] ^= v[31 - 8 * (i / 256) - bit];
    }
  }
  return table;
}

Vec3 albedoOf(float roughness, float cosView) {
  constexpr int kSamples = 144;  // With 89, a Fibonacci lattice.
  const kernel::Ggx gloss(roughness);
  const Vec3 view(std::sqrt(1 - square(cosView)), 0, cosView);
  Vec3 sum(0);
  for (int i = 0; i < kSamples; ++i) {
    const Vec2 u = (Vec2(i, i * 89 % kSamples) + 0.5F) / static_cast<float>(kSamples);
    const Vec3 facet = gloss.visibleFacet(view, u);
    const float cosLight = std::max(glm::reflect(-view, facet).z, 0.0F);
    const float unmasked = 2 * cosLight / gloss.masking(cosLight);
    const float grazing = kernel::fifthPower(1 - saturate(glm::dot(view, facet)));
    const Vec3 light = kernel::onHemisphere(u);
    const float sheen = kernel::sheenLobe(roughness, cosView, light.z, glm::normalize(light + view).z);
    sum += Vec3(unmasked * (1 - grazing), unmasked * grazing, sheen * kPi / light.z);
  }
  return sum / static_cast<float>(kSamples);
}

std::vector<Vec3> albedoTable() {
  constexpr int kLast = kernel::kAlbedoSteps - 1;
  std::vector<Vec3> table;
  for (int row = 0; row <= kLast; ++row) {
    for (int column = 0; column <= kLast; ++column)
      table.push_back(albedoOf(ratio(row, kLast), std::max(square(ratio(column, kLast)), 1e-3F)));
  }
  return table;
}

}  // namespace

const kernel::Tables& tables() {
  static const std::vector<glm::uvec4> kSobol = sobolTable();
  static const std::vector<Vec3> kAlbedo = albedoTable();
  static const kernel::Tables kTables{kSobol.data(), kAlbedo.data()};
  return kTables;
}

}  // namespace backlot::render
