//go:build bullet

#include <BulletCollision/CollisionShapes/btTriangleShape.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkEpaPenetrationDepthSolver.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkPairDetector.h>
#include <BulletCollision/NarrowPhaseCollision/btPointCollector.h>

#include "objects.hpp"

extern "C" void findTriangles(uintptr_t source, Bounds bounds, void *sink);

namespace {

// A box's edges are rounded by its margin, and a hull grows by its own. In metres.
constexpr double boxMargin = 0.004, hullMargin = 0.001;

// A Surface asks Go for the triangles near each thing that meets it.
struct Surface : btConcaveShape {
  // Bullet takes CUSTOM_CONCAVE_SHAPE_TYPE for a distance field. It gives this type no meaning.
  Surface(uintptr_t source, Bounds bounds) : source(source), bounds(bounds) { m_shapeType = FAST_CONCAVE_MESH_PROXYTYPE; }

  void processAllTriangles(btTriangleCallback *sink, const btVector3 &min, const btVector3 &max) const override {
    btVector3 reach(gContactBreakingThreshold, gContactBreakingThreshold, gContactBreakingThreshold);
    findTriangles(source, {out(min - reach), out(max + reach)}, sink);
  }
  void getAabb(const btTransform &pose, btVector3 &min, btVector3 &max) const override {
    btTransformAabb(in(bounds.min), in(bounds.max), 0, pose, min, max);
  }
  void setLocalScaling(const btVector3 &) override {}
  const btVector3 &getLocalScaling() const override { return scale; }
  void calculateLocalInertia(btScalar, btVector3 &inertia) const override { inertia.setZero(); }
  const char *getName() const override { return "Surface"; }

  uintptr_t source;
  Bounds bounds;
  btVector3 scale{1, 1, 1};
};

Shape *handle(btCollisionShape *shape) { return reinterpret_cast<Shape *>(shape); }

Gap gapBetween(btCollisionShape *shape, const btTransform &pose, btCollisionShape *other, const btTransform &otherPose) {
  btVoronoiSimplexSolver simplex;
  btGjkEpaPenetrationDepthSolver depth;
  btGjkPairDetector detector(static_cast<btConvexShape *>(shape), static_cast<btConvexShape *>(other), &simplex, &depth);
  btGjkPairDetector::ClosestPointInput input;
  input.m_transformA = pose;
  input.m_transformB = otherPose;
  btPointCollector nearest;
  detector.getClosestPoints(input, nearest, nullptr);
  if (!nearest.m_hasResult) return {{}, {}, INFINITY};
  return {out(nearest.m_pointInWorld), out(nearest.m_normalOnBInWorld), nearest.m_distance};
}

}  // namespace

Shape *shape_box(Vec halfExtents) {
  auto *box = new btBoxShape(in(halfExtents));
  box->setMargin(btMin(box->getMargin(), boxMargin));
  return handle(box);
}

Shape *shape_capsule(double radius, double segment) {
  if (segment == 0) return handle(new btSphereShape(radius));
  return handle(new btCapsuleShape(radius, segment));
}

Shape *shape_hull(const Vec *points, int count) {
  auto *hull = new btConvexHullShape(&points->x, count, sizeof(Vec));
  hull->setMargin(hullMargin);
  hull->recalcLocalAabb();
  // With faces, two hulls get a whole patch of contact in one step.
  hull->initializePolyhedralFeatures();
  return handle(hull);
}

Shape *shape_surface(uintptr_t source, Bounds bounds) { return handle(new Surface(source, bounds)); }

uintptr_t shape_free(Shape *shape) {
  uintptr_t source = in(shape)->isConcave() ? static_cast<Surface *>(in(shape))->source : 0;
  delete in(shape);
  return source;
}

Gap shape_gap(Shape *shape, Pose pose, Shape *other, Pose otherPose) { return gapBetween(in(shape), in(pose), in(other), in(otherPose)); }

Gap shape_gap_to_triangle(Shape *shape, Pose pose, Vec a, Vec b, Vec c) {
  btVector3 middle = (in(a) + in(b) + in(c)) / 3;
  btTriangleShape triangle(in(a) - middle, in(b) - middle, in(c) - middle);
  triangle.setMargin(0);
  return gapBetween(in(shape), in(pose), &triangle, btTransform(btQuaternion::getIdentity(), middle));
}

void sink_triangles(void *sink, const Vec *corners, int count) {
  for (int index = 0; index < count; index++, corners += 3) {
    btVector3 triangle[] = {in(corners[0]), in(corners[1]), in(corners[2])};
    static_cast<btTriangleCallback *>(sink)->processTriangle(triangle, 0, index);
  }
}
