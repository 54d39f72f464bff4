#include "core/control_groups.hpp"

#include <fstream>
#include <string>

namespace twinray {

std::vector<std::filesystem::path> control_groups(const std::filesystem::path& membership_file,
                                                  const std::filesystem::path& mount) {
    std::vector<std::filesystem::path> groups;
    std::ifstream lines(membership_file);
    std::string id;
    std::string controllers;
    std::string path;
    while (std::getline(lines, id, ':') && std::getline(lines, controllers, ':') &&
           std::getline(lines, path)) {
        groups.push_back(mount / controllers);
        for (const auto& part : std::filesystem::path(path).relative_path()) {
            groups.push_back(groups.back() / part);
        }
    }
    return groups;
}

}  // namespace twinray
