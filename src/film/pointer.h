// A mouse pointer's moves, drags and clicks over a layer.
#pragma once

#include "artwork/artwork.h"
#include "film/operators.h"
#include "film/stock.h"

namespace backlot::film {

/// Its places are in the layer's pixels.
class Pointer {
 public:
  /// Where the layer's parts are at a time, after the moves that have been read so far.
  using Survey = std::function<std::map<std::string, artwork::Box>(const Pointer& soFar, double timeS)>;

  /// From a layer's `pointer`, which may be absent. What it finds hurried goes to the stock's pacing.
  Pointer(const Field& field, const Clock& clock, Vec2 sizePx, Stock& stock, const Survey& survey);

  [[nodiscard]] Vec2 at(double timeS) const;
  [[nodiscard]] bool isDown(double timeS) const;
  /// Very long when there has been none.
  [[nodiscard]] double sinceClick(double timeS) const;
  [[nodiscard]] const std::string& shapeAt(double timeS) const;
  [[nodiscard]] Names shapes() const;
  [[nodiscard]] bool hasPressed() const { return !presses_.empty(); }
  /// When it last moves or lets go.
  [[nodiscard]] double endS() const;

 private:
  struct Move {
    Pace pace;
    Vec2 to;
    float arc;
    std::string shape;  ///< On arrival.
  };

  void checkPace(const Field& field, Vec2 sizePx, Stock& stock) const;

  Vec2 from_{0};
  std::string firstShape_;
  std::vector<Move> moves_;
  std::vector<Span> presses_;
  std::vector<double> clicksS_;
};

}  // namespace backlot::film
