#include "film/flat.h"

#include <fmt/core.h>

#include <algorithm>

#include "artwork/svg.h"

namespace backlot::film {
namespace {

using artwork::Box;

Vec2 readPair(const Field& field, float least, float most, Vec2 usual) {
  if (!field) return usual;
  const std::vector<Field> items = field.items(2, 2);
  return {items[0].numberIn(least, most), items[1].numberIn(least, most)};
}

geometry::Bounds boundsOf(Box box, const Plane& plane, Vec3 origin) {
  geometry::Bounds bounds;
  for (const Vec2 corner : {box.min, box.max}) bounds.add(plane.pointAt(corner) - origin);
  return bounds;
}

/// As CSS has it: the eye is in front of the layer's anchor. Whatever is on the layer is seen from there too.
Act perspectiveAct(float eyePx) {
  return [eyePx](Take& take, const Body& body, const Now& /*now*/) {
    Mat4& frame = take.scene.nodes[body.root].transform;
    for (const int axis : {0, 1}) frame[axis] -= frame[axis].z / eyePx * frame[3];
  };
}

}  // namespace

Vec2 readSizePx(const Field& field, Vec2 usual) { return readPair(field, 1, 100'000, usual); }

Flat::Flat(const Field& node, Workshop& workshop, const Reader& reader, std::string_view keys, Usual usual)
    : node_(node), workshop_(workshop), reader_(reader), anchor_(readPair(node["anchor"], -10, 10, usual.anchor)) {
  node.allowOnly(fmt::format("{} {} {}", kNodeKeys, kLayerKeys, keys));
  const std::string on = node["on"].text("");
  if (const auto found = workshop.planes.find(on.substr(0, on.find('.'))); found != workshop.planes.end())
    parent_ = &found->second;
  const bool isBehind = node["behind"].flag();
  isOnScreen_ =
      node["screen"].flag(isBehind || (parent_ != nullptr ? parent_->isOnScreen : usual.isOnScreen && !node["widthM"]));
  if (isBehind && !isOnScreen_) node["behind"].fail(R"(is for a layer on the "screen")");
  if (node["perspectivePx"] && !isOnScreen_) node["perspectivePx"].fail(R"(is for a layer on the "screen")");
  for (const char* key : {"widthM", "lit"}) {
    if (isOnScreen_ && node[key]) node[key].fail(R"(is for a layer in the world, and this one is on the "screen")");
  }
  canvas = {node.where(), node["padPx"].numberIn(0, 2000, usual.padPx),
            node["resolution"].numberIn(0.05F, 16, isOnScreen_ ? workshop.stock.screen.resolution : 2)};
}

void Flat::add(std::string name, const artwork::Artwork& still) {
  add(std::move(name), [look = Look{{still.sheet}, still.area}](auto&&... /*moment*/) { return look; });
}

void Flat::add(const Pointer& pointer) {
  constexpr float kTipPx = 24;  // From the left and the top of each picture,
  constexpr float kOwnPx = 26;  // in which the arrow is this tall.
  constexpr double kRingS = 0.45;
  hasPointer_ = true;
  const Field field = node_["pointer"];
  if (!field) return;
  const float scale = field["sizePx"].numberIn(4, 1000, 36) / kOwnPx;
  const auto pictureOf = [&](const std::string& name) {
    const Path path = workshop_.stock.sources.library / "layers" / (name + ".svg");
    return artwork::svgArtwork(readFile(path), path, {}, {canvas.where, 0, 1.5F * scale * canvas.resolution});
  };
  const auto lookOf = [scale](const artwork::Artwork& picture, Vec2 at, float size, float opacity) {
    return Look{{.sheet = picture.sheet, .opacity = opacity},
                {at + (picture.area.min - kTipPx) * scale * size, at + (picture.area.max - kTipPx) * scale * size}};
  };
  add("click", [=, ring = pictureOf("click")](const Take& take, const Body& /*body*/, const Now& now) {
    const double sinceS = pointer.sinceClick(take.held(now).timeS);
    const float share = Span{0, kRingS}.shareAt(sinceS);
    return lookOf(ring, pointer.at(take.held(now).timeS - std::min(sinceS, kRingS)), 1.5F - 1.2F * square(1 - share),
                  1 - share);
  });
  std::map<std::string, artwork::Artwork> shapes;
  for (const std::string& shape : pointer.shapes()) shapes[shape] = pictureOf("pointer_" + shape);
  add("pointer",
      [=, opacity = motionIn(field, "opacity", Sort::Number, reader_["pointer"]),
       liftPx = field["liftPx"].numberIn(0, 10'000, 0)](const Take& take, const Body& /*body*/, const Now& now) {
        const Now held = take.held(now);
        Look look = lookOf(shapes.at(pointer.shapeAt(held.timeS)), pointer.at(now.timeS),
                           pointer.isDown(held.timeS) ? 0.86F : 1, opacity.number(held, 1));
        look.liftPx = liftPx;
        return look;
      });
}

Plane Flat::planeFor(Vec2 sizePx) const {
  constexpr float kUsualPixelM = 0.001F;
  if (isOnScreen_) return {anchor_ * sizePx, Vec2(1), true};
  const float usualM = parent_ != nullptr && !parent_->isOnScreen ? parent_->step.x : kUsualPixelM;
  const float pixelM = node_["widthM"] ? node_["widthM"].numberIn(1e-4F, 1e5F) / sizePx.x : usualM;
  return {anchor_ * sizePx, {pixelM, -pixelM}, false};
}

Act Flat::showing(Plane plane) {
  const auto dial = [&](std::string_view key) { return motionIn(node_, key, Sort::Number, reader_); };
  return [plane, leaves = std::move(leaves_), opacity = dial("opacity"), blurPx = dial("blurPx"),
          bright = dial("bright"), isLit = node_["lit"].flag()](Take& take, const Body& body, const Now& now) {
    constexpr float kWidestBlurPx = 1000;
    const Now held = take.held(now);
    for (size_t i = 0; i < leaves.size(); ++i) {
      auto [layer, area, liftPx] = leaves[i].second(take, body, now);
      layer.opacity = saturate(layer.opacity) * saturate(opacity.number(held, 1));
      if (layer.opacity == 0 || (!layer.sheet && !layer.effect)) continue;
      layer.sizePx = area.size();
      layer.blurPx = std::min(std::hypot(layer.blurPx, std::max(blurPx.number(held), 0.0F)), kWidestBlurPx);
      layer.bright = std::clamp(bright.number(held, 1), 0.0F, 1e4F);
      std::tie(layer.isLit, layer.isOnScreen) = std::pair(isLit, plane.isOnScreen);
      scene::Node& node = take.scene.nodes[body.root + 1 + i];
      node.transform = placement(plane.pointAt(area.min, liftPx), Vec3(0), Vec3(area.size() * plane.step, 1));
      node.mesh = plane.isOnScreen ? nullptr : scene::unitSquare();
      node.layer = std::make_shared<scene::Layer>(std::move(layer));
    }
  };
}

Role Flat::finish(Vec2 sizePx, const std::function<Parts(double)>& partsAt) && {
  if (!hasPointer_)
    add(Pointer(node_["pointer"], reader_.clock, sizePx, workshop_.stock,
                [&](const Pointer& /*soFar*/, double timeS) { return partsAt(timeS); }));
  const Plane plane = workshop_.planes[node_["id"].text()] = planeFor(sizePx);
  Role role;
  role.parts = {.nodes = {{.role = node_["behind"].flag() ? "backdrop" : "layer"}}, .materials = {{.name = "layer"}}};
  role.atM = isOnScreen_ && !node_["on"] ? Vec3(workshop_.stock.screen.sizePx / 2.0F, 0) : Vec3(0);
  role.boxes = {{0, boundsOf({Vec2(0), sizePx}, plane, Vec3(0))}};
  role.channels = {
      {"at", Sort::Point, role.atM}, {"opacity", Sort::Number, Vec3(1)}, {"blurPx"}, {"bright", Sort::Number, Vec3(1)}};
  if (node_["pointer"]) role.channels.push_back({"pointer/opacity", Sort::Number, Vec3(1), true});
  std::vector<scene::Node>& nodes = role.parts.nodes;
  for (const auto& [name, leaf] : leaves_) nodes.push_back({.name = "#" + name, .parent = 0, .materials = {0}});
  const auto firstPart = static_cast<int>(nodes.size());
  for (const auto& [name, box] : partsAt(reader_.clock.lengthS())) {
    role.boxes.emplace_back(nodes.size(), boundsOf(box, plane, plane.pointAt(box.middle())));
    nodes.push_back({.name = "." + name, .parent = 0, .role = "part"});
  }
  role.acts[kPose].emplace_back([=](Take& take, const Body& body, const Now& now) {
    int next = body.root + firstPart;
    for (const auto& [name, box] : partsAt(take.held(now).timeS))
      take.scene.nodes[next++].transform = placement(plane.pointAt(box.middle()));
  });
  if (isOnScreen_)
    role.acts[kPose].push_back(
        perspectiveAct(node_["perspectivePx"].numberIn(1, 1e8F, 2 * workshop_.stock.screen.sizePx.y)));
  role.acts[kShine].push_back(showing(plane));
  return role;
}

Role Flat::finish(const artwork::Artwork& artwork) && {
  return std::move(*this).finish(artwork.sizePx, [parts = artwork.parts](double /*timeS*/) { return parts; });
}

}  // namespace backlot::film
