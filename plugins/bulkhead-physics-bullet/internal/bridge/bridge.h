// The C face of Bullet. Each struct has the layout of its namesake in Go.
#pragma once
#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct World World;
typedef struct Body Body;
typedef struct Joint Joint;
typedef struct Shape Shape;

typedef struct { double x, y, z; } Vec;
typedef struct { Vec position; double x, y, z, w; } Pose;
typedef struct { Vec min, max; } Bounds;
typedef struct { Vec point, normal; double distance; } Gap;

typedef struct {
  Shape *shape;
  Pose pose;
  double friction, restitution;
  uint32_t layer, meets;
  bool trigger;
} Part;

typedef struct {
  double mass;
  Vec center, inertia[3], mayMove, mayTurn;
  double linearDamping, angularDamping, sleepSpeed, sleepSpin, innerRadius;
  bool dynamic, kinematic;
} Definition;

typedef struct {
  Body *body;
  Vec velocity, spin, force, torque;
  bool restless;
} Drive;

typedef struct {
  int64_t id;
  Pose pose;
  Vec velocity, spin;
  bool awake;
} State;

typedef struct {
  int64_t ids[2], parts[2];
  Gap gap;
  double impulse;
} Point;

typedef struct {
  Vec linear, angular, baseAngular;
  double speed, softness, least, most;
} Row;

Shape *shape_box(Vec halfExtents);
Shape *shape_capsule(double radius, double segment);
Shape *shape_hull(const Vec *points, int count);
Shape *shape_surface(uintptr_t source, Bounds bounds);
uintptr_t shape_free(Shape *shape);
Gap shape_gap(Shape *shape, Pose pose, Shape *other, Pose otherPose);
Gap shape_gap_to_triangle(Shape *shape, Pose pose, Vec a, Vec b, Vec c);
void sink_triangles(void *sink, const Vec *corners, int count);

World *world_new(double sleepDelay);
void world_step(World *world, double seconds, const Drive *drives, int count);
typedef struct { void *first; int count; } List;
List world_states(World *world);
List world_points(World *world);
List world_near(World *world, Bounds bounds);
List world_along(World *world, Bounds bounds, Vec direction, double reach);

Body *body_new(World *world, int64_t id);
void body_define(Body *body, const Definition *definition, const Part *parts, int count, Pose pose);
void body_place(Body *body, Pose pose);
void body_set_awake(Body *body, bool awake);
void body_ignore(Body *body, Body *other, bool ignored);
void body_forget_contacts(Body *body);
void body_free(Body *body);

Joint *joint_new(Body *body, Body *base);
void joint_set_rows(Joint *joint, const Row *rows, int count);
typedef struct { Vec force, torque; } Load;
Load joint_load(Joint *joint);
void joint_free(Joint *joint);

#ifdef __cplusplus
}
#endif
