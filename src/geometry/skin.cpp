#include "geometry/skin.h"

namespace backlot::geometry {
namespace {

void addQuad(Mesh& mesh, uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
  if (a != b && b != c && c != a) mesh.faces.push_back({{a, b, c}});
  if (a != c && c != d && d != a) mesh.faces.push_back({{a, c, d}});
}

}  // namespace

Mesh skin(const std::vector<Curve>& rows, Wrap wrap) {
  Mesh mesh;
  const size_t length = rows.front().size();
  std::vector<uint32_t> vertices;
  for (size_t r = 0; r < rows.size(); ++r) {
    for (size_t k = 0; k < length; ++k) {
      if (k > 0 && rows[r][k] == rows[r][k - 1]) {
        vertices.push_back(vertices.back());
      } else if (r > 0 && rows[r][k] == rows[r - 1][k]) {
        vertices.push_back(vertices[vertices.size() - length]);
      } else {
        vertices.push_back(static_cast<uint32_t>(mesh.positions.size()));
        mesh.positions.push_back(rows[r][k]);
      }
    }
  }
  const auto vertex = [&](size_t r, size_t k) { return vertices[(r % rows.size()) * length + k % length]; };
  for (size_t r = 0; r < rows.size() - (wrap.lastToFirst ? 0 : 1); ++r) {
    for (size_t k = 0; k < length - (wrap.eachRow ? 0 : 1); ++k) {
      addQuad(mesh, vertex(r, k), vertex(r, k + 1), vertex(r + 1, k + 1), vertex(r + 1, k));
    }
  }
  return mesh;
}

Mesh sheet(int columns, int rows, const std::function<Vec3(float, float)>& at) {
  std::vector<Curve> points(rows + 1);
  for (int row = 0; row <= rows; ++row) {
    for (int column = 0; column <= columns; ++column)
      points[row].push_back(at(ratio(column, columns), ratio(row, rows)));
  }
  return withNormals(skin(points, {}), 100);
}

Mesh cap(const Curve& points, const std::vector<glm::uvec3>& triangles, bool reversed) {
  Mesh mesh{.positions = points};
  Vec3 sum(0);
  for (const glm::uvec3 t : triangles) {
    mesh.faces.push_back({reversed ? glm::uvec3(t.x, t.z, t.y) : t});
    sum += areaVector(mesh, mesh.faces.back());
  }
  mesh.normals.assign(points.size(), unitOr(sum, {0, 1, 0}));
  return mesh;
}

Mesh lattice(const std::array<std::vector<float>, 3>& cuts) {
  Mesh mesh;
  const glm::uvec3 count(cuts[0].size(), cuts[1].size(), cuts[2].size());
  std::vector<int> vertices(static_cast<size_t>(count.x) * count.y * count.z, -1);
  const auto vertex = [&](glm::uvec3 at) {
    int& index = vertices[(at.z * count.y + at.y) * count.x + at.x];
    if (index < 0) {
      index = static_cast<int>(mesh.positions.size());
      mesh.positions.emplace_back(cuts[0][at.x], cuts[1][at.y], cuts[2][at.z]);
    }
    return static_cast<uint32_t>(index);
  };
  for (int side = 0; side < 6; ++side) {
    const int axis = side / 2;
    const bool far = side % 2 == 1;
    const int u = (axis + (far ? 1 : 2)) % 3;
    const int v = (axis + (far ? 2 : 1)) % 3;
    const auto corner = [&](uint32_t i, uint32_t j) {
      glm::uvec3 at(far ? count[axis] - 1 : 0);
      at[u] = i;
      at[v] = j;
      return vertex(at);
    };
    for (uint32_t j = 0; j + 1 < count[v]; ++j) {
      for (uint32_t i = 0; i + 1 < count[u]; ++i) {
        const std::array quad{corner(i, j), corner(i + 1, j), corner(i + 1, j + 1), corner(i, j + 1)};
        addQuad(mesh, quad[0], quad[1], quad[2], quad[3]);
      }
    }
  }
  return mesh;
}

std::vector<float> evenCuts(float reach, int steps) {
  std::vector<float> cuts;
  for (int step = 0; step <= steps; ++step) cuts.push_back(reach * (2 * ratio(step, steps) - 1));
  return cuts;
}

}  // namespace backlot::geometry
