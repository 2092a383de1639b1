//go:build bullet

#include "objects.hpp"

namespace {

constexpr int iterationsWithJoints = 50;

void weigh(Body *body, const Definition *definition) {
  body->principal.setIdentity();
  btVector3 moments(0, 0, 0);
  if (definition->dynamic) {
    body->principal.setOrigin(in(definition->center));
    btMatrix3x3 inertia(in(definition->inertia[0]), in(definition->inertia[1]), in(definition->inertia[2]));
    btVector3 diagonal(inertia[0][0], inertia[1][1], inertia[2][2]);
    if (!in(definition->mayTurn).isZero()) {
      // Bullet takes a small number for zero, so the tensor is worked on at a size of 1.
      double size = diagonal.length();
      inertia = inertia * (1 / size);
      inertia.diagonalize(body->principal.getBasis(), 1e-9, 30);
      moments = btVector3(inertia[0][0], inertia[1][1], inertia[2][2]) * size;
    }
  }
  body->setMassProps(definition->dynamic ? definition->mass : 0, moments);
  body->setLinearFactor(in(definition->mayMove));
  body->setAngularFactor(in(definition->mayTurn));
}

// assemble gives the body its shape, and reports whether any part is solid.
bool assemble(Body *body) {
  bool solid = false;
  body->layers = body->meets = 0;
  body->hasTrigger = false;
  body->compound = std::make_unique<btCompoundShape>(true, int(body->parts.size()));
  for (Part &part : body->parts) {
    in(part.shape)->setUserPointer(&part);
    in(part.shape)->setUserIndex(int(&part - body->parts.data()));
    body->compound->addChildShape(body->principal.inverseTimes(in(part.pose)), in(part.shape));
    body->layers |= part.layer;
    body->meets |= part.meets;
    body->hasTrigger |= part.trigger;
    solid |= !part.trigger;
  }
  // Only a bare convex shape is swept, so a compound is used where it must be.
  bool bare = body->parts.size() == 1 && body->compound->getChildTransform(0) == btTransform::getIdentity();
  body->setCollisionShape(bare ? in(body->parts[0].shape) : body->compound.get());
  return solid;
}

void setPose(Body *body, Pose pose) {
  body->setCenterOfMassTransform(in(pose) * body->principal);
  body->setInterpolationWorldTransform(body->getWorldTransform());
}

// Bullet leaves a row's softness out of its effective mass, and then a soft spring diverges.
struct Solver : btSequentialImpulseConstraintSolver {
  void convertJoints(btTypedConstraint **joints, int count, const btContactSolverInfo &info) override {
    btSequentialImpulseConstraintSolver::convertJoints(joints, count, info);
    for (int index = 0; index < m_tmpSolverNonContactConstraintPool.size(); index++) {
      btSolverConstraint &row = m_tmpSolverNonContactConstraintPool[index];
      double share = 1 / (1 + row.m_cfm * row.m_jacDiagABInv);
      row.m_jacDiagABInv *= share;
      row.m_rhs *= share;
      row.m_cfm *= row.m_jacDiagABInv;
    }
  }
};

void store(btScalar *place, const btVector3 &v) {
  for (int axis = 0; axis < 3; axis++) place[axis] = v[axis];
}

}  // namespace

btConstraintSolver *newSolver() { return new Solver; }

Body *body_new(World *world, int64_t id) { return new Body(world, id); }

void body_define(Body *body, const Definition *definition, const Part *parts, int count, Pose pose) {
  if (body->isInWorld()) body->world->removeRigidBody(body);
  body->parts.assign(parts, parts + count);
  weigh(body, definition);
  bool solid = assemble(body);
  int flags = btCollisionObject::CF_CUSTOM_MATERIAL_CALLBACK | (solid ? 0 : btCollisionObject::CF_NO_CONTACT_RESPONSE);
  if (!definition->dynamic) flags |= definition->kinematic ? btCollisionObject::CF_KINEMATIC_OBJECT : btCollisionObject::CF_STATIC_OBJECT;
  body->setCollisionFlags(flags);
  body->setDamping(definition->linearDamping, definition->angularDamping);
  body->setSleepingThresholds(definition->sleepSpeed, definition->sleepSpin);
  body->setCcdMotionThreshold(solid ? definition->innerRadius : 0);
  body->setCcdSweptSphereRadius(definition->innerRadius / 2);
  setPose(body, pose);
  body_set_awake(body, false);
  body->fresh = true;
  body->world->addRigidBody(body, btBroadphaseProxy::AllFilter, btBroadphaseProxy::AllFilter);
}

void body_place(Body *body, Pose pose) {
  setPose(body, pose);
  body->fresh = true;
  body->world->updateSingleAabb(body);
}

void body_set_awake(Body *body, bool awake) {
  body->setDeactivationTime(0);
  body->forceActivationState(!awake ? ISLAND_SLEEPING : body->isKinematicObject() ? DISABLE_DEACTIVATION : ACTIVE_TAG);
  if (awake) return;
  body->setLinearVelocity({0, 0, 0});
  body->setAngularVelocity({0, 0, 0});
}

void body_ignore(Body *body, Body *other, bool ignored) {
  body->setIgnoreCollisionCheck(other, ignored);
  other->setIgnoreCollisionCheck(body, ignored);
  body->world->refreshBroadphaseProxy(body);
  body->fresh = true;
}

void body_forget_contacts(Body *body) {
  body->world->getPairCache()->cleanProxyFromPairs(body->getBroadphaseHandle(), body->world->getDispatcher());
}

void body_free(Body *body) {
  body->world->removeRigidBody(body);
  delete body;
}

// A Joint hands the solver the rows that it was last given.
struct Joint : btTypedConstraint {
  Joint(Body &body, btRigidBody &base) : btTypedConstraint(MAX_CONSTRAINT_TYPE, body, base), world(body.world) {
    feedback.m_appliedForceBodyA.setZero();
    feedback.m_appliedTorqueBodyA.setZero();
    setJointFeedback(&feedback);
    setOverrideNumSolverIterations(iterationsWithJoints);
  }

  void getInfo1(btConstraintInfo1 *info) override { *info = {int(rows.size()), 0}; }

  void getInfo2(btConstraintInfo2 *info) override {
    int at = 0;
    for (const Row &row : rows) {
      store(info->m_J1linearAxis + at, in(row.linear));
      store(info->m_J2linearAxis + at, -in(row.linear));
      store(info->m_J1angularAxis + at, in(row.angular));
      store(info->m_J2angularAxis + at, in(row.baseAngular));
      info->m_constraintError[at] = row.speed;
      info->cfm[at] = row.softness;
      info->m_lowerLimit[at] = row.least;
      info->m_upperLimit[at] = row.most;
      at += info->rowskip;
    }
  }

  void setParam(int, btScalar, int) override {}
  btScalar getParam(int, int) const override { return 0; }

  World *world;
  std::vector<Row> rows;
  btJointFeedback feedback;
};

Joint *joint_new(Body *body, Body *base) {
  auto *joint = new Joint(*body, base ? *base : btTypedConstraint::getFixedBody());
  body->world->addConstraint(joint);
  return joint;
}

void joint_set_rows(Joint *joint, const Row *rows, int count) { joint->rows.assign(rows, rows + count); }

Load joint_load(Joint *joint) { return {out(joint->feedback.m_appliedForceBodyA), out(joint->feedback.m_appliedTorqueBodyA)}; }

void joint_free(Joint *joint) {
  joint->world->removeConstraint(joint);
  delete joint;
}
