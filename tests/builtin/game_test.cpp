#include "core/builtin/chess/game.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <map>

#include "core/builtin/builtin.hpp"
#include "core/builtin/chess/meshes.hpp"
#include "core/scene/bounds.hpp"

namespace twinray::builtin::chess {
namespace {

/// A stack of discs that holds a piece, however it is turned.
struct Silhouette {
    static constexpr double disc_height = 0.02;

    Silhouette(const Mesh& mesh, double scale) {
        for (const Triangle& triangle : mesh.triangles) {
            Bounds span;
            for (int k = 0; k < 3; ++k) {
                const glm::dvec3 p = glm::dvec3(mesh.positions[triangle.corners[k]]) * scale;
                span.grow({std::hypot(p.x, p.z), p.y / disc_height, 0});
            }
            const auto top = static_cast<std::size_t>(span.high.y);
            radii.resize(std::max(radii.size(), top + 1));
            for (auto disc = static_cast<std::size_t>(span.low.y); disc <= top; ++disc)
                radii[disc] = std::max(radii[disc], span.high.x);
        }
    }

    /// Whether it meets another piece that stands at `offset` from it.
    [[nodiscard]] bool meets(const Silhouette& other, const glm::dvec3& offset) const {
        const double distance = std::hypot(offset.x, offset.z);
        const int shift = static_cast<int>(std::floor(offset.y / disc_height));
        for (int disc = 0; disc < std::ssize(other.radii); ++disc) {
            for (const int own : {disc + shift, disc + shift + 1}) {
                if (own >= 0 && own < std::ssize(radii) &&
                    radii[own] + other.radii[disc] > distance)
                    return true;
            }
        }
        return false;
    }

    std::vector<double> radii;
};

class ChessGame : public testing::Test {
protected:
    static constexpr double time_step = 1.0 / 120;
    static constexpr double half_board = 4.6;

    /// Where each piece's foot is, by name.
    [[nodiscard]] std::map<std::string, glm::dvec3> places_at(double seconds) const {
        const NodeStates states(graph, &clip, seconds);
        std::map<std::string, glm::dvec3> places;
        for (std::size_t i = 0; i < graph.nodes.size(); ++i) {
            if (is_piece(graph.nodes[i])) places[graph.nodes[i].name] = states.to_world[i][3];
        }
        return places;
    }

    [[nodiscard]] std::map<std::string, Silhouette> silhouettes() const {
        std::map<std::string, Silhouette> all;
        for (const Node& node : graph.nodes) {
            if (is_piece(node))
                all.try_emplace(node.name, graph.meshes[node.mesh], node.transform.scale.x);
        }
        return all;
    }

    /// The name of the piece that stands on each occupied square.
    [[nodiscard]] std::map<std::string, std::string> position_at(double seconds) const {
        std::map<std::string, std::string> position;
        for (const auto& [name, place] : places_at(seconds)) {
            for (int i = 0; i < 64; ++i) {
                const std::string square{static_cast<char>('a' + i % 8),
                                         static_cast<char>('1' + i / 8)};
                if (glm::distance(place, centre_of(square)) < 0.01) position[square] = name;
            }
        }
        return position;
    }

    static bool is_piece(const Node& node) { return node.mesh >= 0 && node.name != "board"; }

    const SceneGraph graph = make_builtin(chess_game_name).value();
    const Clip& clip = graph.clips.at(0);
};

TEST_F(ChessGame, IsTheOnlyClipAndStartsInTheSavedPose) {
    EXPECT_EQ(graph.clips.size(), 1);
    EXPECT_EQ(clip.name, "game");
    EXPECT_TRUE(make_builtin(chess_name).value().clips.empty());
    EXPECT_EQ(NodeStates(graph, &clip, 0).to_world, NodeStates(graph, nullptr, 0).to_world);
    EXPECT_EQ(position_at(0).size(), 32);
    EXPECT_EQ(position_at(0).at("d1"), "white queen");
    for (const Channel& channel : clip.channels)
        EXPECT_EQ(std::ranges::adjacent_find(channel.times, std::greater_equal()),
                  channel.times.end());
}

TEST_F(ChessGame, ShowsEachMoveInTurnFromASquareOfTheSideToPlay) {
    std::map<std::string, std::string> position = position_at(0);
    double seconds = 0;
    for (bool white = true; const Move move : opera_game) {
        SCOPED_TRACE(move);
        const auto piece = position.extract(std::string(move.substr(0, 2)));
        ASSERT_FALSE(piece.empty());
        std::string& target = position[std::string(move.substr(2))];
        EXPECT_EQ(piece.mapped().starts_with("white"), white);
        EXPECT_FALSE(target.starts_with(white ? "white" : "black"));
        target = piece.mapped();
        if (move == "e1c1") position["d1"] = position.extract("a1").mapped();
        while (position_at(seconds) != position) ASSERT_LT(seconds += 0.05, clip.seconds());
        white = !white;
    }
}

TEST_F(ChessGame, EndsInMorphysMateWithTheTakenPiecesBesideTheBoard) {
    const std::map<std::string, std::string> mate{
        {"c1", "white king"},   {"d8", "white rook h"},   {"g5", "white bishop c"},
        {"a2", "white pawn a"}, {"b2", "white pawn b"},   {"c2", "white pawn c"},
        {"e4", "white pawn e"}, {"f2", "white pawn f"},   {"g2", "white pawn g"},
        {"h2", "white pawn h"}, {"e8", "black king"},     {"e6", "black queen"},
        {"h8", "black rook h"}, {"f8", "black bishop f"}, {"b8", "black knight g"},
        {"a7", "black pawn a"}, {"e5", "black pawn d"},   {"f7", "black pawn f"},
        {"g7", "black pawn g"}, {"h7", "black pawn h"}};
    EXPECT_EQ(position_at(clip.seconds()), mate);
    auto taken = places_at(clip.seconds());
    for (const auto& [square, name] : mate) taken.erase(name);
    EXPECT_EQ(taken.size(), 12);
    for (const auto& [name, place] : taken) {
        EXPECT_GT(std::abs(place.x), half_board) << name;
        EXPECT_NEAR(place.y, board_underside, 0.01) << name;
    }
}

TEST_F(ChessGame, NoPieceEverMeetsAnotherOrTheBoard) {
    const std::map<std::string, Silhouette> shapes = silhouettes();
    for (int step = 0; step * time_step < clip.seconds(); ++step) {
        SCOPED_TRACE(step * time_step);
        const auto places = places_at(step * time_step);
        for (const auto& [name, place] : places) {
            const Silhouette& shape = shapes.at(name);
            ASSERT_TRUE(place.y > 0 ||
                        std::abs(place.x) - std::ranges::max(shape.radii) > half_board)
                << name;
            for (const auto& [other, other_place] : places) {
                const glm::dvec3 offset = other_place - place;
                if (other <= name || std::hypot(offset.x, offset.z) > 2) continue;
                ASSERT_FALSE(shape.meets(shapes.at(other), offset)) << name << " and " << other;
            }
        }
    }
}

TEST_F(ChessGame, AMoveFromAnEmptySquareIsRefused) {
    EXPECT_THROW(play(opera_game, graph, {}), std::logic_error);
}

}  // namespace
}  // namespace twinray::builtin::chess
