// Steps a list of boxes in Bullet, on one thread and with its default solver,
// and prints the mean step and the height of the last box.
//
// Each line of the list is: position (3), half extents (3), mass (0 if static),
// friction, linear damping, angular damping.
#include <btBulletDynamicsCommon.h>

#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <fstream>

// Adds the next box to the world, or returns null at the end of the list.
// Bodies and shapes live until the process ends.
static btRigidBody *addBox(btDynamicsWorld &world, std::istream &list) {
  btScalar x, y, z, halfX, halfY, halfZ, mass, friction, linearDamping, angularDamping;
  if (!(list >> x >> y >> z >> halfX >> halfY >> halfZ >> mass >> friction >> linearDamping >> angularDamping)) {
    return nullptr;
  }
  auto *shape = new btBoxShape(btVector3(halfX, halfY, halfZ));
  btRigidBody::btRigidBodyConstructionInfo info(mass, nullptr, shape);
  shape->calculateLocalInertia(mass, info.m_localInertia);
  info.m_startWorldTransform.setOrigin(btVector3(x, y, z));
  // Bullet multiplies two bodies' frictions, where Bulkhead takes their geometric mean.
  info.m_friction = std::sqrt(friction);
  info.m_linearDamping = linearDamping;
  info.m_angularDamping = angularDamping;
  auto *body = new btRigidBody(info);
  if (mass > 0) {
    body->setActivationState(DISABLE_DEACTIVATION);
  }
  world.addRigidBody(body);
  return body;
}

int main(int count, char **arguments) {
  if (count != 4) {
    std::fprintf(stderr, "usage: bullet_boxes LIST STEPS STEPS_PER_SECOND\n");
    return 2;
  }
  const int steps = std::atoi(arguments[2]);
  const btScalar stepTime = btScalar(1) / std::atoi(arguments[3]);

  btDefaultCollisionConfiguration configuration;
  btCollisionDispatcher dispatcher(&configuration);
  btDbvtBroadphase broadphase;
  btSequentialImpulseConstraintSolver solver;
  btDiscreteDynamicsWorld world(&dispatcher, &broadphase, &solver, &configuration);
  world.setGravity(btVector3(0, -9.81, 0));

  std::ifstream list(arguments[1]);
  btRigidBody *last = nullptr;
  while (btRigidBody *body = addBox(world, list)) {
    last = body;
  }
  if (!last || !list.eof()) {
    std::fprintf(stderr, "%s is not a list of boxes\n", arguments[1]);
    return 2;
  }

  const auto began = std::chrono::steady_clock::now();
  for (int step = 0; step < steps; step++) {
    world.stepSimulation(stepTime, 0);
  }
  const std::chrono::duration<double, std::milli> spent = std::chrono::steady_clock::now() - began;
  std::printf("{\"ms\": %f, \"outcome\": %f}\n", spent.count() / steps, last->getCenterOfMassPosition().y());
}
