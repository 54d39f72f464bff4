#include <array>
#include <cctype>
#include <map>
#include <string_view>

#include "core/builtin/assembly.hpp"
#include "core/builtin/chess/parts.hpp"
#include "core/builtin/scenes.hpp"
#include "core/builtin/shapes.hpp"

namespace twinray::builtin {
namespace {

using namespace chess;

/// The Scotch Four Knights after 1 e4 e5 2 Nf3 Nc6 3 Nc3 Nf6 4 d4 exd4 5 Nxd4 Bb4 6 Nxc6 bxc6
/// 7 Bd3 d5 8 exd5 cxd5 9 O-O O-O 10 Bg5 c6 11 Qf3, with White in capitals.
// clang-format off
constexpr std::array<std::string_view, 8> position{"r.bq.rk.",
                                                   "p....ppp",
                                                   "..p..n..",
                                                   "...p..B.",
                                                   ".b......",
                                                   "..NB.Q..",
                                                   "PPP..PPP",
                                                   "R....RK."};
// clang-format on

/// Keeps a glass piece's underside from coinciding with the board.
constexpr float lift = 0.004F;
/// Larger than in a tournament, so that they show in a picture of the whole board.
constexpr float piece_scale = 1.17F;

/// Projects the grain straight through the piece, as if it were turned from one block.
Mesh with_grain(Mesh piece) {
    for (std::size_t i = 0; i < piece.positions.size(); ++i) {
        const glm::vec3 p = piece.positions[i];
        piece.attributes[i].uv = {0.3F * p.x + 0.2F * p.z, 0.3F * p.y};
    }
    return piece;
}

std::map<char, Mesh> make_pieces() {
    std::map<char, Mesh> pieces{{'P', with_grain(pawn(boxwood))},
                                {'N', with_grain(knight(boxwood))},
                                {'B', bishop(clear_glass)},
                                {'Q', queen(clear_glass)},
                                {'R', rook(brass)},
                                {'K', king(brass)}};
    const std::map<std::uint32_t, Finish> dark{
        {boxwood, ebony}, {clear_glass, ruby_glass}, {brass, steel}};
    for (const char white : std::string_view("PNBQRK")) {
        Mesh black = pieces.at(white);
        for (Triangle& triangle : black.triangles) triangle.material = dark.at(triangle.material);
        pieces[static_cast<char>(std::tolower(white))] = std::move(black);
    }
    return pieces;
}

/// Knights and bishops turn toward the middle of the board, which shows their profiles.
float facing(char piece, glm::vec3 place) {
    if (std::string_view("NnBb").find(piece) == std::string_view::npos) return 0;
    const float forward = std::isupper(piece) != 0 ? 0.45F : -0.45F;
    return place.x < 0 ? forward : pi - forward;
}

}  // namespace

Mesh chess_set() {
    const std::map<char, Mesh> pieces = make_pieces();
    Mesh set = board();
    for (std::size_t row = 0; row < position.size(); ++row) {
        for (std::size_t file = 0; file < position[row].size(); ++file) {
            const char piece = position[row][file];
            if (piece == '.') continue;
            const glm::vec3 place = glm::vec3(file, lift, row) - glm::vec3(3.5F, 0, 3.5F);
            add(set, pieces.at(piece), {place, facing(piece, place), piece_scale});
        }
    }
    set.materials = materials();
    set.images = {wood_grain()};
    return set;
}

}  // namespace twinray::builtin
