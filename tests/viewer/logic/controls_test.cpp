#include "app/viewer/input/controls.hpp"

#include <gmock/gmock.h>

#include <fstream>
#include <set>

namespace twinray::viewer {
namespace {

Command command_of(const char* position, const char* symbol) {
    const Key* key = find_key({position, symbol});
    if (key == nullptr) throw std::runtime_error("no such key");
    return key->command;
}

TEST(Controls, NoKeyHasTwoMeaningsAndEveryActionHasAKey) {
    std::set<std::string_view> names;
    std::set<Action> actions;
    for (const Control& control : controls()) {
        for (const Key& key : control.keys) {
            EXPECT_TRUE(names.insert(key.name).second) << key.name;
            EXPECT_TRUE(key.alias.empty() || names.insert(key.alias).second) << key.alias;
            actions.insert(key.command.action);
        }
    }
    EXPECT_EQ(actions.size(), static_cast<std::size_t>(Action::quit) + 1);
}

TEST(Controls, FlyingAndDigitsGoByPlaceAndTheRestByLayout) {
    // French.
    EXPECT_EQ(command_of("W", "Z"), (Command{Action::fly_forward, 1}));
    EXPECT_EQ(command_of("6", "-"), (Command{Action::set_mode, 6}));
    EXPECT_EQ(command_of(";", "M"), (Command{Action::raise_light, -1}));
    // Dvorak.
    EXPECT_EQ(command_of("J", "H").action, Action::toggle_help);
    // Russian.
    EXPECT_EQ(command_of("H", "р").action, Action::toggle_help);
    EXPECT_EQ(find_key({"", ""}), nullptr);
}

TEST(Controls, TheManualListsExactlyTheTable) {
    std::vector<std::string> expected;
    for (const Control& control : controls()) {
        std::string keys(control.gesture);
        for (const Key& key : control.keys) {
            keys += (keys.empty() ? "`" : " `") + std::string(key.name) + "`";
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
