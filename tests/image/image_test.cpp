#include <numeric>

#include "image/codec.h"
#include "image/contact_sheet.h"
#include "image/view.h"
#include "support/support.h"

namespace backlot::image {
namespace {

TEST(Color, FollowsTheSrgbCurve) {
  EXPECT_THAT(*parseColor("#ff8000"), IsNear(Vec3(1, 0.2159F, 0), 1e-3F));
  EXPECT_EQ(formatColor(*parseColor("#1a9")), "#11aa99");
  EXPECT_FALSE(parseColor("#12345"));
}

TEST(Png, KeepsAPictureWithinAnEightBitStep) {
  Image image(3, 2, Vec3(0.2F));
  image.at(2, 1) = {1, 0, 0.5F};
  const Image read = decodeImage(encodePng(image), "test.png");
  ASSERT_EQ(read.width, 3);
  ASSERT_EQ(read.height, 2);
  EXPECT_THAT(read.at(0, 0), IsNear(Vec3(0.2F), 0.01F));
  EXPECT_THAT(read.at(2, 1), IsNear(Vec3(1, 0, 0.5F), 0.015F));
}

TEST(Png, WhatIsNoPictureIsAnErrorThatNamesTheFile) {
  EXPECT_THAT(errorOf([] { decodeImage("not a picture", "poster.png"); }), HasSubstr("poster.png"));
}

TEST(Exr, KeepsLightExactly) {
  const Image image(2, 3, {1e-5F, 0.3F, 4e5F});
  EXPECT_TRUE(encodeExr(image).starts_with("\x76\x2f\x31\x01"));
  EXPECT_EQ(decodeImage(encodeExr(image), "test.exr").pixels, image.pixels);
}

TEST(Codec, APictureOver8192PixelsLongIsHalved) {
  Image sky(16'384, 3, Vec3(1));
  sky.at(16'383, 0) = Vec3(401);
  const Image half = decodeImage(encodeExr(sky), "sky.exr");
  ASSERT_EQ(glm::ivec2(half.width, half.height), glm::ivec2(8192, 2));
  EXPECT_EQ(half.at(8191, 0), Vec3(101));
  EXPECT_EQ(half.at(8191, 1), Vec3(1));

  Raster<uint32_t> photo(2, 8193, 0xff000000U);
  photo.at(0, 0) = 0xff204080U;
  const Raster<uint32_t> texels = decodeTexels(encodePng(photo), "photo.png");
  ASSERT_EQ(glm::ivec2(texels.width, texels.height), glm::ivec2(1, 4097));
  EXPECT_EQ(texels.at(0, 0), 0xff081020U);
  EXPECT_EQ(decodeImage(encodePng(Image(8192, 1)), "").width, 8192);
  EXPECT_THAT(errorOf([] { decodeImage(encodePng(Image(16'385, 1)), ""); }), HasSubstr("the limit is 16384 a side"));
}

TEST(Png, DitherKeepsTheMeanOfALevelBetweenTwoSteps) {
  const Image between(64, 64, (*parseColor("#404040") * 3.0F + *parseColor("#414141")) / 4.0F);
  const auto meanAt = [&](float dither) {
    const Image read = decodeImage(encodePng(between, dither), "");
    return std::accumulate(read.pixels.begin(), read.pixels.end(), Vec3(0)).g / 4096;
  };
  EXPECT_NEAR(meanAt(1), between.at(0, 0).g, 1e-4F);
  EXPECT_NEAR(meanAt(0), parseColor("#404040")->g, 1e-4F);
}

Color shown(Color light, const View& view) { return viewed(Image(1, 1, light), view).pixels[0]; }
Color agx(Color light) { return shown(light, {}); }

TEST(View, StandardMultipliesByTheExposureAndClips) {
  EXPECT_THAT(shown({0.1F, 0.4F, 3}, {Transform::Standard, 2}), IsNear(Vec3(0.2F, 0.8F, 1), 1e-4F));
}

TEST(View, NeutralGivesABaseColourBackAndHoldsItsHue) {
  const Color base(0.6F, 0.3F, 0.1F);
  EXPECT_THAT(shown(base + 0.04F, {Transform::Neutral}), IsNear(base, 1e-4F));
  const Color bright = shown(8.0F * base + 0.04F, {Transform::Neutral});
  EXPECT_LT(bright.r, 1);
  EXPECT_NEAR((bright.g - bright.b) / (bright.r - bright.b), 0.4F, 1e-3F);
}

TEST(View, BloomSpreadsLightAndMakesNone) {
  Image light(128, 128);
  light.at(64, 64) = Vec3(1);
  const Image seen = viewed(light, {.transform = Transform::Standard, .bloom = 0.5F});
  EXPECT_GT(seen.at(67, 64).g, seen.at(76, 64).g);
  EXPECT_GT(seen.at(76, 64).g, 2e-6F);
  EXPECT_NEAR(std::accumulate(seen.pixels.begin(), seen.pixels.end(), Vec3(0)).g, 1, 0.06F);
}

TEST(View, AVignetteTakesItsShareFromTheCornersAlone) {
  const Image seen = viewed(Image(320, 180, Vec3(0.5F)), {.transform = Transform::Standard, .vignette = 0.4F});
  EXPECT_NEAR(seen.at(160, 90).g, 0.5F, 1e-3F);
  EXPECT_NEAR(seen.at(0, 0).g, 0.3F, 0.005F);
}

TEST(Agx, RisesSteadilyKeepsGreyGreyAndRollsOffToWhite) {
  float last = -1;
  for (int stop = -8; stop <= 4; ++stop) {
    const Color seen = agx(Color(std::exp2(static_cast<float>(stop))));
    EXPECT_GT(seen.g, last);
    EXPECT_NEAR(seen.r, seen.b, 0.01F);
    last = seen.g;
  }
  EXPECT_LE(largest(agx(Color(1e6F))), 1);
  EXPECT_NEAR(agx(Color(0.18F)).g, 0.2F, 0.04F);
}

TEST(ContactSheet, HoldsEveryTileAndDrawsLabels) {
  const std::vector<Tile> tiles(5, {Image(40, 30, {1, 0, 0}), "sofa"});
  const Image sheet = contactSheet(tiles);
  EXPECT_EQ(std::ranges::count(sheet.pixels, Vec3(1, 0, 0)), 5 * 40 * 30);
  EXPECT_GT(std::ranges::count_if(sheet.pixels, [](Vec3 pixel) { return pixel.g > 0.3F; }), 5 * 20);
}

}  // namespace
}  // namespace backlot::image
