// Runs a shader over batches of points.
#pragma once

#include <map>
#include <mutex>

#include "shader/shader.h"

namespace backlot::shader {

/// A picture of floats that someone else owns. Its rows run from the top.
struct Buffer {
  const float* data = nullptr;
  int width = 0;
  int height = 0;
  int channels = 0;  ///< 3 or 4.

  Buffer() = default;
  template <int N>
  explicit Buffer(const image::Raster<glm::vec<N, float>>& raster)
      : data(reinterpret_cast<const float*>(raster.pixels.data())),
        width(raster.width),
        height(raster.height),
        channels(N) {}
};
using Buffers = std::map<std::string, Buffer, std::less<>>;

/// For one thread at a time.
class Machine {
 public:
  /// The most that a batch may take.
  static constexpr size_t kMostSteps = 20'000'000;

  /// It borrows `shader` and what `buffers` point to.
  explicit Machine(const Shader& shader, const Buffers& buffers = {});

  /// Null for an input that is not read.
  [[nodiscard]] const Port* input(std::string_view name) const;
  [[nodiscard]] const Port& output(std::string_view name) const { return *portIn(program_.outputs, name); }

  template <int N>
  void put(const Port* input, int lane, glm::vec<N, float> value) {
    for (int i = 0; input != nullptr && i < N; ++i) rows_[input->rows[i]][lane] = value[i];
  }
  void put(const Port* input, int lane, float value) { put(input, lane, glm::vec<1, float>(value)); }
  /// What is not a finite number comes out as 0.
  template <int N = 1>
  [[nodiscard]] glm::vec<N, float> get(const Port& output, int lane) const {
    glm::vec<N, float> value;
    for (int i = 0; i < N; ++i) {
      const float number = rows_[output.rows[i]][lane];
      value[i] = std::abs(number) < 1e30F ? number : 0;
    }
    return value;
  }

  /// Over the first `count` lanes. An Error at the step limit.
  void run(int count);

  /// Over points that are not each other's neighbours. `fill(lane, point, nudge)` puts the inputs of a point, moved by
  /// `nudge` pixels for the sake of derivatives, and `read(lane, point)` gets its outputs.
  template <class Fill, class Read>
  void each(size_t count, const Fill& fill, const Read& read) {
    const unsigned shift = program_.takesDerivatives ? 2 : 0;
    for (size_t first = 0; first < count; first += kLanes >> shift) {
      const auto lanes = static_cast<int>(std::min<size_t>((count - first) << shift, kLanes));
      for (int lane = 0; lane < lanes; ++lane)
        fill(lane, first + (lane >> shift), shift == 0 ? Vec2(0) : Vec2(lane & 1, lane >> 1 & 1));
      run(lanes);
      for (int lane = 0; lane < lanes; lane += 1 << shift) read(lane, first + (lane >> shift));
    }
  }

 private:
  void runAny(const Step& step);
  void sample(const Step& step);
  [[noreturn]] void giveUp() const;

  const Shader& shader_;
  const Program& program_;
  std::vector<Buffer> buffers_;  ///< By uniform.
  std::vector<Row> rows_;
  std::vector<uint32_t> turns_;  ///< Of each loop, since it last ended.
};

/// Lends machines for one shader to any number of threads.
class Machines {
 public:
  explicit Machines(const Shader& shader, Buffers buffers = {}) : shader_(shader), buffers_(std::move(buffers)) {}

  template <class Work>
  void use(const Work& work) const {
    std::unique_lock lock(mutex_);
    std::unique_ptr<Machine> machine = idle_.empty() ? nullptr : std::move(idle_.back());
    if (machine) idle_.pop_back();
    lock.unlock();
    if (!machine) machine = std::make_unique<Machine>(shader_, buffers_);
    work(*machine);
    lock.lock();
    idle_.push_back(std::move(machine));
  }

 private:
  const Shader& shader_;
  Buffers buffers_;
  mutable std::mutex mutex_;
  mutable std::vector<std::unique_ptr<Machine>> idle_;
};

}  // namespace backlot::shader
