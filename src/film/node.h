// One of a scene's nodes, with all its copies: when it is there, and where.
#pragma once

#include "film/repeat.h"
#include "film/role.h"

namespace backlot::film {

class Node {
 public:
  /// Adds what it is made of to the workshop's scene.
  Node(const Field& field, Workshop& workshop, const Reader& reader);

  [[nodiscard]] const std::string& id() const { return id_; }
  [[nodiscard]] const Role& role() const { return role_; }
  [[nodiscard]] std::vector<Body> bodies() const;

  /// Runs the acts of one phase for each copy that is there. The first phase also puts them in their places.
  void play(Phase phase, Take& take, double timeS) const;

 private:
  struct Placing {
    Placing() = default;
    Placing(const Field& field, const Reader& reader);
    [[nodiscard]] bool changes() const { return at.changes() || turn.changes() || scale.changes(); }

    Motion at;
    Motion turn;
    Motion scale;
    Motion tint;
  };
  struct Copy {
    Body body;
    Scope scope;
    double lagS = 0;
    Placing own;  ///< Over the node's.
    bool isHidden = false;
  };

  void readCopies(const Field& field, const Reader& reader, Names& ids);
  void place(const Copy& copy, Take& take, const Now& now) const;

  std::string id_;
  bool hasLife_;
  Span life_;
  Repeat repeat_;
  Placing placing_;
  Role role_;
  std::vector<Copy> copies_;
};

}  // namespace backlot::film
