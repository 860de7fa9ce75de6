#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/process.h"
#include "support/layer_bench.h"

namespace backlot::film {
namespace {

class Pages : public LayerBench {
 protected:
  /// It fills the frame.
  void page(const std::string& html, const std::string& more = "") {
    asset("a.html", html);
    stage(R"({"id": "a", "html": "a.html", "screen": true, "padPx": 0)" + more + "}");
  }
  size_t capturesIn(int frames) {
    std::set<uint64_t> keys;
    for (int frame = 0; frame < frames; ++frame) keys.insert(nodeAt("a#page", frame / 10.0).layer->sheet->key);
    return keys.size();
  }
};

TEST_F(Pages, AStillPageIsCapturedOnceAndComesOutExactly) {
  asset("look.css", "#box {position: absolute; left: 10px; top: 6px; width: 20px; height: 12px; background: #1a7fc3}");
  page(R"(<link rel="stylesheet" href="look.css"><div id="box"></div>)");
  EXPECT_EQ(capturesIn(40), 1U);
  EXPECT_THAT(placeOf("a.box", 0), IsNear(Vec3(20, 12, 0), 1e-3));
  const image::Shown frame = shown();
  EXPECT_EQ(std::ranges::count(frame.pixels, glm::u8vec3(0x1a, 0x7f, 0xc3)), 20 * 12);
  EXPECT_EQ(Levels(frame.at(10, 6)), Levels(0x1a, 0x7f, 0xc3));
  asset("look.css", "#box {height: 100%; background: #f00}");
  reopen();
  EXPECT_EQ(at(10, 6), Levels(255, 0, 0));
}

TEST_F(Pages, AnimationsTimersAndDatesGoByTheFilmsClock) {
  page(R"(<style>div {position: absolute; width: 4px; height: 4px} @keyframes go {to {left: 40px}}</style>
      <div id="css" style="left: 0; animation: go 1s 0.5s linear forwards"></div><div id="timer"></div><div id="painter"></div>
      <script>const start = Date.now();
        setTimeout(() => (timer.style.left = (Date.now() - start) / 100 + 'px'), 2000);
        requestAnimationFrame(function paint(now) { painter.style.left = now / 50 + 'px'; if (now < 300) requestAnimationFrame(paint); });
      </script>)");
  EXPECT_NEAR(placeOf("a.css", 1).x, 2 + 20, 0.02);
  EXPECT_NEAR(placeOf("a.css", 3).x, 2 + 40, 0.02);
  EXPECT_NEAR(placeOf("a.timer", 1.9).x, 2, 0.02);
  EXPECT_NEAR(placeOf("a.timer", 2).x, 2 + 20, 0.02);
  EXPECT_NEAR(placeOf("a.painter", 0.2).x, 2 + 4, 0.02);
  EXPECT_THAT(capturesIn(40), testing::AllOf(testing::Ge(15U), testing::Le(16U)));
}

TEST_F(Pages, TypingClicksDragsAndParamsReachThePage) {
  page(
      R"html(<style>* {position: absolute; box-sizing: border-box} #go:hover {background: #00f}</style>
      <input id="words" style="width: 30px; height: 10px" oninput="count.style.left = this.value.length + 'px'">
      <div id="count" style="top: 12px; width: 2px; height: 2px"></div>
      <div id="go" style="left: 34px; top: 0; width: 30px; height: 20px" onclick="knob.style.top = '36px'"></div>
      <div id="knob" style="left: 0; top: 20px; width: 8px; height: 8px"
           onpointermove="if (event.buttons) this.style.left = event.clientX - 4 + 'px'"></div>
      <div id="bar" style="top: 46px; height: 2px; width: calc(var(--done) * 60px)"></div>)html",
      R"(, "typing": [{"into": "words", "text": "caf\u00e9s", "seconds": 0.4}, {"into": "words", "erase": 2, "at": 0.6}],
          "params": {"done": "t / 4"},
          "pointer": {"opacity": 0, "moves": [{"at": 1, "seconds": 0.5, "to": "go", "click": true}, {"seconds": 0.5, "to": "knob"},
                                              {"seconds": 0.5, "by": [30, 0], "drag": true}]})");
  EXPECT_NEAR(placeOf("a.count", 0.5).x, 1 + 5, 0.02);
  EXPECT_NEAR(placeOf("a.count", 0.9).x, 1 + 3, 0.02);
  EXPECT_EQ(at(50, 10, 16), Levels(0, 0, 255));
  EXPECT_THAT(placeOf("a.knob", 1.5), IsNear(Vec3(4, 24, 0), 0.02));
  EXPECT_THAT(placeOf("a.knob", 3.5), IsNear(Vec3(34, 40, 0), 0.02));
  EXPECT_NEAR(placeOf("a.bar", 2).x, 15, 0.02);
}

TEST_F(Pages, RowsArriveOneByOneAndPushWhatFollows) {
  page(R"(<style>p {margin: 0; height: 10px}</style><div id="rows"><p><p><p></div><p id="after">)",
       R"(, "reveal": {"of": "rows", "shown": 1, "at": 1, "everyS": 1})");
  EXPECT_NEAR(placeOf("a.after", 0.9).y, 15, 0.02);
  EXPECT_THAT(placeOf("a.after", 1.1).y, testing::AllOf(testing::Gt(16), testing::Lt(24)));
  EXPECT_NEAR(placeOf("a.after", 1.9).y, 25, 0.02);
  EXPECT_NEAR(placeOf("a.after", 3).y, 35, 0.02);
}

TEST_F(Pages, APageReachesNoOtherFileAndNoSocket) {
  const Scratch outside;
  writeFile(outside / "secret.css", "body {background: #f00}");
  std::filesystem::create_directories(scratch_ / "assets");
  std::filesystem::create_symlink(outside / "secret.css", scratch_ / "assets/link.css");
  const int listener = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
  sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  socklen_t length = sizeof(address);
  ASSERT_EQ(bind(listener, reinterpret_cast<sockaddr*>(&address), length), 0);
  ASSERT_EQ(listen(listener, 8) + getsockname(listener, reinterpret_cast<sockaddr*>(&address), &length), 0);
  page(fmt::format(R"(<link rel="stylesheet" href="link.css"><link rel="stylesheet" href="file://{0}">
      <link rel="stylesheet" href="..%2f..%2f..%2f..%2f..%2f{0}"><link rel="stylesheet" href="/{0}"><link rel="preconnect" href="http://{1}">
      <img src="https://{1}/a.png" hidden><iframe src="http://{1}" hidden></iframe>
      <script>fetch('http://{1}'); navigator.sendBeacon('http://{1}'); open('http://{1}');
        setTimeout(() => (location = 'http://{1}'), 100); new WebSocket('ws://{1}');</script>)",
                   (outside / "secret.css").string(), fmt::format("127.0.0.1:{}", ntohs(address.sin_port))));
  EXPECT_EQ(at(32, 24, 5), Levels(0));
  EXPECT_THAT(messagesOf(film_->warnings()),
              AllOf(Contains(HasSubstr("assets/link.css, which is not a file in the project")),
                    Contains(HasSubstr("127.0.0.1"))));
  pollfd waiting{listener, POLLIN};
  EXPECT_EQ(poll(&waiting, 1, 0), 0);
  close(listener);
}

