#include "app/viewer/input/controls.hpp"

#include <gmock/gmock.h>

#include <fstream>
#include <set>

namespace twinray::viewer {
namespace {

std::string_view meaning_of(const char* position, const char* symbol) {
    const Binding* binding = find_binding({position, symbol});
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
