#include <numeric>

#include "image/codec.h"
#include "kit/daylight.h"
#include "kit/gobo_picture.h"
#include "kit/stage.h"
#include "support/support.h"

namespace backlot::kit {
namespace {

std::string asset(const std::string& /*name*/) { return image::encodePng(image::Raster<uint32_t>(4, 2, 0xff0000ffU)); }

Lighting read(const std::string& fields) { return readLighting(json(R"({"id": "a", )" + fields + "}")); }

scene::Scene lit(const Lighting& lighting) {
  Pictures pictures(asset);
  scene::Scene scene;
  addLighting(scene, lighting, {}, {&pictures});
  return scene;
}

/// The light that each texel of the gobo gives.
image::Raster<float> lightOf(const std::string& gobo, float timeS = 0) {
  Pictures pictures(asset);
  const scene::Gobo picture = drawn(readGobo(json(gobo)), timeS, 0, pictures);
  const image::Texels& texels = picture.texture->texels();
  image::Raster<float> light(texels.width, texels.height);
  for (size_t i = 0; i < light.pixels.size(); ++i) light.pixels[i] = picture.gain * unpacked(texels, texels.data[i]).g;
  return light;
}

float meanOf(const image::Raster<float>& light) {
  return std::accumulate(light.pixels.begin(), light.pixels.end(), 0.0F) / static_cast<float>(light.pixels.size());
}

Lighting noonAt(float hour) {
  Lighting lighting = shipped().catalog().looks().at("noon").lighting;
  lighting.timeOfDay = hour;
  return atItsHour(lighting, false);
}

TEST(Lighting, ComesBackFromItsJsonWithAllThatWasSaid) {
  const Field said =
      json(R"({"id": "a", "skyHour": 9, "rain": 0.5, "snow": 0.25, "fogBanks": 0.1, "windMps": 4, "windFromDeg": 30,
    "key": {"gel": "cto", "shadows": false, "gobo": {"pattern": "leaves", "sizeM": 2, "strength": 0.5, "speed": 3}},
    "rim": {"gel": "#102030", "gobo": {"picture": "a.png"}},
    "haze": {"color": "#aabbcc", "density": 0.03, "forward": 0.6, "smoke": 0.5, "shafts": 2, "cones": 3},
    "sky": {"clouds": 0.4, "stars": 2, "disc": 9, "picture": "sky.hdr", "brightness": 2, "turnDeg": 40,
            "backdrop": {"color": "#808080", "picture": "b.png"}}})");
  const Json written = toJson(readLighting(said));
  const Json leaves = said.json().flatten();
  for (const auto& leaf : leaves.items()) EXPECT_EQ(written.at(Json::json_pointer(leaf.key())), leaf.value());
  EXPECT_EQ(toJson(readLighting({written, "again"})), written);
}

TEST(Lighting, AGelMultipliesAWash) {
  const scene::Light key =
      lit(read(R"("key": {"intensity": 1, "color": "#ffff00", "gel": "#00ffff", "shadows": false})")).lights.at(0);
  EXPECT_THAT(key.color, IsNear(Vec3(0, 1, 0), 1e-6F));
  EXPECT_FALSE(key.castsShadows);
  EXPECT_GT(readGel(json(R"("cto")")).color.r, readGel(json(R"("cto")")).color.b);
  EXPECT_THAT(errorOf([] { read(R"("key": {"gel": "ambre"})"); }), HasSubstr(R"(did you mean "amber")"));
}

TEST(Lighting, ShowsTheDiscWhereTheKeyComesFrom) {
  const scene::Scene scene =
      lit(read(R"("key": {"intensity": 1, "azimuthDeg": 90, "elevationDeg": 30}, "sky": {"disc": 5})"));
  EXPECT_THAT(scene.sky.toSun, IsNear(Vec3(0.866F, 0.5F, 0), 1e-3F));
  EXPECT_THAT(Vec3(scene.lights.at(0).frame[2]), IsNear(scene.sky.toSun, 1e-5F));
  EXPECT_THAT(scene.sky.disc, IsNear(5, 1e-5F));
}

TEST(Lighting, TakesItsSkyAndBackdropFromPictures) {
  const scene::Sky sky = lit(read(R"("sky": {"picture": "a.png", "backdrop": {"picture": "b.png"}})")).sky;
  EXPECT_THAT(sky.picture->at(0, 0), IsNear(Vec3(1, 0, 0), 1e-5F));
  EXPECT_EQ(sky.backdropPicture->width, 4);
  EXPECT_EQ(sky.backdrop, Color(1));
}

TEST(Gobo, BlindsAreLevelSlatsAndStrengthFadesThem) {
  const image::Raster<float> blinds = lightOf(R"("blinds")");
  EXPECT_NEAR(meanOf(blinds), 0.5F, 0.05F);
  for (int y = 0; y < blinds.height; ++y) EXPECT_EQ(blinds.at(0, y), blinds.at(77, y));
  EXPECT_NEAR(meanOf(lightOf(R"({"pattern": "blinds", "strength": 0.5})")), 0.75F, 0.03F);
  EXPECT_NEAR(meanOf(lightOf(R"({"picture": "red.png", "strength": 0.25})")), 0.75F, 0.01F);
}

TEST(Gobo, LeavesAndCausticsMoveWithTimeAloneAndTile) {
  for (const char* gobo : {R"("leaves")", R"("caustics")"}) {
    const image::Raster<float> light = lightOf(gobo, 2);
    EXPECT_TRUE(light.pixels == lightOf(gobo, 2).pixels);
    EXPECT_FALSE(light.pixels == lightOf(gobo, 2.5F).pixels);
    float acrossTheSeam = 0;
    float farApart = 0;
    for (int y = 0; y < light.height; ++y) {
      acrossTheSeam += std::abs(light.at(0, y) - light.at(light.width - 1, y));
      farApart += std::abs(light.at(0, y) - light.at(light.width / 3, y));
    }
    EXPECT_LT(acrossTheSeam, 0.5F * farApart) << gobo;
  }
}

TEST(Gobo, CausticsGatherLightAndAddNone) {
  const image::Raster<float> light = lightOf(R"("caustics")", 7);
  EXPECT_NEAR(meanOf(light), 1, 0.01F);
  EXPECT_GT(*std::max_element(light.pixels.begin(), light.pixels.end()), 3);
}

TEST(Flicker, WaversAboutTheLampsOwnBrightnessAndNoTwoLampsAgree) {
  for (const auto& [name, flicker] : kFlickers) {
    float sum = 0;
    int differing = 0;
    for (int frame = 0; frame < 2400; ++frame) {
      const Color light = flickerAt(flicker, ratio(frame, 24), Dice(1));
      ASSERT_GT(smallest(light), 0);
      sum += luminance(light);
      differing += light == flickerAt(flicker, ratio(frame, 24), Dice(2)) ? 0 : 1;
    }
    EXPECT_NEAR(sum / 2400, 1, 0.12F) << name;
    EXPECT_EQ(differing > 2000, flicker != Flicker::None) << name;
  }
}

TEST(Daylight, TheSunRisesAtSixAndSetsAtHalfPastSeven) {
  EXPECT_NEAR(sunElevationDeg(6), 0, 1e-3F);
  EXPECT_NEAR(sunElevationDeg(19.5F), 0, 1e-3F);
  EXPECT_GT(sunElevationDeg(12.75F), sunElevationDeg(12));
  EXPECT_LT(sunElevationDeg(0), 0);
}

TEST(Daylight, MorningsAreLowAndWarmAndNightsDimBlueAndStarry) {
  const Lighting morning = noonAt(7);
  const Lighting noon = noonAt(13);
  const Lighting night = noonAt(23);
  EXPECT_LT(morning.key.elevationDeg, noon.key.elevationDeg / 2);
  EXPECT_LT(morning.key.color.b, noon.key.color.b / 2);
  EXPECT_LT(morning.key.toSource().x * noonAt(18).key.toSource().x, 0);
  EXPECT_LT(night.key.intensity, noon.key.intensity / 4);
  EXPECT_GT(night.key.color.b, night.key.color.r);
  EXPECT_LT(luminance(night.sky.zenith), luminance(noon.sky.zenith) / 10);
  EXPECT_GT(night.sky.stars, 0);
  EXPECT_EQ(noon.sky.stars, 0);
}

TEST(Daylight, NeverJumpsFromOneMinuteToTheNext) {
  const auto lightAt = [](int minute) {
    const Wash key = noonAt(ratio(minute, 60)).key;
    return key.toSource() * key.intensity;
  };
  for (int minute = 0; minute < 24 * 60; ++minute)
    EXPECT_THAT(lightAt(minute), IsNear(lightAt(minute + 1), 0.08F)) << minute;
}

TEST(Daylight, TheSkyOfALookFollowsAnHourThatIsWrittenOverItsOwn) {
  const Look& noon = shipped().catalog().looks().at("noon");
  EXPECT_GT(lit(readLook(json(R"({"id": "a", "timeOfDay": 23})"), noon).lighting).sky.stars, 0);
  const Look own = readLook(json(R"({"id": "a", "timeOfDay": 23, "sky": {"zenith": "#ff0000"}})"), noon);
  EXPECT_THAT(lit(own.lighting).sky.zenith, IsNear(Vec3(1, 0, 0), 0));
}

}  // namespace
}  // namespace backlot::kit
