#include "render/effect.h"

namespace backlot::render {

void Effect::paint(std::span<const Footprint> points, std::span<Vec4> colors) const {
  machines_.use([&](shader::Machine& machine) {
    const shader::Port* at = machine.input("gl_FragCoord");
    const shader::Port* pixel = machine.input("iPixel");
    const shader::Port& color = machine.output("out_color");
    const shader::Port& discarded = machine.output("discarded");
    const auto fill = [&](int lane, size_t i, Vec2 nudge) {
      const auto [middle, across, down] = points[i];
      const Vec2 uv = middle + nudge.x * across - nudge.y * down;
      machine.put(at, lane, Vec4(Vec2(uv.x, 1 - uv.y) * layer_.sizePx, 0, 1));
      if (pixel != nullptr)
        machine.put(pixel, lane, std::max(glm::length(across * layer_.sizePx), glm::length(down * layer_.sizePx)));
    };
    machine.each(points.size(), fill, [&](int lane, size_t i) {
      Vec4 own = glm::clamp(machine.get<4>(color, lane), 0.0F, 1.0F);
      own.a = (layer_.isOpaque ? 1 : own.a) * (1 - machine.get(discarded, lane).x);
      colors[i] = image::premultiplied(own);
    });
  });
}

}  // namespace backlot::render
