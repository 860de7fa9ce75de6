// Small scenes whose light can be worked out on paper, and a meter to read it.
#pragma once

#include "render/renderer.h"
#include "support/support.h"

namespace backlot::render {

using scene::LightKind;

/// With no gloss at all, so that Lambert's law holds exactly.
scene::Material matte(Vec3 color);
scene::Material glowing(Vec3 color);
scene::Material clearGlass();
scene::Sky evenSky(float light = 1);

void add(scene::Scene& scene, geometry::Mesh mesh, const scene::Material& material, Vec3 at = Vec3(0));
/// Standing on `at`.
void addBox(scene::Scene& scene, Vec3 size, const scene::Material& material, Vec3 at = Vec3(0));
void addBall(scene::Scene& scene, float radiusM, const scene::Material& material, Vec3 middle = Vec3(0));
/// Matte, at y = 0, and reflecting half of the light.
scene::Scene greyFloor();
/// Over the origin and aimed at it, as strong as makes white 1 at a metre.
scene::Light lampAt(float heightM, LightKind kind = LightKind::Point);

scene::Camera cameraAt(Vec3 from, Vec3 to, float fovDeg = 40);
/// Not denoised.
Settings raw(int width, int height, int samples, int bounces = 4);
image::Image lightOf(const scene::Scene& scene, const scene::Camera& camera, const Settings& settings,
                     const scene::Style& style = {});
Vec3 meanOf(const image::Image& image);
/// What a very narrow lens gets.
Vec3 lightAlong(const scene::Scene& scene, Vec3 from, Vec3 to, const Settings& settings = raw(8, 8, 64));
/// The green of that, from a metre above `point`.
float lightAt(const scene::Scene& scene, Vec3 point = Vec3(0), const Settings& settings = raw(8, 8, 64));

}  // namespace backlot::render
