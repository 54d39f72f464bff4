#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

namespace twinray::importer {

/// Owns a file descriptor.
class Descriptor {
public:
    explicit Descriptor(int number) : number_(number) {}
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor() { close(); }

    [[nodiscard]] int get() const { return number_; }
    void close();

private:
    int number_;
};

/// A regular file, mapped for reading. Copies share the mapping.
class MappedFile {
public:
    /// Throws with the system's reason if the file cannot be read.
    explicit MappedFile(const std::filesystem::path& path);

    [[nodiscard]] std::string_view bytes() const { return {start_.get(), size_}; }

private:
    std::shared_ptr<char> start_;
    std::size_t size_ = 0;
};

/// The bytes of a text file as UTF-8, without a byte-order mark. UTF-16 is converted into
/// `storage`; anything else is viewed where it is.
std::string_view as_utf8(std::string_view bytes, std::string& storage);

/// The text with its ASCII letters in lower case, in any locale.
std::string lower_case(std::string_view text);

}  // namespace twinray::importer
