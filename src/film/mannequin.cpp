#include "film/mannequin.h"

#include <fmt/core.h>

#include <algorithm>

#include "film/acts.h"
#include "film/company.h"
#include "film/operators.h"

namespace backlot::film {
namespace {

/// It rises from 0 to 1 over the first `easeS` of the span, and falls again after its end.
float during(const Span& span, double timeS, double easeS) {
  const float risen = span.atS <= 0 ? 1 : smoothly(Span{span.atS, span.atS + easeS}.shareAt(timeS));
  return risen * (1 - smoothly(Span{span.untilS, span.untilS + easeS}.shareAt(timeS)));
}

float duringAny(const std::vector<Span>& spans, double timeS, double easeS) {
  float most = 0;
  for (const Span& span : spans) most = std::max(most, during(span, timeS, easeS));
  return most;
}

constexpr double kReachS = 0.45;

/// The head nods with the words, and the left hand helps with any but the shortest lines.
void speak(const Figure& figure, Pose& pose, const std::vector<Span>& lines, const Now& now) {
  constexpr double kShortestGestureS = 1.6;
  const auto wave = [&](double hertz) {
    return static_cast<float>(std::sin(2 * std::numbers::pi * hertz * now.timeS));
  };
  for (const Span& line : lines) {
    const float share = during({line.atS - 0.15, line.untilS - 0.35}, now.timeS, 0.4);
    if (share == 0) continue;
    figure.bend(pose, "head", {2.2F * wave(1.9) + 1.6F * wave(0.83), 0, 2 * wave(0.37)}, share);
    if (line.seconds() < kShortestGestureS) continue;
    figure.bend(pose, "left_shoulder", {-14 + 3 * wave(0.6), 0, 0}, share);
    figure.bend(pose, "left_elbow", {-92 + 8 * wave(1.1) + 5 * wave(0.47), 0, 0}, share);
    figure.bend(pose, "left_wrist", {6 * wave(1.1), 55, 0}, share);
  }
}

/// Down and to its left, as far as a head can turn toward `way`, which is in the frame of its chest.
Vec2 headTurnDegFor(Vec3 way) {
  constexpr float kWidestDeg = 100;
  const float yawDeg = yawOf(way);
  // Nobody tries to see what is right behind them, where the way round would flip.
  const float tries = 1 - glm::smoothstep(165.0F, 180.0F, std::abs(yawDeg));
  return tries * Vec2(std::clamp(-glm::degrees(std::asin(std::clamp(way.y, -1.0F, 1.0F))), -25.0F, 30.0F),
                      std::clamp(yawDeg, -kWidestDeg, kWidestDeg));
}

/// The turn is shared among the waist, the neck and the head.
Act looksAct(const Field& list, const Figure& figure, const Reader& reader) {
  constexpr double kGlanceS = 0.5;
  std::vector<std::pair<double, Motion>> looks;
  for (const Field& look : list.items()) {
    look.allowOnly("at to");
    const double atS = reader.clock.time(look["at"], 0);
    if (!looks.empty()) requireOrder(look["at"], atS, looks.back().first);
    looks.emplace_back(atS, motionIn(look, "to", Sort::Point, reader));
  }
  const std::array limbs{1 + figure.limbOn("waist"), 1 + figure.limbOn("neck"), 1 + figure.limbOn("head")};
  return [=](Take& take, const Body& body, const Now& now) {
    const Mat4 chest = worldOf(take.scene, body.root + limbs[0]);
    const Vec3 eyes = transformPoint(worldOf(take.scene, body.root + limbs[2]), {0, 0.09F, 0});
    Vec2 turnDeg(0);
    for (const auto& [atS, target] : looks) {
      const Vec3 way = target ? unitOr((target.at(now) - eyes) * Mat3(chest), {0, 0, 1}) : Vec3(0, 0, 1);
      turnDeg = glm::mix(turnDeg, headTurnDegFor(way), during({atS, kLongestFilmS}, now.timeS, kGlanceS));
    }
    const std::array turns{Vec3(0, 0.3F * turnDeg.y, 0), Vec3(0, 0.7F * turnDeg.y, 0), Vec3(turnDeg.x, 0, 0)};
    for (size_t i = 0; i < limbs.size(); ++i)
      take.scene.nodes[body.root + limbs[i]].transform *= placement(Vec3(0), turns[i]);
  };
}

/// A thing is carried upright, by its grip or else by its middle.
Act holdAct(const Field& thing, const Span& span, const Figure& figure) {
  const Vec3 palmM = figure.scale() * Vec3(0.035F, -0.09F, 0);
  return
      [=, wrist = 1 + figure.limbOn("right_wrist"), name = thing.text()](Take& take, const Body& body, const Now& now) {
        const Thing& held = take.things.named(name, thing).front();
        if (held.node < 0 || take.scene.nodes[held.node].parent >= 0)
          thing.fail("must be a thing that hangs on no other");
        scene::Node& node = take.scene.nodes[held.node];
        node.moves = true;
        const float share = during({span.atS <= 0 ? 0 : span.atS + kReachS / 2, span.untilS}, now.timeS, kReachS);
        const auto grip = std::ranges::find(node.sockets, scene::SocketKind::Grip, &scene::Socket::kind);
        const Vec3 handle = grip != node.sockets.end() ? grip->positionM : held.bounds.middle();
        const Vec3 hand = transformPoint(worldOf(take.scene, body.root + wrist), palmM);
        const Vec3 at = glm::mix(transformPoint(node.transform, handle), hand, share);
        const float turnDeg =
            share * std::remainder(yawOf(worldOf(take.scene, body.root)[2]) - yawOf(node.transform[2]), 360.0F);
        if (share > 0)
          node.transform = placement(at, {0, turnDeg, 0}) * Mat4(Mat3(node.transform)) * placement(-handle);
      };
}

}  // namespace

Role mannequinRole(const Field& node, Workshop& workshop, const Reader& reader) {
  node.allowOnly(fmt::format("{} mannequin heightM start pose face yawDeg actions looks holds joints", kNodeKeys));
  const Player& player = workshop.company.add(node, reader.clock);
  const Figure& figure = player.figure;
  const Field color = node["mannequin"];
  Role role{.parts = {.nodes = {{.piece = set::kMannequin, .role = "figure"}}}, .moves = true};
  kit::addUnlitPiece(role.parts, {.parent = 0}, figure.piece(),
                     {{"mannequin", color.isFlag() ? kit::Color(0.8F, 0.62F, 0.42F) : image::readColor(color)}});
  role.parts.nodes[1].name = ".pelvis";

  std::vector<Span> lines;
  const double startS = reader.clock.originS() - workshop.script.span.atS;
  for (const Line& line : workshop.script.lines) {
    if (line.by == player.id) lines.push_back({snapped(line.span.atS - startS), snapped(line.span.untilS - startS)});
  }
  if (node["looks"]) role.acts[kAttend].push_back(looksAct(node["looks"], figure, reader));
  std::vector<Span> holding;
  for (const Field& hold : node["holds"].items()) {
    hold.allowOnly("thing at seconds until");
    role.acts[kAttend].push_back(
        holdAct(hold["thing"], holding.emplace_back(reader.clock.span(hold, {0, kLongestFilmS})), figure));
  }
  role.acts[kPose].emplace_back([&player, lines, holding](Take& take, const Body& body, const Now& now) {
    std::optional<Pose> pose = player.poseAt(now.timeS);
    if (!pose) body.hide(take.scene);
    if (!pose) pose = player.figure.standing(player.feetM, player.yawDeg);
    speak(player.figure, *pose, lines, now);
    const float holds = duringAny(holding, now.timeS, kReachS);
    player.figure.bend(*pose, "right_shoulder", {-14, 0, 0}, holds);
    player.figure.bend(*pose, "right_elbow", {-82, 0, 0}, holds);
    player.figure.apply(*pose, body.nodesIn(take.scene));
  });
  addJoints(role, node["joints"], figure.piece(), workshop.stock.figures().recipes().family(set::kMannequin), reader,
            1);
  return role;
}

}  // namespace backlot::film
