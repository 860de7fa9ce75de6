// Cuts a mesh down by collapsing edges, cheapest first, each to the point that strays least from its faces.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "geometry/fans.h"
#include "geometry/quadric.h"

namespace backlot::geometry {

/// Vertices at one place move as one, so no seam of UVs or materials opens, and a closed mesh stays closed.
/// Small holes are plugged and small struts cut once they would cost more faces than they are worth.
class Simplifier {
 public:
  explicit Simplifier(const Mesh& mesh);

  /// Goes on from where it stopped, to at most that many faces if it can. It never takes the last.
  void reduceTo(size_t faces);
  /// It has no normals.
  [[nodiscard]] Mesh mesh() const;

 private:
  struct Collapse {
    uint32_t from = 0;
    uint32_t into = 0;
    Vec3 place{0};
    float cost = 0;
  };
  /// What one end of an edge wears on a face of that edge, and what the other end does.
  using Pairs = std::vector<std::pair<uint32_t, uint32_t>>;

  void addQuadrics();
  void addEdgeQuadric(uint32_t f, int corner);
  [[nodiscard]] uint32_t wedgeOf(uint32_t f, uint32_t vertex) const;
  [[nodiscard]] bool isAlive(uint32_t f) const { return faces_[f].corners.x != faces_[f].corners.y; }
  void pairUp(uint32_t a, uint32_t b, Pairs& pairs) const;
  [[nodiscard]] double stretchedArea(uint32_t moved, uint32_t toward) const;
  [[nodiscard]] Mat3 cornersOf(uint32_t f) const;
  [[nodiscard]] float strayOf(const Collapse& collapse) const;
  [[nodiscard]] Collapse plan(uint32_t from, uint32_t into) const;
  [[nodiscard]] std::vector<Collapse> plans() const;
  void listNeighbours(uint32_t vertex, std::vector<uint32_t>& neighbours) const;
  [[nodiscard]] bool keepsTopology(const Collapse& collapse) const;
  [[nodiscard]] bool folds(const Collapse& collapse) const;
  [[nodiscard]] bool isASpeck(uint32_t vertex) const;
  [[nodiscard]] std::vector<uint32_t> facesLeftOf(uint32_t before, uint32_t vertex, uint32_t after) const;
  bool cutLoop(const Collapse& collapse);
  void remove(uint32_t f);
  void apply(const Collapse& collapse);
  void closeUp();
  bool pass(size_t target, bool isForced);

  Vec3 middle_;
  float size_;                ///< Places are kept about the middle and divided by this.
  std::vector<Vec3> places_;  ///< By vertex.
  std::vector<Face> faces_;   ///< Of vertices.
  std::vector<Quadric> quadrics_;
  std::vector<uint8_t> isOnSeam_;
  std::vector<uint8_t> isLocked_;  ///< It has taken part in this pass, so its fan is out of date.
  /// A wedge is what a corner wears: one of `worn_`'s vertices.
  std::vector<glm::uvec3> wedges_;
  Mesh worn_;
  Fans fans_;
  size_t alive_;
  float dearest_ = 0;  ///< The cost of the dearest collapse so far.
};

}  // namespace backlot::geometry
