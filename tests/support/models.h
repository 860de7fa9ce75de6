// Models whose shapes are known, to bring in and prepare.
#pragma once

#include "model/model.h"
#include "support/support.h"

namespace backlot {

/// One closed box for each.
geometry::Mesh blocks(const std::vector<geometry::Bounds>& boxes);
/// Four legs 4 cm thick, a seat 44 cm square whose top is at 45 cm, and a back at -Z.
geometry::Mesh chairMesh();
/// A top of that size at 75 cm, on four legs.
geometry::Mesh tableMesh(Vec2 sizeM);
/// 0.9 by 1.82 by 0.3 m, with boards 2 cm thick at every 0.3 m from the floor.
geometry::Mesh bookcaseMesh();
/// About the origin, of 2 x `sides` x `sides` triangles. Its UVs run round it and down it, with a seam.
geometry::Mesh ballMesh(float radiusM, int sides, float lumps = 0);

/// In one matte grey material.
model::Model modelOf(geometry::Mesh mesh);
std::string objOf(const geometry::Mesh& mesh);
std::string glbOf(const model::Model& model);

}  // namespace backlot
