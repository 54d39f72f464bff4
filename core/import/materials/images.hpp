#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/import/io/file_finder.hpp"
#include "core/import/limits.hpp"
#include "core/scene/graph.hpp"

namespace twinray::importer {

/// The images that a file's materials ask for. Readers only list them, and put the numbers that
/// they get into `TextureUse::image`; `deliver` then decodes them all at once.
class ImageList {
public:
    /// A file, as the model spells its path.
    int add_file(const std::string& written);
    /// An image file's bytes. `name` is for warnings.
    int add_encoded(std::string name, std::string bytes);
    int add_decoded(Image image);
    /// One pixel, for a recipe.
    int add_solid(Pixel pixel);

    /// An image made from earlier ones, any of which may be empty because it is -1 or unreadable.
    /// An empty result means no texture.
    using Recipe = Image (*)(const Image& first, const Image& second);
    int add_derived(int first, int second, Recipe recipe);

    /// Fills `graph.images`, and takes the textures that cannot be read off `graph.materials`.
    /// Returns a warning for each of those.
    std::vector<std::string> deliver(SceneGraph& graph, FileFinder& finder,
                                     const MemoryBudget& budget) &&;

private:
    struct Entry {
        std::string name = {};
        bool is_file = false;
        bool is_colour = false;
        std::string encoded = {};
        Recipe recipe = nullptr;
        int first = -1;
        int second = -1;
        Image image = {};
        std::string problem = {};
    };

    int add(Entry entry);
    void mark_colours(const std::vector<Material>& materials);
    void decode_all(FileFinder& finder, const MemoryBudget& budget, std::size_t triangles);

    std::vector<Entry> entries_;
    std::map<std::string, int> files_;
    std::map<Pixel, int> solids_;
};

}  // namespace twinray::importer
