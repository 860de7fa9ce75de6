// Draws lines along silhouettes and creases, over either shading.
#pragma once

#include "image/image.h"
#include "render/tracer.h"
#include "scene/style.h"

namespace backlot::render {

void addInk(image::Image& light, const Tracer& tracer, const kernel::World& world, const scene::Camera& camera,
            const scene::Ink& ink);

}  // namespace backlot::render
