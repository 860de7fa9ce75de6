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
  const Picture read = decodePicture(encodePng(image), "test.png");
  ASSERT_EQ(read.width, 3);
  ASSERT_EQ(read.height, 2);
  EXPECT_THAT(Vec3(read.at(0, 0)), IsNear(Vec3(0.2F), 0.01F));
  EXPECT_THAT(Vec3(read.at(2, 1)), IsNear(Vec3(1, 0, 0.5F), 0.015F));
}

TEST(Png, WhatIsNoPictureIsAnErrorThatNamesTheFile) {
  EXPECT_THAT(errorOf([] { decodePicture("not a picture", "poster.png"); }), HasSubstr("poster.png"));
}

TEST(Exr, OpensWithTheFormatsMagicNumber) { EXPECT_TRUE(encodeExr(Image(2, 2)).starts_with("\x76\x2f\x31\x01")); }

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
