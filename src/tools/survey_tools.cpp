// The tools that measure a model or a package, and change nothing.
#include <fmt/core.h>

#include "geometry/samples.h"
#include "prop/ledges.h"
#include "tools/bringing.h"
#include "tools/open_package.h"
#include "tools/prop_source.h"
#include "tools/tool_lists.h"

namespace backlot::tools {
namespace {

geometry::Mesh meshOf(Context& context, const Field& arguments, Warnings& warnings) {
  const Path source = arguments["source"].text();
  if (!prop::isAPackage(source)) {
    return sourceOf(context, originOf(context, arguments["source"], {}), model::readFraming(arguments), arguments, ".",
                    warnings)
        .model.mesh;
  }
  prop::Package package = prop::readPackage(source);
  return std::move(package.lods[arguments["lod"].wholeIn(0, static_cast<int>(package.lods.size()) - 1, 0)].mesh);
}

Json boundsJson(const geometry::Bounds& bounds) {
  return {{"minM", toJson(bounds.min)},
          {"maxM", toJson(bounds.max)},
          {"centerM", toJson(bounds.middle())},
          {"halfExtentsM", toJson(bounds.size() / 2.0F)}};
}

std::string boundsText(const geometry::Bounds& b) {
  return fmt::format("x {:.3f} to {:.3f}, y {:.3f} to {:.3f}, z {:.3f} to {:.3f}", b.min.x, b.max.x, b.min.y, b.max.y,
                     b.min.z, b.max.z);
}

/// `name:xmin,xmax,ymin,ymax,zmin,zmax`
std::pair<std::string, geometry::Bounds> regionIn(const Field& field) {
  const std::string text = field.text();
  const size_t colon = text.rfind(':');
  const Json numbers = Json::parse("[" + text.substr(colon + 1) + "]", nullptr, false);
  if (colon == std::string::npos || numbers.size() != 6 || !std::ranges::all_of(numbers, &Json::is_number))
    field.fail("must be like seat:-0.3,0.3,0.4,0.5,-0.3,0.3, a name and the least and most of x, y and z");
  return {text.substr(0, colon), {{numbers[0], numbers[2], numbers[4]}, {numbers[1], numbers[3], numbers[5]}}};
}

/// From above, with the front at the bottom: each tenth of its height is a digit.
Names heightMap(const prop::Survey& survey) {
  constexpr int kColumns = 60;
  const Vec3 size = survey.bounds.size();
  const float stepM = std::max({size.x, size.z, 1e-3F}) / kColumns;
  Names rows;
  for (int row = 0; row < std::max(ceilToInt(size.z / (2 * stepM)), 1); ++row) {
    const float z = survey.bounds.min.z + stepM * static_cast<float>(2 * row + 1);
    std::string& line = rows.emplace_back(fmt::format("z {:+.3f} ", z));
    for (int column = 0; column < ceilToInt(size.x / stepM); ++column) {
      const Vec3 from(survey.bounds.min.x + stepM * (static_cast<float>(column) + 0.5F), survey.bounds.max.y + 1, z);
      const std::optional<geometry::Spot> hit = survey.tree.hit(from, {0, -1, 0});
      line += hit ? static_cast<char>('0' + std::clamp(floorToInt(10 * hit->point.y / std::max(size.y, 1e-3F)), 0, 9))
                  : '.';
    }
  }
  return rows;
}

Answer measureProp(Context& context, const Field& arguments) {
  constexpr size_t kMostLedges = 12;
  Answer answer;
  const geometry::Mesh mesh = meshOf(context, arguments, answer.warnings);
  const prop::Survey survey(mesh);
  answer.data = {{"triangles", mesh.faces.size()},
                 {"areaM2", toJson(survey.areaM2)},
                 {"bounds", boundsJson(survey.bounds)},
                 {"ledges", Json::array()}};
  answer.summary = fmt::format("{} triangles, {}", mesh.faces.size(), boundsText(survey.bounds));
  const std::vector<prop::Ledge> ledges = prop::ledgesOf(mesh, survey);
  for (const prop::Ledge& ledge : std::span(ledges).first(std::min(ledges.size(), kMostLedges))) {
    answer.data["ledges"].push_back(
        {{"heightM", toJson(ledge.heightM)}, {"areaM2", toJson(ledge.areaM2)}, {"bounds", boundsJson(ledge.bounds)}});
    answer.summary +=
        fmt::format("\n  level at {:.3f} m, {:.3f} m²: {}", ledge.heightM, ledge.areaM2, boundsText(ledge.bounds));
  }
  for (const Field& field : arguments["regions"].oneOrMore()) {
    const auto [name, region] = regionIn(field);
    std::vector<Vec3> points = mesh.positions;
    for (const geometry::Spot& spot : geometry::samplesOf(mesh, 200'000)) points.push_back(spot.point);
    geometry::Bounds found;
    for (const Vec3 point : points) {
      if (region.holds(point)) found.add(point);
    }
    answer.data["regions"][name] = found.empty() ? Json() : boundsJson(found);
    answer.summary += fmt::format("\n  {}: {}", name, found.empty() ? "nothing" : boundsText(found));
  }
  if (arguments["map"].flag()) {
    const Names rows = heightMap(survey);
    answer.data["map"] = rows;
    answer.summary += "\n" + joined(rows, "\n");
  }
  return answer;
}

Answer diagnoseProp(Context& context, const Field& arguments) {
  Answer answer;
  const geometry::Mesh mesh = meshOf(context, arguments, answer.warnings);
  const prop::Diagnosis found = prop::diagnosisOf(mesh, prop::Survey(mesh));
  answer.data = prop::toJson(found);
  answer.summary = fmt::format(
      "{} is {}: {} triangles in {}\n  edges: {} open, {} non-manifold, {} flipped, {:.1f}% through a face\n  {:.0f}% "
      "of its surface is hidden",
      arguments["source"].text(), found.faults().empty() ? "clean" : joined(found.faults()), found.triangles,
      counted(found.shells.size(), "shell"), found.edges.open, found.edges.nonManifold, found.edges.flipped,
      100 * found.shareCrossing, 100 * found.shareHidden);
  return answer;
}

}  // namespace

std::vector<Tool> surveyTools() {
  const std::vector<Argument> subject =
      joinedArguments({{{"source", Type::Text, "A package, a model's file or a piece", true},
                        {"lod", Type::Whole, "Of a package; 0 by default"}},
                       framingArguments()});
  return {{"measure_prop", "Give a prop's bounds, its level surfaces, and the bounds of what lies in each region",
           joinedArguments({subject,
                            {{"regions", Type::Texts, "Each as name:xmin,xmax,ymin,ymax,zmin,zmax"},
                             {"map", Type::Flag, "Draw its heights from above, in digits"}}}),
           measureProp},
          {"diagnose_prop", "Count a mesh's shells, and its open and non-manifold edges", subject, diagnoseProp}};
}

}  // namespace backlot::tools
