#include <fmt/core.h>

#include "support/support.h"
#include "words/reading.h"
#include "words/wordnet.h"

namespace backlot::words {
namespace {

Reading readingOf(const std::string& text) { return read(text, shipped().vocabulary(), shipped().store()); }

/// "desk, 2 lamp on desk", by head nouns. A guess is marked with "?".
std::string said(const std::string& text) {
  const Json request = readingOf(text).request.json();
  Names asks;
  for (const Json& ask : request.value("asks", Json::array())) {
    if (ask["count"] == 0) continue;
    std::string line = (ask["count"] > 1 ? ask["count"].dump() + " " : "") + ask["id"].get<std::string>().substr(4);
    for (const Json& where : ask.value("where", Json::array())) {
      line += " " + where["is"].get<std::string>() + (where.contains("guess") ? "?" : "");
      for (const std::string& id : where.value("to", Names())) line += " " + id.substr(4);
      if (where.contains("side")) line += " " + where["side"].get<std::string>();
    }
    asks.push_back(line);
  }
  return joined(asks);
}

Json askOf(const std::string& thing) { return readingOf("a room with " + thing).request.json()["asks"][0]; }

std::string pieceOf(const std::string& thing) { return lastPart(askOf(thing)["piece"].get<std::string>()); }

TEST(Grammar, AWordIsAVerbOrANounByWhereItStands) {
  EXPECT_EQ(said("A TV stands in the corner."), "tv corner");
  EXPECT_EQ(said("Two TV stands line the wall."), "2 stand wall");
  EXPECT_EQ(said("A mug and a vase stand on the table."), "mug on table, vase on table, table");
  EXPECT_EQ(said("A room with a sofa and a plant stand by the door."), "sofa, stand beside door, door");
  EXPECT_EQ(said("Sunlight streams onto a desk set against the left wall."), "desk wall left");
  EXPECT_THAT(said("A hall. Tom enters and crosses to the fireplace."), Not(HasSubstr("cross")));
  EXPECT_THAT(said("A hall. He shuts the door, then crosses to a desk."), Not(HasSubstr("cross")));
  EXPECT_THAT(said("A yard with a bench and steps to the door."), HasSubstr("step"));
}

TEST(Grammar, WhatTheWeatherDoesIsNoThing) {
  EXPECT_EQ(said("a shed. Fog presses on the windows."), "2 window");
  EXPECT_EQ(said("a shed. Rain drums on the window."), "window");
  EXPECT_EQ(said("a shed. Thick fog rolls over the bench."), "bench");
  EXPECT_EQ(said("a shed. Outside, the wind rattles against the window."), "window");
  EXPECT_EQ(said("a shed. Night presses in. Thunder rolls."), "");
  EXPECT_EQ(said("a yard. Snowy benches by the gate."), "3 bench beside gate, gate");
}

TEST(Grammar, AKnownThingThatOpensAClauseIsFollowedByItsVerb) {
  EXPECT_EQ(said("a shed. The lamp dims."), "lamp");
  EXPECT_EQ(said("a shed. The door slams shut."), "door");
  EXPECT_EQ(said("a shed. The door slams and the kettle whistles."), "door, kettle");
  EXPECT_EQ(said("a shed. The kettle boils."), "kettle");
  EXPECT_EQ(said("a shed. The windows rattle."), "2 window");
  EXPECT_EQ(said("a shed. The music stands."), "3 stand");
  EXPECT_EQ(said("a shed. The oil drums."), "3 drum");
}

TEST(Grammar, AHeapOrAPluralThatIsOnePiecesNameIsThatPiece) {
  for (const auto& [thing, piece] : {std::pair("bunk beds", "bunk_bed"),
                                     {"a stack of trays", "tray_stack"},
                                     {"a stack of dirty trays", "tray_stack"},
                                     {"a pile of bones", "bone_pile"}}) {
    EXPECT_EQ(pieceOf(thing), piece);
    EXPECT_EQ(askOf(thing)["count"], 1) << thing;
  }
  EXPECT_EQ(askOf("two bunk beds")["count"], 2);
  EXPECT_EQ(askOf("a row of kettles")["count"], 4);
}

TEST(Grammar, ANameWithOfIsPluralByItsFirstNoun) {
  EXPECT_EQ(askOf("a stack of books")["count"], 1);
  EXPECT_GT(askOf("stacks of books")["count"], 1);
  EXPECT_GT(askOf("suits of armour")["count"], 1);
}

TEST(Grammar, FurnitureOfThingsHoldsThem) {
  EXPECT_EQ(said("a room with a shelf of potions"), "shelf, 3 potion on shelf");
}

TEST(Grammar, SidesEndsAndPairsSayWhere) {
  EXPECT_EQ(said("a room with statues either side of a throne"), "2 statue flanking throne, throne");
  EXPECT_EQ(said("a room with four pillars and a throne at the far end"), "4 pillar, throne wall? back");
  EXPECT_EQ(said("a room with a sofa, an armchair, and a table between them"),
            "sofa, armchair, table between armchair sofa");
}

TEST(Grammar, EachClauseHasItsOwnSubject) {
  EXPECT_EQ(said("A desk holds two books and a chair faces it."), "desk, 2 book on desk, chair facing desk");
  EXPECT_EQ(said("A sofa faces a TV, and a mug and a book rest on an ottoman."),
            "sofa facing tv, tv, mug on ottoman, book on ottoman, ottoman");
  EXPECT_EQ(said("A bench stands under the window and holds a cushion."),
            "bench under window, window, cushion on bench");
}

TEST(Grammar, WhereCanComeFirst) {
  EXPECT_EQ(said("A table. On it lie a book and a pen."), "table, book on table, pen on table");
  EXPECT_EQ(said("A bed. Above hangs a mirror."), "bed, mirror above bed");
  EXPECT_EQ(said("In the corner there is a wardrobe."), "wardrobe corner");
}

TEST(Grammar, WhichIsTheThingJustNamed) {
  EXPECT_EQ(said("A lamp is on a stool, which stands beside a bed."), "lamp on stool, stool beside bed, bed");
  EXPECT_EQ(said("a kitchen island, above which hang two pendant lights"), "island, 2 light above island");
}

TEST(Grammar, APartOfTheRoomCanHoldThings) {
  EXPECT_EQ(said("One corner has a wardrobe. The left wall features a bed."), "wardrobe corner, bed wall left");
  EXPECT_EQ(said("A bar stands against the wall."), "bar wall");
  EXPECT_EQ(said("a bowl of three pears"), "bowl, 3 pear on bowl");
}

TEST(Grammar, APassiveIsTurnedRound) {
  EXPECT_EQ(said("a table surrounded by four chairs"), "table, 4 chair around table");
  EXPECT_EQ(said("a sofa flanked by two floor lamps"), "sofa, 2 lamp flanking sofa");
  EXPECT_EQ(said("a sideboard topped with a vase and a candle"), "sideboard, vase on sideboard, candle on sideboard");
}

TEST(Grammar, PartsOfAThingSayWhere) {
  EXPECT_EQ(said("a bed with a chest at its foot"), "bed, chest before bed");
  EXPECT_EQ(said("A desk. A lamp is on the desktop, and a stool is to the left of the desk."),
            "desk, lamp on desk, stool left desk");
  EXPECT_EQ(said("a rug between a sofa and a fireplace"), "rug between sofa fireplace, sofa, fireplace");
  EXPECT_EQ(said("a wardrobe with brass handles in the middle of the room"), "wardrobe middle");
}

TEST(Grammar, WhatEachHasEndsWithItsList) {
  EXPECT_EQ(said("two desks, each with a lamp, and a wardrobe"), "2 desk, 2 lamp on? desk, wardrobe");
  EXPECT_EQ(said("two desks, each with a lamp, and a vase"), "2 desk, 2 lamp on? desk, vase");
  EXPECT_EQ(said("two desks, each with a lamp, a wardrobe and a bed"), "2 desk, 2 lamp on? desk, wardrobe, bed");
  EXPECT_EQ(said("two desks, each with a lamp, a mug, and a chair"),
            "2 desk, 2 lamp on? desk, 2 mug on? desk, 2 chair around? desk");
}

TEST(Grammar, CountsFollowFromWhatIsSaid) {
  EXPECT_EQ(said("a bed with a nightstand on either side"), "bed, 2 nightstand flanking bed");
  EXPECT_EQ(said("three desks, each with a lamp"), "3 desk, 3 lamp on? desk");
  EXPECT_EQ(said("a desk with two pairs of scissors on it"), "desk, 2 scissor on desk");
  EXPECT_EQ(said("Four chairs surround a table. Two more chairs stand by the door."),
            "4 chair around table, table, 2 chair_2 beside door, door");
}

TEST(Grammar, OneAndTheOtherPartAGroup) {
  EXPECT_EQ(said("Two armchairs, one of them near the window and the other beside the door."),
            "armchair beside door, window, armchair_2 near window, door");
}

TEST(Grammar, ItIsTheThingThatCouldBeMeant) {
  EXPECT_EQ(said("A desk holds a laptop, with a mug to the right of the laptop and a pen on its surface."),
            "desk, laptop on desk, mug right laptop on? desk, pen on desk");
  EXPECT_EQ(said("A vase stands on a chest beside the door."), "vase on chest, chest beside door, door");
}

TEST(Grammar, WhatAThingIsForIsNoThing) {
  EXPECT_EQ(said("a stool for guests and a shelf for books"), "stool, shelf");
  EXPECT_EQ(said("a classroom with six desks in two rows"), "6 desk");
}

TEST(Attributes, ColourAndStuffRestyleAPiece) {
  EXPECT_EQ(askOf("a red sofa")["material"], Json({{"baseColor", "#b3302a"}}));
  EXPECT_EQ(askOf("a green velvet sofa")["material"], Json({{"finish", "velvet"}, {"baseColor", "#3f8a48"}}));
  EXPECT_EQ(askOf("a walnut bookshelf")["material"]["grain"], "wood");
  EXPECT_EQ(askOf("a sofa. The sofa is red.")["material"], askOf("a red sofa")["material"]);
  EXPECT_FALSE(askOf("a marble-top sideboard").contains("material"));
}

TEST(Attributes, SizesAreInAnyUnit) {
  EXPECT_EQ(askOf("a 2 by 3 metre rug")["params"], Json({{"w", 3}, {"d", 2}}));
  EXPECT_EQ(askOf("a table six feet long")["params"]["w"], 1.83);
  EXPECT_EQ(askOf("a bookshelf, 250 cm tall")["params"]["h"], 2.5);
  EXPECT_LT(askOf("a twin bed")["params"]["w"], askOf("a king-size bed")["params"]["w"]);
  EXPECT_LT(askOf("a small table")["params"]["w"], askOf("a long table")["params"]["w"]);
  EXPECT_THAT(solveWords("a room 6 m long, 4 m wide and 3.5 m high").set.room.sizeM, IsNear(Vec3(6, 3.5F, 4), 1e-3F));
}

TEST(Attributes, TablesShareOutTheirSeats) {
  EXPECT_TRUE(askOf("a table with ten chairs around it").contains("params"));
  EXPECT_FALSE(askOf("six desks, each with a chair").contains("params"));
}

TEST(Attributes, ShapeEraAndMountChooseThePiece) {
  EXPECT_EQ(pieceOf("a round table"), "round_table");
  EXPECT_EQ(pieceOf("a medieval chair"), "tavern_chair");
  EXPECT_EQ(pieceOf("a chair"), "chair");
  EXPECT_EQ(pieceOf("a TV mounted on the wall"), "wall_tv");
  EXPECT_EQ(pieceOf("a flat-screen TV on a sideboard"), "tv");
  EXPECT_EQ(pieceOf("a plush elephant"), "plush_elephant");
  EXPECT_LT(askOf("a toy giraffe")["scale"], 0.1);
}

TEST(StandIns, ANearPieceIsUsedAndSaid) {
  EXPECT_EQ(pieceOf("a chiffonier"), "chest_of_drawers");
  EXPECT_THAT(messagesOf(readingOf("a room with a chiffonier").warnings),
              ElementsAre(HasSubstr("set.piece_stands_in")));
  EXPECT_THAT(messagesOf(readingOf("a room with a trouser press").warnings),
              ElementsAre(HasSubstr("the nearest are: ")));
}

TEST(StandIns, ASlipGetsASuggestion) {
  EXPECT_THAT(messagesOf(readingOf("a kitchn with a wardrob").warnings),
              ElementsAre(HasSubstr(R"(did you mean "kitchen"?)"), HasSubstr(R"(did you mean "wardrobe"?)")));
}

TEST(StandIns, AnUnknownKindFallsBackToANearOneAndSaysSo) {
  for (const auto& [text, kind] : {std::pair("a guestroom", "bedroom"), {"a forest overlook", "forest"}}) {
    const Reading reading = readingOf(text);
    EXPECT_EQ(reading.request["kind"].text(), kind);
    EXPECT_THAT(messagesOf(reading.warnings), Contains(HasSubstr("set.kind_stands_in"))) << text;
  }
  EXPECT_EQ(readingOf("stadium, baseball").request["kind"].text(), "baseball_stadium");
  EXPECT_EQ(readingOf("INT. STARSHIP - BRIDGE").request["kind"].text(), "starship_bridge");
}

TEST(StandIns, ANameThatAPatternGoesByIsNoGuess) {
  const Reading reading = readingOf("a boudoir");
  EXPECT_EQ(reading.request["pattern"].text(), "pattern.set.bedroom");
  EXPECT_THAT(messagesOf(reading.warnings), IsEmpty());
}

TEST(People, WhatTheyHoldWearOrAreIsNeverThePlaces) {
  for (const char* action :
       {"PIP, thirteen, glasses.", "Nadia is scrolling on her phone, the volcano on her lap.",
        "She grabs it with both hands.", "A boy enters with a lunch tray.", "He pokes it with a broom.",
        "Mara hands the candy bar to Oscar.", "She aims the flashlight beam."})
    EXPECT_EQ(said(fmt::format("INT. ROOM - DAY. {}", action)), "") << action;
  EXPECT_THAT(readingOf("INT. ROOM. A boy enters with a lunch tray.").carried, ElementsAre("lunch tray"));
}

TEST(People, WhatTheyUseWhereItStandsIs) {
  EXPECT_EQ(said("INT. WHEELHOUSE. He grips the wheel."), "wheel");
  EXPECT_EQ(said("INT. ROOM. She climbs onto a chair."), "chair");
  EXPECT_EQ(said("INT. ROOM. The kids run to the snack machine."), "machine");
  EXPECT_EQ(said("INT. ROOM. She lies on her bed."), "bed");
}

TEST(Places, AFerrysWheelhouseAndCarDeckAreNoMoonOrPark) {
  const set::Solved wheelhouse = solveWords(
      "the cramped wheelhouse of an old car ferry: a ship wheel, chart table, radio, windows all round, a swinging "
      "lamp");
  EXPECT_EQ(wheelhouse.set.kind, "wheelhouse");
  for (const char* piece : {"ships_wheel", "chart_table", "valve_radio", "pendant_lamp"})
    EXPECT_THAT(elementsOf(wheelhouse.set, piece), Not(IsEmpty())) << piece;
  EXPECT_THAT(elementsOf(wheelhouse.set, "porthole"), IsEmpty());

  const set::Set deck = solveWords("the open steel car deck of an old ferry at night in the rain").set;
  EXPECT_FALSE(deck.room.indoors);
  EXPECT_GE(std::min(deck.room.sizeM.x, deck.room.sizeM.z), 8);
  EXPECT_THAT(elementsOf(deck, "railing"), Not(IsEmpty()));
  EXPECT_THAT(deck.preset().lighting.weather, ElementsAre("rain"));
}

TEST(Places, APatternsOwnPieceByAnotherNameIsItsOwn) {
  const set::Set set = solveWords("a cafeteria with a table").set;
  EXPECT_THAT(elementsOf(set, "table"), IsEmpty());
  EXPECT_THAT(elementsOf(set, "lunch_table"), Not(IsEmpty()));
  EXPECT_FALSE(solveWords("a gas station").set.room.indoors);
  EXPECT_NE(solveWords("a corner shop").set.pattern, "pattern.set.diner");
  EXPECT_EQ(solveWords("a noir office").set.lighting, "noir");
}

TEST(Places, AreNotMistakenForWhatIsSaidOfThem) {
  EXPECT_EQ(readingOf("a white room").request["kind"].text(), "room");
  EXPECT_EQ(readingOf("final arena: a throne room").request["kind"].text(), "great_hall");
  EXPECT_THAT(readingOf("a snowy mountain village").request["weather"].texts(), ElementsAre("snow"));
}

TEST(Places, KeepTheirOwnThingsWhenLittleIsNamed) {
  for (const char* text :
       {"a cafe with three tables by the window", "a forge with an anvil in the middle and a barrel"})
    EXPECT_FALSE(readingOf(text).request["dressing"]) << text;
  EXPECT_EQ(readingOf("a hospital room with one bed").request.json()["asks"][0]["piece"], "kit.hospital.hospital_bed");
}

TEST(WordNet, GivesBaseFormsSortsAndKin) {
  const WordNet wordNet;
  EXPECT_EQ(wordNet.baseOf(WordClass::Noun, "mice"), "mouse");
  EXPECT_EQ(wordNet.baseOf(WordClass::Verb, "hung"), "hang");
  EXPECT_EQ(wordNet.baseOf(WordClass::Verb, "placing"), "place");
  EXPECT_EQ(wordNet.sortOf("waiter"), Sort::Person);
  EXPECT_EQ(wordNet.sortOf("zxqv"), Sort::Unknown);
  EXPECT_THAT(wordNet.kinOf("credenza", 1), Contains("buffet"));
  // The first and the last lemmas of the index, and what sorts outside them.
  EXPECT_TRUE(wordNet.has(WordClass::Noun, "'hood"));
  EXPECT_TRUE(wordNet.has(WordClass::Noun, "zyrian"));
  for (const char* word : {"", " ", "!", "zzzz"}) EXPECT_FALSE(wordNet.has(WordClass::Noun, word)) << word;
}

TEST(Grammar, AnyJumbleOfItsOwnWordsIsReadOrRefused) {
  const std::vector<Token> words = tokenize(
      "a the two each one other it its them of with without no and , . ; : on in under beside between facing left "
      "right "
      "side top corner wall floor room desk lamps chair rug window bed is holds flanked by centered nearby that where "
      "she "
      "her hand red tall pair 3 by m - either another wuzzle kitchen stands for to");
  for (int trial = 0; trial < 1500; ++trial) {
    const Dice dice = Dice(7)[trial];
    std::string text;
    for (int i = 0, count = dice.whole(1, 16); i < count; ++i)
      text += words[dice[i].whole(0, static_cast<int>(words.size()) - 1)].word + " ";
    const std::string error = errorOf([&] { briefOf(text, shipped().vocabulary(), shipped().store()); });
    EXPECT_TRUE(error.find(": ") == std::string::npos || error.starts_with("words.")) << text << "\n" << error;
  }
}

}  // namespace
}  // namespace backlot::words
