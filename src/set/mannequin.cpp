#include "set/mannequin.h"

#include <algorithm>

#include "geometry/contact.h"
#include "kit/stage.h"
#include "set/placed.h"

namespace backlot::set {
namespace {

using scene::SocketKind;

constexpr float kGrownM = 1.75F;

/// By the joint that each hangs on. Arms and feet can always be moved out of the way.
constexpr std::array<Named<std::string_view>, 7> kBodyParts{{{"pelvis", ""},
                                                             {"chest", "waist"},
                                                             {"head", "head"},
                                                             {"thigh", "left_hip"},
                                                             {"thigh", "right_hip"},
                                                             {"shin", "left_knee"},
                                                             {"shin", "right_knee"}}};

/// Most natural first.
std::vector<kit::Values> posesFor(const scene::Socket& socket) {
  const float heightM = heightFor(socket);
  if (socket.kind != SocketKind::Sit)
    return {{{"height", heightM}, {"pose", socket.kind == SocketKind::Sleep ? 2 : 0}}};
  std::vector<kit::Values> poses;
  for (const float spreadDeg : {4.0F, 38.0F}) {
    for (const float legsOutDeg : {0.0F, 25.0F, 55.0F, 85.0F}) {
      // A seat may stand on a dais of its own, so its sitter's floor may be higher than its foot.
      for (const float mostM : {1.5F, 0.45F}) {
        poses.push_back({{"height", heightM},
                         {"pose", 1},
                         {"pelvisM", std::clamp(std::round(socket.positionM.y * 50) / 50, 0.1F, mostM)},
                         {"legsOutDeg", legsOutDeg},
                         {"spreadDeg", spreadDeg}});
      }
    }
  }
  return poses;
}

Vec3 pelvisOf(const kit::Piece& figure) {
  const auto hip = std::ranges::find(figure.limbs, "left_hip", &kit::Limb::joint);
  return hip == figure.limbs.end() ? Vec3(0) : Vec3(figure.frameOf(*hip)[3]) * Vec3(0, 1, 1);
}

/// Flesh and cushions give, so only the core of each part has to be clear.
std::string clashOf(const kit::Piece& figure, const Mat4& frame, const kit::Piece& owner) {
  const Vec3 coreShare(0.4F, 0.7F, 0.4F);
  for (const kit::Limb& limb : figure.limbs) {
    std::string name = nameIn(kBodyParts, limb.joint);
    if (name.empty()) continue;
    const Bounds whole = geometry::boundsOf(*limb.mesh);
    const Bounds core = whole.grown(whole.size() * ((limb.parent < 0 ? Vec3(0.4F) : coreShare) - 1.0F) / 2.0F);
    const Mat4 toLimb = inverseOf(frame * figure.frameOf(limb));
    for (const kit::Limb& other : owner.limbs) {
      if (geometry::enters(*other.mesh, toLimb * owner.frameOf(other), core)) return name;
    }
  }
  return "";
}

}  // namespace

float heightFor(const scene::Socket& socket) {
  return socket.role == "baby" ? 0.72F : (socket.role == "child" ? 1.2F : kGrownM);
}

Fit fitAt(const scene::Socket& socket, const kit::Piece* owner, PieceStore& store) {
  constexpr float kBeddingM = 0.14F;  // A sleeper lies in the pillow and under the covers.
  constexpr float kSitterOverSeatM = 0.1F;
  const bool isStanding = socket.kind == SocketKind::Use;
  const Mat4 overBedding = placement({0, socket.kind == SocketKind::Sleep ? kBeddingM : 0, 0});
  const float sinkM = isStanding ? 0 : kSitterOverSeatM * (1 - heightFor(socket) / kGrownM);
  std::optional<Fit> first;
  for (const kit::Values& pose : posesFor(socket)) {
    Fit fit{.figure = &store.piece({kMannequin, pose})};
    fit.frame = placement(socket.positionM - Vec3(0, sinkM, 0), {0, socket.yawDeg, 0}) *
                placement(isStanding ? Vec3(0) : -pelvisOf(*fit.figure));
    if (owner != nullptr) fit.clash = clashOf(*fit.figure, overBedding * fit.frame, *owner);
    if (fit.clash.empty()) return fit;
    if (!first) first = fit;
  }
  return first.value_or(Fit());
}

void addMannequins(scene::Scene& scene, const Set& set, const Names& marks, PieceStore& store, PieceStore& figures,
                   const std::vector<kit::Color>& colors) {
  static const std::array<kit::Color, 4> kColors{
      {{0.8F, 0.62F, 0.42F}, {0.25F, 0.42F, 0.62F}, {0.7F, 0.26F, 0.18F}, {0.36F, 0.52F, 0.3F}}};
  Names known;
  for (const Mark& mark : set.marks) known.push_back(mark.id);
  for (size_t i = 0; i < marks.size(); ++i) {
    const auto mark = std::ranges::find(set.marks, marks[i], &Mark::id);
    if (mark == set.marks.end())
      throw Error("set.no_mark", set.id + " has no mark \"" + marks[i] + "\"" + suggestion(marks[i], known));
    scene::Socket socket{.kind = mark->kind, .positionM = mark->positionM, .yawDeg = mark->yawDeg};
    const Element* element = set.element(mark->element);
    const kit::Piece* owner = element == nullptr ? nullptr : &store.piece(element->piece);
    for (const scene::Socket& own : owner == nullptr ? std::vector<scene::Socket>() : owner->sockets) {
      if (own.kind == socket.kind && glm::distance(own.positionM, socket.positionM) < 0.01F) socket.role = own.role;
    }
    const Fit fit = fitAt(socket, owner, figures);
    // It goes where a scaled owner's mark is, and keeps its own size.
    const Mat4 frame = element == nullptr ? fit.frame
                                          : placement(element->originM, {0, element->yawDeg, 0}) *
                                                placement(socket.positionM * (element->scale - 1)) * fit.frame;
    kit::addPiece(scene, {.name = "mannequin." + mark->id, .transform = frame, .piece = kMannequin, .role = "figure"},
                  *fit.figure, {{"mannequin", i < colors.size() ? colors[i] : kColors[i % kColors.size()]}},
                  std::nullopt);
  }
}

Names marksIn(const Shot& shot, const Set& set) {
  if (!shot.marks.empty()) return shot.marks;
  Names marks;
  for (const Shot& other : set.shots) {
    if (other.marks.size() == 1 && !contains(marks, other.marks.front())) marks.push_back(other.marks.front());
  }
  return marks;
}

}  // namespace backlot::set
