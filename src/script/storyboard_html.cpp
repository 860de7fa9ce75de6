// The storyboard as a page.
#include <fmt/core.h>
#include <glib.h>

#include <memory>

#include "script/storyboard.h"

namespace backlot::script {
namespace {

using Owned = std::unique_ptr<char, decltype(&g_free)>;

constexpr std::string_view kStyle = R"(
body { max-width: 66rem; margin: 0 auto; padding: 2rem 1rem; font: 15px/1.45 Lato, sans-serif; color: #222; background: #faf8f4 }
h1 { margin: 0; font-size: 2rem }
h2 { margin: 0; font-size: 1.05rem; white-space: pre-wrap }
section { margin-top: 1.5rem; padding-top: 1rem; border-top: 1px solid #d8d4cc; break-inside: avoid; overflow-wrap: anywhere }
p { margin: .3rem 0 }
.facts { color: #6a665e; font-size: .85rem }
.facts i { display: inline-block; width: .75em; height: .75em; margin: 0 .3em 0 .9em; border-radius: 50% }
.frames { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(100%, 24rem), 1fr)); gap: .5rem; margin: .5rem 0 }
img { width: 100%; height: auto; border-radius: 3px }
table { width: 100%; border-collapse: collapse }
th, td { padding: .25rem .8rem .25rem 0; border-bottom: 1px solid #e8e4dc; text-align: left; vertical-align: top }
th { color: #6a665e; font-size: .85rem }
th:first-child { width: 14rem }
)";

std::string escaped(const std::string& text) { return Owned(g_markup_escape_text(text.c_str(), -1), g_free).get(); }

std::string htmlOf(const Panel& panel) {
  std::string html =
      fmt::format("<section>\n<h2>{}</h2>\n<p class=\"facts\">{}", escaped(panel.title), escaped(panel.facts));
  for (const Character& one : panel.people)
    html += fmt::format(R"(<i style="background: {}"></i>{})", image::formatColor(one.color), escaped(one.name));
  html += "</p>\n<div class=\"frames\">\n";
  for (const Frame& frame : panel.frames) {
    const Owned base64(
        g_base64_encode(static_cast<const guchar*>(static_cast<const void*>(frame.jpeg.data())), frame.jpeg.size()),
        g_free);
    html += fmt::format("<img alt=\"{}\" width=\"{}\" height=\"{}\" src=\"data:image/jpeg;base64,{}\">\n",
                        escaped(panel.title), frame.width, frame.height, base64.get());
  }
  html += "</div>\n";
  for (const Passage& line : panel.lines)
    html += fmt::format("<p>{}{}</p>\n", line.speaker.empty() ? "" : "<b>" + escaped(line.speaker) + "</b> ",
                        escaped(line.text));
  return html + "</section>\n";
}

std::string htmlOf(const Table& table) {
  const auto row = [](const Names& cells, std::string_view tag) {
    std::string html = "<tr>";
    for (const std::string& cell : cells) html += fmt::format("<{0}>{1}</{0}>", tag, escaped(cell));
    return html + "</tr>\n";
  };
  std::string html = fmt::format("<section>\n<h2>{}</h2>\n<table>\n{}", table.title, row(table.columns, "th"));
  for (const Names& cells : table.rows) html += row(cells, "td");
  return html + "</table>\n</section>\n";
}

}  // namespace

std::string toHtml(const Storyboard& storyboard) {
  std::string html = fmt::format(
      "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<meta name=\"viewport\" "
      "content=\"width=device-width\">\n"
      "<title>{0}</title>\n<style>{1}</style>\n<h1>{0}</h1>\n<p class=\"facts\">{2}</p>\n",
      escaped(storyboard.title), kStyle, counted(storyboard.panels.size(), "scene"));
  for (const Panel& panel : storyboard.panels) html += htmlOf(panel);
  for (const Table& table : storyboard.tables) html += htmlOf(table);
  return html + "</html>\n";
}

}  // namespace backlot::script
