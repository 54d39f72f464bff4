#pragma once

#include <memory>
#include <optional>
#include <string>

#include "core/import/limits.hpp"

struct zip;

namespace twinray::importer {

/// A ZIP file. Many 3MF writers use ZIP64 records however small the file is.
class Archive {
public:
    /// The bytes have to outlive it.
    Archive(std::string_view bytes, MemoryBudget budget);

    [[nodiscard]] std::string first_name() const;

    /// The member of this name in any letter case, or nothing. Throws if it is corrupt.
    std::optional<std::string> read(std::string_view name);

private:
    std::unique_ptr<zip, void (*)(zip*)> zip_;
    MemoryBudget budget_;
};

}  // namespace twinray::importer
