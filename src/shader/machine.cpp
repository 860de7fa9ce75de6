#include "shader/machine.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "base/error.h"
#include "shader/lane_math.h"

namespace backlot::shader {
namespace {

uint32_t bitsOf(float number) { return std::bit_cast<uint32_t>(number); }

bool isEmpty(const Row& lanes) {
  uint32_t any = 0;
  for (const float lane : lanes) any |= bitsOf(lane);
  return any == 0;
}

float stored(Scalar scalar, float number) {
  if (scalar == Scalar::Int) return std::bit_cast<float>(lane::toInt(lane::rounded(number)));
  return scalar == Scalar::Bool ? std::bit_cast<float>(number >= 0.5F ? ~0U : 0U) : number;
}

/// Rows count from the bottom here and below, as they do in GLSL.
Vec4 texelOf(const Buffer& buffer, int x, int y) {
  const size_t row = buffer.height - 1 - std::clamp(y, 0, buffer.height - 1);
  const float* texel = buffer.data + (row * buffer.width + std::clamp(x, 0, buffer.width - 1)) * buffer.channels;
  return {texel[0], texel[1], texel[2], buffer.channels == 4 ? texel[3] : 1};
}

Vec4 sampleOf(const Buffer& buffer, Vec2 uv) {
  constexpr float kSteps = 256;  // Between texels, as a GPU has: the middle of one then reads it exactly.
  const auto placeOf = [](float u, int size) {
    return lane::rounded((lane::held(u, 0, 1) * static_cast<float>(size) - 0.5F) * kSteps) / kSteps;
  };
  const Vec2 at(placeOf(uv.x, buffer.width), placeOf(uv.y, buffer.height));
  const int x = floorToInt(at.x);
  const int y = floorToInt(at.y);
  const Vec2 between = at - Vec2(x, y);
  const auto along = [&](int row) {
    const Vec4 left = texelOf(buffer, x, row);
    return between.x == 0 ? left : glm::mix(left, texelOf(buffer, x + 1, row), between.x);
  };
  return between.y == 0 ? along(y) : glm::mix(along(y), along(y + 1), between.y);
}

Vec4 texelOf(const image::Texels& texels, int x, int y) {
  const int row = texels.height - 1 - std::clamp(y, 0, texels.height - 1);
  return image::unpacked(texels, texels.data[row * texels.width + std::clamp(x, 0, texels.width - 1)]);
}

Vec4 sampleOf(const image::Texels& texels, Vec2 uv, float level) {
  level = lane::held(level, 0, static_cast<float>(texels.levels - 1));
  const int finer = static_cast<int>(level);
  const auto at = [&](int one) {
    return image::bilinear(texels, {uv.x, 1 - uv.y}, one, image::Wrap::Repeat, image::Wrap::Repeat);
  };
  const float between = level - static_cast<float>(finer);
  return between == 0 ? at(finer) : glm::mix(at(finer), at(finer + 1), between);
}

}  // namespace

Machine::Machine(const Shader& shader, const Buffers& buffers)
    : shader_(shader),
      program_(*shader.program),
      buffers_(program_.uniforms.size()),
      rows_(program_.rowCount),
      turns_(program_.loops.size()) {
  for (const auto& [row, number] : program_.constants) rows_[row].fill(number);
  for (uint32_t u = 0; u < program_.uniforms.size(); ++u) {
    const Port& uniform = program_.uniforms[u];
    for (size_t i = 0; i < uniform.rows.size(); ++i)
      rows_[uniform.rows[i]].fill(uniform.scalar == Scalar::Picture ? std::bit_cast<float>(u)
                                                                    : stored(uniform.scalar, shader.values[u][i]));
    if (const auto buffer = buffers.find(shader.pictures[u].buffer); buffer != buffers.end())
      buffers_[u] = buffer->second;
  }
  for (const Step& step : program_.setup) step.operation(rows_[step.to], rows_[step.a], rows_[step.b], rows_[step.c]);
}

const Port* Machine::input(std::string_view name) const {
  const Port* port = portIn(program_.inputs, name);
  return port != nullptr && port->isUsed ? port : nullptr;
}

void Machine::run(int count) {
  Row* const rows = rows_.data();
  for (int lane = 0; lane < kLanes; ++lane)
    rows[Program::kActive][lane] = std::bit_cast<float>(lane < count ? ~0U : 0U);
  const Step* const first = program_.steps.data();
  const Step* const end = first + program_.steps.size();
  size_t taken = 0;
  for (const Step* next = first; next != end; ++taken) {
    const Step& step = *next++;
    if (step.kind == Step::kApply) [[likely]] {
      step.operation(rows[step.to], rows[step.a], rows[step.b], rows[step.c]);
    } else if (step.kind > Step::kRepeat) {
      runAny(step);
    } else if (isEmpty(rows[step.a])) {
      if (step.kind == Step::kEnter) next = first + step.jump;
      if (step.kind == Step::kRepeat) turns_[step.loop] = 0;
    } else if (step.kind == Step::kEnter) {
      rows[step.to] = rows[step.a];
      rows[step.a] = rows[Program::kZero];
    } else {
      ++turns_[step.loop];
      if (taken > kMostSteps) giveUp();
      next = first + step.jump;
    }
  }
}

void Machine::giveUp() const {
  const auto longest = std::ranges::max_element(turns_);
  throw Error(
      "shader.step_limit",
      fmt::format("{}: this loop had gone round {} times when the shader reached its limit of {} million steps; "
                  "see that it ends",
                  program_.loops[longest - turns_.begin()], *longest, kMostSteps / 1'000'000));
}

void Machine::runAny(const Step& step) {
  if (step.kind >= Step::kSample) return sample(step);
  for (int lane = 0; lane < kLanes; ++lane) {
    float& item = rows_[step.list[std::min<size_t>(bitsOf(rows_[step.a][lane]), step.list.size() - 1)]][lane];
    if (step.kind == Step::kGather) {
      rows_[step.to][lane] = item;
    } else if (bitsOf(rows_[step.c][lane]) != 0) {
      item = rows_[step.b][lane];
    }
  }
}

void Machine::sample(const Step& step) {
  const uint32_t uniform = bitsOf(rows_[step.to][0]);
  const Buffer& buffer = buffers_[uniform];
  const image::Texture* texture = shader_.pictures[uniform].texture.get();
  if (step.kind == Step::kMeasure) {
    rows_[step.list[0]].fill(std::bit_cast<float>(texture != nullptr ? texture->texels().width : buffer.width));
    rows_[step.list[1]].fill(std::bit_cast<float>(texture != nullptr ? texture->texels().height : buffer.height));
    return;
  }
  const Row& across = rows_[step.a];
  const Row& up = rows_[step.b];
  const auto eachLane = [&](const auto& read) {
    const Row& lanes = rows_[step.c];
    const std::array<Row*, 4> to{&rows_[step.list[0]], &rows_[step.list[1]], &rows_[step.list[2]],
                                 &rows_[step.list[3]]};
    for (int lane = 0; lane < kLanes; ++lane) {
      const Vec4 texel = bitsOf(lanes[lane]) != 0 ? read(lane) : Vec4(0);
      for (int c = 0; c < 4; ++c) (*to[c])[lane] = texel[c];
    }
  };
  const auto fetchFrom = [&](const auto& picture) {
    eachLane([&](int i) { return texelOf(picture, std::bit_cast<int>(across[i]), std::bit_cast<int>(up[i])); });
  };
  if (texture == nullptr && buffer.width == 0) {
    eachLane([](int /*lane*/) { return Vec4(0); });
  } else if (step.kind == Step::kFetch) {
    texture != nullptr ? fetchFrom(texture->texels()) : fetchFrom(buffer);
  } else if (texture != nullptr) {
    eachLane([&](int i) { return sampleOf(texture->texels(), {across[i], up[i]}, rows_[step.list[4]][i]); });
  } else {
    eachLane([&](int i) { return sampleOf(buffer, {across[i], up[i]}); });
  }
}

}  // namespace backlot::shader
