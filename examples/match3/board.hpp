#pragma once

// The rules of a match-3 game. Nothing here is animated; game.hpp does that.

#include <twixt/types.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <istream>
#include <optional>
#include <ostream>
#include <utility>
#include <vector>

namespace match3 {

inline constexpr int side = 7;
inline constexpr int kinds = 5;

using Id = std::uint64_t;

/// Row 0 is the top one.
struct Cell {
  int column = 0, row = 0;

  bool operator==(const Cell&) const = default;
  bool on_board() const { return column >= 0 && column < side && row >= 0 && row < side; }
  bool next_to(Cell other) const { return std::abs(column - other.column) + std::abs(row - other.row) == 1; }
  twixt::Vec2 place() const { return {static_cast<float>(column), static_cast<float>(row)}; }
};

struct Gem {
  Id id = 0;
  int kind = 0;
  Cell cell{};
  twixt::Vec2 position = cell.place();  ///< Where it is drawn, in cells.
  float scale = 1;

  bool operator==(const Gem&) const = default;
};

struct Move {
  Cell from, to;
};

class Board {
 public:
  std::vector<Gem> gems;

  explicit Board(std::uint64_t seed = 0) : random_{seed} {}
  bool operator==(const Board&) const = default;

  /// Null once the gem has popped.
  Gem* find(Id id) {
    const auto gem = std::ranges::find(gems, id, &Gem::id);
    return gem == gems.end() ? nullptr : &*gem;
  }
  Gem& at(Cell cell) { return *std::ranges::find(gems, cell, &Gem::cell); }

  /// The gems in lines of three or more, after a move or as they stand.
  std::vector<Id> matches(Move move = {}) const {
    Grid grid{};
    for (const Gem& gem : gems) grid[index(gem.cell)] = &gem;
    std::swap(grid[index(move.from)], grid[index(move.to)]);
    std::vector<Id> ids;
    for (int row = 0; row < side; ++row) {
      for (int column = 0; column < side; ++column) {
        const Cell cell{column, row};
        if (in_line(grid, cell, {1, 0}) || in_line(grid, cell, {0, 1})) ids.push_back(grid[index(cell)]->id);
      }
    }
    return ids;
  }

  /// A move that makes a line, if there is one.
  std::optional<Move> hint() const {
    for (const Gem& gem : gems) {
      const Cell from = gem.cell;
      for (const Cell to : {Cell{from.column + 1, from.row}, Cell{from.column, from.row + 1}}) {
        if (to.on_board() && !matches({from, to}).empty()) return Move{from, to};
      }
    }
    return std::nullopt;
  }

  /// Takes out the matches and moves the rest down. New gems are drawn above the board at first.
  void collapse() {
    const std::vector<Id> popped = matches();
    std::erase_if(gems, [&](const Gem& gem) { return std::ranges::count(popped, gem.id) > 0; });
    for (int column = 0; column < side; ++column) {
      int gaps = side;
      for (int row = side - 1; row >= 0; --row) {
        const auto gem = std::ranges::find(gems, Cell{column, row}, &Gem::cell);
        if (gem != gems.end()) gem->cell.row = --gaps;
      }
      for (int row = 0; row < gaps; ++row)
        gems.push_back({next_id_++, random_kind(), {column, row}, Cell{column, row - gaps}.place()});
    }
  }

  /// Fills it with new gems, row by row, that have no line, and a move.
  void deal() {
    do {
      gems.clear();
      do collapse();
      while (!matches().empty());
    } while (!hint());
    for (Gem& gem : gems) gem.position = gem.cell.place();
    std::ranges::sort(gems, {}, [](const Gem& gem) { return index(gem.cell); });
  }

  /// Positions and scales are left out: a gem that is not being animated rests in its cell.
  friend std::ostream& operator<<(std::ostream& out, const Board& board) {
    out << board.random_ << ' ' << board.next_id_;
    for (const Gem& gem : board.gems)
      out << ' ' << gem.id << ' ' << gem.kind << ' ' << gem.cell.column << ' ' << gem.cell.row;
    return out;
  }

  friend std::istream& operator>>(std::istream& in, Board& board) {
    in >> board.random_ >> board.next_id_;
    board.gems.clear();
    while (in && board.gems.size() < cells) {
      Gem gem;
      in >> gem.id >> gem.kind >> gem.cell.column >> gem.cell.row;
      gem.position = gem.cell.place();
      const bool is_new = !board.find(gem.id) && std::ranges::count(board.gems, gem.cell, &Gem::cell) == 0;
      if (!is_new || !gem.cell.on_board() || gem.kind < 0 || gem.kind >= kinds)
        in.setstate(std::ios::failbit);
      board.gems.push_back(gem);
    }
    return in;
  }

 private:
  static constexpr std::size_t cells = std::size_t{side} * side;
  using Grid = std::array<const Gem*, cells>;

  static std::size_t index(Cell cell) {
    return static_cast<std::size_t>(cell.row) * side + static_cast<std::size_t>(cell.column);
  }

  static bool in_line(const Grid& grid, Cell cell, Cell step) {
    const Gem* gem = grid[index(cell)];
    if (!gem) return false;
    int length = 1;
    for (const int way : {-1, 1}) {
      for (int distance = way;; distance += way, ++length) {
        const Cell next{cell.column + step.column * distance, cell.row + step.row * distance};
        if (!next.on_board() || !grid[index(next)] || grid[index(next)]->kind != gem->kind) break;
      }
    }
    return length >= 3;
  }

  int random_kind() {
    random_ = random_ * 6364136223846793005u + 1442695040888963407u;
    return static_cast<int>((random_ >> 33) % kinds);
  }

  std::uint64_t random_;
  Id next_id_ = 1;
};

}  // namespace match3
