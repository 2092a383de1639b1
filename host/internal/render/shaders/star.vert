#include <sky.vert>
