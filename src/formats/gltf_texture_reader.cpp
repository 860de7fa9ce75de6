#include "formats/gltf_texture_reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>

#include "base/parallel.h"
#include "formats/gltf_terms.h"
#include "formats/limits.h"

namespace backlot::formats {
namespace {

image::Wrap wrapIn(const Field& field) {
  const auto* found = std::find(kWraps.begin(), kWraps.end(), static_cast<int>(sizeIn(field, kWraps[0])));
  if (found == kWraps.end()) field.fail("must be 10497 to repeat, 33071 to clamp or 33648 to mirror");
  return static_cast<image::Wrap>(found - kWraps.begin());
}

/// The turn is counter-clockwise as the picture is seen, with v down.
Mat3 transformIn(const Field& field) {
  const Vec2 scale = numbersIn(field["scale"], Vec2(1));
  const float turn = field["rotation"].number(0);
  return {scale.x * Vec3(std::cos(turn), -std::sin(turn), 0), scale.y * Vec3(std::sin(turn), std::cos(turn), 0),
          Vec3(numbersIn(field["offset"], Vec2(0)), 1)};
}

}  // namespace

int TextureUse::uvSet() const {
  constexpr int kMostSets = 255;
  return info["extensions"][kTextureTransform]["texCoord"].wholeIn(0, kMostSets,
                                                                   info["texCoord"].wholeIn(0, kMostSets, 0));
}

TextureReader::TextureReader(GltfFile& file, const std::vector<TextureUse>& uses) : file_(file) {
  for (const size_t rank : {0, 1}) {
    std::vector<Key> keys;
    for (const TextureUse& use : uses) {
      const std::vector<Key> choices = choicesFor(use);
      if (choices.empty()) file_.warn("gltf.texture", use.info, "a texture with no PNG, JPEG or WebP is left out");
      if (rank >= choices.size() || (rank > 0 && textures_.at(choices[0]))) continue;
      if (textures_.try_emplace(choices[rank]).second) keys.push_back(choices[rank]);
    }
    decode(keys);
  }
}

std::vector<TextureReader::Key> TextureReader::choicesFor(const TextureUse& use) const {
  const Field& texture = file_.item("textures", use.info["index"]);
  std::vector<Key> choices;
  for (const Field& source : {texture["extensions"][kWebp]["source"], texture["source"]}) {
    if (source) choices.emplace_back(indexIn(source, file_.list("images").size(), "images"), use.encoding);
  }
  return choices;
}

void TextureReader::decode(const std::vector<Key>& keys) {
  struct Job {
    Key key;
    Field image;
    std::string bytes;
    std::string failure;
    bool isTooLarge = false;
  };
  std::vector<Job> jobs;
  for (const Key& key : keys) {
    Job& job = jobs.emplace_back(Job{key, file_.list("images")[key.first]});
    try {
      job.bytes = job.image["uri"] ? file_.fetch(job.image["uri"]) : std::string(file_.view(job.image["bufferView"]));
    } catch (const Error& error) {
      job.failure = error.what();
    }
  }
  // Each thread takes the longest job that is left, so that they finish together.
  std::ranges::stable_sort(jobs, std::greater(), [](const Job& job) { return job.bytes.size(); });
  std::atomic<size_t> next = 0;
  std::atomic<int64_t> texels = 0;
  inParallel(jobs.size(), [&](int /*turn*/) {
    Job& job = jobs[next++];
    if (!job.failure.empty() || texels > kMostTexels) return;
    try {
      const std::string name = fmt::format("image {}", job.key.first);
      const auto texture = std::make_shared<image::Texture>(std::move(job.bytes), name, job.key.second);
      texels += int64_t{texture->texels().width} * texture->texels().height;
      textures_.at(job.key) = texture;
    } catch (const Error& error) {
      job.failure = error.what();
      job.isTooLarge = error.code() == "picture.too_large";
    }
  });
  if (texels > kMostTexels) {
    throw Error("gltf.too_large", fmt::format("{}: its textures have over {} pixels in all; make them smaller",
                                              file_.root().where(), kMostTexels));
  }
  for (const Job& job : jobs) {
    if (job.isTooLarge && file_.isAModel()) throw Error("picture.too_large", file_.root().where() + ": " + job.failure);
    if (!job.failure.empty()) file_.warn("gltf.texture", job.image, "is left out: " + job.failure);
  }
}

std::optional<scene::Map> TextureReader::mapOf(const TextureUse& use) const {
  const Field index = file_.item("textures", use.info["index"])["sampler"];
  const Field sampler = index ? file_.item("samplers", index) : Field();
  const Mat3 transform = transformIn(use.info["extensions"][kTextureTransform]);
  const image::Wrap wrapU = wrapIn(sampler["wrapS"]);
  const image::Wrap wrapV = wrapIn(sampler["wrapT"]);
  for (const Key& key : choicesFor(use)) {
    if (const image::SharedTexture& texture = textures_.at(key))
      return scene::Map{use.input, texture, transform, wrapU, wrapV};
  }
  return std::nullopt;
}

}  // namespace backlot::formats
