#pragma once

#include <filesystem>
#include <memory>
#include <string_view>

namespace twinray::os {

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

inline constexpr std::size_t huge_page_bytes = 2 << 20;

/// Asks for huge pages over as much of a range as whole ones cover. They cut the page faults of
/// filling a large array, and the address translations of tracing through it.
void prefer_huge_pages(void* data, std::size_t bytes);

}  // namespace twinray::os
