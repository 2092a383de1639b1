//go:build bullet

#include <BulletCollision/CollisionDispatch/btCollisionObjectWrapper.h>
#include <BulletCollision/CollisionDispatch/btCompoundCompoundCollisionAlgorithm.h>
#include <BulletCollision/CollisionShapes/btTriangleShape.h>

#include "objects.hpp"

namespace {

constexpr int iterations = 20;
// Slower impacts, in m/s, do not bounce.
constexpr double bounceSpeed = 1;

const Body &bodyOf(const btCollisionObject *object) { return *static_cast<const Body *>(object); }
const Body &bodyOf(const btBroadphaseProxy *proxy) { return bodyOf(static_cast<btCollisionObject *>(proxy->m_clientObject)); }
const Part *partOf(const btCollisionShape *shape) { return static_cast<const Part *>(shape->getUserPointer()); }

// partShape returns the shape of the part that a contact is on, which for a triangle is its surface.
const btCollisionShape *partShape(const btCollisionObjectWrapper *side) {
  while (!partOf(side->getCollisionShape())) side = side->m_parent;
  return side->getCollisionShape();
}

struct PairFilter : btOverlapFilterCallback {
  bool needBroadphaseCollision(btBroadphaseProxy *first, btBroadphaseProxy *second) const override {
    const Body &a = bodyOf(first), &b = bodyOf(second);
    bool pushes = !a.isStaticOrKinematicObject() || !b.isStaticOrKinematicObject();
    bool senses = (a.hasTrigger || b.hasTrigger) && !(a.isStaticObject() && b.isStaticObject());
    return (pushes || senses) && (a.meets & b.layers) && a.checkCollideWith(&b);
  }
};

struct Dispatcher : btCollisionDispatcher {
  using btCollisionDispatcher::btCollisionDispatcher;
  bool needsCollision(const btCollisionObject *a, const btCollisionObject *b) override {
    return a->isActive() || b->isActive() || bodyOf(a).fresh || bodyOf(b).fresh;
  }
};

bool partsMeet(const btCollisionShape *first, const btCollisionShape *second) {
  const Part *a = partOf(first), *b = partOf(second);
  return !a || !b || (a->meets & b->layer);
}

// faceOutward makes a triangle solid from its front alone, and keeps the corners of other shapes from
// catching on the edges between triangles. sign is 1 if the point's normal is out of the triangle.
void faceOutward(btManifoldPoint &point, const btCollisionObjectWrapper *side, const btCollisionObjectWrapper *other, double sign) {
  if (side->getCollisionShape()->getShapeType() != TRIANGLE_SHAPE_PROXYTYPE) return;
  btVector3 face;
  static_cast<const btTriangleShape *>(side->getCollisionShape())->calcNormal(face);
  face = side->getWorldTransform().getBasis() * face * sign;
  double cos = face.dot(point.m_normalWorldOnB);
  if (cos < -0.1) {
    // The manifold drops a point whose ends have parted.
    point.m_localPointA.setValue(BT_LARGE_FLOAT, 0, 0);
    point.m_distance1 = BT_LARGE_FLOAT;
  } else if (cos < 0.5 && other->getCollisionShape()->isPolyhedral()) {
    point.m_normalWorldOnB = face;
  }
}

// dressPoint gives a new point its materials, and notes its parts where Bullet notes triangles.
bool dressPoint(btManifoldPoint &point, const btCollisionObjectWrapper *first, int, int, const btCollisionObjectWrapper *second, int, int) {
  const btCollisionShape *a = partShape(first), *b = partShape(second);
  point.m_index0 = a->getUserIndex();
  point.m_index1 = b->getUserIndex();
  point.m_combinedFriction = btSqrt(partOf(a)->friction * partOf(b)->friction);
  point.m_combinedRestitution = btMax(partOf(a)->restitution, partOf(b)->restitution);
  faceOutward(point, first, second, -1);
  faceOutward(point, second, first, 1);
  return true;
}

// keepBounces closes the gaps of points that are about to bounce, since Bullet takes a gap out of the rebound.
void keepBounces(btPersistentManifold *manifold) {
  const Body &a = bodyOf(manifold->getBody0()), &b = bodyOf(manifold->getBody1());
  for (int index = 0; index < manifold->getNumContacts(); index++) {
    btManifoldPoint &point = manifold->getContactPoint(index);
    if (point.m_combinedRestitution == 0 || point.m_distance1 <= 0 || point.m_distance1 > gContactBreakingThreshold) continue;
    auto velocity = [&](const Body &body) { return body.getVelocityInLocalPoint(point.m_positionWorldOnB - body.getCenterOfMassPosition()); };
    if ((velocity(b) - velocity(a)).dot(point.m_normalWorldOnB) > bounceSpeed) point.m_distance1 = 0;
  }
}

struct Finder : btBroadphaseRayCallback {
  explicit Finder(World *world) : found(world->found) { found.clear(); }
  bool process(const btBroadphaseProxy *proxy) override {
    found.push_back(bodyOf(proxy).id);
    return true;
  }
  std::vector<int64_t> &found;
};

template <typename T>
List list(std::vector<T> &items) {
  return {items.data(), int(items.size())};
}

}  // namespace

