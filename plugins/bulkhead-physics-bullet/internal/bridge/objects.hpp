// What the C handles stand for.
#pragma once
#include <btBulletDynamicsCommon.h>

#include <memory>
#include <vector>

#include "bridge.h"

static_assert(sizeof(btScalar) == sizeof(double), "Bullet must be its double-precision build");

inline btVector3 in(Vec v) { return {v.x, v.y, v.z}; }
inline btTransform in(Pose p) { return btTransform(btQuaternion(p.x, p.y, p.z, p.w), in(p.position)); }
inline Vec out(const btVector3 &v) { return {v.x(), v.y(), v.z()}; }
inline btCollisionShape *in(Shape *shape) { return reinterpret_cast<btCollisionShape *>(shape); }

inline Pose out(const btTransform &transform) {
  btQuaternion q = transform.getRotation();
  return {out(transform.getOrigin()), q.x(), q.y(), q.z(), q.w()};
}

struct Body : btRigidBody {
  Body(World *world, int64_t id) : btRigidBody(0, nullptr, nullptr), world(world), id(id) {}

  World *world;
  int64_t id;
  // Each part's shape points to it, and holds its index.
  std::vector<Part> parts;
  std::unique_ptr<btCompoundShape> compound;
  // Bullet keeps a body at its centre of mass, along its principal axes. This is that frame in the body's own.
  btTransform principal = btTransform::getIdentity();
  uint32_t layers = 0, meets = 0;
  bool hasTrigger = false;
  bool fresh = false;   // its contacts have yet to be found, even if it sleeps
  bool driven = false;  // it was awake as the last step began
};

struct World : btDiscreteDynamicsWorld {
  using btDiscreteDynamicsWorld::btDiscreteDynamicsWorld;

  // Kinematic bodies are given their velocities, and moved after the step.
  void saveKinematicState(btScalar) override {}
  // A contact made ahead of time would take the bounce out of a fast body. Its motion is clamped instead.
  void createPredictiveContacts(btScalar) override {}
  void solveConstraints(btContactSolverInfo &info) override;

  std::vector<State> states;
  std::vector<Point> points;
  std::vector<int64_t> found;
};

btConstraintSolver *newSolver();
