// Calls every way into render/kernel/ from a GPU's kernel. `./dev lint` compiles it where nvcc is on PATH.
#include "render/kernel/cel.h"
#include "render/kernel/lens.h"
#include "render/kernel/real.h"

namespace backlot::render::kernel {

__global__ void start(World world, Lens lens, Path* paths) {
  const Sampler sampler = Sampler::of(0, {threadIdx.x, blockIdx.x}, 0, 1);
  const Vec4 u = sampler.point(world.tables, 0);
  paths[threadIdx.x] = {lens.rayThrough(u, onDisc({u.z, u.w})), sampler};
}

__global__ void stepReal(World world, Path* paths, const Surface* surfaces, ShadowRay* shadows, int* counts) {
  const unsigned i = threadIdx.x;
  Draw draw;
  drawNumbers(world, paths[i], draw);
  drawLight(world, surfaces[i], draw);
  counts[i] = shadeReal(world, paths[i], surfaces[i], draw, shadows + i * kMostShadowRays);
  crossBeam(world, paths[i], surfaces[i], 1);
}

__global__ void stepCel(World world, Cel cel, Path* paths, const Surface* surfaces) {
  const unsigned i = threadIdx.x;
  const Arrival arrival = middleOf(world.locals.items[0], surfaces[i].position);
  const float cosine = glm::dot(surfaces[i].normal, arrival.direction);
  const float glint = glints(surfaces[i], -paths[i].ray.direction, arrival) ? 1 : 0;
  shadeCel(world, cel, paths[i], surfaces[i],
           {Vec3(banded(cel, cosine, 0)), Vec3(wrapped(cel, cosine, 0)), Vec3(glint)});
}

__global__ void lightVeil(World world, Veil veil, Ray ray, ShadowRay* shadows) {
  const Vec3 point = ray.origin + ray.direction * Stretch(world.air, veil, ray).distanceAt(0.5F);
  shadows[threadIdx.x] = litHaze(world, ray, point, chooseLocal(world, {point}, 0.5F), Vec2(0.5F));
  shadows[threadIdx.x].light *= thicknessAt(world.air, veil, point);
}

}  // namespace backlot::render::kernel