// Each pair of parts has a manifold of its own, and the solver passes over points beyond a manifold's threshold.
void World::solveConstraints(btContactSolverInfo &info) {
  for (int index = 0; index < m_dispatcher1->getNumManifolds(); index++) {
    btPersistentManifold *manifold = m_dispatcher1->getManifoldByIndexInternal(index);
    if (manifold->getNumContacts() == 0) continue;
    const btManifoldPoint &point = manifold->getContactPoint(0);
    bool trigger = bodyOf(manifold->getBody0()).parts[point.m_index0].trigger || bodyOf(manifold->getBody1()).parts[point.m_index1].trigger;
    manifold->setContactProcessingThreshold(trigger ? -BT_LARGE_FLOAT : gContactBreakingThreshold);
    if (!trigger) keepBounces(manifold);
  }
  btDiscreteDynamicsWorld::solveConstraints(info);
}

World *world_new(double sleepDelay) {
  [[maybe_unused]] static bool hooked = [&] {
    gContactAddedCallback = dressPoint;
    gCompoundChildShapePairCallback = gCompoundCompoundChildShapePairCallback = partsMeet;
    gDeactivationTime = sleepDelay;
    return true;
  }();
  auto *configuration = new btDefaultCollisionConfiguration;
  auto *dispatcher = new Dispatcher(configuration);
  // Contact begins at the same gap for shapes of every size, and static bodies may meet triggers.
  dispatcher->setDispatcherFlags(btCollisionDispatcher::CD_STATIC_STATIC_REPORTED);
  auto *world = new World(dispatcher, new btDbvtBroadphase, newSolver(), configuration);
  world->getPairCache()->setOverlapFilterCallback(new PairFilter);
  world->setGravity({0, 0, 0});
  world->setForceUpdateAllAabbs(false);
  btContactSolverInfo &info = world->getSolverInfo();
  info.m_numIterations = iterations;
  info.m_restitutionVelocityThreshold = bounceSpeed;
  info.m_splitImpulsePenetrationThreshold = 0;  // no overlap is undone by giving speed
  info.m_solverMode |= SOLVER_USE_2_FRICTION_DIRECTIONS;
  return world;
}

void world_step(World *world, double seconds, const Drive *drives, int count) {
  for (const Drive *drive = drives; drive < drives + count; drive++) {
    Body *body = drive->body;
    body->driven = true;
    body->setLinearVelocity(in(drive->velocity));
    body->setAngularVelocity(in(drive->spin));
    body->applyCentralForce(in(drive->force));
    body->applyTorque(in(drive->torque));
    if (drive->restless) body_set_awake(body, true);
  }
  world->stepSimulation(seconds, 0);
  world->updateAabbs();
  world->states.clear();
  for (int index = 0; index < world->getNumCollisionObjects(); index++) {
    Body *body = static_cast<Body *>(world->getCollisionObjectArray()[index]);
    if (!body->isStaticOrKinematicObject() && (body->driven || body->isActive())) {
      Pose pose = out(body->getWorldTransform() * body->principal.inverse());
      world->states.push_back({body->id, pose, out(body->getLinearVelocity()), out(body->getAngularVelocity()), body->isActive()});
    }
    body->driven = body->fresh = false;
  }
}

List world_states(World *world) { return list(world->states); }

List world_points(World *world) {
  world->points.clear();
  btDispatcher *dispatcher = world->getDispatcher();
  for (int index = 0; index < dispatcher->getNumManifolds(); index++) {
    const btPersistentManifold *manifold = dispatcher->getManifoldByIndexInternal(index);
    const Body &a = bodyOf(manifold->getBody0()), &b = bodyOf(manifold->getBody1());
    for (int place = 0; place < manifold->getNumContacts(); place++) {
      const btManifoldPoint &point = manifold->getContactPoint(place);
      Gap gap{out(point.m_positionWorldOnB), out(point.m_normalWorldOnB), point.m_distance1};
      if (gap.distance > gContactBreakingThreshold) continue;
      world->points.push_back({{a.id, b.id}, {point.m_index0, point.m_index1}, gap, a.isActive() || b.isActive() ? point.m_appliedImpulse : 0});
    }
  }
  return list(world->points);
}

List world_near(World *world, Bounds bounds) {
  Finder finder(world);
  world->getBroadphase()->aabbTest(in(bounds.min), in(bounds.max), finder);
  return list(world->found);
}

List world_along(World *world, Bounds bounds, Vec direction, double reach) {
  Finder finder(world);
  btVector3 way = in(direction), half = (in(bounds.max) - in(bounds.min)) / 2, from = in(bounds.min) + half;
  for (int axis = 0; axis < 3; axis++) {
    finder.m_rayDirectionInverse[axis] = way[axis] == 0 ? BT_LARGE_FLOAT : 1 / way[axis];
    finder.m_signs[axis] = way[axis] < 0;
  }
  finder.m_lambda_max = reach + gContactBreakingThreshold;
  world->getBroadphase()->rayTest(from, from + way * reach, finder, -half, half);
  return list(world->found);
}
