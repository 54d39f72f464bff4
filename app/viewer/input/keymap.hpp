#pragma once

#include <map>
#include <string>
#include <string_view>

#include "app/viewer/input/controls.hpp"
#include "app/viewer/input/events.hpp"

namespace twinray::viewer {

/// Which key of the user's keyboard stands for each key of the table of controls.
///
/// Flying keys and digits go by their place on a US keyboard, and the others by their symbol. A
/// symbol that the layout has on no free key gets a free key to stand in for it, so that every
/// command is one key on any layout. Typing the symbol with Shift or AltGr works too.
class Keymap {
public:
    /// That of a US keyboard.
    Keymap() = default;
    explicit Keymap(const LayoutEvent& layout);

    /// What a key means, or null.
    [[nodiscard]] const Binding* find(const KeyEvent& event) const;

    /// What is printed on the keys of a binding, such as "Ctrl+Ö".
    [[nodiscard]] std::string label(std::string_view key) const;

private:
    [[nodiscard]] const Binding* find_plain(const KeyEvent& event) const;

    /// By position.
    std::map<std::string, const Binding*> stand_ins_;
    std::map<std::string_view, std::string> labels_;
};

}  // namespace twinray::viewer
