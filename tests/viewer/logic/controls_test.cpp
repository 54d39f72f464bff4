#include "app/viewer/input/controls.hpp"

#include <gmock/gmock.h>

#include <fstream>
#include <map>
#include <set>
#include <sstream>
#include "app/viewer/input/keymap.hpp"

namespace twinray::viewer {
namespace {

std::string_view meaning_of(const char* position, const char* symbol) {
    const Binding* binding = Keymap().find({position, symbol});
    return binding != nullptr ? binding->key : "nothing";
}

TEST(Controls, NoKeyHasTwoMeanings) {
    std::set<std::string_view> names;
    for (const Control& control : controls()) {
        for (const Binding& binding : control.bindings) {
            EXPECT_TRUE(names.insert(binding.key).second) << binding.key;
            EXPECT_TRUE(binding.alias.empty() || names.insert(binding.alias).second)
                << binding.alias;
        }
    }
}

TEST(Controls, FlyingAndDigitsGoByPlaceAndTheRestByLayout) {
    // French.
    EXPECT_EQ(meaning_of("W", "Z"), "W");
    EXPECT_EQ(meaning_of("6", "-"), "6");
    EXPECT_EQ(meaning_of(";", "M"), "M");
    // Dvorak.
    EXPECT_EQ(meaning_of("J", "H"), "H");
    // Russian.
    EXPECT_EQ(meaning_of("H", "р"), "H");
    EXPECT_EQ(meaning_of("", ""), "nothing");
}

/// Takes the symbols of the four rows, from the left.
LayoutEvent layout_of(const std::string& symbols) {
    LayoutEvent layout;
    std::istringstream words(symbols);
    for (const char place : std::string_view("`1234567890-=QWERTYUIOP[]\\ASDFGHJKL;'ZXCVBNM,./")) {
        layout.keys.push_back({{place}, ""});
        words >> layout.keys.back().symbol;
    }
    return layout;
}

const LayoutEvent german = layout_of(
    "^ 1 2 3 4 5 6 7 8 9 0 ß ´ Q W E R T Z U I O P ü + # A S D F G H J K L ö ä Y X C V B N M , . "
    "-");
const LayoutEvent french = layout_of(
    "² & é \" ' ( - è _ ç à ) = A Z E R T Y U I O P ^ $ * Q S D F G H J K L M ù W X C V B N , ; : "
    "!");
const LayoutEvent dvorak = layout_of(
    "` 1 2 3 4 5 6 7 8 9 0 [ ] ' , . P Y F G C R L / = \\ A O E U I D H T N S - ; Q J K X B M W V "
    "Z");

TEST(Controls, EveryCommandIsOnTheKeyThatTheHelpNamesInEachLayout) {
    for (const LayoutEvent& layout : {german, french, dvorak}) {
        const Keymap keymap(layout);
        std::map<const Binding*, std::string> reached;
        for (const auto& [position, symbol] : layout.keys) {
            reached.insert({keymap.find({position, symbol}), symbol});
            reached.insert({keymap.find({.position = position, .symbol = symbol, .control = true}),
                            "Ctrl+" + symbol});
        }
        for (const Control& control : controls()) {
            for (const Binding& binding : control.bindings) {
                // Keys with names are the same everywhere.
                if (binding.key.size() > 1 && !binding.key.starts_with("Ctrl+")) continue;
                ASSERT_TRUE(reached.contains(&binding))
                    << binding.key << " in " << layout.keys[0].symbol;
                if (control.group == Group::modes) continue;
                const std::string label = keymap.label(binding.key);
                const bool chord = label.starts_with("Ctrl+");
                const auto key = std::ranges::find(layout.keys, label.substr(chord ? 5 : 0),
                                                   &LayoutEvent::Key::symbol);
                ASSERT_NE(key, layout.keys.end()) << label;
                EXPECT_EQ(keymap.find(
                              {.position = key->position, .symbol = key->symbol, .control = chord}),
                          &binding)
                    << label;
            }
        }
    }
}

TEST(Controls, ASignThatIsTypedWithAModifierMeansThatSign) {
    const Keymap keymap(german);
    EXPECT_EQ(keymap.find({.position = "9", .symbol = "9", .alt_graph = true, .typed = "]"})->key,
              "]");
    EXPECT_EQ(keymap.find({.position = "7", .symbol = "7", .alt_graph = true, .typed = "{"}),
              nullptr);
    EXPECT_EQ(keymap.find({.position = ",", .symbol = ",", .typed = ";"})->key, ";");
    EXPECT_EQ(keymap.find({.position = "9", .symbol = "9", .typed = "9"})->key, "9");
}

TEST(Controls, TheManualListsExactlyTheTable) {
    std::vector<std::string> expected;
    for (const Control& control : controls()) {
        std::string keys(control.gesture);
        for (const Binding& key : control.bindings) {
            keys += keys.empty() ? "" : " ";
            keys += key.key == "`" ? "`` ` ``" : "`" + std::string(key.key) + "`";
            if (!key.alias.empty()) keys += " or `" + std::string(key.alias) + "`";
        }
        expected.push_back("| " + keys + " | " + control.label + " |");
    }

    std::ifstream manual(TWINRAY_CONTROLS_PAGE);
    if (!manual) GTEST_SKIP() << "the source tree is not here";
    std::vector<std::string> rows;
    bool in_table = false;
    for (std::string line; std::getline(manual, line);) {
        if (in_table && line.starts_with("| ")) rows.push_back(line);
        in_table = line == "| Control | Does |" || (in_table && line.starts_with("|"));
    }
    EXPECT_THAT(rows, testing::ElementsAreArray(expected));
}

}  // namespace
}  // namespace twinray::viewer
