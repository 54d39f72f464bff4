#include "core/builtin/chess/game.hpp"

#include <algorithm>
#include <cctype>
#include <stdexcept>

#include "core/builtin/chess/meshes.hpp"

namespace twinray::builtin::chess {
namespace {

// Heights and gaps, in squares.
constexpr double glide_height = 0.12;
constexpr double knight_height = 0.7;
constexpr double clearance = 0.12;
constexpr double taken_row_x = 5.3;
constexpr double taken_spacing = 1.05;

// Durations, in seconds.
constexpr double opening_pause = 0.6;
constexpr double move_pause = 0.1;
constexpr double closing_pause = 2;
/// A piece starts to glide this long before it has risen, which rounds the corner of its path.
constexpr double overlap = 0.1;

double seconds_to_lift(double height) {
    return 0.14 + 0.12 * height;
}

double seconds_to_glide(double distance) {
    return 0.35 + 0.08 * distance;
}

double distance_to_segment(const glm::dvec3& point, const glm::dvec3& from, const glm::dvec3& to) {
    const glm::dvec3 along = to - from;
    const double share = glm::dot(point - from, along) / glm::dot(along, along);
    return glm::distance(point, from + along * std::clamp(share, 0.0, 1.0));
}

/// A node's translation, at rest at every key: a cubic with no tangents eases in and out.
class EasedPath {
public:
    EasedPath(const SceneGraph& graph, std::uint32_t node)
        : channel_{.node = node, .interpolation = Channel::Interpolation::cubic},
          position_(graph.nodes[node].transform.translation) {}

    /// Returns the time at which the move ends.
    double move_by(const glm::dvec3& step, double start, double seconds) {
        hold_until(start);
        position_ += step;
        hold_until(start + seconds);
        return start + seconds;
    }

    void hold_until(double time) {
        const glm::dvec3& p = position_;
        channel_.times.push_back(time);
        channel_.values.insert(channel_.values.end(), {0, 0, 0, p.x, p.y, p.z, 0, 0, 0});
    }

    [[nodiscard]] glm::dvec3 position() const { return position_; }
    [[nodiscard]] const Channel& channel() const { return channel_; }

private:
    Channel channel_;
    glm::dvec3 position_;
};

/// A piece's paths so far, and the upright cylinder around it.
struct MovingPiece {
    MovingPiece(const SceneGraph& graph, const Piece& piece)
        : letter(piece.letter), glide(graph, piece.carrier), lift(graph, piece.body) {
        const Node& body = graph.nodes[piece.body];
        for (const glm::vec3& position : graph.meshes[body.mesh].positions) {
            const glm::dvec3 p = glm::dvec3(position) * body.transform.scale;
            radius = std::max(radius, std::hypot(p.x, p.z));
            height = std::max(height, p.y);
        }
    }

    char letter;
    EasedPath glide;
    EasedPath lift;
    double radius = 0;
    double height = 0;
};

class Game {
public:
    Game(const SceneGraph& graph, std::span<const Piece> pieces) {
        for (const Piece& piece : pieces) pieces_.emplace_back(graph, piece);
    }

    void play(Move move) {
        const glm::dvec3 from = centre_of(move);
        const glm::dvec3 to = centre_of(move.substr(2));
        MovingPiece* piece = piece_at(from);
        if (piece == nullptr) throw std::logic_error("no piece can play " + std::string(move));
        if (MovingPiece* taken = piece_at(to)) take(*taken);
        now_ = carry(*piece, to) + move_pause;

        const bool castles = std::toupper(piece->letter) == 'K' && std::abs(to.x - from.x) == 2;
        if (!castles) return;
        const char rank = move[1];
        play(to.x < from.x ? std::string{'a', rank, 'd', rank} : std::string{'h', rank, 'f', rank});
    }

    Clip finish() && {
        Clip clip{"game"};
        for (MovingPiece& piece : pieces_) {
            for (EasedPath* path : {&piece.glide, &piece.lift}) {
                // A piece with no channel can be baked with the board.
                if (path->channel().times.empty()) continue;
                path->hold_until(now_ + closing_pause);
                clip.channels.push_back(path->channel());
            }
        }
        return clip;
    }

private:
    MovingPiece* piece_at(const glm::dvec3& place) {
        const auto found = std::ranges::find_if(pieces_, [&](const MovingPiece& piece) {
            return glm::distance(piece.glide.position(), place) < 0.5;
        });
        return found == pieces_.end() ? nullptr : &*found;
    }

    /// Each side's losses form a row at its opponent's right hand. Play goes on as this one lands.
    void take(MovingPiece& piece) {
        const bool white = std::isupper(piece.letter) != 0;
        const double side = white ? -1 : 1;
        const int earlier = (white ? white_losses_ : black_losses_)++;
        const glm::dvec3 place(taken_row_x, board_underside, 3.5 - taken_spacing * earlier);
        now_ = carry(piece, place * glm::dvec3(side, 1, side)) - seconds_to_lift(0);
    }

    /// Just off the board, or above every piece that it would otherwise touch.
    [[nodiscard]] double carrying_height(const MovingPiece& piece, const glm::dvec3& to) const {
        double height = std::toupper(piece.letter) == 'N' ? knight_height : glide_height;
        for (const MovingPiece& other : pieces_) {
            const double gap =
                distance_to_segment(other.glide.position(), piece.glide.position(), to);
            if (&other != &piece && gap < piece.radius + other.radius) {
                height = std::max(height, other.lift.position().y + other.height + clearance);
            }
        }
        return height;
    }

    /// Lifts a piece off the board, glides it and sets it down. Returns the time at which it lands.
    double carry(MovingPiece& piece, const glm::dvec3& to) {
        const glm::dvec3 above(to.x, 0, to.z);
        const glm::dvec3 step = above - piece.glide.position();
        const double rise = carrying_height(piece, above);
        const double fall = rise - to.y;
        const double risen = piece.lift.move_by({0, rise, 0}, now_, seconds_to_lift(rise));
        const double arrived =
            piece.glide.move_by(step, risen - overlap, seconds_to_glide(glm::length(step)));
        return piece.lift.move_by({0, -fall, 0}, arrived - overlap, seconds_to_lift(fall));
    }

    std::vector<MovingPiece> pieces_;
    double now_ = opening_pause;
    int white_losses_ = 0;
    int black_losses_ = 0;
};

}  // namespace

Clip play(std::span<const Move> moves, const SceneGraph& graph, std::span<const Piece> pieces) {
    Game game(graph, pieces);
    for (const Move move : moves) game.play(move);
    return std::move(game).finish();
}

}  // namespace twinray::builtin::chess
