#include "render/take.h"
#include "support/film_bench.h"

namespace backlot::film {
namespace {

class Cameras : public FilmBench {
 protected:
  /// A ball of half a metre's radius runs along X at a metre a second.
  scene::Camera at(const std::string& camera, double timeS = 0) {
    return openScene(R"("nodes": [{"id": "ball", "shape": "sphere", "radius": 0.5, "at": ["t", 1, 0]}],
                        "shots": [{"id": "a", "camera": {)" +
                     camera + "}}]")
        .at(timeS)
        .camera;
  }
  static Vec3 fromOf(const scene::Camera& camera) { return camera.frame[3]; }
  static Vec3 aheadOf(const scene::Camera& camera) { return -camera.frame[2]; }
  static Vec2 pixelOf(const scene::Camera& camera, Vec3 point) {
    return render::lensOf(camera, {1280, 720}).pixelOf(point);
  }
};

TEST_F(Cameras, AnOrbitSwingsRoundItsSubjectAndDrifts) {
  const scene::Camera camera = at(R"("to": [0, 1, 0], "distanceM": 4, "pitchDeg": 30, "drift": {"yawDeg": 45})", 2);
  EXPECT_THAT(fromOf(camera), IsNear(Vec3(4 * std::sqrt(0.75), 3, 0), 1e-4));
  EXPECT_THAT(aheadOf(camera), IsNear(Vec3(-std::sqrt(0.75), -0.5, 0), 1e-4));
}

TEST_F(Cameras, AFreeCameraTurnsWhereItStandsAndATargetOneFollowsAThing) {
  const scene::Camera free = at(R"("from": [1, 2, 3], "yawDeg": 0, "moves": [{"yawDeg": 90}])", 1);
  EXPECT_THAT(fromOf(free), IsNear(Vec3(1, 2, 3), 1e-5));
  EXPECT_THAT(aheadOf(free), IsNear(Vec3(-1, 0, 0), 1e-5));
  EXPECT_THAT(aheadOf(at(R"("from": [0, 1, 4], "to": "ball")", 3)), IsNear(Vec3(0.6, 0, -0.8), 1e-4));
}

TEST_F(Cameras, MovesAreLayered) {
  EXPECT_THAT(fromOf(at(R"("from": [0, 0, 8], "moves": [{"seconds": 2, "ease": "linear", "from": [4, 0, 8]},
                           {"at": 0, "seconds": 4, "ease": "linear", "from": [4, 4, 8]}])",
                        1)),
              IsNear(Vec3(2, 1, 8), 1e-5));
}

TEST_F(Cameras, AFocalLengthIsOnAFrame24MillimetresHigh) { EXPECT_NEAR(at(R"("focalMm": 12)").fovDeg, 90, 1e-3); }

TEST_F(Cameras, FramingFillsItsShareOfTheFrame) {
  const char* rectangle = R"("frame": {"rectangle": {"at": [0, 1, 0], "sizeM": [4, 1], "yawDeg": 90}, "fill": 0.5})";
  EXPECT_NEAR(pixelOf(at(rectangle), {0, 1, 2}).x, 320, 0.1);
  // From a given place, it zooms.
  const scene::Camera zoomed = at(R"("from": [5, 1, 9], "frame": {"subject": "ball", "fill": 1})", 5);
  EXPECT_THAT(fromOf(zoomed), IsNear(Vec3(5, 1, 9), 1e-5));
  EXPECT_NEAR(pixelOf(zoomed, {5, 1.5, 0.5}).y, 0, 2);
}

TEST_F(Cameras, FocusFollowsAThingAndIsPulledEvenlyInDioptres) {
  EXPECT_NEAR(at(R"("from": [-2, 1, 0], "to": [0, 1, 0], "fStop": 2, "focus": "ball")", 3).focusM, 5, 1e-3);
  EXPECT_NEAR(at(R"("fStop": 2, "focus": 1, "moves": [{"seconds": 2, "focus": 4}])", 1).focusM, 2 / 1.25, 1e-4);
}

TEST_F(Cameras, ASetsShotIsAPoseAndAWallInTheWayIsLookedThrough) {
  buildRoom("");
  const Field wide = Field::load(scratch_ / "sets/room.set.json")["shots"].items()[0];
  openScene(R"("set": "room", "shots": [{"id": "a", "camera": {"shot": "wide"}},
               {"id": "b", "at": 5, "camera": {"from": [5, 1, 0]}}])");
  EXPECT_THAT(fromOf(film_->at(0).camera), IsNear(wide["fromM"].vec3(), 1e-5));
  EXPECT_NEAR(film_->at(0).camera.fovDeg, wide["fovDeg"].number(), 1e-3);
  const Moment outside = film_->at(5);
  EXPECT_EQ(outside.scene.nodes[outside.camera.unseen.at(0)].name, "wall_right");
}

TEST_F(Cameras, ASwishWhipsOutOfOneShotAndIntoTheNextTheSameWay) {
  openScene(R"("shots": [{"id": "a"}, {"id": "b", "at": 2, "swish": {"seconds": 1, "toward": "right"}}])");
  EXPECT_EQ(aheadOf(film_->at(1.5).camera).x, 0);
  EXPECT_GT(aheadOf(film_->at(1.95).camera).x, 0.4);
  EXPECT_LT(aheadOf(film_->at(2).camera).x, -0.4);
  EXPECT_EQ(aheadOf(film_->at(2.5).camera).x, 0);
}

TEST_F(Cameras, AThingThatIsNotThereIsRefusedWithTheNearestName) {
  EXPECT_THAT(errorOf([&] { at(R"("to": "bal")"); }), HasSubstr(R"(did you mean "ball"?)"));
}

}  // namespace
}  // namespace backlot::film
