#include "core/import/materials/images.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "core/import/error.hpp"
#include "core/import/materials/decoders.hpp"
#include "os/mapped_file.hpp"

namespace twinray::importer {
namespace {

Size measure(std::string_view bytes) {
    const Size size = decoder_for(bytes).measure(bytes);
    if (std::max(size.width, size.height) > max_image_side) {
        fail("it is {}x{}, and the limit is {} pixels a side", size.width, size.height,
             max_image_side);
    }
    return size;
}

/// Runs a step that may find an image unreadable, which spoils that image alone.
template <class Step>
void attempt(std::string& problem, const Step& step) {
    try {
        if (problem.empty()) step();
    } catch (const std::runtime_error& error) {
        problem = error.what();
    }
}

/// A factor of 1 only lets a texture through. Alone it would be glaring white, or a mirror.
void do_without(TextureSlot::Member texture, Material& material) {
    if (texture == &Material::base_texture && material.base_colour == glm::vec3(1)) {
        material.base_colour = glm::vec3(default_grey);
    }
    if (texture == &Material::emission_texture) material.emission = glm::vec3(0);
    if (texture == &Material::metallic_roughness_texture) material.metallic = 0;
    if (texture == &Material::sheen_texture) material.sheen = glm::vec3(0);
}

}  // namespace

int ImageList::add(Entry entry) {
    entries_.push_back(std::move(entry));
    return static_cast<int>(entries_.size()) - 1;
}

int ImageList::add_file(const std::string& written) {
    const auto [file, is_new] = files_.try_emplace(written);
    if (is_new) file->second = add({.name = written, .is_file = true});
    return file->second;
}

int ImageList::add_encoded(std::string name, std::string bytes) {
    return add({.name = std::move(name), .encoded = std::move(bytes)});
}

int ImageList::add_decoded(Image image) {
    return add({.image = std::move(image)});
}

int ImageList::add_solid(Pixel pixel) {
    const auto [solid, is_new] = solids_.try_emplace(pixel);
    if (is_new) solid->second = add_decoded(Image({1, 1}, pixel));
    return solid->second;
}

int ImageList::add_derived(int first, int second, Recipe recipe) {
    const auto same = std::find_if(entries_.begin(), entries_.end(), [&](const Entry& entry) {
        return entry.recipe == recipe && entry.first == first && entry.second == second;
    });
    if (same != entries_.end()) return static_cast<int>(same - entries_.begin());
    return add({.recipe = recipe, .first = first, .second = second});
}

void ImageList::mark_colours(const std::vector<Material>& materials) {
    for (const Material& material : materials) {
        for (const auto& [use, encoding] : texture_slots) {
            if (encoding == TexelEncoding::data) continue;
            for (int i = (material.*use).image; i >= 0; i = entries_[i].first) {
                entries_[i].is_colour = true;
            }
        }
    }
}

void ImageList::decode_all(FileFinder& finder, const MemoryBudget& budget, std::size_t triangles) {
    std::vector<std::optional<os::MappedFile>> files(entries_.size());
    const auto bytes_of = [&](std::size_t i) {
        return files[i] ? files[i]->bytes() : std::string_view(entries_[i].encoded);
    };
    std::vector<std::size_t> to_decode;
    std::size_t texels = 0;
    for (std::size_t i = 0; i < entries_.size(); ++i) {
        Entry& entry = entries_[i];
        if (entry.name.empty()) continue;
        attempt(entry.problem, [&] {
            if (entry.is_file) {
                const auto path = finder.search_for_texture(entry.name);
                if (!path) fail("{}", why_not_found(entry.name));
                files[i].emplace(*path);
            }
            texels += measure(bytes_of(i)).area();
            to_decode.push_back(i);
        });
    }
    budget.check(triangles, 0, texels);
    tbb::parallel_for(std::size_t{0}, to_decode.size(), [&](std::size_t job) {
        Entry& entry = entries_[to_decode[job]];
        const std::string_view bytes = bytes_of(to_decode[job]);
        attempt(entry.problem,
                [&] { entry.image = decoder_for(bytes).decode(bytes, entry.is_colour); });
    });
}

std::vector<std::string> ImageList::deliver(SceneGraph& graph, FileFinder& finder,
                                            const MemoryBudget& budget) && {
    std::size_t triangles = 0;
    for (const Mesh& mesh : graph.meshes) triangles += mesh.triangles.size();
    mark_colours(graph.materials);
    decode_all(finder, budget, triangles);
    std::vector<std::string> warnings;
    const Image none;
    const auto image = [&](int i) -> const Image& { return i < 0 ? none : entries_[i].image; };
    for (Entry& entry : entries_) {
        if (entry.recipe != nullptr) {
            entry.image = entry.recipe(image(entry.first), image(entry.second));
        }
        if (entry.problem.empty()) continue;
        warnings.push_back(fmt::format("texture {} is left out: {}", entry.name, entry.problem));
    }

    std::vector<int> delivered_as(entries_.size(), -1);
    // Renumbers a texture, and says whether there was one that could not be read.
    const auto is_lost = [&](TextureUse& use) {
        if (!use.present()) return false;
        if (Image& decoded = entries_[use.image].image; !decoded.pixels.empty()) {
            delivered_as[use.image] = static_cast<int>(graph.images.size());
            graph.images.push_back(std::exchange(decoded, {}));
        }
        use.image = delivered_as[use.image];
        return !use.present();
    };
    for (Material& material : graph.materials) {
        for (const TextureSlot& slot : texture_slots) {
            if (is_lost(material.*slot.use)) do_without(slot.use, material);
        }
    }
    return warnings;
}

}  // namespace twinray::importer
