#include <array>
#include <cctype>
#include <map>
#include <string_view>

#include "core/builtin/assembly.hpp"
#include "core/builtin/chess/game.hpp"
#include "core/builtin/chess/meshes.hpp"
#include "core/builtin/patterns.hpp"
#include "core/builtin/scenes.hpp"
#include "core/builtin/shapes.hpp"

namespace twinray::builtin {
namespace {

using namespace chess;

/// The ranks from 8 down to 1, with White in capitals.
using Position = std::array<std::string_view, 8>;

// clang-format off
constexpr Position opening{"rnbqkbnr",
                           "pppppppp",
                           "........",
                           "........",
                           "........",
                           "........",
                           "PPPPPPPP",
                           "RNBQKBNR"};

/// The Scotch Four Knights after 1 e4 e5 2 Nf3 Nc6 3 Nc3 Nf6 4 d4 exd4 5 Nxd4 Bb4 6 Nxc6 bxc6
/// 7 Bd3 d5 8 exd5 cxd5 9 O-O O-O 10 Bg5 c6 11 Qf3.
constexpr Position middlegame{"r.bq.rk.",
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

std::map<char, Mesh> piece_meshes() {
    std::map<char, Mesh> pieces{{'P', with_grain(pawn(boxwood))},
                                {'N', with_grain(knight(boxwood))},
                                {'B', bishop(clear_glass)},
                                {'Q', queen(clear_glass)},
                                {'R', rook(brass)},
                                {'K', king(brass)}};
    const std::map<std::uint32_t, MaterialId> dark{
        {boxwood, ebony}, {clear_glass, ruby_glass}, {brass, steel}};
    for (const char white : std::string_view("PNBQRK")) {
        Mesh black = pieces.at(white);
        for (Triangle& triangle : black.triangles) triangle.material = dark.at(triangle.material);
        pieces[static_cast<char>(std::tolower(white))] = std::move(black);
    }
    return pieces;
}

/// Knights and bishops turn toward the middle of the board, which shows their profiles.
float facing(char piece, const glm::dvec3& place) {
    if (std::string_view("NnBb").find(piece) == std::string_view::npos) return 0;
    const float forward = std::isupper(piece) != 0 ? 0.45F : -0.45F;
    return place.x < 0 ? forward : pi - forward;
}

/// Such as "white queen". Where a side may have several, the file tells which: "black pawn e".
std::string name_of(char piece, char file) {
    const std::map<int, std::string> kinds{{'P', "pawn"}, {'N', "knight"}, {'B', "bishop"},
                                           {'R', "rook"}, {'Q', "queen"},  {'K', "king"}};
    const int kind = std::toupper(piece);
    const std::string name = (kind == piece ? "white " : "black ") + kinds.at(kind);
    return kind == 'Q' || kind == 'K' ? name : name + ' ' + file;
}

struct ChessSet {
    explicit ChessSet(const Position& position) {
        graph.materials = materials();
        graph.images = {wood_grain()};
        graph.add("board", board());
        for (auto& [letter, mesh] : piece_meshes()) {
            mesh_of_[letter] = static_cast<int>(graph.meshes.size());
            graph.meshes.push_back(std::move(mesh));
        }
        add_side("white", "KQRBNP", position);
        add_side("black", "kqrbnp", position);
    }

    SceneGraph graph;
    std::vector<Piece> pieces;

private:
    void add_side(std::string name, std::string_view letters, const Position& position) {
        const int side = static_cast<int>(graph.nodes.size());
        graph.nodes.push_back({.name = std::move(name)});
        for (const char letter : letters) {
            for (char file = 'a'; file <= 'h'; ++file) {
                for (char rank = '1'; rank <= '8'; ++rank) {
                    if (position['8' - rank][file - 'a'] == letter)
                        add_piece(letter, {file, rank}, side);
                }
            }
        }
    }

    void add_piece(char letter, const std::string& square, int side) {
        const glm::dvec3 place = centre_of(square);
        const std::uint32_t carrier = graph.nodes.size();
        graph.nodes.push_back({.parent = side, .transform = {place}});
        graph.nodes.push_back(
            {.name = name_of(letter, square[0]),
             .parent = static_cast<int>(carrier),
             .transform = {{0, lift, 0}, about_y(facing(letter, place)), glm::dvec3(piece_scale)},
             .mesh = mesh_of_.at(letter)});
        pieces.push_back({letter, carrier, carrier + 1});
    }

    std::map<char, int> mesh_of_;
};

}  // namespace

SceneGraph chess_set() {
    return ChessSet(middlegame).graph;
}

SceneGraph chess_game() {
    ChessSet set(opening);
    set.graph.clips = {play(opera_game, set.graph, set.pieces)};
    return std::move(set.graph);
}

}  // namespace twinray::builtin
