#include <btBulletCollisionCommon.h>

#include <glm/gtc/quaternion.hpp>

#include "formats/gltf_accessor.h"
#include "level/boxes.h"
#include "prop/collider.h"
#include "support/prop_bench.h"

namespace backlot::tools {
namespace {

btVector3 toBullet(Vec3 v) { return {v.x, v.y, v.z}; }
Vec3 vec3Of(const Json& list) { return {list[0], list[1], list[2]}; }

Mat4 frameOf(const Json& node) {
  const Json turn = node.value("rotation", Json::array({0, 0, 0, 1}));
  return placement(vec3Of(node["translation"])) * glm::mat4_cast(glm::quat(turn[3], turn[0], turn[1], turn[2])) *
         placement(Vec3(0), Vec3(0), vec3Of(node.value("scale", Json::array({1, 1, 1}))));
}

/// What a game would make of a GLB's KHR_physics_rigid_bodies, in Bullet.
class Game {
 public:
  explicit Game(const std::string& glb)
      : document_(formats::documentOf(glb)), file_(glb, "level.glb", beside_, warnings_, false) {
    for (const int root : document_["scenes"][0]["nodes"]) {
      const Json& body = document_["nodes"][root];
      for (const int child : body.value("children", Json::array())) {
        const Json& node = document_["nodes"][child];
        const Json::json_pointer geometry("/extensions/KHR_physics_rigid_bodies/collider/geometry");
        if (node.contains(geometry)) add(node[geometry], frameOf(body) * frameOf(node));
      }
    }
  }

  /// Whether a capsule, from over the highest step up to 1.6 m, gets from the one place for its feet to the other.
  bool walks(Vec3 from, Vec3 to, float radiusM) {
    const btCapsuleShape capsule(radiusM, 1.6F - 0.42F - 2 * radiusM);
    const auto at = [](Vec3 feet) {
      return btTransform(btQuaternion::getIdentity(), toBullet(feet + Vec3(0, 1.01F, 0)));
    };
    btCollisionWorld::ClosestConvexResultCallback hit(at(from).getOrigin(), at(to).getOrigin());
    world_.convexSweepTest(&capsule, at(from), at(to), hit);
    return !hit.hasHit();
  }

  std::optional<float> groundUnder(Vec3 point) {
    btCollisionWorld::ClosestRayResultCallback hit(toBullet(point), toBullet(point - Vec3(0, 10, 0)));
    world_.rayTest(hit.m_rayFromWorld, hit.m_rayToWorld, hit);
    return hit.hasHit() ? std::optional(hit.m_hitPointWorld.y()) : std::nullopt;
  }

 private:
  void add(const Json& geometry, const Mat4& frame) {
    const float scale = glm::length(Vec3(frame[0]));
    if (geometry.contains("shape")) {
      const Json& shape = document_["extensions"]["KHR_implicit_shapes"]["shapes"][geometry["shape"].get<int>()];
      shapes_.push_back(std::make_unique<btBoxShape>(toBullet(scale * vec3Of(shape.at("box")["size"]) / 2.0F)));
    } else {
      const Field node = file_.list("nodes")[geometry["node"].get<int>()];
      const Field primitive = file_.item("meshes", node["mesh"])["primitives"].items()[0];
      const auto points = formats::readAccessor<Vec3>(file_, primitive["attributes"]["POSITION"]);
      const auto corners = formats::readAccessor<uint32_t>(file_, primitive["indices"]);
      btTriangleMesh& mesh = meshes_.emplace_back();
      const auto corner = [&](size_t c) { return toBullet(scale * points[corners[c]]); };
      for (size_t c = 0; c < corners.size(); c += 3) mesh.addTriangle(corner(c), corner(c + 1), corner(c + 2));
      shapes_.push_back(std::make_unique<btBvhTriangleMeshShape>(&mesh, true));
    }
    shapes_.back()->setMargin(0.0005F);
    const Mat4 rigid = frame * placement(Vec3(0), Vec3(0), Vec3(1 / scale));
    btCollisionObject& object = objects_.emplace_back();
    object.setCollisionShape(shapes_.back().get());
    object.getWorldTransform().setFromOpenGLMatrix(&rigid[0].x);
    world_.addCollisionObject(&object);
  }

