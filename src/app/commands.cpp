#include "app/commands.h"

namespace backlot::app {

const std::vector<Command>& commands() {
  static const std::vector<Command> kCommands{
      {"",
       "make",
       "make",
       {"words"},
       {R"(make "a smoky 1940s jazz club at night" -o jazz-club)",
        R"(make "a study: a desk with a lamp on it, two bookshelves" -o study --style cel --seed 2)"}},
      {"", "init", "init_project", {"folder"}, {"init my-show"}},
      {"set",
       "build",
       "build_set",
       {"words"},
       {R"(-C my-show set build "INT. DINER - NIGHT")",
        R"(set build "a 6 by 9 metre office with four desks" --name newsroom)"}},
      {"set",
       "lay",
       "lay_set",
       {"file"},
       {"set lay keep.txt --theme fantasy --worn 0.4", R"(set lay --plan "AA.BB/AA#BB" --theme cyberpunk)"}},
      {"set", "check", "check_set", {"set"}, {"set check diner"}},
      {"set",
       "add",
       "add_piece",
       {"set", "piece"},
       {"set add diner coat_rack --corner any", "set add diner teapot --on diner_counter_1"}},
      {"set", "light", "add_lighting", {"set", "look"}, {"set light diner noir --current"}},
      {"set",
       "revise",
       "revise_set",
       {"set", "patch"},
       {R"(set revise diner '[{"op": "replace", "path": "/palette/trim", "value": "#2f7f86"}]')"}},
      {"",
       "still",
       "render_still",
       {"set"},
       {"still diner -o diner.png", "still diner -o close.png --shot two_shot_1 --style cel --size 1920x1080",
        "still diner -o dusk.png --hour 19 --f-stop 2", "still room.glb -o room.exr --samples 64"}},
      {"", "profile", "profile_still", {"set"}, {"profile diner --style cel"}},
      {"",
       "export",
       "export_glb",
       {"what"},
       {"export diner -o diner.glb", R"(export kit.living.sofa -o sofa.glb --params '{"w": 1.6}')"}},
      {"library", "list", "list_library", {}, {"library list"}},
      {"library", "search", "search_library", {"words"}, {"library search round table"}},
      {"library",
       "sheet",
       "render_sheet",
       {"names"},
       {"library sheet jazz_club lighting -o pieces.png", "library sheet --places -o places.png"}},
      {"library", "check", "check_library", {"names"}, {"library check", "library check cafe tea_room"}},
      {"kit", "list", "list_kits", {"kit"}, {"kit list", "kit list diner"}},
      {"kit", "save", "save_piece", {"piece"}, {"kit save @bistro_table.json"}},
      {"kit",
       "revise",
       "revise_kit",
       {"kit", "patch"},
       {R"(kit revise own '[{"op": "add", "path": "/pieces/0/tags", "value": ["table"]}]')"}},
      {"",
       "read",
       "read_document",
       {"document", "pointer"},
       {"read set.diner /shots", "--json read kit.living /pieces/0"}},
  };
  return kCommands;
}

const std::vector<Group>& groups() {
  static const std::vector<Group> kGroups{{"set", "Build, check and change sets"},
                                          {"library", "See what there is to build with"},
                                          {"kit", "List kits, and keep pieces of your own"}};
  return kGroups;
}

}  // namespace backlot::app
