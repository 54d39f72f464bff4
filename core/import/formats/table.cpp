#include "core/import/formats/table.hpp"

#include <array>

#include "core/import/error.hpp"
#include "core/import/formats/readers.hpp"
#include "core/import/io/text_encoding.hpp"

namespace twinray::importer {
namespace {

/// The formats that differ from `other_formats` in their reader or their axis.
constexpr std::array formats{
    Format{".3mf ", read_3mf, UpAxis::z},
    Format{".amf .blend .cob .hmp .smd ", read_with_assimp, UpAxis::z},
    Format{".dae ", read_dae, UpAxis::y},
    Format{".fbx ", read_fbx, UpAxis::y},
    Format{".glb .gltf .vrm ", read_gltf, UpAxis::y},
    Format{".iges .igs ", read_iges, UpAxis::z},
    Format{".obj ", read_obj, UpAxis::y},
    Format{".off ", read_off, UpAxis::y},
    Format{".ply ", read_ply, UpAxis::y},
    Format{".step .stp .stpz ", read_step, UpAxis::z},
    Format{".stl ", read_stl, UpAxis::z, true},
    Format{".tri ", read_tri, UpAxis::z, true},
    Format{".vrml .wrl .wrz ", read_vrml, UpAxis::y},
};
constexpr Format other_formats{"", read_with_assimp, UpAxis::y};

struct UnreadKind {
    std::string_view extensions;
    std::string_view name;
    std::string_view advice;
};

constexpr std::string_view to_gltf = "export it as glTF";
constexpr std::string_view to_step = "export it as STEP";
constexpr std::string_view to_mesh = "make a mesh of it";

constexpr std::array unread_kinds{
    UnreadKind{".usd .usda .usdc .usdz ", "a USD scene", to_gltf},
    UnreadKind{".abc ", "an Alembic cache", to_gltf},
    UnreadKind{".c4d .ma .max .mb .skp .ztl ", "a modelling program's own file", to_gltf},
    UnreadKind{".las .laz ", "a LAS point cloud", to_mesh},
    UnreadKind{".e57 .pcd .pts .ptx .xyz ", "a point cloud", to_mesh},
    UnreadKind{".ksplat .sog .splat .spz ", "a Gaussian splat scene", to_mesh},
    UnreadKind{".3dm .catpart .catproduct .dwg .f3d .fcstd .iam .ipt .jt .prt .sat .sldasm .sldprt "
               ".x_b .x_t ",
               "a CAD program's own file", to_step},
};

}  // namespace

const Format& format_of(const std::filesystem::path& path) {
    if (!path.has_extension()) return other_formats;
    const std::string extension = lower_case(path.extension().native()) + " ";
    for (const Format& format : formats) {
        if (format.extensions.find(extension) != std::string_view::npos) return format;
    }
    for (const auto& [extensions, name, advice] : unread_kinds) {
        if (extensions.find(extension) == std::string_view::npos) continue;
        fail("it is {}, which Twinray does not read: {}", name, advice);
    }
    return other_formats;
}

}  // namespace twinray::importer
