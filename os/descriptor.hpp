#pragma once

#include <span>
#include <string_view>
#include <utility>

namespace twinray::os {

/// Owns a file descriptor.
class Descriptor {
public:
    explicit Descriptor(int number = -1) : number_(number) {}
    Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
    Descriptor& operator=(Descriptor other) noexcept {
        std::swap(number_, other.number_);
        return *this;
    }
    ~Descriptor();

    [[nodiscard]] int get() const { return number_; }
    explicit operator bool() const { return number_ >= 0; }

private:
    int number_;
};

inline constexpr int error_descriptor = 2;

/// Returns false, with `errno` set, unless every byte was written.
[[nodiscard]] bool write_all(int descriptor, std::string_view bytes);

/// Returns false if the input ends or fails first.
[[nodiscard]] bool read_all(int descriptor, std::span<char> bytes);

bool errors_go_to_terminal();

}  // namespace twinray::os