  Json document_;
  AssetSource beside_;
  Warnings warnings_;
  formats::GltfFile file_;
  std::deque<btTriangleMesh> meshes_;
  std::vector<std::unique_ptr<btCollisionShape>> shapes_;
  std::deque<btCollisionObject> objects_;
  btDefaultCollisionConfiguration configuration_;
  btCollisionDispatcher dispatcher_{&configuration_};
  btDbvtBroadphase broadphase_;
  btCollisionWorld world_{&dispatcher_, &broadphase_, &configuration_};
};

class Level : public PropBench {
 protected:
  std::string exported(const std::string& set) {
    run("export_glb", fmt::format(R"("what": "{}", )", set) + on("level.glb", "", "out"));
    return readFile(scratch_ / "level.glb");
  }

  /// Walks every route, and gives how many there were.
  size_t walkAll(const std::string& set, Game& game) {
    const Json found = run("find_route", fmt::format(R"("set": "{}")", set)).data;
    EXPECT_EQ(found["unreached"], Json::array()) << set;
    for (const Json& route : found["routes"]) {
      const Json& points = route["pointsM"];
      for (size_t p = 1; p < points.size(); ++p) {
        EXPECT_TRUE(game.walks(vec3Of(points[p - 1]), vec3Of(points[p]), route["radiusM"])) << route["to"];
        EXPECT_NEAR(game.groundUnder(vec3Of(points[p]) + Vec3(0, 0.3F, 0)).value_or(-9), points[p][1].get<float>(),
                    0.06)
            << route["to"];
      }
      EXPECT_LT(glm::length((vec3Of(points.back()) - vec3Of(route["socket"]["positionM"])) * Vec3(1, 0, 1)), 1.8F)
          << route["to"];
    }
    return found["routes"].size();
  }
};

TEST_F(Level, ACapsuleWalksFromTheDoorToEverySocketAndCannotLeaveThroughAWall) {
  for (const std::string place : {"diner", "bedroom"}) {
    const Json set = run("build_set", fmt::format(R"("words": "a {0}", "name": "{0}")", place)).data;
    Game game(exported(place));
    EXPECT_GE(walkAll(place, game), 3);
    const Vec3 half = vec3Of(set["sizeM"]) * Vec3(0.5F, 0, 0.5F);
    for (int step = 0; step < 4 * 40; ++step) {
      const Vec3 out = glm::round(heading(90.0F * static_cast<float>(step % 4)));
      const Vec3 atWall = half * (out + Vec3(out.z, 0, out.x) * (ratio(step / 4, 20) - 0.975F));
      // From outside, where nothing can be in the way but the wall, its doors and its windows.
      EXPECT_FALSE(game.walks(atWall + 0.9F * out, atWall - 0.3F * out, 0.13F)) << place << " " << step;
    }
  }
}

TEST_F(Level, AWalkGoesThroughAPlansDoorwaysAndOverUnevenGround) {
  run("lay_set", R"("plan": "AABB", "name": "keep")");
  run("add_piece", R"("set": "keep", "piece": "armchair", "at": [4.5, -1.5])");
  run("add_piece", R"("set": "keep", "piece": "armchair", "at": [-4.5, -1.5])");
  Game keep(exported("keep"));
  EXPECT_GE(walkAll("keep", keep), 2);
  run("build_set", R"("words": "a campsite", "name": "camp")");
  Game camp(exported("camp"));
  EXPECT_GE(walkAll("camp", camp), 2);
}

TEST_F(Level, APlanIsEnteredByTheWayOutThatIsNearestItsFront) {
  // The corridor runs from the back to the front, past the room's door, and is 12 m long.
  const Json elements = run("lay_set", R"("plan": "##./AA./AA./##.", "name": "keep")").data["elements"];
  const Json from = run("find_route", R"("set": "keep")").data["from"];
  const auto door = std::ranges::find_if(elements, [&](const Json& one) { return one["id"] == from; });
  ASSERT_NE(door, elements.end());
  EXPECT_EQ((*door)["role"], "door");
  EXPECT_NEAR(vec3Of((*door)["positionM"]).z, 6, 0.3);
}

TEST_F(Level, EveryElementHasAColliderAndStairsHaveSteps) {
  const Json set =
      run("build_set", R"("words": "a 7 by 7 metre room with stairs, a piano and a fern", "name": "hall")").data;
  const std::string bytes = exported("hall");
  const Json file = formats::documentOf(bytes);
  Game game(bytes);
  for (const Json& element : set["elements"]) {
    EXPECT_FALSE(nodeNamed(file, element["id"].get<std::string>() + ".collider_1").is_null()) << element["id"];
    if (element["piece"].get<std::string>().find("stair") == std::string::npos) continue;
    const Vec3 size = vec3Of(element["sizeM"]);
    std::set<int> heights;
    for (int i = -9; i <= 9; ++i) {
      const Vec3 over = vec3Of(element["positionM"]) + heading(element["yawDeg"]) * size.z * ratio(i, 20);
      heights.insert(
          roundToInt(20 * game.groundUnder({over.x, set["sizeM"][1].get<float>() - 0.05F, over.z}).value_or(0)));
    }
    EXPECT_GE(heights.size(), 7);
  }
}

TEST_F(Level, LowPlantsAreTriggersThatNameTheirShapes) {
  run("build_set", R"("words": "a forest", "name": "wood")");
  const Json file = formats::documentOf(exported("wood"));
  const Json::json_pointer parts("/extensions/OMI_physics_body/trigger/nodes");
  const auto plant = std::ranges::find_if(file["nodes"], [&](const Json& node) { return node.contains(parts); });
  ASSERT_NE(plant, file["nodes"].end());
  const Json shape = file["nodes"][(*plant)[parts].at(0).get<int>()]["extensions"];
  EXPECT_TRUE(shape["OMI_physics_body"]["trigger"].contains("shape"));
  EXPECT_TRUE(shape["KHR_physics_rigid_bodies"]["trigger"].contains("geometry"));
}

TEST_F(Level, PlacedCollidersAgreeWithThePackages) {
  const Json prop = prepare("chair", chairMesh(), R"("yaw": 20)").data["prop"];
  run("add_prop", on("chair", R"("id": "mine")"));
  run("build_set",
      R"("name": "den", "brief": {"sizeM": [5, 3, 5], "things": [{"piece": "mine", "at": [1, -0.5], "yawDeg": 35, "params": {"scale": 1.5}}]})");
  const Json file = formats::documentOf(exported("den"));
  const Mat4 placed = placement({1, 0, -0.5F}, {0, 35, 0}, Vec3(1.5F));
  for (size_t c = 0; c < prop["colliders"].size(); ++c) {
    const prop::Collider own = prop::readCollider({prop["colliders"][c], ""});
    const Json node = nodeNamed(file, fmt::format("mine_1.collider_{}", c + 1));
    const int shape = node["extensions"]["OMI_physics_body"]["collider"]["shape"];
    const Vec3 half = vec3Of(file["extensions"]["OMI_physics_shape"]["shapes"][shape]["box"]["size"]) / 2.0F;
    EXPECT_THAT(transformPoint(frameOf(nodeNamed(file, "mine_1")) * frameOf(node), half),
                IsNear(transformPoint(placed * own.frame, own.halfExtentsM), 1e-3F));
  }
  EXPECT_THAT(vec3Of(nodeNamed(file, "mine_1.sit_1")["translation"]),
              IsNear(1.5F * vec3Of(prop["sockets"][0]["positionM"]) - Vec3(0, 0.05F, 0), 1e-3F));
  EXPECT_EQ(nodeNamed(file, "mine_1.LOD0")["extensions"]["MSFT_lod"]["ids"].size(), 2);
}

TEST_F(Level, ASeatThatIsWalledInHasNoRoute) {
  run("build_set",
      R"("name": "den", "brief": {"sizeM": [5, 3, 5], "things": [{"piece": "armchair", "at": [0, -1.5]}]})");
  EXPECT_EQ(run("find_route", R"("set": "den", "to": "armchair_1.sit_1")").data["routes"].size(), 1);
  Json document = Field::load(scratch_ / "sets/den.set.json").json();
  Json wall = *std::ranges::find_if(document["elements"], [](const Json& one) { return one["id"] == "wall_back"; });
  wall.update({{"id", "wall_across"}, {"originM", {0, 0, 0.5}}});
  document["elements"].push_back(wall);
  writeFile(scratch_ / "sets/den.set.json", formatJson(document));
  EXPECT_EQ(run("find_route", R"("set": "den", "to": "armchair_1")").failedGate.value().code(), "set.no_route");
}

TEST(Boxes, BoardsSideBySideBecomeOneAndADoorwayStaysOpen) {
  std::vector<geometry::Bounds> boards;
  for (int i = 0; i < 500; ++i) {
    const Vec3 corner(0.1F * static_cast<float>(i % 50), 0.3F * std::floor(ratio(i, 50)), 0);
    if (corner.x < 1.95F || corner.x > 2.85F || corner.y > 2)
      boards.push_back({corner, corner + Vec3(0.098F, 0.298F, 0.1F)});
  }
  const std::vector<geometry::Bounds> wall = level::joinedBoxes(boards, 0.025F, 32);
  EXPECT_LE(wall.size(), 8);
  for (const geometry::Bounds& box : wall) EXPECT_FALSE(box.meets({{2.1F, 0, -1}, {2.8F, 2, 1}}));
}

}  // namespace
}  // namespace backlot::tools