TEST_F(Pages, AFaultInThePageIsTold) {
  page("<p id=one>x</p>\n<script>nothing()</script>");
  std::ignore = film_->at(0);
  EXPECT_THAT(messagesOf(film_->warnings()), ElementsAre(HasSubstr("assets/a.html:2: Uncaught ReferenceError")));
  EXPECT_THAT(faultOfNodes(R"({"id": "a", "html": "a.html", "typing": {"into": "two", "text": "x"}})"),
              HasSubstr(R"(assets/a.html: has no element with the id "two"; its ids are: one)"));
}

TEST_F(Pages, TheCheckFindsAPageThatIsCapturedForNothing) {
  const std::string html = "<script>setInterval(() => document.body.dataset.now = Date.now(), 100)</script><body>";
  page(html);
  EXPECT_THAT(run("check_film", R"("film": "a")").failedGate.value().what(),
              HasSubstr("captured 40 times and looks the same"));
  page(html, R"(, "still": true)");
  EXPECT_THAT(run("check_film", R"("film": "a")").summary, HasSubstr("a once"));
}

TEST_F(Pages, WithoutChromiumOnlyTheyFail) {
  const auto still = [&] {
    return Process({"env", "BACKLOT_CHROMIUM=/none",
                    std::filesystem::canonical("/proc/self/exe").parent_path() / "../backlot", "-C", scratch_.root(),
                    "still", "film.a", "-o", scratch_ / "a.png"})
        .finish();
  };
  stage(R"({"id": "a", "headline": "Hello"})");
  EXPECT_TRUE(still().succeeded);
  page("<p>Hello");
  EXPECT_THAT(still().output, HasSubstr("apt install chromium"));
}

TEST_F(Pages, FramesWithLayersAndShadersAreTheSameBytesInAnyOrder) {
  asset(
      "a.html",
      R"(<style>@keyframes go {to {transform: rotate(40deg) scale(1.6)}} input {width: 40px; transition: background 1s}
      :focus {background: #fa0}</style><p style="animation: go 2s forwards; margin: 0">Turn</p><input id="words">
      <script>setInterval(() => (document.body.style.color = `hsl(${360 * Math.random()} 90% 60%)`), 700)</script>)");
  const std::string nodes = std::string(kSun) + R"(,
      {"id": "page", "html": "a.html", "sizePx": [60, 44], "padPx": 30, "widthM": 2, "turn": [0, "10 * t", 0],
       "typing": {"into": "words", "text": "abc", "at": 1}, "pointer": {"sizePx": 8, "moves": [{"to": "words", "click": true}]}},
      {"id": "drop", "sdf": "blob", "cells": 24, "at": [0.8, 0, 0]}, {"id": "ball", "shape": "sphere", "radius": 0.4, "at": [-1, 0, -1], "surface": "veins"},
      {"id": "ping", "effect": "rings", "screen": true}, {"id": "title", "headline": "Hi", "fontPx": 14},
      {"id": "mist", "pass": "fog"}, {"id": "grade", "pass": "grade"})";
  const auto drawn = [&](const std::vector<int>& frames) {
    std::filesystem::remove_all(scratch_ / ".cache");
    stage(nodes);
    reel::Printer own = printer();
    std::map<int, std::string> pngs;
    for (const int frame : frames) pngs[frame] = image::encodePng(render::finished(own.latentOf(frame)));
    return pngs;
  };
  const auto forwards = drawn({3, 4, 11, 12, 13, 30});
  EXPECT_NE(forwards.at(11), forwards.at(12));
  EXPECT_TRUE(drawn({30, 12, 4, 13, 3, 11}) == forwards);
}

}  // namespace
}  // namespace backlot::film
